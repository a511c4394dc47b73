"""What insurance and rebates are worth, as tables to publish."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from exact.engine.payouts import BetValue
from exact.engine.totals import by_opening
from exact.reports.cells import Figure, Rounding
from exact.reports.report import Table
from exact.reports.wording import name_of
from exact.rules.game import Game
from exact.rules.rebate import BASES, Rebate
from exact.rules.row import pays_text
from exact.rules.shoe import Shoe

_INSURANCE = "The bet is made after the first four cards, and pushes on a tie."


def insurance_tables(
    game: Game, shoe: Shoe, pays: Sequence[Fraction], rounding: Rounding
) -> Iterator[Table]:
    counts = by_opening(game, shoe)
    totals = [total for total in range(10) if total not in game.tableau.naturals]

    def grid(title: str, cell: Callable[[int, int, int], str], note: str) -> Table:
        """Each cell comes from the deals that Banker wins, that Player wins and that tie."""
        rows = [
            [str(banker), *(cell(*counts[player, banker].tolist()) for player in totals)]
            for banker in totals
        ]
        columns = ["Banker opens", *(f"Player {total}" for total in totals)]
        return Table(title, columns, rows, [f"{_INSURANCE} {note}"])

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
    """The edge falls in a straight line as the rate rises."""
    at_none, at_all = (
        replace(value, bet=replace(value.bet, rebate=Rebate(rate, basis))).house_edge
        for rate in (Fraction(0), Fraction(1))
    )
    return at_none / (at_none - at_all) if at_none >= 0 >= at_all and at_none != at_all else None


def rebates_table(values: Sequence[BetValue], rounding: Rounding) -> Table:
    rows = [
        [name_of(value.bet), *(rounding.percent(_break_even(value, basis)) for basis in BASES)]
        for value in values
    ]
    columns = ["Bet", *(f"On {basis.replace('-', ' ')}" for basis in BASES)]
    notes = [
        "A higher rate leaves the house behind. Resolved stakes are those that do not push. Wins "
        "and losses are the amount that changes hands either way."
    ]
    if any(value.bet.rebate for value in values):
        notes.append("Each rate takes the place of any rebate that the bet has now.")
    if not all(map(all, rows)):
        notes.append("A blank means that no rate from 0% to 100% breaks even.")
    return Table("The rebate at which each bet breaks even", columns, rows, notes)
