"""Lines that no template of a hand matches. Only one with no card or result in it is set aside."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from exact.basics.arrays import Array
from exact.logs import roles
from exact.logs.guess.headings import roles_of
from exact.logs.guess.labels import ANNOUNCING, TROUBLE_WORDS, WAGER_WORDS, unlabelled
from exact.logs.guess.shapes import Shape, shapes_of
from exact.logs.guess.tokens import TokenKind, template_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Form, RowKind
from exact.logs.sources.printed import matcher_of
from exact.logs.sources.records import Lines
from exact.logs.templates import MAX_TEMPLATES, NO_MATCH, literal
from exact.logs.words import OUTCOME_OF_WORD, WIN_WORDS, has_any, listed, one_of, words_of

KEYS = ("shuffles", "reports", "skip")
_SHUFFLE, _SHUFFLE_TO_COME = listed("lines.shuffle"), listed("lines.shuffle_to_come")
_NEW_SHOE = r"\b(new|fresh|next) (shoe|deck)|(^\W*shoe\W*|\bshoe )(no\.? ?|number |#)?\d+\W*$"
_HANDS_WORDS = listed("summaries.hands")
_TALLY_WORDS = {*OUTCOME_OF_WORD} | WIN_WORDS | _HANDS_WORDS | listed("summaries.beside_wins")
_OF_A_HAND = {"winner", *roles.HAND_ROLES, *roles.ADDED_CARD_ROLES}


@dataclass(frozen=True)
class Remark(Shape):
    is_among: bool  # there are hands before it and after it

    @classmethod
    def of(cls, shape: Shape, is_among: bool) -> "Remark":
        return cls(**vars(shape), is_among=is_among)

    @property
    def is_a_tally(self) -> bool:
        """As "Banker: 38" is, and "Banker draws 8" is not."""
        words = {word for word in words_of(self.text) if not word.isdecimal()}
        has_figures = any(token.is_number for token in self.tokens)
        return has_figures and words <= _TALLY_WORDS and not words.isdisjoint(OUTCOME_OF_WORD)

    @property
    def is_a_shuffle(self) -> bool:
        is_notice = has_any(self.text, _SHUFFLE) or re.search(_NEW_SHOE, self.text, re.I)
        is_more = has_any(self.text, TROUBLE_WORDS) or self.given & _OF_A_HAND
        return bool(is_notice and not is_more)

    def template(self, layout: Layout) -> str:
        """Records often hold names and ids, so one is known by how it starts."""
        start = re.match(r"[^\W\d]+: [^\W\d]+, ", self.text)
        if start and layout.form is not Form.PRINTED and not self.is_a_shuffle:
            return literal(start[0]) + "{}"
        bare = self.without_roles().tokens
        return template_of(bare, (TokenKind.CARDS, TokenKind.CARD) if self.is_a_shuffle else ())


def _may_be_printed_result(remark: Remark, layout: Layout) -> bool:
    """Among printed hands, so may any outcome, card, small number or word of a wager."""
    if layout.row is RowKind.SHOE and remark.is_a_tally:
        return False
    if layout.columns.keys() == {"winner"} and layout.row is not RowKind.SHOE:
        return bool(words_of(remark.text))  # winners alone among other prose prove nothing
    has_values = remark.given - {"shoe"} or unlabelled(remark.tokens)
    return bool(has_values) or has_any(remark.text, WAGER_WORDS | ANNOUNCING)


def _may_be_a_row(remark: Remark, separator: str) -> bool:
    """Among a table's rows, only comments, titles and tallies are harmless."""
    text, words = remark.text, words_of(remark.text)
    is_comment = text.startswith(("# ", "//", "```")) or not words
    is_a_title = text[0].isalpha() and len(words) > 1 and separator not in text.strip(separator)
    counts_hands = re.search(r"\d", text) and has_any(text, {*OUTCOME_OF_WORD, *_HANDS_WORDS})
    is_numbered = text[0].isdecimal() and separator in text
    return is_numbered or (remark.is_among and not (is_comment or is_a_title or counts_hands))


