"""Effects of removal, counting and scans."""

import csv
import io
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np
import openpyxl
import polars as pl
import pytest

import exact
from exact.reading.files import streams
from tests import twin
from tests.twin_bets import BETS

DRAGON_TAGS = "A=0,2=0,3=0,4=-1,5=-1,6=-1,7=-1,8=2,9=2,0=0"
PANDA_TAGS = "A=1,2=1,3=-2,4=-2,5=-2,6=-1,7=-1,8=-2,9=4,0=1"
PAIR_BETS = ["player-pair", "either-pair", "tiger-pair", "perfect-pair", "perfect-pair-double"]


@pytest.mark.parametrize(
    ("bet", "key"),
    [
        ("banker", lambda card: str(twin.value(card))),
        ("either-pair", lambda card: twin.name(card)[0]),
        ("rabbit-player", twin.name),
    ],
)
def test_effects_against_the_twin(bet, key):
    cards = twin.cards("KH KH QS 4D 4C 7S 9H")
    before = twin.mean(twin.every_coup(cards), BETS[bet])
    expected = {
        key(card): twin.mean(twin.every_coup(cards[:at] + cards[at + 1 :]), BETS[bet]) - before
        for at, card in enumerate(cards)
    }
    shoe = exact.Shoe.from_cards(map(twin.name, cards))
    assert exact.removal(bet, shoe).bets[bet].effects == expected


def test_tags_and_their_correlation(run):
    report = run(f"removal --bet dragon-7 --tags {DRAGON_TAGS} --format json").json
    deck = [str(twin.value(card)) for card in twin.DECK]
    effects, tags = (
        [float(Fraction(report[key]["dragon-7"][v])) for v in deck] for key in ("bets", "tags")
    )
    assert (
        report["correlations_rounded"]["dragon-7"] == f"{statistics.correlation(effects, tags):.4f}"
    )
    derived = exact.removal("dragon-7").bets["dragon-7"]
    tags = [derived.tags.by_name()[value] for value in deck]
    assert sum(tags) == 0
    assert max(map(abs, tags)) <= 4
    assert derived.correlation == pytest.approx(statistics.correlation(effects, tags))
    assert derived.correlation > 0.97
    assert exact.removal("player-pair").bets["player-pair"].correlation is None


@pytest.mark.parametrize(
    ("bet", "tags", "units"), [("dragon-7", DRAGON_TAGS, 0.597), ("panda-8", PANDA_TAGS, 0.237)]
)
def test_counting_is_near_jacobson(bet, tags, units):
    counted = exact.count(bet, tags=tags, shoes=4000).bets[bet]
    assert abs(counted.tags.units_per_shoe - units) < 4 * counted.tags.standard_error < 0.08
    assert counted.perfect.units_per_shoe > counted.tags.units_per_shoe


@pytest.mark.parametrize(
    ("bet", "game", "burn"),
    [
        ("dragon-7", None, 0),
        ("dragon-7", None, 9),
        ("tiger-pair", "7-up", 3),
        pytest.param("lucky-match", None, 0, marks=pytest.mark.slow),
        ("rabbit-player", None, 2),
    ],
)
def test_counting_against_a_replay_of_the_dealt_log(bet, game, burn):
    """The same seed deals the same shoes, which are valued here one coup at a time."""
    deal = {"game": game, "decks": 1, "seed": 4, "cut": 7, "burn": burn}
    units = {(play, cut): [0] * 12 for play in (0, 1) for cut in (7, 20)}
    number = 0
    for row in exact.deal(150, **deal):
        if row["shoe"] != number:
            number, shoe, running = row["shoe"], exact.Shoe.from_decks(1), 0
        if number > 12:
            break
        ev = exact.odds(shoe, game, bet=bet).bets[bet].ev
        for (play, cut), wins in units.items():
            if shoe.size - burn > cut and (ev > 0, running * 52 >= 5 * shoe.size)[play]:
                wins[number - 1] += float(ev)
        cards = [card for card in list(row.values())[2:8] if card and len(card) == 2]
        shoe, running = (
            shoe.remove(cards),
            running + sum({"8": 2, "K": -2}.get(c[0], 0) for c in cards),
        )
    assert number == 13
    counted = exact.count(bet, tags="8=2,K=-2", trigger=5, shoes=12, **deal).bets[bet]
    for (play, cut), wins in units.items():
        won = counted.by_cut[cut][play]
        assert won.units_per_shoe == pytest.approx(statistics.mean(wins))
        assert won.standard_error == pytest.approx(statistics.stdev(wins) / 12**0.5)


def test_a_seed_gives_the_same_result_on_any_number_of_cores(run):
    line = "count --bet ox-6 --bet either-pair --shoes 1500 --format json --seed"
    assert (
        run(f"{line} 1 --workers 1").out == run(f"{line} 1 --workers 3").out != run(f"{line} 2").out
    )


def test_the_count_is_shown_as_an_estimate_with_a_chart(run):
    out = run("count --bet ox-6 --shoes 50 --trigger 3 --format html").out
    assert "estimates" in out
    assert "<svg" in out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bet colour-match --shoes 100001", "100,000"),
        ("--bankroll 0", "--bankroll"),
        ("--main-bet banker", "banker=0.5"),
        ("--main-bet banker=-1", "the stake on banker"),
        ("--main-bet all=1", "one bet"),
        ("--main-bet banker=1 --main-bet banco=2", "twice"),
        ("--decks inf", "never changes"),
        ("--decks 1001", "1,000"),
        ("--cut 4", "5 or more"),
        ("--cut 416", "415"),
        ("--shoes 1000000001", "limit"),
        ("--tags 0,0,1", "8=2"),
        ("--tags 8=1,8=2", "twice"),
        ("--trigger 2001", "limit"),
    ],
)
def test_what_cannot_be_counted(refused, options, cause):
    assert cause in refused(f"count {options}")


