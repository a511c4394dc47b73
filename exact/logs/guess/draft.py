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
from exact.logs.guess.labels import has_hints, is_plain
from exact.logs.guess.lines import hand_shapes, hands_among, prompts_in, shapes_in
from exact.logs.guess.shapes import Shape
from exact.logs.guess.tokens import TokenKind, template_of
from exact.logs.guess.unread import FEWEST_ROWS
from exact.logs.layout import Layout
from exact.logs.layout_values import Form
from exact.logs.sources.records import Lines
from exact.logs.templates import MAX_TEMPLATES, NO_MATCH, TO_LABEL, Matcher, literal, roles_in
from exact.logs.words import words_of

_MOST_OFFERS = 8
_MOST_LINES_SHOWN = 12
_CARDS = (TokenKind.CARDS, TokenKind.CARD)
_WORDED = (*_CARDS, TokenKind.OUTCOME)
_HOW_TO_LABEL = (
    "If a line below tells of a hand, take off its #, and put a role in place of each {?}:",
    "{player_cards} {banker_cards} {player_total} {banker_total} {winner} {coup} {bet} {stake}",
    "{payout} {bankroll}. A line like `Player draws 5H` is `{side} draws {card}`.",
    "For a value that does not matter, write {number} if it is one, and otherwise {}.",
    'Any other line belongs under `skip` or `shuffles`. skip = ["{}"] leaves them all out.',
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


def _masked(shape: Shape) -> Shape:
    """Beside cards, labels are most likely right. Elsewhere "Banker: 3" may be a tally or a bet."""
    if not any(token.is_cards for token in shape.tokens):
        return shape.without_roles(but=("coup", "shoe") if words_of(shape.tokens[0].text) else ())
    return shape.without_roles(but=shape.given - {"winner"}) if has_hints(shape.tokens) else shape


def _to_label(alike: Sequence[Shape]) -> str:
    """One template for shapes that differ at most in their outcomes.

    Every number is left to label, since one that was passed over could be a wrong payout.
    """
    have_one_wording = len({template_of(shape.tokens, _CARDS) for shape in alike}) == 1
    mask = _CARDS if have_one_wording else _WORDED
    return template_of(alike[0].tokens, (*mask, TokenKind.SMALL, TokenKind.NUMBER), TO_LABEL)


def _offers(shapes: Sequence[Shape]) -> list[tuple[str, str]]:
    """The commonest first. Many shapes that start with the same labelled cards are one offer."""
    groups: dict[str, list[Shape]] = defaultdict(list)
    offers: dict[str, list[Shape]] = defaultdict(list)
    for shape in map(_masked, shapes):
        groups[template_of(shape.tokens, _WORDED)].append(shape)
    starts = Counter(_up_to_the_cards(alike[0]) for alike in groups.values())
    for alike in groups.values():
        start = _up_to_the_cards(alike[0])
        is_common = start and starts[start] > _MOST_OFFERS
        offers[start + "{}" if is_common else _to_label(alike)] += alike
    by_size = sorted(offers, key=lambda template: -sum(it.size for it in offers[template]))
    return [(template, offers[template][0].text) for template in by_size]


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


def _sure_shapes(shapes: Sequence[Shape], matcher: Matcher) -> list[Shape]:
    """Those with plain labels whose templates are safe to use unchecked."""
    own = hand_shapes(shapes)
    alike = defaultdict(list)
    for shape in own:
        alike[template_of(shape.tokens)].append(shape)
    others = Lines.of([(it.line, it.text) for it in shapes if it not in own])
    are_many, sure = hands_among(own) >= FEWEST_ROWS, []
    for template, group in alike.items():
        sizes = sorted(it.size for it in group)
        is_a_one_off = sizes == [1]  # like "Banker wins the match!"
        are_headings = template == "{winner}" and len(sizes) > 1 and sizes[-1] == sizes[-2]
        matches_others = (matcher.first_match(others.texts, [template]) != NO_MATCH).any()
        if not matches_others and not (are_many and (is_a_one_off or are_headings)):
            sure += group
    return sorted(sure, key=lambda shape: shape.line)


def _key_for(remark: remarks.Remark, layout: Layout, hands: int) -> str | None:
    """Words that come among only some hands, or that change, may matter. They are left open."""
    key = remarks.key_for(remark, layout)
    is_in_every_hand = remark.is_constant and remark.size >= hands
    may_matter = remark.is_among and words_of(remark.text) and not is_in_every_hand
    return None if may_matter and key == "skip" else key


def printed_draft(lines: Lines, stated: Layout) -> Draft:
    """Plain lines get their roles, harmless ones are set aside, and the rest are offered."""
    lines = lines.where((lines.texts != "").to_numpy())
    shapes = shapes_in(lines, stated)
    matcher, prompts = Matcher(stated.outcome_of_code), prompts_in(shapes)
    own = _sure_shapes(shapes, matcher)
    hands = hands_among(own or shapes)
    templates = tuple(dict.fromkeys(template_of(it.tokens) for it in own))[:MAX_TEMPLATES]
    layout = _with_start(own, replace(stated, form=Form.PRINTED, lines=templates))
    matched = matcher.first_match(lines.texts, templates)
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
        elif key := _key_for(remark, layout, hands):
            layout = remarks.with_template(layout, key, remark.template(layout))
        else:
            undecided.append(shape)
    lines_a_hand = math.ceil(len(lines) / max(hands, 1))
    shown = lines.where(lines.numbers >= first).head(min(max(lines_a_hand, 3), _MOST_LINES_SHOWN))
    if len(offers := _offers(undecided)) > _MOST_OFFERS:
        layout = replace(_shortened(layout, offers), reports=stated.reports, skip=stated.skip)
    return Draft(layout, list(shown), offers)
