"""Reports for a terminal, within 80 columns.

A table that is too wide loses its spare columns, then wraps its text, and then splits into panels,
which stand one under another.
"""

import textwrap
from collections.abc import Sequence
from math import ceil

from exact.reports.cells import Cell
from exact.reports.formats.escaping import plain, verbatim
from exact.reports.formats.grids import aligned
from exact.reports.report import Column, Report, Table

WIDTH = 80
_GAP = 2
_NARROWEST_TEXT = 24
_NARROWEST_TO_STAY_WHOLE = 16  # cramped text is still easier to read than a split table
_WIDEST_FIGURE = WIDTH - _NARROWEST_TEXT - 3 * _GAP


def _wrap(text: Cell, width: int = WIDTH, indent: str = "") -> str:
    lines = textwrap.wrap(plain(text), width, subsequent_indent=indent, break_on_hyphens=False)
    return "\n".join(lines)


def _span(widths: Sequence[int], columns: Sequence[int]) -> int:
    """The width of these columns side by side."""
    return sum(widths[column] + _GAP for column in columns) - _GAP


def _full_width(column: Column) -> int:
    """The width at which no cell wraps."""
    # A heading may wrap between words; tabulate keeps two spaces beside it.
    heading = max(map(len, plain(column.heading).split()), default=0) + _GAP
    return max([heading, *(len(plain(cell)) for cell in column.cells)])


def _narrowed(table: Table, full: Sequence[int], text_width: int) -> list[int]:
    """Each column's width when text is wrapped to `text_width`."""
    return [
        min(width, _WIDEST_FIGURE if at and table.columns[at].holds_figures else text_width)
        for at, width in enumerate(full)
    ]


def _panels(table: Table, full: Sequence[int]) -> list[list[int]]:
    """The columns of each panel, by position. Every panel repeats the first column."""
    columns = list(range(len(table.columns)))
    for at, column in reversed(list(enumerate(table.columns))):
        if (column.is_spare or column.is_restatement) and _span(full, columns) > WIDTH:
            columns.remove(at)
    if _span(_narrowed(table, full, _NARROWEST_TO_STAY_WHOLE), columns) <= WIDTH:
        return [columns]
    narrowest = _narrowed(table, full, _NARROWEST_TEXT)

    def filled(most_columns: int) -> list[list[int]]:
        panels = [columns[:1]]
        for column in columns[1:]:
            if len(panels[-1]) > most_columns or _span(narrowest, [*panels[-1], column]) > WIDTH:
                panels.append(columns[:1])
            panels[-1].append(column)
        return panels

    fullest = filled(len(columns))
    if not all(table.columns[at].holds_figures for at in columns[1:]):
        return fullest
    # A lone column of figures would be a poor panel, so they are shared out evenly.
    even = filled(ceil((len(columns) - 1) / len(fullest)))
    return even if len(even) == len(fullest) else fullest


def _fitted(table: Table, full: Sequence[int], panel: Sequence[int]) -> list[int]:
    """Widths with which the panel fits. Text wraps first, and figures only if they must."""
    widths = list(full)
    texts = [at for at in panel if not table.columns[at].holds_figures]
    for columns, narrowest in ((texts, _NARROWEST_TO_STAY_WHOLE), (panel, _NARROWEST_TEXT)):
        while _span(widths, panel) > WIDTH and columns:
            widest = max(columns, key=widths.__getitem__)
            if widths[widest] <= narrowest:
                break
            widths[widest] = min(widths[widest] - 1, WIDTH)
    # Room that is left over goes to keeping headings on one line.
    roomy = [
        max(width, len(str(head)) + _GAP)
        for width, head in zip(widths, table.headings, strict=True)
    ]
    return roomy if _span(roomy, panel) <= WIDTH else widths


def _panel_text(table: Table, panel: Sequence[int], widths: Sequence[int]) -> str:
    return aligned(
        [[_wrap(row[at], widths[at]) for at in panel] for row in table.rows],
        [_wrap(table.headings[at], max(widths[at] - _GAP, 1)) for at in panel],
        ["right" if table.columns[at].holds_figures else "left" for at in panel],
    )


def _table_text(table: Table) -> str:
    full = [_full_width(column) for column in table.columns]
    panels = _panels(table, full) if table.rows else []
    drawn = [_panel_text(table, panel, _fitted(table, full, panel)) for panel in panels]
    opening = [*map(_wrap, table.lead), ""] if table.lead else []
    body = "\n\n".join(drawn) or "(none)"
    lines = [_wrap(table.title), *opening, *body.split("\n"), *map(_wrap, table.notes)]
    return "\n".join(line.rstrip() for line in lines).lstrip("\n")


def terminal_text(report: Report) -> str:
    margin = max((len(name) for name, _ in report.facts), default=0) + _GAP
    facts = [
        _wrap(f"{name}:".ljust(margin) + str(text), indent=" " * margin)
        for name, text in report.facts
    ]
    parts = [
        "\n".join(map(_wrap, report.lead)),
        "\n".join(facts),
        *map(_table_text, report.tables),
        "\n".join(map(_wrap, report.notes)),
        *(
            "\n".join([_wrap(it.title), *map(_wrap, it.lead), "", *map(verbatim, it.lines)])
            for it in report.listings
        ),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"
