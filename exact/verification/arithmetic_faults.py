"""Faults that no tableau can express: in card values, sums, winners and the order of dealing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from exact.basics.arrays import Array
from exact.rules.coups import SLOTS
from exact.verification.replay import RIGHT_VALUES, Method, last_digit

Fault = tuple[str, Method]  # in words, and a method that has it

NO_MODULO = "totals are not taken modulo 10"
WRONG_WINNERS = {  # each as `Method.winners`
    "Banker and Player are swapped": (1, 0, 2),
    "ties are given to Banker": (0, 1, 0),
    "ties are given to Player": (0, 1, 1),
}
_VALUES = "the card values are wrong"
_PLURALS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
_GROUPS = {
    "tens and picture cards": [10, 11, 12, 13],
    "picture cards": [11, 12, 13],
    **{name: [rank] for rank, name in enumerate(_PLURALS.split(), 1)},
}
_TENS_AS_10 = (*range(1, 10), 10, 10, 10, 10)


def _changed_values() -> Iterator[tuple[str, dict[int, int]]]:
    """Ways to value some ranks, in words and by rank. Those that cover more ranks come first."""
    yield "aces to tens each count 1 too few", {rank: rank - 1 for rank in range(1, 11)}
    yield "aces to nines each count 1 too few", {rank: rank - 1 for rank in range(1, 10)}
    yield "aces to nines each count 1 too many", {rank: (rank + 1) % 10 for rank in range(1, 10)}
    yield "picture cards count as 11, 12 and 13, not 0", {11: 1, 12: 2, 13: 3}
    for name, ranks in _GROUPS.items():
        for value in range(10):
            # Only the last digit shows in a total. A queen that adds 2 is surely counted as 12,
            # and an ace that adds 4 as 14.
            is_over_ten = ranks == [10 + value] or (name, value) == ("aces", 4)
            words = f"{name} count as {value + 10 * is_over_ten}, not {RIGHT_VALUES[ranks[0] - 1]}"
            yield words, dict.fromkeys(ranks, value)


def _with(values: Sequence[int], changes: dict[int, int]) -> tuple[int, ...]:
    return tuple(changes.get(rank, value) for rank, value in enumerate(values, 1))


def _wrong_values(method: Method) -> Iterator[Fault]:
    for _, changes in _changed_values():
        in_totals = replace(method, values=_with(method.values, changes))
        yield _VALUES, replace(in_totals, third_values=_with(method.third_values, changes))
        # Banker's rules may still take the card rightly: 12 is outside "2 to 7", just as 0 is.
        yield _VALUES, in_totals


def _values_in_words(values: Sequence[int]) -> list[str]:
    """Each rank whose value is wrong is named once."""
    pairs = enumerate(zip(values, RIGHT_VALUES, strict=True), 1)
    wrong, named = {(rank, own % 10) for rank, (own, right) in pairs if own % 10 != right}, []
    for words, changes in _changed_values():
        if wrong >= changes.items():
            wrong -= changes.items()
            named.append(words)
    return named


def in_words(faults: Sequence[str], method: Method) -> Iterator[str]:
    """The faults that `faults_of` added to make that method, with its card values spelt out."""
    for text in faults:
        if text != _VALUES:
            yield text
        elif values := _values_in_words(method.values):
            yield f"{text}: {'; '.join(values)}"


def _whole_sum(*sums: Array) -> Array:
    return sum(sums[1:], sums[0])


def _modulo_above_ten(*sums: Array) -> Array:
    return np.where(_whole_sum(*sums) == 10, np.int8(10), last_digit(*sums))


def _past_nine_as(stand_in: int, total: Callable[[Array], Array], sums: Array) -> Array:
    return np.where(total(sums) > 9, np.int8(stand_in), total(sums))


def _less_ten_once(opening: Array, third: Array) -> Array:
    return np.where(opening + third > 9, opening + third - 10, opening + third)


def _wrong_sums(method: Method) -> Iterator[Fault]:
    totals = {NO_MODULO: _whole_sum, "totals of exactly 10 are not made 0": _modulo_above_ten}
    values = {
        "": method.values,
        ", with tens and pictures as 10": _TENS_AS_10,
        ", with blackjack's card values": (11, *_TENS_AS_10[1:]),
    }
    for (text, total), (how, by_rank) in product(totals.items(), values.items()):
        valued = replace(method, values=by_rank)
        yield text + how, replace(valued, total=total)
        # A sum past 9 matches no drawing rule, as 7 does, or passes a test for "8 or more".
        for stand_in in (7, 9):
            drawing = replace(valued, opening=partial(_past_nine_as, stand_in, total))
            yield text + how, replace(drawing, total=total)
            yield f"two-card {text} before the draw{how}", drawing
    yield (
        "10 is taken off a total only once, so three cards can add up to 10 or more",
        replace(method, total=_less_ten_once),
    )
    yield (
        "the third card is added with no modulo 10",
        replace(method, total=lambda opening, third: last_digit(opening) + third),
    )
    yield (
        "the third card is left out of the total",
        replace(method, total=lambda opening, _: last_digit(opening)),
    )


def _wrong_cards_read(method: Method) -> Iterator[Fault]:
    cards = {
        "banker_2": "its own second card",
        "banker_1": "its own first card",
        "banker_3": "the card that it would draw",
        "player_2": "Player's second card",
        "player_1": "Player's first card",
    }
    for slot, card in cards.items():
        text = f"Banker reads {card} in place of Player's third"
        yield text, replace(method, slot_read=SLOTS.index(slot))


def _wrong_dealing(method: Method) -> Iterator[Fault]:
    orders = {
        "Player's two cards are dealt first": (0, 1, 3, 4),
        "Banker's two cards are dealt first": (3, 4, 0, 1),
        "Banker is dealt the first card": (3, 0, 4, 1),
        "Banker is dealt the second and third cards": (0, 3, 4, 1),
        "Player is dealt the second and third cards": (3, 0, 1, 4),
    }
    for text, order in orders.items():
        remedy = "the order of dealing should be Player, Banker, Player, Banker"
        yield f"{text}, but {remedy}", replace(method, order=order)
    yield (
        "the stack is dealt from its end, but its first card should be dealt first",
        replace(method, from_the_end=True),
    )
    yield (
        "Banker skips a card when Player stands, but should draw the next card in the stack",
        replace(method, skips_a_card=True),
    )
    if any(method.felt):
        yield (
            "the card printed on the felt is left out, and one is dealt in its place",
            replace(method, felt=(None,) * len(SLOTS)),
        )


def faults_of(method: Method) -> Iterator[Fault]:
    """Each way to add one more fault to a method, in the order in which a report names them."""
    yield from _wrong_values(method)
    yield from _wrong_sums(method)
    for text, winners in WRONG_WINNERS.items():
        yield text, replace(method, winners=winners)
    yield from _wrong_cards_read(method)
    yield from _wrong_dealing(method)
