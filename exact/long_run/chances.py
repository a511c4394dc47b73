"""The chances of neighbouring net results, in floats."""

from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array


@dataclass(frozen=True)
class PlaceChances:
    """The chances of a run of neighbouring places, from `start` up."""

    start: int
    each: Array

    @property
    def stop(self) -> int:
        return self.start + len(self.each)

    def between(self, start: int, stop: int) -> "PlaceChances":
        start = max(start, self.start)
        return PlaceChances(start, self.each[start - self.start : max(stop, start) - self.start])

    def sum(self) -> float:
        return float(self.each.sum())


def added(*parts: PlaceChances) -> PlaceChances:
    filled = [part for part in parts if len(part.each)]
    if len(filled) <= 1:
        return (filled or parts)[0]
    start = min(part.start for part in filled)
    each = np.zeros(max(part.stop for part in filled) - start)
    for part in filled:
        each[part.start - start : part.stop - start] += part.each
    return PlaceChances(start, each)
