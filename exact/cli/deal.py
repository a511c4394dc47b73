"""`exact deal`."""

from typing import Any

from exact.cli import options, printing
from exact.cli.declaring import command, option, switch
from exact.reading.games import load_game
from exact.reading.shoes.one_shoe import choose_shoe
from exact.reports.parts.settings import setting_facts
from exact.reports.views import warn_of_no_rounding


@command(
    option("--hands", "N", "How many hands to deal. Default: 1000."),
    switch("--stacks", "Stacked cards that reach every cell of the tableau."),
    options.GAME,
    options.DECKS,
    *options.DEALING,
    options.FORMAT,
    options.UNUSED_DIGITS,
)
def deal(
    game: str | None = None, format: str = "csv", digits: str | None = None, **given: Any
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

    rules = load_game(game)
    frames = dealt_frames(
        rules,
        given.get("stacks", False),
        *map(given.get, ("hands", "decks", "cut", "burn", "seed")),
        given.get("extra_coup", False),
    )
    if digits is not None:
        warn_of_no_rounding()
    facts = setting_facts(rules, choose_shoe(rules, decks=given.get("decks")))
    printing.write(format_frames(frames, format, "Reference hands", facts, ["rule"]))
