"""The library as a Python user meets it: labels, keywords, copies and notebooks."""

import copy
import doctest
import inspect
import pickle
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

import exact
from exact.cli.main import COMMANDS
from tests import twin
from tests.engine.test_published import COUNTS

LOPSIDED = dict(zip("A23456789T", [3, 0, 5, 1, 2, 4, 0, 2, 1, 9], strict=True))
BY_VALUE = [9, 3, 0, 5, 1, 2, 4, 0, 2, 1]
PLURALS = "Aces Twos Threes Fours Fives Sixes Sevens Eights Nines Tens"
ONE_SHOE = {
    "dict": LOPSIDED,
    "counter": +Counter(LOPSIDED),
    "series": pd.Series(LOPSIDED),
    "series by value, sorted": pd.Series(BY_VALUE).sort_values(),
    "pandas row": pd.DataFrame([LOPSIDED]),
    "polars row": pl.DataFrame([LOPSIDED]),
    "with an id": pd.DataFrame([{"table": "north"} | LOPSIDED]),
    "plurals": pl.DataFrame([dict(zip(PLURALS.split(), LOPSIDED.values(), strict=True))]),
    "unlabelled": pd.DataFrame([BY_VALUE]),
    "unlabelled polars": pl.DataFrame(np.array([BY_VALUE])),
}
LISTINGS = {
    "value_counts": pl.Series("card", list(Counter(LOPSIDED).elements())).value_counts(),
    "indexed column": pd.Series(LOPSIDED).to_frame("count"),
    "two columns": pd.DataFrame({"count": LOPSIDED.values(), "card": list(LOPSIDED)}),
}


@pytest.mark.parametrize("kind", ONE_SHOE)
def test_a_shoe_is_read_by_its_labels(kind):
    shoe, expected = ONE_SHOE[kind], twin.value_counts(BY_VALUE)
    assert list(exact.odds(shoe).counts.values()) == expected
    assert exact.outcome_counts(shoe).tolist() == [expected]
    assert list(next(exact.scan(shoe)).counts.values()) == expected


@pytest.mark.parametrize("kind", LISTINGS)
def test_a_shoe_is_read_from_a_column_of_labels(kind):
    assert exact.load_shoe(LISTINGS[kind]).counts == tuple(BY_VALUE)


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, list])
def test_many_shoes_by_their_labels(make):
    eight_decks = dict.fromkeys("KQJT98765432A", 32)
    shoes = make([eight_decks] * 30)
    assert exact.outcome_counts(shoes).tolist() == [list(COUNTS[8][1:])] * 30
    assert {it.ev["player-pair"] for it in exact.scan(shoes, "player-pair")} == {Fraction(-43, 415)}


def test_a_scan_keeps_a_frames_other_columns():
    assert next(exact.scan(ONE_SHOE["with an id"])).columns == {"table": "north"}


@pytest.mark.parametrize(
    "call", [exact.odds, exact.outcome_counts, lambda it: next(exact.scan(it))]
)
@pytest.mark.parametrize(
    "make", [pd.Series, lambda it: pd.DataFrame([it]), lambda it: pl.DataFrame([it])]
)
@pytest.mark.parametrize("labels", [[*"A23456789", "tenz"], [f"x{at}" for at in range(10)]])
def test_labels_that_cannot_be_read_are_refused(call, make, labels):
    with pytest.raises(exact.InputError, match=r"tenz|x0"):
        call(make(dict.fromkeys(labels, 4)))


def test_counted_cards_are_all_taken():
    taken = exact.Shoe.from_decks(1).remove("K K 5")
    for cards in (Counter("KK5"), pd.Series(["K", "K", "5"]).value_counts(), np.array([*"KK5"])):
        assert exact.odds(decks=1, remove=cards).shoe == taken
    assert exact.odds(decks=1, remove=pd.Series([*"KK5"], index=[7, 3, 9])).shoe == taken
    assert exact.Shoe.from_cards(Counter("KK5")).size == 3
    assert exact.Shoe.from_values(pd.Series(LOPSIDED)).counts == tuple(BY_VALUE)


