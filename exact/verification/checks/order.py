"""The order of the cards in each shoe: by depth, beside the shoe before, and beside a new pack.

A log does not say in which order the four opening cards were dealt. So each test that depends on it
tries two: Player and Banker in turn, and Player's two cards first.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp

import numpy as np

from exact.basics.arrays import Array
from exact.basics.threads import ahead, parse_workers
from exact.logs.hands import Hands
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.coups import DEALING_ORDER
from exact.verification import statistics
from exact.verification.checks import pack_places
from exact.verification.checks.shoes import KIND_OF_CODE
from exact.verification.fair_game import FairGame

MAX_HANDS_IN_ORDER = 200_000
DEPTH, LAST_SHOE, PACK_NEIGHBOURS, PACK_PLACES = (
    "depth",
    "last-shoe",
    "pack-neighbours",
    "pack-places",
)
MESSAGES = {
    DEPTH: "some ranks tend to come early in the shoe, and others late",
    LAST_SHOE: "cards that were neighbours in one shoe are neighbours in the next",
    PACK_NEIGHBOURS: "cards that are neighbours in a new pack are neighbours in the shoe",
    PACK_PLACES: "where a card lies in the shoe depends on where it was in the new pack",
}
# A fault here may also fail the tests below it.
CAUSES = {
    PACK_NEIGHBOURS: "the new pack is mixed too little: the shuffle makes too few swaps, or it "
    "sorts with a random comparison",
    LAST_SHOE: "each shoe is the last one shuffled too little, as with only a few riffles",
    DEPTH: "the shuffle swaps each card with any card, where it should pick only among that card "
    "and those after it; use your library's shuffle",
    PACK_PLACES: "the shuffle's random index has the wrong range. Either it is off by one, or it "
    "covers the whole shoe and not only the cards still to be placed; use your library's shuffle",
}
_DEPTHS = 10
_LEAST_CARDS = 100  # for the tests of places and neighbours
_LEAST_TO_SEEM_SORTED = 20  # pairs of unequal cards
_MOST_SHOES_PAIRED = 400  # for neighbours, whose faults show within a few shoes
_DEALING_ORDERS = DEALING_ORDER, (0, 1, 3, 4, 2, 5)  # in turn, and Player's two cards first
_OVERLAP = 1.5  # neighbouring pairs share a card, which adds a little to the variance


@dataclass(frozen=True, eq=False)
class _Dealt:
    """Every card in the order dealt, as its kind, with its shoe, place and its hand's place."""

    kinds: Array
    shoes: Array
    places: Array
    hand_places: Array

    @classmethod
    def of(cls, kinds: Array, shoes: Array, width: int) -> "_Dealt":
        is_dealt = (kinds < width).T
        sizes = is_dealt.sum(axis=1)
        before = np.cumsum(sizes) - sizes
        starts = before[np.searchsorted(shoes, shoes)]
        places = np.arange(sizes.sum()) - np.repeat(starts, sizes)
        return cls(
            kinds.T[is_dealt].astype(np.int64),
            np.repeat(shoes, sizes),
            places,
            np.repeat(before - starts, sizes),
        )

    def neighbours(self, width: int) -> Array:
        """For each of the first shoes, how often each kind follows each."""
        shoes = min(int(self.shoes[-1]) + 1, _MOST_SHOES_PAIRED)
        is_pair = (self.shoes[1:] == self.shoes[:-1]) & (self.shoes[1:] < shoes)
        cells = (self.shoes[1:] * width + self.kinds[:-1]) * width + self.kinds[1:]
        return np.bincount(cells[is_pair], minlength=shoes * width**2).reshape(shoes, width, width)


def _likeness(scores: Array, pairs: Array, held: Array) -> float:
    """The p-value of neighbours that score so high, by Bernstein's bound. Both are by shoe."""
    shares, size = held / held.sum(), held.sum()
    # What a kind scores beside any card says nothing of order, and is taken out.
    scores = scores - (scores @ shares)[..., None]
    scores = scores - (shares @ scores)[..., None, :]
    chances = (np.outer(held, held) - np.diag(held)) / (size * (size - 1))
    sizes, means = pairs.sum(axis=(1, 2)), (scores * chances).sum(axis=(-2, -1))
    excess = float((scores * pairs).sum() - (sizes * means).sum())
    variance = _OVERLAP * float((sizes * (scores**2 * chances).sum(axis=(-2, -1))).sum())
    return (
        exp(-(excess**2) / (2 * variance + 2 * abs(scores).max() * excess)) if excess > 0 else 1.0
    )


def _pack_scores(detail: Detail) -> list[Array]:
    """Neighbours in a pack that runs suit by suit, and in one that runs rank by rank."""
    ranks, suits = (
        np.array([getattr(it, name) or 0 for it in CARD_KINDS[detail]]) for name in ("rank", "suit")
    )
    steps = abs(ranks[:, None] - ranks)
    is_next = np.isin(steps, (1, 9 if detail is Detail.VALUE else 12)) & (suits[:, None] == suits)
    return [is_next.astype(float), (steps == 0).astype(float)]


