"""Rows of cells to records, by their headings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option
from exact.basics.threads import ahead
from exact.logs.layout import Layout
from exact.logs.sources.records import Lines, LogTable, Records, blanks_as_null
from exact.reading.files.grids import lines_of
from exact.reading.files.rows import Grid, Rows, distinct


def _texts(rows: Rows, places: Array) -> pl.Series:
    if rows.block is None:
        cells = rows.cells[places].select(pl.all().replace("", None))
        return cells.select(pl.concat_str(pl.all(), separator=", ", ignore_nulls=True)).to_series()
    if len(places) == 1:  # splitting a whole block would take longer than parsing it
        return pl.Series([rows.block.line(int(rows.lines[places[0]]))])
    return lines_of(rows.block).gather(rows.lines[places] - rows.block.numbers.start)


def _cells_of(rows: Rows, place: int) -> list[str]:
    return [" ".join((cell or "").split()) for cell in rows.cells.row(place)]


def merged_headings(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """Two rows of headings as one. An upper heading also stands over the blanks to its right."""
    merged, over = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        over = above or (over if below else "")
        merged.append(f"{over} {below}".strip())
    return merged


def _places_of(headings: Sequence[str], rows: Rows) -> Iterator[int]:
    """The rows that hold just those headings, in any order. Two columns rule out most rows."""
    known = set(headings) - {""}
    first, second = rows.column(0), rows.column(min(len(known), 2) - 1)
    places = first.str.contains_any([headings[0], *known]).fill_null(True).arg_true()
    for place in places.filter(second.gather(places).str.strip_chars().is_in([*headings])):
        if {cell.strip("\ufeff") for cell in _cells_of(rows, place)} - {""} == known:
            yield place


class _Headed:
    """Headings hold until the next row of them: one that is listed, or the same in any order."""

    def __init__(self, grid: Grid, heading_lines: Sequence[int], has_row_names: bool) -> None:
        self._grid, self._heading_lines, self._has_row_names = grid, heading_lines, has_row_names
        self.names = list(grid.headings or ())

    def _heading_places(self, rows: Rows) -> list[int]:
        places = np.flatnonzero(np.isin(rows.lines, self._heading_lines)).tolist()
        names = self.names or (_cells_of(rows, places[0]) if places else [])
        repeats = _places_of(names, rows) if self._grid.headings is None and any(names) else ()
        return sorted({*places, *repeats})

    def _named(self, cells: pl.DataFrame) -> pl.DataFrame:
        names = distinct(
            [*[""] * self._has_row_names, *self.names, *[""] * cells.width][: cells.width]
        )
        return pl.DataFrame([column.alias(name) for column, name in zip(cells, names, strict=True)])

    def records(self, rows: Rows) -> Records:
        places = self._heading_places(rows)
        sections = [self._named(rows.cells[: places[0]] if places else rows.cells)]
        for place, end in pairwise([*places, len(rows)]):
            cells, line = (
                [it.strip("\ufeff") for it in _cells_of(rows, place)],
                int(rows.lines[place]),
            )
            is_second_row = {line - 1, line} <= {*self._heading_lines}
            self.names = merged_headings(self.names, cells) if is_second_row else cells
            sections.append(self._named(rows.cells[place + 1 : end]))
        titles = np.flatnonzero(rows.lines < min(self._heading_lines, default=0))
        sections[0] = sections[0][len(titles) :]
        kept = np.delete(np.arange(len(rows)), [*titles, *places])
        fields = pl.concat([it for it in sections if it.height] or sections[-1:], how="diagonal")
        return Records(
            rows.lines[kept],
            pl.DataFrame(list(map(blanks_as_null, fields))),
            lambda at: _texts(rows, kept[at]),
            titles=Lines(rows.lines[titles], _texts(rows, titles)) if len(titles) else Lines(),
            heading_rows=len(places),
            is_unended=bool(rows.block and rows.block.is_unended),
        )

    def parts(self) -> Iterator[Records]:
        return ahead(self.records, self._grid.parts())  # one thread, so they stay in order


def title_of(grid: Grid) -> str:
    noun = "table" if grid.headings else "hidden sheet" if grid.is_hidden else "sheet"
    return f"{noun} {quoted(grid.title)}" if grid.title else ""


def headed_table(grid: Grid, layout: Layout) -> LogTable:
    """Without headings, the fields are called "column 1" and so on."""
    heading_lines = layout.headings or ()
    if heading_lines and grid.headings is None and heading_lines[0] not in grid.first.lines:
        raise InputError(
            f"no row starts on line {heading_lines[0]}; mend `headings` in the ",
            Option("layout"),
            " file",
        )
    lines = () if grid.headings else heading_lines
    return LogTable(
        grid.kind, _Headed(grid, lines, bool(layout.row_names)).parts(), grid.title, title_of(grid)
    )
