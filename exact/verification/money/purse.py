"""One pass over a log's wagers, feeding each check of its money."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array
from exact.basics.numbers import exact_text, rate_text
from exact.logs.hands import Hands
from exact.logs.ledger import Account
from exact.logs.options import ReadingOptions
from exact.rules.bet import Bet
from exact.verification.fair_game import FairGame
from exact.verification.findings import Findings
from exact.verification.money.bankroll import Bankroll
from exact.verification.money.payouts import PayoutChecks
from exact.verification.money.placed import Placed, Placer
from exact.verification.money.returns import Returns
from exact.verification.money.settling import Settler


class Purse:
    def __init__(
        self,
        fair: FairGame,
        options: ReadingOptions,
        payout: str | None,
        unit: Fraction | None,
        findings: Findings,
    ) -> None:
        self._options, self._findings, self._no_ties = options, findings, fair.no_ties
        self.placer = Placer(Settler(fair, payout), options, findings)
        self.payouts = PayoutChecks(payout, unit, findings)
        self._bets: dict[Bet, None] = {}  # that were wagered on
        self.returns = Returns(fair)
        self.bankrolls: dict[Account, Bankroll] = {}
        self.staked, self.won = Counter[str](), Counter[str]()  # by bet, as the log has them

    def is_mispaid(self, hands: Hands) -> bool:
        """Asked on the side, with nothing entered."""
        findings, aside = Findings(), replace(hands, account=Account("", ""))
        placer = Placer(self.placer.settler, self._options, findings)
        unsettled = np.zeros(len(hands), dtype=bool)
        placed = [it for wagers in hands.wagers for it in placer.placed(aside, wagers, unsettled)]
        self.payouts.on_the_side(findings).check(hands, placed)
        if hands.account in self.bankrolls:
            self._follow(
                replace(self.bankrolls[hands.account], findings=findings), hands, placed, unsettled
            )
        return bool(findings.listed())

    def add(self, hands: Hands) -> None:
        if not hands.wagers:
            return
        unsettled = np.zeros(len(hands), dtype=bool)
        placed = [
            it for wagers in hands.wagers for it in self.placer.placed(hands, wagers, unsettled)
        ]
        self.payouts.check(hands, placed)
        for each in placed:
            self._bets[each.bet] = None
            self.staked[each.bet.name] += each.stakes.sum()
            self.won[each.bet.name] += self.payouts.won(hands.account, each).sum()
        if not self._no_ties:
            self.returns.seen.follow(hands)
            self.returns.add(placed, hands.hand_of_row)
        if hands.bankrolls is not None:
            bankroll = self.bankrolls.setdefault(
                hands.account, Bankroll(self._findings, self.payouts.unit)
            )
            self._follow(bankroll, hands, placed, unsettled)

    def _follow(
        self, bankroll: Bankroll, hands: Hands, placed: Sequence[Placed], unsettled: Array
    ) -> None:
        won, staked = np.where(unsettled, np.nan, 0), np.zeros(len(hands))
        for each in placed:
            won[each.at] += self.payouts.won(hands.account, each)
            staked[each.at] += each.stakes
        if hands.account.unreadable and hands.rows is not None:
            won[np.diff(hands.rows, prepend=-1) > 1] = np.nan  # a lost row moved it too
        # Where a hand may have several rows, the last one's may go on in the next batch.
        is_whole = bool(hands.hand_of_row[-1] - hands.hand_of_row[0] == len(hands) - 1)
        bankroll.check(hands, won, staked, np.append(np.diff(hands.hand_of_row) != 0, is_whole))

    def close(self, account: Account) -> None:
        if (bankroll := self.bankrolls.get(account)) and bankroll.steps:
            account.input.notes.append(f"resets or top-ups of the bankroll: {bankroll.resets:,}")
        self.payouts.close(account)
        self.returns.seen.end_file()

    @property
    def is_whole(self) -> bool:
        """Whether the sums hold all that happened to the bettor's money."""
        resets = any(bankroll.resets for bankroll in self.bankrolls.values())
        has_terms = any(bet.fee or bet.rebate for bet in self._bets)
        return not (resets or has_terms or self.placer.unread or self.placer.unchecked)

    def not_checked(self) -> Iterator[str]:
        for bet in self._bets:
            if bet.offered is not None:
                yield f"the return of wagers on {bet.name}: the bettor picks among its offers"
            if bet._is_left_to_chance:
                yield f"the dice or multipliers behind {bet.name}: any payout they allow passes"
        for bet, (schedule, _) in self.placer.settler.chosen.items():
            for term in schedule.hidden_terms:
                yield f"the {term} on {bet.name}, and a bankroll that it moves: no payout shows it"

    def causes(self) -> Iterator[str]:
        for name, paid in self.payouts.by_bet.items():
            if paid.fault:
                yield f"{name} is mispaid: {paid.fault}"
        yield from filter(None, (bankroll.fault for bankroll in self.bankrolls.values()))

    def hints(self) -> Iterator[str]:
        wrong = [paid for paid in self.payouts.by_bet.values() if paid.wrong]
        units = [paid.rounding for paid in wrong if paid.rounding]
        if wrong and len(units) == len(wrong):
            unit = exact_text(max(units))
            yield f"If payouts are rounded, as they seem to be, give --round-to {unit}."
        yield from filter(None, (paid.effect(name) for name, paid in self.payouts.by_bet.items()))

    def doubts(self) -> Iterator[str]:
        for bet, (schedule, convention) in self.placer.settler.chosen.items():
            if "fee" in schedule.hidden_terms and convention == "net":
                yield (
                    f"the net payouts of {bet.name} show no fee of {rate_text(bet.fee)}; take it "
                    "off each payout, or log what comes back, with the stake"
                )
        for name, paid in self.payouts.by_bet.items():
            if self.payouts.unit and paid.commissions and not paid.commissions_seen:
                yield (
                    f"rounding to {exact_text(self.payouts.unit)} could hide the whole commission, "
                    f"as no win on {name} shows any taken; log larger stakes"
                )
