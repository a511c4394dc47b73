"""`exact.stacks`: stacked cards that reach every drawing rule."""

from typing import Any

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.forks import has_lost_polars
from exact.basics.results import Result
from exact.engine.walk import walk
from exact.reading.files.fresh_process import in_a_fresh_process
from exact.reading.games import GameSource, load_game
from exact.rules.cards import ABSENT, RANKS, SUITS
from exact.rules.coups import DEALING_ORDER, OUTCOMES, SLOTS, Coups
from exact.rules.game import Game
from exact.rules.position import known_values


def result_columns(coups: Coups) -> dict[str, Any]:
    """The totals and the winner of each coup, as columns of a log."""
    return {
        "player_total": coups.totals[0],
        "banker_total": coups.totals[1],
        "winner": pl.Series(OUTCOMES).gather(coups.outcome),
    }


def _covering_paths(coups: Coups) -> list[int]:
    """A few of the coups, which between them try every drawing rule and pair of opening totals.

    Where Player draws, a cell is Banker's total and Player's third card, such as 3 against an 8.
    Otherwise it is both opening totals. Each cell gets one coup, with opening totals that are new
    if it can. Then one coup is added for each pair of totals that is still missing.
    """
    player, banker = (opening.astype(int) for opening in coups.openings)
    cells = np.where(coups.drew[0], 100 + 10 * banker + coups.values[2], 10 * player + banker)
    # A third card for Banker that changes its total shows whether it was drawn.
    telling = np.argsort(coups.values[5] == 0, kind="stable")
    chosen: list[int] = []
    met: set[tuple[int, int]] = set()
    for cell in np.unique(cells):
        paths = telling[cells[telling] == cell]
        _, firsts = np.unique(player[paths], return_index=True)
        options = paths[firsts].tolist()
        chosen.append(next((p for p in options if (player[p], banker[p]) not in met), options[0]))
        met.add((player[chosen[-1]], banker[chosen[-1]]))
    _, firsts = np.unique(10 * player + banker, return_index=True)
    return chosen + [path for path in firsts.tolist() if (player[path], banker[path]) not in met]


def _rule_text(coups: Coups, at: int) -> str:
    """Say which drawing rule a coup shows."""
    player, banker = (int(opening[at]) for opening in coups.openings)
    if coups.tableau.is_natural(player) or coups.tableau.is_natural(banker):
        return f"natural: Player {player} Banker {banker}"
    acts = ["draws" if drew[at] else "stands" for drew in coups.drew]
    against = f" against {coups.values[2][at]}" if coups.drew[0][at] else ""
    return f"Player {acts[0]} on {player} and Banker {acts[1]} on {banker}{against}"


def _stack(game: Game, values: Array, number: int) -> dict[str, Any]:
    """Real cards for those values, no two alike, then spare ones that a wrong draw would take."""
    names: dict[str, Any] = {}
    stack: list[str] = []
    spares = [(1, None), (2, None)]  # an ace and a two, in no slot
    for value, slot in [*((values[slot], slot) for slot in DEALING_ORDER), *spares]:
        if slot is not None and (game.felt[slot] or value == ABSENT):
            names[SLOTS[slot]] = str(game.felt[slot]) if game.felt[slot] else None
            continue
        ranks = RANKS[value - 1] if value else RANKS[9 + (number + len(stack)) % 4]
        faces = [ranks + SUITS[(number + len(stack) + turn) % 4] for turn in range(4)]
        stack.append(next((face for face in faces if face not in stack), faces[0]))
        if slot is not None:
            names[SLOTS[slot]] = stack[-1]
    return {"stack": " ".join(stack[: game.most_draws])} | {slot: names[slot] for slot in SLOTS}


def _with_varied_openings(game: Game, values: Array) -> Array:
    """The same two-card totals, made in different ways: 5 as K 5 in one hand, and 8 7 in another.

    Otherwise no opening would add up to 10 or more, and a fault in those sums would pass.
    """
    varied, numbers = values.copy(), np.arange(values.shape[1])
    # The shifts repeat every 11 and 13 hands, so they do not keep step with the totals.
    for (first, second), shifts in {(0, 1): 3 * numbers % 11, (3, 4): 7 * numbers % 13}.items():
        if not game.felt[first] and not game.felt[second]:
            varied[first] = (values[first] + shifts) % 10
            varied[second] = (values[second] - shifts) % 10
    return varied


def stacks_frame(game: Game) -> pl.DataFrame:
    every = walk(game.tableau, known_values(game.felt)).coups
    values = _with_varied_openings(game, np.array(every.values)[:, _covering_paths(every)])
    coups = Coups(game.tableau, list(values))
    rows = [
        {"hand": at + 1, "rule": _rule_text(coups, at)} | _stack(game, column, at)
        for at, column in enumerate(values.T)
    ]
    results = (pl.Series(name, column) for name, column in result_columns(coups).items())
    return pl.DataFrame(rows, infer_schema_length=None).with_columns(results)


class Stacks(Result, list[dict[str, Any]]):
    """What `stacks` gives: a list with a dict for each hand.

    >>> exact.verify(exact.stacks()).faulty_hands
    0
    """


def stacks(game: GameSource | None = None) -> Stacks:
    """Stacked cards that reach every drawing rule, to feed to a simulator in place of a shuffle.

    Each hand has its `stack`, in dealing order, and the hands and the winner that must result.

    Args:
        game: Anything that `load_game` reads.

    >>> exact.stacks()[0]["rule"]
    'natural: Player 0 Banker 8'
    """
    rules = load_game(game)
    if has_lost_polars():
        return in_a_fresh_process(stacks, rules)
    return Stacks(stacks_frame(rules).to_dicts())
