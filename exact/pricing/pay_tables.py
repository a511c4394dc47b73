"""Searching for whole pay tables near a wanted house edge."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod
from operator import getitem, mul

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option
from exact.basics.numbers import percent_text, rate_text
from exact.basics.results import Result
from exact.engine.payouts import BetValue
from exact.pricing.prices import priced_rows
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.row import MAX_PAYS
from exact.rules.shoe import Shoe

MAX_TABLES_SEARCHED = 2_000_000
MAX_PAY_LEVELS = 12
TABLES_LISTED = 8
_REACH = 2  # a pay is tried down to half and up to twice what it is, or would be to meet the edge
_MOST_PAYS_A_LEVEL = 1000
# Up to each bound, the step between pays that a felt could show. Further up, it grows tenfold.
_FINE_STEPS = ((2, Fraction(1, 20)), (5, Fraction(1, 2)))
_WHOLE_STEPS = ((30, 1), (100, 5), (300, 10))


@dataclass(frozen=True, repr=False)
class PayTables(Result):
    """What `solve` gives for a bet with several paying rows.

    Attributes:
        tables: The best few, nearest the wanted edge first. Each is the `BetValue` of the bet with
            those pays.
        house_edge: The edge that was asked for.
        searched: How many tables were tried.
        ranges: For each paying row, from 1, the least and the greatest pay that was tried.

    >>> best = exact.solve("lucky-6", edge="5%").tables[0]
    >>> abs(best.house_edge - 0.05) < 0.001, [row.pays.denominator for row in best.bet.rows]
    (True, [1, 1])
    """

    tables: tuple[BetValue, ...]
    house_edge: Fraction
    searched: int
    ranges: Mapping[int, tuple[Fraction, Fraction]]
    bet: Bet
    game: Game
    shoe: Shoe
    position: Position


def _step_at(pay: Fraction, is_whole: bool) -> Fraction:
    """The step from this pay to the next that a felt could show."""
    for bound, step in _WHOLE_STEPS if is_whole else (*_FINE_STEPS, *_WHOLE_STEPS):
        if pay < bound:
            return Fraction(step)
    return 10 * _step_at(pay / 10, True) if pay >= 1000 else Fraction(50)


def _postable(low: Fraction, high: Fraction, is_whole: bool) -> Iterator[Fraction]:
    """The pays that a felt could show, from about `low` to `high`."""
    pay = low // _step_at(low, is_whole) * _step_at(low, is_whole)
    while pay <= high:
        yield pay
        pay += _step_at(pay, is_whole)


def _candidates(
    pay: Fraction, aim: Fraction, least: Fraction, step: Fraction | None
) -> list[Fraction]:
    """The pays to try for one level, the nearest to `aim` first."""
    low, high = min(pay, aim) / _REACH, max(pay, aim) * _REACH
    if step is None:
        pays = {pay, *_postable(low, high, pay.denominator == 1)}
    else:
        middle = round(aim / step)
        near = range(middle - _MOST_PAYS_A_LEVEL // 2, middle + _MOST_PAYS_A_LEVEL // 2)
        pays = {step * times for times in near if low - step < step * times < high + step}
    allowed = (each for each in pays if least < each <= MAX_PAYS)
    return sorted(allowed, key=lambda each: (max(each / aim, aim / each), each))


def _with_pays(value: BetValue, levels: Sequence[list[int]], pays: Sequence[Fraction]) -> BetValue:
    rows = list(value.bet.rows)
    for level, pay in zip(levels, pays, strict=True):
        for at in level:
            rows[at] = replace(rows[at], pays=pay)
    return replace(value, bet=value.bet.vary(rows=rows))


def _in_order(candidates: Sequence[Sequence[Fraction]]) -> Array:
    """Each choice of a candidate for each level in which the pays rise: a row a table."""
    tables, last = np.zeros((1, 0), dtype=np.int16), np.zeros(1)
    for pays in (np.array(each, dtype=float) for each in candidates):
        earlier, choice = np.nonzero(last[:, None] < pays)
        tables, last = np.column_stack([tables[earlier], choice.astype(np.int16)]), pays[choice]
    return tables


def search(
    value: BetValue, edge: Fraction, step: Fraction | None, game: Game, position: Position
) -> PayTables:
    """Find the pay tables nearest to a house edge.

    Rows that pay alike stay alike, and the others keep their order of size.
    """
    bet = value.bet
    present = sorted({bet.rows[at].pays for at in priced_rows(bet)})
    if len(present) > MAX_PAY_LEVELS:
        raise InputError(
            f"{quoted(bet.name)} has {len(present)} different pays, past the limit of "
            f"{MAX_PAY_LEVELS} for a search; choose one row with ",
            Option("row"),
        )
    levels = [[at for at, row in enumerate(bet.rows) if row.pays == pay] for pay in present]
    # The edge is linear in the pays, so each level has a cost for each unit that it is raised.
    costs = [
        value.house_edge - _with_pays(value, [level], [pay + 1]).house_edge
        for level, pay in zip(levels, present, strict=True)
    ]
    gap, paid = value.house_edge - edge, sum(map(mul, costs, present))
    if not paid or gap / paid <= -1:
        raise InputError(
            f"no pay table gives {quoted(bet.name)} an edge of {rate_text(edge)}: with every pay "
            f"at nothing it is {percent_text(value.house_edge + paid, 4)}; choose a lower edge"
        )
    candidates = [
        _candidates(pay, pay * (1 + gap / paid), max(bet.rows[at].less for at in level), step)
        for level, pay in zip(levels, present, strict=True)
    ]
    while prod(map(len, candidates)) > MAX_TABLES_SEARCHED:
        max(candidates, key=len).pop()
    if not len(tables := _in_order(candidates)):
        raise InputError(
            "no such pays keep the rows in order of size; give a smaller ", Option("step")
        )

    # The search is in floats. The tables that it finds are then valued exactly.
    misses, changes = np.full(len(tables), float(gap)), np.zeros(len(tables))
    for chosen, pays, pay, cost in zip(tables.T, candidates, present, costs, strict=True):
        raised = np.array([each - pay for each in pays], dtype=float)[chosen]
        misses -= float(cost) * raised
        changes += abs(raised) / float(pay)
    # To the four places of a percent that are shown, a smaller change of pays is the better.
    best = tables[np.lexsort((changes, np.round(abs(misses), 6)))[:TABLES_LISTED]].tolist()
    found = [_with_pays(value, levels, list(map(getitem, candidates, table))) for table in best]
    ranges = {
        at + 1: (min(pays), max(pays))
        for level, pays in zip(levels, candidates, strict=True)
        for at in level
    }
    ranked = tuple(sorted(found, key=lambda each: abs(each.house_edge - edge)))
    ranges = dict(sorted(ranges.items()))
    return PayTables(ranked, edge, len(tables), ranges, bet, game, position.shoe, position)
