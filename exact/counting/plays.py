"""What a way of betting wins in each shoe of a batch, and the square of that, for its variance.

A win is measured by each coup's exact value, and not by how the coup happened to end. That has the
same mean, and far less noise. The same is done for the square of a shoe's result, as far as it can
be. With three coups that win a, b and c:

    (a + b + c)² = a² + b² + c² + 2·a·b + 2·(a + b)·c

Each of a², b² and c² is replaced by its exact mean, given the cards seen before that coup. So a
jackpot adds to the variance even if the sample never hits it. In 2·(a + b)·c, the earlier coups are
over when c is bet. So a and b are what the dealt cards really won, and c is its exact value.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from exact.basics.arrays import Array
from exact.counting.estimates import PerShoe
from exact.counting.sampling import SampledShoes
from exact.counting.settling import dealt_coups, mean_product, share_luck
from exact.long_run.wagers import Wager
from exact.rules.bet import Bet

Placed = Mapping[Bet, Array]  # for each coup, whether one unit goes on that bet


def _won_and_squared(
    batch: SampledShoes, rows: Array, stakes: Mapping[Bet, Array]
) -> tuple[Array, Array]:
    """For each of those coups, what the stakes really won, and an estimate of its mean square.

    Each bet's own square is exact. The product of two bets is taken from the dealt cards.
    """
    if not len(rows):
        return np.zeros(0), np.zeros(0)
    game, coups = batch.dealer.game, dealt_coups(batch.dealer, batch.unseen.dealt, rows)
    nets = {bet: mean_product(game, coups, bet) for bet in stakes}
    won, squares = np.zeros(len(rows)), np.zeros(len(rows))
    for bet, stake in stakes.items():
        squares += stake**2 * batch.values[bet].mean_squares(rows) + 2 * won * stake * nets[bet]
        won += stake * nets[bet]
    for one, other in combinations(stakes, 2):
        if share_luck(one, other):
            covariance = mean_product(game, coups, one, other) - nets[one] * nets[other]
            squares += 2 * stakes[one] * stakes[other] * covariance
    return won, squares


def _earlier_in_the_shoe(won: Array, shoe: Array) -> Array:
    """For each coup, the sum of `won` over the coups before it in the same shoe."""
    earlier = np.cumsum(won) - won
    in_the_shoe: Array = earlier - earlier[np.searchsorted(shoe, shoe)]
    return in_the_shoe


class Tallier:
    """Adds up a batch's coups by shoe, for each cut card.

    A shoe dealt to a deep cut card passes through every shallower one. So the cut cards split a
    shoe into bands, and a cut card's total is the sum of the bands that come before it.
    """

    def __init__(
        self, batch: SampledShoes, cuts: Sequence[int], main_bets: Sequence[Wager]
    ) -> None:
        self._batch, self._main_bets = batch, main_bets
        dealt, size = batch.unseen.dealt, batch.dealer.shoe.size
        self._shoes, self._cuts = len(dealt.cards), len(cuts)
        cards_left = size - np.arange(size)
        band_of_place = (cards_left[:, None] <= np.array(cuts[1:], dtype=int)).sum(axis=1)
        self._cells = dealt.shoe * len(cuts) + band_of_place[batch.dealer.deciding_places(dealt)]
        self._coups = self._by_shoe(slice(None))

    def _by_shoe(self, rows: Array | slice, amounts: Array | None = None) -> Array:
        """The sum of those coups' amounts: a row a shoe, and a column a cut card."""
        bands = np.bincount(self._cells[rows], amounts, minlength=self._shoes * self._cuts)
        return np.cumsum(bands.reshape(self._shoes, -1), axis=1)[:, ::-1]

    def per_shoe(self, placed: Placed) -> PerShoe:
        """The totals for one way of betting, with the main bets on every coup."""
        batch, is_bet = self._batch, np.any(list(placed.values()), axis=0)
        rows = np.arange(len(is_bet)) if self._main_bets else np.flatnonzero(is_bet)

        def value_of(stakes: Mapping[Bet, Array]) -> Array:
            values = (stake * batch.evs[bet][rows] for bet, stake in stakes.items())
            return sum(values, np.zeros(len(rows)))

        counted = {bet: is_placed[rows].astype(float) for bet, is_placed in placed.items()}
        stakes = dict(counted)
        for wager in self._main_bets:
            stakes[wager.bet] = stakes.get(wager.bet, np.zeros(len(rows))) + float(wager.outlay)
        units = value_of(stakes)
        won, squares = _won_and_squared(batch, rows, stakes)
        squares += 2 * _earlier_in_the_shoe(won, batch.unseen.dealt.shoe[rows]) * units
        return PerShoe(
            shoes=np.ones(self._coups.shape),
            coups=self._coups,
            coups_bet=self._by_shoe(rows, is_bet[rows]),
            bets=self._by_shoe(rows, np.sum(list(counted.values()), axis=0)),
            counted_units=self._by_shoe(rows, value_of(counted)),
            units=self._by_shoe(rows, units),
            square=self._by_shoe(rows, squares),
        )
