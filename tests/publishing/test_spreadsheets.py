"""The workbook and the site's CSV files, as a spreadsheet opens them."""

import codecs

import openpyxl
import pytest

import exact

TABLES = [
    {"name": "edges", "title": "=By decks", "bets": "tie-7", "decks": [6, 8, "inf"]},
    {"name": "a-name-that-is-too-long-for-any-sheet", "games": "ez"},
]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = exact.publish({"formats": "xlsx", "tables": TABLES}, tmp_path_factory.mktemp("x")).out
    return openpyxl.load_workbook(folder / "tables.xlsx")


def test_the_first_sheet_links_to_every_other(book):
    links = {it.value: it.hyperlink.location for it in book.worksheets[0]["A"] if it.hyperlink}
    assert list(links.values()) == [f"'{name}'!A1" for name in book.sheetnames[1:]]
    assert list(links) == [sheet["A1"].value for sheet in book.worksheets[1:]]
    assert "f" not in {cell.data_type for cell in book.worksheets[0]["A"]}


def test_each_game_has_its_sheet(book):
    cells = [cell.value for cell in book["game.ez"]["A"]]
    assert "Return table: Dragon 7" in cells
    assert "On 3, Banker draws unless Player's third card is an 8." in cells


def test_counts_of_decks_are_numbers(book):
    cells = [cell.value for cell in book["edges"]["A"]]
    assert cells[cells.index("Decks") + 1 :][:3] == [6, 8, "infinite"]


def test_a_bet_named_by_a_number_stays_text(tmp_path):
    game = exact.load_game().vary(name="sevens", bets=[exact.Bet("777", [("tie", 8)])])
    exact.publish({"formats": "xlsx", "tables": [{"name": "a", "games": game}]}, tmp_path)
    assert "777" in [it.value for it in openpyxl.load_workbook(tmp_path / "tables.xlsx")["a"]["A"]]


@pytest.mark.slow
def test_a_download_with_accents_says_that_it_is_utf_8(tmp_path):
    tables = [{"name": "a", "bets": "tie-7"}, {"name": "b", "bets": "tie"}]
    site = exact.publish({"formats": "html", "tables": tables}, tmp_path).out / "site"
    accented = (site / "a.csv").read_bytes()
    assert accented.startswith(codecs.BOM_UTF8)
    assert "Egalité" in accented.decode("utf-8-sig")
    assert (site / "b.csv").read_bytes().isascii()
    assert "game.punto-banco" in openpyxl.load_workbook(site / "tables.xlsx").sheetnames
