"""The side bets that favour the bettor, which the page finds without being asked."""

import pytest

import exact
from tests.engine.test_published import rounds_to
from tests.publishing.browser.reading import CALCULATOR_MARKS, follow

pytestmark = CALCULATOR_MARKS

SIDE_BETS = [
    name
    for name, bet in exact.bets().items()
    if bet.detail.name != "CARD" and name not in ("banker", "player", "tie")
]
LISTED = """[...document.getElementById("favourable-bets").children].map((it) =>
    [it.firstChild.firstChild.textContent.trim(), it.lastChild.textContent])"""


def test_a_full_shoe_has_none_and_the_page_says_so(calculator):
    assert all(it.house_edge > 0 for it in exact.odds(bet=SIDE_BETS).bets.values())
    assert f"none of {len(SIDE_BETS)} side bets favours" in calculator.inner_text("#favour")
    assert calculator.is_hidden("#favourable")


@pytest.mark.parametrize("game", ["punto-banco", "ez", "7-up"])
def test_they_are_counted_and_listed_best_first_for_the_next_hand(calculator, game):
    out = "8 8 8 8 8 8 9 9 9 9 9 9 9 2 3"
    follow(calculator, {"game": game, "decks": 2, "remove": out, "banker": "5"})
    values = exact.odds(game=game, decks=2, remove=f"{out} 5", bet=SIDE_BETS).bets.values()
    favourable = {it.bet.label: it.house_edge for it in values if it.house_edge < 0}
    assert len(favourable) > 2
    assert f"Next hand: {len(favourable)} of " in calculator.inner_text("#favour")
    listed = calculator.evaluate(LISTED)
    assert [favourable[label] for label, _ in listed] == sorted(favourable.values())
    assert all(rounds_to(100 * favourable[label], edge[:-1]) for label, edge in listed)
    assert calculator.inner_text("#favour").endswith(f"Best: {listed[0][0]}.")


def test_every_side_bet_shows_its_edge_before_it_is_ticked(calculator):
    calculator.click("summary")
    assert "7.6113%" in calculator.inner_text("#choices li:has([value=dragon-7])")


def test_a_shoe_too_short_for_a_hand_makes_no_claim(calculator):
    follow(calculator, {"shoe": "9=3,K=3", "player": "9,K", "banker": "9"})
    assert calculator.is_visible("#results")
    assert calculator.inner_text("#favour") == ""
