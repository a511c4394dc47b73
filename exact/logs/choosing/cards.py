"""Which fields hold the cards, and how they are written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.logs.cards import NO_CARD, USUAL, VALUE_OF_CODE, Numbering, numberings, read_cards
from exact.logs.choosing.sample import NONE, Offers, Sample
from exact.logs.choosing.winners import agreement, swapped
from exact.logs.hands import totals_of
from exact.logs.headings import (
    CARD_ROLES,
    HAND_ROLES,
    OPENING,
    SURE,
    THIRD_WORDS,
    TOTAL_ROLES,
    side_of,
    words_of,
)
from exact.logs.reading import Reading, Zero
from exact.logs.spellings import read_flag, read_total
from exact.rules.coups import OPENING_SLOTS, SIDES, SLOTS, THIRD_SLOTS, openings_of, outcome_of
from exact.rules.tableau import Tableau

Placing = dict[str, str]  # a field, by its role

# The slots of six neighbouring columns: hand by hand, in turn, or with the third cards last.
_ORDERS: list[tuple[int, ...]] = [(0, 1, 2, 3, 4, 5), (0, 3, 1, 4, 2, 5), (0, 1, 3, 4, 2, 5)]
_ORDERS += [tuple((slot + 3) % 6 for slot in order) for order in _ORDERS]
_FITS = 0.75  # of rows: far above chance, and below what most faults leave
_CLEARLY_BETTER = 0.1
_LEAST_TO_JUDGE = 20  # rows


@dataclass(frozen=True, eq=False)
class Dealt:
    """A sample's cards under one proposal: codes by slot, and the rows that make a coup."""

    cards: Array
    whole: Array

    @property
    def totals(self) -> Array:
        return np.where(self.whole, totals_of(self.cards), NONE)

    @property
    def outcomes(self) -> Array:
        return np.where(self.whole, outcome_of(*self.totals), NONE)

    def follows(self, tableau: Tableau) -> Array:
        values = VALUE_OF_CODE.take(self.cards)
        player, banker = openings_of(values)
        right: Array = (tableau.player_hits(player, banker) == (values[2] >= 0)) & (
            tableau.banker_hits(player, banker, values[2]) == (values[5] >= 0)
        )
        return right & self.whole


