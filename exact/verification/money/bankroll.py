"""Each step of a bankroll is a payout, unless it is a top-up, a withdrawal or a reset.

Money that is paid in or taken out is rare, and has nothing to do with how the hand went. Steps
that are frequent, or that follow one bet, outcome or total, are faults, however large.
"""

from collections.abc import Iterator
from math import exp, log

import numpy as np

from exact.basics.arrays import Array
from exact.basics.words import counted
from exact.logs.ledger import MAX_EXAMPLES, Doubt, Example
from exact.verification.findings import Findings
from exact.verification.money.mispayment import (
    LEAST_FOR_A_PATTERN,
    Mispayments,
    explain,
    is_multiple,
    line_text,
    title_of,
)
from exact.verification.money.steps import Pending, Steps, Timing
from exact.verification.money.stretch import Amounts, Stretch

# Shares of the steps. Nobody tops up on one hand in ten, and few on one in twenty-five.
_TOO_OFTEN, _ODDLY_OFTEN = 1 / 10, 1 / 25
# Chances that top-ups would crowd so onto one kind of hand. Some seventy kinds are tried.
_BEYOND_CHANCE, _HARDLY_CHANCE = 1e-6, 1e-4
_SLIP_STAKES = 2  # a slip in settling one wager is at most this many stakes
_ROUND_SUM = 50  # a multiple of this may be a top-up even where the stakes are as large
_MOST_RESETS = 3  # for each step that builds on the last; even play that stops at a win has fewer
_MOST_BETTORS = 14  # the seats of a full table
_IGNORE = "or give --ignore and the bankroll's column"
_DOUBTS = {
    "odd": "could be top-ups or wrong payouts; check them, " + _IGNORE,
    "gap": "do not add up across missing hands; log every hand that was bet on, " + _IGNORE,
    "coarse": "are rounded to more than their stakes; log more digits, " + _IGNORE,
    "shared": "add up only as several bankrolls in turn; log one bettor to a file, " + _IGNORE,
}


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


def _kinds_of_wager(amounts: Amounts) -> Iterator[tuple[str, Array]]:
    stretch = amounts.stretch
    for schedule in stretch.schedules:
        is_own = stretch.on(schedule)
        for line in np.unique(stretch.lines[is_own]).tolist():
            has_line = amounts.summed(is_own & (stretch.lines == line)) > 0
            yield f"on {line_text(schedule, line)}", has_line
        yield f"on wagers on {title_of(schedule.bet)}", amounts.summed(is_own) > 0


