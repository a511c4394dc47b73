"""A seeded dealer: shuffles many shoes at once and plays each to its cut card."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, check_switch, located, quoted
from exact.basics.messages import Option
from exact.basics.numbers import parse_whole
from exact.rules.cards import ABSENT, CARD_KINDS, Detail
from exact.rules.coups import DEALING_ORDER, OPENING_SLOTS, THIRD_SLOTS, openings_of
from exact.rules.game import Game
from exact.rules.position import known_values
from exact.rules.shoe import Shoe

USUAL_CUT = 14
MAX_DEALT_DECKS = 1000
LEAST_CUT = 5  # a coup starts with more cards than this left, so it always finishes
TURNED = "turned"  # a card is shown, and that many more are burnt
_MOST_TURNED, _MOST_A_COUP = 11, 6  # cards
_PLAYER_DRAWS, _BANKER_DRAWS = 1, 2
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
        size: int | None = None,
    ) -> "Dealer":
        """The dealer that a command's options describe. None stands for one that was not given.

        `size` is the number of cards that it will be handed to `play`, if not a whole shoe.
        """
        with located(Option("decks")):
            shoe = game.shoe if decks is None else Shoe.from_decks(decks)
            if shoe.size > 52 * MAX_DEALT_DECKS:
                raise InputError(f"at most {MAX_DEALT_DECKS:,} decks are dealt; give fewer, or inf")
        _check_cards_are_taken(game)
        size = _size(shoe) if size is None else size
        check_switch("extra_coup", extra_coup)
        is_turned = isinstance(burn, str) and burn.strip().lower() == TURNED
        least = LEAST_CUT + (_MOST_A_COUP if extra_coup else 0)
        most = size - 1 - (_MOST_TURNED if is_turned else 0)
        if most < least:
            needed = size + least - most
            raise InputError(f"{size} cards are too few to deal from; give at least {needed}")
        if cut is None and most < USUAL_CUT:
            raise InputError(
                f"the usual cut of {USUAL_CUT} leaves no room for a hand in {size} cards; give ",
                Option("cut", least),
            )
        with located(Option("cut")):
            cut = parse_whole(USUAL_CUT if cut is None else cut, least, most)
        with located(Option("burn")):
            if is_turned:
                burn = TURNED
            elif isinstance(burn, str) and burn.strip().isalpha():
                raise InputError(
                    f"{quoted(burn)} is not a number of cards; give one, or the word {TURNED} to "
                    "turn a card over and burn that many"
                )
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
    def _draws_by_values(self) -> Array:
        """Who draws a third card, as _PLAYER_DRAWS and _BANKER_DRAWS added up.

        The index is the values of the opening cards and of the card after them, read as the digits
        of a number. In the standard game, K 2 4 A 8 is entry 02418: Player draws on 4, and Banker
        stands on 3 against the 8.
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
        return np.ravel(_PLAYER_DRAWS * player_drew + _BANKER_DRAWS * banker_drew).astype(np.int8)

    def deal(self, batch: int, series: int = 0, shoes: int | None = None) -> DealtShoes:
        """Shuffle and play one batch, or its first `shoes`. Another `series` deals other cards."""
        return self.play(self._shuffled(batch, series)[:shoes])

    def play(self, cards: Array) -> DealtShoes:
        """Play each row of cards as one shoe, from its burn to its cut card.

        NumPy is quickest when it does one thing to every card. So this first works out, for every
        place in a shoe, the coup that would be dealt if one started there. Then it steps from one
        coup to the next. With 20 cards, one burnt and a cut of 5:

            place          0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 | 15 ... 19
            cards taken    5  4  6  4  5  5  4  4  6  5  4  4  5  4  6
            coups start       ^           ^              ^           ^

        The coup at 14 starts before the cut card, so it is dealt, and takes the shoe's last card.
        """
        values = VALUE_OF_CARD.take(cards)
        burnt, first_places = self._burns(values[:, 0])
        draws = self._draws_at_each_place(values)
        player_draws, banker_draws = (draws & _PLAYER_DRAWS) > 0, (draws & _BANKER_DRAWS) > 0
        cards_taken = np.int8(len(self.opening_order)) + player_draws + banker_draws
        starts = self._starts(cards_taken, first_places, cut_card=cards.shape[1] - self.cut)
        shoe, place = np.divmod(starts, cards_taken.shape[1])
        drew = player_draws.take(starts), banker_draws.take(starts)
        return DealtShoes(cards, shoe, place, *drew, burnt)

    def _burns(self, top_values: Array) -> tuple[Array, Array]:
        """For each shoe, how many cards are burnt unseen, and where its first coup starts."""
        if isinstance(self.burn, int):
            burnt = np.full(len(top_values), self.burn)
            return burnt, burnt
        burnt = np.where(top_values == 0, 10, top_values).astype(int)
        return burnt, burnt + 1

    def _draws_at_each_place(self, values: Array) -> Array:
        """Who would draw, at each place that has room after it for the longest coup."""
        places = values.shape[1] - _MOST_A_COUP + 1
        digits = np.zeros((len(values), places), np.int32)
        for later in range(len(self.opening_order) + 1):
            digits *= 10
            digits += values[:, later : later + places]
        return self._draws_by_values.take(digits)

    def _starts(self, cards_taken: Array, first_places: Array, cut_card: int) -> Array:
        """Where coups really start, as indexes into `cards_taken` with its rows laid end to end."""
        shoes, places = cards_taken.shape
        cards_to_cut = cut_card - np.arange(places, dtype=np.int32)
        # The coup that reaches the cut card is the last, unless one more is dealt after it.
        is_last = cards_to_cut <= (0 if self.extra_coup else cards_taken)
        # A shoe stays on its last coup while the others finish, so it never runs into the next.
        steps = cards_taken * ~is_last
        current = np.arange(shoes) * places + first_places
        is_start = np.zeros(cards_taken.size, bool)
        is_start[current] = True
        while (step := steps.take(current)).any():
            current += step
            is_start[current] = True
        return np.flatnonzero(is_start)

    def slot_places(self, dealt: DealtShoes) -> dict[int, Array]:
        """For each slot that the shoe fills, where in the shoe each card lay, or ABSENT."""
        places = {slot: dealt.start + at for at, slot in enumerate(self.opening_order)}
        following = dealt.start + len(self.opening_order)
        for slot, drew in zip(THIRD_SLOTS, (dealt.player_drew, dealt.banker_drew), strict=True):
            places[slot] = np.where(drew, following, ABSENT)
            following = following + drew
        return places

    def slot_cards(self, dealt: DealtShoes) -> dict[int, Array]:
        """For each slot that the shoe fills, each coup's card, or ABSENT."""
        return {
            slot: np.where(place == ABSENT, ABSENT, dealt.cards[dealt.shoe, place])
            for slot, place in self.slot_places(dealt).items()
        }


def _check_cards_are_taken(game: Game) -> None:
    """Refuse a game whose coups take no card, since its shoe would never end."""
    if len(game.printed) < len(OPENING_SLOTS):
        return
    player, banker = openings_of(known_values(game.felt))
    if not (
        game.tableau.player_hits(player, banker) or game.tableau.banker_hits(player, banker, ABSENT)
    ):
        raise InputError(
            f"{quoted(game.name)} prints all four opening cards and neither side draws, so there "
            "is nothing to deal; print fewer cards"
        )


def _size(shoe: Shoe) -> int:
    return _CARDS_OF_AN_INFINITE_SHOE if shoe.infinite else shoe.size
