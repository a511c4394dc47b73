"""Each logged payout, and each Win, Loss or Push, against what the bet pays."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.basics.numbers import exact_text
from exact.logs.hands import Hands
from exact.logs.ledger import Account, Example
from exact.verification.findings import Findings
from exact.verification.money.mispayment import Mispayment, is_paid
from exact.verification.money.placed import Placed
from exact.verification.money.schedules import CONVENTIONS

_CONVENTION_NAMES = {"net": "net wins", "gross": "including the stake", "winnings": "winnings only"}
_RESULT_NAMES = {1: "a win", 0: "a push", -1: "a loss"}


class PayoutChecks:
    def __init__(self, convention: str | None, unit: Fraction | None, findings: Findings) -> None:
        self._given, self.unit, self._findings = convention, unit, findings
        self.conventions: dict[Account, str] = {}
        self.by_bet: dict[str, Mispayment] = defaultdict(lambda: Mispayment(unit))
        self.checked = 0

    def on_the_side(self, findings: Findings) -> "PayoutChecks":
        other = PayoutChecks(self._given, self.unit, findings)
        other.conventions = dict(self.conventions)
        return other

    def close(self, account: Account) -> None:
        if convention := self.conventions.get(account):
            account.input.notes.append(
                f"payouts are {convention} ({_CONVENTION_NAMES[convention]})"
            )

    def _convention(self, placed: Sequence[Placed]) -> str:
        fits = {
            name: sum(
                is_paid(it.paid, it.stakes * written(it.nets), it.stakes, self.unit).sum()
                for it in placed
            )
            for name, written in CONVENTIONS.items()
        }
        if fits["winnings"] <= max(fits["net"], fits["gross"]):
            return "gross" if fits["gross"] > fits["net"] else "net"
        if placed[0].logged.says_gross:
            return "gross"
        raise InputError(
            "losses are logged as 0 but wins leave the stake out, which is either a fault or a "
            "column of winnings; give --payout gross, --payout net or --payout winnings"
        )

    def won(self, account: Account, placed: Placed) -> Array:
        """The net win of each wager as the log has it; by the rules where it does not say."""
        due = placed.stakes * placed.nets
        written = CONVENTIONS[self.conventions.get(account, "net")](placed.nets)
        return np.where(np.isnan(placed.paid), due, placed.paid - placed.stakes * written + due)

    def check(self, hands: Hands, placed: Sequence[Placed]) -> None:
        paying = [each for each in placed if each.logged.payouts is not None]
        if paying and hands.account not in self.conventions:
            self.conventions[hands.account] = self._given or self._convention(paying)
        for each in paying:
            self._check_payouts(hands, each, self.conventions[hands.account])
        for each in placed:
            self._check_results(hands, each)

    def _check_payouts(self, hands: Hands, placed: Placed, convention: str) -> None:
        name, is_said = placed.bet.name, ~np.isnan(placed.paid)
        due = placed.stakes * CONVENTIONS[convention](placed.nets)
        wrong = is_said & ~is_paid(placed.paid, due, placed.stakes, self.unit)
        self.checked += len(placed.at)
        self.by_bet[name].add(placed, self.won(hands.account, placed), wrong)

        def example(wager: int) -> Example:
            stake, paid = placed.exactly(wager)
            right = stake * CONVENTIONS[convention](placed.schedule.nets[placed.lines[wager]])
            text = "{} on {name} paid {}, not {}".format(
                *map(exact_text, (stake, paid, right)), name=name
            )
            return hands.example(placed.at[wager], text)

        message = f"{name} is paid as the game says ({_CONVENTION_NAMES[convention]})"
        self._findings.add("payout", f"payout-{name}", message, np.flatnonzero(wrong), example)

    def _check_results(self, hands: Hands, placed: Placed) -> None:
        if (results := placed.logged.results) is None:
            return
        right = np.sign(np.array(placed.schedule.wins, dtype=float)).astype(int)[placed.lines]

        def example(wager: int) -> Example:
            said, real = _RESULT_NAMES[results[wager]], _RESULT_NAMES[right[wager]]
            return hands.example(
                placed.at[wager], f"{placed.bet.name} is called {said}, not {real}"
            )

        wrong = np.flatnonzero((results >= -1) & (results != right))
        message = "a wager is called a win, a loss or a push as its hand decides"
        self._findings.add("payout", "payout-result", message, wrong, example)
