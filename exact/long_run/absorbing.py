"""Play that goes on until it stops by itself, as an absorbing Markov chain in floats.

The matrix Q holds the chance of moving from each state to each other; what a row lacks is the
chance of stopping. The mean visits v to each state solve v = start + v Q, a sparse linear system.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import exp, expm1, inf, log, log1p, sqrt
from typing import Any, NamedTuple

import numpy as np

from exact.basics.arrays import Array

Solver = Callable[..., Array]


class Moves(NamedTuple):
    """From each of the `sources` to its target, with the same chance."""

    sources: Array
    targets: Array
    chance: float


class AbsorbingChain:
    """States numbered from 0 to `size` - 1, of which `start` is the first to be visited."""

    def __init__(self, size: int, start: int, moves: Sequence[Moves]) -> None:
        self._size, self._start, self._moves = size, start, moves

    @cached_property
    def _reachable(self) -> tuple[Array, Any]:
        """The states that play can reach, in order, and Q among them."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import breadth_first_order

        moves = csr_array((self._size, self._size))
        for sources, targets, chance in self._moves:
            moves += csr_array((np.full(len(sources), chance), (sources, targets)), moves.shape)
        states = np.sort(breadth_first_order(moves, self._start, return_predecessors=False))
        return states, moves[states][:, states]

    def _solver(self, growth: float = 1) -> Solver:
        """Solves v = arrivals + growth v Q; or, with trans="T", w = costs + growth Q w."""
        from scipy.sparse import identity
        from scipy.sparse.linalg import splu

        states, moves = self._reachable
        # With pivots on the diagonal, every term has one sign, so small chances keep their digits.
        # Of SuperLU's orderings, this one fills these matrices least by far.
        factors = splu(
            (identity(len(states)) - growth * moves.T).tocsc(),
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            options={"SymmetricMode": True},
        )
        solver: Solver = factors.solve
        return solver

    @cached_property
    def _solve(self) -> Solver:
        return self._solver()

    @property
    def _arrivals(self) -> Array:
        arrivals: Array = (self._reachable[0] == self._start).astype(float)
        return arrivals

    def visits(self) -> Array:
        """The mean number of visits to each state."""
        visits = np.zeros(self._size)
        visits[self._reachable[0]] = np.maximum(self._solve(self._arrivals), 0)
        return visits

    def longest_wait_by_solving(self) -> float:
        """A bound on the mean number of moves that remain, from any state. It may be infinite."""
        states, moves = self._reachable
        try:
            waits = self._solve(np.ones(len(states)), trans="T")
        except RuntimeError:  # the matrix is singular, so some play never stops
            return inf
        # Whatever the solver's error, each move takes at least this much off the figure found.
        least_fall = float((waits - moves @ waits).min())
        return float(waits.max()) / least_fall if least_fall > 0 and waits.min() > 0 else inf

    def longest_wait_by_stepping(self, most_moves: int) -> float:
        """The same with no solving: if half of all play stops within n moves, the bound is 2n."""
        states, moves = self._reachable
        going_on = np.ones(len(states))
        for count in range(1, most_moves + 1):
            if (going_on := moves @ going_on).max() <= 1 / 2:
                return 2 * count
        return inf

    def _log_growth(self, rate: float) -> float:
        """The logarithm of the mean of exp(rate * length), where the length is in moves.

        That mean is 1 + (z - 1) times the sum of the visits, if each move multiplies them by
        z = exp(rate). Where the mean is infinite, some of those visits come out below zero.
        """
        visits = self._solver(exp(rate))(self._arrivals)
        return log1p(expm1(rate) * float(visits.sum())) if visits.min() >= 0 else inf

    def mean_length_band(self, trials: int, alpha: float) -> tuple[float, float]:
        """Bounds that the mean length of so many trials leaves with chance `alpha` at most.

        This is Chernoff's bound, which holds at any rate for any shape. The variance serves only
        to choose a good rate.
        """
        visits = self._solve(self._arrivals)
        mean = float(visits.sum())
        variance = 2 * float(self._solve(visits).sum()) - mean - mean**2
        level = log(2 / alpha) / trials

        def edge(rate: float) -> float:
            while (growth := self._log_growth(rate)) == inf:
                rate /= 2
            return (growth + level) / rate

        # At a steeper rate, the mean of exp(-rate * length) could be lost in rounding.
        rate = min(sqrt(2 * level / max(variance, 1)), 10 / mean)
        return max(edge(-rate), 1), edge(rate)
