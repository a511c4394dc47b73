"""Cards, known by value, by rank, or by rank and suit."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from enum import IntEnum
from numbers import Number
from typing import Any

import numpy as np

from exact.basics.errors import InputError, quoted
from exact.basics.labels import columns_of, labelled
from exact.basics.numbers import parse_whole

RANKS = "A23456789TJQK"
SUITS = "SHDC"
_MOST_COPIES = 10_000
COLOURS = ("black", "red")
COLOUR_OF_SUIT = (0, 1, 1, 0)
# The value of a third card that was not dealt. As an index, it picks a table's last column.
ABSENT = -1

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SUIT_NAMES = ("s ♠ ♤ spade spades", "h ♥ ♡ heart hearts", "d ♦ ♢ diamond diamonds",
               "c ♣ ♧ club clubs")  # fmt: skip
RANK_SPELLINGS = {
    spelling: rank
    for spellings in (RANKS.lower(), _RANK_NAMES.split())
    for rank, spelling in enumerate(spellings, 1)
} | {"1": 1, "10": 10}
SUIT_SPELLINGS = {name: suit for suit, names in enumerate(_SUIT_NAMES) for name in names.split()}

_RANK, _SUIT = "|".join(RANK_SPELLINGS), "|".join(SUIT_SPELLINGS)
_CARD = re.compile(rf"({_RANK})(?:(?: of |[ _-])?({_SUIT}))?|({_SUIT})[ _-]?({_RANK})")
_PLURAL_WORD = re.compile(f"({_RANK_NAMES.replace(' ', '|')})e?s", re.I)


class Detail(IntEnum):
    """How much is known about cards, or how much a bet needs to know."""

    VALUE = 0
    RANK = 1
    CARD = 2


@dataclass(frozen=True)
class Card:
    """A card, as far as it is known.

    `rank` is 1-13 and `suit` indexes SUITS; either is None where it is not known.
    """

    value: int
    rank: int | None = None
    suit: int | None = None

    @classmethod
    def of_rank(cls, rank: int, suit: int | None = None) -> "Card":
        return cls(rank if rank < 10 else 0, rank, suit)

    @property
    def detail(self) -> Detail:
        if self.rank is None:
            return Detail.VALUE
        return Detail.RANK if self.suit is None else Detail.CARD

    def index(self, detail: Detail) -> int:
        """Its place in CARD_KINDS[detail]."""
        if detail is Detail.VALUE:
            return self.value
        assert self.rank is not None
        if detail is Detail.RANK:
            return self.rank - 1
        assert self.suit is not None
        return 4 * (self.rank - 1) + self.suit

    def __str__(self) -> str:
        rank = "0" if self.rank is None else RANKS[self.rank - 1]
        return rank + ("" if self.suit is None else SUITS[self.suit])


# The kinds of card that can be told apart, in the order that a shoe counts them.
CARD_KINDS: dict[Detail, tuple[Card, ...]] = {
    Detail.VALUE: (Card(0), *(Card.of_rank(rank) for rank in range(1, 10))),
    Detail.RANK: tuple(Card.of_rank(rank) for rank in range(1, 14)),
    Detail.CARD: tuple(Card.of_rank(rank, suit) for rank in range(1, 14) for suit in range(4)),
}

Cards = str | Iterable[Card | str | int]


def parse_card(typed: Card | str | int) -> Card:
    """Read K, 10, T, 9h, h9, ♥9 or "nine of hearts"; 0 is any ten-valued card."""
    if isinstance(typed, Card):
        return typed
    # Phones put an invisible selector after a suit symbol.
    text = re.sub("[\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", str(typed)))
    text = text.strip().lower()
    if text == "0":
        return Card(0)
    match = _CARD.fullmatch(text)
    if not match:
        raise InputError(
            f"unknown card {quoted(typed)}; write A, 2-9, 10 or T, J, Q or K, with or without a "
            "suit (S, H, D, C), or 0 for any ten-valued card"
        )
    rank, suit = match[1] or match[4], match[2] or match[3]
    return Card.of_rank(RANK_SPELLINGS[rank], SUIT_SPELLINGS[suit] if suit else None)


def without_plurals(names: Sequence[Card | str | int]) -> Sequence[Card | str | int]:
    """The names of counts, with "Kings" as every king and not as the king of spades.

    Beside such a word, "2s" is a plural too. Beside a card of another suit, neither is.
    """
    texts = [str(name).strip() for name in names]
    if not any(map(_PLURAL_WORD.fullmatch, texts)):
        return names
    ranks = [re.sub("(?i)((?<=x)e)?s$", "", text) for text in texts]
    return ranks if all(parse_card(rank).suit is None for rank in ranks) else names


def _with_counts(typed: Any) -> list[tuple[Any, int]]:
    """Each card with its number of copies. Empty where the cards are only listed."""
    pairs = labelled(typed) or []
    if not isinstance(typed, Mapping):
        # The index of a Series of cards only says which rows they were in.
        holds_numbers = all(isinstance(count, Number) for _, count in pairs)
        is_named_count = getattr(typed, "name", "") == "count"
        has_text_labels = any(isinstance(label, str) for label, _ in pairs)
        if not (holds_numbers and (is_named_count or has_text_labels)):
            return []
    return [(it, parse_whole(count, 0, _MOST_COPIES)) for it, count in pairs]


def parse_cards(typed: Cards) -> tuple[Card, ...]:
    """Read "K K 5 9h", a list of cards, or cards with their counts, as in a Counter."""
    if counted := _with_counts(typed):
        names = without_plurals([name for name, _ in counted])
        copies = zip(names, (count for _, count in counted), strict=True)
        return tuple(parse_card(name) for name, count in copies for _ in range(count))
    if isinstance(typed, str):
        typed = re.findall(r"[^\s,;]+(?: of [^\s,;]+)?", typed)
    if not isinstance(typed, Iterable) or columns_of(typed):
        raise InputError(f'{quoted(typed)} is not a list of cards; write them like "K K 5 9h"')
    listed = list(typed)
    if without_plurals(listed) is not listed:
        raise InputError(
            'a word like "kings" does not say how many; write each card, like "K K 5 9h"'
        )
    return tuple(map(parse_card, listed))


def is_no_cards(typed: Cards | None) -> bool:
    """Whether no card was given. An array or a Series cannot simply be tested for truth."""
    return typed is None or (isinstance(typed, Sized) and not len(typed))


def value_of_rank(rank: Any) -> Any:
    """The value of a rank from 1 to 13, or of an array of them. ABSENT stays as it is."""
    return rank * (rank < 10)


def hand_total(*values: Any) -> Any:
    """The last digit of the sum of card values, or of arrays of them. ABSENT counts nothing."""
    return sum(np.maximum(value, 0) for value in values) % 10


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
