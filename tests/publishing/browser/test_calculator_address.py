"""The shoe outlasts links, reloads and the browser's limits."""

from functools import partial

import pytest

from tests.publishing.browser.reading import CALCULATOR_MARKS, check_figures, follow, keys_of, tap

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
    page.click("#take-T")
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
    tap(page, "K5")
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
    tap(calculator, "K")
    follow(calculator, {"game": "ez"})
    calculator.click("#undo")
    check_figures(calculator, remove="K")


def test_the_address_keeps_up_when_replace_state_throws(page, site):
    page.add_init_script(f"history.replaceState = {THROWS}")
    page.goto(f"{site}/calculator.html")
    entries = page.evaluate("history.length")
    page.keyboard.type("k5f96")
    assert keys_of(page) == {"remove": "K,5", "player": "9", "banker": "6"}
    assert page.evaluate("history.length") == entries
    page.reload()
    check_figures(page, remove="K 5", player="9", banker="6")


def test_an_address_that_could_not_change_loses_nothing_and_catches_up(calculator):
    calculator.evaluate(BLOCKS)
    tap(calculator, "K")
    assert keys_of(calculator) == {}
    calculator.reload()
    check_figures(calculator, remove="K")
    calculator.evaluate(BLOCKS)
    tap(calculator, "5")
    calculator.evaluate("isBlocked = false")
    calculator.wait_for_url("**/*remove=K,5")


def test_it_works_where_storage_is_denied(page, site):
    page.add_init_script(f"Object.defineProperty(window, 'sessionStorage', {{ get: {THROWS} }})")
    page.goto(f"{site}/calculator.html")
    tap(page, "K5")
    page.reload()
    check_figures(page, remove="K 5")
