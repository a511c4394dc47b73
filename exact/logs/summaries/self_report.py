"""What one log reports of itself, gathered from all its tables and held against its hands."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted, unknown
from exact.basics.messages import Option
from exact.logs.hands import Hands
from exact.logs.layout import Layout
from exact.logs.ledger import HEADINGS, Account, Doubt, Entries, Question
from exact.logs.options import ReadingOptions
from exact.logs.read.strays import MAX_REPORTED_LINES
from exact.logs.read.table import TableReader
from exact.logs.sources.records import LogTable
from exact.logs.summaries.claims import MoneyClaims, claims_in
from exact.logs.summaries.counts import (
    Counts,
    Miscount,
    counts_in,
    hands_in,
    tallies_in,
    total_of_tables,
)
from exact.logs.summaries.figures import LabelledFigure, in_cells, in_lines, named
from exact.rules.coups import OUTCOMES

# The keys of a layout's summary that must be labels. `stake` may also be a number.
_LABELLED_KEYS = (*OUTCOMES, "hands", "edge", "return", "net", "start", "end", "staked")
_MOST_REMARKS_NAMED = 8
_TYPE_THEM = Option("counts", "banker=N,player=N,tie=N")
OR_TYPE_THEM = ("; or give the wins in place of the file, as in ", _TYPE_THEM)
SEVERAL_SETS = (
    'the log has several sets of counts; say in a layout what they come to: tallies = "added" '
    'for separate runs, "running" for totals so far, or "last"'
)

Reported = Counts | Miscount | MoneyClaims


@dataclass
class _Page:
    """One table's figures, and the lines that they are from."""

    account: Account
    figures: list[LabelledFigure]
    lines: list[tuple[int, str]]  # of text, and not the rows of a table of figures
    size: int  # of lines and rows


