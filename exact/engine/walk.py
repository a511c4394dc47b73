"""The enumerator: every card-removal path through a tableau, by card value."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import prod

import numpy as np

from exact.basics.arrays import Array
from exact.engine import monomials
from exact.engine.polynomial import Polynomial
from exact.rules.cards import ABSENT
from exact.rules.coups import Coups
from exact.rules.position import Known
from exact.rules.tableau import Tableau

NOTHING_KNOWN: Known = (None,) * 6
# A coup's ending: Player's total, Banker's total, and how many third cards were dealt.
ENDINGS = (10, 10, 3)


@dataclass(frozen=True, eq=False)
class Paths:
    """Every way that a coup can go. Which paths exist does not depend on the shoe."""

    coups: Coups
    repeats: Array  # the orders of opening cards that each path stands for
    free: tuple[int, ...]  # the slots that the shoe fills

    @cached_property
    def _by_length(self) -> list[tuple[Array, Array, Array]]:
        """For each number of cards drawn: its paths, their monomials and their repeats."""
        drawn = np.array([self.coups.values[slot] for slot in self.free], dtype=np.int8)
        drawn = drawn.reshape(len(self.free), len(self.repeats))
        lengths, codes = (drawn != ABSENT).sum(axis=0), monomials.encode(drawn)
        chosen = [np.flatnonzero(lengths == length) for length in range(len(self.free) + 1)]
        return [
            (paths, monomials.position(codes[paths], length), self.repeats[paths])
            for length, paths in enumerate(chosen)
        ]

    def polynomial(self, events: Array, count: int, depth: int | None = None) -> Polynomial:
        """Count deals of `depth` cards by event, given each path's event in range(count).

        Short paths are padded with cards that nobody looks at. Paths longer than `depth`, which
        defaults to the most that a coup can draw, are unfinished and count for no event.
        """
        depth = len(self.free) if depth is None else depth
        coefficients = np.zeros((count, 1), dtype=np.int64)
        for length, (paths, positions, repeats) in enumerate(self._by_length[: depth + 1]):
            if length:
                coefficients = monomials.pad(coefficients, length - 1)
            cells = events[paths].astype(np.intp) * coefficients.shape[1] + positions
            np.add.at(coefficients.reshape(-1), cells, repeats)
        return Polynomial(coefficients, depth)


def _choices(known: int | None) -> range:
    return range(10) if known is None else range(known, known + 1)


def _openings(first: int | None, second: int | None, ordered: bool) -> Array:
    """Columns of first value, second value and repeats."""
    if ordered or first is not None or second is not None:
        pairs = [(one, two, 1) for one in _choices(first) for two in _choices(second)]
    else:
        pairs = [(one, two, 1 + (one != two)) for one in range(10) for two in range(one, 10)]
    return np.array(pairs, dtype=np.int8).T


def _draw(paths: Array, hits: Array, slot: int, known: int | None) -> Array:
    """Branch each path that hits, once for every value that can land in `slot`."""
    choices = np.array(_choices(known), dtype=np.int8)
    branches = np.repeat(paths[:, hits], len(choices), axis=1)
    branches[slot] = np.tile(choices, np.count_nonzero(hits))
    return np.concatenate([paths[:, ~hits], branches], axis=1)


@lru_cache(maxsize=16)
def walk(tableau: Tableau, known: Known = NOTHING_KNOWN, ordered: bool = False) -> Paths:
    """Walk the tableau. Unless `ordered`, one path serves both orders of an opening pair."""
    player, banker = _openings(known[0], known[1], ordered), _openings(known[3], known[4], ordered)
    player, banker = np.repeat(player, banker.shape[1], axis=1), np.tile(banker, player.shape[1])
    absent = np.full(player.shape[1], ABSENT, dtype=np.int8)
    # One column a path: the six slots, then its repeats.
    paths = np.array([*player[:2], absent, *banker[:2], absent, player[2] * banker[2]])

    openings = Coups(tableau, list(paths[:6])).openings
    paths = _draw(paths, tableau.player_hits(*openings), 2, known[2])
    openings = Coups(tableau, list(paths[:6])).openings
    paths = _draw(paths, tableau.banker_hits(openings[0], openings[1], paths[2]), 5, known[5])

    paths = np.ascontiguousarray(paths)
    free = tuple(slot for slot, value in enumerate(known) if value is None)
    return Paths(Coups(tableau, list(paths[:6])), paths[6].astype(np.int64), free)


@lru_cache(maxsize=64)
def outcome_polynomial(tableau: Tableau, known: Known, depth: int) -> Polynomial:
    """Deals that Banker wins, that Player wins, and that tie."""
    paths = walk(tableau, known)
    return paths.polynomial(paths.coups.outcome, 3, depth)


@lru_cache(maxsize=2)
def ending_polynomial(tableau: Tableau, known: Known) -> Polynomial:
    """Deals by ending, in the order of a flattened array of shape ENDINGS."""
    paths = walk(tableau, known)
    thirds = np.sum(paths.coups.drew, axis=0)
    return paths.polynomial(
        np.ravel_multi_index((*paths.coups.totals, thirds), ENDINGS), prod(ENDINGS)
    )
