"""Tables that sweep over games, decks, commissions, pays and bets."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import inf

from exact.basics.errors import InputError, quoted
from exact.basics.numbers import rate_text
from exact.engine.payouts import BetValue
from exact.pricing.odds import value_of
from exact.pricing.prices import chosen_row
from exact.publishing.plan import DIMENSIONS, Entry
from exact.reports.cells import Cell, for_readers, worded
from exact.reports.measures import MEASURES
from exact.reports.report import Chart, Series, Table
from exact.reports.wording import name_of
from exact.rules.row import pays_text

_HEADINGS = dict(zip(DIMENSIONS, ("Game", "Decks", "Commission", "Pays", "Bet"), strict=True))
_MOST_SERIES, _MOST_POINTS = 8, 40

Point = dict[str, str]  # a label for each dimension


def _points(entry: Entry) -> Iterator[tuple[Point, BetValue]]:
    for game in entry.games:
        banker, bets = game.find_bet("banker"), entry.bets_of(game)
        if entry.commissions and banker not in bets:
            raise InputError(
                f"commissions are Banker's, so add banker to the bets of {quoted(game.name)}"
            )
        sweeps = (entry.shoes_of(game), entry.commissions or [None], entry.pays or [None], bets)
        for shoe, commission, pays, bet in product(*sweeps):
            # Prices change no count, so each bet is counted once a shoe.
            value = value_of(game, shoe, bet)
            if commission is not None and bet == banker:
                bet = bet.with_commission(commission)
            if pays is not None:
                bet = bet.with_pays(chosen_row(bet, entry.row, "row"), pays)
            labels = (
                name_of(game),
                Cell("infinite").standing_for(inf) if shoe.infinite else str(shoe.size // 52),
                "" if commission is None else Cell(rate_text(commission)).standing_for(commission),
                "" if pays is None else Cell(pays_text(pays)).standing_for(pays),
                name_of(bet),
            )
            yield dict(zip(DIMENSIONS, labels, strict=True)), replace(value, bet=bet)


def _named(point: Point, dimension: str) -> str:
    """A label that stands without its column's heading."""
    label = point[dimension]
    if dimension != "decks":
        return label
    return "1 deck" if label == "1" else f"{label} decks"


def _chart(entry: Entry, points: list[tuple[Point, BetValue]], varying: list[str]) -> Chart | None:
    # Where each game has its own decks, they are not swept.
    swept = [each for each in varying if each != "decks" or entry.shoes]
    axis = next((it for it in ("pays", "commissions", "decks", "games", "bets") if it in swept), "")
    if not axis:
        return None
    heights: dict[str, dict[str, float]] = {}
    for point, value in points:
        name = ", ".join(for_readers(_named(point, each)) for each in swept if each != axis)
        heights.setdefault(name, {})[for_readers(point[axis])] = float(100 * value.house_edge)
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


def _tidy(entry: Entry, points: list[tuple[Point, BetValue]]) -> Table:
    given = [each for each in DIMENSIONS if any(point[each] for point, _ in points)]
    rows = [
        [
            *map(point.__getitem__, given),
            *(MEASURES[it][1](value, entry.rounding) for it in entry.columns),
        ]
        for point, value in points
    ]
    return Table("", [*(_HEADINGS[each] for each in given), *entry.columns], rows)


def _table(entry: Entry, points: list[tuple[Point, BetValue]], down: list[str]) -> Table:
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    for point, value in points:
        cells = rows.setdefault(tuple(point[each] for each in down), {})
        for column in entry.columns:
            heading, measure = MEASURES[column]
            if entry.across:
                heading = worded("{}: {}", heading, _named(point, entry.across))
            cells[heading] = measure(value, entry.rounding)
    headings = list(dict.fromkeys(heading for cells in rows.values() for heading in cells))
    body = [
        [*labels, *(cells.get(heading, "") for heading in headings)]
        for labels, cells in rows.items()
    ]
    return Table("", [*(_HEADINGS[each] for each in down), *headings], body)


def sweep(entry: Entry) -> tuple[Table, Table, Chart | None]:
    """The table as the plan lays it out, the same with a row for each combination, and a chart."""
    points = list(_points(entry))
    varying = [each for each in DIMENSIONS if len({point[each] for point, _ in points}) > 1]
    priced = [each for each in ("commissions", "pays") if getattr(entry, each)]
    down = [
        each for each in DIMENSIONS if each in (*varying, *priced, "bets") and each != entry.across
    ] or ["games"]
    table = _table(entry, points, down)
    if entry.across == "games" and "decks" in down and not entry.shoes:
        # Each game has its own decks. With those in its heading, the games stand side by side.
        headed = [
            (point | {"games": worded("{}, {}", point["games"], _named(point, "decks"))}, value)
            for point, value in points
        ]
        down.remove("decks")
        table = replace(table, for_readers=[_table(entry, headed, down)])
    return table, _tidy(entry, points), _chart(entry, points, varying)
