"""Deals by the hands' totals, as arrays."""

import numpy as np

from exact.basics.arrays import Array
from exact.engine.tallies import OUTCOME, tally
from exact.rules.conditions.terms import Apply, Constant, Questions
from exact.rules.conditions.vocabulary import WORDS
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe

# A coup's ending: Player's total, Banker's total, and how many third cards were dealt.
ENDINGS = (10, 10, 3)
OPENINGS = (10, 10, len(OUTCOMES))
_THIRD_CARDS = Apply(np.subtract, (WORDS["cards"], Constant(4)))
_ENDING = Questions.of([WORDS["player.total"], WORDS["banker.total"], _THIRD_CARDS])
_OPENING = Questions.of([WORDS["player.opening"], WORDS["banker.opening"], *OUTCOME.terms])


def _counts(game: Game, shoe: Shoe, questions: Questions, shape: tuple[int, ...]) -> Array:
    counts = np.zeros(shape, dtype=object)
    for event, count in tally(Position.of(game, shoe), questions).counts.items():
        counts[event] = count
    return counts


def by_ending(game: Game, shoe: Shoe) -> Array:
    """Count the deals by Player's total, Banker's, and the number of third cards."""
    return _counts(game, shoe, _ENDING, ENDINGS)


def by_opening(game: Game, shoe: Shoe) -> Array:
    """Count the deals by Player's two-card total, Banker's, and the outcome."""
    return _counts(game, shoe, _OPENING, OPENINGS)
