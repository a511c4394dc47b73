"""A guess at one table's layout, from a sample of its rows."""

from dataclasses import replace

from exact.logs import roles
from exact.logs.cells.lookup import counts_of
from exact.logs.guess import money, order, rows
from exact.logs.guess.codes import check_codes
from exact.logs.guess.money_questions import check_money, wager_doubts
from exact.logs.guess.results import ResultsGuess
from exact.logs.guess.sample import SAMPLE_ROWS, Sample
from exact.logs.layout import Layout
from exact.logs.layout_values import Form, RowKind, Tallies
from exact.logs.ledger import Doubt
from exact.logs.options import ReadingOptions
from exact.logs.read.cards import has_cards
from exact.logs.read.decoding import has_results, wagers_tell_winners
from exact.logs.read.folding import Folder, is_folded
from exact.logs.read.naming import with_field_names
from exact.logs.read.table import has_counts, unpivoted
from exact.logs.sources.records import LogTable, Records
from exact.logs.templates import literal
from exact.logs.words import has_any, listed

MOST_ROWS_OF_A_SUMMARY = 300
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
        self.table = table
        self.layout = with_field_names(stated, table.first.fields.columns)
        self.sample = Sample(table.first, options, file)
        self.doubts: list[Doubt] = []
        self._stated = stated
        if table.may_be_pairs and not has_cards(self.layout):
            self._name_pairs()
        self.has_stated_results = has_results(self.layout)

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
        self.sample = sample = self._sample_of_hands(records)
        self.layout = rows.guess_counts(sample, self.layout)
        results = None
        if self.layout.row is RowKind.SHOE:
            self.layout = order.guess_order(sample, self.layout, self.table.name)
        elif len(sample) and not has_counts(self.layout):
            results = self._propose_columns(sample)
            check_codes(sample, self.layout, self.has_stated_results)
        if self._is_a_summary():
            self.layout = replace(
                self.layout, row=RowKind.FIGURES, columns={}, order=None, wagers=None
            )
            return
        if results:
            results.check(are_labels_guessed=bool(self.layout.proposal))
            order.check_order(sample, self.layout)
            order.check_hands_are_not_replayed(sample, records, self.layout)
            check_money(sample, self.layout, self._stated)
            self.doubts += wager_doubts(sample, self.layout)
        if has_counts(self.layout) or self.layout.has("count"):
            self._skip_sums(records)

    def _sample_of_hands(self, records: Records) -> Sample:
        """The first records, as one a hand."""
        if is_folded(self.layout):
            first = records.head(_ROWS_OF_A_SAMPLE_OF_PARTS)
            records = Folder(self.layout).fold(replace(first, is_last=len(first) == len(records)))
        if self.layout.row is RowKind.SQUARE:
            records = unpivoted(records, self.layout)
        return self.sample.of(records)

    def _propose_columns(self, sample: Sample) -> ResultsGuess:
        results = ResultsGuess(sample, sample.with_named(self.layout, "stack", "transfer"))
        layout = money.guess_money(sample, results.layout)
        layout = sample.with_named(layout, *roles.PAIR_ROLES) if has_cards(layout) else layout
        layout = order.guess_order(sample, layout, self.table.name)
        self.layout = rows.guess_weights(sample, layout) if has_results(layout) else layout
        return results

    def _is_a_summary(self) -> bool:
        """A few rows of labelled numbers, or one row of them."""
        sample, layout = self.sample, self.layout
        is_settled = (
            layout.form is Form.PRINTED or layout.row is RowKind.SHOE or self._stated.columns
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
                row = self.sample.of(records.where(is_total))
                self.doubts.append(row.doubt(_WRONG_SUMS))
