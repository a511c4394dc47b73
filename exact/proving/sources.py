"""A simulator's answers as rows of cells: from a file, or from calling a Python function.

Nothing is guessed. The first answer says which fields there are, and every other must match it.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.dealing.every_stack import STACKS, every_stack, stack_text
from exact.logs.cells.results import read_winner
from exact.logs.roles import HAND_ROLES
from exact.logs.sources.plain_data import MAX_DEPTH, cell_text, plain
from exact.proving.fields import ROLES_IN_WORDS, Fields, role_of
from exact.reading.files.delimited import likeliest_separator, split
from exact.reading.files.streams import Stream

Play = Callable[[list[str]], Any]
Row = Sequence[Hashable]  # a cell for each of the fields that are read
Item = TypeVar("Item", bound=Hashable)

_STACKS_A_BATCH = 13**4  # those with the same first two cards, whose answers repeat the most
_CELL_TYPES = {str, int, float, bool, type(None)}


def numbered(items: Sequence[Item]) -> tuple[list[Item], Array]:
    """The different items in the order that they first come, and each item's place among them."""
    places = {item: at for at, item in enumerate(dict.fromkeys(items))}
    return list(places), np.fromiter(map(places.__getitem__, items), np.intp, len(items))


@dataclass(frozen=True, eq=False)
class Batch:
    """The answers to some stacks in a row. Many are alike, and each of those is read only once."""

    fields: Fields
    first: int  # the number of its first stack, from 0
    first_line: int | None  # None for a function's answers
    rows: Sequence[Row]
    row_of_stack: Array

    def refusal(self, at: int, *why: Any) -> InputError:
        """For the stack at that place in the batch."""
        return _refusal(self.first + at, self.first_line and self.first_line + at, *why)


def _refusal(number: int, line: int | None, *why: Any) -> InputError:
    place = f"the answer to the stack {stack_text(number)}"
    return InputError(f"line {line}, {place}: " if line else f"{place}: ", *why)


def _flattened(record: dict[Any, Any], prefix: str = "", depth: int = 0) -> dict[str, Any]:
    """{"player": {"total": 5}} as {"player_total": 5}."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        name, inner = f"{prefix}{key}", plain(value)
        is_nested = isinstance(inner, dict) and not role_of(name) and depth < MAX_DEPTH
        flat |= _flattened(inner, f"{name}_", depth + 1) if is_nested else {name: value}
    return flat


def _record_of(answer: Any) -> dict[Any, Any]:
    """A dict or an object by its fields, a pair as both hands' cards, anything else as a winner."""
    data = plain(answer)
    if isinstance(data, dict):
        return data
    if not isinstance(data, list):
        return {"winner": data}
    # Two numbers are more likely totals than hands of one card each.
    if len(data) != len(HAND_ROLES) or isinstance(plain(data[0]), int):
        raise InputError(
            f"{quoted(answer)} is not (player_cards, banker_cards); give that pair, a winner, or "
            f"a dict with {ROLES_IN_WORDS}"
        )
    return dict(zip(HAND_ROLES, data, strict=True))


@lru_cache(maxsize=2**16)
def _cards_text(cards: tuple[Hashable, ...]) -> str | None:
    return cell_text(list(cards))


def _cell_of(value: Any) -> Hashable:
    """Text for a list or an object. It is made at once, since a simulator may use them again."""
    if type(value) in (list, tuple):
        try:
            return " ".join(value)
        except TypeError:  # cards as numbers or objects
            with suppress(TypeError):  # objects that cannot be hashed
                return _cards_text(tuple(value))
    return cell_text(plain(value))


class _Records:
    """Turns Python's answers, and those in JSON, into rows."""

    def __init__(self, first: Any) -> None:
        record = _record_of(first)
        self._is_nested = list(_flattened(record)) != list(record)
        self.fields = Fields(_flattened(record))
        self._keys_by_shape: dict[tuple[Any, ...], list[Any]] = {}

    def row_of(self, answer: Any) -> tuple[Hashable, ...]:
        record = answer if type(answer) is dict else _record_of(answer)
        if self._is_nested:
            record = _flattened(record)
        shape = tuple(record)
        if shape not in self._keys_by_shape:
            self._keys_by_shape[shape] = self.fields.keys_among(shape)
        values = map(record.get, self._keys_by_shape[shape])
        return tuple([it if type(it) in _CELL_TYPES else _cell_of(it) for it in values])


