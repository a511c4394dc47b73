"""The layout of one whole log: what was stated, with a guess for each key that was left out."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exact.basics.errors import unknown
from exact.basics.messages import Option
from exact.logs.guess import lines, refusals, summary
from exact.logs.guess.audit import Audit, with_shuffles, with_tallies
from exact.logs.guess.columns import TableGuess, gives_hands
from exact.logs.guess.draft import Draft, printed_draft
from exact.logs.guess.form import guess_form, guess_headings, trimmed
from exact.logs.guess.tables import choose_tables
from exact.logs.layout import Layout
from exact.logs.layout_file import SUMMARY_KEYS
from exact.logs.layout_values import Form, RowKind
from exact.logs.ledger import Account, Doubt, Question
from exact.logs.options import ReadingOptions
from exact.logs.read.choosing import AnyTable, is_left_out, is_named, layout_of, name_of
from exact.logs.read.naming import check_columns_exist, without_implied
from exact.logs.read.table import has_counts
from exact.logs.sources.headed import headed_table
from exact.logs.sources.printed import block_lines
from exact.logs.sources.records import Lines, LogTable
from exact.logs.summaries.self_report import SelfReport
from exact.logs.words import TERMINAL_CODE
from exact.reading.files.rows import Grid
from exact.reading.files.streams import Stream

# Keys that are about a whole file, and not about one of its tables.
_FILE_KEYS = "file encoding form ignore hands no_ties payout bet codes summary tallies parts"


def _is_or_holds(table: LogTable, names: Sequence[str] | None) -> bool:
    """Whether one of the names is the table's, or that of a list inside its records."""
    inner = (f"{table.name}.{field}".rpartition(".")[0] for field in table.first.fields.columns)
    return any(is_named(path, names) for path in (table.name, *inner))


