"""`exact deal`."""

from typing import Annotated

import typer

from exact.basics.errors import InputError
from exact.cli import options, printing
from exact.cli.options import option
from exact.reading.games import load_game
from exact.reports.cells import Rounding
from exact.reports.settings import setting_facts
from exact.rules.dealer import USUAL_CUT, Dealer


def deal(
    hands: Annotated[str | None, option("--hands", "N", "How many to deal. Default: 1000.")] = None,
    seed: options.Seed = "0",
    stacks: Annotated[
        bool, typer.Option("--stacks", help="Stacked cards that reach every cell of the tableau.")
    ] = False,
    game: options.Game = None,
    decks: options.Decks = None,
    commission: Annotated[str | None, options.unused("--commission")] = None,
    tie_pays: Annotated[str | None, options.unused("--tie-pays")] = None,
    cut: options.Cut = str(USUAL_CUT),
    burn: options.Burn = "0",
    format: options.Format = "csv",
    digits: Annotated[str | None, options.unused("--digits")] = None,
) -> None:
    """Write a correct reference log.

    \b
    Examples:
      exact deal --hands 100000 --seed 7
      exact deal --game 7-up --cut 26 --burn 5
      exact deal --stacks --format json
    """
    from exact.reports.formats.frames import format_frames
    from exact.verification import correct_logs
    from exact.verification.stacked_hands import stacks_frame

    Rounding.of(digits)
    dealer = Dealer.of(
        load_game(game, commission=commission, tie_pays=tie_pays), decks, cut, burn, seed
    )
    if stacks and hands is not None:
        raise InputError("--stacks deals a fixed set of hands; leave out --hands")
    if stacks:
        frames = iter([stacks_frame(dealer.game)])
    else:
        frames = correct_logs.log_frames(
            dealer, correct_logs.parse_hands(correct_logs.USUAL_HANDS if hands is None else hands)
        )
    facts = setting_facts(dealer.game, dealer.shoe)
    printing.write(format_frames(frames, format, "Reference hands", facts, ["rule"]))
