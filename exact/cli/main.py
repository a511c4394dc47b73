"""The `exact` command, and how it ends."""

import os
import sys
import warnings
from typing import Annotated

import typer

from exact.cli import odds, printing
from exact.core.errors import InputError, InputWarning
from exact.version import __version__

INTERRUPTED = 130

# Rich markup would eat the brackets in help texts, and is slow to import.
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    odds.odds,
    odds.games,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        printing.write([f"exact {__version__}\n"])
        raise typer.Exit


@app.callback()
def _exact(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Exact odds for baccarat (punto banco).

    \b
    Examples:
      exact odds
      exact odds --game ez --decks 6
      exact odds --help
    """


def _run(arguments: list[str]) -> int:
    command = typer.main.get_command(app)
    try:
        command.main(arguments, prog_name="exact")
    except SystemExit as stop:
        # Typer ends with 1 when the reader closes the pipe, but 1 is kept for crashes.
        if isinstance(stop.__context__, BrokenPipeError):
            return 0
        return stop.code if isinstance(stop.code, int) else 0
    except InputError as error:
        printing.note(f"exact: {error}")
    except OSError as error:
        place = f" {error.filename}" if error.filename else " the output"
        printing.note(
            f"exact: cannot write{place}: {error.strerror}; free some space or write elsewhere"
        )
        _drop_unwritten_output()
    return printing.BAD_INPUT


def _drop_unwritten_output() -> None:
    """Or Python would try it again on the way out, and complain a second time."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def main(arguments: list[str] | None = None) -> int:
    """Run one command and return its exit status."""
    with warnings.catch_warnings():
        warnings.simplefilter("default", InputWarning)
        warnings.showwarning = lambda message, *_, **__: printing.note(f"exact: warning: {message}")
        try:
            return _run(sys.argv[1:] if arguments is None else arguments)
        except KeyboardInterrupt:
            return INTERRUPTED
