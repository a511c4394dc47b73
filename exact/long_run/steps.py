"""One coup as a step of a walk on the whole numbers, and how far such a walk can stray."""

from collections.abc import Mapping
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
    """A method would be past its limit of work. It is raised before the work begins."""


def unit_of(amounts: list[Fraction]) -> Fraction:
    """The largest amount of which all these are whole multiples."""
    bottom = lcm(*(amount.denominator for amount in amounts))
    return Fraction(gcd(*(int(amount * bottom) for amount in amounts)) or 1, bottom)


@dataclass(frozen=True)
class Steps:
    """One coup's net results as whole numbers, each with a weight in proportion to its chance."""

    unit: Fraction  # of money, in which every result is whole
    sizes: tuple[int, ...]  # in units, the least first
    weights: tuple[int, ...]

    @classmethod
    def of(cls, distribution: Mapping[Fraction, Fraction]) -> "Steps":
        nets = sorted(distribution)
        unit = unit_of(nets)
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

    @cached_property
    def _growth(self) -> tuple[Array, dict[int, Array]]:
        """Rates t, and upward and downward the logarithm of the mean of exp(t * step)."""
        rates = _RATES / (float(self.mean_square) ** 0.5 or 1)
        logs = np.array([log(weight) - log(self.total) for weight in self.weights])
        powers = np.outer(rates, np.array(self.sizes, dtype=float))
        return rates, {way: np.logaddexp.reduce(logs + way * powers, axis=1) for way in (1, -1)}

    def reach(
        self, coups: int, way: int, chance: float = NEGLIGIBLE, *, on_the_way: bool = False
    ) -> int:
        """How far up (1) or down (-1) the sum can be, but for that `chance`: Chernoff's bound.

        `on_the_way` bounds every earlier sum too, by Doob's inequality.
        """
        rates, growth = self._growth
        furthest = way * (self.sizes[-1] if way > 0 else self.sizes[0])
        grown = np.maximum(growth[way], 0) if on_the_way else growth[way]
        # The added 1 is far more than rounding can have taken off.
        bound = ceil(np.min((coups * grown + 1 - log(chance)) / rates))
        return min(bound, coups * (max(furthest, 0) if on_the_way else furthest))

    def reach_on_the_way(self, coups: int) -> tuple[int, int]:
        """How far down and how far up the sum can be, at any time within so many coups."""
        return self.reach(coups, -1, on_the_way=True), self.reach(coups, 1, on_the_way=True)

    def reach_against_the_drift(self, chance: float) -> int | None:
        """How far the walk can ever get against its mean, but for that chance: Lundberg's bound."""
        rates, growth = self._growth
        shrinking = rates[growth[1 if self.mean < 0 else -1] < -1e-13]
        return ceil(-log(chance) / shrinking.max()) if len(shrinking) else None
