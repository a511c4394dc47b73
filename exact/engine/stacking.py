"""The events of several questions as one polynomial, with as few terms as will give them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.engine.polynomial import Polynomial


@dataclass(frozen=True)
class _Recipe:
    """How one question's counts follow from rows of the stack, and from the number of deals.

    The last event is what the others leave. Or else there are three events, and the rows are the
    one that is `apart` and the difference of the other two: Banker less Player has half the terms
    of either, since so many sets of cards favour neither.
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


def _shortest(events: Array) -> tuple[Array, int | None]:
    choices: list[tuple[Array, int | None]] = [(events[:-1], None)]
    for apart in range(3) if len(events) == 3 else ():
        first, second = np.delete(events, apart, axis=0)
        choices.append((np.array([events[apart], first - second]), apart))
    return min(choices, key=lambda choice: np.count_nonzero(choice[0]))


class Stack:
    """Each of `parts` has events that share out all the deals. Equal rows are kept once."""

    def __init__(self, parts: Sequence[Polynomial]) -> None:
        places: dict[bytes, int] = {}
        self.recipes = []
        for part in parts:
            rows, apart = _shortest(part.coefficients)
            own = tuple(places.setdefault(row.tobytes(), len(places)) for row in rows)
            self.recipes.append(_Recipe(own, apart))
        shape = len(places), parts[0].coefficients.shape[1]
        coefficients = np.frombuffer(b"".join(places), np.int64).reshape(shape)
        self.polynomial = Polynomial(coefficients, parts[0].degree, parts[0].width)

    def counts(self, found: Sequence[Any], deals: Any) -> list[list[Any]]:
        """From the value of each row of `polynomial`, each part's count of each event."""
        return [recipe.counts(found, deals) for recipe in self.recipes]
