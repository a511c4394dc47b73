"""What kind of text a file is, and which of a table's rows are its headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exact.basics.errors import InputError
from exact.logs.cells.cards import read_cards
from exact.logs.cells.results import is_blank, read_winner
from exact.logs.guess.headings import Surety, roles_of
from exact.logs.guess.sample import GOOD_FIT, MOST, cell_test, holds_many_winners
from exact.logs.layout import Layout
from exact.logs.layout_values import Form
from exact.logs.options import ReadingOptions
from exact.logs.read.naming import columns_read
from exact.logs.sources.headed import merged_headings
from exact.logs.sources.json_text import object_in
from exact.logs.words import TERMINAL_CODE, folded
from exact.reading.files.delimited import GAPS, SPACES, WHOLE_LINE, separators_of, split_rows
from exact.reading.files.text import NumberedRow

SOME_JSON = 0.25  # of the lines, for JSON Lines; the rest may be a logger's chatter
FEW_VALUES = 0.25  # of a row of headings, at most, are scratch numbers beside the table
_HEAD_CHARACTERS, _HEAD_LINES = 2**18, 400
_MOST_TITLE_ROWS = 60  # above the headings
_ROWS_BELOW = 40  # that are held against a row of headings
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*([\[{"]|\]\s*$|[-\d.,\s]+(\]\s*)?$))')
_NUMBER = r"[-+(]?[$€£¥]?\d[\d.,:/ T+Z-]*[%)]?|-?\d\.?\d*e[+-]?\d+"

NumberedRows = Sequence[NumberedRow]


def _is_value(cell: str) -> bool:
    """A number, a time, or cards that are no word."""
    cell = cell.strip("'\"")
    is_cards = bool(re.search(r"[\d♠-♧◆◇]", cell) and read_cards(cell)) and not roles_of(cell)
    is_cards = is_cards and not cell.lower().startswith("card ")
    return is_cards or bool(re.fullmatch(_NUMBER, cell))


def _usual_width(rows: NumberedRows) -> tuple[int, float]:
    """With the share of rows that have it."""
    [(width, count)] = Counter(len(cells) for _, cells in rows).most_common(1) or [(0, 0)]
    return width, count / max(len(rows), 1)


def is_square(headings: Sequence[str]) -> bool:
    return list(headings[1:11]) == list("0123456789")


def _could_be_headings(cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    are_words = sum(map(_is_value, filled)) < FEW_VALUES * len(filled)
    return (are_words and len({*filled}) >= MOST * len(filled)) or is_square(cells)


def trimmed(rows: NumberedRows) -> list[NumberedRow]:
    """The rows that hold a word or a number, without blanks at their ends."""
    kept = [(line, list(cells)) for line, cells in rows if re.search(r"\w", "".join(cells))]
    for _, cells in kept:
        while not cells[-1]:
            cells.pop()
    return kept


@dataclass(frozen=True)
class _Headings:
    lines: tuple[int, ...] = ()
    evidence: int = 0  # how many of them surely are headings
    has_row_names: bool = False


class _HeadingFinder:
    """Tries each of a table's first rows, and takes the one with most known headings."""

    def __init__(self, rows: NumberedRows, layout: Layout, options: ReadingOptions) -> None:
        self._rows, self._options = rows, options
        self._stated = {folded(name) for _, name in columns_read(layout) if not name.isdecimal()}

    def _heads(self, heading: str, cells: Sequence[str]) -> bool:
        """Whether a heading names a role surely, or one that the cells below it suit."""
        if cells.count(heading) > FEW_VALUES * len(cells) + 1:
            return False
        cells = [cell for cell in cells if not is_blank(cell)]
        for role, surety in roles_of(heading).items():
            test = cell_test(role, self._options)
            is_sure = surety is Surety.EXACT or (surety is Surety.SURE and "_" not in role)
            are_shoes = role == "winner" and any(holds_many_winners(cells[:3], self._options.codes))
            is_suited = not test(heading) and sum(map(test, cells)) > MOST * len(cells)
            if is_sure or are_shoes or is_suited:
                return True
        return False

    def _evidence(self, headings: Sequence[str], first_below: int) -> int:
        below = self._rows[first_below : first_below + _ROWS_BELOW]
        columns = ([row[at] for _, row in below if at < len(row)] for at in range(len(headings)))
        return is_square(headings) + sum(
            folded(heading) in self._stated or self._heads(heading, cells)
            for heading, cells in zip(headings, columns, strict=True)
        )

    def _at(self, place: int) -> Iterator[_Headings]:
        """The ways in which that row could begin the headings."""
        (line, cells), below = self._rows[place], self._rows[place + 1 : place + 1 + _ROWS_BELOW]
        width, share = _usual_width(below)
        if not _could_be_headings(cells) or (len(cells) == 1 and width > 2):
            return
        # R and pandas print each row's number under no heading.
        if (width, share) == (len(cells) + 1, 1) and all(row[0].isdecimal() for _, row in below):
            yield _Headings((line,), self._evidence(["", *cells], place + 1), has_row_names=True)
        yield _Headings((line,), self._evidence(cells, place + 1))
        if below and below[0][0] == line + 1 and "" in cells and _could_be_headings(below[0][1]):
            merged = merged_headings(cells, below[0][1])
            yield _Headings((line, line + 1), self._evidence(merged, place + 2))

    def _unknown_words(self) -> _Headings:
        """A first row of words that we do not know, over rows with values."""
        (line, first), *below = self._rows[:4]
        is_data = any(
            _is_value(it) or read_winner(it, self._options.codes) is not None for it in first
        )
        are_values = all(len(row) == len(first) and any(map(_is_value, row)) for _, row in below)
        return _Headings((line,) if below and are_values and not is_data else ())

    def find(self) -> _Headings:
        places = range(min(len(self._rows), _MOST_TITLE_ROWS))
        found = (headings for place in places for headings in self._at(place))
        best = max(found, key=lambda headings: headings.evidence, default=_Headings())
        return self._unknown_words() if self._rows and not best.evidence else best