def test_verify_reads_labels():
    counts = {"tie": 9_516, "player": 44_625, "banker": 45_859}
    frame = pl.DataFrame({"winner": list(counts), "count": list(counts.values())})
    for given in (Counter(counts), pd.Series(counts), pd.DataFrame([counts]), frame):
        assert exact.verify(given).counts == exact.verify(counts=given).counts == counts
    hands = pd.DataFrame(exact.deal(3000))
    shuffled = exact.verify(hands[hands.columns[::-1]].set_index(["shoe", "hand"]))
    assert shuffled.verdict == "consistent"
    assert shuffled.not_checked == exact.verify(hands).not_checked


def test_only_a_consistent_verdict_is_true():
    wrong = exact.load_game({"tableau": {"player_draws": [0, 1, 2, 3, 4]}})
    assert exact.verify(exact.deal(3000))
    assert not exact.verify(exact.deal(3000, wrong))
    assert not exact.verify(exact.deal(5))


def test_one_way_to_write_pairs():
    for text in ("8=2,9=3", "8:2;9:3", "8 = 2  9: 3", '{"8": 2, "9": 3}'):
        assert exact.load_shoe(text).counts[8:] == (2, 3)
        assert exact.removal("tie", tags=text, centre=True).bets["tie"].tags.weights[8:] == (2, 3)
    assert exact.verify(counts="banker:45,860; player:44,625; tie:9,515").hands == 100_000


@pytest.mark.parametrize("command", [it for it in COMMANDS if it not in ("games", "systems")])
def test_each_option_is_a_keyword(run, command):
    flags = re.findall(r"(?m)^  --([a-z-]+)", run(f"{command} --help").out)
    options = {flag.replace("-", "_") for flag in flags} - {"format", "digits"}
    keywords = set(inspect.signature(getattr(exact, command)).parameters)
    assert options - keywords <= {"for"}


def test_keywords_do_what_their_options_do(run):
    odds = exact.odds(decks=6, commission="4%", tie_pays=9, remove="K K 5", stake=20, detail=True)
    line = "odds --decks 6 --commission 4% --tie-pays 9 --remove 'K K 5' --stake 20 --detail"
    assert exact.render(odds) == run(line).out


def test_bets_and_games_are_found_by_alias():
    odds = exact.odds(bet=["banker", "dragon-7"])
    assert odds.bets["Banco"] is odds.bets["banker"]
    assert "fortune 7" in odds.bets
    assert odds.bets.get("punto") is None
    assert exact.removal("tie").bets["égalité"].ev == next(exact.scan([[32] * 13])).ev["egalite"]
    assert exact.games()["baccarat"].bets["punto"] is exact.bets()["player"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: exact.odds(tie_pays="x"), "tie_pays: unknown pay 'x'"),
        (lambda: exact.odds([4] * 10, decks=1), "keep shoe= or decks="),
        (lambda: exact.verify(counts="banker=45%,player=45%,tie=10%"), "hands=10000"),
        (lambda: exact.verify(counts="banker=45,player=45"), "no_ties=True"),
        (lambda: exact.formula(row=1), "symbol='pays'"),
        (lambda: exact.odds(bet="a --bet b"), "'a --bet b'"),
    ],
)
def test_errors_name_keywords(call, words):
    with pytest.raises(exact.InputError) as raised:
        call()
    assert words in str(raised.value)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_a_remedy_given_as_keywords_works():
    winners = [("banker", "player", "tie").index(hand["winner"]) for hand in exact.deal(2000)]
    with pytest.raises(exact.InputError) as raised:
        exact.verify(winners)
    codes = re.findall(r"'(\w+=\d)'", str(raised.value).partition("code=")[2])[:3]
    assert exact.verify(winners, code=codes).hands == 2000


