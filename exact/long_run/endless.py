"""Play with a bankroll until ruin or the goal, however long that takes.

The mean number of visits to each place solves a linear system: a place's visits are those that lead
to it, and one more for the start. Every figure follows from the visits.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import lcm

import numpy as np

from exact.basics.approximate import EPSILON, Approximate, linear
from exact.basics.arrays import Array
from exact.long_run.barriers import Barriers, Ending
from exact.long_run.spreads import Counted, Listed
from exact.long_run.steps import Steps, TooMuchWork

_EXACT_WORK = 300_000  # in operations on small fractions, which takes about a second
_MOST_NUMBERS, _FLOAT_WORK = 45_000_000, 30_000_000_000
_WIDEST_BLOCK, _NARROWEST_BLOCK = 2500, 32
_BEYOND_THE_FAR_GOAL = 1e-12  # the chance of which a goal that stands in for none takes no account


def _band(steps: Steps, count: int) -> tuple[int, int]:
    """How far down and up a step can go and still land among `count` places."""
    inside = [0, *(size for size in steps.sizes if abs(size) < count)]
    return -min(inside), max(inside)


def _is_cheap(steps: Steps, count: int) -> bool:
    """Whether so many places can be solved exactly in about a second."""
    down, up = _band(steps, count)
    thousands_of_bits = count * steps.total.bit_length() // 1000
    each_place = (down + 1) * (up + 1) + len(steps.sizes)
    return count * each_place * (2 + thousands_of_bits**2) <= _EXACT_WORK


def _exact_visits(steps: Steps, count: int, start: int) -> list[Fraction]:
    """The mean visits to each place, by Gauss's elimination, which stays within the band."""
    rows = [defaultdict(Fraction, {place: Fraction(1)}) for place in range(count)]
    for place, row in enumerate(rows):
        for size, weight in zip(steps.sizes, steps.weights, strict=True):
            if 0 <= place - size < count:
                row[place - size] -= Fraction(weight, steps.total)
    visits, up = [Fraction(place == start) for place in range(count)], _band(steps, count)[1]
    for place, row in enumerate(rows):
        pivot = row.pop(place)
        visits[place] /= pivot
        for other in row:
            row[other] /= pivot
        for later in range(place + 1, min(place + up + 1, count)):
            if factor := rows[later].pop(place, 0):
                visits[later] -= factor * visits[place]
                for other, entry in row.items():
                    rows[later][other] -= factor * entry
    for place in reversed(range(count)):
        visits[place] -= sum(entry * visits[other] for other, entry in rows[place].items())
    return visits


def _exits(steps: Steps, count: int) -> Iterator[tuple[int, int, range]]:
    """Each step and its weight, with the places from which it ends the play."""
    for size, weight in zip(steps.sizes, steps.weights, strict=True):
        near_the_bottom, near_the_top = range(min(-size, count)), range(max(count - size, 0), count)
        yield size, weight, near_the_bottom if size < 0 else near_the_top


def _counted(steps: Steps, low: int, count: int) -> Ending:
    """Solve the play exactly, for `count` places from `low` up."""
    visits, ends = _exact_visits(steps, count, -low), defaultdict[int, Fraction](Fraction)
    for size, weight, places in _exits(steps, count):
        for place in places:
            ends[low + place + size] += visits[place] * weight / steps.total
    total = lcm(*(chance.denominator for chance in ends.values()))
    counts = ((place, int(chance * total)) for place, chance in sorted(ends.items()) if chance)
    return Ending(Counted.of(counts, total), sum(visits, Fraction(0)))


def _block(steps: Steps, count: int) -> int:
    return min(max(*_band(steps, count), _NARROWEST_BLOCK), count)


def _is_quick(steps: Steps, count: int) -> bool:
    """Whether so many places can be solved in floats, within the limits of work."""
    block = _block(steps, count)
    exits = sum(min(abs(size), count) for size in steps.sizes)
    is_small = max(count * block, 10 * exits) <= _MOST_NUMBERS and block <= _WIDEST_BLOCK
    return is_small and count * block**2 <= _FLOAT_WORK and steps.breadth < 2**53


