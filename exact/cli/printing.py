"""Results go to stdout; notes and errors go to stderr."""

import io
import sys
from collections.abc import Iterable

from exact.output.escaping import plain
from exact.output.formats import format_report, parse_format
from exact.output.report import Report

BAD_INPUT, CHECK_FAILED, INCONCLUSIVE = 2, 3, 4


def write(parts: Iterable[str], for_terminal: bool = False) -> None:
    """Files are always UTF-8. A table keeps the terminal's encoding, escaping what it lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = sys.stdout.encoding if for_terminal else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    for part in parts:
        sys.stdout.write(part)
    sys.stdout.flush()


def show(report: Report, format: str) -> None:
    write([format_report(report, format)], parse_format(format) == "table")


def note(message: str) -> None:
    print(plain(message), file=sys.stderr)
