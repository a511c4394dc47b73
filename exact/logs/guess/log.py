"""The layout of one whole log: what was stated, with a guess for each key that was left out."""

from collections.abc import Sequence
from dataclasses import replace

from exact.basics.errors import InputError, unknown, with_flags
from exact.basics.messages import Option
from exact.logs.guess import lines
from exact.logs.guess.columns import TableGuess, gives_hands
from exact.logs.guess.form import guess_form, guess_headings, trimmed
from exact.logs.guess.tables import choose_tables
from exact.logs.guess.trials import Trial
from exact.logs.layout import Layout
from exact.logs.layout_values import Form
from exact.logs.ledger import Doubt, ignore_option
from exact.logs.options import ReadingOptions
from exact.logs.read.naming import check_columns_exist, without_implied
from exact.logs.sources.headed import headed_table
from exact.logs.sources.printed import block_lines
from exact.logs.sources.records import Table
from exact.logs.words import folded
from exact.reading.files.rows import Grid
from exact.reading.files.streams import Stream

# Keys that are about a whole file, and not about one of its tables.
_FILE_KEYS = "file encoding form ignore hands no_ties payout bet codes summary tallies parts"


def _is_named(path: str, names: Sequence[str] | None) -> bool:
    """By the whole path, or by the end of it."""
    return any(f".{folded(path)}".endswith(f".{folded(name)}") for name in names or ())


def _is_or_holds(table: Table, names: Sequence[str] | None) -> bool:
    """Whether one of the names is the table's, or that of a list inside its records."""
    inner = (f"{table.name}.{field}".rpartition(".")[0] for field in table.first.fields.columns)
    return any(_is_named(path, names) for path in (table.name, *inner))


class LogGuess:
    """`shared` holds for every table. `chosen` are the tables to read, in order."""

    def __init__(self, file: str, options: ReadingOptions) -> None:
        self._file, self._options = file, options
        self.stated = self.shared = options.layout.for_file(file)
        self.guesses: list[TableGuess] = []
        self.chosen: list[TableGuess] = []
        self.left_out: list[Table | Grid] = []
        self.doubts: list[Doubt] = []

    def guess_text(self, stream: Stream) -> None:
        self.shared = layout = guess_form(stream.opening_text, self.shared, self._options)
        if layout.form is not Form.PRINTED or layout.pattern is not None:
            return
        block = block_lines(stream.first_block)
        if not layout.has_templates:
            layout = lines.guess_lines(block, layout, self._options, self._file)
            self.shared = layout = replace(layout, proposal=bool(layout.lines) or None)
        if layout.proposal:
            self.doubts += Trial(
                lines.first_lines(block), layout, self._options, self._file
            ).doubts()

    def _open(self, source: Table | Grid) -> None:
        name, layout = source.title if isinstance(source, Grid) else source.name, self.shared
        for part in layout.parts or ():
            layout = part.over(layout) if _is_named(name, part.table) else layout
        layout = replace(layout, table=self.shared.table, parts=None)
        is_hidden = (
            isinstance(source, Grid) and source.is_hidden and not _is_named(name, layout.table)
        )
        if is_hidden or (name and self._options.ignoring.covers(name)):
            self.left_out.append(source)
            return
        if isinstance(source, Grid):
            if source.headings is None:
                layout = guess_headings(trimmed(source.sample), layout, self._options)
            source = headed_table(source, layout)
        self.guesses.append(TableGuess(source, layout, self._options, self._file))

    def _share_out_columns(self) -> None:
        """A stated column must be in some table. It does not apply to a table that lacks it."""
        fields = {guess: guess.table.first.fields.columns for guess in self.guesses}
        for role, names in self.stated.columns.items() if len(self.guesses) > 1 else ():
            lacking = [it for it in self.guesses if not {*it.layout.columns[role]} & {*fields[it]}]
            if lacking == self.guesses:
                every = [name for own in fields.values() for name in own]
                check_columns_exist(Layout(columns={role: names}), every)
            for guess in lacking:
                columns = {key: it for key, it in guess.layout.columns.items() if key != role}
                guess.layout = replace(guess.layout, columns=columns)
        for guess in self.guesses:
            if guess.table.first.is_last or not guess.table.has_events:  # else it may come later
                check_columns_exist(guess.layout, fields[guess])

    def _stated_tables(self) -> list[TableGuess]:
        names = self.shared.table or ()
        for name in names:
            if not any(_is_or_holds(guess.table, [name]) for guess in self.guesses):
                known = [guess.table.name for guess in self.guesses if guess.table.name]
                remedy = "" if known else "this file has only one, so leave the key out"
                raise unknown(("table in ", Option("layout"), ":"), name, known, remedy)
        return [guess for guess in self.guesses if _is_or_holds(guess.table, names)]

    def guess_tables(self, sources: Sequence[Table | Grid]) -> None:
        """A question about one table refuses the log, unless another table gives hands."""
        for source in sources:
            self._open(source)
        stated, questions = self._stated_tables(), {}
        self._share_out_columns()
        for guess in self.guesses:
            try:
                guess.propose()
            except InputError as error:
                title = guess.table.title
                questions[guess] = InputError(f"{title}: ", *error.args) if title else error
        sound = [guess for guess in self.guesses if guess not in questions]
        self.chosen, doubts = choose_tables(sound, [guess for guess in stated if guess in sound])
        self.doubts += doubts
        self.left_out += [guess.table for guess in self.guesses if guess not in self.chosen]
        for guess, question in questions.items():
            if guess in stated or not any(gives_hands(each.layout) for each in self.chosen):
                raise question
            if not stated:
                remedy = f"or give {ignore_option(guess.table.name)}"
                self.doubts.append(Doubt(f"{with_flags(question)}; {remedy}"))

    def layout(self, has_doubts: bool) -> Layout:
        """As a layout file should have it. Templates stay a proposal while anything is in doubt."""
        shared = replace(self.shared, parts=None)
        if len(self.guesses) == 1 and not self.left_out and not self.guesses[0].table.name:
            own = replace(self.guesses[0].layout, summary=shared.summary, tallies=shared.tallies)
            return without_implied(replace(own, proposal=(has_doubts and own.proposal) or None))
        parts = []
        for guess in self.chosen or self.guesses:
            keys = replace(without_implied(guess.layout), table=(guess.table.name,)).stated()
            parts.append(
                Layout(**{key: it for key, it in keys.items() if key not in _FILE_KEYS.split()})
            )
        return replace(shared, parts=tuple(parts) or None)
