"""The shoe: how many of each kind of card are left to deal."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from math import perm

import numpy as np

from exact.basics.errors import InputError, check_switch, check_type, located, quoted
from exact.basics.labels import Pairs, labelled, parse_pairs
from exact.basics.numbers import parse_whole
from exact.basics.results import Result
from exact.basics.words import counted
from exact.rules.cards import (
    CARD_KINDS,
    Card,
    Cards,
    Detail,
    parse_card,
    parse_cards,
    without_plurals,
)

MAX_DECKS = 10_000_000
MAX_CARDS = 52 * MAX_DECKS
INFINITE = "inf"

_DETAIL_OF_LENGTH = {len(kinds): detail for detail, kinds in CARD_KINDS.items()}
_KNOWN_BY = {Detail.VALUE: "value", Detail.RANK: "rank", Detail.CARD: "card"}


def parse_decks(typed: object) -> int | str:
    """A number of decks, or INFINITE."""
    is_word = isinstance(typed, str | float | Decimal)
    if is_word and str(typed).strip().lower() in ("inf", "infinite", "infinity", "∞"):
        return INFINITE
    if re.fullmatch(r"\d\d?([, ]+\d\d?)+", str(typed)):
        raise InputError(
            f"{quoted(typed)} is several numbers of decks; give one. For several shoes, compare "
            "and publish take the option again for each"
        )
    return parse_whole(typed, 1, MAX_DECKS)


def _parse_count(kind: object, count: object) -> int:
    if (type(count) is int or isinstance(count, np.integer)) and 0 <= count <= MAX_CARDS:
        return int(count)
    with located(f"the count of {kind}"):
        return parse_whole(count, 0, MAX_CARDS)


@dataclass(frozen=True, repr=False)
class Shoe(Result):
    """The cards that are left to deal. Build one with a `from_` method, or with `load_shoe`.

    A shoe is known by value, by rank or by card. Pair bets need ranks, and some bets need suits.

    Args:
        counts: 10 counts of the values 0 to 9, 13 of the ranks A to K, or 52 of AS, AH ... KC.
        infinite: Whether every card is put back. Use `Shoe.from_decks("inf")` for that.

    >>> exact.Shoe.from_decks(8).remove("K K 5 9h").size
    412
    >>> exact.Shoe.from_counts({"A": 4, "K": 2})
    <Shoe: 6 cards by rank: A=4 K=2>
    """

    counts: tuple[int, ...]
    infinite: bool = False
    size: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        counts = self.counts
        if type(counts) is not tuple:
            check_type(counts, Iterable, "give 10, 13 or 52 counts, or use Shoe.from_decks")
            check_switch("infinite", self.infinite)
            counts = Shoe.from_counts(counts).counts if labelled(counts) else tuple(counts)
        if len(counts) not in _DETAIL_OF_LENGTH:
            raise InputError(f"{len(counts)} counts do not make a shoe; give 10, 13 or 52")
        if set(map(type, counts)) != {int} or min(counts) < 0:
            counts = tuple(map(_parse_count, CARD_KINDS[_DETAIL_OF_LENGTH[len(counts)]], counts))
        if self.infinite and counts != (1,) * 52:
            raise InputError("an infinite shoe holds full decks; use Shoe.from_decks('inf')")
        object.__setattr__(self, "counts", counts)
        object.__setattr__(self, "size", sum(counts))
        if self.size > MAX_CARDS:
            raise InputError(
                f"the shoe is past the limit; give at most {MAX_CARDS:,} cards "
                f"({MAX_DECKS:,} decks), or use the infinite shoe"
            )

    @classmethod
    def from_decks(cls, decks: int | float | str) -> "Shoe":
        """A shoe of full decks, or "inf" for the infinite shoe.

        Args:
            decks: From 1 to 10,000,000, or "inf".

        >>> exact.Shoe.from_decks(6).size
        312
        """
        count = parse_decks(decks)
        return cls((count,) * 52) if isinstance(count, int) else cls((1,) * 52, infinite=True)

    @classmethod
    def from_values(cls, counts: Iterable[int | str]) -> "Shoe":
        """A shoe from counts of the values 0 to 9. The tens come first, however odd the shoe.

        Args:
            counts: The ten counts. Any that carry labels are read by those.

        >>> exact.Shoe.from_values([4, 2, 0, 0, 0, 0, 0, 0, 0, 0])
        <Shoe: 6 cards by value: 0=4 A=2>
        """
        if type(counts) is not list and labelled(counts):
            return cls(cls.from_counts(counts).counts_by(Detail.VALUE))
        given = tuple(counts) if isinstance(counts, Iterable) else (counts,)
        if len(given) != 10 or isinstance(counts, str):
            raise InputError(
                f"give ten counts, of the values 0 to 9, not {len(given)}; "
                'or name the cards, as in "A=4,K=4"'
            )
        return cls(given)  # type: ignore[arg-type]

    @classmethod
    def from_counts(cls, counts: Pairs) -> "Shoe":
        """A shoe from counts by name, such as {"A": 4, "K": 4}. Names left out count zero.

        Args:
            counts: A dict, a Counter, a Series, or text like "A=4,K=4".

        >>> exact.Shoe.from_counts("AS=2,KH=1")
        <Shoe: 3 cards by card: AS=2 KH=1>
        """
        pairs = parse_pairs(counts, "A=32")
        detail, places = kinds_named([name for name, _ in pairs])
        totals = [0] * len(CARD_KINDS[detail])
        for place, (name, count) in zip(places, pairs, strict=True):
            totals[place] = _parse_count(name, count)
        return cls(tuple(totals))

    @classmethod
    def from_cards(cls, cards: Cards) -> "Shoe":
        """A shoe from the cards themselves, such as "AS AS KH 5D".

        Args:
            cards: Text, or a list of cards. The shoe is known as well as the least known of them.

        >>> exact.Shoe.from_cards("AS AS K")
        <Shoe: 3 cards by rank: A=2 K=1>
        """
        listed = parse_cards(cards)
        detail = min((card.detail for card in listed), default=Detail.VALUE)
        places = [card.index(detail) for card in listed]
        return cls(tuple(places.count(place) for place in range(len(CARD_KINDS[detail]))))

    @property
    def detail(self) -> Detail:
        """Whether the shoe is known by value, by rank or by card."""
        return _DETAIL_OF_LENGTH[len(self.counts)]

    def gives(self, detail: Detail) -> bool:
        """Whether that much is known. Values fix ranks where no card is ten-valued."""
        return detail <= self.detail or (detail is Detail.RANK and self.counts[0] == 0)

    def counts_by(self, detail: Detail) -> tuple[int, ...]:
        """A count for each of CARD_KINDS[detail]; for the infinite shoe, their proportions."""
        if detail is self.detail:
            return self.counts
        if not self.gives(detail):
            raise InputError(f"this shoe is known by {_KNOWN_BY[self.detail]} only")
        counts = self.counts
        if self.infinite:
            ranks: tuple[int, ...] = (1,) * 13
        elif self.detail is Detail.CARD:
            ranks = tuple(map(sum, zip(*(counts[suit::4] for suit in range(4)), strict=True)))
        else:
            ranks = counts if self.detail is Detail.RANK else (*counts[1:], 0, 0, 0, 0)
        return ranks if detail is Detail.RANK else (sum(ranks[9:]), *ranks[:9])

    def ways(self, draws: int, detail: Detail = Detail.VALUE, gone: int = 0) -> int:
        """Ordered ways to draw that many cards, after `gone` others."""
        if self.infinite:
            return int((52 if detail is Detail.CARD else 13) ** draws)
        return perm(self.size - gone, draws)

    def remove(self, cards: Cards) -> "Shoe":
        """The shoe without those cards, known no better than the least known of them.

        Args:
            cards: Text like "K K 5 9h", a list of cards, or a Counter of them.

        >>> exact.Shoe.from_cards("A A K K").remove("K")
        <Shoe: 3 cards by rank: A=2 K=1>
        """
        removed = parse_cards(cards)
        if self.infinite:
            return self
        shoe = self
        # The best known go first, so that 9H is looked for before a bare 5 blurs the suits.
        for card in sorted(removed, key=lambda card: -card.detail):
            detail = min(shoe.detail, card.detail)
            counts = list(shoe.counts_by(detail))
            if not counts[card.index(detail)]:
                held = self.counts_by(detail)[card.index(detail)]
                raise InputError(
                    f"cannot take {quoted(card)} out: none is left of the {held} that the shoe "
                    "held; take out fewer, or add it to the shoe"
                )
            counts[card.index(detail)] -= 1
            shoe = Shoe(tuple(counts))
        return shoe

    def __str__(self) -> str:
        if self.infinite:
            return "infinite decks"
        if self.detail is Detail.CARD and len(set(self.counts)) == 1:
            return f"{counted(self.counts[0], 'deck')} ({self.size:,} cards)"
        held = zip(CARD_KINDS[self.detail], self.counts, strict=True)
        listing = " ".join(f"{kind}={count}" for kind, count in held if count)
        return f"{self.size:,} cards by {_KNOWN_BY[self.detail]}: {listing}"


def kinds_named(names: Iterable[str | int | Card]) -> tuple[Detail, list[int]]:
    """How much the names of a shoe's counts tell, and each one's place in CARD_KINDS."""
    named: dict[Card, object] = {}
    for name in without_plurals(list(names)):
        card = parse_card(name)
        if card in named:
            same = "" if named[card] == name else f" (also as {quoted(named[card])})"
            raise InputError(f"{quoted(name)} is given twice{same}; give it one count")
        named[card] = name
    bare = [card for card in named if card.suit is None]
    tens = [card for card in named if card.value == 0]
    if bare and len(bare) < len(named):
        suited = next(name for card, name in named.items() if card.suit is not None)
        raise InputError(
            f"{quoted(named[bare[0]])} has no suit but {quoted(suited)} has one; "
            "give suits for all or none"
        )
    if Card(0) in named and len(tens) > 1:
        other = next(card for card in tens if card.rank)
        raise InputError(
            f"{quoted(named[other])} is given twice, since 0 counts every ten-valued card; "
            "give either 0 or T, J, Q and K"
        )
    if named and not bare:
        detail = Detail.CARD
    else:
        detail = Detail.RANK if any((card.rank or 0) > 10 for card in tens) else Detail.VALUE
    return detail, [card.index(detail) for card in named]


def decks_in(full_shoe: Shoe) -> int | str:
    """The number of decks in a shoe of full decks, or INFINITE."""
    return INFINITE if full_shoe.infinite else full_shoe.size // 52
