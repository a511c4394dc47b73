"""How far the mean of a sample can stray by chance."""

from collections.abc import Callable
from math import exp, log

import numpy as np

from exact.basics.arrays import Array


def turning_point(reached: Callable[[float], bool], low: float, high: float) -> float:
    """Where `reached` turns true, going from `low` to `high`."""
    for _ in range(32):
        middle = (low + high) / 2
        low, high = (low, middle) if reached(middle) else (middle, high)
    return high


def mean_band(wins: Array, chances: Array, size: int, alpha: float) -> tuple[float, float]:
    """Bounds that the mean of `size` wins leaves with chance `alpha` at most.

    Chernoff's bound holds at any size, where a normal band fails for long-odds bets.
    """
    wins, chances = wins[chances > 0], chances[chances > 0]
    spread = float(wins.max() - wins.min())

    def edge(sign: int) -> float:
        def tilted(strength: float) -> tuple[float, float]:
            exponents = sign * exp(strength) * wins / spread
            weights = chances * np.exp(exponents - exponents.max())
            shares = weights / weights.sum()
            divergence = shares @ (exponents - exponents.max()) - log(weights.sum())
            return float(shares @ wins), float(divergence)

        strength = turning_point(lambda it: size * tilted(it)[1] >= log(2 / alpha), -25, 25)
        return tilted(strength)[0]

    return (edge(-1), edge(1)) if spread else (float(wins[0]), float(wins[0]))
