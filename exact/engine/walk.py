"""The enumerator: every card-removal path through a tableau, by card value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from exact.basics.arrays import Array
from exact.rules.cards import ABSENT, value_of_rank
from exact.rules.coups import THIRD_SLOTS, Coups, openings_of
from exact.rules.position import Felt, Known
from exact.rules.tableau import Tableau


@dataclass(frozen=True, eq=False)
class Paths:
    """Every way that a coup can go. Which paths exist does not depend on the shoe."""

    coups: Coups
    repeats: Array  # the orders of opening cards that each path stands for
    free: tuple[int, ...]  # the slots that the shoe fills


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
def walk(tableau: Tableau, known: Known, ordered: bool = False, short: int = 0) -> Paths:
    """Walk the tableau. Unless `ordered`, one path serves both orders of an opening pair.

    Where the shoe is `short` of cards for the longest coup, a path stops when they run out.
    """
    spare = [known[slot] for slot in THIRD_SLOTS].count(None) - short
    player, banker = _openings(known[0], known[1], ordered), _openings(known[3], known[4], ordered)
    player, banker = np.repeat(player, banker.shape[1], axis=1), np.tile(banker, player.shape[1])
    absent = np.full(player.shape[1], ABSENT, dtype=np.int8)
    # One column a path: the six slots, then its repeats.
    paths = np.array([*player[:2], absent, *banker[:2], absent, player[2] * banker[2]])

    openings = openings_of(paths)
    can_draw = known[2] is not None or spare > 0
    paths = _draw(paths, tableau.player_hits(*openings) & can_draw, 2, known[2])
    openings = openings_of(paths)
    taken = (paths[2] != ABSENT) & (known[2] is None)
    can_draw = (known[5] is not None) | (spare > taken)
    paths = _draw(paths, tableau.banker_hits(*openings, paths[2]) & can_draw, 5, known[5])

    paths = np.ascontiguousarray(paths)
    free = tuple(slot for slot, value in enumerate(known) if value is None)
    return Paths(Coups(tableau, list(paths[:6])), paths[6].astype(np.int64), free)


def with_tens_split(values: Array, slots: Iterable[int]) -> tuple[Array, Array]:
    """Each column of values as columns of ranks in those slots, with the column that it was."""
    ranks, sources = values.copy(), np.arange(values.shape[1])
    for slot in slots:
        tens = np.flatnonzero(ranks[slot] == 0)
        ranks[slot, tens] = 10
        pictures = np.tile(ranks.take(tens, axis=1), 3)
        pictures[slot] = np.repeat([11, 12, 13], len(tens))
        ranks = np.hstack([ranks, pictures])
        sources = np.concatenate([sources, np.tile(sources[tens], 3)])
    return ranks, sources


def ranked_coups(
    tableau: Tableau, felt: Felt, ranks: Array, suits: Mapping[int, Array] | None = None
) -> Coups:
    """Coups from a row of ranks for each slot. Cards on the felt keep their own."""
    all_ranks = dict(enumerate(ranks))
    all_suits = dict.fromkeys(range(6), np.zeros((), np.int8)) | dict(suits or {})
    for slot, card in enumerate(felt):
        if card:
            all_ranks[slot] = np.array(card.rank or 0, np.int8)
            all_suits[slot] = np.array(card.suit or 0, np.int8)
    return Coups(tableau, list(value_of_rank(ranks)), all_ranks, all_suits)
