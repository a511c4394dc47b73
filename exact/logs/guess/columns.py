"""A guess at one table's layout, from its first rows and from where any later field starts."""

from dataclasses import replace

import numpy as np

from exact.basics.errors import quoted
from exact.logs import roles
from exact.logs.cells.lookup import counts_of
from exact.logs.guess import money, order, rows, unread
from exact.logs.guess.refusals import code_options
from exact.logs.guess.results import ResultsGuess
from exact.logs.guess.sample import SAMPLE_ROWS, Sample
from exact.logs.layout import Layout
from exact.logs.layout_values import Form, RowKind, Tallies
from exact.logs.ledger import Doubt, Question
from exact.logs.options import ReadingOptions
from exact.logs.read.cards import has_cards
from exact.logs.read.decoding import has_results, wagers_tell_winners
from exact.logs.read.folding import Folder, is_folded
from exact.logs.read.naming import columns_read, with_field_names
from exact.logs.read.table import has_counts, unpivoted
from exact.logs.sources.records import LogTable, Records
from exact.logs.templates import literal
from exact.logs.words import has_any, listed

MOST_ROWS_OF_A_SUMMARY = 300
OFTEN = 0.02  # of the rows: so common a word is a spelling, and not damage
_ROWS_OF_A_SAMPLE_OF_PARTS = 8 * SAMPLE_ROWS  # a hand seldom takes more than 8 rows
_WRONG_SUMS = "the row of totals is not the sum of the other rows; mend it, or delete it"
_SUM_WORDS = listed("lines.sum", "summaries.theory", "summaries.share")


def gives_hands(layout: Layout) -> bool:
    return layout.row is not RowKind.FIGURES and (
        has_results(layout) or wagers_tell_winners(layout)
    )


