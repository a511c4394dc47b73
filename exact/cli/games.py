"""`exact games`."""

from exact.cli import options, printing
from exact.cli.declaring import argument, command
from exact.reports.cells import Rounding
from exact.reports.formats.documents import parse_format
from exact.reports.views import warn_of_no_rounding


@command(
    argument("name", "[NAME]", "A game, a bet or a game file."),
    options.FORMAT_OR_TOML,
    options.DIGITS,
)
def games(name: str | None = None, format: str | None = None, digits: str | None = None) -> None:
    """List the games and bets, or print one as a game file.

    \b
    Examples:
      exact games
      exact games ez
      exact games dragon-7
    """
    from exact.reports.pricing.catalogue import catalogue_text, game_file

    rounding = Rounding.of(digits)
    if name is None:
        format = parse_format("table" if format is None else format)
        if digits is not None and format == "json":
            warn_of_no_rounding()
        printing.show(catalogue_text(format, rounding), format)
        return
    text = printing.file_in_format(game_file(name), format, "game")
    if digits is not None:
        warn_of_no_rounding()
    printing.write([text])
