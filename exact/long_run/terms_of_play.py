"""How long the bettor plays, and what stops the play."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from exact.basics.errors import InputError, located, quoted
from exact.basics.messages import Option
from exact.basics.numbers import Typed, exact_text, parse_confidence, parse_share, parse_whole
from exact.long_run.wagers import parse_money

MAX_HANDS = 10**9
USUAL_CONFIDENCE = "95%"
CHARTED_TAIL = Fraction(1, 1000)


def parse_hands(typed: object) -> int:
    return parse_whole(typed, 1, MAX_HANDS)


@dataclass(frozen=True)
class TermsOfPlay:
    """The options of these names, read. With no `hands`, play goes on until something stops it."""

    hands: int | None
    bankroll: Fraction | None
    goal: Fraction | None
    stop_loss: Fraction | None
    loss_rebate: Fraction | None
    confidence: Fraction

    @classmethod
    def of(
        cls,
        hands: int | str | None,
        bankroll: Typed | None,
        goal: Typed | None,
        stop_loss: Typed | None,
        loss_rebate: Typed | None,
        confidence: Typed,
    ) -> "TermsOfPlay":
        with located(Option("hands")):
            coups = None if hands is None else parse_hands(hands)
        start = None if bankroll is None else parse_money(bankroll, Option("bankroll"))
        target = None if goal is None else parse_money(goal, Option("goal"))
        most_lost = None if stop_loss is None else parse_money(stop_loss, Option("stop_loss"))
        if target is not None and start is None:
            raise InputError(
                Option("goal"),
                " needs a bankroll to start from; give one with ",
                Option("bankroll"),
            )
        with located(Option("goal")):
            if target is not None and start is not None and target <= start:
                raise InputError(
                    f"{quoted(goal)} is no more than the bankroll; the goal is what the bettor "
                    f"holds in all, so to win that much give {exact_text(start + target)}"
                )
        with located(Option("loss_rebate")):
            rebate = None if loss_rebate is None else parse_share(loss_rebate, "rebate")
        with located(Option("confidence")):
            level = parse_confidence(confidence)
        if coups is None and start is None and most_lost is None:
            coups = 1
        return cls(coups, start, target, most_lost, rebate, level)

    @property
    def tail(self) -> Fraction:
        """The chance beyond each end of the band."""
        return (1 - self.confidence) / 2

    @property
    def least_tail(self) -> float:
        """No quantile is asked for nearer to either end than this."""
        return float(min(self.tail, CHARTED_TAIL))

    @property
    def can_stop(self) -> bool:
        """Whether anything but the number of hands ends the play."""
        return self.bankroll is not None or self.stop_loss is not None

    def stop_loss_place(self, unit: Fraction) -> int | None:
        """The highest net result, in those units of money, that has reached the stop-loss."""
        return None if self.stop_loss is None else floor(-self.stop_loss / unit)
