"""Play with a bankroll until ruin or the goal, however long that takes.

The mean number of visits to each place solves a linear system: a place's visits are those that lead
to it, and one more for the start. Every figure follows from the visits.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import lcm

import numpy as np

from exact.basics.approximate import EPSILON, Approximate, as_chance, linear
from exact.basics.arrays import Array
from exact.long_run.absorbing import AbsorbingChain, Moves
from exact.long_run.barriers import Barriers, Finish
from exact.long_run.spreads import Counted, Listed, somewhere_between
from exact.long_run.steps import Steps, TooMuchWork

_EXACT_WORK = 300_000  # in operations on small fractions, which takes about a second
_MOST_NUMBERS, _FLOAT_WORK = 45_000_000, 30_000_000_000
_WIDEST_BAND, _NARROWEST_BAND = 2500, 32  # a narrower band spends its work on overhead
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


def _counted(steps: Steps, low: int, count: int) -> Finish:
    """Solve the play exactly, for `count` places from `low` up."""
    visits, ends = _exact_visits(steps, count, -low), defaultdict[int, Fraction](Fraction)
    for size, weight, places in _exits(steps, count):
        for place in places:
            ends[low + place + size] += visits[place] * weight / steps.total
    total = lcm(*(chance.denominator for chance in ends.values()))
    counts = ((place, int(chance * total)) for place, chance in sorted(ends.items()) if chance)
    return Finish(Counted.of(counts, total), sum(visits, Fraction(0)), _chain(steps, low, count))


def _is_quick(steps: Steps, count: int) -> bool:
    """Whether so many places can be solved in floats, within the limits of work."""
    band = min(max(*_band(steps, count), _NARROWEST_BAND), count)
    exits = sum(min(abs(size), count) for size in steps.sizes)
    is_small = max(count * band, 10 * exits) <= _MOST_NUMBERS and band <= _WIDEST_BAND
    return is_small and count * band**2 <= _FLOAT_WORK and steps.breadth < 2**53


def _chain(steps: Steps, low: int, count: int) -> AbsorbingChain:
    """The play on `count` places from `low` up."""
    moves = []
    for size, chance in zip(steps.sizes, steps.chances, strict=True):
        if abs(size) < count:
            sources = np.arange(max(-size, 0), count - max(size, 0))
            moves.append(Moves(sources, sources + size, chance))
    return AbsorbingChain(count, -low, moves)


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


def in_floats(steps: Steps, low: int, count: int, left_out: float = 0.0) -> Finish:
    """Solve the play in floats. `left_out` is a chance to add to the error."""
    chain = _chain(steps, low, count)
    visits = chain.visits()
    error = _imbalance(steps, visits, -low) + left_out
    exits = list(_exits(steps, count))
    landings = np.concatenate([np.arange(it.start, it.stop) + low + size for size, _, it in exits])
    chances = np.concatenate([visits[it.start : it.stop] * (w / steps.total) for _, w, it in exits])
    places, which = np.unique(landings, return_inverse=True)
    spread = Listed(places.tolist(), np.bincount(which, chances), error, low + steps.sizes[0])
    coups = float(visits.sum())
    coups_error = error * _longest_mean(steps, count) + 64 * EPSILON * coups
    return Finish(spread, Approximate(coups, coups_error), chain)


def _out_of_reach(steps: Steps, low: int) -> int | None:
    """How many places to keep so that a goal beyond them changes next to nothing, if few enough."""
    reach = steps.reach_against_the_drift(_BEYOND_THE_FAR_GOAL) if steps.mean else None
    if reach is None:
        return None
    count = 1 + (reach - low if steps.mean < 0 else max(reach, -low))
    return count if _is_quick(steps, count) else None


def _with_no_goal(steps: Steps, low: int) -> Finish:
    count = _out_of_reach(steps, low)
    if steps.mean > 0:
        assert count is not None
        spread = in_floats(steps, low, count, _BEYOND_THE_FAR_GOAL).spread
        assert spread
        return Finish(spread, None, ever_stops=as_chance(spread.at_most(low - 1)))
    # Play is sure to stop. Where it lands gives its mean length, by Wald's identity.
    certain = Fraction(1)
    if steps.sizes[0] == -1:
        coups = (low - 1) / steps.mean if steps.mean else None
        chain = None if count is None else _chain(steps, low, count)
        return Finish(Counted.of([(low - 1, 1)], 1), coups, chain, certain)
    if count is not None:
        return replace(in_floats(steps, low, count, _BEYOND_THE_FAR_GOAL), ever_stops=certain)
    landing = somewhere_between(low + steps.sizes[0], low - 1)
    return Finish(None, linear(0, (1 / steps.mean, landing)) if steps.mean else None, None, certain)


def can_play_on(steps: Steps, barriers: Barriers) -> bool:
    """Whether `play_on` is within the limits of work."""
    if not steps.mean_square:
        return True
    if (count := barriers.places) is not None:
        return _is_cheap(steps, count) or _is_quick(steps, count)
    if steps.sizes[0] >= 0 or _out_of_reach(steps, barriers.low) is not None:
        return True
    # Where play lands is then unknown. That will do if it is sure to stop, and in only one way.
    ways = [it for it in barriers.stops_below(steps.sizes[0]).values() if it]
    return steps.mean <= 0 and len(ways) == 1


def play_on(steps: Steps, barriers: Barriers) -> Finish:
    """Play until a barrier is met: exactly where that is cheap, or else in floats."""
    if not can_play_on(steps, barriers):
        raise TooMuchWork
    if not steps.mean_square or (barriers.high is None and steps.sizes[0] >= 0):
        return Finish(None, None, ever_stops=Fraction(0))
    if (count := barriers.places) is None:
        return _with_no_goal(steps, barriers.low)
    if _is_cheap(steps, count):
        return _counted(steps, barriers.low, count)
    return in_floats(steps, barriers.low, count)
