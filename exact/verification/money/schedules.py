"""What each bet pays on a stake of 1, in the terms that the log uses."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.engine.payouts import BetValue, table_lines
from exact.engine.schemes import Line
from exact.engine.struck_faces import Multiplier
from exact.pricing.odds import odds
from exact.rules.bet import Bet, net_of, win_of
from exact.verification.fair_game import FairGame

# What a log writes for a stake of 1, from the net win.
CONVENTIONS: dict[str, Callable[[Any], Any]] = {
    "net": lambda net: net,
    "gross": lambda net: net + 1,
    "winnings": lambda net: net * (net > 0),
}


@dataclass(frozen=True, eq=False)
class Schedule:
    """A bet's pay table. Each *line* is one way that it can end: a row, with any multiplier.

    `shown` is the bet without any fee or rebate that the log's payouts leave out.
    `outlay` is what a logged stake of 1 costs the bettor: more than 1 where a fee comes on top.
    """

    bet: Bet
    shown: Bet
    outlay: Fraction
    value: BetValue | None  # on a full shoe; None where that is too much work
    max_win: Fraction | None = None  # in money; `nets` leave it out, and `capped` applies it

    @cached_property
    def lines(self) -> list[Line]:
        if self.value is None:
            return [(row, 1) for row in range(len(self.bet.nets))]
        return [(row, multiplier) for row, multiplier, _ in table_lines(self.value)]

    @cached_property
    def wins(self) -> list[Fraction]:
        """For each line: above 0 for a win, and 0 for a push, whatever the fee."""
        return [win_of(self.bet, *line) for line in self.lines]

    @cached_property
    def nets(self) -> list[Fraction]:
        return [self.outlay * net_of(self.shown, win) for win in self.wins]

    @cached_property
    def floats(self) -> Array:
        return np.array(self.nets, dtype=float)

    @cached_property
    def levels(self) -> list[Fraction]:
        """The different nets, the least first."""
        return sorted(set(self.nets))

    @cached_property
    def level_of_line(self) -> Array:
        places = {net: at for at, net in enumerate(self.levels)}
        return np.array([places[net] for net in self.nets])

    @cached_property
    def chances(self) -> Array:
        """Of each level, on a full shoe."""
        assert self.value is not None
        by_line = [count / self.value.deals for _, _, count in table_lines(self.value)]
        return np.bincount(self.level_of_line, by_line)

    @cached_property
    def spread(self) -> float:
        """The standard deviation."""
        levels = np.array(self.levels, dtype=float)
        return float(np.sqrt(self.chances @ (levels - self.chances @ levels) ** 2))

    @cached_property
    def capped_win(self) -> tuple[Fraction, Fraction]:
        """What a wager nets if its win is capped: a share of its stake, and a fixed sum.

        The share is any rebate, less any fee. A net is linear in what is paid, which gives both.
        """
        assert self.max_win
        bet = self.shown.with_commission(0)
        at_one, at_two = (net_of(bet, Fraction(paid)) for paid in (1, 2))
        slope = at_two - at_one
        return self.outlay * (at_one - slope), slope * (1 + bet.fee) * self.max_win

    def capped(self, nets: Array, stakes: Array) -> Array:
        """Those nets for a stake of 1, cut to what the table's cap leaves on such stakes."""
        if not self.max_win:
            return nets
        share, fixed = map(float, self.capped_win)
        return np.asarray(np.fmin(nets, share + fixed / stakes))

    @property
    def hidden_terms(self) -> list[str]:
        return [it for it in ("fee", "rebate") if getattr(self.bet, it) != getattr(self.shown, it)]

    def places_of(self, allowed: Collection[tuple[int, Multiplier | None]]) -> Array:
        found = (
            at for at, it in enumerate(self.lines) if it in allowed or (it[0], None) in allowed
        )
        return np.fromiter(found, int)

    def nearest(
        self, places: Array, ratios: Array, stakes: Array, convention: str
    ) -> tuple[Array, Array]:
        """For each payout on a stake of 1: the nearest line among `places`, and how near."""
        written = CONVENTIONS[convention](self.floats[places])
        order = np.argsort(written)
        middles = (written[order][1:] + written[order][:-1]) / 2
        chosen = order[np.searchsorted(middles, np.nan_to_num(ratios))]

        def gaps(choices: Array) -> Array:
            nets = self.capped(self.floats[places][choices], stakes)
            return np.asarray(abs(CONVENTIONS[convention](nets) - ratios))

        if self.max_win:  # a capped payout may lie nearest to a line that pays less than the cap
            chosen = np.where(gaps(order[-1:]) < gaps(chosen), order[-1], chosen)
        return places[chosen], gaps(chosen)


def schedules_of(fair: FairGame, bet: Bet) -> list[Schedule]:
    """Each way that a log may account for the bet's fee and rebate, the fullest first."""
    try:
        value = odds(fair.shoe, fair.game, bet=bet).bets[bet.name]
    except InputError:  # past the limit of work
        value = None
    shown = dict.fromkeys(
        replace(bet, fee=fee, rebate=rebate)
        for fee in (bet.fee, Fraction(0))
        for rebate in (bet.rebate, None)
    )
    return [
        Schedule(bet, each, outlay, value, fair.max_win)
        for each in shown
        for outlay in dict.fromkeys([1 + each.fee, Fraction(1)])
    ]
