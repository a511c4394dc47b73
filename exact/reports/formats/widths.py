"""How wide a table is in letters, and its parts if that is more than paper takes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from exact.reports.cells import Formula
from exact.reports.report import Column, Report, Table

# What a browser prints. LaTeX's type is smaller, but its headings do not wrap.
PORTRAIT, _LANDSCAPE, _LATEX = 90, 130, 180
_GAP = 2
# Longer text wraps at the first of these widths, and a browser can squeeze it to the second.
_WRAPPED, _SQUEEZED = 40, 16

Fits = Callable[[Sequence[Column]], bool]


def _width(column: Column, wraps_heading: bool, wraps_at: int) -> int:
    heading = str(column.heading)
    above = max(map(len, heading.split()), default=0) if wraps_heading else len(heading)
    if any(isinstance(cell, Formula) for cell in column.cells):
        wraps_at = _WRAPPED  # it cannot wrap, but is set smaller than its text
    below = column.longest_cell if column.holds_figures else min(column.longest_cell, wraps_at)
    return max(above, below) + _GAP


def width_of(
    columns: Sequence[Column], wraps_headings: bool = True, wraps_at: int = _WRAPPED
) -> int:
    """The letters that these columns take side by side."""
    return sum(_width(column, wraps_headings, wraps_at) for column in columns)


def _fits_a_browser(columns: Sequence[Column]) -> bool:
    return width_of(columns, wraps_at=_SQUEEZED) <= _LANDSCAPE


def _fits_latex(columns: Sequence[Column]) -> bool:
    return width_of(columns) <= _LANDSCAPE and width_of(columns, wraps_headings=False) <= _LATEX


def _printable_parts(table: Table, fits: Fits) -> Iterator[Table]:
    """The table, made narrow enough to print.

    A column that only restates another goes first. If that is not enough, the table is split, and
    each part repeats its first columns of text.
    """
    if fits(table.columns):
        yield table
        return
    kept = [column for column in table.columns if not column.is_restatement]
    labels = list(takewhile(lambda column: not column.holds_figures, kept)) or kept[:1]
    parts = [list(labels)]
    for column in kept[len(labels) :]:
        has_figures = len(parts[-1]) > len(labels)
        if has_figures and not fits([*parts[-1], column]):
            parts.append(list(labels))
        parts[-1].append(column)
    if len(parts) == 1:
        yield replace(table, columns=kept)
        return
    for number, columns in enumerate(parts, 1):
        part = replace(table, title=table.title or "The table", columns=columns)
        if number > 1:
            part = replace(part, lead=(), terms=())
        if number < len(parts):
            part = replace(part, notes=())
        yield part.retitled("{}, {}", f"part {number} of {len(parts)}")


def _fitted(report: Report, fits: Fits) -> Report:
    tables = [part for table in report.tables for part in _printable_parts(table, fits)]
    return replace(report, tables=tables)


def for_paper(report: Report) -> Report:
    """The report with no table too wide for a browser to print."""
    return _fitted(report, _fits_a_browser)


def for_latex_paper(report: Report) -> Report:
    """The report with no table too wide for LaTeX, which squeezes no text."""
    return _fitted(report, _fits_latex)
