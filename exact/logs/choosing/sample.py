"""The records that a table's reading is chosen by."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.fields import Fields
from exact.logs.headings import OTHER_HAND_WORDS, roles_of, words_of
from exact.logs.spellings import is_blank

Read = TypeVar("Read")

NONE = -99  # in arrays of what cells were read as
_FIRST_ROWS, _SPREAD_ROWS, _LATE_ROWS = 300, 100, 60
_MOST_FIELDS_FOLLOWED = 60


def _telling_rows(fields: Fields) -> list[int]:
    """The first rows, some from all over, and some in which a quiet field has woken."""
    rows = {*range(min(len(fields), _FIRST_ROWS))}
    rows.update(range(0, len(fields), max(len(fields) // _SPREAD_ROWS, 1)))
    for column in list(fields.columns.values())[:_MOST_FIELDS_FOLLOWED]:
        usual, times = Counter(column[:_FIRST_ROWS].to_list()).most_common(1)[0]
        if times > _FIRST_ROWS - _LATE_ROWS:
            rows.update(column.ne_missing(usual).arg_true()[:_LATE_ROWS])
    return sorted(rows)


class Sample:
    """`cells` are stripped, and "" where a record lacks the field."""

    def __init__(self, fields: Fields, earlier: "Sample | None" = None) -> None:
        self.table = fields.table
        self.first: Fields = earlier.first if earlier else fields
        rows = pl.Series(_telling_rows(fields) if len(fields) else [], dtype=pl.UInt32)
        before, size = (earlier.cells, earlier.size) if earlier else ({}, 0)
        self.size: int = size + len(rows)
        self.cells: dict[str, list[str]] = {}
        for name in {**before, **fields.columns}:
            cells = fields.column(name).gather(rows).to_list()
            self.cells[name] = before.get(name, [""] * size) + [(it or "").strip() for it in cells]
        self._filled: dict[str, list[str]] = {}

    def leading(self, name: str) -> list[str]:
        """The cells of rows that follow each other."""
        return self.cells[name][: min(len(self.first), _FIRST_ROWS)]

    def replace(self, name: str, cells: list[str]) -> None:
        self.cells[name], self._filled = cells, {}

    def filled(self, name: str) -> list[str]:
        if name not in self._filled:
            blanks = {cell for cell in set(self.cells[name]) if is_blank(cell) and cell != "-1"}
            self._filled[name] = [cell for cell in self.cells[name] if cell not in blanks]
        return self._filled[name]

    def read(self, name: str, reader: Callable[[str], Read]) -> list[Read]:
        known = {cell: reader(cell) for cell in set(self.cells[name])}
        return [known[cell] for cell in self.cells[name]]

    def numbers(self, name: str, reader: Callable[[str], int | None]) -> Array:
        return np.array([NONE if it is None else it for it in self.read(name, reader)], np.int64)

    def share(self, name: str, holds: Callable[[str], object]) -> float:
        """Of the filled cells, those for which `holds` gives something but None or False."""
        cells = Counter(self.filled(name)[:200])
        answers = ((holds(cell), times) for cell, times in cells.items())
        held = sum(times for answer, times in answers if answer is not None and answer is not False)
        return held / max(cells.total(), 1)

    def series(self, name: str) -> pl.Series:
        return pl.Series(self.cells[name], dtype=pl.String)

    @cached_property
    def quiet(self) -> dict[str, str]:
        """The fields that have shown one value at most, and that value."""
        values = {name: set(cells) - {""} for name, cells in self.cells.items()}
        return {name: "".join(seen) for name, seen in values.items() if len(seen) < 2}


class Offers:
    """The fields that are still free, and the roles that their headings propose."""

    def __init__(self, sample: Sample, free: Sequence[str]) -> None:
        self.sample, self.free = sample, list(free)
        self.taken: dict[str, str] = {}  # a field, by its role

    def headed(self, role: str) -> list[tuple[int, str]]:
        """With how surely each heading names it: the surest first."""
        ranked = [(self.roles(name).get(role), name) for name in self.free]
        return sorted(((rank, name) for rank, name in ranked if rank is not None), key=_first)

    def roles(self, name: str) -> dict[str, int]:
        table = self.sample.table
        return {} if name in table.unheaded else dict(roles_of(table.read_as.get(name, name)))

    def unnamed(self) -> Iterator[str]:
        """Those whose heading, if they have one, says nothing for any role or against it."""
        for name in self.free[:_MOST_FIELDS_FOLLOWED]:
            if not self.roles(name) and not OTHER_HAND_WORDS.intersection(words_of(name)):
                yield name

    def take(self, role: str, name: str) -> None:
        self.taken[role] = name
        self.drop(name)

    def drop(self, name: str) -> None:
        self.free = [other for other in self.free if other != name]

    def number(self, name: str) -> int:
        """As --column counts."""
        return list(self.sample.cells).index(name) + 1


def _first(pair: tuple[int, str]) -> int:
    return pair[0]
