"""In a forked worker, a call that needs polars gives its result or an error, and never hangs."""

import multiprocessing
import os
import subprocess
import sys

import pytest
import xlsxwriter

import exact
from exact.basics import forks

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork"),
]
SHOE = [128] + [32] * 9
CALLS = {
    "scan": lambda: list(exact.scan("shoes.csv")),
    "stacks": lambda: list(exact.stacks()),
    "render": lambda: exact.render(exact.deal(hands=100), "csv"),
    "workbook": lambda: exact.load_shoe("shoe.xlsx"),
}
ONLY_IMPORTED = """
import multiprocessing, exact, polars
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(type(pool.apply(exact.stacks)).__name__)
"""


def call(name):
    return CALLS[name]()


@pytest.mark.parametrize("name", CALLS)
def test_after_polars_was_used_the_remedy_is_named(name, save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(forks, "TRIAL_SECONDS", 0.1)
    save("shoes.csv", (",".join(map(str, SHOE)) + "\n") * 100)
    with xlsxwriter.Workbook("shoe.xlsx") as book:
        book.add_worksheet().write_row(0, 0, SHOE)
    call(name)
    with (
        multiprocessing.get_context("fork").Pool(1) as pool,
        pytest.raises(RuntimeError, match="spawn"),
    ):
        pool.apply_async(call, [name]).get(60)


def test_polars_that_was_only_imported_still_runs():
    assert subprocess.check_output([sys.executable, "-c", ONLY_IMPORTED], text=True) == "Stacks\n"
