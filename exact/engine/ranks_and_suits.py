"""Counting for bets that look at ranks or suits.

The order of the deal does not change a coup's probability. So the cards that a bet looks at
closely are dealt first, in the detail it needs, and the others after them by value. Paths that
the bet cannot tell apart by value form one group, which is refined only once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod

import numpy as np

from exact.basics.arrays import Array
from exact.engine.polynomial import INT64_BOUND
from exact.engine.walk import walk
from exact.rules.cards import ABSENT, Detail
from exact.rules.conditions.terms import Conditions, value_parts
from exact.rules.conditions.vocabulary import SUIT_COLOURS, Need
from exact.rules.coups import Coups
from exact.rules.position import Known, Position
from exact.rules.shoe import Shoe
from exact.rules.tableau import Tableau

MAX_CASES = 200_000_000
MAX_CASES_TIMES_WORDS = 6_000_000_000
_CELLS_AT_ONCE = 2**17
# Past int64, counts are found modulo these primes. Their product exceeds MAX_CARDS ** 6.
_PRIMES = (2147483647, 2147483629, 2147483587, 2147483579, 2147483563, 2147483549)


def _shades(need: Need) -> int:
    """How many kinds of suit a need tells apart. Suits 0 and 1 stand for black and red."""
    return 4 if need & Need.SUIT else 2 if need & Need.COLOUR else 1


@dataclass(frozen=True, eq=False)
class _Batch:
    """The paths in which the same slots are dealt."""

    values: Array  # a row a slot, a column a path
    repeats: Array
    group: Array  # each path's group
    examples: Array  # `values` of one path in each group
    close: dict[int, int]  # the shades of each slot looked at closely, finest first
    plain: tuple[int, ...]
    by_rank: bool

    def possible_groups(self, shoe: Shoe) -> Array:
        """The groups whose close cards the shoe holds, by value."""
        held = np.array((6,) * 10 if shoe.infinite else shoe.counts_by(Detail.VALUE))
        close = self.examples[list(self.close)]
        possible = np.ones(close.shape[1], dtype=bool)
        for value in np.flatnonzero(held < len(close)):
            possible &= (close == value).sum(axis=0) <= held[value]
        return np.flatnonzero(possible)

    def cases(self, shoe: Shoe) -> int:
        tens = (self.examples[list(self.close)] == 0).sum(axis=0)[self.possible_groups(shoe)]
        return int((4 ** (tens * self.by_rank)).sum()) * prod(self.close.values())


def _groups(columns: Sequence[Array], length: int) -> tuple[Array, Array]:
    """An example of each distinct row across `columns`, and each row's group."""
    key, span = np.zeros(length, dtype=np.int64), 1
    for column in columns:
        digits = column.astype(np.int64) - int(column.min())
        width = int(digits.max()) + 1
        if span * width >= INT64_BOUND:
            key, span = np.unique(key, return_inverse=True)[1], length
        key, span = key * width + digits, span * width
    distinct, group = np.unique(key, return_inverse=True)
    examples = np.empty(len(distinct), dtype=np.intp)
    examples[group] = np.arange(length)
    return examples, group


@lru_cache(maxsize=16)
def _batches(tableau: Tableau, known: Known, conditions: Conditions) -> list[_Batch]:
    paths = walk(tableau, known, conditions.ordered)
    needs = conditions.needs
    parts = dict.fromkeys(part for term in conditions.terms for part in value_parts(term))
    draws = 2 * paths.coups.drew[0] + paths.coups.drew[1]
    batches = []
    for pattern in range(4):
        chosen = np.flatnonzero(draws == pattern)
        if not len(chosen):
            continue
        values = np.array([slot_values[chosen] for slot_values in paths.coups.values])
        dealt = [slot for slot in paths.free if values[slot, 0] != ABSENT]
        close = sorted((slot for slot in dealt if needs[slot]), key=lambda s: -_shades(needs[s]))
        coups = Coups(tableau, list(values))
        seen = [np.asarray(part.read(coups)) for part in parts] + [values[slot] for slot in close]
        examples, group = _groups(seen, len(chosen))
        batches.append(
            _Batch(
                values,
                paths.repeats[chosen],
                group,
                values[:, examples],
                {slot: _shades(needs[slot]) for slot in close},
                tuple(slot for slot in dealt if not needs[slot]),
                # Ranks for all close slots or none, so that each one's kinds nest in the next's.
                any(needs[slot] & Need.RANK for slot in close),
            )
        )
    return batches


