"""The chance that a sum ends at or below some result, to several figures however small it is.

The transform of `fourier` gives each chance to about 1e-13, which says nothing of one near 1e-17.
So the coups are tilted first: each step's chance is multiplied by exp(-rate * step), with the rate
at which the result in question becomes the mean. Chances near the mean are large, and come out to
many figures. Every path to one sum was multiplied by the same factor, so the tilt can be undone.
"""

from bisect import bisect_right
from fractions import Fraction
from math import exp, ldexp
from typing import NamedTuple

import numpy as np

from exact.basics.approximate import EPSILON, Approximate, Number, as_chance
from exact.basics.arrays import Array
from exact.basics.bounds import turning_point
from exact.long_run.fourier import fits_a_grid, sum_in_floats
from exact.long_run.steps import Steps, Sum
from exact.long_run.sums import EXACT_WORK, counted_up_to, exact_work_up_to

LEAST_CHANCE = 1e-300  # floats end soon after
_EXACT_WORK = EXACT_WORK // 4  # both tails together take well under a second
_LOG_RATES = (-120, 10)  # wide enough for any stakes within the limits
_WEIGHT_BITS = 200  # a tilted chance below 2 to minus this is dropped


class _Tilted(NamedTuple):
    """A true chance is the tilted one times exp(log_scale + rate * (result - least result))."""

    total: Sum
    rate: float
    log_scale: float
    log_error: float


def _above_the_least(steps: Steps) -> Array:
    return np.array([size - steps.sizes[0] for size in steps.sizes], float)


def _tilted_logs(steps: Steps, rate: float) -> tuple[Array, float]:
    """The logarithm of each chance times its factor, and that of their sum."""
    logs = np.log(steps.chances) - rate * _above_the_least(steps)
    return logs, float(np.logaddexp.reduce(logs))


def _mean_above_the_least(total: Sum, rate: float) -> float:
    mean = 0.0
    for steps, coups in total.parts:
        logs, log_sum = _tilted_logs(steps, rate)
        mean += coups * float(np.exp(logs - log_sum) @ _above_the_least(steps))
    return mean


def _tilted_to(total: Sum, place: int) -> _Tilted:
    """The sum, tilted down until its mean is just above `place`. It is never tilted up."""
    # No rate makes the mean as low as the least result, so aim between two results.
    aim = place - total.least + total.spacing / 2
    rate = exp(turning_point(lambda it: _mean_above_the_least(total, exp(it)) <= aim, *_LOG_RATES))
    parts, log_scale, log_error = [], 0.0, 0.0
    for steps, coups in total.parts:
        logs, log_sum = _tilted_logs(steps, rate)
        weights = [int(ldexp(exp(it - log_sum), _WEIGHT_BITS)) for it in logs]
        kept = [at for at, weight in enumerate(weights) if weight]
        sizes = tuple(steps.sizes[at] for at in kept)
        parts.append((Steps(steps.unit, sizes, tuple(weights[at] for at in kept)), coups))
        log_scale += coups * log_sum
        log_error += coups * (len(logs) + 8) * EPSILON * (1 + float(abs(logs[kept]).max()))
    return _Tilted(Sum(tuple(parts)), rate, log_scale, log_error)


def _is_quick_exactly(total: Sum, place: int) -> bool:
    return not total.least <= place < total.most or exact_work_up_to(total, place) <= _EXACT_WORK


def can_find_at_most(total: Sum, place: int) -> bool:
    """Whether `chance_at_most` is sure to manage."""
    return _is_quick_exactly(total, place) or fits_a_grid(_tilted_to(total, place).total)


def tail_in_floats(total: Sum, place: int) -> Number:
    """`chance_at_most`, for a place from the least result up."""
    place -= (place - total.least) % total.spacing
    tilted = _tilted_to(total, place)
    spread = sum_in_floats(tilted.total)
    count = bisect_right(spread.places, place)
    share = spread.faded_share(count, tilted.rate * tilted.total.spacing)
    if count:  # it is a lower place only if the tilted sum cannot reach this one
        place = spread.places[count - 1]
    undone = tilted.rate * (place - total.least)
    scale = exp(tilted.log_scale + undone)
    error = 2 * spread.error + abs(share) * (tilted.log_error + 64 * EPSILON * (undone + 1))
    return as_chance(Approximate(scale * share, 2 * scale * error + LEAST_CHANCE))


def chance_at_most(total: Sum, place: int) -> Number:
    """The chance of that result or a lower one: exact where that is cheap."""
    if not total.least <= place < total.most:
        return Fraction(place >= total.most)
    if _is_quick_exactly(total, place):
        return counted_up_to(total, place).at_most(place)
    return tail_in_floats(total, place)
