"""The account of a log: every row is used, unreadable, or ignored by name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import quoted

MAX_EXAMPLES = 3
_MOST_KINDS_NAMED = 60


@dataclass(frozen=True)
class Example:
    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Ignored:
    """`count` is of rows, or of a column's filled cells."""

    file: str
    what: str
    count: int


class Bearing(Enum):
    """The findings that a doubt could account for. Every doubt withholds "consistent"."""

    NOTHING = "nothing"  # it could hide a fault, but not cause a finding
    MONEY = "money"  # findings on payouts, wagers and claims
    RATES = "rates"  # findings on frequencies, order, shoes, tallies and claims
    EVERYTHING = "everything"


@dataclass(frozen=True)
class Doubt:
    """Something in a log that its layout does not account for. `text` includes the remedy."""

    text: str
    bearing: Bearing = Bearing.NOTHING
    examples: tuple[Example, ...] = ()  # the lines in question


@dataclass(frozen=True)
class FirstHand:
    line: int
    source: str
    understood: str


@dataclass
class Input:
    """How one table of a file was read. Its rows are used, unreadable, or skipped."""

    file: str
    kind: str
    columns: str = ""
    notes: list[str] = field(default_factory=list)
    hands: int = 0
    skipped_lines: int = 0
    sha256: str | None = None
    rows: int = 0
    used_rows: int = 0
    unreadable_rows: int = 0
    first_hand: FirstHand | None = None


def ignore_option(name: str) -> str:
    return f"--ignore {name if name.replace('_', '').isalnum() else quoted(name, 200)}"


class Account:
    """One table's page of the ledger. `name` is what --ignore calls it, where it has one."""

    def __init__(self, file: str, kind: str, name: str = "", title: str = "") -> None:
        self.input, self.name, self.title = Input(file, kind), name, title
        self.is_printed = False  # text that was parsed as prose, and not split into cells
        self.unreadable = 0  # records
        self.examples: list[Example] = []  # of unreadable rows
        self.doubts: dict[str, None] = {}  # why the log cannot be called consistent
        self.unlisted_hands = 0  # that it reports, but neither lists nor counts
        self._ignored: dict[str, int] = {}

    def receive(self, rows: int) -> None:
        self.input.rows += rows

    def use(self, rows: int) -> None:
        self.input.used_rows += rows

    def skip(self, what: str, rows: int) -> None:
        self.input.skipped_lines += rows
        is_listed = what in self._ignored or len(self._ignored) < _MOST_KINDS_NAMED
        self.leave(what if is_listed else "other kinds of line", rows)

    def leave(self, what: str, count: int) -> None:
        """Name something unused that is not a row: a column, or a kind of wager."""
        if count:
            self._ignored[what] = self._ignored.get(what, 0) + count

    def cannot_read(
        self, rows: Array, example: Callable[[int], tuple[int, str]], lines: int | None = None
    ) -> None:
        """`example` gives a row's line and its trouble. A printed hand may take several `lines`."""
        self.unreadable += len(rows)
        self.input.unreadable_rows += len(rows) if lines is None else lines
        for row in rows[:MAX_EXAMPLES].tolist():
            self.examples.append(Example(self.input.file, *example(row)))
        self.examples = sorted(self.examples, key=lambda each: each.line)[:MAX_EXAMPLES]

    def take_back(self, lines: Array, trouble: str) -> None:
        """Rows that were entered as used, and turn out to be unreadable."""
        self.input.used_rows -= len(lines)
        self.cannot_read(np.arange(len(lines)), lambda row: (int(lines[row]), trouble))

    def start_again(self, what: str) -> None:
        """What was entered as hands is to be skipped as something else."""
        self.skip(what, self.input.used_rows + self.input.unreadable_rows)
        self.input.used_rows = self.input.unreadable_rows = self.input.hands = self.unreadable = 0
        self.input.first_hand, self.examples = None, []

    def doubt(self, reason: str) -> None:
        self.doubts[reason] = None

    def doubt_unread(self, what: str, holds: str, name: str, remedy: str = "") -> None:
        remedies = ", or ".join(
            filter(None, [remedy, f"give {ignore_option(name)} to leave it out"])
        )
        self.doubt(f"{self.placed(what)} holds {holds} that were not read ({remedies})")

    def fall_short(self, reported: int, found: int) -> None:
        """The log reports more hands than it shows."""
        self.unlisted_hands += reported - found
        self.doubt(f"the log reports {reported:,} hands, but accounts for only {found:,}")

    def placed(self, what: str) -> str:
        return f"{what} of {self.title}" if self.title and self.title not in what else what

    @property
    def ignored(self) -> Iterator[Ignored]:
        for what, count in self._ignored.items():
            yield Ignored(self.input.file, self.placed(what), count)


@dataclass
class Ledger:
    accounts: list[Account] = field(default_factory=list)

    def open(self, file: str, kind: str, name: str = "", title: str = "") -> Account:
        self.accounts.append(Account(file, kind, name, title))
        return self.accounts[-1]

    @property
    def inputs(self) -> list[Input]:
        """The tables that something was read from."""
        inputs = (account.input for account in self.accounts)
        return [each for each in inputs if each.used_rows or each.hands or each.unreadable_rows]

    @property
    def unreadable(self) -> int:
        return sum(account.unreadable for account in self.accounts)

    @property
    def missing_hands(self) -> int:
        """Hands that were dealt, and that might have been anything."""
        return self.unreadable + sum(account.unlisted_hands for account in self.accounts)

    @property
    def examples(self) -> list[Example]:
        return [each for account in self.accounts for each in account.examples][:MAX_EXAMPLES]

    @property
    def ignored(self) -> list[Ignored]:
        return [each for account in self.accounts for each in account.ignored]

    @property
    def doubts(self) -> list[Doubt]:
        texts = dict.fromkeys(doubt for account in self.accounts for doubt in account.doubts)
        return [Doubt(text) for text in texts]
