"""What one log reports of itself, gathered from all its tables and held against its hands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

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
from exact.logs.sources.records import Table
from exact.logs.summaries.claims import Claims, claims_in
from exact.logs.summaries.counts import Counts, counts_in, hands_in, total_of
from exact.logs.summaries.figures import Figure, in_cells, in_lines, named
from exact.logs.summaries.reported import Miscount, miscount, unlisted
from exact.rules.coups import OUTCOMES

_LABELLED_KEYS = (*OUTCOMES, "hands", "edge", "return", "net", "start", "end", "staked")


class SelfReport:
    def __init__(self, file: str, options: ReadingOptions) -> None:
        self._file, self._options = file, options
        self.listed = Counts((0, 0, 0))  # what the log's own hands come to
        self.doubts: list[Doubt] = []
        self._figures: dict[Account, list[Figure]] = {}
        self._lines = Counter[Account]()  # that may hold figures
        self._text: list[str] = []
        self._tallies: dict[Account, np.ndarray] = {}
        self._has_bankroll = False

    def count(self, hands: Hands) -> None:
        counts = hands.winner_counts.tolist()
        self.listed = Counts(tuple(map(sum, zip(self.listed.counts, counts, strict=True))))
        hands.account.enter(Entries(hands=sum(counts)))

    def add_reader(self, reader: TableReader) -> None:
        account, reports = reader.account, reader.reports
        self._figures[account], self._lines[account] = list(in_lines(reports.lines)), reports.size
        self._text += [text for _, text in reports.lines]
        self._has_bankroll |= reader.layout.has("bankroll")
        if sum(map(len, reader.tallies)):
            self._tallies[account] = np.vstack(reader.tallies)
        if reports.size > MAX_REPORTED_LINES and self._figures[account]:
            text = f"only the last {MAX_REPORTED_LINES:,} lines of figures were read; skip the rest"
            self.doubts.append(Doubt(text, Bearing.RATES))

    def add_table(self, table: Table, account: Account) -> None:
        """A table whose rows are labelled figures. In a lone record, a heading is the label."""
        figures = self._figures[account] = []
        for part in table.parts():
            names = part.fields.columns
            rows = [
                (line, [it or "" for it in row])
                for line, row in zip(part.lines.tolist(), part.fields.iter_rows(), strict=False)
            ]
            others = list(part.titles + part.strays)
            if len(rows) == 1:
                others += [
                    (rows[0][0], f"{name}: {cell}")
                    for name, cell in zip(names, rows[0][1], strict=True)
                ]
                rows = [
                    (
                        rows[0][0],
                        [cell if any(map(str.isdigit, cell)) else "" for cell in rows[0][1]],
                    )
                ]
            figures += [*in_lines(part.titles + part.strays), *in_cells(names, rows)]
            self._text += [text for _, text in others] + [": ".join(cells) for _, cells in rows]
            self._lines[account] += len(part) + len(part.titles) + len(part.strays)
            account.enter(Entries(skipped=Counter({HEADINGS: part.heading_rows})))

    def _counted(self, layout: Layout) -> tuple[Layout, list[Counts], int]:
        """What the tables of counts come to, and the hands that they say were dealt."""
        tables = list(self._tallies.values())
        if not tables:
            return layout, [], 0
        layout = replace(
            layout, tallies=layout.tallies or guess_tallies(max(tables, key=len)[:, :3])
        )
        # Tables that agree count once, as does one that sums the rest.
        totals = np.array(
            list(
                {
                    tuple(it[:3]): it for it in (total_of(rows, layout.tallies) for rows in tables)
                }.values()
            ),
            dtype=object,
        )
        whole = totals.sum(axis=0)
        *counts, hands = next((it for it in totals if (2 * it[:3] == whole[:3]).all()), whole)
        return layout, [Counts(tuple(counts))], hands

    def _enter_lines(self, layout: Layout, figures: Sequence[Figure]) -> None:
        used = {
            id(it)
            for key in (*_LABELLED_KEYS, "stake")
            for name in layout.summary.get(key, ())
            for it in named(figures, name)
        }
        for account, own in self._figures.items():
            lines = min(len({it.line for it in own if id(it) in used}), self._lines[account])
            name = (
                account.title
                if account.title and not lines and not account.entries.used
                else "titles and remarks"
            )
            account.enter(Entries(lines, Counter({name: self._lines[account] - lines})))

    def close(
        self, layout: Layout, accounts: Sequence[Account]
    ) -> tuple[Layout, list[Counts | Miscount | Claims]]:
        """The layout with its summary, and what the log reports beyond the hands that it lists."""
        figures = [figure for own in self._figures.values() for figure in own]
        for name in (name for key in _LABELLED_KEYS for name in layout.summary.get(key, ())):
            if not named(figures, name):
                raise unknown(
                    ("label in the ", Option("layout"), " file's summary:"),
                    name,
                    dict.fromkeys(it.name for it in figures),
                )
        stated = layout
        layout, reports, hands = self._counted(layout)
        listed = self.listed if self.listed.hands or not reports else reports[0]
        summary = guess_winners(figures, replace(layout, tallies=stated.tallies), listed)
        summary = guess_claims(figures, self._text, summary, self._options)
        layout = replace(summary, tallies=layout.tallies if reports else summary.tallies)
        self._enter_lines(layout, figures)
        if own := counts_in(figures, summary):
            if reports and not self.listed.hands and own.counts != reports[0].counts:
                self.doubts.append(
                    Doubt(f"the rows come to {reports[0]}, but the file reports {own}")
                )
            else:
                reports.append(own)
        if not listed.hands and not stated.summary.keys() & {*OUTCOMES}:
            self.doubts += tally_doubts(figures, summary, self._file)
        self.doubts += headline_doubts(
            figures, layout, self._options, self._has_bankroll, self._file
        )
        if layout.no_ties and self.listed.hands:
            reports = [replace(each, counts=(*each.counts[:2], 0)) for each in reports]
        account = max(accounts, key=lambda it: (it.entries.hands, it.entries.used), default=None)
        if account is None:
            return layout, []
        hands = 0 if layout.no_ties else max(hands, hands_in(figures, layout) or 0)
        found = list(
            self._against(reports, hands, account, sum(it.entries.unreadable for it in accounts))
        )
        return layout, [
            *found,
            *self._claims(claims_in(figures, layout, self._options), account, bool(found)),
        ]

    def _against(
        self, reports: Sequence[Counts], hands: int, account: Account, unreadable: int
    ) -> Iterator[Counts | Miscount]:
        seen = self.listed.hands + unreadable
        if rest := unlisted(reports, self.listed):
            seen += rest.hands
            account.enter(Entries(hands=rest.hands))
            if self.listed.hands:
                account.input.notes.append(
                    f"{self.listed.hands:,} hands are listed; a summary counts the rest"
                )
            else:
                account.input.kind += f": {rest.kind}"
            yield rest
        elif wrong := not unreadable and miscount(reports, self.listed):
            yield wrong
        if seen and (reported := max([hands, *(each.hands for each in reports)])) > seen:
            account.enter(Entries(unlisted_hands=reported - seen))
            self.doubts.append(
                Doubt(f"the log reports {reported:,} hands, but accounts for only {seen:,}")
            )

    def _claims(self, claims: Claims, account: Account, has_counts: bool) -> Iterator[Claims]:
        stands_alone = not self.listed.hands and not has_counts
        if stands_alone and claims.figures:
            claims.check_stands_alone()
            account.input.kind += ": reported results"
            account.enter(Entries(hands=claims.hands or 0))
        if claims.figures or (claims.passed_over and not stands_alone):
            yield claims
