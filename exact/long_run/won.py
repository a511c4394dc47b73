"""A bettor won this much: how unlikely is that?"""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, copysign, erfc, floor, sqrt

from exact.basics.approximate import Number, printable
from exact.basics.errors import InputError, located, quoted
from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_number, refuse_percentage
from exact.long_run.steps import Sum
from exact.long_run.tails import can_find_at_most, chance_at_most

_MOST_WON = 10**30


@dataclass(frozen=True)
class Won:
    """A net result, held against what the wagers should have brought.

    Attributes:
        amount: The result, in money. A loss is below zero.
        mean, variance: Of the net result of all the hands. Both are exact.
        chance: Of that result or a better one. It keeps its figures however small it is.
        chance_or_worse: Of that result or a worse one.

    >>> won = exact.risk(played="tie=100x80", won=10_000).won
    >>> round(won.z, 4), f"{float(won.chance):.4e}"
    (4.7199, '4.5954e-05')
    """

    amount: Fraction
    mean: Fraction
    variance: Fraction
    chance: Number
    chance_or_worse: Number

    @property
    def standard_deviation(self) -> float:
        return sqrt(self.variance)

    @property
    def signed_z_square(self) -> Fraction | None:
        """The square of `z`, which is a fraction, with the sign of `z`."""
        excess = self.amount - self.mean
        return excess * abs(excess) / self.variance if self.variance else None

    @property
    def z(self) -> float | None:
        """How many standard deviations above the mean it is. None if the result cannot vary."""
        square = self.signed_z_square
        return None if square is None else copysign(sqrt(abs(square)), square)

    @property
    def normal_chance(self) -> float | None:
        """What the normal curve gives for `chance`. It can be far out, and is for comparison."""
        return None if self.z is None else erfc(self.z / sqrt(2)) / 2

    @property
    def normal_chance_or_worse(self) -> float | None:
        return None if self.z is None else erfc(-self.z / sqrt(2)) / 2


def parse_won(typed: Typed) -> Fraction:
    with located(Option("won")):
        refuse_percentage(typed, "the net result in money, like 8000 or -500")
        if abs(amount := parse_number(typed)) > _MOST_WON:
            raise InputError(f"{quoted(typed)} is past the limit; give from -1e30 to 1e30")
    return amount


def _tails(total: Sum, amount: Fraction) -> list[tuple[Sum, int]]:
    """That result or better, and that or worse: each as a sum, and a place for it to be at most."""
    return [(total.negated(), -ceil(amount / total.unit)), (total, floor(amount / total.unit))]


def can_weigh(total: Sum, amount: Fraction) -> bool:
    """Whether `weighed` is sure to manage."""
    return all(can_find_at_most(*tail) for tail in _tails(total, amount))


def weighed(total: Sum, amount: Fraction) -> Won:
    """Raises TooMuchWork if it is past the limits."""
    better, worse = (printable(chance_at_most(*tail)) for tail in _tails(total, amount))
    return Won(amount, total.mean * total.unit, total.variance * total.unit**2, better, worse)
