"""A report as text in each of the six formats."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path

from tabulate import tabulate

from exact.core.errors import unknown
from exact.output.escaping import for_csv, for_html, for_latex, for_markdown
from exact.output.report import Report, Table
from exact.output.terminal import terminal_text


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
    heads = dict.fromkeys(head for table in report.tables for head in table.columns[1:])
    columns = ["section", "name", *heads, *["text"] * ("text" not in heads)]
    records = [{"section": "about", "name": name, "text": text} for name, text in report.facts]
    for table in report.tables:
        section = table.title or table.columns[0]
        for row in table.rows:
            cells = dict(zip(["name", *table.columns[1:]], row, strict=True))
            records.append({"section": section} | cells)
        records += [{"section": "note", "name": section, "text": note} for note in table.notes]
    records += [{"section": "note", "text": note} for note in report.notes]
    return csv_lines([columns, *([record.get(head, "") for head in columns] for record in records)])


def _tabulated(table: Table, style: str, escape: Callable[[str], str]) -> str:
    sides = ["right" if table.holds_figures(at) else "left" for at in range(len(table.columns))]
    return tabulate(
        [[escape(cell) for cell in row] for row in table.rows],
        [escape(head) for head in table.columns],
        tablefmt=style,
        disable_numparse=True,
        colalign=sides if table.rows else None,
    )


def markdown_text(report: Report) -> str:
    facts = (f"- {for_markdown(name)}: {for_markdown(text)}" for name, text in report.facts)
    parts = [f"# {for_markdown(report.title)}", "\n".join(facts)]
    for table in report.tables:
        parts.append(table.title and f"## {for_markdown(table.title)}")
        parts += [_tabulated(table, "pipe", for_markdown), *map(for_markdown, table.notes)]
    return "\n\n".join(filter(None, [*parts, *map(for_markdown, report.notes)])) + "\n"


def latex_text(report: Report) -> str:
    """A fragment for \\input, which needs no package."""
    parts = [rf"\section*{{{for_latex(report.title)}}}"]
    parts += [rf"\noindent {for_latex(name)}: {for_latex(text)}" for name, text in report.facts]
    for table in report.tables:
        parts.append(table.title and rf"\subsection*{{{for_latex(table.title)}}}")
        parts.append("\\noindent\n" + _tabulated(table, "latex_raw", for_latex))
        parts += map(for_latex, table.notes)
    return "\n\n".join(filter(None, [*parts, *map(for_latex, report.notes)])) + "\n"


def _html_table(table: Table) -> str:
    classes = [' class="figure"' * table.holds_figures(at) for at in range(len(table.columns))]

    def line(tag: str, cells: Sequence[str]) -> str:
        tagged = zip(classes, map(for_html, cells), strict=True)
        return f"<tr>{''.join(f'<{tag}{kind}>{cell}</{tag}>' for kind, cell in tagged)}</tr>"

    body = "\n".join(line("td", row) for row in table.rows)
    return (
        f'<div class="scroll"><table>\n<thead>{line("th", table.columns)}</thead>\n'
        f"<tbody>\n{body}\n</tbody>\n</table></div>"
    )


def html_body(report: Report) -> str:
    facts = (f"<dt>{for_html(name)}</dt><dd>{for_html(text)}</dd>" for name, text in report.facts)
    parts = [f"<h1>{for_html(report.title)}</h1>", f"<dl>{''.join(facts)}</dl>"]
    for table in report.tables:
        parts += [table.title and f"<h2>{for_html(table.title)}</h2>", _html_table(table)]
        parts += [f"<p>{for_html(note)}</p>" for note in table.notes]
    parts += [f"<figure>{chart}</figure>" for chart in report.charts]
    parts += [f"<p>{for_html(note)}</p>" for note in report.notes]
    return "\n".join(filter(None, parts))


def html_page(title: str, body: str) -> str:
    """A whole page that needs no other file. `body` is markup, already escaped."""
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{for_html(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n{body}\n</body>\n</html>\n"
    )


def html_text(report: Report) -> str:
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
