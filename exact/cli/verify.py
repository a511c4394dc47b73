"""`exact verify`."""

import sys
from pathlib import Path
from typing import Annotated, Unpack

import typer

from exact.cli import options, printing
from exact.cli.options import option
from exact.cli.progress_bar import progress_bar
from exact.reading.setting import Prices


@options.with_prices
def verify(
    logs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LOG]...", help="Files, judged as one run; - is standard input."),
    ] = None,
    game: options.Game = None,
    decks: options.Decks = None,
    counts: Annotated[
        str | None, option("--counts", "COUNTS", "In place of a log: banker=458,player=446,tie=96.")
    ] = None,
    hands: Annotated[
        str | None,
        option("--hands", "N", "The hands that a log must hold, or behind percentages or an edge."),
    ] = None,
    confidence: Annotated[
        str, typer.Option("--confidence", metavar="RATE", help="Over all tests together.")
    ] = "99%",
    no_ties: Annotated[bool, typer.Option("--no-ties", help="The log leaves ties out.")] = False,
    encoding: options.Encoding = None,
    layout: Annotated[
        str | None, option("--layout", "FILE", "Read the log as this file says.")
    ] = None,
    save_layout: Annotated[
        str | None,
        option("--save-layout", "FILE", "Write the layout that was used, to mend and keep."),
    ] = None,
    column: Annotated[
        list[str] | None,
        option(
            "--column",
            "ROLE=NAME_OR_NUMBER",
            "Roles: shoe, coup, winner, player_total, banker_total, player_cards, banker_cards, "
            "player_1 to banker_3, bet, stake, payout, result, bankroll, count, banker_count, "
            "player_count, tie_count, player_pair, banker_pair and more: see docs/layouts.md.",
        ),
    ] = None,
    code: Annotated[
        list[str] | None, option("--code", "OUTCOME=TEXT", "How a winner is written: banker=0.")
    ] = None,
    pattern: Annotated[
        str | None,
        option(
            "--pattern",
            "REGEX",
            "A hand for each match, with groups named by role; \\n spans lines.",
        ),
    ] = None,
    payout: Annotated[
        str | None,
        option(
            "--payout", "net|gross|winnings", "Whether payouts include the stake. Default: as fits."
        ),
    ] = None,
    round_to: Annotated[
        str | None, option("--round-to", "UNIT", "Accept payouts rounded either way to this: 0.01.")
    ] = None,
    max_win: options.MaxWin = None,
    ignore: Annotated[
        list[str] | None,
        option(
            "--ignore", "NAME", "Leave out a column, sheet, table or list on purpose; repeatable."
        ),
    ] = None,
    bet: Annotated[
        str | None, option("--bet", "NAME", "The bet, where the log names none.")
    ] = None,
    stake: Annotated[
        str | None, option("--stake", "N", "The stake, where the log gives none.")
    ] = None,
    edge: Annotated[
        str | None, option("--edge", "RATE", "A reported house edge, with --bet and --hands.")
    ] = None,
    net: Annotated[
        str | None,
        option("--net", "AMOUNT", "A reported net win, with --bet, --hands and --stake."),
    ] = None,
    detail: Annotated[
        bool, typer.Option("--detail", help="Print every test and figure, as other formats do.")
    ] = False,
    format: options.Format = "table",
    digits: options.Digits = None,
    **prices: Unpack[Prices],
) -> None:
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
    from exact.verification.verify import verify as judge

    options.check_output(format, digits)
    if (
        not logs
        and counts is None
        and edge is None
        and net is None
        and sys.stdin
        and not sys.stdin.isatty()
    ):
        logs = ["-"]
    with progress_bar("bytes") as progress:
        result = judge(
            [log if log == "-" else Path(log) for log in logs] if logs else None,
            game,
            decks=decks,
            counts=counts,
            hands=hands,
            confidence=confidence,
            no_ties=no_ties,
            encoding=encoding,
            layout=layout,
            save_layout=save_layout,
            column=column,
            code=code,
            pattern=pattern,
            payout=payout,
            round_to=round_to,
            max_win=max_win,
            ignore=ignore,
            bet=bet,
            stake=stake,
            edge=edge,
            net=net,
            detail=detail,
            progress=progress,
            **prices,
        )
    printing.show_result(result, format, digits, printing.status_of(result.verdict))
