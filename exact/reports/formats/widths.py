"""How wide a table is in letters, and its parts if that is more than paper takes."""

from collections.abc import Iterator
from dataclasses import replace

from exact.reports.report import Table

# What a browser prints. LaTeX's type is smaller, but its headings do not wrap.
PORTRAIT, _LANDSCAPE, _LATEX = 90, 130, 180
_GAP, _WRAPPED = 2, 40  # longer text wraps, and a formula is set smaller than its text


def widths_of(table: Table, wraps_headings: bool = True) -> list[int]:
    widths = []
    for at, heading in enumerate(table.columns):
        cells = max((len(row[at]) for row in table.rows), default=0)
        above = max(map(len, heading.split() if wraps_headings else [heading]), default=0)
        widths.append(max(cells if table.holds_figures(at) else min(cells, _WRAPPED), above))
    return [width + _GAP for width in widths]


def printable_parts(table: Table) -> Iterator[Table]:
    """Each part repeats the columns of text that the table begins with."""
    limits = [(widths_of(table), _LANDSCAPE), (widths_of(table, wraps_headings=False), _LATEX)]
    columns = range(len(table.columns))
    first = next((at for at in columns if table.holds_figures(at)), len(columns))
    labels = list(columns[: max(first, 1)])
    parts = [list(labels)]
    for at in columns[len(labels) :]:
        is_full = any(sum(widths[it] for it in (*parts[-1], at)) > most for widths, most in limits)
        if is_full and parts[-1] != labels:
            parts.append(list(labels))
        parts[-1].append(at)
    for number, part in enumerate(parts, 1):
        place = f"part {number} of {len(parts)}"
        yield replace(
            table,
            title=f"{table.title or 'The table'}, {place}" if parts[1:] else table.title,
            columns=[table.columns[at] for at in part],
            rows=[[row[at] for at in part] for row in table.rows],
            notes=table.notes if number == len(parts) else (),
        )
