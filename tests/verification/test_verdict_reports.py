"""The short report, the whole one, and what stays the same in both."""

import os
import subprocess
import sys

import pytest

import exact
from tests.simulator import MONEY_FAULTS, ReadsTotal, as_csv, only, simulate, wagered

LOG = simulate(600, seed=1)
LEDGER = wagered(LOG, "bankroll after")
MISPAID = wagered(LOG, "payout", MONEY_FAULTS["no commission"])
WIDE = [row | {f"a long note, number {at}": "x" for at in range(30)} for row in LEDGER]


def headings(report):
    return [line.partition(":")[0] for line in report.splitlines() if line[:1].isupper()]


@pytest.mark.parametrize(
    "log", [LOG, LEDGER, WIDE, only(LOG, "player_total", "banker_total")], ids=lambda it: len(it[0])
)
def test_a_pass_takes_at_most_24_lines(run, save, log):
    result = run("verify", save("a rather long name for a log " * 5, as_csv(log)))
    assert result.status == 0
    assert len(result.out.splitlines()) <= 24


def test_a_pass_over_many_files_takes_at_most_24_lines(run, save):
    files = [save(f"run {seed}.csv", as_csv(simulate(100, seed))) for seed in range(12)]
    result = run("verify", *files)
    assert result.status == 0
    assert len(result.out.splitlines()) <= 24


@pytest.mark.parametrize(
    "words", ["Read as:", "Taken as:", "after each wager", "45.8597%", "Checked:", "Not checked:"]
)
def test_a_pass_says_what_was_read_and_checked(words):
    assert words in " ".join(exact.render(exact.verify(LEDGER)).split())


@pytest.mark.parametrize("log", [MISPAID, simulate(600, 1, ReadsTotal())], ids=["money", "draws"])
def test_a_failure_leads_with_the_cause_the_first_hand_and_the_count(log):
    assert headings(exact.render(exact.verify(log)))[:4] == ["Verdict", "Cause", "First", "Faulty"]


def test_a_failure_gives_the_line_and_the_count(run, save):
    lines = [at for at, row in enumerate(MISPAID, 2) if row["bet"] == row["winner"] == "banker"]
    report = " ".join(run("verify", save("log.csv", as_csv(MISPAID))).out.split())
    assert f"First: line {lines[0]}:" in report
    assert f"Faulty: {len(lines)} payouts, in 600 hands" in report


@pytest.mark.parametrize(
    ("options", "is_whole"),
    [("", False), ("--detail", True), ("--format json", True), ("--format html", True)],
)
def test_only_the_short_report_leaves_the_tests_out(run, save, options, is_whole):
    assert ("lag-1" in run(f"verify {options}", save("log.csv", as_csv(LOG))).out) == is_whole


def test_the_library_takes_detail_as_the_command_does():
    assert exact.render(exact.verify(LOG, detail=True)) == exact.render(
        exact.verify(LOG), detail=True
    )


@pytest.mark.parametrize("format", ["html", "markdown", "csv"])
def test_a_report_to_pass_on_holds_no_absolute_path(run, save, tmp_path, format):
    files = [save(f"{folder}/log.csv", as_csv(MISPAID)) for folder in ("monday", "tuesday")]
    report = run(f"verify --format {format}", *files).out
    assert tmp_path.name not in report
    assert "tuesday/log.csv" in report


def test_json_keeps_a_path_as_it_was_given(run, save):
    path = save("log.csv", as_csv(LOG))
    assert run("verify --format json", path).json["inputs"][0]["file"] == str(path)


@pytest.mark.slow
def test_the_same_log_gives_the_same_bytes(save):
    command = [sys.executable, "-m", "exact", "verify", save("log.csv", as_csv(LEDGER))]
    runs = [
        subprocess.check_output(
            [*command, "--format", "json"],
            env=os.environ | {"PYTHONHASHSEED": number, "POLARS_MAX_THREADS": number},
        )
        for number in "123"
    ]
    assert len(set(runs)) == 1
