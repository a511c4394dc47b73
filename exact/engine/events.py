"""Paths sorted into events, and each event's deals as a polynomial. The one builder of those."""

from dataclasses import dataclass
from functools import lru_cache
from math import prod

import numpy as np

from exact.basics.arrays import Array, grouped
from exact.engine import monomials
from exact.engine.polynomial import Polynomial
from exact.engine.walk import ranked_coups, walk, with_tens_split
from exact.rules.cards import ABSENT, Detail
from exact.rules.conditions.terms import Questions
from exact.rules.coups import Coups
from exact.rules.position import Felt, known_values
from exact.rules.tableau import Tableau

# The answers to some questions, one for each.
Event = tuple[int, ...]


def as_asked(questions: Questions, is_short: bool) -> Questions:
    """The questions, and where the shoe may run out, also whether it did."""
    return questions.and_whether_unfinished if is_short else questions


def events_of(
    questions: Questions, coups: Coups, shape: tuple[int, ...]
) -> tuple[list[Event], Array]:
    """The events that occur, in order, and for each coup the place of its own among them."""
    answers = [np.broadcast_to(term.read(coups), shape).ravel() for term in questions.terms]
    examples, places = grouped(answers, prod(shape))
    events = zip(*(answer[examples].astype(int).tolist() for answer in answers), strict=True)
    return list(events), places.reshape(shape)


@dataclass(frozen=True, eq=False)
class _Monomials:
    coups: Coups
    # For each number of cards drawn: its paths, their monomials and their repeats.
    by_length: list[tuple[Array, Array, Array]]


@lru_cache(maxsize=6)
def _monomials(
    tableau: Tableau, felt: Felt, depth: int, ordered: bool, detail: Detail
) -> _Monomials:
    paths = walk(tableau, known_values(felt), ordered, felt.count(None) - depth)
    coups, repeats, kinds = paths.coups, paths.repeats, np.array(paths.coups.values)
    if detail is Detail.RANK:
        ranks, sources = with_tens_split(kinds, paths.free)
        coups, repeats = ranked_coups(tableau, felt, ranks), repeats[sources]
        kinds = np.maximum(ranks - 1, ABSENT)
    drawn = kinds[list(paths.free)]
    lengths, codes = (drawn != ABSENT).sum(axis=0, dtype=np.int8), monomials.encode(drawn)
    by_length = []
    for length in range(depth + 1):
        chosen = np.flatnonzero(lengths == length)
        places = monomials.position(codes[chosen], length, monomials.WIDTHS[detail])
        by_length.append((chosen, places, repeats[chosen]))
    return _Monomials(coups, by_length)


@lru_cache(maxsize=256)
def event_polynomial(
    tableau: Tableau, felt: Felt, depth: int, questions: Questions
) -> tuple[list[Event], Polynomial]:
    """For questions on values or ranks: their events, and the deals of `depth` cards in each.

    Short paths are padded with cards that nobody looks at.
    """
    paths = _monomials(tableau, felt, depth, questions.ordered, questions.detail)
    width = monomials.WIDTHS[questions.detail]
    events, event_of = events_of(questions, paths.coups, paths.coups.values[0].shape)
    coefficients = np.zeros((len(events), 1), dtype=np.int64)
    for length, (chosen, places, repeats) in enumerate(paths.by_length):
        if length:
            coefficients = monomials.pad(coefficients, length - 1, width)
        cells = event_of[chosen] * coefficients.shape[1] + places
        np.add.at(coefficients.reshape(-1), cells, repeats)
    return events, Polynomial(coefficients, depth, width)
