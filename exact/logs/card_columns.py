"""The cards of a part's rows, from a field a card or a field a hand."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.cards import NO_CARD, NO_SUIT, RANK_OF_CODE, SUIT_OF_CODE, VALUE_OF_CODE
from exact.logs.choosing.cards import read_drew
from exact.logs.fields import Fields
from exact.logs.lookup import BAD, Lookup
from exact.logs.reading import Reading, Zero
from exact.rules.cards import ABSENT, Detail
from exact.rules.coups import OPENING_SLOTS, SIDES, SLOTS, THIRD_SLOTS, openings_of
from exact.rules.game import Game

# With this many ten-valued cards and no picture among them, the log gives values.
_ENOUGH_TENS = 12
DETAIL_NAMES = {Detail.VALUE: "value", Detail.RANK: "rank", Detail.CARD: "rank and suit"}
_BARE_ZERO = NO_SUIT  # as a code


def _detail_of(cards: Array) -> Detail:
    codes = cards[cards >= 0]
    ranks = RANK_OF_CODE[codes]
    suited = (SUIT_OF_CODE[codes] != NO_SUIT).mean() > 0.9
    if not (ranks > 10).any() and (not suited or (ranks == 10).sum() >= _ENOUGH_TENS):
        return Detail.VALUE
    return Detail.CARD if suited else Detail.RANK


class CardColumns:
    def __init__(self, reading: Reading, hands: Sequence[str], game: Game) -> None:
        """`hands` are some cells of a field that holds whole hands."""
        self._reading, self._tableau = reading, game.tableau
        self._free_slots = [slot for slot, card in enumerate(game.felt) if card is None]
        self._card, self._hand = Lookup(self._one_card), Lookup(self._whole_hand)
        self._drew = Lookup(lambda cell: [BAD if (drew := read_drew(cell)) is None else drew])
        self._separator = self._separator_in(hands)
        self.detail: Detail | None = None  # settled by the first cards

    def _one_card(self, cell: str) -> list[int]:
        codes = self._reading.numbering.read(cell)
        return [BAD] if codes is None or len(codes) > 1 else [*codes, NO_CARD][:1]

    def _whole_hand(self, cell: str) -> list[int]:
        """Three cards, then whether there were more."""
        codes = self._reading.numbering.read(cell)
        return [BAD] * 4 if codes is None else [*[*codes, *[NO_CARD] * 3][:3], len(codes) > 3]

    def _separator_in(self, cells: Sequence[str]) -> str | None:
        """What stands between cards, if splitting there reads every one of these hands alike."""

        def splits(cell: str, separator: str) -> bool:
            parts = [self._one_card(part)[0] for part in cell.split(separator)]
            return self._reading.numbering.read(cell) in (
                None,
                [it for it in parts if it != NO_CARD],
            )

        separators = ("},", "),", "],", ",", " ", "|", ";", "-", "+", "/")
        return next((each for each in separators if all(splits(it, each) for it in cells)), None)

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

    def _cells(self, fields: Fields, role: str) -> pl.Series:
        return self._reading.cells(fields, self._reading.columns[role])

    def _third(self, fields: Fields, side: int) -> Array:
        codes: Array = self._card(self._cells(fields, SLOTS[THIRD_SLOTS[side]]))[0]
        if flag := self._reading.drew_flags.get(SIDES[side]):
            drew = self._drew(fields.column(flag))[0]
            return np.select([drew == BAD, drew == 0], [BAD, NO_CARD], codes)
        if self._reading.zero is Zero.NO_CARD:
            codes[codes == _BARE_ZERO] = NO_CARD
        return codes

    def _drop_zeros_not_drawn(self, cards: Array) -> None:
        """Where 0 is a ten or no card, it is taken as whichever breaks no rule."""
        values = VALUE_OF_CODE.take(np.maximum(cards, NO_CARD))
        player, banker = openings_of(values)
        stood = (cards[2] == _BARE_ZERO) & ~self._tableau.player_hits(player, banker)
        cards[2, stood], values[2, stood] = NO_CARD, ABSENT
        draws = self._tableau.banker_hits(player, banker, values[2])
        cards[5, (cards[5] == _BARE_ZERO) & ~draws] = NO_CARD

    def read(self, fields: Fields, bad: dict[str, Array]) -> tuple[Array, Array, Array]:
        """Codes by slot, the rows with too few or too many, and those with none at all.

        Cells that cannot be read are entered in `bad`, by role.
        """
        cards = np.full((6, len(fields)), NO_CARD, dtype=np.int16)
        misdealt, roles = np.zeros(len(fields), dtype=bool), list(SLOTS)
        for side, name in enumerate(SIDES):
            slots = first, second, third = range(3 * side, 3 * side + 3)
            if self._reading.has(SLOTS[first], SLOTS[second]):
                for slot in (first, second):
                    cards[slot] = self._card(self._cells(fields, SLOTS[slot]))[0]
            else:
                hands = self._hands(self._cells(fields, f"{name}_cards"))
                cards[slots], misdealt = hands[:3], misdealt | (hands[3] == 1)
                roles[first : third + 1] = [f"{name}_cards"] * 3
            if self._reading.has(SLOTS[third]):
                cards[third] = np.where(
                    cards[third] == NO_CARD, self._third(fields, side), cards[third]
                )
                roles[third] = SLOTS[third]
        if self._reading.zero is Zero.EITHER:
            self._drop_zeros_not_drawn(cards)
        is_blank = cards[list(OPENING_SLOTS)] == NO_CARD
        absent = is_blank.all(axis=0)
        if self.detail is None and (cards[self._free_slots] >= 0).any():
            self.detail = _detail_of(cards[self._free_slots])

        for slot, role in enumerate(roles):
            unread = cards[slot] == BAD
            cards[slot, unread] = NO_CARD
            if slot in (0, 3):
                unread |= (cards[slot] == NO_CARD) & (cards[slot + 1] == NO_CARD) & ~absent
            if self.detail is Detail.CARD and slot in self._free_slots:
                unread |= SUIT_OF_CODE.take(cards[slot]) == NO_SUIT
            bad[role] = bad.get(role, False) | unread
        return cards.astype(np.int8), (misdealt | is_blank.any(axis=0)) & ~absent, absent
