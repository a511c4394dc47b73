"""Names and other text of games and bets."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from exact.basics.errors import InputError, quoted
from exact.basics.results import Result

MAX_TEXT_LENGTH = 1000
Named = TypeVar("Named")


def name_key(name: str) -> str:
    """What makes two names the same: not case, accents, or spaces for hyphens."""
    letters = unicodedata.normalize("NFKD", name.strip().casefold())
    return re.sub(r"[\s_]+", "-", re.sub("[\u0300-\u036f]", "", letters))


def checked_text(what: str, text: object, required: bool = False) -> str:
    if not isinstance(text, str):
        raise InputError(f"{what} must be text, and {quoted(text)} is not; write it in quotes")
    if required and not text.strip():
        raise InputError(f"{what} is empty; write some text, in quotes")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"{what} is past the limit; use at most {MAX_TEXT_LENGTH:,} characters")
    return text


def checked_names(what: str, names: object) -> tuple[str, ...]:
    """A list of names. A lone name stands for a list of one."""
    listed = names if isinstance(names, list | tuple) else [names]
    return tuple(checked_text(what, name, required=True) for name in listed)


class ByName(dict[str, Named]):
    """A dict by name that also answers to aliases, in any letter case."""

    def __init__(self, entries: Iterable[tuple[Any, Named]] = ()) -> None:
        """Each entry is a game or a bet, and what is kept for it."""
        owners = dict[str, Any]()
        for owner, entry in entries:
            self[owner.name], owners[owner.name] = entry, owner
        self.owners = list(owners.values())

    def _name_of(self, name: object) -> str | None:
        key = name_key(str(name))
        for owner in self.owners:
            if key in map(name_key, (owner.name, *owner.aliases)) and owner.name in list(self):
                return str(owner.name)
        return None

    def __missing__(self, name: str) -> Named:
        if (own := self._name_of(name)) is None:
            raise KeyError(name)
        return self[own]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or self._name_of(name) is not None

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401 (this is get)


class Catalogue(Result, ByName[Named]):
    """The built-in games or bets, by name or alias. It is a dict, and shows as a table.

    >>> exact.bets()["banco"].name
    'banker'
    """


def by_name(named: Iterable[Named]) -> ByName[Named]:
    return ByName((each, each) for each in named)


def owners_of(named: Mapping[str, Any]) -> list[Any]:
    """The bets or games for which a `ByName` keeps something."""
    return named.owners if isinstance(named, ByName) else []
