"""What insurance and rebates are worth, as tables to publish."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from exact.engine.payouts import BetValue
from exact.engine.totals import by_opening
from exact.reports.cells import Cell, Figure, Phrase, Rounding
from exact.reports.parts.measures import names_column
from exact.reports.publishing.answers import label, rough_percent, who_gains
from exact.reports.report import Column, Table
from exact.rules.game import Game
from exact.rules.rebate import BASES, Rebate
from exact.rules.row import pays_text
from exact.rules.shoe import Shoe

_REBATE_HEADINGS = {
    "stakes": "Share of every stake",
    "resolved": "Share of each stake that wins or loses",
    "losses": "Share of each loss",
    "wins-and-losses": "Share of each win and each loss",
}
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
        columns = [
            Phrase("Banker opens", "Banker has"),
            *(Phrase(f"Player {it}", f"Player has {it}") for it in totals),
        ]
        blanks = [] if all(map(all, rows)) else [_BLANKS]
        return replace(Table.of_rows(title, columns, rows, blanks), lead=[note])

    def fair_pay(wins: int, losses: int) -> Figure:
        return rounding.decimal(Fraction(losses, wins) if wins else None, 3)

    def value(pay: Fraction, banker: int, player: int, tie: int) -> Figure:
        deals = banker + player + tie
        return rounding.decimal((pay * player - banker) / deals if deals else None, 6)

    fair = (
        "Find the two sides' totals after two cards each. A figure of 2.000 means that 2 to 1 is "
        "fair, and any higher pay favours the bettor."
    )
    yield grid("The fair pay for a bet on Player", lambda b, p, _: fair_pay(p, b), fair)
    yield grid("The fair pay for a bet on Banker", lambda b, p, _: fair_pay(b, p), fair)
    for pay in pays:
        title = f"The value of a bet on Player at {pays_text(pay)}"
        yield grid(
            title,
            partial(value, pay),
            "Each figure is the average result of a stake of 1. Above zero, it favours the bettor.",
        )


def insurance_answer(game: Game, shoe: Shoe) -> list[str]:
    """What insurance is, with the likeliest start from which Player trails and may yet win."""
    counts = by_opening(game, shoe)
    sentences = [
        "Insurance is a second bet, made once each side has two cards, to cover a first bet that "
        "may still lose. A tie returns its stake."
    ]
    trailing = [(player, banker) for banker in range(10) for player in range(banker)]
    if live := [start for start in trailing if counts[start][1]]:
        player, banker = max(live, key=lambda start: (counts[start].sum(), start))
        banker_wins, player_wins, _ = counts[player, banker].tolist()
        fair = Rounding(2).decimal(Fraction(banker_wins, player_wins))
        sentences.append(
            f"For example, when Player has {player} and Banker has {banker}, a bet on Player is "
            f"fair if it pays {fair} to 1, and any lower pay favours the house."
        )
    return sentences


def _edge_with(value: BetValue, rate: Fraction, basis: str) -> Fraction:
    """The house edge with this rebate in place of any other."""
    return replace(value, bet=replace(value.bet, rebate=Rebate(rate, basis))).house_edge


def _break_even(value: BetValue, basis: str) -> Fraction | None:
    """The rebate, from 0% to 100%, that leaves no edge. The edge falls in a straight line."""
    at_none, at_all = (_edge_with(value, Fraction(rate), basis) for rate in (0, 1))
    crosses_zero = at_none >= 0 >= at_all and at_none != at_all
    return at_none / (at_none - at_all) if crosses_zero else None


def rebates_answer(values: Sequence[BetValue]) -> list[str]:
    if not values:
        return []
    name, edge = label(values[0].bet), _edge_with(values[0], Fraction(0), "stakes")
    on_stakes, on_losses = (_break_even(values[0], basis) for basis in ("stakes", "losses"))
    if on_stakes is None:
        return [
            f"With no rebate, {who_gains(edge)} of the money bet on {name}, and no rebate on "
            "stakes brings that to zero."
        ]
    sentences = [
        f"A casino that hands back {rough_percent(on_stakes)} of every stake on {name} makes "
        "nothing from that bet in the long run."
    ]
    if on_losses is not None:
        sentences.append(
            "If it hands money back only on hands that the bettor loses, it can afford up to "
            f"{rough_percent(on_losses)} of each loss."
        )
    return sentences


def rebates_table(values: Sequence[BetValue], rounding: Rounding) -> Table:
    """The rebate at which each bet breaks even, for each way of reckoning a rebate."""
    rates = [
        Column(
            Phrase(f"On {basis.replace('-', ' ')}", _REBATE_HEADINGS[basis]),
            [rounding.percent(_break_even(value, basis)) for value in values],
        )
        for basis in BASES
    ]
    notes = ["At any higher rate, the house loses money."]
    if any(value.bet.rebate for value in values):
        notes.append("Each rate takes the place of any rebate that the bet has now.")
    if not all(cell for column in rates for cell in column.cells):
        notes.append("A blank means that no rate from 0% to 100% breaks even.")
    return Table("The rebate at which each bet breaks even", [names_column(values), *rates], notes)
