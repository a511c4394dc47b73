"""Workbooks and databases, in which each hand must count once."""

import json
import sqlite3
from contextlib import closing

import openpyxl
import pytest

import exact
from tests.logs.runs import (
    FAIR,
    FAULTS,
    FAULTY,
    by_its_draft,
    counts,
    on_banker,
    payout_faults,
    question,
)
from tests.simulator import only


@pytest.fixture
def book():
    """Two days and a hidden sheet. Each table starts in column C."""
    log = on_banker(FAIR, stake=1.23456789e-4)
    sheets = {"Monday": log[:200], "Tuesday": log[200:], "Backup": FAULTY}
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in [rows[0].keys(), *(row.values() for row in rows)]:
            sheet.append([None, None, *cells])
    book["Backup"].sheet_state = "hidden"
    return book


@pytest.fixture
def verify_book(book, tmp_path):
    def verify(**options):
        book.save(tmp_path / "log.xlsx")
        return exact.verify(tmp_path / "log.xlsx", **options)

    return verify


def test_sheets_with_the_same_columns_are_one_run(verify_book):
    result = verify_book()
    assert result.counts == counts(FAIR)
    assert result.verdict == "consistent"


def joining(table, other):
    """The edit of a draft that a question about two tables asks for."""
    return f'table = "{table}"', f'table = "{table}"\njoins = "{other}"'


def test_a_copied_sheet_is_a_question_and_counts_once_when_joined(book, tmp_path):
    book.copy_worksheet(book["Monday"])
    book.save(path := tmp_path / "log.xlsx")
    result = by_its_draft(path, joining("Monday Copy", "Monday"))
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))


def test_each_remedy_for_two_unlike_lists_works(save):
    path = save("log", json.dumps({"winners": [it["winner"] for it in FAULTY], "hands": FAULTY}))
    assert "--ignore winners" in question(path)
    for result in (
        by_its_draft(path, joining("winners", "hands")),
        exact.verify(path, ignore="winners"),
    ):
        assert (result.counts, result.faulty_hands) == (counts(FAULTY), FAULTS)
    assert exact.verify(path, layout={"table": ["winners", "hands"]}).hands == 2 * len(FAULTY)


@pytest.mark.parametrize("complete", [False, True])
@pytest.mark.parametrize("name", ["hand", "backup"])
def test_joining_no_other_table_is_refused_and_not_counted_twice(save, name, complete):
    path = save("log", json.dumps({"hands": FAIR, "backup": FAIR}))

    def joined_to(other):
        parts = [{"table": "hands"}, {"table": "backup", "joins": other}]
        keys = {"form": "json", "columns": {"winner": "winner"}, "complete": complete}
        return exact.verify(path, layout=keys | {"parts": parts})

    assert joined_to("hands").counts == counts(FAIR)
    with pytest.raises(exact.InputError, match=f"unknown table for `joins`.*'{name}'"):
        joined_to(name)


def test_a_hidden_sheet_is_named(verify_book):
    assert ("hidden sheet 'Backup'", 331) in [(it.what, it.count) for it in verify_book().ignored]


def test_a_layout_may_name_a_hidden_sheet(verify_book):
    result = verify_book(layout={"table": "Backup", "ignore": ["Monday", "Tuesday"]})
    assert result.counts == counts(FAULTY)


def test_columns_are_numbered_as_on_the_sheet(verify_book):
    assert verify_book(column={"winner": 8}).counts == counts(FAIR)


def test_an_error_in_a_cell_is_shown(book, verify_book):
    book["Tuesday"]["D9"] = book["Tuesday"]["E9"] = "#REF!"
    assert "#REF!" in verify_book().findings[0].examples[0].text


def test_a_stray_cell_far_away_is_refused_by_name(book, verify_book):
    book["Monday"]["XFD1048576"] = "x"
    with pytest.raises(exact.InputError, match="XFD1048576"):
        verify_book()


@pytest.fixture
def database(tmp_path):
    """Fair hands; their winners again, with the 8th wrong; and wagers paid with no commission."""
    results = only(FAIR, "hand", "winner")
    results[7]["winner"] = "banker" if results[7]["winner"] == "tie" else "tie"
    bets = only(on_banker(FAIR[::2], commission=False), "hand", "bet", "stake", "payout")
    path = tmp_path / "a b#.db"
    with closing(sqlite3.connect(path)) as connection, connection:
        for name, rows in {"results": results, "hands": FAIR, "bets": bets}.items():
            connection.execute(f"create table {name} ({', '.join(rows[0])})")
            marks = ", ".join(f":{key}" for key in rows[0])
            connection.executemany(f"insert into {name} values ({marks})", rows)
    return path


def test_the_table_with_most_detail_counts_the_hands(database):
    assert by_its_draft(database, joining("results", "hands")).counts == counts(FAIR)


def test_another_table_of_the_same_hands_must_agree(database):
    finding = by_its_draft(database, joining("results", "hands")).findings[0]
    assert finding.rule == "winner-tables"
    assert finding.first_line == 8


def test_wagers_are_joined_to_their_hands_by_number(database):
    result = exact.verify(database, ignore="results")
    assert payout_faults(result) == counts(FAIR[::2])["banker"]


def test_tables_can_be_left_out(database):
    assert exact.verify(database, ignore=["bets", "results"]).verdict == "consistent"


def test_a_database_is_left_as_it_was(database):
    before = database.read_bytes()
    exact.verify(database, ignore="results")
    assert database.read_bytes() == before
