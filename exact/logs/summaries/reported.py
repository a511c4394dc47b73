"""A tally that a file reports of itself, where it is not what the file's hands come to."""

from dataclasses import dataclass

from exact.logs.summaries.counts import Counts


@dataclass(frozen=True)
class Miscount:
    reported: Counts
    found: Counts
