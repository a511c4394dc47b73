"""The house edges of the game that a simulator really plays."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array
from exact.engine.schemes import not_offered
from exact.logs.hands import Hands
from exact.pricing.odds import odds
from exact.proving.marking import Marking
from exact.proving.weights import Weights
from exact.rules.bet import Bet
from exact.rules.cards import Detail
from exact.rules.coups import outcome_of
from exact.rules.game import Game
from exact.rules.tableau import Tableau
from exact.verification.checks.coups import coups_of
from exact.verification.checks.settlement import rows_by_winner, rows_met


@dataclass(frozen=True)
class ProvedBet:
    """One bet's house edge in the simulator's game, beside the right one.

    Attributes:
        house_edge: None where the simulator's answers do not decide it.
        is_from_payouts: The edge is that of the simulator's own payouts. Otherwise it is that of
            the simulator's hands, paid as the game says.
    """

    bet: Bet
    house_edge: Fraction | None
    right_house_edge: Fraction
    is_from_payouts: bool


def _edge_of_rows(bet: Bet, ways_by_row: Counter[int]) -> Fraction | None:
    offered = {row: ways for row, ways in ways_by_row.items() if row != not_offered(bet)}
    deals = sum(offered.values())
    return (
        Fraction(-sum(bet.nets[row] * it for row, it in offered.items()), deals) if deals else None
    )


def _own_rows(game: Game, bet: Bet, hands: Hands) -> Array | None:
    """The row of the bet that each answer meets, if its cards, totals and winner agree."""
    coups = None if hands.cards is None else coups_of(hands, game)
    totals = np.array(coups.totals) if coups else hands.totals
    if totals is None or (hands.misdealt is not None and hands.misdealt.any()):
        return None
    totals_agree = hands.totals is None or (hands.totals == totals % 10).all()
    winners_agree = (hands.outcomes == outcome_of(*totals)).all()
    return rows_met(game, bet, hands, coups) if totals_agree and winners_agree else None


def _edge_of_hands(marking: Marking, bet: Bet) -> Fraction | None:
    """The edge of the simulator's own hands, if they show enough to settle the bet."""
    ways_by_row = Counter[int]()
    if (by_winner := rows_by_winner(marking.game, bet)) is not None:
        for row, ways in zip(by_winner.tolist(), marking.outcome_ways, strict=True):
            ways_by_row[row] += ways
        return _edge_of_rows(bet, ways_by_row)
    for hands in marking.batches if marking.wrong_hands else ():
        if (rows := _own_rows(marking.game, bet, hands)) is None:
            return None
        assert hands.stacks is not None
        weights = Weights(hands.stacks // 5, marking.shoe)
        ways_by_row.update(dict(enumerate(weights.ways_by(rows, not_offered(bet) + 1))))
    return _edge_of_rows(bet, ways_by_row)


def proved_bets(marking: Marking, tableau: Tableau | None) -> list[ProvedBet]:
    """The game's bets that need no suits, and any others whose payouts were given.

    `tableau` has the simulator's drawing rules, if they explain all of its hands.
    """
    game, shoe = marking.game, marking.shoe
    paid = {it.bet: it for it in marking.payouts.values()}
    own = [bet for bet in game.bets.values() if bet.which_row.detail < Detail.CARD]

    def edge_under(rules: Tableau, bet: Bet) -> Fraction:
        played = game if rules == game.tableau else game.vary(tableau=rules)
        return odds(shoe, played, bet=bet).bets[bet.name].house_edge

    found = []
    for bet in dict.fromkeys([*own, *paid]):
        payouts = paid.get(bet)
        # One roll of the dice for each stack is a sample, and gives no exact edge.
        is_from_payouts = payouts is not None and not bet.is_left_to_chance
        if payouts and (is_from_payouts or marking.has_own_fault(payouts)):
            edge = payouts.house_edge
        elif (edge := _edge_of_hands(marking, bet)) is None and tableau:
            edge = edge_under(tableau, bet)
        found.append(ProvedBet(bet, edge, edge_under(game.tableau, bet), is_from_payouts))
    return found
