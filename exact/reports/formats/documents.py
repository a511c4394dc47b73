"""A report as text in each of the six formats."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from exact.basics.errors import unknown
from exact.reports.cells import Formula
from exact.reports.formats.escaping import for_csv, for_latex, for_markdown
from exact.reports.formats.grids import aligned
from exact.reports.formats.terminal import terminal_text
from exact.reports.report import Report, Table

_LATEX_ROWS, _LATEX_TEXT_WIDTH = 35, 55


def _rational(value: object) -> str:
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return str(value)


def json_text(report: Report) -> str:
    return json.dumps(report.data, indent=2, default=_rational, allow_nan=False) + "\n"


def csv_lines(rows: Sequence[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(for_csv, row) for row in rows])
    return text.getvalue()


def csv_text(report: Report) -> str:
    """One rectangle, so that any CSV reader takes it: `section` tells the tables apart."""
    firsts = {table.columns[0] for table in report.tables}
    name = firsts.pop() if len(firsts) == 1 else "name"
    heads = dict.fromkeys(head for table in report.tables for head in table.columns[1:])
    columns = ["section", name, *heads, "text"]
    records, notes = [], [("about", *fact) for fact in report.facts]
    for table in report.tables:
        section = table.title or table.columns[0]
        for row in table.rows:
            records.append(
                {"section": section} | dict(zip([name, *table.columns[1:]], row, strict=True))
            )
        notes += [("note", section, note) for note in table.notes]
    notes += [("note", "", note) for note in (*report.lead, *report.notes)]
    records += [dict(zip(("section", name, "text"), note, strict=True)) for note in notes]
    return csv_lines([columns, *([record.get(head, "") for head in columns] for record in records)])


def _tabulated(table: Table, style: str, escape: Callable[[str], str]) -> str:
    sides = ["right" if table.holds_figures(at) else "left" for at in range(len(table.columns))]
    rows = [[escape(cell) for cell in row] for row in table.rows]
    return aligned(rows, [escape(head) for head in table.columns], sides, style)


def markdown_text(report: Report) -> str:
    facts = (f"- {for_markdown(name)}: {for_markdown(text)}" for name, text in report.facts)
    parts = [f"# {for_markdown(report.title)}", "\n".join(facts), *map(for_markdown, report.lead)]
    for table in report.tables:
        parts.append(table.title and f"## {for_markdown(table.title)}")
        parts += [_tabulated(table, "pipe", for_markdown), *map(for_markdown, table.notes)]
    return "\n\n".join(filter(None, [*parts, *map(for_markdown, report.notes)])) + "\n"


def _latex_tables(table: Table) -> Iterator[str]:
    """A tabular cannot break across pages, so a long table becomes several."""

    def alignment(at: int) -> str:
        cells = [row[at] for row in table.rows if not isinstance(row[at], Formula)]
        if table.holds_figures(at):
            return "r"
        return r"p{0.4\linewidth}" if max(map(len, cells), default=0) > _LATEX_TEXT_WIDTH else "l"

    opening = rf"\noindent\begin{{tabular}}{{{''.join(map(alignment, range(len(table.columns))))}}}"
    tall = any(isinstance(cell, Formula) for row in table.rows for cell in row)
    step = _LATEX_ROWS // 3 if tall else _LATEX_ROWS
    for start in range(0, len(table.rows), step):
        part = replace(table, rows=table.rows[start : start + step])
        yield opening + "\n" + _tabulated(part, "latex_raw", for_latex).partition("\n")[2]


def latex_text(report: Report) -> str:
    """A fragment for \\input, which needs no package."""
    parts = [rf"\section*{{{for_latex(report.title)}}}"]
    parts += [rf"\noindent {for_latex(name)}: {for_latex(text)}" for name, text in report.facts]
    parts += map(for_latex, report.lead)
    for table in report.tables:
        parts.append(table.title and rf"\subsection*{{{for_latex(table.title)}}}")
        parts += [*_latex_tables(table), *(rf"\noindent {for_latex(note)}" for note in table.notes)]
    return "\n\n".join(filter(None, [*parts, *map(for_latex, report.notes)])) + "\n"


def html_text(report: Report) -> str:
    from exact.reports.formats.web_page import html_body, html_page

    return html_page(report.title, html_body(report))


FORMATS: dict[str, Callable[[Report], str]] = {
    "table": terminal_text,
    "json": json_text,
    "csv": csv_text,
    "markdown": markdown_text,
    "latex": latex_text,
    "html": html_text,
}


def parse_format(typed: str) -> str:
    name = typed.strip().lower()
    name = {"md": "markdown", "tex": "latex"}.get(name, name)
    if name not in FORMATS:
        raise unknown("format", typed, FORMATS)
    return name


def format_report(report: Report, format: str = "table") -> str:
    return FORMATS[parse_format(format)](report)
