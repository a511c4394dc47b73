"""The one way in to counting: from bets and shoes to a distribution over what each bet can pay."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.engine.kernel import Evaluate
from exact.engine.payouts import BetValue
from exact.engine.tallies import batch_tallies, is_quick, tallies, why_not_asked
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.position import Position

# Floats this close to zero are worked out again in integers before their sign is trusted.
_DOUBTFUL = 1e-9


def why_not(bet: Bet, position: Position) -> str | None:
    """Why the bet cannot be valued in this position, if it cannot."""
    return why_not_asked(bet.conditions.which_row, position)


def check_countable(bet: Bet, position: Position) -> None:
    if reason := why_not(bet, position):
        raise InputError(f"bet {quoted(bet.name)} {reason}")


def bet_values(position: Position, bets: Sequence[Bet]) -> list[BetValue]:
    """For one shoe."""
    values = []
    asked = tuple([bet.conditions.which_row for bet in bets])
    for bet, (by_event, deals) in zip(bets, tallies(position, asked), strict=True):
        counts = [0] * len(bet.nets)
        for (row,), count in by_event.items():
            counts[row] = count
        values.append(BetValue(bet, tuple(counts), deals))
    return values


@dataclass(frozen=True, eq=False)
class BatchValue:
    """For each net win on a stake of 1, its deals in each of many shoes. Others are unfinished."""

    counts: Mapping[Fraction, Array]
    deals: Array

    def exact_evs(self, rows: Array | slice = slice(None)) -> tuple[Array, Array]:
        """Numerators and denominators, as Python integers."""
        scale = lcm(*(net.denominator for net in self.counts))
        deals = self.deals[rows].astype(object)
        wins = (int(net * scale) * count[rows].astype(object) for net, count in self.counts.items())
        return sum(wins, np.zeros_like(deals)), deals * scale

    def evs(self) -> Array:
        """As floats, for averaging; the sign of each is exact."""
        wins = (float(net) * count.astype(float) for net, count in self.counts.items() if net)
        evs: Array = sum(wins, np.zeros(len(self.deals))) / self.deals.astype(float)
        if len(doubtful := np.flatnonzero(abs(evs) < _DOUBTFUL)):
            evs[doubtful] = np.divide(*self.exact_evs(doubtful))
        return evs


def is_batched(game: Game, bet: Bet) -> bool:
    """Whether `batch_values` is quick for it."""
    return is_quick(game, bet.conditions.which_row)


def batch_values(
    game: Game, bets: Sequence[Bet], shoes: Array, evaluate: Evaluate
) -> list[BatchValue]:
    """For rows of checked counts, in the detail that the bets need or finer."""
    values = []
    asked = tuple(bet.conditions.which_row for bet in bets)
    for bet, found in zip(bets, batch_tallies(game, asked, shoes, evaluate), strict=True):
        counts: dict[Fraction, Any] = defaultdict(int)
        for (row,), count in found.counts.items():
            counts[bet.nets[row]] += count
        values.append(BatchValue(dict(counts), found.deals))
    return values
