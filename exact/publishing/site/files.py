"""The site's pages, each with its data beside it."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.site.calculator import calculator_body, offered_games
from exact.publishing.site.game_pages import game_pages
from exact.publishing.texts import INTRODUCTION, Files, by_group, csv_files, json_files
from exact.reports.cells import for_readers
from exact.reports.formats.charts import chart_svg
from exact.reports.formats.escaping import for_html
from exact.reports.formats.web_page import anchors, html_body, html_page, link_list
from exact.reports.wording import name_of
from exact.rules.names import name_key
from exact.version import __version__

_RETURN_TABLE = "Return table: "


def _framed(plan: Plan, title: str, body: str) -> str:
    header = (
        f'<header><a href="index.html">{for_html(plan.title)}</a> '
        '<a href="index.html#games">Games</a> <a href="calculator.html">Calculator</a></header>'
    )
    footer = (
        f"<footer><p>To cite this page: {for_html(title)}, computed with exact-baccarat "
        f"{__version__}.</p></footer>"
    )
    return html_page(title, f"{header}\n<main>\n{body}\n</main>\n{footer}")


def _data_files(plan: Plan, page: Page) -> Iterator[tuple[str, str, str | bytes]]:
    """What a link calls each, its name and its content."""
    tables = list(csv_files(plan, [page]))
    for at, file in enumerate(tables, 1):
        yield f"CSV {at}" if len(tables) > 1 else "CSV", *file
    yield "exact JSON", *next(json_files(plan, [page]))
    for chart in page.report.charts:
        yield "chart", f"{page.name}.svg", chart_svg(chart, as_file=True) + "\n"


def _page_files(plan: Plan, page: Page, more: str = "") -> Files:
    links = []
    for text, name, content in _data_files(plan, page):
        yield f"site/{name}", content
        links.append(f'<a href="{name}">{text}</a>')
    data = f'{more}<p class="data">Data: {" ".join(links)}</p>'
    body = html_body(page.for_paper, data, has_separators=True)
    yield f"site/{page.name}.html", _framed(plan, page.report.title, body)


def _bet_links(pages: Sequence[Page]) -> list[tuple[str, str]]:
    """To the first return table of each bet, by its name."""
    found: dict[str, str] = {}
    for page in pages:
        titles = [table.title for table in page.for_paper.tables]
        for title, anchor in zip(titles, anchors(titles), strict=True):
            if title.startswith(_RETURN_TABLE):
                found.setdefault(title.removeprefix(_RETURN_TABLE), f"{page.name}.html#{anchor}")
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
    games, offered = list(game_pages(plan)), offered_games(plan)
    for page in pages:
        yield from _page_files(plan, page)
    for page in games:
        [game], link = page.entry.games, ""
        if game in offered:
            address = for_html(urlencode({"game": game.name}))
            text = for_html(f"Open {for_readers(name_of(game))} in the calculator")
            link = f'<p><a href="calculator.html#{address}">{text}</a></p>\n'
        yield from _page_files(plan, page, link)
    yield "site/calculator.html", _framed(plan, "Calculator", calculator_body(offered))
    yield "site/index.html", _framed(plan, plan.title, _index(plan, pages, games))
