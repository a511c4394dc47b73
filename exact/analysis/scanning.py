"""`exact.scan`: exact counts and values for every shoe in a file or an array."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import located
from exact.basics.progress import Progress, no_progress
from exact.basics.threads import parse_workers
from exact.engine.distributions import batch_values, is_batched
from exact.engine.kernel import Evaluate, threaded
from exact.engine.tallies import OUTCOME, batch_tallies
from exact.pricing.batch import outcome_array
from exact.pricing.next_coup import odds
from exact.reading.games import BetNames, GameSource, load_game
from exact.reading.shoe_arrays import checked_shoes, other_columns, shoe_array
from exact.reading.shoe_rows import ShoeRows, shoe_table
from exact.reading.streams import open_stream, size_of, stream_name
from exact.rules.bet import Bet
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import MAX_CARDS, Shoe

_CELLS_A_PART = 200_000
_SLOW_SHOES_A_PART = 50


@dataclass(frozen=True)
class ScannedShoe:
    """`line` is a file's line, or an array's index. `columns` are a file's own cells."""

    line: int
    deals: int
    counts: Mapping[str, int]
    ev: Mapping[str, Fraction]
    columns: Mapping[str, str | None]


@dataclass(frozen=True, eq=False)
class ScannedPart:
    rows: ShoeRows
    deals: list[int]
    counts: Array
    evs: Mapping[str, tuple[Array, Array]]  # numerators and denominators
    skipped: Mapping[str, str]


def _scanned(
    parts: Iterable[ShoeRows], game: Game, names: BetNames, evaluate: Evaluate
) -> Iterator[ScannedPart]:
    listed = [names] if isinstance(names, str | Bet) else list(names or game.bets)
    for whole in parts:
        # Which bets the columns can settle is asked of a shoe with one of every kind.
        model = odds(Shoe((1,) * whole.shoes.shape[1]), game, bets=listed)
        bets = [value.bet for value in model.bets.values()]
        sizes = whole.shoes.sum(axis=1)
        for row in np.flatnonzero((sizes < 4) | (sizes > MAX_CARDS)):
            with located(f"line {whole.lines[row]}"):
                Position.of(game, Shoe(tuple(whole.shoes[row].tolist())))
        is_quick = all(is_batched(game, bet) for bet in bets)
        step = _CELLS_A_PART // (len(bets) + 3) if is_quick else _SLOW_SHOES_A_PART
        for start in range(0, len(sizes), step):
            part = slice(start, start + step)
            rows = ShoeRows(whole.lines[part], whole.shoes[part], whole.columns[part])
            [outcomes] = batch_tallies(game, (OUTCOME,), rows.shoes, evaluate)
            values = zip(bets, batch_values(game, bets, rows.shoes, evaluate), strict=True)
            evs = {bet.name: value.exact_evs() for bet, value in values}
            counts = outcome_array(outcomes)
            yield ScannedPart(rows, outcomes.deals.tolist(), counts, evs, model.skipped)


def _text(cell: object) -> str | None:
    return None if cell is None else str(cell)


def scan_parts(
    source: Any,
    game: Game,
    bets: BetNames,
    workers: int | str | None,
    encoding: str | None,
    progress: Progress = no_progress,
) -> Iterator[ScannedPart]:
    evaluate = threaded(parse_workers(workers))
    if not isinstance(source, str | os.PathLike):
        shoes = checked_shoes(shoe_array(source), game)
        others = other_columns(source).items()
        cells = pl.DataFrame([pl.Series(name, map(_text, it), pl.String) for name, it in others])
        yield from _scanned([ShoeRows(np.arange(len(shoes)), shoes, cells)], game, bets, evaluate)
        return
    with located(stream_name(source)), open_stream(source, encoding) as stream:
        for part in _scanned(shoe_table(stream).parts(), game, bets, evaluate):
            progress(stream.position, size_of(source))
            yield part


def scan(
    source: Any,
    bets: BetNames = None,
    game: GameSource | None = None,
    *,
    workers: int | None = None,
    encoding: str | None = None,
) -> Iterator[ScannedShoe]:
    """Each shoe of a file, or of an array with 10, 13 or 52 counts a row, as it is reached."""
    for part in scan_parts(source, load_game(game), bets, workers, encoding):
        columns = part.rows.columns.to_dicts() or [{}] * len(part.deals)
        for at, (line, counts) in enumerate(
            zip(part.rows.lines.tolist(), part.counts.tolist(), strict=True)
        ):
            evs = {
                name: Fraction(tops[at], bottoms[at]) for name, (tops, bottoms) in part.evs.items()
            }
            yield ScannedShoe(
                line, part.deals[at], dict(zip(OUTCOMES, counts, strict=True)), evs, columns[at]
            )
