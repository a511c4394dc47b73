"""Counts of deals as polynomials in the shoe's ten counts, evaluated exactly for one shoe."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import perm
from typing import Any

import numpy as np

from exact.core import monomials
from exact.core.cards import Detail
from exact.core.shoe import Shoe
from exact.core.tableau import Array

FLOAT_BOUND = 2**53
INT64_BOUND = 2**63
_TABLED_COUNTS = 256


def exact_type(deals: int) -> type[Any]:
    """The fastest type in which counting that many deals is exact.

    Every product and partial sum on the way to a count is a whole number that counts some of the
    deals (or the beginnings of some), so none exceeds `deals`. Below 2**53, float64 holds every
    whole number, and so adds and multiplies them without rounding, in any order.
    """
    if deals < FLOAT_BOUND:
        return np.float64
    return np.int64 if deals < INT64_BOUND else object


@cache
def _falling_powers(degree: int) -> Array:
    rows = [[perm(count, taken) for taken in range(degree + 1)] for count in range(_TABLED_COUNTS)]
    return np.array(rows, dtype=np.float64)


@cache
def _factor_places(degree: int) -> tuple[Array, Array, Array]:
    """Where each half finds its five factors, and where each monomial finds its two halves."""
    halves = [monomials.half_exponents(low) for low in range(degree + 1)]
    starts = np.cumsum([0] + [len(half) for half in halves])
    places = np.vstack(halves).T + (degree + 1) * np.arange(5)[:, None]
    low, high = [], []
    for low_degree in range(degree + 1):
        lows = np.arange(starts[low_degree], starts[low_degree + 1])
        highs = np.arange(starts[degree - low_degree], starts[degree - low_degree + 1])
        low.append(np.repeat(lows, len(highs)))
        high.append(np.tile(highs, len(lows)) + starts[-1])
    both = np.ascontiguousarray(np.hstack([places, places + 5 * (degree + 1)]))
    return both, np.concatenate(low), np.concatenate(high)


@dataclass(frozen=True, eq=False)
class Polynomial:
    """One row of coefficients for each event, over `monomials.exponents(degree)`."""

    coefficients: Array
    degree: int

    @classmethod
    def stack(cls, parts: Sequence["Polynomial"]) -> "Polynomial":
        return cls(np.vstack([part.coefficients for part in parts]), parts[0].degree)

    def only(self, events: slice) -> "Polynomial":
        return Polynomial(self.coefficients[events], self.degree)

    @cached_property
    def _as_floats(self) -> Array:
        return self.coefficients.astype(np.float64)

    def at(self, shoe: Shoe) -> list[int]:
        """Each event's count, out of `shoe.ways(degree)` deals."""
        return self.at_counts(shoe.counts_by(Detail.VALUE), shoe.infinite)

    def at_counts(self, counts: Sequence[int], infinite: bool = False) -> list[int]:
        """The same for ten counts that are already checked."""
        power = pow if infinite else perm
        dtype = exact_type(power(sum(counts), self.degree))
        if dtype is np.float64 and not infinite and max(counts) < _TABLED_COUNTS:
            powers = _falling_powers(self.degree).take(counts, axis=0)
        else:
            taken = range(self.degree + 1)
            powers = np.array([power(count, each) for count in counts for each in taken], dtype)
        places, low, high = _factor_places(self.degree)
        # Every index is in range; "wrap" is merely the quickest mode.
        halves = np.multiply.reduce(powers.take(places, mode="wrap"))
        terms = halves.take(low, mode="wrap")
        terms *= halves.take(high, mode="wrap")
        coefficients = self._as_floats if dtype is np.float64 else self.coefficients
        return list(map(int, coefficients.dot(terms).tolist()))
