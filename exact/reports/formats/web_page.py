"""A report as HTML."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from exact.reports.cells import Figure, Formula
from exact.reports.formats.charts import chart_svg
from exact.reports.formats.escaping import for_html
from exact.reports.formats.widths import PORTRAIT, widths_of
from exact.reports.report import Report, Table
from exact.rules.names import name_key

_FEWEST_FOR_CONTENTS = 4
# In letters: a phone has room for about forty.
_WIDEST_LABEL, _WIDEST_LABELS, _SENTENCE = 13, 22, 40


def anchors(titles: Iterable[str]) -> list[str]:
    """An id for each title, all different."""
    found: dict[str, None] = {}
    for at, title in enumerate(titles, 1):
        anchor = re.sub(r"\W+", "-", name_key(title)).strip("-")
        found[anchor if anchor and anchor not in found else f"{anchor}--{at}"] = None
    return list(found)


def _cell_html(cell: str, has_separators: bool) -> str:
    if isinstance(cell, Formula):
        return f'<math displaystyle="true" alttext="{for_html(cell)}">{cell.mathml}</math>'
    if has_separators and isinstance(cell, Figure) and re.fullmatch("-?[0-9]{5,}", cell):
        return f"{int(cell):,}"
    return for_html(cell)


def _label_widths(table: Table) -> list[int]:
    """Of the first columns, which name a row and stay in view: as many as tell the rows apart."""
    widths: list[int] = []
    for at, heading in enumerate(table.columns[:-1]):
        texts = [*heading.split(), *(row[at] for row in table.rows)]
        width = min(max(map(len, texts), default=0), _WIDEST_LABEL)
        if at and (table.holds_figures(at) or sum(widths) + width > _WIDEST_LABELS):
            break
        widths.append(width)
        if len({tuple(row[: at + 1]) for row in table.rows}) == len(table.rows):
            break
    return widths


def _table_html(table: Table, has_separators: bool) -> str:
    widths, attributes = _label_widths(table), []
    for at in range(len(table.columns)):
        if table.holds_figures(at):
            attributes.append(' class="figure"')
        elif at < len(widths):
            # Each later label sticks where the one before it ends, so that width must be known.
            kind = "label fixed" if at + 1 < len(widths) else "label"
            style = f"--letters:{widths[at]};--before:{sum(widths[:at])};--at:{at}"
            attributes.append(f' class="{kind}" style="{style}"')
        else:
            is_long = any(len(row[at]) > _SENTENCE for row in table.rows)
            attributes.append(' class="sentence"' if is_long else "")

    def line(cells: Sequence[str], tag: str, opening: str = "<tr>") -> str:
        tagged = (
            f"<{tag}{own}>{_cell_html(cell, has_separators)}</{tag}>"
            for own, cell in zip(attributes, cells, strict=True)
        )
        return f"{opening}{''.join(tagged)}</tr>"

    lines = [line(row, "td") for row in table.rows]
    if table.has_total:
        lines[-1] = line(table.rows[-1], "td", '<tr class="total">')
    body = "\n".join(lines)
    return (
        f'<div class="scroll"><table>\n<thead>{line(table.columns, "th")}</thead>\n'
        f"<tbody>\n{body}\n</tbody>\n</table></div>"
    )


def _paragraphs(texts: Iterable[str], kind: str) -> list[str]:
    return [f'<p class="{kind}">{for_html(text)}</p>' for text in texts]


def link_list(links: Iterable[tuple[str, str]], kind: str) -> str:
    """From each address and its text."""
    items = (f'<li><a href="{for_html(to)}">{for_html(text)}</a></li>' for to, text in links)
    return f'<ul class="{kind}">\n' + "\n".join(items) + "\n</ul>"


def _contents(titles: Sequence[str]) -> str:
    if sum(map(bool, titles)) < _FEWEST_FOR_CONTENTS:
        return ""
    # Words with which every title begins are said once, by the page's own title.
    openings = {title.partition(": ")[0] for title in titles}
    texts = [it.partition(": ")[2] or it for it in titles] if len(openings) == 1 else titles
    links = ((f"#{it}", text) for it, text in zip(anchors(titles), texts, strict=True) if text)
    return f'<nav aria-label="Contents"><h2>Contents</h2>\n{link_list(links, "contents")}</nav>'


def html_body(report: Report, under_the_facts: str = "", has_separators: bool = False) -> str:
    facts = (f"<dt>{for_html(name)}</dt><dd>{for_html(text)}</dd>" for name, text in report.facts)
    titles = [table.title for table in report.tables]
    parts = [f"<h1>{for_html(report.title)}</h1>", f"<dl>{''.join(facts)}</dl>", under_the_facts]
    parts += [*_paragraphs(report.lead, "lead"), _contents(titles)]
    sections = []
    for table, anchor in zip(report.tables, anchors(titles), strict=True):
        heading = table.title and f'<h2 id="{anchor}">{for_html(table.title)}</h2>'
        notes = _paragraphs(table.notes, "note")
        inside = "\n".join([heading, _table_html(table, has_separators), *notes])
        kind = ' class="wide"' if sum(widths_of(table)) > PORTRAIT else ""
        sections.append(f"<section{kind}>{inside}</section>")
    charts = [f"<figure>{chart_svg(chart)}</figure>" for chart in report.charts]
    # A chart follows what it shows: the opening sentences, or else the first table.
    before = 0 if report.lead else 1
    parts += [*sections[:before], *charts, *sections[before:]]
    return "\n".join(filter(None, [*parts, *_paragraphs(report.notes, "note")]))


def html_fragment(report: Report) -> str:
    """For a notebook, which brings its own style, and shows many results on one page."""
    body = re.sub(r'(?s)<nav .*?</nav>|(?<=<h2) id="[^"]*"', "", html_body(report))
    body = body.replace("h1>", "h3>").replace("h2>", "h4>")
    body = body.replace("<figure>", '<figure style="max-width:38em">')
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
