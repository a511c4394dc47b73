"""What the reader types into the calculator."""

import pytest

from tests.publishing.browser.reading import (
    CALCULATOR_MARKS,
    check_figures,
    discard,
    follow,
    keys_of,
    retype,
    tap,
)

pytestmark = CALCULATOR_MARKS


@pytest.mark.parametrize(
    ("field", "text", "says"),
    [
        ("count-5", "999999999999", "at most 520,000,000"),
        ("count-5", "520000000", "a shoe holds at most"),
        ("count-5", "1.5", "whole number"),
        ("count-5", "3x", "whole number"),
        ("decks", "9999999999999", "at most 10,000,000"),
        ("decks", "1", "no 'K' left"),
        ("commission", "5", "write it like 5%"),
        ("commission", "4%%", "not a number"),
        ("tie-pays", "9:0", "divides by zero"),
        ("tie-pays", "0", "would pay nothing"),
        ("remove", "K Z", "not a card"),
        ("player", "5 K 2 2", "room for 3"),
        ("banker", "6 x", "not a card"),
    ],
)
def test_a_refused_entry_changes_nothing(calculator, field, text, says):
    follow(calculator, {"decks": 6, "remove": "K,K,K,K,K,5"})
    retype(calculator, field, text)
    calculator.click("h1")
    assert says in calculator.inner_text("#problem")
    assert calculator.input_value(f"#{field}") == text
    assert calculator.get_attribute(f"#{field}", "aria-invalid") == "true"
    assert keys_of(calculator) == {"decks": "6", "remove": "K,K,K,K,K,5"}
    check_figures(calculator, decks=6, remove="K K K K K 5")


@pytest.mark.parametrize("field", ["count-5", "decks", "commission", "tie-pays"])
def test_backspacing_over_a_field_changes_nothing(calculator, field):
    keys = {"decks": "12", "commission": "0.045", "tie-pays": "10"}
    follow(calculator, keys)
    calculator.focus(f"#{field}")
    calculator.keyboard.press("End")
    for _ in calculator.input_value(f"#{field}"):
        calculator.keyboard.press("Backspace")
    calculator.click("h1")
    assert "it is empty" in calculator.inner_text("#problem")
    assert keys_of(calculator) == keys


def test_a_refused_entry_stays_marked_until_it_is_mended(calculator):
    retype(calculator, "decks", "6x\n")
    discard(calculator, "K")
    assert "It is still 8." in calculator.inner_text("#problem")
    retype(calculator, "decks", "6\n")
    assert calculator.inner_text("#problem") == ""
    check_figures(calculator, decks=6, remove="K")


@pytest.mark.parametrize("key", ["Escape", "u"])
def test_a_refused_entry_can_be_dropped_with_no_loss(calculator, key):
    discard(calculator, "K")
    retype(calculator, "count-5", "x\n")
    calculator.keyboard.press(key)
    assert calculator.input_value("#count-5") == "32"
    assert keys_of(calculator) == {"remove": "K"}


@pytest.mark.parametrize("slips", [{"5": "320"}, {"5": "3"}, {"5": "320", "9": "33"}])
def test_refill_does_not_bring_back_a_slip_that_was_corrected(calculator, slips):
    discard(calculator, "55")
    for rank, slip in slips.items():
        retype(calculator, f"count-{rank}", f"{slip}\n")
    for rank in slips:
        retype(calculator, f"count-{rank}", "31\n")
    check_figures(calculator, remove=" ".join(slips))
    calculator.click("#refill")
    check_figures(calculator)


def test_refill_offers_the_full_decks_after_a_mistyped_count(calculator):
    follow(calculator, {"decks": 6})
    assert calculator.is_hidden("#full-decks")
    retype(calculator, "count-5", "320\n")
    tap(calculator, "5")
    assert "not full decks" in calculator.inner_text("#summary")
    calculator.click("text=Refill to your counts")
    assert "not full decks" in calculator.inner_text("#notice")
    check_figures(calculator, shoe=dict.fromkeys("A23456789TJQK", 24) | {"5": 320})
    tap(calculator, "5")
    calculator.click("text=Refill to 6 decks")
    assert keys_of(calculator) == {"decks": "6"}


def test_a_count_that_contradicts_the_hands_played_is_refused(calculator):
    follow(calculator, {"history": "5,4/5,K", "remove": "5"})
    retype(calculator, "count-5", "32\n")
    assert "leave at most 30" in calculator.inner_text("#problem")
    retype(calculator, "count-5", "30\n")
    assert keys_of(calculator) == {"history": "5,4/5,K"}


def test_a_refused_entry_can_be_dropped_without_a_keyboard(calculator):
    retype(calculator, "tie-pays", "x\n")
    assert "not a number" in calculator.inner_text("section:has(#tie-pays) .problem")
    calculator.tap("#withdraw")
    assert calculator.input_value("#tie-pays") == "8"
    assert calculator.is_hidden("#withdraw")


