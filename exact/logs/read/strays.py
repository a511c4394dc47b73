"""Lines that are no part of a hand. They mark a shuffle, report figures, or are skipped."""

from collections import Counter, deque
from dataclasses import dataclass, replace

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs.layout import Layout
from exact.logs.ledger import MAX_EXAMPLES, Account, Entries
from exact.logs.read.entries import cannot_read
from exact.logs.sources.printed import STARTS, matcher_of
from exact.logs.sources.records import Lines, Records
from exact.logs.templates import NO_MATCH, tidied

MAX_REPORTED_LINES = 200_000


@dataclass(frozen=True, eq=False)
class Sorted:
    """Which lines were set aside, and as what."""

    is_aside: Array
    shuffles: Array  # line numbers
    skipped: Counter[str]
    reports: Lines


def sort_lines(lines: Lines, layout: Layout) -> Sorted:
    shuffles, reports, skip = layout.shuffles or (), layout.reports or (), layout.skip or ()
    # What the user skips is left out, even where a guessed template would have read it.
    templates = (*shuffles, *skip, *reports)
    is_blank = ~lines.texts.str.contains(r"[^\s,;]").to_numpy()
    places = np.where(is_blank, NO_MATCH, matcher_of(layout).first_match(lines.texts, templates))
    sizes = np.bincount(places[places != NO_MATCH], minlength=len(templates)).tolist()
    skipped = Counter({"blank lines": int(is_blank.sum())})
    for place, template in enumerate((*shuffles, *skip)):
        what = "lines that only mark a new shoe," if place < len(shuffles) else "lines"
        skipped[f"{what} like {quoted(template)}"] += sizes[place]
    is_shuffle = (places != NO_MATCH) & (places < len(shuffles))
    return Sorted(
        is_blank | (places != NO_MATCH),
        lines.numbers[is_shuffle],
        skipped,
        lines.where(places >= len(shuffles) + len(skip)),
    )


class Stops:
    """The hands end at a line in `stops`. They begin again only at a line that matches `starts`."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._has_stopped = layout, False

    def split(self, records: Records) -> tuple[Records, Lines]:
        """One part's records and strays that come before a stop, and its lines after one."""
        every = records.strays + records.as_lines(np.ones(len(records), bool))
        every = Lines(every.numbers, tidied(every.texts))
        places = matcher_of(self._layout).first_match(every.texts, self._layout.stops or ())
        is_stop = places != NO_MATCH
        starts = records.lines[records.column(STARTS).is_not_null().to_numpy()]
        is_mark = is_stop | np.isin(every.numbers, starts)
        states = np.append(self._has_stopped, is_stop[is_mark])
        self._has_stopped, later = states[-1], every.where(states[np.cumsum(is_mark)])
        strays = records.strays.where(~np.isin(records.strays.numbers, later.numbers))
        return replace(records.where(~np.isin(records.lines, later.numbers)), strays=strays), later


class Strays:
    """Where one table's stray lines go. Of those that may hold figures, only the last are kept."""

    def __init__(self, account: Account, layout: Layout) -> None:
        self._account, self._layout = account, layout
        self.shuffles = np.zeros(0, np.int64)  # line numbers
        self.reports: deque[tuple[int, str]] = deque(maxlen=MAX_REPORTED_LINES)
        self.reported = 0  # lines

    def report(self, lines: Lines) -> None:
        self.reports += lines.where(np.arange(len(lines)) >= len(lines) - MAX_REPORTED_LINES)
        self.reported += len(lines)

    def set_aside(self, lines: Lines, layout: Layout) -> Array:
        """Enters the lines that the layout's templates set aside, and gives which they are."""
        if not len(lines):
            return np.zeros(0, bool)
        found = sort_lines(lines, layout)
        self.shuffles = np.union1d(self.shuffles, found.shuffles)
        self.report(found.reports)
        self._account.enter(Entries(skipped=found.skipped))
        return found.is_aside

    def _why_unreadable(self, text: str) -> str:
        layout = self._layout
        if not layout.has_templates:
            return f"{quoted(text, 100)} is not a hand; to leave it out, list it under `skip`"
        templates = (*(layout.lines or ()), *(layout.ends or ()), layout.starts or "")
        if not (misfit := matcher_of(layout).misfit(text, templates)):
            return (
                f"no template matches {quoted(text, 100)}; add one to `lines`, `shuffles` or `skip`"
            )
        role, cell = misfit
        return cannot_read(cell, role)

    def enter_unreadable(self, lines: Lines) -> None:
        firsts = lines.head(MAX_EXAMPLES)
        troubles = [(line, self._why_unreadable(text)) for line, text in firsts]
        size = len(lines)
        self._account.enter(Entries(unreadable=size, unreadable_rows=size, troubles=troubles))
