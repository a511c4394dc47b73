"""The other commands keep up with fees, rebates, offers, dice, multipliers and meters."""

import csv
import io
import random
from fractions import Fraction
from itertools import product

import pytest
import sympy

import exact
from tests import twin
from tests.engine.test_published import COUNTS
from tests.engine.test_published_felts import multiplier_game
from tests.twin_felts import times

DEALS, BANKER, PLAYER, TIE = COUNTS[8]
INSURED = """
[bets.insurance]
offered = "player.opening == 5 and banker.opening == 6"
fee = "10%"
rows = [{ when = "player.wins", pays = 3 }, { when = "tie", pays = "push" }]
"""
STRUCK = multiplier_game({8: 1}, {2: 4, 3: 1}, 10)


def test_a_fee_is_solved_for():
    fee = exact.solve("player", "fee", "10%").value
    assert (1 + Fraction(PLAYER - BANKER, DEALS)) / (1 + fee) == Fraction(9, 10)


def test_solving_from_a_partly_dealt_coup(run):
    cards = twin.cards("5H KD 6S QC 3H 4D 9S 9S")
    coups = twin.outcomes(twin.every_coup(cards[4:], player=cards[:2], banker=cards[2:4]))
    shoe = exact.Shoe.from_cards(map(twin.name, cards))
    solved = exact.solve("player", "pays", shoe=shoe, player="5H KD", banker="6S QC")
    assert solved.value == Fraction(coups["banker"], coups["player"])
    assert "Player:  5 K" in run("solve --bet player --player '5 K' --banker '6 Q'").out


def test_pay_tables_are_the_nearest_of_those_tried(run):
    found = run("solve --bet lucky-6 --edge 5% --format json").json
    two, three, _ = exact.odds(bet="lucky-6").bets["lucky-6"].counts
    tried = product(*(range(int(it["from"]), min(int(it["to"]), 30) + 1) for it in found["rows"]))
    edges = {
        (a, b): 1 - Fraction((a + 1) * two + (b + 1) * three, DEALS) for a, b in tried if a < b
    }
    best = min(abs(edge - Fraction(1, 20)) for edge in edges.values())
    assert abs(Fraction(found["tables"][0]["house_edge"]) - Fraction(1, 20)) <= best
    for table in found["tables"]:
        a, b = map(int, table["pays"])
        assert a < b
        assert Fraction(table["house_edge"]) == 1 - Fraction((a + 1) * two + (b + 1) * three, DEALS)


def test_a_search_keeps_the_order():
    result = exact.solve("lucky-nines", edge="4%")
    for table in result.tables:
        pays = [row.pays for row in table.bet.rows]
        assert pays == sorted(set(pays), reverse=True)
        assert abs(table.house_edge - Fraction(4, 100)) < Fraction(1, 1000)


@pytest.mark.parametrize(
    ("bet", "game"),
    [
        ("insurance", "g.toml"),
        ("player-pair", STRUCK),
        ("tie", "power-98"),
        ("dragon-dragon", None),
    ],
)
def test_closed_forms(run, save, bet, game):
    save("g.toml", INSURED)
    form = exact.formula(bet, game, rebate="1%", rebate_on="losses")
    for decks in (1, 13, "inf"):
        edge = (
            exact.odds(game=game, decks=decks, bet=bet, rebate="1%", rebate_on="losses")
            .bets[bet]
            .house_edge
        )
        assert edge == (form.limit if decks == "inf" else form.house_edge.subs("d", decks))


def test_an_open_pay_is_multiplied_too():
    form = exact.formula("player-pair", STRUCK, symbol="pays").house_edge
    nine = exact.odds(game=multiplier_game({8: 1}, {2: 4, 3: 1}, 9)).bets["player-pair"]
    assert form.subs({"d": 8, "p": 9}) == sympy.Rational(nine.house_edge)


def test_a_scan_gives_the_offer_rate_and_no_value_where_there_is_no_offer(run, save):
    save("g.toml", INSURED)
    save("s.csv", "0,1,2,3,4,5,6,7,8,9\n16" + ",4" * 9 + "\n9" + ",0" * 9)
    result = run("scan s.csv --game g.toml --bet insurance")
    first, second = csv.DictReader(io.StringIO(result.out))
    value = exact.odds(game="g.toml", decks=1).bets["insurance"]
    assert Fraction(first["insurance_ev"]) == value.ev
    assert Fraction(first["insurance_offer_rate"]) == value.offer_rate
    assert second["insurance_ev"] == ""
    assert second["insurance_offer_rate"] == "0"
    assert "fee of 10%" in result.err


def test_counting_takes_dice_and_rebates_and_says_what_it_cannot(refused, save):
    def won(**prices):
        counted = exact.count("tie", "power-98", tags="8=1,9=-1", trigger=-2000, shoes=50, **prices)
        return counted.bets["tie"].tags.mean_edge

    assert won() == pytest.approx(-0.1118776, abs=0.01)
    assert won(rebate="2%") - won() == pytest.approx(0.02)
    assert "offered only" in refused("count --bet insurance --game", save("g.toml", INSURED))


@pytest.mark.parametrize(
    "line", ["odds", "removal", "solve --bet insurance", "formula --bet insurance"]
)
def test_no_report_drops_a_fee_or_an_offer(run, save, line):
    out = " ".join(run(f"{line} --game", save("g.toml", INSURED)).out.split())
    assert "fee of 10%" in out
    assert "offered only when player.opening == 5" in out


def test_small_chances_are_also_one_in_so_many(run):
    assert (
        "1 in 851,208" in run("odds --bet dragon-dragon --detail").out
    )  # 4998398275503360 / 5872124160


