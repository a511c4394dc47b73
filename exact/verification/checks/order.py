"""The order of the cards in each shoe: by depth, beside the shoe before, and beside a new pack.

A log does not say in which order the four opening cards were dealt. So each test that depends on it
tries two: Player and Banker in turn, and Player's two cards first.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import exp

import numpy as np

from exact.basics.arrays import Array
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
    DEPTH: "some cards come early in the shoe, and others late",
    LAST_SHOE: "cards that were neighbours in one shoe are neighbours in the next",
    PACK_NEIGHBOURS: "cards that are neighbours in a new pack are neighbours in the shoe",
    PACK_PLACES: "cards end up at their places in a new pack too often, or too seldom",
}
# A fault here may also fail the tests below it.
CAUSES = {
    PACK_NEIGHBOURS: "a new pack is mixed too little, by too few swaps or a random sort",
    LAST_SHOE: "each shoe is mixed too little from the order of the last, as by a few riffles",
    DEPTH: "the shuffle swaps each card with any card, not with one from its own place on "
    "(use Fisher-Yates, or the library's shuffle)",
    PACK_PLACES: "the shuffle's random index has the wrong range: it swaps with any card, or is "
    "off by one, so that no card may stay in its place",
}
_DEPTHS = 10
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
        fits = [
            pack_places.p_value(dealt.kinds, dealt.places, decks, width, self._fair.widest_drift)
            for dealt in (self._dealt(cards, shoes, self._detail, it) for it in _DEALING_ORDERS)
        ]
        return min(len(fits) * min(fits), 1)

    def p_values(self) -> Iterator[tuple[str, float | None]]:
        if not self._cards:
            return
        cards, shoes = np.hstack(self._cards), np.cumsum(np.concatenate(self._starts)) - 1
        coarse = min(self._detail, Detail.RANK)
        dealt = self._dealt(cards, shoes, self._detail, DEALING_ORDER)
        ranks = replace(dealt, kinds=dealt.kinds // 4) if self._detail is Detail.CARD else dealt
        yield DEPTH, self._by_depth(ranks, len(CARD_KINDS[coarse]))
        if self.are_sorted or len(ranks.kinds) < 100:
            return
        if coarse is Detail.RANK:
            yield PACK_PLACES, self._by_place(cards, shoes)
        first = slice(int(np.searchsorted(shoes, _MOST_SHOES_PAIRED)))
        held, width = (
            np.array(self._fair.shoe.counts_by(self._detail), float),
            len(CARD_KINDS[self._detail]),
        )
        orders = (
            self._dealt(cards[:, first], shoes[first], self._detail, it) for it in _DEALING_ORDERS
        )
        pairs = [dealt.neighbours(width) for dealt in orders]
        packs = [
            _likeness(score, own, held) for own in pairs for score in _pack_scores(self._detail)
        ]
        yield PACK_NEIGHBOURS, min(len(packs) * min(packs), 1)
        if len(pairs[0]) > 1:
            lasts = [
                _likeness(own[:-1] + own[:-1].transpose(0, 2, 1), own[1:], held) for own in pairs
            ]
            yield LAST_SHOE, min(len(lasts) * min(lasts), 1)

    @property
    def are_sorted(self) -> bool:
        """Whether the log sorts each hand's two cards, which hides their order."""
        cards = self._cards[0]
        for kinds in (cards // 5, KIND_OF_CODE[Detail.VALUE].take(cards), cards % 5):
            signs = np.sign(kinds[[0, 3]].astype(int) - kinds[[1, 4]])
            if abs(signs.sum()) > 0.5 * abs(signs).sum() > 10:
                return True
        return False
