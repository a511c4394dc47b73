"""What a log's wagers won in all, what they should have won, and how unusual the difference is.

This is for the reader, and decides no verdict: `returns` tests the wagers, for any betting system.
Here the stakes are taken as fixed beforehand, and each hand as dealt from a full shoe.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import sqrt

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.engine.distributions import joint_counts
from exact.pricing.odds import odds
from exact.rules.bet import Bet
from exact.verification.fair_game import FairGame
from exact.verification.money.placed import Placed
from exact.verification.money.schedules import Schedule

_TIE = Bet("tied", [("tie", 1)])


@dataclass(frozen=True)
class Winnings:
    """Sums of money over all the wagers, as floats. `won` is the net win by the game's rules.

    `expected` and `standard_deviation` are None if a bet is too much work to count.
    """

    wagers: int
    staked: float
    won: float
    expected: float | None
    standard_deviation: float | None

    @property
    def z(self) -> float | None:
        """How many standard deviations `won` is above `expected`."""
        if self.expected is None or not self.standard_deviation:
            return None
        return (self.won - self.expected) / self.standard_deviation


def _hands_of(placed: Sequence[Placed], hand_of_row: Array) -> Array:
    return np.concatenate([hand_of_row[each.at] for each in placed])


def _money(placed: Sequence[Placed], nets: Array, hand_of_row: Array) -> Array:
    """What those wagers on one bet would win: a row for each of the nets, and a column a hand."""
    schedule, size = placed[0].schedule, hand_of_row.max() + 1
    hands = _hands_of(placed, hand_of_row)
    stakes = np.concatenate([each.stakes for each in placed])
    return np.array([np.bincount(hands, stakes * schedule.capped(it, stakes), size) for it in nets])


class WinningsTally:
    """Wagers on one hand depend on each other, so the variance is summed over each pair of bets."""

    def __init__(self, fair: FairGame) -> None:
        self._fair, self._endings = fair, cache(self._joint_endings)
        self._wagers, self._is_known = 0, True
        self._staked = self._won = self._expected = self._variance = 0.0

    def _joint_endings(self, one: Schedule, other: Schedule) -> tuple[Array, Array, Array]:
        """Each way that two bets can end together: its chance, and the net of each bet."""
        fair, bets = self._fair, tuple(dict.fromkeys([one.bet, other.bet]))
        position = odds(fair.shoe, fair.game).position
        counts, _ = joint_counts(fair.game, position, bets + (_TIE,) * fair.no_ties)
        nets = [dict(zip(it.lines, it.floats, strict=True)) for it in (one, other)]
        endings = []
        for lines, count in counts.items():
            first, second = lines[0], lines[len(bets) - 1]
            is_offered = first in nets[0] and second in nets[1]
            is_left_out = fair.no_ties and lines[-1][0] == 0
            if is_offered and not is_left_out:
                endings.append((float(count), nets[0][first], nets[1][second]))
        ways, first_nets, second_nets = np.array(endings).reshape(-1, 3).T
        return ways / ways.sum(), first_nets, second_nets

    @np.errstate(all="ignore")  # a runaway simulator's stakes may overflow
    def add(self, placed: Sequence[Placed], hand_of_row: Array) -> None:
        by_bet: dict[Schedule, list[Placed]] = {}
        for each in placed:
            by_bet.setdefault(each.schedule, []).append(each)
            self._wagers += len(each.at)
            self._staked += each.stakes.sum()
            self._won += each.stakes @ each.nets
        try:
            for one, other in combinations_with_replacement(by_bet, 2) if self._is_known else ():
                self._add_pair(by_bet[one], by_bet[other], hand_of_row)
        except InputError:  # past the limit of work
            self._is_known = False

    def _add_pair(self, one: list[Placed], other: list[Placed], hand_of_row: Array) -> None:
        if not np.isin(_hands_of(one, hand_of_row), _hands_of(other, hand_of_row)).any():
            return
        chances, first_nets, second_nets = self._endings(one[0].schedule, other[0].schedule)
        if not len(chances):
            return
        first = _money(one, first_nets, hand_of_row)
        second = first if one is other else _money(other, second_nets, hand_of_row)
        covariance = (chances @ ((first - chances @ first) * second)).sum()
        self._variance += covariance if one is other else 2 * covariance
        self._expected += (chances @ first).sum() if one is other else 0

    def total(self) -> Winnings | None:
        if not self._wagers or not np.isfinite([self._won, self._variance]).all():
            return None
        sums = self._wagers, float(self._staked), float(self._won)
        if not self._is_known:
            return Winnings(*sums, None, None)
        return Winnings(*sums, float(self._expected), sqrt(max(self._variance, 0)))
