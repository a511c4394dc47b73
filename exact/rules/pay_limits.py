"""What a table does to a win before it pays: a cap, and rounding down to the least chip."""

from dataclasses import dataclass
from fractions import Fraction

from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_amount


@dataclass(frozen=True)
class PayLimits:
    """The largest win and the least chip, in money or in stakes. It is false if it has neither."""

    max_win: Fraction | None = None
    round_to: Fraction | None = None

    @classmethod
    def of(cls, max_win: Typed | None, round_to: Typed | None) -> "PayLimits":
        """Read the options of these names."""
        if max_win is None and round_to is None:
            return NO_LIMITS  # simulators ask for odds once a hand
        return cls(
            None if max_win is None else parse_amount(max_win, Option("max_win")),
            None if round_to is None else parse_amount(round_to, Option("round_to")),
        )

    def __bool__(self) -> bool:
        return bool(self.max_win or self.round_to)

    def in_stakes(self, stake: Fraction) -> "PayLimits":
        """These limits in money, as multiples of that stake."""
        max_win, round_to = self.max_win, self.round_to
        return PayLimits(max_win and max_win / stake, round_to and round_to / stake)

    def applied(self, win: Fraction) -> Fraction:
        """What is paid for a win. The cap comes first, since a capped win is paid in chips too."""
        if self.max_win:
            win = min(win, self.max_win)
        return win // self.round_to * self.round_to if self.round_to else win


NO_LIMITS = PayLimits()
