"""`exact systems`."""

from exact.cli import options, printing
from exact.cli.declaring import argument, command
from exact.long_run.systems.system import BUILT_IN, load_system, system_file
from exact.reports.formats.documents import format_report, json_text, parse_format
from exact.reports.report import Report, Table
from exact.reports.views import warn_of_no_rounding


@command(
    argument("name", "[NAME]", "A built-in system."),
    options.FORMAT_OR_TOML,
    options.UNUSED_DIGITS,
)
def systems(name: str | None = None, format: str | None = None, digits: str | None = None) -> None:
    """List the betting systems, or print one as a system file.

    \b
    Examples:
      exact systems
      exact systems martingale
    """
    if digits is not None:
        warn_of_no_rounding()
    if name is None:
        format = parse_format(format or "table")
        listed = {each: load_system(each).description for each in BUILT_IN}
        table = Table.of_rows("", ["System", "Stakes"], list(listed.items()))
        report = Report("Betting systems", [], [table])
        printing.show(
            json_text(listed) if format == "json" else format_report(report, format), format
        )
    else:
        printing.write([printing.file_in_format(system_file(name), format, "system")])
