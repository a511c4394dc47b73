"""Logs that list hands, in forms that need no layout."""

import inspect
import io
import json
import multiprocessing
import os
import sys
from datetime import datetime, timedelta, timezone

import polars as pl
import pyarrow
import pyarrow.parquet
import pytest

import exact
from tests import layouts, twin
from tests.logs.forms import FORMS
from tests.logs.runs import FAIR, FAULTS, FAULTY, SENTENCE, SIDES, cards, counts, printed, question
from tests.simulator import as_csv, simulate

NO_CARDS = {"player_cards": "", "banker_cards": ""}


@pytest.mark.parametrize("write", FORMS)
def test_each_form_begins_as_its_docstring_shows(write):
    shown = inspect.getdoc(write).splitlines()
    for line, start in zip(write(FAIR).splitlines(), shown, strict=False):
        assert line.startswith(start.removesuffix("..."))


@pytest.mark.parametrize("write", FORMS)
def test_a_fair_run_passes_in_each_form(save, write):
    result = exact.verify(save("log", write(FAIR)))
    assert result.verdict == "consistent"
    assert result.counts == counts(FAIR)


@pytest.mark.parametrize("write", FORMS)
def test_a_fault_shows_in_each_form(save, write):
    result = exact.verify(save("log", write(FAULTY)))
    assert result.faulty_hands == FAULTS
    assert result.counts == counts(FAULTY)


@pytest.mark.parametrize(
    "text",
    [
        printed("Your move?\nPlayer: {player_total} Banker: {banker_total} Winner: {winner}", FAIR),
        printed("['{winner}', {banker_total}, {player_total}]", FAIR),
    ],
    ids=["after a prompt", "lists"],
)
def test_printed_totals(save, text):
    result = exact.verify(save("log", text))
    assert result.verdict == "consistent"
    assert result.counts == counts(FAIR)


def test_each_row_is_checked_as_deep_as_it_goes(save):
    log = [row if row["hand"] % 2 else row | NO_CARDS for row in FAULTY]
    result = exact.verify(save("log", as_csv(log)))
    assert result.hands == len(FAULTY)
    assert result.faulty_hands == layouts.misdrawn(FAULTY[::2], twin.STANDARD)


def test_cards_for_ties_alone_are_not_taken_for_a_sample_of_cards(save):
    log = [row if row["winner"] == "tie" else row | NO_CARDS for row in simulate(3000)]
    assert exact.verify(save("log", as_csv(log))).verdict == "consistent"


def test_numbers_that_fit_no_winner_are_not_totals(save):
    rows = [f"{1 + row['hand'] % 6},{row['hand'] % 5},{row['winner']}\n" for row in FAIR]
    path = save("log", "player,dealer,winner\n" + "".join(rows))
    assert "--ignore player" in question(path)
    result = exact.verify(path, ignore=["player", "dealer"])
    assert result.findings == []
    assert [each.what for each in result.ignored] == ["column 'player'", "column 'dealer'"]


def test_the_report_shows_the_first_hand_beside_its_line(run, save):
    report = run("verify --detail", save("log", "Hello\n" + printed(SENTENCE, FAIR))).out
    assert f"Line 2:   {SENTENCE.format_map(FAIR[0])}\n" in report
    assert f"Taken as: Player {FAIR[0]['player_cards']}," in report
    assert "lines like 'Hello' (1)" in report


def json_lines_with(late):
    """Every hand has {"extra": {"n": 1}}, and the 301st has `late` laid over that."""
    rows = [row | {"extra": {"n": 1}} for row in FAIR]
    rows[300] |= late
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("late", "name"), [({"note": 5}, "note"), ({"extra": {"note": 5}}, "extra.note")]
)
def test_json_lines_keep_a_key_that_first_comes_late(save, late, name):
    result = exact.verify(save("log", json_lines_with(late)))
    assert (f"column '{name}'", 1) in [(each.what, each.count) for each in result.ignored]


def test_json_lines_keep_a_fraction_among_whole_numbers(save):
    result = exact.verify(save("log", json_lines_with({"player_total": 4.5})))
    assert "'4.5'" in result.findings[0].examples[0].text


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(as_csv(FAIR).encode())))
    assert run("verify --format json -").json["counts"] == counts(FAIR)


def test_parquet_with_structs(tmp_path):
    nested = [{side: {"cards": cards(row, side)} for side in SIDES} for row in FAULTY]
    pl.DataFrame(nested).write_parquet(tmp_path / "log")
    assert exact.verify(tmp_path / "log").faulty_hands == FAULTS


