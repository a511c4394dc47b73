"""Tables of one file that describe the same hands, so that each hand counts once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.logs.fields import Fields
from exact.logs.hands import Hands, totals_of
from exact.logs.ledger import Account, ignore_option
from exact.logs.options import ReadingOptions
from exact.logs.reading import Reading
from exact.logs.summaries import Tallies
from exact.logs.table_reader import TableReader
from exact.logs.wager_columns import wagers_of

MAX_HANDS_JOINED = 3_000_000
_BEYOND_CHANCE = 20  # winners in a row; two runs share so many once in 30 million
_ENOUGH_KEYS = 60
_FAR_ABOVE_CHANCE = 0.8  # of winners alike, where chance gives 0.42


def keys_of(fields: Fields, reading: Reading, roles: Sequence[str]) -> pl.Series:
    """What names each record's hand, such as its shoe and coup."""
    cells = [reading.cells(fields, reading.columns[role]).fill_null("") for role in roles]
    return sum((("\t" + column.alias("key")) for column in cells[1:]), cells[0].alias("key"))


@dataclass(eq=False)
class Glimpse:
    """A table's first hands, read without a trace in the ledger."""

    reader: TableReader
    options: ReadingOptions

    @cached_property
    def _hands(self) -> list[Hands]:
        first = self.reader.sample.first
        trial = replace(first, table=replace(first.table, account=Account("", "")))
        numbered = replace(trial, lines=np.arange(len(first)), breaks=None)
        return list(TableReader(numbered, self.options, Tallies()).read(numbered))

    def _joined(self, arrays: Sequence[Array]) -> Array:
        return np.concatenate([np.zeros(0, dtype=np.int64), *arrays])

    @cached_property
    def _distinct(self) -> list[Hands]:
        return [it if it.repeats is None else it.where(~it.repeats) for it in self._hands]

    @cached_property
    def winners(self) -> Array:
        return self._joined([hands.outcomes for hands in self._distinct])

    @cached_property
    def counts(self) -> list[int]:
        weights = [np.ones(len(it)) if it.counts is None else it.counts for it in self._distinct]
        return list(map(int, np.bincount(self.winners, self._joined(weights), 3)))

    @property
    def precedence(self) -> tuple[bool, int, int]:
        """Least for the table that should count the hands."""
        return self.reader.reading.has("count"), -self.reader.reading.depth, -len(self.winners)

    def by_key(self, roles: Sequence[str]) -> dict[str, int]:
        keys = keys_of(self.reader.sample.first, self.reader.reading, roles)
        rows = self._joined([hands.lines for hands in self._distinct])
        return dict(zip(keys.gather(rows).to_list(), self.winners.tolist(), strict=True))


def shared_key(one: Reading, other: Reading) -> list[str]:
    roles = [role for role in ("table", "shoe", "coup") if one.has(role) and other.has(role)]
    return roles if "coup" in roles else []


def are_same_counts(one: Glimpse, other: Glimpse) -> bool:
    """For tables whose rows stand for many hands, and so cannot be matched row by row."""
    has_counts = one.reader.reading.has("count") or other.reader.reading.has("count")
    return has_counts and one.counts == other.counts


def join_of(first: Glimpse, second: Glimpse) -> "Join | None":
    """If the second table's hands are among the first's: by their keys, or by their run."""
    if roles := shared_key(first.reader.reading, second.reader.reading):
        known = first.by_key(roles)
        agree = [
            known[key] == winner for key, winner in second.by_key(roles).items() if key in known
        ]
        is_sure = len(agree) >= min(_ENOUGH_KEYS, len(second.winners)) > _BEYOND_CHANCE / 2
        if len(known) == len(first.winners) and is_sure and np.mean(agree) > _FAR_ABOVE_CHANCE:
            return Join(first.reader, second.reader, roles)
    size = min(len(first.winners), len(second.winners))
    alike = np.mean(first.winners[:size] == second.winners[:size]) if size else 0
    if (size >= _BEYOND_CHANCE and alike == 1) or (
        size >= _ENOUGH_KEYS and alike > _FAR_ABOVE_CHANCE
    ):
        return Join(first.reader, second.reader, ())
    whole, run = (it.winners.astype(np.int8).tobytes() for it in (first, second))
    if size and run == whole:
        return Join(first.reader, second.reader, ())
    if size >= 2 * _BEYOND_CHANCE and (run in whole or whole in run):
        return Join(
            first.reader, second.reader, (), whole.find(run) if run in whole else -run.find(whole)
        )
    return None


