"""The account of a log: every row is used, unreadable, or ignored by name."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option

MAX_EXAMPLES = 3
HEADINGS = "headings"  # rows that are counted as skipped, though they were not ignored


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


class Question(InputError):
    """A refusal that a layout could settle. It states no count and no verdict."""

    lines: tuple[tuple[int, str], ...] = ()  # that it is about, by number

    @classmethod
    def at(cls, line: int, text: str, problem: str) -> "Question":
        question = cls(f"line {line}, {quoted(text, 100)}, {problem}")
        question.lines = ((line, text),)
        return question

    def about(self, title: str, name: str) -> "Question":
        """For one of a file's several tables."""
        if not title:
            return self
        return Question(f"{title}: ", *self.args, "; or give ", Option("ignore", name))


@dataclass(frozen=True)
class Doubt:
    """Something that was not checked, and so bars a pass. `text` includes the remedy."""

    text: str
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


@dataclass
class Entries:
    """What became of some rows of a table."""

    used: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # rows, by what they are
    unreadable: int = 0  # hands, or stray rows
    unreadable_rows: int = 0  # a printed hand may take several
    troubles: list[tuple[int, str]] = field(default_factory=list)  # some of their lines, and why
    unused_cells: Counter[str] = field(default_factory=Counter)  # by column
    hands: int = 0
    unlisted_hands: int = 0  # that the log reports, but neither lists nor counts
    first_hand: FirstHand | None = None

    def __add__(self, later: "Entries") -> "Entries":
        return Entries(
            self.used + later.used,
            self.skipped + later.skipped,
            self.unreadable + later.unreadable,
            self.unreadable_rows + later.unreadable_rows,
            sorted(self.troubles + later.troubles)[:MAX_EXAMPLES],
            self.unused_cells + later.unused_cells,
            self.hands + later.hands,
            self.unlisted_hands + later.unlisted_hands,
            self.first_hand or later.first_hand,
        )


class Account:
    """One table's page of the ledger. `title` names the table, where its file has several."""

    def __init__(self, file: str, kind: str, title: str = "") -> None:
        self.input, self.title, self.entries = Input(file, kind), title, Entries()

    def enter(self, entries: Entries) -> None:
        self.entries = total = self.entries + entries
        record = self.input
        record.used_rows, record.unreadable_rows = total.used, total.unreadable_rows
        record.skipped_lines = total.skipped.total()
        record.rows = record.used_rows + record.unreadable_rows + record.skipped_lines
        record.hands, record.first_hand = total.hands, total.first_hand

    @property
    def examples(self) -> tuple[Example, ...]:
        """Of its unreadable rows."""
        return tuple(Example(self.input.file, *each) for each in self.entries.troubles)

    @property
    def ignored(self) -> Iterator[Ignored]:
        for what, count in [
            *sorted(self.entries.skipped.items()),
            *self.entries.unused_cells.items(),
        ]:
            place = f" of {self.title}" if self.title and self.title != what else ""
            if what != HEADINGS:
                yield Ignored(self.input.file, what + place, count)


@dataclass
class Ledger:
    accounts: list[Account] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def open(self, file: str, kind: str, title: str = "") -> Account:
        self.accounts.append(Account(file, kind, title))
        return self.accounts[-1]

    @property
    def inputs(self) -> list[Input]:
        """The tables that something was read from."""
        inputs = (account.input for account in self.accounts)
        return [each for each in inputs if each.used_rows or each.hands or each.unreadable_rows]

    @property
    def unreadable(self) -> int:
        return sum(account.entries.unreadable for account in self.accounts)

    @property
    def missing_hands(self) -> int:
        """Hands that were dealt, and that might have been anything."""
        return self.unreadable + sum(account.entries.unlisted_hands for account in self.accounts)

    @property
    def examples(self) -> list[Example]:
        return [each for account in self.accounts for each in account.examples][:MAX_EXAMPLES]

    @property
    def ignored(self) -> list[Ignored]:
        return [each for account in self.accounts for each in account.ignored]
