"""The list of hands played, and mending it."""

import random

import pytest

from tests.publishing.browser.reading import (
    CALCULATOR_MARKS,
    check_figures,
    follow,
    keys_of,
    retype,
)

pytestmark = CALCULATOR_MARKS

LISTED = """[...byId("played").children].map(({ children: [at, cards, result] }) =>
    [at.textContent, cards.value, result.textContent])"""
THREE_HANDS = {"history": "9,K/5,K;5,K,4/6,T;7,K/3,4"}
# By Banker's total: the values of Player's third card that it draws against, as casinos print them.
BANKER_DRAWS = {3: "012345679", 4: "234567", 5: "4567", 6: "67", 7: ""}


def total(cards):
    return sum("A23456789".find(card) + 1 for card in cards) % 10


def dealt_from(shoe):
    """One hand by the standard rules, as the page should list it."""
    player, banker = [shoe[0], shoe[2]], [shoe[1], shoe[3]]
    del shoe[:4]
    if max(total(player), total(banker)) < 8:
        banker_draws = total(banker) < 6
        if total(player) < 6:
            player.append(shoe.pop(0))
            banker_draws = str(total(player[2:])) in BANKER_DRAWS.get(total(banker), "0123456789")
        if banker_draws:
            banker.append(shoe.pop(0))
    low, high = sorted([total(player), total(banker)])
    winner = "Tie" if low == high else "Player wins" if total(player) == high else "Banker wins"
    return [" ".join([*player, "/", *banker]).replace("T", "10"), f"{winner}, {high} to {low}"]


def test_a_whole_shoe_is_listed_newest_first_and_outlasts_a_reload(calculator):
    cards = random.Random(34).sample("A23456789TJQK" * 8, 104)
    shoe, hands = cards.copy(), []
    while len(shoe) > 14:
        hands.insert(0, [str(len(hands) + 1), *dealt_from(shoe)])
    dealt = cards[: -len(shoe)]
    follow(calculator, {"decks": 2})
    calculator.keyboard.type("".join(dealt).lower() + "n")
    calculator.reload()
    assert calculator.evaluate(LISTED) == hands
    check_figures(calculator, decks=2, remove=" ".join(dealt))
    wins = [sum(it[2].startswith(side) for it in hands) for side in ("Banker", "Player", "Tie")]
    assert "Banker {}, Player {}, Tie {}.".format(*wins) in calculator.inner_text("#tally")


def test_any_hand_can_be_mended_and_undone(calculator):
    follow(calculator, THREE_HANDS)
    retype(calculator, "hand-2", "5 K 7/6 10 2\n")
    assert calculator.evaluate(LISTED)[1] == ["2", "5 K 7 / 6 10 2", "Banker wins, 8 to 2"]
    check_figures(calculator, remove="9 K 5 K 5 K 7 6 T 2 7 K 3 4")
    calculator.click("#undo")
    assert keys_of(calculator) == THREE_HANDS


def test_an_emptied_hand_puts_its_cards_back_and_keeps_its_number(calculator):
    follow(calculator, THREE_HANDS)
    calculator.fill("#hand-2", "")
    assert [at for at, _, result in calculator.evaluate(LISTED) if result == "No cards"] == ["2"]
    check_figures(calculator, remove="9 K 5 K 7 K 3 4")


def test_a_hand_against_the_rules_is_marked_and_its_cards_count(calculator):
    follow(calculator, THREE_HANDS)
    retype(calculator, "hand-2", "6 K 4 / 6 T\n")
    assert "Player stands on 6" in calculator.inner_text(".undecided")
    assert "Check hand 2" in calculator.inner_text("#problem")
    check_figures(calculator, remove="9 K 5 K 7 K 3 4 6 K 4 6 T")


def test_a_reader_who_missed_a_card_can_move_on_with_those_seen(calculator):
    assert calculator.is_disabled("#next-hand")
    calculator.keyboard.type("56ktn")
    assert "Hand 1 is listed as unfinished" in calculator.inner_text("#notice")
    assert "Player's third card is missing" in calculator.inner_text(".undecided")
    calculator.keyboard.type("n2")
    assert keys_of(calculator) == {"history": "5,K/6,T", "player": "2"}
    check_figures(calculator, remove="5 K 6 T", player="2")


@pytest.mark.parametrize(
    ("text", "says"),
    [("5 K 4 6 T", "a slash"), ("5 x / 6 T", "not a card"), ("2 2 2 2 / 6 T", "room for 3")],
)
def test_a_mend_that_cannot_be_read_changes_nothing(calculator, text, says):
    follow(calculator, THREE_HANDS)
    retype(calculator, "hand-2", f"{text}\n")
    assert says in calculator.inner_text("section:has(#played) .problem")
    assert keys_of(calculator) == THREE_HANDS
    calculator.click("#refill")
    assert calculator.inner_text("#problem") == ""


@pytest.mark.parametrize("moving_on", ["n2", "2"])
def test_a_refused_hand_stays_with_its_own_hand_and_leaves_the_next_clean(calculator, moving_on):
    calculator.keyboard.type("9kk5")
    retype(calculator, "player", "8 Kx\n")
    calculator.keyboard.type(moving_on)
    assert calculator.input_value("#player") == "2"
    assert calculator.get_attribute("#player", "aria-invalid") == "false"
    assert calculator.input_value("#hand-1") == "8 Kx / K 5"
    assert "Hand 1: 'Kx' is not a card" in calculator.inner_text("#problem")
    retype(calculator, "hand-1", "8 K / K 5\n")
    assert calculator.inner_text("#problem") == ""
    check_figures(calculator, remove="8 K K 5", player="2")


def test_hands_keep_their_cards_and_results_in_a_game_with_other_printed_cards(calculator):
    follow(calculator, {"game": "7-up"})
    calculator.keyboard.type("9akn")
    calculator.select_option("#game", "ez")
    assert calculator.evaluate(LISTED) == [["1", "(7) A / 9 K", "Banker wins, 9 to 8"]]
    check_figures(calculator, game="ez", decks=6, remove="9 A K")
