"""A report as HTML."""

from collections.abc import Sequence
from pathlib import Path

from exact.reports.formats.charts import chart_svg
from exact.reports.formats.escaping import for_html
from exact.reports.report import Report, Table


def _html_table(table: Table) -> str:
    classes = [
        ' class="figure"' if table.holds_figures(at) else "" for at in range(len(table.columns))
    ]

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
    parts += [f"<p>{for_html(sentence)}</p>" for sentence in report.lead]
    for table in report.tables:
        parts += [table.title and f"<h2>{for_html(table.title)}</h2>", _html_table(table)]
        parts += [f"<p>{for_html(note)}</p>" for note in table.notes]
    parts += [f"<figure>{chart_svg(chart)}</figure>" for chart in report.charts]
    parts += [f"<p>{for_html(note)}</p>" for note in report.notes]
    return "\n".join(filter(None, parts))


def html_fragment(report: Report) -> str:
    """For a notebook, which brings its own style."""
    body = html_body(report).replace("h1>", "h3>").replace("h2>", "h4>")
    return f"<div>{body}</div>"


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
