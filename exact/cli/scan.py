"""`exact scan`."""

from itertools import chain
from typing import Unpack

from exact.basics.errors import InputError
from exact.cli import options, printing
from exact.cli.declaring import argument, command
from exact.cli.progress_bar import progress_bar
from exact.reading.games import choose_bets
from exact.reading.setting import Prices, Setting
from exact.reports.cells import USUAL_PLACES, Rounding
from exact.reports.parts.settings import setting_facts, skipped_notes
from exact.reports.parts.wording import terms_notes


@command(
    argument("file", "FILE", "CSV, xlsx or Parquet; - is standard input."),
    options.BETS,
    options.GAME,
    options.ENCODING,
    options.WORKERS,
    *options.PRICES,
    *options.OUTPUT,
)
def scan(
    file: str,
    bet: list[str] | None = None,
    game: str | None = None,
    encoding: str | None = None,
    workers: str | None = None,
    format: str = "csv",
    digits: str | None = None,
    **prices: Unpack[Prices],
) -> None:
    """Exact odds for every shoe in a file, one shoe a row.

    Columns are headed by values (0-9), ranks (A-K or 1-13) or cards (AS-KC). Other columns
    are kept.

    \b
    Examples:
      exact scan shoes.csv
      exact scan shoes.csv --bet dragon-7 --format json
    """
    from exact.counting.scan import scan_parts
    from exact.reports.counting.scans import scan_frame
    from exact.reports.formats.frames import format_frames

    places = Rounding.of(digits).places(USUAL_PLACES)
    setting = Setting.of(game, prices)
    setting.check_prices_used(choose_bets(setting.game, bet)[0].values())
    with progress_bar("bytes") as progress:
        parts = scan_parts(file, setting, bet, workers, encoding, progress)
        if (first := next(parts, None)) is None:
            raise InputError(f"{file}: there are headings but no shoes; add a row of counts")
        for note in (*terms_notes(first.evs), *skipped_notes(first.skipped.items())):
            printing.note(note)
        frame, theirs = scan_frame(first, places)
        frames = chain([frame], (scan_frame(part, places)[0] for part in parts))
        printing.write(
            format_frames(
                frames, format, "Scanned shoes", setting_facts(setting.game, "one a row"), theirs
            )
        )
