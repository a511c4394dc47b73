"""What a file reports of itself, held against what its rows come to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exact.basics.errors import InputError
from exact.logs.counts import Counts, combined
from exact.logs.ledger import Account
from exact.logs.options import ReadingOptions
from exact.logs.summaries import Summary

_A_SAMPLE = 0.2  # of the hands that a summary counts; so few are listed only to show some


@dataclass(frozen=True)
class Miscount:
    """The file's own tally covers its hands, but is not what they come to."""

    reported: Counts
    found: Counts


@dataclass(frozen=True)
class Reported:
    summary: Summary
    tables: Sequence[tuple[Account, Counts]]  # of counts
    accounts: Sequence[Account]
    options: ReadingOptions

    def _of_tables(self) -> Counts:
        counts, hands = combined([counts for _, counts in self.tables]), self.options.hands
        if hands not in (None, counts.hands):
            raise InputError(
                f"the counts add to {counts.hands:,}, not {hands:,}; leave out --hands"
            )
        stated = self.summary.counts
        if stated and all(each.counts != counts.counts for each in stated):
            self.tables[0][0].doubt(f"the rows come to {counts}, but the file reports {stated[0]}")
        return counts

    def counts(self) -> Counts | None:
        """For a file that lists no hands."""
        if self.tables:
            account, counts = self.tables[0][0], self._of_tables()
        elif found := self.summary.result(self.options.hands):
            account, counts = self.accounts[0], found
            account.input.kind, account.input.columns = f"{account.input.kind}: {counts.kind}", ""
        else:
            return None
        account.input.hands = counts.hands
        account.input.notes += [counts.note] if counts.note else []
        size = 0 if self.options.no_ties or counts.rounding else self.summary.size or 0
        if size > counts.hands:
            account.fall_short(size, counts.hands)
        return counts

    def against(self, found: Counts) -> Iterator[Counts | Miscount]:
        """For a file whose hands come to `found`: any more that it counts, or its miscount."""
        account = max(self.accounts, key=lambda each: each.input.hands)
        seen = found.hands + sum(each.unreadable for each in self.accounts)
        reports = [*self.summary.counts, *(counts for _, counts in self.tables)]
        if self.options.no_ties:
            reports = [replace(each, counts=(*each.counts[:2], 0)) for each in reports]
        largest = max(reports, key=lambda each: each.hands, default=found)
        if found.hands < _A_SAMPLE * largest.hands:
            pairs = zip(largest.counts, found.counts, strict=True)
            rest = Counts(tuple(max(whole - listed, 0) for whole, listed in pairs))
            account.input.hands, seen = account.input.hands + rest.hands, seen + rest.hands
            account.input.notes.append(
                f"{found.hands:,} hands are listed; a summary counts the rest"
            )
            yield rest
        covering = [each for each in reports if each.hands == seen == found.hands]
        if covering and all(each.counts != found.counts for each in covering):
            yield Miscount(covering[0], found)
        size = max(0 if self.options.no_ties else self.summary.size or 0, largest.hands)
        if size > seen:
            account.fall_short(size, seen)
