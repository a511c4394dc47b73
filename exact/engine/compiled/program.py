"""A polynomial as a list of steps for the compiled kernel, with its zeros left out.

Steps work on numbered slots, each of which holds one number for every shoe of a block. Take
3 a(a-1) + 2 ab + 5 ac, where a is in one half of the kinds, and b and c are in the other:

    slots    1: a    2: a-1    3: b    4: c    5: the count
    rows     slot 5 += slot 2 * (3 * slot 1)
             slot 5 += slot 1 * (2 * slot 3 + 5 * slot 4)

As in the NumPy kernel, the sum in brackets is over the longer half. Halves of several cards get
slots of their own, each filled by one product. Loading a slot costs as much as using it, so rows
that need much the same slots run as a pair. docs/method.md proves that nothing is rounded.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array
from exact.engine.monomials import half_cards
from exact.engine.polynomial import Polynomial, low_is_longer

_ONE = 0
_ROWS_COMPARED = 100

Cards = tuple[int, ...]  # their kinds, in order


@dataclass(frozen=True, eq=False)
class Program:
    """The steps that evaluate one polynomial.

    The slots are 1, each kind's falling factors, the events' counts, and then the products.
    """

    kinds: int
    degree: int
    events: int
    products: Array  # for each, the two slots to multiply
    pairs: Array  # two slots to add to, two to multiply by, and where the pair's terms end
    term_slots: Array
    coefficients: Array  # for each term, one for each row of its pair

    @property
    def slots(self) -> int:
        return 1 + self.kinds * self.degree + self.events + len(self.products)


class _Slots:
    """Gives each product of falling factors a slot when it is first needed."""

    def __init__(self, degree: int, first_free: int) -> None:
        self._degree, self._first_free = degree, first_free
        self._slots: dict[Cards, int] = {}
        self.products: list[tuple[int, int]] = []

    def last_factor(self, cards: Cards) -> int:
        return cards[-1] * self._degree + cards.count(cards[-1])

    def of(self, cards: Cards) -> int:
        if len(cards) <= 1:
            return self.last_factor(cards) if cards else _ONE
        if cards not in self._slots:
            self.products.append((self.of(cards[:-1]), self.last_factor(cards)))
            self._slots[cards] = self._first_free + len(self.products) - 1
        return self._slots[cards]


@dataclass(frozen=True, eq=False)
class _Rows:
    """Rows that sum over the same slots."""

    targets: Array
    weights: Array
    summed: Array
    matrix: Array


def _rows(polynomial: Polynomial, slots: _Slots, counts: int) -> Iterator[_Rows]:
    """The polynomial's rows, for each split of the degree between the halves."""
    events, degree, width = len(polynomial), polynomial.degree, polynomial.width
    for low, matrix in enumerate(polynomial.blocks(np.int64)):
        sides = [half_cards(low, width), half_cards(degree - low, width, first=width)]
        long, short = sides if low_is_longer(low, degree) else sides[::-1]
        if short == [()]:
            # Each of these many halves would serve once, so its last factor weights a row instead.
            weights, which = np.unique([*map(slots.last_factor, long)], return_inverse=True)
            shorter = list(dict.fromkeys(cards[:-1] for cards in long))
            places = {cards: at for at, cards in enumerate(shorter)}
            spread = np.zeros((len(weights), events, len(shorter)), np.int64)
            spread[which, :, [places[cards[:-1]] for cards in long]] = matrix.T
            matrix, long = spread.reshape(-1, len(shorter)), shorter
        else:
            weights = np.array([*map(slots.of, short)])
        used, terms = np.flatnonzero(matrix.any(axis=1)), np.flatnonzero(matrix.any(axis=0))
        summed = np.array([slots.of(long[at]) for at in terms], dtype=np.int64)
        yield _Rows(counts + used % events, weights[used // events], summed, matrix[used][:, terms])


def _partners(matrix: Array) -> Iterator[tuple[int, int | None]]:
    """Pair the rows off.

    The longest row left goes with the one whose terms differ least from its own.
    """
    has_term = (matrix != 0).astype(np.float32)
    lengths = has_term.sum(axis=1)
    left = np.argsort(-lengths, kind="stable").tolist()
    while left:
        row, near = left.pop(0), left[:_ROWS_COMPARED]
        differences = lengths[near] - 2 * has_term[near] @ has_term[row]
        yield row, left.pop(int(differences.argmin())) if near else None


def program_of(polynomial: Polynomial) -> Program:
    kinds, degree, events = 2 * polynomial.width, polynomial.degree, len(polynomial)
    counts = 1 + kinds * degree
    slots = _Slots(degree, counts + events)
    pairs, term_slots, coefficients, end = [], [np.zeros(0, int)], [np.zeros((0, 2), int)], 0
    for rows in _rows(polynomial, slots, counts):
        for one, partner in _partners(rows.matrix):
            # A row with no partner runs beside a copy of itself that adds nothing.
            both = [one, one if partner is None else partner]
            matrix = rows.matrix[both].T * [1, 0 if partner is None else 1]
            terms = np.flatnonzero(matrix.any(axis=1))
            end += len(terms)
            pairs.append([*rows.targets[both], *rows.weights[both], end])
            term_slots.append(rows.summed[terms])
            coefficients.append(matrix[terms])
    lists = (slots.products, pairs, np.concatenate(term_slots), np.concatenate(coefficients))
    products, listed, terms, factors = (np.array(each, dtype=np.int64) for each in lists)
    return Program(kinds, degree, events, products, listed.reshape(-1, 5), terms, factors)
