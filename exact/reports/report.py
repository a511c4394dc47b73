"""What every command's result becomes before it is printed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import Any, Literal

from exact.reports.cells import Figure, Rounding, figure, for_readers


@dataclass(frozen=True)
class Table:
    """A terminal leaves out the `spare` columns, last first, where they do not fit."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    spare: Sequence[str] = ()
    has_total: bool = False  # as its last row
    for_readers: Sequence["Table"] = ()  # what a published page shows in its place

    def with_column(self, heading: str, cells: Iterable[str]) -> "Table":
        """With one more column, unless it would be blank."""
        listed = list(cells)
        rows = [[*row, cell] for row, cell in zip(self.rows, listed, strict=True)]
        return replace(self, columns=[*self.columns, heading], rows=rows) if any(listed) else self

    def holds_figures(self, column: int) -> bool:
        cells = [row[column] for row in self.rows if row[column]]
        return bool(cells) and all(isinstance(cell, Figure) for cell in cells)


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    heights: Mapping[str, float]  # by the label along the bottom
    drawn_as: Literal["bars", "line", "marks"] = "bars"  # marks lie across the bars before them


@dataclass(frozen=True)
class Chart:
    title: str  # of what is measured upward
    across: str
    series: Sequence[Series]
    places: Mapping[str, float] = field(default_factory=dict)  # where the labels are numbers


@dataclass(frozen=True)
class Report:
    """`data` is the JSON form; the other formats show the facts, the tables and the notes."""

    title: str
    facts: Sequence[tuple[str, str]]
    tables: Sequence[Table]
    data: Mapping[str, Any]
    notes: Sequence[str] = ()
    charts: Sequence[Chart] = ()  # for the HTML form
    lead: Sequence[str] = ()  # sentences that come before the tables


def _as_read(table: Table) -> Table:
    return replace(
        table,
        title=for_readers(table.title),
        columns=[*map(for_readers, table.columns)],
        rows=[[*map(for_readers, row)] for row in table.rows],
        notes=[*map(for_readers, table.notes)],
    )


def as_read(report: Report) -> Report:
    """With names in place of the words that options take."""
    return replace(
        report,
        facts=[(for_readers(name), for_readers(text)) for name, text in report.facts],
        tables=[_as_read(it) for table in report.tables for it in table.for_readers or [table]],
        notes=[*map(for_readers, report.notes)],
    )


Dicts = Iterable[dict[str, Any]]
_MOST_NAMED = 5


def few(texts: Iterable[str], count: int, joint: str = ", ") -> str:
    """The first few of `count` texts, for a repr."""
    named = joint.join(islice(texts, _MOST_NAMED))
    return f"{named} and {count - _MOST_NAMED} more" if count > _MOST_NAMED else named


def _cell(value: object, rounding: Rounding) -> str:
    if isinstance(value, Fraction | float):
        return rounding.decimal(Fraction(value))
    if value is None or type(value) is int:
        return figure(value)
    return str(value)


def rows_report(title: str, rows: Dicts, rounding: Rounding) -> Report:
    """For a result that has no layout but its rows."""
    listed = list(rows)
    cells = [[_cell(value, rounding) for value in row.values()] for row in listed]
    tables = [Table("", list(listed[0]), cells)] if listed else []
    return Report(title, [], tables, {"rows": listed})
