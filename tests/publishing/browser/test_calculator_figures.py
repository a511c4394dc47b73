"""The site and its calculator in headless Chromium, against the library."""

import threading
from fractions import Fraction
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from playwright.sync_api import sync_playwright

import exact
from tests import twin
from tests.engine.test_published import rounds_to
from tests.publishing.conftest import program

# In one worker, so that the tables are published once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("published")]

ROWS = """(id) => [...document.getElementById(id).rows].map(({ cells: [name, ...others] }) =>
    [name.firstChild.textContent, ...others.map((cell) => cell.textContent)])"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 390, "height": 700}), []
    page.on("pageerror", errors.append)
    page.set_default_timeout(20_000)
    yield page
    page.close()
    assert not errors


@pytest.fixture
def calculator(page, built_in):
    page.goto((built_in / "site/calculator.html").as_uri())
    return page


@pytest.fixture(params=["disk", "http"])
def site(request, built_in):
    if request.param == "disk":
        yield (built_in / "site").as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=built_in / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def follow(page, keys):
    page.evaluate(
        """(hash) => new Promise((done) => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = hash;
        })""",
        urlencode(keys),
    )


def check_figures(page, bets=(), **options):
    """Return the names of the bets that it gave a reason for, in place of a figure."""
    assert page.inner_text("#problem") == ""
    own = exact.odds(**options)
    outcomes = {name: Fraction(exactly) for name, _, exactly in page.evaluate(ROWS, "outcomes")}
    counted = {it: count for it, count in own.counts.items() if count or it != "unfinished"}
    assert outcomes == {name.title(): own.probability(name) for name in counted}
    rows = {row[0]: row[1:] for row in page.evaluate(ROWS, "values")}
    asked = [*own.game.bets.values(), *(exact.bets()[name] for name in bets)]
    assert set(rows) == {bet.label or bet.name for bet in asked}
    priced = [bet.name for bet in asked if len(rows[bet.label or bet.name]) > 1]
    for value in exact.odds(bet=priced, **options).bets.values():
        edge, exactly, hit_rate = rows[value.bet.label or value.bet.name]
        assert Fraction(exactly) == value.house_edge, value.bet.name
        assert rounds_to(100 * value.house_edge, edge[:-1])
        assert rounds_to(100 * value.hit_rate, hit_rate[:-1])
    return {bet.name for bet in asked} - set(priced)


def test_every_game_and_bet_agrees_with_the_library(calculator):
    follow(calculator, {"decks": 2, "remove": "K,K,5,9h,10,A", "bets": "all"})
    unpriced = check_figures(calculator, exact.bets(), decks=2, remove="K K 5 9h 10 A")
    assert unpriced == {name for name, bet in exact.bets().items() if bet.detail.name == "CARD"}
    assert "needs suits" in calculator.inner_text("#values")
    for at, game in enumerate(exact.games()):
        decks, extra = ["inf", 1, 10_000_000][at % 3], ["player-pair", "lucky-match", "lucky-7"]
        follow(calculator, {"game": game, "decks": decks, "remove": "7 J", "bets": ",".join(extra)})
        remove = {} if decks == "inf" else {"remove": "7 J"}  # the library refuses what is idle
        assert not check_figures(calculator, extra, game=game, decks=decks, **remove)


@pytest.mark.parametrize("counts", ["A=1,7=1,K=2", "A=1,2=1,3=1,6=1,J=1"])
def test_a_shoe_that_can_run_out(calculator, counts):
    follow(calculator, {"shoe": counts, "bets": "player-pair,tiger-pair"})
    assert not check_figures(calculator, ["player-pair", "tiger-pair"], shoe=counts)
    assert "runs out of cards" in calculator.inner_text("#notes")
    named = dict(pair.split("=") for pair in counts.split(","))
    ranks = [int(named.get(rank, 0)) for rank in "A23456789TJQK"]
    banker_wins = twin.value_counts([sum(ranks[9:]), *ranks[:9]])[0]
    deals = 24 if sum(ranks) == 4 else 120
    assert Fraction(calculator.evaluate(ROWS, "outcomes")[0][2]) == Fraction(banker_wins, deals)


def test_a_game_of_ones_own_with_a_fee_an_offer_and_a_die(page, own):
    page.goto((own / "site/calculator.html").as_uri())
    game = own.parent / "game.toml"
    assert not check_figures(page, game=game)
    assert "fee of 10%" in page.inner_text("#notes")
    follow(page, {"shoe": "2=1,3=1,6=1,T=1,K=1", "commission": "1/3"})
    assert not check_figures(page, game=game, shoe="2=1,3=1,6=1,T=1,K=1", commission="1/3")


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
    page.click("text=Games")
    page.go_back()
    check(remove="K K 5 9 T")
    fields = [page.input_value(f"#{name}") for name in ("decks", "count-T", "commission")]
    assert fields == ["6", "23", "4%"]
    page.click("#undo")
    check(remove="K K 5 9")


def test_undo_takes_back_any_step(calculator):
    page, addresses = calculator, []

    def retype(field, text):
        page.locator(field).select_text()
        page.keyboard.type(text)

    steps = [
        lambda: page.click("#take-9"),
        lambda: retype("#count-9", "32"),
        lambda: retype("#count-5", "40"),
        lambda: page.click("#take-K"),
        lambda: retype("#decks", "12"),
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
    for _ in range(10):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == field:
            return
    raise AssertionError(f"Tab does not reach {field}")


def test_the_keyboard_alone(calculator):
    calculator.keyboard.type("kk5910u")
    tab_to(calculator, "tie-pays")
    calculator.keyboard.type("12 for 1")
    tab_to(calculator, "take-A")
    calculator.keyboard.press("Enter")
    check_figures(calculator, remove="K K 5 9 A", tie_pays=11)
    assert calculator.input_value("#remove") == "K,K,5,9,A"
    assert "favours the bettor" in calculator.inner_text("#values tr:nth-child(3)")


def test_cards_can_be_typed_straight_after_a_setting(calculator):
    calculator.dispatch_event("#game", "pointerdown")
    calculator.focus("#game")
    calculator.select_option("#game", "ez")
    calculator.keyboard.type("7")
    calculator.locator("#decks").select_text()
    calculator.keyboard.type("6\n55")
    check_figures(calculator, game="ez", decks=6, remove="7 5 5")


def test_a_bad_field_stays_marked_until_it_is_mended(calculator):
    for field, bad, says, good in [
        ("decks", "9999999999999", "at most 10,000,000", "6"),
        ("commission", "5", "two readings", "0,04"),
        ("tie-pays", "0", "not a win", "9:1"),
        ("count-3", "1.5", "whole number", "24"),
        ("remove", "K Z", "no card", "K"),
    ]:
        calculator.fill(f"#{field}", bad)
        calculator.click("h1")
        if field != "remove":
            calculator.keyboard.press("K")
        assert says in calculator.inner_text("#problem")
        assert calculator.get_attribute(f"#{field}", "aria-invalid") == "true"
        assert calculator.is_hidden("#results")
        calculator.fill(f"#{field}", good)
    check_figures(calculator, decks=6, commission="4%", tie_pays=9, remove="K")
    for keys, says in [
        ({"game": "7-up", "tie-pays": 9}, "2 paying rows"),
        ({"decks": 1, "remove": "9h 9h"}, "no '9h' left"),
        ([("decks", 1), ("remove", "K K K"), ("remove", "K K")], "no 'K' left"),
        ({"bets": "dragon-9"}, "is no bet"),
        ({"deks": 6}, "no such key"),
        ({"shoe": "A=3"}, "needs 4 cards"),
    ]:
        follow(calculator, keys)
        assert says in calculator.inner_text("#problem")
    follow(calculator, {"remove": "0", "bets": "player-pair"})
    assert check_figures(calculator, ["player-pair"], remove="0") == {"player-pair"}


def test_the_calculator_opens_on_the_first_tables_decks(page, tmp_path):
    exact.publish({"tables": [{"name": "edges", "games": "ez", "decks": 6}]}, tmp_path)
    page.goto((tmp_path / "site/calculator.html").as_uri())
    check_figures(page, game="ez", decks=6)


def test_on_a_phone_labels_and_edges_stay_in_view(calculator, built_in):
    page = calculator
    page.set_viewport_size({"width": 390, "height": 420})
    page.click("#take-K")
    assert page.locator("#glance").bounding_box()["y"] >= 0
    for name in ("index", "games", "math-sheet", "closed-forms", "edges-by-decks"):
        page.goto((built_in / f"site/{name}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    label = page.locator("tbody td").nth(1)
    before = label.bounding_box()["x"]
    cue = "getComputedStyle(document.querySelector('.scroll'), '::before').display"
    page.wait_for_function(f"{cue} == 'block'")
    page.evaluate("document.querySelector('.scroll').scrollLeft = 999")
    assert label.bounding_box()["x"] == pytest.approx(before, abs=1)