class CardChoice:
    def __init__(self, offers: Offers, tableau: Tableau, winners: Array | None) -> None:
        self._offers, self._sample, self._tableau = offers, offers.sample, tableau
        self._winners = winners
        self._read: dict[tuple[str, Numbering], Array] = {}

    def _codes(self, name: str, numbering: Numbering) -> Array:
        """Four rows: the first three cards of each cell, and how many it has, or -1."""
        if (name, numbering) not in self._read:

            def padded(cell: str) -> list[int]:
                codes = numbering.read(cell)
                return [*[*(codes or ()), *[NO_CARD] * 3][:3], -1 if codes is None else len(codes)]

            self._read[name, numbering] = np.array(self._sample.read(name, padded)).T
        return self._read[name, numbering]

    def dealt(self, placing: Placing, numbering: Numbering) -> Dealt:
        cards = np.full((6, self._sample.size), NO_CARD)
        whole = np.ones(self._sample.size, dtype=bool)
        for role, name in sorted(placing.items(), key=lambda pair: pair[0] in SLOTS):
            codes = self._codes(name, numbering)
            whole &= codes[3] >= 0
            if role in SLOTS:
                slot = SLOTS.index(role)
                cards[slot] = np.where(cards[slot] == NO_CARD, codes[0], cards[slot])
            else:
                first = 3 * HAND_ROLES.index(role)
                cards[first : first + 3] = codes[:3]
        return Dealt(cards, whole & (cards[list(OPENING_SLOTS)] != NO_CARD).all(axis=0))

    def _rows_with(self, placing: Placing) -> int:
        return max(max(len(self._sample.filled(name)) for name in placing.values()), 1)

    def _borne_out(self, placing: Placing, dealt: Dealt) -> float:
        """How well the logged results fit the cards. Swapped sides fit, since that is a fault."""
        fits = [dealt.follows(self._tableau).sum() / max(dealt.whole.sum(), 1)]
        if self._winners is not None:
            fits = [agreement(dealt.outcomes, it) for it in (self._winners, swapped(self._winners))]
        for totals, role in zip(dealt.totals, TOTAL_ROLES, strict=True):
            for _, name in self._offers.headed(role)[:2]:
                logged = self._sample.numbers(name, read_total)
                fits.append(agreement(totals, np.where(logged == NONE, NONE, logged % 10)))
        return float(max(fits) * dealt.whole.sum() / self._rows_with(placing))

    def numbering(self, placing: Placing) -> Numbering | None:
        """The usual way, unless another clearly fits better; None where none can be read."""
        cells = [cell for name in placing.values() for cell in self._sample.filled(name)[:300]]
        dealt = {each: self.dealt(placing, each) for each in (USUAL, *numberings(cells))}
        fits = {each: self._borne_out(placing, cards) for each, cards in dealt.items()}
        best = max(fits, key=fits.__getitem__)
        is_readable = 2 * dealt[USUAL].whole.sum() >= self._rows_with(placing)
        if fits[best] < max(_FITS, fits[USUAL] + _CLEARLY_BETTER) or (
            is_readable and self._sample.size < _LEAST_TO_JUDGE
        ):
            return USUAL if is_readable else None
        for other, fit in fits.items():
            if fit == fits[best] and agreement(dealt[other].totals, dealt[best].totals) < 1:
                raise InputError(
                    f"the cards fit two readings ({best.note}; {other.note}); log more hands, or "
                    "write cards like KH or 10"
                )
        return best

    def _size(self, name: str) -> int:
        """The cards that the field's cells mostly hold in some spelling: 0, 1, or 2 for more."""
        cells = self._sample.filled(name)[:100]
        sizes = [0]
        for numbering in (USUAL, *numberings(cells)):
            held = np.array([len(numbering.read(cell) or ()) for cell in cells])
            sizes += [size for size in (1, 2) if len(cells) and np.mean(held >= size) >= 0.5]
        return max(sizes)

    def by_headings(self) -> Placing:
        offers, placing = self._offers, {}
        for role in CARD_ROLES:
            if role in offers.taken:
                placing[role] = offers.taken[role]
                continue
            fitting = (
                name
                for _, name in offers.headed(role)
                if (self._size(name) == 2 if role in HAND_ROLES else self._holds_one_card(name))
            )
            if name := next(fitting, None):
                placing[role] = name
        for side in SIDES:
            self._complete(side, placing)
        return placing

    def _holds_one_card(self, name: str) -> bool:
        """Or nothing at all, as a column of third cards may. Flags like 0 and 1 are no cards."""
        cells = self._sample.filled(name)
        return not cells or (self._size(name) > 0 and not _holds_flags(self._sample, name))

    def _complete(self, side: str, placing: Placing) -> None:
        """Settle which of a side's fields are read, and look for a third card under any word."""
        hand, first, second, third = (f"{side}_{end}" for end in ("cards", 1, 2, 3))
        if hand in placing and hand not in self._offers.taken:
            is_opening = self._offers.roles(placing[hand]).get(hand) == OPENING
            if first in placing and second in placing and third in placing:
                del placing[hand]
            elif is_opening and third not in placing:
                del placing[hand]  # alone, they would make every draw look missed
        if hand in placing:
            placing.pop(first, None), placing.pop(second, None)
        if third in placing or (
            hand in placing and (self._codes(placing[hand], USUAL)[3] > 2).any()
        ):
            return
        for name in self._offers.unnamed():
            share = len(self._sample.filled(name)) / self._sample.size
            if side_of(name) == side and 0.2 < share < 0.8 and self._holds_one_card(name):
                placing[third] = name

    def _unnamed_placings(self) -> Iterator[Placing]:
        names = [*self._offers.unnamed()][:40]
        sizes = {name: self._codes(name, USUAL)[3] for name in names}
        wide = [name for name in names if 2 * (sizes[name] > 1).sum() > self._sample.size / 2]
        wide = [name for name in wide if self._sample.share(name, read_cards) > 0.5]
        single = [name for name in names if name not in wide and np.mean(sizes[name] < 0) < 0.2]
        for pair in permutations(wide[:5], 2):
            yield dict(zip(HAND_ROLES, pair, strict=True))
        # Each hand's total may stand between the two sets of three.
        runs = [single[start : start + 6] for start in range(len(single) - 5)]
        runs += [single[at : at + 3] + single[at + 4 : at + 7] for at in range(len(single) - 6)]
        for run in runs[:16]:
            for order in _ORDERS:
                yield {SLOTS[slot]: name for slot, name in zip(order, run, strict=True)}

    def by_cells(self) -> Placing:
        """With no headings, the draws tell Player from Banker, and else the winners do."""
        scored = []
        for placing in self._unnamed_placings():
            dealt, rows = self.dealt(placing, USUAL), self._rows_with(placing)
            follows, fits = (
                dealt.follows(self._tableau).sum() / rows,
                self._borne_out(placing, dealt),
            )
            direct = 0 if self._winners is None else agreement(dealt.outcomes, self._winners)
            if max(follows, fits) >= _FITS:
                scored.append((follows + fits + direct / 10, placing))
        scored.sort(key=lambda pair: -pair[0])
        is_clear = len(scored) == 1 or (len(scored) > 1 and scored[0][0] > scored[1][0])
        return scored[0][1] if is_clear else {}


