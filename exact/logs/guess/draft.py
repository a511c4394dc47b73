"""The draft layout that comes with a question, for the user to check and label."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from exact.basics.arrays import Array
from exact.logs import roles
from exact.logs.guess import remarks
from exact.logs.guess.labels import is_plain
from exact.logs.guess.lines import hand_shapes, hands_among, prompts_in, shapes_in
from exact.logs.guess.shapes import Shape
from exact.logs.guess.tokens import Kind, template_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Form
from exact.logs.sources.records import Lines
from exact.logs.templates import MAX_TEMPLATES, NO_MATCH, Matcher, literal, roles_in

_MOST_OFFERS = 8
_MOST_LINES_SHOWN = 12
_CARDS = (Kind.CARDS, Kind.CARD)
_HOW_TO_LABEL = (
    "Take the # off each line below that is part of a hand, and put a role in place of each",
    "value that matters: {player_cards} {banker_cards} {player_total} {banker_total} {winner}",
    "{coup} {bet} {stake} {payout} {bankroll}, or {player_card} {banker_card} for one more card.",
    'Move the other lines to `skip`, or leave them all out with skip = ["{}"].',
)


@dataclass(frozen=True)
class Draft:
    """`offers` are templates to label, each with a line that it matches. `shown` is one hand."""

    layout: Layout
    shown: Sequence[tuple[int, str]] = ()
    offers: Sequence[tuple[str, str]] = ()

    def to_toml(self, comments: Sequence[str] = ()) -> str:
        """The offers are comments, so that a draft which nobody has labelled passes no log."""
        text = replace(self.layout, proposal=True).to_toml(comments)
        text = text.replace("\nproposal = true", "\nproposal = true  # delete once checked", 1)
        if not self.offers:
            return text
        notes = list(_HOW_TO_LABEL)
        for template, line in self.offers[:_MOST_OFFERS]:
            shown = "".join(filter(str.isprintable, line[:80]))
            notes.append(f"{_toml_text(template)},  # as in: {shown}")
        text = text.replace("\nlines = []", "\nlines = [\n]", 1)
        end = text.index("\n]", text.index("\nlines = ["))
        return text[:end] + "".join(f"\n  # {note}" for note in notes) + text[end:]


def _toml_text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _up_to_the_cards(shape: Shape) -> str:
    """The start of its template, as far as the last labelled hand and any bracket after it."""
    ends = [at + 1 for at, token in enumerate(shape.tokens) if token.role in roles.HAND_ROLES]
    if not ends:
        return ""
    return template_of(shape.tokens[: ends[-1]]) + literal(shape.tokens[ends[-1]].text[:1])


def _offers(shapes: Sequence[Shape]) -> list[tuple[str, str]]:
    """The commonest first. Shapes that differ only in their outcomes are offered as one.

    So are many shapes that start with the same labelled cards, however they go on.
    """
    shapes = [it if it.given - {*roles.TOTAL_ROLES} else it.without_roles() for it in shapes]
    starts = Counter(filter(None, map(_up_to_the_cards, shapes)))
    alike = defaultdict(list)
    for shape in shapes:
        if starts[start := _up_to_the_cards(shape)] > _MOST_OFFERS:
            alike[start + "{}"].append(shape)
        else:
            alike[template_of(shape.tokens, (*_CARDS, Kind.OUTCOME))].append(shape)
    offers = []
    for masked, own in sorted(alike.items(), key=lambda it: -sum(each.size for each in it[1])):
        wordings = {template_of(shape.tokens, _CARDS) for shape in own}
        offers.append((wordings.pop() if len(wordings) == 1 else masked, own[0].text))
    return offers


def _with_start(own: Sequence[Shape], layout: Layout) -> Layout:
    """Where some hands have more lines than others, with the line that starts each or ends it."""
    times = Counter[str]()
    for shape in own:
        times.update(dict.fromkeys(shape.given, shape.size))
    if len({*times.values()}) < 2:
        return layout
    first = template_of(own[0].tokens)
    ends = tuple(dict.fromkeys(template_of(it.tokens) for it in own if "winner" in it.given))
    firsts = sum(it.size for it in own if template_of(it.tokens) == first)
    is_in_every_hand = "coup" in own[0].given or abs(firsts - times["winner"]) <= 1 or not ends
    if not is_in_every_hand:
        return replace(layout, ends=ends)
    return layout if first in ends else replace(layout, starts=first)


def _stop(lines: Lines, matched: Array, own: Sequence[Shape], layout: Layout) -> int | None:
    """Where a closing "Banker wins!" follows the last hand's winner, the line after that hand."""
    lasts = np.flatnonzero(matched != NO_MATCH)[-2:]
    has_cards = any(shape.given & {*roles.HAND_ROLES} for shape in own)
    are_winners = [roles_in((layout.lines or ())[matched[it]]) == ["winner"] for it in lasts]
    if has_cards and are_winners == [True, True] and lasts[1] > lasts[0] + 1:
        return int(lines.numbers[lasts[0] + 1])
    return None


def _shortened(layout: Layout, offers: Sequence[tuple[str, str]]) -> Layout:
    """For a log with too many shapes of line to list. A notice is then known by its first word."""
    starts = tuple(it.removesuffix("{}") for it, _ in offers if it.endswith("{}") and roles_in(it))
    lines = tuple(it for it in layout.lines or () if not it.startswith(starts))
    notices = (re.sub(r"^([^{]*?\w\w)\W.*", r"\1{}", it) for it in layout.shuffles or ())
    return replace(layout, lines=lines, shuffles=tuple(dict.fromkeys(notices)) or None)


def printed_draft(lines: Lines, stated: Layout) -> Draft:
    """Plain lines get their roles, harmless ones are set aside, and the rest are offered."""
    lines = lines.where((lines.texts != "").to_numpy())
    shapes = shapes_in(lines, stated)
    own, prompts = hand_shapes(shapes), prompts_in(shapes)
    templates = tuple(dict.fromkeys(template_of(it.tokens) for it in own))[:MAX_TEMPLATES]
    layout = _with_start(own, replace(stated, form=Form.PRINTED, lines=templates))
    matched = Matcher(stated.outcome_of_code).first_match(lines.texts, templates)
    stop = _stop(lines, matched, own, layout)
    # The hands lie among the lines that match, and those that recur with no plain label.
    span = [it.line for it in shapes if it.size > 1 and not is_plain(it.tokens)]
    span += lines.numbers[matched != NO_MATCH].tolist()
    first, last, undecided = min(span, default=0), stop or max(span, default=0), []
    for shape in (it for it in shapes if it not in own and it.line <= (stop or it.line)):
        remark = remarks.Remark.of(shape, shape.size > 1 or first < shape.line < last)
        if shape.line == stop:
            layout = replace(layout, stops=(remark.template(layout),))
        elif literal(shape.text) in prompts:
            layout = remarks.with_template(layout, "skip", literal(shape.text))
        elif key := remarks.key_for(remark, layout):
            layout = remarks.with_template(layout, key, remark.template(layout))
        else:
            undecided.append(shape)
    lines_a_hand = math.ceil(len(lines) / max(hands_among(shapes), 1))
    shown = lines.where(lines.numbers >= first).head(min(max(lines_a_hand, 3), _MOST_LINES_SHOWN))
    if len(offers := _offers(undecided)) > _MOST_OFFERS:
        layout = replace(_shortened(layout, offers), reports=stated.reports, skip=stated.skip)
    return Draft(layout, list(shown), offers)
