"""One game's rules in words, its tableau and its bets, for a math sheet or a page of the site."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from exact.basics.numbers import rate_text
from exact.engine.payouts import BetValue
from exact.pricing.odds import odds
from exact.reports.cells import Rounding
from exact.reports.parts.measures import measure_column, names_column
from exact.reports.parts.wording import slot_name
from exact.reports.pricing.odds import outcomes_table
from exact.reports.pricing.return_tables import return_table
from exact.reports.pricing.third_cards import third_card_rules, totals_in_words
from exact.reports.report import Column, Section, Table
from exact.rules.game import Game
from exact.rules.shoe import Shoe
from exact.rules.tableau import Tableau

_FIGURES = (
    "true_odds",
    "payout_odds",
    "combinations",
    "house_edge",
    "return_to_player",
    "hit_rate",
    "standard_deviation",
)


def _rules(game: Game, shoe: Shoe | str) -> Iterator[list[str]]:
    """Each rule of the game: its topic, and a sentence. Each explains the terms that it uses."""
    yield [
        "Aim",
        "In each hand two sides, Player and Banker, are dealt cards. Anyone may bet on either "
        "side, or on a tie. The higher total wins, and equal totals tie.",
    ]
    yield ["Shoe", f"The shoe is the stack that cards are dealt from: {shoe}, freshly shuffled."]
    yield ["Values", "Aces count 1, tens and pictures count 0, and other cards count their number."]
    yield ["Totals", "A side's total is the last digit of the sum of its cards, so 7 and 8 make 5."]
    yield ["Deal", "Player and Banker get two cards each, in turn, Player first."]
    for slot, card in game.printed.items():
        yield ["Printed card", f"{slot_name(slot)} is {card}, printed on the table and not dealt."]
    yield [
        "Naturals",
        f"A natural is a total of {totals_in_words(game.tableau.naturals)} in a side's first two "
        "cards. It ends the hand at once."
        if game.tableau.naturals
        else "No two-card total ends the hand early, so this game has no naturals.",
    ]
    yield ["Third card", "Nobody has a choice. Fixed rules, given next, say when a side draws one."]
    if game.dice:
        yield ["Dice", "Each die is rolled anew for each hand, and that roll serves every bet."]
    if game.multipliers:
        yield [
            "Multipliers",
            "Before each hand, some of the 52 cards are picked at random, and each gets a "
            "multiplier. Each picked card among those that a bet counts multiplies what it pays.",
        ]
    yield ["Bets", "Each bet has a table of events below. The first event that fits decides it."]


def rules_table(game: Game, shoe: Shoe | str) -> Table:
    rules = Table.of_rows("Rules", ["Topic", "Rule"], list(_rules(game, shoe)))
    return replace(rules, section=Section.RULES)


def tableau_table(tableau: Tableau) -> Table:
    """The drawing rules in words, above a grid of whether Banker draws."""
    totals = [total for total in range(10) if total not in tableau.naturals]

    def column(heading: str, drawing_totals: Collection[int], group: str = "") -> Column:
        cells = ["D" if total in drawing_totals else "S" for total in totals]
        return Column(heading, cells, group=group, shaded="D")

    columns = [
        Column("Banker's total", [str(total) for total in totals]),
        column("Player stood", tableau.banker_draws_if_player_stood),
    ]
    for third in range(10):
        drawing = [total for total in totals if third in tableau.banker_draws[total]]
        columns.append(column(str(third), drawing, "Player's third card"))
    note = (
        "D means that Banker draws, and S that Banker stands. Columns 0 to 9 are the value of "
        "Player's third card: 0 is a ten or picture, and 1 is an ace."
    )
    return Table("Tableau", columns, [note], Section.TABLEAU, lead=third_card_rules(tableau))


def _description(value: BetValue, rounding: Rounding) -> str:
    """The bet in words, with its edge and whatever its pays are net of."""
    bet = value.bet
    sentences = [bet.description]
    if bet.commission:
        sentences.append(f"Wins are shown after the {rate_text(bet.commission)} commission.")
    if bet.fee:
        sentences.append(f"Pays are shares of the stake and its {rate_text(bet.fee)} fee together.")
    if bet.rebate:
        sentences.append(f"Pays include the {rate_text(bet.rebate.rate)} rebate.")
    sentences.append(f"House edge {rounding.percent(value.house_edge)}.")
    if bet.offered is not None:
        sentences.append(f"It is offered on {rounding.percent(value.offer_rate)} of hands.")
    return " ".join(sentences).strip()


def described_returns(values: Sequence[BetValue], rounding: Rounding) -> Iterator[Table]:
    """Each bet's return table, with a description under it."""
    for value in values:
        yield replace(return_table(value, rounding), notes=[_description(value, rounding)])


def bets_table(values: Sequence[BetValue], rounding: Rounding) -> Table:
    """A line of figures for each bet."""
    figures = [measure_column(name, values, rounding) for name in _FIGURES]
    note = (
        "Winning combinations are out of the total in the bet's return table. The house edge "
        "counts every bet made, even one whose stake is returned."
    )
    return Table("Bets", [names_column(values), *figures], [note])


def rules_and_summary(
    game: Game, shoe: Shoe, values: Sequence[BetValue], rounding: Rounding
) -> Iterator[Table]:
    """The rules, the tableau, the outcomes and the bets."""
    yield rules_table(game, shoe)
    yield tableau_table(game.tableau)
    yield replace(outcomes_table(odds(shoe, game), rounding), title="Outcomes")
    yield bets_table(values, rounding)
