"""`exact publish`."""

from typing import Annotated, Unpack

import typer

from exact.cli import options, printing
from exact.cli.options import option
from exact.cli.progress_bar import progress_bar
from exact.reading.setting import Prices
from exact.reports.formats.documents import parse_format


@options.with_prices
def publish(
    plan: Annotated[
        str | None,
        typer.Argument(metavar="[PLAN]", help="Default: tables/plan.toml, else the built-in plan."),
    ] = None,
    out: Annotated[
        str | None, option("--out", "DIR", "Default: the plan's folder; math-sheet for --game.")
    ] = None,
    check: Annotated[
        bool,
        typer.Option("--check", help="Write nothing; show what differs, and exit 3 if any does."),
    ] = False,
    force: Annotated[
        bool,
        typer.Option("--force", help="Replace edited files too, and keep copies in .replaced."),
    ] = False,
    game: Annotated[
        str | None, option("--game", "NAME|FILE", "In place of a plan: this game's math sheet.")
    ] = None,
    decks: options.Decks = None,
    floor: Annotated[
        str | None,
        option("--floor", "RATE", "The return that a sheet holds bets to. Default: 75%."),
    ] = None,
    format: options.Format = "table",
    digits: options.Digits = None,
    **prices: Unpack[Prices],
) -> None:
    """Write tables in six formats, with a site; or one game's math sheet.

    The plan chooses the files' formats; --format is that of the summary printed here.

    \b
    Examples:
      exact publish --game ez --out ez-sheet
      exact publish --game ez --out ez-sheet --check
    """
    from exact.publishing import publication

    format = parse_format(format)
    with progress_bar("cells") as progress:
        result = publication.publish(
            plan,
            out,
            check=check,
            force=force,
            game=game,
            decks=decks,
            floor=floor,
            digits=digits,
            progress=progress,
            **prices,
        )
    for note in result.notes:
        printing.note(note)
    printing.show_result(result, format, None, printing.CHECK_FAILED if result.differences else 0)
