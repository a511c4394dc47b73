"""What wagers come to on one coup."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import copysign, sqrt

from exact.long_run.steps import Steps
from exact.long_run.wagers import JointResult


@dataclass(frozen=True)
class OneCoup:
    """What the wagers come to together on one coup, in money. Every figure is exact.

    Attributes:
        distribution: The chance of each net result, the least first.
        ev, variance: Of the net result.
        outlay: The stakes and their fees.
        action: The mean outlay, which is less where a bet is not always offered.
        means: Each wager's own expected value, by its bet's name.
        covariances: By two bets' names, in the wagers' order. A name twice gives its variance.

    >>> coup = exact.risk({"banker": 100, "player": 100}).coup
    >>> list(coup.distribution), round(coup.correlations["banker", "player"], 3)
    ([Fraction(-5, 1), Fraction(0, 1)], -1.0)
    """

    distribution: Mapping[Fraction, Fraction]
    ev: Fraction
    variance: Fraction
    outlay: Fraction
    action: Fraction
    means: Mapping[str, Fraction]
    covariances: Mapping[tuple[str, str], Fraction]

    @classmethod
    def of(cls, joint: JointResult) -> "OneCoup":
        names = [wager.bet.name for wager in joint.wagers]
        distribution, (means, covariances) = joint.distribution(), joint.moments()
        steps = Steps.of(distribution)
        return cls(
            distribution=distribution,
            ev=steps.mean * steps.unit,
            variance=steps.variance * steps.unit**2,
            outlay=joint.outlay,
            action=joint.action,
            means=dict(zip(names, means, strict=True)),
            covariances={
                (names[one], names[other]): it for (one, other), it in covariances.items()
            },
        )

    def signed_squares(self) -> dict[tuple[str, str], Fraction | None]:
        """Each correlation's square, which is a fraction, with the correlation's sign."""
        squares = {}
        for (one, other), covariance in self.covariances.items():
            if one != other:
                both = self.covariances[one, one] * self.covariances[other, other]
                squares[one, other] = covariance * abs(covariance) / both if both else None
        return squares

    @property
    def correlations(self) -> dict[tuple[str, str], float | None]:
        """Of each two wagers, as floats. None where one of them always nets the same."""
        return {
            pair: None if it is None else copysign(sqrt(abs(it)), it)
            for pair, it in self.signed_squares().items()
        }
