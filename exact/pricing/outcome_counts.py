"""`exact.outcome_counts`: exact counts for an array of shoes."""

from functools import partial
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.threads import parse_workers
from exact.engine.kernel import FEWEST_FOR_BLOCKS, Workbench, in_parts
from exact.engine.polynomial import INT64_BOUND
from exact.engine.tallies import OUTCOME, Tally, batch_tallies, outcomes_by_value, tally
from exact.reading.games import GameSource, load_game
from exact.reading.shoes.arrays import checked_shoes, lone_shoe, position_at, shoe_array
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game

_OUTCOMES = [(at,) for at in range(len(OUTCOMES))]


def outcome_array(found: Tally) -> Array:
    """The tally as an array, with a row a shoe and a column for each of OUTCOMES."""
    none = np.zeros_like(found.deals)
    return np.column_stack([found.counts.get(event, none) for event in _OUTCOMES])


def _one_at_a_time(given: Array, game: Game) -> Array:
    counts, most = list[int](), 0
    for row in range(len(given)):
        found, deals, _ = tally(position_at(given, row, game), OUTCOME)
        counts += [found.get(event, 0) for event in _OUTCOMES]
        most = max(most, deals)
    return np.array(counts, np.int64 if most < INT64_BOUND else object).reshape(-1, len(OUTCOMES))


def _count_part(given: Array, game: Game, bench: Workbench, part: slice) -> Array:
    """Check and count some of the shoes, while they are in one core's cache."""
    shoes = checked_shoes(given[part], game, part.start)
    return outcome_array(*batch_tallies(game, (OUTCOME,), shoes, bench))


def outcome_counts(
    shoes: Any, game: GameSource | None = None, *, workers: int | None = None
) -> Array:
    """Count the deals that Banker wins, that Player wins and that tie, in each of many shoes.

    The result has a row a shoe. It is int64 while every shoe's deals fit in that (to 27 decks), so
    that a row can be summed safely, and Python integers beyond. Unfinished coups are in no column.

    Args:
        shoes: An array with a row a shoe: 10 counts of the values 0 to 9, 13 of the ranks, or 52.
            A frame, or a list of dicts or Counters, is read by its labels, in any order.
        game: Anything that `load_game` reads. Only its drawing rules and printed cards matter.
        workers: Threads to use; by default up to four. They never change a result.

    >>> exact.outcome_counts([[16, 4, 4, 4, 4, 4, 4, 4, 4, 4]]).tolist()
    [[6737232640, 6548674432, 1372227328]]
    """
    rules, threads = load_game(game), None if workers is None else parse_workers(workers)
    if counts := lone_shoe(shoes, rules):
        return np.array([outcomes_by_value(rules, counts)], np.int64)
    given = shoe_array(shoes, rules)
    if len(given) < FEWEST_FOR_BLOCKS:
        return _one_at_a_time(given, rules)
    return in_parts(partial(_count_part, given, rules), len(given), parse_workers(threads))
