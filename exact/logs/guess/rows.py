"""What one row of a table is: a part of a hand, a shoe, or a count of many hands."""

from dataclasses import replace

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.basics.messages import Option, joined
from exact.logs import roles
from exact.logs.guess.form import is_square
from exact.logs.guess.headings import (
    BET_WORDS,
    CARD_WORDS,
    TOTAL_WORDS,
    VALUE_WORDS,
    Surety,
    roles_of,
)
from exact.logs.guess.order import counts_by_one
from exact.logs.guess.sample import GOOD_FIT, Sample
from exact.logs.layout import Layout
from exact.logs.layout_values import RowKind
from exact.logs.ledger import Question
from exact.logs.read.cards import has_cards
from exact.logs.read.decoding import has_results
from exact.logs.words import BANKER, OUTCOME_OF_WORD, PLAYER, TIE, has_any, named_win, words_of
from exact.rules.coups import OUTCOMES


def _side_field(sample: Sample, layout: Layout, runs: Array) -> str | None:
    """One that names both Player and Banker within most hands."""
    for name in sample.free(layout):
        is_other = has_any(name, BET_WORDS) or "winner" in roles_of(name)
        if not is_other and sample.holds(name, "side"):
            sides = sample.winners(name)
            banker, player = (set(runs[sides == side].tolist()) for side in (BANKER, PLAYER))
            if len(banker & player) > GOOD_FIT * len(banker | player) and TIE not in sides:
                return name
    return None


def _sided_columns(sample: Sample, layout: Layout) -> dict[str, str]:
    """The fields that give a side's card, cards or total, with no side in their headings."""
    columns: dict[str, str] = {}
    for name in (it for it in sample.free(layout) if not has_any(it, OUTCOME_OF_WORD)):
        last_word = "".join(words_of(name)[-1:])
        if last_word in CARD_WORDS | {"face"} and sample.holds(name, "card"):
            columns.setdefault("card", name)
        elif last_word in CARD_WORDS and sample.holds(name, "cards"):
            columns.setdefault("cards", name)
        elif last_word in TOTAL_WORDS | VALUE_WORDS and sample.holds(name, "total"):
            columns.setdefault("total", name)
    if "card" in columns and not has_any(columns.get("total", ""), {"total"}):
        columns.pop("total", None)  # beside one card, points are that card's
    return columns


def _are_events(sample: Sample) -> bool:
    """Whether no one record has all the fields of a hand."""
    names = [it for it in sample.names if roles_of(it).keys() & {*roles.RESULT_ROLES, "stake"}]
    return not np.all([sample.records.column(it).is_not_null() for it in names], axis=0).any()


def _as_parts(sample: Sample, layout: Layout, has_events: bool) -> Layout | None:
    """The layout for rows that each give a card, a side or an event of a hand."""
    for key in layout.columns.get("coup") or sample.named("coup", layout):
        runs = sample.runs([key])
        if layout.row is None and (runs.max() == 0 or np.median(np.bincount(runs)) < 2):
            continue
        parts = replace(layout, row=RowKind.PART).with_columns({"coup": str(key)})
        if not parts.has("side") and (side := _side_field(sample, parts, runs)):
            parts = parts.with_columns({"side": side})
        if parts.has("side") and not parts.has_any(*roles.SIDED_ROLES):
            parts = parts.with_columns(_sided_columns(sample, parts))
        has_sides = parts.has_any(*roles.SIDED_ROLES, *roles.ADDED_CARD_ROLES)
        if has_sides or layout.row is RowKind.PART or (has_events and _are_events(sample)):
            return parts
    return None


def _as_square(sample: Sample, layout: Layout) -> Layout:
    """A corner like "Banker \\ Player" names first the side whose totals run down."""
    corner, square = sample.records.fields.columns[0], replace(layout, row=RowKind.SQUARE)
    if layout.has_any(*roles.TOTAL_ROLES):
        return square
    for word in words_of(corner):
        if OUTCOME_OF_WORD.get(word) in (BANKER, PLAYER):
            return square.with_columns({f"{OUTCOMES[OUTCOME_OF_WORD[word]]}_total": corner})
    choices = (Option("column", f"{role}={corner}") for role in roles.TOTAL_ROLES)
    raise Question(
        "this is a square of counts by both totals; say whose totals run down its side, with ",
        joined(" or ", choices),
    )


