"""A square of counts, with one side's totals down and the other's across."""

import re

import numpy as np
import polars as pl

from exact.basics.errors import InputError
from exact.logs import strays
from exact.logs.fields import Fields, FieldTable
from exact.logs.headings import words_of
from exact.logs.spellings import OUTCOME_OF_WORD, PLAYER, TIE, read_count
from exact.reading.rows import Grid

_DIGITS = list("0123456789")
_MOST_ROWS = 40


def _digits(cells: list[str]) -> list[str]:
    """Of labels like 7, P7 or "Banker 7"."""
    return [re.sub(r"^[^\W\d]*[ _=]?(\d)(\.0)?$", r"\1", cell) for cell in cells]


def _sides(cells: list[str]) -> list[int]:
    words = (word for cell in cells for word in words_of(cell))
    return [side for word in words if (side := OUTCOME_OF_WORD.get(word, TIE)) != TIE]


def matrix_fields(grid: Grid, table: FieldTable) -> Fields | None:
    """A record for each pair of totals, if the grid is such a square."""
    rows = grid.sample if len(grid.first) <= _MOST_ROWS else []
    top = next(
        (at for at, (_, row) in enumerate(rows) if " ".join(_DIGITS) in " ".join(_digits(row))),
        None,
    )
    body = [(line, row) for line, row in rows[(top or 0) + 1 :] if len(row) > 10][:10]
    if top is None or _digits([row[0] for _, row in body]) != _DIGITS:
        return None
    if any(read_count(cell) is None for _, row in body for cell in row[1:11]):
        return None
    above = [cell for _, row in rows[: top + 1] for cell in row]
    between = [cell for line, row in rows[top + 1 :] if line < body[0][0] for cell in row]
    # The side of the rows is named by their labels, or in the corner, or first in a title.
    corner = rows[top][1][:1]
    down = _sides([body[0][1][0]]) or _sides(between) or _sides(corner) or _sides(above)
    if not down:
        raise InputError(
            "this looks like counts by both totals, but nothing says whose the rows are; write "
            '"Player \\ Banker" in its corner, or the other way round'
        )
    names = ("player total", "banker total")[:: 1 if down[0] == PLAYER else -1]
    columns = {
        names[0]: pl.Series(np.repeat(_DIGITS, 10)),
        names[1]: pl.Series(_DIGITS * 10),
        "count": pl.Series([cell for _, row in body for cell in row[1:11]]),
    }
    table.account.receive(len(grid.first))
    table.account.skip(f"{strays.HEADINGS} and {strays.SUM_ROW}", len(grid.first) - 10)
    table.account.input.notes.append(f"a square of counts, with the {names[0]} down the side")
    lines = np.repeat([line for line, _ in body], 10)
    return Fields(table, lines, columns, spans=(np.arange(100) % 10 == 0).astype(int))
