"""Counts of deals as polynomials in a shoe's counts, evaluated exactly for one shoe."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from math import perm
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.engine import monomials

FLOAT_BOUND = 2**53
INT64_BOUND = 2**63
_TABLED_COUNTS = 256


def exact_type(deals: int) -> type[Any]:
    """The fastest type in which counting that many deals is exact.

    Every product and partial sum that a count depends on is a whole number of the deals (or of the
    beginnings of some), or a difference of two such, so none exceeds `deals` in size. Below 2**53,
    float64 holds every whole number, and so works with them without rounding, in any order.
    """
    if deals < FLOAT_BOUND:
        return np.float64
    return np.int64 if deals < INT64_BOUND else object


@cache
def _falling_powers(degree: int) -> Array:
    rows = [[perm(count, taken) for taken in range(degree + 1)] for count in range(_TABLED_COUNTS)]
    return np.array(rows, dtype=np.float64)


@cache
def _layout(degree: int, width: int) -> tuple[Array, list[slice], Array]:
    """Where one shoe's evaluation finds its numbers, with all halves in one list, low then high.

    Gives the places of each half's factors among the powers, and the places of each block's longer
    and shorter halves.
    """
    halves = [monomials.half_exponents(each, width) for each in range(degree + 1)]
    places = np.vstack(halves).T + (degree + 1) * np.arange(width)[:, None]
    bounds = np.cumsum([0, *map(len, halves * 2)]).tolist()
    spans = [slice(*span) for span in pairwise(bounds)]
    longs, shorts = list[slice](), list[int]()
    for low in range(degree + 1):
        pair = spans[low], spans[2 * degree + 1 - low]
        long, short = pair if low_is_longer(low, degree) else pair[::-1]
        longs.append(long)
        shorts += range(short.start, short.stop)
    factors = np.ascontiguousarray(np.hstack([places, places + width * (degree + 1)]))
    return factors, longs, np.array(shorts)


def low_is_longer(low_degree: int, degree: int) -> bool:
    return 2 * low_degree >= degree


@dataclass(frozen=True, eq=False)
class Polynomial:
    """One row of coefficients for each event, over `monomials.exponents(degree, width)`."""

    coefficients: Array
    degree: int
    width: int
    _blocks: dict[type[Any], list[Array]] = field(default_factory=dict, repr=False)
    _idle: dict[type[Any], list["_Workspace"]] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.coefficients)

    def blocks(self, dtype: type[Any]) -> list[Array]:
        """A matrix for each degree of the low half, which sums over the longer of the two halves.

        It has a row for each shorter half and event.
        """
        if dtype not in self._blocks:
            blocks, start, events = [], 0, len(self.coefficients)
            for low in range(self.degree + 1):
                lows, highs = (
                    len(monomials.half_exponents(k, self.width)) for k in (low, self.degree - low)
                )
                block = self.coefficients[:, start : start + lows * highs].reshape(
                    events, lows, highs
                )
                block = block.transpose((2, 0, 1) if low_is_longer(low, self.degree) else (1, 0, 2))
                blocks.append(block.reshape(-1, block.shape[2]).astype(dtype, order="C"))
                start += lows * highs
            self._blocks[dtype] = blocks
        return self._blocks[dtype]

    def at(self, counts: Sequence[int], infinite: bool = False) -> list[int]:
        """Each event's count, for a shoe with two `width`s of counts."""
        if not len(self.coefficients):
            return []
        power = pow if infinite else perm
        dtype = exact_type(power(sum(counts), self.degree))
        if dtype is np.float64 and not infinite and max(counts) < _TABLED_COUNTS:
            powers = _falling_powers(self.degree).take(counts, 0)
        else:
            taken = range(self.degree + 1)
            powers = np.array([power(count, each) for count in counts for each in taken], dtype)
        try:
            workspace = self._idle[dtype].pop()
        except (KeyError, IndexError):
            workspace = _Workspace(self, dtype)
        found = workspace.evaluate(powers)
        self._idle.setdefault(dtype, []).append(workspace)
        return found


class _Workspace:
    """Buffers in which to evaluate one polynomial for one shoe. One thread uses it at a time.

    The arrays are so small that making and slicing them would take a third of the time.
    """

    def __init__(self, polynomial: Polynomial, dtype: type[Any]) -> None:
        self._places, longs, self._shorts = _layout(polynomial.degree, polynomial.width)
        self._factors = np.zeros(self._places.shape, dtype)
        self._halves = np.zeros(self._places.shape[1], dtype)
        self._sums = np.zeros((len(self._shorts), len(polynomial)), dtype)
        blocks = polynomial.blocks(dtype)
        ends = np.cumsum([len(block) for block in blocks])
        sums = np.split(self._sums.ravel(), ends[:-1])
        self._products = list(zip(blocks, (self._halves[it] for it in longs), sums, strict=True))

    def evaluate(self, powers: Array) -> list[int]:
        """Each event's count, from each kind's powers."""
        # Every index is in range; "wrap" is merely the quickest mode.
        powers.take(self._places, None, self._factors, "wrap")
        np.multiply.reduce(self._factors, out=self._halves)
        for block, longer_halves, sums in self._products:
            block.dot(longer_halves, sums)
        return list(map(int, self._halves[self._shorts].dot(self._sums).tolist()))
