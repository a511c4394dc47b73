"""Searching for pay tables by what they cost the house, all in whole numbers.

A table is one pay for each level, and the pays rise from level to level. Its cost is the sum of
each pay times that level's cost. Tables are built a level at a time, and a heap always goes on with
the part that is least changed from the levels' aims. A pay is passed over only if no later pays
could bring the cost into the window that is sought, so a search that ends by itself has missed
nothing.

Say that two levels cost 3 and 1, each may pay 1 to 9, and the window is 20 to 21. The first cannot
pay 3, as 9 + 9 is too little, or 6, as the second would then pay more still. That leaves 4 with 8
or 9, and 5 with 6.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import islice
from math import log

MAX_STEPS = 100_000  # pays tried in one search, which is about a second's work

Pays = tuple[int, ...]
Priced = tuple[int, Pays]  # a table's cost, and its pays


@dataclass(frozen=True)
class Level:
    """Rows that pay alike.

    Attributes:
        pays: Those that it may have, rising.
        cost: What each unit of its pay costs the house. It is above zero.
        aim: The pay that would count as no change.
    """

    pays: Sequence[int]
    cost: int
    aim: float

    def change(self, at: int) -> float:
        """How far `pays[at]` is from the aim. The square favours several small changes over one."""
        return log(self.pays[at] / self.aim) ** 2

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
        self._costs = [sum(it.cost for it in tail) for tail in tails]
        self._cheapest = [sum(it.cost * it.pays[0] for it in tail) for tail in tails]
        self._dearest = [sum(it.cost * it.pays[-1] for it in tail) for tail in tails]
        self._least, self._most = 0, 0  # the window of costs; `nearest` narrows it as it goes

    def _open_pays(self, pays: Pays, spent: int, start: int, stop: int) -> range:
        """The places, from `start` to `stop`, of the pays that the next level could still have."""
        at = len(pays)
        level, room = self.levels[at], self._most - spent
        # Each later level pays at least its own least, and at least as much as this one.
        highest = min((room - self._cheapest[at + 1]) // level.cost, room // self._costs[at])
        shortfall = self._least - spent - self._dearest[at + 1]
        lowest = max(-(-shortfall // level.cost), pays[-1] + 1 if pays else 0)
        start = bisect_left(level.pays, lowest, start, stop)
        return range(start, bisect_right(level.pays, highest, start, stop))

    def _parts(self, depth: int) -> Iterator[Priced]:
        """Pays for the first `depth` levels that could end in the window, least changed first."""
        if not depth:
            yield 0, ()
            return
        # An entry holds earlier pays and a stretch of pays for the next level, keyed by its best.
        heap: list[tuple[float, Pays, int, int, int, int, float]] = []

        def add(pays: Pays, spent: int, change: float, start: int, stop: int) -> None:
            if start < stop and (places := self._open_pays(pays, spent, start, stop)):
                level = self.levels[len(pays)]
                best = min(max(level.least_changed, places.start), places.stop - 1)
                key = change + level.change(best)
                heappush(heap, (key, pays, best, places.start, places.stop, spent, change))

        add((), 0, 0.0, 0, len(self.levels[0].pays))
        for _ in range(MAX_STEPS):
            if not heap:
                return
            self.steps += 1
            key, pays, best, start, stop, spent, change = heappop(heap)
            add(pays, spent, change, start, best)
            add(pays, spent, change, best + 1, stop)
            level = self.levels[len(pays)]
            pays, spent = (*pays, level.pays[best]), spent + level.cost * level.pays[best]
            if len(pays) == depth:
                yield spent, pays
            else:
                add(pays, spent, key, 0, len(self.levels[len(pays)].pays))
        self.was_cut_short |= bool(heap)

    def within(self, least: int, most: int, count: int) -> list[Priced]:
        """Up to `count` tables that cost from `least` to `most`, the least changed first."""
        self._least, self._most = least, most
        return list(islice(self._parts(len(self.levels)), count))

    def nearest(self, cost: int, count: int, near_enough: int = -1) -> list[Priced]:
        """The `count` nearest tables that cost `cost` or less, and as many that cost more.

        It stops early once all of them are `near_enough`.
        """
        cheaper: list[Priced] = []
        dearer: list[Priced] = []
        self._least, self._most = self._cheapest[0], self._dearest[0]
        last = self.levels[-1]
        for spent, pays in self._parts(len(self.levels) - 1):
            # The last level needs no search: its best pays lie on each side of what is left.
            places = self._open_pays(pays, spent, 0, len(last.pays))
            split = bisect_right(last.pays, (cost - spent) // last.cost, places.start, places.stop)
            for pay in last.pays[
                max(split - count, places.start) : min(split + count, places.stop)
            ]:
                total = spent + last.cost * pay
                insort(cheaper if total <= cost else dearer, (total, (*pays, pay)))
            del cheaper[:-count], dearer[count:]
            if len(cheaper) == count:
                self._least = cheaper[0][0]
            if len(dearer) == count:
                self._most = dearer[-1][0]
            if cost - near_enough <= self._least and self._most <= cost + near_enough:
                break
        return cheaper + dearer
