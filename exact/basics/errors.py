"""The one error that bad input raises, and the pieces its messages are made of."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and how to mend it."""


class InputWarning(UserWarning):
    """Input that has an answer, but is probably not what its author meant."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def quoted(value: object, width: int = 60) -> str:
    """A user's value as a message shows it: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 4 * width:
        return "a number too long to show"
    text = str(value)
    return repr(text if len(text) <= width else text[: width - 3] + "...")


def unknown(what: str, word: object, known: Iterable[str], remedy: str = "") -> InputError:
    """The error for a misspelt name: it offers the nearest, or else `remedy` or the choices."""
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(str(word)[:100].lower(), choices, n=1)
    if nearest:
        remedy = f"did you mean {nearest[0]!r}?"
    return InputError(f"unknown {what} {quoted(word)}; {remedy or 'use ' + ', '.join(choices)}")
