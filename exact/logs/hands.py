"""A batch of logged hands, as arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.cells.cards import NO_CARD, VALUE_OF_CODE, card_text
from exact.logs.ledger import Account, Example
from exact.rules.cards import Detail, hand_total
from exact.rules.coups import OUTCOMES, SIDES, outcome_of

# How deep a row goes.
NO_HAND, WINNER_ONLY, WITH_TOTALS, WITH_CARDS = range(-1, 3)


def totals_of(cards: Array) -> Array:
    """A row a side, from codes by slot."""
    values = VALUE_OF_CODE.take(cards)
    return np.array([hand_total(*values[:3]), hand_total(*values[3:])], dtype=np.int16)


@dataclass(frozen=True, eq=False)
class Wagers:
    """One wager for each hand, or blanks. Amounts are as `plain_amounts` gives them."""

    bets: pl.Series
    stakes: pl.Series
    payouts: pl.Series | None
    results: Array | None = None  # as `read_result` gives them, or less where it gives none
    says_gross: bool = False  # the payouts' heading is a word like "returned"

    def gather(self, rows: Array) -> "Wagers":
        payouts = None if self.payouts is None else self.payouts.gather(rows)
        results = None if self.results is None else self.results[rows]
        return Wagers(
            self.bets.gather(rows), self.stakes.gather(rows), payouts, results, self.says_gross
        )

    def described(self, row: int) -> str:
        """To follow the hand's description."""
        if not self.bets[row] or not self.stakes[row]:
            return ""
        paid = (
            "" if self.payouts is None or not self.payouts[row] else f", paid {self.payouts[row]}"
        )
        return f"; {self.stakes[row]} on {self.bets[row].strip()}{paid}"


@dataclass(frozen=True, eq=False)
class Hands:
    """An entry a row of the log. Whatever the log does not give is None."""

    account: Account  # of the table that they are from
    lines: Array
    winners: Array | None = None  # indexes into OUTCOMES
    totals: Array | None = None  # a row a side
    cards: Array | None = None  # codes, a row a slot
    misdealt: Array | None = None  # a hand has too few or too many cards
    detail: Detail = Detail.VALUE
    depths: Array | None = None  # where rows differ in depth; all then have a winner
    shoes: Array | None = None  # a number that changes when the shoe does
    repeats: Array | None = None  # the hand is counted elsewhere; the row is for its wagers
    numbers: Array | None = None  # alike for the rows of one hand, where `repeats` does not tell
    counts: Array | None = None  # how many hands each row stands for
    wagers: Sequence[Wagers] = ()
    net: pl.Series | None = None  # one payout for all the row's wagers, which then have none
    pairs: Array | None = None  # a row a side: 1 where a pair is flagged, 0 where not, else -1
    follows_gap: Array | None = None  # hands are missing just before this row
    bankrolls: Array | None = None  # floats, NaN where there is none
    transfers: Array | None = None  # floats: money put in, or below 0 if taken out; 0 if blank
    stacks: Array | None = None  # codes of the first six cards given, a row a place, or NO_CARD
    runs: Array | None = None  # a number that changes when the run or session does
    # A row each for the winner, Player's total and Banker's: it was worked out, and not logged.
    filled_in: Array | None = None
    may_be_cut: bool = False  # this is one row, and a fault in it may be a missing end

    @property
    def file(self) -> str:
        return self.account.input.file

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def values(self) -> Array:
        assert self.cards is not None
        return VALUE_OF_CODE.take(self.cards)

    @cached_property
    def outcomes(self) -> Array:
        """As the log gives them, else as its cards or totals imply."""
        if self.winners is not None:
            return self.winners
        totals = self.totals if self.cards is None else totals_of(self.cards)
        assert totals is not None
        return outcome_of(*totals)

    def tally(self, cells: Array, size: int) -> Array:
        """The hands in each of `size` cells, in Python integers."""
        if self.counts is None:
            return np.bincount(cells, minlength=size).astype(object)
        high, low = (np.bincount(cells, it, size) for it in np.divmod(self.counts, 2**30))
        return np.array(
            [int(one) * 2**30 + int(two) for one, two in zip(high, low, strict=True)], object
        )

    @cached_property
    def winner_counts(self) -> Array:
        """Of the hands that count here."""
        own = self if self.repeats is None else replace(self, wagers=()).where(~self.repeats)
        return own.tally(own.outcomes, 3)

    @cached_property
    def hand_of_row(self) -> Array:
        """Numbers from 0 up, which the rows of one hand share."""
        if self.numbers is not None:
            return np.unique(self.numbers, return_inverse=True)[1]
        return np.arange(len(self)) if self.repeats is None else np.cumsum(~self.repeats)

    @cached_property
    def shoe_starts(self) -> Array:
        """The first row of each shoe."""
        assert self.shoes is not None
        return np.append(0, np.flatnonzero(self.shoes[1:] != self.shoes[:-1]) + 1)

    def gather(self, rows: Array) -> "Hands":
        """The rows at those places."""
        every = {name: getattr(self, name) for name in self.__dataclass_fields__}
        arrays = {
            name: it.take(rows, -1) for name, it in every.items() if isinstance(it, np.ndarray)
        }
        wagers = [each.gather(rows) for each in self.wagers]
        net = None if self.net is None else self.net.gather(rows)
        return replace(self, **arrays, wagers=wagers, net=net)  # type: ignore[arg-type]

    def where(self, keep: Array) -> "Hands":
        return self if keep.all() else self.gather(np.flatnonzero(keep))

    def by_depth(self) -> Iterator["Hands"]:
        """Batches in which every row gives the same facts."""
        if self.depths is None:
            yield self
            return
        for depth in np.unique(self.depths).tolist():
            hands = replace(self.where(self.depths == depth), depths=None)
            if depth < WITH_CARDS:
                hands = replace(hands, cards=None, misdealt=None)
            hands = replace(hands, totals=None) if depth < WITH_TOTALS else hands
            yield replace(hands, winners=None) if depth == NO_HAND else hands

    def described(self, row: int) -> str:
        parts, depth = [], WITH_CARDS if self.depths is None else self.depths[row]
        for side, name in enumerate(SIDES):
            codes = [] if self.cards is None else self.cards[3 * side : 3 * side + 3, row].tolist()
            words = [card_text(code) for code in codes if code != NO_CARD]
            if self.totals is not None and depth > WINNER_ONLY:
                words.append(f"({self.totals[side, row]})")
            parts += [f"{name.title()} {' '.join(words)}"] if words else []
        parts += (
            []
            if self.winners is None or depth == NO_HAND
            else [f"winner {OUTCOMES[self.winners[row]]}"]
        )
        return ", ".join(parts) or "a wager"

    def example(self, row: int, remark: str) -> Example:
        """The hand as logged, and what is wrong with it."""
        return Example(self.file, int(self.lines[row]), f"{self.described(row)}: {remark}")
