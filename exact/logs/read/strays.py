"""Lines that are no part of a hand. They mark a shuffle, report figures, or are skipped."""

from collections import Counter, deque
from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs.layout import Layout
from exact.logs.sources.printed import matcher_of
from exact.logs.sources.records import Lines
from exact.logs.templates import NO_MATCH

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
    names = [f"lines like {quoted(template)}" for template in (*shuffles, *skip)]
    skipped = Counter(dict(zip(names, sizes, strict=False))) + Counter(
        {"blank lines": int(is_blank.sum())}
    )
    is_shuffle = (places != NO_MATCH) & (places < len(shuffles))
    return Sorted(
        is_blank | (places != NO_MATCH),
        lines.numbers[is_shuffle],
        skipped,
        lines.where(places >= len(shuffles) + len(skip)),
    )


class Reports:
    """One table's lines that may hold figures. Only the last are kept."""

    def __init__(self) -> None:
        self.lines: deque[tuple[int, str]] = deque(maxlen=MAX_REPORTED_LINES)
        self.size = 0

    def add(self, lines: Lines) -> None:
        self.lines += lines.where(np.arange(len(lines)) >= len(lines) - MAX_REPORTED_LINES)
        self.size += len(lines)
