"""The odds of a shoe's second coup, given who won the first, whose cards are gone."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import perm, prod

import numpy as np

from exact.basics.arrays import grouped
from exact.engine.kernel import Workbench
from exact.engine.tallies import OUTCOME, batch_tallies, tally
from exact.engine.walk import walk
from exact.rules.cards import Detail
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe

Chances = dict[str, Fraction]  # by outcome


def _orders_by_cards(position: Position) -> dict[tuple[int, ...], list[int]]:
    """For each count of the values that a first coup can use, its orders that give each outcome."""
    paths = walk(position.tableau, position.known)
    drawn = np.sort(np.array(paths.coups.values)[list(paths.free)], axis=0)
    firsts, groups = grouped(list(drawn), drawn.shape[1])
    orders = np.zeros((len(firsts), len(OUTCOMES)), np.int64)
    np.add.at(orders, (groups, paths.coups.outcome.astype(int)), paths.repeats)
    used = (drawn[:, firsts, None] == np.arange(10)).sum(axis=0)
    return dict(zip(map(tuple, used.tolist()), orders.tolist(), strict=True))


def _shares(weights: list[Fraction]) -> Chances:
    return {name: weight / sum(weights) for name, weight in zip(OUTCOMES, weights, strict=True)}


def first_coup(game: Game, shoe: Shoe) -> Chances:
    counts = tally(Position.of(game, shoe), OUTCOME).counts
    return _shares([Fraction(counts.get((at,), 0)) for at in range(len(OUTCOMES))])


@lru_cache(maxsize=4)
def _both_coups(game: Game, shoe: Shoe) -> list[list[Fraction]]:
    """The chance of each pair of outcomes. It is kept, since each kind of run asks for it."""
    counts, orders = shoe.counts_by(Detail.VALUE), _orders_by_cards(Position.of(game, shoe))
    possible = [used for used in orders if all(map(int.__le__, used, counts))]
    left = np.array(counts) - np.array(possible)
    [found] = batch_tallies(game, (OUTCOME,), left, Workbench(len(left)))
    seconds = [found.counts.get((at,), 0 * found.deals).tolist() for at in range(len(OUTCOMES))]
    # Deals of both coups, by the first outcome, the second, and the cards of the first coup.
    both: dict[tuple[int, int, int], int] = defaultdict(int)
    for at, used in enumerate(possible):
        ways = prod(map(perm, counts, used))
        for first, count in enumerate(orders[used]):
            for second, deals in enumerate(seconds):
                both[first, second, sum(used)] += ways * count * deals[at]
    chances = [[Fraction(0)] * len(OUTCOMES) for _ in OUTCOMES]
    for (first, second, cards), count in both.items():
        chances[first][second] += Fraction(count, perm(shoe.size, cards + game.most_draws))
    return chances


def second_coup(game: Game, shoe: Shoe) -> dict[str, Chances]:
    """By each outcome that the first coup can have. The shoe must hold enough for both."""
    if shoe.infinite:
        alike = first_coup(game, shoe)
        return {name: alike for name in OUTCOMES if alike[name]}
    chances = _both_coups(game, shoe)
    return {name: _shares(row) for name, row in zip(OUTCOMES, chances, strict=True) if any(row)}
