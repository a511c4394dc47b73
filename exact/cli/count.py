"""`exact count`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import command, option
from exact.counting.count import USUAL_SHOES


@command(
    options.BETS,
    options.TAGS,
    options.CENTRE,
    option(
        "--trigger",
        "T",
        "Bet when running count * 52 / unseen cards reaches this. Default: the best.",
    ),
    option("--shoes", "N", f"How many shoes to deal. Default: {USUAL_SHOES}."),
    *options.DEALING,
    options.GAME,
    options.DECKS,
    options.WORKERS,
    *options.PRICES,
    *options.OUTPUT,
)
def count(**given: Any) -> None:
    """Estimate what a card counter can win.

    \b
    Examples:
      exact count --bet dragon-7 --shoes 2000
      exact count --bet dragon-7 --tags 0,0,0,-1,-1,-1,-1,2,2,0 --shoes 2000
    """
    printing.answer(exact.count, given, progress_in="shoes")
