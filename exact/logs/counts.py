"""Rows of counts to one count: shoe by shoe, running totals, or rows with their sum."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array

RUNNING = "the counts only ever rise, so the last row is taken as their sum"
_LEAST_RUNNING = 3  # rows
_SURELY_RUNNING = 8


@dataclass(frozen=True)
class Counts:
    """How often each side won. `rounding` bounds how far each share may be from the truth."""

    counts: tuple[int, ...]  # by outcome
    rounding: float = 0.0
    note: str = ""

    @property
    def hands(self) -> int:
        return sum(self.counts)

    @property
    def kind(self) -> str:
        return "shares of the winners, rounded" if self.rounding else "counts of the winners"

    def __str__(self) -> str:
        return "/".join(map(str, self.counts))


def _exact_sum(rows: Array) -> Array:
    """Over the last axis, in Python integers, so that none can overflow."""
    high, low = np.divmod(rows, 2**32)
    total: Array = high.sum(axis=-1).astype(object) * 2**32 + low.sum(axis=-1).astype(object)
    return total


class CountSeries:
    """Takes rows a part at a time, as arrays with a row for each figure and a column a row."""

    def __init__(self) -> None:
        self.rows = self._restarts = 0
        self._sum: Array = np.zeros(1, dtype=object)
        self._ends: Array = np.zeros(1, dtype=object)  # of the running totals that have restarted
        self._first = self._last = np.zeros(0, dtype=np.int64)

    def add(self, rows: Array) -> None:
        if not rows.shape[1]:
            return
        if not self.rows:
            self._first = self._last = rows[:, 0]
        before = np.hstack([self._last[:, None], rows[:, :-1]])
        fell = (rows < before).any(axis=0)
        self._ends = self._ends + _exact_sum(before[:, fell])
        self._sum = self._sum + _exact_sum(rows)
        self._restarts += int(fell.sum())
        self.rows, self._last = self.rows + rows.shape[1], rows[:, -1]

    @classmethod
    def of(cls, rows: Iterable[Sequence[int]]) -> "CountSeries":
        series = cls()
        series.add(np.array(list(rows), dtype=np.int64).T)
        return series

    def total(self) -> tuple[list[int], str]:
        """What the rows come to, and how."""
        last = self._last.astype(object)
        if self.rows == 1:
            return last.tolist(), ""
        if (self._sum == 2 * last).all():
            return last.tolist(), "the last row is the sum of the others"
        has_grown = sum(last) >= 1.9 * sum(self._first.tolist())
        is_doubled = self.rows == 2 and sum(last) == 2 * sum(self._first.tolist())
        if not self._restarts and ((self.rows >= _LEAST_RUNNING and has_grown) or is_doubled):
            return last.tolist(), RUNNING
        if self.rows >= _SURELY_RUNNING and 4 * self._restarts < self.rows and self._restarts:
            note = f"the counts are running totals that start again {self._restarts:,} times"
            return (self._ends + last).tolist(), note
        if self.rows >= _SURELY_RUNNING and not self._restarts and (last != self._first).any():
            return last.tolist(), RUNNING
        return self._sum.tolist(), f"{self.rows:,} rows of counts were added up"


def combined(several: Sequence[Counts]) -> Counts:
    """Of one file's tables: those that agree count once, as does one that sums the rest."""
    distinct = list({each.counts: each for each in several}.values())
    total = tuple(map(sum, zip(*(each.counts for each in distinct), strict=True)))
    for each in distinct:
        if len(distinct) == 1 or tuple(2 * count for count in each.counts) == total:
            return each
    rounding = max(each.rounding for each in distinct)
    return Counts(total, rounding, f"{len(distinct)} tables of counts were added up")