ROW = "[bets.mine]\n{}\nrows = [{{ when = 'tie', pays = 8 }}, {{ {} }}]\n"
WIN = "when = 'banker.wins', pays = 1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[dice]\nd = { 1 = -1, 2 = 3 }", "dice: d: the weight of 1: '-1' is negative"),
        ("[dice]\nd = { 1 = 0 }", "dice: d: no weight is above zero"),
        (f"[dice]\nd = {list(range(53))}", "at most 52"),
        ("[multipliers]\ncards = { 53 = 1 }\nvalues = { 2 = 1 }", "multipliers: cards: '53'"),
        ("[multipliers]\ncards = { 5 = 1 }\nvalues = { 1.5 = 1 }", "needs quotes"),
        (f"[multipliers]\ncards = 5\nvalues = {list(range(2, 13))}", "at most 10"),
        ("[multipliers]\ncards = { 5 = 1 }", "cards and values"),
        (ROW.format("offered = 'tie and banker.wins'", WIN), "bet 'mine': offered: no hand"),
        (ROW.format("", f"{WIN}, multiplier = 'all'"), "bet 'mine': row 2: multiplier needs"),
        (ROW.format("", f"{WIN}, multiplier = 'dealer'"), "bet 'mine': row 2: multiplier: unknown"),
        (
            ROW.format("", "when = 'cards == 6', meter_share = '10%'"),
            "bet 'mine': row 2: meter_share needs",
        ),
        (
            ROW.format("meter = 5", f"{WIN}, meter_share = '10%'"),
            "row 2: meter_share takes the place",
        ),
        (ROW.format("meter = 5", WIN), "no row pays the meter"),
        (ROW.format("", "when = 'dice.d == 1', pays = 1"), "bet 'mine': row 2: unknown die 'd'"),
        (ROW.format("", f"{WIN}, less = 2"), "row 2: the key less is 2"),
        (ROW.format("fee = 20", WIN), "bet 'mine': fee: '20' has two readings"),
        (
            ROW.format("rebate = { rate = '1%', on = 'wins' }", WIN),
            "bet 'mine': rebate: unknown basis",
        ),
        (
            ROW.format("", "when = 'count(count(picture) > 1) > 1', pays = 1"),
            "one condition on a card",
        ),
        (ROW.format("", "when = 'rank == 9', pays = 1"), "say whose rank"),
        (
            "[dice]\n"
            + "".join(f"{it} = {list(range(11))}\n" for it in "ab")
            + ROW.format("", "when = 'dice.a == margin and dice.b == cards', pays = 1"),
            "121 rolls",
        ),
    ],
    ids=lambda value: value[-25:],
)
def test_mistakes_are_refused_on_loading(refused, save, text, cause):
    message = refused("odds --bet tie --game", save("g.toml", text))
    assert "g.toml: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds --game lightning", "no maker publishes"),
        ("odds --game super-6", "--game no-commission"),
        ("odds --meter 5", "none of these bets has a meter"),
        ("odds --rebate-on losses", "needs a rate"),
        ("odds --round-to 0.25", "--stake"),
    ],
)
def test_options_that_cannot_apply(refused, line, cause):
    assert cause in refused(line)


def struck_log(bet, written, seed=0, values=(2, 2, 2, 2, 3), hands=4000):
    """The twin's own table with eight struck faces. `written` gives the payout from the win."""
    rng = random.Random(seed)
    for row in exact.deal(hands, seed=seed):
        player, banker = (
            twin.cards(" ".join(filter(None, list(row.values())[at : at + 3]))) for at in (2, 5)
        )
        struck = {face: rng.choice(values) for face in rng.sample(twin.DECK, 8)}
        wins = {"banker": times(banker, struck) - 0.05, "player": times(player, struck)}
        win = wins[bet] if row["winner"] == bet else 0 if row["winner"] == "tie" else -1
        yield row | {"bet": bet, "stake": 10, "payout": 10 * written(win)}


@pytest.mark.parametrize(
    "written", [lambda win: win - 0.2, lambda win: (win - 0.2) / 1.2, lambda win: win + 1]
)
def test_verify_accepts_what_the_multipliers_allow(written):
    result = exact.verify(struck_log("banker", written), STRUCK)
    assert result, result
    assert [(it.what, it.wagers) for it in result.wagers] == [("banker", 4000)]


def test_verify_finds_what_they_do_not():
    def verdict(written=lambda win: win - 0.2, **table):
        result = exact.verify(struck_log("player", written, **table), STRUCK)
        return result.verdict, {finding.kind for finding in result.findings}

    assert verdict(values=(2, 5))[1] >= {"payout"}
    assert verdict(values=(1,)) == ("inconsistent", {"frequency"})
    assert verdict(lambda win: win) == ("inconclusive", set())


def test_verify_takes_dice_and_offers(run, save):
    def hands(pays):
        rng = random.Random(1)
        for row in exact.deal(4000):
            win = rng.choice(pays) if row["winner"] == "tie" else -1
            yield row | {"bet": "tie", "stake": 5, "payout": 5 * win}

    assert exact.verify(hands([8] * 5 + [10]), "power-98")
    assert exact.verify(hands([8, 9]), "power-98").findings[0].rule == "payout-tie"
    save("g.toml", INSURED)
    always = (row | {"bet": "insurance", "stake": 10, "payout": -11} for row in exact.deal(2000))
    assert "payout-offer-insurance" in [it.rule for it in exact.verify(always, "g.toml").findings]