def _visits(steps: Steps, count: int, start: int) -> Array:
    """The same elimination in floats, on blocks so wide that a step reaches only the next."""
    block = _block(steps, count)
    inside = [it for it in zip(steps.sizes, steps.chances, strict=True) if abs(it[0]) < count]

    def leading(shift: int) -> Array:
        moves = np.zeros((block, block))
        for size, chance in inside:
            moves += chance * np.eye(block, k=shift - size)
        return moves

    own, from_below, from_above = np.eye(block) - leading(0), leading(block), leading(-block)
    visits, links = np.zeros(count), list[Array]()
    visits[start] = 1
    for first in range(0, count, block):
        size, here = min(block, count - first), slice(first, first + block)
        matrix, following = own[:size, :size], min(block, count - first - size)
        if first:
            matrix = matrix - from_below[:size] @ links[-1]
            visits[here] += from_below[:size] @ visits[first - block : first]
        solved = np.linalg.solve(
            matrix, np.column_stack([visits[here], from_above[:size, :following]])
        )
        visits[here] = solved[:, 0]
        links.append(solved[:, 1:])
    for first in reversed(range(0, count - block, block)):
        following_visits = visits[first + block : first + 2 * block]
        visits[first : first + block] += links[first // block] @ following_visits
    return np.maximum(visits, 0)


def _imbalance(steps: Steps, visits: Array, start: int) -> float:
    """The chance that these visits make or lose. No ending's chance is out by more."""
    count, left = len(visits), -visits
    left[start] += 1
    for size, chance in zip(steps.sizes, steps.chances, strict=True):
        if abs(size) < count:
            left[max(size, 0) : count + min(size, 0)] += (
                chance * visits[max(-size, 0) : count - max(size, 0)]
            )
    return float(abs(left).sum() + (len(steps.sizes) + 4) * EPSILON * (visits.sum() + 1))


def _longest_mean(steps: Steps, count: int) -> float:
    """A bound on the mean length of play, by Wald's identity or the same for squares."""
    room = count + steps.breadth
    by_squares = room**2 / steps.mean_square
    return float(min(by_squares, room / abs(steps.mean)) if steps.mean else by_squares)


def in_floats(steps: Steps, low: int, count: int, left_out: float = 0.0) -> Ending:
    """Solve the play in floats. `left_out` is a chance to add to the error."""
    visits = _visits(steps, count, -low)
    error = _imbalance(steps, visits, -low) + left_out
    exits = list(_exits(steps, count))
    landings = np.concatenate([np.arange(it.start, it.stop) + low + size for size, _, it in exits])
    chances = np.concatenate([visits[it.start : it.stop] * (w / steps.total) for _, w, it in exits])
    places, which = np.unique(landings, return_inverse=True)
    spread = Listed(places.tolist(), np.bincount(which, chances), error, low + steps.sizes[0])
    coups = float(visits.sum())
    return Ending(
        spread, Approximate(coups, error * _longest_mean(steps, count) + 64 * EPSILON * coups)
    )


def _out_of_reach(steps: Steps, low: int) -> int | None:
    """How many places to keep so that a goal beyond them changes next to nothing, if few enough."""
    reach = steps.reach_against_the_drift(_BEYOND_THE_FAR_GOAL) if steps.mean else None
    if reach is None:
        return None
    count = 1 + (reach - low if steps.mean < 0 else max(reach, -low))
    return count if _is_quick(steps, count) else None


def _with_no_goal(steps: Steps, low: int) -> Ending:
    if steps.sizes[0] >= 0:
        return Ending(None, None, Fraction(0))
    count = _out_of_reach(steps, low)
    if steps.mean > 0:
        if count is None:
            raise TooMuchWork
        spread = in_floats(steps, low, count, _BEYOND_THE_FAR_GOAL).spread
        assert spread
        return Ending(None, None, spread.at_most(low - 1))
    # Ruin is certain. Where it lands gives the mean length of play, by Wald's identity.
    if steps.sizes[0] == -1:
        coups = (low - 1) / steps.mean if steps.mean else None
        return Ending(Counted.of([(low - 1, 1)], 1), coups, Fraction(1))
    if count is not None:
        ending = in_floats(steps, low, count, _BEYOND_THE_FAR_GOAL)
        return Ending(ending.spread, ending.coups, Fraction(1))
    landing = Approximate(low + (steps.sizes[0] - 1) / 2, (-steps.sizes[0] - 1) / 2)
    return Ending(None, linear(0, (1 / steps.mean, landing)) if steps.mean else None, Fraction(1))


def can_play_on(steps: Steps, barriers: Barriers) -> bool:
    """Whether `play_on` is within the limits of work."""
    if (count := barriers.places) is None:
        never_loses = steps.sizes[0] >= 0
        return steps.mean <= 0 or never_loses or _out_of_reach(steps, barriers.low) is not None
    return _is_cheap(steps, count) or _is_quick(steps, count)


def play_on(steps: Steps, barriers: Barriers) -> Ending:
    """Play until a barrier is met: exactly where that is cheap, or else in floats."""
    if not steps.mean_square:
        return Ending(None, None, Fraction(0))
    if (count := barriers.places) is None:
        return _with_no_goal(steps, barriers.low)
    if _is_cheap(steps, count):
        return _counted(steps, barriers.low, count)
    if not _is_quick(steps, count):
        raise TooMuchWork
    return in_floats(steps, barriers.low, count)
