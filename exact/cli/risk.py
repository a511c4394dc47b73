"""`exact risk`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import command, option, switch


@command(
    option(
        "--wager", "BET=STAKE", "A wager placed on every hand. Repeat it for more.", repeated=True
    ),
    option("--hands", "N", "Hands played. Default: 1, or until ruin, the goal or the stop-loss."),
    option(
        "--played",
        "BET=STAKExHANDS",
        "In place of --wager and --hands, as in banker=100x300. Repeat it for other hands.",
        repeated=True,
    ),
    option("--won", "AMOUNT", "Say how unlikely this net result is. A loss is negative."),
    option("--bankroll", "AMOUNT", "Start with this, and stop when it cannot cover the wagers."),
    option("--goal", "AMOUNT", "Also stop on holding this much or more."),
    option("--stop-loss", "AMOUNT", "Stop on having lost this much or more."),
    option("--system", "NAME|FILE", "A betting system; 'exact systems' lists them."),
    option("--on-win", "1,3,2,6", "Your own system: the next of these stakes after each win."),
    option("--on-loss", "1,2,4,8", "Your own system: the next of these stakes after each loss."),
    option("--on-tie", "RULE", "After a tie: stay at the same stake (the default), or restart."),
    option("--side", "RULE", "follow or against the last winner, or a pattern: PBPPBB."),
    option("--table-max", "AMOUNT", "A larger stake is cut to this."),
    option(
        "--when-short", "RULE", "If the next stake is unaffordable: stop (the default), or all-in."
    ),
    option("--trials", "N", "How many sessions the simulator played, for --reported."),
    option(
        "--reported",
        "NAME=FIGURE",
        "Judge a simulator's ruin, goal, stop-loss, ahead, mean or mean-coups.",
        repeated=True,
    ),
    option("--loss-rebate", "RATE", "The share of a final loss that is given back."),
    option(
        "--confidence", "RATE", "The chance that the result lies in the range given. Default: 95%."
    ),
    switch("--detail", "Also show the quantiles, and each result of one hand."),
    options.GAME,
    *options.SHOE,
    options.MAX_WIN,
    options.ROUND_TO,
    *options.PRICES,
    *options.OUTPUT,
)
def risk(**given: Any) -> None:
    """What wagers or a betting system come to over many hands.

    \b
    Examples:
      exact risk --wager banker=100 --wager tie=10 --hands 80
      exact risk --wager player=10 --bankroll 100 --goal 200
      exact risk --wager banker=1000 --hands 100 --loss-rebate 20%
      exact risk --played banker=100x300 --played player=200x100 --won 8000
      exact risk --wager player=10 --system paroli --bankroll 500 --hands 80
    """
    printing.answer(exact.risk, given, progress_in="steps")
