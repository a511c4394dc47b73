"""What insurance and rebates are worth, as tables to publish."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from exact.engine.payouts import BetValue
from exact.engine.totals import by_opening
from exact.reports.cells import Cell, Figure, Rounding
from exact.reports.parts.measures import names_column
from exact.reports.report import Column, Table
from exact.rules.game import Game
from exact.rules.rebate import BASES, Rebate
from exact.rules.row import pays_text
from exact.rules.shoe import Shoe

_INSURANCE = "The bet is made after the first four cards, and pushes on a tie."
_BLANKS = "A blank means that the side cannot win from those totals, or that they cannot be dealt."


def insurance_tables(
    game: Game, shoe: Shoe, pays: Sequence[Fraction], rounding: Rounding
) -> Iterator[Table]:
    """For each pair of two-card totals: the fair pay on each side, and the value of `pays`."""
    counts = by_opening(game, shoe)
    totals = [total for total in range(10) if total not in game.tableau.naturals]

    def grid(title: str, cell: Callable[[int, int, int], Figure], note: str) -> Table:
        """A table whose cells are made from the deals that Banker wins, Player wins and tie."""
        rows: list[list[Cell]] = [
            [str(banker), *(cell(*counts[player, banker].tolist()) for player in totals)]
            for banker in totals
        ]
        columns = ["Banker opens", *(f"Player {total}" for total in totals)]
        blanks = [] if all(map(all, rows)) else [_BLANKS]
        return Table.of_rows(title, columns, rows, [f"{_INSURANCE} {note}", *blanks])

    def fair_pay(wins: int, losses: int) -> Figure:
        return rounding.decimal(Fraction(losses, wins) if wins else None, 3)

    def value(pay: Fraction, banker: int, player: int, tie: int) -> Figure:
        deals = banker + player + tie
        return rounding.decimal((pay * player - banker) / deals if deals else None, 6)

    fair = "Each figure is to 1, and a higher pay favours the bettor."
    yield grid("The fair pay for a bet on Player", lambda b, p, _: fair_pay(p, b), fair)
    yield grid("The fair pay for a bet on Banker", lambda b, p, _: fair_pay(b, p), fair)
    for pay in pays:
        title = f"The value of a bet on Player at {pays_text(pay)}"
        yield grid(title, partial(value, pay), "A value above zero favours the bettor.")


def _break_even(value: BetValue, basis: str) -> Fraction | None:
    """The rebate, from 0% to 100%, that leaves no edge. The edge falls in a straight line."""
    at_none, at_all = (
        replace(value, bet=replace(value.bet, rebate=Rebate(rate, basis))).house_edge
        for rate in (Fraction(0), Fraction(1))
    )
    crosses_zero = at_none >= 0 >= at_all and at_none != at_all
    return at_none / (at_none - at_all) if crosses_zero else None


def rebates_table(values: Sequence[BetValue], rounding: Rounding) -> Table:
    """The rebate at which each bet breaks even, for each way of reckoning a rebate."""
    rates = [
        Column(
            f"On {basis.replace('-', ' ')}",
            [rounding.percent(_break_even(value, basis)) for value in values],
        )
        for basis in BASES
    ]
    notes = [
        "A higher rate leaves the house behind. Resolved stakes are those that do not push. Wins "
        "and losses are the amount that changes hands either way."
    ]
    if any(value.bet.rebate for value in values):
        notes.append("Each rate takes the place of any rebate that the bet has now.")
    if not all(cell for column in rates for cell in column.cells):
        notes.append("A blank means that no rate from 0% to 100% breaks even.")
    return Table("The rebate at which each bet breaks even", [names_column(values), *rates], notes)
