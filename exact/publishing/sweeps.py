"""Tables that sweep over games, decks, commissions, pays and bets."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import inf

from exact.basics.errors import InputError, quoted
from exact.basics.numbers import rate_text
from exact.engine.payouts import BetValue
from exact.pricing.compare import compared_bets
from exact.pricing.prices import chosen_row
from exact.publishing.plan import DIMENSIONS, Entry
from exact.reports.cells import Cell, Name, Quantity, Rounding, Text, for_readers, worded
from exact.reports.parts.measures import EDGE, MEASURES
from exact.reports.parts.wording import name_of
from exact.reports.publishing.answers import PageContent, rough_percent, who_gains
from exact.reports.report import Chart, Column, Series, Table
from exact.rules.bet import Bet
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.row import pays_text
from exact.rules.shoe import Shoe, decks_in

_HEADINGS = dict(zip(DIMENSIONS, ("Game", "Decks", "Commission", "Pays", "Bet"), strict=True))
_MOST_SERIES, _MOST_POINTS = 8, 40  # that one chart can show
_GAPS = "A blank means that the game has no such bet or shoe, or cannot settle the bet."
_AXES = ("pays", "commissions", "decks", "games", "bets")  # the best for a chart first
_CASES = {
    "games": "in {}",
    "decks": "with {}",
    "commissions": "at a commission of {}",
    "pays": "when it pays {}",
    "bets": "on {}",
}
_IF_ONLY = {
    "decks": "If only the number of decks changes",
    "commissions": "If only the commission changes",
    "pays": "If only its pay changes",
}


@dataclass(frozen=True)
class _Point:
    """One combination of the values that are swept."""

    labels: dict[str, Cell]  # by dimension
    cells: dict[str, Cell]  # by the name of each of the plan's columns
    house_edge: Fraction
    is_usual: tuple[bool, bool]  # whether it has the game's own prices, and its own shoe

    def named(self, dimension: str) -> Cell:
        """Its label in a form that needs no heading: "6 decks" for "6"."""
        label = self.labels[dimension]
        if dimension != "decks":
            return label
        return "1 deck" if label == "1" else f"{label} decks"


def _swept(
    entry: Entry, game: Game, bets: list[Bet]
) -> Iterator[tuple[Shoe, Fraction | None, Fraction | None, BetValue]]:
    """Each shoe, commission and pay, with each bet's value at the game's own prices."""
    for shoe in entry.shoes_of(game):
        # Prices change no count, so each bet is counted once a shoe.
        values = []
        for row in compared_bets(game, shoe, {bet.name: bet for bet in bets}):
            if row.value is None:
                raise InputError(f"bet {quoted(row.bet)} {row.why_missing}")
            values.append(row.value)
        yield from product([shoe], entry.commissions or [None], entry.pays or [None], values)


def _points(entry: Entry) -> Iterator[_Point]:
    for game in entry.games:
        banker, bets = game.find_bet("banker"), entry.bets_of(game)
        if entry.commissions and banker not in bets:
            raise InputError(
                f"commissions are Banker's, so add banker to the bets of {quoted(game.name)}"
            )
        for shoe, rate, pays, value in _swept(entry, game, bets):
            bet = value.bet
            if rate is not None and bet == banker:
                bet = bet.with_commission(rate)
            if pays is not None:
                bet = bet.with_pays(chosen_row(bet, entry.row, "row"), pays)
            is_as_given = replace(value, bet=bet).house_edge == value.house_edge
            value = replace(value, bet=bet)
            labels: dict[str, Cell] = {
                "games": name_of(game),
                "decks": Quantity("infinite", inf) if shoe.infinite else str(decks_in(shoe)),
                "commissions": "" if rate is None else Quantity(rate_text(rate), rate),
                "pays": "" if pays is None else Quantity(pays_text(pays), pays),
                "bets": name_of(bet),
            }
            cells = {name: MEASURES[name].cell(value, entry.rounding) for name in entry.columns}
            yield _Point(labels, cells, value.house_edge, (is_as_given, shoe == game.shoe))


def _chart(entry: Entry, points: list[_Point], varying: list[str]) -> Chart | None:
    """The house edges along one dimension, unless nothing varies, or too much does."""
    # Where each game has its own decks, they are not swept.
    swept = [each for each in varying if each != "decks" or entry.shoes]
    axis = next((dimension for dimension in _AXES if dimension in swept), None)
    if axis is None:
        return None
    heights: dict[str, dict[str, float]] = {}
    for point in points:
        name = ", ".join(for_readers(point.named(each)) for each in swept if each != axis)
        label = for_readers(point.labels[axis])
        heights.setdefault(name, {})[label] = float(100 * point.house_edge)
    if len(heights) > _MOST_SERIES or max(map(len, heights.values())) > _MOST_POINTS:
        return None
    scales = {
        "commissions": (
            "Commission (%)",
            {rate_text(it): float(100 * it) for it in entry.commissions},
        ),
        "pays": ("Pays (to 1)", {pays_text(it): float(it) for it in entry.pays}),
    }
    heading, places = scales.get(axis, (_HEADINGS[axis], {}))
    series = [
        Series(name, own, "bars" if axis in ("games", "bets") else "line")
        for name, own in heights.items()
    ]
    return Chart("House edge (%)", heading, series, places)


def _tidy(entry: Entry, points: list[_Point]) -> Table:
    """A row for each point."""
    labels = [Column(_HEADINGS[it], [point.labels[it] for point in points]) for it in DIMENSIONS]
    figures = [Column(name, [point.cells[name] for point in points]) for name in entry.columns]
    return Table("", [*(column for column in labels if any(column.cells)), *figures])


def _table(entry: Entry, points: list[_Point], down: list[str]) -> Table:
    """A row for each combination of the dimensions that go `down`. One other may go across."""
    rows: dict[tuple[Cell, ...], dict[Text, Cell]] = {}
    measures: dict[Text, str] = {}  # by heading
    for point in points:
        cells = rows.setdefault(tuple(point.labels[each] for each in down), {})
        for name, cell in point.cells.items():
            heading: Text = MEASURES[name].heading
            if entry.across:
                heading = worded("{}: {}", heading, point.named(entry.across))
            cells[heading], measures[heading] = cell, name
    labels = [Column(_HEADINGS[each], [row[at] for row in rows]) for at, each in enumerate(down)]
    headings = dict.fromkeys(heading for cells in rows.values() for heading in cells)
    figures = [
        Column(it, [cells.get(it, "") for cells in rows.values()], is_edge=measures[it] == EDGE)
        for it in headings
    ]
    has_gaps = any(len(cells) < len(headings) for cells in rows.values())
    return Table("", [*labels, *figures], [_GAPS] if has_gaps else [])


def _with_shared_names(points: list[_Point]) -> list[_Point]:
    """Bets of one name are compared in one row or column, which then gives each game's label."""
    labels: dict[str, dict[str, None]] = defaultdict(dict)
    for point in points:
        labels[str(point.labels["bets"])][for_readers(point.labels["bets"])] = None
    names = {name: Name(name, " / ".join(own), name) for name, own in labels.items()}
    return [
        replace(it, labels=it.labels | {"bets": names[str(it.labels["bets"])]}) for it in points
    ]