class SelfReport:
    """Add a log's hands and tables as they are read, and then call `close`."""

    def __init__(self, options: ReadingOptions) -> None:
        self._options, self._pages = options, list[_Page]()
        self.listed = Counts((0, 0, 0))  # what the log's own hands come to
        self.tables_of_counts: list[Array] = []
        self.doubts: list[Doubt] = []

    @property
    def figures(self) -> list[LabelledFigure]:
        return [figure for page in self._pages for figure in page.figures]

    def count(self, hands: Hands) -> None:
        counts = hands.winner_counts.tolist()
        self.listed = Counts(tuple(map(sum, zip(self.listed.counts, counts, strict=True))))
        hands.account.enter(Entries(hands=sum(counts)))

    def add_reader(self, reader: TableReader) -> None:
        """A table of hands or counts, with the lines round them."""
        lines = list(reader.strays.reports)
        self._pages += [_Page(reader.account, list(in_lines(lines)), lines, reader.strays.reported)]
        if any(map(len, reader.tallies)):
            self.tables_of_counts.append(np.vstack(reader.tallies))

    def add_table(self, table: LogTable, account: Account) -> None:
        """A table whose rows are labelled figures."""
        self._pages.append(page := _Page(account, [], [], 0))
        for part in table.parts():
            remarks = part.titles + part.strays
            rows = [list(cells) for cells in part.fields.fill_null("").iter_rows()]
            if len(rows) == 1:  # a lone record: its headings are the labels, and its words are not
                rows = [[cell if any(map(str.isdigit, cell)) else "" for cell in rows[0]]]
            numbered = zip(part.lines.tolist(), rows, strict=False)
            page.figures += [*in_lines(remarks), *in_cells(part.fields.columns, numbered)]
            page.lines += remarks
            page.size += len(part) + len(remarks)
            account.enter(Entries(skipped=Counter({HEADINGS: part.heading_rows})))

    def close(self, layout: Layout, accounts: Sequence[Account]) -> list[Reported]:
        """What the log reports beyond the hands that it lists, by the layout's summary."""
        figures = self.figures
        self._enter_lines(layout, figures)
        if not accounts:
            return []
        reports, hands = self._counts_reported(layout, figures)
        main = max(accounts, key=lambda account: (account.entries.hands, account.entries.used))
        unreadable = sum(account.entries.unreadable for account in accounts)
        found = list(self._against_hands(reports, hands, main, unreadable))
        claims = claims_in(figures, layout, self._options)
        self.doubts += claims.doubts
        return [*found, *self._claims(claims, main, has_counts=bool(found))]

    def _counts_reported(
        self, layout: Layout, figures: list[LabelledFigure]
    ) -> tuple[list[Counts], int]:
        """By rows of counts and by labelled figures. Also the most hands that either claims."""
        reports, hands = [], hands_in(figures, layout) or 0
        if self.tables_of_counts:
            *counts, in_all = total_of_tables(self.tables_of_counts, layout.tallies)
            reports, hands = [Counts(tuple(counts))], max(hands, in_all)
        reports += filter(None, [counts_in(figures, layout)])
        if not self.listed.hands:
            self._check_stands_alone(layout, reports, len(tallies_in(figures, layout)))
        elif layout.no_ties:
            reports = [replace(each, counts=(*each.counts[:2], 0)) for each in reports]
        return reports, 0 if layout.no_ties else hands

    def _check_stands_alone(self, layout: Layout, reports: Sequence[Counts], sets: int) -> None:
        are_several = max([sets, *map(len, self.tables_of_counts)]) > 1
        if are_several and layout.tallies is None and not any(it.rounding for it in reports):
            raise Question(SEVERAL_SETS, OR_TYPE_THEM)
        if len(reports) > 1 and reports[0].counts != reports[1].counts and not reports[1].rounding:
            raise Question("the rows of counts do not add up to the log's summary", OR_TYPE_THEM)
        if sets > 1 and any(len(page.lines) == MAX_REPORTED_LINES for page in self._pages):
            raise InputError(
                f"the summary is past the limit of {MAX_REPORTED_LINES:,} lines; shorten it",
                OR_TYPE_THEM,
            )

    def _enter_lines(self, layout: Layout, figures: Sequence[LabelledFigure]) -> None:
        """A line is used if the layout's summary names a figure in it, and is otherwise ignored."""
        read: set[LabelledFigure] = set()
        for key in (*_LABELLED_KEYS, "stake"):
            for label in layout.summary.get(key, ()):
                if not (found := named(figures, label)) and key != "stake":
                    what = ("label in the ", Option("layout"), " file's summary:")
                    remedy = "" if figures else "list the summary's lines under `reports`"
                    raise unknown(what, label, dict.fromkeys(it.name for it in figures), remedy)
                read.update(found)
        for page in self._pages:
            account, used = page.account, {it.line for it in page.figures if it in read}
            unused = (text for line, text in page.lines if line not in used)
            shapes = Counter(re.sub(r"\d+", "{number}", text) for text in unused)
            firsts = list(shapes.items())[:_MOST_REMARKS_NAMED]
            skipped = Counter[str]()
            for shape, size in firsts:
                skipped[f"lines like {quoted(shape)}" if shape else "blank lines"] += size
            size = min(len(used), page.size - skipped.total())
            is_whole_table = account.title and not used and not account.entries.used
            name = account.title if is_whole_table else "other titles and remarks"
            skipped[name] = page.size - size - skipped.total()
            account.enter(Entries(size, skipped))

    def _against_hands(
        self, reports: Sequence[Counts], hands: int, account: Account, unreadable: int
    ) -> Iterator[Counts | Miscount]:
        """Reported counts stand for hands that are not listed, or else must match the list."""
        seen = self.listed.hands + unreadable
        covering = [it for it in reports if it.hands == seen and not it.rounding and not unreadable]
        if reports and not self.listed.hands:
            seen += reports[0].hands
            account.enter(Entries(hands=reports[0].hands))
            account.input.kind += f": {reports[0].kind}"
            yield from reports[:1] if reports[0].hands else ()
        elif covering and all(each.counts != self.listed.counts for each in covering):
            yield Miscount(covering[0], self.listed)
        reported = max([hands, *(each.hands for each in reports)])
        if 0 < seen < reported:
            account.enter(Entries(unlisted_hands=reported - seen))
            text = (
                f"the log reports {reported:,} hands, but accounts for only {seen:,}; log every "
                f"hand, or judge its tally alone with {_TYPE_THEM.as_flag()}"
            )
            self.doubts.append(Doubt(text))

    def _claims(
        self, claims: MoneyClaims, account: Account, has_counts: bool
    ) -> Iterator[MoneyClaims]:
        stands_alone = not self.listed.hands and not has_counts
        if stands_alone and claims.figures:
            claims.check_stands_alone()
            account.input.kind += ": reported results"
            account.enter(Entries(hands=claims.hands or 0))
        if claims.figures or (claims.passed_over and not stands_alone):
            yield claims