def _holds_flags(sample: Sample, name: str) -> bool:
    cells = set(sample.filled(name))
    is_truth = all(read_flag(cell) is not None for cell in cells)
    return is_truth and (sample.size >= _LEAST_TO_JUDGE or not any(map(read_cards, cells)))


def _drew_flags(offers: Offers) -> dict[str, str]:
    """Fields like player_drew, or counts of cards like player_card_count."""
    flags = {}
    for name in offers.free:
        side, cells = side_of(name), set(offers.sample.filled(name))
        says_drew = THIRD_WORDS.intersection(words_of(name)) and _holds_flags(offers.sample, name)
        if side and cells and (says_drew or cells == {"2", "3"}):
            flags[side] = name
    return flags if len(flags) == len(SIDES) else {}


def read_drew(cell: str) -> bool | None:
    return cell.strip() == "3" if cell.strip() in ("2", "3") else read_flag(cell)


def _settle_third_cards(offers: Offers, reading: Reading, placing: Mapping[str, str]) -> None:
    """Where a third card's cell is never blank, something else must say whether it was dealt."""
    sample = offers.sample
    names = [placing.get(SLOTS[slot]) for slot in THIRD_SLOTS]
    thirds = [cell for name in names if name for cell in sample.cells[name]]
    zeros = sum(read_total(cell) == 0 for cell in thirds)
    dealt = sum(bool(reading.numbering.read(cell)) for cell in thirds)
    if not thirds or (dealt < 0.8 * len(thirds) and 5 * zeros < 2 * len(thirds)):
        return
    opening = [placing.get(SLOTS[slot]) for slot in OPENING_SLOTS]
    others = [cell for name in opening if name for cell in sample.cells[name]]
    if flags := _drew_flags(offers):
        reading.drew_flags = flags
        for name in flags.values():
            offers.drop(name)
    elif len(others) < 2 * _LEAST_TO_JUDGE or 5 * zeros <= len(thirds):
        return
    elif all(read_total(cell) != 0 for cell in others):
        reading.zero = Zero.NO_CARD
        reading.notes.append("a third card of 0 is no card, as no other card is 0")
    elif 2 * zeros > dealt:
        reading.zero = Zero.EITHER
        reading.doubts.append(
            "a third card of 0 may be a ten or no card, so a missed draw cannot be seen (leave "
            "the cell blank where no card is drawn)"
        )


def _are_only_openings(offers: Offers, dealt: Dealt, tableau: Tableau) -> bool:
    """No third card is logged, though the totals show that they were drawn."""
    if (dealt.cards[list(THIRD_SLOTS)] != NO_CARD).any():
        return False
    stood = dealt.follows(tableau)
    for totals, role in zip(dealt.totals, TOTAL_ROLES, strict=True):
        for rank, name in offers.headed(role)[:1]:
            logged = offers.sample.numbers(name, read_total)
            fits = (
                agreement(totals[stood], logged[stood]),
                agreement(totals[~stood], logged[~stood]),
            )
            if rank == SURE and (~stood).sum() >= _LEAST_TO_JUDGE and fits[0] == 1 > 0.7 > fits[1]:
                return True
    return False


def _is_complete(placing: Placing) -> Sequence[bool]:
    return [Reading(placing).has_cards_of(side) for side in SIDES]


def choose_cards(
    offers: Offers, reading: Reading, tableau: Tableau, winners: Array | None
) -> Dealt | None:
    choice = CardChoice(offers, tableau, winners)
    is_given = any(role in offers.taken for role in CARD_ROLES)
    placing = choice.by_headings()
    if not any(_is_complete(placing)) and not is_given:
        placing = choice.by_cells()
    if not all(_is_complete(placing)):
        return None
    numbering = choice.numbering(placing) or (USUAL if is_given else None)
    if numbering is None:
        return None
    dealt = choice.dealt(placing, numbering)
    if not is_given and _are_only_openings(offers, dealt, tableau):
        return None
    for role, name in placing.items():
        offers.take(role, name)
    reading.numbering = numbering
    reading.notes += [numbering.note] if numbering.note else []
    _settle_third_cards(offers, reading, placing)
    return dealt
