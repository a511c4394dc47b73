"""Wrong drawing rules that have been found in public simulators."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.rules.cards import ABSENT, hand_total
from exact.rules.tableau import Tableau

NO_THIRD_CARDS = "no third cards"


@dataclass(frozen=True)
class TotalReading(Tableau):
    """Banker's rows are looked up by Player's final total, where its third card belongs."""

    @classmethod
    def of(cls, right: Tableau) -> "TotalReading":
        stood = right.banker_draws_if_player_stood
        return cls(right.naturals, right.player_draws, stood, right.banker_draws)

    def banker_hits(self, player: int | Array, banker: int | Array, third: int | Array) -> Any:
        return super().banker_hits(player, banker, self.looked_up(player, third))

    @staticmethod
    def looked_up(player: int | Array, third: int | Array) -> Array:
        return np.where(third == ABSENT, ABSENT, hand_total(player, third))


@dataclass(frozen=True)
class OpeningReading(TotalReading):
    """Banker's rows are looked up by Player's two-card total."""

    @staticmethod
    def looked_up(player: int | Array, third: int | Array) -> Array:
        return np.where(third == ABSENT, ABSENT, player)


@dataclass(frozen=True)
class DifferenceReading(TotalReading):
    """Player's third card is worked out as its new total less its old one.

    That is below zero where the total passes 9, and Banker then acts as it would against a ten.
    """

    @staticmethod
    def looked_up(player: int | Array, third: int | Array) -> Array:
        return np.where(player + third > 9, 0, third)


@dataclass(frozen=True)
class LateNatural(Tableau):
    """Player's three-card 8 or 9 is taken for a natural."""

    def banker_hits(self, player: int | Array, banker: int | Array, third: int | Array) -> Any:
        is_late = (third != ABSENT) & self.is_natural(hand_total(player, third))
        return super().banker_hits(player, banker, third) & ~is_late


@dataclass(frozen=True)
class PastPlayersNatural(Tableau):
    """Banker treats Player's natural as any other total that Player stands on."""

    def banker_hits(self, player: int | Array, banker: int | Array, third: int | Array) -> Any:
        return self._banker[banker, third] & ~self.is_natural(banker)


@dataclass(frozen=True)
class PastBankersNatural(Tableau):
    """Player draws without looking for Banker's natural."""

    def player_hits(self, player: int | Array, banker: int | Array) -> Any:
        return super().player_hits(player, np.where(self.is_natural(banker), player, banker))


def known_faults(right: Tableau) -> dict[str, Tableau]:
    """By name, each known fault that changes those drawing rules."""
    same_lists = {it.name: getattr(right, it.name) for it in fields(right)}
    every, rows = set(range(10)), [set(row) for row in right.banker_draws]
    never = dict.fromkeys(every, ())
    faults = {
        NO_THIRD_CARDS: right.vary(
            player_draws=(), banker_draws_if_player_stood=(), banker_draws=never
        ),
        "naturals do not end the hand": right.vary(naturals=()),
        "Banker reads Player's total, not the third card": TotalReading.of(right),
        "Banker reads Player's two-card total, not the third card": OpeningReading.of(right),
        "Player's third card is worked out as a difference of totals, which can be negative": (
            DifferenceReading.of(right)
        ),
        "Player's three-card 8 or 9 ends the hand": LateNatural(**same_lists),
        "Banker draws a third card though Player has a natural": PastPlayersNatural(**same_lists),
        "Player draws a third card though Banker has a natural": PastBankersNatural(**same_lists),
        "Banker always draws on 0-5": right.vary(
            banker_draws={t: every if t < 6 else () for t in every}
        ),
        "Player stands on 5": right.vary(player_draws=set(right.player_draws) - {5}),
        "Banker's row for 4 is inverted": right.vary(banker_draws={4: every - rows[4]}),
        "Banker 4 draws against a ten": right.vary(banker_draws={4: rows[4] | {0}}),
        "Banker 3 draws against an 8": right.vary(banker_draws={3: rows[3] | {8}}),
    }
    return {name: tableau for name, tableau in faults.items() if tableau != right}
