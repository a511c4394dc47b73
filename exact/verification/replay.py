"""Playing stacks of cards as a simulator might, rightly or wrongly.

A stack is the six cards on top of the shoe. A `Method` is one way to turn a stack into a hand.
The right method gives the right answers, and a wrong one that gives a simulator's own answers
names its fault.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from exact.basics.arrays import Array
from exact.logs.cells.cards import NO_CARD, NO_SUIT, RANK_OF_CODE, SUIT_OF_CODE, VALUE_OF_CODE
from exact.logs.hands import Hands
from exact.rules.cards import ABSENT, Card, value_of_rank
from exact.rules.coups import DEALING_ORDER, OPENING_SLOTS, THIRD_SLOTS, outcome_of
from exact.rules.game import Game
from exact.rules.position import Felt
from exact.rules.tableau import Tableau

RIGHT_VALUES = tuple(value_of_rank(rank) for rank in range(1, 14))  # of the ranks A to K
_PLAYER_THIRD, _BANKER_THIRD = THIRD_SLOTS


def last_digit(*sums: Array) -> Array:
    total: Array = sum(sums[1:], sums[0]) % 10
    return total


@dataclass(frozen=True)
class Method:
    """How a simulator plays a hand. The defaults are right.

    Attributes:
        felt: The cards that it takes as printed on the felt, by slot.
        order: The slots that get the opening cards, in turn.
        from_the_end: It deals the stack's last card first.
        skips_a_card: Where Player stands, Banker draws the card after the one that is due.
        values: What each rank adds to a total.
        third_values: What each rank of Player's third card counts as in Banker's drawing rules.
        slot_read: The card that Banker's drawing rules look at.
        opening: From the sum of two cards, the total that the drawing rules go by.
        total: From that sum and the third card's value, the final total.
        winners: What it calls a Banker win, a Player win and a tie, as indexes into OUTCOMES.
    """

    tableau: Tableau
    felt: Felt
    order: tuple[int, ...] = DEALING_ORDER[:4]
    from_the_end: bool = False
    skips_a_card: bool = False
    values: tuple[int, ...] = RIGHT_VALUES
    third_values: tuple[int, ...] = RIGHT_VALUES
    slot_read: int = _PLAYER_THIRD
    opening: Callable[[Array], Array] = last_digit
    total: Callable[[Array, Array], Array] = last_digit
    winners: tuple[int, ...] = (0, 1, 2)

    @classmethod
    def of(cls, game: Game) -> "Method":
        """The right way to play that game."""
        return cls(game.tableau, game.felt)

    def play(self, stacks: Array, draws: tuple[bool, ...] | None = None) -> "Replay":
        """`stacks` are card codes, a row a place. `draws` overrules the tableau for both sides."""
        return Replay(self, stacks, draws)


def _values_of(codes: Array, by_rank: tuple[int, ...]) -> Array:
    by_code = np.array([0, *by_rank], np.int8)[np.maximum(RANK_OF_CODE, 0)]
    return by_code.take(codes)


def _code_of(card: Card) -> int:
    return 5 * (card.rank or 0) + (NO_SUIT if card.suit is None else card.suit)


class Replay:
    """The hands that a method makes of some stacks. Its arrays are laid out as those of `Hands`."""

    def __init__(self, method: Method, stacks: Array, draws: tuple[bool, ...] | None) -> None:
        self._method = method
        left = list(stacks[::-1] if method.from_the_end else stacks)
        cards = np.empty((6, stacks.shape[1]), np.int8)
        for slot in method.order:
            printed = method.felt[slot]
            cards[slot] = _code_of(printed) if printed else left.pop(0)
        cards[_PLAYER_THIRD], cards[_BANKER_THIRD] = left[:2]
        values = _values_of(cards[list(OPENING_SLOTS)], method.values)
        self._sums = values[0] + values[1], values[2] + values[3]
        player, banker = map(method.opening, self._sums)
        third = _values_of(cards[method.slot_read], method.third_values)
        # All that the drawing rules look at, whether or not Player draws.
        self.situations = player, banker, third

        if draws:
            self.drew = tuple(np.full(len(third), it) for it in draws)
        else:
            self.drew = draws_by(method.tableau, *self.situations)
        if not method.skips_a_card:
            cards[_BANKER_THIRD] = np.where(self.drew[0], left[1], left[0])
        for slot, drew in zip(THIRD_SLOTS, self.drew, strict=True):
            cards[slot] = np.where(drew, cards[slot], NO_CARD)
        self.cards = cards

    @cached_property
    def totals(self) -> Array:
        thirds = _values_of(self.cards[list(THIRD_SLOTS)], self._method.values)
        return np.array(list(map(self._method.total, self._sums, thirds)))

    @cached_property
    def winners(self) -> Array:
        return np.array(self._method.winners, np.int8).take(outcome_of(*self.totals))

    def differs_from(self, hands: Hands) -> Array:
        """Which of the hands have other cards, totals or winners, as far as they are given."""
        differs = np.zeros(len(hands), bool)
        if hands.cards is not None:
            differs |= ~self._has_cards(hands.cards)
        if hands.misdealt is not None:
            differs |= hands.misdealt
        if hands.totals is not None:
            differs |= (hands.totals != self.totals).any(axis=0)
        if hands.winners is not None:
            differs |= hands.winners != self.winners
        return differs

    def _has_cards(self, given: Array) -> Array:
        def same(slot: int, own_slot: int) -> Array:
            found: Array = _MAY_BE_SAME[given[slot], self.cards[own_slot]]
            return found

        agrees = np.ones(given.shape[1], bool)
        for third, drew in zip(THIRD_SLOTS, self.drew, strict=True):
            first, second = third - 2, third - 1
            # A hand's opening cards may be shown in either order, since some programs sort them.
            in_order = same(first, first) & same(second, second)
            agrees &= in_order | (same(first, second) & same(second, first))
            agrees &= same(third, third) & ((given[third] != NO_CARD) == drew)
        return agrees


def draws_by(tableau: Tableau, player: Array, banker: Array, third: Array) -> tuple[Array, ...]:
    """Whether Player draws, and whether Banker does, where `third` is the card due to Player."""
    player_draws = tableau.player_hits(player, banker)
    return player_draws, tableau.banker_hits(player, banker, np.where(player_draws, third, ABSENT))


def _codes_that_may_be_same() -> Array:
    """By two codes. A card with no suit may be of any suit, and "0" may be any ten-valued card."""
    ranks, values, suits = RANK_OF_CODE[:, None], VALUE_OF_CODE[:, None], SUIT_OF_CODE[:, None]
    is_zero, has_no_suit = np.arange(len(ranks))[:, None] < 5, suits == NO_SUIT
    same_rank = (ranks == ranks.T) | ((values == values.T) & (is_zero | is_zero.T))
    same: Array = same_rank & ((suits == suits.T) | has_no_suit | has_no_suit.T)
    return same


_MAY_BE_SAME = _codes_that_may_be_same()


def stacks_of(hands: Hands, felt: Felt) -> Array:
    """The stacks that the hands were given, or else those that their cards imply."""
    if hands.stacks is not None:
        return hands.stacks
    assert hands.cards is not None
    dealt = hands.cards[[slot for slot in DEALING_ORDER if not felt[slot]]]
    stood = dealt[-2] == NO_CARD
    dealt[-2:, stood] = dealt[:-3:-1, stood]  # Banker's third card was then the next in the stack
    return np.pad(dealt, ((0, 6 - len(dealt)), (0, 0)), constant_values=NO_CARD)


def wrong_hands(method: Method, hands: Hands) -> Array:
    """Which hands are not what that method makes of their stacks."""
    assert hands.stacks is not None
    return method.play(hands.stacks).differs_from(hands)
