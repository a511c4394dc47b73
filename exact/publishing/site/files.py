"""The site's pages, each with its data beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import urlencode

from exact.publishing.data_files import csv_file
from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.site.calculator import browser_file, calculator_body, offered_games
from exact.publishing.site.front_page import CALCULATOR, front_page
from exact.publishing.site.game_pages import game_pages
from exact.publishing.site.links import addresses_for, with_links
from exact.publishing.texts import Files
from exact.reports.formats.charts import chart_svg
from exact.reports.formats.escaping import for_html
from exact.reports.formats.web_page import anchors, html_body, html_page, link_html
from exact.reports.formats.widths import for_paper
from exact.reports.parts.wording import name_of
from exact.reports.report import Table
from exact.version import MADE_WITH

_LONGEST_STEM = 200  # bytes; most file systems allow a name 255


def _framed(plan: Plan, title: str, body: str, is_calculator: bool = False) -> str:
    """A whole page, with the site's header and footer around `body`."""
    calculator = 'aria-current="page"' if is_calculator else f'href="{CALCULATOR}"'
    header = (
        f'<header><a href="index.html">{for_html(plan.title)}</a> '
        f'<a href="index.html#games">Games</a> <a {calculator}>Calculator</a></header>'
    )
    footer = (
        f"<footer><p>To cite this page: {for_html(title)}, computed with {MADE_WITH}.</p></footer>"
    )
    return html_page(title, f"{header}\n<main>\n{body}\n</main>\n{footer}")


def _with_downloads(page: Page) -> Iterator[Table]:
    """The page's tables. Each that has figures gets a CSV file, named after the page and itself."""
    tables, stems = page.for_readers.tables, set[str]()
    for at, (table, anchor) in enumerate(zip(tables, anchors(tables), strict=True), 1):
        stem = f"{page.name}.{anchor}" if table.title else page.name
        stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore")
        stem = f"{stem}--{at}" if stem in stems else stem
        stems.add(stem)
        yield replace(table, download=f"{stem}.csv") if table.has_figures else table


def _download(table: Table) -> bytes:
    """Its CSV file. Without a byte order mark, Excel shows "Egalité" as "EgalitÃ©"."""
    text = csv_file([table])
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _page_files(plan: Plan, page: Page, addresses: dict[str, str], more: str = "") -> Files:
    """A page's data files and its HTML. `more` is markup to put under its facts."""
    tables = [with_links(table, addresses) for table in _with_downloads(page)]
    yield from ((table.download, _download(table)) for table in tables if table.download)
    yield f"{page.name}.json", page.json
    links = [link_html(f"{page.name}.json", "JSON")]
    for chart in page.report.charts:
        yield f"{page.name}.svg", chart_svg(chart, as_file=True) + "\n"
        links.append(link_html(f"{page.name}.svg", "chart"))

    data = f'{more}<p class="data">This page as: {" ".join(links)}</p>'
    body = html_body(for_paper(replace(page.for_readers, tables=tables)), data, has_separators=True)
    body += f"\n<script>\n{browser_file('sorting.js')}{browser_file('swiping.js')}</script>"
    yield f"{page.name}.html", _framed(plan, page.report.title, body)


def _files(plan: Plan, pages: Sequence[Page]) -> Files:
    games, offered = list(game_pages(plan)), offered_games(plan)
    for page in pages:
        yield from _page_files(plan, page, addresses_for(page, pages, games))
    for page in games:
        [game], link = page.entry.games, ""
        if game in offered:
            address = f"calculator.html#{urlencode({'game': game.name})}"
            text = f"Open {name_of(game).for_readers} in the calculator"
            link = f'<p class="open">{link_html(address, text)}</p>\n'
        yield from _page_files(plan, page, addresses_for(page, pages, games), link)
    calculator = calculator_body(offered)
    yield "calculator.html", _framed(plan, "Calculator", calculator, is_calculator=True)
    yield "index.html", _framed(plan, plan.title, front_page(plan, pages, games))


def site_files(plan: Plan, pages: Sequence[Page]) -> Files:
    """The tables, the games, the calculator and the index, under site/."""
    return ((f"site/{name}", content) for name, content in _files(plan, pages))
