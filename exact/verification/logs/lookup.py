"""Reading a column of text by reading each distinct cell once."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from exact.core.tableau import Array

BAD = -9999  # what a cell that cannot be read is read as
_MOST_KEPT = 400_000


class Lookup:
    """`read` turns a cell into a fixed number of small integers."""

    def __init__(self, read: Callable[[str], Sequence[int]]) -> None:
        self._read = read
        self._forget()

    def _forget(self) -> None:
        self._cells = pl.Series([""])
        self._known = pl.Enum(self._cells)
        self._table = np.array([self._read("")], dtype=np.int16).T

    def __call__(self, column: pl.Series) -> Array:
        """A row for each of the integers, and a column a cell."""
        if len(self._cells) > _MOST_KEPT:
            self._forget()
        places = column.cast(self._known, strict=False)
        if places.null_count() > column.null_count():
            new = column.filter(places.is_null()).drop_nulls().unique()
            read = np.array([self._read(cell) for cell in new.to_list()], dtype=np.int16)
            self._cells = pl.concat([self._cells, new])
            self._known = pl.Enum(self._cells)
            self._table = np.hstack([self._table, read.T])
            places = column.cast(self._known)
        return self._table.take(places.to_physical().fill_null(0).to_numpy(), axis=1)
