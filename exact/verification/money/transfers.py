"""Tells transfers from faults, among the steps of a bankroll that do not add up.

A transfer is a top-up, a withdrawal or a reset. It is rare, or else it follows the size of the
bankroll, and it has nothing to do with how the hand went. Steps that are frequent, or that follow
one bet, outcome or total, are faults, however large.
"""

from collections import Counter
from math import exp, log

import numpy as np

from exact.basics.arrays import Array
from exact.verification.money.mispayment import (
    LEAST_FOR_A_PATTERN,
    NEARLY_ALL,
    is_multiple,
    line_text,
    title_of,
)
from exact.verification.money.steps import Steps, Timing
from exact.verification.money.stretch import Amounts

# Shares of the steps. Nobody tops up on one hand in ten, and few on one in twenty-five.
TOO_OFTEN, _ODDLY_OFTEN = 1 / 10, 1 / 25
# Chances that top-ups would crowd so onto one kind of hand. Some seventy kinds are tried.
_BEYOND_CHANCE, _HARDLY_CHANCE = 1e-6, 1e-4
_UNDONE_BY_CHANCE = _ODDLY_OFTEN  # the share of transfers that may have another right behind them
_SMALL_STAKES = 2  # a loss that is settled as a win is out by this many stakes
_ROUND_SUM = 50  # a multiple of this may be a top-up even where the stakes are as large
_MOST_RESETS_RUNNING = 20  # even play that starts again at each win seldom has so many in a row
_LEAST_FOR_A_LIMIT = 3  # transfers; one or two may come at the highest bankrolls by chance
_SMALL_FOR_EACH_LARGE = 4  # transfers of any size are not nearly all small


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


def _kinds_of_hand(steps: Steps) -> dict[str, Array]:
    """The steps of each outcome, total and so on, and those that were won and lost."""
    kinds = {f"when {trait}": rows[steps.rows] for trait, rows in steps.stretch.traits.items()}
    return kinds | {"on wins": steps.won > 0, "on losses": steps.won < 0}


