"""`exact risk`."""

from typing import Annotated, Unpack

import typer

import exact
from exact.cli import options, printing
from exact.cli.options import option
from exact.cli.progress_bar import progress_bar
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
    system: Annotated[
        str | None, option("--system", "NAME|FILE", "A betting system; 'exact systems' lists them.")
    ] = None,
    on_win: Annotated[
        str | None, option("--on-win", "1,3,2,6", "Stakes to climb while winning.")
    ] = None,
    on_loss: Annotated[
        str | None, option("--on-loss", "1,2,4,8", "Stakes to climb while losing.")
    ] = None,
    side: Annotated[
        str | None,
        option("--side", "RULE", "follow or against the last winner, or a pattern: PBPPBB."),
    ] = None,
    table_max: Annotated[
        str | None, option("--table-max", "AMOUNT", "A larger stake is cut to this.")
    ] = None,
    when_short: Annotated[
        str | None, option("--when-short", "RULE", "stop (the default), or all-in.")
    ] = None,
    trials: Annotated[
        str | None, option("--trials", "N", "The runs of play behind the reported figures.")
    ] = None,
    reported: Annotated[
        list[str] | None,
        option(
            "--reported",
            "NAME=FIGURE",
            "Judge a simulator's ruin, goal, ahead, mean or mean-coups.",
        ),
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
    """What wagers or a betting system come to over many coups.

    \b
    Examples:
      exact risk --wager banker=100 --wager tie=10 --hands 80
      exact risk --wager player=10 --bankroll 100 --goal 200
      exact risk --wager banker=1000 --hands 100 --loss-rebate 20%
      exact risk --wager player=10 --system paroli --bankroll 500 --hands 80
    """
    options.check_output(format, digits)
    with progress_bar("steps") as progress:
        result = exact.risk(
            wager,
            hands,
            bankroll=bankroll,
            goal=goal,
            system=system,
            on_win=on_win,
            on_loss=on_loss,
            side=side,
            table_max=table_max,
            when_short=when_short,
            trials=trials,
            reported=reported,
            loss_rebate=loss_rebate,
            confidence=confidence,
            shoe=shoe,
            game=game,
            decks=decks,
            remove=options.cards(remove),
            max_win=max_win,
            round_to=round_to,
            progress=progress,
            **prices,
        )
    printing.show_result(result, format, digits, printing.status_of(result.verdict))
