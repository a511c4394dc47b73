"""What every kind of table is read as: parts of rows, with each cell as text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.reading.files.streams import Block
from exact.reading.files.text import NumberedRow

ROWS_A_PART = 100_000
SAMPLE_ROWS = 1000
MAX_COLUMNS = 2000


def width_of(rows: Sequence[NumberedRow]) -> int:
    """How many columns hold these rows. Past the limit, a row may have only empty cells."""
    width = max((len(row) for _, row in rows), default=1)
    if width <= MAX_COLUMNS:
        return max(width, 1)
    for line, row in rows:
        if any(row[MAX_COLUMNS:]):
            raise InputError(
                f"line {line} has {len(row):,} cells, past the limit of {MAX_COLUMNS:,} columns; "
                "give each record a line of its own, or leave out the columns that are not needed"
            )
    return MAX_COLUMNS


@dataclass(frozen=True, eq=False)
class Rows:
    """`cells` has its columns named by their index. `block` is their text, where they had any."""

    lines: Array
    cells: pl.DataFrame
    block: Block | None = None

    @classmethod
    def of(cls, rows: Sequence[NumberedRow], block: Block | None = None) -> "Rows":
        width = width_of(rows)
        columns = [
            pl.Series(str(at), [row[at] if at < len(row) else None for _, row in rows], pl.String)
            for at in range(width)
        ]
        return cls(np.array([line for line, _ in rows], np.int64), pl.DataFrame(columns), block)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, part: slice) -> "Rows":
        return Rows(self.lines[part], self.cells[part], self.block)

    def column(self, at: int) -> pl.Series:
        """Blank beyond the last."""
        if at < self.cells.width:
            return self.cells.to_series(at)
        return pl.repeat(None, len(self), dtype=pl.String, eager=True)

    def listed(self) -> Iterator[NumberedRow]:
        """The rows that are not empty, their cells stripped, without blanks at their ends."""
        for line, row in zip(self.lines.tolist(), self.cells.iter_rows(), strict=True):
            cells = [(cell or "").strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells


@dataclass(frozen=True, eq=False)
class Grid:
    """One table of a file. `headings` are given where they are no row of it, as in Parquet."""

    kind: str
    first: Rows
    later: Iterator[Rows]
    headings: Sequence[str] | None = None
    title: str = ""  # of a sheet, or of a table in a database
    is_hidden: bool = False
    separator: str | None = None  # of a text

    @cached_property
    def sample(self) -> list[NumberedRow]:
        return list(self.first[:SAMPLE_ROWS].listed())

    def parts(self) -> Iterator[Rows]:
        return chain([self.first], self.later)


def distinct(headings: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
    """Headings with none blank, repeated or already taken."""
    names: dict[str, None] = {}
    for at, heading in enumerate(headings, 1):
        name = heading or f"column {at}"
        while name in names or name in taken:
            name += "_"
        names[name] = None
    return list(names)
