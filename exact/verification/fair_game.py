"""What a correct simulator would show, and how far a cut card may move it.

The exact chances are those of a full shoe. A fair game's long-run rates differ from them slightly,
and the tests leave room for that, called the *drift*. It is measured as a chi distance: the root of
the sum, over all cells, of (rate - chance)² / chance.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import sqrt

import numpy as np

from exact.basics.arrays import Array
from exact.engine.totals import ENDINGS, by_ending
from exact.rules.cards import Detail
from exact.rules.coups import outcome_of
from exact.rules.game import Game
from exact.rules.shoe import Shoe

# These map a coup's ending to coarser cells.
_PLAYER, _BANKER, _EXTRA_CARDS = (axis.ravel() for axis in np.indices(ENDINGS))
TOTALS = 10 * _PLAYER + _BANKER
WINNERS = outcome_of(_PLAYER, _BANKER)
CARDS_DEALT = _EXTRA_CARDS

BIAS_MARGIN = 2  # times the first-order estimate
# A counter bets where the cards left stray most: by some two standard deviations, with a sixth of
# the shoe to go. That is a chi distance of this over the root of the shoe's size.
_PICKED_SHIFT = 5


@lru_cache(maxsize=256)  # a test suite verifies many logs of one game
def _ending_chances(game: Game, shoe: Shoe) -> Array:
    counts = by_ending(game, shoe).ravel()
    return np.array(counts / counts.sum(), dtype=float)


@dataclass(frozen=True, eq=False)
class Expected:
    """Exact chances by cell, as floats, and the chi distance allowed for the cut card."""

    chances: Array
    drift: float

    def without(self, share: float) -> "Expected":
        """Allow too for that share of hands being left out: at worst, all from the rarest cell."""
        rarest = self.chances[self.chances > 0].min()
        return Expected(self.chances, self.drift + share / (1 - share) / sqrt(rarest))


@dataclass(frozen=True, eq=False)
class FairGame:
    """The game that a log is held against. Its `cells` are WINNERS, TOTALS or CARDS_DEALT."""

    game: Game
    shoe: Shoe
    no_ties: bool = False
    picked: float = 0  # the share of hands that may have been logged for the cards left
    max_win: Fraction | None = None  # the cap on each wager's win, in money

    @cached_property
    def _full(self) -> Array:
        return _ending_chances(self.game, self.shoe)

    @cached_property
    def _effects(self) -> Array:
        """What taking out one card of each value does to each ending, weighted by its share."""
        shares = np.array(self.shoe.counts_by(Detail.VALUE)) / self.shoe.size
        removed = np.array(
            [_ending_chances(self.game, self.shoe.remove([value])) for value in range(10)]
        )
        effects: Array = np.sqrt(shares)[:, None] * (removed - self._full)
        return effects

    @cached_property
    def _length(self) -> float:
        return 4 - len(self.game.printed) + float(self._full @ CARDS_DEALT)

    @property
    def hands_a_shoe(self) -> float:
        return self.shoe.size / self._length

    @property
    def _picked_shift(self) -> float:
        """The chi distance that the cards left at the hands logged may be from a full shoe."""
        return self.picked * _PICKED_SHIFT / sqrt(self.shoe.size) if self.picked else 0

    def _picked_drift(self, cells: Array) -> float:
        """The most that such a shift moves those cells, to first order."""
        if not self.picked:
            return 0
        chances = self._cells(cells, self._full)
        effects = np.array([self._cells(cells, effect) for effect in self._effects])
        scaled = effects[:, chances > 0] / np.sqrt(chances[chances > 0])
        return self._picked_shift * self.shoe.size * float(np.linalg.norm(scaled, 2))

    @property
    def _second_order(self) -> float:
        return 0 if self.shoe.infinite else 1 / self.shoe.size**2

    def _cells(self, cells: Array, by_ending: Array) -> Array:
        return np.bincount(cells, by_ending * ~(self.no_ties & (WINNERS == 2)))

    def chances(self, cells: Array) -> Array:
        chances = self._cells(cells, self._full)
        shares: Array = chances / chances.sum()
        return shares

    def expected(self, cells: Array) -> Expected:
        """Short coups leave room for more coups before the cut card, and change what is left.

        To first order, that moves a cell's long-run rate by cards / mean length times the
        covariance, over the card removed, of its effects on the cell and on the coup's length.
        It does not depend on where the cut card is, or on burn cards.
        """
        bias = self.shoe.size / self._length * (self._effects @ CARDS_DEALT) @ self._effects
        chances, biased = self.chances(cells), self._cells(cells, self._full + bias)
        gaps = (biased / biased.sum() - chances)[chances > 0]
        distance = sqrt((gaps**2 / chances[chances > 0]).sum())
        return Expected(
            chances, BIAS_MARGIN * distance + self._second_order + self._picked_drift(cells)
        )

    @cached_property
    def widest_drift(self) -> float:
        """The drift of any cells whatever: by Cauchy and Schwarz, none can exceed it."""
        lengths = self._effects @ CARDS_DEALT
        cut = BIAS_MARGIN * sqrt(lengths @ lengths / self._length)
        return cut + self._second_order + self._picked_shift * sqrt(self._length)

    @cached_property
    def serial_drift(self) -> float:
        """Coups of one shoe share its cards, so their winners are very slightly dependent."""
        effects = np.array([self._cells(WINNERS, effect) for effect in self._effects])
        chances = self._cells(WINNERS, self._full)
        linked = self.shoe.size * (effects[:, chances > 0] ** 2 / chances[chances > 0]).sum()
        return BIAS_MARGIN * float(linked) + self._second_order + self._picked_drift(WINNERS)
