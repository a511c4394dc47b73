"""The search for pay tables, against a brute force on counts from the twin."""

import json
import random
import tomllib
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

import exact
from exact.pricing import table_search
from tests import twin

SHOE = twin.cards("AS 2S 3H 5D 6C 9H KD")
COUNTS = {twin.name(card): 1 for card in SHOE}
MARGINS = (1, 2, 3)  # rows 1 to 3: Banker wins by that many points
MOST_PAY = 45  # no table with a higher pay comes near the edges that are tried here


@cache
def chances():
    coups = twin.every_coup(SHOE)
    return [
        twin.mean(coups, lambda p, b, by=by: int(twin.total(b) - twin.total(p) == by))
        for by in MARGINS
    ]


def edge_of(pays):
    return 1 - sum(chance * (pay + 1) for chance, pay in zip(chances(), pays, strict=True))


@cache
def every_table():
    """Each rising table of whole pays, with its edge."""
    return {pays: edge_of(pays) for pays in combinations(range(1, MOST_PAY + 1), 3)}


def bet(pays=(2, 4, 9), **terms):
    rows = [
        exact.Row(f"banker.wins and margin == {by}", pay, label=f"by {by} points")
        for by, pay in zip(MARGINS, pays, strict=True)
    ]
    return exact.Bet("margins", rows, **terms)


def solved(edge, pays=(2, 4, 9), **options):
    return exact.solve(bet(pays), edge=edge, shoe=COUNTS, **options)


def pays_of(tables):
    return [tuple(row.pays for row in table.bet.rows) for table in tables]


def random_case(seed):
    """A range of edges, any fixed row, and the brute force's tables that have that row."""
    rng = random.Random(seed)
    low = Fraction(rng.randrange(-300, 900), 1000)
    high = low + Fraction(rng.choice([0, 1, 5, 40]), 1000)
    fix = rng.choice([{}, {3: rng.randrange(5, 20)}, {2: rng.randrange(3, 8)}, {1: 2}])
    tables = {
        pays: edge
        for pays, edge in every_table().items()
        if all(pays[row - 1] == pay for row, pay in fix.items())
    }
    return low, high, fix, tables


@pytest.mark.parametrize("seed", range(16))
def test_no_table_in_a_range_is_missed(seed):
    low, high, fix, tables = random_case(seed)
    found = solved((low, high), fix=fix, tables=1000)
    assert sorted(pays_of(found.tables)) == [it for it in tables if low <= tables[it] <= high]


@pytest.mark.parametrize("seed", range(16))
def test_the_nearest_on_each_side_of_an_empty_range(seed):
    low, _, fix, tables = random_case(seed)
    low += Fraction(1, 10**9)  # no edge has so many places
    below = sorted(edge for edge in tables.values() if edge < low)
    above = sorted(edge for edge in tables.values() if edge > low)
    found = solved((low, low), fix=fix)
    assert [table.house_edge for table in found.nearest] == below[-1:] + above[:1]


@pytest.mark.parametrize("percent", [-10, 0, 5, 30])
def test_the_nearest_tables_to_one_edge(percent):
    edge = Fraction(percent, 100)
    found = solved(edge, step=1)
    misses = sorted(
        abs(own - edge)
        for pays, own in every_table().items()
        if all(
            low <= pay <= high for pay, (low, high) in zip(pays, found.ranges.values(), strict=True)
        )
    )
    assert [abs(table.house_edge - edge) for table in found.tables] == misses[:8]


def test_both_ends_of_a_range_are_in_it():
    edge = edge_of((2, 5, 11))
    assert (2, 5, 11) in pays_of(solved((edge, edge)).tables)


def test_a_pay_that_is_not_round_is_found_where_no_round_one_serves():
    edge = edge_of((1, 2, 37))
    assert pays_of(solved((edge, edge), fix="1=1,2=2").tables) == [(1, 2, 37)]


def test_a_table_that_is_already_in_the_range_comes_first():
    edge = edge_of((2, 4, 9))
    assert pays_of(solved((edge - Fraction(1, 5), edge + Fraction(1, 100))).tables)[0] == (2, 4, 9)


def test_a_step_gives_other_pays():
    edge = edge_of((Fraction(3, 2), 4, 9))
    assert (Fraction(3, 2), 4, 9) in pays_of(solved((edge, edge), step="1/2", tables=99).tables)


def test_a_commission_and_a_fee_are_counted():
    charged = bet(commission="5%", fee="10%")
    table = exact.solve(charged, "pays", "4%..6%", shoe=COUNTS).tables[0]
    [pays] = pays_of([table])
    edge = (edge_of([pay * Fraction(19, 20) for pay in pays]) + Fraction(1, 10)) / Fraction(11, 10)
    assert Fraction(4, 100) <= edge <= Fraction(6, 100)


def test_a_fixed_row_holds_for_one_edge_too():
    assert {pays[2] for pays in pays_of(solved("-60%", fix={3: 12}).tables)} == {12}


