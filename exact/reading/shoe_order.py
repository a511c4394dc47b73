"""Ten counts with no labels run from the tens to the nines. This refuses those that seem not to."""

from collections.abc import Iterable, Sequence
from typing import Any

from exact.basics.errors import InputError
from exact.rules.shoe import Shoe

_TENS_FIRST = "0A23456789"
# By the place of the tens: the other orders in which people write a shoe.
_OTHER_ORDERS = {9: "A23456789T", 8: "23456789TA"}
# Each card by which a count leads the first makes it four times likelier to be the tens.
_LEAST_LEAD = 4
# A shoe of fewer values was made up for a test, and its proportions say nothing of its order.
_FEWEST_VALUES = 4


def _likelier_order(counts: Sequence[int]) -> str | None:
    """The other order that the counts fit, if any. In a full shoe the tens are four to one."""
    if sum(count > 0 for count in counts) < _FEWEST_VALUES:
        return None
    for place, order in _OTHER_ORDERS.items():
        tens, others = counts[place], [*counts[:place], *counts[place + 1 :]]
        is_twice_their_mean = tens * len(others) >= 2 * sum(others)
        if tens > max(others) and is_twice_their_mean and tens >= counts[0] + _LEAST_LEAD:
            return order
    return None


def _doubt(order: str) -> str:
    place = "last" if order.endswith("T") else "ninth"
    return f"counts with no labels start with the tens, but these seem to have the tens {place}"


def unlabelled_shoe(counts: Iterable[Any]) -> Shoe:
    """The shoe with those ten counts, of the values 0 to 9."""
    shoe = Shoe.from_values(counts)
    if order := _likelier_order(shoe.counts):
        likelier, as_given = (
            ",".join(f"{card}={count}" for card, count in zip(cards, shoe.counts, strict=True))
            for cards in (order, _TENS_FIRST)
        )
        raise InputError(
            f'{_doubt(order)}; if so, give the shoe as "{likelier}", and if not, as "{as_given}"'
        )
    return shoe


def check_tens_first(sums: Sequence[int]) -> None:
    """Judge a table with no headings on the sums of its ten columns, since one shoe may be odd."""
    if order := _likelier_order(sums):
        raise InputError(
            f"{_doubt(order)}; if so, head the columns {','.join(order)}, "
            f"and if not, {','.join(_TENS_FIRST)}"
        )
