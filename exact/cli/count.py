"""`exact count`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import command, option, switch
from exact.counting.count import QUICK, SLOW


@command(
    options.BETS,
    option(
        "--tags",
        "[BET:]TAGS",
        "What each card adds to the count, as in 8=2,9=2,4=-1, or ten in a row for A to 9 and "
        "tens. Repeat it with each bet's name for their own. Default: derived.",
        repeated=True,
    ),
    options.CENTRE,
    option(
        "--trigger",
        "[BET:]T",
        "Bet when the count reaches this. Repeat it with each bet's name for their own. "
        "Default: the one that wins most.",
        repeated=True,
    ),
    switch("--running", "The trigger is a running count: the sum of the tags of the cards seen."),
    switch(
        "--true-count",
        "The trigger is the running count * 52 / unseen cards. This is the default if the tags "
        "add up to zero over a deck.",
    ),
    option(
        "--main-bet",
        "BET=STAKE",
        "A bet that must be placed on every hand, in units, as in banker=0.5.",
        repeated=True,
    ),
    option("--bankroll", "N", "Also estimate the chance of ever losing this many units."),
    option(
        "--shoes",
        "N",
        f"How many shoes to deal. Default: {QUICK.usual}, or {SLOW.usual} for most bets on suits.",
    ),
    *options.DEALING,
    options.GAME,
    options.DECKS,
    options.WORKERS,
    *options.PRICES,
    switch("--detail", "Show every figure, and the results for other cut cards."),
    *options.OUTPUT,
)
def count(**given: Any) -> None:
    """Estimate what a card counter wins, and risks.

    The counter stakes one unit whenever the count reaches the trigger.

    \b
    Examples:
      exact count --bet dragon-7 --bankroll 1000 --shoes 2000
      exact count --bet dragon-7 --tags 0,0,0,-1,-1,-1,-1,2,2,0 --shoes 2000
      exact count --trigger dragon-7:8 --trigger panda-8:11 --shoes 2000
    """
    printing.answer(exact.count, given, progress_in="shoes")
