"""Payouts, as simulators print them and as they get them wrong."""

import random
from fractions import Fraction

import numpy as np
import pytest

import exact
from exact.reading.games import find_bet
from exact.rules.cards import Detail
from tests import twin
from tests.proving.simulators import CARD_OF_NAME, RIGHT
from tests.twin_bets import BETS

BANKER = {"banker": 0.95, "player": -1, "tie": 0}


@pytest.fixture(autouse=True)
def stacks(few_stacks):
    return few_stacks(400)


def paying(field, pay):
    """A right simulator with one more field, from the twin's hands."""

    def play(stack):
        hands = twin.play(map(CARD_OF_NAME.get, stack).__next__)
        return {"winner": twin.winner(*hands), field: pay(*hands)}

    return play


def banker_paying(**changes):
    return paying("payout_banker", lambda *hands: (BANKER | changes)[twin.winner(*hands)])


@pytest.mark.parametrize(
    "win",
    [1 - 0.05, 1000.95 - 1000, float(np.float32(0.95)), "0.950000", "19/20", Fraction(19, 20)],
)
def test_a_float_stands_for_the_exact_payout(win):
    proof = exact.prove(banker_paying(banker=win, tie=-0.0))
    assert proof
    assert proof.bets["banker"] == exact.prove(banker_paying()).bets["banker"]


def test_a_payout_that_no_decimal_holds_needs_six_digits():
    assert exact.prove(banker_paying(banker="0.966667"), commission="1/30")
    assert not exact.prove(banker_paying(banker="0.97"), commission="1/30")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"banker": 1}, "no commission"),
        ({"banker": 0.950001}, "Banker wins pay 0.950001, not 0.95"),
        ({"banker": 1.96 - 1}, "Banker wins pay 0.96, not 0.95"),
        ({"tie": -1}, "settled as losses"),
        ({"banker": 1.95, "tie": 1, "player": 0}, "include the stake"),
    ],
)
def test_a_wrong_payout_is_named(changes, words, stacks):
    proof = exact.prove(banker_paying(**changes))
    assert words in proof.cause
    assert proof.wrong_stacks == sum(RIGHT(stack) in changes for stack in stacks)
    assert "payout_banker" in proof.simplest.right_answer


def test_a_pair_paid_by_value_fails():
    def pair_by(trait):
        return lambda player, _: 11 if trait(player[0]) == trait(player[1]) else -1

    assert exact.prove(paying("payout_player_pair", pair_by(lambda card: card.rank)))
    assert "by value" in exact.prove(paying("payout_player-pair", pair_by(twin.value))).cause
    flagged = paying("player_pair", lambda *hands: pair_by(twin.value)(*hands) > 0)
    assert "equal value" in exact.prove(flagged).cause


@pytest.mark.slow
def test_each_bet_that_needs_no_suits_is_proved_on_the_twins_payouts(few_stacks):
    few_stacks(2000)
    game = exact.load_game()
    names = [it for it in BETS if find_bet(game, it).which_row.detail < Detail.CARD]

    def play(stack):
        hands = twin.play(map(CARD_OF_NAME.get, stack).__next__)
        payouts = {f"payout_{name}": BETS[name](*hands) for name in names}
        return {"winner": twin.winner(*hands)} | payouts

    proof = exact.prove(play)
    assert (proof.cause, list(proof.bets)) == (None, names)


def test_a_fee_comes_off_the_net_win():
    game = exact.load_game().with_bets(exact.Bet("mine", [("tie", 8)], fee="20%"))
    mine = paying("payoutMine", lambda *hands: 7.8 if twin.winner(*hands) == "tie" else -1.2)
    proof = exact.prove(mine, game)
    assert proof
    assert proof.bets["mine"].house_edge == 1 - 9 * proof.outcomes["tie"] / Fraction(6, 5)


def test_a_bet_that_is_not_on_offer_pays_nothing():
    bet = exact.Bet("mine", [("tie", 5)], offered="player.opening == 6")
    game = exact.load_game().with_bets(bet)

    def mine(otherwise):
        def pay(player, banker):
            if twin.total(player[:2]) != 6:
                return otherwise
            return 5 if twin.winner(player, banker) == "tie" else -1

        return exact.prove(paying("payout_mine", pay), game)

    assert mine(None)
    assert mine(0).bets["mine"] == mine(None).bets["mine"]
    assert "not on offer" in mine(-1).cause


@pytest.mark.parametrize(
    ("game", "wins"),
    [
        (
            {"dice": {"d": {1: 1, 2: 1}}},
            [{"when": "tie and dice.d == 1", "pays": 10}, {"when": "tie", "pays": 5}],
        ),
        (
            {"multipliers": {"cards": {5: 1}, "values": {2: 1}}},
            [{"when": "tie", "pays": 5, "multiplier": "player"}],
        ),
    ],
)
def test_dice_and_multipliers_allow_each_of_their_payouts(game, wins):
    game, rng = exact.load_game(game | {"bets": {"mine": {"rows": wins}}}), random.Random(0)

    def proof_of(*pays):
        def pay(*hands):
            return rng.choice(pays) if twin.winner(*hands) == "tie" else -1

        return exact.prove(paying("payout_mine", pay), game)

    proof = proof_of(5, 10)
    assert proof.checked == ["the winner", "that the dice or multipliers allow each payout of mine"]
    assert "how the dice or multipliers fall" in proof.not_checked
    assert (bool(proof), proof.bets["mine"].is_from_payouts) == (True, False)
    proof = proof_of(5, 15)
    assert (bool(proof), proof.bets["mine"].house_edge) == (False, None)


@pytest.mark.parametrize(
    ("field", "paid", "words"),
    [
        ("payout_perfect_pair", -1, "depends on suits"),
        ("payout_bankr", -1, "did you mean 'banker'"),
        ("payout_banker", None, "is not a payout"),
        ("payout_banker", "lost", "is not a number"),
    ],
)
def test_a_payout_that_cannot_be_checked_is_refused(field, paid, words):
    with pytest.raises(exact.InputError, match=words):
        exact.prove(paying(field, lambda *_: paid))
