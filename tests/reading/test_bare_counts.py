"""Ten counts with no labels: typed ones must prove their order, and a Python list is believed."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import exact
from exact.reading.files import streams
from tests import twin
from tests.reading.test_shoes import (
    EIGHT_DECKS,
    TENS_LAST,
    line,
    of_batch,
    of_odds,
    of_scan,
    workbook,
)

SMALL = [2, 1, 1, 2, 1, 1, 1, 1, 1, 4]
TAKEN = {
    "one deck": [16] + [4] * 9,
    "two decks": [32] + [8] * 9,
    "one more than all the aces": [33, 9, 8, 7, 9, 8, 7, 9, 8, 32],
}
REFUSED = {
    "a small shoe with the tens last": SMALL,
    "eight decks with the tens last": TENS_LAST,
    "the tens ninth": [32] * 8 + [128, 32],
    "as many as all the aces": [32, 9, 8, 7, 9, 8, 7, 9, 8, 7],
    "one card short of a deck": [16] + [4] * 8 + [3],
    "too many aces, but not the largest": [40] * 9 + [160],
}


@pytest.fixture(params=["typed", "row", "column", "json", "toml", "xlsx", "scan", "scan of xlsx"])
def deals(request, save, tmp_path):
    """The Banker, Player and Tie deals of ten counts, by each route that is not Python data."""
    sources = {
        "typed": line,
        "row": lambda it: save("s.csv", line(it)),
        "column": lambda it: save("s.csv", "count\n" + line(it).replace(",", "\n")),
        "json": lambda it: save("s.json", json.dumps(it)),
        "toml": lambda it: save("s.toml", f"counts = {it}"),
        "xlsx": lambda it: workbook(tmp_path / "s.xlsx", shoe=[it]),
    }
    scans = {"scan": sources["row"], "scan of xlsx": sources["xlsx"]}
    if request.param in scans:
        return lambda counts: of_scan(scans[request.param](counts))
    return lambda counts: of_odds(sources[request.param](counts))


@pytest.mark.parametrize("counts", TAKEN.values(), ids=TAKEN)
def test_counts_that_can_only_start_with_the_tens_are_taken(deals, counts):
    assert deals(counts) == of_odds(dict(enumerate(counts)))


@pytest.mark.parametrize("counts", REFUSED.values(), ids=REFUSED)
def test_other_counts_are_refused(deals, counts):
    with pytest.raises(exact.InputError, match=r"tens first.*tens last"):
        deals(counts)


@pytest.mark.parametrize("command", ["odds", "solve", "removal", "risk --wager tie=1"])
def test_each_command_refuses_them(refused, command):
    assert "tens last" in refused(f"{command} --shoe {line(SMALL)}")


def test_both_spellings_that_are_offered_work(refused):
    first, last = re.findall('"(.*?)"', refused(f"odds --shoe {line(SMALL)}"))
    assert of_odds(first) == of_odds(dict(enumerate(SMALL)))
    assert f"{float(-exact.odds(last).bets['banker'].ev):.4%}" == "1.2423%"


def test_a_decimal_comma_does_not_make_nine_counts_ten():
    with pytest.raises(exact.InputError, match="not 9"):
        exact.load_shoe("128 31,5 32 32 32 32 32 32 32")


def test_the_game_says_how_many_aces_there_are(save):
    counts, path = [5] + [1] * 9, save("s.csv", "5" + ",1" * 9)
    assert list(exact.odds(line(counts), {"decks": 1}).shoe.counts) == counts
    assert len(list(exact.scan(path, game={"decks": 1}))) == 1
    for decks, first in [(2, 5), (10, 40), ("inf", 1000)]:
        with pytest.raises(exact.InputError, match="either order"):
            exact.odds(line([first] + [1] * 9), {"decks": decks})


def test_no_remainder_of_the_games_shoe_is_taken_with_its_tens_last():
    random = np.random.default_rng(0)
    for size in range(6, 417):
        tens, *others = random.multivariate_hypergeometric([128] + [32] * 9, size).tolist()
        with pytest.raises(exact.InputError, match="either order"):
            exact.load_shoe(line([*others, tens]))


def test_a_sheet_of_unproved_counts_is_not_passed_over_for_a_later_one(tmp_path):
    path = workbook(tmp_path / "s.xlsx", now=[SMALL], full=[TAKEN["one deck"]])
    with pytest.raises(exact.InputError, match=r"sheet 'now'.*either order"):
        exact.load_shoe(path)


@pytest.fixture
def in_many_parts(monkeypatch):
    monkeypatch.setattr(streams, "_HEAD_BYTES", 64)
    monkeypatch.setattr(streams, "_BLOCK_BYTES", 64)


def test_one_row_settles_a_table_wherever_it_stands(save, in_many_parts):
    rows = [SMALL] * 20 + [TAKEN["one deck"]] + [SMALL] * 20
    shoes = list(exact.scan(save("s.csv", "\n".join(map(line, rows)))))
    assert [shoe.line for shoe in shoes] == list(range(1, 42))
    assert list(shoes[0].counts.values()) == of_odds(dict(enumerate(SMALL)))


def test_a_table_with_no_such_row_gives_no_figure(save, in_many_parts):
    with pytest.raises(exact.InputError, match="either order"):
        next(exact.scan(save("s.csv", f"{line([9] + [2] * 9)}\n" * 40)))


def test_the_headings_that_are_offered_work(refused, save):
    message = refused("scan", save("s.csv", line(TENS_LAST)))
    first, last = re.findall(r"(?:\w,){9}\w", message)
    assert of_scan(save("s.csv", f"{first}\n{line(TENS_LAST[::-1])}")) == EIGHT_DECKS
    assert of_scan(save("s.csv", f"{last}\n{line(TENS_LAST)}")) == EIGHT_DECKS


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("call", [of_odds, of_scan, of_batch])
@pytest.mark.parametrize(
    "make",
    [
        list,
        tuple,
        np.array,
        lambda it: np.array(it, float),
        lambda it: np.array(it, np.uint8),
        lambda it: np.array(it, object),
        pd.Series,
        lambda it: pd.DataFrame([it]),
    ],
)
def test_python_data_is_believed_unless_it_must_end_with_the_tens(call, make):
    for counts in (SMALL, [1] * 9 + [32], [40] * 10):
        assert call(make(counts)) == of_odds(dict(enumerate(counts)))
    with pytest.raises(exact.InputError, match=r"end with 33.*only 32 nines.*tens last"):
        call(make([1] * 9 + [33]))


def test_a_batch_names_the_row_that_ends_with_the_tens():
    with pytest.raises(exact.InputError, match=r"shoes\[2\]: .*tens last"):
        exact.outcome_counts([SMALL, SMALL, TENS_LAST])


def test_one_row_settles_a_batch_too():
    assert exact.outcome_counts([[1] * 9 + [33], TENS_LAST[::-1]])[1].tolist() == EIGHT_DECKS


def test_the_game_says_how_many_nines_there_are():
    with pytest.raises(exact.InputError, match="only 4 nines"):
        exact.outcome_counts([[4] * 9 + [16]], {"decks": 1})


@pytest.mark.slow
def test_a_stated_order_is_believed():
    assert exact.odds(exact.Shoe.from_values(TENS_LAST)).shoe.counts[9] == 128
    by_column = dict(enumerate(np.array([TENS_LAST]).T))
    assert of_batch(by_column) == twin.value_counts(TENS_LAST)
