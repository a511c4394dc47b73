"""Planning the count of questions on ranks or suits. `ranks_and_suits` carries the plan out.

The order of the deal does not change a coup's probability. So the cards that the questions look at
closely are dealt first, in the detail they need, and the others after them by value.

Take "Player wins with a suited pair":

1. Its close cards are Player's first two. Paths that agree in those two values, and in whether
   Player wins, are one *group*. How the other cards fall only multiplies a group's count.
2. A group with ten-valued close cards splits into *cases* by rank: 0 0 becomes T T, T J ... K K.
3. Cases in which the suits play the same part are one *lot*. Here there are two: a winning pair,
   and all the rest, for which the suits change nothing.
4. A lot is counted by rank, and all given to its *usual* event: for winning pairs, "no row". Then
   only its *exceptions* are counted by suit, and moved over: SS, HH, DD and CC, four of sixteen.

So a six-card flush costs four choices of suits for each path, and not 4,096.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import prod

import numpy as np

from exact.basics.arrays import Array, grouped
from exact.engine.events import Event, events_of
from exact.engine.walk import ranked_coups, walk, with_tens_split
from exact.rules.cards import ABSENT, Detail
from exact.rules.conditions.terms import Questions
from exact.rules.conditions.vocabulary import Need, Word
from exact.rules.coups import Coups
from exact.rules.position import Felt, Known, Position, known_values
from exact.rules.tableau import Tableau

MAX_CASES = 200_000_000
MAX_CASES_TIMES_WORDS = 6_000_000_000
CELLS_AT_ONCE = 2**17
_PLENTY = (6,) * 10  # of each value, for any coup
_TINY_SHOE = 16  # so few paths are open to it that it is planned by itself


class TooManyCases(Exception):
    def __init__(self, cases: int, limit: int) -> None:
        super().__init__(
            f"needs too much work on this shoe: {cases:,} cases, where the limit is {limit:,}; "
            "look at the suits of fewer cards, or at their colours"
        )


def _shades(need: Need) -> int:
    """How many kinds of suit a need tells apart. Suits 0 and 1 stand for black and red."""
    if need & Need.SUIT:
        return 4
    return 2 if need & Need.COLOUR else 1


def _needs_only_values(word: Word) -> bool:
    return not word.needs


def _needs_no_suit(word: Word) -> bool:
    return all(need == Need.RANK for need in word.needs.values())


@dataclass(frozen=True, eq=False)
class PathGroups:
    """The paths in which the same slots are dealt."""

    values: Array  # a row a slot, a column a path
    repeats: Array
    group: Array  # each path's
    examples: Array  # `values` of one path in each group
    close: dict[int, int]  # the shades of each slot looked at closely, finest first
    plain: tuple[int, ...]
    by_rank: bool

    def open_to(self, held: tuple[int, ...]) -> Array:
        """The groups whose close cards are among those held, by value."""
        close = self.examples[list(self.close)]
        possible = np.ones(close.shape[1], dtype=bool)
        for value in (value for value, count in enumerate(held) if count < len(close)):
            possible &= (close == value).sum(axis=0) <= held[value]
        return np.flatnonzero(possible)


@dataclass(frozen=True, eq=False)
class Lot:
    """Cases in which the suits play the same part: step 3 of the example above."""

    ranks: Array  # a row a slot, a column a case
    group: Array  # each case's
    usual: int  # a place among the plan's events
    suited: dict[int, int]  # the shades of the slots whose suits matter here
    suits: Array  # a row for each of those slots, a column an exception
    events: Array  # each exception's

    @cached_property
    def by_suited_ranks(self) -> tuple[Array, Array]:
        """The cases, grouped by the cards whose suits matter."""
        return grouped([self.ranks[slot] for slot in self.suited], len(self.group))


@dataclass(frozen=True, eq=False)
class CountingPlan:
    """The lots to count, for each group of paths.

    The commonest event, `spare`, is not counted: it is what the others leave.
    """

    events: list[Event]
    spare: int
    parts: list[tuple[PathGroups, list[Lot]]]


@lru_cache(maxsize=32)
def _groups(tableau: Tableau, known: Known, depth: int, questions: Questions) -> list[PathGroups]:
    paths = walk(tableau, known, questions.ordered, known.count(None) - depth)
    needs = questions.needs
    parts = questions.parts(_needs_only_values)
    draws = 2 * paths.coups.drew[0] + paths.coups.drew[1]
    found = []
    for chosen in filter(len, (np.flatnonzero(draws == pattern) for pattern in range(4))):
        values = np.array([slot_values[chosen] for slot_values in paths.coups.values])
        dealt = [slot for slot in paths.free if values[slot, 0] != ABSENT]
        close = sorted((slot for slot in dealt if needs[slot]), key=lambda s: -_shades(needs[s]))
        coups = Coups(tableau, list(values))
        seen = [np.asarray(part.read(coups)) for part in parts] + [values[slot] for slot in close]
        examples, group = grouped(seen, len(chosen))
        found.append(
            PathGroups(
                values,
                paths.repeats[chosen],
                group,
                values[:, examples],
                {slot: _shades(needs[slot]) for slot in close},
                tuple(slot for slot in dealt if not needs[slot]),
                # Ranks for all close slots or none, so that each one's kinds nest in the next's.
                any(needs[slot] & Need.RANK for slot in close),
            )
        )
    return found


def _lot(ranks: Array, group: Array, table: Array, close: dict[int, int]) -> Lot:
    """Find a lot's usual event, and its exceptions.

    `table` has the event for each choice of suits, with an axis for each close slot.
    """
    suited = {}
    for axis, (slot, shades) in enumerate(close.items()):
        first = table.take([0], axis)
        if (table == first).all():
            table = first
        else:
            suited[slot] = shades
    table = table.reshape(tuple(suited.values()))
    usual = int(np.bincount(table.ravel()).argmax())
    is_exception = table != usual
    suits = np.argwhere(is_exception).T.astype(np.int8)
    return Lot(ranks, group, usual, suited, suits, table[is_exception])


class _Planner:
    """Sorts the cases into lots, and gives up past the limits of work."""

    def __init__(self, tableau: Tableau, felt: Felt, questions: Questions) -> None:
        self._tableau, self._felt, self._questions = tableau, felt, questions
        self._places: dict[Event, int] = {}
        self._cells = self._cases = 0

    def _tables(self, ranks: Array, close: dict[int, int]) -> Iterator[Array]:
        """For each column of ranks, the event for each choice of suits."""
        shades = tuple(close.values())
        self._cells += ranks.shape[1] * prod(shades)
        limit = min(MAX_CASES, MAX_CASES_TIMES_WORDS // max(self._questions.size, 1))
        if self._cells > limit:
            raise TooManyCases(self._cells, limit)
        # Each close slot gets an axis for its suit, and the columns run along the last axis.
        grids = np.ix_(*(np.arange(count, dtype=np.int8) for count in (*shades, 1)))
        suits, stride = dict(zip(close, grids, strict=False)), CELLS_AT_ONCE // prod(shades)
        for start in range(0, ranks.shape[1], stride):
            part = ranks[:, start : start + stride]
            coups = ranked_coups(self._tableau, self._felt, part, suits)
            events, tables = events_of(self._questions, coups, (*shades, part.shape[1]))
            places = [self._places.setdefault(event, len(self._places)) for event in events]
            yield from np.array(places, dtype=np.int32)[np.moveaxis(tables, -1, 0)]

    def _lots(self, groups: PathGroups, held: tuple[int, ...]) -> Iterator[Lot]:
        if not len(possible := groups.open_to(held)):
            return
        split = groups.close if groups.by_rank else ()
        ranks, sources = with_tens_split(groups.examples.take(possible, axis=1), split)
        coups = ranked_coups(self._tableau, self._felt, ranks)
        seen = [np.asarray(part.read(coups)) for part in self._questions.parts(_needs_no_suit)]
        examples, alike = grouped(seen, len(sources))
        numbers: dict[bytes, int] = {}
        tables = self._tables(ranks[:, examples], groups.close)
        lot_of = np.array([numbers.setdefault(table.tobytes(), len(numbers)) for table in tables])
        lot_of = lot_of.astype(np.min_scalar_type(len(numbers)))[alike]
        members = np.split(np.argsort(lot_of, kind="stable"), np.cumsum(np.bincount(lot_of))[:-1])
        for packed, cases in zip(numbers, members, strict=True):
            table = np.frombuffer(packed, np.int32).reshape(tuple(groups.close.values()))
            lot = _lot(ranks.take(cases, axis=1), possible[sources[cases]], table, groups.close)
            if lot.suited:
                self._cases += len(lot.events) * len(lot.by_suited_ranks[0])
                if self._cases > MAX_CASES:
                    raise TooManyCases(self._cases, MAX_CASES)
            yield lot

    def plan(self, depth: int, held: tuple[int, ...]) -> CountingPlan:
        every = _groups(self._tableau, known_values(self._felt), depth, self._questions)
        parts = [(groups, list(self._lots(groups, held))) for groups in every]
        cases = Counter[int]()
        for lot in (lot for _, lots in parts for lot in lots):
            cases[lot.usual] += len(lot.group)
        spare = max(cases, key=cases.__getitem__, default=0)
        kept = []
        for groups, lots in parts:
            if counted := [lot for lot in lots if lot.suited or lot.usual != spare]:
                kept.append((_used(groups, counted), counted))
        return CountingPlan(list(self._places), spare, kept)


def _used(groups: PathGroups, lots: list[Lot]) -> PathGroups:
    """The groups, without the paths that no lot counts."""
    is_used = np.zeros(groups.examples.shape[1], dtype=bool)
    for lot in lots:
        is_used[lot.group] = True
    paths = np.flatnonzero(is_used[groups.group])
    values = groups.values.take(paths, axis=1)
    return replace(groups, values=values, repeats=groups.repeats[paths], group=groups.group[paths])


@lru_cache(maxsize=64)
def _plan(
    tableau: Tableau, felt: Felt, depth: int, questions: Questions, held: tuple[int, ...]
) -> CountingPlan | str:
    try:
        return _Planner(tableau, felt, questions).plan(depth, held)
    except TooManyCases as refusal:
        return str(refusal)


def plan_for(position: Position, questions: Questions) -> CountingPlan | str:
    """The plan for counting the questions in this position, or else why they are refused."""
    asked, shoe = (position.tableau, position.felt, position.depth, questions), position.shoe
    if shoe.infinite:
        return _plan(*asked, _PLENTY)
    if shoe.size > _TINY_SHOE and isinstance(plan := _plan(*asked, _PLENTY), CountingPlan):
        return plan
    return _plan(*asked, tuple(map(min, shoe.counts_by(Detail.VALUE), _PLENTY)))