def guess_headings(rows: NumberedRows, layout: Layout, options: ReadingOptions) -> Layout:
    """With `headings`, which is empty where there are none."""
    if layout.headings is not None:
        return layout
    found = _HeadingFinder(rows, layout, options).find()
    return replace(layout, headings=found.lines, row_names=found.has_row_names or layout.row_names)


def _is_a_phrase(cell: str, options: ReadingOptions) -> bool:
    """As "outcome Banker" and "profit 20" are, and unlike anything that a table's cell holds."""
    has_words = bool(re.search(r"[^\W\d]{3}\S* \S", cell))
    return has_words and not read_cards(cell) and read_winner(cell, options.codes) is None


def _is_headed(rows: NumberedRows, separator: str, layout: Layout, options: ReadingOptions) -> bool:
    found = _HeadingFinder(rows, layout, options).find()
    if layout.headings or not found.lines:
        return bool(layout.headings)
    headings = dict(rows)[found.lines[0]]
    below = [row for row in rows if row[0] > found.lines[0]]
    if separator == WHOLE_LINE:
        are_bare = not any(re.search(r"[:=]|\d\D+\d", cells[0]) for _, cells in below[:10])
        return "winner" in roles_of(headings[0]) and len(headings[0].split()) < 3 and are_bare
    if separator in (SPACES, GAPS):  # any sentence splits there, so the rows must be alike
        width, share = _usual_width(below)
        are_alike = width == len(headings) + found.has_row_names and share > GOOD_FIT
        has_values = any(map(_is_value, headings)) and not is_square(headings)
        is_a_sentence = separator == SPACES and has_values
        return found.evidence > 0 and (are_alike or not below) and not is_a_sentence
    are_phrases = [_is_a_phrase(cell, options) for _, cells in below[:10] for cell in cells]
    if sum(are_phrases) > MOST * len(are_phrases):  # sentences have commas too
        return False
    are_split = [len(cells) > 1 for _, cells in below[:10]]
    return len(headings) > 1 and (not below or sum(are_split) > MOST * len(are_split))


