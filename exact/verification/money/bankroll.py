"""Each step of a bankroll, from one hand to the next, against that hand's payouts.

A step that does not add up is a fault if a mistake fits the steps, such as a forgotten commission.
Otherwise it is a doubt, unless a new run starts there or the user has allowed top-ups.
Throughout, `off` marks the steps that do not add up.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from exact.basics.arrays import Array
from exact.basics.words import counted
from exact.logs.ledger import MAX_EXAMPLES, Doubt, Example
from exact.verification.findings import Findings
from exact.verification.money.mispayment import (
    LEAST_FOR_A_PATTERN,
    NEARLY_ALL,
    Mispayments,
    explain,
    line_text,
    mistakes,
    rounding_unit,
)
from exact.verification.money.steps import BankrollSteps, Pending, Timing, has_several_bettors
from exact.verification.money.stretch import Amounts, Stretch

# Each doubt is what the bankroll does, and the remedy.
_UNEXPLAINED = (
    "does not move by the payouts",
    "that is a bug unless money is put in or taken out (give --top-ups, or log the sum in a "
    "column headed transfer) or a new session starts (number them in a column headed run)",
)
_BESIDE_TRANSFERS = (
    "does not move by the payouts and transfers",
    "check those payouts, and that each top-up is logged as positive and each withdrawal as "
    "negative",
)
_ACROSS_GAPS = "does not add up across missing hands", "log every hand that was bet on"
_SHARED = "adds up only as the money of several bettors in turn", "log one bettor to a file"
_COARSE = "is rounded so coarsely that it could hide a whole stake", "log more digits"
_LOG_TRANSFERS = "check those payouts, and log any top-ups in a column headed transfer"
# Twelve top-ups miss every win, or every loss, in fewer than 2 logs in 1,000.
_LEAST_OF_ONE_SUM = 12


def _moved(steps: BankrollSteps, at: int) -> str:
    due = round(steps.due[at], 9)
    should = f"have moved by {due:+.12g}" if due else "not have moved"
    before, after = steps.before[at], steps.after[at]
    return f"the bankroll went from {before:.12g} to {after:.12g}, but should {should}"


def _stuck(steps: BankrollSteps, off: Array) -> str | None:
    """The fault in words, if the bankroll does not follow the payouts at all."""
    moved = np.nan_to_num(steps.moved)
    if not moved.any():
        return "the bankroll never moves, whatever is won or lost"
    if off.sum() < LEAST_FOR_A_PATTERN:
        return None
    if not moved[off.argmax() :].any():
        return "the bankroll stops moving, whatever is won or lost"
    if steps.most_from_one_sum >= NEARLY_ALL * steps.has_wager.sum() > 0:
        return "the bankroll does not build up, but starts from the same sum hand after hand"
    return None


def _always_mispaid(amounts: Amounts, off: Array, top_ups: bool) -> Array:
    """The steps of each mistake that is made whenever it can be: every push loses, for example."""
    wrong = np.zeros_like(off)
    for mistake in mistakes(amounts, off):
        # One top-up may fall on the only win of a rare bet, and look like a known mistake.
        least_if_known = 2 if top_ups else 1
        least = least_if_known if mistake.is_known else LEAST_FOR_A_PATTERN
        if mistake.explains.sum() >= least and mistake.is_always_made:
            wrong |= mistake.explains
    return wrong & off


def _like_top_ups(steps: BankrollSteps, off: Array) -> Array:
    """The steps that top-ups or withdrawals explain as well as any mistake does.

    A top-up of one stake after a loss, for example, is the same step as a loss that cost nothing.
    """
    sums, is_win, is_loss = steps.excess.round(2), steps.won > 0, steps.won < 0
    on_wins_and_losses = np.isin(sums, np.intersect1d(sums[off & is_win], sums[off & is_loss]))
    # A bankroll is refilled at its lowest, and money is taken out at its highest.
    balances, stake = steps.before + steps.due, steps.staked.max()
    untouched = balances[np.isfinite(steps.excess) & ~off]
    is_refill = is_loss & (sums > 0) & (balances <= untouched.min(initial=np.inf) + stake)
    is_withdrawal = is_win & (sums < 0) & (balances >= untouched.max(initial=-np.inf) - stake)
    return np.asarray(on_wins_and_losses | is_refill | is_withdrawal)


def _sometimes_mispaid(steps: BankrollSteps, amounts: Amounts, off: Array, top_ups: bool) -> Array:
    """The steps that known mistakes explain, if they are too many to be top-ups that look alike."""
    known = np.zeros_like(off)
    for mistake in mistakes(amounts, off):
        if mistake.is_known:
            known |= mistake.explains & off
    known &= ~_like_top_ups(steps, off)
    under_a_stake = off & (abs(steps.excess) < steps.staked - amounts.slack)
    if under_a_stake.any() and rounding_unit(amounts, under_a_stake):
        known |= under_a_stake
    is_one_sum = len(np.unique(steps.excess[known].round(2))) == 1
    could_be_top_ups = is_one_sum and not under_a_stake[known].any()
    least = _LEAST_OF_ONE_SUM if could_be_top_ups else LEAST_FOR_A_PATTERN
    explains_all = known.sum() == off.sum() and not top_ups
    # Where most steps are off, known mistakes fit many of them by chance.
    is_occasional = off.sum() <= np.isfinite(steps.excess).sum() / 2
    explains_most = is_occasional and known.sum() >= max(off.sum() / 2, least)
    return known if explains_all or explains_most else np.zeros_like(off)


def _mispaid(steps: BankrollSteps, amounts: Amounts, off: Array, top_ups: bool) -> Array:
    """The steps that a mistake fits."""
    # A step into a new run, or across missing hands, may be anything. It can show a mistake
    # that is always made, but it cannot speak against one.
    is_free = off & (steps.starts_a_run | steps.spans_gap)
    if _stuck(steps, off):
        return np.asarray(off & ~is_free)
    others = replace(amounts, excess=np.where(is_free, np.nan, amounts.excess))
    wrong = _always_mispaid(others, off & ~is_free, top_ups)
    if is_free.any():
        wrong |= _always_mispaid(amounts, off, top_ups=True)
    return np.asarray(wrong | _sometimes_mispaid(steps, others, off & ~is_free, top_ups))


def _kinds_of_wager(amounts: Amounts) -> Iterator[tuple[str, Array]]:
    """Each way that a bet can end, such as "Tie wins", and the steps with such a wager."""
    stretch = amounts.stretch
    for schedule in stretch.schedules:
        is_own = stretch.on(schedule)
        for line in np.unique(stretch.lines[is_own]).tolist():
            yield line_text(schedule, line), amounts.summed(is_own & (stretch.lines == line)) > 0


class Bankroll:
    """The checks of one table's bankroll, given its rows a `Stretch` at a time.

    Attributes:
        timing: When in each hand the log shows the bankroll.
        hands: The hands of the table. Each but the first should make a step.
        checked: The steps that were held against their payouts.
        other_moves: How often it moved by "top-ups", "transfers" and "new runs".
    """

    def __init__(self, mispayments: Mispayments, findings: Findings, top_ups: bool) -> None:
        self._mispayments, self._findings, self._allows_top_ups = mispayments, findings, top_ups
        self.timing, self._pending = Timing.AFTER, Pending()
        self.hands = self.checked = 0
        self._last_shown = self._longest_step = 0  # both in hands
        self.other_moves = Counter[str]()
        self._doubted: dict[tuple[str, str], tuple[int, list[Example]]] = {}

    def _best_steps(self, stretch: Stretch, won: Array, is_last: bool) -> BankrollSteps:
        """Read in the way that fits best. Once found, the timing stays."""
        timings = [self.timing] if self.checked else list(Timing)
        shows_transfer = (True, False) if stretch.transfers.any() else (True,)
        choices = [
            BankrollSteps(stretch, won, timing, shows, self._pending, is_last)
            for timing, shows in product(timings, shows_transfer)
        ]
        return max(choices, key=BankrollSteps.fit) if len(choices) > 1 else choices[0]

    def _count_hands(self, steps: BankrollSteps) -> None:
        numbers = self.hands + np.cumsum(steps.stretch.starts_a_hand)
        shown_on = np.append(self._last_shown, numbers[steps.ends])
        self._longest_step = int(np.diff(shown_on).max(initial=self._longest_step))
        self.hands, self._last_shown = int(numbers[-1]), int(shown_on[-1])

    def check(self, stretch: Stretch, won: Array, has_payouts: bool, is_last: bool) -> None:
        """`won` is each wager's net win: as logged if it `has_payouts`, else by the rules."""
        steps = self._best_steps(stretch, won, is_last)
        self.timing, self._pending = steps.timing, steps.pending
        self._count_hands(steps)
        self.other_moves["transfers"] += int(np.count_nonzero(stretch.transfers))
        if not (is_known := np.isfinite(steps.excess)).any():
            return
        slack = steps.slack(0 if has_payouts else float(self._mispayments.unit or 0))
        # A step is held against the logged payouts, but explained by the rules.
        overpaid = won - stretch.stakes * stretch.nets
        excess = steps.excess + np.bincount(steps.owners + 1, overpaid, len(slack) + 1)[1:]
        moved = steps.moved - steps.transferred
        amounts = Amounts(stretch, steps.owners, steps.rows, moved, excess, slack)
        off = abs(steps.excess) > slack
        if not has_payouts:
            self._mispayments.accept("the wagers", amounts, is_known & ~off)
        coarse = is_known & ~off & (steps.staked > 0) & (steps.staked <= slack)
        if coarse.sum() > (steps.staked > 0).sum() / 2:
            self._doubt(_COARSE, steps, coarse)
        cut = off & stretch.may_be_cut[steps.ends]
        self._findings.add_cut_rows(steps.ends[cut], stretch.example)
        self.checked += int((is_known & ~off).sum())
        off &= ~cut
        if off.mean() > 1 - NEARLY_ALL and has_several_bettors(stretch, won):
            self._doubt(_SHARED, steps, off)
        elif off.any():
            wrong = self._enter_faults(steps, amounts, off)
            self.checked += int(wrong.sum())
            self._excuse_or_doubt(steps, amounts, off & ~wrong)

    def _enter_faults(self, steps: BankrollSteps, amounts: Amounts, off: Array) -> Array:
        """Enter the steps that a mistake fits as a finding, and give which they are."""
        wrong = _mispaid(steps, amounts, off, self._allows_top_ups)
        if not wrong.any():
            return wrong
        is_excused = off & ~wrong & (steps.starts_a_run | steps.spans_gap)
        named = replace(amounts, excess=np.where(is_excused, np.nan, amounts.excess))
        found = explain(named, wrong)
        if stuck := _stuck(steps, off):
            message = stuck
        elif found.text:
            message = f"{found.text}, going by the bankroll"
        else:
            message = "the bankroll does not move by the payouts"
        if not self._allows_top_ups and not _mispaid(steps, amounts, off, top_ups=True).any():
            message += "; if the difference is a top-up or a withdrawal, give --top-ups"
        remark = partial(_moved, steps)
        self._mispayments.enter("payout-bankroll", message, found, amounts, wrong, remark)
        return wrong

    def _excuse_or_doubt(self, steps: BankrollSteps, amounts: Amounts, unexplained: Array) -> None:
        self.other_moves["new runs"] += int((unexplained & steps.starts_a_run).sum())
        left = unexplained & ~steps.starts_a_run
        if not self._allows_top_ups:
            doubt = _BESIDE_TRANSFERS if self.other_moves["transfers"] else _UNEXPLAINED
            self._doubt(doubt, steps, left & ~steps.spans_gap)
            self._doubt(_ACROSS_GAPS, steps, left & steps.spans_gap)
            return
        self.other_moves["top-ups"] += int(left.sum())
        for kind, is_of_kind in _kinds_of_wager(amounts):
            known = is_of_kind & np.isfinite(steps.excess) & ~steps.starts_a_run
            excused, in_all = (left & known).sum(), known.sum()
            if excused == in_all > 1 or excused >= max(in_all / 2, LEAST_FOR_A_PATTERN):
                trouble = f"does not add up after most {kind}, which is unlike top-ups"
                self._doubt((trouble, _LOG_TRANSFERS), steps, left & known)
                return

    def _doubt(self, doubt: tuple[str, str], steps: BankrollSteps, doubted: Array) -> None:
        if len(places := np.flatnonzero(doubted)):
            count, examples = self._doubted.get(doubt, (0, []))
            for at in places[: MAX_EXAMPLES - len(examples)]:
                examples.append(steps.stretch.example(steps.rows[at], _moved(steps, at)))
            self._doubted[doubt] = count + len(places), examples

    def doubts(self) -> Iterator[Doubt]:
        for (trouble, remedy), (count, examples) in self._doubted.items():
            text = f"on {counted(count, 'hand')}, the bankroll {trouble}; {remedy}"
            yield Doubt(text, examples=tuple(examples))
        # A log may show it only now and then, but one that becomes NaN never comes back.
        if (unshown := self.hands - self._last_shown) > 2 * self._longest_step > 0:
            yield Doubt(
                f"the bankroll is empty, or is not a number, on the last {unshown:,} hands; log it "
                "to the end, or leave that column out with --ignore"
            )
        if self.other_moves["new runs"] and not self.checked:
            yield Doubt(
                "the bankroll could not be checked, as each of its steps starts a new run; log "
                "the hands of each run together"
            )
