"""Games or betting systems of one plan that share a name, told apart by their files."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import TypeVar

from exact.long_run.systems.system import System
from exact.rules.game import Game
from exact.rules.names import name_key

Named = TypeVar("Named", Game, System)


def _sources(found: Mapping[Named, object]) -> Iterator[tuple[Named, str]]:
    """Each with its source as the plan gives it; or its number, which gives away no full path."""
    for number, (named, typed) in enumerate(found.items(), 1):
        is_relative = isinstance(typed, str) and not PurePath(typed).is_absolute()
        yield named, str(typed if is_relative else number)


def _apart(found: Mapping[Named, object], names: list[str]) -> list[str]:
    """The names, with its source after each that is shared, as in "Mine (b/mine.toml)".

    A built-in game or system, whose source is just its name, keeps the plain name.
    """
    uses = Counter(map(name_key, names))
    return [
        f"{name} ({source})" if uses[name_key(name)] > 1 and source != named.name else name
        for name, (named, source) in zip(names, _sources(found), strict=True)
    ]


def systems_apart(found: Mapping[System, object]) -> tuple[System, ...]:
    """These systems, each given with its source, with names and labels that all differ."""
    names = _apart(found, [system.name for system in found])
    labels = _apart(found, [system.label or system.name for system in found])
    return tuple(
        replace(system, name=name, label=label)
        for system, name, label in zip(found, names, labels, strict=True)
    )


def games_apart(found: Mapping[Game, object]) -> dict[Game, Game]:
    """For each of these games, given with its source, the same game with a label of its own."""
    labels = _apart(found, [game.label or game.name for game in found])
    return {
        game: game if label == (game.label or game.name) else game.vary(label=label)
        for game, label in zip(found, labels, strict=True)
    }
