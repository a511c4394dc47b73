"""Solved prices and closed forms."""

from fractions import Fraction

import pytest
import sympy

import exact
from tests.engine.test_published import COUNTS

DEALS, BANKER, PLAYER, TIE = COUNTS[8]
d, c, p = sympy.symbols("d c p")


def test_banker_breaks_even(run):
    solved = run("solve --bet banco --for commission --edge 0 --format json").json
    assert Fraction(solved["value"]) == 1 - Fraction(PLAYER, BANKER)
    assert [(Fraction(it["price"]), Fraction(it["house_edge"])) for it in solved["nearest"]] == [
        (rate, (PLAYER - (1 - rate) * BANKER) / DEALS)
        for rate in map(Fraction, ("0.025", "0.0275"))
    ]
    assert "2.6932%" in run("solve").out


def test_solved_pays():
    tie = exact.solve("tie", edge="5%")
    assert tie.value == Fraction(95 * DEALS, 100 * TIE) - 1
    assert [offer.price for offer in tie.nearest] == [8, 9]
    assert exact.solve("banker", "pays").value == Fraction(20 * PLAYER, 19 * BANKER)
    assert (
        exact.solve("player", row=2, edge="2%").value
        == (BANKER - PLAYER - Fraction(DEALS, 50)) / TIE
    )
    assert [it.price for it in exact.solve("player-pair", edge=Fraction(43, 415)).nearest] == [
        10,
        11,
        12,
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bet player --for commission", "no commission gives"),
        ("--edge 60%", "no commission gives"),
        ("--bet tie --edge 99%", "no pay of row 1"),
        ("--bet dragon-7 --shoe 0=40", "does not move"),
        ("--edge 0.5", "0.5% (that is 0.005) or 50%"),
        ("--bet lucky-6 --edge 100%", "no pay table"),
        ("--for meter", "no meter"),
        ("--for fee", "no fee gives"),
        ("--for rebate --edge 5%", "no rebate gives"),
        ("--bet lucky-6 --row 3", "at most 2"),
        ("--for commission --row 1", "--row"),
        ("--for comission", "'commission'"),
    ],
)
def test_no_such_price(refused, options, cause):
    assert cause in refused(f"solve {options}")


def test_closed_forms_known_by_hand():
    pair = 1 - 12 * (4 * d - 1) / (52 * d - 1)
    assert sympy.cancel(exact.formula("player-pair").house_edge - pair) == 0
    one_colour = 2 * sympy.ff(26 * d, 4) / sympy.ff(52 * d, 4)
    form = exact.formula("colour-match", symbol="pays")
    assert sympy.cancel(form.house_edge - (1 - (p + 1) * one_colour)) == 0
    assert sympy.expand(form.limit - (7 - p) / 8) == 0


def test_closed_forms_give_the_published_counts(run):
    form = run("formula --bet banker --symbol commission --format json").json
    for decks in (1, 6, 8):
        deals, banker, player, tie = COUNTS[decks]
        edge = sympy.sympify(form["house_edge"]).subs(d, decks)
        assert sympy.expand(edge - (player - (1 - c) * banker) / deals) == 0
        assert sympy.sympify(form["outcomes"]["tie"]["probability"]).subs(d, decks) * deals == tie
    assert Fraction(run("formula --bet tie --format json").json["limit"]) == 1 - Fraction(
        9 * 460601, 13**6
    )
    assert r"\frac{" in run("formula --bet tie --format latex").out


@pytest.mark.parametrize(
    ("bet", "game"), [("rabbit-banker", None), ("lucky-match", "7-up"), ("banker", "ez")]
)
def test_closed_forms_hold_beyond_their_samples(bet, game):
    form = exact.formula(bet, game)
    for decks in (7, 13, 1000, "inf"):
        edge = exact.odds(exact.Shoe.from_decks(decks), game, bet=bet).bets[bet].house_edge
        assert edge == (form.limit if decks == "inf" else form.house_edge.subs(d, decks))


def test_a_row_is_named_by_its_label():
    rows = [exact.Row("tie", 8, label="Level"), exact.Row("margin == 9", 30, label="Nine clear")]
    tie = Fraction(475627426473216, 4998398275503360)
    only_tie = exact.Bet("mine", [rows[0]])
    assert exact.solve(only_tie, row="level").value == 1 / tie - 1
    assert exact.solve(exact.Bet("mine", rows), row="Nine clear").row == 2


def test_a_label_may_be_made_of_digits():
    rows = [exact.Row("tie", 8), exact.Row("winner.total == 9 and margin == 1", 30, label="9-8")]
    assert exact.solve(exact.Bet("mine", rows), row="9-8").row == 2