def test_parquet_with_unused_columns_of_odd_types(tmp_path):
    moment = datetime(2026, 1, 1, tzinfo=timezone(timedelta(hours=5.5)))
    table = pyarrow.Table.from_pylist([row | {"at": moment, "*": 1} for row in FAULTY])
    period = {"ARROW:extension:name": "pandas.period", "ARROW:extension:metadata": '{"freq":"M"}'}
    table = table.append_column(pyarrow.field("month", "int64", metadata=period), [[600] * 330])
    pyarrow.parquet.write_table(table, tmp_path / "log")
    assert exact.verify(tmp_path / "log").faulty_hands == FAULTS


@pytest.mark.parametrize("log", [FAIR, FAULTY], ids=["fair", "faulty"])
def test_newest_first_reads_as_oldest_first_does(save, log):
    oldest, newest = (exact.verify(save("log", as_csv(rows))) for rows in (log, log[::-1]))
    assert "the newest hand comes first" in newest.inputs[0].notes
    assert [it.p_value for it in newest.tests] == [it.p_value for it in oldest.tests]


def test_a_pattern_may_span_lines(run, save):
    path = save("log", printed("<{player_cards}>\n<{banker_cards}>\n.", FAULTY))
    pattern = r"\<(?<player_cards>.*)\>\n<(?P<banker_cards>.*)>"
    assert run("verify --format json --pattern", pattern, path).json["faulty_hands"] == FAULTS


def test_repeats_that_follow_each_other_are_not_multiplied(save):
    uuid = "123e4567-e89b-12d3-a456-426614174000"
    path = save("log", printed(f"2026-03-01 {uuid} {{winner}}", FAIR))
    pattern = r"\d{4}-\d{2}-\d{2} \w{8}-(\w{4}-){3}[0-9a-f)]{12} (?P<winner>\w+)"
    assert exact.verify(path, pattern=pattern).counts == counts(FAIR)


@pytest.mark.parametrize("repeats", ["((a{99}){99}){99}", "(a{999}[)]b){999}", "a{99999}" * 2])
def test_repeats_that_would_fill_the_memory_are_refused(save, repeats):
    with pytest.raises(exact.InputError, match="its repeats come to over 100,000"):
        exact.verify(save("log", "B\n"), pattern=f"{repeats}(?P<winner>B)")


def test_a_lozenge_is_a_diamond(save):
    text = printed(SENTENCE, FAULTY).replace("D ", "◆ ").replace("D,", "◇,")
    assert exact.verify(save("log", text)).faulty_hands == FAULTS


def test_a_pattern_that_matches_nothing_is_refused(refused, save):
    assert "no line matches" in refused("verify --pattern '(?P<winner>zz)'", save("log", "B\nP\n"))


@pytest.mark.slow
def test_a_slow_pattern_is_refused(refused, save):
    path = save("log", "a" * 80 + "b\n")
    assert "too long" in refused("verify --pattern", "(?P<winner>(a|aa)+)+$", path)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join({"banker": "甲", "player": "乙", "tie": "丙"}[row["winner"]] for row in FAIR),
        "a,z\n" + printed("{player_total},{banker_total}", FAIR),
    ],
    ids=["unknown words", "totals of nobody"],
)
def test_a_refusal_suggests_options_that_work(run, refused, save, text):
    path = save("log", text)
    options = refused("verify", path).partition("as needed: ")[2].splitlines()[0]
    report = json.loads(run(f"verify --format json {options}", path).out)
    assert sorted(report["counts"].values()) == sorted(counts(FAIR).values())


def test_numbered_shoes_are_read_as_shoes(save):
    shoes = [[row["winner"][0].upper() for row in FAIR[at::4]] for at in range(4)]
    for between in (",", " ", ""):
        rows = [f"{n}{between or ' '}{between.join(it)}\n" for n, it in enumerate(shoes, 1)]
        assert exact.verify(save("log", "".join(rows))).counts == counts(FAIR)


@pytest.mark.parametrize("names", [("player_cards", "banker_cards"), ("left", "right")])
def test_lists_of_cards_at_the_top_of_an_object_are_columns(save, names):
    lists = {
        name: [cards(row, side) for row in FAULTY] for name, side in zip(names, SIDES, strict=True)
    }
    path = save("log", json.dumps({"seed": 5, "winners": [it["winner"] for it in FAULTY]} | lists))
    layout = {"columns": {"player_cards": names[0], "banker_cards": names[1]}}
    assert exact.verify(path).faulty_hands == FAULTS
    assert exact.verify(path, layout=layout).faulty_hands == FAULTS


def verified(path):
    return exact.verify(path or iter(FAULTY))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.slow
def test_a_worker_that_is_forked_after_a_log_was_read(save):
    path = save("log", as_csv(FAULTY))
    verified(path)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(verified, [path, None]).get(60)
    assert [result.faulty_hands for result in results] == [FAULTS, FAULTS]
