"""`exact solve`."""

from typing import Annotated, Unpack

import typer

import exact
from exact.cli import options, printing
from exact.cli.options import option
from exact.reading.setting import Prices


@options.with_prices
def solve(
    bet: options.OneBet = "banker",
    price: Annotated[
        str | None,
        option(
            "--for",
            "PRICE",
            "commission, pays, meter, rebate or fee. Default: the meter or the commission, if any.",
        ),
    ] = None,
    row: options.Row = None,
    edge: Annotated[
        str, typer.Option("--edge", metavar="RATE", help="The house edge wanted.")
    ] = "0",
    step: Annotated[
        str | None, option("--step", "STEP", "The spacing of the prices a table can offer.")
    ] = None,
    decks: options.Decks = None,
    shoe: options.Shoe = None,
    remove: options.Remove = None,
    player: options.PlayerCards = None,
    banker: options.BankerCards = None,
    game: options.Game = None,
    format: options.Format = "table",
    digits: options.Digits = None,
    **prices: Unpack[Prices],
) -> None:
    """The price that gives a chosen house edge.

    For a bet with several paying rows and no --row, it searches whole pay tables.

    \b
    Examples:
      exact solve --bet banker --for commission --edge 0
      exact solve --bet lucky-6 --for pays --row 2 --edge 5%
      exact solve --bet lucky-6 --edge 5%
      exact solve --bet banker --for rebate --rebate-on losses
      exact solve --bet dragon-dragon --for meter
    """
    solution = exact.solve(
        bet,
        price,
        edge,
        row=row,
        step=step,
        shoe=shoe,
        game=game,
        decks=decks,
        remove=options.cards(remove),
        player=options.cards(player),
        banker=options.cards(banker),
        **prices,
    )
    printing.show_result(solution, format, digits)
