"""The draft that comes with a question: each shape of line that recurs, with its values masked."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from exact.logs import roles
from exact.logs.cells.results import read_winner
from exact.logs.guess.lines import hand_shapes, shapes_in, times_given
from exact.logs.guess.remarks import key_for, with_remark
from exact.logs.guess.sample import FEWEST_ROWS
from exact.logs.guess.shapes import Shape
from exact.logs.guess.tokens import CARD_KINDS, NUMBER_KINDS, Token, TokenKind, template_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Form
from exact.logs.sources.records import Lines
from exact.logs.templates import TO_LABEL, literal, roles_in
from exact.logs.words import BANKER, PLAYER, WIN_WORDS, has_any

_MOST_TEMPLATES = 20  # a reader can check so many; the report names any line that is left over
_MOST_LINES_SHOWN = 12
_VALUES = (*CARD_KINDS, *NUMBER_KINDS)
_HOW_TO_LABEL = (
    "Put a role in place of each {?}: {player_cards} {banker_cards} {player_total} {banker_total} "
    "{winner} {coup} {shoe} {bet} {stake} {payout} or {bankroll}. Write {number} for a number that "
    "does not matter. `Player draws 5H` is `{side} draws {card}`, `You lose $10` is `You lose "
    "{loss}`, and `wins 7 to 2` is `wins {winner_total} to {loser_total}`. Move any line that "
    "tells nothing of a hand to `skip`."
)
_MORE_LINES = (
    "The log has more kinds of line than these. Write {} for words that vary and do not matter. "
    'skip = ["{}"] leaves out every line that no template matches.'
)


@dataclass(frozen=True)
class Draft:
    """A layout for the user to check, and a few of the log's lines to check it against."""

    layout: Layout
    shown: Lines
    examples: Mapping[str, str] = field(default_factory=dict)  # a line for each template to label

    def to_toml(self, *comments: str) -> str:
        layout = replace(self.layout, proposal=True)
        is_cut = any(template not in (layout.lines or ()) for template in self.examples)
        notes = [_HOW_TO_LABEL] * bool(self.examples) + [_MORE_LINES] * is_cut
        text = layout.to_toml([*comments, *notes])
        for template, line in self.examples.items():
            entry = f"  {json.dumps(template, ensure_ascii=False)},"
            text = text.replace(entry, f"{entry}  # {''.join(filter(str.isprintable, line[:80]))}")
        return text.replace("\nproposal = true", "\nproposal = true  # delete once checked", 1)


def _unlabelled(shape: Shape) -> list[Token]:
    """A line that is not plain keeps no role, but that of a side's hand with suits.

    A side's name stays as a word where it leads up to a value, as in "Player's score is 5".
    """
    hands = [token for token in shape.tokens if token.is_surely_a_hand]
    are_sure = all(hand.role for hand in hands)  # unlike those of "10 on Banker: 5C 2S vs 8C 5H"
    tokens = [it if are_sure and it in hands else Token(it.kind, it.text) for it in shape.tokens]
    for name, text, value in zip(tokens[1::2], tokens[2::2], tokens[3::2], strict=False):
        is_a_side = read_winner(name.text, {}) in (BANKER, PLAYER)
        is_one_phrase = not re.search("[,;|!.]", text.text) and not has_any(text.text, WIN_WORDS)
        name.is_label = is_a_side and is_one_phrase and value.kind in _VALUES
    return tokens


def _masked(tokens: Sequence[Token]) -> str:
    return template_of(tokens, (*_VALUES, TokenKind.OUTCOME), TO_LABEL)


def _up_to_the_cards(tokens: Sequence[Token]) -> str:
    """The start of a template, as far as the last hand and any bracket after it."""
    ends = [at + 1 for at, token in enumerate(tokens) if token.role]
    return _masked(tokens[: ends[-1]]) + literal(tokens[ends[-1]].text[:1]) if ends else ""


def _to_label(shapes: Sequence[Shape]) -> dict[Shape, str]:
    """Shapes that differ only in their values share a template.

    Where the words after the cards vary without end, as in a scoreboard, {} stands for them.
    """
    lines = {shape: _unlabelled(shape) for shape in shapes}
    endings = defaultdict(set)
    for line in lines.values():
        endings[_up_to_the_cards(line)].add(_masked(line))

    def template(line: Sequence[Token]) -> str:
        start = _up_to_the_cards(line)
        return start + "{}" if start and len(endings[start]) > _MOST_TEMPLATES else _masked(line)

    # A line with no value, like "You win!", is in no list until the user puts it in one.
    return {shape: template(line) for shape, line in lines.items() if len(line) > 1}


def _plain(shapes: Sequence[Shape]) -> dict[Shape, str]:
    """Templates that need no labelling. They recur, and fit no line that is not plain."""
    plain = {shape: template_of(shape.tokens) for shape in hand_shapes(shapes)}

    def outline(shape: Shape) -> tuple[str, int]:
        outcomes = sum(token.kind is TokenKind.OUTCOME for token in shape.tokens)
        return _masked(_unlabelled(shape)), outcomes

    unclear = {outline(shape) for shape in shapes if shape not in plain and len(shape) > 1}
    sizes = defaultdict(list)
    for shape, template in plain.items():
        sizes[template].append(len(shape))

    def is_sure(shape: Shape) -> bool:
        own = sizes[plain[shape]]
        is_a_one_off = own == [1] and sum(map(len, plain)) > FEWEST_ROWS
        are_headings = plain[shape] == "{winner}" and own.count(max(own)) > 1  # PLAYER, BANKER
        return not (is_a_one_off or are_headings or outline(shape) in unclear)

    return {shape: template for shape, template in plain.items() if is_sure(shape)}


def _stop(shapes: Sequence[Shape], plain: Collection[Shape]) -> Shape | None:
    """Where a closing "Banker wins!" follows the last hand's winner, the line after that hand."""
    last_cards = max((it.lines[-1] for it in plain if it.given - {"winner"}), default=np.inf)
    winners = (line for it in plain if it.given == {"winner"} for line in it.lines[-2:])
    later = sorted(line for line in winners if line > last_cards)
    return next((it for it in shapes if later[1:] and later[0] < it.lines[0] < later[1]), None)


def _with_starts(templates: dict[Shape, str], times: Counter[str], layout: Layout) -> Layout:
    """Where hands show something twice, with the line that starts each or the lines that end it."""
    hands, sizes = times["coup"] or times["winner"], Counter[str]()
    if not any(times[role] > hands + 1 for role in roles.RESULT_ROLES):
        return layout
    for shape, template in templates.items():
        sizes[template] += len(shape)
    for template, size in sizes.items():
        if abs(size - hands) <= 1:
            return replace(layout, starts=template)
        if {*roles_in(template)} & {*roles.RESULT_ROLES}:
            break
    if any(TO_LABEL in template for template in sizes):  # a payout may follow the winner
        return layout
    return replace(layout, ends=tuple(it for it in sizes if "{winner}" in it) or None)


def _with_lines(templates: dict[Shape, str], layout: Layout, stated: Layout) -> Layout:
    """Where there are too many to check, only the commonest, and none under `skip`."""
    kept = [*dict.fromkeys(templates[it] for it in sorted(templates, key=len, reverse=True))]
    if len(kept) > _MOST_TEMPLATES:
        kept = ([it for it in kept if it.endswith("{}")] or kept)[:_MOST_TEMPLATES]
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
        may_be_money = key == "skip" and len(shape) >= hands / 3 and not shape.is_constant
        if (key and not may_be_money) or shape.is_a_prompt(hands):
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
