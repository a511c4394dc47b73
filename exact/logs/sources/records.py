"""What every kind of log becomes: tables of records with named fields, a part at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.ledger import Question


@dataclass(frozen=True, eq=False)
class Lines:
    """Lines of text, each with its number."""

    numbers: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    texts: pl.Series = field(default_factory=lambda: pl.Series(dtype=pl.String))

    @classmethod
    def of(cls, numbered: Sequence[tuple[int, str]]) -> "Lines":
        numbers = np.array([number for number, _ in numbered], np.int64)
        return cls(numbers, pl.Series([text for _, text in numbered], dtype=pl.String))

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return zip(self.numbers.tolist(), self.texts.to_list(), strict=True)

    def __add__(self, other: "Lines") -> "Lines":
        numbers = np.append(self.numbers, other.numbers)
        order = np.argsort(numbers, kind="stable")
        texts = pl.concat([self.texts.alias(""), other.texts.alias("")])
        return Lines(numbers[order], texts.gather(order))

    def head(self, size: int) -> "Lines":
        return Lines(self.numbers[:size], self.texts[:size])

    def where(self, keep: Array) -> "Lines":
        return Lines(self.numbers[keep], self.texts.filter(keep))


@dataclass(frozen=True, eq=False)
class Records:
    """Some of a table's records. Every field is text, and is null where a record lacks it."""

    lines: Array
    fields: pl.DataFrame
    texts: Callable[[Array], pl.Series]  # of the records at those places, as the file has them
    strays: Lines = field(default_factory=Lines)  # lines among the records that are none
    titles: Lines = field(default_factory=Lines)  # lines above the headings
    heading_rows: int = 0
    spans: Array | None = None  # how many rows each record takes, where not one
    dealt_at: Array | None = None  # the line of each one's result, where it takes several
    is_last: bool = False
    is_unended: bool = False  # the file stops inside the last record, with no line end

    def __len__(self) -> int:
        return len(self.lines)

    def column(self, name: str) -> pl.Series:
        if name in self.fields:
            return self.fields.get_column(name)
        return pl.repeat(None, len(self), dtype=pl.String, eager=True)

    def cells(self, names: Iterable[object]) -> pl.Series:
        """Each record's first filled cell among those fields."""
        cells, *others = [self.column(str(name)) for name in names] or [self.column("")]
        for other in others:
            cells = cells.zip_with(cells.is_not_null(), other)
        return cells.alias("cells")

    def rows_in(self, keep: Array) -> int:
        """How many rows of the file those records take."""
        return int(keep.sum() if self.spans is None else self.spans[keep].sum())

    def as_lines(self, keep: Array) -> Lines:
        places = np.flatnonzero(keep)
        return Lines(self.lines[places], self.texts(places)) if len(places) else Lines()

    def first_line(self, among: Array) -> Lines:
        """That of the first of those records, if there is any."""
        return self.as_lines(among & (np.cumsum(among) == 1)) if among.any() else Lines()

    def ask_about(self, are_odd: Array, problem: str) -> None:
        """Raise a question about the first of those records, if there is any."""
        for line, text in self.first_line(are_odd):
            raise Question.at(line, text, problem)

    def take(self, places: Array) -> "Records":
        return replace(
            self,
            lines=self.lines[places],
            fields=self.fields[places] if self.fields.width else self.fields,
            texts=lambda rows: self.texts(places[rows]),
            spans=None if self.spans is None else self.spans[places],
            dealt_at=None if self.dealt_at is None else self.dealt_at[places],
            is_unended=self.is_unended and len(self) - 1 in places[-1:],
        )

    def head(self, size: int) -> "Records":
        return self.take(np.arange(min(len(self), size)))

    def where(self, keep: Array) -> "Records":
        return self if keep.all() else self.take(np.flatnonzero(keep))


def blanks_as_null(cells: pl.Series) -> pl.Series:
    is_blank = (cells == "") | (cells == " ")
    return cells.set(is_blank.fill_null(False), None) if is_blank.any() else cells


def marking_last(parts: Iterable[Records]) -> Iterator[Records]:
    """The same parts, with `is_last` set on the last."""
    held = None
    for part in parts:
        if held is not None:
            yield held
        held = part
    if held is not None:
        yield replace(held, is_last=True)


@dataclass(eq=False)
class LogTable:
    """A CSV, a sheet, a database's table, a list in a document, or the lines of a printed text."""

    kind: str
    later: Iterator[Records]  # one part at least; `first` takes the first of them
    name: str = ""
    title: str = ""  # as in "sheet 'Monday'"
    has_events: bool = False  # a record may lack any field, and need not be a hand
    may_be_pairs: bool = False  # the records are Python objects, and may be tuples of two hands

    def __post_init__(self) -> None:
        self.later = marking_last(self.later)

    @cached_property
    def first(self) -> Records:
        return next(self.later)

    def parts(self) -> Iterator[Records]:
        return chain([self.first], self.later)
