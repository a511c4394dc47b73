"""`exact verify`."""

import sys
from pathlib import Path
from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import argument, command, option, switch


@command(
    argument("logs", "[LOG]...", "Files, judged as one run; - is standard input.", repeated=True),
    options.GAME,
    options.DECKS,
    option("--counts", "COUNTS", "In place of a log: banker=458,player=446,tie=96."),
    option("--hands", "N", "The hands that a log must hold, or behind percentages or an edge."),
    option("--confidence", "RATE", "Over all tests together. Default: 99%."),
    switch("--no-ties", "The log leaves ties out."),
    options.ENCODING,
    option("--layout", "FILE", "Read the log as this file says."),
    option("--save-layout", "FILE", "Write the layout that was used, to mend and keep."),
    option(
        "--column",
        "ROLE=NAME_OR_NUMBER",
        "Roles: shoe, coup, winner, player_total, banker_total, player_cards, banker_cards, "
        "player_1 to banker_3, bet, stake, payout, result, bankroll, transfer, run, stack, "
        "count, player_pair, banker_pair and more: see docs/layouts.md.",
        repeated=True,
    ),
    option("--code", "OUTCOME=TEXT", "How a winner is written: banker=0.", repeated=True),
    option(
        "--pattern", "REGEX", "A hand for each match, with groups named by role; \\n spans lines."
    ),
    option(
        "--payout", "net|gross|winnings", "Whether payouts include the stake. Default: as fits."
    ),
    option("--round-to", "UNIT", "Accept payouts rounded either way to this: 0.01."),
    options.MAX_WIN,
    switch("--top-ups", "Money may be put into the bankroll, or taken out, between hands."),
    option(
        "--ignore",
        "NAME",
        "Leave out a column, sheet, table or list on purpose. Repeat it for more.",
        repeated=True,
    ),
    option("--bet", "NAME", "The bet, where the log names none."),
    option("--stake", "N", "The stake, where the log gives none."),
    option("--edge", "RATE", "A reported house edge, with --bet and --hands."),
    option("--net", "AMOUNT", "A reported net win, with --bet, --hands and --stake."),
    switch("--detail", "Print every test and figure, as other formats do."),
    *options.PRICES,
    *options.OUTPUT,
)
def verify(logs: list[str] | None = None, **given: Any) -> None:
    """Judge a simulator's output.

    Exits 0 if it is consistent, 3 if inconsistent and 4 if inconclusive.

    \b
    Examples:
      exact verify log.csv
      exact verify log.csv --detail
      exact verify log.csv --save-layout log.layout.toml
      exact verify log.csv --layout log.layout.toml
      exact verify log.csv --game ez --decks 6 --format html
      exact verify --counts banker=45860,player=44625,tie=9515
      exact verify --edge 1.06% --bet banker --hands 1000000
      exact verify results.txt --code banker=0 --code player=1 --code tie=2
    """
    is_piped = sys.stdin and not sys.stdin.isatty()
    if not logs and is_piped and not given.keys() & {"counts", "edge", "net"}:
        logs = ["-"]
    if logs:
        given["source"] = [log if log == "-" else Path(log) for log in logs]
    printing.answer(exact.verify, given, progress_in="bytes")
