"""The drawing rules that come closest to what a simulator did.

A *situation* is all that drawing rules may look at: Player's and Banker's two-card totals, and the
value of the card due to Player. In each there are four *actions*, since each side draws or stands.
An array of *objections* counts, for each situation and action, the hands that rule it out. A hand's
cards rule out all but one action. Its winner alone rules out those that give another winner.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from exact.basics.arrays import Array
from exact.logs.hands import Hands
from exact.rules.cards import ABSENT
from exact.rules.tableau import Tableau, totals_text
from exact.verification.checks.coups import DRAW_SHAPE
from exact.verification.replay import Method, draws_by
from exact.verification.tableau_faults import TotalReading, known_faults

_SITUATIONS, _ACTIONS = (10, 10, 10), (2, 2)
PLAYER, BANKER, _THIRD = np.indices(_SITUATIONS)
_CELLS_A_MISREADING = 5  # so that a fault in a cell or two is the simpler account


def objections_of_draws(draws: Array) -> Array:
    """From counts of hands by draw cell, as `CoupChecks` keeps them."""
    by_cell, seen = draws.reshape(DRAW_SHAPE), np.zeros(_SITUATIONS + _ACTIONS, np.int64)
    seen[:, :, :, 1] = by_cell[:, :, :10]
    seen[:, :, 0, 0] = by_cell[:, :, 10]  # where Player stood, the card due does not matter
    objections: Array = seen.sum(axis=(3, 4), keepdims=True) - seen
    return objections


def objections_of_hands(method: Method, hands: Hands) -> Array:
    """From hands with their stacks, if the method is right in all but its drawing rules."""
    if hands.cards is not None:
        hands = replace(hands, totals=None, winners=None)
    assert hands.stacks is not None
    objections = np.zeros(_SITUATIONS + _ACTIONS, np.int64)
    for player, banker in product((False, True), repeat=2):
        replay = method.play(hands.stacks, (player, banker))
        counts = objections[..., int(player), int(banker)]
        np.add.at(counts, replay.situations, replay.differs_from(hands).astype(np.int64))
    return objections


def misfits(tableau: Tableau, objections: Array) -> Array:
    """For each situation, the hands that rule out what the tableau does there."""
    player, banker = (it.astype(int) for it in draws_by(tableau, PLAYER, BANKER, _THIRD))
    found: Array = objections[PLAYER, BANKER, _THIRD, player, banker]
    return found


def has_natural(tableau: Tableau) -> Array:
    """By situation."""
    found: Array = tableau.is_natural(PLAYER) | tableau.is_natural(BANKER)
    return found


def _player_cells(tableau: Tableau, objections: Array) -> Array:
    """For each of Player's totals, the objections to standing and to drawing."""
    live = objections.min(axis=4) * ~has_natural(tableau)[..., None]
    cells: Array = live.sum(axis=(1, 2))
    return cells


def _banker_cells(tableau: Tableau, objections: Array) -> Array:
    """The same for each of Banker's totals, by third card. The last is for where Player stood."""
    drew = tableau.player_hits(PLAYER, BANKER)
    third = np.where(drew, _THIRD, ABSENT)
    column = tableau.looked_up(PLAYER, third) if isinstance(tableau, TotalReading) else third
    live = objections[PLAYER, BANKER, _THIRD, drew.astype(int)] * ~has_natural(tableau)[..., None]
    cells = np.zeros((10, 11, 2), np.int64)
    np.add.at(cells, (BANKER, column), live)
    return cells


def _refitted(start: Tableau, objections: Array) -> Tableau:
    """Each cell goes the way with fewer objections, and stays as it is where they are level."""

    def drawn(cells: Array, before: Collection[int]) -> list[int]:
        stand, draw = cells[:10].T
        return [at for at in range(10) if (draw[at], at not in before) < (stand[at], True)]

    start = start.vary(player_draws=drawn(_player_cells(start, objections), start.player_draws))
    cells = _banker_cells(start, objections)
    return start.vary(
        banker_draws_if_player_stood=drawn(cells[:, ABSENT], start.banker_draws_if_player_stood),
        banker_draws={at: drawn(cells[at], row) for at, row in enumerate(start.banker_draws)},
    )


def _rows(tableau: Tableau) -> list[set[int]]:
    lists = tableau.naturals, tableau.player_draws, tableau.banker_draws_if_player_stood
    return [set(row) for row in (*lists, *tableau.banker_draws)]


def _changed_cells(tableau: Tableau, right: Tableau) -> int:
    changed = sum(len(one ^ other) for one, other in zip(_rows(tableau), _rows(right), strict=True))
    return changed + _CELLS_A_MISREADING * (type(tableau) is not type(right))


def closest_tableau(right: Tableau, objections: Array) -> Tableau:
    """Of those that fit equally well: the right one, or a known fault, or the least changed."""
    known = [right, *known_faults(right).values()]
    naturals = [right.naturals, (), *(set(right.naturals) ^ {total} for total in range(10))]
    starts = [right.vary(naturals=each) for each in naturals]
    fitted = [_refitted(it, objections) for it in (*starts, *map(TotalReading.of, starts))]
    return min(
        [*known, *fitted],
        key=lambda it: (misfits(it, objections).sum(), it not in known, _changed_cells(it, right)),
    )


def unseen_cells(tableau: Tableau, objections: Array) -> int:
    """How many of the tableau's cells could come up, but were not tried by any hand."""
    every, unseen = np.ones_like(objections), 0
    for cells in (_player_cells, _banker_cells):
        possible, seen = (cells(tableau, it).any(axis=-1) for it in (every, objections))
        unseen += int((possible & ~seen).sum())
    return unseen


def differences(tableau: Tableau, right: Tableau) -> Iterator[str]:
    """What the tableau does that the right one does not, a row at a time."""
    if type(tableau) is not type(right):
        yield "Banker reads Player's total, not the third card"
    templates = [
        ("a two-card {} ends the hand", "a two-card {} does not end the hand"),
        ("Player draws on {}", "Player stands on {}"),
        ("Banker draws on {} when Player stood", "Banker stands on {} when Player stood"),
        *(
            [f"Banker {total} {act} against a third card of {{}}" for act in ("draws", "stands")]
            for total in range(10)
        ),
    ]
    for own, due, (added, dropped) in zip(_rows(tableau), _rows(right), templates, strict=True):
        if own - due:
            yield added.format(totals_text(own - due))
        if due - own:
            yield dropped.format(totals_text(due - own))
