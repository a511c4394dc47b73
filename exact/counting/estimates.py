"""Means, risks and their standard errors, over sampled shoes."""

from dataclasses import dataclass
from fractions import Fraction
from math import exp, sqrt
from typing import NamedTuple

import numpy as np

from exact.basics.arrays import Array


class PerShoe(NamedTuple):
    """The totals for one way of betting. Each has a row a shoe, and a column a cut card."""

    shoes: Array  # all ones
    coups: Array
    coups_bet: Array  # with at least one counted bet on them
    bets: Array  # the counted bets that were made
    counted_units: Array  # what those win
    units: Array  # the same, with the main bets
    square: Array  # its mean over the shoes is that of the square of a shoe's result

    def moments(self) -> Array:
        """For each cut card, a matrix: the product of each two totals, summed over the shoes."""
        totals = np.array(self).transpose(2, 0, 1).copy()
        moments: Array = np.einsum("cas,cbs->cab", totals, totals)
        return moments


_SHOES, _COUPS, _COUPS_BET, _BETS, _COUNTED_UNITS, _UNITS, _SQUARE = range(len(PerShoe._fields))


def _means(moments: Array) -> list[float]:
    return [float(total / moments[_SHOES, _SHOES]) for total in moments[_SHOES]]


def _error(moments: Array, slopes: dict[int, float]) -> float:
    """The standard error of a function of the means, from its slope in each: the delta method."""
    shoes, means = moments[_SHOES, _SHOES], _means(moments)
    variance = sum(
        slopes[one] * slopes[other] * (moments[one, other] / shoes - means[one] * means[other])
        for one in slopes
        for other in slopes
    )
    return sqrt(max(variance, 0) / (shoes - 1))


def _ratio(moments: Array, top: int, bottom: int) -> tuple[float, float]:
    """The ratio of two means, and its standard error."""
    means = _means(moments)
    if not means[bottom]:
        return 0.0, 0.0
    ratio = means[top] / means[bottom]
    return ratio, _error(moments, {top: 1 / means[bottom], bottom: -ratio / means[bottom]})


def _standard_deviation(moments: Array) -> tuple[float, float]:
    """That of one shoe's result, and its standard error."""
    means = _means(moments)
    if (variance := means[_SQUARE] - means[_UNITS] ** 2) <= 0:
        return 0.0, 0.0
    deviation = sqrt(variance)
    return deviation, _error(moments, {_SQUARE: 0.5, _UNITS: -means[_UNITS]}) / deviation


def _ruin(mean: float, deviation: float, bankroll: Fraction) -> float:
    """The chance that Brownian motion with this mean and deviation ever falls by the bankroll."""
    if not deviation:
        return float(mean < 0)
    return exp(-2 * mean * bankroll / deviation**2) if mean > 0 else 1.0


def coups_per_shoe(moments: Array) -> tuple[float, float]:
    """The mean, and its standard error."""
    return _ratio(moments, _COUPS, _SHOES)


@dataclass(frozen=True)
class Earnings:
    """What a way of betting wins and risks. A name that ends in "error" is a standard error.

    Attributes:
        units_per_shoe, units_per_100_hands: The mean win, less the cost of any main bet.
        bet_frequency: The share of hands on which the count calls for a bet.
        mean_edge: The bettor's edge on those bets, without any main bet.
        sd_per_shoe: The standard deviation of one shoe's result.
        desirability: 1,000 times the mean, over the standard deviation, for one hand dealt. It is
            None if nothing is ever staked.
        n0: The hands after which the mean win equals one standard deviation. It is None unless the
            mean is above zero.
        ruin: Roughly, the chance of ever losing the bankroll. It is None if none was given.
    """

    units_per_shoe: float
    standard_error: float
    units_per_100_hands: float
    units_per_100_hands_error: float
    bet_frequency: float
    bet_frequency_error: float
    mean_edge: float
    mean_edge_error: float
    sd_per_shoe: float
    sd_per_shoe_error: float
    desirability: float | None
    n0: float | None
    ruin: float | None

    @classmethod
    def of(cls, moments: Array, bankroll: Fraction | None) -> "Earnings":
        """From one of the matrices of `PerShoe.moments`, summed over every batch."""
        mean, mean_error = _ratio(moments, _UNITS, _SHOES)
        per_hand, per_hand_error = _ratio(moments, _UNITS, _COUPS)
        deviation, deviation_error = _standard_deviation(moments)
        deviation_a_hand = deviation / sqrt(_means(moments)[_COUPS])
        return cls(
            mean,
            mean_error,
            100 * per_hand,
            100 * per_hand_error,
            *_ratio(moments, _COUPS_BET, _COUPS),
            *_ratio(moments, _COUNTED_UNITS, _BETS),
            deviation,
            deviation_error,
            desirability=1000 * per_hand / deviation_a_hand if deviation else None,
            n0=(deviation_a_hand / per_hand) ** 2 if per_hand > 0 else None,
            ruin=None if bankroll is None else _ruin(mean, deviation, bankroll),
        )
