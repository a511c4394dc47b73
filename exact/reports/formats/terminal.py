"""Reports for a terminal, within 100 columns."""

import textwrap
from collections.abc import Sequence

from exact.reports.formats.escaping import plain
from exact.reports.formats.grids import aligned
from exact.reports.report import Report, Table

WIDTH = 100
_GAP = 2
_NARROWEST_TEXT = 24
_WIDEST_FIGURE = WIDTH - _NARROWEST_TEXT - 3 * _GAP


def _wrap(text: str, width: int = WIDTH, indent: str = "") -> str:
    lines = textwrap.wrap(plain(text), width, subsequent_indent=indent, break_on_hyphens=False)
    return "\n".join(lines)


def _span(widths: Sequence[int], columns: Sequence[int]) -> int:
    return sum(widths[column] + _GAP for column in columns) - _GAP


def _panels(table: Table) -> tuple[list[int], list[list[int]]]:
    """Column widths, and the columns of each panel. Every panel repeats the first column."""
    columns = list(range(len(table.columns)))
    # A heading may wrap between words; tabulate keeps two spaces beside it.
    least = [max(map(len, plain(head).split() or [""])) + _GAP for head in table.columns]
    widths = [max([least[at], *(len(plain(row[at])) for row in table.rows)]) for at in columns]
    for head in reversed(table.spare):
        if _span(widths, columns) > WIDTH:
            columns.remove(table.columns.index(head))
    texts = [column for column in columns if not table.holds_figures(column)]
    while _span(widths, columns) > WIDTH and texts:
        widest = max(texts, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST_TEXT:
            break
        widths[widest] = min(widths[widest] - 1, WIDTH)
    if _span(widths, columns) > WIDTH:
        widths = [
            min(width, _WIDEST_FIGURE if at else _NARROWEST_TEXT) for at, width in enumerate(widths)
        ]
    panels = [columns[:1]]
    for column in columns[1:]:
        if _span(widths, [*panels[-1], column]) > WIDTH:
            panels.append(columns[:1])
        panels[-1].append(column)
    # Room that is left over goes to keeping headings on one line.
    roomy = [
        max(width, len(head) + _GAP) for width, head in zip(widths, table.columns, strict=True)
    ]
    return roomy if all(_span(roomy, panel) <= WIDTH for panel in panels) else widths, panels


def _table_text(table: Table) -> str:
    widths, panels = _panels(table)
    drawn = [
        aligned(
            [[_wrap(row[at], widths[at]) for at in panel] for row in table.rows],
            [_wrap(table.columns[at], max(widths[at] - _GAP, 1)) for at in panel],
            ["right" if table.holds_figures(at) else "left" for at in panel],
        )
        for panel in (panels if table.rows else ())
    ]
    body = "\n\n".join(drawn) or "(none)"
    lines = [_wrap(table.title), *body.split("\n"), *map(_wrap, table.notes)]
    return "\n".join(line.rstrip() for line in lines).lstrip("\n")


def terminal_text(report: Report) -> str:
    margin = max((len(name) for name, _ in report.facts), default=0) + _GAP
    facts = [
        _wrap(f"{name}:".ljust(margin) + text, indent=" " * margin) for name, text in report.facts
    ]
    parts = [
        "\n".join(facts),
        "\n".join(map(_wrap, report.lead)),
        *map(_table_text, report.tables),
        "\n".join(map(_wrap, report.notes)),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"
