"""Following coups on the felt, with thumbs, on a phone."""

import pytest

from tests.publishing.browser.reading import (
    CALCULATOR_MARKS,
    check_figures,
    follow,
    keys_of,
    retype,
    tap,
)

pytestmark = CALCULATOR_MARKS


def test_with_no_cards_down_the_odds_are_for_the_next_coup(calculator):
    assert "the odds are for the next coup" in calculator.inner_text("#turn")


def test_cards_go_to_the_felt_in_turn(calculator):
    calculator.click("#to-felt")
    for rank, then in [
        ("5", "Banker's first card comes next."),
        ("6", "Player's second card comes next."),
        ("K", "Banker's second card comes next."),
        ("T", "Player draws next, on 5."),
        ("7", "Banker draws next, on 6."),
        ("2", "The coup is over: Banker wins, 8 to 2."),
    ]:
        tap(calculator, rank)
        assert calculator.inner_text("#turn") == then
    assert keys_of(calculator) == {"player": "5,K,7", "banker": "6,T,2"}


def test_one_tap_moves_a_finished_coup_out_of_the_shoe(calculator):
    follow(calculator, {"remove": "2", "player": "5,K", "banker": "6,T"})
    assert calculator.is_disabled("#next-coup")
    tap(calculator, "4")
    calculator.click("#next-coup")
    assert keys_of(calculator) == {"remove": "2,5,K,4,6,T"}
    check_figures(calculator, remove="2 5 K 4 6 T")


def test_a_card_after_a_finished_coup_starts_the_next(calculator):
    calculator.keyboard.type("f9kk53")
    assert keys_of(calculator) == {"remove": "9,K,K,5", "player": "3"}


def test_a_printed_card_is_neither_dealt_nor_taken_out(calculator):
    follow(calculator, {"game": "7-up"})
    calculator.keyboard.type("f9ak")
    check_figures(calculator, game="7-up", player="A", banker="9 K")
    calculator.keyboard.type("n")
    assert keys_of(calculator) == {"game": "7-up", "remove": "A,9,K"}


def test_each_hand_can_be_entered_whole(calculator):
    calculator.keyboard.type("p5k7")
    assert "wait for Banker's first card" in calculator.inner_text("#turn")
    assert calculator.is_hidden("#results")
    calculator.keyboard.type("b6t")
    check_figures(calculator, player="5 K 7", banker="6 T")


def test_a_card_that_the_rules_forbid_is_refused(calculator):
    calculator.keyboard.type("b4kp6k2")
    assert "Player stands on 6" in calculator.inner_text("#problem")
    assert keys_of(calculator) == {"player": "6,K", "banker": "4,K"}


def test_the_last_cards_of_a_shoe_are_counted(calculator):
    follow(calculator, {"shoe": "A=2,K=2"})
    tap(calculator, "AKK")
    assert keys_of(calculator)["remove"] == "A,K,K"


def middle_of(page, selector):
    box = page.locator(selector).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touches(page, *events):
    session = page.context.new_cdp_session(page)
    for kind, points in events:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


@pytest.fixture
def thumbs(calculator):
    calculator.locator("#keypad").scroll_into_view_if_needed()
    return [{"id": at, **middle_of(calculator, f"#take-{rank}")} for at, rank in enumerate("2K")]


def test_each_tap_of_two_thumbs_counts_once(calculator, thumbs):
    left, right = thumbs
    overlapping = [("Start", [left]), ("Start", thumbs), ("End", [left]), ("End", [right])]
    together = [("Start", thumbs), ("End", [])]
    alone = [("Start", [right]), ("End", [])]
    touches(calculator, *overlapping * 5, *together, *alone * 3)
    assert sorted(keys_of(calculator)["remove"].split(",")) == ["2"] * 6 + ["K"] * 9


def test_a_thumb_may_slide_on_its_key_but_not_off_it(calculator, thumbs):
    left, right = thumbs
    for thumb, slide in [(left, 20), (right, 100)]:
        moved = thumb | {"y": thumb["y"] - slide}
        touches(calculator, ("Start", [thumb]), ("Move", [moved]), ("End", []))
    assert keys_of(calculator) == {"remove": "2"}
    assert middle_of(calculator, "#take-2")["y"] == left["y"]


@pytest.mark.parametrize("width", [320, 390, 1200])
def test_the_keypad_stays_still(calculator, width):
    page = calculator
    page.set_viewport_size({"width": width, "height": 900})
    follow(page, {"decks": 1, "bets": "dragon-7,player-pair"})
    steps = [
        *(lambda key=key: page.keyboard.press(key) for key in "kkkkkf56qt72n9j"),
        lambda: retype(page, "count-5", "1.5\n"),
        lambda: retype(page, "commission", "5\n"),
        lambda: retype(page, "tie-pays", "1e29\n"),
        lambda: retype(page, "decks", "10000000\n"),
        lambda: retype(page, "player", "2,2,2\n"),
        lambda: page.keyboard.press("Escape"),
    ]
    place = middle_of(page, "#take-K")
    for step in steps:
        step()
        assert middle_of(page, "#take-K") == place


def test_on_a_small_phone_edges_stay_in_view_and_whole(calculator):
    calculator.set_viewport_size({"width": 320, "height": 568})
    follow(calculator, {"player": "9,K", "banker": "2"})
    calculator.locator("#refill").scroll_into_view_if_needed()
    assert calculator.locator("#glance").bounding_box()["y"] >= 0
    is_cut = "(all) => all.some((it) => it.scrollWidth > it.clientWidth)"
    assert not calculator.eval_on_selector_all("html, #glance li, .chances b", is_cut)


def test_a_count_too_long_for_its_field_is_marked_as_cut(calculator):
    follow(calculator, {"decks": 10_000_000})
    assert (
        calculator.eval_on_selector("#count-A", "it => getComputedStyle(it).textOverflow")
        == "ellipsis"
    )


@pytest.mark.parametrize(
    ("keys", "hand"), [("p9k3", "player"), ("p7k3", "player"), ("b7k3", "banker")]
)
def test_a_third_card_that_no_other_hand_could_allow_is_refused_at_once(calculator, keys, hand):
    calculator.keyboard.type(keys)
    assert keys_of(calculator) == {hand: f"{keys[1]},K"}


def test_after_whole_hands_the_next_coup_starts_with_player(calculator):
    calculator.keyboard.type("p9kb5kn4")
    assert keys_of(calculator) == {"remove": "9,K,5,K", "player": "4"}
