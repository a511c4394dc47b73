"""Templates for printed text: mask the values in each line, and offer the shapes that recur."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np
import polars as pl

from exact.logs import roles
from exact.logs.guess.labels import Labeller
from exact.logs.guess.order import counts_up
from exact.logs.guess.sample import MOST, holds_many_winners
from exact.logs.guess.tokens import Kind, Token, template_of
from exact.logs.guess.trials import Trial
from exact.logs.layout import Layout
from exact.logs.layout_values import Row
from exact.logs.options import ReadingOptions
from exact.logs.sources.records import Lines
from exact.logs.templates import MAX_TEMPLATES, literal, roles_in
from exact.logs.words import has_any, listed

FIRST_LINES = 3000  # that are all examined; of later ones, only new shapes are
FREQUENT = 0.05  # of the commonest shape's lines; ties are 0.1 of hands
MOST_ENDINGS = 6  # of one line that get a template each; beyond that, {} stands for them
MOST_OFFERS = 12
_OPENING_LINES = 200  # among which a hand's first line is looked for
_TROUBLE, _COUP_WORDS = listed("lines.trouble"), listed("headings.coup")
_CARD_ROLES = (*roles.HAND_ROLES, *roles.ADDED_CARD_ROLES)
_SHOE_LABEL = re.compile(r"(?i).{0,60}[:=] ?|shoe\W*\d+ ?|\[\d+\] ?|")

Line = list[Token]


def new_shapes(lines: Lines, most: int) -> Lines:
    """The first line of each shape, with its digits and cards masked."""
    values = r"(?i)\b[atjqk][shdc]?\b|[0-9]+[shdc]?|[♠-♧◆◇]|\bof \w+"
    masked = lines.texts.str.head(300).str.replace_all(values, "0")
    is_first = masked.str.replace_all(r"0[0 ]*0", "0").is_first_distinct().to_numpy()
    return lines.where(is_first & (np.cumsum(is_first) <= most))


def frequent_shapes(texts: Sequence[str], options: ReadingOptions) -> list[str]:
    """Templates for a user to start from."""
    labeller = Labeller(options.codes)
    shapes = Counter(template_of(labeller.labelled(text)) for text in texts if text.strip())
    return [template for template, _ in shapes.most_common(MOST_OFFERS)]


def _roles_of(line: Line) -> frozenset[str]:
    return frozenset(token.role for token in line if token.role)


def _drop(lines: Sequence[Line], *dropped: str) -> None:
    for token in (token for line in lines for token in line if token.role in dropped):
        token.role = None


def _names_a_side(line: Line) -> bool:
    """As "Player:" does, above that side's cards."""
    return (
        len(line) == 3 and line[1].kind is Kind.OUTCOME and not line[1].role and ":" in line[2].text
    )


def _drop_unfounded_roles(lines: Sequence[Line], first: Sequence[Line]) -> None:
    """Those that the lines, taken together, do not bear out. `first` are those in order."""
    for line in lines:
        text = " ".join(token.text for token in line)
        is_bare_number = _roles_of(line) == {"coup"} and not has_any(text, _COUP_WORDS)
        if has_any(text, _TROUBLE) or is_bare_number:
            _drop([line], *roles.ROLES)
    coups = [token.text for line in first for token in line if token.role == "coup"]
    if not counts_up(pl.Series(coups, dtype=pl.String)):
        _drop(lines, "coup")
    given = Counter(token.role for line in first for token in line)
    if any(given[role] for role in _CARD_ROLES) or given["loser_total"] <= given["player_total"]:
        _drop(lines, *roles.SCORE_ROLES)
    headers = [line for line in lines if _names_a_side(line)]
    if len(headers) > MOST * max(given["cards"], given["total"]) > 0:
        for line in headers:
            line[1].role = "side"
    else:
        _drop(lines, *roles.SIDED_ROLES)


def _drop_rare_shapes(lines: Sequence[Line], first: Sequence[Line]) -> None:
    """A rare line stays if it gives cards or a winner as the frequent ones do, or names a shoe."""
    times = Counter(map(_roles_of, first))
    most = max(
        (count for given, count in times.items() if given & {*roles.RESULT_ROLES}), default=0
    )
    frequent = {given for given, count in times.items() if count >= FREQUENT * most}
    usual_roles = frozenset().union(*frequent)
    for line in lines:
        given = _roles_of(line)
        is_variant = given <= usual_roles and bool(given & {"winner", *_CARD_ROLES})
        is_a_shoe = given == {"shoe"} and sum(token.is_number for token in line) == 1
        if given not in frequent and not is_variant and not is_a_shoe:
            _drop([line], *given)


