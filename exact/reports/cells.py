"""The cells of a table: text that remembers what it stands for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Self

from exact.basics.approximate import Approximate, Number, ends_of
from exact.basics.errors import located
from exact.basics.messages import Message, Option
from exact.basics.numbers import (
    MAX_DIGITS,
    decimal_text,
    parse_number,
    parse_whole,
    percent_text,
    root_text,
)

_DIGITS = Option("digits")
USUAL_PLACES = 7
SMALL_CHANCE = Fraction(1, 10)
_FLOAT_PLACES = 30


class Cell(str):
    number: Fraction | int | float | None = None  # that it stands for, for a spreadsheet

    def standing_for(self, number: Fraction | int | float | None) -> Self:
        self.number = number
        return self


class Figure(Cell):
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
                    return cls(low).standing_for(parse_number(low))
            return cls(f"{low} to {high}")
        cell = cls("" if number is None else text(number, places))
        cell.exact = number
        return cell.standing_for(number)


class Formula(Cell):
    """A cell of mathematics, as plain text, as LaTeX and as MathML."""

    latex: str
    mathml: str

    def __new__(cls, text: str, latex: str, mathml: str) -> "Formula":
        cell = super().__new__(cls, text)
        cell.latex, cell.mathml = latex, mathml
        return cell


class Worded(Cell):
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
    return Figure("" if number is None else number).standing_for(number)


@dataclass(frozen=True)
class Rounding:
    """Decimal places for display. With no `digits`, each kind of figure has its usual number."""

    digits: int | None = None

    @classmethod
    def of(cls, digits: int | str | None, place: Message = _DIGITS) -> "Rounding":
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
        return cell.standing_for(chance)

    def root(self, square: Fraction, usual: int = 4) -> Figure:
        """Its root. A `square` below zero stands for a root below zero, as of a correlation."""
        text, size = root_text(abs(square), self.places(usual)), sqrt(abs(square))
        sign = "-" if square < 0 and text.strip("0.") else ""
        return Figure(sign + text).standing_for(-size if square < 0 else size)
