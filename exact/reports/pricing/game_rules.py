"""One game's rules in words, its tableau and its bets, for a math sheet or a page of the site."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from exact.basics.numbers import rate_text
from exact.engine.payouts import BetValue
from exact.pricing.odds import odds
from exact.reports.cells import Rounding
from exact.reports.parts.measures import measure_column, names_column
from exact.reports.parts.wording import slot_name
from exact.reports.pricing.odds import outcomes_table, return_table
from exact.reports.report import Column, Section, Table
from exact.rules.game import Game
from exact.rules.shoe import Shoe
from exact.rules.tableau import Tableau, totals_text

_FIGURES = (
    "true_odds",
    "payout_odds",
    "combinations",
    "house_edge",
    "return_to_player",
    "hit_rate",
    "standard_deviation",
)


def _on(totals: Iterable[int]) -> str:
    return totals_text(totals) or "no total"


def _rules(game: Game, shoe: Shoe) -> Iterator[list[str]]:
    """Each rule of the game: its topic, and a sentence."""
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
    yield ["Bets", "The first row of a bet's return table that holds decides it."]


def tableau_table(tableau: Tableau) -> Table:
    """Whether Banker draws, for each total and each third card of Player's."""
    totals = [total for total in range(10) if total not in tableau.naturals]

    def column(heading: str, drawing_totals: Collection[int]) -> Column:
        return Column(heading, ["D" if total in drawing_totals else "S" for total in totals])

    columns = [
        Column("Banker's total", [str(total) for total in totals]),
        column("Player stood", tableau.banker_draws_if_player_stood),
    ]
    for third in range(10):
        drawing = [total for total in totals if third in tableau.banker_draws[total]]
        columns.append(column(str(third), drawing))
    notes = [
        f"This is when a third card is drawn. With no natural, Player draws on "
        f"{_on(tableau.player_draws)}, and then Banker follows the table.",
        "D draws and S stands. Columns 0 to 9 are the value of Player's third card.",
    ]
    return Table("Tableau", columns, notes, Section.TABLEAU)


def _description(value: BetValue, rounding: Rounding) -> str:
    """The bet in words, with its edge and whatever its pays are net of."""
    bet = value.bet
    sentences = [bet.description]
    if bet.commission:
        sentences.append(f"Pays are shown net of {rate_text(bet.commission)} commission.")
    if bet.fee:
        sentences.append(f"Pays are per unit of stake plus the {rate_text(bet.fee)} fee.")
    if bet.rebate:
        sentences.append(f"Pays include the {rate_text(bet.rebate.rate)} rebate.")
    sentences.append(f"House edge {rounding.percent(value.house_edge)}.")
    if bet.offered is not None:
        sentences.append(f"It is offered on {rounding.percent(value.offer_rate)} of coups.")
    return " ".join(sentences).strip()


def described_returns(values: Sequence[BetValue], rounding: Rounding) -> Iterator[Table]:
    """Each bet's return table, with a description under it."""
    for value in values:
        yield replace(return_table(value, rounding), notes=[_description(value, rounding)])


def rules_and_summary(
    game: Game, shoe: Shoe, values: Sequence[BetValue], rounding: Rounding
) -> Iterator[Table]:
    """The rules, the tableau, the outcomes, and a line of figures for each bet."""
    rules = Table.of_rows("Rules", ["Topic", "Rule"], list(_rules(game, shoe)))
    yield replace(rules, section=Section.RULES)
    yield tableau_table(game.tableau)
    yield replace(outcomes_table(odds(shoe, game), rounding), title="Outcomes")
    figures = [measure_column(name, values, rounding) for name in _FIGURES]
    note = (
        "Combinations are ordered deals, out of the total in the bet's return table. True odds are "
        "losses to wins, pushes aside. The house edge is per bet made."
    )
    yield Table("Bets", [names_column(values), *figures], [note])
