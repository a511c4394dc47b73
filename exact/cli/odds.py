"""`exact odds` and `exact games`."""

import json
import tomllib
from typing import Annotated

import typer

from exact.cli import options, printing
from exact.cli.options import option
from exact.pricing import next_coup
from exact.reading.games import load_game
from exact.reading.shoes import choose_shoe
from exact.reports.coups import odds_report
from exact.reports.formats.documents import parse_format
from exact.reports.report import Rounding


def odds(
    decks: options.Decks = None,
    shoe: options.Shoe = None,
    remove: options.Remove = None,
    player: Annotated[
        list[str] | None, option("--player", "CARDS", "Cards already dealt to Player.")
    ] = None,
    banker: Annotated[
        list[str] | None, option("--banker", "CARDS", "Cards already dealt to Banker.")
    ] = None,
    game: options.Game = None,
    bet: options.Bets = None,
    commission: options.Commission = None,
    tie_pays: options.TiePays = None,
    stake: Annotated[
        str | None, option("--stake", "AMOUNT", "Show wins and losses in money.")
    ] = None,
    detail: Annotated[bool, typer.Option("--detail", help="Add each bet's return table.")] = False,
    format: options.Format = "table",
    digits: options.Digits = None,
) -> None:
    """Exact probabilities, and the value of each bet.

    \b
    Examples:
      exact odds
      exact odds --decks 6 --commission 4% --tie-pays 9 --stake 100
      exact odds --remove "K K 5 9h" --player "5 K" --banker "6"
      exact odds --shoe 128,32,32,32,32,32,32,32,32,32 --format json
      exact odds --game ez --bet dragon-7 --detail
    """
    rules = load_game(game, commission=commission, tie_pays=tie_pays)
    result = next_coup.odds(
        choose_shoe(rules, shoe, decks, options.cards(remove)),
        rules,
        bets=bet,
        player=options.cards(player),
        banker=options.cards(banker),
    )
    printing.show(odds_report(result, Rounding.of(digits), stake=stake, detail=detail), format)


def games(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="A game, a bet or a game file.")
    ] = None,
    format: options.Format = "table",
    digits: options.Digits = None,
) -> None:
    """List the games and bets, or print one as a game file.

    \b
    Examples:
      exact games
      exact games ez
      exact games dragon-7
    """
    from exact.reports.catalogue import catalogue_report, game_file

    if name is None:
        printing.show(catalogue_report(Rounding.of(digits)), format)
    elif format.lower() != "toml" and parse_format(format) == "json":
        printing.write([json.dumps(tomllib.loads(game_file(name)), indent=2), "\n"])
    else:
        printing.write([game_file(name)])