class OrderChecks:
    def __init__(self, fair: FairGame) -> None:
        self._fair, self._detail = fair, Detail.CARD
        self._cards: list[Array] = []
        self._starts: list[Array] = []  # whether each hand begins a shoe
        self._last_shoe: int | None = None
        self.hands = 0

    @property
    def is_full(self) -> bool:
        return self.hands >= MAX_HANDS_IN_ORDER

    def add(self, hands: Hands) -> None:
        if hands.cards is None or hands.shoes is None or self.is_full or self._fair.shoe.infinite:
            return
        shoes = hands.shoes[: MAX_HANDS_IN_ORDER - self.hands]
        self._cards.append(hands.cards[:, : len(shoes)].copy())
        self._starts.append(np.append(shoes[0] != self._last_shoe, shoes[1:] != shoes[:-1]))
        self._detail, self._last_shoe = min(self._detail, hands.detail), shoes[-1]
        self.hands += len(shoes)

    def end_file(self) -> None:
        self._last_shoe = None

    def _dealt(self, cards: Array, shoes: Array, detail: Detail, order: tuple[int, ...]) -> _Dealt:
        slots = [slot for slot in order if self._fair.game.felt[slot] is None]
        return _Dealt.of(KIND_OF_CODE[detail].take(cards[slots]), shoes, len(CARD_KINDS[detail]))

    def _by_depth(self, dealt: _Dealt, width: int) -> float | None:
        depths = np.minimum(dealt.hand_places * _DEPTHS // self._fair.shoe.size, _DEPTHS - 1)
        table = np.bincount(depths * width + dealt.kinds, minlength=_DEPTHS * width)
        return statistics.homogeneity(table.reshape(_DEPTHS, width), self._fair.widest_drift)

    def _by_place(self, cards: Array, shoes: Array) -> float:
        decks, width = self._fair.shoe.size // pack_places.PACK, len(CARD_KINDS[self._detail])
        drift = self._fair.widest_drift

        def fit(order: tuple[int, ...]) -> float:
            dealt = self._dealt(cards, shoes, self._detail, order)
            return pack_places.p_value(dealt.kinds, dealt.places, decks, width, drift)

        return statistics.least_of(list(ahead(fit, _DEALING_ORDERS, parse_workers(None))))

    def _by_neighbours(self, cards: Array, shoes: Array) -> Iterator[tuple[str, float]]:
        is_early = shoes < _MOST_SHOES_PAIRED
        held = np.array(self._fair.shoe.counts_by(self._detail), float)
        by_order = [
            self._dealt(cards[:, is_early], shoes[is_early], self._detail, it).neighbours(len(held))
            for it in _DEALING_ORDERS
        ]
        new_packs = _pack_scores(self._detail)
        like_a_pack = [_likeness(it, pairs, held) for pairs in by_order for it in new_packs]
        yield PACK_NEIGHBOURS, statistics.least_of(like_a_pack)
        if len(by_order[0]) > 1:
            like_the_last = []
            for pairs in by_order:
                either_way = pairs[:-1] + pairs[:-1].transpose(0, 2, 1)
                like_the_last.append(_likeness(either_way, pairs[1:], held))
            yield LAST_SHOE, statistics.least_of(like_the_last)

    def p_values(self) -> Iterator[tuple[str, float | None]]:
        """Each test that the log allows, with None where it has too few hands."""
        if not self._cards:
            return
        cards, shoes = np.hstack(self._cards), np.cumsum(np.concatenate(self._starts)) - 1
        without_suits = min(self._detail, Detail.RANK)
        dealt = self._dealt(cards, shoes, without_suits, DEALING_ORDER)
        yield DEPTH, self._by_depth(dealt, len(CARD_KINDS[without_suits]))
        if self._are_sorted() or len(dealt.kinds) < _LEAST_CARDS:
            return
        if self._detail >= Detail.RANK:
            yield PACK_PLACES, self._by_place(cards, shoes)
        yield from self._by_neighbours(cards, shoes)

    def _are_sorted(self) -> bool:
        """Whether the log sorts each side's first two cards, which hides their order.

        Unsorted, the higher card comes first half of the time. Sorted by rank, value or suit, it
        comes first or last at least three times in four.
        """
        cards = self._cards[0]
        ranks, values, suits = cards // 5, KIND_OF_CODE[Detail.VALUE].take(cards), cards % 5
        for kinds in (ranks, values, suits):
            signs = np.sign(kinds[[0, 3]].astype(int) - kinds[[1, 4]])
            unequal = np.count_nonzero(signs)
            if unequal > _LEAST_TO_SEEM_SORTED and abs(signs.sum()) > unequal / 2:
                return True
        return False
