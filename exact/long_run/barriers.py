"""What stops a bettor with flat stakes, and where the play finishes."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from exact.basics.approximate import Number
from exact.long_run.figures import RUIN, STOP_LOSS, Lengths
from exact.long_run.spreads import Counted, Listed
from exact.long_run.terms_of_play import TermsOfPlay


@dataclass(frozen=True)
class Barriers:
    """Play goes on from `low` to `high` units of net result. With no goal, there is no `high`.

    Play that stops at the place `stop_loss` or below has reached the stop-loss. Any other play
    that stops below `low` is ruined.
    """

    low: int
    high: int | None
    stop_loss: int | None = None

    @classmethod
    def of(cls, unit: Fraction, outlay: Fraction, terms: TermsOfPlay) -> "Barriers":
        stop_loss, high = terms.stop_loss_place(unit), None
        lows = [] if stop_loss is None else [stop_loss + 1]
        if terms.bankroll is not None:
            lows.append(ceil((outlay - terms.bankroll) / unit))
            if terms.goal is not None:
                high = ceil((terms.goal - terms.bankroll) / unit) - 1
        return cls(max(lows), high, stop_loss)

    @property
    def places(self) -> int | None:
        """At how many net results play goes on. None where there is no goal."""
        return None if self.high is None else self.high - self.low + 1

    def allow(self, place: int) -> bool:
        """Whether play goes on at that net result."""
        return self.low <= place and (self.high is None or place <= self.high)

    def stops_below(self, lowest_step: int) -> dict[str, range]:
        """The places at which a step down can stop the play, by the way in which it then ends."""
        lowest = self.low + min(lowest_step, 0)
        ruined = lowest if self.stop_loss is None else max(lowest, self.stop_loss + 1)
        return {STOP_LOSS: range(lowest, ruined), RUIN: range(ruined, self.low)}


@dataclass(frozen=True)
class Finish:
    """Where play finishes, and after how many coups.

    Attributes:
        spread: None if play never stops, or if where it lands is past the limit of work. If play
            may go on for ever, only the places below the barriers mean anything.
        coups: Their mean number. None if that is infinite.
        ever_stops: For play with neither a goal nor a last coup, the chance that it stops at all.
    """

    spread: Counted | Listed | None
    coups: Number | None
    lengths: Lengths = None
    ever_stops: Number | None = None
