"""Counting the deals of each event. Everything that counts comes here, and this picks the method.

             one shoe             many shoes
values       polynomial           polynomial, by the kernel
ranks        ranks_and_suits      matches if they serve, else a polynomial in the 13 ranks
suits        ranks_and_suits      matches if they serve, else one shoe at a time

The methods for ranks and suits are imported late, since a plain `exact odds` needs none of them.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import perm
from typing import Any, NamedTuple

import numpy as np

from exact.basics.arrays import Array, row_sums
from exact.basics.errors import InputError
from exact.engine.events import Event, as_asked
from exact.engine.kernel import FEWEST_FOR_BLOCKS, Evaluate, deals_of
from exact.engine.polynomial import INT64_BOUND
from exact.engine.stacking import Stack, stack_of
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.conditions.parser import parse_conditions
from exact.rules.conditions.terms import Questions
from exact.rules.conditions.vocabulary import Need
from exact.rules.coups import OUTCOMES, SLOTS
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe

OUTCOME = parse_conditions(("banker.wins", "player.wins")).which_row  # an index into OUTCOMES


class Tally(NamedTuple):
    """The deals of each event: integers for one shoe, or arrays with an entry a shoe."""

    counts: dict[Event, Any]
    deals: Any
    unfinished: dict[Event, Any]  # by the answers that the cards give when they run out


def tally_of(events: Sequence[Event], counts: Sequence[Any], deals: Any, is_short: bool) -> Tally:
    """From a count for each event. If `is_short`, its last answer is whether the cards ran out."""
    if not is_short:
        return Tally(dict(zip(events, counts, strict=True)), deals, {})
    found = Tally({}, deals, {})
    for (*answers, is_unfinished), count in zip(events, counts, strict=True):
        (found.unfinished if is_unfinished else found.counts)[tuple(answers)] = count
    return found


def _stack_tallies(stack: Stack, found: list[Any], deals: Any) -> list[Tally]:
    """Each question's tally, from the value of each row of the stack's polynomial."""
    return [
        tally_of(events, recipe.counts(found, deals), deals, stack.is_short)
        for events, recipe in zip(stack.events, stack.recipes, strict=True)
    ]


def why_not_asked(questions: Questions, position: Position) -> str | None:
    """Why the questions cannot be answered in this position, if they cannot."""
    if questions.detail is Detail.VALUE:
        return None
    for slot, need in enumerate(questions.needs):
        if not need:
            continue
        detail, facts, example = (
            (Detail.RANK, "ranks", "by rank, naming T, J, Q and K")
            if need == Need.RANK
            else (Detail.CARD, "suits", 'by card, as in "AS=8,AH=8,..."')
        )
        card = position.felt[slot]
        if card and card.detail < detail:
            return f"needs {facts}, and {SLOTS[slot]} is known only as {card}; name it in full"
        if not card and not position.shoe.gives(detail):
            return (
                f"needs {facts}, which this shoe does not give; use full decks or give the shoe "
                f"{example}, and name the {facts} of any cards taken out"
            )
    from exact.engine.suit_plans import plan_for

    plan = plan_for(position, as_asked(questions, position.is_short))
    return plan if isinstance(plan, str) else None


def _by_values(position: Position, asked: tuple[Questions, ...]) -> list[Tally]:
    stack, shoe = stack_of(position.tableau, position.felt, position.depth, asked), position.shoe
    counts = stack.polynomial.at(shoe.counts_by(Detail.VALUE), shoe.infinite)
    return _stack_tallies(stack, counts, position.deals)


def outcomes_by_value(game: Game, counts: Sequence[int]) -> list[int]:
    """The deals of each of OUTCOMES, from ten checked counts that can finish any coup."""
    stack = stack_of(game.tableau, game.felt, game.most_draws, (OUTCOME,))
    deals = perm(sum(counts), game.most_draws)
    found = stack.recipes[0].counts(stack.polynomial.at(counts), deals)
    if len(found) == len(OUTCOMES):
        return found
    # With cards printed on the felt, an outcome may be impossible, and so have no event.
    by_event = dict(zip(stack.events[0], found, strict=True))
    return [by_event.get((outcome,), 0) for outcome in range(len(OUTCOMES))]


def _by_ranks_and_suits(position: Position, questions: Questions) -> Tally:
    from exact.engine.ranks_and_suits import counts_by_plan
    from exact.engine.suit_plans import CountingPlan, plan_for

    plan = plan_for(position, as_asked(questions, position.is_short))
    assert isinstance(plan, CountingPlan), "ask why_not_asked first"
    # Suits that only cards on the felt must show are not asked of the shoe.
    detail = min(questions.detail, position.shoe.detail)
    counts, deals = (
        counts_by_plan(position, plan, detail),
        position.shoe.ways(position.depth, detail),
    )
    return tally_of(plan.events, counts, deals, position.is_short)


def tallies(position: Position, asked: tuple[Questions, ...]) -> list[Tally]:
    """Count the events of each of the questions, for one shoe."""
    on_values = tuple([questions for questions in asked if questions.detail is Detail.VALUE])
    found = _by_values(position, on_values) if on_values else []
    if len(found) < len(asked):
        for at, questions in enumerate(asked):
            if questions.detail is not Detail.VALUE:
                found.insert(at, _by_ranks_and_suits(position, questions))
    return found


def tally(position: Position, questions: Questions) -> Tally:
    return tallies(position, (questions,))[0]


def coarsened(shoes: Array, detail: Detail) -> Array:
    """Rows of counts by card or by rank, as counts in no more than that detail."""
    if shoes.shape[1] == len(CARD_KINDS[Detail.CARD]) and detail < Detail.CARD:
        shoes = shoes.reshape(-1, 13, 4).sum(axis=2)
    if shoes.shape[1] == len(CARD_KINDS[Detail.RANK]) and detail < Detail.RANK:
        shoes = np.column_stack([shoes[:, 9:].sum(axis=1), shoes[:, :9]])
    return shoes


def is_quick(game: Game, questions: Questions) -> bool:
    """Whether many shoes are counted at once, and not one at a time."""
    from exact.engine.matches import as_matches

    if questions.detail is Detail.CARD:
        return as_matches(game.tableau, game.felt, questions) is not None
    return all(card.rank or not questions.needs[at] for at, card in enumerate(game.felt) if card)


def _gathered(parts: Sequence[tuple[Any, Tally]], shoes: int) -> Tally:
    """One tally from those of different rows."""
    is_wide = any(np.max(part.deals) >= INT64_BOUND for _, part in parts)
    deals = np.zeros(shoes, object if is_wide else np.int64)
    whole = Tally({}, deals, {})
    for rows, part in parts:
        deals[rows] = part.deals
        for sums, counts in ((whole.counts, part.counts), (whole.unfinished, part.unfinished)):
            for event, count in counts.items():
                if event not in sums:
                    sums[event] = np.zeros_like(deals)
                sums[event][rows] = count
    return whole


def _one_at_a_time(game: Game, questions: Questions, shoes: Array) -> Tally:
    parts = []
    for row, counts in enumerate(shoes.tolist()):
        position = Position.of(game, Shoe(tuple(counts)))
        if reason := why_not_asked(questions, position):
            raise InputError(f"a bet {reason}")
        parts.append((row, tally(position, questions)))
    return _gathered(parts, len(shoes))


def _at_one_depth(
    game: Game, asked: tuple[Questions, ...], shoes: Array, sizes: Array, evaluate: Evaluate
) -> list[Tally]:
    """Count shoes from which a coup can take the same number of cards."""
    from exact.engine.matches import as_matches

    depth, found = min(int(sizes[0]), game.most_draws), dict[Questions, Tally]()
    by_detail: dict[Detail, list[Questions]] = defaultdict(list)
    for questions in asked:
        detail, matches = questions.detail, None
        if detail is not Detail.VALUE and depth == game.most_draws:
            matches = as_matches(game.tableau, game.felt, questions)
        if matches:
            deals = deals_of(sizes, matches.draws)
            found[questions] = Tally(matches.counts(coarsened(shoes, detail), deals), deals, {})
        elif detail is Detail.CARD or (detail is Detail.RANK and len(shoes) < FEWEST_FOR_BLOCKS):
            found[questions] = _one_at_a_time(game, questions, shoes)
        else:
            by_detail[detail].append(questions)
    for detail, alike in by_detail.items():
        stack = stack_of(game.tableau, game.felt, depth, tuple(alike))
        counts = coarsened(shoes, detail)
        if detail is Detail.RANK:
            counts = np.pad(counts, ((0, 0), (0, 1)))  # the fourteenth rank: see `monomials`
        columns = list(evaluate(stack.polynomial, counts).T) if len(stack.polynomial) else []
        found.update(
            zip(alike, _stack_tallies(stack, columns, deals_of(sizes, depth)), strict=True)
        )
    return [found[questions] for questions in asked]


def batch_tallies(
    game: Game, asked: tuple[Questions, ...], shoes: Array, evaluate: Evaluate
) -> list[Tally]:
    """Count the events for rows of checked counts, in the detail needed or finer."""
    sizes = row_sums(shoes)
    if sizes.min() >= game.most_draws:
        return _at_one_depth(game, asked, shoes, sizes, evaluate)
    depths = np.minimum(sizes, game.most_draws)
    rows = [depths == depth for depth in np.unique(depths)]
    parts = [_at_one_depth(game, asked, shoes[own], sizes[own], evaluate) for own in rows]
    return [
        _gathered(list(zip(rows, alike, strict=True)), len(shoes))
        for alike in zip(*parts, strict=True)
    ]
