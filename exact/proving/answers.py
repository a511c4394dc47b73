"""Rows of cells as hands and payouts. A cell that cannot be read stops the proof."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.dealing.every_stack import every_stack
from exact.logs.cells.cards import NO_CARD, read_cards
from exact.logs.cells.results import read_flag, read_total, read_winner
from exact.logs.hands import Hands
from exact.logs.ledger import Account
from exact.logs.roles import HAND_ROLES, PAIR_ROLES, TOTAL_ROLES
from exact.logs.sources.plain_data import cell_text
from exact.logs.words import folded
from exact.proving.sources import Batch, numbered
from exact.rules.cards import Detail
from exact.rules.coups import OPENING_SLOTS, SLOTS

ReadCell = Callable[[str], Any]  # gives whole numbers, or raises an InputError
_MOST_CELLS_KEPT = 2**16


def _winner(cell: str) -> int:
    if (winner := read_winner(cell, {})) is None:
        raise InputError(f"{quoted(cell)} is not a winner; give Banker, Player or Tie")
    if re.search(r"\d", folded(cell)):  # a score, which would go unchecked
        raise InputError(
            f"{quoted(cell)} says more than the winner; give the winner alone, and any totals "
            "in the fields player_total and banker_total"
        )
    return winner


def _total(cell: str) -> int:
    if (total := read_total(cell)) is None:
        raise InputError(f"{quoted(cell)} is not a total; give a whole number")
    return total


def _card(cell: str) -> int:
    if (codes := read_cards(cell)) is None or len(codes) > 1:
        raise InputError(f"{quoted(cell)} is not one card; write it as the stack does, like KH")
    return codes[0] if codes else NO_CARD


def _hand(cell: str) -> list[int]:
    """Three cards, and then a fourth if there is one too many."""
    if not (codes := read_cards(cell)):
        raise InputError(f"{quoted(cell)} is not a hand; write it as the stack does, like 5S KD")
    return [*codes, NO_CARD, NO_CARD, NO_CARD][:4]


def _flag(cell: str) -> bool:
    if (flag := read_flag(cell)) is None:
        raise InputError(f"{quoted(cell)} is neither true nor false; give one of those, or 1 or 0")
    return flag


_READERS: dict[str, ReadCell] = {
    "winner": _winner,
    **dict.fromkeys(TOTAL_ROLES, _total),
    **dict.fromkeys(SLOTS, _card),
    **dict.fromkeys(HAND_ROLES, _hand),
    **dict.fromkeys(PAIR_ROLES, _flag),
}


@dataclass(frozen=True, eq=False)
class Answers:
    """`hands` has the stacks too. `others` has the pair flags and the payouts, by role."""

    hands: Hands
    others: Mapping[str, Array]


class AnswerReader:
    """`payouts` reads the cells of each payout's role."""

    def __init__(self, file: str, payouts: Mapping[str, ReadCell]) -> None:
        self._account = Account(file, "answers")
        readers = (_READERS | dict(payouts)).items()
        self._readers = {role: lru_cache(_MOST_CELLS_KEPT)(read) for role, read in readers}
        self._stacks = every_stack()

    def _column(self, batch: Batch, role: str, cells: list[Hashable]) -> Array:
        """What the cells say, with the stacks along the last axis."""
        different, cell_of_row = numbered(cells)
        cell_of_stack, read = cell_of_row.take(batch.row_of_stack), []
        for cell in different:
            try:
                read.append(self._readers[role](cell_text(cell) or ""))
            except InputError as error:
                field = "" if len(batch.fields.roles) == 1 else f"{role}: "
                at = int(np.argmax(cell_of_stack == len(read)))
                raise batch.refusal(at, field, *error.args) from None
        return np.array(read, np.int16).T.take(cell_of_stack, axis=-1)

    def _check_stacks(self, batch: Batch, cells: list[Hashable]) -> None:
        """An answer that repeats its stack must repeat the one that is due."""
        for at, row in enumerate(batch.row_of_stack.tolist()):
            due, cell = " ".join(next(self._stacks)), cell_text(cells[row]) or ""
            if cell != due and read_cards(cell) != read_cards(due):
                why = f"its field stack is {quoted(cell)}; repeat each stack whole, and in order"
                raise batch.refusal(at, why)

    def read(self, batch: Batch, stacks: Array) -> Answers:
        """`stacks` are the batch's own, as card codes."""
        roles = batch.fields.roles
        cells = {role: [row[at] for row in batch.rows] for at, role in enumerate(roles)}
        if "stack" in cells:
            self._check_stacks(batch, cells.pop("stack"))
        columns = {role: self._column(batch, role, it) for role, it in cells.items()}

        def taken(wanted: tuple[str, ...]) -> Array | None:
            return np.array([columns.pop(it) for it in wanted]) if wanted[0] in columns else None

        winners = columns.pop("winner").astype(np.int8) if "winner" in columns else None
        totals, cards, misdealt = taken(TOTAL_ROLES), taken(SLOTS), None
        has_too_many = np.False_
        if (by_side := taken(HAND_ROLES)) is not None:
            cards = by_side[:, :3].reshape(len(SLOTS), -1)
            has_too_many = (by_side[:, 3] != NO_CARD).any(axis=0)
        if cards is not None:
            cards = cards.astype(np.int8)
            misdealt = has_too_many | (cards[list(OPENING_SLOTS)] == NO_CARD).any(axis=0)
        first_line = batch.first_line or batch.first + 1
        lines = np.arange(first_line, first_line + stacks.shape[1], dtype=np.int32)
        # A bare "0" is any ten-valued card, so such hands cannot show a pair.
        has_zeros = cards is not None and ((cards >= 0) & (cards < 5)).any()
        detail = Detail.VALUE if has_zeros else Detail.RANK
        hands = Hands(self._account, lines, winners, totals, cards, misdealt, detail, stacks=stacks)
        return Answers(hands, columns)
