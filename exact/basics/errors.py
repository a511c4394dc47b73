"""The one error that bad input raises, and the pieces its messages are made of."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from exact.basics.messages import Message, Option, spelled


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and how to mend it.

    It is made of text and `Option`s. Where a command would name a flag, Python names the keyword.

    >>> exact.odds(decks=0)
    Traceback (most recent call last):
    exact.InputError: decks: '0' is not allowed; give a whole number, 1 or more
    """

    __module__ = "exact"

    def __init__(self, *message: Message) -> None:
        super().__init__(*message)

    def __str__(self) -> str:
        return spelled(self.args, as_flags=False)


class InputWarning(UserWarning):
    """Input that has an answer, but is probably not what its author meant.

    >>> import warnings
    >>> rows = [{"when": "tie", "pays": 8}, {"when": "tie and cards == 4", "pays": 20}]
    >>> with warnings.catch_warnings(action="error", category=exact.InputWarning):
    ...     exact.load_game({"bets": {"mine": {"rows": rows}}})
    Traceback (most recent call last):
    exact.InputWarning: the game: bet 'mine': row 2 can never be reached: ...
    """

    __module__ = "exact"


def with_flags(error: InputError) -> str:
    """The error's message as a command prints it."""
    return spelled(error.args, as_flags=True)


@contextmanager
def located(place: Message) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        if isinstance(place, Option):
            place = replace(place, is_place=True)
        raise InputError(place, ": ", *error.args) from None


def quoted(value: object, width: int = 60) -> str:
    """A user's value as a message shows it: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 4 * width:
        return "a number too long to show"
    text = str(value)
    return repr(text if len(text) <= width else text[: width - 3] + "...")


def check_type(value: object, wanted: Any, remedy: str) -> None:
    """Refuse a Python value of the wrong type. `wanted` is as `isinstance` takes it."""
    if not isinstance(value, wanted):
        raise InputError(f"cannot use {quoted(value)}, of type {type(value).__name__}; {remedy}")


def check_switch(keyword: str, value: object) -> None:
    """Refuse anything but True or False for a switch. Any text would be true, even "no"."""
    check_type(value, int | np.bool_ | None, f"give {keyword}=True or {keyword}=False")


def unknown(what: Message, word: object, known: Iterable[str], remedy: Message = "") -> InputError:
    """The error for a misspelt name: it offers the nearest, or else `remedy` or the choices."""
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(str(word)[:100].lower(), choices, n=1)
    if nearest:
        remedy = f"did you mean {nearest[0]!r}?"
    return InputError("unknown ", what, f" {quoted(word)}; ", remedy or f"use {', '.join(choices)}")
