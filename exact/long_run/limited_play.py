"""Play with a bankroll, for at most a number of coups."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import log2

import numpy as np

from exact.basics.approximate import EPSILON, Approximate
from exact.long_run.barriers import Barriers, Finish
from exact.long_run.chances import PlaceChances, added
from exact.long_run.fourier import MAX_GRID, power_of_two, transform_error
from exact.long_run.spreads import Counted, Listed
from exact.long_run.steps import NEGLIGIBLE, Steps, Sum, TooMuchWork

# In bits multiplied, which takes about a second; and in floats multiplied, about twenty seconds.
_EXACT_WORK, _FLOAT_WORK = 10_000_000_000, 30_000_000_000
_BITS_OF_OVERHEAD, _FLOATS_OF_OVERHEAD = 2500, 4000
_ONE_BY_ONE = 24  # so few coups are quicker stepped than transformed


def _exact_work(steps: Steps, barriers: Barriers, coups: int) -> int:
    high = coups * max(steps.sizes[-1], 0) if barriers.high is None else barriers.high
    places = min(steps.most_sums(coups), high - barriers.low + 1 + steps.breadth)
    bits = coups * steps.total.bit_length() // 2 + _BITS_OF_OVERHEAD
    return coups * places * len(steps.sizes) * bits


def _counted(steps: Steps, barriers: Barriers, coups: int) -> Finish:
    """Play exactly, a coup at a time, with a whole count for each place."""
    playing, stopped, played = {0: 1}, defaultdict[int, int](int), 0
    lengths, going_on, total = {}, 1, 1
    for coup in range(1, coups + 1):
        played, total = (played + going_on) * steps.total, total * steps.total
        for place in stopped:
            stopped[place] *= steps.total
        moved = defaultdict[int, int](int)
        for size, weight in zip(steps.sizes, steps.weights, strict=True):
            for place, count in playing.items():
                moved[place + size] += weight * count
        for place in [place for place in moved if not barriers.allow(place)]:
            stopped[place] += moved.pop(place)
        playing, before, going_on = moved, going_on * steps.total, sum(moved.values())
        lengths[coup] = (before if coup == coups else before - going_on) / total
    spread = Counted.of(sorted((playing | stopped).items()), total)
    return Finish(spread, Fraction(played, total), lengths)


class _Walk:
    """Moves the chances forward in floats, and sets aside those that meet a barrier.

    Chances too far from a barrier to meet it leap many coups at once; the rest go in halves.

    `error` bounds the sum of the errors of all the chances. No later coup can enlarge an error,
    since a coup only shares each chance out.
    """

    def __init__(self, steps: Steps, barriers: Barriers, coups: int) -> None:
        self._steps, self._low = steps, barriers.low
        never_met = coups * steps.breadth
        self._stop = 1 + (never_met if barriers.high is None else barriers.high)
        self._step_error = (len(steps.sizes) + 2) * EPSILON
        self._leaps: dict[int, tuple[PlaceChances, float]] = {}
        self._reach = cache(steps.reach_on_the_way)
        self.stopped = [
            PlaceChances(0, np.zeros(0)),
            PlaceChances(0, np.zeros(0)),
        ]  # below, and above
        self.played: list[float] = []
        self.lengths = defaultdict[int, float](float)  # the chance of stopping on each coup
        self.error = 0.0

    def _stepped(self, chances: PlaceChances) -> PlaceChances:
        sizes, count = self._steps.sizes, len(chances.each)
        each = np.zeros(count + sizes[-1] - sizes[0])
        for size, chance in zip(sizes, self._steps.chances, strict=True):
            each[size - sizes[0] : size - sizes[0] + count] += chance * chances.each
        return PlaceChances(chances.start + sizes[0], each)

    def _trimmed(self, moved: PlaceChances, before: PlaceChances, coups: int) -> PlaceChances:
        down, up = self._reach(coups)
        return moved.between(before.start - down, before.stop + up)

    def _leap(self, coups: int) -> tuple[PlaceChances, float]:
        """The sum of so many coups with no barrier, and its error."""
        if coups not in self._leaps:
            found = origin = PlaceChances(0, np.ones(1))
            if coups <= _ONE_BY_ONE:
                for _ in range(coups):
                    found = self._trimmed(self._stepped(found), origin, coups)
                error = coups * self._step_error
            else:
                first, second = self._leap(coups // 2), self._leap(coups - coups // 2)
                found, error = _convolved(first[0], second[0])
                found, error = self._trimmed(found, origin, coups), error + first[1] + second[1]
            self._leaps[coups] = found, error + 2 * NEGLIGIBLE
        return self._leaps[coups]

    def _one_by_one(self, before: PlaceChances, dealt: int, coups: int) -> PlaceChances:
        chances = before
        for coup in range(dealt + 1, dealt + coups + 1):
            self.played.append(chances.sum())
            self.error += self.played[-1] * self._step_error + 2 * NEGLIGIBLE
            moved = self._trimmed(self._stepped(chances), before, coups)
            ends = moved.between(moved.start, self._low), moved.between(self._stop, moved.stop)
            for side, end in enumerate(ends):
                if len(end.each):
                    self.stopped[side] = added(self.stopped[side], end)
                    self.lengths[coup] += end.sum()
                    self.error += EPSILON / 2
            chances = moved.between(self._low, self._stop)
        return chances

    def advance(self, chances: PlaceChances, dealt: int, coups: int) -> PlaceChances:
        """After `dealt` coups, play so many more. Give the chances of those still playing."""
        if (mass := chances.sum()) < NEGLIGIBLE:
            self.error += mass
            return chances.between(0, 0)
        down, up = self._reach(coups)
        safe = chances.between(self._low + down, self._stop - up)
        if not len(safe.each):
            return self._near(chances, dealt, coups)
        leap, leap_error = self._leap(coups)
        leapt, error = _convolved(safe, leap)
        self.played.append(coups * safe.sum())
        self.error += error + safe.sum() * leap_error + 4 * NEGLIGIBLE + 2 * EPSILON * mass
        near = chances.between(chances.start, safe.start), chances.between(safe.stop, chances.stop)
        return added(leapt, *(self._near(it, dealt, coups) for it in near if len(it.each)))

    def _near(self, chances: PlaceChances, dealt: int, coups: int) -> PlaceChances:
        """Advance chances that may meet a barrier: in two halves, or a coup at a time."""
        if coups <= _ONE_BY_ONE:
            return self._one_by_one(chances, dealt, coups)
        half = coups // 2
        moved = self.advance(self.advance(chances, dealt, half), dealt + half, coups - half)
        self.error += 2 * NEGLIGIBLE
        return self._trimmed(moved, chances, coups)


def _convolved(one: PlaceChances, other: PlaceChances) -> tuple[PlaceChances, float]:
    """The chances of the sum of two results, and a bound on the errors that rounding adds."""
    count = len(one.each) + len(other.each) - 1
    size = power_of_two(count)
    each = np.fft.irfft(np.fft.rfft(one.each, size) * np.fft.rfft(other.each, size), size)[:count]
    lengths = [float(np.sum(it.each**2)) ** 0.5 for it in (one, other)]
    scale = lengths[0] * other.sum() + lengths[1] * one.sum()
    error = 1.5 * transform_error(size) * scale * count**0.5
    return PlaceChances(one.start + other.start, np.maximum(each, 0)), error


def _is_quick_in_floats(steps: Steps, barriers: Barriers, coups: int) -> bool:
    """Whether an estimate of the work of `_Walk` is within the limit."""

    def width(count: int) -> int:
        return sum(steps.reach_on_the_way(count)) + steps.breadth

    def meets_a_barrier(count: int) -> bool:
        down, up = steps.reach_on_the_way(count)
        return not (barriers.allow(-down) and barriers.allow(up))

    room = None if barriers.places is None else barriers.places + steps.breadth
    # An estimate of when nobody is left playing, after which nothing is worked out.
    lasting = coups
    if room and steps.variance:
        lasting = min(coups, int(12 * room**2 / steps.variance) + 100)
    while lasting > 1 and steps.mean < 0 and Sum(((steps, lasting // 2),)).reach(1) < barriers.low:
        lasting //= 2
    widest = min(width(lasting), room or MAX_GRID)
    if widest > MAX_GRID // 4:
        return False
    if not meets_a_barrier(coups):
        return True
    sides, few = (2 if room else 1), min(_ONE_BY_ONE, coups)
    stepped = min(sides * width(few), widest) + sides * _FLOATS_OF_OVERHEAD
    work = float(lasting * (len(steps.sizes) + 3) * stepped)
    while few < lasting and width(few) < (room or MAX_GRID):
        work += sides * lasting / few * 20 * width(few) * log2(width(few) + 1)
        few *= 2
    return work <= _FLOAT_WORK


def _is_quick_exactly(steps: Steps, barriers: Barriers, coups: int) -> bool:
    return coups == 1 or _exact_work(steps, barriers, coups) <= _EXACT_WORK


def can_play(steps: Steps, barriers: Barriers, coups: int) -> bool:
    """Whether `play` is within the limits of work."""
    return _is_quick_exactly(steps, barriers, coups) or _is_quick_in_floats(steps, barriers, coups)


def play_in_floats(steps: Steps, barriers: Barriers, coups: int) -> Finish:
    walk = _Walk(steps, barriers, coups)
    playing = walk.advance(PlaceChances(0, np.ones(1)), 0, coups)
    walk.lengths[coups] += playing.sum()
    ended = added(playing, *walk.stopped)
    spread = Listed(range(ended.start, ended.stop), ended.each, walk.error, coups * steps.sizes[0])
    played = float(np.sum(walk.played))
    mean_coups = Approximate(played, coups * walk.error + 64 * EPSILON * played)
    return Finish(spread, mean_coups, walk.lengths)


def play(steps: Steps, barriers: Barriers, coups: int) -> Finish:
    """Play at most so many coups: exactly where that is cheap, or else in floats."""
    if _is_quick_exactly(steps, barriers, coups):
        return _counted(steps, barriers, coups)
    if not _is_quick_in_floats(steps, barriers, coups):
        raise TooMuchWork
    return play_in_floats(steps, barriers, coups)
