"""Whole pay tables with an edge near one that is wanted, or within a range."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option
from exact.basics.numbers import percent_text, rate_text
from exact.basics.results import Result
from exact.engine.payouts import BetValue
from exact.pricing.design import Cap
from exact.pricing.pay_levels import TableSpace
from exact.pricing.table_search import Pays, Priced, Search
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe

NEAREST_LISTED, IN_RANGE_LISTED, MAX_TABLES_LISTED = 8, 20, 1000
_REACH = 2  # for one edge, a pay is tried from half to twice what it is, or would need to be
_UNSEEN_MISS = Fraction(1, 2_000_000)  # no edge that is this near differs in the places shown

Ranges = Mapping[int, tuple[Fraction, Fraction]]


@dataclass(frozen=True, repr=False)
class Found:
    """What a search comes to. `PayTables` explains each field."""

    tables: tuple[BetValue, ...]
    nearest: tuple[BetValue, ...]
    has_more: bool
    was_cut_short: bool
    searched: int
    ranges: Ranges


@dataclass(frozen=True, repr=False)
class PayTables(Result, Found):
    """What `solve` gives for a bet with several paying rows, or for pays within a range of edges.

    Attributes:
        tables: Each is the `BetValue` of the bet with other pays. For one edge, they are the
            nearest, best first. For a range, they are those within it: round pays first, and then
            the least changed first.
        nearest: If no table is within the range, the nearest below it and the nearest above it, so
            far as there are any.
        has_more: Whether the range holds more tables than are listed.
        was_cut_short: Whether the search stopped at its limit of work, and so may have missed one.
        searched: How many pays were tried.
        ranges: For each paying row, from 1, the least and the greatest pay that it could have had.
        house_edge: The edge that was asked for, or the middle of the range.
        edge_range: The range that was asked for, if any.
        fixed: The rows, from 1, whose pays were held by `fix`.
        kept: Any other paying rows that kept their pays, since they never win on this shoe.
        lowest_edge: Under a cap, the edge if every pay that may change were to reach the cap.
        cap: The `stake` and the `max_win`, if wins are capped.

    >>> best = exact.solve("lucky-6", edge="5%").tables[0]
    >>> abs(best.house_edge - 0.05) < 0.001, [row.pays.denominator for row in best.bet.rows]
    (True, [1, 1])
    >>> [table] = exact.solve("lucky-6", edge="4%..6%", fix={2: 25}).tables
    >>> [int(row.pays) for row in table.bet.rows]
    [13, 25]
    """

    house_edge: Fraction
    edge_range: tuple[Fraction, Fraction] | None
    fixed: tuple[int, ...]
    kept: tuple[int, ...]
    lowest_edge: Fraction | None
    cap: Cap
    bet: Bet
    game: Game
    shoe: Shoe
    position: Position
    detail: bool


def _usable(searches: Iterable[Search | None]) -> list[Search]:
    if usable := [search for search in searches if search]:
        return usable
    raise InputError(
        "the other rows cannot keep their order from highest pay to lowest; leave more room for "
        "them around the pays of ",
        Option("fix"),
        ", or give a smaller ",
        Option("step"),
    )


def _ranges(space: TableSpace, searches: Sequence[Search], most_cost: int | None = None) -> Ranges:
    """The least and the greatest pay that each paying row could have, for at most that cost."""
    rows = enumerate(space.value.bet.rows)
    ranges = {at + 1: (row.pays, row.pays) for at, row in rows if row.pays > 0}
    tried = [it.levels if most_cost is None else it.affordable(most_cost) for it in searches]
    ends = [space.by_row([it.pays[end] for it in levels]) for levels in tried for end in (0, -1)]
    for at in ends[0]:
        ranges[at + 1] = (min(end[at] for end in ends), max(end[at] for end in ends))
    return ranges


def near_edge(space: TableSpace, edge: Fraction, count: int) -> Found:
    """The `count` tables of round pays whose edges are nearest to `edge`."""
    if edge >= space.highest_edge:
        raise InputError(
            f"no pay table gives {quoted(space.value.bet.name)} an edge of {rate_text(edge)}: even "
            "if every pay that may change were 0, the edge would be "
            f"{percent_text(space.highest_edge, 4)}; choose a lower edge"
        )
    choices = space.every_pay if space.step else space.round_pays
    [search] = _usable([space.search(choices, edge, _REACH)])
    cost = space.cost_at(edge)
    found = search.nearest(floor(cost), count, floor(_UNSEEN_MISS * space.per_edge))
    best = sorted(found, key=lambda table: abs(table[0] - cost))[:count]
    tables = tuple(space.valued(pays) for _, pays in best)
    return Found(tables, (), False, search.was_cut_short, search.steps, _ranges(space, [search]))


def _on_each_side(searches: Sequence[Search], cost: int) -> list[Priced]:
    """The nearest table that costs more, and so has a lower edge, and the nearest that does not."""
    found = [table for search in searches for table in search.nearest(cost, 1)]
    dearer = sorted(table for table in found if table[0] > cost)
    cheaper = sorted(table for table in found if table[0] <= cost)
    return dearer[:1] + cheaper[-1:]


def within_edges(space: TableSpace, low: Fraction, high: Fraction, count: int) -> Found:
    """Up to `count` tables with an edge from `low` to `high`, or else the nearest on each side."""
    now = space.value.house_edge
    aim = now if low <= now <= high else (low + high) / 2
    kinds = [space.every_pay] if space.step else [space.round_pays, space.every_pay]
    searches = _usable(space.search(choices, aim) for choices in kinds)
    least, most = ceil(space.cost_at(high)), floor(space.cost_at(low))
    found: dict[Pays, None] = {}
    for search in searches:
        # One more than is listed shows whether there are more.
        if len(found) <= count:
            found |= {pays: None for _, pays in search.within(least, most, count + 1)}
    outside = [] if found else _on_each_side(searches, most)
    # A search that was cut short may meet a table in the range only now.
    found |= {pays: None for cost, pays in outside if least <= cost <= most}
    has_more = len(found) > count
    return Found(
        tuple(map(space.valued, list(found)[:count])),
        () if found else tuple(space.valued(pays) for _, pays in outside),
        has_more,
        not has_more and any(search.was_cut_short for search in searches),
        sum(search.steps for search in searches),
        _ranges(space, searches, most),
    )
