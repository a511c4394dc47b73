"""The events of several questions as one polynomial, with as few terms as will give them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.engine.events import Event, as_asked, event_polynomial
from exact.engine.polynomial import Polynomial
from exact.rules.conditions.terms import Questions
from exact.rules.position import Felt
from exact.rules.tableau import Tableau


@dataclass(frozen=True)
class Recipe:
    """How one question's counts follow from rows of the stack, and from the number of deals.

    Usually each event but the last has a row, and the last count is all the deals minus the others.
    Three events may instead have one row for the event that is `apart`, and one for the difference
    of the other two. Banker less Player has half the terms of either, so that is quicker.
    """

    rows: tuple[int, ...]
    apart: int | None

    def counts(self, found: Sequence[Any], deals: Any) -> list[Any]:
        if self.apart is None:
            own = [found[row] for row in self.rows]
            return [*own, deals - sum(own)]
        alone, difference = found[self.rows[0]], found[self.rows[1]]
        both = deals - alone
        # Half their sum, without the sum itself, which might not fit in int64.
        first = (both >> 1) + (difference >> 1) + (both & 1)
        counts = [first, both - first]
        counts.insert(self.apart, alone)
        return counts


def shortest_rows(events: Array) -> tuple[Array, int | None]:
    """The rows with the fewest terms that give these events, and the `apart` of their recipe."""
    choices: list[tuple[Array, int | None]] = [(events[:-1], None)]
    if len(events) == 3:
        for apart in range(3):
            first, second = np.delete(events, apart, axis=0)
            choices.append((np.array([events[apart], first - second]), apart))
    return min(choices, key=lambda choice: np.count_nonzero(choice[0]))


class Stack:
    """Several questions on values, or on ranks, as one polynomial. Equal rows are kept once.

    Attributes:
        polynomial: The rows to evaluate for a shoe.
        events: For each question, its events.
        recipes: For each question, how its events' counts follow from the rows' values.
    """

    def __init__(
        self, tableau: Tableau, felt: Felt, depth: int, asked: tuple[Questions, ...]
    ) -> None:
        self.is_short = depth < felt.count(None)
        self.events: list[list[Event]] = []
        self.recipes: list[Recipe] = []
        places: dict[bytes, int] = {}
        for questions in asked:
            events, own = event_polynomial(tableau, felt, depth, as_asked(questions, self.is_short))
            rows, apart = shortest_rows(own.coefficients)
            self.events.append(events)
            own_places = tuple(places.setdefault(row.tobytes(), len(places)) for row in rows)
            self.recipes.append(Recipe(own_places, apart))
        shape = len(places), own.coefficients.shape[1]
        coefficients = np.frombuffer(b"".join(places), np.int64).reshape(shape)
        self.polynomial = Polynomial(coefficients, own.degree, own.width)


stack_of = lru_cache(maxsize=128)(Stack)
