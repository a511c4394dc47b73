"""A system's ladder as it is played: cut to the table's limit, and with an end."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import inf

from exact.engine.distributions import net_at
from exact.long_run.steps import TooMuchWork
from exact.long_run.systems.cases import CoupCases
from exact.long_run.systems.staking import ALL_IN, Staking
from exact.long_run.systems.system import MAX_RUNGS, Settled
from exact.long_run.terms_of_play import TermsOfPlay

_LARGEST_STAKE = 10**7  # in base stakes: results that range further fit in no chain
_MOST_UPDATES = 1_000_000  # about a second's search for the highest rung
_SLACK = 1 + 1e-9  # for floats, so that the search errs on the high side


def _best_nets(cases: CoupCases) -> dict[Settled, float]:
    """For each way of being settled, the most that one base stake nets, in base stakes."""
    best: dict[Settled, float] = {}
    for side, wager in enumerate(cases.sides):
        for case in cases.each:
            net = float((net_at(wager.bet, case.lines[side]) or 0) * (1 + wager.bet.fee))
            settled = cases.settled(side, case)
            best[settled] = max(net, best.get(settled, -inf))
    return best


class _LuckiestBettor:
    """Finds how far up an endless ladder anyone can get. Amounts are in base stakes.

    Take a Martingale, a bankroll of 10 and four hands. Three losses cost 1 + 2 + 4, and leave 3:
    too little for the fourth rung's stake of 8. A win first would leave 4, still too little. So
    play reaches the fourth rung and never passes it, and the ladder can be cut there.

    More money never closes a path, so only the best result that each rung has seen is followed.
    """

    def __init__(self, staking: Staking, cases: CoupCases, terms: TermsOfPlay) -> None:
        def in_stakes(amount: Fraction | None) -> float:
            return inf if amount is None else float(amount / cases.base_stake)

        self._staking, self._nets, self._hands = staking, _best_nets(cases), terms.hands
        too_large = Fraction(2 * _LARGEST_STAKE)  # a stake far up the ladder overflows a float
        self._stakes = [float(min(it, too_large)) for it in _stakes_of(staking, cases)]
        self._bankroll, self._stop_loss = in_stakes(terms.bankroll), in_stakes(terms.stop_loss)
        self._most_won = in_stakes(terms.goal) - self._bankroll if terms.goal else inf

    def _stake(self, rung: int, result: float) -> float | None:
        """What is put down on that rung with that net result so far. None if play stops."""
        money, called_for = self._bankroll + result, self._stakes[rung]
        least_needed = min(called_for, 1) if self._staking.when_short == ALL_IN else called_for
        if money * _SLACK < least_needed or -result > self._stop_loss * _SLACK:
            return None
        return min(called_for, money)

    def _one_hand(self, results: dict[int, float]) -> Iterator[tuple[int, float]]:
        """Each rung and net result that one more hand can lead to from these."""
        top = len(self._stakes) - 1
        for rung, result in results.items():
            if (stake := self._stake(rung, result)) is None:
                continue
            if stake > _LARGEST_STAKE or rung == top:
                raise TooMuchWork
            for settled, net in self._nets.items():
                following = self._staking.system.after(rung, settled, top)
                yield following, min(result + stake * net, self._most_won)

    def highest_rung(self) -> int:
        best = {0: 0.0}  # the best net result that each rung has seen
        improved, updates = dict(best), 0  # only these can lead anywhere new
        for _ in range(self._hands or _MOST_UPDATES):
            updates += len(improved)
            if updates >= _MOST_UPDATES:
                raise TooMuchWork
            reached, improved = self._one_hand(improved), {}
            for rung, result in reached:
                if result > best.get(rung, -inf):
                    best[rung] = improved[rung] = result
            if not improved:
                break
        return max(best)


def _stakes_of(staking: Staking, cases: CoupCases) -> list[Fraction]:
    """The stakes of the first rungs, in base stakes, cut to the table's limit."""
    stakes = islice(staking.system.rungs(), MAX_RUNGS + 1)
    if staking.table_max is None:
        return list(stakes)
    return [min(stake, staking.table_max / cases.base_stake) for stake in stakes]


def ladder_of(staking: Staking, cases: CoupCases, terms: TermsOfPlay) -> list[Fraction]:
    """The stake of each rung that can be reached, in base stakes."""
    stakes = _stakes_of(staking, cases)
    if not staking.system.continues:
        return stakes
    if staking.table_max and (most := staking.table_max / cases.base_stake) in stakes:
        return stakes[: stakes.index(most) + 1]
    if terms.hands is None and terms.goal is None:
        raise TooMuchWork(
            "the stakes of this system can rise without end, and play has no goal and no last hand"
        )
    return stakes[: _LuckiestBettor(staking, cases, terms).highest_rung() + 1]
