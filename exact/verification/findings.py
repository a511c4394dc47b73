"""What is wrong with a log, grouped by the rule broken."""

from collections.abc import Callable
from dataclasses import dataclass, field

from exact.basics.arrays import Array
from exact.logs.ledger import MAX_EXAMPLES, Example

FINDING_KINDS = (
    "card",
    "draw",
    "total",
    "winner",
    "shoe",
    "payout",
    "frequency",
    "sequence",
    "claim",
    "unreadable",
)
STACK = "stack"  # the rule that a hand is the one that its stack gives
UNREADABLE_ROW, _CUT_ROW = "unreadable-row", "unreadable-last-row"
_CUT_SHORT = (
    "the file ends in this row, which may have been cut short; if it is whole, add a line break"
)


@dataclass
class Finding:
    """One rule that was broken. `message` states the fault, and `examples` are the first few."""

    kind: str
    rule: str
    message: str
    count: int = 0
    examples: list[Example] = field(default_factory=list)
    file: str | None = None  # of its first line; for a rate, the log's if there is only one

    @property
    def first_line(self) -> int | None:
        return self.examples[0].line if self.examples else None


class Findings:
    def __init__(self) -> None:
        self._by_rule: dict[str, Finding] = {}

    def of(self, kind: str, rule: str, message: str) -> Finding:
        return self._by_rule.setdefault(rule, Finding(kind, rule, message))

    def add(
        self, kind: str, rule: str, message: str, rows: Array, example: Callable[[int], Example]
    ) -> None:
        """Count `rows` under a rule, and describe only the first few."""
        if len(rows):
            finding = self.of(kind, rule, message)
            finding.count += len(rows)
            finding.file = finding.file or example(int(rows[0])).file
            finding.examples += map(example, rows[: MAX_EXAMPLES - len(finding.examples)].tolist())

    def add_cut_rows(self, rows: Array, example: Callable[[int, str], Example]) -> None:
        """Faulty rows that end their files, where the fault may be that the writer was stopped."""
        message = "a last row seems cut short, and was not checked"
        self.add("unreadable", _CUT_ROW, message, rows, lambda row: example(row, _CUT_SHORT))

    @property
    def cut_rows(self) -> int:
        return self._by_rule[_CUT_ROW].count if _CUT_ROW in self._by_rule else 0

    def listed(self) -> list[Finding]:
        found = self._by_rule.values()
        return sorted(
            found, key=lambda each: (FINDING_KINDS.index(each.kind), each.first_line or 0)
        )
