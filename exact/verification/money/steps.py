"""A bankroll as steps: how far it moved between rows that show it, and how far it should have."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.verification.money.mispayment import FLOAT_NOISE, SINGLE_NOISE, are_singles, is_multiple
from exact.verification.money.stretch import Stretch

_MOST_DECIMALS = 6
_USUAL_DIGITS = 6  # that C's %g and C++'s streams print
_SINGLES_TRIED = 200  # enough that amounts with other digits do not all pass for float32
_MOST_LEAK = 0.005  # of the stakes: a fifth of Banker's commission, and more than cents can lose


class Timing(Enum):
    """When the bankroll that a row shows was taken."""

    AFTER = "after each wager"
    BEFORE = "before each wager"
    STAKED = "with each stake taken off, before its payout"


@dataclass(frozen=True)
class Pending:
    """The last bankroll shown, and the sums of the rows since."""

    bankroll: float = np.nan
    won: float = 0
    staked: float = 0
    gaps: float = 0
    transferred: float = 0
    run: float = np.nan  # of the row that showed the bankroll


def _last_place(amounts: Array) -> float:
    """The unit that they seem to be shown to; 0 if they are shown in full."""
    for places in range(_MOST_DECIMALS):
        scaled = amounts * 10**places
        if (abs(scaled - np.round(scaled)) <= 1e-12 * abs(scaled)).all():
            return 10.0**-places
    return 0


def _last_places(amounts: Array) -> Array:
    """The same for each amount, since large ones may have lost their decimals to six digits."""
    sixth = 10 ** (np.floor(np.log10(np.maximum(abs(amounts), 1))) + 1 - _USUAL_DIGITS)
    has_six = _last_place(amounts / sixth) == 1
    return np.asarray(np.maximum(sixth * has_six, _last_place(amounts)))


class Steps:
    """Each array has an entry for each step. A step from an unknown bankroll has NaN.

    Attributes:
        moved, due, excess: How far it moved, how far it should have, and the difference.
        won, staked, transferred: The sums of the rows that the step covers.
        owners: For each wager, the step that covers it, or -1.
    """

    def __init__(
        self,
        stretch: Stretch,
        won: Array,
        timing: Timing,
        shows_transfer: bool,
        pending: Pending,
        is_last: bool,
    ) -> None:
        """Cut the stretch into steps.

        Args:
            won: The net win of each wager.
            shows_transfer: Whether a row's bankroll already includes that row's transfer.
            is_last: Whether the stretch's last hand has no more rows to come.
        """
        self.stretch, self.timing, starts = stretch, timing, stretch.starts_a_hand
        shown = stretch.by_row(lambda hands: hands.bankrolls)
        if timing is Timing.STAKED:
            shown = shown + np.bincount(stretch.rows, stretch.stakes, stretch.size)
        is_after = timing is Timing.AFTER
        counts = np.append(starts[1:], is_last or starts.all()) if is_after else starts
        self.ends = np.flatnonzero(is_shown := counts & np.isfinite(shown))
        passed = np.cumsum(is_shown)
        step_of_row = passed - is_shown if is_after else passed
        size, owners = len(self.ends), step_of_row[stretch.rows]

        def summed(places: Array, values: Array, earlier: float) -> tuple[Array, float]:
            sums = np.bincount(np.append(0, places), np.append(earlier, values), size + 1)
            return sums[:-1], sums[-1]

        self.won, won_since = summed(
            np.append(owners, step_of_row[stretch.unsettled]),
            np.append(won, np.full(stretch.unsettled.sum(), np.nan)),
            pending.won,
        )
        self.staked, staked_since = summed(owners, stretch.stakes, pending.staked)
        follows_gap = stretch.by_row(lambda hands: hands.follows_gap, False)
        gaps, gaps_since = summed(passed - is_shown, follows_gap, pending.gaps)
        self.spans_gap = gaps > 0
        step_of_transfer = passed - is_shown if shows_transfer else passed
        self.transferred, transferred_since = summed(
            step_of_transfer, stretch.transfers, pending.transferred
        )
        runs = np.append(pending.run, stretch.by_row(lambda hands: hands.runs, 0)[self.ends])
        self.starts_a_run = runs[1:] != runs[:-1]
        self.owners = np.where(owners < size, owners, -1)
        self.rows = self.ends.copy()  # of each step's last wager, if it has one
        self.rows[owners[owners < size]] = stretch.rows[owners < size]
        bankrolls = np.append(pending.bankroll, shown[self.ends])
        self.before, self.after = bankrolls[:-1], bankrolls[1:]
        self.moved = self.after - self.before
        self.due = self.won + self.transferred
        self.excess = self.moved - self.due
        self.has_wager = np.isfinite(self.excess) & (self.staked > 0)
        self.pending = Pending(
            bankrolls[-1], won_since, staked_since, gaps_since, transferred_since, runs[-1]
        )

    @cached_property
    def noise(self) -> Array:
        sample = self.after[:: len(self.after) // _SINGLES_TRIED + 1]
        is_single = _last_place(sample) < 0.01 and are_singles(sample).all()
        size = np.fmax(abs(self.after), abs(self.before)) + self.staked
        return np.asarray(
            (SINGLE_NOISE if is_single else FLOAT_NOISE / 1000) * size + FLOAT_NOISE * self.staked
        )

    @cached_property
    def _units(self) -> Array:
        """The last digit that may have been rounded away; 0 where the payouts have none beyond."""
        units = _last_places(self.after)
        units = np.maximum(units, np.append(units[:1], units[:-1]))
        is_whole = is_multiple(np.nan_to_num(self.due), np.where(units, units, 1), self.noise)
        return np.asarray(units * (not is_whole.all()))

    def slack(self, rounded_to: float) -> Array:
        """How far each step may be out. `rounded_to` is the user's unit for payouts."""
        slack, unit = self._units + self.noise, self._units.max(initial=0)
        if rounded_to:
            wagers = np.bincount(self.owners + 1, minlength=len(slack) + 1)[1:]
            # Rounding moves each payout by less than a whole unit.
            return np.asarray(np.maximum(slack, rounded_to * wagers - self.noise))
        # A bankroll that is only rounded for printing never drifts by more than one unit, over
        # steps that add up. A bankroll that really loses its last digits drifts further.
        is_small = abs(self.excess) <= slack
        sums = np.append(0, np.cumsum(np.where(is_small, self.excess, 0)))
        runs = np.flatnonzero(np.append(True, ~is_small))
        leaks = np.maximum.reduceat(sums, runs) - np.minimum.reduceat(sums, runs)
        is_lost = leaks.max() > unit + self.noise.sum()
        matters = unit >= 1 or leaks.sum() > _MOST_LEAK * self.staked.sum()
        return self.noise if is_lost and matters else slack

    @cached_property
    def most_from_one_sum(self) -> int:
        """The most steps that would add up if they all started from one and the same sum."""
        starts = (self.after - self.due)[self.has_wager].round(4)
        return int(np.unique(starts, return_counts=True)[1].max(initial=0))

    def _moving_alike(self) -> int:
        """The steps that repeat an earlier step's move, on the same payout for a stake of 1."""
        staked, moved = self.staked[self.has_wager], self.moved - self.transferred
        steps = pl.DataFrame(
            {
                "due": np.round(self.won[self.has_wager] / staked, 4),
                "moved": np.round(moved[self.has_wager] / staked, 4),
            }
        )
        commonest = steps.group_by("due", "moved").len().group_by("due").agg(pl.max("len"))
        return int(commonest["len"].sum()) - len(commonest)

    def fit(self) -> tuple[int, int]:
        """How well this timing fits: the steps that follow some pattern, and those that add up.

        A wrong pattern counts too, such as every push losing, so a fault does not hide the timing.
        """
        right = int((abs(self.excess) <= self._units + self.noise).sum())
        return max(right, self._moving_alike(), self.most_from_one_sum - 1), right
