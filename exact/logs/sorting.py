"""Rows that did not read as hands: each is a damaged hand, or something else by name."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs import strays
from exact.logs.choosing.sample import Sample
from exact.logs.fields import Fields
from exact.logs.headings import COUNT_ROLES, roles_of, words_of
from exact.logs.reading import Reading
from exact.logs.spellings import OUTCOME_OF_WORD, folded, split_words
from exact.logs.summaries import Tallies

_EVENT, _FOOTER = "records that are not hands", "lines after the last hand"
_LABELLED = re.compile(r"[^\W\d][^\d]*?[:=\t,;| ]\W*\d")
_PROSE = re.compile(r"\b(?![bpt]+\b)[^\W\d_]{2,}\W+(?:\d\S*\W+)?(?![bpt]+\b)[^\W\d_]{2,}")
_SENTENCE = re.compile(r"(?:[^\W\d_]{2,} ){3}\D*")


class Sorter:
    def __init__(self, reading: Reading, sample: Sample, tallies: Tallies) -> None:
        self._reading, self._tallies = reading, tallies
        self._account, self._has_events = sample.table.account, sample.table.has_events
        rows = zip(*sample.cells.values(), strict=True)
        self._usual_width = Counter(sum(map(bool, row)) for row in rows).most_common(1)[0][0]
        self._marks = strays.ShoeMarks()
        # Odd lines that are damaged rows if a hand follows them, and a footer if none does.
        self._waiting: list[tuple[int, str]] = []
        self._has_seen_a_hand = False

    def _is_a_hand(self, named: Mapping[str, str]) -> bool:
        """Beside a count of ties, "player" and "banker" are counts too."""
        filled = [name for name in self._reading.result_fields if named.get(name)]
        if any("tie_count" in roles_of(name) for name, cell in named.items() if cell):
            filled = [name for name in filled if not roles_of(name).keys() & COUNT_ROLES]
        return bool(filled)

    def _kind(self, named: Mapping[str, str], text: str, has_result: bool) -> str | None:
        """None for a damaged hand."""
        cells = [cell for cell in named.values() if cell]
        if self._has_events:
            return None if self._is_a_hand(named) else _EVENT
        if kind := strays.plain_kind(text):
            return kind
        if all(folded(cell) == folded(name.rstrip("_")) for name, cell in named.items() if cell):
            return strays.HEADINGS
        is_narrow = (
            len(cells) < max(self._usual_width - 1, 2) or len(cells) == 2 < self._usual_width
        )
        if strays.is_comment(cells[0]) and (is_narrow or not has_result):
            return "comments"
        if strays.shows_cards(text):
            return None
        if strays.is_sum_label(cells[0]):
            return strays.SUM_ROW
        if strays.is_trouble(text):
            return None
        if not has_result and (strays.is_new_shoe(text) or strays.shoe_number(text)):
            return strays.NOTICE
        words = split_words(folded(text[:300]))
        if _LABELLED.match(text.lstrip("\"' -*")) and (is_narrow or self._usual_width == 2):
            is_cut_short = has_result and len(cells) > 1 and len(cells[1]) == 1
            names_outcome = any(word in OUTCOME_OF_WORD for word in words)
            has_label = re.search("[:=]", text) or (len(cells) == 2 and " " in cells[0])
            if not is_cut_short and (names_outcome or has_label):
                return strays.TALLY
        is_a_title = len(cells) < self._usual_width and len(words_of(cells[0])) > 2
        if has_result:
            return None
        if not (is_narrow or is_a_title):
            # Split at its spaces, a sentence can be as wide as a hand.
            return _FOOTER if _SENTENCE.fullmatch(text) else None
        is_prose = _PROSE.search(folded(text[:300]))
        return f"lines like {quoted(strays.line_name(text))}" if is_prose else _FOOTER

    def sort(
        self, fields: Fields, bad: Mapping[str, Array], has_result: Array
    ) -> tuple[Array, Array]:
        """Enter the rows with a bad cell in the account. Returns the good rows, and shoes' marks.

        `has_result` is true where some field of the hand could be read.
        """
        failed: Array = np.logical_or.reduce(list(bad.values()))
        marks, good = np.zeros(len(fields), dtype=bool), np.flatnonzero(~failed)
        if len(good):
            self._settle_waiting()
        if not failed.any():
            self._has_seen_a_hand = True
            return ~failed, marks
        names = list(fields.columns)
        frame = pl.DataFrame({str(at): fields.columns[name] for at, name in enumerate(names)})
        frame = frame.filter(failed).select(pl.all().fill_null("").str.strip_chars())
        is_blank = frame.select(pl.all_horizontal(pl.all() == "")).to_series().to_numpy()
        rows, damaged = np.flatnonzero(failed), []
        if fields.damage is not None:
            is_blank = is_blank & ~fields.damage[rows]
        self._account.skip(
            _EVENT if self._has_events else strays.BLANK, fields.size(rows[is_blank])
        )
        for row, cells in zip(
            rows[~is_blank].tolist(), frame.filter(~is_blank).iter_rows(), strict=True
        ):
            named = dict(zip(names, cells, strict=True))
            text = fields.text(row) if fields.source else _joined(named, self._has_events)
            is_spoilt = fields.damage is not None and fields.damage[row]
            kind = None if is_spoilt else self._kind(named, text, has_result[row])
            if kind == _FOOTER and len(good) and row < good[-1]:
                kind = None if self._has_seen_a_hand or row > good[0] else "lines before the hands"
            if kind is None:
                damaged.append(row)
            elif kind == _FOOTER:
                self._waiting.append((int(fields.lines[row]), f"cannot read {quoted(text)}"))
            else:
                self._skip(kind, named, text, fields.size(np.array([row])))
                marks[row] = kind in (strays.NOTICE, _EVENT, "comments") and self._marks(text)
        self._has_seen_a_hand |= bool(len(good))
        self._account.cannot_read(
            np.array(damaged, int),
            lambda row: self._trouble(fields, bad, row),
            fields.size(np.array(damaged, int)),
        )
        return ~failed, marks

    def _skip(self, kind: str, named: Mapping[str, str], text: str, lines: int) -> None:
        self._account.skip(kind, lines)
        if kind != _EVENT:
            self._tallies.add_line(text)
            return
        self._tallies.add_record(named)
        for wager in self._reading.wagers:
            for name in (it for it in (wager.stake, wager.payout) if it and named.get(it)):
                self._account.doubt_unread("a record that is no hand", "wagers", name)

    def _trouble(self, fields: Fields, bad: Mapping[str, Array], row: int) -> tuple[int, str]:
        role = next(role for role, mask in bad.items() if mask[row])
        name = self._reading.columns.get(role)
        cell = name and (self._reading.cells(fields, name)[row] or "").strip()
        if cell:
            text = f"cannot read {quoted(cell)} as {role}"
        else:
            text = f"{role} is missing from" if name else "cannot read"
            text += f" {quoted(fields.text(row))}"
        remedy = "; name the file's --encoding" if "\ufffd" in text else ""
        return int(fields.lines[row]), text + remedy

    def _settle_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        self._account.cannot_read(np.arange(len(waiting)), waiting.__getitem__)

    def finish(self) -> None:
        self._account.skip(_FOOTER, len(self._waiting))
        self._waiting = []


def _joined(named: Mapping[str, str], with_names: bool) -> str:
    return "\t".join(
        f"{name} {cell}" if with_names else cell for name, cell in named.items() if cell
    )
