"""`exact odds`."""

from typing import Annotated, Unpack

import typer

import exact
from exact.cli import options, printing
from exact.cli.options import option
from exact.reading.setting import Prices


@options.with_prices
def odds(
    decks: options.Decks = None,
    shoe: options.Shoe = None,
    remove: options.Remove = None,
    player: options.PlayerCards = None,
    banker: options.BankerCards = None,
    game: options.Game = None,
    bet: options.Bets = None,
    stake: Annotated[
        str | None, option("--stake", "AMOUNT", "Show wins and losses in money.")
    ] = None,
    max_win: options.MaxWin = None,
    round_to: options.RoundTo = None,
    detail: Annotated[bool, typer.Option("--detail", help="Add each bet's return table.")] = False,
    format: options.Format = "table",
    digits: options.Digits = None,
    **prices: Unpack[Prices],
) -> None:
    """Exact probabilities, and the value of each bet.

    \b
    Examples:
      exact odds
      exact odds --decks 6 --commission 4% --tie-pays 9 --stake 100
      exact odds --remove "K K 5 9h" --player "5 K" --banker "6"
      exact odds --shoe 128,32,32,32,32,32,32,32,32,32 --format json
      exact odds --game ez --bet dragon-7 --detail
      exact odds --rebate 1.25% --rebate-on losses
      exact odds --stake 12 --round-to 0.25
      exact odds --bet dragon-7 --stake 100 --max-win 2500
    """
    result = exact.odds(
        shoe,
        game,
        decks=decks,
        remove=options.cards(remove),
        bet=bet,
        player=options.cards(player),
        banker=options.cards(banker),
        stake=stake,
        max_win=max_win,
        round_to=round_to,
        detail=detail,
        **prices,
    )
    printing.show_result(result, format, digits)
