"""`exact peek`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import command, option, switch


@command(
    option(
        "--see",
        "PLACES",
        "Which cards are known, by their places in dealing order, 1 to 6: Player, Banker, Player, "
        "Banker, and then third cards.",
        repeated=True,
    ),
    option(
        "--group",
        "VALUES|best",
        "Each card is known only as in this group or not, as in 6-9. Repeat it for more groups. "
        "'best' tries every split in two. Default: known by value.",
        repeated=True,
    ),
    option(
        "--bet",
        "NAME",
        "A bet to choose from. Repeat it for more, or give all. Default: banker, player and tie.",
        repeated=True,
    ),
    switch("--must-bet", "The bettor may not sit out a hand."),
    options.GAME,
    *options.SHOE,
    switch("--detail", "Show every row of a long table."),
    *options.PRICES,
    *options.OUTPUT,
)
def peek(**given: Any) -> None:
    """What it is worth to know some of the coming cards before the bet.

    \b
    Examples:
      exact peek --see 1
      exact peek --see 1,2,3,4 --group 6-9
      exact peek --see 1,2,3,4 --group best
      exact peek --see 6 --bet dragon-7
    """
    printing.answer(exact.peek, given)
