"""Tables that sweep over games, decks, commissions, pays and bets."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from exact.basics.errors import InputError, quoted
from exact.basics.numbers import rate_text
from exact.engine.payouts import BetValue
from exact.pricing.next_coup import value_of
from exact.pricing.prices import chosen_row
from exact.publishing.plan import DIMENSIONS, Entry
from exact.reports.measures import MEASURES
from exact.reports.report import Table
from exact.rules.row import pays_text

_HEADINGS = dict(zip(DIMENSIONS, ("Game", "Decks", "Commission", "Pays", "Bet"), strict=True))
_MOST_SERIES, _MOST_POINTS = 8, 40

Point = dict[str, str]  # a label for each dimension


@dataclass(frozen=True)
class Chart:
    """House edges, for each series, by the label on the axis."""

    axis: str
    series: dict[str, dict[str, Fraction]]
    prices: dict[str, Fraction]  # each label's place, where the axis is a scale of prices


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
                bet = bet.with_pays(chosen_row(bet, entry.row), pays)
            labels = (
                game.name,
                "infinite" if shoe.infinite else str(shoe.size // 52),
                "" if commission is None else rate_text(commission),
                "" if pays is None else pays_text(pays),
                bet.name,
            )
            yield dict(zip(DIMENSIONS, labels, strict=True)), replace(value, bet=bet)


def _named(point: Point, dimension: str) -> str:
    """A label that stands without its column's heading."""
    label = point[dimension]
    return f"{label} deck{'s' * (label != '1')}" if dimension == "decks" else label


def _chart(entry: Entry, points: list[tuple[Point, BetValue]], varying: list[str]) -> Chart | None:
    axis = next(
        (each for each in ("pays", "commissions", "games", "decks", "bets") if each in varying),
        None,
    )
    if axis is None:
        return None
    # Where each game has its own decks, they are no series of their own.
    pairs = {(point["games"], point["decks"]) for point, _ in points}
    tied = axis == "games" and len(pairs) == len({game for game, _ in pairs})
    others = [each for each in varying if each != axis and not (tied and each == "decks")]
    series: dict[str, dict[str, Fraction]] = {}
    for point, value in points:
        name = ", ".join(_named(point, each) for each in others) or "House edge"
        series.setdefault(name, {})[point[axis]] = value.house_edge
    fits = len(series) <= _MOST_SERIES and max(map(len, series.values())) <= _MOST_POINTS
    scales = {
        "commissions": ("Commission (%)", {rate_text(it): 100 * it for it in entry.commissions}),
        "pays": ("Pays (to 1)", {pays_text(it): it for it in entry.pays}),
    }
    heading, prices = scales.get(axis, (_HEADINGS[axis], {}))
    return Chart(heading, series, prices) if fits else None


def sweep(entry: Entry) -> tuple[Table, Chart | None]:
    points = list(_points(entry))
    varying = [each for each in DIMENSIONS if len({point[each] for point, _ in points}) > 1]
    priced = [each for each in ("commissions", "pays") if getattr(entry, each)]
    down = [
        each for each in DIMENSIONS if each in (*varying, *priced, "bets") and each != entry.across
    ] or ["games"]
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    for point, value in points:
        cells = rows.setdefault(tuple(point[each] for each in down), {})
        for column in entry.columns:
            heading, measure = MEASURES[column]
            if entry.across:
                heading = f"{heading}: {_named(point, entry.across)}"
            cells[heading] = measure(value, entry.rounding)
    headings = list(dict.fromkeys(heading for cells in rows.values() for heading in cells))
    body = [
        [*labels, *(cells.get(heading, "") for heading in headings)]
        for labels, cells in rows.items()
    ]
    table = Table("", [*(_HEADINGS[each] for each in down), *headings], body)
    return table, _chart(entry, points, varying)
