"""What a table's cell can hold, and how numbers are rounded into cells.

Plain text is a `str`. Each other kind of cell has its `text`, and what some format needs besides.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count
from math import sqrt

from exact.basics.approximate import Approximate, Number, ends_of, supported_places
from exact.basics.errors import located
from exact.basics.messages import Message, Option
from exact.basics.numbers import MAX_DIGITS, decimal_text, parse_whole, percent_text, root_text

_DIGITS = Option("digits")
USUAL_PLACES = 7
SMALL_CHANCE = Fraction(1, 10)  # below this, "1 in N" is easier to read than a decimal
_MOST_FLOAT_PLACES = 30  # more would show only the float's binary tail
_PERCENT_PLACES = 2  # that a percentage moves the decimal point by


@dataclass(frozen=True)
class _TypedCell:
    """Prints as its text, and is false when blank."""

    text: str

    def __str__(self) -> str:
        return self.text

    def __format__(self, spec: str) -> str:
        return format(self.text, spec)

    def __bool__(self) -> bool:
        return bool(self.text)


@dataclass(frozen=True)
class Figure(_TypedCell):
    """A number that we worked out. It is aligned right, and never guarded as users' text is.

    Attributes:
        number: Its value, for a workbook or a tidy CSV file.
        in_json: What a published JSON file gives, if not the text: usually the exact fraction.
    """

    number: Fraction | int | float | None = None
    in_json: Fraction | str | None = None


@dataclass(frozen=True)
class Quantity(_TypedCell):
    """Words that stand for a number, such as "8 to 1" or "push". A tidy CSV file has the number."""

    number: Fraction | float


@dataclass(frozen=True)
class Formula(_TypedCell):
    """Mathematics, as plain text, as LaTeX and as MathML."""

    latex: str
    mathml: str


@dataclass(frozen=True)
class Phrase(_TypedCell):
    """Text in two wordings: "dragon-7" as options spell it, and "Dragon 7" for a page's readers."""

    for_readers: str = field(compare=False)


@dataclass(frozen=True)
class Name(Phrase):
    """The name of a game or a bet. `key` finds it, and HTML links it to any `address`."""

    key: str
    address: str = field(default="", compare=False)


@dataclass(frozen=True)
class Compound(_TypedCell):
    """Words that hold several numbers. In a published CSV file each part has its own column."""

    parts: Mapping[str, "Cell"] = field(compare=False)  # by heading


Text = str | Phrase
Cell = str | Phrase | Figure | Quantity | Formula | Compound

BLANK = Figure("")


def for_readers(text: Cell) -> str:
    """The wording that a published page shows."""
    return text.for_readers if isinstance(text, Phrase) else str(text)


def worded(template: str, *parts: Cell) -> Phrase:
    """`template.format(*parts)`, in both wordings."""
    return Phrase(template.format(*parts), template.format(*map(for_readers, parts)))


def joined(joint: str, parts: Iterable[Text]) -> Phrase:
    """`joint.join(parts)`, in both wordings."""
    listed = list(parts)
    return Phrase(joint.join(map(str, listed)), joint.join(map(for_readers, listed)))


def with_decimal_in_json(shown: Figure) -> Figure:
    """For a figure over many hands, whose exact fraction may have thousands of digits."""
    if shown.number is None:  # a range
        return shown
    places = len(shown.text.removesuffix("%").partition(".")[2])
    places += _PERCENT_PLACES if shown.text.endswith("%") else 0
    return replace(shown, in_json=decimal_text(Fraction(shown.number), places))


def figure(number: Fraction | int | None) -> Figure:
    """A count or a fraction with every digit; blank for None."""
    return BLANK if number is None else Figure(str(number), number)


@dataclass
class Rounding:
    """Rounds numbers for display, half to even. None gives a blank cell.

    Attributes:
        digits: The decimal places that were asked for. If None, each figure has its `usual` ones.
        was_used: Whether any figure has been rounded, so that a useless --digits can be named.
    """

    digits: int | None = None
    was_used: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, digits: int | str | None, place: Message = _DIGITS) -> "Rounding":
        """From `digits` as typed. An error names `place`."""
        with located(place):
            return cls(None if digits is None else parse_whole(digits, 0, MAX_DIGITS))

    def places(self, usual: int) -> int:
        """The decimal places for a figure that is about to be rounded."""
        self.was_used = True
        return usual if self.digits is None else self.digits

    def decimal(self, number: Number | None, usual: int = USUAL_PLACES) -> Figure:
        return BLANK if number is None else _rounded(number, self.places(usual), decimal_text)

    def percent(self, number: Number | None, usual: int = 4) -> Figure:
        if number is None:
            return BLANK
        return _rounded(number, self.places(usual), percent_text, _PERCENT_PLACES)

    def one_in(self, chance: Fraction) -> Figure:
        """A chance written like "1 in 44.4". Above one half it is a percentage, like "97.7%"."""
        if chance in (0, 1):
            return Figure("always" if chance else "never", chance, in_json=chance)
        if chance > Fraction(1, 2):
            short_of_100 = next(places for places in count(1) if round(100 * chance, places) < 100)
            return self.percent(chance, short_of_100)
        places = self.places(1 if chance > Fraction(1, 1000) else 0)
        whole, point, rest = decimal_text(1 / chance, places).partition(".")
        return Figure(f"1 in {int(whole):,}{point}{rest}", chance, in_json=chance)

    def root(self, square: Fraction | None, usual: int = 4) -> Figure:
        """The square root. A `square` below zero stands for a root below zero, as a correlation."""
        if square is None:
            return BLANK
        text, size = root_text(abs(square), self.places(usual)), sqrt(abs(square))
        rounds_to_zero = not text.strip("0.")
        sign = "-" if square < 0 and not rounds_to_zero else ""
        return Figure(sign + text, -size if square < 0 else size)


def _rounded(
    number: Number, places: int, write: Callable[[Fraction, int], str], shift: int = 0
) -> Figure:
    """The number to so many places, or to fewer if its error could change a digit.

    Where even the units are in doubt it is a range, like "41 to 43". `write` moves the decimal
    point `shift` places to the right.
    """
    if not isinstance(number, Approximate):
        return Figure(write(number, places), number, in_json=number)
    places = supported_places(number, min(places, _MOST_FLOAT_PLACES) + shift) - shift
    if places < 0:
        low, high = ends_of(number)
        return Figure(f"{write(low, 0)} to {write(high, 0)}")
    shown = round(Fraction(number), places + shift)
    return Figure(write(shown, places), shown)
