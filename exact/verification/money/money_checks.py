"""One pass over a log's wagers, feeding each check of its money."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
import polars as pl

from exact.basics.numbers import rate_text
from exact.logs.hands import Hands
from exact.logs.ledger import Doubt
from exact.logs.options import ReadingOptions
from exact.rules.bet import Bet
from exact.verification.fair_game import FairGame
from exact.verification.findings import Findings
from exact.verification.money.bankroll import Bankroll
from exact.verification.money.mispayment import Mispayments
from exact.verification.money.payouts import CONVENTION_NAMES, PayoutChecks, check_results
from exact.verification.money.placed import Placer
from exact.verification.money.returns import Returns
from exact.verification.money.settling import Settler
from exact.verification.money.stretch import Stretch, WagerBatch
from exact.verification.money.winnings import WinningsTally

# Rows that are judged together: enough for a rare fault to show its pattern, in little memory.
STRETCH_ROWS = 100_000
_OTHER_MOVES = {
    "top-ups": "steps taken as top-ups or withdrawals",
    "transfers": "transfers",
    "new runs": "runs that start with a new bankroll",
}


def _are_all(cells: pl.Series, text: str | None) -> bool:
    return text is not None and cells.drop_nulls().unique().to_list() == [text]


@dataclass
class _TableChecks:
    payouts: PayoutChecks
    bankroll: Bankroll
    waiting: list[WagerBatch] = field(default_factory=list)
    waiting_rows: int = 0


class MoneyChecks:
    """Checks payouts and bankrolls, and adds up what was staked and won."""

    def __init__(
        self,
        fair: FairGame,
        options: ReadingOptions,
        unit: Fraction | None,
        top_ups: bool,
        findings: Findings,
    ) -> None:
        payout = options.layout.payout
        self._convention, self._findings, self._no_ties = payout, findings, fair.no_ties
        self.placer = Placer(Settler(fair, payout), options, findings)
        self.mispayments = Mispayments(unit, findings)
        self.returns = Returns(fair)
        self.winnings = WinningsTally(fair)
        self._tables: dict[object, _TableChecks] = {}
        self.bets: dict[Bet, None] = {}  # that were wagered on
        self.given: set[str] = set()  # of "wagers", "payouts", "net", "bankroll", "transfers"
        self.has_usual_bet = self.has_usual_stake = False  # --bet and --stake fit a batch
        self._options, self._top_ups = options, top_ups
        self.staked, self.won = Counter[str](), Counter[str]()  # by bet, as the log has them

    def add(self, hands: Hands) -> None:
        given = {
            "wagers": bool(hands.wagers),
            "payouts": any(wagers.payouts is not None for wagers in hands.wagers),
            "net": hands.net is not None,
            "bankroll": hands.bankrolls is not None,
            "transfers": hands.transfers is not None,
        }
        self.given |= {name for name, is_given in given.items() if is_given}
        if not hands.wagers:
            return
        for wagers in hands.wagers:
            self.has_usual_bet |= _are_all(wagers.bets, self._options.bet)
            self.has_usual_stake |= _are_all(wagers.stakes, self._options.stake)
        placed, unsettled = self.placer.place(hands)
        for each in placed:
            self.bets[each.bet] = None
            check_results(hands, each, self._findings)
        if hands.stacks is None:  # no luck goes into hands that were dealt from given stacks
            self.winnings.add(placed, hands.hand_of_row)
        if hands.stacks is None and not self._no_ties:
            self.returns.seen.follow(hands)
            self.returns.add(placed, hands.hand_of_row)
        if hands.account not in self._tables:
            self._tables[hands.account] = _TableChecks(
                PayoutChecks(self._convention, self.mispayments, self._findings),
                Bankroll(self.mispayments, self._findings, self._top_ups),
            )
        table = self._tables[hands.account]
        if table.waiting_rows >= STRETCH_ROWS:
            self._judge(table, is_last=False)
        table.waiting.append(WagerBatch(hands, placed, unsettled))
        table.waiting_rows += len(hands)

    @np.errstate(all="ignore")  # a runaway simulator's amounts may overflow, and are then wrong
    def _judge(self, table: _TableChecks, is_last: bool) -> None:
        stretch = Stretch(table.waiting)
        won = table.payouts.check(stretch)
        if any(batch.hands.bankrolls is not None for batch in table.waiting):
            table.bankroll.check(stretch, won, bool(table.payouts.checked), is_last)
        for schedule in stretch.schedules:
            self.staked[schedule.bet.name] += stretch.stakes[stretch.on(schedule)].sum()
            self.won[schedule.bet.name] += won[stretch.on(schedule)].sum()
        table.waiting, table.waiting_rows = [], 0

    def catch_up(self) -> None:
        """Judge the rows that are waiting for more."""
        for table in self._tables.values():
            if table.waiting:
                self._judge(table, is_last=True)

    def end_file(self) -> None:
        self.catch_up()
        self.returns.seen.end_file()

    @property
    def payouts_checked(self) -> int:
        return sum(table.payouts.checked for table in self._tables.values())

    @property
    def payouts_unchecked(self) -> int:
        """The wagers whose payouts were not logged, could not be read, or were left out."""
        not_logged = sum(table.payouts.wagers_with_no_payout for table in self._tables.values())
        return not_logged + self.placer.unread + self.placer.unchecked.total()

    @property
    def steps(self) -> int:
        """One for each hand of a table with a bankroll, but its first."""
        return sum(max(table.bankroll.hands - 1, 0) for table in self._tables.values())

    @property
    def steps_checked(self) -> int:
        return sum(table.bankroll.checked for table in self._tables.values())

    @property
    def other_moves(self) -> Counter[str]:
        """How often a bankroll moved by something other than a payout."""
        return sum((table.bankroll.other_moves for table in self._tables.values()), Counter())

    @property
    def is_whole(self) -> bool:
        """Whether the sums hold all that happened to the bettor's money."""
        has_terms = any(bet.fee or bet.rebate for bet in self.bets)
        is_rounded_unseen = self.mispayments.unit and not self.payouts_checked
        is_in_doubt = any(any(table.bankroll.doubts()) for table in self._tables.values())
        is_lost = self.placer.unread or self.placer.unchecked or self._findings.cut_rows
        return not (has_terms or is_rounded_unseen or self.other_moves or is_in_doubt or is_lost)

    def notes(self) -> list[str]:
        """How the money was understood."""
        notes = []
        for table in self._tables.values():
            if table.payouts.checked and (name := table.payouts.convention):
                notes.append(f"payouts are {CONVENTION_NAMES[name]}")
            if table.bankroll.checked:
                notes.append(f"the bankroll is shown {table.bankroll.timing.value}")
        notes += [f"{_OTHER_MOVES[kind]}: {count:,}" for kind, count in self.other_moves.items()]
        return list(dict.fromkeys(notes))

    def not_checked(self) -> Iterator[str]:
        if "transfers" in self.given and "bankroll" not in self.given:
            yield "the transfers: the log gives no bankroll"
        for bet in self.bets:
            if bet.offered is not None:
                yield f"the return of wagers on {bet.name}: it depends on which offers were taken"
            if bet.is_left_to_chance:
                yield f"the dice or multipliers of {bet.name}: any payout that they allow passes"
        for bet, (schedule, _) in self.placer.settler.chosen.items():
            for term in schedule.hidden_terms:
                yield f"the {term} on {bet.name}: no payout shows it"

    def doubts(self) -> Iterator[Doubt]:
        sums = " and ".join(sorted(self.given & {"net", "bankroll"}))
        if sums and "wagers" not in self.given:
            yield Doubt(
                f"the log's {sums} could not be checked, as it has no wagers; give --bet and "
                "--stake, or leave that column out with --ignore"
            )
        for bet, (schedule, convention) in self.placer.settler.chosen.items():
            if "fee" in schedule.hidden_terms and convention == "net":
                yield Doubt(
                    f"the net payouts of {bet.name} do not show its fee of {rate_text(bet.fee)}; "
                    "take the fee off each payout, or log gross payouts, which include the stake"
                )
            elif sums and schedule.hidden_terms:
                yield Doubt(
                    f"the log's {sums} could not be checked, as no payout shows the "
                    f"{' or '.join(schedule.hidden_terms)} on {bet.name}; log payouts that include "
                    "it, or leave that column out with --ignore"
                )
        yield from map(Doubt, [*self.placer.doubts, *self.mispayments.doubts()])
        for table in self._tables.values():
            yield from table.bankroll.doubts()
