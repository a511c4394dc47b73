"""The `exact` command, and how it ends."""

import sys
import warnings
from collections import Counter
from importlib import import_module  # noqa: TID251 (no command imports this module)
from itertools import takewhile
from typing import Annotated, Any

import typer

from exact.basics.errors import InputError, InputWarning, with_flags
from exact.cli import printing
from exact.version import __version__

# Each is a function of that name, in the module of that name.
COMMANDS = (
    "odds", "games", "compare", "risk", "systems", "streaks", "prove", "verify", "deal",
    "solve", "formula", "publish", "peek", "removal", "count", "scan",
)  # fmt: skip


def _show_version(asked: bool) -> None:
    if asked:
        printing.write([f"exact {__version__}\n"])
        raise typer.Exit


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


def _app(first_argument: str) -> typer.Typer:
    # Rich markup would eat the brackets in help texts, and is slow to import.
    app = typer.Typer(
        add_completion=first_argument not in COMMANDS,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
    )
    app.callback()(_exact)
    # Typer is slow to prepare a command, so it gets only the one that is asked for.
    for name in [first_argument] if first_argument in COMMANDS else COMMANDS:
        app.command()(getattr(import_module(f"exact.cli.{name}"), name))
    return app


def _refuse_repeats(group: Any, arguments: list[str]) -> None:
    """Refuse an option that is given twice. The parser would silently keep the last."""
    if not arguments or arguments[0] not in group.commands:
        return
    given = Counter(word.partition("=")[0] for word in takewhile("--".__ne__, arguments))
    for option in group.commands[arguments[0]].params:
        flag = option.opts[0]
        if flag.startswith("--") and given[flag] > 1 and not (option.multiple or option.is_flag):
            raise InputError(f"{flag} takes one value and was given {given[flag]} times; keep one")


def _show_error(error: InputError) -> None:
    """One line, unless the message has line breaks of its own, as around a draft layout."""
    message = f"exact: {with_flags(error)}"
    for line in message.split("\n") if "\n" in error.args else [message]:
        printing.note(line)


def _run(arguments: list[str] | None) -> int:
    typed = sys.argv[1:] if arguments is None else arguments
    command = typer.main.get_command(_app(typed[0] if typed else ""))
    try:
        _refuse_repeats(command, typed)
        # Left to read sys.argv itself, typer expands *.csv on Windows, whose shells do not.
        command.main(arguments, prog_name="exact")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 0
    except InputError as error:
        _show_error(error)
    return printing.BAD_INPUT


def main(arguments: list[str] | None = None) -> int:
    """Run one command and return its exit status."""
    sys.set_int_max_str_digits(0)  # a variance over many odd pays has thousands of digits
    with warnings.catch_warnings():
        warnings.simplefilter("default", InputWarning)
        warnings.showwarning = lambda message, *_, **__: printing.note(f"exact: warning: {message}")
        return _run(arguments)
