"""`exact.outcome_counts`: exact counts for an array of shoes."""

from collections.abc import Callable
from functools import cache
from math import perm
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, located
from exact.basics.threads import parse_workers
from exact.engine.kernel import deals_of, evaluate
from exact.engine.polynomial import INT64_BOUND, Polynomial
from exact.engine.walk import outcome_polynomial
from exact.reading.games import GameSource, load_game
from exact.rules.game import Game
from exact.rules.position import Position, known_values
from exact.rules.shoe import MAX_CARDS, Shoe


def shoe_array(shoes: Any, game: Game, widths: tuple[int, ...] = (10,)) -> Array:
    """Counts as int64, a row a shoe. The first bad row is refused by its index."""
    try:
        given = np.asarray(shoes)
    except ValueError:
        given = np.empty(())
    if given.ndim == 1:
        given = given.reshape(-1, widths[0]) if not given.size else given[None]
    if given.ndim != 2 or given.shape[1] not in widths:
        raise InputError(
            f"shoes must have {' or '.join(map(str, widths))} counts a row, not the shape "
            f"{given.shape}; give an array like [[128, 32, 32, 32, 32, 32, 32, 32, 32, 32]]"
        )

    def checked(row: int) -> tuple[int, ...]:
        with located(f"shoes[{row}]"):
            return Position.of(game, Shoe(tuple(given[row].tolist()))).shoe.counts

    if given.dtype.kind not in "iuf":
        return np.array([checked(row) for row in range(len(given))], np.int64).reshape(given.shape)
    if given.dtype.kind == "f" or given.min(initial=0) < 0 or given.max(initial=0) > MAX_CARDS:
        sound = (given >= 0) & (given <= MAX_CARDS) & (given == np.floor(given))
        for row in np.flatnonzero(~sound.all(axis=1))[:1]:
            checked(row)
    counts = given.astype(np.int64, copy=False)
    sizes = counts.sum(axis=1)
    for row in np.flatnonzero((sizes < 4 - len(game.printed)) | (sizes > MAX_CARDS))[:1]:
        checked(row)
    return counts


def depths_of(game: Game, sizes: Array) -> Array:
    """The most cards that a coup can take from shoes of those sizes."""
    depths: Array = np.minimum(sizes, game.most_draws)
    return depths


def by_depth(game: Game, sizes: Array, columns: int, count: Callable[[int, Any], Array]) -> Array:
    """Gather `count(depth, rows)` over the depths that occur. Only tiny shoes differ in depth."""
    depths = depths_of(game, sizes)
    if len(sizes) and depths.min() == depths.max():
        return count(int(depths[0]), slice(None))
    wide = perm(int(sizes.max(initial=0)), game.most_draws) >= INT64_BOUND
    counts = np.empty((len(sizes), columns), object if wide else np.int64)
    for depth in np.unique(depths).tolist():
        counts[depths == depth] = count(depth, depths == depth)
    return counts


@cache
def _standard_outcomes() -> Polynomial:
    game = load_game()
    return outcome_polynomial(game.tableau, known_values(game.felt), 6)


def outcome_counts(
    shoes: Any, game: GameSource | None = None, *, workers: int | None = None
) -> Array:
    """Deals that Banker wins, that Player wins and that tie, for each row of ten counts.

    The result is int64 while every shoe's deals fit in it (to 27 decks), so that a row can be
    summed safely, and Python integers beyond. Unfinished coups are in no column.
    """
    if game is None and workers is None and (lone := _lone_shoe(shoes)):
        return np.array([_standard_outcomes().at_counts(lone)])
    rules, threads = load_game(game), parse_workers(workers)
    counts = shoe_array(shoes, rules)
    sizes, known = counts.sum(axis=1), known_values(rules.felt)

    def count(depth: int, rows: Any) -> Array:
        polynomial = outcome_polynomial(rules.tableau, known, depth)
        if depth < known.count(None):
            return evaluate(polynomial, counts[rows], threads)
        # Where every coup finishes, the ties are what is left.
        wins = evaluate(polynomial.only(slice(2)), counts[rows], threads)
        return np.column_stack([wins, deals_of(sizes[rows], depth) - wins[:, 0] - wins[:, 1]])

    return by_depth(rules, sizes, 3, count)


def _lone_shoe(shoes: Any) -> list[int] | None:
    """One ordinary shoe's counts. Checking them as an array would cost more than the answer."""
    rows = shoes.tolist() if isinstance(shoes, np.ndarray) and shoes.size == 10 else shoes
    if type(rows) is not list or len(rows) != 1 or type(rows[0]) not in (list, tuple):
        return None
    counts = list(rows[0])
    ordinary = len(counts) == 10 and set(map(type, counts)) == {int} and min(counts) >= 0
    return counts if ordinary and 0 < perm(sum(counts), 6) < INT64_BOUND else None
