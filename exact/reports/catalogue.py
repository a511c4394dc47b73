"""The catalogue as tables, and any of its entries as a game file."""

from exact.basics.errors import unknown
from exact.pricing.next_coup import odds
from exact.reading.games import GameSource, bets, built_in_game, catalogue_bet, games, load_game
from exact.reading.text import is_file
from exact.reports.formats.game_toml import game_toml
from exact.reports.measures import pays_summary
from exact.reports.report import Report, Rounding, Table
from exact.rules.bet import Bet
from exact.rules.game import Game

_MAIN_BETS = ("banker", "player", "tie")


def starting_game(source: GameSource) -> Game:
    """That game; or, for a catalogue bet, the standard game with that bet on its felt."""
    if not isinstance(source, str) or built_in_game(source):
        return load_game(source)
    if bet := catalogue_bet(source):
        about = f"The standard game with {bet.label}."
        standard = load_game().with_bets(bet)
        return standard.vary(name=f"with-{bet.name}", label="", description=about, aliases=())
    if "." in source or is_file(source) or is_file(f"{source}.toml"):
        return load_game(source)
    raise unknown("game or bet", source, [*games(), *bets()], "'exact games' lists them")


def game_file(source: GameSource) -> str:
    """The text of a game file for a game, or for the name of a catalogue bet."""
    return game_toml(starting_game(source), load_game())


def _names(entry: Game | Bet) -> str:
    return f"{entry.name} ({', '.join(entry.aliases)})" if entry.aliases else entry.name


def catalogue_report(rounding: Rounding) -> Report:
    edges = {
        name: {bet: odds(game=game).bets[bet].house_edge for bet in _MAIN_BETS}
        for name, game in games().items()
    }
    values = odds(bets="all").bets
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
