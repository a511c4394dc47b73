"""The files that a reader takes away from the site."""

import csv
import html
import json
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import openpyxl
import pandas as pd
import pytest

import exact
from tests.engine.test_published import COUNTS

# In one worker, so that the tables are published once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("published")]

MADE_WITH = f"exact-baccarat {exact.__version__}"


def records(file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


def sections(file):
    return re.findall("<section.*?</section>", file.read_text("utf-8"), re.DOTALL)


def test_each_csv_is_linked_from_its_table_and_has_its_labels(built_in):
    linked = set()
    for page in (built_in / "site").glob("*.html"):
        for section in filter(lambda it: "download" in it and "<table" in it, sections(page)):
            [name] = re.findall(r'href="([^"]*\.csv)"', section)
            anchor = re.findall('<h2 id="([^"]*)"', section)
            assert name == ".".join([page.stem, *anchor, "csv"])
            firsts = re.findall("<tr><td[^>]*>(.*?)</td>", section)
            labels = [html.unescape(re.sub("<[^>]*>", "", it)) for it in firsts]
            stored = [next(iter(row.values())) for row in records(page.parent / name)]
            if "infinite" not in labels and "%" not in labels[0] and " to " not in labels[0]:
                assert stored == labels, name
            linked.add(name)
    assert linked == {file.name for file in (built_in / "site").glob("*.csv")}


@pytest.mark.parametrize("file", ["site/game.ez.outcomes.csv", "math-sheet.tidy-2.csv"])
def test_an_exact_probability_is_a_fraction(built_in, file):
    deals, banker, _, _ = COUNTS[8]
    assert records(built_in / file)[0]["exact_probability"] == str(Fraction(banker, deals))


def test_what_a_bet_pays_is_one_value_to_a_cell(built_in):
    keys = ("lowest_pay", "highest_pay", "commission_on_wins")
    bets = records(built_in / "site/game.tiger.bets.csv")
    pays = {row["bet"]: [row[key] for key in keys] for row in bets}
    assert pays["Banker"] == ["1", "1", "0.05"]
    assert pays["Tiger 6"] == ["12", "20", "0"]


def test_pays_that_go_across_keep_their_columns_apart(tmp_path):
    table = {"name": "a", "games": ["ez", "7-up"], "decks": 6, "bets": "tie", "across": "games"}
    exact.publish({"formats": "html", "tables": [table | {"columns": "payout_odds"}]}, tmp_path)
    [row] = records(tmp_path / "site/a.csv")
    assert (row["highest_pay_ez"], row["highest_pay_7_up"]) == ("8", "9")


def test_a_tables_file_says_its_game_and_decks(built_in):
    row = records(built_in / "site/game.7-up.return-table-tie.csv")[0]
    assert (row["game"], row["decks"]) == ("7 Up", "6")


def test_every_download_says_which_version_made_it(built_in):
    for file in built_in.rglob("*.csv"):
        assert set(pd.read_csv(file)["made_with"]) == {MADE_WITH}
    for file in built_in.rglob("*.json"):
        assert json.loads(file.read_bytes())["made_with"] == MADE_WITH
    for sheet in openpyxl.load_workbook(built_in / "site/tables.xlsx"):
        assert ("Made with", MADE_WITH) in sheet.iter_rows(max_col=2, values_only=True)


def as_a_spreadsheet_shows(cell):
    """It keeps 15 digits, and rounds a half up."""
    places, ending = re.fullmatch(r'#,##0(?:\.(0+))?"?(.*?)"?', cell.number_format).groups("")
    number = Decimal(f"{cell.value:.15g}") * (100 if ending == "%" else 1)
    return f"{number.quantize(Decimal(10) ** -len(places), ROUND_HALF_UP) + 0:f}{ending}"


def test_the_workbook_shows_the_digits_of_the_page(built_in):
    compared = 0
    _, *sheets = openpyxl.load_workbook(built_in / "tables.xlsx")  # the first is the contents
    for sheet in sheets:
        if sheet.title.startswith("game."):
            page = (built_in / f"site/{sheet.title}.html").read_text("utf-8")
            # The site puts the columns in another order.
            on_the_page = re.findall(r">(-?[0-9.]+(?:%| to 1)?)<", page.replace(",", ""))
        else:
            page = (built_in / f"{sheet.title}.md").read_text("utf-8").replace(",", "")
            on_the_page = iter(re.findall(r"(?<=\|) +(-?[0-9.]+(?:%| to 1)?) +(?=\|)", page))
        for cell in (it for row in sheet.iter_rows() for it in row):
            if cell.data_type == "n" and cell.value is not None:
                assert as_a_spreadsheet_shows(cell) in on_the_page, (sheet.title, cell.coordinate)
                compared += 1
    assert compared > 3000


def tables_of(sheet):
    """The rows under each table's headings, which are the only bold row of several cells."""
    rows = None
    for row in sheet.iter_rows():
        if row[1].value is None and rows:
            yield rows
            rows = None
        elif row[1].font.bold:
            rows = []
        elif rows is not None:
            rows.append(row)
    yield rows or []


def test_no_column_of_the_workbook_mixes_text_and_numbers(built_in):
    kinds = [
        # Decks are numbers, and no number stands for infinitely many.
        frozenset(cell.data_type for cell in column if cell.value not in (None, "infinite"))
        for sheet in openpyxl.load_workbook(built_in / "tables.xlsx")
        for rows in tables_of(sheet)
        for column in zip(*rows, strict=True)
    ]
    assert set(kinds) - {frozenset()} == {frozenset("n"), frozenset("s")}


def test_a_workbook_that_is_unchecked_is_unchecked_in_the_site_too(tmp_path):
    plan = {"unchecked": "xlsx", "tables": [{"name": "edges"}]}
    exact.publish(plan, tmp_path)
    (tmp_path / "site/tables.xlsx").unlink()
    assert exact.publish(plan, tmp_path, check=True).differences == []


def test_long_titles_still_give_each_table_a_file(tmp_path):
    bets = [exact.Bet(f"bet-{at}", [("tie", 8)], label="莊" * 300 + str(at)) for at in range(2)]
    game = exact.load_game().vary(name="long", bets=bets)
    table = {"name": "a", "kind": "returns", "games": game}
    exact.publish({"formats": "html", "tables": [table]}, tmp_path)
    assert len(list((tmp_path / "site").glob("a.*.csv"))) == 2
