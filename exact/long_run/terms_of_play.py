"""What is asked about the wagers, which method answers it, and what to change if none can."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, log10

from exact.basics.errors import InputError, located, quoted
from exact.basics.messages import Message, Option, joined
from exact.basics.numbers import Typed, exact_text, parse_confidence, parse_share, parse_whole
from exact.long_run.barriers import Barriers, Ending
from exact.long_run.endless import can_play_on, play_on
from exact.long_run.limited_play import can_play, play
from exact.long_run.steps import Steps, TooMuchWork
from exact.long_run.sums import can_sum, sum_of
from exact.long_run.wagers import JointResult, Wager, parse_money

MAX_HANDS = 10**9
USUAL_CONFIDENCE = "95%"
CHARTED_TAIL = Fraction(1, 1000)


def parse_hands(typed: object) -> int:
    return parse_whole(typed, 1, MAX_HANDS)


@dataclass(frozen=True)
class TermsOfPlay:
    """How long the bettor plays, and what stops the play."""

    hands: int | None
    bankroll: Fraction | None
    goal: Fraction | None
    loss_rebate: Fraction | None
    confidence: Fraction

    @classmethod
    def of(
        cls,
        hands: int | str | None,
        bankroll: Typed | None,
        goal: Typed | None,
        loss_rebate: Typed | None,
        confidence: Typed,
    ) -> "TermsOfPlay":
        with located(Option("hands")):
            coups = None if hands is None else parse_hands(hands)
        start = None if bankroll is None else parse_money(bankroll, Option("bankroll"))
        target = None if goal is None else parse_money(goal, Option("goal"))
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
        if coups is None and start is None:
            coups = 1
        return cls(coups, start, target, rebate, level)

    @property
    def tail(self) -> Fraction:
        """The chance beyond each end of the band."""
        return (1 - self.confidence) / 2

    @property
    def _least_tail(self) -> float:
        return float(min(self.tail, CHARTED_TAIL))

    def barriers(self, steps: Steps, outlay: Fraction) -> Barriers | None:
        if self.bankroll is None:
            return None
        return Barriers.of(steps.unit, outlay, self.bankroll, self.goal)

    def is_within_limits(self, joint: JointResult) -> bool:
        steps = Steps.of(joint.distribution())
        if (barriers := self.barriers(steps, joint.outlay)) is None:
            return can_sum(steps, self.hands or 1, self._least_tail)
        if not barriers.allow(0):
            return False
        return can_play(steps, barriers, self.hands) if self.hands else can_play_on(steps, barriers)

    def ending(self, joint: JointResult, steps: Steps) -> Ending:
        """Play the wagers on these terms, by whichever method serves."""
        barriers = self.barriers(steps, joint.outlay)
        with located(Option("bankroll")):
            if barriers and not barriers.allow(0):
                outlay = exact_text(joint.outlay)
                raise InputError(f"it does not cover the wagers; give {outlay} or more")
        try:
            if barriers is None:
                coups = self.hands or 1
                return Ending(sum_of(steps, coups, self._least_tail), Fraction(coups))
            return play(steps, barriers, self.hands) if self.hands else play_on(steps, barriers)
        except TooMuchWork:
            raise InputError(
                f"the stakes, pays and prices make results come in units of "
                f"{exact_text(steps.unit)}, and play ranges over so many that it is past the limit "
                "of work; ",
                joined(", or ", self._remedies(joint)),
            ) from None

    def _remedies(self, joint: JointResult) -> Iterator[Message]:
        """Suggest changes that bring the work within its limits. Each has been tried."""
        for figures in (3, 2, 1):
            wagers = tuple(Wager(it.bet, _rounded(it.stake, figures)) for it in joint.wagers)
            if self.is_within_limits(replace(joint, wagers=wagers)):
                stakes = [f"{it.bet.name}={exact_text(it.stake)}" for it in wagers]
                yield "give rounder stakes, such as ", Option("wager", stakes)
                break
        if self.bankroll and not self.hands and not self.goal:
            for goal in (self.bankroll * times for times in (100, 10, 2)):
                if replace(self, goal=goal).is_within_limits(joint):
                    yield "give ", Option("goal", exact_text(goal))
                    break
        fewer = (times * 10**power for power in range(8, -1, -1) for times in (5, 2, 1))
        for hands in fewer:
            is_fewer = hands < (self.hands or MAX_HANDS)
            if is_fewer and replace(self, hands=hands).is_within_limits(joint):
                yield "give ", Option("hands", hands)
                break


def _rounded(stake: Fraction, figures: int) -> Fraction:
    return round(stake, figures - 1 - floor(log10(stake)))
