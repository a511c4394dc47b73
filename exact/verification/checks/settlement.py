"""Which row of a bet each logged hand meets, as far as the log tells."""

from functools import lru_cache

import numpy as np

from exact.basics.arrays import Array, grouped
from exact.engine.schemes import scheme_of
from exact.engine.struck_faces import Multiplier
from exact.engine.walk import walk
from exact.logs.hands import Hands
from exact.rules.bet import Bet
from exact.rules.cards import Detail
from exact.rules.conditions.terms import Questions
from exact.rules.coups import Coups
from exact.rules.game import Game
from exact.rules.position import known_values


def totals_cell(player: Array, banker: Array) -> Array:
    cells: Array = 10 * (player % 10) + banker % 10
    return cells


@lru_cache(maxsize=256)
def _by_cell(game: Game, which_row: Questions, by_totals: bool) -> Array | None:
    """The row for each pair of totals, or for each winner, if that alone decides it."""
    if which_row.detail is not Detail.VALUE:
        return None
    coups = walk(game.tableau, known_values(game.felt), which_row.ordered).coups
    cells = totals_cell(*coups.totals) if by_totals else coups.outcome
    rows = np.broadcast_to(which_row.terms[0].read(coups), cells.shape)
    table = np.full(100 if by_totals else 3, rows.max(), dtype=np.uint8)
    table[cells] = rows
    return table if (table[cells] == rows).all() else None


def rows_by_winner(game: Game, bet: Bet) -> Array | None:
    return None if bet.is_left_to_chance else _by_cell(game, bet.which_row, False)


def answers(game: Game, which_row: Questions, hands: Hands, coups: Coups | None) -> Array | None:
    """Each hand's answer to the first of the questions, if the log gives enough for it."""
    if coups is not None:
        if which_row.detail > hands.detail:
            return None
        return np.broadcast_to(which_row.terms[0].read(coups), len(hands))
    table = _by_cell(game, which_row, hands.totals is not None)
    if table is None:
        return None
    rows: Array = table[hands.winners if hands.totals is None else totals_cell(*hands.totals)]
    return rows


def rows_met(game: Game, bet: Bet, hands: Hands, coups: Coups | None) -> Array | None:
    """None also where dice or multipliers, which no log shows, have a say."""
    return None if bet.is_left_to_chance else answers(game, bet.which_row, hands, coups)


@lru_cache(maxsize=256)
def _row_alone(questions: Questions) -> Questions:
    return Questions.of(questions.terms[:1])


def possible_lines(
    game: Game, bet: Bet, hands: Hands, coups: Coups | None
) -> tuple[Array, list[set[tuple[int, Multiplier | None]]]] | None:
    """The hands in groups, and for each group every row and multiplier that chance allows.

    A multiplier of None stands for any: the log does not show which cards are identical.
    """
    scheme = scheme_of(game, (bet,))
    by_roll = [answers(game, _row_alone(it), hands, coups) for it in scheme.asked]
    rows = [each for each in by_roll if each is not None]
    if len(rows) < len(by_roll):
        return None
    if not scheme.multipliers or coups is None or hands.detail < bet.detail:
        examples, group = grouped(rows, len(hands))
        return group, [{(int(each[at]), None) for each in rows} for at in examples]
    patterns = [np.broadcast_to(it.terms[1].read(coups), len(hands)) for it in scheme.asked]
    examples, group = grouped([*rows, *patterns], len(hands))
    allowed: list[set[tuple[int, Multiplier | None]]] = []
    for at in examples:
        events = [(int(row[at]), int(it[at])) for row, it in zip(rows, patterns, strict=True)]
        cases = scheme.merged(dict.fromkeys(events, 1))
        allowed.append({line for case in cases for (line,), _ in scheme.lines(*case)})
    return group, allowed
