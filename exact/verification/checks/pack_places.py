"""Whether cards keep, or avoid, the places that they had in a new shoe.

Two common bugs leave a trace there:

- A shuffle whose random index is off by one never leaves a card where it was. In eight decks, the
  ace of spades then comes to its old place 7 times in 415, where it should come 8 times in 416.
- A shuffle that swaps each card with any card, and not with a later one, moves cards a little way
  forward more often than a little way back.

One place shows too little, so each trace is summed over the whole shoe. That needs the order of the
new shoe, which no log gives, so every usual order is tried. Each p-value is multiplied by the
number of tries.
"""

from functools import cache
from itertools import permutations, product
from math import exp, log, sqrt

import numpy as np

from exact.basics.arrays import Array
from exact.verification import statistics

PACK = 52
_MOST_BURNT = 11  # a turned ten and the ten cards that it calls for
_MOST_DECKS = 16  # in a larger shoe, one misplaced copy of a card is too small a share to show
# Scores that rise evenly from -25.5 to 25.5 over the 52 shifts, in a column for each start.
_RAMPS = np.array([np.roll(np.arange(PACK) - (PACK - 1) / 2, start) for start in range(PACK)]).T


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


def _table(kinds: Array, places: Array, width: int, period: int) -> Array:
    """How often each kind of card came at each place, with places counted modulo `period`."""
    cells = np.bincount(kinds * period + places % period, minlength=width * period)
    return cells.reshape(width, period)


def _left_in_place(counts: Array, cards: int, width: int, drift: float) -> float:
    """The p-value of the highest and the lowest count, by Chernoff's bound for Poisson counts."""
    mean, room = cards / width, drift * cards / sqrt(width)
    ends = min(counts.min() + room, mean), max(counts.max() - room, mean)
    surprise = max(end * log(max(end, 1e-9) / mean) - end + mean for end in ends)
    return 2 * counts.size * exp(-surprise)


@cache
def _ramp_variances(width: int) -> Array:
    """For each usual order of one pack, the variance of a fairly shuffled card's score."""
    is_kind = _new_shoes(1, width)[:, None, :] == np.arange(width)[:, None]
    return np.asarray(((is_kind @ _RAMPS) ** 2).mean(axis=(1, 2)))


def _moved_one_way(by_shift: Array, cards: int, width: int, decks: int, drift: float) -> float:
    """The p-value of the cards' total score, where `_RAMPS` scores each by how far it moved."""
    scores = by_shift @ _RAMPS
    variances = cards * _ramp_variances(width) * _without_replacement(decks)
    largest = float((scores**2 / variances[:, None]).max())
    return int(scores.size) * statistics.allowing(largest, 1, cards, drift)


def _without_replacement(decks: int) -> float:
    """How much more such sums vary over a shoe than over independent cards."""
    return PACK * decks / (PACK * decks - 1)


def p_value(kinds: Array, places: Array, decks: int, width: int, drift: float) -> float:
    """The chance that a fair shuffle looks as odd.

    Args:
        kinds, places: Each card dealt, as a number below `width`, and its place in its shoe.
        width: 52 where suits are logged, and 13 where only ranks are.
        drift: How far the cut card may move a rate, as `FairGame.widest_drift` gives it.
    """
    # One deck after another repeats every 52 cards, so any number of burnt cards can be tried.
    in_pack = _table(kinds, places, width, PACK)
    by_shift = _cards_in_place(in_pack, _new_shoes(1, width), PACK)
    in_place = by_shift.ravel()
    if 1 < decks <= _MOST_DECKS:
        shoes = _new_shoes(decks, width)
        others = shoes[(shoes[:, PACK:] != shoes[:, :-PACK]).any(axis=1)]  # with decks interleaved
        in_shoe = _table(kinds, places, width, PACK * decks)
        in_place = np.append(in_place, _cards_in_place(in_shoe, others, _MOST_BURNT + 1))
    # This one needs no order at all, but it needs few decks or many hands.
    any_pattern = statistics.homogeneity(in_pack.T / _without_replacement(decks), drift)
    p_values = [
        _left_in_place(in_place, len(kinds), width, drift),
        _moved_one_way(by_shift, len(kinds), width, decks, drift),
        1 if any_pattern is None else any_pattern,
    ]
    return statistics.least_of(p_values)
