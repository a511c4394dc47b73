"""Messages that name options. A command's user reads flags, and a Python caller keywords."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    """An option as a message names it, perhaps with a value to give it.

    Args:
        name: Its keyword, such as "tie_pays".
        value: True for a switch, or a list where the flag is repeated. A word in capitals, such
            as "N", stands for a value that the user must choose.
        is_place: Whether it says where the fault is, as in "decks: '0' is not allowed".
    """

    name: str
    value: str | int | list[str] | None = None
    is_place: bool = False

    def as_flag(self) -> str:
        """As it is typed after a command: `--hands 100`."""
        flag = "--" + self.name.replace("_", "-")
        if self.value is None or self.value is True:
            return flag
        values = self.value if isinstance(self.value, list) else [str(self.value)]
        return " ".join(f"{flag} {shlex.quote(value)}" for value in values)

    def as_keyword(self) -> str:
        """As it is typed in a call: `hands=100`."""
        if self.value is None:
            return self.name if self.is_place else f"{self.name}="
        text = str(self.value)
        needs_no_quotes = text.isdecimal() or (text.isalpha() and text.isupper())
        return f"{self.name}={text if needs_no_quotes else repr(self.value)}"


# Text, an option, or several of those that are read one after another.
Message = str | Option | tuple["Message", ...]


def spelled(message: Message, *, as_flags: bool) -> str:
    """The message as text, with its options as flags or else as keywords."""
    if isinstance(message, Option):
        return message.as_flag() if as_flags else message.as_keyword()
    if isinstance(message, tuple):
        return "".join(spelled(part, as_flags=as_flags) for part in message)
    return str(message)


def joined(separator: str, messages: Iterable[Message]) -> Message:
    """What `separator.join` does for text."""
    parts: list[Message] = []
    for message in messages:
        parts += [separator, message]
    return tuple(parts[1:])
