"""The draft that comes with a question: each shape of line that recurs, with its values masked."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from exact.logs import roles
from exact.logs.guess.labels import has_hints
from exact.logs.guess.lines import hand_shapes, shapes_in, times_given
from exact.logs.guess.remarks import key_for, with_remark
from exact.logs.guess.shapes import Shape
from exact.logs.guess.tokens import CARD_KINDS, NUMBER_KINDS, Token, TokenKind, template_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Form
from exact.logs.sources.records import Lines
from exact.logs.templates import TO_LABEL, literal, roles_in
from exact.logs.words import words_of

_MOST_TEMPLATES = 12  # a reader can check so many; the report names any line that is left over
_MOST_LINES_SHOWN = 12
_WORDED = (*CARD_KINDS, TokenKind.OUTCOME)
_HOW_TO_LABEL = (
    "Put a role in place of each {?}: {player_cards} {banker_cards} {player_total} {banker_total} "
    "{winner} {coup} {bet} {stake} {payout} or {bankroll}. Write {number} for a number that does "
    "not matter. `Player draws 5H` is `{side} draws {card}`.",
    'Move a line that tells nothing of a hand to `skip`. skip = ["{}"] leaves out all other lines.',
)


@dataclass(frozen=True)
class Draft:
    """A layout for the user to check, and a few of the log's lines to check it against."""

    layout: Layout
    shown: Lines
    examples: Mapping[str, str] = field(default_factory=dict)  # a line for each template to label

    def to_toml(self, *comments: str) -> str:
        layout = replace(self.layout, proposal=True)
        text = layout.to_toml([*comments, *_HOW_TO_LABEL * bool(self.examples)])
        for template, line in self.examples.items():
            entry = f"  {json.dumps(template, ensure_ascii=False)},"
            text = text.replace(entry, f"{entry}  # {''.join(filter(str.isprintable, line[:80]))}")
        return text.replace("\nproposal = true", "\nproposal = true  # delete once checked", 1)


def _sure_tokens(shape: Shape) -> list[Token]:
    """Beside cards, labels are most likely right. Elsewhere "Banker: 3" may be a tally or a bet."""
    has_cards = any(token.is_cards for token in shape.tokens)
    sure = frozenset({"coup", "shoe"} if words_of(shape.tokens[0].text) else ())
    if has_cards:
        sure = shape.given - {"winner"} if has_hints(shape.tokens) else shape.given
    return [
        it if it.role in sure or (it.is_label and has_cards) else Token(it.kind, it.text)
        for it in shape.tokens
    ]


def _up_to_the_cards(tokens: Sequence[Token]) -> str:
    """The start of a template, as far as the last labelled hand and any bracket after it."""
    ends = [at + 1 for at, token in enumerate(tokens) if token.role in roles.HAND_ROLES]
    return template_of(tokens[: ends[-1]]) + literal(tokens[ends[-1]].text[:1]) if ends else ""


def _to_label(shapes: Sequence[Shape]) -> dict[Shape, str]:
    """Shapes that differ only in their outcomes share a template. Every number is left to label."""
    tokens = {shape: _sure_tokens(shape) for shape in shapes}
    wordings, endings = defaultdict(set), defaultdict(set)
    for line in tokens.values():
        wordings[template_of(line, _WORDED)].add(template_of(line, CARD_KINDS))
        endings[_up_to_the_cards(line)].add(template_of(line, _WORDED))

    def template(line: Sequence[Token]) -> str:
        if (start := _up_to_the_cards(line)) and len(endings[start]) > _MOST_TEMPLATES:
            return start + "{}"
        has_values = any(token.is_cards or token.is_number for token in line)
        is_one_wording = len(wordings[template_of(line, _WORDED)]) == 1
        mask = CARD_KINDS if is_one_wording and has_values else _WORDED
        return template_of(line, (*mask, *NUMBER_KINDS), TO_LABEL)

    # A line with no value, like "You win!", is in no list until the user puts it in one.
    return {shape: template(line) for shape, line in tokens.items() if len(line) > 1}


