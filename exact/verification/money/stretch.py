"""Rows of one table whose money is judged together, and the amounts that it logs for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from exact.basics.arrays import Array
from exact.logs.cells.cards import RANK_OF_CODE, VALUE_OF_CODE
from exact.logs.hands import Hands, totals_of
from exact.logs.ledger import Example
from exact.rules.coups import SIDES
from exact.verification.money.placed import Placed
from exact.verification.money.schedules import Schedule

_ENDINGS = ("Banker wins", "Player wins", "the hands tie")  # as OUTCOMES


@dataclass(frozen=True, eq=False)
class WagerBatch:
    """A batch of hands, with the wagers on them."""

    hands: Hands
    placed: Sequence[Placed]
    unsettled: Array  # by row: it has a wager whose worth is not known


def _starts_a_hand(hands: Hands) -> Array:
    """Where a hand may have begun in the batch before, it is taken to have."""
    if hands.numbers is None:
        return np.ones(len(hands), dtype=bool) if hands.repeats is None else ~hands.repeats
    differs = np.diff(hands.numbers) != 0
    return np.append(differs.all(), differs)


def _total(hands: Hands, side: int) -> Array | None:
    totals = hands.totals if hands.cards is None else totals_of(hands.cards)
    return None if totals is None else totals[side]


def _are_alike(hands: Hands, side: int, of_code: Array) -> Array | None:
    if hands.cards is None:
        return None
    first, second = of_code.take(hands.cards[3 * side : 3 * side + 2])
    return np.asarray(first == second)


class Stretch:
    """Consecutive rows of one table, enough of them for a rare fault to show its pattern.

    The arrays made here have one entry for each wager, in the rows' order.
    """

    def __init__(self, batches: Sequence[WagerBatch]) -> None:
        self._hands = [batch.hands for batch in batches]
        self._starts = np.cumsum([0, *map(len, self._hands)])
        self.size = int(self._starts[-1])
        self.unsettled = np.concatenate([batch.unsettled for batch in batches])
        placed = [each for batch in batches for each in batch.placed]
        starts = [self._starts[at] for at, batch in enumerate(batches) for _ in batch.placed]
        self.schedules = list(dict.fromkeys(each.schedule for each in placed))
        self.says_gross = any(each.logged.says_gross for each in placed)

        def joined(parts: list[Array]) -> Array:
            return np.concatenate([np.zeros(0, dtype=int), *parts])

        rows = joined([start + each.at for start, each in zip(starts, placed, strict=True)])
        order = np.argsort(rows, kind="stable")
        self.rows = rows[order]
        bets = [np.full(len(each.at), self.schedules.index(each.schedule)) for each in placed]
        self.bets = joined(bets)[order]  # places in `schedules`
        self.lines = joined([each.lines for each in placed])[order]
        self.stakes = joined([each.stakes for each in placed])[order]
        self.nets = joined([each.nets for each in placed])[order]
        self.paid = joined([each.paid for each in placed])[order]

    def by_row(self, of: Callable[[Hands], Array | None], blank: float = np.nan) -> Array:
        """Something of each batch, joined, with `blank` where a batch lacks it."""
        parts = ((len(hands), of(hands)) for hands in self._hands)
        return np.concatenate([np.full(size, blank) if it is None else it for size, it in parts])

    def on(self, schedule: Schedule) -> Array:
        """Which wagers are on that bet."""
        return np.asarray(self.bets == self.schedules.index(schedule))

    @cached_property
    def starts_a_hand(self) -> Array:
        return self.by_row(_starts_a_hand)

    @cached_property
    def transfers(self) -> Array:
        return self.by_row(lambda hands: hands.transfers, 0)

    @cached_property
    def may_be_cut(self) -> Array:
        return self.by_row(lambda hands: np.full(len(hands), hands.may_be_cut))

    @cached_property
    def traits(self) -> dict[str, Array]:
        """What a faulty payout might depend on, in words, and the rows of which it is true."""
        outcomes = self.by_row(lambda hands: hands.outcomes)
        traits = {ending: outcomes == at for at, ending in enumerate(_ENDINGS)}
        totals = [self.by_row(partial(_total, side=side)) for side in range(2)]
        for total in range(10):
            for ending in _ENDINGS:
                traits[f"{ending} on {total}"] = traits[ending] & (np.maximum(*totals) == total)
            for side, name in enumerate(SIDES):
                traits[f"{name.title()}'s total is {total}"] = totals[side] == total
        for side, name in enumerate(SIDES):
            for what, of_code in (("a pair", RANK_OF_CODE), ("two of one value", VALUE_OF_CODE)):
                alike = self.by_row(partial(_are_alike, side=side, of_code=of_code))
                traits[f"{name.title()} starts with {what}"] = alike == 1
        cards = self.by_row(lambda it: None if it.cards is None else (it.cards >= 0).sum(axis=0))
        return traits | {f"{count} cards are dealt": cards == count for count in (4, 5, 6)}

    def example(self, row: int, remark: str) -> Example:
        batch = int(np.searchsorted(self._starts, row, "right")) - 1
        return self._hands[batch].example(row - self._starts[batch], remark)


@dataclass(frozen=True, eq=False)
class Amounts:
    """Money as logged: single payouts, a row's one net, or steps of a bankroll.

    Each amount is for any number of wagers. The arrays have an entry an amount, but for `owners`.
    """

    stretch: Stretch
    owners: Array  # for each wager, the amount that it is part of, or -1
    rows: Array
    logged: Array
    excess: Array  # over what the rules give; NaN where that is not known
    slack: Array  # an excess up to this is rounding

    def summed(self, by_wager: Array) -> Array:
        return np.bincount(self.owners + 1, by_wager, len(self.rows) + 1)[1:]

    def excess_under(self, schedule: Schedule, nets: Array) -> Array:
        """What `excess` would be if that bet's lines paid those nets."""
        stretch, is_own = self.stretch, self.stretch.on(schedule)
        more = schedule.capped(nets[stretch.lines * is_own], stretch.stakes) - stretch.nets
        return self.summed(stretch.stakes * more * is_own)
