"""Templates for printed text: one for each shape of line whose labels are plain.

No guessed template of a hand holds {}, so none can swallow a card or a result. `audit` then
checks every other line, and that the hands are whole.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from exact.logs import roles
from exact.logs.cells.results import are_winners, read_winner
from exact.logs.guess.labels import is_plain
from exact.logs.guess.remarks import key_for, with_remark
from exact.logs.guess.sample import holds_many_winners
from exact.logs.guess.shapes import Shape, shapes_of
from exact.logs.guess.tokens import TokenKind, template_of
from exact.logs.layout import Layout
from exact.logs.layout_values import RowKind
from exact.logs.read.strays import sort_lines
from exact.logs.sources.records import Lines
from exact.logs.templates import MAX_TEMPLATES, literal
from exact.logs.words import words_of
from exact.rules.coups import OUTCOMES

_OPENING_LINES = 200  # among which lines of many winners are looked for
_SHOE_LABEL = re.compile(r"(?i).{0,60}[:=] ?|(shoe\W*|#)?\d+[\s,;|.)]+(?=\D)|\[\d+\] ?|")


def shapes_in(lines: Lines, layout: Layout) -> list[Shape]:
    """Of the lines that the layout does not already set aside."""
    return shapes_of(lines.where(~sort_lines(lines, layout).is_aside), layout)


def times_given(shapes: Iterable[Shape]) -> Counter[str]:
    """How many lines give each role."""
    return sum((Counter(dict.fromkeys(it.given, len(it))) for it in shapes), Counter())


def hand_shapes(shapes: Sequence[Shape]) -> list[Shape]:
    """Those with plain labels. A closing tally, like "Banker: 30", is no total of one hand."""
    sizes = Counter[frozenset[str]]()
    for shape in shapes:
        sizes[shape.given] += len(shape) if shape.given else 0
    most, bare = max(sizes.values(), default=0), {*roles.TOTAL_ROLES, "shoe", "coup"}
    plain = [it for it in shapes if it.given - {"shoe"} and is_plain(it.tokens)]
    plain = [it for it in plain if not ("coup" in it.given and it.is_constant)]  # "2) Banker"
    return [it for it in plain if not it.given <= bare or 2 * sizes[it.given] > most]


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


def _check_bears_out(shape: Shape, given: set[str], layout: Layout) -> None:
    """`given` are the roles of all the lines. They must make whole hands, and tell them apart."""
    if shape.given & {*roles.ADDED_CARD_ROLES}:
        raise shape.question("shows a single card, and only a layout can say how to add those up")
    for sides in map(set, (roles.HAND_ROLES, roles.TOTAL_ROLES)):
        if shape.given & sides and not given >= sides:
            raise shape.question("shows one side, but no line shows the other")
    if given == {"winner"} and not are_winners(shape.text, layout.outcome_of_code):
        raise shape.question("is a winner with no cards, totals or hand number")
    if "{}" in template_of(shape.tokens):
        raise shape.question("is too long for a template")


def _check_are_alike(shapes: Sequence[Shape], layout: Layout) -> None:
    """Where no winner is read, words that only some hands have may name it in an unknown way."""
    sizes, firsts = Counter[str](), dict[str, Shape]()
    for shape in (it for it in shapes if key_for(it, True, layout) != "shuffles"):
        sizes[template := template_of(shape.tokens)] += len(shape)
        firsts.setdefault(template, shape)
    hands = times_given(shapes)["player_cards"]
    for template, size in sizes.items():
        if 1 < size < hands and any(words_of(it.text) for it in firsts[template].tokens[::2]):
            raise firsts[template].question("may name the winner, as no winner was found")


def _check_is_a_summary(shapes: Sequence[Shape], layout: Layout) -> None:
    """A summary shows no hand. Where its lines recur, they name each outcome equally often."""
    times, recurring = Counter[int | None](), []
    for shape in shapes:
        shows_cards = any(token.is_surely_a_hand for token in shape.tokens)
        if shows_cards or shape.given & {"winner", *roles.HAND_ROLES}:
            raise shape.question()
        for token in shape.tokens if len(shape) >= len(OUTCOMES) else ():
            if token.kind is TokenKind.OUTCOME:
                times[read_winner(token.text, layout.outcome_of_code)] += len(shape)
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
    times = times_given(own)
    given = {*times}
    if "winner" not in given and not given >= {*roles.HAND_ROLES}:
        _check_is_a_summary(shapes, layout)
        return replace(layout, lines=(), reports=layout.reports or ("{}",))
    for shape in shapes:
        if shape in own:
            _check_bears_out(shape, given, layout)
        elif shape.is_a_prompt(max(times.values())) and given != {"winner"}:
            layout = with_remark(layout, "skip", shape)
    if "winner" not in given:
        _check_are_alike(shapes, layout)
    templates = dict.fromkeys(template_of(shape.tokens) for shape in own)
    return replace(layout, lines=tuple(templates)[:MAX_TEMPLATES])
