"""Means and standard errors over sampled shoes."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from exact.basics.arrays import Array

_SHOES, _COUPS, _BETS, _UNITS = range(4)


def moments_of(coups: Array, bets: Array, units: Array) -> Array:
    """From a row a shoe and a column a cut: for each cut, the sums of all products of two."""
    figures = np.array([np.ones(units.shape), coups, bets, units]).transpose(2, 0, 1).copy()
    moments: Array = np.einsum("cas,cbs->cab", figures, figures)
    return moments


def _ratio(moments: Array, top: int, bottom: int) -> tuple[float, float]:
    """A ratio of two sums over shoes, and its standard error by the delta method."""
    shoes, whole = moments[_SHOES, _SHOES], moments[_SHOES, bottom]
    if not whole:
        return 0.0, 0.0
    ratio = moments[_SHOES, top] / whole
    squares = (
        moments[top, top] - 2 * ratio * moments[top, bottom] + ratio**2 * moments[bottom, bottom]
    )
    return float(ratio), float(sqrt(max(squares, 0) * shoes / (shoes - 1)) / whole)


def coups_per_shoe(moments: Array) -> tuple[float, float]:
    """The mean, and its standard error."""
    return _ratio(moments, _COUPS, _SHOES)


@dataclass(frozen=True)
class Winnings:
    """What a way of betting wins. Each estimate is followed by its standard error."""

    units_per_shoe: float
    standard_error: float
    units_per_100_hands: float
    units_per_100_hands_error: float
    bet_frequency: float
    bet_frequency_error: float
    mean_edge: float  # the bettor's, over the bets made
    mean_edge_error: float

    @classmethod
    def of(cls, moments: Array) -> "Winnings":
        per_hand, error = _ratio(moments, _UNITS, _COUPS)
        return cls(
            *_ratio(moments, _UNITS, _SHOES),
            100 * per_hand,
            100 * error,
            *_ratio(moments, _BETS, _COUPS),
            *_ratio(moments, _UNITS, _BETS),
        )
