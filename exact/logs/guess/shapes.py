"""The shapes of line in a text. "Hand 1: Banker wins" and "Hand 7: Banker wins" share one."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import polars as pl

from exact.logs.guess.labels import Labeller, Line, roles_of_line, why_not_plain
from exact.logs.guess.tokens import RANK_NAMES, Token, TokenKind
from exact.logs.layout import Layout
from exact.logs.ledger import Question
from exact.logs.sources.records import Lines
from exact.rules.coups import SIDES

_MOST_SHAPES = 1000  # in one part of a file; lines of any further shape stay unaccounted for
_LETTERED_CARD = f"[shdc]?[ajqk]|[shdc]t|t[shdc]|[ajqk][shdc]|{RANK_NAMES}"
_VALUES = rf"(?i)(?:(?-u:\b)(?:{_LETTERED_CARD})(?-u:\b)|[0-9]+[shdc]?|[♠-♧◆◇]| of [a-z]+s)+"


@dataclass(frozen=True)
class Shape:
    """The lines that differ only in their cards and numbers. The first of them stands for all."""

    line: int
    text: str
    tokens: Line
    size: int  # how many lines have this shape
    is_constant: bool  # they are all the very same

    @property
    def given(self) -> frozenset[str]:
        """The roles that its labels give."""
        return roles_of_line(self.tokens)

    def without_roles(self, but: Collection[str] = ()) -> "Shape":
        keeps_labels = any(role.startswith(SIDES) for role in but)
        bare = [
            it if it.role in but or (it.is_label and keeps_labels) else Token(it.kind, it.text)
            for it in self.tokens
        ]
        return replace(self, tokens=bare)

    def question(self, problem: str = "") -> Question:
        return Question.at(self.line, self.text, problem or why_not_plain(self.tokens))


def shapes_of(lines: Lines, layout: Layout) -> list[Shape]:
    """In the order of their first lines."""
    labeller, text = Labeller(layout.outcome_of_code), pl.col("text")
    frame = pl.DataFrame({"line": lines.numbers, "text": lines.texts})
    groups = frame.group_by(shape=text.str.replace_all(_VALUES, "0"), maintain_order=True)
    found = groups.agg(pl.first("line", "text"), pl.len(), alike=text.n_unique() == 1)
    shapes = []
    for _, line, first, size, are_alike in found.head(_MOST_SHAPES).iter_rows():
        shape = Shape(line, first, labeller.labelled(first), size, are_alike and size > 1)
        outcomes = {it.text.lower() for it in shape.tokens if it.kind is TokenKind.OUTCOME}
        is_a_menu = shape.is_constant and len(outcomes) > 1  # or a heading, like "P B Won"
        shapes.append(shape.without_roles() if is_a_menu else shape)
    return shapes
