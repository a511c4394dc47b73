"""`exact compare`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import argument, command, option


@command(
    argument("games", "[GAME]...", "Built-in games or game files.", repeated=True),
    option(
        "--decks",
        "N|inf",
        "The number of full decks. Repeat it for more. Default: each game's own.",
        repeated=True,
    ),
    option(
        "--bet",
        "NAME",
        "Repeat it for more, or give all. Default: the games' own bets.",
        repeated=True,
    ),
    *options.PRICES,
    *options.OUTPUT,
)
def compare(**given: Any) -> None:
    """Games side by side, each against the first.

    \b
    Examples:
      exact compare punto-banco no-commission ez
      exact compare punto-banco ez --bet banker --decks 6 --decks 8
      exact compare punto-banco --decks 8 --decks 6 --bet player-pair
    """
    printing.answer(exact.compare, given)
