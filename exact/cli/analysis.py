"""`exact removal`, `exact count` and `exact scan`."""

from itertools import chain
from typing import Annotated

import typer

import exact
from exact.basics.errors import InputError
from exact.cli import options, printing
from exact.cli.options import option
from exact.cli.progress_bar import progress_bar
from exact.counting.count import USUAL_SHOES
from exact.reading.games import choose_bets, load_game
from exact.reports.cells import USUAL_PLACES, Rounding
from exact.reports.formats.documents import parse_format
from exact.reports.settings import setting_facts, skipped_notes
from exact.reports.wording import terms_notes
from exact.rules.game import check_prices_used

Tags = Annotated[
    str | None,
    option(
        "--tags",
        "TAGS",
        "As in 8=2,9=2,4=-1, or ten in a row for A to 9 and tens. Default: derived.",
    ),
]
Centre = Annotated[
    bool, typer.Option("--centre", "--center", help="Shift --tags to add up to zero over a deck.")
]
Workers = Annotated[str | None, option("--workers", "N", "Threads. They never change a result.")]


def removal(
    bet: options.Bets = None,
    tags: Tags = None,
    centre: Centre = False,
    decks: options.Decks = None,
    shoe: options.Shoe = None,
    remove: options.Remove = None,
    game: options.Game = None,
    commission: options.Commission = None,
    tie_pays: options.TiePays = None,
    rebate: options.Rebate = None,
    rebate_on: options.RebateOn = None,
    meter: options.Meter = None,
    format: options.Format = "table",
    digits: options.Digits = None,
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
            commission=commission,
            tie_pays=tie_pays,
            rebate=rebate,
            rebate_on=rebate_on,
            meter=meter,
            progress=progress,
        )
    printing.show_result(result, format, digits)


def count(
    bet: options.Bets = None,
    tags: Tags = None,
    centre: Centre = False,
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
    seed: options.Seed = None,
    decks: options.Decks = None,
    game: options.Game = None,
    commission: options.Commission = None,
    tie_pays: options.TiePays = None,
    rebate: options.Rebate = None,
    rebate_on: options.RebateOn = None,
    meter: options.Meter = None,
    workers: Workers = None,
    format: options.Format = "table",
    digits: options.Digits = None,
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
            seed=seed,
            commission=commission,
            tie_pays=tie_pays,
            rebate=rebate,
            rebate_on=rebate_on,
            meter=meter,
            workers=workers,
            progress=progress,
        )
    printing.show_result(result, format, digits)


def scan(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="CSV, xlsx or Parquet; - is standard input.")
    ],
    bet: options.Bets = None,
    game: options.Game = None,
    commission: options.Commission = None,
    tie_pays: options.TiePays = None,
    rebate: options.Rebate = None,
    rebate_on: options.RebateOn = None,
    meter: options.Meter = None,
    encoding: options.Encoding = None,
    workers: Workers = None,
    format: options.Format = "csv",
    digits: options.Digits = None,
) -> None:
    """Exact odds for every shoe in a file, one shoe a row.

    Columns are headed by values (0-9), ranks (A-K or 1-13) or cards (AS-KC). Others are kept.

    \b
    Examples:
      exact scan shoes.csv
      exact scan shoes.csv --bet dragon-7 --format json
    """
    from exact.counting.scan import scan_parts
    from exact.reports.formats.frames import format_frames
    from exact.reports.scans import scan_frame

    format, places = parse_format(format), Rounding.of(digits).places(USUAL_PLACES)
    rules = load_game(
        game,
        commission=commission,
        tie_pays=tie_pays,
        rebate=rebate,
        rebate_on=rebate_on,
        meter=meter,
    )
    check_prices_used(rules, choose_bets(rules, bet)[0].values(), commission, tie_pays)
    with progress_bar("bytes") as progress:
        parts = scan_parts(file, rules, bet, workers, encoding, progress)
        if (first := next(parts, None)) is None:
            raise InputError(f"{file}: there are headings but no shoes; add a row of counts")
        for note in (*terms_notes(first.evs), *skipped_notes(first.skipped.items())):
            printing.note(note)
        frame, theirs = scan_frame(first, places)
        frames = chain([frame], (scan_frame(part, places)[0] for part in parts))
        printing.write(
            format_frames(
                frames, format, "Scanned shoes", setting_facts(rules, "one a row"), theirs
            )
        )
