"""One table, from its first part to its last: its reading, and the entries for what it left."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from exact.basics.errors import quoted
from exact.logs.card_columns import DETAIL_NAMES
from exact.logs.choosing.choice import choose_reading
from exact.logs.choosing.sample import Sample
from exact.logs.count_rows import CountRows
from exact.logs.counts import Counts
from exact.logs.decoder import Decoder
from exact.logs.fields import Fields
from exact.logs.hands import Hands
from exact.logs.options import ReadingOptions
from exact.logs.reading import Reading
from exact.logs.shoe_marks import Shoes
from exact.logs.summaries import Tallies

_MOST_CHOICES = 30  # of a reading, as more and more fields wake
_SHOES_A_TABLE = 2**40


class TableReader:
    def __init__(
        self, first: Fields, options: ReadingOptions, tallies: Tallies, number: int = 0
    ) -> None:
        self.table, self._tallies = first.table, tallies
        given = {role: role for role in first.table.roles_given}
        self._options = replace(options, columns=given) if given else options
        self._shoes = Shoes(number * _SHOES_A_TABLE)
        self._filled = Counter[str]()  # cells, of the fields that are not read
        self._choices = 0
        self._decoder: Decoder | None = None
        self._count_rows: CountRows | None = None
        self.reading = Reading()
        self._choose(Sample(first))

    def _choose(self, sample: Sample) -> None:
        self.sample, self._choices = sample, self._choices + 1
        self.reading = choose_reading(sample, self._options)
        if self.reading.has_hands:
            if self._decoder:
                self._decoder.sorter.finish()
            self._decoder = Decoder(self.reading, sample, self._options, self._tallies, self._shoes)
        elif self.reading.has_counts and not self._count_rows:
            self._count_rows = CountRows(self.reading, sample, self._options, self._tallies)

    def _has_woken(self, fields: Fields) -> bool:
        """Whether a field has appeared, or one that said nothing so far now does."""
        read = {name for _, name in self.reading.roles}
        for name, column in fields.columns.items():
            if name not in self.sample.cells:
                if column.count():
                    return True
            elif name in self.sample.quiet and (name not in read or not self.sample.quiet[name]):
                others = column.filter(column != self.sample.quiet[name])
                if len(others) and (others.str.strip_chars() != "").any():
                    return True
        return False

    def read(self, fields: Fields) -> Iterator[Hands]:
        if fields is not self.sample.first and not self._count_rows and self._has_woken(fields):
            if self._choices < _MOST_CHOICES:
                self._choose(Sample(fields, self.sample))
            else:
                self.table.account.doubt("new fields kept appearing, and the last were not read")
        for name in self.reading.unused.keys() & fields.columns.keys():
            self._filled[name] += _filled_cells(fields.columns[name])
        if self._decoder and self.reading.has_hands:
            yield from self._decoder.hands(fields)
        elif self._count_rows:
            self._count_rows.add(fields)
        else:
            self.pass_over(fields, self.table.account.title or "records that are not hands")

    def pass_over(self, fields: Fields, what: str) -> None:
        self.table.account.skip(what, fields.size())

    def finish(self, lent: frozenset[str] = frozenset()) -> Counts | None:
        """Close the account. `lent` fields are read in the lists that this table holds."""
        account, reading = self.table.account, self.reading
        is_read = bool(account.input.used_rows)
        for name, unused in reading.unused.items():
            what = (
                f"{self.table.noun} {quoted(name)}"
                if name not in self.table.unheaded or self.table.noun != "column"
                else name
            )
            if name in lent or not self._filled[name]:
                continue
            if is_read:
                account.leave(what, self._filled[name])
            if unused.holds:
                left_out = name if is_read or not account.name else account.name
                account.doubt_unread(what, unused.holds, left_out, unused.remedy)
        for reason in reading.doubts:
            account.doubt(reason)
        account.input.columns = reading.described(list(self.sample.cells))
        account.input.notes += reading.notes
        if self._shoes.are_marked_by_notices:
            account.input.notes.append("titles or shuffle notices mark the shoes")
        if self._decoder:
            self._decoder.sorter.finish()
            if (detail := self._decoder.cards.detail) is not None:
                account.input.notes.append(f"cards are known by {DETAIL_NAMES[detail]}")
        return self._count_rows.finish() if self._count_rows else None


def _filled_cells(column: pl.Series) -> int:
    return int((column != "").sum())
