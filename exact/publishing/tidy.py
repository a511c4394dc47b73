"""A page's tables as CSV with one header, and plain numbers in place of rounded ones."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from exact.publishing.pages import Page
from exact.reports.cells import Cell, Figure
from exact.reports.formats.documents import csv_lines
from exact.reports.report import Table


def _plain(cell: str) -> str:
    if not isinstance(cell, Cell) or cell.number is None:
        return cell
    is_whole = isinstance(cell.number, int | Fraction) and cell.number.denominator == 1
    return Figure(cell.number if is_whole else repr(float(cell.number)))


def _heading(text: str) -> str:
    return re.sub(r"\W+", "_", text.lower()).strip("_")


def _columns(table: Table) -> tuple[str, ...]:
    """A last column that says the probability again, as "1 in N", is left out."""
    return tuple(table.columns[:-1] if table.columns[-1] in ("Chance", "Odds") else table.columns)


def _csv(tables: Sequence[Table]) -> str:
    columns = _columns(tables[0])
    lines = [["table", *map(_heading, columns)]]
    for table in tables:
        for row in table.rows[:-1] if table.has_total else table.rows:
            lines.append([table.title, *map(_plain, row[: len(columns)])])
    return csv_lines(lines if len(tables) > 1 else [line[1:] for line in lines])


def tidy_files(page: Page) -> Iterator[tuple[str, str]]:
    """One for each set of columns. No table's name has a full stop, so these names are free."""
    measured = [it for it in page.tidy if any(map(it.holds_figures, range(len(it.columns))))]
    alike: dict[tuple[str, ...], list[Table]] = {}
    for table in measured or page.tidy:
        alike.setdefault(_columns(table), []).append(table)
    for at, tables in enumerate(alike.values(), 1):
        yield f"{page.name}.tidy.csv" if at == 1 else f"{page.name}.tidy-{at}.csv", _csv(tables)
