"""`exact deal`."""

from typing import Annotated

import typer

from exact.cli import options, printing
from exact.cli.options import option
from exact.reading.games import load_game
from exact.reading.shoes.one_shoe import choose_shoe
from exact.reports.parts.settings import setting_facts
from exact.reports.views import warn_of_no_rounding


def deal(
    hands: Annotated[str | None, option("--hands", "N", "How many to deal. Default: 1000.")] = None,
    seed: options.Seed = None,
    stacks: Annotated[
        bool, typer.Option("--stacks", help="Stacked cards that reach every cell of the tableau.")
    ] = False,
    game: options.Game = None,
    decks: options.Decks = None,
    cut: options.Cut = None,
    burn: options.Burn = None,
    extra_coup: options.ExtraCoup = False,
    format: options.Format = "csv",
    digits: Annotated[str | None, typer.Option("--digits", hidden=True)] = None,
) -> None:
    """Write a correct reference log.

    \b
    Examples:
      exact deal --hands 100000 --seed 7
      exact deal --game 7-up --cut 26 --burn 5
      exact deal --stacks --format json
    """
    from exact.dealing.deal import dealt_frames
    from exact.reports.formats.frames import format_frames

    options.check_output(format, digits)
    rules = load_game(game)
    frames = dealt_frames(rules, stacks, hands, decks, cut, burn, seed, extra_coup)
    if digits is not None:
        warn_of_no_rounding()
    facts = setting_facts(rules, choose_shoe(rules, decks=decks))
    printing.write(format_frames(frames, format, "Reference hands", facts, ["rule"]))
