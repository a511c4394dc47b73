"""The wagers of a batch of hands, bet by bet, each with the row of the bet that it met."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs.amounts import as_floats
from exact.logs.bets import bet_named, is_no_wager
from exact.logs.hands import Hands, Wagers
from exact.logs.ledger import Account, Example, ignore_option
from exact.logs.lookup import Lookup
from exact.logs.options import ReadingOptions
from exact.logs.wager_columns import results_of
from exact.rules.bet import Bet
from exact.verification.checks.coups import coups_of
from exact.verification.checks.settlement import rows_met
from exact.verification.findings import Findings

_NO_BET, _UNKNOWN = -1, -2
_MOST_UNCHECKED_BETS = 20


@dataclass(frozen=True, eq=False)
class Placed:
    """`at` are the wagers' places in the batch. Amounts are floats; `logged` has their text."""

    bet: Bet
    at: Array
    rows: Array
    stakes: Array
    paid: Array  # NaN where the log does not say
    logged: Wagers

    @cached_property
    def nets(self) -> Array:
        """What each should win for a stake of 1."""
        nets: Array = np.array(self.bet.nets, dtype=float)[self.rows]
        return nets

    def exactly(self, wager: int) -> tuple[Fraction, Fraction]:
        """One wager's stake and payout."""
        assert self.logged.payouts is not None
        return Fraction(self.logged.stakes[wager]), Fraction(self.logged.payouts[wager])


def _rows_by_result(bet: Bet, wagers: Wagers, ratios: Array) -> Array:
    """With no hand to go by: the row with that result whose pay is nearest; -1 if none has it."""
    nets, results = np.array(bet.nets, dtype=float), results_of(wagers)
    gaps = np.minimum(abs(ratios[:, None] - nets), abs(ratios[:, None] - 1 - nets))
    gaps = np.where(np.sign(nets) == results[:, None], np.nan_to_num(gaps), np.inf)
    is_open = np.isnan(ratios) & (results == 1) & (len({*nets[nets > 0]}) > 1)
    return np.where(np.isinf(gaps).all(axis=1) | is_open, -1, gaps.argmin(axis=1))


class Placer:
    def __init__(self, options: ReadingOptions, findings: Findings) -> None:
        self._options, self._findings = options, findings
        self._bets: list[Bet] = []
        self._number = Lookup(self._number_of)
        self.unchecked = Counter[str]()  # wagers, by reason
        self.unread = 0

    def _number_of(self, name: str) -> list[int]:
        if is_no_wager(name):
            return [_NO_BET]
        bet = bet_named(name.strip(), self._options)
        if bet is None or name.strip() in self._options.ignoring:
            return [_UNKNOWN]
        self._bets += [] if bet in self._bets else [bet]
        return [self._bets.index(bet)]

    def _leave(self, account: Account, name: str, reason: str, wagers: int) -> None:
        if reason not in self.unchecked and len(self.unchecked) >= _MOST_UNCHECKED_BETS:
            reason = "on yet other bets"
        self.unchecked[reason] += wagers
        account.leave(f"wagers {reason}", wagers)
        if name not in self._options.ignoring and len(account.doubts) < _MOST_UNCHECKED_BETS:
            remedy = f"give {ignore_option(name)} to leave them out"
            account.doubt(f"wagers {reason}, were not checked ({remedy})")

    def _rows(self, bet: Bet, hands: Hands, wagers: Wagers, ratios: Array) -> Array:
        """For every hand of the batch; -1 where the log gives too little to tell."""
        rows = np.full(len(hands), -1)
        for part in replace(hands, rows=np.arange(len(hands)), wagers=()).by_depth():
            if part.winners is None and part.totals is None and part.cards is None:
                rows[part.rows] = _rows_by_result(bet, wagers, ratios)[part.rows]
                continue
            coups = None if part.cards is None else coups_of(part, self._options.game)
            if (met := rows_met(self._options.game, bet, part, coups)) is not None:
                rows[part.rows] = met
        return rows

    def _cannot_read(self, hands: Hands, unread: Array, lacks_a_bet: Array) -> None:
        def example(row: int) -> Example:
            if lacks_a_bet[row]:
                return hands.example(row, "no bet is named for this stake; name one with --bet")
            return hands.example(row, "cannot read the stake or the payout")

        self.unread += int(unread.sum())
        message = "wagers could not be read, and were not checked"
        self._findings.add(
            "unreadable", "unreadable-wager", message, np.flatnonzero(unread), example
        )

    def placed(self, hands: Hands, wagers: Wagers, unsettled: Array) -> Iterator[Placed]:
        """Rows with money that could not be settled are marked in `unsettled`."""
        numbers, stakes = self._number(wagers.bets)[0], as_floats(wagers.stakes)
        payouts = wagers.payouts
        paid = np.full(len(hands), np.nan) if payouts is None else as_floats(payouts)
        has_money = (wagers.stakes.is_not_null().to_numpy() | (abs(paid) > 0)) & (stakes != 0)
        is_open = has_money & ((numbers != _NO_BET) | (abs(paid) > 0))
        unread = is_open & ((numbers == _NO_BET) | ~(stakes > 0))
        for name, count in _by_name(wagers.bets.filter(is_open & (numbers == _UNKNOWN))):
            reason = "left out" if name in self._options.ignoring else "no bet that we know"
            self._leave(hands.account, name, f"on {quoted(name)}, which is {reason}", count)
        is_sound = ~unread if hands.misdealt is None else ~unread & ~hands.misdealt
        for number in np.unique(numbers[is_open & (numbers >= 0)]).tolist():
            with np.errstate(all="ignore"):
                rows = self._rows(bet := self._bets[number], hands, wagers, paid / stakes)
            own = is_open & is_sound & (numbers == number)
            for name, count in _by_name(wagers.bets.filter(own & (rows < 0))):
                reason = f"on {bet.name}, which the log gives too little to settle"
                self._leave(hands.account, name, reason, count)
            own &= rows >= 0
            if payouts is not None:  # a push may go unsaid
                is_unsaid = payouts.is_null().to_numpy() & (np.array(bet.nets) == 0)[rows]
                unread |= own & np.isnan(paid) & ~is_unsaid
            if (own := own & ~unread).any():
                is_open &= ~own
                yield Placed(
                    bet, np.flatnonzero(own), rows[own], stakes[own], paid[own], wagers.where(own)
                )
        unsettled |= is_open
        self._cannot_read(hands, unread, numbers == _NO_BET)


def _by_name(names: pl.Series) -> Iterator[tuple[str, int]]:
    counted = (
        names.alias("name").str.strip_chars().value_counts().sort("name") if len(names) else None
    )
    return iter(counted.rows() if counted is not None else ())
