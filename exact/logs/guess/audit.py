"""A guess stands only if it reads every card and every result in the log, each of them once.

One can be lost in three ways: in a line that no template matches, in a column that no role
names, or under a later value in the same hand. A guess is made from a table's start, so each part
of the table is audited for all three as it is read.
"""

import re
from dataclasses import replace

import numpy as np

from exact.basics.errors import quoted
from exact.logs.guess.columns import TableGuess
from exact.logs.guess.contents import MONEY, RESULTS, contents_of, repeats_winners
from exact.logs.guess.headings import roles_of
from exact.logs.guess.printed_hands import PrintedHands
from exact.logs.guess.remarks import SHUFFLE_WORDS, is_a_tally, key_for, with_remark
from exact.logs.guess.sample import MOST
from exact.logs.guess.shapes import Shape, shapes_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Form, RowKind
from exact.logs.ledger import Account, Doubt, Question, ignore_option
from exact.logs.read.table import Part, TableReader, has_counts
from exact.logs.sources.records import Lines, Records
from exact.logs.words import one_of
from exact.reading.files.delimited import SPACES

_ROWS_FOR_SHUFFLES = 5000  # several shoes, even at a row for each card
_LABEL_AND_FIGURE = r"^\pL[\pL\s]*[:=]\W*\d"  # as in "Player wins: 49"
_UNMATCHED = "lines that --pattern does not match hold cards; widen it, or give --ignore unmatched"


def _is_open(key: str, stated: Layout, layout: Layout) -> bool:
    """Whoever wrote templates, or that list for a table, has said which lines to set aside."""
    is_listed = layout.form is not Form.PRINTED and getattr(stated, key) is not None
    return not stated.has_templates and not is_listed


def with_tallies(guess: TableGuess, stated: Layout) -> Layout:
    """Where spaces part a table's cells, "Player wins: 49" would be a row that Player won."""
    first, layout = guess.table.first.head(_ROWS_FOR_SHUFFLES), guess.layout
    if layout.separator != SPACES or not _is_open("reports", stated, layout):
        return layout
    rows = first.as_lines(np.ones(len(first), bool))
    are_labelled = rows.texts.str.contains(_LABEL_AND_FIGURE).to_numpy()
    if are_labelled.sum() > MOST * len(rows):  # the hands themselves are written so
        return layout
    for shape in filter(is_a_tally, shapes_of(rows.where(are_labelled), layout)):
        layout = with_remark(layout, "reports", shape)
    return layout


def with_shuffles(guess: TableGuess, stated: Layout) -> Layout:
    """With the notices among the first hands. The reader must know them before it starts."""
    table, layout = guess.table, guess.layout
    if layout.has("shoe") or not len(table.first) or not _is_open("shuffles", stated, layout):
        return layout
    first = replace(table.first.head(_ROWS_FOR_SHUFFLES), is_last=True)
    read = TableReader(table, layout, Account("", ""), guess.sample.options).read(first)
    are_notices = read.strays.texts.str.contains(f"(?i){one_of(SHUFFLE_WORDS)}|shoe|deck")
    for shape in shapes_of(read.strays.where(are_notices.to_numpy()), layout):
        if len(read.span) and key_for(shape, shape.is_between(*read.span), layout) == "shuffles":
            layout = with_remark(layout, "shuffles", shape)
    return layout


class Audit:
    """Takes one table's parts in order. It adds templates for harmless lines to the guess."""

    def __init__(self, guess: TableGuess, stated: Layout, account: Account) -> None:
        self._guess, self._stated, self._first_hand = guess, stated, np.inf
        self._contents: dict[str, str | None] = {}  # of each unread column
        self._printed = PrintedHands(guess, account, stated) if guess.layout.proposal else None

    def check(self, read: Part, reader: TableReader) -> Lines:
        """Sets aside the part's harmless stray lines, and gives the others."""
        guess = self._guess
        strays = self._without_remarks(read, reader)
        if self._printed:
            self._printed.check(read.rows, read.hands, strays)
        if len(strays) and guess.layout.pattern is not None:
            guess.doubts.append(Doubt(_UNMATCHED))
        if not has_counts(guess.layout) and guess.layout.row is not RowKind.SHOE:
            self._check_columns(read.hands)
        return strays

    def _without_remarks(self, read: Part, reader: TableReader) -> Lines:
        guess, strays, harmless = self._guess, read.strays, [np.zeros(0, int)]
        self._first_hand = min([self._first_hand, *read.span[:1]])
        last_hand = max([0, *read.span[1:]]) if read.rows.is_last else np.inf
        for shape in shapes_of(strays, guess.layout) if len(strays) else ():
            is_among = shape.is_between(self._first_hand, last_hand)
            if is_among and not guess.table.has_events:
                self._check_is_no_header_row(shape)
            key = key_for(shape, is_among, guess.layout, guess.table.has_events)
            if key == "shuffles" and not guess.layout.shuffles:
                key = "skip"  # the shoes so far were not marked
            if key and _is_open(key, self._stated, guess.layout):
                guess.layout = with_remark(guess.layout, key, shape)
                harmless.append(shape.lines)
                if key == "shuffles":
                    raise shape.question("may be a new kind of shuffle notice")
        is_aside = np.isin(strays.numbers, np.concatenate(harmless))
        is_aside[is_aside] = reader.strays.set_aside(strays.where(is_aside), guess.layout)
        return strays.where(~is_aside)

    def _check_is_no_header_row(self, shape: Shape) -> None:
        layout = self._guess.layout
        cells = shape.text.split(layout.separator or ", ")
        has_a_number = re.search(r"(^|\W)\d+(\W|$)", shape.text.replace("_", ""))
        if sum(bool(roles_of(cell.strip())) for cell in cells) > 1 and not has_a_number:
            headings = (*(layout.headings or ()), *shape.lines[:1].tolist())
            self._guess.layout = replace(layout, headings=headings)
            raise shape.question(
                "looks like another header row; in the draft, give both names of each column that "
                'it renames, as in winner = ["winner", "result"]'
            )

    def _check_columns(self, hands: Records) -> None:
        """An unread column of winners is harmless while it repeats those that are read."""
        guess, layout = self._guess, self._guess.layout
        sample = guess.sample.of(hands)
        for name in sample.free(layout):
            if name not in self._contents:
                self._contents[name] = contents_of(sample, name, layout)
            held = self._contents[name]
            if held == "winners" and repeats_winners(sample.of(hands, is_whole=True), name, layout):
                continue
            if held is None:
                continue
            self._contents[name] = None  # once is enough
            text = (
                f"column {quoted(name)} seems to hold {held}, and was not read; name its role "
                f"with --column, or give {ignore_option(name)}"
            )
            # Where the user has named the results, others beside them can only bar a pass.
            if held != MONEY and not (guess.has_stated_results and held in RESULTS):
                raise Question(text)
            guess.doubts.append(sample.doubt(text, sample.is_filled(name)))
