"""A report as HTML."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from exact.reports.cells import Cell, Figure, Formula, Name, Text
from exact.reports.formats.charts import chart_svg
from exact.reports.formats.escaping import for_html, verbatim
from exact.reports.formats.widths import PORTRAIT, width_of
from exact.reports.report import Column, Listing, Report, Section, Table
from exact.rules.names import name_key
from exact.version import MADE_WITH

_FEWEST_FOR_CONTENTS = 4
# In letters: a phone has room for about forty.
_WIDEST_LABEL, _WIDEST_EVENT, _ROOM_FOR_LABELS, _SENTENCE = 13, 8, 22, 40
_LONG_COUNT = r"(?<![.0-9])[0-9]{8}"
_MOST_LABELS = 3  # any more would be too narrow to read


def anchors(tables: Iterable[Table]) -> list[str]:
    """An id for each table, made from its title, all different."""
    found: dict[str, None] = {}
    for at, table in enumerate(tables, 1):
        anchor = re.sub(r"\W+", "-", name_key(str(table.title))).strip("-")
        found[anchor if anchor and anchor not in found else f"{anchor}--{at}"] = None
    return list(found)


def link_html(address: str, text: Cell) -> str:
    return f'<a href="{for_html(address)}">{for_html(text)}</a>'


def _cell_html(cell: Cell, has_separators: bool) -> str:
    if isinstance(cell, Formula):
        return f'<math displaystyle="true" alttext="{for_html(cell)}">{cell.mathml}</math>'
    if isinstance(cell, Name) and cell.address:
        return link_html(cell.address, cell)
    if has_separators and isinstance(cell, Figure) and re.fullmatch("-?[0-9]{5,}", cell.text):
        return f"{int(cell.text):,}"
    return for_html(cell)


def _labels(table: Table) -> Sequence[Column]:
    """The columns that name a row: the first, and as many more of words as tell the rows apart."""
    rows = [tuple(map(str, row)) for row in table.rows]
    for count, following in enumerate(table.columns[1:], 1):
        if following.holds_figures or len({row[:count] for row in rows}) == len(rows):
            return table.columns[:count]
    return table.columns[:-1]


def _in_reading_order(table: Table) -> Table:
    """What a reader wants comes first, since a phone shows only a few columns at a time.

    That is the labels, then any house edges. Long counts and spare columns go last.
    """

    def lateness(column: Column) -> int:
        is_long = column.holds_figures and any(
            re.search(_LONG_COUNT, str(it)) for it in column.cells
        )
        if column.is_edge:
            return 0
        return 2 if is_long or column.is_spare else 1

    labels = _labels(table)
    return replace(table, columns=[*labels, *sorted(table.columns[len(labels) :], key=lateness)])


def _label_widths(table: Table) -> list[int]:
    """The width of each label that stays in view as the other columns scroll.

    Together they leave a phone room for one figure. The widest give way first, and wrap.
    """
    # A return table is read across: its pay, its chance and its return need the room.
    widest = _WIDEST_EVENT if table.section is Section.RETURN_TABLE else _WIDEST_LABEL
    labels, widths = _labels(table)[:_MOST_LABELS], []
    # Several labels have fixed widths, so a word of a bold heading needs a letter to spare.
    spare = 1 if len(labels) > 1 else 0
    for column in labels:
        heading = max(map(len, str(column.heading).split()), default=0) + spare
        widths.append(min(max(column.longest_cell, heading), widest))
    while sum(widths) + len(widths) > _ROOM_FOR_LABELS:
        widths[widths.index(max(widths))] -= 1
    return widths


def _column_attributes(table: Table) -> Iterator[str]:
    """The HTML attributes of each column's cells."""
    widths = _label_widths(table)
    for at, column in enumerate(table.columns):
        if column.holds_figures:
            yield ' class="figure edge"' if column.is_edge else ' class="figure"'
        elif at < len(widths):
            # Each later label sticks where the one before it ends, so the widths must be known.
            kind = "label fixed" if len(widths) > 1 else "label"
            style = f"--letters:{widths[at]};--before:{sum(widths[:at])};--at:{at}"
            yield f' class="{kind}" style="{style}"'
        elif column.shaded is not None:
            yield ' class="mark"'
        elif column.longest_cell > _WIDEST_LABEL and not isinstance(column.cells[0], Formula):
            yield ' class="sentence"' if column.longest_cell > _SENTENCE else ' class="words"'
        else:
            yield ""


def _groups_html(table: Table) -> str:
    """A row of the headings that several columns share, if any do."""
    if not any(column.group for column in table.columns):
        return ""
    cells = (
        f'<th scope="colgroup" colspan="{len(list(own))}">{for_html(group)}</th>'
        for group, own in groupby(table.columns, lambda column: column.group)
    )
    return f'<tr class="column-groups">{"".join(cells)}</tr>'


