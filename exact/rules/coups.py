"""Many finished coups at once, as arrays with one entry a coup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.rules.cards import ABSENT, hand_total
from exact.rules.tableau import Tableau

# A slot is a place for a card on the felt. A side's slots are 3 * side + (0, 1, 2).
SLOTS = ("player_1", "player_2", "player_3", "banker_1", "banker_2", "banker_3")
SIDES = ("player", "banker")
OPENING_SLOTS = (0, 1, 3, 4)
THIRD_SLOTS = (2, 5)
DEALING_ORDER = (0, 3, 1, 4, 2, 5)
OUTCOMES = ("banker", "player", "tie")


def openings_of(values: Sequence[Any] | Array) -> tuple[Any, Any]:
    """From values by slot, the two-card totals: Player's, then Banker's."""
    return hand_total(*values[:2]), hand_total(*values[3:5])


def outcome_of(player: Array, banker: Array) -> Array:
    """From final totals, an index into OUTCOMES."""
    outcome: Array = (player > banker) + np.int8(2) * (player == banker)
    return outcome


@dataclass(frozen=True, eq=False)
class Coups:
    """Many coups, as an array of values for each of six slots, with any known ranks and suits.

    The arrays need only broadcast together. A third card that was not dealt has value ABSENT.
    """

    tableau: Tableau
    values: Sequence[Array]
    ranks: Mapping[int, Array] = field(default_factory=dict)
    suits: Mapping[int, Array] = field(default_factory=dict)

    @cached_property
    def openings(self) -> tuple[Array, ...]:
        return openings_of(self.values)

    @cached_property
    def drew(self) -> tuple[Array, ...]:
        return tuple(self.values[slot] != ABSENT for slot in THIRD_SLOTS)

    @cached_property
    def totals(self) -> tuple[Array, ...]:
        return hand_total(*self.values[:3]), hand_total(*self.values[3:])

    @cached_property
    def outcome(self) -> Array:
        return outcome_of(*self.totals)

    @cached_property
    def unfinished(self) -> Array:
        """Where the tableau calls for a card that is not there."""
        player, banker = self.openings
        player_lacks = self.tableau.player_hits(player, banker) & ~self.drew[0]
        banker_lacks = self.tableau.banker_hits(player, banker, self.values[2]) & ~self.drew[1]
        lacks: Array = player_lacks | banker_lacks
        return lacks

    def alike(self, slots: Sequence[int]) -> tuple[Array, Array]:
        """The sizes of the largest and next largest groups of one rank among those slots."""
        dealt = {slot: self.values[slot] != ABSENT for slot in slots}
        most = runner_up = np.zeros((), np.int8)
        for slot in slots:
            # A group is measured at its first card, and counts nothing at its others.
            size, is_first = np.ones((), np.int8), dealt[slot]
            for other in slots:
                same = (self.ranks[other] == self.ranks[slot]) & dealt[other]
                if other < slot:
                    is_first = is_first & ~same
                elif other > slot:
                    size = size + same
            size = size * is_first
            most, runner_up = np.maximum(most, size), np.maximum(runner_up, np.minimum(most, size))
        return most, runner_up

    @cached_property
    def all_alike(self) -> tuple[Array, Array]:
        return self.alike(range(6))
