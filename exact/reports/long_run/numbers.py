"""Chances and money as these reports write them, with no digit that an error could change."""

from collections.abc import Iterable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, Context, Decimal
from fractions import Fraction
from math import floor, log10

from exact.basics.approximate import (
    Approximate,
    Number,
    ends_of,
    linear,
    quotient,
    supported_places,
)
from exact.basics.numbers import decimal_text, percent_text
from exact.long_run.risk import Risk
from exact.reports.cells import USUAL_PLACES, Figure, Rounding

_ROUGH_FIGURES = 3
_LARGEST_WRITTEN_OUT = 10**12


def bound_text(error: float) -> str:
    """An error bound, rounded up to one significant figure."""
    return f"{Context(1, ROUND_CEILING).plus(Decimal(error)):f}"


def chance_text(chance: Number, rounding: Rounding) -> str:
    """A chance as a percentage."""
    shown = rounding.percent(chance).text
    if isinstance(chance, Approximate) or 0 < chance < 1:
        # Say so where a chance that may not be nil or certain is rounded to one of those.
        places = len(shown.partition(".")[2].rstrip("%"))
        least = Fraction(1, 100 * 10**places)
        if shown == percent_text(Fraction(0), places):
            return f"less than {percent_text(least, places)}"
        if shown == percent_text(Fraction(1), places):
            return f"more than {percent_text(1 - least, places)}"
    return shown


def money(risk: Risk, amount: Number | None, rounding: Rounding, usual: int = 2) -> Figure:
    """An amount of money, with more places where a stake is below 1."""
    smallest = min(wager.stake for wager in risk.wagers)
    return rounding.decimal(amount, usual + max(-floor(log10(smallest)), 0))


def size_of(number: Number) -> Number:
    """Like `abs`, which would drop the error of an approximate number."""
    return linear(0, (1 if number > 0 else -1, number))


def gain(risk: Risk, amount: Number, rounding: Rounding) -> str:
    """A net result in words, like "a loss of 84.63"."""
    if not amount:
        return "zero"
    size = money(risk, size_of(amount), rounding)
    return f"a {'win' if amount > 0 else 'loss'} of {size}"


def span(ends: Iterable[Figure]) -> str:
    """ "Low to high". Where an end is itself a range, its outer side is given."""
    low, high = ends
    return f"{low.text.split(' to ')[0]} to {high.text.split(' to ')[-1]}"


def json_decimal(number: Number | None, rounding: Rounding) -> str | None:
    """A decimal with no digit that its error could change: "0.4752", or even "123e2"."""
    if number is None:
        return None
    places = supported_places(number, rounding.places(USUAL_PLACES))
    if places < 0:
        return f"{round(Fraction(number) / 10**-places)}e{-places}"
    return decimal_text(Fraction(number), places)


def significant(number: Number, figures: int) -> Decimal | None:
    """To so many significant figures, or fewer if its error could change one. None if all could."""
    for kept in range(figures, 0, -1):
        context = Context(kept, Emin=MIN_EMIN, Emax=MAX_EMAX)
        low, high = (context.divide(*end.as_integer_ratio()) for end in ends_of(number))
        if low == high:
            return low
    return None


def roughly(number: Number, figures: int = _ROUGH_FIGURES) -> str | None:
    """To a few figures, for a sentence: "403", "21,800" or "6.12e+16". None if it is too unsure."""
    if (rounded := significant(number, figures)) is None:
        return None
    return f"{rounded:,f}" if abs(rounded) < _LARGEST_WRITTEN_OUT else f"{rounded:e}"


def one_in(chance: Number, figures: int = _ROUGH_FIGURES) -> str | None:
    """The N of "1 in N". None if the chance may be zero."""
    return roughly(quotient(Fraction(1), chance), figures) if ends_of(chance)[0] > 0 else None
