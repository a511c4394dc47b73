"""What every kind of log becomes: tables of records with named fields, a part at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.ledger import Account

_ARRAYS = ("lines", "breaks", "lists", "damage", "spans")


@dataclass(eq=False)
class FieldTable:
    """A CSV, a sheet, a database's table, a list in a document, or the hands of a printed text."""

    account: Account
    noun: str = "column"  # what a field is called here
    has_events: bool = False  # a record with none of a hand's fields is no damaged hand
    parent: "FieldTable | None" = None  # whose records hold this list, and lend it their fields
    unheaded: set[str] = field(default_factory=set)  # fields that are named only by their place
    read_as: dict[str, str] = field(default_factory=dict)  # a plainer heading, by the field's own
    roles_given: Sequence[str] = ()  # fields that the user has named by their roles
    as_summary: Sequence[Sequence[str]] = ()  # all its rows of cells, if they are few


@dataclass(frozen=True, eq=False)
class Fields:
    """Some of a table's records. A field that a record lacks is null."""

    table: FieldTable
    lines: Array
    columns: Mapping[str, pl.Series]
    source: Callable[[int], str] | None = None  # a record's own text
    breaks: Array | None = None  # a title or a shuffle notice comes before the record
    breaks_after: bool = False  # and one follows the last record
    lists: Array | None = None  # a number for the list that the record stands in
    damage: Array | None = None  # the record's text is plainly spoilt
    spans: Array | None = None  # the lines that each record takes, where not one
    may_be_cut: bool = False  # the file stops, with no line end, inside the last record

    def __len__(self) -> int:
        return len(self.lines)

    def size(self, rows: Array | slice = slice(None)) -> int:
        """Of those records, in the rows or lines that the account keeps."""
        return len(self.lines[rows]) if self.spans is None else int(self.spans[rows].sum())

    def with_breaks_at(self, lines: Sequence[int]) -> "Fields":
        """Where those lines of the file each begin a shoe."""
        if not lines:
            return self
        breaks = np.zeros(len(self) + 1, dtype=bool)
        breaks[np.searchsorted(self.lines, lines)] = True
        return replace(self, breaks=breaks[:-1], breaks_after=bool(breaks[-1]))

    def _part(self, start: int, stop: int) -> "Fields":
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        kept = {name: array[start:stop] for name, array in arrays.items() if array is not None}
        columns = {name: column[start:stop] for name, column in self.columns.items()}
        return replace(self, **kept, columns=columns, source=lambda row: self.text(start + row))

    def head(self, size: int) -> "Fields":
        return replace(self._part(0, size), breaks_after=False, may_be_cut=False)

    def tail(self, start: int) -> "Fields":
        """It holds its own texts, so that the rest of the part can be forgotten."""
        texts = [self.text(row) for row in range(start, len(self))]
        return replace(self._part(start, len(self)), source=texts.__getitem__)

    def followed_by(self, more: "Fields") -> "Fields":
        both, arrays = (self, more), dict[str, Any]()
        for name in _ARRAYS:
            own = [getattr(each, name) for each in both]
            if given := [array for array in own if array is not None]:
                blanks = [np.zeros(len(each), given[0].dtype) for each in both]
                arrays[name] = np.concatenate(
                    [blanks[at] if own[at] is None else own[at] for at in (0, 1)]
                )
        columns = {
            name: pl.concat([each.column(name).alias("cells") for each in both])
            for name in {**self.columns, **more.columns}
        }

        def source(row: int) -> str:
            return self.text(row) if row < len(self) else more.text(row - len(self))

        return replace(more, **arrays, columns=columns, source=source)

    def column(self, name: str) -> pl.Series:
        if name in self.columns:
            return self.columns[name]
        return pl.repeat(None, len(self), dtype=pl.String, eager=True)

    def cells(self, row: int) -> list[str]:
        return [(column[row] or "").strip() for column in self.columns.values()]

    def text(self, row: int) -> str:
        if self.source:
            return self.source(row)
        named = zip(self.columns, self.cells(row), strict=True)
        return ", ".join(f"{name}={cell}" for name, cell in named if cell)


@dataclass(frozen=True)
class Source:
    """`firsts` has each table's first part, to choose its reading by; `later` has the rest."""

    firsts: Sequence[Fields]
    later: Iterator[Fields]

    @classmethod
    def of(cls, parts: Iterator[Fields]) -> "Source":
        """For one table."""
        first = next(parts, None)
        return cls([] if first is None else [first], parts)
