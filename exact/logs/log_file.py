"""One file of a log, from its bytes or objects to all that it has to be judged on.

The guesser fills in the layout, and the reader then goes by the layout alone. Only this module and
`self_report` use both.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option
from exact.logs.guess import trials
from exact.logs.guess.columns import TableGuess, gives_hands
from exact.logs.guess.lines import frequent_shapes
from exact.logs.guess.log import LogGuess
from exact.logs.guess.refusals import no_hands, question
from exact.logs.guess.strays import StrayGuess
from exact.logs.hands import Hands
from exact.logs.layout import Layout
from exact.logs.layout_values import Form, Row
from exact.logs.ledger import Account, Doubt, Entries, Ledger
from exact.logs.options import ReadingOptions
from exact.logs.read.joins import Disagreement, Joins
from exact.logs.read.naming import check_columns_exist
from exact.logs.read.table import TableReader, has_counts
from exact.logs.self_report import SelfReport
from exact.logs.sources.files import table_of_objects, tables_of_stream
from exact.logs.sources.headed import title_of
from exact.logs.sources.records import Table
from exact.logs.summaries.claims import Claims
from exact.logs.summaries.counts import Counts
from exact.logs.summaries.reported import Miscount
from exact.reading.files.grids import is_text
from exact.reading.files.rows import Grid
from exact.reading.files.streams import Stream

Read = Hands | Counts | Claims | Miscount | Disagreement


class LogFile:
    """Read it once, by `read_stream` or `read_objects`. Each row ends in the ledger."""

    def __init__(self, file: str, ledger: Ledger, options: ReadingOptions) -> None:
        self.file, self._ledger, self._options = file, ledger, options
        self._guess, self._report = LogGuess(file, options), SelfReport(file, options)
        self.stated = self._guess.stated
        self.accounts: list[Account] = []
        self.offers: list[str] = []  # templates for printed lines that were not read
        self._opening: list[str] = []  # the first lines of a text

    @property
    def doubts(self) -> list[Doubt]:
        """The first of each kind."""
        of_tables = (doubt for guess in self._guess.chosen for doubt in guess.doubts)
        firsts: dict[str, Doubt] = {}
        for doubt in (*self._guess.doubts, *of_tables, *self._report.doubts):
            firsts.setdefault(doubt.text, doubt)
        return list(firsts.values())

    @property
    def layout(self) -> Layout:
        """What was stated and guessed so far."""
        return self._guess.layout(has_doubts=bool(self.doubts))

    def read_stream(self, stream: Stream) -> Iterator[Read]:
        try:
            if is_text(stream):
                self._opening = stream.opening_text[:100_000].split("\n")[:300]
                self._guess.guess_text(stream)
            yield from self._read(tables_of_stream(stream, self._guess.shared))
        except InputError as error:
            message = str(error)
            is_foreign = self._opening and not message.replace("⏎", "").isascii()
            if is_foreign and ("\ufffd" in message or "utf" not in stream.encoding):
                other = None if "utf" in stream.encoding else "utf-8"
                raise InputError(
                    *error.args, "; if that looks garbled, give ", Option("encoding", other)
                ) from None
            raise

    def read_objects(self, hands: Any) -> Iterator[Read]:
        return self._read([table_of_objects(hands)])

    def _account_for(self, source: Table | Grid) -> Account:
        title = title_of(source) if isinstance(source, Grid) else source.title
        self.accounts.append(self._ledger.open(self.file, source.kind, title))
        return self.accounts[-1]

    def _read(self, sources: Sequence[Table | Grid]) -> Iterator[Read]:
        self._guess.guess_tables(sources)
        joins = Joins(guess.layout.joins for guess in self._guess.chosen)
        for guess in self._guess.chosen:
            if guess.layout.row is Row.FIGURES:
                self._report.add_table(guess.table, self._account_for(guess.table))
            else:
                yield from self._read_table(guess, joins)
        for source in self._guess.left_out:
            account, rows = self._account_for(source), sum(map(len, source.parts()))
            account.enter(Entries(skipped=Counter({account.title or "all rows": rows})))
        self._guess.shared, reported = self._report.close(self._guess.shared, self.accounts)
        if not self._report.listed.hands and not reported:
            raise self._no_hands()
        self._ledger.doubts += self.doubts
        yield from reported

    def _read_table(self, guess: TableGuess, joins: Joins) -> Iterator[Read]:
        table, account = guess.table, self._account_for(guess.table)
        reader = TableReader(table, guess.layout, account, self._options.game)
        strays = StrayGuess(self.stated, self._options, self.file, table.has_events)
        for part in table.parts():
            if guess.extend(part):
                reader.adopt(guess.layout)
            hands, batches = reader.read(part, strays.explain)
            guess.layout = reader.layout
            guess.examine(hands)
            if guess.layout.proposal:
                guess.doubts += trials.doubts_about_hands(hands, self._options, self.file)
            for each in joins.through(batches, table.name, guess.layout.joins):
                if isinstance(each, Hands):
                    self._report.count(each)
                yield each
        check_columns_exist(guess.layout, list(reader.fields))
        if guess.layout.pattern is not None and not account.entries.used:
            first = quoted(self._opening[0])
            raise InputError(
                "no line matches ",
                Option("pattern"),
                f" as a hand, the first being {first}; mend it",
            )
        guess.doubts += strays.doubts
        if guess.layout.proposal or (
            guess.layout.lines and guess.layout.has_any("card", "player_card")
        ):
            guess.doubts += trials.doubts_about_strays(
                guess.layout, account, self._report.listed, reader.reports.size
            )
        self.offers += strays.offers
        self._report.add_reader(reader)
        reader.describe()

    def _no_hands(self) -> InputError:
        layouts = [guess.layout for guess in self._guess.chosen]
        examples = [example for account in self.accounts for example in account.examples]
        if examples and any(gives_hands(layout) or has_counts(layout) for layout in layouts):
            return question(f"no hands could be read: line {examples[0].line}: {examples[0].text}")
        if self._guess.shared.form is Form.PRINTED:
            self.offers += frequent_shapes(self._opening, self._options)
        samples = [it.sample for it in self._guess.guesses if it.layout.form is not Form.PRINTED]
        return no_hands(self._opening, samples, self._options.codes)
