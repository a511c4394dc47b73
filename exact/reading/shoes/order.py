"""Ten counts with no labels must start with the tens, though people often write the tens last.

One fact tells the two apart: the game's shoe has only so many cards of each rank. With eight
decks, a count of 33 or more cannot be the aces or the nines, so it can only be the tens.

Counts that are typed, or in a file, must prove that they start with the tens. A Python list is
believed unless it proves that it ends with them, since a simulator hands over odd shoes too.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.rules.game import Game
from exact.rules.shoe import Shoe

_TENS_FIRST = "0A23456789"
_TENS_LAST = "A23456789T"


def _cards_of_a_rank(game: Game) -> float:
    return 4 * game.decks if isinstance(game.decks, int) else math.inf


def proves_tens_first(shoes: Array, game: Game) -> bool:
    """Whether any row is whole decks, or starts with its largest count, too large for the aces."""
    first, others = shoes[:, :1], shoes[:, 1:]
    are_whole_decks = (first > 0) & (first % 16 == 0) & (others == first // 4)
    can_only_be_tens = (first >= others) & (first > _cards_of_a_rank(game))
    return bool(are_whole_decks.all(axis=1).any() or can_only_be_tens.all(axis=1).any())


def _both_spellings(counts: Sequence[int]) -> str:
    first, last = (
        ",".join(f"{card}={count}" for card, count in zip(cards, counts, strict=True))
        for cards in (_TENS_FIRST, _TENS_LAST)
    )
    return f'with the tens first, write "{first}", and with the tens last, "{last}"'


def typed_shoe(counts: Iterable[Any], game: Game) -> Shoe:
    """The shoe of ten counts that were typed, or read from a file."""
    shoe = Shoe.from_values(counts)
    if not proves_tens_first(np.array([shoe.counts]), game):
        raise InputError(
            "these ten counts have no labels, and could be meant in either order; "
            + _both_spellings(shoe.counts)
        )
    return shoe


def table_needs_headings() -> InputError:
    """The error for a file of many shoes in which no row proves that the tens come first."""
    return InputError(
        "these ten columns have no headings, and could be meant in either order; with the tens "
        f"first, head them {','.join(_TENS_FIRST)}, and with the tens last, {','.join(_TENS_LAST)}"
    )


def check_listed(counts: Sequence[int], game: Game) -> None:
    """Refuse a Python list whose last count is the largest, and too large for the nines."""
    *others, last = counts
    if last > _cards_of_a_rank(game) and last > max(others):
        raise InputError(
            f"ten counts with no labels must start with the tens, but these end with {last}, and "
            f"the game's shoe has only {_cards_of_a_rank(game)} nines; {_both_spellings(counts)}"
        )


def listed_shoe(counts: Iterable[Any], game: Game) -> Shoe:
    """The shoe of ten counts in a Python list or array."""
    shoe = Shoe.from_values(counts)
    check_listed(shoe.counts, game)
    return shoe


def rows_ending_with_tens(shoes: Array, game: Game) -> Array:
    """The index of each row of an array that `check_listed` refuses."""
    rows = np.flatnonzero(shoes[:, -1] > _cards_of_a_rank(game))
    return np.compress(shoes[rows, -1] > shoes[rows, :-1].max(axis=1), rows)


def check_numbered_from_one(sums: Sequence[int]) -> None:
    """Refuse columns headed 1 to 10 if the first holds the most cards, as the tens would.

    Such headings name the aces to the tens, but may only number the columns, as R's V1 to V10 do.
    """
    if sums[0] > max(sums[1:]):
        raise InputError(
            "the headings 1 to 10 put the aces first, but the first column holds the most cards; "
            f"if it counts the tens, head the columns {','.join(_TENS_FIRST)}, "
            f"and if it counts the aces, {','.join(_TENS_LAST)}"
        )
