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
        str,
        typer.Option("--edge", metavar="RATE", help="The house edge wanted, or a range: 4%..6%."),
    ] = "0",
    fix: Annotated[
        list[str] | None,
        option(
            "--fix", "ROW=PAY", "Hold a row, by number or label, at that pay; repeat it for more."
        ),
    ] = None,
    tables: Annotated[
        str | None,
        option("--tables", "N", "The most pay tables to list. Default: 8; 20 for a range."),
    ] = None,
    detail: Annotated[
        bool, typer.Option("--detail", help="Give every pay table as lines for a game file.")
    ] = False,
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
      exact solve --bet dragon-bonus-player --fix 3=30 --edge 4%..6%
      exact solve --bet banker --for rebate --rebate-on losses
      exact solve --bet dragon-dragon --for meter
    """
    options.check_output(format, digits)
    solution = exact.solve(
        bet,
        price,
        edge,
        row=row,
        fix=fix,
        tables=tables,
        detail=detail,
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
