"""Every order of six ranks. No hand takes more than six cards, so these reach every hand.

The stacks run from six aces to six kings, with the last card changing fastest. Each place in a
stack keeps one suit, so a card in an answer shows which place it came from.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from exact.basics.arrays import Array
from exact.rules.cards import RANKS, SUITS

SUIT_OF_PLACE = (0, 1, 2, 3, 0, 1)  # as indexes into SUITS
_SHAPE = (len(RANKS),) * len(SUIT_OF_PLACE)
STACKS = len(RANKS) ** len(SUIT_OF_PLACE)
_CARDS = [[rank + SUITS[suit] for rank in RANKS] for suit in SUIT_OF_PLACE]  # by place


def every_stack() -> Iterator[tuple[str, ...]]:
    return product(*_CARDS)


def every_stack_text() -> Iterator[str]:
    """A line for each stack, in pieces of whole lines."""
    endings = [" ".join(cards) + "\n" for cards in product(*_CARDS[2:])]
    for first, second in product(*_CARDS[:2]):
        yield f"{first} {second} ".join(["", *endings])


def stack_text(number: int) -> str:
    """The stack of that number, from 0."""
    ranks = np.unravel_index(number, _SHAPE)
    return " ".join(cards[rank] for cards, rank in zip(_CARDS, ranks, strict=True))


def every_stack_ranks() -> Array:
    """Ranks from 1 to 13, with a row for each place and a column for each stack."""
    return np.indices(_SHAPE, np.int8).reshape(len(_SHAPE), STACKS) + np.int8(1)
