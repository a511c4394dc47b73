"""Counting one shoe by a plan from `suit_plans`, which has a worked example."""

from collections.abc import Sequence

import numpy as np

from exact.basics.arrays import Array
from exact.engine.polynomial import INT64_BOUND
from exact.engine.suit_plans import CELLS_AT_ONCE, CountingPlan, Lot, PathGroups
from exact.rules.cards import Detail
from exact.rules.conditions.vocabulary import SUIT_COLOURS
from exact.rules.position import Position
from exact.rules.shoe import Shoe

# Past int64, counts are found modulo these primes. Their product exceeds MAX_CARDS ** 6.
_PRIMES = (2147483647, 2147483629, 2147483587, 2147483579, 2147483563, 2147483549)


def _stock(shoe: Shoe, detail: Detail, by_rank: bool, shades: int) -> Array:
    """Cards in the shoe, a row for each rank (from 1) or value, a column for each shade."""
    if detail is Detail.CARD:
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


class _Counter:
    """Counts the lots of some groups: exactly in int64, or else modulo a prime."""

    def __init__(self, shoe: Shoe, detail: Detail, groups: PathGroups, modulus: int | None) -> None:
        self._groups, self._modulus = groups, modulus
        self._step = 0 if shoe.infinite else 1  # what a dealt card takes from the shoe
        self._stocks = {
            shades: _stock(shoe, detail, groups.by_rank, shades)
            for shades in {1, *groups.close.values()}
        }
        by_value = _stock(shoe, detail, False, 1)[:, 0]
        ways = self._dealt(
            groups.repeats, by_value, groups.values, groups.plain, list(groups.close)
        )
        self._plain_ways = self._summed(ways, groups.group, groups.examples.shape[1])

    def _reduced(self, ways: Array) -> Array:
        return ways if self._modulus is None else ways % self._modulus

    def _summed(self, ways: Array, places: Array, length: int) -> Array:
        sums = np.zeros(length, dtype=np.int64)
        np.add.at(sums, places, ways)
        return self._reduced(sums)

    def _dealt(
        self, ways: Array, stock: Array, kinds: Array, slots: Sequence[int], earlier: list[int]
    ) -> Array:
        """`ways`, times the ways to deal those slots, suits aside, after the earlier ones."""
        for at, slot in enumerate(slots):
            same = (kinds[other] == kinds[slot] for other in (*earlier, *slots[:at]))
            ways = self._reduced(ways * (stock[kinds[slot]] - self._step * sum(same, np.int8(0))))
        return ways

    def _exceptions(self, lot: Lot, ranks: Array, ways: Array) -> Array:
        """For each exception, `ways` times the ways to deal its suits, summed over the ranks."""
        suits = dict(zip(lot.suited, lot.suits[:, :, None], strict=True))
        for at, (slot, shades) in enumerate(lot.suited.items()):
            gone = np.zeros((), np.int8)
            for other in list(lot.suited)[:at]:
                shade = suits[other] if shades == 4 else SUIT_COLOURS[suits[other]]
                gone = gone + ((ranks[other] == ranks[slot]) & (shade == suits[slot]))
            held = self._stocks[shades].T.take(ranks[slot], axis=1).take(lot.suits[at], axis=0)
            # In place, since most of a multiplier game's time is spent here.
            held -= self._step * gone
            held *= ways
            ways = self._reduced(held)
        return self._reduced(ways.sum(axis=1))

    def _add(self, lot: Lot, counts: Array) -> None:
        stock, suited = self._stocks[1][:, 0], list(lot.suited)
        others = [slot for slot in self._groups.close if slot not in suited]
        ways = self._dealt(self._plain_ways[lot.group], stock, lot.ranks, others, suited)
        if not suited:
            counts[lot.usual] += ways.sum()
            return
        examples, alike = lot.by_suited_ranks
        ranks, ways = lot.ranks[:, examples], self._summed(ways, alike, len(examples))
        counts[lot.usual] += self._dealt(ways, stock, ranks, suited, []).sum()
        stride = CELLS_AT_ONCE // len(lot.events)
        for start in range(0, len(ways), stride):
            part = slice(start, start + stride)
            moved = self._exceptions(lot, ranks[:, part], ways[part])
            counts[lot.usual] -= moved.sum()
            np.add.at(counts, lot.events, moved)

    def counts(self, lots: Sequence[Lot], events: int) -> list[int]:
        counts = np.zeros(events, dtype=np.int64)
        for lot in lots:
            self._add(lot, counts)
        return [int(count) for count in counts]


def _exact_counts(
    shoe: Shoe, detail: Detail, groups: PathGroups, lots: Sequence[Lot], events: int
) -> list[int]:
    """Each event's count in these lots: in int64, or else put together from residues."""
    bound = shoe.ways(len(groups.close) + len(groups.plain), detail)
    if bound < INT64_BOUND:
        return _Counter(shoe, detail, groups, None).counts(lots, events)
    counts, known_modulo = [0] * events, 1
    for prime in _PRIMES:
        if known_modulo > bound:
            break
        residues = _Counter(shoe, detail, groups, prime).counts(lots, events)
        # Chinese remainders: add the multiple of the old modulus that meets the new residue.
        inverse = pow(known_modulo, -1, prime)
        counts = [
            count + known_modulo * ((residue - count) * inverse % prime)
            for count, residue in zip(counts, residues, strict=True)
        ]
        known_modulo *= prime
    return counts


def counts_by_plan(position: Position, plan: CountingPlan, detail: Detail) -> list[int]:
    """The deals of each of the plan's events, out of `shoe.ways(depth, detail)`."""
    shoe, totals = position.shoe, [0] * len(plan.events)
    for groups, lots in plan.parts:
        drawn = len(groups.close) + len(groups.plain)
        padding = shoe.ways(position.depth - drawn, detail, gone=drawn)
        for event, count in enumerate(_exact_counts(shoe, detail, groups, lots, len(totals))):
            totals[event] += count * padding
    totals[plan.spare] += shoe.ways(position.depth, detail) - sum(totals)
    return totals