FAULTY = {"tableau": {"player_draws": [0, 1, 2, 3, 4]}}
RESULTS = {
    "game": lambda: exact.load_game("7-up"),
    "bet": lambda: exact.bets()["lucky-match"],
    "shoe": lambda: exact.Shoe.from_decks(2),
    "games": exact.games,
    "bets": exact.bets,
    "odds": lambda: exact.odds(game="tiger", remove="9h"),
    "values": lambda: exact.odds().bets,
    "value": lambda: exact.odds().bets["tie"],
    "comparison": lambda: exact.compare("punto-banco", "ez", decks=[6, "inf"]),
    "solution": exact.solve,
    "pay tables": lambda: exact.solve("lucky-6", edge="5%"),
    "game with dice": lambda: exact.load_game("power-98", rebate="1%"),
    "formula": exact.formula,
    "removal": exact.removal,
    "effects": lambda: exact.removal("tie").bets["tie"],
    "count": lambda: exact.count("ox-6", shoes=10, trigger=2),
    "counted": lambda: exact.count("ox-6", shoes=10, trigger=2).bets["ox-6"],
    "scan": lambda: exact.scan([[4] * 10] * 30),
    "scanned": lambda: next(exact.scan([[4] * 10])),
    "deal": lambda: exact.deal(30),
    "stacks": exact.stacks,
    "verify": lambda: exact.verify(exact.deal(300, FAULTY)),
    "publish": lambda: exact.publish({"formats": "csv", "tables": [{"name": "a"}]}, "out"),
}


@pytest.mark.parametrize("kind", RESULTS)
@pytest.mark.slow
def test_every_result_shows_gives_rows_and_survives_a_copy(kind, run):
    result = RESULTS[kind]()
    assert type(result).__name__ in [*exact.__all__, "BetValues"]
    assert "<table>" in result._repr_html_()
    assert len(repr(result)) < 300
    rows = result.to_dicts()
    assert len({tuple(row) for row in rows}) == 1
    assert not any(isinstance(cell, Fraction) for row in rows for cell in row.values())
    assert len(pd.DataFrame(rows)) == len(pl.DataFrame(rows, infer_schema_length=None)) == len(rows)
    texts = [exact.render(result, it) for it in ("table", "json", "csv", "md", "latex", "html")]
    for again in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert again.to_dicts(exact=True) == result.to_dicts(exact=True)
        assert exact.render(again) == texts[0]


def test_showing_a_stream_uses_none_of_it_up(run):
    hands = exact.deal(10**15)
    assert "The first 20 hands" in hands._repr_html_()
    assert next(hands)["hand"] == 1
    assert exact.render(exact.deal(9), "csv") == run("deal --hands 9").out


def test_a_notebook_shows_what_a_shoe_cannot_settle():
    odds = exact.odds([32] * 10, "tiger")
    assert "Skipped tiger-pair" in odds._repr_html_()
    assert "tiger-pair" not in repr(odds)


@pytest.mark.parametrize("name", [name for name in exact.__all__ if name != "__version__"])
def test_each_public_name_explains_its_arguments_with_an_example_that_runs(name, run):
    public = getattr(exact, name)
    if inspect.isfunction(public) or "Args:" in public.__doc__:
        arguments = inspect.getdoc(public).partition("Args:")[2].partition(">>>")[0]
        explained = " ".join(re.findall(r"(?m)^ {4}([\w, ]+):", arguments)).replace(",", "").split()
        assert sorted(explained) == sorted(inspect.signature(public).parameters)
    assert ">>>" in public.__doc__
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for test in doctest.DocTestFinder().find(public, name, False, {"exact": exact}):
        assert not runner.run(test).failed


def test_a_misspelt_price_is_no_keyword():
    with pytest.raises(TypeError, match="unexpected keyword argument 'comission'"):
        exact.odds(comission="4%")


def test_a_games_own_meter_is_no_idle_option():
    game = exact.load_game({"include": ["dragon-dragon"]}, meter=1000)
    assert exact.risk("tie=1", game=game).mean == exact.risk("tie=1").mean
