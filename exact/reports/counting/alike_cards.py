"""Cards that have the same figures, under one name.

The four suits are alike to most bets, and so are the tens and pictures. So the 52 cards usually
need only ten rows, such as "9" and "T-K". A bet on colours has "9, red" and "9, black".
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import groupby

from exact.rules.cards import RANKS

# A figure for each card, by its name: a rank such as "9", or a rank and suit such as "9H".
ByCard = Mapping[str, Hashable]

_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_COLOURS = {"HD": "red", "SC": "black"}


def _grouped(items: Iterable[str], key: Callable[[str], Hashable]) -> list[list[str]]:
    groups: dict[Hashable, list[str]] = {}
    for item in dict.fromkeys(items):
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def _ranks_text(ranks: Sequence[str]) -> str:
    """Like "A-8 T-K"."""
    if len(ranks) == len(RANKS):
        return "any rank"
    runs = ("".join(run) for is_in, run in groupby(RANKS, ranks.__contains__) if is_in)
    return " ".join(run if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def _suits_text(suits: Sequence[str]) -> str:
    """Like "red" or "not diamonds". It is blank for every suit, and for cards with no suit."""
    left_out = [name for suit, name in _SUIT_NAMES.items() if suit not in suits]
    if len(left_out) in (0, len(_SUIT_NAMES)):
        return ""
    if len(left_out) == 1:
        return f"not {left_out[0]}"
    return _COLOURS.get("".join(suits)) or " and ".join(_SUIT_NAMES[suit] for suit in suits)


def alike_ranks(every: Sequence[ByCard]) -> dict[str, str]:
    """The groups of ranks that none of these tell apart: each one's name, and its first rank."""

    def figures(rank: str) -> Hashable:
        return tuple((card[1:], own[card]) for own in every for card in own if card[0] == rank)

    groups = _grouped((card[0] for card in every[0]), figures)
    return {_ranks_text(ranks): ranks[0] for ranks in groups}


def alike_suits(by_card: ByCard) -> dict[str, str]:
    """The groups of suits with the same figures: each one's name, and its first suit."""

    def figures(suit: str) -> Hashable:
        return tuple((card[0], figure) for card, figure in by_card.items() if card[1:] == suit)

    groups = _grouped((card[1:] for card in by_card), figures)
    return {_suits_text(suits): suits[0] for suits in groups}


def alike_cards(by_card: ByCard) -> dict[str, str]:
    """The groups of cards with the same figures: each one's name, and its first card."""
    groups = {}
    for ranks, rank in alike_ranks([by_card]).items():
        of_the_rank = {card: figure for card, figure in by_card.items() if card[0] == rank}
        for suits, suit in alike_suits(of_the_rank).items():
            groups[f"{ranks}, {suits}" if suits else ranks] = rank + suit
    return groups
