"""A seeded dealer: shuffles many shoes at once and plays each to its cut card."""

from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, located
from exact.basics.numbers import parse_whole
from exact.rules.cards import ABSENT, CARD_KINDS, Detail
from exact.rules.coups import DEALING_ORDER, OPENING_SLOTS, openings_of
from exact.rules.game import Game
from exact.rules.shoe import Shoe

USUAL_CUT = 14
MAX_DEALT_DECKS = 1000
LEAST_CUT = 5  # a coup starts with more cards than this left, so it always finishes
_CARDS_A_BATCH = 200_000
_CARDS_OF_AN_INFINITE_SHOE = 416  # between one shoe number and the next

# By a card's index in CARD_KINDS[Detail.CARD].
VALUE_OF_CARD = np.array([card.value for card in CARD_KINDS[Detail.CARD]], dtype=np.int8)


@dataclass(frozen=True, eq=False)
class DealtShoes:
    """`cards` has a row a shoe. The other arrays have an entry a coup, shoe after shoe."""

    cards: Array
    shoe: Array
    start: Array  # the place in its shoe of the coup's first card
    player_drew: Array
    banker_drew: Array


@dataclass(frozen=True)
class Dealer:
    game: Game
    shoe: Shoe
    cut: int
    burn: int
    seed: int

    @classmethod
    def of(
        cls, game: Game, decks: int | str | None, cut: int | str, burn: int | str, seed: int | str
    ) -> "Dealer":
        with located("--decks"):
            shoe = game.shoe if decks is None else Shoe.from_decks(decks)
            if shoe.size > 52 * MAX_DEALT_DECKS:
                raise InputError(f"at most {MAX_DEALT_DECKS:,} decks are dealt; give fewer, or inf")
        size = _size(shoe)
        with located("--cut"):
            cut = parse_whole(cut, LEAST_CUT, size - 1)
        with located("--burn"):
            burn = parse_whole(burn, 0, size - cut - 1)
        with located("--seed"):
            return cls(game, shoe, cut, burn, parse_whole(seed))

    @property
    def shoes_a_batch(self) -> int:
        return _CARDS_A_BATCH // _size(self.shoe)

    def _shuffled(self, batch: int, series: int) -> Array:
        # Each batch has its own seed, so batches can be dealt in any order, on any thread.
        rng = np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(series, batch)))
        shape = self.shoes_a_batch, _size(self.shoe)
        if self.shoe.infinite:
            return rng.integers(0, 52, shape, dtype=np.int8)
        cards = np.tile(np.repeat(np.arange(52), self.shoe.counts), (shape[0], 1))
        return rng.permuted(cards, axis=1, out=cards).astype(np.int8)

    @property
    def opening_order(self) -> list[int]:
        """The opening slots that the shoe fills, in turn."""
        return [s for s in DEALING_ORDER if s in OPENING_SLOTS and not self.game.felt[s]]

    def deal(self, batch: int, series: int = 0, shoes: int | None = None) -> DealtShoes:
        """One batch, or its first `shoes`. Another `series` deals other cards from one seed."""
        cards = self._shuffled(batch, series)[:shoes]
        values, size = VALUE_OF_CARD.take(cards).ravel(), cards.shape[1]
        tableau, order = self.game.tableau, self.opening_order
        printed = [card.value if card else ABSENT for card in self.game.felt]
        tops = np.arange(len(cards)) * size
        place, rounds = np.full(len(cards), self.burn), []
        while len(live := np.flatnonzero(size - place > self.cut)):
            first = tops[live] + place[live]
            on_the_felt = [np.full(len(live), value, np.int8) for value in printed]
            for offset, slot in enumerate(order):
                on_the_felt[slot] = values[first + offset]
            player, banker = openings_of(on_the_felt)
            player_drew = tableau.player_hits(player, banker)
            third = np.where(player_drew, values[first + len(order)], ABSENT)
            banker_drew = tableau.banker_hits(player, banker, third)
            rounds.append((first, player_drew, banker_drew))
            place[live] += len(order) + player_drew + banker_drew
        firsts, player_draws, banker_draws = map(np.concatenate, zip(*rounds, strict=True))
        in_turn = np.argsort(firsts)
        shoe, start = np.divmod(firsts[in_turn], size)
        return DealtShoes(cards, shoe, start, player_draws[in_turn], banker_draws[in_turn])

    def slot_cards(self, dealt: DealtShoes) -> dict[int, Array]:
        """For each slot that the shoe fills, each coup's card, or ABSENT."""
        order = self.opening_order
        cards = {slot: dealt.cards[dealt.shoe, dealt.start + at] for at, slot in enumerate(order)}
        place = dealt.start + len(order)
        for slot, drew in ((2, dealt.player_drew), (5, dealt.banker_drew)):
            cards[slot] = np.where(drew, dealt.cards[dealt.shoe, place], ABSENT)
            place = place + drew
        return cards


def _size(shoe: Shoe) -> int:
    return _CARDS_OF_AN_INFINITE_SHOE if shoe.infinite else shoe.size
