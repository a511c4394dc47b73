"""Tests of observed counts. These are floating point: they judge samples and give no odds."""

from functools import cache
from math import exp, log, sqrt
from statistics import NormalDist

import mpmath
import numpy as np

from exact.basics.arrays import Array
from exact.basics.bounds import turning_point

POWER = 0.9  # "would have shown" means nine times in ten
LEAST_EXPECTED = 5


def chi_square_tail(statistic: float, freedom: int) -> float:
    return float(mpmath.gammainc(freedom / 2, statistic / 2, regularized=True))


def low_chi_square_tail(statistic: float, freedom: int) -> float:
    """Chernoff's bound on the chance of so small a statistic, for any degrees of freedom."""
    ratio = max(statistic / freedom, 1e-300)
    return 1.0 if ratio >= 1 else exp(freedom / 2 * (1 - ratio + log(ratio)))


def least_of(p_values: list[float]) -> float:
    """One p-value for several tries at one question: the least, times their number (Bonferroni)."""
    return min(len(p_values) * min(p_values), 1)


def allowing(statistic: float, freedom: int, size: float, drift: float) -> float:
    """The p-value of a chi-square statistic when the truth may lie `drift` from the fair.

    The statistic is `size` times a squared distance, so by the triangle inequality a drift adds
    at most `drift * sqrt(size)` to its root.
    """
    return chi_square_tail(max(sqrt(statistic) - drift * sqrt(size), 0) ** 2, freedom)


def pooled(chances: Array, size: float) -> Array:
    """A pool for each cell, rarest together, such that every pool expects enough."""
    # With few cells, one sparse cell is most of the statistic, and needs more.
    least = LEAST_EXPECTED * (2 if np.count_nonzero(chances) < 10 else 1)
    pools, pool, expected = np.zeros(len(chances), dtype=int), 0, 0.0
    for cell in np.argsort(chances, kind="stable"):
        pools[cell], expected = pool, expected + chances[cell] * size
        if expected >= least:
            pool, expected = pool + 1, 0.0
    return np.minimum(pools, max(pool - 1, 0))


def goodness_of_fit(counts: Array, chances: Array, drift: float) -> float | None:
    """The p-value of the counts, or None where they are too few to test."""
    counts = counts.astype(float)
    if counts[chances == 0].any():
        return 0.0
    size = counts.sum()
    pools = pooled(chances, size)
    if not pools.max():
        return None
    observed, expected = np.bincount(pools, counts), np.bincount(pools, chances) * size
    return allowing(((observed - expected) ** 2 / expected).sum(), int(pools.max()), size, drift)


def independence(table: Array, drift: float) -> float | None:
    """The p-value of a square table's rows being independent of its columns."""
    size = float(table.sum())
    common = np.minimum(table.sum(axis=0), table.sum(axis=1)) ** 2.0 >= LEAST_EXPECTED * max(
        size, 1
    )
    if common.sum() < 2:
        return None
    table = table[np.ix_(common, common)].astype(float)
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    if not expected.all():
        return 0.0
    return allowing(((table - expected) ** 2 / expected).sum(), (len(table) - 1) ** 2, size, drift)


def homogeneity(table: Array, drift: float) -> float | None:
    """The p-value of a table's rows being alike. Rows with too few counts are left out."""
    table = table[:, table.sum(axis=0) > 0].astype(float)
    rarest = table.sum(axis=0).min() / table.sum()
    table = table[table.sum(axis=1) * rarest >= 2 * LEAST_EXPECTED]
    if min(table.shape) < 2 or not table.sum(axis=0).all():
        return None
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    return allowing(((table - expected) ** 2 / expected).sum(), freedom, table.sum(), drift)


def exact_fit(counts: Array, chances: Array, drift: float) -> float:
    """For up to three cells: the chance of so large a chi-square, summed over every outcome.

    The chi-square curve's far tail is too thin for small samples.
    """
    rarest_first = [cell for cell in np.argsort(chances) if chances[cell]]
    counts, chances = counts[rarest_first].astype(float), chances[rarest_first]
    size, expected = int(counts.sum()), counts.sum() * chances
    reach = max(sqrt(((counts - expected) ** 2 / expected).sum()) - drift * sqrt(size), 0)
    # By cell and count: its part of the statistic, and of the logarithm of an outcome's chance.
    every = np.arange(size + 1)
    factorials = np.append(0, np.cumsum(np.log(every[1:])))
    squares = (every - expected[:, None]) ** 2 / expected[:, None]
    logs = every * np.log(chances)[:, None] - factorials
    # Outcomes further out than this are rarer than 1e-20 all together.
    spans = np.ix_(*(every[abs(every - it) <= 10 * sqrt(it) + 21] for it in expected[:-1]))
    rest = size - np.asarray(sum(spans))
    cells = [*spans, np.maximum(rest, 0)]
    statistic = sum(squares[cell][count] for cell, count in enumerate(cells))
    logarithm = sum(logs[cell][count] for cell, count in enumerate(cells)) + factorials[size]
    is_as_far = (rest >= 0) & (statistic >= reach**2 * (1 - 1e-12))
    return min(float(np.exp(np.asarray(logarithm)[is_as_far]).sum()), 1)


@cache
def detectable(freedom: int, alpha: float) -> float:
    """The hands times squared distance that a chi-square test catches with POWER.

    The noncentral distribution is by Sankaran's approximation.
    """
    critical = turning_point(
        lambda value: chi_square_tail(value, freedom) < alpha, 0, 5 * freedom + 200
    )

    def caught(shift: float) -> bool:
        mean, half_variance = freedom + shift, freedom + 2 * shift
        h = 1 - 2 / 3 * mean * (freedom + 3 * shift) / half_variance**2
        p, m = half_variance / mean**2, (h - 1) * (1 - 3 * h)
        centre = 1 + h * p * (h - 1 - (2 - h) * m * p / 2)
        score = ((critical / mean) ** h - centre) / (h * sqrt(2 * p) * (1 + m * p / 2))
        return 1 - NormalDist().cdf(score) >= POWER

    return turning_point(caught, 0, 5 * freedom + 500)
