"""What to ask of the cards for some bets on one coup, and how the answers become their results."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import prod
from typing import Any

import numpy as np

from exact.basics.arrays import grouped
from exact.basics.errors import InputError, located, quoted
from exact.engine.events import Event
from exact.engine.struck_faces import (
    Multiplier,
    Showings,
    pattern_term,
    showings_of,
    ways_by_multiplier,
    ways_in_all,
)
from exact.rules.bet import Bet
from exact.rules.chance import Multipliers
from exact.rules.conditions.terms import Questions, Term, dice_in, rolled
from exact.rules.coups import Coups
from exact.rules.game import Game, check_fits
from exact.rules.row import multiplied_slots

MAX_ROLLS = 200_000
MAX_ROLLS_TOLD_APART = 104

# How one bet ends: the row that it meets, and its total multiplier.
Line = tuple[int, Multiplier]


def not_offered(bet: Bet) -> int:
    """The row number that stands for "this bet was not offered"."""
    return len(bet.rows) + 1


@dataclass(frozen=True, eq=False)
class Scheme:
    """How to count some bets together.

    The dice are rolled first. Each of `asked` serves some rolls that the bets take alike.
    """

    bets: tuple[Bet, ...]
    asked: tuple[Questions, ...]
    weights: tuple[int, ...]
    multipliers: Multipliers | None
    cards: int  # that could count for a multiplier

    @cached_property
    def _strikes(self) -> int:
        return ways_in_all(self.multipliers, self.cards) if self.multipliers else 1

    @property
    def ways(self) -> int:
        """The equally likely ways that dice and multipliers can fall, for each deal."""
        return sum(self.weights) * self._strikes

    @cached_property
    def _slots(self) -> list[list[frozenset[int]]]:
        return [[*map(multiplied_slots, it.rows), frozenset(), frozenset()] for it in self.bets]

    def merged(self, counts: Mapping[Event, Any]) -> dict[tuple[Event, Showings], Any]:
        """Add counts up by each bet's row and by what the multipliers act on."""
        found: dict[tuple[Event, Showings], Any] = defaultdict(int)
        for event, count in counts.items():
            rows = event[: len(self.bets)]
            showings: Showings = ()
            if self.multipliers:
                counted = [slots[row] for slots, row in zip(self._slots, rows, strict=True)]
                showings = showings_of(event[-1], counted)
            found[rows, showings] += count
        return found

    def lines(self, rows: Event, showings: Showings) -> Iterator[tuple[tuple[Line, ...], int]]:
        """Each way that the bets then end together, with its ways for one roll of the dice."""
        if self.multipliers is None:
            yield tuple((row, 1) for row in rows), 1
            return
        found = ways_by_multiplier(self.multipliers, showings, len(rows), self.cards)
        for totals, ways in found.items():
            yield tuple(zip(rows, totals, strict=True)), ways


def rolls_of(game: Game, terms: Sequence[Term]) -> Iterator[tuple[dict[str, int], int]]:
    """One roll for each set that the terms cannot tell apart, with the weight of the set."""
    dice = {name: game.dice[name].whole() for term in terms for name in dice_in(term)}
    if (rolls := prod(map(len, dice.values()))) > MAX_ROLLS:
        raise InputError(
            f"the dice can fall in {rolls:,} ways, past the limit of {MAX_ROLLS:,}; use fewer dice"
        )
    if not dice:
        yield {}, 1
        return
    grids = np.meshgrid(*map(list, dice.values()), indexing="ij")
    faces = {name: grid.ravel() for name, grid in zip(dice, grids, strict=True)}
    parts = Questions.of(terms).parts(lambda word: word.die is not None)
    # Inside count(...) a part may also ask whether a third card was dealt. Here all six are.
    felt = Coups(game.tableau, list(np.zeros((6, 1), np.int8)))
    seen = [rolled(part, faces).read(felt) for part in parts]
    examples, alike = grouped(seen, rolls)
    if len(examples) > MAX_ROLLS_TOLD_APART:
        raise InputError(
            f"the conditions tell {len(examples):,} rolls of the dice apart, past the limit of "
            f"{MAX_ROLLS_TOLD_APART}; merge faces that have the same effect"
        )
    weights = [0] * len(examples)
    for group, each in zip(
        alike.tolist(), product(*(it.values() for it in dice.values())), strict=True
    ):
        weights[group] += prod(each)
    for example, weight in zip(examples, weights, strict=True):
        yield {name: int(face[example]) for name, face in faces.items()}, weight


@lru_cache(maxsize=256)
def scheme_of(game: Game, bets: tuple[Bet, ...]) -> Scheme:
    """Work out what to ask of the cards for these bets."""
    for bet in bets:
        check_fits(game, bet)
    terms = [bet.row_met for bet in bets]
    slots = {slot for bet in bets for row in bet.rows for slot in multiplied_slots(row)}
    with located(f"bet {quoted(', '.join(bet.name for bet in bets))}"):
        rolls = list(rolls_of(game, terms))
    asked = []
    for faces, _ in rolls:
        rows = [rolled(term, faces) for term in terms]
        asked.append(Questions.of([*rows, pattern_term(bets, rows)] if slots else rows))
    weights = tuple(weight for _, weight in rolls)
    return Scheme(bets, tuple(asked), weights, game.multipliers if slots else None, len(slots))
