"""The shapes of line in a text. "Hand 1: Banker wins" and "Hand 7: Banker wins" share one."""

from dataclasses import dataclass

import polars as pl

from exact.basics.arrays import Array
from exact.logs.guess.labels import Labeller, Line, roles_of_line, why_not_plain
from exact.logs.guess.sample import FEWEST_ROWS
from exact.logs.guess.tokens import RANK_NAMES, TokenKind
from exact.logs.layout import Layout
from exact.logs.ledger import Question
from exact.logs.sources.records import Lines

_MOST_SHAPES = 1000  # in one part of a file; lines of any further shape stay unaccounted for
_LETTERED_CARD = f"[shdc]?[ajqk]|[shdc]t|t[shdc]|[ajqk][shdc]|{RANK_NAMES}"
_VALUES = rf"(?i)(?:(?-u:\b)(?:{_LETTERED_CARD})(?-u:\b)|[0-9]+[shdc]?|[♠-♧◆◇]| of [a-z]+s)+"


@dataclass(frozen=True, eq=False)
class Shape:
    """The lines that differ only in their cards and numbers. The first of them stands for all."""

    lines: Array  # their numbers
    text: str
    tokens: Line
    is_constant: bool  # there are several, and they are all the very same

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def given(self) -> frozenset[str]:
        """The roles that its labels give."""
        return roles_of_line(self.tokens)

    def is_a_prompt(self, hands: int) -> bool:
        """The very same in every hand, as "Player or Banker?" is. "10 on Banker" is a wager."""
        outcomes = sum(token.kind is TokenKind.OUTCOME for token in self.tokens)
        names_no_choice = outcomes > 1 or len(self.tokens) == 1
        return self.is_constant and len(self) >= max(hands, FEWEST_ROWS) and names_no_choice

    def is_between(self, first: float, last: float) -> bool:
        return bool(((self.lines > first) & (self.lines < last)).any())

    def question(self, problem: str = "") -> Question:
        return Question.at(int(self.lines[0]), self.text, problem or why_not_plain(self.tokens))


def shapes_of(lines: Lines, layout: Layout) -> list[Shape]:
    """In the order of their first lines."""
    labeller, text = Labeller(layout.outcome_of_code), pl.col("text")
    frame = pl.DataFrame({"line": lines.numbers, "text": lines.texts})
    groups = frame.group_by(shape=text.str.replace_all(_VALUES, "0"), maintain_order=True)
    found = groups.agg("line", text.first(), alike=text.n_unique() == 1).head(_MOST_SHAPES)
    return [
        Shape(numbers.to_numpy(), first, labeller.labelled(first), are_alike and len(numbers) > 1)
        for numbers, first, are_alike in zip(*found.drop("shape"), strict=True)
    ]
