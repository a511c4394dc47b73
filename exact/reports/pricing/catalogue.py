"""The catalogue as tables, and any of its entries as a game file."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from exact.basics.errors import unknown
from exact.pricing.odds import odds
from exact.reading.files.text import is_file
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
from exact.reports.cells import Rounding
from exact.reports.formats.documents import format_report, json_text
from exact.reports.formats.game_toml import game_toml
from exact.reports.parts.wording import pays_summary, row_pays_text, terms_notes
from exact.reports.pricing.game_rules import tableau_table
from exact.reports.pricing.odds import bet_rows, odds_data, odds_report, settled
from exact.reports.report import Column, Report, Table, few
from exact.reports.view import Data, Dicts, View
from exact.rules.bet import Bet
from exact.rules.cards import CARD_KINDS
from exact.rules.game import Game
from exact.rules.names import Catalogue, name_key
from exact.rules.shoe import Shoe

_MAIN_BETS = ("banker", "player", "tie")
_NOTE = "'exact games NAME' prints any of these as a game file to start from."


def _names_a_file(source: str) -> bool:
    return is_file(source) or is_file(f"{source}.toml")


def starting_game(source: GameSource) -> Game:
    """That game; or, for a catalogue bet, the standard game with that bet on its felt."""
    if not isinstance(source, str) or built_in_game(source):
        return load_game(source)
    if bet := catalogue_bet(source):
        about = f"The standard game with {bet.label}."
        standard = load_game().with_bets(bet)
        return standard.vary(name=f"with-{bet.name}", description=about)
    if "." in source or name_key(source) in advice() or _names_a_file(source):
        return load_game(source)  # which reads the file, or says what is wrong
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
    if isinstance(source, str) and not _names_a_file(source):
        for template in (CATALOGUE / "templates").glob("*.toml"):
            if template.stem == name_key(source):
                return template.read_text(encoding="utf-8")
    return game_toml(starting_game(source), load_game())


def _names(entry: Game | Bet) -> str:
    return f"{entry.name} ({', '.join(entry.aliases)})" if entry.aliases else entry.name


def _main_edges(game: Game) -> dict[str, Fraction]:
    values = odds(game=game).bets
    return {name: values[name].house_edge for name in _MAIN_BETS}


def _games_table(rounding: Rounding) -> Table:
    listed = list(games().values())
    edges = [_main_edges(game) for game in listed]
    columns = [
        Column("Game (aliases)", [_names(game) for game in listed]),
        Column("Decks", [str(game.decks) for game in listed]),
        *(Column(bet.title(), [rounding.percent(it[bet]) for it in edges]) for bet in _MAIN_BETS),
        Column("Description", [game.description for game in listed]),
    ]
    return Table("Games, with house edges on their own shoes", columns)


def _bets_table(rounding: Rounding) -> Table:
    listed, values = list(bets().values()), odds(bet="all").bets
    columns = [
        Column("Bet (aliases)", [_names(bet) for bet in listed]),
        Column("Pays", [pays_summary(bet) for bet in listed]),
        Column("House edge", [rounding.percent(values[bet.name].house_edge) for bet in listed]),
        Column("Description", [bet.description for bet in listed]),
    ]
    return Table("Bets, with house edges in punto-banco on 8 decks", columns)


def _about(entry: Game | Bet) -> Data:
    return {"label": entry.label, "description": entry.description, "aliases": entry.aliases}


def _games_data() -> Data:
    return {
        name: _about(game)
        | {"decks": game.decks, "bets": list(game.bets), "house_edges": _main_edges(game)}
        for name, game in games().items()
    }


def _bets_data() -> Data:
    values = odds(bet="all").bets
    return {
        name: _about(bet)
        | {"needs": bet.detail.name.lower(), "house_edge": values[name].house_edge}
        for name, bet in bets().items()
    }


def catalogue_text(format: str, rounding: Rounding) -> str:
    """What 'exact games' prints: the built-in games, and then the bets."""
    if format == "json":
        return json_text({"games": _games_data(), "bets": _bets_data()})
    tables = [_games_table(rounding), _bets_table(rounding)]
    return format_report(Report("Games and bets", [], tables, [_NOTE]), format)


def _game_summary(game: Game) -> str:
    return f"{game.name}, {game.shoe}; bets {few(game.bets, len(game.bets))}"


def _game_report(game: Game, rounding: Rounding) -> Report:
    report = odds_report(settled(odds(game=game)), rounding)
    tables = [tableau_table(game.tableau), *report.tables]
    return replace(report, title=game.label or game.name, tables=tables)


def _game_data(game: Game, rounding: Rounding) -> Data:
    return odds_data(settled(odds(game=game)), rounding)


def _pay_rows(bet: Bet) -> Dicts:
    for number, (row, net) in enumerate(zip(bet.rows, bet.nets, strict=False), 1):
        yield {"row": number, "label": row.label, "when": row.when, "pays": row.pays, "net": net}


def _bet_report(bet: Bet, _: Rounding) -> Report:
    rows = [[row.label, row.when, row_pays_text(row)] for row in bet.rows]
    facts = [("Bet", _names(bet)), ("Pays", pays_summary(bet))]
    notes = [bet.description] if bet.description else []
    table = Table.of_rows("", ["Event", "When", "Pays"], rows, notes)
    return Report(bet.label or bet.name, facts, [table], terms_notes([bet]))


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


def _catalogue_report(catalogue: Catalogue[Any], rounding: Rounding) -> Report:
    if _holds_bets(catalogue):
        return Report("Bets", [], [_bets_table(rounding)], [_NOTE])
    return Report("Games", [], [_games_table(rounding)], [_NOTE])


def _catalogue_data(catalogue: Catalogue[Any], _: Rounding) -> Data:
    return {"bets": _bets_data()} if _holds_bets(catalogue) else {"games": _games_data()}


VIEWS = {
    "Game": View(
        _game_summary, lambda game: bet_rows(odds(game=game).bets), _game_report, _game_data
    ),
    "Bet": View(lambda bet: f"{bet.name}, pays {pays_summary(bet)}", _pay_rows, _bet_report),
    "Shoe": View(str, _shoe_rows),
    "Catalogue": View(
        lambda names: few(names, len(names)), _catalogue_rows, _catalogue_report, _catalogue_data
    ),
}