class LogGuess:
    """Its methods are called in the order that they stand in. Any may raise a `Question`."""

    def __init__(self, file: str, stated: Layout, options: ReadingOptions) -> None:
        self._file, self._options = file, options
        self._stated = self._shared = stated  # `_shared` holds for every table
        self._guesses: list[TableGuess] = []
        self._chosen: list[TableGuess] = []
        self._left_out: list[AnyTable] = []
        self._doubts: list[Doubt] = []
        self._opening: list[str] = []  # the first lines of a text
        self._printed = Lines()  # those that the templates are guessed from

    @property
    def doubts(self) -> list[Doubt]:
        """The first of each kind."""
        firsts: dict[str, Doubt] = {}
        for doubt in (*(it for guess in self._chosen for it in guess.doubts), *self._doubts):
            firsts.setdefault(doubt.text, doubt)
        return list(firsts.values())

    def guess_text(self, stream: Stream) -> Layout:
        """With the form of the text, and with templates if it is printed."""
        self._opening = re.sub(TERMINAL_CODE, "", stream.opening_text[:100_000]).split("\n")[:300]
        self._shared = layout = guess_form(stream.opening_text, self._shared, self._options)
        if layout.form is Form.PRINTED and layout.pattern is None and not layout.has_templates:
            self._printed = block_lines(stream.first_block)
            layout = lines.guess_lines(self._printed, layout)
            self._shared = replace(layout, proposal=bool(layout.lines) or None)
        return self._shared

    def _open(self, source: AnyTable) -> None:
        layout = layout_of(source, self._shared)
        if is_left_out(source, layout, self._options):
            self._left_out.append(source)
            return
        if isinstance(source, Grid):
            if source.headings is None:
                layout = guess_headings(trimmed(source.sample), layout, self._options)
            source = headed_table(source, layout)
        self._guesses.append(TableGuess(source, layout, self._options, self._file))

    def _share_out_columns(self) -> None:
        """A stated column must be in some table. It does not apply to a table that lacks it."""
        guesses = self._guesses
        fields = {guess: guess.table.first.fields.columns for guess in guesses}
        for role, names in self._stated.columns.items() if len(guesses) > 1 else ():
            lacking = [it for it in guesses if not {*it.layout.columns[role]} & {*fields[it]}]
            if lacking == guesses:
                every = [name for own in fields.values() for name in own]
                check_columns_exist(Layout(columns={role: names}), every)
            for guess in lacking:
                guess.layout = guess.layout.without(role)
        for guess in guesses:
            if guess.table.first.is_last or not guess.table.has_events:  # else it may come later
                check_columns_exist(guess.layout, fields[guess])

    def _stated_tables(self) -> list[TableGuess]:
        names = self._shared.table or ()
        for name in names:
            if not any(_is_or_holds(guess.table, [name]) for guess in self._guesses):
                known = [guess.table.name for guess in self._guesses if guess.table.name]
                remedy = "" if known else "this file has only one, so leave the key out"
                raise unknown(("table in ", Option("layout"), ":"), name, known, remedy)
        return [guess for guess in self._guesses if _is_or_holds(guess.table, names)]

    def guess_tables(
        self, sources: Sequence[AnyTable]
    ) -> tuple[list[tuple[LogTable, Layout]], list[AnyTable]]:
        """The tables to read, in order and with their keys, and the others."""
        for source in sources:
            self._open(source)
        stated, sound = self._stated_tables(), []
        self._share_out_columns()
        for guess in self._guesses:
            try:
                guess.propose()
                sound.append(guess)
            except Question as question:
                if guess in stated or not stated:
                    raise question.about(guess.table.title, guess.table.name) from None
        self._chosen, self._doubts = choose_tables(sound, [it for it in stated if it in sound])
        self._left_out += [guess.table for guess in self._guesses if guess not in self._chosen]
        for guess in (it for it in self._chosen if it.layout.row is not RowKind.FIGURES):
            guess.layout = with_tallies(guess, self._stated)
            guess.layout = with_shuffles(guess, self._stated)
        return [(guess.table, guess.layout) for guess in self._chosen], self._left_out

    def audit(self, table: LogTable, account: Account) -> Audit:
        return Audit(next(it for it in self._chosen if it.table is table), self._stated, account)

    def guess_summary(self, report: SelfReport) -> Layout:
        """With the labels of the figures that were gathered, and what sets of counts come to."""
        figures, has_no_hands = report.figures, not report.listed.hands
        if has_no_hands and any(gives_hands(it.layout) for it in self._chosen):
            return self._shared  # a summary is no stand-in for hands that could not be read
        if report.tables_of_counts and not self._shared.tallies:
            rows = max(report.tables_of_counts, key=len)[:, :-1]
            proven = next((it.layout.tallies for it in self._chosen if it.layout.tallies), None)
            tallies = proven or summary.guess_tallies(rows, has_no_hands)
            self._shared = replace(self._shared, tallies=tallies)
        stands_alone = has_no_hands and not report.tables_of_counts
        has_wagers = any(it.layout.every_wager for it in self._chosen)
        layout = summary.guess_labels(figures, self._shared, stands_alone, has_wagers)
        self._shared = layout
        if stands_alone and "banker" in layout.summary.keys() - self._stated.summary.keys():
            summary.check_labels(figures, layout)
        figures = [it for it in figures if it.label not in self._options.ignoring]
        has_bankroll = any(it.layout.has("bankroll") for it in self._chosen)
        money = summary.unread_money(figures, layout, has_bankroll, report.listed.hands)
        labels = {
            key: tuple(it.name for it in money if money[it] == key)
            for key in money.values()
            if key in SUMMARY_KEYS
        }
        if labels and stands_alone and layout.summary.keys() <= {"hands"}:
            self._shared = layout.over(Layout(summary=labels))
            raise Question("the log reports money but no wins; check the labels in the draft")
        if not self._stated.lines:  # whoever wrote the templates has seen every line
            self._doubts += summary.money_doubts(money, self._file)
        return layout

    def no_hands(self, unreadable: str) -> Question:
        """`unreadable` tells of the first row that could not be read, if any."""
        has_roles = any(gives_hands(it.layout) or has_counts(it.layout) for it in self._chosen)
        if unreadable and (has_roles or self._stated.has_templates):
            return Question(f"no hands could be read: {unreadable}")
        if self._doubts:
            return Question(f"no hands were found, and {self._doubts[0].text}")
        samples = [it.sample for it in self._guesses if it.layout.form is not Form.PRINTED]
        return refusals.no_hands(self._opening, samples, self._options.codes)

    def layout(self) -> Layout:
        """As a layout file should have it. One that leaves a doubt is not complete."""
        shared, guesses = replace(self._shared, parts=None), self._guesses
        is_sure = not self.doubts
        is_lone = len(guesses) == 1 and all(it is guesses[0].table for it in self._left_out)
        if is_lone and not guesses[0].table.name:
            own = replace(guesses[0].layout, summary=shared.summary, tallies=shared.tallies)
            proposal = None if is_sure else self._stated.proposal
            return without_implied(replace(own, proposal=proposal, complete=is_sure or None))
        parts = []
        for guess in self._chosen or guesses:
            keys = replace(without_implied(guess.layout), table=(guess.table.name,)).stated()
            own_keys = {key: it for key, it in keys.items() if key not in _FILE_KEYS.split()}
            parts.append(Layout(**own_keys))
        shared = replace(shared, parts=tuple(parts) or None, columns={})
        left_out = tuple(filter(None, map(name_of, self._left_out)))
        return shared.over(Layout(complete=True, ignore=left_out)) if is_sure else shared

    def draft(self, question: Question) -> Draft:
        layout = replace(self.layout(), complete=None)
        is_a_summary = layout.summary.keys() - {"hands"} and layout.lines == ()
        if len(self._printed) and layout.row is not RowKind.SHOE and not is_a_summary:
            late = [it for it in question.lines if it[0] > self._printed.numbers[-1]]
            draft = printed_draft(self._printed + Lines.of(late), self._stated)
            if draft.layout.lines:
                return draft
        shown = [(line, text) for line, text in enumerate(self._opening, 1) if text.strip()]
        for guess in () if shown else self._guesses[:1]:
            first = guess.table.first
            shown = list(first.as_lines(np.arange(len(first)) < 2))
        return Draft(layout, Lines.of(shown[: 6 if layout.lines == () else 3]))
