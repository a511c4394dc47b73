"""One file's tables together: which are read, which repeat others, and what the file reports."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from exact.core.errors import InputError, quoted
from exact.logs import overlap, refusals
from exact.logs.counts import Counts, combined
from exact.logs.fields import Fields, Source, Table
from exact.logs.folding import folded
from exact.logs.hands import Hands
from exact.logs.ledger import Account, Ledger, ignore_option
from exact.logs.options import ReadingOptions
from exact.logs.small_tables import is_a_summary
from exact.logs.sources.files import Sources
from exact.logs.summaries import MOST_HANDS_OF_A_SUMMARY, Summary, Tallies
from exact.logs.table_reader import TableReader
from exact.reading.grids import is_text
from exact.reading.streams import Stream

_A_SAMPLE = 0.2  # of the hands that a summary counts; so few are listed only to show some


@dataclass(frozen=True)
class Miscount:
    """The file's own tally covers its hands, but is not what they come to."""

    reported: Counts
    found: Counts


Read = Hands | Counts | Miscount | overlap.Disagreement


class Log:
    def __init__(self, file: str, ledger: Ledger, options: ReadingOptions) -> None:
        self.file, self._ledger, self._options = file, ledger, options
        self._tallies, self._first_account = Tallies(), len(ledger.accounts)
        self._sources = Sources(file, ledger, options, self._tallies)
        self._readers: dict[Table, TableReader] = {}
        self._passed_over: dict[Table, str] = {}  # as what
        self._errors: dict[Table, InputError] = {}
        self._copies: set[Table] = set()  # whose hands another table has too
        self._joins: list[overlap.Join] = []
        self._winners = np.zeros(3, dtype=object)

    @property
    def accounts(self) -> list[Account]:
        return self._ledger.accounts[self._first_account :]

    def read_stream(self, stream: Stream) -> Iterator[Read]:
        try:
            yield from self._read(
                self._sources.of_stream(stream), stream if is_text(stream) else None
            )
        except InputError as error:
            is_garbled = "\ufffd" in str(error) or not (
                str(error).replace("⏎", "").isascii() or "utf" in stream.encoding
            )
            if is_text(stream) and is_garbled:
                raise InputError(
                    f"{error}; if that looks garbled, name the file's --encoding"
                ) from None
            raise

    def read_objects(self, hands: Any) -> Iterator[Read]:
        return self._read(self._sources.of_objects(hands), None)

    def _open(self, first: Fields) -> None:
        table, account = first.table, first.table.account
        names = (account.name, account.name.rpartition(".")[2])
        if account.name and any(name in self._options.ignoring for name in names):
            self._passed_over[table] = account.title
            return
        try:
            number = len(self._ledger.accounts) + len(self._readers)
            reader, error = TableReader(first, self._options, self._tallies, number), None
        except InputError as raised:
            reader, error = None, raised
        if not self._options.columns and is_a_summary(table, reader):
            self._tallies.add_rows(table.as_summary)
            self._passed_over[table] = account.title or "the summary"
        elif reader is None:
            assert error is not None
            self._errors[table], self._passed_over[table] = error, account.title or "all rows"
        else:
            self._readers[table] = reader
            if table.parent in self._readers and self._is_inside(table, table.parent):
                self._copies.add(table)
            if not reader.reading.has_hands and not reader.reading.has_counts:
                self._tallies.add_rows(table.as_summary)

    def _find_overlaps(self) -> None:
        """The deepest table of a run's hands counts them. Others are held against it."""
        tables = [it for it in self._readers.values() if it.reading.has_hands]
        glimpses = (
            [overlap.Glimpse(it, self._options) for it in tables if it.table not in self._copies]
            if len(tables) > 1
            else []
        )
        glimpses.sort(
            key=lambda it: (
                it.reader.reading.has("count"),
                -it.reader.reading.depth,
                -len(it.winners),
            )
        )
        originals: list[overlap.Glimpse] = []
        for each in glimpses:
            for original in originals:
                if overlap.are_same_counts(original, each):
                    self._copies.add(each.reader.table)
                elif join := overlap.join_of(original, each):
                    self._joins.append(join)
                else:
                    continue
                name = original.reader.table.account.title or "the records"
                each.reader.table.account.input.notes.append(
                    f"hands that are also in {name} count once"
                )
                break
            else:
                originals.append(each)
        for reader in self._readers.values():
            if reader.reading.wagers and not reader.reading.has_hands:
                firsts = [it for it in tables if all(join.second is not it for join in self._joins)]
                self._joins += filter(None, [overlap.Join.of_wagers(reader, firsts)])

    def _is_inside(self, table: Table, other: Table) -> bool:
        """Whether it is a list within each of the other's hands, as a hand's wagers are."""
        reading = self._readers[other].reading
        lent = {*reading.result_fields} & {*self._readers[table].reading.result_fields}
        return table.parent is other and bool(lent) and not reading.winner_token

    def _hands(self, fields: Fields) -> Iterator[Hands]:
        table = fields.table
        if table not in self._readers and table not in self._passed_over:
            self._open(fields)
        if table in self._passed_over:
            table.account.skip(self._passed_over[table], fields.size())
            return
        reader = self._readers[table]
        joins = [join for join in self._joins if reader in (join.first, join.second)]
        is_second = any(join.second is reader for join in joins)
        if is_second and not reader.reading.has_hands:
            joins[0].keep_wagers(fields)
            return
        for hands in reader.read(fields):
            for join in joins:
                join.keep(reader, fields, hands)
            if table in self._copies:
                yield replace(hands, repeats=np.ones(len(hands), dtype=bool))
            elif not is_second:
                yield self._counted(hands)

    def _counted(self, hands: Hands) -> Hands:
        self._winners += hands.winner_counts
        hands.account.input.hands += int(hands.winner_counts.sum())
        return hands

    def _read(self, source: Source, text: Stream | None) -> Iterator[Read]:
        source = folded(source, self._options)
        for first in source.firsts:
            self._open(first)
        self._find_overlaps()
        if self._errors and not any(it.reading.has_hands for it in self._readers.values()):
            self._raise_first_error()
        held: list[Hands] | None = []
        for fields in chain(source.firsts, source.later):
            for hands in self._hands(fields):
                if held is not None and self._winners.sum() <= MOST_HANDS_OF_A_SUMMARY:
                    held.append(hands)
                    continue
                yield from held or ()
                yield hands
                held = None
        summary = self._tallies.summary(self._options.no_ties)
        is_a_summary = summary.rows or (
            summary.has_sides and all(it.winners is None for it in held or ())
        )
        is_brief = (
            held is not None
            and sum(it.unreadable for it in self.accounts) <= MOST_HANDS_OF_A_SUMMARY
        )
        is_misread = held or any(
            it.unreadable for it in self.accounts if "printed" in it.input.kind
        )
        if (
            is_brief
            and is_misread
            and is_a_summary
            and all(hands.cards is None for hands in held or ())
        ):
            self._take_back_hands()
        else:
            yield from held or ()
        for join in self._joins:
            yield from (self._counted(it) if isinstance(it, Hands) else it for it in join.settled())
        tables = self._close_tables()
        if self._winners.any():
            yield from self._compared(summary, tables)
        else:
            yield self._only_counts(summary, tables, text)

    def _take_back_hands(self) -> None:
        """A few lines read as hands, but turn out to be a summary's."""
        self._winners[:] = 0
        for table in self._readers:
            table.account.start_again("the summary")
        self._readers.clear()

    def _raise_first_error(self) -> None:
        table, error = next(iter(self._errors.items()))
        raise InputError(f"{table.account.title}: {error}") if table.account.title else error

    def _close_tables(self) -> list[tuple[Account, Counts]]:
        for table, error in self._errors.items():
            account = table.account
            account.doubt(
                f"{account.title or 'a table'} was not read ({error}; or give {ignore_option(account.name)})"
            )
        counted = []
        for table, reader in self._readers.items():
            inner = [it for it in self._readers.values() if it.table.parent is table]
            lent = frozenset(name for it in inner for _, name in it.reading.roles)
            if table.parent in self._readers:
                lent |= {*self._readers[table.parent].sample.cells}
            is_joined = any(join.second is reader for join in self._joins)
            if (
                reader.reading.wagers
                and not reader.reading.has_hands
                and not is_joined
                and len(reader.sample.first) > 2
                and not {name for it in reader.reading.wagers for name in it.named.values()} <= lent
            ):
                table.account.doubt_unread(
                    table.account.title or "the file", "wagers", table.account.name
                )
            if counts := reader.finish(lent):
                counted.append((table.account, counts))
        return counted

    def _only_counts(
        self, summary: Summary, tables: Sequence[tuple[Account, Counts]], text: Stream | None
    ) -> Counts:
        if self._tallies.has_overflowed and not all("rise" in it.note for it in summary.counts):
            raise InputError("the text holds too many tallies to add up; write them as CSV rows")
        if tables:
            account, counts = tables[0][0], combined([counts for _, counts in tables])
            if self._options.hands not in (None, counts.hands):
                raise InputError(
                    f"the counts add to {counts.hands:,}, not {self._options.hands:,}; leave out --hands"
                )
            for other in (
                summary.counts[:1]
                if summary.counts[:1] and summary.counts[0].counts != counts.counts
                else ()
            ):
                account.doubt(
                    f"the rows come to {_slashed(counts)}, but the file reports {_slashed(other)}"
                )
        elif found := summary.result(self._options.hands):
            account, counts = self.accounts[0], found
            account.input.kind += ": " + (
                "shares of the winners, rounded" if counts.rounding else "counts of the winners"
            )
            account.input.columns = ""
        else:
            raise self._no_hands(text)
        account.input.hands = counts.hands
        account.input.notes += [counts.note] if counts.note else []
        if (summary.size or 0) > counts.hands and not self._options.no_ties and not counts.rounding:
            account.fall_short(summary.size or 0, counts.hands)
        return counts

    def _no_hands(self, text: Stream | None) -> InputError:
        if self._errors:
            self._raise_first_error()
        if self._options.pattern is not None and not self._ledger.examples:
            first = text.first_block.line(1) if text else ""
            return InputError(
                f"no line matches --pattern; the first is {quoted(first)}; mend the pattern"
            )
        for example in (it for account in self.accounts for it in account.examples):
            if text is None or "printed" not in self.accounts[0].input.kind:
                return InputError(
                    f"line {example.line}: {example.text}; no row could be read, so check --column and --code"
                )
        lines = text.first_block.start(300).lines if text else []
        samples = [reader.sample for reader in self._readers.values()]
        return refusals.no_hands(lines, samples)

    def _compared(
        self, summary: Summary, tables: Sequence[tuple[Account, Counts]]
    ) -> Iterator[Read]:
        """What the file says of its hands, against the hands themselves."""
        account = max(self.accounts, key=lambda each: each.input.hands)
        found = Counts(tuple(map(int, self._winners)))
        seen = found.hands + sum(each.unreadable for each in self.accounts)
        reports = [] if self._tallies.has_overflowed else summary.counts
        reports = sorted([*reports, *(counts for _, counts in tables)], key=lambda it: -it.hands)
        if self._options.no_ties:
            reports = [replace(it, counts=(*it.counts[:2], 0)) for it in reports]
        size = max(
            0 if self._options.no_ties else summary.size or 0, reports[0].hands if reports else 0
        )
        if reports and found.hands < _A_SAMPLE * reports[0].hands:
            rest = tuple(
                max(all - own, 0) for all, own in zip(reports[0].counts, found.counts, strict=True)
            )
            account.input.hands += sum(rest)
            account.input.notes.append(
                f"{found.hands:,} hands are listed, and its summary counts the rest"
            )
            seen += sum(rest)
            yield Counts(rest)
        elif whole := [it for it in reports if it.hands == seen == found.hands]:
            if all(each.counts != found.counts for each in whole):
                yield Miscount(whole[0], found)
        if size > seen:
            account.fall_short(size, seen)


def _slashed(counts: Counts) -> str:
    return "/".join(map(str, counts.counts))
