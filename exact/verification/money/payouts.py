"""Each logged payout, each row's one net, and each Win, Loss or Push, against what the bets pay."""

from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.logs.cells.amounts import as_floats
from exact.logs.hands import Hands
from exact.logs.ledger import Example
from exact.verification.findings import Findings
from exact.verification.money.mispayment import (
    FLOAT_NOISE,
    SINGLE_NOISE,
    Mispayments,
    are_singles,
    explain,
    is_multiple,
    title_of,
)
from exact.verification.money.placed import Placed
from exact.verification.money.schedules import CONVENTIONS
from exact.verification.money.stretch import Amounts, Stretch

CONVENTION_NAMES = {
    "net": "net",
    "gross": "gross (they include the stake)",
    "winnings": "winnings only",
}
_RESULT_NAMES = {1: "a win", 0: "a push", -1: "a loss"}


def check_results(hands: Hands, placed: Placed, findings: Findings) -> None:
    if (results := placed.logged.results) is None:
        return
    right = np.sign(np.array(placed.schedule.wins, dtype=float)).astype(int)[placed.lines]

    def example(wager: int) -> Example:
        said, real = _RESULT_NAMES[results[wager]], _RESULT_NAMES[right[wager]]
        return hands.example(
            placed.at[wager], f"{placed.bet.name} is logged as {said}, but it is {real}"
        )

    wrong = np.flatnonzero((results >= -1) & (results != right))
    message = "a wager's Win, Loss or Push is not what its hand gives"
    findings.add("payout", "payout-result", message, wrong, example)


@dataclass(frozen=True, eq=False)
class _Column:
    """One bet's payouts, or the one net of each row. The arrays are as in `Amounts`."""

    name: str
    rule: str
    title: str
    owners: Array
    rows: Array
    logged: Array


def _columns(stretch: Stretch) -> list[_Column]:
    columns = []
    for schedule in stretch.schedules:
        if (is_own := stretch.on(schedule) & np.isfinite(stretch.paid)).any():
            name, owners = schedule.bet.name, np.where(is_own, np.cumsum(is_own) - 1, -1)
            facts = owners, stretch.rows[is_own], stretch.paid[is_own]
            columns.append(_Column(name, f"payout-{name}", title_of(schedule.bet), *facts))
    nets = stretch.by_row(lambda hands: None if hands.net is None else as_floats(hands.net))
    if (is_said := np.isfinite(nets) & ~stretch.unsettled).any():
        owners = np.where(is_said, np.cumsum(is_said) - 1, -1)[stretch.rows]
        facts = owners, np.flatnonzero(is_said), nets[is_said]
        columns.append(_Column("the wagers", "payout-net", "a row's bets", *facts))
    return columns


class PayoutChecks:
    """Checks one table's payouts. Their `convention` is a key of CONVENTIONS, once it is known."""

    def __init__(
        self, convention: str | None, mispayments: Mispayments, findings: Findings
    ) -> None:
        self.convention, self._mispayments, self._findings = convention, mispayments, findings
        self.checked = 0  # amounts
        self.wagers_with_no_payout = 0

    def _amounts(self, stretch: Stretch, column: _Column, convention: str) -> Amounts:
        def summed(by_wager: Array | None) -> Array:
            return np.bincount(column.owners + 1, by_wager, len(column.rows) + 1)[1:]

        due = summed(stretch.stakes * CONVENTIONS[convention](stretch.nets))
        staked, excess = summed(stretch.stakes), column.logged - due
        noise, single = FLOAT_NOISE * staked, SINGLE_NOISE * np.maximum(staked, abs(due))
        slack, near = noise.copy(), np.flatnonzero((noise < abs(excess)) & (abs(excess) <= single))
        slack[near] = np.where(are_singles(column.logged[near]), single[near], noise[near])
        if unit := float(self._mispayments.unit or 0):
            is_rounded = is_multiple(column.logged, unit, noise)
            slack = np.maximum(slack, is_rounded * (unit * summed(None) - noise))
        return Amounts(stretch, column.owners, column.rows, column.logged, excess, slack)

    def _fitting_convention(self, stretch: Stretch, columns: list[_Column]) -> str:
        fits = dict.fromkeys(CONVENTIONS, 0)
        for name in CONVENTIONS:
            for amounts in (self._amounts(stretch, column, name) for column in columns):
                fits[name] += int((abs(amounts.excess) <= amounts.slack).sum())
        has_negatives = any((column.logged < 0).any() for column in columns)
        is_mostly_gross = fits["gross"] >= sum(len(column.rows) for column in columns) / 2
        if has_negatives and not is_mostly_gross:  # only a net payout can be below zero
            return "net"
        if fits["winnings"] <= max(fits["net"], fits["gross"]):
            return "gross" if fits["gross"] > fits["net"] else "net"
        if stretch.says_gross:
            return "gross"
        raise InputError(
            "the payouts are 0 for a loss, but do not include the stake for a win. That is right "
            "for a column of winnings only, and a fault in any other. Say which it is with ",
            Option("payout", "gross"),
            ", ",
            Option("payout", "net"),
            " or ",
            Option("payout", "winnings"),
        )

    def check(self, stretch: Stretch) -> Array:
        """Returns the net win of each wager as the log has it, or else by the rules."""
        won, columns = stretch.stakes * stretch.nets, _columns(stretch)
        is_due = stretch.nets != 0  # a push may leave its cell empty
        for column in columns:
            is_due &= column.owners < 0
            self.convention = self.convention or self._fitting_convention(stretch, columns)
            amounts = self._amounts(stretch, column, self.convention)
            self._judge(column, amounts)
            is_own = column.owners >= 0
            owners, staked = column.owners[is_own], amounts.summed(stretch.stakes)
            won[is_own] += amounts.excess[owners] * (stretch.stakes[is_own] / staked[owners])
        self.wagers_with_no_payout += int(is_due.sum())
        return np.asarray(won)

    def _judge(self, column: _Column, amounts: Amounts) -> None:
        stretch, wrong = amounts.stretch, abs(amounts.excess) > amounts.slack
        self.checked += len(wrong)
        self._mispayments.accept(column.name, amounts, ~wrong)
        is_cut = wrong & stretch.may_be_cut[amounts.rows]
        self._findings.add_cut_rows(amounts.rows[is_cut], stretch.example)
        if not (wrong := wrong & ~is_cut).any():
            return

        def remark(at: int) -> str:
            wagers = " and ".join(
                f"{stretch.stakes[it]:.12g} on {stretch.schedules[stretch.bets[it]].bet.name}"
                for it in np.flatnonzero(amounts.owners == at)
            )
            paid, due = amounts.logged[at], round(amounts.logged[at] - amounts.excess[at], 9)
            return f"{wagers or 'no wager'} paid {paid:.12g}, not {due + 0:.12g}"

        found = explain(amounts, wrong)
        message = found.text or f"the payouts of {column.title} are not what the game gives"
        self._mispayments.enter(column.rule, message, found, amounts, wrong, remark)
