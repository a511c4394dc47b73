"""The sum of many coups, with no bankroll to stop the bettor."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from math import prod

from exact.long_run.fourier import fits_a_grid, sum_in_floats
from exact.long_run.spreads import Counted, Spread
from exact.long_run.steps import Steps, Sum

# In bits multiplied. The first takes about a second, and keeps at most 150 MB.
EXACT_WORK = 3_600_000_000
_BITS_OF_OVERHEAD, _BITS_OF_A_WEIGHT = 2000, 60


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


def _counts(steps: Steps, coups: int) -> Iterator[tuple[int, int]]:
    return zip(steps.sizes, steps.weights, strict=True) if coups == 1 else _power(steps, coups)


def exact_work_up_to(total: Sum, highest: int) -> int:
    """About the bits that `counted_up_to` multiplies."""
    below = max((highest - total.least) // total.spacing + 1, 1)
    work, sums, all_bits = 0, 1, _BITS_OF_OVERHEAD
    for at, (steps, coups) in enumerate(total.parts):
        own_sums, bits = min(below, steps.most_sums(coups)), coups * (steps.total - 1).bit_length()
        all_bits += bits
        if coups > 1:
            work += own_sums * max(len(steps.sizes), 3) * (bits + _BITS_OF_OVERHEAD)
        if at:
            work += sums * own_sums * all_bits * (bits // _BITS_OF_A_WEIGHT + 1)
        sums = min(sums * own_sums, below)
    return work


def counted_up_to(total: Sum, highest: int) -> Counted:
    """The exact count of each result, at least as far up as `highest`."""
    room, counts = highest - total.least, {0: 1}
    for steps, coups in total.parts:
        before, counts = counts, defaultdict(int)
        for place, count in _counts(steps, coups):
            if place - coups * steps.sizes[0] > room:
                break
            for other, its_count in before.items():
                counts[place + other] += count * its_count
    deals = prod(steps.total**coups for steps, coups in total.parts)
    return Counted.of(sorted(counts.items()), deals)


def _highest_needed(total: Sum, tail: float) -> int:
    return max(total.reach(1, tail), 0)


def can_sum(total: Sum, tail: float) -> bool:
    """Whether `spread_of` is sure to manage."""
    return exact_work_up_to(total, _highest_needed(total, tail)) <= EXACT_WORK or fits_a_grid(total)


def spread_of(total: Sum, tail: float, exact_work: int = EXACT_WORK) -> Spread:
    """The spread of the sum, exact where that is cheap.

    No quantile may be asked for within `tail` of the top.
    """
    highest = _highest_needed(total, tail)
    if total.variance and exact_work_up_to(total, highest) > exact_work:
        return sum_in_floats(total)
    return counted_up_to(total, highest)


def sum_of(steps: Steps, coups: int, tail: float, exact_work: int = EXACT_WORK) -> Spread:
    """`spread_of`, for coups that are all of one kind."""
    return spread_of(Sum(((steps, coups),)), tail, exact_work)
