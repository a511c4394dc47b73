"""Counting tags: whole numbers that stand in for effects of removal."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import mul
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, check_switch, check_type, located
from exact.basics.labels import Pairs, labelled, parse_pairs
from exact.basics.messages import Option
from exact.basics.numbers import parse_whole
from exact.rules.cards import CARD_KINDS, RANKS, Card, Detail
from exact.rules.shoe import Shoe, kinds_named

MAX_TAG = 1000
_LISTS = {10: "A234567890", 13: RANKS}
_LARGEST_DERIVED = 52
_GOOD_ENOUGH = 0.99  # a correlation that larger tags need not beat

TypedTags = Pairs


def kind_name(card: Card, detail: Detail) -> str:
    """Values are named 0 to 9, ranks A to K, and cards AS to KC."""
    return str(card.value) if detail is Detail.VALUE else str(card)


def _check_tens_last(tags: Sequence[int]) -> None:
    """Refuse a list that balances only with the tens first, as shoes and reports have them."""
    if sum(tags) + 3 * tags[0] == 0 and tags[0] != tags[-1]:
        first, last = (
            ",".join(f"{card}={tag}" for card, tag in zip(cards, tags, strict=True))
            for cards in ("0A23456789", _LISTS[10])
        )
        raise InputError(
            "a list of ten tags runs from the ace to the tens, but these add up to zero over a "
            f'deck only if the tens come first; if the tens are first, give "{first}", and if '
            f'they are last, give "{last}"'
        )


def _labelled(typed: TypedTags) -> list[tuple[Any, Any]]:
    """Each card's name with its tag.

    A plain list runs from the ace up, as counters write it, and so ends with the tens.
    """
    if labelled(typed) is None and not re.search("[=:]", str(typed)):
        is_text = isinstance(typed, str)
        listed = re.findall(r"[^\s,;()\[\]]+", str(typed)) if is_text else list(typed)
        if not any(isinstance(each, tuple | list) for each in listed):
            if len(listed) not in _LISTS:
                raise InputError(
                    f"a plain list has 10 tags, for A to 9 and then the tens, or 13, for A to K, "
                    f"and not {len(listed)}; or name the cards, like 8=2,4=-1"
                )
            if len(listed) == 10:
                _check_tens_last([parse_whole(tag, -MAX_TAG, MAX_TAG) for tag in listed])
            return list(zip(_LISTS[len(listed)], listed, strict=True))
    return parse_pairs(typed, "8=2,4=-1")


@dataclass(frozen=True)
class Tags:
    """A counting system: a whole number for each kind of card."""

    detail: Detail
    weights: tuple[int, ...]  # for each of CARD_KINDS[detail]
    less: Fraction = Fraction(0)  # what comes off each, once they are centred

    @classmethod
    def parse(cls, typed: TypedTags) -> "Tags":
        """Read "8=2,9=2,4=-1", where cards left out are tagged 0, or a plain list."""
        with located(Option("tags")):
            check_type(typed, Iterable, 'give text like "8=2,4=-1", a dict or a list')
            pairs = _labelled(typed)
            detail, places = kinds_named(name for name, _ in pairs)
            tags = dict(
                zip(places, (parse_whole(tag, -MAX_TAG, MAX_TAG) for _, tag in pairs), strict=True)
            )
        return cls(detail, tuple(tags.get(place, 0) for place in range(len(CARD_KINDS[detail]))))

    def of(self, card: Card) -> int | Fraction:
        weight = self.weights[card.index(self.detail)]
        return weight - self.less if self.less else weight

    @property
    def in_a_deck(self) -> int | Fraction:
        """Their sum over 52 cards. Tags are called balanced if it is zero."""
        return sum(map(self.of, CARD_KINDS[Detail.CARD]))

    def by_name(self) -> dict[str, int | Fraction]:
        return {kind_name(card, self.detail): self.of(card) for card in CARD_KINDS[self.detail]}

    def __str__(self) -> str:
        named = zip(CARD_KINDS[self.detail], self.weights, strict=True)
        text = ",".join(f"{kind_name(card, self.detail)}={tag}" for card, tag in named)
        if not self.less:
            return text
        return f"{text} (each {'less' if self.less > 0 else 'plus'} {abs(self.less)})"


def check_centre(typed: TypedTags | None, centre: bool) -> None:
    """Refuse to centre tags where the user gave none."""
    check_switch("centre", centre)
    if centre and typed is None:
        raise InputError(
            "derived tags are balanced already; give ",
            Option("tags"),
            ", or leave out ",
            Option("centre", True),
        )


def given_tags(typed: TypedTags, centre: bool) -> Tags:
    """Read the user's tags. To centre them is to shift them so that a deck adds up to zero."""
    tags = Tags.parse(typed)
    return replace(tags, less=Fraction(tags.in_a_deck, 52)) if centre else tags


