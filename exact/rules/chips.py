"""Promotional chips: what one hand does to a chip, and what cash it brings.

A chip is staked again and again until the house has taken it. So if a hand takes a share t of the
chip on average, the chip lasts 1/t hands, and is worth 1/t times the mean cash of one hand.
"""

from dataclasses import dataclass
from fractions import Fraction

from exact.basics.errors import InputError, check_switch, located, unknown
from exact.basics.messages import Option
from exact.rules.bet import Bet, net_of, paid_for
from exact.rules.names import name_key
from exact.rules.pay_limits import PayLimits
from exact.rules.rebate import BASES

FREE_BET, MATCH_PLAY, DEAD = KINDS = ("free-bet", "match-play", "dead")
ROLLING_BASIS = "losses"  # a dead chip is lost once, so its commission is paid once
_OTHER_NAMES = {"dead-chip": DEAD, "rolling": DEAD, "non-negotiable": DEAD, "matchplay": MATCH_PLAY}


@dataclass(frozen=True)
class Chip:
    """A chip with a face value of 1. Each method takes `win`, what the felt pays on one hand."""

    kind: str
    lost_on_push: bool = False

    @classmethod
    def of(cls, chip: str | None, lost_on_push: bool) -> "Chip | None":
        """Read the options of these names."""
        check_switch("lost_on_push", lost_on_push)
        if chip is None:
            if lost_on_push:
                raise InputError(
                    Option("lost_on_push"),
                    " is about a promotional chip; name one, as with ",
                    Option("chip", FREE_BET),
                )
            return None
        name = name_key(str(chip))
        with located(Option("chip")):
            if (kind := _OTHER_NAMES.get(name, name)) not in KINDS:
                raise unknown("kind of chip", chip, KINDS)
        return cls(kind, bool(lost_on_push))

    def share_taken(self, win: Fraction) -> Fraction:
        """How much of the chip the house takes."""
        if win == 0:
            return Fraction(1 if self.lost_on_push else 0)
        if self.kind == DEAD:
            return -win if win < 0 else Fraction(0)
        return Fraction(1)

    def cash(self, win: Fraction, bet: Bet, limits: PayLimits) -> Fraction:
        """The cash that the bettor gains. Any fee is paid in cash."""
        on_the_chip = max(paid_for(bet, win, limits), Fraction(0)) - bet.fee
        if self.kind != MATCH_PLAY:
            return on_the_chip
        on_the_cash_stake = net_of(bet, win, limits) * (1 + bet.fee)
        return on_the_chip + on_the_cash_stake

    def rolled(self, win: Fraction, bet: Bet, limits: PayLimits) -> Fraction:
        """What a rolling commission is paid on: the bet's basis for rebates, or else the loss.

        A push that takes the chip counts as a loss.
        """
        if win == 0 and self.lost_on_push:
            win = Fraction(-1)
        basis = BASES[bet.rebate.on if bet.rebate else ROLLING_BASIS]
        return Fraction(basis(paid_for(bet, win, limits), win == 0))
