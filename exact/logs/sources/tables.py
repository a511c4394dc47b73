"""A grid as fields: its headings found, wherever they stand and however often they change."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from exact.logs import strays
from exact.logs.cards import read_cards
from exact.logs.fields import Fields, FieldTable
from exact.logs.headings import CARD_WORDS, TOTAL_WORDS, roles_of, side_of, words_of
from exact.logs.options import ReadingOptions
from exact.logs.sources.matrices import matrix_fields
from exact.logs.spellings import folded, read_winner
from exact.logs.summaries import Tallies
from exact.logs.winner_strings import winners_in
from exact.reading.delimited import GAPS, SPACES
from exact.reading.rows import Grid, Rows, distinct
from exact.reading.text import NumberedRow

_ROWS_COMPARED = 30
_ROWS_TRIED = 20
_MOST_USUAL_VALUES = 1000
_MOST_ROWS_OF_A_SUMMARY = 300
_COUNTING = ([["0"], ["1"], ["2"]], [["1"], ["2"], ["3"]])


def _is_a_value(cell: str) -> bool:
    is_number = re.fullmatch(r"[-+$(\[]*[0-9][0-9.,:/ %)\]-]*", cell)
    return bool(is_number) or (len(read_cards(cell) or ()) > 1 and not roles_of(cell))


def heading_score(row: Sequence[str], options: ReadingOptions) -> int:
    """The cells that name a role or a chosen column; 0 for a row that reads as data."""
    wanted = {folded(name) for name in options.columns.values() if not name.isdigit()}
    words = [cell for cell in row if len(cell) < 80 and (roles_of(cell) or folded(cell) in wanted)]
    # "Player" may be a heading or a winner. Alone, or beside numbers, it is a winner.
    plain = [cell for cell in words if read_winner(cell, options.codes) is None]
    values = sum(_is_a_value(cell) for cell in row[:100])
    are_together = len(words) > 2 and row[row.index(words[0]) :][: len(words)] == words
    if not plain and ((values and not are_together) or len({*words}) < max(len(words), 2)):
        return 0
    if "=" in row or (len(words) > 3 and winners_in(" ".join(row), options.codes)):
        return 0
    if (values and len(words) < 3 and row[0] not in words) or values > 2 * len(words):
        return 0
    return (
        0
        if any(re.search(r"[:=]\s*\S" if not values else "[:=]", cell) for cell in words)
        else len(set(words))
    )


def _shape(row: Sequence[str]) -> str:
    return re.sub(r"\d+", "0", row[0].replace(" ", ""))


def _heading_place(sample: Sequence[NumberedRow], options: ReadingOptions) -> int | None:
    """The first row that names roles and has a table below it, or else that only heads one."""
    rows = [row for _, row in sample]
    best, best_score, seen = None, 0, set[str]()
    for at, row in enumerate(rows):
        if best is not None and at > best + _ROWS_COMPARED:
            break
        if best is None and at > _ROWS_COMPARED and _shape(row) in seen:
            continue
        seen.add(_shape(row))
        if (score := heading_score(row, options)) <= best_score:
            continue
        below = rows[at + 1 : at + 1 + _ROWS_COMPARED]
        # A row that begins as the next ones do, like "Game 1" before "Game 2", is data.
        alike = sum(_shape(other) == _shape(row) and other != row for other in below)
        is_a_title = len(row) == 1 and (
            re.search(r"\d", row[0]) or 4 * sum(len(it) > 1 for it in below) >= len(below)
        )
        is_below_data = sum(len(other) >= len(row) for other in rows[:at]) > _ROWS_COMPARED
        if not (row[0] and 2 * alike > len(below)) and not is_a_title and not is_below_data:
            best, best_score = at, score
    return best if best is not None else _unknown_heading_place(rows, options)


def _unknown_heading_place(rows: Sequence[Sequence[str]], options: ReadingOptions) -> int | None:
    """A row of words alone, as wide as the rows of values below it."""
    widths = Counter(map(len, rows)).most_common(1)
    for at, row in enumerate(rows[:_ROWS_COMPARED]):
        if len(row) >= widths[0][0] > 1:
            is_data = any(_is_a_value(it) or winners_in(it, options.codes) for it in row)
            has_values = at + 1 < len(rows) and any(map(_is_a_value, rows[at + 1]))
            return at if not is_data and has_values else None
    return None


def _counted_from_one(headings: Sequence[str]) -> dict[str, str]:
    """For cards headed 0, 1 and 2: the headings that they would have as 1, 2 and 3."""
    moved = {it: re.sub("[0-2]", lambda place: str(int(place[0]) + 1), it) for it in headings}
    is_from_zero = any("0" in old and "player_1" in roles_of(new) for old, new in moved.items())
    return moved if is_from_zero else {}


def _is_upper_row(rows: Sequence[NumberedRow]) -> bool:
    """Whether the first only names the sides, over headings in the second."""
    (_, upper), (_, lower) = rows[0], rows[-1]
    sides = [cell for cell in upper if side_of(cell)]
    return (
        len(sides) == 2
        and len(rows) > 1
        and not any(map(_is_a_value, lower))
        and any((CARD_WORDS | TOTAL_WORDS).intersection(words_of(cell)) for cell in lower)
    )


def _with_sides(headings: Sequence[str], above: Sequence[str]) -> list[str]:
    """Under a row like "Player, , , Banker", each heading belongs to the side over it."""
    if not {"player", "banker"} <= {side_of(cell) for cell in above} or any(map(side_of, headings)):
        return list(headings)
    joined, over = [], ""
    for at, heading in enumerate([*headings, *[""] * (len(above) - len(headings))]):
        over = (above[at] if at < len(above) else "") or over
        is_own = not side_of(over) or (roles_of(heading) and not roles_of(f"{over} {heading}"))
        joined.append(heading or over if is_own else f"{over} {heading}")
    return joined


class HeadedGrid:
    def __init__(
        self, grid: Grid, table: FieldTable, options: ReadingOptions, tallies: Tallies
    ) -> None:
        self._grid, self.table, self._options, self._tallies = grid, table, options, tallies
        self._headings, self._first_line = list(grid.headings or ()), 0
        self._watched: int | None = None  # the column in which a new row of headings would show
        at = None if grid.headings else _heading_place(grid.sample, options)
        if at is not None:
            at += _is_upper_row(grid.sample[at:][:2])
            self._first_line, headings = grid.sample[at]
            if (
                headings[0] == "#"
                and grid.first.block
                and grid.first.block.line(self._first_line).startswith("# ")
                and grid.separator in (SPACES, GAPS)
            ):
                headings = headings[1:]  # as NumPy marks them
            below = Counter(len(row) for _, row in grid.sample[at + 1 :])
            # R and pandas print no heading over their row numbers.
            if (
                below
                and below.most_common(1)[0][0] == len(headings) + 1
                and _has_row_names(grid, at)
            ):
                headings = ["", *headings]
            self._headings = _with_sides(headings, grid.sample[at - 1][1] if at else ())
            self._first_line += 1
            self._watched = _least_varied(grid.first[at + 1 : at + 201], len(self._headings))
        self._usual = pl.Enum([])  # what that column holds when it holds no heading
        self.roles_headed = sum(bool(roles_of(heading)) for heading in self._headings)

    def _names(self, width: int) -> list[str]:
        headings = [" ".join(it.split()) for it in self._headings]
        names = distinct([*headings, *[""] * (width - len(headings))])
        self.table.unheaded.update(
            it for it, own in zip(names, [*headings, *[""] * width], strict=False) if not own
        )
        self.table.read_as.update(_counted_from_one(names))
        return names

    def _fields(self, rows: Rows) -> Fields:
        names = self._names(rows.cells.width)
        columns = {name: rows.column(at) for at, name in enumerate(names)}
        self.table.account.receive(len(rows))
        if rows.block is None:
            return Fields(self.table, rows.lines, columns)
        block = rows.block
        is_cut = block.is_unended and rows.lines[-1] == block.numbers[-1]
        return Fields(
            self.table,
            rows.lines,
            columns,
            lambda row: block.line(rows.lines[row]),
            may_be_cut=is_cut,
        )

    def _skip(self, kind: str, rows: Rows) -> None:
        self.table.account.receive(len(rows))
        listed = list(rows.listed())
        self.table.account.skip(strays.BLANK, len(rows) - len(listed))
        self.table.account.skip(kind, len(listed))
        for _, row in listed if kind == strays.TITLE else ():
            self._tallies.add_line(text := "\t".join(filter(None, row)))
            if strays.shows_cards(text) and "burn" not in folded(text):
                self.table.account.doubt("cards stand above the headings, and were not read")

    def _may_head(self, rows: Rows, places: pl.Series) -> bool:
        """Not if the word is common, and only ever seen in ordinary rows, as T for a tie is."""
        tried = (next(rows[at : at + 1].listed())[1] for at in places[:_ROWS_TRIED])
        return len(places) <= _ROWS_TRIED or any(
            row == self._headings or heading_score(row, self._options) > 1 for row in tried
        )

    def _new_headings(self, rows: Rows) -> list[tuple[int, list[str]]]:
        """Rows that head the rest of the table otherwise, as where two files were joined."""
        if self._watched is None or not len(rows):
            return []
        column = rows.column(self._watched).alias("cell")
        if column.cast(self._usual, strict=False).null_count() == column.null_count():
            return []
        seen = column.value_counts()
        rare = seen.filter(seen["count"] <= max(len(rows) // 10, 1))["cell"].drop_nulls()
        words = rare.filter(rare.str.contains(r"^[^0-9]*[0-9]?$"))[:200].to_list()
        words = [it for it in words if it.strip() in self._headings or roles_of(it)]
        words = [it for it in words if self._may_head(rows, (column == it).arg_true())]
        if seen.height < _MOST_USUAL_VALUES:
            self._usual = pl.Enum([it for it in seen["cell"].drop_nulls() if it not in words])
        found, current = [], self._headings
        for at in column.is_in(words).arg_true().to_list() if words else ():
            _, row = next(rows[at : at + 1].listed())
            is_same = list(map(folded, row)) == list(map(folded, current))
            if (
                not is_same
                and 2 * len(row) > len(current)
                and heading_score(row, self._options) > 1
            ):
                found.append((at, current := row))
        return found

    def parts(self) -> Iterator[Fields]:
        if square := matrix_fields(self._grid, self.table):
            yield square
            return
        if len(self._grid.first) <= _MOST_ROWS_OF_A_SUMMARY:
            every = [row for _, row in self._grid.sample]
            self.table.as_summary = [self._headings, *every] if self._grid.headings else every
        for rows in self._grid.parts():
            if above := int(np.searchsorted(rows.lines, self._first_line)):
                heading = int(np.searchsorted(rows.lines, self._first_line - 1))
                self._skip(strays.TITLE, rows[:heading])
                self._skip(strays.HEADINGS, rows[heading:above])
            start = above
            for at, headings in self._new_headings(rows[above:]):
                if above + at > start:
                    yield replace(self._fields(rows[start : above + at]), may_be_cut=False)
                self._skip(strays.HEADINGS, rows[above + at : above + at + 1])
                self._headings, start = headings, above + at + 1
            if start < len(rows):
                yield self._fields(rows[start:])


def _has_row_names(grid: Grid, heading: int) -> bool:
    """Whether rows begin with a number that the first heading is not for."""
    rows = [row for _, row in grid.sample[heading + 1 : heading + 4]]
    counts_up = [[row[at:][:1] for row in rows] in _COUNTING for at in (0, 1)]
    return counts_up[0] and (counts_up[1] or "coup" not in roles_of(grid.sample[heading][1][0]))


def _least_varied(rows: Rows, width: int) -> int:
    return min(range(min(width, 40)), key=lambda at: rows.column(at).n_unique(), default=0)
