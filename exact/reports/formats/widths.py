"""How wide a table is in letters, and its parts if that is more than paper takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from exact.reports.report import Column, Report, Table

# What a browser prints. LaTeX's type is smaller, but its headings do not wrap.
PORTRAIT, _LANDSCAPE, _LATEX = 90, 130, 180
_GAP, _WRAPPED = 2, 40  # longer text wraps, and a formula is set smaller than its text


def _width(column: Column, wraps_heading: bool) -> int:
    heading = str(column.heading)
    above = max(map(len, heading.split()), default=0) if wraps_heading else len(heading)
    below = column.longest_cell if column.holds_figures else min(column.longest_cell, _WRAPPED)
    return max(above, below) + _GAP


def width_of(columns: Sequence[Column], wraps_headings: bool = True) -> int:
    """The letters that these columns take side by side."""
    return sum(_width(column, wraps_headings) for column in columns)


def _fits_paper(columns: Sequence[Column]) -> bool:
    return width_of(columns) <= _LANDSCAPE and width_of(columns, wraps_headings=False) <= _LATEX


def _printable_parts(table: Table) -> Iterator[Table]:
    """The table, split if it is too wide to print. Each part repeats its first columns of text."""
    labels = list(takewhile(lambda column: not column.holds_figures, table.columns))
    labels = labels or [table.columns[0]]
    parts = [list(labels)]
    for column in table.columns[len(labels) :]:
        has_figures = len(parts[-1]) > len(labels)
        if has_figures and not _fits_paper([*parts[-1], column]):
            parts.append(list(labels))
        parts[-1].append(column)
    if len(parts) == 1:
        yield table
        return
    for number, columns in enumerate(parts, 1):
        notes = table.notes if number == len(parts) else ()
        part = replace(table, title=table.title or "The table", columns=columns, notes=notes)
        yield part.retitled("{}, {}", f"part {number} of {len(parts)}")


def for_paper(report: Report) -> Report:
    """The report with no table too wide to print."""
    return replace(report, tables=[it for table in report.tables for it in _printable_parts(table)])
