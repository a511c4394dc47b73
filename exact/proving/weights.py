"""How many deals from a shoe of full decks each stack stands for.

With 8 decks, A K A 5 A K can be dealt in 32 * 32 * 31 * 32 * 30 * 31 ways: each card has the 32 of
its rank to choose from, less those that came before it. The ways of all the stacks add up to every
ordered draw of six cards, so a sum over the stacks is an exact probability.
"""

from math import prod

import numpy as np

from exact.basics.arrays import Array, grouped
from exact.rules.cards import Detail
from exact.rules.shoe import Shoe


class Weights:
    """For some stacks, given with a row for each place. Stacks of one kind have equal ways."""

    def __init__(self, ranks: Array, shoe: Shoe) -> None:
        repeats = np.array([(ranks[:at] == it).sum(0, np.int8) for at, it in enumerate(ranks)])
        examples, self._kinds = grouped(list(repeats), ranks.shape[1])
        held = shoe.counts_by(Detail.RANK)[0]
        gone = repeats[:, examples].T * (not shoe.infinite)
        self._ways = np.array([prod(held - it for it in row) for row in gone.tolist()], object)

    def ways_by(self, labels: Array, size: int) -> Array:
        """The deals for each label from 0 to `size` - 1, as Python integers of any length."""
        kinds = len(self._ways)
        counts = np.bincount(labels.astype(np.intp) * kinds + self._kinds, minlength=size * kinds)
        ways: Array = counts.reshape(size, kinds).astype(object) @ self._ways
        return ways