def test_a_row_is_fixed_by_its_label():
    assert {pays[1] for pays in pays_of(solved("5%", fix="By 2 points=7:2").tables)} == {3.5}


def test_rows_that_pay_alike_go_with_a_fixed_one():
    assert {pays[1:] for pays in pays_of(solved("-60%", (2, 9, 9), fix={3: 7}).tables)} == {(7, 7)}


def test_with_a_row_only_that_pay_moves():
    tables = solved("-50%..50%", row=1).tables
    assert {pays[1:] for pays in pays_of(tables)} == {(4, 9)}


def test_a_fixed_row_bears_on_one_solved_pay():
    pay = solved("-60%", row=1, fix={3: 6}).value
    assert edge_of((pay, 4, 6)) == Fraction(-60, 100)


def test_a_range_for_a_bet_with_one_pay(run):
    tables = run("solve --bet tie --edge 4%..15% --format json").json["tables"]
    assert [table["pays"] for table in tables] == [["8"], ["9"]]


def test_a_range_for_a_commission():
    offers = exact.solve("banker", edge="0.8%..1.1%").nearest
    assert [offer.price for offer in offers] == [Fraction(it, 400) for it in (18, 19, 20)]


def test_an_empty_range_is_said_to_be_empty(run):
    result = run("solve --bet tie --edge 6%..7%")
    assert result.status == 0
    assert "No pay table has an edge from 6% to 7%." in result.out


def test_an_empty_range_gives_each_side(run):
    nearest = run("solve --bet tie --edge 6%..7% --format json").json["nearest"]
    assert [(it["side"], it["pays"]) for it in nearest] == [("below", ["9"]), ("above", ["8"])]


def test_more_tables_than_are_listed_are_mentioned(run):
    assert "More than 2 pay tables" in run("solve --bet lucky-6 --edge 0..20% --tables 2").out


def test_a_search_that_is_cut_short_does_not_say_that_no_table_exists(run, monkeypatch):
    monkeypatch.setattr(table_search, "MAX_STEPS", 5)
    out = run("solve --bet lucky-nines --edge 4%..4.00001%").out
    assert "stopped at its limit" in out
    assert "No pay table has" not in out


@pytest.mark.parametrize("name", ["lucky-6", "dragon-bonus-player", "lucky-nines"])
def test_the_printed_table_can_be_pasted_into_a_game_file(run, save, name):
    line = f"solve --bet {name} --edge 4%..6%"
    save("mine.toml", run(line).out.partition("for a game file\n")[2])
    pasted = run(f"odds --game mine.toml --bet {name} --format json").json["bets"][name]
    assert pasted["house_edge"] == run(f"{line} --format json").json["tables"][0]["house_edge"]


def test_long_and_odd_text_survives_pasting_within_80_columns():
    when = " or ".join(f"(banker.total ==  {total} and banker.wins)" for total in range(1, 6))
    label = 'a "quoted" \\ label """ with ``` and \u202e ' * 4
    rows = [exact.Row(when, 3, label=label), exact.Row("tie", 5)]
    result = exact.solve(exact.Bet("my bet", rows, rebate="1%"), edge="0..9%")
    text = exact.render(result).partition("for a game file\n")[2]
    assert max(map(len, text.split("\n"))) <= 80
    assert exact.load_game(tomllib.loads(text)).bets["my bet"] == result.tables[0].bet


def test_the_table_for_pasting_keeps_every_key():
    keys = {"label": "Margins!", "description": "Close wins.", "aliases": ("near",), "fee": "1%"}
    text = exact.render(exact.solve(bet(**keys), "pays", "5%")).partition("for a game file\n")[2]
    pasted = exact.load_game(tomllib.loads(text)).bets["margins"]
    assert pasted == bet([row.pays for row in pasted.rows], **keys)


def test_no_row_is_said_to_have_been_tried_at_more_than_a_higher_row():
    ranges = exact.solve("lucky-nines", edge="4%..6%").ranges
    tops = [high for _, high in ranges.values()]
    assert tops == sorted(set(tops), reverse=True)


def test_a_row_that_never_wins_keeps_its_place_in_the_order():
    rows = [*bet((2, 4, 9)).rows, exact.Row("player.pair", 5)]  # the shoe has no pair
    found = exact.solve(exact.Bet("it", rows), edge="-50%..50%", shoe=COUNTS, tables=1000)
    assert {pays[1] < pays[3] < pays[2] for pays in pays_of(found.tables)} == {True}


def capped(pays, cap):
    return tuple(min(pay, Fraction(cap)) for pay in pays)


@pytest.mark.parametrize("pays", [(2, 4, 9), (2, 4, 30), (8, 20, 30)])
@pytest.mark.parametrize("cap", ["10.5", "7", "2", "1/2"])
def test_each_table_under_a_cap_is_listed_once(cap, pays):
    found = solved("-500%..500%", pays, stake=1, max_win=cap, tables=1000)
    listed = [capped(it, cap) for it in pays_of(found.tables)]
    assert sorted(listed) == sorted({capped(it, cap) for it in combinations(range(1, 15), 3)})
    assert [it.house_edge for it in found.tables] == list(map(edge_of, listed))
    assert all(low < middle < high for low, middle, high in pays_of(found.tables))
    assert pays_of(found.tables)[0] == pays


