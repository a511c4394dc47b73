"""`exact prove`."""

import sys
from typing import Any

import exact
from exact.basics.errors import InputError
from exact.cli import options, printing
from exact.cli.declaring import argument, command, switch


@command(
    argument("answers", "[FILE]", "The simulator's answers; - is standard input."),
    switch("--detail", "Also show each probability and edge as a fraction."),
    options.GAME,
    options.DECKS,
    options.ENCODING,
    *options.PRICES,
    *options.OUTPUT,
)
def prove(answers: str | None = None, **given: Any) -> None:
    """Check a simulator on every hand that can be dealt.

    'exact deal --every-stack' writes each order of six ranks on a line. The simulator deals one
    hand from each line, and prints its winner: Banker, Player or Tie. It may instead print CSV or
    JSON Lines, with the fields winner, player_total, banker_total, player_cards, banker_cards and
    payout_NAME. Exits 0 if every answer is right, and 3 if any is wrong.

    \b
    Examples:
      exact deal --every-stack | ./simulator | exact prove -
      exact prove answers.csv --game ez --decks 6 --format json
    """
    if answers is None and (not sys.stdin or sys.stdin.isatty()):
        raise InputError(
            "there are no answers to check; name their file, or run "
            "'exact deal --every-stack | ./simulator | exact prove -'"
        )
    printing.answer(exact.prove, given | {"simulator": answers or "-"}, progress_in="stacks")
