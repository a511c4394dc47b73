"""`exact verify`."""

import sys
from pathlib import Path
from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import argument, command, option, switch


@command(
    argument("logs", "[LOG]...", "The logs, judged together; - is standard input.", repeated=True),
    options.GAME,
    options.DECKS,
    option("--counts", "COUNTS", "Wins, in place of a log: banker=458,player=446,tie=96."),
    option("--hands", "N", "How many hands were played. Percentages and --edge need it."),
    option("--confidence", "RATE", "How often a fair log must pass every test. Default: 99%."),
    switch("--no-ties", "The log leaves ties out."),
    options.ENCODING,
    option("--layout", "FILE", "A file that says how to read the log."),
    option("--save-layout", "FILE", "Save how the log was read, to edit for --layout."),
    option(
        "--column",
        "ROLE=NAME_OR_NUMBER",
        "Which column holds what, as in winner=Result. "
        "Roles: shoe, coup, winner, player_total, banker_total, player_cards, banker_cards, "
        "player_1 to banker_3, bet, stake, payout, result, bankroll, transfer, run, stack, "
        "count, player_pair, banker_pair and more: see docs/layouts.md.",
        repeated=True,
    ),
    option("--code", "OUTCOME=TEXT", "How a winner is written: banker=0.", repeated=True),
    option(
        "--pattern",
        "REGEX",
        "Matches one hand, with a group named for each role. It may span lines with \\n.",
    ),
    option(
        "--payout",
        "net|gross|winnings",
        "A win of 10 on a stake of 10 is 10 net, 20 gross. Default: whichever fits.",
    ),
    option("--round-to", "UNIT", "Accept payouts rounded up or down to this, such as 0.01."),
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
    option("--edge", "RATE", "Check this house edge. It needs --bet and --hands."),
    option("--net", "AMOUNT", "Check this net win. It needs --bet, --hands and --stake."),
    switch("--detail", "Print every test and figure."),
    *options.PRICES,
    *options.OUTPUT,
)
def verify(logs: list[str] | None = None, **given: Any) -> None:
    """Check a simulator's log: its draws, shuffle and money.

    The exit status is 0 if no fault is found, 3 if one is, and 4 if the log cannot tell.

    \b
    Examples:
      exact verify log.csv
      exact verify log.csv --detail
      exact verify ledger.csv --top-ups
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
