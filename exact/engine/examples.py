"""An example coup for each row of a bet.

A row may come up once in a million million deals, so dealing at random would not find it. But a
coup uses at most six kinds of card. So kinds are taken out of the shoe for as long as the engine
still counts some deal for the row, and then every deal of the few kinds that are left is settled.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array
from exact.engine.distributions import joint_counts
from exact.engine.schemes import rolls_of
from exact.rules.bet import Bet, without_multipliers
from exact.rules.cards import ABSENT, CARD_KINDS, Card, Detail
from exact.rules.conditions.terms import rolled
from exact.rules.coups import Coups, openings_of
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe

_KINDS_LEFT = 7  # one more than a coup can use, so some kind can always go until then
_AMPLE_DECKS = 6  # they hold any coup that an infinite shoe does


@dataclass(frozen=True)
class ExampleCoup:
    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    dice: Mapping[str, int]


def _rows_that_occur(game: Game, bet: Bet, shoe: Shoe) -> set[int]:
    counts, _ = joint_counts(game, Position.of(game, shoe), (bet,))
    return {row for ((row, _),) in counts if 0 <= row <= len(bet.rows)}


def _narrowed(game: Game, bet: Bet, shoe: Shoe, row: int) -> Shoe:
    """A part of the shoe, with few kinds of card, in which the row can still come up."""
    untried = [kind for kind, count in enumerate(shoe.counts) if count]
    spare = at_once = len(untried) - _KINDS_LEFT
    while spare > 0:
        at_once = min(at_once, spare)
        gone = untried[:at_once]
        smaller = Shoe(tuple(0 if kind in gone else it for kind, it in enumerate(shoe.counts)))
        if row in _rows_that_occur(game, bet, smaller):
            shoe, untried, spare = smaller, untried[at_once:], spare - at_once
        elif at_once > 1:
            at_once //= 2
        else:  # the row needs that kind
            untried, at_once = untried[1:], spare
    return shoe


class _EveryDeal:
    """Every coup that a shoe of few kinds can give, with the fewest repeated cards first."""

    def __init__(self, game: Game, shoe: Shoe) -> None:
        held = {
            card: count
            for card, count in zip(CARD_KINDS[shoe.detail], shoe.counts, strict=True)
            if count
        }
        self._cards = [*held, *game.printed.values()]
        choices = [
            range(len(held)) if card is None else [self._cards.index(card, len(held))]
            for card in game.felt
        ]
        # For each slot and deal, a place in the cards.
        slots = np.array([grid.ravel() for grid in np.meshgrid(*choices, indexing="ij")])
        values = self._read(slots, "value")
        player, banker = openings_of(values)
        slots[2, ~game.tableau.player_hits(player, banker)] = ABSENT
        third = np.where(slots[2] == ABSENT, ABSENT, values[2])
        slots[5, ~game.tableau.banker_hits(player, banker, third)] = ABSENT

        used = np.array([(slots == place).sum(axis=0) for place in range(len(held))])
        can_be_dealt = (np.array(list(held.values()))[:, None] >= used).all(axis=0)
        repeats = np.maximum(used - 1, 0).sum(axis=0)[can_be_dealt]
        self._slots = slots[:, can_be_dealt][:, np.argsort(repeats, kind="stable")]
        ranks, suits = (dict(enumerate(self._read(self._slots, it))) for it in ("rank", "suit"))
        self.coups = Coups(game.tableau, list(self._read(self._slots, "value")), ranks, suits)

    def _read(self, slots: Array, fact: str) -> Array:
        """The cards' values, ranks or suits. A card that was not dealt has ABSENT."""
        facts = [getattr(card, fact) or 0 for card in self._cards]
        read: Array = np.array([*facts, ABSENT], np.int8)[slots]
        return read

    def hands(self, deal: int) -> Iterator[tuple[Card, ...]]:
        for slots in self._slots[:, deal].reshape(2, 3):
            yield tuple(self._cards[place] for place in slots if place != ABSENT)


def example_coups(game: Game, bet: Bet, shoe: Shoe) -> dict[int, ExampleCoup]:
    """A coup for each row that can come up, by its index. One past the last is "no row holds"."""
    bet = without_multipliers(bet)
    shoe = Shoe.from_decks(_AMPLE_DECKS) if shoe.infinite else shoe
    shoe = Shoe(shoe.counts_by(max(bet.detail, Detail.RANK)))
    rows, found = _rows_that_occur(game, bet, shoe), dict[int, ExampleCoup]()
    for wanted in sorted(rows):
        if wanted in found:
            continue
        deals = _EveryDeal(game, _narrowed(game, bet, shoe, wanted))
        for faces, _ in rolls_of(game, [bet.row_met]):
            met = np.broadcast_to(
                rolled(bet.row_met, faces).read(deals.coups), deals.coups.outcome.shape
            )
            for row, first in zip(*np.unique(met, return_index=True), strict=True):
                if row in rows and row not in found:
                    player, banker = deals.hands(first)
                    found[int(row)] = ExampleCoup(player, banker, faces)
    return found
