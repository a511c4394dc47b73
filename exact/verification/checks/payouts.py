"""Each logged payout against what the bet pays."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np
import polars as pl

from exact.core.bet import Bet
from exact.core.coups import Coups
from exact.core.errors import InputError, quoted
from exact.core.numbers import exact_text
from exact.core.tableau import Array
from exact.logs.amounts import UNREADABLE
from exact.logs.bets import bet_named, is_no_wager
from exact.logs.hands import Hands, Wagers
from exact.logs.ledger import Account, Example, ignore_option
from exact.logs.options import ReadingOptions
from exact.verification.checks.settlement import rows_met
from exact.verification.findings import Findings

# What a log writes for a stake of 1, from the net win.
CONVENTIONS: dict[str, Callable[[Fraction], Fraction]] = {
    "net": lambda net: net,
    "gross": lambda net: net + 1,
    "winnings": lambda net: max(net, Fraction(0)),
}
_CONVENTION_NAMES = {"net": "net wins", "gross": "including the stake", "winnings": "winnings only"}
# Simulators compute in floats, and write 95.00000000000001 for 95.
FLOAT_NOISE = Fraction(1, 10**9)
# A float32 is this far from the number that it stands for, after a step or two of arithmetic.
_SINGLE_NOISE = Fraction(1, 2**22)
_MOST_UNCHECKED_BETS = 20


@lru_cache(maxsize=100_000)
def _amount(text: str | None) -> Fraction | None:
    return None if text is None or text == UNREADABLE else Fraction(text)


def _is_single(number: Fraction) -> bool:
    """Whether it is a float32, written in full or in its fewest digits."""
    with np.errstate(over="ignore"):
        single = np.float32(min(abs(number), 10**39))
    return (
        float(abs(number)) in (float(single), float(str(single))) if np.isfinite(single) else False
    )


@dataclass(frozen=True)
class _Wager:
    """Rows of the log that agree in bet, result, stake and payout."""

    bet: Bet
    row: int
    stake: Fraction
    paid: Fraction
    rows: list[int]

    def due(self, convention: str) -> Fraction:
        return self.stake * CONVENTIONS[convention](self.bet.nets[self.row])


class PayoutChecks:
    def __init__(
        self,
        options: ReadingOptions,
        convention: str | None,
        unit: Fraction | None,
        findings: Findings,
    ) -> None:
        self._options, self._unit, self._findings = options, unit, findings
        self._given = convention
        self.conventions: dict[Account, str] = {}
        self.checked = 0
        self.unchecked: Counter[str] = Counter()  # wagers, by reason
        self.widest_gap = Fraction(0)
        self._bet_named = lru_cache(maxsize=1000)(partial(bet_named, options=options))

    def on_the_side(self, findings: Findings) -> "PayoutChecks":
        other = PayoutChecks(self._options, self._given, self._unit, findings)
        other.conventions = dict(self.conventions)
        return other

    def close(self, account: Account) -> None:
        if convention := self.conventions.get(account):
            account.input.notes.append(
                f"payouts are {convention} ({_CONVENTION_NAMES[convention]})"
            )

    def _leave(self, account: Account, name: str, reason: str, wagers: int) -> None:
        if reason not in self.unchecked and len(self.unchecked) >= _MOST_UNCHECKED_BETS:
            reason = "on yet other bets"
        self.unchecked[reason] += wagers
        account.leave(f"wagers {reason}", wagers)
        if name not in self._options.ignoring and len(account.doubts) < _MOST_UNCHECKED_BETS:
            account.doubt(
                f"wagers {reason}, were not checked (give {ignore_option(name)} to leave them out)"
            )

    def _wagers(self, hands: Hands, wagers: Wagers, coups: Coups | None) -> list[_Wager]:
        if wagers.payouts is None:
            return []
        columns = {
            "bet": wagers.bets.fill_null(""),
            "stake": wagers.stakes,
            "payout": wagers.payouts,
        }
        frame = pl.DataFrame(columns).with_row_index("at")
        is_placed = pl.col("stake").cast(pl.Float64, strict=False).ne_missing(0) & (
            pl.col("stake").is_not_null() | pl.col("payout").cast(pl.Float64, strict=False).ne(0)
        )
        found, unread = [], []
        met: dict[str, Array | None] = {}
        for (name,), part in frame.filter(is_placed).partition_by("bet", as_dict=True).items():
            name = str(name).strip()
            if is_no_wager(name):
                is_paid = part["payout"].cast(pl.Float64, strict=False).fill_null(0) != 0
                unread += part.filter(is_paid)["at"].to_list()
                continue
            if (bet := self._bet_named(name)) is None or name in self._options.ignoring:
                reason = "no bet of the game or the catalogue" if bet is None else "left out"
                self._leave(hands.account, name, f"on {quoted(name)}, which is {reason}", len(part))
                continue
            if bet.name not in met:
                met[bet.name] = rows_met(self._options.game, bet, hands, coups)
            if (rows := met[bet.name]) is None:
                reason = f"on {bet.name}, which the log gives too little to settle"
                self._leave(hands.account, name, reason, len(part))
                continue
            alike = part.with_columns(row=rows[part["at"].to_numpy()]).group_by(
                "row", "stake", "payout"
            )
            for row, stake_text, paid_text, at in alike.agg("at").iter_rows():
                stake, paid = _amount(stake_text), _amount(paid_text)
                if stake is not None and paid is not None:
                    found.append(_Wager(bet, row, stake, paid, at))
                elif stake is None or paid_text or bet.nets[row]:  # a push may go unsaid
                    unread += at

        def example(row: int) -> Example:
            if is_no_wager(frame["bet"][row]):
                return hands.example(row, "no bet is named for this stake; name one with --bet")
            return hands.example(row, "cannot read the stake or the payout")

        message = "wagers could not be read, and were not checked"
        self._findings.add("unreadable", "unreadable-wager", message, np.sort(unread), example)
        return found

    def _is_right(self, wager: _Wager, convention: str) -> bool:
        due = wager.due(convention)
        if wager.paid == due:
            return True
        gap, noise = abs(wager.paid - due), FLOAT_NOISE * abs(wager.stake)
        if gap <= _SINGLE_NOISE * max(abs(wager.stake), abs(due)) and _is_single(wager.paid):
            return True
        if self._unit is None or gap <= noise:
            return gap <= noise
        on_a_unit = abs(wager.paid - round(wager.paid / self._unit) * self._unit) <= noise
        return on_a_unit and gap < self._unit - noise

    def _convention(self, wagers: list[_Wager]) -> str:
        fits = {
            name: sum(len(wager.rows) for wager in wagers[:5000] if self._is_right(wager, name))
            for name in CONVENTIONS
        }
        if fits["winnings"] > max(fits["net"], fits["gross"]):
            raise InputError(
                "losses are logged as 0 but wins leave the stake out, which is either a fault or a "
                "column of winnings; give --payout gross, --payout net or --payout winnings"
            )
        return "gross" if fits["gross"] > fits["net"] else "net"

    def check(self, hands: Hands, coups: Coups | None) -> None:
        for wagers in hands.wagers:
            if found := self._wagers(hands, wagers, coups):
                self._check(hands, found)

    def _check(self, hands: Hands, wagers: list[_Wager]) -> None:
        if hands.account not in self.conventions:
            self.conventions[hands.account] = self._given or self._convention(wagers)
        convention = self.conventions[hands.account]
        wrong: dict[str, dict[int, _Wager]] = {}
        for wager in wagers:
            self.checked += len(wager.rows)
            if not self._is_right(wager, convention):
                wrong.setdefault(wager.bet.name, {}).update(dict.fromkeys(wager.rows, wager))
                self.widest_gap = max(self.widest_gap, abs(wager.paid - wager.due(convention)))
        for name, by_row in sorted(wrong.items()):

            def example(row: int, by_row: dict[int, _Wager] = by_row) -> Example:
                wager = by_row[row]
                stake, paid, due = map(exact_text, (wager.stake, wager.paid, wager.due(convention)))
                return hands.example(row, f"{stake} on {wager.bet.name} paid {paid}, not {due}")

            message = f"{name} is paid as the game says ({_CONVENTION_NAMES[convention]})"
            self._findings.add("payout", f"payout-{name}", message, np.sort(list(by_row)), example)
