"""Whether cards keep, or avoid, the places that they had in a new shoe.

A shuffle whose random index is off by one never leaves a card where it was. In eight decks, the ace
of spades then comes to its old place 7 times in 415, where it should come 8 times in 416. One place
shows too little, so the cards in place are counted over the whole shoe. That needs the order of the
new shoe, which no log gives, so every usual order is tried.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from math import exp, log, sqrt

import numpy as np

from exact.basics.arrays import Array
from exact.verification import statistics

PACK = 52
_MOST_BURNT = 11  # a turned ten and the ten cards that it calls for
_MOST_DECKS = 16  # in a larger shoe, one misplaced copy of a card is too small a share to show


@cache
def _new_shoes(decks: int, width: int) -> Array:
    """Each usual order of a new shoe, as a row of cards (`width` 52) or of ranks (`width` 13).

    A program builds it with three loops, over decks, ranks and suits, nested in any way. The ace
    is low or high, the suits come in any order, and the shoe is dealt from either end.
    """
    orders = {}
    for ace_is_high, suits in product((0, 1), permutations(range(4))):
        ranks = np.roll(np.arange(13), -ace_is_high)
        pack = (4 * ranks[:, None] + suits) // (PACK // width)
        shoe = np.broadcast_to(pack, (decks, 13, 4)).astype(np.int8)
        for loops, way in product(permutations(range(3)), (1, -1)):
            order = shoe.transpose(loops).ravel()[::way]
            orders[order.tobytes()] = order
    return np.array(list(orders.values()))


def _cards_in_place(table: Array, orders: Array, shifts: int) -> Array:
    """By order and by the number of cards burnt: the cards that lie where that order has them."""
    places = np.arange(table.shape[1])
    shifted = (np.roll(orders, -shift, axis=1) for shift in range(shifts))
    return np.array([table[order, places].sum(axis=1) for order in shifted]).T


def _furthest_count(counts: Array, cards: int, width: int, drift: float) -> float:
    """The p-value of the highest and the lowest of them, by Chernoff's bound for Poisson counts."""
    mean, room = cards / width, drift * cards / sqrt(width)
    ends = min(counts.min() + room, mean), max(counts.max() - room, mean)
    surprise = max(end * log(max(end, 1e-9) / mean) - end + mean for end in ends)
    return 2 * counts.size * exp(-surprise)


def _p_values(kinds: Array, places: Array, decks: int, width: int, drift: float) -> Iterator[float]:
    def table(period: int) -> Array:
        cells = np.bincount(kinds * period + places % period, minlength=width * period)
        return cells.reshape(width, period)

    # One deck after another repeats every 52 cards, so any number of burnt cards can be tried.
    in_pack = table(PACK)
    by_shift = _cards_in_place(in_pack, _new_shoes(1, width), PACK)
    counts = by_shift.ravel()
    if 1 < decks <= _MOST_DECKS:
        shoes = _new_shoes(decks, width)
        others = shoes[(shoes[:, PACK:] != shoes[:, :-PACK]).any(axis=1)]
        counts = np.append(counts, _cards_in_place(table(PACK * decks), others, _MOST_BURNT + 1))
    yield _furthest_count(counts, len(kinds), width, drift)

    # Swapping with any card moves cards a little more often one way than the other, at all shifts.
    # Cards of one shoe are dealt without replacement, which adds 1 part in 52 a deck to chi-square.
    scale = 1 - 1 / (PACK * decks)
    shifts = by_shift if width == PACK else _by_rank_shift(in_pack)
    most_uneven = shifts[shifts.var(axis=1).argmax()] * scale
    fit = statistics.goodness_of_fit(most_uneven, np.full(width, 1 / width), drift)
    yield 1 if fit is None else fit * len(shifts)

    # This one needs no order at all, but it needs few decks or many hands.
    fit = statistics.homogeneity(in_pack.T * scale, drift)
    yield 1 if fit is None else fit


def _by_rank_shift(in_pack: Array) -> Array:
    """As `_cards_in_place`, for ranks that run from ace to king, or back, again and again."""
    ranks = np.arange(PACK) % 13
    return _cards_in_place(in_pack, np.array([ranks, ranks[::-1]]), 13)


def p_value(kinds: Array, places: Array, decks: int, width: int, drift: float) -> float:
    """The chance that a fair shuffle looks as odd.

    Args:
        kinds, places: Each card dealt, as a number below `width`, and its place in its shoe.
        width: 52 where suits are logged, and 13 where only ranks are.
        drift: How far the cut card may move a rate, as `FairGame.widest_drift` gives it.
    """
    found = list(_p_values(kinds, places, decks, width, drift))
    return min(len(found) * min(found), 1)
