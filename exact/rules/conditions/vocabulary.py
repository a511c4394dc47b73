"""The words of the condition language: what each means, and what it needs to know."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntFlag
from functools import cache, lru_cache, reduce
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.rules.cards import ABSENT, COLOUR_OF_SUIT
from exact.rules.coups import OPENING_SLOTS, SIDES, Coups


class Kind(Enum):
    TRUTH = "true or false"
    NUMBER = "a number"
    SUIT = "a suit"
    COLOUR = "a colour"


class Need(IntFlag):
    """What must be known about a card beyond its value."""

    NOTHING = 0
    RANK = 1
    COLOUR = 2
    SUIT = 4


@dataclass(frozen=True, eq=False)
class Word:
    """A word such as `player.total`, and how to read it off an array of coups."""

    name: str
    kind: Kind
    read: Callable[[Coups], Array]
    needs: Mapping[int, Need] = field(default_factory=dict)  # by slot
    slot: int | None = None  # where it speaks of a single card
    span: range | None = None  # where a number outside it is surely a slip
    # Whether it is asked alike of both cards of a hand's opening, as `count` does.
    is_one_of_many: bool = False
    die: str | None = None  # where it is the face of a die, which no coup can tell

    @property
    def is_ordered(self) -> bool:
        """Whether it tells a hand's first card from its second."""
        return self.slot in OPENING_SLOTS and not self.is_one_of_many

    @property
    def is_about_openings(self) -> bool:
        """Whether the first four cards decide it."""
        if self.needs or self.slot is not None:
            return set(self.needs or [self.slot]) <= set(OPENING_SLOTS)
        return self.name in _OPENING_TOTALS


_TOTALS = range(10)
_OPENING_TOTALS = [f"{side}.{word}" for side in SIDES for word in ("opening", "natural")]
CARDS = [f"{side}.{place}" for side in SIDES for place in ("first", "second", "third")]  # by slot
# What may stand before "count" and "flush", and the slots that it means.
GROUPS = {"": range(6), "opening.": OPENING_SLOTS, "player.": range(3), "banker.": range(3, 6)}
# These may stand wherever "player." or "banker." may. The parser puts a side in their place.
BY_RESULT = ("winner", "loser")
CARD_FACTS = ("value", "rank", "suit", "colour", "picture")
SUIT_COLOURS = np.array(COLOUR_OF_SUIT, dtype=np.int8)


def and_by_result(names: Collection[str]) -> list[str]:
    """These names, and each one about a side again after "winner." and after "loser."."""
    about_a_side = [it.removeprefix("player.") for it in names if it.startswith("player.")]
    return [*names, *(f"{side}.{name}" for side in BY_RESULT for name in about_a_side)]


def _card_words(card: str, slot: int) -> Iterator[Word]:
    yield Word(f"{card}.value", Kind.NUMBER, lambda coups: coups.values[slot], {}, slot, _TOTALS)
    yield Word(
        f"{card}.rank",
        Kind.NUMBER,
        lambda coups: coups.ranks[slot],
        {slot: Need.RANK},
        slot,
        range(1, 14),
    )
    yield Word(
        f"{card}.picture",
        Kind.TRUTH,
        lambda coups: (coups.ranks[slot] > 10) & (coups.values[slot] != ABSENT),
        {slot: Need.RANK},
        slot,
    )
    yield Word(f"{card}.suit", Kind.SUIT, lambda coups: coups.suits[slot], {slot: Need.SUIT}, slot)
    yield Word(
        f"{card}.colour",
        Kind.COLOUR,
        lambda coups: SUIT_COLOURS[coups.suits[slot]],
        {slot: Need.COLOUR},
        slot,
    )


def _flush(name: str, slots: Sequence[int]) -> Word:
    def read(coups: Coups) -> Any:
        first = coups.suits[slots[0]]
        alike = ((coups.suits[it] == first) | (coups.values[it] == ABSENT) for it in slots[1:])
        return reduce(np.logical_and, alike)

    return Word(name, Kind.TRUTH, read, dict.fromkeys(slots, Need.SUIT))


def _hand_words(hand: str, side: int) -> Iterator[Word]:
    slots = first, second, _ = range(3 * side, 3 * side + 3)
    yield Word(
        f"{hand}.wins", Kind.TRUTH, lambda coups: coups.totals[side] > coups.totals[1 - side]
    )
    yield Word(f"{hand}.total", Kind.NUMBER, lambda coups: coups.totals[side], span=_TOTALS)
    yield Word(f"{hand}.opening", Kind.NUMBER, lambda coups: coups.openings[side], span=_TOTALS)
    yield Word(f"{hand}.cards", Kind.NUMBER, lambda coups: np.int8(2) + coups.drew[side])
    yield Word(
        f"{hand}.natural", Kind.TRUTH, lambda coups: coups.tableau.is_natural(coups.openings[side])
    )
    yield Word(
        f"{hand}.pair",
        Kind.TRUTH,
        lambda coups: coups.ranks[first] == coups.ranks[second],
        dict.fromkeys((first, second), Need.RANK),
    )
    yield Word(
        f"{hand}.suited",
        Kind.TRUTH,
        lambda coups: coups.suits[first] == coups.suits[second],
        dict.fromkeys((first, second), Need.SUIT),
    )
    yield Word(
        f"{hand}.most_alike",
        Kind.NUMBER,
        lambda coups: coups.alike(slots)[0],
        dict.fromkeys(slots, Need.RANK),
    )
    for slot in slots:
        yield from _card_words(CARDS[slot], slot)


def _words() -> Iterator[Word]:
    every_rank = dict.fromkeys(range(6), Need.RANK)
    yield Word("tie", Kind.TRUTH, lambda coups: coups.totals[0] == coups.totals[1])
    yield Word("margin", Kind.NUMBER, lambda coups: abs(coups.totals[0] - coups.totals[1]))
    yield Word("cards", Kind.NUMBER, lambda coups: np.int8(4) + coups.drew[0] + coups.drew[1])
    yield Word("most_alike", Kind.NUMBER, lambda coups: coups.all_alike[0], every_rank)
    yield Word("next_alike", Kind.NUMBER, lambda coups: coups.all_alike[1], every_rank)
    for side, hand in enumerate(SIDES):
        yield from _hand_words(hand, side)
    for group, slots in GROUPS.items():
        yield _flush(f"{group}flush", slots)


@cache
def one_of_many(slot: int, fact: str) -> Word:
    """A card's value, rank, suit, colour or picture, where all of a hand's are asked alike."""
    return replace(WORDS[f"{CARDS[slot]}.{fact}"], is_one_of_many=True)


def _unrolled(coups: Coups) -> Array:
    raise AssertionError("a die's face is put in its place before any coup is read")


@lru_cache(maxsize=256)
def die_word(name: str) -> Word:
    return Word(f"dice.{name}", Kind.NUMBER, _unrolled, die=name)


WORDS = {word.name: word for word in _words()}
UNFINISHED = Word("unfinished", Kind.TRUTH, lambda coups: coups.unfinished)  # not for users
