"""The sum of many coups, with no bankroll to stop the bettor."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import takewhile

from exact.long_run.fourier import fits_a_grid, sum_in_floats
from exact.long_run.spreads import Counted, Spread
from exact.long_run.steps import Steps

# In bits multiplied. The first takes about a second, and keeps at most 150 MB.
EXACT_WORK = 3_600_000_000
_BITS_OF_OVERHEAD = 2000


def _power(steps: Steps, coups: int) -> Iterator[tuple[int, int]]:
    """Each sum with its count, from the least up, by J. C. P. Miller's rule for a power.

    If Q is P to the power n, then P Q' = n P' Q. Matching terms gives each of Q's coefficients from
    earlier ones: k p[0] q[k] is the sum over j of (n j - (k - j)) p[j] q[k - j].
    """
    least, first = steps.sizes[0], steps.weights[0]
    sizes_above_the_least = (size - least for size in steps.sizes[1:])
    others = list(zip(sizes_above_the_least, steps.weights[1:], strict=True))
    pending, due = {0: 0}, [0]
    while due:
        above = heappop(due)
        gathered = pending.pop(above)
        count = gathered // (above * first) if above else first**coups
        if not count:
            continue
        yield coups * least + above, count
        for size, weight in others:
            if above + size not in pending:
                pending[above + size] = 0
                heappush(due, above + size)
            pending[above + size] += (coups * size - above) * weight * count


def _highest_needed(steps: Steps, coups: int, tail: float) -> int:
    return max(steps.reach(coups, 1, tail), 0)


def _exact_work(steps: Steps, coups: int, tail: float) -> int:
    below = (_highest_needed(steps, coups, tail) - coups * steps.sizes[0]) // steps.spacing + 1
    bits = coups * steps.total.bit_length() + _BITS_OF_OVERHEAD
    return max(min(below, steps.most_sums(coups)), 1) * max(len(steps.sizes), 3) * bits


def can_sum(steps: Steps, coups: int, tail: float) -> bool:
    """Whether `sum_of` is sure to manage."""
    return coups == 1 or _exact_work(steps, coups, tail) <= EXACT_WORK or fits_a_grid(steps, coups)


def sum_of(steps: Steps, coups: int, tail: float, exact_work: int = EXACT_WORK) -> Spread:
    """The spread of the sum of so many coups, exact where that is cheap.

    No quantile may be asked for within `tail` of the top.
    """
    if coups == 1:
        return Counted.of(zip(steps.sizes, steps.weights, strict=True), steps.total)
    if len(steps.sizes) == 1:
        return Counted.of([(coups * steps.sizes[0], 1)], 1)
    if _exact_work(steps, coups, tail) > exact_work:
        return sum_in_floats(steps, coups)
    highest = _highest_needed(steps, coups, tail)
    counts = takewhile(lambda each: each[0] <= highest, _power(steps, coups))
    return Counted.of(counts, steps.total**coups)
