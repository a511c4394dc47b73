"""Tells top-ups, withdrawals and resets from faults, among the steps that do not add up.

Money that is paid in or taken out is rare, and has nothing to do with how the hand went. Steps
that are frequent, or that follow one bet, outcome or total, are faults, however large.
"""

from collections import Counter
from math import exp, log

import numpy as np

from exact.basics.arrays import Array
from exact.verification.money.mispayment import (
    LEAST_FOR_A_PATTERN,
    is_multiple,
    line_text,
    title_of,
)
from exact.verification.money.steps import Steps
from exact.verification.money.stretch import Amounts

# Shares of the steps. Nobody tops up on one hand in ten, and few on one in twenty-five.
TOO_OFTEN, _ODDLY_OFTEN = 1 / 10, 1 / 25
# Chances that top-ups would crowd so onto one kind of hand. Some seventy kinds are tried.
_BEYOND_CHANCE, _HARDLY_CHANCE = 1e-6, 1e-4
_UNDONE_BY_CHANCE = _ODDLY_OFTEN  # the share of transfers that may have another right behind them
_SLIP_STAKES = 2  # a loss that is settled as a win is out by this many stakes
_ROUND_SUM = 50  # a multiple of this may be a top-up even where the stakes are as large
_MOST_RESETS_RUNNING = 20  # even play that starts again at each win seldom has so many in a row


def _chance_of_crowding(marked: Array, kind: Array) -> float:
    """At least the chance that so many marked steps are of that kind, by Hoeffding's bound."""
    both, bound = int((marked & kind).sum()), 1.0
    for drawn, share in ((marked.sum(), kind.mean()), (kind.sum(), marked.mean())):
        if both > drawn * share:
            surprise = both * log(both / (drawn * share))
            if rest := drawn - both:
                surprise += rest * log(rest / (drawn * (1 - share)))
            bound = min(bound, exp(-surprise))
    return bound


def _kinds_of_wager(amounts: Amounts) -> dict[str, Array]:
    """The steps that hold each bet, and each way that it ended."""
    stretch, kinds = amounts.stretch, {}
    for schedule in stretch.schedules:
        is_own = stretch.on(schedule)
        for line in np.unique(stretch.lines[is_own]).tolist():
            has_line = amounts.summed(is_own & (stretch.lines == line)) > 0
            kinds[f"on {line_text(schedule, line)}"] = has_line
        kinds[f"on wagers on {title_of(schedule.bet)}"] = amounts.summed(is_own) > 0
    return kinds


