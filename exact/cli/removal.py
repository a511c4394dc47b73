"""`exact removal`."""

from typing import Unpack

import exact
from exact.cli import options, printing
from exact.cli.progress_bar import progress_bar
from exact.reading.setting import Prices


@options.with_prices
def removal(
    bet: options.Bets = None,
    tags: options.Tags = None,
    centre: options.Centre = False,
    decks: options.Decks = None,
    shoe: options.Shoe = None,
    remove: options.Remove = None,
    game: options.Game = None,
    format: options.Format = "table",
    digits: options.Digits = None,
    **prices: Unpack[Prices],
) -> None:
    """Effects of removal, and counting tags from them.

    \b
    Examples:
      exact removal --bet dragon-7
      exact removal --bet dragon-7 --tags 4=-1,5=-1,6=-1,7=-1,8=2,9=2
    """
    options.check_output(format, digits)
    with progress_bar("bets") as progress:
        result = exact.removal(
            bet,
            shoe,
            game,
            tags=tags,
            centre=centre,
            decks=decks,
            remove=options.cards(remove),
            progress=progress,
            **prices,
        )
    printing.show_result(result, format, digits)
