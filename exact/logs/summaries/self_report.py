"""What one log reports of itself, gathered from all its tables and held against its hands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import unknown
from exact.basics.messages import Option
from exact.logs.guess.claims import guess_claims, headline_doubts
from exact.logs.guess.summary import guess_tallies, guess_winners, tally_doubts
from exact.logs.hands import Hands
from exact.logs.layout import Layout
from exact.logs.ledger import HEADINGS, Account, Bearing, Doubt, Entries
from exact.logs.options import ReadingOptions
from exact.logs.read.strays import MAX_REPORTED_LINES
from exact.logs.read.table import TableReader
from exact.logs.sources.records import Records, Table
from exact.logs.summaries.claims import Claims, claims_in
from exact.logs.summaries.counts import Counts, counts_in, hands_in, total_of_tables
from exact.logs.summaries.figures import Figure, in_cells, in_lines, named
from exact.logs.summaries.reported import Miscount, miscount, unlisted
from exact.rules.coups import OUTCOMES

# The keys of a layout's summary that must be labels. `stake` may also be a number.
_LABELLED_KEYS = (*OUTCOMES, "hands", "edge", "return", "net", "start", "end", "staked")

Reported = Counts | Miscount | Claims


def _check_labels_exist(layout: Layout, figures: Sequence[Figure]) -> None:
    for key in _LABELLED_KEYS:
        for label in layout.summary.get(key, ()):
            if not named(figures, label):
                what = ("label in the ", Option("layout"), " file's summary:")
                raise unknown(what, label, dict.fromkeys(figure.name for figure in figures))


class SelfReport:
    """Add a log's hands and tables as they are read, and then call `close`."""

    def __init__(self, file: str, options: ReadingOptions) -> None:
        self._file, self._options = file, options
        self.listed = Counts((0, 0, 0))  # what the log's own hands come to
        self.doubts: list[Doubt] = []
        self._figures: dict[Account, list[Figure]] = {}
        self._lines = Counter[Account]()  # that may hold figures
        self._text: list[str] = []  # of those lines
        self._tables_of_counts: list[Array] = []
        self._has_bankroll = False

    def count(self, hands: Hands) -> None:
        counts = hands.winner_counts.tolist()
        self.listed = Counts(tuple(map(sum, zip(self.listed.counts, counts, strict=True))))
        hands.account.enter(Entries(hands=sum(counts)))

    def add_reader(self, reader: TableReader) -> None:
        """A table of hands or counts, with the lines round them."""
        account, reports = reader.account, reader.reports
        self._figures[account], self._lines[account] = list(in_lines(reports.lines)), reports.size
        self._text += [text for _, text in reports.lines]
        self._has_bankroll |= reader.layout.has("bankroll")
        if any(map(len, reader.tallies)):
            self._tables_of_counts.append(np.vstack(reader.tallies))
        if reports.size > MAX_REPORTED_LINES and self._figures[account]:
            text = f"only the last {MAX_REPORTED_LINES:,} lines of figures were read; skip the rest"
            self.doubts.append(Doubt(text, Bearing.RATES))

    def add_table(self, table: Table, account: Account) -> None:
        """A table whose rows are labelled figures."""
        self._figures[account] = []
        for part in table.parts():
            remarks = part.titles + part.strays
            self._text += [text for _, text in remarks]
            self._figures[account] += [*in_lines(remarks), *self._figures_in_rows(part)]
            self._lines[account] += len(part) + len(remarks)
            account.enter(Entries(skipped=Counter({HEADINGS: part.heading_rows})))

    def _figures_in_rows(self, part: Records) -> Iterator[Figure]:
        headings = part.fields.columns
        rows = [list(cells) for cells in part.fields.fill_null("").iter_rows()]
        if len(rows) == 1:  # a lone record: its headings are the labels, and its words are not
            self._text += map(": ".join, zip(headings, rows[0], strict=True))
            rows = [[cell if any(map(str.isdigit, cell)) else "" for cell in rows[0]]]
        self._text += map(": ".join, rows)
        return in_cells(headings, zip(part.lines.tolist(), rows, strict=False))

    def close(self, stated: Layout, accounts: Sequence[Account]) -> tuple[Layout, list[Reported]]:
        """The layout with its summary, and what the log reports beyond the hands that it lists."""
        figures = [figure for own in self._figures.values() for figure in own]
        _check_labels_exist(stated, figures)
        tallies, reports, hands = stated.tallies, [], 0
        if self._tables_of_counts:
            tallies = tallies or guess_tallies(max(self._tables_of_counts, key=len)[:, :-1])
            *counts, hands = total_of_tables(self._tables_of_counts, tallies)
            reports.append(Counts(tuple(counts)))

        of_rows = reports[0] if reports and not self.listed.hands else self.listed
        summary = guess_winners(figures, stated, of_rows)
        summary = guess_claims(figures, self._text, summary, self._options)
        layout = replace(summary, tallies=tallies) if reports else summary
        self._enter_lines(layout, figures)
        if of_figures := counts_in(figures, summary):
            if reports and not self.listed.hands and of_figures.counts != of_rows.counts:
                text = f"the rows come to {of_rows}, but the file reports {of_figures}"
                self.doubts.append(Doubt(text, Bearing.RATES))
            else:
                reports.append(of_figures)
        if not of_rows.hands and stated.summary.keys().isdisjoint(OUTCOMES):
            self.doubts += tally_doubts(figures, summary, self._file)
        self.doubts += headline_doubts(
            figures, layout, self._options, self._has_bankroll, self._file
        )
        if not accounts:
            return layout, []

        hands = 0 if layout.no_ties else max(hands, hands_in(figures, layout) or 0)
        if layout.no_ties and self.listed.hands:
            reports = [replace(each, counts=(*each.counts[:2], 0)) for each in reports]
        main = max(accounts, key=lambda account: (account.entries.hands, account.entries.used))
        unreadable = sum(account.entries.unreadable for account in accounts)
        found = list(self._against_hands(reports, hands, main, unreadable))
        claims = claims_in(figures, layout, self._options)
        return layout, [*found, *self._claims(claims, main, has_counts=bool(found))]

    def _enter_lines(self, layout: Layout, figures: Sequence[Figure]) -> None:
        """A line is used if the layout's summary names a figure in it, and is otherwise ignored."""
        labels = [it for key in (*_LABELLED_KEYS, "stake") for it in layout.summary.get(key, ())]
        read = {figure for label in labels for figure in named(figures, label)}
        for account, own in self._figures.items():
            lines = self._lines[account]
            used = min(len({figure.line for figure in own if figure in read}), lines)
            is_whole_table = account.title and not used and not account.entries.used
            name = account.title if is_whole_table else "titles and remarks"
            account.enter(Entries(used, Counter({name: lines - used})))

    def _against_hands(
        self, reports: Sequence[Counts], hands: int, account: Account, unreadable: int
    ) -> Iterator[Counts | Miscount]:
        """Reported counts stand for hands that are not listed, or else must match the list."""
        seen = self.listed.hands + unreadable
        if rest := unlisted(reports, self.listed):
            seen += rest.hands
            account.enter(Entries(hands=rest.hands))
            if self.listed.hands:
                note = f"{self.listed.hands:,} hands are listed; a summary counts the rest"
                account.input.notes.append(note)
            else:
                account.input.kind += f": {rest.kind}"
            yield rest
        elif not unreadable and (wrong := miscount(reports, self.listed)):
            yield wrong
        reported = max([hands, *(each.hands for each in reports)])
        if 0 < seen < reported:
            account.enter(Entries(unlisted_hands=reported - seen))
            text = f"the log reports {reported:,} hands, but accounts for only {seen:,}"
            self.doubts.append(Doubt(text))

    def _claims(self, claims: Claims, account: Account, has_counts: bool) -> Iterator[Claims]:
        stands_alone = not self.listed.hands and not has_counts
        if stands_alone and claims.figures:
            claims.check_stands_alone()
            account.input.kind += ": reported results"
            account.enter(Entries(hands=claims.hands or 0))
        if claims.figures or (claims.passed_over and not stands_alone):
            yield claims
