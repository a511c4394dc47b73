"""`exact.scan`: exact counts and values for every shoe in a file or an array."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from typing import Any, Unpack

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError, located
from exact.basics.forks import has_lost_polars
from exact.basics.lazy_rows import LazyRows
from exact.basics.messages import Option
from exact.basics.progress import Progress, no_progress
from exact.basics.results import Result
from exact.basics.threads import parse_workers
from exact.engine.distributions import batch_values, is_batched
from exact.engine.kernel import Evaluate, threaded
from exact.engine.tallies import OUTCOME, batch_tallies
from exact.pricing.odds import odds
from exact.pricing.outcome_counts import outcome_array
from exact.reading.files.fresh_process import in_a_fresh_process
from exact.reading.files.streams import open_stream, size_of, stream_name
from exact.reading.games import BetNames, GameSource, choose_bets, listed_bets
from exact.reading.setting import Prices, Setting, takes_prices
from exact.reading.shoes.arrays import checked_shoes, other_columns, shoe_array
from exact.reading.shoes.many_shoes import ShoeRows, shoe_table
from exact.rules.bet import Bet
from exact.rules.coups import OUTCOMES
from exact.rules.names import ByName
from exact.rules.position import Position
from exact.rules.shoe import MAX_CARDS, Shoe

_CELLS_A_PART = 200_000
_SLOW_SHOES_A_PART = 50


@dataclass(frozen=True, repr=False)
class ScannedShoe(Result):
    """One shoe of a scan.

    Attributes:
        line: Its line in the file, or its index in the array.
        deals, counts: All its deals, and those by outcome.
        ev: Each bet's expected value, by name or alias. It is None if the bet is never offered.
        columns: The cells beside it in the file or frame, as text.
        offer_rates: How often each bet that has an `offered` condition is offered.

    >>> next(exact.scan([[32] * 13], "player-pair")).ev
    {'player-pair': Fraction(-43, 415)}
    """

    line: int
    deals: int
    counts: Mapping[str, int]
    ev: Mapping[str, Fraction | None]
    columns: Mapping[str, str | None]
    offer_rates: Mapping[str, Fraction] = field(default_factory=dict)


class Scan(LazyRows[ScannedShoe]):
    """What `scan` gives: each `ScannedShoe`, worked out as it is reached.

    >>> exact.scan([[32] * 13], "player-pair").to_dicts(exact=True)[0]["player-pair_ev"]
    Fraction(-43, 415)
    """


@dataclass(frozen=True, eq=False)
class ScannedPart:
    """Some rows of a scan, as arrays."""

    rows: ShoeRows
    deals: list[int]
    counts: Array
    evs: Mapping[Bet, tuple[Array, Array, Array]]  # as `BatchValue.exact_evs` gives them
    skipped: Mapping[str, str]


def _settled(setting: Setting, names: BetNames, width: int) -> tuple[list[Bet], Mapping[str, str]]:
    """The bets that shoes of so many counts can settle, and why "all" leaves out the others."""
    full = odds(Shoe((6,) * width), setting.game, bet=names or list(setting.game.bets))
    bets = [value.bet for value in full.bets.values()]
    setting.check_prices_used(bets)
    return bets, full.skipped


def _scanned(
    parts: Iterable[ShoeRows], setting: Setting, names: BetNames, evaluate: Evaluate
) -> Iterator[ScannedPart]:
    game, settled = setting.game, cache(partial(_settled, setting, names))
    for whole in parts:
        bets, skipped = settled(whole.shoes.shape[1])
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
            evs = {bet: value.exact_evs() for bet, value in values}
            counts = outcome_array(outcomes)
            yield ScannedPart(rows, outcomes.deals.tolist(), counts, evs, skipped)


def _text(cell: object) -> str | None:
    return None if cell is None else str(cell)


def scan_parts(
    source: Any,
    setting: Setting,
    bets: BetNames,
    workers: int | str | None,
    encoding: str | None,
    progress: Progress = no_progress,
) -> Iterator[ScannedPart]:
    """Work out a file or an array of shoes, a part at a time, for `scan` and for its command."""
    evaluate = threaded(parse_workers(workers))
    if not isinstance(source, str | os.PathLike):
        if encoding is not None:
            raise InputError("only a file has an encoding; leave out ", Option("encoding"))
        shoes = checked_shoes(shoe_array(source), setting.game)
        others = other_columns(source).items()
        cells = pl.DataFrame([pl.Series(name, map(_text, it), pl.String) for name, it in others])
        yield from _scanned(
            [ShoeRows(np.arange(len(shoes)), shoes, cells)], setting, bets, evaluate
        )
        return
    with located(stream_name(source)), open_stream(source, encoding) as stream:
        rows = shoe_table(stream, encoding).parts(setting.game)
        for part in _scanned(rows, setting, bets, evaluate):
            progress(stream.position, size_of(source))
            yield part


def _shoes_of(parts: Iterable[ScannedPart]) -> Iterator[ScannedShoe]:
    for part in parts:
        columns = part.rows.columns.to_dicts() or [{}] * len(part.deals)
        for at, line in enumerate(part.rows.lines.tolist()):
            counts = dict(zip(OUTCOMES, part.counts[at].tolist(), strict=True))
            evs, offer_rates = [], []
            for bet, (wins, offers, whole) in part.evs.items():
                evs.append((bet, Fraction(wins[at], offers[at]) if offers[at] else None))
                if bet.offered is not None:
                    offer_rates.append((bet, Fraction(offers[at], whole[at])))
            yield ScannedShoe(
                line, part.deals[at], counts, ByName(evs), columns[at], ByName(offer_rates)
            )


@takes_prices
def scan(
    source: Any,
    bet: BetNames = None,
    game: GameSource | None = None,
    *,
    workers: int | None = None,
    encoding: str | None = None,
    **prices: Unpack[Prices],
) -> Scan:
    """Exact counts, and each bet's expected value, for many shoes.

    Args:
        source: The path of a CSV, xlsx or Parquet file with a shoe on each row; or an array or a
            frame, as `outcome_counts` takes.
        bet: A name, a `Bet`, or a list of them. By default, the game's own.
        game: Anything that `load_game` reads.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        workers: Threads to use. They never change a result.
        encoding: The file's encoding, where it is not UTF-8, UTF-16 or Windows-1252.

    >>> shoes = [{"A": 4, "K": 4}, {"A": 6, "K": 2}]
    >>> [shoe.ev["player-pair"] for shoe in exact.scan(shoes, "player-pair")]
    [Fraction(29, 7), Fraction(41, 7)]
    """
    setting = Setting.of(game, prices)
    named = listed_bets(bet)
    setting.check_prices_used(choose_bets(setting.game, named)[0].values())
    if has_lost_polars() and isinstance(source, str | os.PathLike):
        return in_a_fresh_process(
            scan, source, named, setting.game, workers=workers, encoding=encoding
        )
    return Scan(_shoes_of(scan_parts(source, setting, named, workers, encoding)), setting.game)
