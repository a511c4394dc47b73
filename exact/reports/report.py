"""A report: the facts, tables, charts and notes that a result becomes before it is formatted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from typing import Literal

from exact.reports.cells import Cell, Compound, Figure, Name, Phrase, Text, for_readers, worded

Fact = tuple[str, Text]  # a name and its text, like ("Shoe", "8 decks")
_MOST_NAMED = 5


@dataclass(frozen=True)
class Column:
    """A heading and the cells under it.

    Attributes:
        is_spare: A terminal leaves it out if the table does not fit, the last such column first.
            HTML puts it last.
        is_restatement: It says another column again in other words, so tidy CSV leaves it out.
        is_edge: It holds house edges. HTML puts them first, so that a phone shows them.
        group: A heading that it shares with its neighbours, above their own.
        shaded: HTML shades each cell that has this text.
    """

    heading: Text
    cells: Sequence[Cell]
    is_spare: bool = False
    is_restatement: bool = False
    is_edge: bool = False
    group: str = ""
    shaded: str | None = None

    @cached_property
    def holds_figures(self) -> bool:
        """Whether it has figures, and otherwise only blanks."""
        return any(self.cells) and all(isinstance(cell, Figure) for cell in self.cells if cell)

    @property
    def longest_cell(self) -> int:
        """In letters."""
        return max((len(str(cell)) for cell in self.cells), default=0)


def unless_blank(column: Column) -> list[Column]:
    """The column, or nothing if every cell is blank. Unpack it into a table's columns."""
    return [column] if any(column.cells) else []


class Section(Enum):
    """The key by which code knows a kind of table, whatever its title says."""

    RULES = auto()
    TABLEAU = auto()
    RETURN_TABLE = auto()


@dataclass(frozen=True)
class Table:
    """Columns of equal length, under a title and above any notes.

    Attributes:
        section: Its key, if other code has to find it.
        short_title: Its title in a list of tables of the same section.
        subject: The bet that it is about, if it is about one.
        has_total: Its last row is a total.
        for_readers: The tables that a published page shows in its place, if any.
        setting: The game and decks that it is for, where its columns do not say. HTML
            shows them, for a reader who comes straight to the table by a link.
        download: The address of its CSV file, which HTML links to.
        lead: Sentences that come before its columns.
        terms: What each word means that the page uses here for the first time.
    """

    title: Text
    columns: Sequence[Column]
    notes: Sequence[Text] = ()
    section: Section | None = None
    short_title: Text = ""
    subject: Name | None = None
    has_total: bool = False
    for_readers: Sequence["Table"] = ()
    setting: Mapping[str, Cell] = field(default_factory=dict)  # by heading
    download: str = ""
    lead: Sequence[str] = ()
    terms: Sequence[str] = ()

    @classmethod
    def of_rows(
        cls,
        title: Text,
        headings: Sequence[Text],
        rows: Sequence[Sequence[Cell]],
        notes: Sequence[Text] = (),
    ) -> "Table":
        """A table whose cells are easier to give a row at a time, such as a grid."""
        columns = [Column(head, [row[at] for row in rows]) for at, head in enumerate(headings)]
        return cls(title, columns, notes)

    @property
    def headings(self) -> list[Text]:
        return [column.heading for column in self.columns]

    @property
    def headings_with_groups(self) -> list[Text]:
        """For a format with one row of headings: a group's name goes before its first heading."""
        groups_before = ["", *(column.group for column in self.columns)]
        return [
            f"{it.group}: {it.heading}" if it.group and it.group != before else it.heading
            for it, before in zip(self.columns, groups_before, strict=False)
        ]

    def column(self, heading: str) -> Column:
        """The column with that heading, as programs see it."""
        return next(column for column in self.columns if str(column.heading) == heading)

    @property
    def has_figures(self) -> bool:
        return any(isinstance(cell, Figure | Compound) for row in self.rows for cell in row)

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))

    def in_setting(self, setting: Mapping[str, Cell]) -> "Table":
        """With that setting, unless it has its own."""
        shown = [table.in_setting(setting) for table in self.for_readers]
        return replace(self, setting=self.setting or setting, for_readers=shown)

    def retitled(self, template: str, *parts: Text) -> "Table":
        """With more words in each of its titles. The title takes the template's first {}."""
        return replace(
            self,
            title=worded(template, self.title, *parts),
            short_title=self.short_title and worded(template, self.short_title, *parts),
            for_readers=[table.retitled(template, *parts) for table in self.for_readers],
        )


@dataclass(frozen=True, eq=False)
class Series:
    """One set of bars, or one line, in a chart."""

    name: str
    heights: Mapping[str, float]  # by the label along the bottom
    drawn_as: Literal["bars", "line", "marks"] = "bars"  # marks lie across the bars before them


@dataclass(frozen=True)
class Chart:
    """Series over the same labels. Only HTML shows it."""

    title: str  # of what is measured upward
    across: str  # the title of the labels along the bottom
    series: Sequence[Series]
    places: Mapping[str, float] = field(default_factory=dict)  # where the labels are numbers


@dataclass(frozen=True)
class Listing:
    """Lines for a reader to copy, such as a game file. No format wraps or realigns them."""

    title: str
    text: str  # each line ends with a line feed
    language: str = "toml"
    lead: Sequence[str] = ()  # sentences between its title and its text

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")[:-1]


@dataclass(frozen=True)
class Report:
    """All that a reader is shown of one result, in any format but JSON."""

    title: str
    facts: Sequence[Fact]
    tables: Sequence[Table]
    notes: Sequence[Text] = ()
    charts: Sequence[Chart] = ()
    lead: Sequence[str] = ()  # its answer in sentences, which comes before all else
    listings: Sequence[Listing] = ()  # these come last
    terms: Sequence[str] = ()  # what the words of its lead and its facts mean


def _cell_for_readers(cell: Cell) -> Cell:
    return replace(cell, text=cell.for_readers) if isinstance(cell, Phrase) else cell


def _column_for_readers(column: Column) -> Column:
    cells = [_cell_for_readers(cell) for cell in column.cells]
    return replace(column, heading=for_readers(column.heading), cells=cells)


def _table_for_readers(table: Table) -> Table:
    return replace(
        table,
        title=for_readers(table.title),
        short_title=for_readers(table.short_title),
        columns=[_column_for_readers(column) for column in table.columns],
        notes=[for_readers(note) for note in table.notes],
        setting={head: _cell_for_readers(cell) for head, cell in table.setting.items()},
    )


def readers_tables(tables: Iterable[Table]) -> list[Table]:
    """The tables that a published page shows for these."""
    return [shown for table in tables for shown in table.for_readers or [table]]


def report_for_readers(report: Report) -> Report:
    """The report as a published page shows it: "Dragon 7" in place of "dragon-7"."""
    return replace(
        report,
        facts=[(name, for_readers(text)) for name, text in report.facts],
        tables=[_table_for_readers(table) for table in readers_tables(report.tables)],
        notes=[for_readers(note) for note in report.notes],
    )


def few(texts: Iterable[str], count: int, joint: str = ", ") -> str:
    """The first few of `count` texts, and how many more there are."""
    named = joint.join(islice(texts, _MOST_NAMED))
    return f"{named} and {count - _MOST_NAMED} more" if count > _MOST_NAMED else named