class TableGuess:
    """`layout` is the proposal so far, and `doubts` are what it does not account for."""

    def __init__(self, table: LogTable, stated: Layout, options: ReadingOptions, file: str) -> None:
        self.table, self._options, self._file = table, options, file
        self.layout = with_field_names(stated, table.first.fields.columns)
        self.sample = Sample(table.first, options, file)
        self.doubts: list[Doubt] = []
        self._has_stated_columns = bool(stated.columns)
        if table.may_be_pairs and not has_cards(self.layout):
            self._name_pairs()
        self.has_stated_results = has_results(self.layout)
        self._seen: set[str] = set()  # fields that were filled in some sample
        self._new: list[str] = []  # and those of them that only the latest sample filled
        self._money: list[str] = []  # unread fields that must go on repeating what is read

    def _name_pairs(self) -> None:
        """A tuple is documented as (player_cards, banker_cards), so its sides are not guessed."""
        names = {"player_cards": "column 1", "banker_cards": "column 2"}
        free = self.sample.free(self.layout)
        if all(name in free and self.sample.holds(name, "cards") for name in names.values()):
            self.layout = self.layout.with_columns(names)

    def propose(self) -> None:
        """From the table's first part."""
        records = self.table.first
        if self.layout.row is RowKind.FIGURES or not len(records):
            return
        if self.layout.form is not Form.PRINTED:
            guessed = rows.guess_row(self.sample, self.layout, self.table.has_events)
            self.layout = with_field_names(guessed, records.fields.columns)
        results = self._propose_columns(records)
        if self._is_a_summary():
            self._check_codes()
            self.layout = replace(
                self.layout, row=RowKind.FIGURES, columns={}, order=None, wagers=None
            )
            return
        self._check_proposal(results)
        if has_counts(self.layout) or self.layout.has("count"):
            self._skip_sums(records)
        self._propose_late_fields(records)

    def _sample_of(self, records: Records) -> Sample:
        """The first records, as one a hand."""
        if is_folded(self.layout):
            first = records.take(np.arange(min(len(records), _ROWS_OF_A_SAMPLE_OF_PARTS)))
            records = Folder(self.layout).fold(replace(first, is_last=len(first) == len(records)))
        if self.layout.row is RowKind.SQUARE:
            records = unpivoted(records, self.layout)
        return Sample(records, self._options, self._file)

    def _propose_columns(self, records: Records) -> ResultsGuess | None:
        self.sample = sample = self._sample_of(records)
        is_first, self._new = not self._seen, [it for it in sample.names if it not in self._seen]
        self._seen |= {cells.name for cells in records.fields.head(SAMPLE_ROWS) if cells.count()}
        self._seen |= {*sample.names}
        self.layout = rows.guess_counts(sample, self.layout)
        if has_counts(self.layout) or not len(sample):
            return None
        if self.layout.row is RowKind.SHOE:
            self.layout = order.guess_order(sample, self.layout, self.table.name)
            return None
        for role in ("stack", "transfer"):
            if names := sample.named(role, self.layout):
                self.layout = self.layout.with_columns({role: names[0]})
        results = ResultsGuess(sample, self.layout)
        layout = money.guess_money(sample, results.layout)
        for role in roles.PAIR_ROLES if has_cards(layout) else ():
            if names := sample.named(role, layout):
                layout = layout.with_columns({role: names[0]})
        if is_first:
            layout = order.guess_order(sample, layout, self.table.name)
            layout = rows.guess_weights(sample, layout) if has_results(layout) else layout
        self.layout = layout
        return results

    def _check_proposal(self, results: ResultsGuess | None) -> None:
        """A guess must use every card and result. What the user stated leaves them in doubt."""
        if results is None:
            return
        sample, layout = self.sample, self.layout
        self._check_codes()
        results.check(are_labels_guessed=bool(layout.proposal))
        order.check_order(sample, layout)
        self.doubts += money.wager_doubts(sample, layout)
        for name in (name for name in sample.free(layout) if name in self._new):
            unread.check_changes_nothing(sample, name, layout)
            problem = unread.results_in(sample, name, layout)
            if problem and has_results(layout) and not self.has_stated_results:
                raise Question(problem)
            if problem:
                self.doubts.append(sample.doubt(problem, sample.is_filled(name)))
            elif unread.is_money(sample, name, layout):
                self._money.append(name)

    def _check_codes(self) -> None:
        """Ask for --code where the winners are written in unknown words."""
        for name in map(str, self.layout.columns.get("winner", ())[:1]):
            cells, codes = self.sample.cells(name), self._options.codes
            remedy = code_options(list(cells.elements()), codes)
            if remedy and not self.sample.holds(name, "winner"):
                others = {role: it for role, it in self.layout.columns.items() if role != "winner"}
                by_hands = replace(self.layout, columns=others)
                remedy = unread.codes_of_winners(self.sample, name, by_hands) or remedy
                raise Question(
                    f"column {quoted(name)} writes the winners in unknown words or numbers; ",
                    ("say which is which, swapping as needed: ", remedy),
                )
            common = [
                it
                for it, times in cells.items()
                if times > OFTEN * cells.total() + 1 and it != name
            ]
            if remedy := code_options(common, codes, are_all=False):
                text = f"column {quoted(name)} holds unknown words; if they are winners, give "
                if not self.has_stated_results:
                    raise Question(text, remedy)
                is_unknown = self.sample.winners(name) < 0
                self.doubts.append(self.sample.doubt(text + remedy.as_flag(), is_unknown))

    def _is_a_summary(self) -> bool:
        """A few rows of labelled numbers, or one row of them."""
        sample, layout = self.sample, self.layout
        is_settled = (
            layout.form is Form.PRINTED or layout.row is RowKind.SHOE or self._has_stated_columns
        )
        if is_settled or len(self.table.first) > MOST_ROWS_OF_A_SUMMARY:
            return False
        if not has_results(layout):
            return len(sample) == 1 or not (has_counts(layout) or layout.every_wager)
        if not layout.has("winner") or has_cards(layout) or layout.has(*roles.TOTAL_ROLES):
            return False
        if layout.has("count"):  # more rows would be the counts of several shoes
            has_figures = len(sample) <= 2 * len(roles.COUNT_ROLES)
        else:
            has_figures = any(sample.holds(name, "payout") for name in sample.free(layout))
        return has_figures and rows.go_round_in_turn(
            sample.winners(str(layout.columns["winner"][0]))
        )

    def _skip_sums(self, records: Records) -> None:
        """A row of counts that is labelled "Total" or "Mean" is no run of its own."""
        labels = records.fields.to_series(0).fill_null("")
        worded = labels.filter(labels.str.contains(r"\pL")).unique(maintain_order=True)
        sums = [label for label in worded[-50:] if has_any(label, _SUM_WORDS)]
        if sums and self.layout.skip is None:
            skip = tuple("{}" + literal(label.strip()[:100]) + "{}" for label in sums)
            self.layout = replace(self.layout, skip=skip)
        is_total = labels.str.contains(r"(?i)^\W*(grand )?(totals?|sum|overall|all)\W*$").to_numpy()
        is_run = ~labels.is_in(sums).to_numpy()
        for role in roles.COUNT_ROLES if is_total.sum() == 1 and has_counts(self.layout) else ():
            counts = counts_of(records.cells(self.layout.columns.get(role, ()))).clip(0)
            if counts[is_total].sum() == counts[is_run].sum():
                self.layout = self.layout.over(Layout(tallies=Tallies.ADDED))
            else:
                row = Sample(records.where(is_total), self._options, self._file)
                self.doubts.append(row.doubt(_WRONG_SUMS))

    def _propose_late_fields(self, records: Records) -> None:
        """Propose again from each row where a field is first filled."""
        while self.layout.form is not Form.PRINTED:
            late = [it for it in records.fields if it.name not in self._seen and it.count()]
            if not late:
                return
            start = min(int(cells.is_not_null().arg_max() or 0) for cells in late)
            self.layout = with_field_names(self.layout, records.fields.columns)
            self._check_proposal(
                self._propose_columns(records.take(np.arange(start, len(records))))
            )

    def check(self, records: Records, hands: Records) -> None:
        """Hold the proposal against a part that was read by it, and against that part's hands."""
        before = self.layout
        self._propose_late_fields(records)
        for _, name in sorted({*columns_read(self.layout)} - {*columns_read(before)})[:1]:
            raise Question(f"column {quoted(name)} starts too late in the log to be guessed")
        for name in list(self._money) if len(hands) else ():
            if not unread.repeats_money_read(hands, name, self.layout):
                self._money.remove(name)
                sample = Sample(hands, self._options, self._file)
                text = unread.remedy_for(name, "money")
                self.doubts.append(sample.doubt(text, sample.is_filled(name)))
