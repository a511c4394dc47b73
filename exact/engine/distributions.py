"""The one way in to counting: from bets and shoes to a distribution over what the bets can pay.

`bet_values` is for one shoe, `joint_counts` for several bets at once, and `batch_values` for many
shoes. `value_by_sight` is for one shoe of which some coming cards are known.
Each turns the bets into questions on the cards, and `tallies` picks the method for those.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import lcm
from operator import mul
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.engine.decision_trees import DecisionTree, decision_tree
from exact.engine.kernel import Evaluate
from exact.engine.payouts import BetValue
from exact.engine.schemes import Line, Scheme, not_offered, scheme_of
from exact.engine.tallies import (
    Tally,
    batch_tallies,
    is_quick,
    tallies,
    tally_of,
    why_not_asked,
)
from exact.rules.bet import Bet, net_of, win_of
from exact.rules.cards import Detail
from exact.rules.conditions.terms import Questions
from exact.rules.game import Game
from exact.rules.pay_limits import NO_LIMITS, PayLimits
from exact.rules.position import Position

# Floats this close to zero are worked out again in integers before their sign is trusted.
_DOUBTFUL = 1e-9
NEVER_OFFERED = "is never offered with these cards; check its offered condition, and the shoe"
# The row of a bet that is offered on a coup which then runs out of cards.
UNFINISHED_ROW = -1

# A count of deals, with the ways that those deals bring the bets to each end.
Case = tuple[Any, dict[tuple[Line, ...], int]]


def is_simple(bet: Bet) -> bool:
    """Whether the cards' values alone settle the bet, on every coup."""
    return bet.detail is Detail.VALUE and bet.offered is None and not bet.is_left_to_chance


def questions_of(game: Game, bet: Bet) -> tuple[Questions, ...]:
    """What must be asked of the cards to settle the bet: once for each kind of roll."""
    return scheme_of(game, (bet,)).asked if bet.is_left_to_chance else (bet.which_row,)


def why_not_counted(game: Game, bet: Bet, position: Position) -> str | None:
    """Why the bet cannot be counted: the cards say too little, or the work is too much."""
    reasons = (why_not_asked(questions, position) for questions in questions_of(game, bet))
    return next(filter(None, reasons), None)


def why_not(game: Game, bet: Bet, position: Position) -> str | None:
    """Why the bet cannot be valued in this position, if it cannot."""
    if is_simple(bet):
        return None
    if reason := why_not_counted(game, bet, position):
        return reason
    if bet.offered is not None:
        counts, _ = joint_counts(game, position, (bet,))
        if all(row == not_offered(bet) for [(row, _)], count in counts.items() if count):
            return NEVER_OFFERED
    return None


def check_countable(game: Game, bet: Bet, position: Position) -> None:
    if reason := why_not(game, bet, position):
        raise InputError(f"bet {quoted(bet.name)} {reason}")


