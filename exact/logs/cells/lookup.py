"""Reading a column of text by reading each distinct cell once."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.cells.results import is_blank, read_count

BAD = -9999  # what a cell that cannot be read is read as
BLANK = -9998  # and an empty one
_MOST_KEPT = 400_000


def _slots_of(cells: pl.Series) -> Array:
    """The last 16 bits of each cell's hash."""
    return cells.hash().to_numpy().astype(np.uint16)


class Lookup:
    """`read` turns a cell into a fixed number of small integers.

    A cell's hash suggests which known cell it is, far sooner than a search finds it.
    Comparing the two confirms that, and only the cells that differ are searched for.
    """

    def __init__(self, read: Callable[[str], Sequence[int]]) -> None:
        self._read = read
        self._forget()

    def _forget(self) -> None:
        self._cells = pl.Series([""])
        self._table = np.array([self._read("")], dtype=np.int16).T
        self._place_in_slot = np.zeros(2**16, np.uint32)
        self._known = pl.Enum(self._cells)

    def _search(self, cells: pl.Series) -> Array:
        """Each cell's place among the known ones, which gain any that are new."""
        places = cells.cast(self._known, strict=False)
        if places.null_count():
            new = cells.filter(places.is_null()).unique()
            read = np.array([self._read(cell) for cell in new.to_list()], dtype=np.int16)
            self._place_in_slot[_slots_of(new)] = len(self._cells) + np.arange(len(new))
            self._cells = pl.concat([self._cells, new], rechunk=True)
            self._table = np.hstack([self._table, read.T])
            self._known = pl.Enum(self._cells)
            places = cells.cast(self._known)
        return places.to_physical().to_numpy()

    def __call__(self, column: pl.Series) -> Array:
        """A row for each of the integers, and a column a cell."""
        if len(self._cells) > _MOST_KEPT:
            self._forget()
        places = self._place_in_slot.take(_slots_of(column))
        if column.null_count():
            places *= column.is_not_null().to_numpy()  # a null is read as "", which has place 0
        if len(missed := (self._cells.gather(pl.Series(places)) != column).arg_true()):
            places[missed.to_numpy()] = self._search(column.gather(missed))
        return self._table.take(places, axis=1)


def lookup_of(read: Callable[[str], int | None]) -> Lookup:
    """For a reader of one number. A cell that it cannot read is BLANK or BAD."""

    def numbers(cell: str) -> list[int]:
        if (number := read(cell)) is not None:
            return [number]
        return [BLANK if is_blank(cell) else BAD]

    return Lookup(numbers)


def counts_of(column: pl.Series) -> Array:
    """Whole numbers from 0 up, and -1 for any other cell."""
    counts = column.cast(pl.Int64, strict=False)
    if (is_odd := counts.is_null() & column.is_not_null()).any():
        cells = column.filter(is_odd).unique().to_list()
        read = column.replace_strict(
            cells, list(map(read_count, cells)), default=None, return_dtype=pl.Int64
        )
        counts = counts.zip_with(~is_odd, read)
    return counts.fill_null(-1).clip(-1).to_numpy()
