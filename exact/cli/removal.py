"""`exact removal`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import command


@command(
    options.BETS,
    options.TAGS,
    options.CENTRE,
    options.GAME,
    *options.SHOE,
    *options.PRICES,
    *options.OUTPUT,
)
def removal(**given: Any) -> None:
    """Show what taking out each card does to a bet.

    These are the effects of removal. Counting tags are derived from them, or yours are rated.

    \b
    Examples:
      exact removal --bet dragon-7
      exact removal --bet dragon-7 --tags 4=-1,5=-1,6=-1,7=-1,8=2,9=2
    """
    printing.answer(exact.removal, given, progress_in="bets")