class OffSteps:
    """The steps that are `off`, sorted. Those that are neither wrong nor doubted are transfers.

    Attributes:
        odd: The steps that neither a reset nor a limit on the bankroll accounts for.
        wrong, doubted: The steps that surely are faults, and those that may be.
        follows: The kind of hand that the wrong ones crowd onto, in words, if there is one.
        is_stuck: Whether the bankroll mostly fails by starting from one sum, hand after hand.
    """

    def __init__(
        self, steps: Steps, amounts: Amounts, off: Array, opening: float, stretches: int
    ) -> None:
        """`stretches` counts the times that this was asked, since each is a chance to err."""
        self._steps, self._off, self._stretches = steps, off, stretches
        self._slack, self._size = amounts.slack, abs(steps.excess)
        self._is_round = is_multiple(self._size, _ROUND_SUM, self._slack) & (
            self._size > _ROUND_SUM / 2
        )
        self._has_wager = np.isfinite(steps.excess) & (steps.staked > 0) & ~steps.spans_gap
        self._wager_kinds = _kinds_of_wager(amounts)
        self._kinds = self._wager_kinds | _kinds_of_hand(steps)
        self.doubted, self.follows = np.zeros_like(off), ""

        at_a_limit = self._is_refilled() | self._is_beyond_all() | self._is_past_a_threshold()
        resets = off & (self._lands_on(opening) | self._lands_on(self._usual_landing()))
        stuck = self._in_long_runs(resets, opening)
        self.is_stuck = bool(stuck.sum() > off.sum() / 2)
        self.wrong = (stuck | self._reset_by_the_hand(resets & ~at_a_limit)) & ~at_a_limit
        self.odd = self.wrong | (off & ~resets & ~at_a_limit)

        suspects = self.odd & ~steps.spans_gap
        self._sort_by_size(suspects)
        self._sort_by_ratio(suspects)
        self._doubt_what_is_undone(suspects)
        self._sort_by_kind(suspects)
        self._sort_by_frequency(suspects)

    # Resets

    def _landings(self) -> Array:
        """The sum that each step would have set the bankroll to: after its wagers, or before."""
        return np.array([self._steps.after, self._steps.after - self._steps.won])

    def _lands_on(self, sum_: float) -> Array:
        return np.asarray((abs(self._landings() - sum_) <= self._slack).any(axis=0))

    def _usual_landing(self) -> float:
        """The sum that most steps land on, or NaN. A log may begin in the middle of a session."""
        jumps = self._off & (self._steps.moved != 0)  # a bankroll that stands still is not reset
        pairs = self._landings().T[jumps].round(2).tolist()
        counts = Counter(landing for pair in pairs for landing in set(pair))
        if not counts:
            return np.nan
        usual, count = counts.most_common(1)[0]
        is_ample = usual > _SMALL_STAKES * np.median(self._steps.staked)
        is_usual = count >= max(LEAST_FOR_A_PATTERN, self._off.sum() / 2)
        return usual if is_ample and is_usual else np.nan

    def _in_long_runs(self, resets: Array, opening: float) -> Array:
        """The resets that come in a long run, with no hand between that builds on the last."""
        steps = self._steps
        builds = ~self._off & (abs(steps.won) > 0) & (abs(steps.before - opening) > self._slack)
        runs = np.cumsum(builds)
        return np.asarray(resets & (np.bincount(runs, resets)[runs] > _MOST_RESETS_RUNNING))

    def _reset_by_the_hand(self, resets: Array) -> Array:
        """The resets that come on nearly every hand of one kind. No session ends on each tie."""
        # Where the bankroll would have come to that sum anyway, a reset cannot be seen.
        among = self._has_wager & (
            self._off | ~np.isin(self._steps.after, self._steps.after[resets])
        )
        for name, kind in self._kinds.items():
            crowd = resets & kind & among
            if crowd.any() and crowd.sum() >= NEARLY_ALL * (kind & among).sum():
                chance = _chance_of_crowding(resets[among], kind[among]) * self._stretches
                if chance < _BEYOND_CHANCE:
                    self.follows = name
                    return np.asarray(crowd)
        return np.zeros_like(resets)

    # Limits on the bankroll

    def _is_refilled(self) -> Array:
        """Whether it was broke, and got enough for the next stake."""
        steps = self._steps
        low = np.minimum(steps.before, steps.before + steps.won)
        # A system may have been about to double its last stake.
        stakes = np.maximum(steps.staked, np.append(0, steps.staked[:-1]))
        is_broke = abs(low) < 2 * stakes
        # A bankroll that merely stops at 0 also seems to be refilled, but only before losses.
        is_always_refilled = self._off[steps.before < steps.staked].all()
        refilled = (steps.before if is_always_refilled else low) + steps.excess
        is_refilled = is_broke & (refilled >= steps.staked - self._slack)
        if steps.timing is not Timing.AFTER:  # the step then ends where the next wager begins
            next_stakes, settled = np.append(steps.staked[1:], np.nan), steps.before + steps.won
            is_short = (settled >= -self._slack) & (settled < next_stakes)
            is_refilled |= is_short & (steps.after >= next_stakes - self._slack)
        return np.asarray(is_refilled & (steps.excess > 0))

    def _is_large(self) -> Array:
        return np.asarray(self._size > _SMALL_STAKES * self._steps.staked)

    def _is_beyond_all(self) -> Array:
        """Whether it was brought back from lower, or higher, than the log ever shows it."""
        steps = self._steps
        settled = steps.before + steps.won
        is_beyond = np.where(
            steps.excess > 0, settled < steps.after.min(), settled > steps.after.max()
        )
        return np.asarray(is_beyond & self._is_large())

    def _is_past_a_threshold(self) -> Array:
        """Whether money comes in just when the bankroll is below a sum, or goes out above one."""
        steps, found = self._steps, np.zeros_like(self._off)
        for direction in (1, -1):
            moves = self._off & (direction * steps.excess > 0)
            others = np.isfinite(steps.excess) & ~moves
            are_transfers = (self._is_large() | self._is_round)[moves].all()
            if moves.sum() >= _LEAST_FOR_A_LIMIT and others.sum() > moves.sum() and are_transfers:
                for level in (direction * steps.before, direction * (steps.before + steps.won)):
                    if level[moves].max() < level[others].min():
                        found |= moves
        return found

    # The other steps

    def _sort_by_size(self, suspects: Array) -> None:
        """A step that is out by about its wager is a fault, unless transfers of that size occur."""
        steps, size, slack = self._steps, self._size, self._slack
        least = steps.stretch.stakes.min() if len(steps.stretch.stakes) else 0
        stakes = np.maximum(steps.staked, least)  # a hand with no wager may be mispaid too
        is_the_payout = abs(size - abs(steps.won)) <= slack
        is_small = (size <= _SMALL_STAKES * stakes + slack) | is_the_payout
        small, large = suspects & is_small, suspects & ~is_small
        sums = steps.excess.round(2)
        on_wins_and_losses = np.intersect1d(
            sums[small & (steps.won > 0)], sums[small & (steps.won < 0)]
        )
        # Where transfers are of any size at all, some will be small.
        large_and_odd = (large & ~self._is_round).sum()
        are_of_any_size = large_and_odd >= max(small.sum() / _SMALL_FOR_EACH_LARGE, 2)
        if not are_of_any_size:
            self.wrong |= small & ~self._is_round & ~np.isin(sums, on_wins_and_losses)
        self.doubted |= small & ~np.isin(sums, sums[large])

    def _sort_by_ratio(self, suspects: Array) -> None:
        """Sums of different sizes that are all one multiple of their payouts are payouts."""
        steps = self._steps
        left = np.flatnonzero(suspects & ~self.wrong & (steps.won != 0))
        if len(left) < LEAST_FOR_A_PATTERN:
            return
        ratios = (steps.excess[left] / steps.won[left]).round(4)
        alike = left[ratios == Counter(ratios.tolist()).most_common(1)[0][0]]
        sizes_differ = len(np.unique(self._size[alike].round(2))) > 1
        if len(alike) >= NEARLY_ALL * len(left) and sizes_differ:
            self.wrong[alike] = True

    def _doubt_what_is_undone(self, suspects: Array) -> None:
        """A jump that the next step takes back is more likely one misprinted bankroll."""
        excess = self._steps.excess
        cancels = abs(excess[1:] + excess[:-1]) <= self._slack[1:]
        is_undone = (suspects[1:] | suspects[:-1]) & cancels
        if is_undone.sum() > _UNDONE_BY_CHANCE * suspects.sum():
            self.doubted |= np.append(is_undone, False) | np.append(False, is_undone)

    def _sort_by_kind(self, suspects: Array) -> None:
        """Take out the steps that crowd onto one kind of wager or hand, the worst kind first."""
        among = self._has_wager & ~self.wrong
        while (left := suspects & among).any():
            chances = {
                name: _chance_of_crowding(left[among], kind[among]) * self._stretches
                for name, kind in self._kinds.items()
            }
            worst = min(chances, key=chances.__getitem__)
            crowd = left & self._kinds[worst]
            if chances[worst] < _HARDLY_CHANCE:
                self.doubted |= crowd
            if chances[worst] >= _BEYOND_CHANCE:
                break
            self.wrong |= crowd
            self.follows, among = self.follows or worst, among & ~crowd
        for kind in self._wager_kinds.values():
            if suspects[kind & among].all():  # no such wager was ever seen to be paid rightly
                self.doubted |= kind & among

    def _sort_by_frequency(self, suspects: Array) -> None:
        left = suspects & ~self.wrong
        if left.sum() >= LEAST_FOR_A_PATTERN:
            share = left.sum() / (np.isfinite(self._size) & ~self.wrong).sum()
            self.wrong |= left & (share > TOO_OFTEN)
            self.doubted |= left & (share > _ODDLY_OFTEN)
