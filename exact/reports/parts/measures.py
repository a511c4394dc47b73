"""Each figure of a bet's value, as a column of a table.

A line in `MEASURES` makes a column that plans can ask for, and that any table of bets can name.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from exact.basics.numbers import rate_text
from exact.engine.payouts import BetValue, table_wins
from exact.reports.cells import (
    BLANK,
    SMALL_CHANCE,
    Cell,
    Compound,
    Figure,
    Quantity,
    Rounding,
    figure,
)
from exact.reports.parts.wording import name_of, pays_summary
from exact.reports.report import Column
from exact.rules.row import pays_text


class Measure(NamedTuple):
    heading: str
    cell: Callable[[BetValue, Rounding], Cell]


def _true_odds(value: BetValue, rounding: Rounding) -> Figure:
    if value.true_odds is None:
        return BLANK
    return Figure(f"{rounding.decimal(value.true_odds, 3)} to 1", value.true_odds)


def _payout_odds(value: BetValue, _: Rounding) -> Compound:
    wins = sorted(win for win in table_wins(value) if win > 0)
    pays: list[Cell] = [Quantity(pays_text(win), win) for win in wins] or [BLANK]
    commission = Quantity(rate_text(value.bet.commission), value.bet.commission)
    parts = {"Lowest pay": pays[0], "Highest pay": pays[-1], "Commission on wins": commission}
    return Compound(pays_summary(value.bet), parts)


EDGE = "house_edge"
MEASURES = {
    EDGE: Measure("House edge", lambda value, to: to.percent(value.house_edge)),
    "house_edge_resolved": Measure(
        "Edge if resolved", lambda value, to: to.percent(value.house_edge_resolved)
    ),
    "ev": Measure("Expected value", lambda value, to: to.decimal(value.ev)),
    "return_to_player": Measure(
        "Return to player", lambda value, to: to.percent(value.return_to_player)
    ),
    "hit_rate": Measure("Hit rate", lambda value, to: to.percent(value.hit_rate)),
    "one_in": Measure("Hits", lambda value, to: to.one_in(value.hit_rate)),
    "offer_rate": Measure("Offer rate", lambda value, to: to.percent(value.offer_rate)),
    "push_rate": Measure("Push rate", lambda value, to: to.percent(value.push_rate)),
    "true_odds": Measure("True odds", _true_odds),
    "payout_odds": Measure("Payout odds", _payout_odds),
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
    cells = [cell(value, rounding) for value in values]
    return Column(heading, cells, is_spare, is_edge=name == EDGE)


def one_in_column(
    chances: Sequence[Fraction], rounding: Rounding, heading: str = "Chance"
) -> Column:
    """Each chance again, as "1 in N"."""
    return Column(heading, [rounding.one_in(it) for it in chances], is_restatement=True)


def one_in_if_rare(
    chances: Sequence[Fraction], rounding: Rounding, heading: str = "Chance"
) -> list[Column]:
    """That column, or nothing if no chance is small. Unpack it into a table's columns."""
    has_rare = any(0 < chance < SMALL_CHANCE for chance in chances)
    return [one_in_column(chances, rounding, heading)] if has_rare else []
