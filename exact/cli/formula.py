"""`exact formula`."""

from typing import Annotated, Unpack

import exact
from exact.cli import options, printing
from exact.cli.options import option
from exact.reading.setting import Prices


@options.with_prices
def formula(
    bet: options.OneBet = "banker",
    symbol: Annotated[
        str | None, option("--symbol", "commission|pays", "Leave that price open, as c or p.")
    ] = None,
    row: options.Row = None,
    game: options.Game = None,
    format: options.Format = "table",
    digits: options.Digits = None,
    **prices: Unpack[Prices],
) -> None:
    """The house edge as a closed form in the number of decks.

    \b
    Examples:
      exact formula --bet player-pair
      exact formula --bet banker --symbol commission --format latex
    """
    form = exact.formula(
        bet,
        game,
        symbol=symbol,
        row=row,
        **prices,
    )
    printing.show_result(form, format, digits)