def signed_square_correlation(
    one: Sequence[Fraction | int], other: Sequence[Fraction | int], weights: Sequence[int]
) -> Fraction | None:
    """The correlation over a shoe's cards, squared to stay exact. None if either is constant."""

    def mean(numbers: Iterable[Fraction | int]) -> Fraction:
        return Fraction(sum(map(mul, numbers, weights)), sum(weights))

    def covariance(first: Sequence[Fraction | int], second: Sequence[Fraction | int]) -> Fraction:
        return mean(map(mul, first, second)) - mean(first) * mean(second)

    joint, spreads = covariance(one, other), covariance(one, one) * covariance(other, other)
    return joint * abs(joint) / spreads if spreads else None


def _balanced(wanted: Array, in_a_deck: Array, held: Array) -> Array | None:
    """Round each tag down or up, so that a deck adds up to zero with the least squared error."""
    floors = np.floor(wanted + 1e-9)
    # By how much rounding up has added to a deck: the least added error, and the roundings.
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    errors_of_rounding_up = held * (1 - 2 * (wanted - floors))
    for cards, dearer in zip(in_a_deck.tolist(), errors_of_rounding_up.tolist(), strict=True):
        options = [
            (added + up * cards, (round(error + up * dearer, 9), (*ups, up)))
            for added, (error, ups) in best.items()
            for up in (0, 1)
        ]
        best = dict(sorted(options, reverse=True))  # the least error comes last, and stays
    found = best.get(-int(floors @ in_a_deck))
    return None if found is None else floors + found[1]


def derived_tags(effects: Sequence[Fraction], shoe: Shoe, detail: Detail) -> Tags:
    """The smallest tags that add up to zero over a deck and follow the effects closely.

    Equal effects get equal tags. This is a search in floats; the correlation reported is exact.
    """
    counts, best, best_fit = shoe.counts_by(detail), np.zeros(len(effects)), 0.0
    if len({effect for effect, count in zip(effects, counts, strict=True) if count}) > 1:
        levels, level_of = np.unique(np.array(effects, dtype=float), return_inverse=True)
        held = np.bincount(level_of, counts) / sum(counts)
        in_a_deck = np.bincount(level_of, Shoe.from_decks(1).counts_by(detail)).astype(int)
        levels -= np.average(levels, weights=in_a_deck)
        levels /= abs(levels).max()
        centred = levels - held @ levels
        for largest in range(1, _LARGEST_DERIVED + 1):
            for scale in np.linspace(largest - 0.5, largest + 0.5, 9):
                tags = _balanced(scale * levels, in_a_deck, held)
                if tags is not None and abs(tags).max() <= largest and np.ptp(tags[held > 0]):
                    spread, joint = held @ centred**2, held @ (centred * tags)
                    own = held @ (tags - held @ tags) ** 2
                    # Rounded, so that the same tags win on every machine.
                    if (fit := round(joint / (spread * own) ** 0.5, 9)) > best_fit:
                        best, best_fit = tags[level_of], fit
            if best_fit >= _GOOD_ENOUGH:
                break
    return Tags(detail, tuple(map(int, best)))
