"""A math sheet: one game's rules in words, its tableau, and every bet's figures."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from exact.basics.numbers import parse_confidence, rate_text
from exact.long_run.terms_of_play import USUAL_CONFIDENCE
from exact.pricing.odds import odds, value_of
from exact.reports.bands import USUAL_HANDS, bands_table, top_awards_table
from exact.reports.cells import Rounding
from exact.reports.coups import outcomes_table, return_table
from exact.reports.measures import measures_table
from exact.reports.report import Table
from exact.reports.wording import slot_name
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
        yield ["Printed card", f"{slot_name(slot)} is {card}, printed on the felt and not dealt."]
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
    if game.dice:
        yield ["Dice", "Each die is rolled anew for each coup, and serves every bet."]
    if game.multipliers:
        struck = "Some of the 52 card faces are struck before each coup, each with a multiplier."
        yield ["Multipliers", f"{struck} Every counted card that shows one multiplies the pay."]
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
        value, sentences = value_of(game, shoe, bet), [bet.description]
        if bet.commission:
            sentences.append(f"Pays are shown net of {rate_text(bet.commission)} commission.")
        if bet.fee:
            sentences.append(f"Pays are per unit of stake plus the {rate_text(bet.fee)} fee.")
        if bet.rebate:
            sentences.append(f"Pays include the {rate_text(bet.rebate.rate)} rebate.")
        sentences.append(f"House edge {rounding.percent(value.house_edge)}.")
        if bet.offered is not None:
            sentences.append(f"It is offered on {rounding.percent(value.offer_rate)} of coups.")
        yield replace(return_table(value, rounding), notes=[" ".join(sentences).strip()])


def rules_and_bets(game: Game, shoe: Shoe, bets: list[Bet], rounding: Rounding) -> Iterator[Table]:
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


def math_sheet(game: Game, shoe: Shoe, bets: list[Bet], rounding: Rounding) -> Iterator[Table]:
    yield from rules_and_bets(game, shoe, bets, rounding)
    values = [value_of(game, shoe, bet) for bet in bets]
    yield top_awards_table(values, rounding)
    yield bands_table(values, USUAL_HANDS, parse_confidence(USUAL_CONFIDENCE), rounding)
