"""Where a walk ends, in units: counted exactly, or held in floats."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import ceil

import numpy as np

from exact.basics.approximate import EPSILON, Approximate, Number, as_chance, linear
from exact.basics.arrays import Array
from exact.long_run.steps import NEGLIGIBLE

_FIXED_POINT = 2**62


class Spread(ABC):
    """The chance of each place at which a walk can end."""

    places: Sequence[int]  # where it can end, in order

    @abstractmethod
    def share(self, count: int) -> float:
        """The chance of the first `count` places, near enough for a chart."""

    @abstractmethod
    def at_most(self, place: int) -> Number: ...

    @abstractmethod
    def quantile(self, chance: Fraction) -> Number:
        """The least place that it ends at or below with that chance."""

    @abstractmethod
    def mean_loss(self) -> Number:
        """The mean loss, where a win counts as a loss of nothing."""


@dataclass
class Counted(Spread):
    """A spread in exact counts.

    The places may stop short of the top, if nothing higher is asked about.
    """

    places: Sequence[int]
    running: Sequence[int]  # before each place, and then after the last
    total: int

    @classmethod
    def of(cls, counts: Iterable[tuple[int, int]], total: int) -> "Counted":
        """From each place and its count, in order."""
        places, running = [], [0]
        for place, count in counts:
            places.append(place)
            running.append(running[-1] + count)
        return cls(places, running, total)

    def share(self, count: int) -> float:
        return self.running[count] / self.total

    def at_most(self, place: int) -> Number:
        return Fraction(self.running[bisect_right(self.places, place)], self.total)

    def quantile(self, chance: Fraction) -> Number:
        return Fraction(self.places[bisect_left(self.running, ceil(chance * self.total)) - 1])

    def mean_loss(self) -> Number:
        losses = enumerate(self.places[: bisect_left(self.places, 0)])
        lost = sum(-place * (self.running[at + 1] - self.running[at]) for at, place in losses)
        return Fraction(lost, self.total)

    def mean_between(self, least: int, most: int) -> Number | None:
        """The mean place of the walks that end from `least` to `most`. None if none does."""
        first, stop = bisect_left(self.places, least), bisect_right(self.places, most)
        if stop <= first or not (walks := self.running[stop] - self.running[first]):
            return None
        counts = {at: self.running[at + 1] - self.running[at] for at in range(first, stop)}
        return Fraction(sum(self.places[at] * count for at, count in counts.items()), walks)

    def listed(self) -> tuple[Array, Array]:
        """The places and their chances, in floats."""
        chances = [(after - before) / self.total for before, after in pairwise(self.running)]
        return np.array(self.places, float), np.array(chances)


class InFloats(Spread):
    """A spread in floats. `share` is within `error` of the truth. No walk ends below `floor`."""

    error: float
    floor: int

    @abstractmethod
    def faded_share(self, count: int, rate: float) -> float:
        """As `share`, but each place before the last counts for exp(-rate) of the next.

        It is a weighted mean of differences between shares, so it is within twice their error.
        """

    @abstractmethod
    def _area(self, count: int) -> float:
        """The loss at each of the first `count` places, times its chance."""

    def at_most(self, place: int) -> Number:
        return Approximate(self.share(bisect_right(self.places, place)), self.error)

    def _crossing(self, chance: float) -> int:
        counts = range(1, len(self.places))
        return self.places[bisect_left(counts, chance, key=self.share)]

    def quantile(self, chance: Fraction) -> Number:
        low, high = (self._crossing(float(chance) + way * 2 * self.error) for way in (-1, 1))
        return Fraction(low) if low == high else Approximate((low + high) / 2, abs(high - low) / 2)

    def mean_loss(self) -> Number:
        # The mean loss is the area under `at_most` left of zero, where it is in doubt.
        lowest = max(-self.places[0], 0)
        doubtful = min(lowest, self.places[-1] - self.places[0])
        error = 2 * self.error * doubtful + 64 * EPSILON * lowest + 2 * NEGLIGIBLE * abs(self.floor)
        return Approximate(self._area(bisect_left(self.places, 0)), error)


class Listed(InFloats):
    """A spread in floats that lists the chance of every place."""

    def __init__(self, places: Sequence[int], chances: Array, error: float, floor: int) -> None:
        self.places, self.floor = places, floor
        # Whole numbers add up with no rounding, however many there are.
        self._running = np.cumsum(np.rint(chances * _FIXED_POINT).astype(np.int64))
        self.error = error + len(chances) / _FIXED_POINT + EPSILON

    def share(self, count: int) -> float:
        return int(self._running[count - 1]) / _FIXED_POINT if count else 0.0

    def faded_share(self, count: int, rate: float) -> float:
        chances = np.diff(self._running[:count], prepend=0) / _FIXED_POINT
        return float(np.sum(chances * np.exp(-rate * np.arange(count - 1, -1, -1))))

    def _area(self, count: int) -> float:
        if not count:
            return 0.0
        losses = self.places[:count]
        gaps = losses.step if isinstance(losses, range) else np.diff(np.array(losses, dtype=float))
        between = np.sum(self._running[: count - 1] / _FIXED_POINT * gaps)
        return float(between) - losses[-1] * self.share(count)

    def listed(self) -> tuple[Array, Array]:
        """The places and their chances."""
        places = self.places
        if isinstance(places, range):
            in_floats = places.start + places.step * np.arange(len(places), dtype=float)
        else:
            in_floats = np.array(places, float)
        return in_floats, np.diff(self._running, prepend=0) / _FIXED_POINT

    def mean_between(self, least: int, most: int) -> Number | None:
        """The mean place of the walks that end from `least` to `most`. None if too few do."""
        inside = slice(bisect_left(self.places, least), bisect_right(self.places, most))
        places, chances = (each[inside] for each in self.listed())
        if (surely := chances.sum() - 2 * self.error) <= 0:
            return None
        if least == most:
            return Fraction(least)
        mean = float(places @ chances / chances.sum())
        # At worst, the chance that is in doubt lies at the far end of the range.
        error = (most - least) * min(2 * self.error / surely, 1)
        return Approximate(mean, error + 64 * EPSILON * float(abs(places).max()))


def ahead_level_behind(spread: Spread) -> tuple[Number, Number, Number]:
    """The chances of ending ahead, level and behind."""
    behind, not_ahead = spread.at_most(-1), spread.at_most(0)
    ahead, level = linear(1, (-1, not_ahead)), linear(0, (1, not_ahead), (-1, behind))
    return as_chance(ahead), as_chance(level), as_chance(behind)


def somewhere_between(least: int, most: int) -> Number:
    """A place of which no more is known."""
    return Fraction(least) if least == most else Approximate((least + most) / 2, (most - least) / 2)