def _plain(shapes: Sequence[Shape]) -> dict[Shape, str]:
    """Templates that need no labelling. PLAYER and BANKER, equally often, are headings."""
    plain = {shape: template_of(shape.tokens) for shape in hand_shapes(shapes)}
    bare = [len(shape) for shape, template in plain.items() if template == "{winner}"]
    are_headings = bare.count(max(bare, default=0)) > 1
    return {shape: it for shape, it in plain.items() if not (are_headings and it == "{winner}")}


def _stop(shapes: Sequence[Shape], plain: Collection[Shape]) -> Shape | None:
    """Where a closing "Banker wins!" follows the last hand's winner, the line after that hand."""
    last_cards = max((it.lines[-1] for it in plain if it.given - {"winner"}), default=np.inf)
    winners = (line for it in plain if it.given == {"winner"} for line in it.lines[-2:])
    later = sorted(line for line in winners if line > last_cards)
    return next((it for it in shapes if later[1:] and later[0] < it.lines[0] < later[1]), None)


def _with_starts(templates: dict[Shape, str], times: Counter[str], layout: Layout) -> Layout:
    """Where hands show something twice, with the line that starts each or the lines that end it."""
    first, hands = next(iter(templates.values()), ""), times["coup"] or times["winner"]
    if not any(times[role] > hands + 1 for role in roles.RESULT_ROLES):
        return layout
    if abs(sum(len(shape) for shape, it in templates.items() if it == first) - hands) <= 1:
        return replace(layout, starts=first)
    return replace(layout, ends=tuple(it for it in layout.lines or () if "{winner}" in it) or None)


def _with_lines(templates: dict[Shape, str], layout: Layout, stated: Layout) -> Layout:
    """Where there are too many to check, only the commonest that have a role, and no `skip`."""
    kept = [*dict.fromkeys(templates[it] for it in sorted(templates, key=len, reverse=True))]
    if len(kept) > _MOST_TEMPLATES:
        starts = tuple(it.removesuffix("{}") for it in kept if it.endswith("{}"))
        kept = [it for it in kept if it.endswith("{}") or not it.startswith(starts)]
        kept = ([it for it in kept if {*roles_in(it)} - {"?"}] or kept)[:_MOST_TEMPLATES]
        first_words = (re.sub(r"^([^{]*?\w\w)\W.*", r"\1{}", it) for it in layout.shuffles or ())
        layout = replace(layout, skip=stated.skip, shuffles=(*dict.fromkeys(first_words),) or None)
    return replace(
        layout, lines=tuple(it for it in dict.fromkeys(templates.values()) if it in kept)
    )


def printed_draft(lines: Lines, stated: Layout) -> Draft:
    """Plain lines get their roles, harmless ones are set aside, and the rest are left to label."""
    layout, shapes = replace(stated, form=Form.PRINTED), shapes_in(lines, stated)
    plain = _plain(shapes)
    if stop := _stop(shapes, plain):
        layout, shapes = with_remark(layout, "stops", stop), shapes[: shapes.index(stop)]
    of_hands = [*plain, *(it for it in shapes if len(it) > 1 and not key_for(it, True, layout))]
    first = min((shape.lines[0] for shape in of_hands), default=0)
    last = max((shape.lines[-1] for shape in of_hands), default=0)
    times = times_given(plain)
    hands = times["coup"] or times["winner"] or max(map(len, of_hands), default=1)

    unclear = []
    for shape in (it for it in shapes if it not in plain):
        key = key_for(shape, shape.is_between(first - 1, last + 1), layout)
        if key or shape.is_a_prompt(hands):
            layout = with_remark(layout, key or "skip", shape)
        else:
            unclear.append(shape)
    found = plain | _to_label(unclear)
    templates = {shape: found[shape] for shape in shapes if shape in found}  # in the log's order
    layout = _with_starts(templates, times, _with_lines(templates, layout, stated))

    lines = lines.where((lines.numbers >= first) & (lines.texts != "").to_numpy())
    one_hand = lines.head(min(max(round(len(lines) / hands), 3), _MOST_LINES_SHOWN))
    examples = {it: shape.text for shape, it in reversed(templates.items()) if TO_LABEL in it}
    return Draft(layout, one_hand, examples)