def test_scanned_arrays_against_the_twin():
    shoes = [twin.tiny_shoe(seed, 4 + seed % 4) for seed in range(12)]
    array = [[Counter(cards)[card] for card in twin.DECK] for cards in shoes]
    bets = ["banker", "dragon-bonus-player", "rabbit-banker", *PAIR_BETS]
    for cards, found in zip(shoes, exact.scan(array, bets), strict=True):
        coups = twin.every_coup(cards)
        assert found.deals == coups.total()
        assert found.counts == {name: twin.outcomes(coups)[name] for name in found.counts}
        assert found.ev == {bet: twin.mean(coups, BETS[bet]) for bet in bets}


@pytest.mark.parametrize("game", ["punto-banco", "7-up"])
def test_scans_equal_single_shoes_at_every_size(game):
    rng = np.random.default_rng(0)
    shoes = np.vstack([rng.integers(0, most, (30, 13)) for most in (9, 200, 8000, 10**7)])
    bets = ["banker", "big", "tiger-pair"]
    for batch in (shoes[:90], shoes):
        for found in list(exact.scan(batch, bets, game))[::13]:
            single = exact.odds(exact.Shoe(tuple(shoes[found.line])), game, bet=bets).bets
            assert found.ev == {bet: single[bet].ev for bet in bets}


ONE_DECK = "16,4,4,4,4,4,4,4,4,4"
BY_VALUE = f"id,0,1,2,3,4,5,6,7,8,9\n=x,{ONE_DECK}\n"


@pytest.mark.parametrize(
    "content",
    [
        BY_VALUE,
        BY_VALUE.replace(",", ";").encode("utf-16"),
        "Shoes of 2 tables\n\n" + BY_VALUE.replace(",", "\t").replace("\n", "\r\n\r\n"),
        ONE_DECK,
        "c0,c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + ONE_DECK.replace(",", ".0,"),
        "Tens,Aces,Twos,Threes,Fours,Fives,Sixes,Sevens,Eights,Nines\n" + ONE_DECK,
        "0.0,1.0,2.0,3.0,4.0,5.0,6.0,7.0,8.0,9.0\n" + ONE_DECK,
        "1,2,3,4,5,6,7,8,9,10\n4,4,4,4,4,4,4,4,4,16",
        "k,q,j,10,9,8,7,6,5,4,3,2,a\n" + ",".join("4" * 13),
    ],
)
def test_scan_files(run, save, content):
    [row] = csv.DictReader(io.StringIO(run("scan --bet tie", save("s", content)).out))
    assert row["deals"] == "14658134400"
    assert row["banker"] == "6737232640"
    assert Fraction(row["tie_ev"]) == Fraction(9 * 1372227328, 14658134400) - 1
    assert row["tie_ev_rounded"].startswith("-0.157")
    assert row.get("id", "'=x") == "'=x"


def test_scan_workbooks_and_parquet(run, tmp_path):
    book, row = openpyxl.Workbook(), {"tie": "007", "0": 16} | dict.fromkeys("123456789", 4)
    book.active.append(list(row))
    book.active.append(list(row.values()))
    book.save(tmp_path / "s.xlsx")
    pl.DataFrame([row]).write_parquet(tmp_path / "s.parquet")
    for name in ("s.xlsx", "s.parquet"):
        [found] = run(f"scan {name} --format json").json
        assert found["tie_"] == "007"
        assert found["tie"] == "1372227328"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BY_VALUE + "\nb,16,4,-4,4,4,4,4,4,4,4", "line 4: the count of 2: '-4'"),
        (BY_VALUE + "b,16,4,4.5,4,4,4,4,4,4,4", "line 3"),
        (BY_VALUE + "b,16,4", "line 3"),
        (BY_VALUE + "b,1,016,4,4,4,4,4,4,4,4,4", "line 3: there are more cells"),
        (BY_VALUE + "b,3,0,0,0,0,0,0,0,0,0", "line 3: the shoe holds 3"),
        (BY_VALUE.replace(",9", ",nien"), "no column counts 9"),
        ("7," + ONE_DECK, "no headings"),
        (BY_VALUE.splitlines()[0], "no shoes"),
    ],
)
def test_a_bad_row_is_named_by_its_line(refused, save, text, cause):
    assert cause in refused("scan", save("s", text))


def test_a_scan_keeps_any_heading_and_cell_as_text_and_prices_no_total(run, save):
    text = BY_VALUE.replace("id", "*").replace("=x", "a\x1b[0m\x9b") + f"Total,{ONE_DECK}\n"
    result = run("scan --bet tie", save("s", text))
    [row] = csv.DictReader(io.StringIO(result.out))
    assert row["*"] == r"a\x1b[0m\x9b"
    assert "total" in result.err
    assert "\x9b" not in run("scan --format json", save("s", text)).out


def test_a_scan_keeps_the_digits_of_a_workbook(run, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["weight", *"0123456789"])
    book.active.append([1.23456789012e-5, 16, *[4] * 9])
    book.save(tmp_path / "s.xlsx")
    assert float(run("scan s.xlsx --format json").json[0]["weight"]) == 1.23456789012e-5


def test_an_accent_first_met_late_names_the_option(run, save, monkeypatch):
    monkeypatch.setattr(streams, "_HEAD_BYTES", 40)
    path = save("s", BY_VALUE + f"é,{ONE_DECK}\n", "cp1252")
    assert "--encoding cp1252" in run("scan", path).err
    assert "é" in run("scan --encoding cp1252", path).out
