"""What every command's result becomes before it is printed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import Any, Literal

from exact.basics.approximate import Approximate, Number, ends_of
from exact.basics.errors import located
from exact.basics.numbers import MAX_DIGITS, decimal_text, parse_whole, percent_text, root_text

USUAL_PLACES = 7
SMALL_CHANCE = Fraction(1, 10)
_FLOAT_PLACES = 30


class Figure(str):
    """A cell that we worked out: aligned right. Any other cell is text, and is guarded as such."""

    exact: Fraction | None = None  # what it was rounded from

    @classmethod
    def rounded(
        cls, number: Number | None, text: Callable[[Fraction, int], str], places: int
    ) -> "Figure":
        """Of an approximate figure, only the digits that its error cannot change."""
        if isinstance(number, Approximate):
            for fewer in range(min(places, _FLOAT_PLACES), -1, -1):
                low, high = (text(end, fewer) for end in ends_of(number))
                if low == high:
                    return cls(low)
            return cls(f"{low} to {high}")
        cell = cls("" if number is None else text(number, places))
        cell.exact = number
        return cell


class Formula(str):
    """A cell of mathematics, as plain text and as LaTeX."""

    latex: str

    def __new__(cls, text: str, latex: str) -> "Formula":
        cell = super().__new__(cls, text)
        cell.latex = latex
        return cell


class Worded(str):
    """Text that names bets or games as options do. Published pages show `for_readers` instead."""

    for_readers: str

    def __new__(cls, text: str, for_readers: str = "") -> "Worded":
        cell = super().__new__(cls, text)
        cell.for_readers = for_readers or text
        return cell


def for_readers(text: str) -> str:
    return text.for_readers if isinstance(text, Worded) else text


def worded(template: str, *parts: str) -> Worded:
    """Each {} takes a part, in both wordings."""
    return Worded(template.format(*parts), template.format(*map(for_readers, parts)))


def joined(joint: str, parts: Iterable[str]) -> Worded:
    listed = list(parts)
    return Worded(joint.join(listed), joint.join(map(for_readers, listed)))


def figure(number: Fraction | int | None) -> Figure:
    """A count or a fraction with every digit; blank for None."""
    return Figure("" if number is None else number)


@dataclass(frozen=True)
class Rounding:
    """Decimal places for display. With no `digits`, each kind of figure has its usual number."""

    digits: int | None = None

    @classmethod
    def of(cls, digits: int | str | None, place: str = "--digits") -> "Rounding":
        with located(place):
            return cls(None if digits is None else parse_whole(digits, 0, MAX_DIGITS))

    def places(self, usual: int) -> int:
        return usual if self.digits is None else self.digits

    def decimal(self, number: Number | None, usual: int = USUAL_PLACES) -> Figure:
        return Figure.rounded(number, decimal_text, self.places(usual))

    def percent(self, number: Number | None, usual: int = 4) -> Figure:
        return Figure.rounded(number, percent_text, self.places(usual))

    def one_in(self, chance: Fraction, below: Fraction = SMALL_CHANCE) -> Figure:
        """As in "1 in 44.4". Blank for a chance that is large, or none."""
        if not 0 < chance < below:
            return Figure("")
        places = self.places(1 if 1000 * chance > 1 else 0)
        whole, point, rest = decimal_text(1 / chance, places).partition(".")
        cell = Figure(f"1 in {int(whole):,}{point}{rest}")
        cell.exact = chance
        return cell

    def root(self, square: Fraction, usual: int = 4) -> Figure:
        return Figure(root_text(square, self.places(usual)))


@dataclass(frozen=True)
class Table:
    """A terminal leaves out the `spare` columns, last first, where they do not fit."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    spare: Sequence[str] = ()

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
