"""Which fields hold the two totals."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.logs.choosing.sample import NONE, Offers, Sample
from exact.logs.choosing.winners import agreement, swapped
from exact.logs.headings import TOTAL_ROLES, WEAK, side_of
from exact.logs.ledger import ignore_option
from exact.logs.reading import Reading
from exact.logs.spellings import BANKER, read_total
from exact.rules.coups import SIDES, outcome_of

_FITS = 0.75
_FITS_WITH_A_FAULT = 0.62  # ids agree with winners by chance in under half of the rows
_MOST_TOTAL = 33  # of three cards, with no modulo and an ace as 11
_LEAST_TO_JUDGE = 20  # rows


def _holds_totals(sample: Sample, name: str) -> bool:
    return sample.share(name, lambda cell: read_total(cell) in range(_MOST_TOTAL + 1)) >= 0.5


def _totals(sample: Sample, names: tuple[str, ...]) -> Array:
    return np.array([sample.numbers(name, read_total) for name in names])


def outcomes_of(totals: Array) -> Array:
    return np.where((totals == NONE).any(axis=0), NONE, outcome_of(*totals))


def winner_first(totals: Array, winners: Array) -> Array:
    """Player's and Banker's totals, from the winner's and the loser's."""
    return np.where(winners == BANKER, totals[::-1], totals)


class _Judge:
    """How well a pair of totals fits what is already read: the cards, or else the winners."""

    def __init__(self, by_cards: Array | None, winners: Array | None) -> None:
        self.by_cards, self.winners = by_cards, winners

    def fit(self, totals: Array, either_way: bool = False) -> float:
        digits = np.where(totals == NONE, NONE, totals % 10)
        if self.by_cards is not None and (self.by_cards != NONE).any():
            return min(map(agreement, digits, self.by_cards))
        if self.winners is None:
            return 0
        ways = [self.winners, swapped(self.winners)] if either_way else [self.winners]
        return max(agreement(outcomes_of(it), way) for it in (totals, digits) for way in ways)


def _by_headings(offers: Offers, judge: _Judge) -> tuple[str, ...] | None:
    sample, ranked = offers.sample, []
    for role in TOTAL_ROLES:
        fitting = [
            (rank, name)
            for rank, name in offers.headed(role)
            if _holds_totals(sample, name)
            or (rank < WEAK and sample.share(name, read_total) >= 0.5)
        ]
        ranked.append([(-1, offers.taken[role])] if role in offers.taken else fitting)
    if not all(ranked):
        return None
    pairs = [
        (max(one[0], other[0]), (one[1], other[1])) for one in ranked[0] for other in ranked[1]
    ]
    rank, names = max(pairs, key=lambda it: (judge.fit(_totals(sample, it[1]), True), -it[0]))
    totals = _totals(sample, names)
    has_judge = judge.by_cards is not None or judge.winners is not None
    if rank < WEAK or not has_judge or judge.fit(totals, True) >= _FITS_WITH_A_FAULT:
        return names
    if sample.size < _LEAST_TO_JUDGE:
        return names if judge.by_cards is None else None
    if judge.by_cards is None and all({0, 9} <= set(side.tolist()) for side in totals):
        raise InputError(
            f"{quoted(names[0])} and {quoted(names[1])} look like totals, but do not fit the "
            f"winners; if they are, give --column player_total={offers.number(names[0])} --column "
            f"banker_total={offers.number(names[1])}; if not, give "
            f"{' '.join(map(ignore_option, names))}"
        )
    return None


def _unnamed_pairs(offers: Offers) -> Iterator[tuple[str, ...]]:
    sample = offers.sample
    names = [*offers.unnamed(), *(name for role in TOTAL_ROLES for _, name in offers.headed(role))]
    names = [name for name in names if len({*sample.filled(name)}) > 2]
    for pair in permutations([name for name in names if _holds_totals(sample, name)][:10], 2):
        if all(side_of(name) in (None, side) for name, side in zip(pair, SIDES, strict=True)):
            yield pair


def _by_cells(offers: Offers, reading: Reading, judge: _Judge) -> tuple[str, ...] | None:
    sample, scored = offers.sample, []
    for names in _unnamed_pairs(offers):
        totals = _totals(sample, names)
        rows = int((totals != NONE).all(axis=0).sum())
        # Two tallies that grow together also fit some winners, but totals go up and down.
        if 2 * rows < sample.size or (rows > 9 and np.mean(np.diff(totals) < 0) < 0.2):
            continue
        scored.append((judge.fit(totals), names, False))
        if judge.winners is not None:
            scored.append((judge.fit(winner_first(totals, judge.winners)), names, True))
    scored.sort(key=lambda each: -each[0])
    if not scored or scored[0][0] < _FITS:
        return None
    best, names, is_winner_first = scored[0]
    if len(scored) > 1 and scored[1][0] == best and sample.size < _LEAST_TO_JUDGE:
        return None
    reading.winner_total_first = is_winner_first
    reading.notes += ["the winner's total comes first"] if is_winner_first else []
    return names


def _check_no_total_is_alone(offers: Offers, judge: _Judge) -> None:
    for role, other in (TOTAL_ROLES, TOTAL_ROLES[::-1]):
        own = [name for rank, name in offers.headed(role) if rank < WEAK]
        own = [offers.taken[role]] if role in offers.taken else own
        if not own or 2 * len(offers.sample.filled(own[0])) < offers.sample.size:
            continue
        for pair in _unnamed_pairs(Offers(offers.sample, [own[0], *offers.unnamed()])):
            if pair[TOTAL_ROLES.index(role)] == own[0] and (
                judge.fit(_totals(offers.sample, pair)) >= _FITS or judge.winners is None
            ):
                name = pair[TOTAL_ROLES.index(other)]
                raise InputError(
                    f"found {role} = {quoted(own[0])}, but no {other}; if it is {quoted(name)}, "
                    f"give --column {other}={offers.number(name)}, or else {ignore_option(own[0])}"
                )


def choose_totals(
    offers: Offers, reading: Reading, by_cards: Array | None, winners: Array | None
) -> Array | None:
    sample, judge = offers.sample, _Judge(by_cards, winners)
    names = _by_headings(offers, judge)
    if names is None and not sample.table.has_events:
        _check_no_total_is_alone(offers, judge)
    is_given = any(role in offers.taken for role in TOTAL_ROLES)
    # A text may name the totals only of ties, as in "Tie at 6" beside "Banker wins 8 to 7".
    if not is_given and (names is None or 2 * len(sample.filled(names[0])) < sample.size):
        names = _by_cells(offers, reading, judge) or names
    if names is None:
        return None
    for role, name in zip(TOTAL_ROLES, names, strict=True):
        offers.take(role, name)
    totals = _totals(sample, names)
    lone = (totals != NONE).sum(axis=0) == 1
    reading.lone_totals_are_usual = bool(lone.sum() > max(0.05 * sample.size, 2))
    if reading.winner_total_first and winners is not None:
        return winner_first(totals, winners)
    return totals
