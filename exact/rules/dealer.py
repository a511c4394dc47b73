"""A seeded dealer: shuffles many shoes at once and plays each to its cut card."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, check_switch, located, quoted
from exact.basics.messages import Option
from exact.basics.numbers import parse_whole
from exact.rules.cards import ABSENT, CARD_KINDS, Detail
from exact.rules.coups import DEALING_ORDER, OPENING_SLOTS, openings_of
from exact.rules.game import Game
from exact.rules.shoe import Shoe

USUAL_CUT = 14
MAX_DEALT_DECKS = 1000
LEAST_CUT = 5  # a coup starts with more cards than this left, so it always finishes
TURNED = "turned"  # a card is shown, and that many more are burnt
_MOST_TURNED, _MOST_A_COUP = 11, 6  # cards
_CARDS_A_BATCH = 200_000
_CARDS_OF_AN_INFINITE_SHOE = 416  # between one shoe number and the next

# By a card's index in CARD_KINDS[Detail.CARD].
VALUE_OF_CARD = np.array([card.value for card in CARD_KINDS[Detail.CARD]], dtype=np.int8)


@dataclass(frozen=True, eq=False)
class DealtShoes:
    """Shuffled shoes, and the coups that they were played into.

    `cards` has a row a shoe. The other arrays have an entry a coup, shoe after shoe.
    """

    cards: Array
    shoe: Array
    start: Array  # the place in its shoe of the coup's first card
    player_drew: Array
    banker_drew: Array
    burnt: Array  # for each shoe, the cards that were burnt unseen

    @property
    def firsts(self) -> Array:
        """The place among the coups of each shoe's first."""
        return np.flatnonzero(np.diff(self.shoe, prepend=-1))


@dataclass(frozen=True)
class Dealer:
    """Deals a game from shoes that a seed shuffles, a batch of shoes at a time."""

    game: Game
    shoe: Shoe
    cut: int
    burn: int | str  # a number of cards, or TURNED
    seed: int
    extra_coup: bool = False

    @classmethod
    def of(
        cls,
        game: Game,
        decks: int | str | None,
        cut: int | str | None,
        burn: int | str | None,
        seed: int | str | None,
        extra_coup: bool = False,
    ) -> "Dealer":
        """The dealer that a command's options describe. None stands for one that was not given."""
        with located(Option("decks")):
            shoe = game.shoe if decks is None else Shoe.from_decks(decks)
            if shoe.size > 52 * MAX_DEALT_DECKS:
                raise InputError(f"at most {MAX_DEALT_DECKS:,} decks are dealt; give fewer, or inf")
        size = _size(shoe)
        check_switch("extra_coup", extra_coup)
        is_turned = isinstance(burn, str) and burn.strip().lower() == TURNED
        with located(Option("cut")):
            least = LEAST_CUT + (_MOST_A_COUP if extra_coup else 0)
            most = size - 1 - (_MOST_TURNED if is_turned else 0)
            cut = parse_whole(USUAL_CUT if cut is None else cut, least, most)
        with located(Option("burn")):
            if is_turned:
                burn = TURNED
            elif isinstance(burn, str) and burn.strip().isalpha():
                raise InputError(f"{quoted(burn)} is no way to burn; give a number, or {TURNED}")
            else:
                burn = parse_whole(0 if burn is None else burn, 0, size - cut - 1)
        with located(Option("seed")):
            seed = parse_whole(0 if seed is None else seed)
        return cls(game, shoe, cut, burn, seed, bool(extra_coup))

    @property
    def most_burnt(self) -> int:
        """With any turned card."""
        return self.burn if isinstance(self.burn, int) else _MOST_TURNED

    def deciding_places(self, dealt: DealtShoes) -> Array:
        """For each coup, the place that had to come before the cut card for it to be dealt."""
        if not self.extra_coup:
            return dealt.start
        places = np.roll(dealt.start, 1)
        places[dealt.firsts] = dealt.start[dealt.firsts]
        return places

    @property
    def shoes_a_batch(self) -> int:
        return _CARDS_A_BATCH // _size(self.shoe)

    def _shuffled(self, batch: int, series: int) -> Array:
        """One batch of shuffled shoes, a row each, as indexes into CARD_KINDS[Detail.CARD]."""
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

    @cached_property
    def _draws(self) -> Array:
        """By the next cards' values, read as the digits of a number: who draws a third card.

        It is 1 for Player and 2 for Banker, added up.
        """
        *opening, following = np.indices((10,) * (len(self.opening_order) + 1), np.int8)
        dealt = dict(zip(self.opening_order, opening, strict=True))
        felt = [
            dealt.get(at, card.value if card else ABSENT) for at, card in enumerate(self.game.felt)
        ]
        player, banker = np.broadcast_arrays(*openings_of(felt), following)[:2]
        player_drew = self.game.tableau.player_hits(player, banker)
        third = np.where(player_drew, following, ABSENT)
        banker_drew = self.game.tableau.banker_hits(player, banker, third)
        return np.ravel(player_drew + 2 * banker_drew).astype(np.int8)

    def deal(self, batch: int, series: int = 0, shoes: int | None = None) -> DealtShoes:
        """Deal one batch, or its first `shoes`. Another `series` deals other cards."""
        cards = self._shuffled(batch, series)[:shoes]
        size, opening = cards.shape[1], len(self.opening_order)
        # What a coup would do is looked up for every place, since that is quicker than choosing.
        values, cut_at = VALUE_OF_CARD.take(cards), size - self.cut
        room = cut_at + _MOST_A_COUP * self.extra_coup
        digits = values[:, :room].astype(np.int32)
        for later in range(1, opening + 1):
            digits *= 10
            digits += values[:, later : room + later]
        draws = np.zeros(cards.shape, np.int8)
        draws[:, :room] = self._draws.take(digits)
        lengths = opening + (draws & 1) + (draws >> 1)
        lengths[:, cut_at:] = 0  # a shoe that has reached its cut card stays there
        if isinstance(self.burn, int):
            burnt = first = np.full(len(cards), self.burn)
        else:
            burnt = np.where(values[:, 0], values[:, 0], 10).astype(int)
            first = burnt + 1
        place, is_start = np.arange(len(cards)) * size + first, np.zeros(cards.size, bool)
        while (taken := lengths.take(place)).any():
            is_start[place] = True
            place += taken
        is_start[place] = self.extra_coup
        starts = np.flatnonzero(is_start)
        shoe, drawn = starts // size, draws.take(starts)
        return DealtShoes(cards, shoe, starts - shoe * size, (drawn & 1) > 0, drawn > 1, burnt)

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
