"""What playing a session finds, whichever method plays it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from exact.basics.approximate import Number, linear, printable
from exact.long_run.absorbing import AbsorbingChain
from exact.long_run.spreads import Spread
from exact.long_run.terms_of_play import TermsOfPlay

RUIN, STOP_LOSS, GOAL, PLAYED_ON = "ruin", "stop_loss", "goal", "played_on"

# How long play lasts: the chance of each number of coups, or a chain that can be solved for it.
Lengths = Mapping[int, float] | AbsorbingChain | None


@dataclass(frozen=True)
class Ending:
    """One way in which play can end: at ruin, the stop-loss or the goal, or with the last hand.

    Attributes:
        chance: That play ends so.
        mean: The mean net result of the bettors who end so. None if too few do to tell.
        mean_bankroll: The money that they then hold, on average. Also None with no bankroll.

    >>> ruined = exact.risk({"player": 10}, 200, bankroll=1000, system="martingale").endings["ruin"]
    >>> round(ruined.chance, 3), round(ruined.mean_bankroll)
    (0.633, 404)
    """

    chance: Number
    mean: Number | None
    mean_bankroll: Number | None

    @classmethod
    def of(
        cls, chance: Number, mean_place: Number | None, unit: Fraction, bankroll: Fraction | None
    ) -> "Ending":
        """`mean_place` is the mean net result in `unit`s of money."""
        if mean_place is None:
            return cls(printable(chance), None, None)
        held = None if bankroll is None else linear(bankroll, (unit, mean_place))
        return cls(*map(printable, (chance, linear(0, (unit, mean_place)), held)))


def ways_of_ending(terms: TermsOfPlay) -> list[str]:
    """The ways in which play on these terms can end. None are listed if nothing stops it early."""
    asked = {RUIN: terms.bankroll, STOP_LOSS: terms.stop_loss, GOAL: terms.goal}
    ways = [way for way, amount in asked.items() if amount is not None]
    return [*ways, PLAYED_ON] if ways and terms.hands else ways


@dataclass(frozen=True)
class Figures:
    """The figures of a session. A mean is None where play may go on for ever.

    Attributes:
        spread: Where play ends, in `unit`s of money that are `spacing` apart.
        ahead_level_behind: The chances that the net result ends above, at and below zero.
        coups, wagered, mean: The mean number of coups, money wagered and net result.
    """

    spread: Spread | None
    unit: Fraction
    spacing: int
    ahead_level_behind: tuple[Number, Number, Number]
    coups: Number | None
    wagered: Number | None
    mean: Number | None
    endings: Mapping[str, Ending] = field(default_factory=dict)
    lengths: Lengths = None