@dataclass(frozen=True)
class Disagreement:
    """Rows of one table that tell otherwise of a hand than another table does."""

    rows: Hands
    others: Hands


def _differ(one: Hands, other: Hands) -> Array:
    differ: Array = one.outcomes != other.outcomes
    if one.depths is not None or other.depths is not None:
        return differ
    totals = [
        it.totals if it.totals is not None or it.cards is None else totals_of(it.cards)
        for it in (one, other)
    ]
    if totals[0] is not None and totals[1] is not None:
        differ |= (totals[0] != totals[1]).any(axis=0)
    if one.cards is not None and other.cards is not None:
        values = [np.sort(it.values.reshape(2, 3, -1), axis=1) for it in (one, other)]
        differ |= (values[0] != values[1]).any(axis=(0, 1))
    return differ


class Join:
    """A second table about the hands of a first: it may repeat them, or hold their wagers.

    Rows are matched by `roles`, or else by their order, from `offset`.
    """

    def __init__(
        self, first: TableReader, second: TableReader, roles: Sequence[str], offset: int = 0
    ) -> None:
        self.first, self.second, self._roles = first, second, roles
        self._kept: dict[TableReader, list[tuple[pl.Series, Hands]]] = {first: [], second: []}
        self._seen = {first: 0, second: offset}

    @classmethod
    def of_wagers(cls, wagers: TableReader, tables: Sequence[TableReader]) -> "Join | None":
        for hands in tables:
            if roles := shared_key(hands.reading, wagers.reading):
                own, theirs = (
                    keys_of(it.sample.first, it.reading, roles) for it in (wagers, hands)
                )
                known = set(theirs)
                if len(known) == len(theirs) and 2 * sum(key in known for key in own[:100]) > len(
                    own[:100]
                ):
                    return cls(hands, wagers, roles)
        return None

    def keep(self, reader: TableReader, fields: Fields, hands: Hands) -> None:
        is_new = np.ones(len(hands), dtype=bool) if hands.repeats is None else ~hands.repeats
        if self._roles and hands.rows is not None:
            keys = keys_of(fields, reader.reading, self._roles).gather(hands.rows)
        else:
            keys = pl.Series(self._seen[reader] + np.cumsum(is_new))
        self._seen[reader] += int(is_new.sum())
        if self._seen[reader] > MAX_HANDS_JOINED:
            raise InputError(
                f"two tables describe the same hands, past the limit of {MAX_HANDS_JOINED:,}; "
                f"give {ignore_option(self.second.table.account.name)}"
            )
        if reader is self.first:
            keys, hands = keys.filter(is_new), replace(hands, wagers=()).where(is_new)
        self._kept[reader].append((keys, hands))

    def keep_wagers(self, fields: Fields) -> None:
        wagers = [wagers_of(fields, wager) for wager in self.second.reading.wagers]
        account, rows = self.second.table.account, np.arange(len(fields))
        account.use(fields.size())
        self.keep(self.second, fields, Hands(account, fields.lines, rows=rows, wagers=wagers))

    def settled(self) -> Iterator[Hands | Disagreement]:
        """Once both tables are read: wagers beside their hands, and what is new or differs."""
        for keys, own in self._kept[self.second]:
            is_new = np.ones(len(own), dtype=bool)
            for known, hands in self._kept[self.first]:
                is_first = known.is_first_distinct()
                rows = np.flatnonzero(is_first)
                places = keys.replace_strict(known.filter(is_first), rows, default=-1).to_numpy()
                if (is_here := (places >= 0) & is_new).any():
                    is_new &= ~is_here
                    yield from self._matched(own.where(is_here), hands.take(places[is_here]))
            if not self.second.reading.has_hands:
                own.account.take_back(own.lines[is_new], "no hand was read for this wager")
            elif is_new.any():
                yield own.where(is_new)

    def _matched(self, own: Hands, theirs: Hands) -> Iterator[Hands | Disagreement]:
        if self.second.reading.has_hands and (differ := _differ(own, theirs)).any():
            yield Disagreement(own.where(differ), theirs.where(differ))
        if own.wagers:
            repeats = np.ones(len(own), dtype=bool)
            yield replace(
                theirs,
                account=own.account,
                lines=own.lines,
                repeats=repeats,
                numbers=theirs.rows if theirs.rows is not None else own.hand_of_row,
                wagers=own.wagers,
                bankrolls=own.bankrolls,
                may_be_cut=False,
            )
