"""A rebate and a meter that are set for a whole game."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from exact.basics.errors import located
from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_share
from exact.rules.bet import Bet, parse_meter
from exact.rules.rebate import Rebate, parse_basis


@dataclass(frozen=True)
class HouseTerms:
    """What a game sets for all its bets. None leaves each bet its own."""

    rebate: Fraction | None = None
    rebate_on: str | None = None
    meter: Fraction | None = None

    def varied(self, rebate: Typed | None, rebate_on: str | None, meter: Typed | None) -> Self:
        """A copy with those of the three that are given."""
        with located(Option("rebate")):
            rate = self.rebate if rebate is None else parse_share(rebate, "rebate")
        with located(Option("rebate_on")):
            basis = self.rebate_on if rebate_on is None else parse_basis(rebate_on)
        with located(Option("meter")):
            return type(self)(rate, basis, self.meter if meter is None else parse_meter(meter))

    def applied(self, bet: Bet) -> Bet:
        """The bet on these terms."""
        if self.meter is not None and bet.meter is not None:
            bet = bet.vary(meter=self.meter)
        own = bet.rebate or Rebate(0)
        if self.rebate is not None or (self.rebate_on and bet.rebate):
            rate = own.rate if self.rebate is None else self.rebate
            bet = replace(bet, rebate=Rebate(rate, self.rebate_on or own.on))
        return bet
