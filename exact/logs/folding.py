"""Hands that take several records each: a row a card, a row a side, or a run of events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs.choosing.sample import Sample
from exact.logs.fields import Fields, Source
from exact.logs.headings import (
    BET_WORDS,
    RESULT_ROLES,
    TOTAL_WORDS,
    VALUE_WORDS,
    WAGER_ROLES,
    WEAK,
    roles_of,
    words_of,
)
from exact.logs.options import ReadingOptions
from exact.logs.spellings import read_winner
from exact.rules.coups import SIDES

_LEAST_RECORDS = 8
_MOST_RECORDS_A_HAND = 30
_MOST_WAGERS = 8


def _run_numbers(keys: pl.Series) -> Array:
    """A record with no key is a run by itself."""
    changes = (keys != keys.shift()).fill_null(True).to_numpy()
    runs: Array = np.cumsum(changes) - 1
    return runs


def _numbers_hands(name: str) -> bool:
    return name == "id" or roles_of(name).get("coup", WEAK) < WEAK


def _key(sample: Sample, names: list[str]) -> tuple[str, Array] | None:
    """A field that numbers hands, and that neighbouring records share; and their runs."""
    for name in (name for name in names if _numbers_hands(name)):
        keys = pl.Series(sample.leading(name), dtype=pl.String).replace("", None)
        runs = _run_numbers(keys)
        sizes = np.bincount(runs[keys.is_not_null().to_numpy()])
        if len(sizes := sizes[sizes > 0]) > 1 and 1.5 < np.median(sizes) < _MOST_RECORDS_A_HAND:
            return name, runs
    return None


def _last_word(name: str) -> str:
    return "".join(words_of(name)[-1:])


def _is_card_heading(name: str) -> bool:
    """Like card, card_2 or data.rank, and unlike card_no."""
    words = [word for word in words_of(name) if not word.isdigit()]
    return "".join(words[-1:]) in ("card", "cards", "rank", "face")


def _side_field(
    sample: Sample, names: list[str], runs: Array, options: ReadingOptions
) -> str | None:
    """One that names Player and Banker both within nearly every run."""
    for name in names:
        if BET_WORDS.intersection(words_of(name)) or "winner" in roles_of(name):
            continue
        sides = np.array([read_winner(cell, options.codes) for cell in sample.leading(name)])
        both = [set(runs[sides == side].tolist()) for side in (0, 1)]
        if len(both[0] & both[1]) > 0.8 * len(both[0] | both[1]) and not (sides == 2).any():
            return name
    return None


@dataclass
class Folding:
    key: str
    options: ReadingOptions
    side: str | None = None
    cards: list[str] = field(default_factory=list)  # a card's field, or its rank's and its suit's
    totals: list[str] = field(default_factory=list)
    _held: Fields | None = None  # the last hand's records, which may go on in the next part

    @classmethod
    def of(cls, first: Fields, options: ReadingOptions) -> "Folding | None":
        if len(first) < _LEAST_RECORDS or first.spans is not None or options.columns:
            return None
        if not any(map(_numbers_hands, first.columns)):
            return None
        sample = Sample(first.head(300))
        names = [name for name in sample.cells if name not in options.ignoring]
        if not (found := _key(sample, names)):
            return None
        key, runs = found
        side = _side_field(sample, names, runs, options)
        own = [
            name
            for name in names
            if name not in (key, side) and not roles_of(name).keys() & {*RESULT_ROLES, "coup"}
        ]
        cards = [name for name in own if _is_card_heading(name)]
        ranks = [name for name in cards if _last_word(name) in ("rank", "face")]
        cards = ranks or cards or [name for name in own if _last_word(name) == "value"][:1]
        totals = [
            it for it in own if _last_word(it) in TOTAL_WORDS | VALUE_WORDS and it not in cards
        ]
        if side and (cards or totals):
            # On a row that is one card, points are that card's and not the hand's.
            is_a_row_a_card = np.median(np.bincount(runs)) > 3 and not first.table.has_events
            totals = [it for it in totals if not is_a_row_a_card or "total" in words_of(it)]
            suits = [name for name in own if _last_word(name) == "suit"][: len(ranks) or 1]
            return cls(key, options, side, cards + suits, totals)
        results = [name for name in names if roles_of(name).keys() & {*RESULT_ROLES}]
        is_whole = np.all(
            [np.array(sample.leading(name)) != "" for name in results if sample.filled(name)],
            axis=0,
        )
        return (
            cls(key, options)
            if results and first.table.has_events and np.mean(is_whole) < 0.7
            else None
        )

    def _of_each_side(self, fields: Fields, frame: pl.DataFrame) -> dict[str, pl.Series]:
        assert self.side
        cells = fields.column(self.side).fill_null("")
        known = {cell: read_winner(cell, self.options.codes) for cell in cells.unique()}
        sides = cells.replace_strict(known, return_dtype=pl.Int8)
        columns = {}
        for name, outcome in zip(SIDES, (1, 0), strict=True):
            own = frame.with_columns(is_own=sides == outcome)
            if self.cards:
                card = pl.concat_str(
                    [fields.column(it) for it in self.cards], separator=" ", ignore_nulls=True
                )
                hands = own.with_columns(cell=card).group_by("run", maintain_order=True)
                joined = hands.agg(pl.col("cell").filter("is_own").str.join(", "))
                columns[f"{name} cards"] = joined["cell"]
            for total in self.totals:
                hands = own.with_columns(cell=fields.column(total)).group_by(
                    "run", maintain_order=True
                )
                last = hands.agg(pl.col("cell").filter("is_own").drop_nulls().last())
                columns[f"{name} {_last_word(total)}"] = last["cell"]
        return columns

    def _folded(self, fields: Fields, runs: Array) -> Fields:
        frame, columns = pl.DataFrame({"run": runs}), dict[str, pl.Series]()
        starts = np.flatnonzero(np.diff(runs, prepend=-1))
        damage = np.zeros(len(starts), dtype=bool)
        for name, cells in fields.columns.items():
            if name in (self.side, *self.cards, *self.totals) and self.side:
                continue
            hands = frame.with_columns(cell=cells.replace("", None)).group_by(
                "run", maintain_order=True
            )
            said = hands.agg(pl.col("cell").drop_nulls())["cell"]
            roles = roles_of(name).keys()
            if roles & {*WAGER_ROLES} and not roles & {"winner"} and not self.side:
                for turn in range(min(said.list.len().to_numpy().max(), _MOST_WAGERS)):
                    columns[f"{name} {turn + 1}" if turn else name] = said.list.get(
                        turn, null_on_oob=True
                    )
                continue
            columns[name] = said.list.last()
            if roles_of(name).get("winner") == 0:
                damage |= said.list.n_unique().to_numpy() > 1
        if self.side:
            columns |= self._of_each_side(fields, frame)
        ends = np.append(starts[1:], len(fields))

        def source(hand: int) -> str:
            return " ⏎ ".join(map(fields.text, range(starts[hand], ends[hand])))

        breaks = None if fields.breaks is None else np.logical_or.reduceat(fields.breaks, starts)
        lists = None if fields.lists is None else fields.lists[starts]
        return Fields(
            fields.table,
            fields.lines[starts],
            columns,
            source,
            breaks,
            fields.breaks_after,
            lists,
            damage,
            ends - starts,
        )

    def fold(self, fields: Fields) -> Fields | None:
        """All but the last hand, which waits for the next part or for `rest`."""
        fields = self._held.followed_by(fields) if self._held else fields
        runs = _run_numbers(fields.column(self.key).replace("", None))
        whole = int(np.searchsorted(runs, runs[-1]))
        self._held = fields.tail(whole)
        return self._folded(fields.head(whole), runs[:whole]) if whole else None

    def rest(self) -> Fields | None:
        held, self._held = self._held, None
        return held and self._folded(held, np.zeros(len(held), dtype=int))


def folded(source: Source, options: ReadingOptions) -> Source:
    """With a record a hand in every table."""
    foldings = {first.table: Folding.of(first, options) for first in source.firsts}

    def each_folded(parts: Iterable[Fields]) -> Iterator[Fields]:
        for part in parts:
            if (folding := foldings.get(part.table)) is None:
                yield part
            elif hands := folding.fold(part):
                yield hands

    def last_hands() -> Iterator[Fields]:
        for table, folding in foldings.items():
            if folding and (hand := folding.rest()):
                table.account.input.notes.append(
                    f"records with one {quoted(folding.key)} are one hand"
                )
                yield hand

    return Source(list(each_folded(source.firsts)), chain(each_folded(source.later), last_hands()))
