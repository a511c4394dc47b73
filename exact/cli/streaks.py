"""`exact streaks`."""

from typing import Annotated

import typer

import exact
from exact.cli import options, printing
from exact.cli.options import option
from exact.long_run.streaks import USUAL_HANDS


def streaks(
    hands: Annotated[str, typer.Option("--hands", metavar="N", help="The number of coups.")] = str(
        USUAL_HANDS
    ),
    of: Annotated[
        str,
        typer.Option("--of", metavar="WHAT", help="banker, player, either, tie, or a condition."),
    ] = "banker",
    ties: Annotated[
        str | None, option("--ties", "RULE", "skip a tie (the default), or let it break the run.")
    ] = None,
    pays: Annotated[
        str | None, option("--pays", "4=10,5=15", "Price a bet on the next run, by its length.")
    ] = None,
    decks: options.Decks = None,
    shoe: options.Shoe = None,
    remove: options.Remove = None,
    game: options.Game = None,
    format: options.Format = "table",
    digits: options.Digits = None,
) -> None:
    """The chances of runs, and of one coup after another.

    \b
    Examples:
      exact streaks --hands 80
      exact streaks --of "banker.natural" --ties break
      exact streaks --ties break --pays 4=10,5=15,6=25
    """
    options.check_output(format, digits)
    result = exact.streaks(
        hands,
        of=of,
        ties=ties,
        pays=pays,
        shoe=shoe,
        game=game,
        decks=decks,
        remove=options.cards(remove),
    )
    printing.show_result(result, format, digits)
