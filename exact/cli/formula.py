"""`exact formula`."""

from typing import Annotated

import exact
from exact.cli import options, printing
from exact.cli.options import option


def formula(
    bet: options.OneBet = "banker",
    symbol: Annotated[
        str | None, option("--symbol", "commission|pays", "Leave that price open, as c or p.")
    ] = None,
    row: options.Row = None,
    game: options.Game = None,
    commission: options.Commission = None,
    tie_pays: options.TiePays = None,
    rebate: options.Rebate = None,
    rebate_on: options.RebateOn = None,
    meter: options.Meter = None,
    format: options.Format = "table",
    digits: options.Digits = None,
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
        commission=commission,
        tie_pays=tie_pays,
        rebate=rebate,
        rebate_on=rebate_on,
        meter=meter,
    )
    printing.show_result(form, format, digits)
