"""The cards of a frame's rows, from a column a card or a column a hand."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from exact.core.cards import Detail
from exact.core.coups import OPENING_SLOTS, SIDES, SLOTS, THIRD_SLOTS
from exact.core.game import Game
from exact.core.tableau import Array
from exact.reading.cells import NumberedRow
from exact.verification.logs.hands import RANK_OF_CODE, SUIT_OF_CODE
from exact.verification.logs.layout import Layout
from exact.verification.logs.lookup import BAD, Lookup
from exact.verification.logs.spellings import NO_CARD, NO_SUIT, read_cards

# With this many ten-valued cards and no picture among them, the log gives values.
_ENOUGH_TENS = 12
_DETAIL_NAMES = {Detail.VALUE: "value", Detail.RANK: "rank", Detail.CARD: "rank and suit"}


def _one_card(cell: str) -> list[int]:
    codes = read_cards(cell)
    return [BAD] if codes is None or len(codes) > 1 else [*codes, NO_CARD][:1]


def _whole_hand(cell: str) -> list[int]:
    """Three cards, then whether there were more."""
    codes = read_cards(cell)
    return [BAD] * 4 if codes is None else [*[*codes, *[NO_CARD] * 3][:3], len(codes) > 3]


def _separator(cells: Sequence[str]) -> str | None:
    """What stands between cards, if splitting there reads every one of these hands alike."""

    def splits(cell: str, separator: str) -> bool:
        parts = [_one_card(part)[0] for part in cell.split(separator)]
        return read_cards(cell) in (None, [code for code in parts if code != NO_CARD])

    return next((each for each in ", |;" if all(splits(cell, each) for cell in cells)), None)


def _detail_of(cards: Array) -> Detail:
    codes = cards[cards >= 0]
    ranks = RANK_OF_CODE[codes]
    suited = len(codes) and (SUIT_OF_CODE[codes] != NO_SUIT).mean() > 0.9
    if not (ranks > 10).any() and (not suited or (ranks == 10).sum() >= _ENOUGH_TENS):
        return Detail.VALUE
    return Detail.CARD if suited else Detail.RANK


class CardColumns:
    """What it decides about the log's way of writing cards is added to `notes`."""

    def __init__(
        self, layout: Layout, sample: Sequence[NumberedRow], game: Game, notes: list[str]
    ) -> None:
        self._layout, self._notes = layout, notes
        self._free_slots = [slot for slot, card in enumerate(game.felt) if card is None]
        self._card, self._hand = Lookup(_one_card), Lookup(_whole_hand)
        self._separator = _separator(layout.cells("player_cards", sample)[:50])
        self.detail: Detail | None = None  # settled by the first frame
        opening, thirds = (
            [cell for slot in slots for cell in layout.cells(SLOTS[slot], sample)]
            for slots in (OPENING_SLOTS, THIRD_SLOTS)
        )
        self._zero_is_no_card = (
            len(opening) >= 40 and "0" not in opening and 5 * thirds.count("0") > len(thirds)
        )
        if self._zero_is_no_card:
            notes.append("a third card of 0 is no card, as no other card is 0")

    def _hands(self, column: pl.Series) -> Array:
        """`_whole_hand` of each cell. There are far fewer distinct cards than hands to look up."""
        if self._separator is None:
            return self._hand(column)
        *parts, rest = column.str.splitn(self._separator, 4).struct.unnest()
        read = np.vstack([*map(self._card, parts), np.zeros(len(column), np.int16)])
        odd = (read[:2] < 0).any(axis=0) | (read[2] == BAD) | rest.is_not_null().to_numpy()
        if odd.any():
            read[:, odd] = self._hand(column.filter(odd))
        return read

    def _slot(self, frame: pl.DataFrame, slot: int) -> Array:
        codes: Array = self._card(frame[SLOTS[slot]])[0]
        if self._zero_is_no_card and slot in THIRD_SLOTS:
            codes[codes == NO_SUIT] = NO_CARD
        return codes

    def read(self, frame: pl.DataFrame, bad: dict[str, Array]) -> tuple[Array, Array]:
        """Codes by slot, and the rows with too few or too many. Unreadable cells go in `bad`."""
        cards = np.full((6, frame.height), NO_CARD, dtype=np.int16)
        misdealt, roles = np.zeros(frame.height, dtype=bool), list(SLOTS)
        for side, name in enumerate(SIDES):
            slots = first, second, third = range(3 * side, 3 * side + 3)
            if self._layout.has(SLOTS[first], SLOTS[second]):
                cards[first], cards[second] = self._slot(frame, first), self._slot(frame, second)
            else:
                hands = self._hands(frame[f"{name}_cards"])
                cards[slots], misdealt = hands[:3], misdealt | (hands[3] == 1)
                roles[first : third + 1] = [f"{name}_cards"] * 3
            if self._layout.has(SLOTS[third]):
                cards[third] = np.where(
                    cards[third] == NO_CARD, self._slot(frame, third), cards[third]
                )
        if self.detail is None:
            self.detail = _detail_of(cards[self._free_slots])
            self._notes.append(f"cards are known by {_DETAIL_NAMES[self.detail]}")

        for slot, role in enumerate(roles):
            unread = cards[slot] == BAD
            cards[slot, unread] = NO_CARD
            if slot in (0, 3):
                unread |= (cards[slot] == NO_CARD) & (cards[slot + 1] == NO_CARD)
            if self.detail is Detail.CARD and slot in self._free_slots:
                unread |= SUIT_OF_CODE.take(cards[slot]) == NO_SUIT
            bad[role] = bad.get(role, False) | unread
        misdealt |= (cards[list(OPENING_SLOTS)] == NO_CARD).any(axis=0)
        return cards.astype(np.int8), misdealt