def too_much_work(position: Position, conditions: Conditions) -> str | None:
    """Why these conditions are refused in this position, if they are."""
    batches = _batches(position.tableau, position.known, conditions)
    cases = sum(batch.cases(position.shoe) for batch in batches)
    limit = min(MAX_CASES, MAX_CASES_TIMES_WORDS // conditions.size)
    if cases <= limit:
        return None
    return (
        f"needs too much work on this shoe: {cases:,} cases, where the limit for conditions of its "
        f"length is {limit:,}; look at the suits of fewer cards, or at their colours"
    )


def _times(product: Array, factor: Array, modulus: int | None) -> Array:
    result: Array = product * factor if modulus is None else product * factor % modulus
    return result


@dataclass(frozen=True)
class _Counter:
    """Counts one bet's rows in one position."""

    position: Position
    conditions: Conditions
    detail: Detail

    @property
    def step(self) -> int:
        return 0 if self.position.shoe.infinite else 1

    def stock(self, by_rank: bool, shades: int) -> Array:
        """Cards in the shoe, a row for each rank (from 1) or value, a column for each shade."""
        shoe = self.position.shoe
        if self.detail is Detail.CARD:
            cards = np.array(shoe.counts).reshape(13, 4)
        elif by_rank:
            cards = np.array(shoe.counts_by(Detail.RANK))[:, None]
        else:
            return np.array(shoe.counts_by(Detail.VALUE))[:, None]
        if shades < cards.shape[1]:
            shade_of_suit = SUIT_COLOURS % shades
            cards = cards @ (shade_of_suit[:, None] == np.arange(shades))
        if by_rank:
            return np.vstack([np.zeros_like(cards[0]), cards])
        return np.vstack([cards[9:].sum(axis=0), cards[:9]])

    def plain_ways(self, batch: _Batch, modulus: int | None) -> Array:
        """For each group, the ways to deal its plain slots once the close ones are dealt."""
        stock = self.stock(False, 1)[:, 0]
        ways, before = batch.repeats, list(batch.close)
        for slot in batch.plain:
            gone = sum((batch.values[other] == batch.values[slot] for other in before), np.int8(0))
            ways = _times(ways, stock[batch.values[slot]] - self.step * gone, modulus)
            before.append(slot)
        totals = np.zeros(batch.examples.shape[1], dtype=np.int64)
        np.add.at(totals, batch.group, ways)
        return totals if modulus is None else totals % modulus

    def cases(self, batch: _Batch, ways: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Values, ranks and ways, a part at a time, with ten-valued close cards split by rank."""
        possible = batch.possible_groups(self.position.shoe)
        ranks = batch.examples.take(possible, axis=1)
        ways = ways[possible]
        for slot in batch.close if batch.by_rank else ():
            tens = np.flatnonzero(ranks[slot] == 0)
            ranks[slot, tens] = 10
            pictures = np.tile(ranks.take(tens, axis=1), 3)
            pictures[slot] = np.repeat([11, 12, 13], len(tens))
            ranks = np.hstack([ranks, pictures])
            ways = np.concatenate([ways, np.tile(ways[tens], 3)])
        stride = _CELLS_AT_ONCE // prod(batch.close.values())
        for start in range(0, len(ways), stride):
            part = ranks[:, start : start + stride]
            yield part * (part < 10), part, ways[start : start + stride]

    def batch_counts(self, batch: _Batch, modulus: int | None) -> list[int]:
        # Each close slot gets an axis for its suit, and the cases run along the last axis.
        grids = np.ix_(*(np.arange(shades, dtype=np.int8) for shades in (*batch.close.values(), 1)))
        suits = dict(zip(batch.close, grids, strict=False))
        stocks = {slot: self.stock(batch.by_rank, shades) for slot, shades in batch.close.items()}
        felt = {slot: card for slot, card in enumerate(self.position.felt) if card}
        felt_ranks = {slot: np.array(card.rank or 0, np.int8) for slot, card in felt.items()}
        felt_suits = {slot: np.array(card.suit or 0, np.int8) for slot, card in felt.items()}
        all_suits = dict.fromkeys(range(6), np.zeros((), np.int8)) | felt_suits | suits

        counts = np.zeros(len(self.conditions.terms) + 1, dtype=np.int64)
        for values, ranks, ways in self.cases(batch, self.plain_ways(batch, modulus)):
            before: list[int] = []
            for slot, shades in batch.close.items():
                gone = np.zeros((), np.int8)
                for other in before:
                    same = ranks[other] == ranks[slot]
                    if shades > 1:
                        shade = suits[other] if shades == 4 else SUIT_COLOURS[suits[other]]
                        same = same & (shade == suits[slot])
                    gone = gone + same
                held = stocks[slot].take(ranks[slot].astype(np.intp) * shades + suits[slot])
                ways = _times(ways, held - self.step * gone, modulus)
                before.append(slot)
            all_ranks = dict(enumerate(ranks)) | felt_ranks
            coups = Coups(self.position.tableau, list(values), all_ranks, all_suits)
            rows, ways = np.broadcast_arrays(self.conditions.decide(coups), ways)
            np.add.at(counts, rows.astype(np.intp).ravel(), ways.ravel())
        return [int(count) for count in counts]

    def exact_counts(self, batch: _Batch, bound: int) -> list[int]:
        if bound < INT64_BOUND:
            return self.batch_counts(batch, None)
        counts, known_modulo = [0] * (len(self.conditions.terms) + 1), 1
        for prime in _PRIMES:
            if known_modulo > bound:
                break
            # Chinese remainders: add the multiple of the old modulus that meets the new residue.
            inverse = pow(known_modulo, -1, prime)
            counts = [
                count + known_modulo * ((residue - count) * inverse % prime)
                for count, residue in zip(counts, self.batch_counts(batch, prime), strict=True)
            ]
            known_modulo *= prime
        return counts


def refined_counts(position: Position, conditions: Conditions, detail: Detail) -> list[int]:
    """Finished deals decided by each row, then by none, of `shoe.ways(depth, detail)` in all."""
    counter, shoe = _Counter(position, conditions, detail), position.shoe
    totals = [0] * (len(conditions.terms) + 1)
    for batch in _batches(position.tableau, position.known, conditions):
        drawn = len(batch.close) + len(batch.plain)
        if drawn <= position.depth:
            padding = shoe.ways(position.depth - drawn, detail, gone=drawn)
            for row, count in enumerate(counter.exact_counts(batch, shoe.ways(drawn, detail))):
                totals[row] += count * padding
    return totals
