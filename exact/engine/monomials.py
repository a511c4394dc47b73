"""The multisets of card values that a coup can use, in one fixed order.

A multiset with m cards of a value is dealt from n such cards in n(n-1)...(n-m+1) ways, and its
monomial is the product of that over the ten values. Each monomial is a product of two halves, one
over the values 0-4 and one over 5-9. They are ordered by the degree of the first half, then by
the first half, then by the second, so a row of coefficients splits into one matrix per degree.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from exact.basics.arrays import Array

MAX_DEGREE = 6
# A multiset's code has its multiplicities as digits in base 7. An absent card adds nothing.
_PLACES = np.array([(MAX_DEGREE + 1) ** value for value in range(10)] + [0])


@cache
def half_exponents(degree: int) -> Array:
    """Every way to share `degree` cards among five values, one a row."""
    multisets = combinations_with_replacement(range(5), degree)
    return np.array([[cards.count(value) for value in range(5)] for cards in multisets])


@cache
def exponents(degree: int) -> Array:
    """For each monomial of that degree, how many cards of each value it takes."""
    blocks = []
    for low_degree in range(degree + 1):
        low, high = half_exponents(low_degree), half_exponents(degree - low_degree)
        blocks.append(np.hstack([np.repeat(low, len(high), axis=0), np.tile(high, (len(low), 1))]))
    return np.vstack(blocks)


def encode(values: Array) -> Array:
    """The code of the multiset in each column."""
    codes: Array = _PLACES[values].sum(axis=0)
    return codes


@cache
def _codes(degree: int) -> tuple[Array, Array]:
    codes = exponents(degree) @ _PLACES[:10]
    return codes, np.argsort(codes)


def position(codes: Array, degree: int) -> Array:
    known, order = _codes(degree)
    positions: Array = order[np.searchsorted(known[order], codes)]
    return positions


@cache
def _successors(degree: int) -> Array:
    return position(_codes(degree)[0] + _PLACES[:10, None], degree + 1)


def pad(coefficients: Array, degree: int) -> Array:
    """The same events, counted over deals that are longer by one card of any value."""
    padded = np.zeros((len(exponents(degree + 1)), len(coefficients)), dtype=np.int64)
    if coefficients.any():
        by_monomial = np.ascontiguousarray(coefficients.T)
        for successors in _successors(degree):
            padded[successors] += by_monomial
    return np.ascontiguousarray(padded.T)
