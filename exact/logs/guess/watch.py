"""A guess is made from a table's start, and is then held against each part as it is read."""

from dataclasses import replace

import numpy as np

from exact.logs.guess.columns import TableGuess
from exact.logs.guess.remarks import KEYS, RemarkGuess
from exact.logs.guess.template_check import TemplateCheck
from exact.logs.layout import Layout
from exact.logs.layout_values import Form
from exact.logs.ledger import Account, Doubt
from exact.logs.options import ReadingOptions
from exact.logs.read.table import Part, TableReader
from exact.logs.sources.records import Lines, Records

_ROWS_FOR_SHUFFLES = 5000  # several shoes, even at a row for each card
_UNMATCHED = "lines that --pattern does not match hold cards; widen it, or give --ignore unmatched"


def _open_keys(stated: Layout, layout: Layout) -> tuple[str, ...]:
    """Whoever wrote templates, or one of these lists for a table, has said which lines to skip."""
    if stated.has_templates:
        return ()
    return tuple(it for it in KEYS if layout.form is Form.PRINTED or getattr(stated, it) is None)


def with_shuffles(guess: TableGuess, stated: Layout, options: ReadingOptions) -> Layout:
    """With templates for the notices that come between the first hands."""
    table, layout = guess.table, guess.layout
    if layout.has("shoe") or not len(table.first):
        return layout
    first = table.first.take(np.arange(min(len(table.first), _ROWS_FOR_SHUFFLES)))
    read = TableReader(table, layout, Account("", ""), options).read(replace(first, is_last=True))
    is_whole = table.first.is_last and len(first) == len(table.first)
    remarks = RemarkGuess(layout, _open_keys(stated, layout), table.has_events)
    remarks.add_shuffles(read.strays, read.span, is_whole)
    return remarks.layout


class Watch:
    """Checks one table's parts as they are read, and notes templates for its harmless lines."""

    def __init__(self, guess: TableGuess, stated: Layout, account: Account) -> None:
        self._guess, layout = guess, guess.layout
        self._remarks = RemarkGuess(layout, _open_keys(stated, layout), guess.table.has_events)
        self._templates = (
            TemplateCheck(layout, account, stated.has_templates) if layout.proposal else None
        )
        if self._templates and layout.lines != ():
            self._templates.check_sample(guess.sample)

    def check(self, part: Records, read: Part, reader: TableReader) -> Lines:
        """Sets aside the part's harmless stray lines, and gives the others."""
        guess, strays = self._guess, read.strays
        guess.check(part, read.hands)
        try:
            self._remarks.add(strays, read.span, part.is_last)
        finally:  # a question's draft needs them too
            found = self._remarks.layout
            keys = {key: getattr(found, key) for key in (*KEYS, "headings")}
            guess.layout = replace(guess.layout, **keys)
        strays = strays.where(~reader.strays.set_aside(strays, found))
        if self._templates:
            self._templates.check(read.rows, read.hands, strays)
            guess.doubts += self._templates.doubts
        if len(strays) and guess.layout.pattern is not None:
            guess.doubts.append(Doubt(_UNMATCHED))
        return strays
