"""Following a hand as it is dealt."""

import pytest

from tests.publishing.browser.reading import (
    CALCULATOR_MARKS,
    ROWS,
    check_figures,
    discard,
    follow,
    keys_of,
    tap,
)

pytestmark = CALCULATOR_MARKS


def test_with_no_cards_down_the_odds_are_for_the_next_hand(calculator):
    assert "the odds are for the next hand" in calculator.inner_text("#turn")


def test_cards_go_to_the_felt_in_turn(calculator):
    for rank, then in [
        ("5", "Banker's first card comes next."),
        ("6", "Player's second card comes next."),
        ("K", "Banker's second card comes next."),
        ("T", "Player draws next, on 5."),
        ("7", "Banker draws next, on 6."),
        ("2", "Banker wins, 8 to 2. All the odds are now for the next hand."),
    ]:
        tap(calculator, rank)
        assert calculator.inner_text("#turn") == then
    assert keys_of(calculator) == {"player": "5,K,7", "banker": "6,T,2"}


def test_one_tap_moves_a_finished_hand_out_of_the_shoe(calculator):
    follow(calculator, {"remove": "2", "player": "5,K", "banker": "6,T"})
    tap(calculator, "4")
    calculator.click("#next-hand")
    assert keys_of(calculator) == {"remove": "2", "history": "5,K,4/6,T"}
    check_figures(calculator, remove="2 5 K 4 6 T")


def test_after_a_finished_hand_the_edges_are_for_the_next_and_say_so(calculator):
    calculator.keyboard.type("9kk")
    assert calculator.inner_text("#glance-for") == "House edge, this hand"
    calculator.keyboard.type("5")
    assert calculator.inner_text("#glance-for") == "House edge, next hand"
    check_figures(calculator, remove="9 K K 5")
    edges = [row[1] for row in calculator.evaluate(ROWS, "values")]
    assert [it.split()[-1] for it in calculator.locator("#glance li").all_inner_texts()] == edges


def test_a_card_after_a_finished_hand_starts_the_next(calculator):
    calculator.keyboard.type("f9kk53")
    assert keys_of(calculator) == {"history": "9,K/K,5", "player": "3"}
    calculator.keyboard.type("u")
    assert keys_of(calculator) == {"player": "9,K", "banker": "K,5"}


def test_a_printed_card_is_neither_dealt_nor_taken_out(calculator):
    follow(calculator, {"game": "7-up"})
    calculator.keyboard.type("9a")
    check_figures(calculator, game="7-up", player="A", banker="9")
    calculator.keyboard.type("k")
    check_figures(calculator, game="7-up", remove="A 9 K")
    calculator.keyboard.type("n")
    assert keys_of(calculator) == {"game": "7-up", "history": "(7),A/9,K"}
    check_figures(calculator, game="7-up", remove="A 9 K")


def test_each_hand_can_be_entered_whole(calculator):
    calculator.keyboard.type("p5k7")
    assert "Enter Banker's first card" in calculator.inner_text("#turn")
    assert calculator.is_hidden("#results")
    calculator.keyboard.type("b6t")
    check_figures(calculator, player="5 K 7", banker="6 T")


def test_a_card_that_the_rules_forbid_is_refused(calculator):
    calculator.keyboard.type("b4kp6k2")
    assert "Player stands on 6" in calculator.inner_text("#problem")
    assert keys_of(calculator) == {"player": "6,K", "banker": "4,K"}


def test_the_last_cards_of_a_shoe_are_counted(calculator):
    follow(calculator, {"shoe": "A=2,K=2"})
    discard(calculator, "AKK")
    assert keys_of(calculator)["remove"] == "A,K,K"


@pytest.mark.parametrize(
    ("keys", "hand"), [("p9k3", "player"), ("p7k3", "player"), ("b7k3", "banker")]
)
def test_a_third_card_that_no_other_hand_could_allow_is_refused_at_once(calculator, keys, hand):
    calculator.keyboard.type(keys)
    assert keys_of(calculator) == {hand: f"{keys[1]},K"}


def test_after_whole_hands_the_next_hand_starts_with_player(calculator):
    calculator.keyboard.type("p9kb5kn4")
    assert keys_of(calculator) == {"history": "9,K/5,K", "player": "4"}
