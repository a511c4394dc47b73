"""One table's records to batches of hands. Every row ends in the ledger."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs import roles
from exact.logs.cells.lookup import counts_of
from exact.logs.hands import Hands
from exact.logs.layout import Layout
from exact.logs.layout_values import Order, RowKind
from exact.logs.ledger import HEADINGS, Account, Entries
from exact.logs.options import ReadingOptions
from exact.logs.read import entries
from exact.logs.read.decoding import Decoded, Decoder, evened, has_results, wagers_tell_winners
from exact.logs.read.folding import Folder, is_folded
from exact.logs.read.naming import columns_read
from exact.logs.read.order import KeyedHands, Linker, Runs
from exact.logs.read.strays import Stops, Strays
from exact.logs.read.whole_hands import check_cut_alike, check_no_closing_winner, hold_unread_lines
from exact.logs.sources.records import Lines, LogTable, Records
from exact.logs.templates import tidied

_KEYS = ("run", "shoe", "coup")


def has_counts(layout: Layout) -> bool:
    """Whether a row holds how often each side won."""
    return layout.has(*roles.COUNT_ROLES[:2]) and not has_results(layout)


def unpivoted(records: Records, layout: Layout) -> Records:
    """A square of counts as a record for each of its cells."""
    other = next(role for role in roles.TOTAL_ROLES if layout.columns[role] == (role,))
    names = [name for name in records.fields.columns if name.isdecimal()]
    rows = np.tile(np.arange(len(records)), len(names))
    fields = (
        records.fields[rows]
        .drop(names)
        .with_columns(
            pl.Series(other, np.repeat(names, len(records)), pl.String),
            pl.concat([records.column(name).fill_null("0").alias("count") for name in names]),
        )
    )
    return replace(records.take(rows), fields=fields, spans=np.arange(len(rows)) < len(records))


@dataclass(frozen=True, eq=False)
class Part:
    """What some records were read as."""

    batches: list[KeyedHands]  # that are ready
    hands: Records  # a record for each sound hand
    rows: Records  # before those of one hand were folded together
    strays: Lines  # that are no hands, and that no template sets aside; not yet in the ledger

    @property
    def span(self) -> Array:
        """The first line of the first hand and the last line of the last, if there are any."""
        if not len(self.hands):
            return self.hands.lines
        last = self.hands.lines if self.hands.dealt_at is None else self.hands.dealt_at
        return np.array([self.hands.lines[0], last[-1]])


class TableReader:
    """`layout` must name columns as `with_field_names` does."""

    def __init__(
        self, table: LogTable, layout: Layout, account: Account, options: ReadingOptions
    ) -> None:
        self.table, self.layout, self.account = table, layout, account
        self.strays, self._stops = Strays(account, layout), Stops(layout)
        self.tallies: list[Array] = []  # rows of counts: by outcome, and then the hands in all
        self.fields: dict[str, None] = {}
        self._folder = Folder(layout) if is_folded(layout) else None
        self._decoder = Decoder(layout, options.game, table.has_events)
        self._runs, self._sessions = {role: Runs() for role in _KEYS}, Runs()
        self._linker = Linker(layout.row is RowKind.WAGER)
        self._last_strays = np.zeros(0, np.int64)  # line numbers
        self._held: list[KeyedHands] = []
        self._skips_unmatched = layout.pattern is not None and "unmatched" in options.ignoring

    def _strays_of(self, records: Records, decoded: Decoded) -> Lines:
        """The lines that give no part of a hand, and that no template sets aside."""
        strays = records.strays
        if records.spans is None:  # else these lines matched, so no template can set them aside
            strays += records.as_lines(~decoded.has_result)
        strays = Lines(strays.numbers, tidied(strays.texts))
        strays = strays.where(~self.strays.set_aside(strays, self.layout))
        if self._skips_unmatched:
            self.account.enter(Entries(skipped=Counter({"unmatched lines": len(strays)})))
            return Lines()
        return strays

    def _enter_damaged(self, records: Records, decoded: Decoded) -> None:
        """The records that give part of a hand, but are no sound one."""
        is_damaged = decoded.has_result & ~decoded.is_good
        if records.spans is not None and not decoded.has_result.all():
            read = columns_read(self.layout)
            names = [name for role, name in read if role in ("coup", *roles.RESULT_ROLES)]
            is_damaged |= ~decoded.has_result & records.cells(names).is_not_null().to_numpy()
            outside = records.rows_in(~decoded.has_result & ~is_damaged)
            self.account.enter(Entries(skipped=Counter({"lines outside any hand": outside})))
        self.account.enter(entries.of_damaged(records, is_damaged, decoded, self.layout))

    def _only_whole(self, hands: Records, decoded: Decoded, strays: Lines) -> Decoded:
        """Without the printed hands that hold an unreadable line. That line is their finding."""
        unread = np.append(self._last_strays, strays.numbers)  # a hand may span two parts
        self._last_strays = strays.numbers
        is_broken = decoded.is_good & hold_unread_lines(hands, unread, self.layout)
        self.account.enter(Entries(unreadable_rows=hands.rows_in(is_broken)))
        check_cut_alike(hands.where(decoded.is_good & ~is_broken), self.layout)
        return replace(decoded, bad=decoded.bad | {"line": is_broken})

    def _rows_of_hands(self, records: Records) -> Records:
        """Without the rows that templates set aside."""
        layout = self.layout
        self.account.enter(Entries(skipped=Counter({HEADINGS: records.heading_rows})))
        self.strays.report(records.titles)
        if layout.stops:
            records, later = self._stops.split(records)
            self.strays.report(later)
        self.fields |= dict.fromkeys(records.fields.columns)
        if not self.table.has_events and (layout.shuffles or layout.reports or layout.skip):
            texts = tidied(records.texts(np.arange(len(records))))
            records = records.where(~self.strays.set_aside(Lines(records.lines, texts), layout))
        if layout.row is RowKind.PART:  # a row with no number and no result is no part of a hand
            marks = () if self.table.has_events else ("run", "shoe")  # an event may name a new shoe
            names = [name for role, name in columns_read(layout) if role not in marks]
            is_part = records.cells(names).is_not_null().to_numpy()
            records = replace(
                records.where(is_part), strays=records.strays + records.as_lines(~is_part)
            )
        return unpivoted(records, layout) if layout.row is RowKind.SQUARE else records

    def _decoded(self, records: Records) -> tuple[Decoded, Array | None]:
        """With each hand's record, where records and hands do not go one to one."""
        if self.layout.row is RowKind.SHOE:
            return self._decoder.decode_shoes(records, self.account)
        if has_counts(self.layout):
            return self._counts(records), None
        decoded = self._decoder.decode(records, self.account)
        if not has_results(self.layout) and not wagers_tell_winners(self.layout):
            # Wagers alone. Another table has their hands, which a row need only name.
            numbers = records.cells(self.layout.columns.get("coup", ()))
            is_wager = numbers.is_not_null().to_numpy() | (not self.layout.has("coup"))
            decoded = Decoded(replace(decoded.hands, depths=None), is_wager, {})
        return decoded, None

    def _counts(self, records: Records) -> Decoded:
        """The counts in several columns of one role are added."""
        counts, bad = [], dict[str, Array]()
        for role in (*roles.COUNT_ROLES, "count"):
            each = [counts_of(records.column(str(it))) for it in self.layout.columns.get(role, ())]
            counts.append(np.sum([np.zeros(len(records), np.int64), *np.maximum(each, 0)], axis=0))
            bad |= {role: each[0] < 0} if each else {}
        has_result = ~bad["banker_count"] | ~bad["player_count"]
        decoded = Decoded(Hands(self.account, records.lines), has_result, bad)
        self.tallies.append(np.array(counts).T[decoded.is_good])
        return decoded

    def _shoes(self, records: Records, is_good: Array) -> Array | None:
        """For each good record, a number that changes when the shoe does."""
        layout, counters = self.layout, []
        for role in ("run", "shoe") if layout.has("shoe") else ():
            cells = records.cells(layout.columns.get(role, ()))
            if self.table.has_events:  # an event may be what names the shoe
                counters.append(self._runs[role](cells)[is_good])
            elif layout.has(role):
                counters.append(self._runs[role](cells.filter(is_good)))
        dealt_at = records.lines if records.dealt_at is None else records.dealt_at
        if layout.shuffles:
            counters.append(np.searchsorted(self.strays.shuffles, dealt_at[is_good]))
        if layout.row is RowKind.SHOE and not counters:
            counters.append(self.account.entries.used + np.arange(is_good.sum()))
        return np.sum(counters, axis=0) if counters else None

    def _batch(self, records: Records, decoded: Decoded, places: Array | None) -> KeyedHands:
        """The sound hands. `places` gives each hand's record, where a record holds many."""
        is_good = decoded.is_good
        shoes = self._shoes(records, is_good)
        if places is None:
            columns = {role: self.layout.columns[role] for role in _KEYS if self.layout.has(role)}
            keys = {role: records.cells(names).filter(is_good) for role, names in columns.items()}
            runs = self._sessions(keys["run"]) if "run" in keys else None
            hands = evened(decoded.hands.where(is_good))
            return KeyedHands(replace(hands, shoes=shoes, runs=runs), keys)
        assert shoes is not None
        place_among_good = np.cumsum(is_good) - 1
        shoe_of_hand = shoes[place_among_good[places[is_good[places]]]]
        return KeyedHands(replace(decoded.hands.where(is_good[places]), shoes=shoe_of_hand), {})

    def read(self, records: Records) -> Part:
        rows = self._rows_of_hands(records)
        records = self._folder.fold(rows) if self._folder else rows
        decoded, places = self._decoded(records)
        strays = self._strays_of(records, decoded)
        self._enter_damaged(records, decoded)
        # The guesser holds a draft's templates to a stricter check of its own.
        has_checked_templates = self.layout.has_templates and not self.layout.proposal
        if has_checked_templates and places is None and not has_counts(self.layout):
            check_no_closing_winner(rows)
            decoded = self._only_whole(records, decoded, strays)
        good = records.where(decoded.is_good)
        if has_counts(self.layout):
            if len(good):
                first = "Banker won {}, Player won {}, {} ties".format(*self.tallies[-1][0])
                self.account.enter(entries.of_used(good, self.layout, first))
            return Part([], good, rows, strays)
        batch = self._batch(records, decoded, places)
        if len(good):
            first = entries.first_described(batch.hands)
            self.account.enter(entries.of_used(good, self.layout, first))
        if (counts := batch.hands.counts) is not None:  # such rows are in no order of dealing
            batch = KeyedHands(replace(batch.hands, shoes=None), batch.keys)
            batch = batch.gather(np.flatnonzero(counts))
        ends_in_a_hand = records.is_last and bool(decoded.is_good[-1:].any())
        may_be_cut = ends_in_a_hand and self._may_be_cut(records)
        return Part(list(self._in_order(batch, records.is_last, may_be_cut)), good, rows, strays)

    def describe(self) -> None:
        """Say in the ledger how the table was read."""
        self.account.input.columns = entries.columns_described(self.layout, list(self.fields))
        self.account.input.notes += entries.notes_on(self.layout)

    def _may_be_cut(self, records: Records) -> bool:
        """Whether the file may have stopped inside its last hand, which could still be read."""
        columns = self.layout.columns.get("winner", ())
        lacks_winner = bool(columns) and records.cells(columns)[-1] is None
        ends_in_winner = columns[-1:] == tuple(records.fields.columns[-1:])
        return lacks_winner or (
            records.is_unended and not ends_in_winner and self.layout.row is not RowKind.SHOE
        )

    def _in_order(self, batch: KeyedHands, is_last: bool, may_be_cut: bool) -> Iterator[KeyedHands]:
        size = len(batch.hands)
        if self.layout.order is Order.NEWEST_FIRST:
            self._held += [batch.gather(np.arange(size)[::-1])] if size else []
            yield from map(self._linker.linked, reversed(self._held) if is_last else ())
        elif may_be_cut and size > 1:
            yield self._linker.linked(batch.gather(np.arange(size - 1)))
            last = self._linker.linked(batch.gather(np.array([size - 1])))
            yield KeyedHands(replace(last.hands, may_be_cut=True), last.keys)
        elif size:
            yield self._linker.linked(batch)
