"""Lines that are no part of a hand. One is set aside only if it holds no card and no result."""

import re
from dataclasses import replace

from exact.logs import roles
from exact.logs.guess.labels import ANNOUNCING, TROUBLE_WORDS, WAGER_WORDS, unlabelled
from exact.logs.guess.shapes import Shape
from exact.logs.guess.tokens import CARD_KINDS, Token, template_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Form, RowKind
from exact.logs.templates import MAX_TEMPLATES, literal
from exact.logs.words import OUTCOME_OF_WORD, WIN_WORDS, has_any, listed, words_of

SHUFFLE_WORDS, _SHUFFLE_TO_COME = listed("lines.shuffle"), listed("lines.shuffle_to_come")
_NEW_SHOE = r"\b(new|fresh|next) (shoe|deck)|(^\W*shoe\W*|\bshoe )(no\.? ?|number |#)?\d+\W*$"
_COUNTED = {*OUTCOME_OF_WORD} | listed("summaries.hands")
_TALLY_WORDS = _COUNTED | WIN_WORDS | listed("summaries.beside_wins")
_OF_A_HAND = {"winner", *roles.HAND_ROLES, *roles.ADDED_CARD_ROLES}


def is_a_tally(shape: Shape) -> bool:
    """As "Banker: 38" is, and "Banker draws 8" is not."""
    words = {word for word in words_of(shape.text) if not word.isdecimal()}
    has_figures = any(token.is_number for token in shape.tokens)
    return has_figures and words <= _TALLY_WORDS and not words.isdisjoint(OUTCOME_OF_WORD)


def _is_a_shuffle(shape: Shape) -> bool:
    is_notice = has_any(shape.text, SHUFFLE_WORDS) or re.search(_NEW_SHOE, shape.text, re.I)
    return bool(is_notice) and not (has_any(shape.text, TROUBLE_WORDS) or shape.given & _OF_A_HAND)


def _may_be_a_result(shape: Shape, layout: Layout) -> bool:
    """Among printed hands, so may any outcome, card, small number or word of a wager."""
    if layout.row is RowKind.SHOE and is_a_tally(shape):
        return False
    if layout.columns.keys() == {"winner"} and layout.row is not RowKind.SHOE:
        return bool(words_of(shape.text))  # winners alone among other prose prove nothing
    has_values = shape.given - {"shoe"} or unlabelled(shape.tokens)
    return bool(has_values) or has_any(shape.text, WAGER_WORDS | ANNOUNCING)


def _may_be_a_row(shape: Shape, separator: str, has_events: bool) -> bool:
    """Among a table's rows, only comments, titles and tallies are harmless."""
    text, words = shape.text, words_of(shape.text)
    is_numbered = "coup" in shape.given and has_any(text, listed("headings.coup"))
    if is_numbered or shape.given & _OF_A_HAND:
        return True
    is_comment = text.startswith(("# ", "//", "```")) or not words
    title = text.strip(f"{separator} *=-#~_")
    is_worded = len(words) > 1 or has_any(text, listed("lines.title"))
    has_one_cell = separator not in title or (separator == " " and not re.search(r"\d", title))
    is_a_title = is_worded and title[:1].isalpha() and has_one_cell
    counts_hands = text[0].isalpha() and re.search(r"\d", text) and has_any(text, _COUNTED)
    has_totals = shape.given >= {*roles.TOTAL_ROLES} and not has_any(text, {"tie", "ties"})
    return has_totals or not (has_events or is_comment or is_a_title or counts_hands)


def _may_be_a_hand(shape: Shape, is_among: bool, layout: Layout, has_events: bool) -> bool:
    text, separator = shape.text, layout.separator or ", "
    if any(token.is_surely_a_hand for token in shape.tokens):
        return True
    if layout.pattern is not None:
        return False
    if has_any(text, TROUBLE_WORDS) or re.search(r"""\{["']""", text):
        return True
    if layout.form is Form.PRINTED:
        return bool(shape.given & _OF_A_HAND) or (is_among and _may_be_a_result(shape, layout))
    if text[0] == "{" or (text[0].isdecimal() and separator in text and not has_events):
        return True
    return is_among and _may_be_a_row(shape, separator, has_events)


def key_for(shape: Shape, is_among: bool, layout: Layout, has_events: bool = True) -> str | None:
    """The list of templates that such lines belong in. None if they may be part of a hand.

    Lines are `among` the hands if there are hands before one of them, and after it.
    """
    if _is_a_shuffle(shape):
        is_done = is_among and not has_any(shape.text, _SHUFFLE_TO_COME)
        return "shuffles" if is_done and not layout.has("shoe") else "skip"
    if _may_be_a_hand(shape, is_among, layout, has_events):
        return None
    may_hold_figures = is_a_tally(shape) or (words_of(shape.text) and not is_among)
    return "reports" if may_hold_figures else "skip"


def template_for(shape: Shape, layout: Layout) -> str:
    """Records often hold names and ids, so one is known by how it starts."""
    bare = [Token(token.kind, token.text) for token in shape.tokens]
    if _is_a_shuffle(shape):
        return template_of(bare, CARD_KINDS)
    start = re.match(r"[^\W\d]+: [^\W\d]+, ", shape.text)
    is_a_record = start and layout.form is not Form.PRINTED
    return literal(start[0]) + "{}" if start and is_a_record else template_of(bare)


def with_remark(layout: Layout, key: str, shape: Shape) -> Layout:
    known, template = getattr(layout, key) or (), template_for(shape, layout)
    if template in known or len(known) == MAX_TEMPLATES:
        return layout
    return replace(layout, **{key: (*known, template)})  # type: ignore[arg-type]
