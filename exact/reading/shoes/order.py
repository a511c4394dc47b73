"""Ten counts with no labels run from the tens to the nines. This refuses those that seem not to."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from exact.basics.errors import InputError, InputWarning
from exact.rules.shoe import Shoe

_TENS_FIRST = "0A23456789"
# By the place of the tens: the other orders in which people write a shoe.
_OTHER_ORDERS = {9: "A23456789T", 8: "23456789TA"}
# Each card by which a count leads the first makes it four times likelier to be the tens.
_LEAST_LEAD = 4
# A simulator hands over every shoe down to the cut card, and must not be stopped by an odd one.
# If it has the tens last, its first full shoe shows that: one deck has a lead of 12.
_LEAST_LEAD_IN_A_PROGRAM = 8
# A shoe of fewer values was made up for a test, and its proportions say nothing of its order.
_FEWEST_VALUES = 4


def _lead(counts: Sequence[int]) -> int:
    """By how many cards the ninth count or the last is ahead of the first."""
    return max(counts[8], counts[9]) - counts[0]


def _likelier_order(counts: Sequence[int]) -> str | None:
    """The other order that the counts fit, if any. In a full shoe the tens are four to one."""
    if _lead(counts) < _LEAST_LEAD or sum(count > 0 for count in counts) < _FEWEST_VALUES:
        return None
    for place, order in _OTHER_ORDERS.items():
        tens, others = counts[place], [*counts[:place], *counts[place + 1 :]]
        is_twice_their_mean = tens * len(others) >= 2 * sum(others)
        if tens > max(others) and is_twice_their_mean:
            return order
    return None


def _doubt(order: str) -> str:
    place = "last" if order.endswith("T") else "ninth"
    return f"counts with no labels start with the tens, but these seem to have the tens {place}"


def _refused_order(counts: Sequence[int], from_program: bool) -> str | None:
    """The likelier order, if the counts are to be refused for it. A near case only warns."""
    order = _likelier_order(counts)
    if order and from_program and _lead(counts) < _LEAST_LEAD_IN_A_PROGRAM:
        message = f"{_doubt(order)}; they were read with the tens first, so label them if not"
        warnings.warn(message, InputWarning, stacklevel=3)
        return None
    return order


def unlabelled_shoe(counts: Iterable[Any], from_program: bool = False) -> Shoe:
    """The shoe with those ten counts, of the values 0 to 9."""
    shoe = Shoe.from_values(counts)
    if order := _refused_order(shoe.counts, from_program):
        likelier, as_given = (
            ",".join(f"{card}={count}" for card, count in zip(cards, shoe.counts, strict=True))
            for cards in (order, _TENS_FIRST)
        )
        raise InputError(
            f'{_doubt(order)}; if so, give the shoe as "{likelier}", and if not, as "{as_given}"'
        )
    return shoe


def check_tens_first(sums: Sequence[int], from_program: bool = False) -> None:
    """Judge a table with no headings on the sums of its ten columns, since one shoe may be odd."""
    if order := _refused_order(sums, from_program):
        raise InputError(
            f"{_doubt(order)}; if so, head the columns {','.join(order)}, "
            f"and if not, {','.join(_TENS_FIRST)}"
        )


def check_numbered_from_one(sums: Sequence[int]) -> None:
    """Refuse columns headed 1 to 10 whose counts seem to start with the tens.

    Headings from 1 to 10 may only number the columns, as R's V1 to V10 do.
    """
    if _likelier_order(sums[::-1]) == _OTHER_ORDERS[9]:
        raise InputError(
            "headings from 1 to 10 end with the tens, but these counts seem to start with them; "
            f"if so, head the columns {','.join(_TENS_FIRST)}, "
            f"and if not, {','.join(_OTHER_ORDERS[9])}"
        )