def test_a_pay_above_the_cap_is_lowered_where_only_that_gives_the_edge():
    edge = edge_of((2, 4, 6))
    found = solved((edge, edge), (2, 4, 30), fix={1: 2, 2: 4}, stake=1, max_win=7)
    assert pays_of(found.tables) == [(2, 4, 6)]


def test_the_report_says_when_the_cap_puts_the_edge_out_of_reach(run):
    # Banker wins on 6 in 5.38637% of hands. At 15 to 1 for each, the edge is 13.8181%.
    line = "solve --bet lucky-6 --edge 5% --stake 100 --max-win 1500"
    assert "no pays give an edge below 13.8181%" in run(line).out
    assert "no pays give" not in run(line.replace("5%", "15%")).out


def test_json_has_the_edge_without_the_cap_too():
    found = solved("-500%..500%", (2, 4, 30), stake=1, max_win=7)
    table = json.loads(exact.render(found, "json"))["tables"][0]
    assert Fraction(table["house_edge_uncapped"]) == edge_of((2, 4, 30))


def test_a_cap_on_multiplied_pays_is_searched_exactly():
    game = {"multipliers": {"cards": {20: 1}, "values": {2: 1, 5: 1}}}
    terms = {"commission": "5%", "rebate": {"rate": "1%", "on": "wins-and-losses"}}

    def multiplied(low, high):
        rows = [exact.Row("tie", high, multiplier=["player_1"], less="1/2"), ("margin == 9", low)]
        return exact.Bet("it", rows, **terms)

    cap = {"game": game, "decks": 1, "stake": 2, "max_win": 23}
    edges = {
        (high, low): exact.odds(bet=multiplied(low, high), **cap).bets["it"].house_edge
        for low, high in combinations(range(1, 14), 2)
    }
    found = exact.solve(multiplied(2, 4), "pays", "-20%..20%", tables=1000, **cap)
    assert set(pays_of(found.tables)) == {it for it in edges if abs(edges[it]) <= Fraction(1, 5)}
    assert len(found.tables) > 5


@pytest.mark.parametrize("percent", [-150, -120])
def test_one_pay_beside_a_capped_one(percent):
    edge = Fraction(percent, 100)
    pay = solved(edge, (2, 4, 90), row=1, stake=1, max_win=20).value
    assert edge_of((pay, 4, 20)) == edge


@pytest.mark.parametrize(
    ("name", "price", "edge", "max_win"),
    [
        ("lucky-6", "commission", "22%", 18),
        ("lucky-6", "commission", "40%", 18),
        ("lucky-6", "rebate", "10%", 18),
        ("lucky-6", "fee", "30%", 18),
        ("dragon-dragon", "meter", "30%", 20_000),
    ],
)
def test_a_solved_price_gives_the_edge_under_the_cap(name, price, edge, max_win):
    cap = {"stake": 1, "max_win": max_win}
    repriced = exact.bets()[name].vary(**{price: exact.solve(name, price, edge, **cap).value})
    assert exact.odds(bet=repriced, **cap).bets[name].house_edge == Fraction(edge[:-1]) / 100


def test_an_edge_that_the_cap_rules_out_is_refused(refused):
    # A cap of 25 stakes leaves Dragon 7, which wins 2.25338% of the time, an edge of 41.4121%.
    message = refused("solve --bet dragon-7 --edge 5% --stake 100 --max-win 2500")
    assert "cannot fall below 41.4121%" in message


@pytest.mark.parametrize("format", ["table", "csv", "markdown", "latex", "html"])
def test_detail_gives_the_lines_of_every_table(run, format):
    out = run(f"solve --bet lucky-6 --edge 5% --tables 3 --detail --format {format}").out
    assert out.count("tiger-6") == 3


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("--edge 6%..4%", "write 4%..6%"),
        ("--edge 4%..", "give both its ends"),
        ("--edge 4%-6%", "like 4%..6%"),
        ("--edge 4..6", "write 4%"),
        ("--edge 4%..5%..6%", "like 4%..6%"),
        ("--fix 25", "write it like 1=100"),
        ("--fix 3=25", "at most 2"),
        ("--fix top=25", "give its number"),
        ("--fix 2=lots", "unknown pay"),
        ("--fix 2=25 --fix 2=30", "given twice"),
        ("--fix 1=12 --fix 2=25", "leave a row out of --fix"),
        ("--fix 2=1", "leave more room"),
        ("--fix 2=25 --row 2", "leave it out"),
        ("--row 2 --tables 3", "leave it out"),
        ("--row 2 --detail", "leave it out"),
        ("--max-win 2500", "give --stake 100"),
        ("--stake 100", "give --max-win too"),
        ("--tables 1001", "at most 1,000"),
    ],
)
def test_refusals(refused, options, remedy):
    assert remedy in refused(f"solve --bet lucky-6 {options}")
