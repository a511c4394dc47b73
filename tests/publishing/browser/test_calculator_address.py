"""The shoe outlasts links, reloads and the browser's limits."""

from functools import partial

import pytest

from tests.publishing.browser.reading import (
    CALCULATOR_MARKS,
    check_figures,
    discard,
    follow,
    keys_of,
)

pytestmark = CALCULATOR_MARKS

THROWS = "() => { throw new DOMException('too many calls', 'SecurityError'); }"
# Stands for a browser that lets the address change in no way at all.
BLOCKS = """window.isBlocked = true;
navigation.addEventListener("navigate", (event) =>
    isBlocked && event.destination.sameDocument && event.preventDefault())"""


@pytest.fixture(params=["disk", "http"])
def site(request, small_site):
    return small_site.as_uri() if request.param == "disk" else request.getfixturevalue("served")


def test_a_link_a_reload_and_back_keep_the_state(page, site):
    keys = "game=no-commission&decks=6&commission=4%25&tie-pays=9&remove=K,K,5,9"
    page.goto(f"{site}/calculator.html#{keys}&bets=player-pair,dragon-7")
    options = {"game": "no-commission", "decks": 6, "commission": "4%", "tie_pays": 9}
    check = partial(check_figures, page, ["player-pair", "dragon-7"], **options)
    check(remove="K K 5 9")
    discard(page, "T")
    assert f"#{keys},T&" in page.url
    page.reload()
    check(remove="K K 5 9 T")
    page.click("header >> text=Games")
    page.go_back()
    check(remove="K K 5 9 T")
    fields = [page.input_value(f"#{name}") for name in ("decks", "count-T", "commission")]
    assert fields == ["6", "23", "4%"]
    page.click("#undo")
    check(remove="K K 5 9")


def test_the_headers_link_keeps_the_shoe(page, site):
    page.goto(f"{site}/calculator.html")
    discard(page, "K5")
    page.click("header >> text=Calculator")
    check_figures(page, remove="K 5")
    page.click("header >> text=Games")
    page.click("header >> text=Calculator")
    page.wait_for_url("**/*remove=K,5")
    check_figures(page, remove="K 5")


def test_the_headers_link_opens_a_full_shoe_in_a_new_tab(page, site):
    page.goto(f"{site}/index.html")
    page.click("header >> text=Calculator")
    page.wait_for_url("**/*game=punto-banco")
    check_figures(page)


def test_undo_leads_back_from_another_link(calculator):
    discard(calculator, "K")
    follow(calculator, {"game": "ez"})
    assert "opened another shoe. Undo brings back" in calculator.inner_text("#notice")
    calculator.click("#undo")
    check_figures(calculator, remove="K")


def test_back_to_an_earlier_visit_keeps_the_cards_entered_since(page, site):
    page.goto(f"{site}/calculator.html")
    discard(page, "K5")
    page.click("header >> text=Games")
    page.click("header >> text=Calculator")
    discard(page, "92")
    for move in (page.go_back, page.go_back):
        move()
    check_figures(page, remove="K 5 9 2")
    discard(page, "3")
    for move in (page.go_forward, page.go_forward):
        move()
    check_figures(page, remove="K 5 9 2 3")


def test_back_from_a_link_to_another_shoe_returns_to_the_first_and_says_so(page, site):
    page.goto(f"{site}/calculator.html")
    discard(page, "K5")
    page.click("header >> text=Games")
    page.goto(f"{site}/calculator.html#game=ez&remove=9")
    check_figures(page, game="ez", remove="9")
    for move in (page.go_back, page.go_back):
        move()
    check_figures(page, remove="K 5")
    assert "opened another shoe" in page.inner_text("#notice")


def test_a_bookmark_of_a_full_shoe_still_opens_a_full_shoe(page, site):
    page.goto(f"{site}/calculator.html#game=ez")
    discard(page, "K")
    page.click("header >> text=Games")
    page.goto(f"{site}/calculator.html#game=ez")
    check_figures(page, game="ez")


@pytest.mark.parametrize(
    ("address", "options"),
    [
        (
            "game=ez&decks=6&tie-pays=9%3A1&remove=K%205%3B9h,T&player=5,K&banker=6",
            {"game": "ez", "decks": 6, "tie_pays": 9, "remove": "K 5 9h T"}
            | {"player": "5 K", "banker": "6"},
        ),
        (
            "game=punto-banco&shoe=A=32,2=40,5=320,K=8&remove=5",
            {"shoe": "A=32,2=40,5=319,K=8"},
        ),
        ("game=7-up&decks=6&remove=2&player=A&banker=9,K", {"game": "7-up", "remove": "2 A 9 K"}),
    ],
)
def test_an_address_made_by_release_0_2_opens_the_same_shoe(page, small_site, address, options):
    page.goto(f"{small_site.as_uri()}/calculator.html#{address}")
    check_figures(page, **options)


def test_the_address_keeps_up_when_replace_state_throws(page, site):
    page.add_init_script(f"history.replaceState = {THROWS}")
    page.goto(f"{site}/calculator.html")
    entries = page.evaluate("history.length")
    page.keyboard.type("dk5f96")
    assert keys_of(page) == {"remove": "K,5", "player": "9", "banker": "6"}
    assert page.evaluate("history.length") == entries
    page.reload()
    check_figures(page, remove="K 5", player="9", banker="6")


def test_an_address_that_could_not_change_loses_nothing_and_catches_up(calculator):
    calculator.evaluate(BLOCKS)
    discard(calculator, "K")
    assert keys_of(calculator) == {}
    calculator.reload()
    check_figures(calculator, remove="K")
    calculator.evaluate(BLOCKS)
    discard(calculator, "5")
    calculator.evaluate("isBlocked = false")
    calculator.wait_for_url("**/*remove=K,5")


def test_it_works_where_storage_is_denied(page, site):
    page.add_init_script(f"Object.defineProperty(window, 'sessionStorage', {{ get: {THROWS} }})")
    page.goto(f"{site}/calculator.html")
    discard(page, "K5")
    page.reload()
    check_figures(page, remove="K 5")
