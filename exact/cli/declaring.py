"""How a command declares its options, each of them once.

An option's flag is the library's keyword: `--tie-pays 9` reaches the command as `tie_pays="9"`.
An option that was not typed does not reach it at all, so the library's own default holds.
Numbers stay text, for the library to read exactly and with its own messages.
"""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

Command = Callable[..., None]


@dataclass(frozen=True)
class Declared:
    """One option or argument of a command."""

    keyword: str
    annotation: Any  # as Typer wants it
    read: Callable[[Any], Any] | None = None  # checks or changes what was typed
    default: Any = None


def _keyword(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")


def option(
    flag: str,
    metavar: str,
    help: str,
    *,
    repeated: bool = False,
    keyword: str | None = None,
    read: Callable[[Any], Any] | None = None,
) -> Declared:
    """An option that takes a value. One with no help is left out of --help."""
    shown = typer.Option(flag, metavar=metavar, help=help, show_default=False, hidden=not help)
    kind = list[str] | None if repeated else str | None
    return Declared(keyword or _keyword(flag), Annotated[kind, shown], read)


def switch(flag: str, help: str, *aliases: str) -> Declared:
    shown = typer.Option(flag, *aliases, help=help)
    return Declared(_keyword(flag), Annotated[bool, shown], default=False)


def argument(keyword: str, metavar: str, help: str, *, repeated: bool = False) -> Declared:
    """An argument with no flag. It may be left out if its metavar is in brackets, as in [NAME]."""
    # Typer adds the brackets and the dots itself.
    shown = typer.Argument(metavar=metavar.strip("[]."), help=help, show_default=False)
    kind = list[str] | None if repeated else str | None
    default = None if metavar.startswith("[") else Parameter.empty
    return Declared(keyword, Annotated[kind, shown], default=default)


def command(*declared: Declared) -> Callable[[Command], Command]:
    """Give a function these options. It is called with those that the user typed, as keywords."""

    def decorate(function: Command) -> Command:
        def run(**parsed: Any) -> None:
            given = {}
            for each in declared:
                typed = parsed[each.keyword]
                if typed not in (None, False, []):
                    given[each.keyword] = each.read(typed) if each.read else typed
            function(**given)

        # Typer reads these three. With functools.wraps it would read the function's own types too.
        run.__name__, run.__doc__ = function.__name__, function.__doc__
        vars(run)["__signature__"] = Signature([_parameter(each) for each in declared])
        return run

    return decorate


def _parameter(each: Declared) -> Parameter:
    return Parameter(
        each.keyword, Parameter.KEYWORD_ONLY, default=each.default, annotation=each.annotation
    )
