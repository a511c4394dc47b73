"""Each step of a bankroll is checked as a payout, unless it is a top-up, withdrawal or reset."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from exact.basics.arrays import Array
from exact.basics.words import counted
from exact.logs.ledger import MAX_EXAMPLES, Doubt, Example
from exact.verification.findings import Findings
from exact.verification.money.mispayment import LEAST_FOR_A_PATTERN, Mispayments, explain
from exact.verification.money.steps import Pending, Steps, Timing
from exact.verification.money.stretch import Amounts, Stretch
from exact.verification.money.transfers import TOO_OFTEN, OffSteps

_MOST_BETTORS = 14  # the seats of a full table
_ODD = "could be top-ups or wrong payouts; check them"
_ACROSS_GAPS = "do not add up across missing hands; log every hand that was bet on"
_COARSE = "are rounded to as much as their stakes; log more digits"
_SHARED = "add up only as several bankrolls in turn; log one bettor to a file"


def _is_shared(stretch: Stretch, won: Array) -> bool:
    """Whether the rows add up when every so many of them are taken as one bettor's."""
    shown = stretch.by_row(lambda hands: hands.bankrolls)
    wins = np.bincount(stretch.rows, won, stretch.size)
    for seats in range(2, min(_MOST_BETTORS + 1, stretch.size // LEAST_FOR_A_PATTERN)):
        moved = shown[seats:] - shown[:-seats]
        for own in (wins[seats:], wins[:-seats]):
            is_right = np.isclose(moved, own, atol=0.01)[own != 0]
            if len(is_right) and is_right.mean() > 1 - TOO_OFTEN:
                return True
    return False


def _has_stopped(steps: Steps, wrong: Array) -> bool:
    """Whether it stands still from the first wrong step on."""
    return not np.nan_to_num(steps.moved[wrong.argmax() :]).any()


def _moved(steps: Steps, at: int) -> str:
    won = round(steps.won[at], 9)
    due = f"have moved by {won:+.12g}" if won else "not have moved"
    before, after = steps.before[at], steps.after[at]
    return f"the bankroll went from {before:.12g} to {after:.12g}, but should {due}"


class Bankroll:
    """The checks of one table's bankroll, a stretch at a time."""

    def __init__(self, mispayments: Mispayments, findings: Findings) -> None:
        self._mispayments, self._findings = mispayments, findings
        self.timing, self._pending = Timing.AFTER, Pending()
        self._opening = np.nan
        self._stretches = 0
        self.checked = self.transfers = 0  # steps; and top-ups, withdrawals and resets among them
        self._doubted: dict[str, tuple[int, list[Example]]] = {}  # by the trouble

    def check(self, stretch: Stretch, won: Array, has_payouts: bool, is_last: bool) -> None:
        """`won` is each wager's net win: as logged if it `has_payouts`, else by the rules."""
        timings = [self.timing] if self.checked else list(Timing)
        choices = [Steps(stretch, won, it, self._pending, is_last) for it in timings]
        steps = max(choices, key=Steps.fit) if len(choices) > 1 else choices[0]
        self.timing, self._pending = steps.timing, steps.pending
        if np.isnan(self._opening) and len(steps.after):
            self._opening = steps.after[0] - np.nan_to_num(steps.won[0])
        if not (is_known := np.isfinite(steps.excess)).any():
            return
        self.checked, self._stretches = self.checked + int(is_known.sum()), self._stretches + 1
        slack = steps.slack(0 if has_payouts else float(self._mispayments.unit or 0))
        # A step is held against the logged payouts, but explained by the rules.
        overpaid = won - stretch.stakes * stretch.nets
        excess = steps.excess + np.bincount(steps.owners + 1, overpaid, len(slack) + 1)[1:]
        amounts = Amounts(stretch, steps.owners, steps.rows, steps.moved, excess, slack)
        off = abs(steps.excess) > slack
        if not has_payouts:
            self._mispayments.accept("the wagers", amounts, is_known & ~off)
        coarse = is_known & ~off & (steps.staked > 0) & (steps.staked <= slack)
        if coarse.sum() > (steps.staked > 0).sum() / 2:
            self._doubt(_COARSE, steps, coarse)
        cut = off & stretch.may_be_cut[steps.ends]
        self._findings.add_cut_rows(steps.ends[cut], stretch.example)
        off &= ~cut
        if off.mean() > TOO_OFTEN and _is_shared(stretch, won):
            self._doubt(_SHARED, steps, off)
        elif off.any():
            self._judge(steps, amounts, off)

    def _judge(self, steps: Steps, amounts: Amounts, off: Array) -> None:
        off_steps = OffSteps(steps, amounts, off, self._opening, self._stretches)
        found, wrong = explain(amounts, off_steps.odd), off_steps.wrong
        if found.is_clear:  # it also accounts for steps that passed as resets, or as rounding
            wrong = wrong | (found.explains & (abs(steps.excess) > steps.noise))
        else:
            found = explain(amounts, wrong)
        if not np.nan_to_num(steps.moved).any():
            message = "the bankroll never moves, whatever is won or lost"
        elif wrong.sum() >= LEAST_FOR_A_PATTERN and _has_stopped(steps, wrong):
            message = "the bankroll stops moving, whatever is won or lost"
        elif off_steps.is_stuck:
            message = "the bankroll does not build up, but starts from the same sum hand after hand"
        elif found.text:
            message = f"{found.text}, going by the bankroll"
        else:
            message = f"the bankroll does not move by the payouts {off_steps.follows}".strip()
        remark = partial(_moved, steps)
        self._mispayments.enter("payout-bankroll", message, found, amounts, wrong, remark)
        across = off_steps.odd & steps.spans_gap
        self._doubt(_ODD, steps, off_steps.doubted & off & ~wrong)
        self._doubt(_ACROSS_GAPS, steps, across & ~wrong)
        self.transfers += int((off & ~(wrong | off_steps.doubted | across)).sum())

    def _doubt(self, trouble: str, steps: Steps, doubted: Array) -> None:
        if len(places := np.flatnonzero(doubted)):
            count, examples = self._doubted.get(trouble, (0, []))
            for at in places[: MAX_EXAMPLES - len(examples)]:
                examples.append(steps.stretch.example(steps.rows[at], _moved(steps, at)))
            self._doubted[trouble] = count + len(places), examples

    def doubts(self) -> Iterator[Doubt]:
        for trouble, (count, examples) in self._doubted.items():
            text = f"the bankroll's moves on {counted(count, 'hand')} {trouble}"
            yield Doubt(f"{text}, or leave its column out with --ignore", examples=tuple(examples))
