"""A file with a shoe on each row, read a part at a time."""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError, InputWarning, located
from exact.basics.numbers import parse_whole
from exact.reading.card_headings import CardColumns, cards_among
from exact.reading.delimited import likeliest_separator
from exact.reading.grids import binary_grids, is_text, text_grid
from exact.reading.rows import SAMPLE_ROWS, Grid, distinct
from exact.reading.streams import Stream
from exact.rules.cards import CARD_KINDS
from exact.rules.shoe import MAX_CARDS

_LAYOUT = "head the columns 0-9, A-K or AS-KC, or give just ten counts a row"
_SUM_LABEL = r"(?i)^\s*(grand |sub-?)?(totals?|sum|overall|average|avg|mean)\s*:?\s*$"


@dataclass(frozen=True, eq=False)
class ShoeRows:
    lines: Array
    shoes: Array  # a row a shoe, with 10, 13 or 52 counts
    columns: pl.DataFrame  # the file's own, as text


@dataclass(frozen=True)
class ShoeTable:
    grid: Grid
    headings: Sequence[str]
    first_line: int
    cards: CardColumns

    def parts(self) -> Iterator[ShoeRows]:
        width = len(self.headings)
        for rows in self.grid.parts():
            columns = [rows.column(at) for at in range(max(width, rows.cells.width))]
            filled = [(it.str.strip_chars() != "").fill_null(False).to_numpy() for it in columns]
            keep = (rows.lines >= self.first_line) & np.any(filled, axis=0)
            keep &= ~self._sums(columns[:width], keep)
            for line in rows.lines[keep & np.any(filled[width:], axis=0)][:1]:
                raise InputError(
                    f"line {line}: there are more cells than headings; look for a stray comma"
                )
            own = pl.DataFrame(dict(zip(self.headings, columns, strict=False))).filter(keep)
            shoes = np.zeros((own.height, len(CARD_KINDS[self.cards.detail])), dtype=np.int64)
            for at, place in self.cards.places.items():
                shoes[:, place] = _counts(own.to_series(at), rows.lines[keep])
            if own.height:
                yield ShoeRows(rows.lines[keep], shoes, own)

    def _sums(self, columns: Sequence[pl.Series], among: Array) -> Array:
        """The rows that are labelled as a total or a mean, and so are no shoe."""
        sums = np.zeros(len(columns[0]), dtype=bool)
        for labels in (column for at, column in enumerate(columns) if at not in self.cards.places):
            sums |= among & labels.str.contains(_SUM_LABEL).fill_null(False).to_numpy()
        if sums.any():
            message = f"rows labelled as a total or a mean were left out: {sums.sum():,}"
            warnings.warn(message, InputWarning, stacklevel=2)
        return sums


def _counts(column: pl.Series, lines: Array) -> Array:
    cells = column.fill_null("").str.strip_chars().str.strip_suffix(".0")
    counts = cells.cast(pl.Int64, strict=False).fill_null(-1).to_numpy(writable=True)
    for row in np.flatnonzero((counts < 0) | (counts > MAX_CARDS)).tolist():
        with located(f"line {lines[row]}: the count of {column.name}"):
            counts[row] = parse_whole(cells[row], 0, MAX_CARDS)
    return counts


def _heads_counts(row: Sequence[str]) -> bool:
    cards = cards_among(row)
    names = list(cards.values())
    if not all(row[at][0].isdecimal() and name.isdecimal() for at, name in cards.items()):
        return len(cards) > 2
    # Small counts look like values too, but do not come in order.
    is_in_order = sorted(set(map(int, names))) == [*map(int, names)] or names == [*"1234567890"]
    has_other_numbers = any(cell[:1].isdecimal() for at, cell in enumerate(row) if at not in cards)
    return is_in_order and len(cards) >= (10 if has_other_numbers else 6)


def _table(grid: Grid) -> ShoeTable | None:
    for line, row in [(0, list(grid.headings))] if grid.headings else grid.sample:
        if _heads_counts(row):
            with located(f"line {line}" if line else "the column names"):
                return ShoeTable(grid, distinct(row), line + 1, CardColumns.of(row))
        if line and sum(bool(re.fullmatch(r"-?[0-9.]+", cell)) for cell in row) > 5:
            if len(row) != 10:
                raise InputError(
                    f"line {line}: no headings say what these {len(row)} cells are; {_LAYOUT}"
                )
            return ShoeTable(grid, "0123456789", line, CardColumns.of("0123456789"))
    return None


def shoe_table(stream: Stream) -> ShoeTable:
    if is_text(stream):
        lines = stream.first_block.start(SAMPLE_ROWS).lines
        grids = [text_grid("text", stream.blocks(), likeliest_separator(lines))]
    else:
        grids = binary_grids(stream)
    tables = [table for grid in grids if not grid.is_hidden and (table := _table(grid))]
    if len(tables) > 1:
        raise InputError(
            "several sheets hold shoes; put them on one, or scan them from separate files"
        )
    if not tables:
        raise InputError(f"no shoes were found; {_LAYOUT}")
    return tables[0]