def _is_shared(stretch: Stretch, won: Array) -> bool:
    """Whether the rows add up when every so many of them are taken as one bettor's."""
    shown = stretch.by_row(lambda hands: hands.bankrolls)
    wins = np.bincount(stretch.rows, won, stretch.size)
    for seats in range(2, min(_MOST_BETTORS + 1, stretch.size // LEAST_FOR_A_PATTERN)):
        moved = shown[seats:] - shown[:-seats]
        for own in (wins[seats:], wins[:-seats]):
            is_right = np.isclose(moved, own, atol=0.01)[own != 0]
            if len(is_right) and is_right.mean() > 1 - _TOO_OFTEN:
                return True
    return False


class Bankroll:
    """For one table."""

    def __init__(self, mispayments: Mispayments, findings: Findings) -> None:
        self._mispayments, self._findings = mispayments, findings
        self.timing, self._pending = Timing.AFTER, Pending()
        self._opening = np.nan
        self._stretches = 0
        self.checked = self.transfers = 0  # steps; and top-ups, withdrawals and resets among them
        self._doubted: dict[str, tuple[int, list[Example]]] = {}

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
        overpaid = np.bincount(
            steps.owners + 1, won - stretch.stakes * stretch.nets, len(slack) + 1
        )
        excess = steps.excess + overpaid[1:]
        amounts = Amounts(stretch, steps.owners, steps.rows, steps.moved, excess, slack)
        is_off = abs(steps.excess) > slack
        if not has_payouts:
            self._mispayments.accept("the wagers", amounts, is_known & ~is_off)
        is_cut = is_off & stretch.may_be_cut[steps.ends]
        self._findings.add_cut_rows(steps.ends[is_cut], stretch.example)
        if (is_off := is_off & ~is_cut).mean() > _TOO_OFTEN and _is_shared(stretch, won):
            self._doubt("shared", steps, is_off)
        elif is_off.any():
            self._judge(steps, amounts, is_off)
        is_coarse = ~is_off & is_known & (steps.staked > 0) & (steps.staked < steps.units)
        self._doubt("coarse", steps, is_coarse & (2 * is_coarse.sum() > (steps.staked > 0).sum()))

    def _is_reset(self, steps: Steps, slack: Array) -> Array:
        """Whether it went back to its opening sum, before the step's wagers or after them."""
        landings = np.array([steps.after, steps.after - steps.won])
        return np.asarray((abs(landings - self._opening) <= slack).any(axis=0))

    @staticmethod
    def _is_at_a_limit(steps: Steps) -> Array:
        """Whether it was refilled when broke or below all it ever shows, or skimmed above that."""
        settled = steps.before + steps.won
        low = np.minimum(steps.before, settled)
        # A system may have been about to double its last stake.
        needed = 2 * np.maximum(steps.staked, np.append(0, steps.staked[:-1]))
        is_refilled = (
            (abs(low) < needed) & (steps.excess > 0) & (low + steps.excess >= steps.staked)
        )
        is_large = abs(steps.excess) > _SLIP_STAKES * steps.staked
        is_beyond = np.where(
            steps.excess > 0, settled < steps.after.min(), settled > steps.after.max()
        )
        return np.asarray(is_refilled | (is_large & is_beyond))

    def _follows_hands(
        self, steps: Steps, amounts: Amounts, odd: Array, wrong: Array
    ) -> tuple[str, Array, Array]:
        """Of the odd steps: what they follow, those that surely do, and those that may."""
        wagers = dict(_kinds_of_wager(amounts))
        hands = {f"when {it}": rows[steps.rows] for it, rows in steps.stretch.traits.items()}
        kinds, what, sure = wagers | hands, "", np.zeros_like(odd)
        while True:
            among = (
                np.isfinite(steps.excess) & (steps.staked > 0) & ~(steps.spans_gap | wrong | sure)
            )
            if not (odd & among).any():
                return what, sure, np.zeros_like(odd)
            chances = {it: _chance_of_crowding(odd[among], kinds[it][among]) for it in kinds}
            worst = min(chances, key=chances.__getitem__)
            if chances[worst] * self._stretches >= _BEYOND_CHANCE:
                break
            what, sure = what or worst, sure | (odd & among & kinds[worst])
        maybe = odd & among & kinds[worst] & (chances[worst] * self._stretches < _HARDLY_CHANCE)
        for kind in wagers.values():
            if odd[kind & among].all():  # no such wager was ever seen to be paid rightly
                maybe |= kind & among
        return what, sure, maybe

    def _judge(self, steps: Steps, amounts: Amounts, is_off: Array) -> None:
        """Sort the steps that do not add up into faults, doubts and transfers."""
        slack, size = amounts.slack, abs(steps.excess)
        is_reset = is_off & self._is_reset(steps, slack)
        builds = (size <= slack) & (steps.won != 0) & (abs(steps.before - self._opening) > slack)
        never_builds = is_reset.sum() > _MOST_RESETS * builds.sum()
        odd = is_off & (never_builds | ~(is_reset | self._is_at_a_limit(steps)))
        across, odd = odd & steps.spans_gap, odd & ~steps.spans_gap

        stakes = np.maximum(steps.staked, steps.stretch.stakes.min(initial=np.inf))
        is_small = (size <= _SLIP_STAKES * stakes + slack) | (abs(size - abs(steps.won)) <= slack)
        is_round = is_multiple(size, _ROUND_SUM, slack) & (size > _ROUND_SUM / 2)
        is_undone = odd[1:] & odd[:-1] & (abs(steps.excess[1:] + steps.excess[:-1]) <= slack[1:])
        wrong = odd & is_small & ~is_round
        what, sure, maybe = self._follows_hands(steps, amounts, odd, wrong)
        wrong |= sure
        rest = odd & ~wrong
        share = (
            rest.sum() / (np.isfinite(size) & ~wrong).sum()
            if rest.sum() >= LEAST_FOR_A_PATTERN
            else 0
        )
        if share > _TOO_OFTEN:
            wrong = odd
        is_usual = np.isin(steps.excess.round(2), steps.excess[rest & ~is_small].round(2))
        maybe |= rest & ((is_small & ~is_usual) | (share > _ODDLY_OFTEN))
        maybe |= np.append(is_undone, False) | np.append(False, is_undone)

        found = explain(amounts, odd | across) if (odd | across).any() else None
        if found and not found.is_clear:
            found = explain(amounts, wrong) if wrong.any() else None
        if found:
            # A clear fault also accounts for steps that passed as resets, or as rounding.
            wrong = wrong | (found.explains & (size > steps.noise if found.is_clear else is_off))
            if not steps.moved[np.isfinite(steps.moved)].any():
                message = "the bankroll never moves, whatever is won or lost"
            elif never_builds and 2 * is_reset.sum() > is_off.sum():
                message = "the bankroll starts again from its opening sum on every hand"
            elif found.text:
                message = f"{found.text}, going by the bankroll"
            else:
                message = f"the bankroll does not move by the payouts {what}".strip()
            self._mispayments.enter(
                "payout-bankroll", message, found, amounts, wrong, lambda at: _moved(steps, at)
            )
        self._doubt("odd", steps, maybe & ~wrong)
        self._doubt("gap", steps, across & ~wrong)
        self.transfers += int((is_off & ~(wrong | maybe | across)).sum())

    def _doubt(self, kind: str, steps: Steps, doubted: Array) -> None:
        if len(places := np.flatnonzero(doubted)):
            count, examples = self._doubted.get(kind, (0, []))
            for at in places[: MAX_EXAMPLES - len(examples)]:
                examples.append(steps.stretch.example(steps.rows[at], _moved(steps, at)))
            self._doubted[kind] = count + len(places), examples

    def doubts(self) -> Iterator[Doubt]:
        for kind, (count, examples) in self._doubted.items():
            text = f"the bankroll's moves on {counted(count, 'hand')} {_DOUBTS[kind]}"
            yield Doubt(text, examples=tuple(examples))


def _moved(steps: Steps, at: int) -> str:
    return (
        f"the bankroll went from {steps.before[at]:.12g} to {steps.after[at]:.12g}, but should "
        f"have moved by {round(steps.won[at], 9) + 0:+.12g}"
    )
