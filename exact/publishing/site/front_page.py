"""The front page: the main bets' house edges, the ways on, and then all that the site has."""

from collections.abc import Iterator, Sequence

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.site.links import sections
from exact.publishing.texts import METHOD, WORKBOOK, by_group, main_values, welcome
from exact.reports.cells import for_readers
from exact.reports.formats.escaping import for_html
from exact.reports.formats.web_page import link_html, link_list
from exact.reports.parts.wording import main_prices, name_of, terms_notes
from exact.reports.publishing.answers import decks_text
from exact.reports.report import Section
from exact.rules.names import name_key

# The calculator, with the shoe that the reader left in it. address.js knows this address too.
CALCULATOR = "calculator.html#resume"
# By the kind of table that answers it: the name of the link, and the question.
_QUESTIONS = {
    "systems": ("Betting systems", "Can a system, such as doubling after a loss, beat the house?"),
    "streaks": ("Streaks", "Does Banker follow Banker?"),
    "counting": ("Card counting", "Which bets can be beaten by remembering the cards?"),
    "known_cards": ("Known cards", "What is it worth to know a card before you bet?"),
    "chips": ("Promotional chips", "What is a free bet worth in cash?"),
}


def _edges(plan: Plan) -> str:
    """The main bets of the game that the calculator opens on."""
    game, values = plan.calculator, main_values(plan)
    if not values:
        return ""
    bets = [value.bet for value in values]
    edges = [plan.rounding.percent(value.house_edge) for value in values]
    tiles = (
        f"<li>{for_html(name_of(bet).for_readers)} <strong>{edge}</strong></li>"
        for bet, edge in zip(bets, edges, strict=True)
    )
    heading = f"The house edge: {name_of(game).for_readers}, {decks_text(game.shoe)}"
    notes = ["The house edge is the share of the money bet that the casino keeps in the long run."]
    if any(value.house_edge < 0 for value in values):
        notes.append("A negative edge means that the bettor gains instead.")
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
    yield side_bets, "Side bets", "What do the extra bets pay, and which cost least?"
    if len(games) > 1:
        compared = next((f"{it.name}.html" for it in sweeps if len(it.entry.games) > 1), "#games")
        yield compared, "Variants", "How do other versions of the game compare?"
    yield CALCULATOR, "Calculator", "What are the odds at my table, card by card?"
    for kind, (name, question) in _QUESTIONS.items():
        if page := next((page for page in pages if page.entry.kind == kind), None):
            is_of_this_game = page.entry.games[0].name == plan.calculator.name
            reply = f" {page.in_short}" if page.in_short and is_of_this_game else ""
            yield f"{page.name}.html", name, question + reply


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
    parts = [f"<h1>{for_html(plan.title)}</h1>", f'<p class="lead">{for_html(welcome(plan))}</p>']
    parts += [_edges(plan), '<ul class="ways">']
    parts += [
        f"<li>{link_html(address, name)} <small>{for_html(question)}</small></li>"
        for address, name, question in _ways_on(plan, pages, games)
    ]
    download = link_html(WORKBOOK, "Download the tables as a workbook")
    parts += ["</ul>", f"<p>{download}.</p>", '<div class="groups">']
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
    parts += ["</ul>", '<h2 id="bets">Bets, A to Z</h2>', bets]
    return "\n".join([*parts, f'<p class="note">{for_html(METHOD)}</p>'])
