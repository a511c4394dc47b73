"""Adding a table of sights up by groups of values, and finding the best two groups.

A table has an axis for the bets, and then one for each known card, with an entry for each value.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from exact.basics.arrays import Array
from exact.peeking.seen import Group, with_the_rest

# A million numbers of this many bits, one for each sight of six cards, add up within int64.
_PIECE_BITS = 40


def by_group(table: Array, groups: Sequence[Group], cards: int) -> Array:
    """The table with an entry for each group, on each of its last `cards` axes."""
    for axis in range(-cards, 0):
        # With keepdims, a sum of Python integers stays in an array, and is never made an int64.
        sums = [table.take(group, axis).sum(axis, keepdims=True) for group in groups]
        table = np.concatenate(sums, axis)
    return table


def _in_pieces(table: Array) -> Array:
    """Cut long integers into pieces that NumPy adds quickly and exactly, the lowest first."""
    pieces = []
    while abs(table).max() >> _PIECE_BITS:
        pieces.append(table % (1 << _PIECE_BITS))
        table = table >> _PIECE_BITS
    return np.array([*pieces, table], np.int64)


def best_split(wins: Array, must_bet: bool) -> list[Group]:
    """Of the 511 ways to split the ten values in two, the one that wins most."""
    pieces, cards = _in_pieces(wins), wins.ndim - 1

    def won_with(groups: list[Group]) -> int:
        sums = by_group(pieces, groups, cards).astype(object)
        by_bet = sum(piece << (_PIECE_BITS * at) for at, piece in enumerate(sums))
        best = np.max(by_bet, axis=0)
        return int((best if must_bet else np.maximum(best, 0)).sum())

    # The tens always go with the rest, so that no split is tried twice.
    firsts = (group for size in range(1, 10) for group in combinations(range(1, 10), size))
    return max((with_the_rest([group]) for group in firsts), key=won_with)
