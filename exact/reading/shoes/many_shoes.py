"""A file with a shoe on each row, read a part at a time."""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError, InputWarning, located, quoted
from exact.basics.messages import Option
from exact.basics.numbers import parse_whole
from exact.reading.files.delimited import likeliest_separator
from exact.reading.files.grids import binary_grids, is_text, text_grid
from exact.reading.files.rows import SAMPLE_ROWS, Grid, distinct
from exact.reading.files.streams import Stream
from exact.reading.games import load_game
from exact.reading.shoes.card_headings import CardColumns, cards_among, is_count
from exact.reading.shoes.order import proves_tens_first, table_needs_headings
from exact.reading.shoes.tables import check_is_title
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.game import Game
from exact.rules.shoe import MAX_CARDS

_LAYOUT = "head the columns 0-9, 1-13, A-K or AS-KC, or give just ten counts a row"
_NUMBERINGS = [list(range(10)), list(range(1, 11)), list(range(1, 14))]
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
    has_headings: bool = True

    def parts(self, game: Game | None = None) -> Iterator[ShoeRows]:
        """With no headings, all rows are held back until one proves that the tens come first."""
        parts, held = self._parts(), list[ShoeRows]()
        if not self.has_headings:
            for part in parts:
                held.append(part)
                if proves_tens_first(part.shoes, load_game(game)):
                    break
            else:
                raise table_needs_headings()
        yield from held
        yield from parts

    def _parts(self) -> Iterator[ShoeRows]:
        width = len(self.headings)
        for rows in self.grid.parts():
            columns = [rows.column(at) for at in range(max(width, rows.cells.width))]
            filled = [(it.str.strip_chars() != "").fill_null(False).to_numpy() for it in columns]
            keep = (rows.lines >= self.first_line) & np.any(filled, axis=0)
            keep &= ~self._sums(columns[:width], keep) & ~self._repeated_headings(columns)
            if len(wide := rows.lines[keep & np.any(filled[width:], axis=0)]):
                raise InputError(
                    f"line {wide[0]}: there are more cells than headings; look for a stray comma"
                )
            own = pl.DataFrame(dict(zip(self.headings, columns, strict=False))).filter(keep)
            shoes = np.zeros((own.height, len(CARD_KINDS[self.cards.detail])), dtype=np.int64)
            for at, place in self.cards.places.items():
                shoes[:, place] = _counts(own.to_series(at), rows.lines[keep])
            if own.height:
                yield ShoeRows(rows.lines[keep], shoes, own)

    def _repeated_headings(self, columns: Sequence[pl.Series]) -> Array:
        """The rows that repeat the headings.

        Where files were joined, a row of 0 to 9 would pass for a shoe of 45 cards.
        """
        repeated = np.full(len(columns[0]), self.has_headings)
        for at in self.cards.places:
            if repeated.any():
                is_heading = columns[at].str.strip_chars() == self.headings[at]
                repeated &= is_heading.fill_null(False).to_numpy()
        return repeated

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
    """Whether the row names cards. Small counts look like cards too, but do not come in order."""
    cards = cards_among(row)
    if not all(re.fullmatch(r"\d+(\.0+)?", row[at]) for at in cards):
        return len(cards) > 2
    numbers = [int(float(row[at])) for at in cards]
    if sorted(numbers) in _NUMBERINGS:
        return True
    is_in_order = numbers == sorted(set(numbers))
    has_other_numbers = any(cell[:1].isdecimal() for at, cell in enumerate(row) if at not in cards)
    return is_in_order and len(cards) >= (10 if has_other_numbers else 6)


def _headed_table(grid: Grid, line: int, headings: Sequence[str]) -> ShoeTable:
    below = [row for at, row in grid.sample if at > line or grid.headings]
    cells = [[row[at] for row in below if at < len(row)] for at in range(len(headings))]
    with located(f"line {line}" if line else "the column names"):
        return ShoeTable(grid, distinct(headings), line + 1, CardColumns.of(headings, cells))


def _table(grid: Grid) -> ShoeTable | None:
    """Find where a grid's table of shoes begins, if it has one."""
    rows = [(0, list(grid.headings))] if grid.headings else grid.sample
    for at, (line, row) in enumerate(rows):
        if _heads_counts(row):
            return _headed_table(grid, line, row)
        if line and sum(bool(re.fullmatch(r"-?[0-9.]+([eE]\+\d+)?", cell)) for cell in row) > 5:
            if at:
                check_is_title(rows[at - 1], row)
            if len(row) != 10:
                raise InputError(
                    f"line {line}: no headings say what these {len(row)} cells are; {_LAYOUT}"
                )
            by_value = CardColumns(Detail.VALUE, {value: value for value in range(10)})
            # A row of too few counts above it is a damaged shoe, and no title.
            short = (number for number, it in rows[:at] if len(it) > 1 and all(map(is_count, it)))
            return ShoeTable(grid, "0123456789", next(short, line), by_value, has_headings=False)
    return None


def _only_table(grids: Sequence[Grid]) -> ShoeTable:
    tables = [table for grid in grids if not grid.is_hidden and (table := _table(grid))]
    if len(tables) > 1:
        raise InputError(
            "several sheets hold shoes; put them on one, or scan them from separate files"
        )
    if not tables:
        raise InputError(f"no shoes were found; {_LAYOUT}")
    return tables[0]


def shoe_table(stream: Stream, encoding: str | None = None) -> ShoeTable:
    """The file's one table of shoes. `encoding` is the one that the user gave, if any."""
    if is_text(stream):
        lines = stream.first_block.start(SAMPLE_ROWS).lines
        grids = [text_grid("text", stream.blocks(), likeliest_separator(lines))]
    elif encoding is None:
        grids = binary_grids(stream)
    else:
        raise InputError(
            "this file is not text, so it has no encoding; leave out ", Option("encoding")
        )
    for grid in grids:
        if grid.is_hidden:
            message = f"sheet {quoted(grid.title)} is hidden, and was not read"
            warnings.warn(message, InputWarning, stacklevel=2)
    try:
        return _only_table(grids)
    except InputError as error:
        if encoding is None and is_text(stream) and not stream.encoding.startswith("utf"):
            # One torn character makes a whole file of UTF-8 look like this encoding.
            hint = "; the file was read as Windows-1252, so if it is UTF-8, give "
            raise InputError(*error.args, hint, Option("encoding", "utf-8")) from None
        raise
