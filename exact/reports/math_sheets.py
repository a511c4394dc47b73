"""A math sheet: one game's rules in words, its tableau, and every bet's figures."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from exact.basics.numbers import rate_text
from exact.pricing.next_coup import odds, value_of
from exact.reports.cells import Rounding
from exact.reports.coups import outcomes_table, return_table
from exact.reports.measures import measures_table
from exact.reports.report import Table
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.shoe import Shoe
from exact.rules.tableau import Tableau, totals_text

_FIGURES = (
    "true_odds",
    "payout_odds",
    "combinations",
    "house_edge",
    "return_to_player",
    "standard_deviation",
)


def _on(totals: Iterable[int]) -> str:
    return totals_text(totals) or "no total"


def _rules(game: Game, shoe: Shoe) -> Iterator[list[str]]:
    tableau = game.tableau
    yield ["Shoe", f"Cards are dealt from {shoe}, freshly shuffled."]
    yield ["Values", "Aces count 1, tens and pictures 0, other cards their number."]
    yield ["Totals", "A hand's total is the last digit of the sum of its cards."]
    yield ["Deal", "Player and Banker get two cards each, in turn, Player first."]
    for slot, card in game.printed.items():
        side, place = slot.split("_")
        yield ["Printed card", f"{side.title()}'s card {place} is a {card} printed on the felt."]
    yield [
        "Naturals",
        f"A two-card total of {totals_text(tableau.naturals)} on either side ends the coup."
        if tableau.naturals
        else "No total ends the coup early.",
    ]
    yield ["Player", f"Player draws one card on {_on(tableau.player_draws)}, and otherwise stands."]
    yield [
        "Banker",
        f"If Player stood, Banker draws one card on {_on(tableau.banker_draws_if_player_stood)}. "
        "If Player drew, Banker follows the tableau below.",
    ]
    yield ["Result", "The higher total wins, and equal totals tie."]
    yield ["Bets", "The first line of a bet's return table that holds decides it."]


def tableau_table(tableau: Tableau) -> Table:
    rows = [
        [
            str(total),
            *(
                "D" if drawn else "S"
                for drawn in (
                    total in tableau.banker_draws_if_player_stood,
                    *(third in row for third in range(10)),
                )
            ),
        ]
        for total, row in enumerate(tableau.banker_draws)
        if total not in tableau.naturals
    ]
    note = "D draws and S stands. Columns 0 to 9 are the value of Player's third card."
    return Table("Tableau", ["Banker's total", "Player stood", *"0123456789"], rows, [note])


def described_returns(
    game: Game, shoe: Shoe, bets: list[Bet], rounding: Rounding
) -> Iterator[Table]:
    for bet in bets:
        value = value_of(game, shoe, bet)
        net = f" Pays are shown net of {rate_text(bet.commission)} commission." * bool(
            bet.commission
        )
        note = f"{bet.description}{net} House edge {rounding.percent(value.house_edge)}.".strip()
        yield replace(return_table(value, rounding), notes=[note])


def math_sheet(game: Game, shoe: Shoe, bets: list[Bet], rounding: Rounding) -> Iterator[Table]:
    yield Table("Rules", ["Topic", "Rule"], list(_rules(game, shoe)))
    yield tableau_table(game.tableau)
    yield replace(outcomes_table(odds(shoe, game), rounding), title="Outcomes")
    figures = measures_table(
        "Bets", (value_of(game, shoe, bet) for bet in bets), _FIGURES, rounding
    )
    notes = [
        "Combinations are ordered deals, out of the total in the bet's return table. True odds are "
        "losses to wins, pushes aside. The house edge is per bet made."
    ]
    yield replace(figures, notes=notes)
    yield from described_returns(game, shoe, bets, rounding)
