"""A table with the counts of a shoe or a run on each row."""

import re

import numpy as np

from exact.basics.errors import InputError, quoted
from exact.logs import strays
from exact.logs.choosing.sample import Sample
from exact.logs.counts import Counts, CountSeries
from exact.logs.fields import Fields
from exact.logs.headings import COUNT_ROLES
from exact.logs.labels import NOT_MEASURED_WORDS, SHARE_WORDS, named_win
from exact.logs.ledger import FirstHand
from exact.logs.lookup import counts_of
from exact.logs.options import ReadingOptions
from exact.logs.reading import Reading
from exact.logs.sorting import Sorter
from exact.logs.spellings import read_count
from exact.logs.summaries import Tallies

_SUMS = "grand total|totals?|sum|overall|all"
_NO_RUN = "|".join(
    sorted([_SUMS, "sub-?total|std|sd|min|median", *NOT_MEASURED_WORDS, *SHARE_WORDS])
)


class CountRows:
    def __init__(
        self, reading: Reading, sample: Sample, options: ReadingOptions, tallies: Tallies
    ) -> None:
        if not reading.has("tie_count") and not options.no_ties:
            raise InputError(
                "no column counts ties; name it with --column tie_count=NAME, or give --no-ties"
            )
        self._reading, self._account, self._no_ties = reading, sample.table.account, options.no_ties
        self._sorter, self._series = Sorter(reading, sample, tallies), CountSeries()
        self._stated_sum: tuple[int, list[int]] | None = None  # a line, and its counts
        first = next(iter(sample.cells))
        self._labels = first if first in reading.unused else None
        # Wins that are kept apart from their side's, if only they make each row add up.
        self._apart = {
            name: side
            for name in reading.unused
            if (side := named_win(name)) is not None and self._fills_the_gap(sample, name)
        }
        for name in self._apart:
            del reading.unused[name]
            reading.notes.append(f"{quoted(name)} is counted with its side's wins")

    def _fills_the_gap(self, sample: Sample, name: str) -> bool:
        if not self._reading.has("count", *COUNT_ROLES):
            return False
        size, *counts = (
            sample.numbers(self._reading.columns[role], read_count)
            for role in ("count", *COUNT_ROLES)
        )
        gaps = size - np.sum(counts, axis=0)
        return bool(gaps.any() and (gaps >= sample.numbers(name, read_count)).mean() > 0.9)

    def add(self, fields: Fields) -> None:
        reading = self._reading
        read = {
            role: counts_of(fields.column(reading.columns[role]))
            for role in COUNT_ROLES
            if reading.has(role)
        }
        bad = {role: counts < 0 for role, counts in read.items()}
        counts = np.array([read.get(role, np.zeros(len(fields), np.int64)) for role in COUNT_ROLES])
        for name, side in self._apart.items():
            counts[side] += np.maximum(counts_of(fields.column(name)), 0)
        is_no_run = np.zeros(len(fields), dtype=bool)
        if self._labels:
            labels = fields.column(self._labels).fill_null("")
            is_no_run = labels.str.contains(rf"(?i)^\W*({_NO_RUN})\b|^\s*%").to_numpy()
            for row in np.flatnonzero(is_no_run & (counts >= 0).all(axis=0)).tolist():
                if re.match(rf"(?i)\W*({_SUMS})\W*$", labels[row]):
                    self._stated_sum = int(fields.lines[row]), counts[:, row].tolist()
        self._account.skip(strays.SUM_ROW, int(is_no_run.sum()))
        bad = {role: unread & ~is_no_run for role, unread in bad.items()}
        good = self._sorter.sort(fields, bad, counts.max(axis=0) >= 0)[0] & ~is_no_run
        self._account.use(int(good.sum()))
        sizes = counts.sum(axis=0)
        if reading.has("count") and not self._no_ties:
            sizes = np.maximum(sizes, counts_of(fields.column(reading.columns["count"])))
        self._series.add(np.vstack([counts, sizes]).compress(good, axis=1))
        if good.any() and self._account.input.first_hand is None:
            row = int(np.argmax(good))
            understood = "Banker won {}, Player won {}, {} ties".format(*counts[:, row])
            first = FirstHand(int(fields.lines[row]), fields.text(row)[:300], understood)
            self._account.input.first_hand = first

    def finish(self) -> Counts | None:
        self._sorter.finish()
        if not self._series.rows:
            return Counts(tuple(self._stated_sum[1])) if self._stated_sum else None
        (*counts, size), note = self._series.total()
        if self._stated_sum and self._stated_sum[1] != counts:
            line, stated = self._stated_sum
            self._account.doubt(
                f"line {line} gives the sum as {'/'.join(map(str, stated))}, but the rows come to "
                f"{'/'.join(map(str, counts))}"
            )
        if size > sum(counts):
            self._account.fall_short(size, sum(counts))
        return Counts(tuple(counts), note=note)
