"""Each figure of a bet's value, as a column of a table.

A line in `MEASURES` makes a column that plans can ask for, and that any table of bets can name.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from exact.engine.payouts import BetValue
from exact.reports.cells import BLANK, Cell, Figure, Rounding, figure
from exact.reports.report import Column
from exact.reports.wording import name_of, pays_summary


class Measure(NamedTuple):
    heading: str
    cell: Callable[[BetValue, Rounding], Cell]


def _true_odds(value: BetValue, rounding: Rounding) -> Figure:
    if value.true_odds is None:
        return BLANK
    return Figure(f"{rounding.decimal(value.true_odds, 3)} to 1", value.true_odds)


MEASURES = {
    "house_edge": Measure("House edge", lambda value, to: to.percent(value.house_edge)),
    "house_edge_resolved": Measure(
        "Edge if resolved", lambda value, to: to.percent(value.house_edge_resolved)
    ),
    "ev": Measure("Expected value", lambda value, to: to.decimal(value.ev)),
    "return_to_player": Measure(
        "Return to player", lambda value, to: to.percent(value.return_to_player)
    ),
    "hit_rate": Measure("Hit rate", lambda value, to: to.percent(value.hit_rate)),
    "one_in": Measure("Hits", lambda value, to: to.one_in(value.hit_rate, below=Fraction(1))),
    "offer_rate": Measure("Offer rate", lambda value, to: to.percent(value.offer_rate)),
    "push_rate": Measure("Push rate", lambda value, to: to.percent(value.push_rate)),
    "true_odds": Measure("True odds", _true_odds),
    "payout_odds": Measure("Payout odds", lambda value, _: pays_summary(value.bet)),
    "variance": Measure("Variance", lambda value, to: to.decimal(value.variance, 4)),
    "standard_deviation": Measure("Std dev", lambda value, to: to.root(value.variance)),
    "combinations": Measure(
        "Winning combinations", lambda value, _: figure(value.hit_rate * value.deals)
    ),
    "deals": Measure("Deals", lambda value, _: figure(value.deals)),
    "exact_house_edge": Measure("Exact house edge", lambda value, _: figure(value.house_edge)),
    "exact_ev": Measure("Exact value", lambda value, _: figure(value.ev)),
}


def names_column(values: Sequence[BetValue]) -> Column:
    """The first column of a table with a row for each bet."""
    return Column("Bet", [name_of(value.bet) for value in values])


def measure_column(
    name: str, values: Sequence[BetValue], rounding: Rounding, is_spare: bool = False
) -> Column:
    """One of the `MEASURES`, with a cell for each bet."""
    heading, cell = MEASURES[name]
    return Column(heading, [cell(value, rounding) for value in values], is_spare)


def one_in_column(chances: Sequence[Fraction], rounding: Rounding) -> Column:
    """Each small chance again, as "1 in N"."""
    return Column("Chance", [rounding.one_in(it) for it in chances], is_restatement=True)
