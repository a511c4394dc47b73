"""The exact value of a bet in each of many shoes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm

import numpy as np

from exact.basics.arrays import Array
from exact.engine.kernel import deals_of
from exact.engine.matches import as_pair_bet
from exact.engine.polynomial import Polynomial
from exact.engine.walk import walk
from exact.rules.bet import Bet
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.game import Game
from exact.rules.position import known_values

# Floats this close to zero are worked out again in integers before their sign is trusted.
_DOUBTFUL = 1e-9

Evaluate = Callable[[Polynomial, Array], Array]


@dataclass(frozen=True, eq=False)
class Returns:
    """`counts` has a row a shoe, and a column for each amount that a stake of 1 can bring back."""

    amounts: Sequence[Fraction]
    counts: Array
    deals: Array

    def exact_evs(self, rows: Array | slice = slice(None)) -> tuple[Array, Array]:
        """Numerators and denominators, as Python integers."""
        scale = lcm(*(amount.denominator for amount in self.amounts))
        weights = np.array([int(amount * scale) for amount in self.amounts], dtype=object)
        whole = self.deals[rows].astype(object) * scale
        return self.counts[rows].astype(object) @ weights - whole, whole

    def evs(self) -> Array:
        """As floats, for averaging; the sign of each is exact."""
        back = np.zeros(len(self.deals))
        for amount, counts in zip(self.amounts, self.counts.T, strict=True):
            back += float(amount) * counts.astype(float)
        evs: Array = back / self.deals.astype(float) - 1
        if len(doubtful := np.flatnonzero(abs(evs) < _DOUBTFUL)):
            evs[doubtful] = np.divide(*self.exact_evs(doubtful))
        return evs


def coarsened(shoes: Array, detail: Detail) -> Array:
    """Counts by card or by rank, as counts in no more than that detail."""
    if shoes.shape[1] == len(CARD_KINDS[Detail.CARD]) and detail < Detail.CARD:
        shoes = shoes.reshape(-1, 13, 4).sum(axis=2)
    if shoes.shape[1] == len(CARD_KINDS[Detail.RANK]) and detail < Detail.RANK:
        shoes = np.column_stack([shoes[:, 9:].sum(axis=1), shoes[:, :9]])
    return shoes


def _amounts(bet: Bet) -> list[Fraction]:
    return sorted({1 + net for net in bet.nets} - {0}) or [Fraction(1)]


@lru_cache(maxsize=256)
def _amount_polynomial(game: Game, bet: Bet) -> Polynomial:
    amounts = _amounts(bet)
    events = np.array([amounts.index(1 + net) if 1 + net else len(amounts) for net in bet.nets])
    paths = walk(game.tableau, known_values(game.felt), bet.conditions.ordered)
    polynomial = paths.polynomial(events[bet.conditions.decide(paths.coups)], len(amounts) + 1)
    return polynomial.only(slice(len(amounts)))


def is_batched(game: Game, bet: Bet) -> bool:
    """Whether `batch_returns` serves it: bets that need only values, and pair bets."""
    return bet.detail is Detail.VALUE or as_pair_bet(game, bet) is not None


def batch_returns(game: Game, bet: Bet, shoes: Array, sizes: Array, evaluate: Evaluate) -> Returns:
    """For shoes in which every coup finishes, known in the detail that the bet needs."""
    amounts, shoes = _amounts(bet), coarsened(shoes, bet.detail)
    if bet.detail is Detail.VALUE:
        polynomial = _amount_polynomial(game, bet)
        return Returns(amounts, evaluate(polynomial, shoes), deals_of(sizes, polynomial.degree))
    pairs = as_pair_bet(game, bet)
    assert pairs is not None
    deals = deals_of(sizes, pairs.draws)
    counts = np.zeros((len(shoes), len(amounts)), deals.dtype)
    # Should a term on the way wrap round in int64, the sum, which fits, is still right.
    paying = [row for row, net in enumerate(bet.nets) if 1 + net]
    for row, count in pairs.row_counts(shoes.astype(deals.dtype), paying).items():
        counts[:, amounts.index(1 + bet.nets[row])] += count
    return Returns(amounts, counts, deals)
