"""A bankroll must move by each hand's payouts, unless it is reset or topped up."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array
from exact.logs.hands import Hands
from exact.logs.ledger import Example
from exact.verification.findings import Findings

_NOISE = 1e-9
_MOST_DECIMALS = 6


def _last_place(amounts: Array) -> float:
    """The unit that they seem to be shown to; 0 if they are shown in full."""
    for places in range(_MOST_DECIMALS):
        scaled = amounts * 10**places
        if (abs(scaled - np.round(scaled)) <= 1e-12 * abs(scaled)).all():
            return 10.0**-places
    return 0


@dataclass
class Bankroll:
    """For one table. The sums are of the rows since the bankroll was last given."""

    findings: Findings
    rounded_to: Fraction | None
    resets: int = 0  # with top-ups and withdrawals
    steps: int = 0
    causes: tuple[int, int, int] = (0, 0, 0)  # wrong steps: in all, a stake over, a stake short
    _start: float = np.nan
    _last: float = np.nan
    _won: float = 0
    _staked: float = 0
    _leak: float = 0  # the sum of the gaps that were too small to show

    def check(self, hands: Hands, won: Array, staked: Array, ends: Array) -> None:
        """`won` is NaN where a wager was not settled. `ends` marks each hand's last row."""
        assert hands.bankrolls is not None
        if hands.bankroll_is_before:
            ends = np.append(True, ends[:-1])
        rows = np.flatnonzero(ends & np.isfinite(hands.bankrolls))
        bounds = np.append(0, rows + (not hands.bankroll_is_before))
        spans = np.repeat(np.arange(len(bounds)), np.diff(bounds, append=len(won)))
        wins, stakes = (np.bincount(spans, it, len(bounds)) for it in (won, staked))
        wins[0], stakes[0] = wins[0] + self._won, stakes[0] + self._staked
        self._won, self._staked = wins[-1], stakes[-1]
        if len(rows):
            self._judge(hands, rows, wins[:-1], stakes[:-1])

    def _judge(self, hands: Hands, rows: Array, wins: Array, stakes: Array) -> None:
        assert hands.bankrolls is not None
        after = hands.bankrolls[rows]
        before = np.append(self._last, after[:-1])
        if np.isnan(self._start):
            self._start = after[0] - np.nan_to_num(wins[0])
        self._last, shown = after[-1], _last_place(after)
        # A last digit may be rounded, in the bankroll or in the payout, where either has fractions.
        is_whole = _last_place(np.nan_to_num(wins)) >= shown >= 1
        slack = max(0 if is_whole else 0.999 * shown, float(self.rounded_to or 0))
        gaps, noise = after - before - wins, _NOISE * (abs(after) + stakes)
        is_off = abs(gaps) > slack + noise
        is_reset = np.isclose(after - wins, self._start) | np.isclose(after, self._start)
        is_topped_up = (before < stakes) & (gaps > 0) & (before + gaps >= stakes) & (before >= 0)
        # No slip in settling a wager is much larger than the wager.
        is_transfer = abs(gaps) > 2 * np.maximum(stakes, abs(wins)) + noise
        wrong = is_off & ~(is_reset | is_topped_up | is_transfer)
        self.resets += int((is_off & ~wrong).sum())
        self.steps += int(np.isfinite(gaps).sum())
        if shown >= 1 and not self.rounded_to:
            small = np.where(is_off, 0, np.nan_to_num(gaps))
            leaks, self._leak = self._leak + np.cumsum(small), self._leak + small.sum()
            wrong |= (abs(small) > noise) & (abs(leaks) > 2 * (self.resets + 1) * shown)
        counts = [wrong, wrong & np.isclose(gaps, stakes), wrong & np.isclose(gaps, -stakes)]
        all_wrong, over, short = (
            own + int(it.sum()) for own, it in zip(self.causes, counts, strict=True)
        )
        self.causes = all_wrong, over, short

        def example(step: int) -> Example:
            moved = f"went from {before[step]:.12g} to {after[step]:.12g}"
            return hands.example(rows[step], f"the bankroll {moved}, not by {wins[step]:+.12g}")

        message = "the bankroll moves by each payout"
        self.findings.add("payout", "payout-bankroll", message, np.flatnonzero(wrong), example)

    @property
    def fault(self) -> str | None:
        wrong, over, short = self.causes
        if 2 * over > wrong:
            return "the bankroll is credited a stake that was never taken from it"
        return (
            "the stake is taken from the bankroll twice, or never given back"
            if 2 * short > wrong
            else None
        )
