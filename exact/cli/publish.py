"""`exact publish`."""

from typing import Any

import exact
from exact.cli import options, printing
from exact.cli.declaring import argument, command, option, switch
from exact.cli.progress_bar import progress_bar


@command(
    argument("plan", "[PLAN]", "Default: tables/plan.toml, else the built-in plan."),
    option("--out", "DIR", "Default: the plan's folder; math-sheet for --game."),
    switch("--check", "Write nothing; show what differs, and exit 3 if any does."),
    switch("--force", "Replace edited files too, and keep copies in .replaced."),
    option("--game", "NAME|FILE", "In place of a plan: this game's math sheet."),
    options.DECKS,
    option("--floor", "RATE", "The return that a sheet holds bets to. Default: 75%."),
    *options.PRICES,
    *options.OUTPUT,
)
def publish(format: str = "table", **given: Any) -> None:
    """Write tables in six formats, with a site; or one game's math sheet.

    The plan chooses the files' formats; --format is that of the summary printed here.

    \b
    Examples:
      exact publish --game ez --out ez-sheet
      exact publish --game ez --out ez-sheet --check
    """
    with progress_bar("cells") as progress:
        result = exact.publish(**given, progress=progress)
    for note in result.notes:
        printing.note(note)
    printing.show_result(result, format, None, printing.CHECK_FAILED if result.differences else 0)
