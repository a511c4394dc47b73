"""`exact odds`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import command, option, switch


@command(
    options.GAME,
    options.BETS,
    *options.SHOE,
    *options.FELT,
    option("--stake", "AMOUNT", "Show wins and losses in money."),
    options.MAX_WIN,
    options.ROUND_TO,
    option("--chip", "KIND", "Value a promotional chip: free-bet, match-play or dead."),
    switch("--lost-on-push", "A push takes the chip. By default the chip is staked again."),
    switch("--detail", "Show every figure, and each bet's return table."),
    *options.PRICES,
    *options.OUTPUT,
)
def odds(**given: Any) -> None:
    """Exact probabilities, and the value of each bet.

    \b
    Examples:
      exact odds
      exact odds --decks 6 --commission 4% --tie-pays 9 --stake 100
      exact odds --remove "K K 5 9h" --player "5 K" --banker "6"
      exact odds --shoe 128,32,32,32,32,32,32,32,32,32 --format json
      exact odds --game ez --bet dragon-7 --detail
      exact odds --rebate 1.25% --rebate-on losses
      exact odds --stake 12 --round-to 0.25
      exact odds --bet dragon-7 --stake 100 --max-win 2500
      exact odds --chip dead --rebate 1.25%
    """
    printing.answer(exact.odds, given)
