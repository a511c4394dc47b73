"""The tables of one file: which are read, and which repeat the hands of others."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from exact.basics.errors import InputError, with_flags
from exact.logs import overlap
from exact.logs.counts import Counts
from exact.logs.fields import Fields, FieldTable
from exact.logs.hands import Hands
from exact.logs.ledger import Account, ignore_option
from exact.logs.options import ReadingOptions
from exact.logs.small_tables import is_a_summary
from exact.logs.summaries import Tallies
from exact.logs.table_reader import TableReader


class TableSet:
    def __init__(self, options: ReadingOptions, tallies: Tallies) -> None:
        self._options, self._tallies = options, tallies
        self.readers: dict[FieldTable, TableReader] = {}
        self._passed_over: dict[FieldTable, str] = {}  # as what
        self._errors: dict[FieldTable, InputError] = {}
        self._copies: set[FieldTable] = set()  # whose every hand another table counts
        self._joins: list[overlap.Join] = []

    @property
    def has_hands(self) -> bool:
        return any(reader.reading.has_hands for reader in self.readers.values())

    def open(self, first: Fields) -> None:
        table, account = first.table, first.table.account
        names = (account.name, account.name.rpartition(".")[2])
        if account.name and any(name in self._options.ignoring for name in names):
            self._passed_over[table] = account.title
            return
        reader = None
        try:
            reader = TableReader(first, self._options, self._tallies, len(self.readers))
        except InputError as error:
            self._errors[table] = error
        if not self._options.columns and is_a_summary(table, reader):
            self._errors.pop(table, None)
            self._tallies.add_rows(table.as_summary)
            self._passed_over[table] = account.title or "the summary"
        elif reader is None:
            self._passed_over[table] = account.title or "all rows"
        else:
            self.readers[table] = reader
            if self._is_inside_hands(reader):
                self._copies.add(table)
            if not reader.reading.has_hands and not reader.reading.has_counts:
                self._tallies.add_rows(table.as_summary)

    def _is_inside_hands(self, reader: TableReader) -> bool:
        """Whether it is a list within each hand of another table, as a hand's wagers are."""
        if reader.table.parent not in self.readers:
            return False
        outer = self.readers[reader.table.parent].reading
        return not outer.winner_token and bool(
            {*outer.result_fields} & {*reader.reading.result_fields}
        )

    def raise_first_error(self) -> None:
        for table, error in self._errors.items():
            title = table.account.title
            raise InputError(f"{title}: {with_flags(error)}") if title else error

    def _is_repeated_in(self, original: overlap.Glimpse, each: overlap.Glimpse) -> bool:
        if overlap.are_same_counts(original, each):
            self._copies.add(each.reader.table)
        elif join := overlap.join_of(original, each):
            self._joins.append(join)
        else:
            return False
        name = original.reader.table.account.title or "the records"
        each.reader.table.account.input.notes.append(f"hands that are also in {name} count once")
        return True

    def find_overlaps(self) -> None:
        """The deepest table of a run's hands counts them. Others are held against it."""
        readers = [it for it in self.readers.values() if it.table not in self._copies]
        glimpses = [overlap.Glimpse(it, self._options) for it in readers if it.reading.has_hands]
        if len(glimpses) > 1:
            glimpses.sort(key=lambda each: each.precedence)
        originals: list[overlap.Glimpse] = []
        for each in glimpses:
            if not any(self._is_repeated_in(original, each) for original in originals):
                originals.append(each)
        for reader in (it for it in readers if it.reading.wagers and not it.reading.has_hands):
            if join := overlap.Join.of_wagers(reader, [each.reader for each in originals]):
                self._joins.append(join)

    def hands(self, fields: Fields) -> Iterator[Hands]:
        table = fields.table
        if table not in self.readers and table not in self._passed_over:
            self.open(fields)
        if table in self._passed_over:
            table.account.skip(self._passed_over[table], fields.size())
            return
        reader = self.readers[table]
        joins = [join for join in self._joins if reader in (join.first, join.second)]
        is_second = any(join.second is reader for join in joins)
        if is_second and not reader.reading.has_hands:
            joins[0].keep_wagers(fields)
            return
        for hands in reader.read(fields):
            for join in joins:
                join.keep(reader, fields, hands)
            if table in self._copies:
                numbers = hands.hand_of_row if fields.lists is None else fields.lists[hands.rows]
                yield replace(hands, repeats=np.ones(len(hands), dtype=bool), numbers=numbers)
            elif not is_second:
                yield hands

    def joined(self) -> Iterator[Hands | overlap.Disagreement]:
        """Once every part has been read."""
        for join in self._joins:
            yield from join.settled()

    def take_back(self) -> None:
        """A few lines read as hands, but turn out to be a summary's."""
        for table in self.readers:
            table.account.start_again("the summary")
        self.readers.clear()

    def _read_elsewhere(self, table: FieldTable) -> frozenset[str]:
        """The fields that it lends to its lists, or has borrowed from the record around it."""
        inner = [it for it in self.readers.values() if it.table.parent is table]
        borrowed = self.readers[table.parent].sample.cells if table.parent in self.readers else {}
        return frozenset([*borrowed, *(name for it in inner for _, name in it.reading.roles)])

    def close(self) -> list[tuple[Account, Counts]]:
        """Settle every account. Returns what the tables of counts come to."""
        for table, error in self._errors.items():
            title, option = table.account.title or "a table", ignore_option(table.account.name)
            table.account.doubt(f"{title} was not read ({with_flags(error)}; or give {option})")
        counted = []
        for table, reader in self.readers.items():
            account, elsewhere = table.account, self._read_elsewhere(table)
            money = {name for wager in reader.reading.wagers for name in wager.named.values()}
            is_read = reader.reading.has_hands or any(it.second is reader for it in self._joins)
            if money - elsewhere and not is_read and len(reader.sample.first) > 2:
                account.doubt_unread(account.title or "the file", "wagers", account.name)
            if counts := reader.finish(elsewhere):
                counted.append((account, counts))
        return counted