def _are_alike(characters: Sequence[str]) -> bool:
    return len(set(characters)) == 1 and characters[0] not in "{}"


def _templates(lines: Sequence[Line]) -> tuple[str, ...]:
    """For the lines that give a role. Those that end in {} come last, as they match the most."""
    endings_of: dict[str, Counter[str]] = defaultdict(Counter)
    for line in lines:
        if places := [place for place, token in enumerate(line) if token.role]:
            head = template_of(line[: places[-1] + 1])
            endings_of[head][template_of(line).removeprefix(head)] += 1
    templates = Counter[str]()
    for head, endings in endings_of.items():
        if len(endings) <= MOST_ENDINGS:
            templates.update({head + ending: count for ending, count in endings.items()})
        else:
            shared = "".join(it[0] for it in takewhile(_are_alike, zip(*endings, strict=False)))
            templates[head + shared + "{}"] = endings.total()
    common = [template for template, _ in templates.most_common(MAX_TEMPLATES)]
    return tuple(sorted(common, key=lambda template: template.endswith("{}")))


def _shoe_templates(lines: Lines, options: ReadingOptions) -> tuple[str, ...]:
    """For lines of many winners, perhaps after a label, unless other lines list the hands."""
    texts = lines.texts[:_OPENING_LINES].to_list()
    labels = [found[0] for text in texts if (found := _SHOE_LABEL.match(text))]
    bodies = [text.removeprefix(label) for text, label in zip(texts, labels, strict=True)]
    bare = [re.sub(r" ?\([^()]*\d[^()]*\)$", "", body) for body in bodies]
    templates, others = dict[str, None](), []
    for at, is_many in enumerate(holds_many_winners(bare, options.codes)):
        if is_many:
            label = re.sub(r"\d+", "{number}", literal(labels[at]))
            templates[label + "{winner}" + "({})" * (bare[at] != bodies[at])] = None
        else:
            others.append(texts[at])
    labeller = Labeller(options.codes)
    hands = sum(bool(_roles_of(labeller.labelled(it)) & {"winner", *_CARD_ROLES}) for it in others)
    return () if hands > len(texts) - len(others) else tuple(templates)


def _best_trial(
    first: Lines, lines: Sequence[Line], layout: Layout, options: ReadingOptions, file: str
) -> Trial:
    """Tries each way to tell one hand from the next. On a tie, `starts` is the safest."""
    templates = _templates(lines)
    layout = replace(layout, lines=templates)
    plain = Trial(first, layout, options, file)
    if len(plain.hands) == len(plain.records):
        return plain
    opening = (template_of(line) for line in lines[:_OPENING_LINES] if _roles_of(line) - {"shoe"})
    starts = [template for template in dict.fromkeys(opening) if template in templates][:3]
    bounded = [replace(layout, starts=template) for template in starts]
    ends = tuple(template for template in templates if "winner" in roles_in(template))
    if ends and not plain.layout.has_any(*roles.MONEY_ROLES) and not {*ends} & {*starts[:1]}:
        bounded.append(replace(layout, ends=ends))
    trials = [Trial(first, each, options, file) for each in bounded]
    return max([*trials, plain], key=Trial.merit)


def first_lines(block: Lines) -> Lines:
    is_filled = (block.texts != "").to_numpy()
    return block.where(is_filled & (np.cumsum(is_filled) <= FIRST_LINES))


def guess_lines(block: Lines, layout: Layout, options: ReadingOptions, file: str) -> Layout:
    """With `lines`, which is empty where the text lists no hands."""
    first, labeller = first_lines(block), Labeller(options.codes)
    if shoes := _shoe_templates(first, options):
        return replace(layout, lines=shoes, row=Row.SHOE)
    later = new_shapes(block.where(block.numbers > first.numbers[-1]), FIRST_LINES)
    lines = [labeller.labelled(text) for text in (*first.texts, *later.texts)]
    _drop_unfounded_roles(lines, lines[: len(first)])
    _drop_rare_shapes(lines, lines[: len(first)])
    trial = _best_trial(first, lines, layout, options, file)
    if unsound := trial.unsound_roles():
        early_totals = [line for line in lines if _roles_of(line) & {*roles.TOTAL_ROLES}]
        _drop(lines, *unsound)
        skip = dict.fromkeys(template_of(line) for line in early_totals if not _roles_of(line))
        layout = replace(layout, skip=layout.skip or tuple(skip)[:MOST_OFFERS] or None)
        trial = _best_trial(first, lines, layout, options, file)
    if not trial.lists_hands():
        return replace(layout, lines=(), reports=layout.reports or ("{}",))
    return replace(trial.layout, columns=layout.columns)
