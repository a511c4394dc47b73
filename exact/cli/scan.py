"""`exact scan`."""

from itertools import chain
from typing import Annotated

import typer

from exact.basics.errors import InputError
from exact.cli import options, printing
from exact.cli.progress_bar import progress_bar
from exact.reading.games import choose_bets, load_game
from exact.reports.cells import USUAL_PLACES, Rounding
from exact.reports.formats.documents import parse_format
from exact.reports.settings import setting_facts, skipped_notes
from exact.reports.wording import terms_notes
from exact.rules.game import check_prices_used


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
    workers: options.Workers = None,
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
