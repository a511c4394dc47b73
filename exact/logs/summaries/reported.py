"""What a file reports of itself, held against what its rows come to."""

from collections.abc import Sequence
from dataclasses import dataclass

from exact.logs.summaries.counts import Counts

# A log that lists fewer than this share of the hands that its summary counts only shows some.
A_SAMPLE = 0.2


@dataclass(frozen=True)
class Miscount:
    """The file's own tally covers its hands, but is not what they come to."""

    reported: Counts
    found: Counts


def miscount(reports: Sequence[Counts], found: Counts) -> Miscount | None:
    covering = [each for each in reports if each.hands == found.hands and not each.rounding]
    if covering and all(each.counts != found.counts for each in covering):
        return Miscount(covering[0], found)
    return None


def unlisted(reports: Sequence[Counts], found: Counts) -> Counts | None:
    """The hands that only a summary counts, where the log lists few of them or none."""
    largest = max(reports, key=lambda each: each.hands, default=found)
    if found.hands >= A_SAMPLE * largest.hands:
        return None
    pairs = zip(largest.counts, found.counts, strict=True)
    return Counts(tuple(max(whole - listed, 0) for whole, listed in pairs), largest.rounding)
