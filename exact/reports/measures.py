"""Each figure of a bet's value, as a column of a table."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from exact.engine.payouts import BetValue
from exact.reports.cells import Figure, Rounding, figure
from exact.reports.report import Table
from exact.reports.wording import name_of, pays_summary


def true_odds_text(value: BetValue, rounding: Rounding) -> Figure:
    if value.true_odds is None:
        return Figure("")
    return Figure(f"{rounding.decimal(value.true_odds, 3)} to 1").standing_for(value.true_odds)


Measure = tuple[str, Callable[[BetValue, Rounding], str]]

MEASURES: dict[str, Measure] = {
    "house_edge": ("House edge", lambda value, to: to.percent(value.house_edge)),
    "house_edge_resolved": (
        "Edge if resolved",
        lambda value, to: to.percent(value.house_edge_resolved),
    ),
    "ev": ("Expected value", lambda value, to: to.decimal(value.ev)),
    "return_to_player": ("Return to player", lambda value, to: to.percent(value.return_to_player)),
    "hit_rate": ("Hit rate", lambda value, to: to.percent(value.hit_rate)),
    "one_in": ("Hits", lambda value, to: to.one_in(value.hit_rate, below=Fraction(1))),
    "offer_rate": ("Offer rate", lambda value, to: to.percent(value.offer_rate)),
    "push_rate": ("Push rate", lambda value, to: to.percent(value.push_rate)),
    "true_odds": ("True odds", true_odds_text),
    "payout_odds": ("Payout odds", lambda value, _: pays_summary(value.bet)),
    "variance": ("Variance", lambda value, to: to.decimal(value.variance, 4)),
    "standard_deviation": ("Std dev", lambda value, to: to.root(value.variance)),
    "combinations": ("Winning combinations", lambda value, _: figure(value.hit_rate * value.deals)),
    "deals": ("Deals", lambda value, _: figure(value.deals)),
    "exact_house_edge": ("Exact house edge", lambda value, _: figure(value.house_edge)),
    "exact_ev": ("Exact value", lambda value, _: figure(value.ev)),
}


def measures_table(
    title: str, values: Iterable[BetValue], names: Sequence[str], rounding: Rounding
) -> Table:
    """A row a bet."""
    rows = [
        [name_of(value.bet), *(MEASURES[name][1](value, rounding) for name in names)]
        for value in values
    ]
    return Table(title, ["Bet", *(MEASURES[name][0] for name in names)], rows)
