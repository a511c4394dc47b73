"""Parsed conditions, and what they say about arrays of coups."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.rules.cards import ABSENT
from exact.rules.conditions.vocabulary import Need, Word
from exact.rules.coups import THIRD_SLOTS, Coups


@dataclass(frozen=True)
class Constant:
    value: int

    def read(self, coups: Coups) -> Any:
        return np.bool_(self.value) if isinstance(self.value, bool) else np.int16(self.value)


@dataclass(frozen=True)
class Apply:
    """An operator over its operands, from left to right."""

    operator: Callable[..., Any]
    operands: tuple["Term", ...]

    def read(self, coups: Coups) -> Any:
        if len(self.operands) == 1:
            return self.operator(self.operands[0].read(coups))
        return reduce(self.operator, (operand.read(coups) for operand in self.operands))


@dataclass(frozen=True)
class WasDealt:
    """Whether a third card was dealt. The parser joins it to each comparison with that card."""

    slot: int

    def read(self, coups: Coups) -> Any:
        return coups.values[self.slot] != ABSENT


Term = Word | Constant | Apply | WasDealt


def words_in(term: Term) -> Iterator[Word]:
    if isinstance(term, Word):
        yield term
    elif isinstance(term, Apply):
        for operand in term.operands:
            yield from words_in(operand)


def third_cards_in(term: Term) -> set[int]:
    return {word.slot for word in words_in(term) if word.slot in THIRD_SLOTS}


def value_parts(term: Term) -> Iterator[Term]:
    """The largest parts of a term that card values alone decide."""
    if not any(word.needs for word in words_in(term)):
        yield term
    elif isinstance(term, Apply):
        for operand in term.operands:
            yield from value_parts(operand)


@dataclass(frozen=True, eq=False)
class Conditions:
    """The conditions of a bet's rows, in order, and what they need to know."""

    terms: tuple[Term, ...]
    needs: tuple[Need, ...]  # by slot
    ordered: bool  # whether they tell a hand's first card from its second
    size: int  # words used

    @classmethod
    def of(cls, terms: Sequence[Term]) -> "Conditions":
        words = [word for term in terms for word in words_in(term)]
        needs = [Need.NOTHING] * 6
        for word in words:
            for slot, need in word.needs.items():
                needs[slot] |= need
        ordered = any(word.slot not in (None, *THIRD_SLOTS) for word in words)
        return cls(tuple(terms), tuple(needs), ordered, len(words))

    def decide(self, coups: Coups) -> Array:
        """For each coup, the first row that holds, or the number of rows where none does."""
        undecided: Any = np.ones(np.broadcast_shapes(*map(np.shape, coups.values)), dtype=bool)
        passed: Any = np.uint8(0)
        for term in self.terms:
            undecided = undecided & ~term.read(coups)
            passed = passed + undecided
        return np.asarray(passed)
