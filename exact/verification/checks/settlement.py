"""Which row of a bet each logged hand meets, as far as the log tells."""

from functools import lru_cache

import numpy as np

from exact.basics.arrays import Array
from exact.engine.walk import walk
from exact.logs.hands import Hands
from exact.rules.bet import Bet
from exact.rules.cards import Detail
from exact.rules.coups import Coups
from exact.rules.game import Game
from exact.rules.position import known_values


def totals_cell(player: Array, banker: Array) -> Array:
    cells: Array = 10 * (player % 10) + banker % 10
    return cells


@lru_cache(maxsize=256)
def rows_by_cell(game: Game, bet: Bet, by_totals: bool) -> Array | None:
    """The bet's row for each pair of totals, or for each winner, if that alone decides it."""
    if bet.detail is not Detail.VALUE:
        return None
    coups = walk(game.tableau, known_values(game.felt), bet.conditions.ordered).coups
    cells = totals_cell(*coups.totals) if by_totals else coups.outcome
    rows = bet.conditions.decide(coups)
    table = np.full(100 if by_totals else 3, len(bet.rows), dtype=np.uint8)
    table[cells] = rows
    return table if (table[cells] == rows).all() else None


def rows_met(game: Game, bet: Bet, hands: Hands, coups: Coups | None) -> Array | None:
    if coups is not None:
        return bet.conditions.decide(coups) if bet.detail <= hands.detail else None
    table = rows_by_cell(game, bet, hands.totals is not None)
    if table is None:
        return None
    rows: Array = table[hands.winners if hands.totals is None else totals_cell(*hands.totals)]
    return rows
