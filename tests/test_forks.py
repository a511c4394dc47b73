"""In a worker that was forked after polars was used, each call gives its usual result."""

import multiprocessing
import os

import pytest
import xlsxwriter

import exact

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork"),
]
SHOE = [128] + [32] * 9
CALLS = {
    "scan of a file": lambda: exact.scan("shoes.csv").to_dicts(exact=True),
    "scan of an array": lambda: exact.scan([SHOE] * 2000).to_dicts(exact=True),
    "scan of columns": lambda: exact.scan({"id": [7], "A": [9], "K": [9]} | ZEROS).to_dicts(),
    "deal": lambda: list(exact.deal(hands=50_000))[-3:],
    "stacks": lambda: list(exact.stacks()),
    "render": lambda: exact.render(exact.deal(hands=100), "csv"),
    "workbook": lambda: exact.load_shoe("shoe.xlsx"),
    "verify of counts": lambda: exact.verify(counts="banker=458,player=446,tie=96").verdict,
    "bad file": lambda: list(exact.scan("missing.csv")),
}
ZEROS = {rank: [0] for rank in "23456789TJQ"}


def call(name):
    return CALLS[name]()


def in_a_forked_worker(name):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply_async(call, [name]).get(60)


@pytest.fixture(autouse=True)
def files(save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("shoes.csv", (",".join(map(str, SHOE)) + "\n") * 100)
    with xlsxwriter.Workbook("shoe.xlsx") as book:
        book.add_worksheet().write_row(0, 0, SHOE)
    call("scan of a file")  # starts polars' threads


@pytest.mark.parametrize("name", [name for name in CALLS if name != "bad file"])
@pytest.mark.slow
def test_the_result_is_the_same(name):
    expected = call(name)
    assert in_a_forked_worker(name) == expected


def test_bad_input_is_refused_as_usual():
    with pytest.raises(exact.InputError, match=r"missing\.csv: there is no such file"):
        in_a_forked_worker("bad file")
