"""Searching for pay tables by what they cost the house, all in whole numbers.

A level is a set of rows that pay alike. A table is one pay for each level, and the pays rise from
level to level. Its cost is the sum of each pay times that level's cost. Tables are built a level at
a time, and a heap always goes on with the part that is least changed from the levels' aims. A pay
is passed over only if no later pays could bring the cost into the window that is sought, so a
search that ends by itself has missed nothing.

Say that two levels cost 3 and 1, each may pay 1 to 9, and the window is 20 to 21. The first cannot
pay 3, as 9 + 9 is too little, or 6, as the second would then pay more still. That leaves 4 with 8
or 9, and 5 with 6.

Under a cap on wins, a level's cost stops rising at some pay. It never falls, so the same holds.
All the pays from there up make the same bet, so only the first that keeps the order is tried.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import accumulate, islice
from math import inf, log
from operator import mul
from typing import NamedTuple

MAX_STEPS = 100_000  # pays tried in one search, which is about a second's work

Pays = tuple[int, ...]
Priced = tuple[int, Pays]  # a table's cost, and its pays


class Cost:
    """What a pay costs the house: the sum of `weight * min(pay, top)` over some terms.

    A term's top is the pay at which a cap on wins starts to cut it. So one term with a top of 5 and
    a weight of 3 makes a pay of 4 cost 12, and any pay from 5 up cost 15. A row with multipliers
    has a term for each, since a larger multiplier meets the cap at a lower pay.
    """

    def __init__(self, terms: Iterable[tuple[int, int]]) -> None:
        self.terms = sorted(terms)  # each is a top and a weight above zero
        self.tops = [top for top, _ in self.terms]
        # Just below each top, the cost rises by the weights of that term and all the later ones.
        self._slopes = list(accumulate(weight for _, weight in reversed(self.terms)))[::-1]
        widths = (top - below for below, top in zip([0, *self.tops], self.tops, strict=False))
        self._at_tops: list[int] = list(accumulate(map(mul, widths, self._slopes)))

    def of(self, pay: int) -> int:
        at = bisect_left(self.tops, pay)
        if at == len(self.tops):
            return self._at_tops[-1]
        return self._at_tops[at] - self._slopes[at] * (self.tops[at] - pay)

    def highest_pay(self, cost: int) -> float:
        """The highest pay that costs no more than that. It is infinite if none costs more."""
        at = bisect_right(self._at_tops, cost)
        if at == len(self.tops):
            return inf
        return self.tops[at] + (cost - self._at_tops[at]) // self._slopes[at]


@dataclass(frozen=True)
class Level:
    """Rows that pay alike.

    Attributes:
        pays: Those that it may have, rising.
        cost: What its pay costs the house.
        aim: The pay that would count as no change.
    """

    pays: Sequence[int]
    cost: Cost
    aim: float

    def change(self, at: int) -> float:
        """How far `pays[at]` is from the aim. The square favours several small changes over one."""
        top = self.cost.tops[-1]
        return log(min(self.pays[at], top) / min(self.aim, top)) ** 2

    def last_to_try(self, below: int) -> int:
        """The place of its first pay that reaches the cap and is more than `below`."""
        return bisect_left(self.pays, max(self.cost.tops[-1], below + 1))

    @cached_property
    def least_changed(self) -> int:
        above = min(bisect_left(self.pays, self.aim), len(self.pays) - 1)
        return min(above, max(above - 1, 0), key=self.change)


def in_order(levels: Sequence[Level]) -> list[Level] | None:
    """The levels with only the pays that some rising table has. None if there is no such table."""
    choices, below, above = [level.pays for level in levels], 0, None
    for at, pays in enumerate(choices):
        choices[at] = pays[bisect_right(pays, below) :]
        if not choices[at]:
            return None
        below = choices[at][0]
    for at, pays in reversed(list(enumerate(choices))):
        choices[at] = pays if above is None else pays[: bisect_left(pays, above)]
        above = choices[at][-1]
    return [replace(level, pays=pays) for level, pays in zip(levels, choices, strict=True)]


class _Part(NamedTuple):
    """Pays for the first few levels, with what they cost and how far they are from their aims."""

    pays: Pays = ()
    spent: int = 0
    change: float = 0.0


class _Choice(NamedTuple):
    """A part, and a stretch of pays that its next level could have, by their places.

    `best` is the least changed pay of the stretch, and `change` is the part's once it has that pay.
    """

    change: float
    part: _Part
    best: int
    start: int
    stop: int


class Search:
    """Searches among the tables of some levels, which have been through `in_order`.

    Attributes:
        steps: The pays that have been tried.
        was_cut_short: Whether a search stopped at `MAX_STEPS`, and so may have missed a table.
    """

    def __init__(self, levels: Sequence[Level]) -> None:
        self.levels, self.steps, self.was_cut_short = levels, 0, False
        tails = [levels[at:] for at in range(len(levels) + 1)]
        # From each level on: the sum of the costs, and what the least and the greatest pays cost.
        self._costs = [Cost(term for it in tail for term in it.cost.terms) for tail in tails]
        self._cheapest = [sum(it.cost.of(it.pays[0]) for it in tail) for tail in tails]
        self._dearest = [sum(it.cost.of(it.pays[-1]) for it in tail) for tail in tails]
        self._least, self._most = 0, 0  # the window of costs; `nearest` narrows it as it goes

    def _open_pays(self, part: _Part, start: int, stop: int) -> range:
        """The places, from `start` to `stop`, of the pays that the next level could still have."""
        at = len(part.pays)
        level, room = self.levels[at], self._most - part.spent
        # Each later level pays at least its own least, and at least as much as this one.
        highest = min(
            level.cost.highest_pay(room - self._cheapest[at + 1]), self._costs[at].highest_pay(room)
        )
        shortfall = self._least - part.spent - self._dearest[at + 1]
        below = part.pays[-1] if part.pays else 0
        too_low = max(level.cost.highest_pay(shortfall - 1), below)
        stop = min(stop, level.last_to_try(below) + 1)
        start = bisect_right(level.pays, too_low, start, stop)
        return range(start, bisect_right(level.pays, highest, start, stop))

    def _offer(self, heap: list[_Choice], part: _Part, start: int, stop: int) -> None:
        """Put a stretch of the next level's pays on the heap, less those that cannot serve."""
        if start < stop and (places := self._open_pays(part, start, stop)):
            level = self.levels[len(part.pays)]
            best = min(max(level.least_changed, places.start), places.stop - 1)
            change = part.change + level.change(best)
            heappush(heap, _Choice(change, part, best, places.start, places.stop))

    def _take_best(self, heap: list[_Choice]) -> _Part:
        """Take the least changed pay off the heap, and put back those on each side of it."""
        change, part, best, start, stop = heappop(heap)
        self._offer(heap, part, start, best)
        self._offer(heap, part, best + 1, stop)
        level = self.levels[len(part.pays)]
        pay = level.pays[best]
        return _Part((*part.pays, pay), part.spent + level.cost.of(pay), change)

    def _parts(self, depth: int) -> Iterator[_Part]:
        """Pays for the first `depth` levels that could end in the window, least changed first.

        Say that the first level may pay 4 to 9, and its aim is 6. The heap starts with that one
        stretch. Taking its best pay leaves three: 4 to 5, 7 to 9, and the second level's pays after
        a 6. So each step tries one pay, however many a level may have.
        """
        if not depth:
            yield _Part()
            return
        heap: list[_Choice] = []
        self._offer(heap, _Part(), 0, len(self.levels[0].pays))
        for _ in range(MAX_STEPS):
            if not heap:
                return
            self.steps += 1
            part = self._take_best(heap)
            if len(part.pays) == depth:
                yield part
            else:
                self._offer(heap, part, 0, len(self.levels[len(part.pays)].pays))
        self.was_cut_short |= bool(heap)

    def affordable(self, most: int) -> list[Level]:
        """The levels, less the pays that cost more than `most` beside the others' least pays."""
        trimmed = []
        for level in self.levels:
            others = self._cheapest[0] - level.cost.of(level.pays[0])
            stop = bisect_right(level.pays, level.cost.highest_pay(most - others))
            trimmed.append(replace(level, pays=level.pays[: max(stop, 1)]))
        return in_order(trimmed) or trimmed

    def within(self, least: int, most: int, count: int) -> list[Priced]:
        """Up to `count` tables that cost from `least` to `most`, the least changed first."""
        self._least, self._most = least, most
        return [(it.spent, it.pays) for it in islice(self._parts(len(self.levels)), count)]

    def nearest(self, cost: int, count: int, near_enough: int = -1) -> list[Priced]:
        """The `count` nearest tables that cost `cost` or less, and as many that cost more.

        It stops early once all of them are `near_enough`.
        """
        cheaper: list[Priced] = []
        dearer: list[Priced] = []
        self._least, self._most = self._cheapest[0], self._dearest[0]
        last = self.levels[-1]
        for part in self._parts(len(self.levels) - 1):
            # The last level needs no search: its best pays lie on each side of what is left.
            places = self._open_pays(part, 0, len(last.pays))
            highest = last.cost.highest_pay(cost - part.spent)
            split = bisect_right(last.pays, highest, places.start, places.stop)
            start, stop = max(split - count, places.start), min(split + count, places.stop)
            for pay in last.pays[start:stop]:
                total = part.spent + last.cost.of(pay)
                insort(cheaper if total <= cost else dearer, (total, (*part.pays, pay)))
            del cheaper[:-count], dearer[count:]
            if len(cheaper) == count:
                self._least = cheaper[0][0]
            if len(dearer) == count:
                self._most = dearer[-1][0]
            if cost - near_enough <= self._least and self._most <= cost + near_enough:
                break
        return cheaper + dearer