def _may_be_a_hand(remark: Remark, layout: Layout, has_events: bool) -> bool:
    given = remark.given
    if any(token.is_surely_a_hand for token in remark.tokens):
        return True
    if layout.pattern is not None:
        return False
    if has_any(remark.text, TROUBLE_WORDS) or re.search(r"""\{["']""", remark.text):
        return True
    if layout.form is Form.PRINTED:
        is_a_result = bool(given & _OF_A_HAND)
        return is_a_result or (remark.is_among and _may_be_printed_result(remark, layout))
    is_numbered = "coup" in given and has_any(remark.text, listed("headings.coup"))
    has_totals = given >= {*roles.TOTAL_ROLES} and not has_any(remark.text, {"tie", "ties"})
    if remark.text.startswith("{") or (
        remark.is_among and (given & _OF_A_HAND or has_totals or is_numbered)
    ):
        return True
    return not has_events and _may_be_a_row(remark, layout.separator or ", ")


def key_for(remark: Remark, layout: Layout, has_events: bool = True) -> str | None:
    """The list of templates that such a line belongs in. None if it may be part of a hand."""
    if remark.is_a_shuffle:
        is_done = remark.is_among and not has_any(remark.text, _SHUFFLE_TO_COME)
        return "shuffles" if is_done and not layout.has("shoe") else "skip"
    if _may_be_a_hand(remark, layout, has_events):
        return None
    may_hold_figures = remark.is_a_tally or (words_of(remark.text) and not remark.is_among)
    return "reports" if may_hold_figures else "skip"


def with_template(layout: Layout, key: str, template: str) -> Layout:
    known = getattr(layout, key) or ()
    if template in known or len(known) == MAX_TEMPLATES:
        return layout
    return replace(layout, **{key: (*known, template)})  # type: ignore[arg-type]


class RemarkGuess:
    """Templates for one table's stray lines, a part at a time. Only the `keys` are added to."""

    def __init__(self, layout: Layout, keys: tuple[str, ...], has_events: bool) -> None:
        self.layout, self._keys, self._has_events = layout, keys, has_events
        self._first_hand = np.inf

    def _remarks(self, strays: Lines, hands: Array, is_last: bool) -> Iterator[Remark]:
        """`hands` are the first and last lines of the hands in the same part."""
        self._first_hand = min([self._first_hand, *hands[:1]])
        last_hand = max([0, *hands[-1:]]) if is_last else np.inf
        are_among = (strays.numbers > self._first_hand) & (strays.numbers < last_hand)
        for is_among in (True, False) if self._keys and len(strays) else ():
            for shape in shapes_of(strays.where(are_among == is_among), self.layout):
                yield Remark.of(shape, is_among)

    def add_shuffles(self, strays: Lines, hands: Array, is_last: bool) -> None:
        """Before any hand is read, since a notice says which shoe the hands after it are from."""
        are_notices = strays.texts.str.contains(f"(?i){one_of(_SHUFFLE)}|shoe|deck").to_numpy()
        for remark in self._remarks(strays.where(are_notices), hands, is_last):
            if "shuffles" in self._keys and key_for(remark, self.layout) == "shuffles":
                self.layout = with_template(self.layout, "shuffles", remark.template(self.layout))

    def add(self, strays: Lines, hands: Array, is_last: bool) -> None:
        """Add a template for each harmless line, unless it would also match one that is not."""
        suspects: list[tuple[int, str]] = []  # those among the hands come first
        for remark in self._remarks(strays, hands, is_last):
            key = key_for(remark, self.layout, self._has_events)
            template = remark.template(self.layout)
            if not self._has_events and remark.is_among:
                self._check_is_no_headings(remark)
            if key == "shuffles" and self.layout.shuffles:
                self.layout = with_template(self.layout, key, template)
                raise remark.question("may be a new kind of shuffle notice")
            key = "skip" if key == "shuffles" else key  # the shoes so far were not marked
            if key is None:
                suspects.append((remark.line, remark.text))
            elif key in self._keys and not self._matches_any(template, suspects):
                self.layout = with_template(self.layout, key, template)

    def _matches_any(self, template: str, lines: Sequence[tuple[int, str]]) -> bool:
        places = matcher_of(self.layout).first_match(Lines.of(lines).texts, [template])
        return bool((places != NO_MATCH).any())

    def _check_is_no_headings(self, remark: Remark) -> None:
        cells = remark.text.split(self.layout.separator or ", ")
        has_a_number = re.search(r"(^|\W)\d+(\W|$)", remark.text.replace("_", ""))
        if sum(bool(roles_of(cell.strip())) for cell in cells) > 1 and not has_a_number:
            self.layout = replace(
                self.layout, headings=(*(self.layout.headings or ()), remark.line)
            )
            raise remark.question("looks like another header row")
