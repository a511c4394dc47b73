"""One file of a log, from its bytes or objects to all that it has to be judged on.

The guesser fills in the keys that the layout leaves out, and the reader then goes by the layout
alone. With a complete layout there is no guesser.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option
from exact.logs.guess.log import LogGuess
from exact.logs.hands import Hands
from exact.logs.layout import Layout
from exact.logs.layout_values import RowKind
from exact.logs.ledger import Account, Doubt, Entries, Ledger, Question
from exact.logs.options import ReadingOptions
from exact.logs.read.choosing import AnyTable, check_joins, name_of, tables_named
from exact.logs.read.joins import Disagreement, Joins
from exact.logs.read.naming import check_columns_exist
from exact.logs.read.table import TableReader
from exact.logs.sources.files import table_of_objects, tables_of_stream
from exact.logs.sources.headed import title_of
from exact.logs.sources.records import LogTable
from exact.logs.summaries.claims import MoneyClaims
from exact.logs.summaries.counts import Counts, Miscount
from exact.logs.summaries.self_report import SelfReport
from exact.logs.words import TIE
from exact.reading.files.grids import is_text
from exact.reading.files.rows import Grid
from exact.reading.files.streams import Stream

_HANDS_WITH_A_TIE = 100  # so many fair hands have none once in 20,000 logs

Read = Hands | Counts | MoneyClaims | Miscount | Disagreement


class LogFile:
    """Read it once, by `read_stream` or `read_objects`. Each row ends in the ledger."""

    def __init__(self, file: str, ledger: Ledger, options: ReadingOptions) -> None:
        self.file, self._ledger, self._options = file, ledger, options
        self.stated, self._report = options.layout.for_file(file), SelfReport(options)
        self.guess = None if self.stated.complete else LogGuess(file, self.stated, options)
        self.accounts: list[Account] = []

    @property
    def doubts(self) -> list[Doubt]:
        """What the guess leaves unchecked. A complete layout has no doubts."""
        return self.guess.doubts if self.guess else []

    @property
    def layout(self) -> Layout:
        """What was stated and guessed, as a layout file should have it."""
        return self.guess.layout() if self.guess else self.stated

    def read_stream(self, stream: Stream) -> Iterator[Read]:
        if self.stated.proposal and not (
            self.stated.lines or self.stated.starts or self.stated.ends
        ):
            raise InputError(
                "the ", Option("layout"), " file is a draft; check it, and delete `proposal = true`"
            )
        if (
            self.stated.complete
            and is_text(stream)
            and not (self.stated.form or self.stated.pattern)
        ):
            raise InputError(
                "the ",
                Option("layout"),
                " file is complete, but has no `form`; add one, or delete `complete = true`",
            )
        try:
            layout = (
                self.guess.guess_text(stream) if self.guess and is_text(stream) else self.stated
            )
            yield from self._read(tables_of_stream(stream, layout))
        except InputError as error:
            message = str(error).replace("⏎", "")
            is_foreign = not message.isascii() and is_text(stream)
            if is_foreign and ("\ufffd" in message or "utf" not in stream.encoding):
                remedy = Option("encoding", None if "utf" in stream.encoding else "utf-8")
                error.args = (*error.args, "; if that looks garbled, give ", remedy)
            raise

    def read_objects(self, hands: Any) -> Iterator[Read]:
        return self._read([table_of_objects(hands)])

    def _account_for(self, source: AnyTable) -> Account:
        title = title_of(source) if isinstance(source, Grid) else source.title
        self.accounts.append(self._ledger.open(self.file, source.kind, title))
        return self.accounts[-1]

    def _read(self, sources: Sequence[AnyTable]) -> Iterator[Read]:
        guess, report = self.guess, self._report
        if guess:
            chosen, left_out = guess.guess_tables(sources)
        else:
            chosen, left_out = tables_named(sources, self.stated, self._options)
        check_joins(chosen, left_out)
        joins = Joins(layout.joins for _, layout in chosen)
        for table, layout in chosen:
            if layout.row is RowKind.FIGURES:
                report.add_table(table, self._account_for(table))
            else:
                yield from self._read_table(table, layout, joins)
        for source in left_out:
            account, rows = self._account_for(source), sum(map(len, source.parts()))
            account.enter(Entries(skipped=Counter({account.title or "all rows": rows})))
        self._options.ignoring.meet([*map(name_of, sources), *(it.label for it in report.figures)])
        reported = report.close(
            guess.guess_summary(report) if guess else self.stated, self.accounts
        )
        if not report.listed.hands and not reported:
            examples = [it for account in self.accounts for it in account.examples]
            problem = f"line {examples[0].line}: {examples[0].text}" if examples else ""
            if guess:
                raise guess.no_hands(problem)
            raise InputError(
                f"no hand could be read{problem and f' ({problem})'}; mend the ",
                Option("layout"),
                " file",
            )
        self._check_no_tie_is_skipped()
        self._ledger.doubts += [*self.doubts, *report.doubts]
        yield from reported

    def _check_no_tie_is_skipped(self) -> None:
        """Ties are often announced in words of their own, which skip = ["{}"] would leave out."""
        listed, skips_all = self._report.listed, "{}" in (self.stated.skip or ())
        lacks_ties = listed.hands >= _HANDS_WITH_A_TIE and not listed.counts[TIE]
        if skips_all and lacks_ties and not self.stated.no_ties:
            raise Question(
                'no tie was read, and skip = ["{}"] may leave out the line that announces one; add '
                "that line to `lines`, or list each line to skip"
            )

    def _read_table(self, table: LogTable, layout: Layout, joins: Joins) -> Iterator[Read]:
        account = self._account_for(table)
        reader = TableReader(table, layout, account, self._options)
        audit = self.guess and self.guess.audit(table, account)
        for part in table.parts():
            read = reader.read(part)
            reader.strays.enter_unreadable(audit.check(read, reader) if audit else read.strays)
            for each in joins.through(read.batches, table.name, layout.joins):
                if isinstance(each, Hands):
                    self._report.count(each)
                yield each
        check_columns_exist(layout, list(reader.fields))
        self._options.ignoring.meet(reader.fields)
        if layout.pattern is not None and not account.entries.used:
            first = quoted(table.first.strays.texts.first() or "")
            raise InputError(
                "no line matches ",
                Option("pattern"),
                f" as a hand; mend it to match lines like {first}",
            )
        self._report.add_reader(reader)
        reader.describe()
