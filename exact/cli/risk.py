"""`exact risk`."""

from typing import Annotated, Unpack

import typer

import exact
from exact.cli import options, printing
from exact.cli.options import option
from exact.long_run.terms_of_play import USUAL_CONFIDENCE
from exact.reading.setting import Prices


@options.with_prices
def risk(
    wager: Annotated[
        list[str] | None,
        option("--wager", "BET=STAKE", "A wager placed on every coup; repeat it for more."),
    ] = None,
    hands: Annotated[
        str | None,
        option("--hands", "N", "Coups played. Default: 1, or with --bankroll as many as it takes."),
    ] = None,
    bankroll: Annotated[
        str | None,
        option(
            "--bankroll", "AMOUNT", "Start with this, and stop when it cannot cover the wagers."
        ),
    ] = None,
    goal: Annotated[
        str | None, option("--goal", "AMOUNT", "Also stop on holding this much or more.")
    ] = None,
    loss_rebate: Annotated[
        str | None, option("--loss-rebate", "RATE", "The share of a final loss that is given back.")
    ] = None,
    confidence: Annotated[
        str, typer.Option("--confidence", metavar="RATE", help="The chance that the band holds.")
    ] = USUAL_CONFIDENCE,
    decks: options.Decks = None,
    shoe: options.Shoe = None,
    remove: options.Remove = None,
    game: options.Game = None,
    max_win: options.MaxWin = None,
    round_to: options.RoundTo = None,
    format: options.Format = "table",
    digits: options.Digits = None,
    **prices: Unpack[Prices],
) -> None:
    """What several wagers come to over many coups.

    \b
    Examples:
      exact risk --wager banker=100 --wager tie=10 --hands 80
      exact risk --wager player=10 --bankroll 100 --goal 200
      exact risk --wager banker=1000 --hands 100 --loss-rebate 20%
    """
    options.check_output(format, digits)
    result = exact.risk(
        wager,
        hands,
        bankroll=bankroll,
        goal=goal,
        loss_rebate=loss_rebate,
        confidence=confidence,
        shoe=shoe,
        game=game,
        decks=decks,
        remove=options.cards(remove),
        max_win=max_win,
        round_to=round_to,
        **prices,
    )
    printing.show_result(result, format, digits)
