"""The front page: the main bets' house edges, the ways on, and then all that the site has."""

from collections.abc import Iterator, Sequence

from exact.engine.distributions import why_not
from exact.pricing.odds import value_of
from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.site.links import sections
from exact.publishing.texts import INTRODUCTION, WORKBOOK, by_group
from exact.reports.cells import for_readers
from exact.reports.formats.escaping import for_html
from exact.reports.formats.web_page import link_html, link_list
from exact.reports.parts.wording import main_prices, name_of, terms_notes
from exact.reports.report import Section
from exact.rules.coups import OUTCOMES
from exact.rules.names import name_key
from exact.rules.position import Position

# The calculator, with the shoe that the reader left in it. address.js knows this address too.
CALCULATOR = "calculator.html#resume"


def _edges(plan: Plan) -> str:
    """The main bets of the game that the calculator opens on."""
    game = plan.calculator
    main = filter(None, map(game.find_bet, OUTCOMES))
    bets = [bet for bet in main if not why_not(game, bet, Position.of(game, game.shoe))]
    if not bets:
        return ""
    edges = [plan.rounding.percent(value_of(game, game.shoe, bet).house_edge) for bet in bets]
    tiles = (
        f"<li>{for_html(name_of(bet).for_readers)} <strong>{edge}</strong></li>"
        for bet, edge in zip(bets, edges, strict=True)
    )
    heading = f"The house edge: {name_of(game).for_readers}, {game.shoe}"
    notes = ["That is the share of each bet that the house keeps, on average."]
    notes += [f"{prices}."] if (prices := main_prices(game)) else []
    notes += map(for_readers, terms_notes(bets))
    return (
        f'<h2 id="edges">{for_html(heading)}</h2>\n<ul class="edges">{"".join(tiles)}</ul>\n'
        f'<p class="note">{for_html(" ".join(notes))}</p>'
    )


def _ways_on(plan: Plan, pages: Sequence[Page], games: Sequence[Page]) -> Iterator[tuple[str, ...]]:
    """What a reader comes for, where the plan has it: the address, a name and a question."""
    home = next((it for it in games if it.entry.games[0].name == plan.calculator.name), games[0])
    [(_, rules)] = sections(home, Section.RULES)
    [(_, tableau)] = sections(home, Section.TABLEAU)
    yield rules, "Rules", "How is the game played and paid?"
    yield tableau, "Third card", "When does Player draw, and when does Banker?"
    sweeps = [page for page in pages if page.entry.kind == "sweep"]
    every_bet = next((it for it in sweeps if "all" in map(name_key, it.entry.bets)), None)
    side_bets = f"{every_bet.name}.html" if every_bet else "#bets"
    yield side_bets, "Side bets", "What does each pay, and which cost least?"
    if len(games) > 1:
        compared = next((f"{it.name}.html" for it in sweeps if len(it.entry.games) > 1), "#games")
        yield compared, "Variants", "How do other versions of the game compare?"
    yield CALCULATOR, "Calculator", "What are the odds at my table, card by card?"
    for kind, name, question in (
        ("systems", "Betting systems", "Can a Martingale, or any other, beat the house?"),
        ("streaks", "Streaks", "How likely is a run, and does Banker follow Banker?"),
    ):
        if page := next((page for page in pages if page.entry.kind == kind), None):
            yield f"{page.name}.html", name, question


def _bet_links(pages: Sequence[Page]) -> list[tuple[str, str]]:
    """The address of each bet's first return table, and the bet's name, from A to Z."""
    found: dict[str, str] = {}
    for page in pages:
        for table, address in sections(page, Section.RETURN_TABLE):
            assert table.subject
            found.setdefault(table.subject.for_readers, address)
    return [(found[name], name) for name in sorted(found, key=name_key)]


def front_page(plan: Plan, pages: Sequence[Page], games: Sequence[Page]) -> str:
    """The inside of index.html. `games` are the games' pages."""
    parts = [f"<h1>{for_html(plan.title)}</h1>", _edges(plan), '<ul class="ways">']
    parts += [
        f"<li>{link_html(address, name)} <small>{question}</small></li>"
        for address, name, question in _ways_on(plan, pages, games)
    ]
    download = link_html(WORKBOOK, "Download the tables as a workbook")
    parts += ["</ul>", f"<p>{for_html(INTRODUCTION)} {download}.</p>", '<div class="groups">']
    for group, own in by_group(pages).items():
        links = link_list(((f"{it.name}.html", it.report.title) for it in own), "pages")
        parts.append(f"<section><h2>{for_html(group)}</h2>\n{links}</section>")
    parts += ["</div>", '<h2 id="games">Games</h2>', '<ul class="pages groups">']
    parts += [
        f"<li>{link_html(f'{page.name}.html', page.report.title)} "
        f"<small>{for_html(page.entry.games[0].description)}</small></li>"
        for page in games
    ]
    bets = link_list(_bet_links([*pages, *games]), "contents")
    return "\n".join([*parts, "</ul>", '<h2 id="bets">Bets, A to Z</h2>', bets])
