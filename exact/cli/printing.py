"""Results go to stdout; notes and errors go to stderr."""

import errno
import io
import json
import os
import sys
import tomllib
from collections.abc import Callable, Iterable
from typing import Any

import typer

from exact.basics import verdicts
from exact.basics.errors import InputError
from exact.cli.progress_bar import progress_bar
from exact.reports.cells import Text
from exact.reports.formats.documents import parse_format
from exact.reports.formats.escaping import plain
from exact.reports.views import render

BAD_INPUT, CHECK_FAILED, INCONCLUSIVE = 2, 3, 4


def write(parts: Iterable[str], for_terminal: bool = False) -> None:
    """Write to standard output.

    Files are always UTF-8. A table keeps the terminal's encoding, escaping what it lacks.
    """
    if sys.stdout is None:
        raise InputError("standard output is closed; send it to a file or a pipe")
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = sys.stdout.encoding if for_terminal else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        for part in parts:
            sys.stdout.write(part)
        sys.stdout.flush()
    except OSError as error:
        # Or Python would try the unwritten text again on its way out, and complain twice.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise InputError(
                f"cannot write the output ({error.strerror}); free some space, or send it elsewhere"
            ) from None


def file_in_format(toml: str, format: str | None, kind: str) -> str:
    """The text of a game file or a system file, as it is or as JSON."""
    if format is None or format.lower() == "toml":
        return toml
    if parse_format(format) != "json":
        raise InputError(f"a {kind} file is printed as toml or json; give one of those as --format")
    return json.dumps(tomllib.loads(toml), indent=2) + "\n"


def _status_of(verdict: str | None) -> int:
    """The exit status for a verdict, if there is one."""
    statuses = {verdicts.INCONSISTENT: CHECK_FAILED, verdicts.INCONCLUSIVE: INCONCLUSIVE}
    return statuses.get(verdict or "", 0)


def show(text: str, format: str, status: int = 0) -> None:
    """Print a result's text and end. A failed check keeps its status if the reader has gone."""
    write([text], format == "table")
    raise typer.Exit(status)


def show_result(result: object, format: str, digits: str | None, status: int = 0) -> None:
    """Print a result in that format, and end."""
    show(render(result, format, digits=digits), format, status)


def answer(call: Callable[..., object], given: dict[str, Any], progress_in: str = "") -> None:
    """Call the library with the options that were given, print its result, and end.

    A call that reports its progress needs `progress_in`, the unit that it counts, such as "shoes".
    """
    format, digits = given.pop("format", "table"), given.pop("digits", None)
    if progress_in:
        with progress_bar(progress_in) as progress:
            result = call(**given, progress=progress)
    else:
        result = call(**given)
    show_result(result, format, digits, _status_of(getattr(result, "verdict", None)))


def note(message: Text) -> None:
    print(plain(message), file=sys.stderr)