def test_a_count_can_be_raised_past_the_decks(calculator):
    follow(calculator, {"player": "5"})
    retype(calculator, "count-5", "40\n")
    shoe = dict.fromkeys("A23456789TJQK", 32) | {"5": 41}
    check_figures(calculator, shoe=shoe, player="5")


def test_a_bad_count_does_not_outlast_an_infinite_shoe(calculator):
    retype(calculator, "count-5", "x\n")
    retype(calculator, "decks", "inf\n")
    assert calculator.inner_text("#problem") == ""
    retype(calculator, "decks", "8\n")
    retype(calculator, "count-5", "30\n")
    check_figures(calculator, remove="5 5")


@pytest.mark.parametrize(
    ("field", "text", "understood"),
    [
        ("commission", "0.2", "20%"),
        ("commission", "1/40", "2.5%"),
        ("commission", "0", "0%"),
        ("tie-pays", "9 for 1", "8 to 1"),
        ("tie-pays", "17:2", "8.5 to 1"),
    ],
)
def test_a_price_is_shown_as_it_was_understood(calculator, field, text, understood):
    retype(calculator, field, text)
    assert calculator.inner_text(f"#{field}-read") == f"= {understood}"
    check_figures(calculator, **{field.replace("-", "_"): text})


def test_another_game_keeps_typed_prices_and_says_so(calculator):
    follow(calculator, {"commission": "4%", "tie-pays": "9"})
    calculator.select_option("#game", "ez")
    assert "your 4% is kept" in calculator.inner_text("#notice")
    check_figures(calculator, game="ez", commission="4%", tie_pays=9)
    calculator.click("#usual-prices")
    check_figures(calculator, game="ez")


def test_a_game_that_cannot_take_a_price_says_so(calculator):
    follow(calculator, {"tie-pays": "9"})
    calculator.select_option("#game", "7-up")
    assert "your 9 does not apply to 7 Up" in calculator.inner_text("#notice")
    check_figures(calculator, game="7-up")
    calculator.click("#usual-prices")
    calculator.select_option("#game", "ez")
    check_figures(calculator, game="ez")


def test_arrowing_past_such_a_game_keeps_the_price(calculator):
    retype(calculator, "tie-pays", "9\n")
    calculator.focus("#game")
    calculator.keyboard.press("ArrowDown")
    check_figures(calculator, game="7-up")
    calculator.keyboard.press("ArrowDown")
    check_figures(calculator, game="dai-bacc", tie_pays=9)


def test_a_shoe_in_play_keeps_its_decks_in_another_game(calculator):
    discard(calculator, "K")
    calculator.select_option("#game", "7-up")
    check_figures(calculator, game="7-up", decks=8, remove="K")


@pytest.mark.parametrize(
    ("keys", "says", "remedy"),
    [
        ({"game": "7-up", "tie-pays": 9}, "2 paying rows", "#usual-prices"),
        ({"decks": 1, "remove": "9h 9h"}, "no '9h' left", "#refill"),
        ({"decks": 1, "remove": "9h", "banker": "9h"}, "Banker's cards: the shoe has no", "#clear"),
        ([("decks", 1), ("remove", "K K K"), ("remove", "K K")], "no 'K' left", "#refill"),
        ({"player": "5,K,2", "banker": "9,K"}, "nobody draws after Banker's two-card 9", "#clear"),
        ({"bets": "dragon-9"}, "is not a bet", "#choices input"),
        ([("commission", "4%"), ("commission", "3%")], "'4% and 3%'", "#usual-prices"),
        ({"history": "9,K/5,K;9,x/5,K"}, "Hand 2: 'x' is not a card", "#refill"),
        ({"decks": 1, "history": "K,K/K,K;K,9/2,2"}, "no 'K' left", "#refill"),
        ({"deks": 6}, "no such key", "#refill"),
        ({"shoe": "A=4", "remove": "A"}, "the deal needs 4", "#refill"),
    ],
)
def test_a_bad_link_gives_no_figures_until_it_is_mended(calculator, keys, says, remedy):
    follow(calculator, keys)
    assert says in calculator.inner_text("#problem")
    assert calculator.is_hidden("#results")
    calculator.click("summary")
    calculator.click(remedy)
    assert calculator.inner_text("#problem") == ""
    assert calculator.is_visible("#results")


