"""`exact.deal`: a correct, seeded log, and stacked cards that reach every drawing rule."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
import polars as pl

from exact.core.cards import KINDS, RANKS, SUITS, Detail
from exact.core.coups import DEALING_ORDER, OUTCOMES, SLOTS, Coups
from exact.core.dealer import USUAL_CUT, VALUE_OF_CARD, Dealer
from exact.core.errors import located
from exact.core.game import Game
from exact.core.numbers import parse_whole
from exact.core.position import known_values
from exact.core.tableau import ABSENT, Array
from exact.core.walk import walk
from exact.reading.games import GameSource, load_game

USUAL_HANDS = 1000
_CARD_NAMES = pl.Series([*map(str, KINDS[Detail.CARD]), None])


def _results(coups: Coups) -> dict[str, Any]:
    return {
        "player_total": coups.totals[0],
        "banker_total": coups.totals[1],
        "winner": pl.Series(OUTCOMES).gather(coups.outcome),
    }


def log_frames(dealer: Dealer, hands: int) -> Iterator[pl.DataFrame]:
    """The log, a part at a time. A longer log from the same seed begins with this one."""
    for batch in count():
        dealt = dealer.deal(batch)
        cards, coups = dealer.slot_cards(dealt), len(dealt.shoe)
        names, values = {}, []
        for slot, printed in enumerate(dealer.game.felt):
            if printed:
                names[SLOTS[slot]] = pl.repeat(str(printed), coups, eager=True)
                values.append(np.full(coups, printed.value, np.int8))
            else:
                names[SLOTS[slot]] = _CARD_NAMES.gather(cards[slot] % len(_CARD_NAMES))
                values.append(np.where(cards[slot] == ABSENT, ABSENT, VALUE_OF_CARD[cards[slot]]))
        numbers = {
            "shoe": batch * dealer.shoes_a_batch + dealt.shoe + 1,
            "hand": np.arange(coups) - np.searchsorted(dealt.shoe, dealt.shoe) + 1,
        }
        yield pl.DataFrame(numbers | names | _results(Coups(dealer.game.tableau, values))).head(
            hands
        )
        if (hands := hands - coups) <= 0:
            return


def parse_hands(typed: int | str) -> int:
    with located("--hands"):
        return parse_whole(typed, 1, 10**18)


def deal(
    hands: int = USUAL_HANDS,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    seed: int = 0,
    cut: int = USUAL_CUT,
    burn: int = 0,
) -> Iterator[dict[str, Any]]:
    """Correctly dealt hands, one dict each, with the columns of `exact deal`."""
    frames = log_frames(Dealer.of(load_game(game), decks, cut, burn, seed), parse_hands(hands))
    return (hand for frame in frames for hand in frame.iter_rows(named=True))


def _covering_paths(coups: Coups) -> list[int]:
    """Few paths that meet every pair of opening totals, and every cell of Banker's rows."""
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
    for value, slot in [*((values[slot], slot) for slot in DEALING_ORDER), (1, None), (2, None)]:
        if slot is not None and (game.felt[slot] or value == ABSENT):
            names[SLOTS[slot]] = str(game.felt[slot]) if game.felt[slot] else None
            continue
        ranks = RANKS[value - 1] if value else RANKS[9 + (number + len(stack)) % 4]
        faces = [ranks + SUITS[(number + len(stack) + turn) % 4] for turn in range(4)]
        stack.append(next((face for face in faces if face not in stack), faces[0]))
        if slot is not None:
            names[SLOTS[slot]] = stack[-1]
    return {"stack": " ".join(stack[: game.most_draws])} | {slot: names[slot] for slot in SLOTS}


def stacks_frame(game: Game) -> pl.DataFrame:
    every = walk(game.tableau, known_values(game.felt)).coups
    values = np.array(every.values)[:, _covering_paths(every)]
    coups = Coups(game.tableau, list(values))
    rows = [
        {"hand": at + 1, "rule": _rule_text(coups, at)} | _stack(game, column, at)
        for at, column in enumerate(values.T)
    ]
    results = (pl.Series(name, column) for name, column in _results(coups).items())
    return pl.DataFrame(rows, infer_schema_length=None).with_columns(results)


def stacks(game: GameSource | None = None) -> list[dict[str, Any]]:
    """Stacked cards, in the order they are dealt, each with its expected hands and winner."""
    return stacks_frame(load_game(game)).to_dicts()
