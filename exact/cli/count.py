"""`exact count`."""

from typing import Annotated, Unpack

import typer

import exact
from exact.cli import options, printing
from exact.cli.options import option
from exact.cli.progress_bar import progress_bar
from exact.counting.count import USUAL_SHOES
from exact.reading.setting import Prices


@options.with_prices
def count(
    bet: options.Bets = None,
    tags: options.Tags = None,
    centre: options.Centre = False,
    trigger: Annotated[
        str | None,
        option(
            "--trigger",
            "T",
            "Bet when running count * 52 / unseen cards reaches this. Default: the best.",
        ),
    ] = None,
    shoes: Annotated[str, typer.Option("--shoes", metavar="N", help="How many to deal.")] = str(
        USUAL_SHOES
    ),
    cut: options.Cut = None,
    burn: options.Burn = None,
    extra_coup: options.ExtraCoup = False,
    seed: options.Seed = None,
    decks: options.Decks = None,
    game: options.Game = None,
    workers: options.Workers = None,
    format: options.Format = "table",
    digits: options.Digits = None,
    **prices: Unpack[Prices],
) -> None:
    """Estimate what a card counter can win.

    \b
    Examples:
      exact count --bet dragon-7 --shoes 2000
      exact count --bet dragon-7 --tags 0,0,0,-1,-1,-1,-1,2,2,0 --shoes 2000
    """
    options.check_output(format, digits)
    with progress_bar("shoes") as progress:
        result = exact.count(
            bet,
            game,
            decks=decks,
            tags=tags,
            centre=centre,
            trigger=trigger,
            shoes=shoes,
            cut=cut,
            burn=burn,
            extra_coup=extra_coup,
            seed=seed,
            workers=workers,
            progress=progress,
            **prices,
        )
    printing.show_result(result, format, digits)
