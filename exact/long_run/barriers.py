"""What stops a bettor who has a bankroll, and how the play can end."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from exact.basics.approximate import Number
from exact.long_run.spreads import Spread


@dataclass(frozen=True)
class Barriers:
    """Play goes on from `low` to `high` units of net result. With no goal, there is no `high`."""

    low: int
    high: int | None

    @classmethod
    def of(
        cls, unit: Fraction, outlay: Fraction, bankroll: Fraction, goal: Fraction | None
    ) -> "Barriers":
        high = None if goal is None else ceil((goal - bankroll) / unit) - 1
        return cls(ceil((outlay - bankroll) / unit), high)

    @property
    def places(self) -> int | None:
        """At how many net results play goes on. None where there is no goal."""
        return None if self.high is None else self.high - self.low + 1

    def allow(self, place: int) -> bool:
        """Whether play goes on at that net result."""
        return self.low <= place and (self.high is None or place <= self.high)


@dataclass(frozen=True)
class Ending:
    """Where play ends, and after how many coups.

    `coups` is their mean, or None if that is infinite. With no spread, ruin is the only end.
    """

    spread: Spread | None
    coups: Number | None
    ruin: Number | None = None  # where the spread does not give it
