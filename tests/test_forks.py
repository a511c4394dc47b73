"""In a worker that was forked after polars was used, each call gives its usual result."""

import multiprocessing
import os
import subprocess
import sys

import pytest
import xlsxwriter

import exact
from exact.reading.files.fresh_process import in_a_fresh_process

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


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says that a process was forked")
def test_a_worker_may_be_the_first_to_import_exact():
    program = """
import multiprocessing, polars
def work():
    import exact
    return len(list(exact.scan("shoes.csv")))
polars.read_csv("shoes.csv").sum()
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(work).get(60))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "100\n"


def test_a_module_in_the_working_folder_does_not_reach_the_fresh_process(save, monkeypatch):
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    save("random.py", "raise SystemExit(1)")
    assert in_a_fresh_process(max, 1, 2) == 2


def test_bad_input_is_refused_as_usual():
    with pytest.raises(exact.InputError, match=r"missing\.csv: there is no such file"):
        in_a_forked_worker("bad file")
