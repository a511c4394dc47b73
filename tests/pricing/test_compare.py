"""Games side by side."""

import csv
import io
from fractions import Fraction

import pytest

import exact
from tests.engine.test_published import COUNTS

DEALS, BANKER, PLAYER, TIE = COUNTS[8]
NINE = '[bets.tie]\nrows = [{ when = "tie", pays = 9 }]\n'


def banker_edge(decks):
    deals, banker, player, _ = COUNTS[decks]
    return (player - Fraction(19, 20) * banker) / deals


def words(keys, **options):
    """How a game with those keys is said to differ from punto banco."""
    result = exact.compare("punto-banco", {"name": "mine"} | keys, **options)
    return " ".join(exact.render(result).split())


def test_each_edge_and_its_difference_from_the_first(run, save):
    save("nine.toml", NINE)
    rows = run("compare punto-banco nine.toml --bet tie --format json").json["rows"]
    assert [(it["game"], it["decks"], it["bet"]) for it in rows] == [
        ("punto-banco", 8, "tie"),
        ("nine", 8, "tie"),
    ]
    assert Fraction(rows[1]["house_edge"]) == 1 - Fraction(10 * TIE, DEALS)
    assert [Fraction(it["difference"]) for it in rows] == [0, -Fraction(TIE, DEALS)]


def test_every_shoe_is_held_against_the_first_games_first_shoe():
    rows = exact.compare("punto-banco", {"name": "same"}, decks=[8, 6], bet="banker").rows
    gap = banker_edge(6) - banker_edge(8)
    assert [(row.decks, row.difference) for row in rows] == [(8, 0), (6, gap), (8, 0), (6, gap)]


def test_each_game_has_its_own_shoe_by_default():
    assert [row.decks for row in exact.compare(["ez", "7-up"], bet="tie").rows] == [8, 6]


@pytest.mark.parametrize("option", ["", "--bet dragon-7", "--bet all"])
def test_a_bet_that_one_game_lacks_is_missing(run, option):
    rows = run(f"compare ez punto-banco {option} --format json").json["rows"]
    [_, lacking] = [row for row in rows if row["bet"] == "dragon-7"]
    assert (lacking["house_edge"], lacking["difference"]) == (None, None)


@pytest.mark.parametrize("format", ["table", "csv", "markdown", "latex", "html"])
def test_each_format_shows_a_missing_bet(run, format):
    assert "missing" in run(f"compare punto-banco ez --format {format}").out


def test_a_bet_that_the_first_game_lacks_has_no_difference():
    row = exact.compare("punto-banco", "ez", bet="panda-8").rows[1]
    assert row.house_edge is not None
    assert row.difference is None


def test_a_bet_that_no_game_has_comes_from_the_catalogue():
    rows = exact.compare("punto-banco", "ez", bet="player-pair").rows
    assert [row.house_edge for row in rows] == [Fraction(43, 415)] * 2


def test_an_alias_finds_the_bet_in_a_game_that_does_not_know_the_alias():
    mine = exact.load_game().with_bets(exact.Bet("banker", [("banker.wins", 1)]))
    assert exact.compare("punto-banco", mine, bet="banco").rows[1].house_edge is not None


def test_a_copy_that_keeps_its_name_goes_by_its_file(run, save):
    save("copy.toml", run("games ez").out)
    assert run("compare ez copy.toml --format json").json["games"] == ["ez", "copy.toml"]


def test_a_price_is_for_every_game():
    rows = exact.compare("punto-banco", "ez", bet="tie", tie_pays=9).rows
    assert {row.house_edge for row in rows} == {1 - Fraction(10 * TIE, DEALS)}


def test_the_figures_are_those_of_a_published_table(tmp_path):
    games = ["punto-banco", "no-commission", "7-up"]
    table = {"name": "edges", "games": games, "bets": "banker"}
    exact.publish({"formats": "csv", "tables": [table]}, tmp_path)
    published = csv.DictReader(io.StringIO((tmp_path / "edges.tidy.csv").read_text()))
    compared = exact.compare(games, bet="banker").to_dicts()
    assert [float(it["house_edge"]) for it in published] == [it["house_edge"] for it in compared]


def tie(*rows, **terms):
    return {"bets": {"tie": {"rows": [{"when": when, "pays": it} for when, it in rows], **terms}}}


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ({}, "Its rules, and the pays of these bets, are the same."),
        ({"decks": 6}, "It is dealt from 6 decks (312 cards), in place of 8 decks (416 cards)."),
        ({"tableau": {"player_draws": [0, 1, 2, 3, 4]}}, "Player draws on 0-4, in place of 0-5."),
        ({"printed": {"player_1": "7"}}, "Player's first card is 7"),
        ({"bets": {"banker": {"commission": "4%"}}}, "has a commission of 4%, in place of 5%."),
        ({"bets": {"banker": {"commission": 0}}}, "has no commission, in place of 5%."),
        (tie(("tie", 9)), "Its tie bet pays 9 to 1, in place of 8 to 1."),
        (tie(("tie and cards == 4", 9), ("tie", 8)), "pays 9 to 1 when tie and cards == 4."),
        (tie(("tie and cards == 4", 9)), "drops the row that pays 8 to 1 on 'tie'."),
        (tie(("tie", 8), fee="10%"), "has a fee of 10%."),
        ({"include": ["dragon-7"]}, "It adds dragon-7 (40 to 1)."),
        ({"exclude": ["tie"]}, "It lacks tie."),
    ],
)
def test_each_difference_is_put_in_words(keys, sentence):
    assert sentence in words(keys)


def test_rows_in_another_order_are_a_difference():
    rows = [("tie", 8), ("cards == 4", 1)]
    games = [exact.load_game().with_bets(exact.Bet("mine", it)) for it in (rows, rows[::-1])]
    assert "another order" in exact.render(exact.compare(games), "markdown")


def test_the_answer_comes_first_then_the_words_and_then_the_table(run):
    out = run("compare punto-banco ez").out
    assert (
        out.index("lowest in ez (1.0183%)") < out.index("It adds dragon-7") < out.index("1.2351%")
    )


def test_it_fits_a_terminal(run):
    out = run("compare", *exact.games()).out
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("", "give two games"),
        ("ez", "give two games"),
        ("ez --decks 6 --decks 6", "give two games"),
        ("ez ez", "keep one"),
        ("ez tigre", "did you mean 'tiger'"),
        ("ez tiger --bet dragon-8", "did you mean"),
        ("ez tiger --decks 0", "--decks"),
        ("ez tiger --bet tie --commission 4%", "leave out --commission"),
    ],
)
def test_refusals(refused, options, remedy):
    assert remedy in refused(f"compare {options}")


def test_too_many_edges_are_refused():
    with pytest.raises(exact.InputError, match="past the limit of 10,000"):
        exact.compare("punto-banco", decks=range(1, 3335))