def test_undo_takes_back_any_step(calculator):
    page, addresses = calculator, []
    page.click("#to-remove")
    steps = [
        lambda: page.click("#take-9"),
        lambda: retype(page, "count-9", "32"),
        lambda: retype(page, "count-5", "40"),
        lambda: page.click("#take-K"),
        lambda: retype(page, "decks", "12"),
        lambda: page.select_option("#game", "ez"),
        lambda: page.click("#refill"),
    ]
    for step in steps:
        addresses.append((page.url, page.input_value("#count-9"), page.inner_text("#values")))
        step()
        if len(addresses) == 4:
            check_figures(page, shoe=dict.fromkeys("A23456789TJQ", 32) | {"5": 40, "K": 31})
    assert [nines for _, nines, _ in addresses[:3]] == ["32", "31", "32"]
    for before in reversed(addresses):
        page.click("#undo")
        assert (page.url, page.input_value("#count-9"), page.inner_text("#values")) == before
    assert page.is_disabled("#undo")


def tab_to(page, field):
    for _ in range(50):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == field:
            return
    raise AssertionError(f"Tab does not reach {field}")


def test_the_keyboard_alone(calculator):
    calculator.keyboard.type("dkk5910u")
    tab_to(calculator, "take-A")
    calculator.keyboard.press("Enter")
    tab_to(calculator, "tie-pays")
    calculator.keyboard.type("12 for 1")
    check_figures(calculator, remove="K K 5 9 A", tie_pays=11)
    assert calculator.input_value("#remove") == "K K 5 9 A"
    assert "favours the bettor" in calculator.inner_text("#values tr:nth-child(3)")


@pytest.mark.parametrize(
    ("typed", "cards"), [("1", "A"), ("10", "T"), ("1101", "A,T,A"), ("1t", "A,T"), ("510u", "5")]
)
def test_the_key_1_is_an_ace_and_10_is_a_ten(calculator, typed, cards):
    calculator.keyboard.type(f"d{typed}")
    assert keys_of(calculator) == {"remove": cards}


def test_10_is_a_ten_where_no_ace_is_left_and_0_alone_is_refused(calculator):
    follow(calculator, {"decks": 1, "remove": "A,A,A,A"})
    calculator.keyboard.type("100")
    assert keys_of(calculator) == {"decks": "1", "remove": "A,A,A,A", "player": "T"}
    assert "type 10 or T" in calculator.inner_text("#problem")


def test_cards_can_be_typed_straight_after_a_setting(calculator):
    calculator.focus("#game")
    calculator.select_option("#game", "ez")
    calculator.keyboard.type("d7")
    calculator.locator("#decks").select_text()
    calculator.keyboard.type("6\n55")
    check_figures(calculator, game="ez", decks=6, remove="7 5 5")


@pytest.mark.parametrize(("left", "key"), [(3000, "remove"), (2999, "shoe")])
def test_at_most_5000_cards_are_listed_as_taken(calculator, left, key):
    follow(calculator, {"decks": 2000})
    calculator.fill("#count-5", str(left))
    assert key in keys_of(calculator)
    check_figures(calculator, shoe=dict.fromkeys("A23456789TJQK", 8000) | {"5": left})


def test_a_refused_list_of_cards_outlasts_a_tap_and_gains_its_card(calculator):
    retype(calculator, "remove", "K 5 88\n")
    discard(calculator, "2")
    assert calculator.input_value("#remove") == "K 5 88 2"
    assert keys_of(calculator) == {"remove": "2"}
    assert "'88' is not a card" in calculator.inner_text("#problem")


def test_a_refused_price_outlasts_refill_and_another_game(calculator):
    retype(calculator, "commission", "4\n")
    calculator.click("#refill")
    calculator.select_option("#game", "tiger")
    assert "write it like 5%" in calculator.inner_text("#problem")
    calculator.click("#usual-prices")
    assert calculator.inner_text("#problem") == ""


def test_two_refusals_and_the_shoes_size_all_show_on_a_small_phone(calculator):
    calculator.set_viewport_size({"width": 320, "height": 568})
    for field, text in {"count-5": "322", "tie-pays": "x", "commission": "5"}.items():
        retype(calculator, field, f"{text}\n")
    assert calculator.inner_text("#size") == "706 cards left"
    assert "Also refused: Tie pays." in calculator.inner_text("#problem")
    assert calculator.eval_on_selector("#messages", "it => it.scrollHeight <= it.clientHeight")


def test_a_game_with_other_printed_cards_is_refused_in_the_middle_of_a_hand(calculator):
    follow(calculator, {"player": "5", "banker": "6"})
    calculator.select_option("#game", "7-up")
    assert "first press Next hand or Clear hand" in calculator.inner_text("#problem")
    assert calculator.input_value("#game") == "punto-banco"
    check_figures(calculator, player="5", banker="6")


def test_a_bet_that_the_next_game_lacks_is_named(page, own):
    page.goto((own / "site/calculator.html").as_uri() + "#bets=insurance,big")
    page.select_option("#game", "ez")
    assert "EZ has no bet 'insurance'" in page.inner_text("#notice")
    check_figures(page, ["big"], game="ez")
    page.select_option("#game", index=0)
    assert keys_of(page)["bets"] == "big,insurance"