def _are_bare_values(rows: NumberedRows, separator: str, options: ReadingOptions) -> bool:
    """Whether rows with no headings are a table. Printed text labels its values."""
    width, share = _usual_width(rows)
    usual = [cells for _, cells in rows if len(cells) == width]
    cells = {cell for row in usual for cell in row if not _is_value(cell) and not is_blank(cell)}
    words = {it for it in cells if read_winner(it, options.codes) is None and not read_cards(it)}
    if separator in (SPACES, GAPS):
        constants = [column[0] for column in zip(*usual, strict=True) if len({*column}) == 1]
        has_marks = any(re.search(r"(?i)[:=]|wins?|draws", cell) for cell in cells)
        has_labels = bool(words) or has_marks or any(map(roles_of, constants))
    else:
        has_labels = any(re.search(r"[:=]|[^\W\d]\W+\d|\d\W+[^\W\d]{3}", cell) for cell in words)
    # A first number is the shoe's, unless the user has said that it is a code for a winner.
    is_numbered = any(row[0].isdecimal() and row[0] not in options.codes for row in usual)
    bodies = (
        " ".join(row[1:] if is_numbered and row[0].isdecimal() else row) for row in usual[:10]
    )
    are_shoes = all(holds_many_winners(bodies, options.codes))
    are_codes = all(row[0].isdecimal() and row[0] in options.codes for row in usual)
    return (width > 1 or are_codes) and share > GOOD_FIT and not has_labels and not are_shoes


def _json_form(head: str, lines: Sequence[str]) -> Form | None:
    first = lines[0]
    opened, closed = sum(map(first.count, "[{")), sum(map(first.count, "]}"))
    is_whole = first.endswith(("}", "]")) and opened == closed
    if _JSON_START.match(head) and not (is_whole and len(lines) > 1):
        return Form.JSON
    are_objects = first.startswith('{"') or all(object_in(line) is not None for line in lines)
    return Form.JSON_LINES if are_objects else None


def _stated_form(layout: Layout) -> Form | None:
    if layout.form:
        return layout.form
    if layout.has_templates or layout.pattern is not None:
        return Form.PRINTED
    return Form.TABLE if layout.separator else None


def guess_form(opening: str, layout: Layout, options: ReadingOptions) -> Layout:
    """With `form`, and a table's `separator`. `opening` is the start of the text."""
    head = re.sub(TERMINAL_CODE, "", opening[:_HEAD_CHARACTERS])
    lines = head.split("\n")[:_HEAD_LINES]
    filled = [line.strip() for line in lines if line.strip()]
    if not filled:
        raise InputError("the file is empty; check that the simulator wrote to it")
    form = _stated_form(layout) or _json_form(head, filled)
    if form and (form is not Form.TABLE or layout.separator):
        return replace(layout, form=form)
    separators = [*separators_of(filled), WHOLE_LINE]
    rows = {it: trimmed(list(split_rows(lines, 1, it))) for it in separators}
    separator = next((it for it in rows if _is_headed(rows[it], it, layout, options)), None)
    objects = sum(object_in(line) is not None for line in filled)
    if not separator and not form and objects > SOME_JSON * len(filled):
        return replace(layout, form=Form.JSON_LINES)
    if not separator:
        separator = next((it for it in rows if _are_bare_values(rows[it], it, options)), None)
        if separator:  # any words above such rows are a title, and no header row
            layout = layout.over(Layout(headings=()))
    if form or any(name.isdecimal() for _, name in columns_read(layout)):
        separator = separator or next(iter(rows))
    return replace(layout, form=Form.TABLE if separator else Form.PRINTED, separator=separator)
