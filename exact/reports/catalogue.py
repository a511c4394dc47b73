"""The catalogue as tables, and any of its entries as a game file."""

from dataclasses import replace
from typing import Any

from exact.basics.errors import unknown
from exact.pricing.odds import odds
from exact.reading.games import (
    CATALOGUE,
    GameSource,
    advice,
    bets,
    built_in_game,
    catalogue_bet,
    games,
    load_game,
)
from exact.reading.text import is_file
from exact.reports.cells import Rounding
from exact.reports.coups import bet_rows, odds_report, settled
from exact.reports.formats.game_toml import game_toml
from exact.reports.math_sheets import tableau_table
from exact.reports.report import Dicts, Report, Table, few
from exact.reports.view import View
from exact.reports.wording import pays_summary, row_pays_text, terms_notes
from exact.rules.bet import Bet
from exact.rules.cards import CARD_KINDS
from exact.rules.game import Game
from exact.rules.names import Catalogue, name_key
from exact.rules.shoe import Shoe

_MAIN_BETS = ("banker", "player", "tie")


def starting_game(source: GameSource) -> Game:
    """That game; or, for a catalogue bet, the standard game with that bet on its felt."""
    if not isinstance(source, str) or built_in_game(source):
        return load_game(source)
    if bet := catalogue_bet(source):
        about = f"The standard game with {bet.label}."
        standard = load_game().with_bets(bet)
        return standard.vary(name=f"with-{bet.name}", description=about)
    if (
        "." in source
        or name_key(source) in advice()
        or is_file(source)
        or is_file(f"{source}.toml")
    ):
        return load_game(source)
    raise unknown("game or bet", source, [*games(), *bets()], "'exact games' lists them")


def game_file(source: GameSource) -> str:
    """The text of a game file with every rule written out. It loads again unchanged.

    Args:
        source: Anything that `load_game` reads; or a catalogue bet's name, for the standard game
            with that bet.

    >>> print(exact.game_file("ez"))
    format = 1
    name = "ez"
    ...
    """
    if isinstance(source, str) and not is_file(source) and not is_file(f"{source}.toml"):
        for template in (CATALOGUE / "templates").glob("*.toml"):
            if template.stem == name_key(source):
                return template.read_text(encoding="utf-8")
    return game_toml(starting_game(source), load_game())


def _names(entry: Game | Bet) -> str:
    return f"{entry.name} ({', '.join(entry.aliases)})" if entry.aliases else entry.name


def catalogue_report(rounding: Rounding) -> Report:
    edges = {
        name: {bet: odds(game=game).bets[bet].house_edge for bet in _MAIN_BETS}
        for name, game in games().items()
    }
    values = odds(bet="all").bets
    game_rows = [
        [
            _names(game),
            str(game.decks),
            *map(rounding.percent, edges[name].values()),
            game.description,
        ]
        for name, game in games().items()
    ]
    bet_rows = [
        [_names(bet), pays_summary(bet), rounding.percent(values[name].house_edge), bet.description]
        for name, bet in bets().items()
    ]
    tables = [
        Table(
            "Games, with house edges on their own shoes",
            ["Game (aliases)", "Decks", "Banker", "Player", "Tie", "Description"],
            game_rows,
        ),
        Table(
            "Bets, with house edges in punto-banco on 8 decks",
            ["Bet (aliases)", "Pays", "House edge", "Description"],
            bet_rows,
        ),
    ]

    def about(entry: Game | Bet) -> dict[str, object]:
        return {"label": entry.label, "description": entry.description, "aliases": entry.aliases}

    data = {
        "games": {
            name: about(game)
            | {"decks": game.decks, "bets": list(game.bets), "house_edges": edges[name]}
            for name, game in games().items()
        },
        "bets": {
            name: about(bet)
            | {"needs": bet.detail.name.lower(), "house_edge": values[name].house_edge}
            for name, bet in bets().items()
        },
    }
    note = "'exact games NAME' prints any of these as a game file to start from."
    return Report("Games and bets", [], tables, data, [note])


def _game_summary(game: Game) -> str:
    return f"{game.name}, {game.shoe}; bets {few(game.bets, len(game.bets))}"


def _game_report(game: Game, rounding: Rounding) -> Report:
    report = odds_report(settled(odds(game=game)), rounding)
    tables = [tableau_table(game.tableau), *report.tables]
    return replace(report, title=game.label or game.name, tables=tables)


def _pay_rows(bet: Bet) -> Dicts:
    for number, (row, net) in enumerate(zip(bet.rows, bet.nets, strict=False), 1):
        yield {"row": number, "label": row.label, "when": row.when, "pays": row.pays, "net": net}


def _bet_report(bet: Bet, _: Rounding) -> Report:
    rows = [[row.label, row.when, row_pays_text(row)] for row in bet.rows]
    facts = [("Bet", _names(bet)), ("Pays", pays_summary(bet))]
    table = Table("", ["Event", "When", "Pays"], rows, [bet.description] if bet.description else [])
    return Report(
        bet.label or bet.name, facts, [table], {"rows": list(_pay_rows(bet))}, terms_notes([bet])
    )


def _shoe_rows(shoe: Shoe) -> Dicts:
    for card, count in zip(CARD_KINDS[shoe.detail], shoe.counts, strict=True):
        yield {"card": str(card), "count": None if shoe.infinite else count}


def _holds_bets(catalogue: Catalogue[Any]) -> bool:
    return any(isinstance(entry, Bet) for entry in catalogue.values())


def _catalogue_rows(catalogue: Catalogue[Any]) -> Dicts:
    if _holds_bets(catalogue):
        return bet_rows(odds(bet=list(catalogue.values())).bets)
    return (
        {"game": name, "decks": game.decks} | row
        for name, game in catalogue.items()
        for row in bet_rows(odds(game=game).bets)
    )


def _own_part(catalogue: Catalogue[Any], rounding: Rounding) -> Report:
    """Its half of what 'exact games' prints."""
    report = catalogue_report(rounding)
    key, table = (
        ("bets", report.tables[1]) if _holds_bets(catalogue) else ("games", report.tables[0])
    )
    return replace(report, title=key.title(), tables=[table], data={key: report.data[key]})


VIEWS = {
    "Game": View(_game_summary, lambda game: bet_rows(odds(game=game).bets), _game_report),
    "Bet": View(lambda bet: f"{bet.name}, pays {pays_summary(bet)}", _pay_rows, _bet_report),
    "Shoe": View(str, _shoe_rows),
    "Catalogue": View(lambda names: few(names, len(names)), _catalogue_rows, _own_part),
}
