"""Each logged payout against what the bet pays."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
import polars as pl

from exact.core.bet import Bet
from exact.core.coups import OUTCOMES, Coups
from exact.core.errors import InputError, quoted
from exact.core.game import Game
from exact.core.numbers import exact_text
from exact.core.tableau import Array
from exact.reading.games import find_bet
from exact.verification.checks.settlement import rows_met
from exact.verification.findings import Example, Findings
from exact.verification.logs.hands import Hands
from exact.verification.logs.headings import words_of
from exact.verification.logs.spellings import BLANKS, Codes, folded, read_amount, read_winner

# What a log writes for a stake of 1, from the net win.
CONVENTIONS: dict[str, Callable[[Fraction], Fraction]] = {
    "net": lambda net: net,
    "gross": lambda net: net + 1,
    "winnings": lambda net: max(net, Fraction(0)),
}
_CONVENTION_NAMES = {"net": "net wins", "gross": "including the stake", "winnings": "winnings only"}
# Simulators compute in floats, and write 95.00000000000001 for 95.
FLOAT_NOISE = Fraction(1, 10**9)
_NO_WAGER = BLANKS | {"skip", "no bet", "pass", "observe", "wait", "sit out"}
_MOST_UNCHECKED_BETS = 20

_amount = lru_cache(maxsize=100_000)(read_amount)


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
        game: Game,
        codes: Codes,
        convention: str | None,
        unit: Fraction | None,
        findings: Findings,
    ) -> None:
        self._game, self._codes, self._unit, self._findings = game, codes, unit, findings
        self._given = convention
        self.conventions: dict[str, str] = {}  # by file
        self.checked = 0
        self.unchecked: Counter[str] = Counter()  # wagers, by reason
        self.widest_gap = Fraction(0)
        self._bet_named = lru_cache(maxsize=1000)(self._find_bet)

    def how_read(self, file: str) -> list[str]:
        if file not in self.conventions:
            return []
        return [
            f"payouts are {self.conventions[file]} ({_CONVENTION_NAMES[self.conventions[file]]})"
        ]

    def _find_bet(self, name: str) -> Bet | None:
        bare = [word for word in words_of(name) if word not in ("bet", "on")]
        outcome = read_winner(name, self._codes)
        for guess in (name if outcome is None else OUTCOMES[outcome], "-".join(bare)):
            try:
                return find_bet(self._game, guess)
            except InputError:
                continue
        return None

    def _leave(self, reason: str, wagers: int) -> None:
        known = reason in self.unchecked or len(self.unchecked) < _MOST_UNCHECKED_BETS
        self.unchecked[reason if known else "on yet other bets"] += wagers

    def _wagers(self, hands: Hands, coups: Coups | None) -> list[_Wager]:
        frame = pl.DataFrame(dict(hands.wagers)).fill_null("").with_row_index("at")
        wagers, unread = [], []
        met: dict[str, Array | None] = {}
        for (name,), part in frame.partition_by("bet", as_dict=True).items():
            if folded(str(name)) in _NO_WAGER:
                continue
            if (bet := self._bet_named(str(name))) is None:
                self._leave(
                    f"on {quoted(name)}, which is no bet of the game or the catalogue", len(part)
                )
                continue
            if bet.name not in met:
                met[bet.name] = rows_met(self._game, bet, hands, coups)
            if (rows := met[bet.name]) is None:
                self._leave(f"on {bet.name}, which the log gives too little to settle", len(part))
                continue
            alike = part.with_columns(row=rows[part["at"].to_numpy()]).group_by(
                "row", "stake", "payout"
            )
            for row, stake_text, paid_text, at in alike.agg("at").iter_rows():
                stake, paid = _amount(stake_text), _amount(paid_text)
                if stake is not None and paid is not None:
                    wagers.append(_Wager(bet, row, stake, paid, at))
                elif stake != 0 and (stake_text or paid):
                    unread += at

        def example(row: int) -> Example:
            stake, paid = (quoted(frame[role][row]) for role in ("stake", "payout"))
            return hands.example(row, f"cannot read the stake {stake} or the payout {paid}")

        message = "wagers could not be read, and were not checked"
        self._findings.add("unreadable", "unreadable-wager", message, np.sort(unread), example)
        return wagers

    def _is_right(self, wager: _Wager, convention: str) -> bool:
        due = wager.due(convention)
        if wager.paid == due:
            return True
        gap, noise = abs(wager.paid - due), FLOAT_NOISE * abs(wager.stake)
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
        if not hands.wagers or not (wagers := self._wagers(hands, coups)):
            return
        if hands.file not in self.conventions:
            self.conventions[hands.file] = self._given or self._convention(wagers)
        convention = self.conventions[hands.file]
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
