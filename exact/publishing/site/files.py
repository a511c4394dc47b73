"""The site's pages, each with its data beside it."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.site.calculator import calculator_body, offered_games
from exact.publishing.site.game_pages import game_pages
from exact.publishing.texts import INTRODUCTION, Files, by_group
from exact.reports.formats.charts import chart_svg
from exact.reports.formats.escaping import for_html
from exact.reports.formats.web_page import anchors, html_body, html_page, link_list
from exact.reports.report import Section
from exact.reports.wording import name_of
from exact.rules.names import name_key
from exact.version import __version__

# The calculator, with the shoe that the reader left in it. address.js knows this address too.
_RESUME = "calculator.html#resume"


def _framed(plan: Plan, title: str, body: str, is_calculator: bool = False) -> str:
    """A whole page, with the site's header and footer around `body`."""
    calculator = 'aria-current="page"' if is_calculator else f'href="{_RESUME}"'
    header = (
        f'<header><a href="index.html">{for_html(plan.title)}</a> '
        f'<a href="index.html#games">Games</a> <a {calculator}>Calculator</a></header>'
    )
    footer = (
        f"<footer><p>To cite this page: {for_html(title)}, computed with exact-baccarat "
        f"{__version__}.</p></footer>"
    )
    return html_page(title, f"{header}\n<main>\n{body}\n</main>\n{footer}")


def _data_files(page: Page) -> Iterator[tuple[str, str, str | bytes]]:
    """Each file of a page's data: the text of its link, its name and its content."""
    for number, (name, text) in enumerate(page.csv_files.items(), 1):
        yield f"CSV {number}" if len(page.csv_files) > 1 else "CSV", name, text
    yield "exact JSON", f"{page.name}.json", page.json
    for chart in page.report.charts:
        yield "chart", f"{page.name}.svg", chart_svg(chart, as_file=True) + "\n"


def _page_files(plan: Plan, page: Page, more: str = "") -> Files:
    """A page's data files and its HTML. `more` is markup to put under its facts."""
    links = []
    for text, name, content in _data_files(page):
        yield f"site/{name}", content
        links.append(f'<a href="{name}">{text}</a>')
    data = f'{more}<p class="data">Data: {" ".join(links)}</p>'
    body = html_body(page.for_paper, data, has_separators=True)
    yield f"site/{page.name}.html", _framed(plan, page.report.title, body)


def _bet_links(pages: Sequence[Page]) -> list[tuple[str, str]]:
    """The address of each bet's first return table, and the bet's name, from A to Z."""
    found: dict[str, str] = {}
    for page in pages:
        tables = page.for_paper.tables
        for table, anchor in zip(tables, anchors(tables), strict=True):
            if table.section is Section.RETURN_TABLE:
                found.setdefault(str(table.short_title), f"{page.name}.html#{anchor}")
    return [(found[name], name) for name in sorted(found, key=name_key)]


def _index(plan: Plan, pages: Sequence[Page], games: Sequence[Page]) -> str:
    parts = [
        f"<h1>{for_html(plan.title)}</h1>",
        f"<p>{for_html(INTRODUCTION)}</p>",
        '<p class="feature"><a href="calculator.html"><strong>Calculator</strong></a>: set up your '
        "own table, track its shoe card by card, and see each exact edge move.</p>",
        '<div class="groups">',
    ]
    for group, own in by_group(pages).items():
        links = link_list(((f"{it.name}.html", it.report.title) for it in own), "pages")
        parts.append(f"<section><h2>{for_html(group)}</h2>\n{links}</section>")
    parts += ["</div>", '<h2 id="games">Games</h2>', '<ul class="pages groups">']
    parts += [
        f'<li><a href="{page.name}.html">{for_html(page.report.title)}</a> '
        f"<small>{for_html(page.entry.games[0].description)}</small></li>"
        for page in games
    ]
    bets = link_list(_bet_links([*pages, *games]), "contents")
    return "\n".join([*parts, "</ul>", '<h2 id="bets">Bets, A to Z</h2>', bets])


def site_files(plan: Plan, pages: Sequence[Page]) -> Files:
    """Everything under site/: the tables, the games, the calculator and the index."""
    games, offered = list(game_pages(plan)), offered_games(plan)
    for page in pages:
        yield from _page_files(plan, page)
    for page in games:
        [game], link = page.entry.games, ""
        if game in offered:
            address = for_html(urlencode({"game": game.name}))
            text = for_html(f"Open {name_of(game).for_readers} in the calculator")
            link = f'<p><a href="calculator.html#{address}">{text}</a></p>\n'
        yield from _page_files(plan, page, link)
    yield (
        "site/calculator.html",
        _framed(plan, "Calculator", calculator_body(offered), is_calculator=True),
    )
    yield "site/index.html", _framed(plan, plan.title, _index(plan, pages, games))
