"""Parsed conditions, and what they say about arrays of coups."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np

from exact.basics.arrays import Array
from exact.rules.cards import ABSENT, Detail
from exact.rules.conditions.vocabulary import UNFINISHED, Kind, Need, Word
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


@dataclass(frozen=True)
class Combine:
    """A function of all its operands at once."""

    function: Callable[..., Any]
    operands: tuple["Term", ...]

    def read(self, coups: Coups) -> Any:
        return self.function(*(operand.read(coups) for operand in self.operands))


Term = Word | Constant | Apply | Combine | WasDealt


def words_in(term: Term) -> Iterator[Word]:
    if isinstance(term, Word):
        yield term
    elif isinstance(term, Apply | Combine):
        for operand in term.operands:
            yield from words_in(operand)


def third_cards_in(term: Term) -> set[int]:
    """The slots of the third cards that a term names one by one."""
    named = (word.slot for word in words_in(term) if not word.is_one_of_many)
    return {slot for slot in named if slot in THIRD_SLOTS}


def suits_named(term: Term) -> set[int]:
    """The suits that a term compares a card's suit with, as in `suit == 'D'`."""
    if not isinstance(term, Apply | Combine):
        return set()
    if any(isinstance(it, Word) and it.kind is Kind.SUIT for it in term.operands):
        return {it.value for it in term.operands if isinstance(it, Constant)}
    return {suit for operand in term.operands for suit in suits_named(operand)}


def reads_a_rank(term: Term) -> bool:
    """Whether it asks which rank a card has, and not only whether cards match, as `pair` does."""
    return any(it.slot is not None and it.needs.get(it.slot) == Need.RANK for it in words_in(term))


def is_about_openings(term: Term) -> bool:
    """Whether the first four cards decide it."""
    if isinstance(term, Apply | Combine):
        return all(map(is_about_openings, term.operands))
    return term.is_about_openings if isinstance(term, Word) else isinstance(term, Constant)


def dice_in(term: Term) -> list[str]:
    return sorted({word.die for word in words_in(term) if word.die})


def rolled(term: Term, faces: Mapping[str, Any]) -> Term:
    """The term with each die's face, or an array of faces, in place of the die."""
    if isinstance(term, Apply | Combine):
        return replace(term, operands=tuple(rolled(operand, faces) for operand in term.operands))
    return Constant(faces[term.die]) if isinstance(term, Word) and term.die else term


def parts_of(term: Term, is_known: Callable[[Word], bool]) -> Iterator[Term]:
    """The largest parts of a term that the known words decide, leaving out those with no word."""
    known = [is_known(word) for word in words_in(term)]
    if known and all(known):
        yield term
    elif isinstance(term, Apply | Combine):
        for operand in term.operands:
            yield from parts_of(operand, is_known)


def _first_that_holds(*truths: Any) -> Any:
    undecided, passed = np.True_, np.uint8(0)
    for truth in truths:
        undecided = undecided & ~truth
        passed = passed + undecided
    return passed


@dataclass(frozen=True, eq=False)
class Questions:
    """Terms that are asked of every coup. Coups that give the same answers are one *event*."""

    terms: tuple[Term, ...]
    needs: tuple[Need, ...]  # by slot
    ordered: bool  # whether they tell a hand's first card from its second
    size: int  # words used

    @classmethod
    def of(cls, terms: Sequence[Term]) -> Self:
        words = [word for term in terms for word in words_in(term)]
        needs = [Need.NOTHING] * 6
        for word in words:
            for slot, need in word.needs.items():
                needs[slot] |= need
        ordered = any(word.is_ordered for word in words)
        return cls(tuple(terms), tuple(needs), ordered, len(words))

    @cached_property
    def detail(self) -> Detail:
        """How much must be known about the cards to answer them."""
        if any(need & (Need.SUIT | Need.COLOUR) for need in self.needs):
            return Detail.CARD
        return Detail.RANK if any(self.needs) else Detail.VALUE

    @cached_property
    def and_whether_unfinished(self) -> "Questions":
        return Questions.of([*self.terms, UNFINISHED])

    def parts(self, is_known: Callable[[Word], bool]) -> list[Term]:
        """The largest parts of the terms that the known words decide, each once."""
        return list(dict.fromkeys(it for term in self.terms for it in parts_of(term, is_known)))


@dataclass(frozen=True, eq=False)
class Conditions(Questions):
    """The conditions of a bet's rows, in order."""

    @cached_property
    def row_met(self) -> Term:
        """The first row that holds, or the number of rows where none does."""
        return Combine(_first_that_holds, self.terms)

    @cached_property
    def which_row(self) -> Questions:
        return Questions.of([self.row_met])

    def decide(self, coups: Coups) -> Array:
        """`row_met` for each coup."""
        rows: Array = np.broadcast_arrays(self.row_met.read(coups), *coups.values)[0]
        return rows
