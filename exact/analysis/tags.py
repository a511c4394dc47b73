"""Counting tags: whole numbers that stand in for effects of removal."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np

from exact.basics.errors import located
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.numbers import parse_whole
from exact.rules.cards import CARD_KINDS, Card, Detail
from exact.rules.shoe import Shoe, kinds_named

MAX_TAG = 1000
_LARGEST_DERIVED = 4
_GOOD_ENOUGH = 0.97  # a correlation that larger tags need not beat

TypedTags = Pairs


def kind_name(card: Card, detail: Detail) -> str:
    """Values are named 0 to 9, ranks A to K, and cards AS to KC."""
    return str(card.value) if detail is Detail.VALUE else str(card)


@dataclass(frozen=True)
class Tags:
    detail: Detail
    weights: tuple[int, ...]  # for each of CARD_KINDS[detail]

    @classmethod
    def parse(cls, typed: TypedTags) -> "Tags":
        """Read "8=2,9=2,4=-1". Cards left out are tagged 0."""
        with located("--tags"):
            pairs = parse_pairs(typed, "8=2,4=-1")
            detail, places = kinds_named(name for name, _ in pairs)
            tags = dict(
                zip(places, (parse_whole(tag, -MAX_TAG, MAX_TAG) for _, tag in pairs), strict=True)
            )
        return cls(detail, tuple(tags.get(place, 0) for place in range(len(CARD_KINDS[detail]))))

    def of(self, card: Card) -> int:
        return self.weights[card.index(self.detail)]

    def by_name(self) -> dict[str, int]:
        return {kind_name(card, self.detail): self.of(card) for card in CARD_KINDS[self.detail]}

    def __str__(self) -> str:
        return ",".join(f"{name}={tag}" for name, tag in self.by_name().items())


def signed_square_correlation(
    one: Sequence[Fraction | int], other: Sequence[Fraction | int], weights: Sequence[int]
) -> Fraction | None:
    """The correlation over a shoe's cards, squared to stay exact. None if either is constant."""

    def covariance(first: Sequence[Fraction | int], second: Sequence[Fraction | int]) -> Fraction:
        def mean(numbers: Sequence[Fraction | int]) -> Fraction:
            weighted = (each * weight for each, weight in zip(numbers, weights, strict=True))
            return Fraction(sum(weighted), sum(weights))

        return mean([a * b for a, b in zip(first, second, strict=True)]) - mean(first) * mean(
            second
        )

    joint, spreads = covariance(one, other), covariance(one, one) * covariance(other, other)
    return joint * abs(joint) / spreads if spreads else None


def derived_tags(effects: Sequence[Fraction], shoe: Shoe, detail: Detail) -> Tags:
    """The smallest tags that follow the effects well, summing to zero over a deck if they can.

    This is a search among roundings, in floats; the correlation that is reported is exact.
    """
    weights = np.array(shoe.counts_by(detail), dtype=float)
    in_a_deck = np.array(Shoe.from_decks(1).counts_by(detail))
    held = {effect for effect, weight in zip(effects, weights, strict=True) if weight}
    best, best_rank = np.zeros(len(effects)), (False, 0.0)
    if len(held) > 1:
        levels, level_of = np.unique(np.array(effects, dtype=float), return_inverse=True)
        levels = levels / abs(levels).max()
        target = levels[level_of] - np.average(levels[level_of], weights=weights)
        # Each distinct effect is rounded down or up; where there are many, just to the nearest.
        nudges = np.array(
            list(product((0, 0.999), repeat=len(levels))) if len(levels) <= 13 else [[0.5]]
        )
        for largest in range(1, _LARGEST_DERIVED + 1):
            scales = np.linspace(largest - 0.9, largest + 0.4, 8)[:, None, None]
            tags = np.floor(scales * levels + nudges).reshape(-1, len(levels))
            tags = tags.clip(-largest, largest)[:, level_of]
            centred = tags - np.average(tags, axis=1, weights=weights)[:, None]
            sizes = np.sqrt((centred**2 * weights).sum(axis=1) * (target**2 * weights).sum())
            # Rounded, so that the same tags win on every machine.
            fits = np.round((centred * target * weights).sum(axis=1) / (sizes + 1e-30), 9)
            balanced = (tags @ in_a_deck == 0) & (fits > 0.5)
            at = int(np.argmax(fits + balanced))
            if (rank := (bool(balanced[at]), float(fits[at]))) > best_rank:
                best, best_rank = tags[at], rank
            if best_rank >= (True, _GOOD_ENOUGH):
                break
    return Tags(detail, tuple(map(int, best)))