def _as_shoes(sample: Sample, layout: Layout) -> Layout | None:
    """The layout for rows that each hold many winners, and no hand of their own."""
    names = [str(it) for it in layout.columns.get("winner", ())] or sample.free(layout)
    has_winners = any(sample.holds(name, "winner") and sample.varies(name) for name in names)
    if has_winners or any(sample.named(it, layout) for it in ("player_cards", "player_1")):
        return None
    name = next(filter(sample.holds_shoes, names), None)
    return (
        None if name is None else replace(layout, row=RowKind.SHOE).with_columns({"winner": name})
    )


def guess_row(sample: Sample, layout: Layout, has_events: bool) -> Layout:
    """Finds the kinds of row that must be known before the results can be looked for."""
    if layout.row in (None, RowKind.SQUARE) and is_square(sample.records.fields.columns):
        return _as_square(sample, layout)
    if layout.row in (None, RowKind.PART) and (parts := _as_parts(sample, layout, has_events)):
        return parts
    return (_as_shoes(sample, layout) if layout.row in (None, RowKind.SHOE) else None) or layout


def guess_counts(sample: Sample, layout: Layout) -> Layout:
    """With the fields of a table whose rows count the wins of a shoe or a run."""
    counted = sample.with_named(layout, *roles.COUNT_ROLES)
    lists_hands = has_results(layout) or sample.named("winner", layout)
    if lists_hands or not counted.has("banker_count", "player_count"):
        return layout
    sides = [
        str(counted.columns[role][0]) for role in roles.COUNT_ROLES[:2] if not layout.has(role)
    ]
    are_flags = sides and all(sample.holds(name, "banker_won") for name in sides)
    are_totals = sides and not counted.has("tie_count") and sample.holds(sides[0], "total")
    if are_flags or are_totals:
        return layout
    if not counted.has("tie_count") and not layout.no_ties:
        raise Question(
            "no column counts ties; ",
            ("give ", Option("column", "tie_count=NAME"), ", or ", Option("no_ties", True)),
        )
    counted = sample.with_named(counted, "count")
    for name in (it for it in sample.free(counted) if named_win(it) is not None):
        raise Question(
            f"the wins in {quoted(name)} may be counted apart from their side's; if they are, list "
            f'both columns in a layout, as in banker_count = ["banker", "dragon"]; if not, give ',
            Option("ignore", name),
        )
    return counted


def guess_weights(sample: Sample, layout: Layout) -> Layout:
    """With `count`, where each row stands for many hands. Such rows are all different."""
    names = [
        it for it in sample.named("count", layout) if not counts_by_one(sample.records.column(it))
    ]
    is_a_hand_a_row = layout.has_any("coup", "bankroll") or layout.every_wager or layout.row
    if not names or is_a_hand_a_row or layout.has("count"):
        return layout
    # Beside cards, a count is more often a card counter's.
    if has_cards(layout) and (layout.has("shoe") or roles_of(names[0])["count"] > Surety.SURE):
        return layout
    unread = [name for name in sample.free(layout) if name != sample.names[0] or name == names[0]]
    keys = [sample.records.column(name) for name in sample.names if name not in unread]
    are_all_different = len(set(zip(*keys, strict=True))) == len(sample)
    are_counts = sample.share(names[0], "count") > GOOD_FIT and "-1" not in sample.cells(names[0])
    return layout.with_columns({"count": names[0]}) if are_all_different and are_counts else layout


def go_round_in_turn(winners: Array) -> bool:
    """As the rows of a summary do: Banker, Player, Tie, Banker, Player, Tie."""
    winners = winners[winners >= 0]
    turn = len(set(winners[:3].tolist()))
    is_whole = (turn == 3 and len(winners) % 3 == 0) or turn == len(winners) == 2
    return is_whole and bool((winners[turn:] == winners[:-turn]).all())
