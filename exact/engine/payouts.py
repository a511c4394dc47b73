"""The payout layer: counts of deals become exact values per bet."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul

from exact.basics.numbers import exact_text
from exact.basics.results import Result
from exact.rules.bet import Bet, net_of, win_of
from exact.rules.chips import DEAD, Chip
from exact.rules.pay_limits import NO_LIMITS, PayLimits


@dataclass(frozen=True)
class ReturnLine:
    """One line of a return table: an event, what it nets when all is paid, and its chance.

    >>> line = exact.odds().bets["banker"].return_table[0]
    >>> line.event, line.pays, line.combinations
    ('Banker wins', Fraction(19, 20), 2292252566437888)
    """

    event: str
    pays: Fraction
    combinations: int
    probability: Fraction

    @property
    def contribution(self) -> Fraction:
        """Its share of the expected value."""
        return self.pays * self.probability


@dataclass(frozen=True, repr=False)
class BetValue(Result):
    """What a stake of 1 on a bet is worth. Its figures are exact fractions.

    Attributes:
        bet: The bet.
        counts: The deals that each row decides, and then those that no row does.
        deals: All the deals in which the bet is offered. Where dice or multipliers have a say, each
            deal counts once for every equally likely way that they can fall.
        offer_rate: How often the bet is offered. Every other figure is given that it is.
        chip: The promotional chip that `chip_value` and the like are about, if one was named.

    >>> value = exact.odds(bet="player-pair").bets["player-pair"]
    >>> value.house_edge, value.hit_rate
    (Fraction(43, 415), Fraction(31, 415))
    """

    bet: Bet
    counts: tuple[int, ...]
    deals: int
    offer_rate: Fraction = Fraction(1)
    multiplied: tuple[tuple[int, Fraction | int, int], ...] = ()  # row, multiplier and count
    limits: PayLimits = NO_LIMITS  # in stakes
    chip: Chip | None = None

    @property
    def unfinished(self) -> int:
        """Deals that run out of cards, which push."""
        return self.deals - sum(self.counts)

    def _moment(self, power: int) -> Fraction:
        if self.multiplied or self.limits or self.bet.fee or self.bet.rebate:
            sums = (line.pays**power * line.combinations for line in self.return_table)
            return sum(sums, Fraction(0)) / self.deals
        # Summed in integers over one denominator: adding Fractions is many times slower.
        scale, nets = self.bet.whole_nets
        weights = nets if power == 1 else [net**power for net in nets]
        return Fraction(sum(map(mul, weights, self.counts)), self.deals * scale**power)

    @property
    def ev(self) -> Fraction:
        """The expected net win, pushes included."""
        return self._moment(1)

    @property
    def house_edge(self) -> Fraction:
        return -self.ev

    @property
    def house_edge_resolved(self) -> Fraction | None:
        """The edge per bet that does not push; None where every bet does."""
        return self.house_edge / (1 - self.push_rate) if self.push_rate < 1 else None

    @property
    def return_to_player(self) -> Fraction:
        return 1 + self.ev

    @property
    def hit_rate(self) -> Fraction:
        """The chance of a win."""
        return Fraction(sum(self.counts[row] for row in self.bet.paying_rows), self.deals)

    @property
    def push_rate(self) -> Fraction:
        pushes = sum(count for row, count in enumerate(self.counts) if win_of(self.bet, row) == 0)
        return Fraction(pushes + self.unfinished, self.deals)

    @property
    def true_odds(self) -> Fraction | None:
        """Losses for each win, pushes aside; None where it cannot win."""
        return (1 - self.push_rate) / self.hit_rate - 1 if self.hit_rate else None

    @property
    def variance(self) -> Fraction:
        return self._moment(2) - self.ev**2

    @property
    def standard_deviation(self) -> float:
        """The one inexact figure, since a root is no fraction. Reports round from `variance`."""
        return float(self.variance**0.5)

    @property
    def favours_bettor(self) -> bool:
        return self.ev > 0

    def _mean(self, of_win: Callable[[Fraction], Fraction]) -> Fraction:
        """The mean of anything that depends only on what the felt pays."""
        total = of_win(Fraction(0)) * self.unfinished
        for row, multiplier, count in table_lines(self):
            total += of_win(win_of(self.bet, row, multiplier)) * count
        return total / self.deals

    @property
    def chip_coups(self) -> Fraction | None:
        """How many hands the chip lasts on average; None if it is never taken."""
        taken = self._mean(self.chip.share_taken) if self.chip else 0
        return 1 / Fraction(taken) if taken else None

    @property
    def chip_value(self) -> Fraction | None:
        """The cash that the chip is worth, for a face value of 1."""
        chip, coups = self.chip, self.chip_coups
        if chip is None or coups is None:
            return None
        return coups * self._mean(lambda win: chip.cash(win, self.bet, self.limits))

    def _dead_chip(self) -> tuple[Fraction, Fraction] | None:
        """What the house wins from one dead chip, and the amount that commission is paid on."""
        chip, coups, worth = self.chip, self.chip_coups, self.chip_value
        if chip is None or chip.kind != DEAD or coups is None or worth is None:
            return None
        return 1 - worth, coups * self._mean(lambda win: chip.rolled(win, self.bet, self.limits))

    @property
    def break_even_commission(self) -> Fraction | None:
        """The rolling commission at which the house gains nothing by selling a dead chip."""
        if (found := self._dead_chip()) is None:
            return None
        won, rolled = found
        return won / rolled

    @property
    def house_keeps(self) -> Fraction | None:
        """The share of a dead chip's price that the house keeps, after any rebate."""
        if (found := self._dead_chip()) is None:
            return None
        won, rolled = found
        return won - (self.bet.rebate.rate * rolled if self.bet.rebate else 0)

    @property
    def distribution(self) -> dict[Fraction, Fraction]:
        """The chance of each net win that can happen, the least first."""
        chances: dict[Fraction, Fraction] = defaultdict(Fraction)
        for line in self.return_table:
            chances[line.pays] += line.probability
        return {net: chance for net, chance in sorted(chances.items()) if chance}

    @cached_property
    def return_table(self) -> tuple[ReturnLine, ...]:
        lines = []
        for row, multiplier, count in table_lines(self):
            own = self.bet.rows[row] if row < len(self.bet.rows) else None
            event = (own.label or own.when) if own else "anything else"
            if own and own.multiplier:
                event += f", times {exact_text(Fraction(multiplier))}"
            lines.append(
                (event, net_of(self.bet, win_of(self.bet, row, multiplier), self.limits), count)
            )
        if self.unfinished:
            lines.append(("unfinished", net_of(self.bet, Fraction(0)), self.unfinished))
        return tuple(ReturnLine(*line, Fraction(line[2], self.deals)) for line in lines)


def table_lines(value: BetValue) -> Sequence[tuple[int, Fraction | int, int]]:
    """The row, the total multiplier and the count of each line of its return table."""
    return value.multiplied or [(row, 1, count) for row, count in enumerate(value.counts)]


def table_wins(value: BetValue) -> list[Fraction]:
    """What the felt says that each of those lines wins."""
    return [win_of(value.bet, row, multiplier) for row, multiplier, _ in table_lines(value)]