class OffSteps:
    """The steps that are `off`, sorted. Those that are neither wrong nor doubted are transfers.

    Attributes:
        odd: The steps that are no reset, refill or skim.
        wrong, doubted: Those of them that surely are faults, and those that may be.
        follows: The kind of hand that the wrong ones crowd onto, in words, if there is one.
        is_stuck: Whether the bankroll mostly fails by starting from one sum, hand after hand.
    """

    def __init__(
        self, steps: Steps, amounts: Amounts, off: Array, opening: float, stretches: int
    ) -> None:
        """`stretches` counts the times that this was asked, since each is a chance to err."""
        self._steps, self._slack, self._size = steps, amounts.slack, abs(steps.excess)
        self._landings = np.array([steps.after, steps.after - steps.won])
        resets = off & (self._lands_on(opening) | self._lands_on(self._usual_landing(off)))
        # Between two resets, a bankroll should move on from what an earlier hand left.
        builds = ~off & (abs(steps.won) > 0) & (abs(steps.before - opening) > self._slack)
        runs = np.cumsum(builds)
        stuck = resets & (np.bincount(runs, resets)[runs] > _MOST_RESETS_RUNNING)
        self.is_stuck = bool(stuck.sum() > off.sum() / 2)
        self.odd = off & ~((resets & ~stuck) | self._is_at_a_limit(off))
        self.wrong, self.doubted, self.follows = stuck & self.odd, np.zeros_like(off), ""
        suspects = self.odd & ~steps.spans_gap
        self._sort_by_size(suspects)
        self._doubt_what_is_undone(suspects)
        self._sort_by_kind(suspects, amounts, stretches)
        self._sort_by_frequency(suspects)

    def _lands_on(self, sum_: float) -> Array:
        """Whether the bankroll was set to that sum, before the step's wagers or after them."""
        return np.asarray((abs(self._landings - sum_) <= self._slack).any(axis=0))

    def _usual_landing(self, off: Array) -> float:
        """The sum that most steps land on, or NaN. A log may begin in the middle of a session."""
        counts = Counter(it for pair in self._landings.T[off].round(2).tolist() for it in {*pair})
        usual, count = counts.most_common(1)[0]
        is_ample = usual > _SLIP_STAKES * np.median(self._steps.staked)
        return usual if is_ample and count >= max(LEAST_FOR_A_PATTERN, off.sum() / 2) else np.nan

    def _is_at_a_limit(self, off: Array) -> Array:
        """Whether it was refilled when broke or below all it ever shows, or skimmed above that."""
        steps = self._steps
        settled = steps.before + steps.won
        low = np.minimum(steps.before, settled)
        # A system may have been about to double its last stake.
        is_broke = abs(low) < 2 * np.maximum(steps.staked, np.append(0, steps.staked[:-1]))
        # A bankroll that merely stops at 0 also seems to be refilled, but only before losses.
        is_short = steps.before < steps.staked
        covers = (steps.before if off[is_short].all() else low) + steps.excess >= steps.staked
        is_refilled = is_broke & (steps.excess > 0) & covers
        is_beyond = np.where(
            steps.excess > 0, settled < steps.after.min(), settled > steps.after.max()
        )
        return np.asarray(is_refilled | (is_beyond & (self._size > _SLIP_STAKES * steps.staked)))

    def _sort_by_size(self, suspects: Array) -> None:
        """A step that is out by about its wager is a slip, unless transfers of that size occur."""
        steps, size, slack = self._steps, self._size, self._slack
        least = steps.stretch.stakes.min() if len(steps.stretch.stakes) else 0
        stakes = np.maximum(steps.staked, least)  # a hand with no wager may have a slip too
        is_small = (size <= _SLIP_STAKES * stakes + slack) | (abs(size - abs(steps.won)) <= slack)
        is_round = is_multiple(size, _ROUND_SUM, slack) & (size > _ROUND_SUM / 2)
        small, large = suspects & is_small, suspects & ~is_small
        sums = steps.excess.round(2)
        on_wins_and_losses = np.intersect1d(*(sums[small & (it * steps.won > 0)] for it in (1, -1)))
        # Where transfers are of any size at all, some will be small.
        if (large & ~is_round).sum() < max(small.sum(), 2):
            self.wrong |= small & ~is_round & ~np.isin(sums, on_wins_and_losses)
        self.doubted |= small & ~np.isin(sums, sums[large])

    def _doubt_what_is_undone(self, suspects: Array) -> None:
        """A jump that the next step takes back is more likely one misprinted bankroll."""
        excess = self._steps.excess
        is_undone = (suspects[1:] | suspects[:-1]) & (
            abs(excess[1:] + excess[:-1]) <= self._slack[1:]
        )
        if is_undone.sum() > _UNDONE_BY_CHANCE * suspects.sum():
            self.doubted |= np.append(is_undone, False) | np.append(False, is_undone)

    def _sort_by_kind(self, suspects: Array, amounts: Amounts, stretches: int) -> None:
        """Take out the steps that crowd onto one kind of wager or hand, the worst kind first."""
        steps, wagers = self._steps, _kinds_of_wager(amounts)
        hands = {f"when {it}": rows[steps.rows] for it, rows in steps.stretch.traits.items()}
        kinds = wagers | hands
        among = np.isfinite(steps.excess) & (steps.staked > 0) & ~steps.spans_gap & ~self.wrong
        while (left := suspects & among).any():
            chances = {it: _chance_of_crowding(left[among], kinds[it][among]) for it in kinds}
            worst = min(chances, key=chances.__getitem__)
            chance, crowd = chances[worst] * stretches, left & kinds[worst]
            if chance < _HARDLY_CHANCE:
                self.doubted |= crowd
            if chance >= _BEYOND_CHANCE:
                break
            self.wrong |= crowd
            self.follows, among = self.follows or worst, among & ~crowd
        for kind in wagers.values():
            if suspects[kind & among].all():  # no such wager was ever seen to be paid rightly
                self.doubted |= kind & among

    def _sort_by_frequency(self, suspects: Array) -> None:
        left = suspects & ~self.wrong
        if left.sum() >= LEAST_FOR_A_PATTERN:
            share = left.sum() / (np.isfinite(self._size) & ~self.wrong).sum()
            self.wrong |= left & (share > TOO_OFTEN)
            self.doubted |= left & (share > _ODDLY_OFTEN)
