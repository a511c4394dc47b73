"""The wagers of a batch of hands, bet by bet, each with the line of the bet that it met."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs.cells.amounts import as_floats
from exact.logs.cells.bets import is_no_wager
from exact.logs.cells.lookup import Lookup
from exact.logs.hands import Hands, Wagers
from exact.logs.ledger import Example, Ignored, ignore_option
from exact.logs.options import ReadingOptions
from exact.rules.bet import Bet
from exact.verification.findings import Findings
from exact.verification.money.schedules import Schedule
from exact.verification.money.settling import NOT_ON_OFFER, UNSETTLED, Settler

_NO_BET, _UNKNOWN = -1, -2
_MOST_UNCHECKED_BETS = 20


@dataclass(frozen=True, eq=False)
class Placed:
    """`at` is each wager's row in the batch. Amounts are floats; `logged` has their text."""

    schedule: Schedule
    at: Array
    lines: Array  # places in the schedule
    stakes: Array
    paid: Array  # NaN where the log does not say
    logged: Wagers

    @property
    def bet(self) -> Bet:
        return self.schedule.bet

    @cached_property
    def nets(self) -> Array:
        """What each should win for a stake of 1."""
        return self.schedule.capped(self.schedule.floats[self.lines], self.stakes)


class Placer:
    """Reads each batch's wagers, and keeps count of those that cannot be checked."""

    def __init__(self, settler: Settler, options: ReadingOptions, findings: Findings) -> None:
        self.settler, self._options, self._findings = settler, options, findings
        self._bets: list[Bet] = []
        self._number = Lookup(self._number_of)
        self.unchecked = Counter[str]()  # wagers, by reason
        self.unread = 0
        self.doubts: dict[str, None] = {}
        self._left_out = Counter[tuple[str, str]]()  # wagers, by file and reason

    @property
    def ignored(self) -> list[Ignored]:
        return [Ignored(file, f"wagers {why}", it) for (file, why), it in self._left_out.items()]

    def _number_of(self, name: str) -> list[int]:
        if is_no_wager(name):
            return [_NO_BET]
        bet = self._options.bet_named(name.strip())
        if bet is None or name.strip() in self._options.ignoring:
            return [_UNKNOWN]
        self._bets += [] if bet in self._bets else [bet]
        return [self._bets.index(bet)]

    def _leave(self, file: str, name: str, reason: str, wagers: int) -> None:
        if reason not in self.unchecked and len(self.unchecked) >= _MOST_UNCHECKED_BETS:
            reason = "on yet other bets"
        self.unchecked[reason] += wagers
        self._left_out[file, reason] += wagers
        if name not in self._options.ignoring and len(self.doubts) < _MOST_UNCHECKED_BETS:
            remedy = f"give {ignore_option(name)} to leave them out"
            self.doubts[f"wagers {reason}, were not checked ({remedy})"] = None

    def _not_on_offer(self, hands: Hands, bet: Bet, wrong: Array) -> None:
        message = (
            f"wagers on {bet.name} were taken when it was not on offer; it needs {bet.offered}"
        )
        example = partial(hands.example, remark=f"there is a wager on {bet.name}")
        self._findings.add(
            "payout", f"payout-offer-{bet.name}", message, np.flatnonzero(wrong), example
        )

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

    def place(self, hands: Hands) -> tuple[list[Placed], Array]:
        """The wagers that could be settled, and which rows have money that could not."""
        unsettled = np.zeros(len(hands), dtype=bool)
        placed = [it for wagers in hands.wagers for it in self._placed(hands, wagers, unsettled)]
        if hands.net is not None:
            due = np.zeros(len(hands))
            for each in placed:
                due[each.at] += each.stakes * each.nets
            is_unsaid = hands.net.is_null().to_numpy() & (due == 0)  # as a push may be
            unread = np.isnan(as_floats(hands.net)) & ~is_unsaid & ~unsettled
            self._cannot_read(hands, unread, np.zeros_like(unread))
            unsettled |= unread
        return placed, unsettled

    def _placed(self, hands: Hands, wagers: Wagers, unsettled: Array) -> Iterator[Placed]:
        """Rows with money that could not be settled are marked in `unsettled`."""
        numbers, stakes = self._number(wagers.bets)[0], as_floats(wagers.stakes)
        payouts = wagers.payouts
        paid = np.full(len(hands), np.nan) if payouts is None else as_floats(payouts)
        has_money = (wagers.stakes.is_not_null().to_numpy() | (abs(paid) > 0)) & (stakes != 0)
        is_open = has_money & ((numbers != _NO_BET) | (abs(paid) > 0))
        unread = is_open & ((numbers == _NO_BET) | ~(stakes > 0))
        for name, count in _by_name(wagers.bets.filter(is_open & (numbers == _UNKNOWN))):
            reason = "left out" if name in self._options.ignoring else "not a known bet"
            self._leave(hands.file, name, f"on {quoted(name)}, which is {reason}", count)
        is_sound = ~unread if hands.misdealt is None else ~unread & ~hands.misdealt
        # In the order of the log, since the numbers themselves may differ from run to run.
        named, firsts = np.unique(numbers[is_open & (numbers >= 0)], return_index=True)
        for number in named[np.argsort(firsts)].tolist():
            bet, own = self._bets[number], is_open & is_sound & (numbers == number)
            with np.errstate(all="ignore"):
                ratios = np.where(own, paid / stakes, np.nan)
                schedule, rows = self.settler.settle(bet, hands, wagers, ratios)
            self._not_on_offer(hands, bet, own & (rows == NOT_ON_OFFER))
            for name, count in _by_name(wagers.bets.filter(own & (rows == UNSETTLED))):
                reason = f"on {bet.name}, whose result the logged hands do not show"
                self._leave(hands.file, name, reason, count)
            own &= rows >= 0
            rows = np.maximum(rows, 0)
            if payouts is not None:  # a push may go unsaid
                is_unsaid = payouts.is_null().to_numpy() & (schedule.floats == 0)[rows]
                unread |= own & np.isnan(paid) & ~is_unsaid
            if (own := own & ~unread).any():
                # A bankroll may also move by a fee or a rebate that the payouts leave out.
                is_open &= ~own | bool(schedule.hidden_terms)
                yield Placed(
                    schedule,
                    np.flatnonzero(own),
                    rows[own],
                    stakes[own],
                    paid[own],
                    wagers.gather(np.flatnonzero(own)),
                )
        unsettled |= is_open
        self._cannot_read(hands, unread, numbers == _NO_BET)


def _by_name(names: pl.Series) -> Iterator[tuple[str, int]]:
    counted = (
        names.alias("name").str.strip_chars().value_counts().sort("name") if len(names) else None
    )
    return iter(counted.rows() if counted is not None else ())
