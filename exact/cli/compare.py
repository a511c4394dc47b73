"""`exact compare`."""

from typing import Annotated, Unpack

import typer

import exact
from exact.cli import options, printing
from exact.cli.options import option
from exact.reading.setting import Prices


@options.with_prices
def compare(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME...", help="Built-in games or game files.", show_default=False),
    ] = None,
    decks: Annotated[
        list[str] | None,
        option("--decks", "N|inf", "Full decks; repeat it for more. Default: each game's own."),
    ] = None,
    bet: Annotated[
        list[str] | None,
        option("--bet", "NAME", "Repeat it for more, or give all. Default: the games' own bets."),
    ] = None,
    format: options.Format = "table",
    digits: options.Digits = None,
    **prices: Unpack[Prices],
) -> None:
    """Games side by side, each against the first.

    \b
    Examples:
      exact compare punto-banco no-commission ez
      exact compare punto-banco ez --bet banker --decks 6 --decks 8
      exact compare punto-banco --decks 8 --decks 6 --bet player-pair
    """
    options.check_output(format, digits)
    result = exact.compare(games or (), decks=decks or None, bet=bet, **prices)
    printing.show_result(result, format, digits)