def _with_decks_in_name(point: _Point) -> _Point:
    name = worded("{}, {}", point.labels["games"], point.named("decks"))
    return replace(point, labels=point.labels | {"games": name})


def _case(point: _Point, dimension: str) -> str:
    """Words that pick out the point's place along one dimension, like "with 6 decks"."""
    return _CASES[dimension].format(for_readers(point.named(dimension)))


def _along(axis: str, usual: _Point, points: list[_Point], swept: list[str]) -> list[_Point]:
    """The points that differ from the usual one only along that axis."""
    fixed = [each for each in swept if each != axis]
    return [it for it in points if all(it.labels[each] == usual.labels[each] for each in fixed)]


def _range_of_edges(axis: str, line: list[_Point]) -> str:
    """A sentence on the lowest and the highest edge along an axis. Side bets are taken apart."""
    things = axis
    side_bets = [point for point in line if str(point.labels["bets"]) not in OUTCOMES]
    if axis == "bets" and len({point.house_edge for point in side_bets}) > 1:
        line, things = side_bets, "side bets"
    ends = [pick(line, key=lambda point: point.house_edge) for pick in (min, max)]
    edges = [rough_percent(point.house_edge) for point in ends]
    if edges[0] == edges[1]:
        edges = [Rounding().percent(point.house_edge).text for point in ends]
    low, high = (f"{edge} {_case(point, axis)}" for edge, point in zip(edges, ends, strict=True))
    start = _IF_ONLY.get(axis, f"Among the {len(line)} {things} here")
    bet = "" if axis == "bets" else f" {_case(line[0], 'bets')}"
    return f"{start}, the house edge{bet} runs from {low} to {high}."


def _answer(entry: Entry, points: list[_Point]) -> list[str]:
    """One usual case, and then how far the edge moves from it along each of two axes."""
    if not points:
        return []
    first, banker = points[0].labels, entry.games[0].find_bet("banker")
    bet = name_of(banker) if entry.commissions and banker else first["bets"]
    own = [it for it in points if (it.labels["games"], it.labels["bets"]) == (first["games"], bet)]
    usual = max(own, key=lambda point: point.is_usual)
    # Where each game has its own decks, they are not swept.
    swept = [each for each in _AXES if each != "decks" or entry.shoes]
    lines = {axis: _along(axis, usual, points, swept) for axis in swept}
    named = [each for each in ("games", "decks") if len(lines.get(each, ())) > 1]
    named += [each for each in ("commissions", "pays") if usual.labels[each]]
    case = "".join(f" {_case(usual, each)}" for each in ("bets", *named))
    moving = [axis for axis in swept if len({point.house_edge for point in lines[axis]}) > 1]
    return [
        f"On average {who_gains(usual.house_edge)} of the money bet{case}.",
        *(_range_of_edges(axis, lines[axis]) for axis in moving[:2]),
    ]


def sweep(entry: Entry) -> tuple[PageContent, Table, list[Chart]]:
    """The plan's table, the same with a row for each combination, and any chart."""
    points = list(_points(entry))
    answer = _answer(entry, points)
    if entry.across in ("games", "bets"):
        points = _with_shared_names(points)
    varying = [each for each in DIMENSIONS if len({point.labels[each] for point in points}) > 1]
    priced = [each for each in ("commissions", "pays") if getattr(entry, each)]
    labelled = {*varying, *priced, "bets"}
    down = [each for each in DIMENSIONS if each in labelled and each != entry.across] or ["games"]
    table = _table(entry, points, down)
    if entry.across == "games" and "decks" in down and not entry.shoes:
        # Each game has its own decks. With those in its heading, the games stand side by side.
        down.remove("decks")
        side_by_side = _table(entry, [_with_decks_in_name(point) for point in points], down)
        table = replace(table, for_readers=[side_by_side])
    chart = _chart(entry, points, varying)
    return PageContent(answer, [table]), _tidy(entry, points), [chart] if chart else []
