"""The cards of some records, from a field a card or a field a hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.cells.cards import NO_CARD, NO_SUIT, SUIT_OF_CODE, VALUE_OF_CODE
from exact.logs.cells.lookup import BAD, Lookup, lookup_of
from exact.logs.cells.notations import USUAL, cards_in
from exact.logs.cells.results import read_flag
from exact.logs.layout import Layout
from exact.logs.layout_values import Zero
from exact.logs.sources.records import Records
from exact.rules.cards import ABSENT
from exact.rules.coups import OPENING_SLOTS, SIDES, SLOTS, THIRD_SLOTS, openings_of
from exact.rules.game import Game

_BARE_ZERO = NO_SUIT  # as a code
_SEPARATORS = ("},", "),", "],", ",", " ", "|", ";", "-", "+", "/")


def has_cards(layout: Layout) -> bool:
    return all(layout.has(f"{it}_cards") or layout.has(f"{it}_1", f"{it}_2") for it in SIDES)


@dataclass(frozen=True, eq=False)
class Cards:
    codes: Array  # a row a slot
    misdealt: Array  # a hand has too few cards or too many
    absent: Array  # the record gives no cards
    bad: dict[str, Array]  # by role, the records whose cell cannot be read


class CardReader:
    """Remembers the cells that it has read, so keep one for each way of writing cards."""

    def __init__(self, notation: str | None, game: Game) -> None:
        self._notation, self._game = notation or USUAL, game
        self._card, self._hand = Lookup(self._one_card), Lookup(self._whole_hand)
        self._stack, self._flag = Lookup(self._whole_stack), lookup_of(read_flag)

    def _one_card(self, cell: str) -> list[int]:
        codes = cards_in(cell, self._notation)
        if codes is None or len(codes) > 1:
            return [BAD]
        return list(codes) or [NO_CARD]

    def _whole_hand(self, cell: str) -> list[int]:
        """Three cards, then whether there were more."""
        if (codes := cards_in(cell, self._notation)) is None:
            return [BAD] * 4
        padded = [*codes, NO_CARD, NO_CARD, NO_CARD]
        return [*padded[:3], len(codes) > 3]

    def _whole_stack(self, cell: str) -> list[int]:
        codes = cards_in(cell, self._notation)
        if codes is None or 0 < len(codes) < len(OPENING_SLOTS):
            return [BAD] * len(SLOTS)
        return [*codes, *[NO_CARD] * len(SLOTS)][: len(SLOTS)]

    def stacks(self, column: pl.Series) -> Array:
        """The first six cards of each cell, a row a place. A cell that cannot be read gives BAD."""
        pieces = column.str.splitn(" ", len(SLOTS)).struct.unnest()
        read = np.vstack([self._card(piece) for piece in pieces])  # far faster than whole cells
        if (is_odd := read.min(axis=0) < 0).any():
            read[:, is_odd] = self._stack(column.filter(is_odd))
        return read

    def _splits_well(self, cells: Sequence[str], separator: str) -> bool:
        pieces = ([self._one_card(it)[0] for it in cell.split(separator)] for cell in cells)
        wholes = (cards_in(cell, self._notation) for cell in cells)
        return all(whole in (None, split) for split, whole in zip(pieces, wholes, strict=True))

    def _hands(self, column: pl.Series) -> Array:
        """`_whole_hand` of each cell. Single cards are far faster to look up."""
        trial = column.drop_nulls().head(20).to_list()
        separator = next((it for it in _SEPARATORS if self._splits_well(trial, it)), None)
        if separator is None:
            return self._hand(column)
        *pieces, rest = column.str.splitn(separator, 4).struct.unnest()
        read = np.vstack([*map(self._card, pieces), np.zeros(len(column), np.int16)])
        is_odd = (read[:2] < 0).any(axis=0) | (read[2] == BAD) | rest.is_not_null().to_numpy()
        if is_odd.any():
            read[:, is_odd] = self._hand(column.filter(is_odd))
        return read

    def _third(self, records: Records, layout: Layout, side: str) -> Array:
        codes: Array = self._card(records.cells(layout.columns[f"{side}_3"]))[0]
        if layout.has(f"{side}_drew"):
            drew = self._flag(records.cells(layout.columns[f"{side}_drew"]))[0]
            return np.select([drew == BAD, drew != 1], [BAD, NO_CARD], codes)
        return (
            np.where(codes == _BARE_ZERO, NO_CARD, codes) if layout.zero is Zero.NO_CARD else codes
        )

    def _drop_zeros_not_drawn(self, codes: Array) -> None:
        tableau, values = self._game.tableau, VALUE_OF_CODE.take(np.maximum(codes, NO_CARD))
        (player_third, banker_third), (player, banker) = THIRD_SLOTS, openings_of(values)
        stood = (codes[player_third] == _BARE_ZERO) & ~tableau.player_hits(player, banker)
        codes[player_third, stood], values[player_third, stood] = NO_CARD, ABSENT
        draws = tableau.banker_hits(player, banker, values[player_third])
        codes[banker_third, (codes[banker_third] == _BARE_ZERO) & ~draws] = NO_CARD

    def read(self, records: Records, layout: Layout) -> Cards:
        codes = np.full((6, len(records)), NO_CARD, dtype=np.int16)
        has_more, roles = np.zeros(len(records), dtype=bool), list(SLOTS)
        for side, third in zip(SIDES, THIRD_SLOTS, strict=True):
            first = third - 2
            if layout.has(f"{side}_1", f"{side}_2"):
                for slot in (first, first + 1):
                    codes[slot] = self._card(records.cells(layout.columns[SLOTS[slot]]))[0]
            else:
                hands = self._hands(records.cells(layout.columns[f"{side}_cards"]))
                codes[first : third + 1], has_more = hands[:3], has_more | (hands[3] == 1)
                roles[first : third + 1] = [f"{side}_cards"] * 3
            if layout.has(f"{side}_3"):
                apart = self._third(records, layout, side)
                codes[third] = np.where(codes[third] == NO_CARD, apart, codes[third])
                roles[third] = SLOTS[third]
        if layout.zero is Zero.EITHER:
            self._drop_zeros_not_drawn(codes)

        is_bad, is_blank = codes == BAD, codes[list(OPENING_SLOTS)] == NO_CARD
        absent = is_blank.all(axis=0)
        codes[is_bad] = NO_CARD
        for first in (third - 2 for third in THIRD_SLOTS):  # one side without the other
            is_bad[first] |= (codes[first : first + 2] == NO_CARD).all(axis=0) & ~absent
        if layout.detail == "suit":
            dealt = [slot for slot, printed in enumerate(self._game.felt) if printed is None]
            is_bad[dealt] |= SUIT_OF_CODE.take(codes[dealt]) == NO_SUIT
        bad: dict[str, Array] = {}
        for role, unread in zip(roles, is_bad, strict=True):
            bad[role] = bad.get(role, False) | unread
        return Cards(
            codes.astype(np.int8), (has_more | is_blank.any(axis=0)) & ~absent, absent, bad
        )
