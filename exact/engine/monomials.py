"""The multisets of cards that a coup can use, in one fixed order.

A multiset with m cards of a kind is dealt from n such cards in n(n-1)...(n-m+1) ways, and its
monomial is the product of that over the kinds. Each monomial is a product of two halves: for the
ten values, one over 0-4 and one over 5-9. They are ordered by the degree of the first half, then
by the first half, then by the second, so a row of coefficients splits into one matrix per degree.

`width` is the number of kinds in a half.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from exact.basics.arrays import Array
from exact.rules.cards import Detail

MAX_DEGREE = 6
# A fourteenth rank, which no shoe holds, makes the halves alike.
WIDTHS = {Detail.VALUE: 5, Detail.RANK: 7}
# A multiset's code has its multiplicities as digits in base 7. An absent card adds nothing.
_PLACES = np.array([(MAX_DEGREE + 1) ** kind for kind in range(14)] + [0])


def half_cards(degree: int, width: int, first: int = 0) -> list[tuple[int, ...]]:
    """Every half of `degree` cards, as the kinds of its cards, which are numbered from `first`."""
    return list(combinations_with_replacement(range(first, first + width), degree))


@cache
def half_exponents(degree: int, width: int) -> Array:
    """Every way to share `degree` cards among the kinds of a half, one a row."""
    multisets = half_cards(degree, width)
    return np.array([[cards.count(kind) for kind in range(width)] for cards in multisets])


@cache
def exponents(degree: int, width: int) -> Array:
    """For each monomial of that degree, how many cards of each kind it takes."""
    blocks = []
    for low_degree in range(degree + 1):
        low, high = half_exponents(low_degree, width), half_exponents(degree - low_degree, width)
        blocks.append(np.hstack([np.repeat(low, len(high), axis=0), np.tile(high, (len(low), 1))]))
    return np.vstack(blocks)


def encode(kinds: Array) -> Array:
    """The code of the multiset in each column."""
    codes = np.zeros(kinds.shape[1], dtype=np.int64)
    for row in kinds:
        codes += _PLACES.take(row)
    return codes


@cache
def _places_by_half(degree: int, width: int) -> tuple[Array, Array]:
    """By a low half's code, where its monomials start; by a high half's, its place among those."""
    starts, offsets = np.zeros((2, _PLACES[width]), np.int32)
    start = 0
    for low_degree in range(degree + 1):
        lows = half_exponents(low_degree, width) @ _PLACES[:width]
        highs = half_exponents(degree - low_degree, width) @ _PLACES[:width]
        starts[lows] = start + len(highs) * np.arange(len(lows))
        offsets[highs] = np.arange(len(highs))
        start += len(lows) * len(highs)
    return starts, offsets


def position(codes: Array, degree: int, width: int) -> Array:
    """Where the multisets with those codes stand in the fixed order."""
    starts, offsets = _places_by_half(degree, width)
    highs = codes // _PLACES[width]
    positions: Array = starts.take(codes - highs * _PLACES[width]) + offsets.take(highs)
    return positions


@cache
def _successors(degree: int, width: int) -> Array:
    codes = exponents(degree, width) @ _PLACES[: 2 * width]
    return position(codes + _PLACES[: 2 * width, None], degree + 1, width).astype(np.intp)


def pad(coefficients: Array, degree: int, width: int) -> Array:
    """The same events, counted over deals that are longer by one card of any kind."""
    padded = np.zeros((len(exponents(degree + 1, width)), len(coefficients)), dtype=np.int64)
    if coefficients.any():
        by_monomial = np.ascontiguousarray(coefficients.T)
        for successors in _successors(degree, width):
            padded[successors] += by_monomial
    return np.ascontiguousarray(padded.T)