def batches_of_calls(play: Play) -> Iterator[Batch]:
    """Call the function with each stack in turn."""
    records, stacks = None, every_stack()
    for first in range(0, STACKS, _STACKS_A_BATCH):
        rows: list[tuple[Hashable, ...]] = []
        for stack in islice(stacks, _STACKS_A_BATCH):
            try:
                answer = play(list(stack))
            except Exception as error:
                error.add_note(f"The simulator was given the stack {' '.join(stack)}.")
                raise
            try:
                records = records or _Records(answer)
                is_winner = type(answer) is str and records.fields.is_winner_alone
                rows.append((answer,) if is_winner else records.row_of(answer))
            except InputError as error:
                raise _refusal(first + len(rows), None, *error.args) from None
        assert records
        yield Batch(records.fields, first, None, *numbered(rows))


def _json_of(line: str) -> Any:
    try:
        return json.loads(line, parse_float=str)
    except (ValueError, RecursionError):
        raise InputError(
            f"{quoted(line)} is not JSON; print one whole object on each line"
        ) from None


def _table_form(header: str) -> tuple[Fields, Callable[[str], Row]] | None:
    separator = likeliest_separator([header])
    names = [name.strip() for name in split(header, separator)]
    if not any(map(role_of, names)):
        return None
    fields = Fields(names)
    places = [names.index(name) for name in fields.keys_among(names)]

    def row_of(line: str) -> Row:
        cells = split(line, separator) if len(names) > 1 else [line]
        if len(cells) != len(names):
            raise InputError(
                f"{quoted(line)} does not have the {len(names)} cells that line 1 names, as the "
                "header row; print one cell for each, and put any that holds a comma in quotes"
            )
        # A tuple, since the garbage collector would go through millions of lists again and again.
        return tuple(cells if len(places) == len(cells) else [cells[at] for at in places])

    return fields, row_of


def _form_of(first_line: str) -> tuple[Fields, Callable[[str], Row], bool]:
    """The file's fields, how to read one of its lines, and whether the first is a header row."""
    if first_line.lstrip().startswith(("{", "[")):
        records = _Records(_json_of(first_line))
        return records.fields, lambda line: records.row_of(_json_of(line)), False
    if form := _table_form(first_line):
        return *form, True
    if read_winner(first_line, {}) is None:
        raise InputError(
            f"{quoted(first_line)} is neither a winner nor a header row; print Banker, Player or "
            f"Tie on each line, or start with a CSV header row that names {ROLES_IN_WORDS}. Send "
            "any other text to standard error"
        )
    return Fields(["winner"]), lambda line: (line,), False


def _lines_of(stream: Stream) -> Iterator[str]:
    return chain.from_iterable(block.data.decode().split("\n")[:-1] for block in stream.blocks())


def _rows_of(
    lines: Sequence[str], row_of: Callable[[str], Row], first: int, first_line: int
) -> tuple[list[Row], Array]:
    different, row_of_stack = numbered(lines)
    rows = []
    for line in different:
        try:
            if not line or line.isspace():
                raise InputError("the line is blank; print one answer on each line")
            rows.append(row_of(line))
        except InputError as error:
            at = lines.index(line)
            raise _refusal(first + at, first_line + at, *error.args) from None
    return rows, row_of_stack


def _check_no_more(lines: Iterable[str], first_line: int) -> None:
    for number, line in enumerate(lines, first_line):
        if line.strip():
            raise InputError(
                f"line {number}: {quoted(line)} comes after the answer to the last stack, "
                f"{stack_text(STACKS - 1)}; print one line for each of the {STACKS:,} stacks, "
                "and send any other text to standard error"
            )


def batches_of_lines(stream: Stream) -> Iterator[Batch]:
    """Read a file with one line for each stack, after any header row."""
    if not stream.head.strip():
        raise _too_few(0, 1)
    lines = _lines_of(stream)
    top = next(lines)
    try:
        fields, row_of, is_headed = _form_of(top)
    except InputError as error:
        raise _refusal(0, 1, *error.args) from None
    lines, line_of_first = (lines, 2) if is_headed else (chain([top], lines), 1)
    for first in range(0, STACKS, _STACKS_A_BATCH):
        due, first_line = min(_STACKS_A_BATCH, STACKS - first), line_of_first + first
        taken = list(islice(lines, due))
        # Where a simulator stops early, its last line may be cut short. That is not the fault.
        if whole := taken if len(taken) == due else taken[:-1]:
            yield Batch(fields, first, first_line, *_rows_of(whole, row_of, first, first_line))
        if len(taken) < due:
            raise _too_few(first + len(taken), first_line + len(taken))
    _check_no_more(lines, line_of_first + STACKS)


def _too_few(answered: int, line: int) -> InputError:
    remedy = (
        "the stacks have no header row, so check that the simulator answers the first line too"
        if answered == STACKS - 1
        else "check that the simulator ran to the end, and prints one line for each stack"
    )
    return InputError(
        f"the answers stop after {answered:,} of the {STACKS:,} stacks: line {line} should answer "
        f"the stack {stack_text(answered)}; {remedy}"
    )
