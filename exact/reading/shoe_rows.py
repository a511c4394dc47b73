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
from exact.reading.delimited import likeliest_separator
from exact.reading.grids import binary_grids, is_text, text_grid
from exact.reading.rows import SAMPLE_ROWS, Grid, distinct
from exact.reading.shoe_tables import is_card
from exact.reading.streams import Stream
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.shoe import MAX_CARDS, kinds_named

_LAYOUT = "head the columns 0-9, A-K or AS-KC, or give just ten counts a row"
_DECORATED = re.compile(
    r"(?:n|v|c|value|val|rank|card|count)[ _]?(10|[0-9atjqk])|(\w{3,5}?)e?s", re.I
)
_SUM_LABEL = r"(?i)^\s*(grand |sub-?)?(totals?|sum|overall|average|avg|mean)\s*:?\s*$"
_PLURALS = {"ac": "A", "thre": "3", "fiv": "5", "nin": "9"}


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
    detail: Detail
    places: dict[int, int]  # for each column of counts, its place in CARD_KINDS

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
            shoes = np.zeros((own.height, len(CARD_KINDS[self.detail])), dtype=np.int64)
            for at, place in self.places.items():
                shoes[:, place] = _counts(own.to_series(at), rows.lines[keep])
            if own.height:
                yield ShoeRows(rows.lines[keep], shoes, own)

    def _sums(self, columns: Sequence[pl.Series], among: Array) -> Array:
        """The rows that are labelled as a total or a mean, and so are no shoe."""
        sums = np.zeros(len(columns[0]), dtype=bool)
        for labels in (column for at, column in enumerate(columns) if at not in self.places):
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


def _undecorated(heading: str) -> str:
    """The card in a heading like "7.0", "n7", "count_A" or "Aces"."""
    heading = re.sub(r"\.0+$", "", heading)
    found = _DECORATED.fullmatch(heading)
    return (found[1] or _PLURALS.get(found[2].lower(), found[2])) if found else heading


def _card_columns(row: Sequence[str]) -> dict[int, str]:
    """Empty unless the row heads columns of counts."""
    readings = (
        {at: name for at, cell in enumerate(row) if is_card(name := read(cell))}
        for read in (str, _undecorated)
    )
    cards = max(readings, key=len)
    names = list(cards.values())
    if all(row[at][0].isdecimal() for at in cards) and all(map(str.isdecimal, names)):
        # Small counts look like values too, but do not come in order.
        in_order = sorted(set(map(int, names))) == [*map(int, names)] or names == [*"1234567890"]
        return (
            cards
            if in_order
            and len(cards) > 5
            and (
                len(cards) >= 10
                or not any(cell[:1].isdecimal() and at not in cards for at, cell in enumerate(row))
            )
            else {}
        )
    return cards if len(cards) > 2 else {}


def _table(grid: Grid) -> ShoeTable | None:
    for line, row in [(0, list(grid.headings))] if grid.headings else grid.sample:
        if cards := _card_columns(row):
            with located(f"line {line}" if line else "the column names"):
                detail, places = kinds_named(cards.values())
                missing = [
                    str(card) for at, card in enumerate(CARD_KINDS[detail]) if at not in places
                ]
                # Where every heading is a card, none can be a misspelt one.
                if missing and len(cards) < sum(map(bool, row)):
                    raise InputError(
                        f"no column counts {' '.join(missing)}; "
                        "mend its heading, or add a column of zeros"
                    )
            return ShoeTable(
                grid, distinct(row), line + 1, detail, dict(zip(cards, places, strict=True))
            )
        if line and sum(bool(re.fullmatch(r"-?[0-9.]+", cell)) for cell in row) > 5:
            if len(row) != 10:
                raise InputError(
                    f"line {line}: no headings say what these {len(row)} cells are; {_LAYOUT}"
                )
            return ShoeTable(grid, "0123456789", line, Detail.VALUE, dict(enumerate(range(10))))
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
