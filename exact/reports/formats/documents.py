"""The six formats: a result's data as JSON, and its report as each of the others."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from exact.basics.errors import unknown
from exact.reports.cells import Cell, Formula
from exact.reports.formats.escaping import for_csv, for_latex, for_markdown, verbatim
from exact.reports.formats.grids import aligned
from exact.reports.formats.terminal import terminal_text
from exact.reports.report import Column, Listing, Report, Table, readers_tables

FORMATS = ("table", "json", "csv", "markdown", "latex", "html")
_LATEX_ROWS = 35  # that fit a page
_FORMULA_HEIGHT = 3  # in rows
_LATEX_TEXT_WIDTH = 55  # in letters; a column with longer text wraps


def _rational(value: object) -> str:
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return str(value)


def json_text(data: Mapping[str, object]) -> str:
    """The data as JSON, with each fraction as a string like "43/415"."""
    return json.dumps(data, indent=2, default=_rational, allow_nan=False) + "\n"


def csv_lines(rows: Iterable[Sequence[Cell]]) -> str:
    """The rows as CSV, with no cell that a spreadsheet would run."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(for_csv, row) for row in rows])
    return text.getvalue()


def csv_text(report: Report) -> str:
    """The report as one rectangle, so that any CSV reader takes it.

    `section` tells the tables apart. Their first columns share the next place, and their other
    columns share a place where their headings agree. Facts and notes come last, under `text`.
    """
    firsts = {str(table.headings[0]) for table in report.tables}
    name = firsts.pop() if len(firsts) == 1 else "name"
    others = dict.fromkeys(str(head) for table in report.tables for head in table.headings[1:])
    headings = ["section", name, *others, "text"]
    records: list[dict[str, Cell]] = []
    notes: list[tuple[Cell, ...]] = [("about", *fact) for fact in report.facts]
    for table in report.tables:
        section = table.title or table.headings[0]
        keys = ["section", name, *map(str, table.headings[1:])]
        records += [dict(zip(keys, (section, *row), strict=True)) for row in table.rows]
        notes += [("note", section, note) for note in (*table.lead, *table.notes)]
    notes += [("note", "", note) for note in (*report.lead, *report.notes)]
    notes += [
        ("listing", it.title, line) for it in report.listings for line in (*it.lead, *it.lines)
    ]
    records += [dict(zip(("section", name, "text"), note, strict=True)) for note in notes]
    rows = [[record.get(heading, "") for heading in headings] for record in records]
    return csv_lines([headings, *rows])


def _tabulated(
    table: Table, rows: Iterable[Sequence[Cell]], style: str, escape: Callable[[Cell], str]
) -> str:
    """Some of a table's rows under its headings, in one of tabulate's styles."""
    sides = ["right" if column.holds_figures else "left" for column in table.columns]
    escaped = [[escape(cell) for cell in row] for row in rows]
    return aligned(
        escaped, [escape(heading) for heading in table.headings_with_groups], sides, style
    )


def _opening(part: Report | Table) -> list[str]:
    """The paragraphs under a title: the lead, and then its terms in one."""
    return [*part.lead, " ".join(part.terms)] if part.terms else [*part.lead]


def _markdown_listing(listing: Listing) -> str:
    # A fence that is longer than any run of backticks inside cannot be closed early.
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", listing.text))])
    lines = [f"{fence}{listing.language}", *map(verbatim, listing.lines), fence]
    parts = [f"## {for_markdown(listing.title)}", *map(for_markdown, listing.lead)]
    return "\n\n".join([*parts, "\n".join(lines)])


def markdown_text(report: Report) -> str:
    facts = (f"- {for_markdown(name)}: {for_markdown(text)}" for name, text in report.facts)
    parts = [f"# {for_markdown(report.title)}", *map(for_markdown, _opening(report))]
    parts.append("\n".join(facts))
    for table in report.tables:
        if table.title:
            parts.append(f"## {for_markdown(table.title)}")
        parts += map(for_markdown, _opening(table))
        parts.append(_tabulated(table, table.rows, "pipe", for_markdown))
        parts += map(for_markdown, table.notes)
    parts += [*map(for_markdown, report.notes), *map(_markdown_listing, report.listings)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _latex_alignment(column: Column) -> str:
    if column.holds_figures:
        return "r"
    texts = [str(cell) for cell in column.cells if not isinstance(cell, Formula)]
    return r"p{0.4\linewidth}" if any(len(text) > _LATEX_TEXT_WIDTH for text in texts) else "l"


def _latex_tables(table: Table) -> Iterator[str]:
    """The table as a tabular, or as several if it is long, since one cannot break across pages."""
    alignments = "".join(map(_latex_alignment, table.columns))
    rows = table.rows
    has_formulas = any(isinstance(cell, Formula) for row in rows for cell in row)
    step = _LATEX_ROWS // _FORMULA_HEIGHT if has_formulas else _LATEX_ROWS
    for start in range(0, len(rows), step):
        tabular = _tabulated(table, rows[start : start + step], "latex_raw", for_latex)
        _their_opening, _, body = tabular.partition("\n")
        yield rf"\noindent\begin{{tabular}}{{{alignments}}}" + "\n" + body


def latex_text(report: Report) -> str:
    """The report as a fragment for \\input, which needs no package."""
    parts = [rf"\section*{{{for_latex(report.title)}}}", *map(for_latex, _opening(report))]
    parts += [rf"\noindent {for_latex(name)}: {for_latex(text)}" for name, text in report.facts]
    for table in report.tables:
        if table.title:
            parts.append(rf"\subsection*{{{for_latex(table.title)}}}")
        parts += [rf"\noindent {for_latex(text)}" for text in _opening(table)]
        parts += [*_latex_tables(table), *(rf"\noindent {for_latex(note)}" for note in table.notes)]
    parts += map(for_latex, report.notes)
    for listing in report.listings:
        parts.append(rf"\subsection*{{{for_latex(listing.title)}}}")
        parts += [rf"\noindent {for_latex(text)}" for text in listing.lead]
        parts += [rf"\noindent\texttt{{{for_latex(line)}}}" for line in listing.lines if line]
    return "\n\n".join(filter(None, parts)) + "\n"


def html_text(report: Report) -> str:
    from exact.reports.formats.web_page import html_body, html_page

    return html_page(report.title, html_body(report))


_WRITERS: dict[str, Callable[[Report], str]] = {
    "table": terminal_text,
    "csv": csv_text,
    "markdown": markdown_text,
    "latex": latex_text,
    "html": html_text,
}


def parse_format(typed: str) -> str:
    """One of the `FORMATS`, from its name as typed."""
    name = typed.strip().lower()
    name = {"md": "markdown", "tex": "latex"}.get(name, name)
    if name not in FORMATS:
        raise unknown("format", typed, FORMATS)
    return name


def format_report(report: Report, format: str) -> str:
    """The report in any of the `FORMATS` but JSON."""
    if format != "csv":
        report = replace(report, tables=readers_tables(report.tables))
    return _WRITERS[format](report)
