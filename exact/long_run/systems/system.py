"""A betting system: a ladder of stakes, and the rung that follows a win, a loss and a tie."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from pathlib import Path
from typing import Any

from exact.basics.errors import InputError, check_type, located, quoted, unknown
from exact.basics.numbers import parse_number, parse_whole, split_numbers
from exact.reading.files.text import PathLike, decode, is_file, read_small
from exact.reading.files.toml import parse_toml, versioned_table
from exact.reading.games import CATALOGUE
from exact.rules.names import checked_text, name_key

# RESTART; or rungs to go up, or down if below zero; or for each rung, the one that comes next.
NextRung = str | int | tuple[int, ...]

BUILT_IN = ("flat", "martingale", "fibonacci", "dalembert", "paroli", "1-3-2-6", "1-3-2-4")
RESTART, STAY = "restart", "stay"
MAX_RUNGS, MAX_PATTERN = 1000, 100
FOLLOW, AGAINST = "follow", "against"
# The next stake of an endless ladder, from the one before the last and the last.
_CONTINUATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "doubling": lambda _, last: 2 * last,
    "summing": lambda before, last: before + last,
    "counting": lambda before, last: last + (last - before),
}
_TEXT_KEYS = ("name", "label", "description")
_MOVE_KEYS = ("on_win", "on_loss", "on_tie")
_KEYS = (*_TEXT_KEYS, *_MOVE_KEYS, "stakes", "continues", "past_the_top", "side", "sides")


class Settled(Enum):
    """How a wager ended. TIED is a push on a tie, and PUSHED is any other push."""

    WON = auto()
    LOST = auto()
    TIED = auto()
    PUSHED = auto()


@dataclass(frozen=True)
class System:
    """The keys of a system file. Stakes are in base stakes, and rungs are counted from 0."""

    name: str
    stakes: tuple[Fraction, ...]
    on_win: NextRung = RESTART
    on_loss: NextRung = RESTART
    on_tie: NextRung = 0
    continues: str | None = None
    past_the_top: str = RESTART
    side: str | None = None
    sides: str | None = None  # a letter for each rung, repeated up the ladder
    description: str = ""
    label: str = ""  # its name on published pages

    @property
    def changes_side(self) -> bool:
        return bool(self.side or self.sides)

    def rungs(self) -> Iterator[Fraction]:
        """The stake of each rung. If the ladder `continues`, they never end."""
        yield from self.stakes
        before, last = (self.stakes[0], *self.stakes)[-2:]
        while self.continues:
            before, last = last, _CONTINUATIONS[self.continues](before, last)
            yield last

    def after(self, rung: int, settled: Settled, top: int) -> int:
        """The rung that comes next, on a ladder whose highest is `top`."""
        moves = {Settled.WON: self.on_win, Settled.LOST: self.on_loss, Settled.TIED: self.on_tie}
        move = moves.get(settled, 0)
        if isinstance(move, tuple):
            return move[rung]
        if isinstance(move, str):
            return 0
        if rung + move > top:
            return top if self.continues or self.past_the_top == STAY else 0
        return max(rung + move, 0)


SystemSource = System | PathLike | Mapping[str, Any]


def parse_stakes(typed: object) -> tuple[Fraction, ...]:
    """A ladder, as a list or as text like "1,3,2,6"."""
    listed = split_numbers(typed) if isinstance(typed, str) else typed
    check_type(listed, Sequence, "give a list of stakes, like [1, 3, 2, 6]")
    assert isinstance(listed, Sequence)
    if not 1 <= len(listed) <= MAX_RUNGS:
        raise InputError(f"there are {len(listed):,} stakes; give from 1 to {MAX_RUNGS:,}")
    stakes = tuple(map(parse_number, listed))
    if min(stakes) <= 0:
        raise InputError(f"{quoted(min(stakes))} is no stake; give multiples of the base above 0")
    return stakes


def _is_a_pattern(text: str) -> bool:
    return set(text.upper()) <= {"B", "P"} and 1 <= len(text) <= MAX_PATTERN


def _sides(typed: object, rungs: int, is_endless: bool) -> str:
    if not (isinstance(typed, str) and _is_a_pattern(sides := typed.strip().upper())):
        raise InputError(
            f"{quoted(typed)} is no side for each rung; give up to {MAX_PATTERN} letters, B for "
            'Banker and P for Player, like "PB"'
        )
    if len(sides) > rungs and not is_endless:
        raise InputError(f"it has {len(sides)} letters; give at most one for each of the stakes")
    return sides


def parse_side(typed: object) -> str:
    """FOLLOW, AGAINST, or a pattern of the letters B and P."""
    check_type(typed, str, 'give "follow", "against" or a pattern like "PBPPBB"')
    side = str(typed).strip()
    if side.lower() in (FOLLOW, AGAINST):
        return side.lower()
    if not _is_a_pattern(side):
        raise InputError(
            f"{quoted(typed)} is no way to choose a side; give follow, against, or a pattern of up "
            f"to {MAX_PATTERN} letters, like PBPPBB"
        )
    return side.upper()


def _move(typed: object, rungs: int, is_endless: bool) -> NextRung:
    if isinstance(typed, list | tuple):
        if is_endless:
            raise InputError("an endless ladder cannot list its next rungs; give a number, like -1")
        if len(typed) != rungs:
            raise InputError(f"it has {len(typed)} rungs; give one for each of the {rungs} stakes")
        return tuple(parse_whole(rung, 1, rungs) - 1 for rung in typed)
    if isinstance(typed, str) and (word := typed.strip().lower()) in (RESTART, STAY):
        return RESTART if word == RESTART else 0
    if type(typed) is not int or abs(typed) > MAX_RUNGS:
        raise InputError(
            f'{quoted(typed)} is no move; give "restart", "stay", a number of rungs to go up or '
            "down, like 1 or -2 with no quotes, or a list with the next rung for each"
        )
    return typed


def _word(fields: Mapping[str, Any], key: str, choices: Sequence[str]) -> str | None:
    if key not in fields:
        return None
    if (word := str(fields[key]).strip().lower()) not in choices:
        raise unknown(f"value of {key}:", fields[key], choices)
    return word


def _system(document: Mapping[str, Any], name: str) -> System:
    fields = versioned_table(document, _KEYS)
    if "stakes" not in fields:
        raise InputError("stakes is missing; add a ladder, like stakes = [1, 2, 4]")
    with located("stakes"):
        stakes = parse_stakes(fields["stakes"])
    continues = _word(fields, "continues", list(_CONTINUATIONS))
    if continues == "counting" and not (len(stakes) > 1 and stakes[-1] > stakes[-2]):
        raise InputError("continues: counting repeats the last step up; end stakes like [1, 2]")
    if continues and "past_the_top" in fields:
        raise InputError("past_the_top: a ladder that continues has no top; take one key out")
    moves = {}
    for key, usual in zip(_MOVE_KEYS, (RESTART, RESTART, STAY), strict=True):
        with located(key):
            if key not in fields and key != "on_tie" and (len(stakes) > 1 or continues):
                raise InputError('it is missing; give "restart", or rungs to go up, like 1 or -2')
            moves[key] = _move(fields.get(key, usual), len(stakes), bool(continues))
    if "side" in fields and "sides" in fields:
        raise InputError("side and sides each choose the side to back; take one key out")
    with located("side"):
        side = parse_side(fields["side"]) if "side" in fields else None
    with located("sides"):
        sides = _sides(fields["sides"], len(stakes), bool(continues)) if "sides" in fields else None
    return System(
        name=checked_text("name", fields.get("name", name), required=True),
        stakes=stakes,
        **moves,
        continues=continues,
        past_the_top=_word(fields, "past_the_top", [RESTART, STAY]) or RESTART,
        side=side,
        sides=sides,
        description=checked_text("description", fields.get("description", "")),
        label=checked_text("label", fields.get("label", "")),
    )


def _not_built_in(name: PathLike) -> InputError:
    if "labouchere" in name_key(str(name)):
        return InputError(
            "Labouchère is not offered, because each stake depends on a whole list of numbers, and "
            "there are too many such lists to count exactly; the nearest system here is fibonacci"
        )
    return unknown("system", name, BUILT_IN, f"use a file, or one of {', '.join(BUILT_IN)}")


def _built_in_file(name: str) -> Path | None:
    key = name_key(name).replace("'", "").replace("’", "").replace("d-a", "da")
    return CATALOGUE / "systems" / f"{key}.toml" if key in BUILT_IN else None


def system_file(name: str) -> str:
    """The text of a built-in betting system's file, to start one of your own from.

    Args:
        name: martingale, fibonacci, dalembert, paroli, 1-3-2-6, 1-3-2-4 or flat.

    >>> print(exact.system_file("paroli"))
    format = 1
    ...
    stakes = [1, 2, 4]
    ...
    """
    check_type(name, str, 'give a system\'s name, like "martingale"')
    if not (path := _built_in_file(name)):
        raise _not_built_in(name)
    return path.read_text(encoding="utf-8")


def load_system(source: SystemSource, folder: PathLike = "") -> System:
    """From a built-in name, a file's path within `folder`, or a dict of a file's keys."""
    if isinstance(source, System):
        return source
    if isinstance(source, Mapping):
        return _system(source, "custom")
    check_type(source, str | os.PathLike, 'give a name like "martingale", a path or a dict')
    path = (isinstance(source, str) and _built_in_file(source)) or Path(folder, source)
    if not path.suffix and not is_file(path):
        raise _not_built_in(source)
    with located(str(source)[:300]):
        return _system(parse_toml(decode(read_small(path))), path.stem)
