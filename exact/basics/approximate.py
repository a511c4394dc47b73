"""Figures that were worked out in floats, each with a bound on its error."""

import sys
from fractions import Fraction
from typing import Any, Self

EPSILON = sys.float_info.epsilon
_LONGEST_PRINTED = 1000  # bits


class Approximate(float):
    """A float that is known to lie within `error` of the true figure.

    Args:
        value: The float.
        error: The most by which it can be wrong.

    >>> ahead = exact.risk({"banker": 100}, hands=100_000).ahead
    >>> round(ahead, 5), ahead.error < 1e-9
    (0.00015, True)
    """

    error: float

    def __new__(cls, value: float, error: float = 0.0) -> Self:
        number = super().__new__(cls, value)
        number.error = float(error)
        return number


Number = Fraction | Approximate


def error_of(number: Number) -> float:
    """The most by which a figure can be wrong: nothing, for a fraction."""
    return number.error if isinstance(number, Approximate) else 0.0


def ends_of(number: Number) -> tuple[Fraction, Fraction]:
    """The least and the most that it can truly be."""
    middle, error = Fraction(number), Fraction(error_of(number))
    return middle - error, middle + error


def linear(constant: Fraction | int, *terms: tuple[Fraction | int, Number]) -> Number:
    """The constant plus each factor times its figure. It is exact if every figure is."""
    total = sum((factor * Fraction(number) for factor, number in terms), Fraction(constant))
    if all(isinstance(number, Fraction) for _, number in terms):
        return total
    error = sum(abs(float(factor)) * error_of(number) for factor, number in terms)
    return Approximate(float(total), error + EPSILON * (abs(total) + error))


def quotient(top: Number, bottom: Number) -> Number:
    """Divide one figure by another, which must surely be above zero. Errors carry over."""
    if isinstance(top, Fraction) and isinstance(bottom, Fraction):
        return top / bottom
    middle = Fraction(top) / Fraction(bottom)
    ends = (one / other for one in ends_of(top) for other in ends_of(bottom))
    error = float(max(abs(end - middle) for end in ends))
    return Approximate(float(middle), error + EPSILON * (abs(middle) + error))


def as_chance(number: Number) -> Number:
    """Bring a chance back within 0 to 1, where rounding has carried it just outside."""
    if isinstance(number, Fraction):
        return number
    return Approximate(min(max(number, 0.0), 1.0), number.error)


def supported_places(number: Number, places: int) -> int:
    """The most decimal places, up to `places`, at which the error cannot change a digit.

    It is below zero where even the units are in doubt.
    """
    low, high = ends_of(number)
    while round(low, places) != round(high, places):
        places -= 1
    return places


class _LongFraction(Fraction):
    """A fraction that prints as a float. Python refuses integers of over 4,300 digits."""

    def __repr__(self) -> str:
        return f"<Fraction, about {float(self)}>"

    __str__ = __repr__

    def __format__(self, spec: str, /) -> str:
        return super().__format__(spec) if spec else str(self)


def printable(figure: Any) -> Any:
    """The same figure, in a form that can be printed however long its fraction is."""
    is_long = isinstance(figure, Fraction) and figure.denominator.bit_length() > _LONGEST_PRINTED
    return _LongFraction(figure) if is_long else figure
