"""Which shoe each hand is from: by a field, by titles and notices, or by the list it stands in."""

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.fields import Fields
from exact.logs.reading import Reading


class Runs:
    """Numbers the runs of equal cells down a column, across parts. A blank continues its run."""

    def __init__(self) -> None:
        self._last, self._runs = "", 0

    def __call__(self, column: pl.Series) -> Array:
        cells = pl.concat([pl.Series("cells", [self._last]), column.alias("cells")])
        cells = cells.set(cells == "", None).forward_fill().fill_null("")
        runs: Array = self._runs + np.cumsum((cells[1:] != cells[:-1]).to_numpy())
        self._last, self._runs = cells[-1], int(runs[-1]) if len(runs) else self._runs
        return runs


class Shoes:
    """For one table. `first` keeps its numbers apart from those of other tables."""

    def __init__(self, first: int) -> None:
        self._first = first
        self._runs = {"shoe": Runs(), "table": Runs()}
        self._marks = 0
        self.are_marked_by_notices: bool | None = None  # settled by the first hands

    def one_each(self, rows: int) -> Array:
        self._first += rows
        return np.arange(self._first - rows, self._first)

    def of(self, fields: Fields, reading: Reading, good: Array, marks: Array) -> Array | None:
        """For the good rows, a number that changes when the shoe does."""
        counters = []
        if reading.has("shoe"):
            for role in self._runs.keys() & reading.columns.keys():
                cells = reading.cells(fields, reading.columns[role])
                if fields.table.has_events or good.all():  # an event may be what names the shoe
                    counters.append(self._runs[role](cells)[good])
                else:
                    counters.append(self._runs[role](cells.filter(good)))
        if reading.lists_are_shoes and fields.lists is not None:
            counters.append(fields.lists[good])
        if not counters:
            marks = marks if fields.breaks is None else marks | fields.breaks
            passed = self._marks + np.cumsum(marks)
            self._marks = int(passed[-1]) + fields.breaks_after
            if self.are_marked_by_notices is None and good.any():
                # A notice that comes only before the first hand says nothing of later shuffles.
                self.are_marked_by_notices = bool(np.ptp(passed[good]) > 0)
            counters += [passed[good]] if self.are_marked_by_notices else []
        return self._first + np.sum(counters, axis=0) if counters else None
