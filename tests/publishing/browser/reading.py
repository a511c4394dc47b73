"""Reading the calculator's page, and holding it against the library."""

from fractions import Fraction
from urllib.parse import parse_qsl, urlencode

import pytest

import exact
from tests.engine.test_published import rounds_to

# In one worker, so that the site is published once.
CALCULATOR_MARKS = [pytest.mark.slow, pytest.mark.xdist_group("calculator")]

ROWS = """(id) => [...document.getElementById(id).rows].map(({ cells: [name, ...others] }) =>
    [name.firstChild.textContent, ...others.map((cell) => cell.textContent)])"""
FOLLOW = """(hash) => new Promise((done) => {
    addEventListener("hashchange", () => done(), { once: true });
    location.hash = hash;
})"""


def follow(page, keys):
    page.evaluate(FOLLOW, urlencode(keys))


def keys_of(page):
    """The address's keys, but for the standard game."""
    keys = dict(parse_qsl(page.evaluate("location.hash.slice(1)")))
    return {key: text for key, text in keys.items() if (key, text) != ("game", "punto-banco")}


def retype(page, field, text):
    page.locator(f"#{field}").select_text()
    page.keyboard.type(text)


def tap(page, cards):
    for rank in cards:
        page.click(f"#take-{rank}")


def discard(page, cards):
    page.click("#to-remove")
    tap(page, cards)


def check_outcomes(page, odds):
    shown = {name: Fraction(exactly) for name, _, exactly in page.evaluate(ROWS, "outcomes")}
    counted = [name for name, count in odds.counts.items() if count or name != "unfinished"]
    assert shown == {name.title(): odds.probability(name) for name in counted}


def check_figures(page, bets=(), **options):
    """Return the names of the bets that it gave a reason for, in place of a figure."""
    assert not page.evaluate("document.getElementById('results').hidden")
    own = exact.odds(**options)
    check_outcomes(page, own)
    rows = {row[0]: row[1:] for row in page.evaluate(ROWS, "values")}
    asked = [*own.game.bets.values(), *(exact.bets()[it] for it in bets if it not in own.game.bets)]
    assert set(rows) == {bet.label or bet.name for bet in asked}
    priced = [bet.name for bet in asked if len(rows[bet.label or bet.name]) > 1]
    for value in exact.odds(bet=priced, **options).bets.values():
        edge, exactly, hit_rate = rows[value.bet.label or value.bet.name]
        assert Fraction(exactly) == value.house_edge, value.bet.name
        assert rounds_to(100 * value.house_edge, edge[:-1])
        assert rounds_to(100 * value.hit_rate, hit_rate[:-1])
    return {bet.name for bet in asked} - set(priced)
