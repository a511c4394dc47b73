"""One coup as a step of a walk on the whole numbers, and how far such a walk can stray."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, comb, gcd, lcm, log
from operator import mul

import numpy as np

from exact.basics.arrays import Array

# A chance that floats may leave out, and count in their error.
NEGLIGIBLE = 1e-18
_RATES = np.geomspace(1e-9, 1e3, 600)


class TooMuchWork(Exception):
    """A method would be past its limit of work. It is raised before the work begins.

    Its text, if it has one, is a more particular reason for the user.
    """


def unit_of(amounts: list[Fraction]) -> Fraction:
    """The largest amount of which all these are whole multiples."""
    bottom = lcm(*(amount.denominator for amount in amounts))
    return Fraction(gcd(*(int(amount * bottom) for amount in amounts)) or 1, bottom)


def _rates_for(mean_square: Fraction) -> Array:
    rates: Array = _RATES / (float(mean_square) ** 0.5 or 1)
    return rates


def _chernoff(rates: Array, growth: Array, chance: float) -> int:
    """What a sum can pass with only that chance, from the log of the mean of exp(rate * sum)."""
    # The added 1 is far more than rounding can have taken off.
    return ceil(float(np.min((growth + 1 - log(chance)) / rates)))


@dataclass(frozen=True)
class Steps:
    """One coup's net results as whole numbers, each with a weight in proportion to its chance."""

    unit: Fraction  # of money, in which every result is whole
    sizes: tuple[int, ...]  # in units, the least first
    weights: tuple[int, ...]

    @classmethod
    def of(cls, distribution: Mapping[Fraction, Fraction], unit: Fraction | None = None) -> "Steps":
        """From the chance of each amount of money, by default in the largest unit that serves."""
        nets = sorted(distribution)
        unit = unit or unit_of(nets)
        total = lcm(*(chance.denominator for chance in distribution.values()))
        weights = (int(distribution[net] * total) for net in nets)
        return cls(unit, tuple(int(net / unit) for net in nets), tuple(weights))

    @cached_property
    def total(self) -> int:
        return sum(self.weights)

    @cached_property
    def chances(self) -> Array:
        return np.array([weight / self.total for weight in self.weights])

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.sizes, self.weights)), self.total)

    @cached_property
    def mean_square(self) -> Fraction:
        return Fraction(sum(map(mul, (it * it for it in self.sizes), self.weights)), self.total)

    @property
    def variance(self) -> Fraction:
        return self.mean_square - self.mean**2

    @cached_property
    def spacing(self) -> int:
        """The gap between the sums that a given number of steps can reach."""
        return gcd(*(size - self.sizes[0] for size in self.sizes)) or 1

    @property
    def breadth(self) -> int:
        """The distance from the furthest step down to the furthest step up."""
        return max(self.sizes[-1], 0) - min(self.sizes[0], 0)

    def most_sums(self, coups: int) -> int:
        """How many different sums there can be."""
        on_the_grid = coups * (self.sizes[-1] - self.sizes[0]) // self.spacing + 1
        return min(
            on_the_grid, comb(coups + len(self.sizes) - 1, min(len(self.sizes) - 1, coups, 99))
        )

    def growth(self, rates: Array, way: int) -> Array:
        """For each rate t, the logarithm of the mean of exp(t * step), up (1) or down (-1)."""
        logs = np.array([log(weight) - log(self.total) for weight in self.weights])
        powers = np.outer(way * rates, np.array(self.sizes, dtype=float))
        growth: Array = np.logaddexp.reduce(logs + powers, axis=1)
        return growth

    @cached_property
    def _growth(self) -> tuple[Array, dict[int, Array]]:
        rates = _rates_for(self.mean_square)
        return rates, {way: self.growth(rates, way) for way in (1, -1)}

    def reach_on_the_way(self, coups: int) -> tuple[int, int]:
        """How far down and up the sum can be at any time within so many coups: Doob's bound."""
        rates, growth = self._growth
        down, up = (
            _chernoff(rates, coups * np.maximum(growth[way], 0), NEGLIGIBLE) for way in (-1, 1)
        )
        return min(down, coups * max(-self.sizes[0], 0)), min(up, coups * max(self.sizes[-1], 0))

    def reach_against_the_drift(self, chance: float) -> int | None:
        """How far the walk can ever get against its mean, but for that chance: Lundberg's bound."""
        rates, growth = self._growth
        shrinking = rates[growth[1 if self.mean < 0 else -1] < -1e-13]
        return ceil(-log(chance) / shrinking.max()) if len(shrinking) else None


@dataclass(frozen=True)
class Sum:
    """The net result of so many coups of one kind, so many of another, and so on, in one unit."""

    parts: tuple[tuple[Steps, int], ...]

    @classmethod
    def of(cls, parts: Sequence[tuple[Mapping[Fraction, Fraction], int]]) -> "Sum":
        """From each kind of coup's distribution, with the number of such coups."""
        unit = unit_of([net for distribution, _ in parts for net in distribution])
        return cls(tuple((Steps.of(distribution, unit), coups) for distribution, coups in parts))

    @property
    def unit(self) -> Fraction:
        return self.parts[0][0].unit

    @cached_property
    def spacing(self) -> int:
        """The gap between the results that it can reach."""
        return gcd(*(size - it.sizes[0] for it, _ in self.parts for size in it.sizes)) or 1

    @property
    def least(self) -> int:
        return sum(coups * steps.sizes[0] for steps, coups in self.parts)

    @property
    def most(self) -> int:
        return sum(coups * steps.sizes[-1] for steps, coups in self.parts)

    @property
    def mean(self) -> Fraction:
        return sum((coups * steps.mean for steps, coups in self.parts), Fraction(0))

    @property
    def variance(self) -> Fraction:
        return sum((coups * steps.variance for steps, coups in self.parts), Fraction(0))

    def reach(self, way: int, chance: float = NEGLIGIBLE) -> int:
        """How far up (1) or down (-1) it can be, but for that `chance`: Chernoff's bound."""
        rates = _rates_for(max(steps.mean_square for steps, _ in self.parts))
        growth = np.sum([coups * steps.growth(rates, way) for steps, coups in self.parts], axis=0)
        return min(_chernoff(rates, growth, chance), self.most if way > 0 else -self.least)

    def negated(self) -> "Sum":
        """The same coups, as the house sees them."""
        return Sum(
            tuple(
                (Steps(it.unit, tuple(-size for size in it.sizes[::-1]), it.weights[::-1]), coups)
                for it, coups in self.parts
            )
        )