def _cases_of_one_roll(scheme: Scheme, weight: int, found: Tally) -> Iterator[Case]:
    for (rows, showings), count in scheme.merged(found.counts).items():
        yield count, {ends: weight * ways for ends, ways in scheme.lines(rows, showings)}
    for event, count in found.unfinished.items():
        ends = tuple(
            (row if row == not_offered(bet) else UNFINISHED_ROW, 1)
            for bet, row in zip(scheme.bets, event, strict=False)
        )
        yield count, {ends: weight * scheme.ways // sum(scheme.weights)}


def _cases(scheme: Scheme, found: Sequence[Tally]) -> Iterator[Case]:
    for weight, each in zip(scheme.weights, found, strict=True):
        yield from _cases_of_one_roll(scheme, weight, each)


def joint_counts(
    game: Game, position: Position, bets: tuple[Bet, ...]
) -> tuple[dict[tuple[Line, ...], int], int]:
    """The count of each way that the bets can end together on one coup, and the count of all."""
    scheme = scheme_of(game, bets)
    for questions in scheme.asked:
        if reason := why_not_asked(questions, position):
            raise InputError(f"counting {', '.join(bet.name for bet in bets)} together {reason}")
    found, counts = tallies(position, scheme.asked), Counter[tuple[Line, ...]]()
    for count, by_ends in _cases(scheme, found):
        if not count:
            continue
        for ends, ways in by_ends.items():
            counts[ends] += count * ways
    return counts, found[0].deals * scheme.ways


def _counted_with_chance(game: Game, position: Position, bet: Bet) -> BetValue:
    """Value a bet that dice or multipliers affect, or that is not always offered."""
    counts, deals = joint_counts(game, position, (bet,))
    by_line: dict[Line, int] = {(row, 1): 0 for row in range(len(bet.nets))}
    by_line |= {line: count for (line,), count in counts.items()}
    offered = deals - by_line.get((not_offered(bet), 1), 0)
    lines = sorted(
        (*line, count) for line, count in by_line.items() if 0 <= line[0] < len(bet.nets)
    )
    by_row = [0] * len(bet.nets)
    for row, _, count in lines:
        by_row[row] += count
    is_multiplied = any(row.multiplier for row in bet.rows)
    # A row keeps its line for no multiplier only if that can happen, or if nothing can.
    kept = tuple((row, times, count) for row, times, count in lines if count or not by_row[row])
    offer_rate = Fraction(offered, deals)
    return BetValue(bet, tuple(by_row), offered, offer_rate, kept if is_multiplied else ())


def bet_values(game: Game, position: Position, bets: Sequence[Bet]) -> list[BetValue]:
    """Value the bets for one shoe, once `why_not` has found nothing against them."""
    # Most bets need only the row met, and those are counted in one pass.
    asked = [it.which_row for it in bets if it.offered is None and not it.is_left_to_chance]
    found, values = iter(tallies(position, tuple(asked))), []
    for bet in bets:
        if bet.offered is not None or bet.is_left_to_chance:
            values.append(_counted_with_chance(game, position, bet))
            continue
        (by_event, deals, _), counts = next(found), [0] * len(bet.nets)
        for (row,), count in by_event.items():
            counts[row] = count
        values.append(BetValue(bet, tuple(counts), deals))
    return values


def net_at(bet: Bet, line: Line, limits: PayLimits = NO_LIMITS) -> Fraction | None:
    """What the bet nets on that line, per unit of stake plus fee. None if it is not offered."""
    row, multiplier = line
    if row == not_offered(bet):
        return None
    win = Fraction(0) if row == UNFINISHED_ROW else win_of(bet, row, multiplier)
    return net_of(bet, win, limits)


@dataclass(frozen=True, eq=False)
class BatchValue:
    """One bet in many shoes or sights. A case is a count of deals in each, with the nets they give.

    A case's chances add up to less than 1 where it needs a roll of the dice, or is not offered.
    """

    cases: list[tuple[Array, dict[Fraction, Fraction]]]
    deals: Array

    def _sums(self, factors: Sequence[Fraction], scale: int, rows: Array | slice) -> Array:
        terms = (
            int(factor * scale) * counts[rows].astype(object)
            for (counts, _), factor in zip(self.cases, factors, strict=True)
            if factor
        )
        return sum(terms, np.zeros(len(self.deals[rows]), dtype=object))

    @cached_property
    def _means(self) -> list[Fraction]:
        return [sum(map(mul, it, it.values()), Fraction(0)) for _, it in self.cases]

    def exact_evs(self, rows: Array | slice = slice(None)) -> tuple[Array, Array, Array]:
        """Each shoe's total net win, count of offers and count of deals, as integers."""
        chances = [sum(it.values(), Fraction(0)) for _, it in self.cases]
        scale = lcm(*(it.denominator for it in (*self._means, *chances)))
        whole = self.deals[rows].astype(object) * scale
        offers = whole if set(chances) == {1} else self._sums(chances, scale, rows)
        return self._sums(self._means, scale, rows), offers, whole

    def evs(self) -> Array:
        """Each shoe's expected value as a float, for a bet that is always offered.

        The sign of each is exact.
        """
        wins = np.zeros(len(self.deals))
        for (counts, _), mean in zip(self.cases, self._means, strict=True):
            wins += float(mean) * counts.astype(float)
        evs: Array = wins / self.deals.astype(float)
        if len(doubtful := np.flatnonzero(abs(evs) < _DOUBTFUL)):
            evs[doubtful] = np.divide(*self.exact_evs(doubtful)[:2])
        return evs

    def mean_squares(self, rows: Array) -> Array:
        """For each of those shoes, the mean of the square of the net win, as a float."""
        squares = np.zeros(len(rows))
        for counts, chances in self.cases:
            mean = sum(net**2 * chance for net, chance in chances.items())
            squares += float(mean) * counts[rows].astype(float)
        means: Array = squares / self.deals[rows].astype(float)
        return means


def is_batched(game: Game, bet: Bet) -> bool:
    """Whether `batch_values` is quick for it."""
    return all(is_quick(game, questions) for questions in questions_of(game, bet))


def _on_the_same_deals(found: Sequence[Tally]) -> list[Tally]:
    """Scale tallies so that all are out of the same deals.

    One method may count the opening deals where another counts whole coups.
    """
    most = max((each.deals for each in found), key=np.max)
    scaled = []
    for each in found:
        if each.deals is not most and not np.array_equal(each.deals, most):
            counts = {event: most // each.deals * count for event, count in each.counts.items()}
            each = Tally(counts, most, each.unfinished)
        scaled.append(each)
    return scaled


def bet_trees(game: Game, bet: Bet) -> Iterator[tuple[DecisionTree, list[dict[Line, Fraction]]]]:
    """For a bet that needs no suits, a tree for each kind of roll of the dice.

    Beside it, for each of its events, is the chance of that roll and each end of the bet.
    """
    scheme = scheme_of(game, (bet,))
    for weight, questions in zip(scheme.weights, scheme.asked, strict=True):
        tree, chances = decision_tree(game.tableau, questions.terms), []
        for event in tree.events:
            one_deal = tally_of([event], [1], deals=1, is_short=True)
            [(_, by_ends)] = _cases_of_one_roll(scheme, weight, one_deal)
            chances.append({line: Fraction(ways, scheme.ways) for (line,), ways in by_ends.items()})
        yield tree, chances


def _batch_value(scheme: Scheme, found: Sequence[Tally]) -> BatchValue:
    """One bet's value, from a tally of arrays for each of its scheme's questions."""
    [bet], own, cases = scheme.bets, _on_the_same_deals(found), []
    for counts, by_ends in _cases(scheme, own):
        chances: dict[Fraction, Fraction] = defaultdict(Fraction)
        for (line,), ways in by_ends.items():
            if (net := net_at(bet, line)) is not None:
                chances[net] += Fraction(ways, scheme.ways)
        cases.append((counts, chances))
    return BatchValue(cases, own[0].deals)


def value_by_sight(game: Game, position: Position, bet: Bet, places: tuple[int, ...]) -> BatchValue:
    """Value a bet that needs no suits, for each set of values that those places can show."""
    from exact.engine.sights import tally_by_sight

    scheme = scheme_of(game, (bet,))
    return _batch_value(scheme, [tally_by_sight(position, places, it) for it in scheme.asked])


def batch_values(
    game: Game, bets: Sequence[Bet], shoes: Array, evaluate: Evaluate
) -> list[BatchValue]:
    """Value the bets for rows of checked counts, in the detail that they need or finer."""
    schemes = [scheme_of(game, (bet,)) for bet in bets]
    asked = tuple(questions for scheme in schemes for questions in scheme.asked)
    found = iter(batch_tallies(game, asked, shoes, evaluate))
    return [_batch_value(it, list(islice(found, len(it.asked)))) for it in schemes]