def _table_html(table: Table, has_separators: bool) -> str:
    table = _in_reading_order(table)
    attributes = list(_column_attributes(table))

    def line(cells: Sequence[Cell], tag: str, opening: str = "<tr>") -> str:
        tagged = []
        for column, own, cell in zip(table.columns, attributes, cells, strict=True):
            own = ' class="mark shaded"' if cell == column.shaded else own
            tagged.append(f"<{tag}{own}>{_cell_html(cell, has_separators)}</{tag}>")
        return f"{opening}{''.join(tagged)}</tr>"

    lines = [line(row, "td") for row in table.rows]
    if table.has_total:
        lines[-1] = line(table.rows[-1], "td", '<tr class="total">')
    head, body = _groups_html(table) + line(table.headings, "th"), "\n".join(lines)
    widths = _label_widths(table)
    return (
        f'<div class="scroll" style="--pinned:{sum(widths) + len(widths)}"><table>\n'
        f"<thead>{head}</thead>\n<tbody>\n{body}\n</tbody>\n</table></div>"
    )


def _paragraphs(texts: Iterable[Text], kind: str) -> list[str]:
    return [f'<p class="{kind}">{for_html(text)}</p>' for text in texts]


def _opening(part: Report | Table) -> list[str]:
    """The paragraphs under a title: the lead, and then its terms in one."""
    terms = " ".join(f"<span>{for_html(term)}</span>" for term in part.terms)
    return [*_paragraphs(part.lead, "lead"), terms and f'<p class="terms">{terms}</p>']


def link_list(links: Iterable[tuple[str, Text]], kind: str) -> str:
    """A list of links with the CSS class `kind`, from each address and its text."""
    items = (f"<li>{link_html(to, text)}</li>" for to, text in links)
    return f'<ul class="{kind}">\n' + "\n".join(items) + "\n</ul>"


def _contents(tables: Sequence[Table]) -> str:
    """Links to the tables, if there are enough to need them."""
    if sum(bool(table.title) for table in tables) < _FEWEST_FOR_CONTENTS:
        return ""
    # Where all are of one section, the page's own title says which.
    is_one_section = len({table.section for table in tables}) == 1
    texts = [(it.short_title or it.title) if is_one_section else it.title for it in tables]
    links = ((f"#{it}", text) for it, text in zip(anchors(tables), texts, strict=True) if text)
    return f'<nav aria-label="Contents"><h2>Contents</h2>\n{link_list(links, "contents")}</nav>'


def _caption(table: Table) -> str:
    """The table's game and decks, if it has a title to be linked to; and the link to its file."""
    parts = []
    if table.title and table.setting:
        parts.append(f"<span>{', '.join(map(for_html, table.setting.values()))}</span>")
    if table.download:
        address = for_html(table.download)
        parts.append(f'<a class="download" href="{address}" download>Download CSV</a>')
    return f'<p class="caption">{" ".join(parts)}</p>' if parts else ""


def _section_html(table: Table, anchor: str, has_separators: bool) -> str:
    id = f' id="{anchor}"' if anchor else ""
    parts = [f"<h2{id}>{for_html(table.title)}</h2>" if table.title else "", _caption(table)]
    parts += [
        *_opening(table),
        _table_html(table, has_separators),
        *_paragraphs(table.notes, "note"),
    ]
    inside = "\n".join(filter(None, parts))
    kind = ' class="wide"' if width_of(table.columns) > PORTRAIT else ""
    return f"<section{kind}>{inside}</section>"


def _listing_html(listing: Listing) -> str:
    text = "".join(f"{html.escape(verbatim(line), quote=False)}\n" for line in listing.lines)
    parts = [f"<h2>{for_html(listing.title)}</h2>", *_paragraphs(listing.lead, "lead")]
    return "<section>" + "\n".join([*parts, f"<pre>{text}</pre>"]) + "</section>"


def html_body(
    report: Report, under_the_facts: str = "", has_separators: bool = False, has_links: bool = True
) -> str:
    """The report as the inside of a page.

    Args:
        under_the_facts: More markup, already escaped.
        has_separators: Group the thousands of large counts with commas.
        has_links: Give each table an id, and a long report a list of contents.
    """
    facts = (f"<dt>{for_html(name)}</dt><dd>{for_html(text)}</dd>" for name, text in report.facts)
    parts = [f"<h1>{for_html(report.title)}</h1>", *_opening(report)]
    parts += [f"<dl>{''.join(facts)}</dl>", under_the_facts]
    if has_links:
        parts.append(_contents(report.tables))
    sections = [
        _section_html(table, anchor if has_links else "", has_separators)
        for table, anchor in zip(report.tables, anchors(report.tables), strict=True)
    ]
    charts = [f"<figure>{chart_svg(chart)}</figure>" for chart in report.charts]
    parts += [*sections[:1], *charts, *sections[1:]]
    parts += [*_paragraphs(report.notes, "note"), *map(_listing_html, report.listings)]
    return "\n".join(filter(None, parts))


def html_fragment(report: Report) -> str:
    """The report for a notebook, which has its own style, and many results on one page."""
    body = html_body(report, has_links=False)
    body = body.replace("h1>", "h3>").replace("h2>", "h4>")
    body = body.replace("<figure>", '<figure style="max-width:38em">')
    return f"<div>{body}</div>"


def html_page(title: str, body: str) -> str:
    """A whole page that needs no other file. `body` is markup, already escaped."""
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    style += f'@page {{ @bottom-left {{ content: "Made with {MADE_WITH}"; }} }}\n'
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{for_html(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n{body}\n</body>\n</html>\n"
    )
