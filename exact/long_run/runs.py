"""Runs of one result in many independent coups. A run is a state machine with no money."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np

from exact.basics.approximate import EPSILON, Approximate, Number, as_chance

MOST_COUPS_EXACTLY = 200  # more take over a second in whole numbers
_NO_RUN, _REACHED = 0, 1  # states; the others are runs in progress
_Flow = tuple[int, int, Fraction]  # from a state, to a state, with a chance


@dataclass(frozen=True)
class RunChances:
    """The chances of one coup: of adding to each kind of run, and of being skipped."""

    hits: Sequence[Fraction]
    skipped: Fraction

    def _flows(self, length: int, counts_all: bool) -> Iterator[_Flow]:
        """A run that reaches `length` adds to _REACHED. Play then goes on if `counts_all`."""

        def state(kind: int, run: int) -> int:
            return _REACHED + kind * length + run

        yield _REACHED, _REACHED, Fraction(1)
        runs = [(kind, run) for kind in range(len(self.hits)) for run in range(1, length + 1)]
        for kind, run in [(-1, 0), *runs]:
            source = state(kind, run) if run else _NO_RUN
            yield source, source, self.skipped
            yield source, _NO_RUN, 1 - self.skipped - sum(self.hits)
            for hit, chance in enumerate(self.hits):
                longer = run + 1 if hit == kind else 1
                if longer == length:
                    yield source, _REACHED, chance
                if longer < length or counts_all:
                    yield source, state(hit, min(longer, length)), chance

    def _reached(self, length: int, coups: int, counts_all: bool) -> Number:
        flows, size = list(self._flows(length, counts_all)), 2 + len(self.hits) * length
        if coups > MOST_COUPS_EXACTLY:
            matrix = np.zeros((size, size))
            for source, target, chance in flows:
                matrix[source, target] += float(chance)
            found = float(np.linalg.matrix_power(matrix, coups)[_NO_RUN, _REACHED])
            # Every term is positive, so each coup adds at most `size` roundings, in proportion.
            return Approximate(found, 2 * found * coups * (size + 4) * EPSILON + 1e-300)
        scale = lcm(*(chance.denominator for _, _, chance in flows))
        weights = [(source, target, int(chance * scale)) for source, target, chance in flows]
        counts = [1] + [0] * (size - 1)
        for _ in range(coups):
            before, counts = counts, [0] * size
            for source, target, weight in weights:
                counts[target] += before[source] * weight
        return Fraction(counts[_REACHED], scale**coups)

    def at_least_one(self, length: int, coups: int) -> Number:
        """The chance of a run of that length or more."""
        return as_chance(self._reached(length, coups, counts_all=False))

    def mean_count(self, length: int, coups: int) -> Number:
        """The mean number of runs of that length or more."""
        return self._reached(length, coups, counts_all=True)

    def next_run_reaches(self, length: int) -> Fraction:
        """The chance for the run that starts with the next coup that is not skipped."""
        return sum(((hit / (1 - self.skipped)) ** length for hit in self.hits), Fraction(0))
