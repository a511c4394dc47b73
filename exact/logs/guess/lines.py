"""Templates for printed text: one for each shape of line whose labels are plain.

No guessed template of a hand holds {}, so none can swallow a card or a result. Every other line
goes to `remarks`, and `template_check` then checks that the hands are whole.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from exact.logs import roles
from exact.logs.cells.results import are_winners, read_winner
from exact.logs.guess.headings import BANKROLL_WORDS
from exact.logs.guess.labels import WAGER_WORDS, is_plain
from exact.logs.guess.results import FEWEST_BARE_TOTALS
from exact.logs.guess.sample import holds_many_winners
from exact.logs.guess.shapes import Shape, shapes_of
from exact.logs.guess.tokens import TokenKind, template_of
from exact.logs.guess.unread import FEWEST_ROWS
from exact.logs.layout import Layout
from exact.logs.layout_values import RowKind
from exact.logs.read.strays import sort_lines
from exact.logs.sources.records import Lines
from exact.logs.templates import MAX_TEMPLATE_LENGTH, MAX_TEMPLATES, literal, roles_in
from exact.logs.words import has_any
from exact.rules.coups import OUTCOMES

_OPENING_LINES = 200  # among which lines of many winners are looked for
_AMOUNT_AFTER_A_WORD = re.compile(r"[^\W\d].*\d")  # "Bet 10" is a flat stake, and "1. Bet" a menu
_SHOE_LABEL = re.compile(r"(?i).{0,60}[:=] ?|(shoe\W*|#)?\d+[\s,;|.)]+(?=\D)|\[\d+\] ?|")


def shapes_in(lines: Lines, layout: Layout) -> list[Shape]:
    """Of the lines that the layout does not already set aside."""
    return shapes_of(lines.where(~sort_lines(lines, layout).is_aside), layout)


def hands_among(shapes: Sequence[Shape]) -> int:
    """About how many there are: as many as the lines that give the commonest role."""
    given = {role for shape in shapes for role in shape.given}
    return max((sum(it.size for it in shapes if role in it.given) for role in given), default=0)


def hand_shapes(shapes: Sequence[Shape]) -> list[Shape]:
    """Those with plain labels. A closing tally, like "Banker: 30", is no total of one hand."""
    sizes = Counter[frozenset[str]]()
    for shape in shapes:
        sizes[shape.given] += shape.size if shape.given else 0
    most, bare = max(sizes.values(), default=0), {*roles.TOTAL_ROLES, "shoe", "coup"}
    plain = [it for it in shapes if it.given - {"shoe"} and is_plain(it.tokens)]
    return [it for it in plain if not it.given <= bare or 2 * sizes[it.given] > most]


def prompts_in(shapes: Sequence[Shape]) -> list[str]:
    """Templates for lines that are the very same in every hand, and so tell nothing of any."""
    own = hand_shapes(shapes)
    hands = hands_among(own or shapes)
    if any(it.size > 1 and has_any(it.text, BANKROLL_WORDS) for it in shapes):
        return []  # a line like "On Banker" may then be the wager that moves the bankroll
    constants = [it for it in shapes if it.is_constant and it.size >= hands and it not in own]
    return [
        literal(shape.text)
        for shape in (constants if hands >= FEWEST_ROWS else [])
        if len(literal(shape.text)) <= MAX_TEMPLATE_LENGTH
        and not (has_any(shape.text, WAGER_WORDS) and _AMOUNT_AFTER_A_WORD.search(shape.text))
    ]


def _shoe_templates(lines: Lines, layout: Layout) -> tuple[str, ...]:
    """For lines of many winners, perhaps after a label or the shoe's number."""
    texts = lines.texts.filter(lines.texts != "")[:_OPENING_LINES].to_list()
    labels = [found[0] for text in texts if (found := _SHOE_LABEL.match(text))]
    bodies = [text.removeprefix(label) for text, label in zip(texts, labels, strict=True)]
    are_many = holds_many_winners(bodies, layout.outcome_of_code)
    if 4 * sum(are_many) < len(texts) - _OPENING_LINES // 10:  # such as a scoreboard among hands
        return ()
    labels = [label for label, is_many in zip(labels, are_many, strict=True) if is_many]
    masked = (re.sub(r"\d+", "{number}", literal(label)) + "{winner}" for label in labels)
    return tuple(dict.fromkeys(masked))[:MAX_TEMPLATES]


def _check_bears_out(own: Sequence[Shape], layout: Layout) -> None:
    """The templates must give whole hands, and something must tell one hand from the next."""
    given = {role for shape in own for role in shape.given}
    lone_sides = [{*it} for it in (roles.HAND_ROLES, roles.TOTAL_ROLES) if not given >= {*it}]
    for shape in own:
        if shape.given & {*roles.ADDED_CARD_ROLES}:
            raise shape.question(
                "shows a single card, and only a layout can say how to add those up"
            )
        if any(shape.given & pair for pair in lone_sides):
            raise shape.question("shows one side, but no line shows the other")
        if given == {"winner"} and not are_winners(shape.text, layout.outcome_of_code):
            raise shape.question("is a winner with no cards, totals or hand number")
        if "{}" in template_of(shape.tokens):
            raise shape.question("is too long for a template")


def _check_is_a_summary(shapes: Sequence[Shape], layout: Layout) -> None:
    """A summary shows no hand. Where its lines recur, they name each outcome equally often."""
    times, recurring = Counter[int | None](), []
    for shape in shapes:
        shows_cards = any(token.is_surely_a_hand for token in shape.tokens)
        if shows_cards or shape.given & {"winner", *roles.HAND_ROLES}:
            raise shape.question()
        for token in shape.tokens if shape.size >= len(OUTCOMES) else ():
            if token.kind is TokenKind.OUTCOME:
                times[read_winner(token.text, layout.outcome_of_code)] += shape.size
                recurring.append(shape)
    outcomes = OUTCOMES[:2] if layout.no_ties else OUTCOMES
    if len({times[place] for place in range(len(outcomes))}) > 1:
        raise recurring[0].question()


def guess_lines(lines: Lines, layout: Layout) -> Layout:
    """With `lines`, which is empty where the text lists no hands and may be a summary."""
    if shoes := _shoe_templates(lines, layout):
        return replace(layout, lines=shoes, row=RowKind.SHOE)
    shapes = shapes_in(lines, layout)
    own = hand_shapes(shapes)
    templates = tuple(dict.fromkeys(template_of(shape.tokens) for shape in own))[:MAX_TEMPLATES]
    given = {role for template in templates for role in roles_in(template)}
    has_totals = given >= {*roles.TOTAL_ROLES} and sum(it.size for it in own) >= FEWEST_BARE_TOTALS
    if "winner" in given or given >= {*roles.HAND_ROLES} or has_totals:
        _check_bears_out(own, layout)
        prompts = prompts_in(shapes) if given != {"winner"} else []
        skip = (*(layout.skip or ()), *prompts)[:MAX_TEMPLATES]
        return replace(layout, lines=templates, skip=skip or None)
    _check_is_a_summary(shapes, layout)
    return replace(layout, lines=(), reports=layout.reports or ("{}",))
