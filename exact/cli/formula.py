"""`exact formula`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import command, option


@command(
    options.ONE_BET,
    option("--symbol", "commission|pays", "Leave that price open, as c or p."),
    options.ROW,
    options.GAME,
    *options.PRICES,
    *options.OUTPUT,
)
def formula(**given: Any) -> None:
    """The house edge as a closed form in the number of decks.

    \b
    Examples:
      exact formula --bet player-pair
      exact formula --bet banker --symbol commission --format latex
    """
    printing.answer(exact.formula, given)
