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
    switch("--force", "Also replace edited files, and take out old ones. Copies go to .replaced."),
    option("--game", "NAME|FILE", "In place of a plan: this game's math sheet."),
    option("--bet", "NAME", "Put only this bet on the sheet. Repeat it for more.", repeated=True),
    option("--decks", "N|inf", "The sheet's number of decks. Repeat it for more.", repeated=True),
    option("--stake", "AMOUNT", "With --max-win: the stake that the sheet's figures are for."),
    options.MAX_WIN,
    option("--floor", "RATE", "The least return to player that the sheet accepts. Default: 75%."),
    *options.PRICES,
    *options.OUTPUT,
)
def publish(format: str = "table", **given: Any) -> None:
    """Write tables and a website, or a game's math sheet.

    The plan chooses the files' formats; --format is that of the summary printed here.

    \b
    Examples:
      exact publish --game ez --out ez-sheet
      exact publish --game ez --out ez-sheet --check
      exact publish --bet dragon-7 --decks 6 --decks 8 --stake 100 --max-win 2500
    """
    with progress_bar("steps") as progress:
        result = exact.publish(**given, progress=progress)
    for note in result.notes:
        printing.note(note)
    printing.show_result(result, format, None, printing.CHECK_FAILED if result.differences else 0)
