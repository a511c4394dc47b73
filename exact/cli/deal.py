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
    option("--order", "FILE", "Deal the cards of this file, in their order, with no shuffle."),
    switch("--stacks", "A few stacked hands that reach every drawing rule, with their results."),
    switch("--every-stack", "Every order of six ranks, for a simulator to answer: see prove."),
    options.GAME,
    options.DECKS,
    *options.DEALING,
    options.FORMAT,
    options.UNUSED_DIGITS,
)
def deal(
    game: str | None = None, format: str = "csv", digits: str | None = None, **given: Any
) -> None:
    """Write correct hands, or stacked cards, to test a simulator with.

    \b
    Examples:
      exact deal --hands 100000 --seed 7
      exact deal --game 7-up --cut 26 --burn 5
      exact deal --stacks --format json
    """
    from exact.dealing.deal import check_options, dealt_frames
    from exact.dealing.every_stack import every_stack_text
    from exact.reports.formats.frames import format_frames

    rules = load_game(game)
    check_options(game, given)
    frames = dealt_frames(rules, given)
    if digits is not None:
        warn_of_no_rounding()
    facts = setting_facts(rules, choose_shoe(rules, decks=given.get("decks")))
    if given.get("every_stack") and format == "csv":
        printing.write(every_stack_text())  # with no heading for the simulator to skip
    else:
        printing.write(format_frames(frames, format, "Reference hands", facts, ["rule"]))
