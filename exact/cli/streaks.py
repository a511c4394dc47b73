"""`exact streaks`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import command, option, switch
from exact.long_run.streaks import USUAL_HANDS


@command(
    option("--hands", "N", f"How many hands are dealt. Default: {USUAL_HANDS}."),
    option("--of", "WHAT", "banker (the default), player, either, tie, or a condition."),
    option("--ties", "RULE", "skip a tie (the default), or let it break the run."),
    option("--pays", "4=10,5=15", "Price a bet on the next run, by its length."),
    switch("--detail", "Also show the chances of the second hand, after the first."),
    options.GAME,
    *options.SHOE,
    *options.OUTPUT,
)
def streaks(**given: Any) -> None:
    """The chances of runs, and of one hand after another.

    \b
    Examples:
      exact streaks --hands 80
      exact streaks --of "banker.natural" --ties break
      exact streaks --ties break --pays 4=10,5=15,6=25
    """
    printing.answer(exact.streaks, given)
