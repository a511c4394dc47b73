"""A bankroll as steps: how far it moved between rows that show it, and how far it should have."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.verification.money.mispayment import (
    FLOAT_NOISE,
    LEAST_FOR_A_PATTERN,
    NEARLY_ALL,
    SINGLE_NOISE,
    are_singles,
    is_multiple,
)
from exact.verification.money.stretch import Stretch

_MOST_DECIMALS = 6
_MOST_SEATS = 14  # at the largest baccarat tables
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


class BankrollSteps:
    """Each array has an entry for each step. A step from an unknown bankroll has NaN.

    Attributes:
        moved, due, excess: How far it moved, how far it should have, and the difference.
        won, staked, transferred: The sums of the rows that the step covers.
        ends: The row that shows the bankroll at the step's end.
        spans_gap, starts_a_run: Whether hands are missing within it, and whether a new run begins.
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
        ends_a_hand = np.append(starts[1:], is_last or starts.all())
        # Of a hand's rows, the last shows the bankroll after it, and the first the one before it.
        is_shown = (ends_a_hand if is_after else starts) & np.isfinite(shown)
        self.ends = np.flatnonzero(is_shown)
        # A row is part of the step that ends on it, or else of the one that starts on it.
        step_starting: Array = np.cumsum(is_shown)
        step_ending: Array = step_starting - is_shown
        step_of_row = step_ending if is_after else step_starting
        size, owners = len(self.ends), step_of_row[stretch.rows]

        def summed(places: Array, values: Array, earlier: float) -> tuple[Array, float]:
            """The sum for each step, and what is left over for the next stretch."""
            sums = np.bincount(np.append(0, places), np.append(earlier, values), size + 1)
            return sums[:-1], sums[-1]

        self.won, won_since = summed(
            np.append(owners, step_of_row[stretch.unsettled]),
            np.append(won, np.full(stretch.unsettled.sum(), np.nan)),
            pending.won,
        )
        self.staked, staked_since = summed(owners, stretch.stakes, pending.staked)
        follows_gap = stretch.by_row(lambda hands: hands.follows_gap, False)
        gaps, gaps_since = summed(step_ending, follows_gap, pending.gaps)
        self.spans_gap = gaps > 0
        step_of_transfer = step_ending if shows_transfer else step_starting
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

    def fit(self) -> tuple[bool, int, int]:
        """How well this timing fits the log. Of two timings, the one with the greater fit is taken.

        First comes whether the bankroll rises on every win and falls on every loss. Next come the
        steps that follow some pattern, even a wrong one such as every push losing, so that a fault
        does not hide the timing. Last come the steps that add up.
        """
        is_decided = self.has_wager & (self.won != 0)
        has_right_signs = ((self.moved - self.transferred) * self.won > 0)[is_decided].all()
        right = int((abs(self.excess) <= self._units + self.noise).sum())
        in_a_pattern = max(right, self._moving_alike(), self.most_from_one_sum - 1)
        return bool(has_right_signs and is_decided.any()), in_a_pattern, right


def has_several_bettors(stretch: Stretch, won: Array) -> bool:
    """Whether the bankroll adds up when every second row, or third and so on, is one bettor's."""
    shown = stretch.by_row(lambda hands: hands.bankrolls)
    wins = np.bincount(stretch.rows, won, stretch.size)
    for seats in range(2, min(_MOST_SEATS + 1, stretch.size // LEAST_FOR_A_PATTERN)):
        moved = shown[seats:] - shown[:-seats]
        for due in (wins[seats:], wins[:-seats]):  # shown after the wager, or before it
            adds_up = np.isclose(moved, due, atol=0.01)[due != 0]
            if len(adds_up) and adds_up.mean() >= NEARLY_ALL:
                return True
    return False
