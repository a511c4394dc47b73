"""A math sheet stands alone, and can be rebuilt from itself."""

import hashlib
import json
import re
import shlex
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import exact
from tests.publishing.conftest import GAME, NASTY, contents

MINE = """# A side bet of my own
exclude = ["banker", "player"]
[bets.nines]
rows = [
  { when = "tie and player.total == 9", pays = 50, label = "nines tie" },
  { when = "player.total == 9", pays = 1, label = "any nine" },
]
"""


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheet")
    (folder / "mine.toml").write_text(MINE, encoding="utf-8")
    return exact.publish(game=folder / "mine.toml", out=folder / "out").out


def markdown(folder):
    return (folder / "math-sheet.md").read_text("utf-8")


def listing(folder, language):
    return re.search(rf"^(`+){language}\n(.*?)^\1$", markdown(folder), re.M | re.S)[2]


def rows_of(folder, title):
    tables = json.loads((folder / "math-sheet.json").read_bytes())["tables"]
    [table] = [table for table in tables if table["title"].startswith(title)]
    return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]


def test_it_is_a_few_files(sheet):
    names = {f"math-sheet.{kind}" for kind in ("html", "md", "json", "xlsx")}
    assert {path.name for path in sheet.iterdir()} == {*names, "mine.toml", ".published"}


def test_each_row_has_its_label_and_condition_in_order(sheet):
    rows = rows_of(sheet, "Return table: nines")[:2]
    assert [(row["Row"], row["Event"], row["Condition"]) for row in rows] == [
        ("1", "nines tie", "tie and player.total == 9"),
        ("2", "any nine", "player.total == 9"),
    ]


def test_it_holds_the_users_own_file_and_its_hash(sheet):
    assert listing(sheet, "toml") == MINE
    assert hashlib.sha256(MINE.encode()).hexdigest() in markdown(sheet)


def test_it_names_the_version(sheet):
    assert f"exact-baccarat {exact.__version__}" in markdown(sheet)


def test_the_edge_by_decks_is_the_published_one(sheet):
    [row] = [line for line in markdown(sheet).split("decks\n")[-1].split("\n") if "| Tie" in line][
        :1
    ]
    assert {"15.7461%", "14.4382%", "14.3596%"} <= set(row.split())


def test_the_usual_floor(sheet):
    answers = {
        row["Bet"]: row["Meets the floor"]
        for row in rows_of(sheet, "Return against a floor of 75%")
    }
    assert answers["tie"] == "yes"


@pytest.mark.parametrize(("floor", "answer"), [("372/415", "yes"), ("89.6386%", "no")])
def test_the_floor_is_held_against_the_unrounded_return(tmp_path, floor, answer):
    game = {"exclude": ["banker", "player", "tie"], "include": ["player-pair"]}
    exact.publish(game=game, floor=floor, out=tmp_path)
    assert rows_of(tmp_path, "Return against")[0]["Meets the floor"] == answer


def test_a_floor_past_100_percent_is_refused(refused):
    assert "from 0% to 100%" in refused("publish --floor 101%")


@pytest.mark.parametrize(
    "options",
    [
        "--game mine.toml",
        "--game mine.toml --decks 6 --tie-pays '10 for 1' --floor 80% --digits 3",
        "--game child.toml",
        "--game windows.toml",
        "--game no-commission --decks inf",
        "--game mine.toml --bet nines --bet lucky-6 --decks 8 --decks 6 --stake 10 --max-win 150",
        "--bet dragon-7 --rebate 1%",
    ],
)
@pytest.mark.slow
def test_it_is_rebuilt_from_its_own_listings(run, save, tmp_path, monkeypatch, options):
    save("mine.toml", MINE)
    save("child.toml", 'extends = "mine.toml"\ndecks = 4\n')
    save("windows.toml", MINE.replace("\n", "\r\n").rstrip(), "utf-16")
    assert run(f"publish {options} --out first").status == 0
    command = shlex.split(listing(tmp_path / "first", "sh"))
    name = command[command.index("--game") + 1]
    monkeypatch.chdir(save(f"second/{name}", listing(tmp_path / "first", "toml")).parent)
    assert run("", *command[1:-1]).status == 0
    first, second = contents(tmp_path / "first"), contents(tmp_path / "second")
    del first[Path(".published")], second[Path(".published")]  # one lists the game file
    assert second == first


def test_its_command_checks_it(run, sheet, monkeypatch):
    monkeypatch.chdir(sheet)
    assert run(listing(sheet, "sh").removeprefix("exact")).status == 0


def test_its_command_sees_a_changed_figure(run, sheet, save, monkeypatch):
    for name, data in contents(sheet).items():
        copy = save(f"copy/{name}", data.replace(b"14.3596%", b"14.3595%"))
    monkeypatch.chdir(copy.parent)
    assert run(listing(sheet, "sh").removeprefix("exact")).status == 3


def test_a_game_file_beside_its_sheet_is_never_replaced(run, refused, save):
    mine = save("mine.toml", MINE)
    run("publish --game mine.toml --out .")
    save("other/mine.toml", MINE.replace("50", "60"))
    assert "mine.toml (not written by exact publish)" in refused(
        "publish --game other/mine --out ."
    )
    assert mine.read_text("utf-8") == MINE


def test_a_game_file_is_not_replaced_by_its_own_rules_written_out(refused, save):
    save("mine.toml", MINE)
    child = save("child.toml", 'extends = "mine.toml"\n')
    line = "publish --game child.toml --bet tie --decks inf --out . --force"
    assert "would replace your own file" in refused(line)
    assert child.read_text("utf-8") == 'extends = "mine.toml"\n'


def test_the_file_of_an_earlier_sheets_game_is_left_over(run):
    line = "publish --bet tie --decks inf --out out --game"
    run(f"{line} ez")
    assert "ez.toml" in run(f"{line} tiger").err
    assert run(f"{line} tiger --check").status == 3
    assert run(f"{line} tiger --force").status == run(f"{line} tiger --check").status == 0


def test_the_sheets_game_file_becomes_the_users_own_once_it_is_published_from(run, tmp_path):
    line = "publish --bet tie --decks inf --out out --force --game"
    run(f"{line} ez")
    mine = tmp_path / "out/ez.toml"
    mine.write_text(edited := 'name = "mine"\nextends = "ez"\n')
    assert run(f"{line} out/ez.toml").status == 0
    assert mine.read_text() == edited


def test_users_text_stays_text(save, tmp_path):
    out = exact.publish(game=save("nasty.toml", GAME), out=tmp_path / "out").out
    [page] = openpyxl.load_workbook(out / "math-sheet.xlsx")
    assert "f" not in {cell.data_type for row in page.iter_rows() for cell in row}
    assert "<script>" not in (out / "math-sheet.html").read_text("utf-8")
    assert "<script>" not in markdown(out).partition("```")[0]
    assert NASTY in listing(out, "toml")


def test_the_workbook_rounds_as_the_page_does(tmp_path):
    exact.publish(game={"exclude": ["player", "tie"]}, out=tmp_path)
    [page] = openpyxl.load_workbook(tmp_path / "math-sheet.xlsx")
    [row] = [row for row in page.iter_rows(values_only=True) if row[1] == 100_000]
    assert f"{row[3] + 1e-12:.4%}" in markdown(tmp_path)  # a spreadsheet rounds a half up


# Dragon 7's published count of deals, and that of all deals, on eight decks.
DRAGON = Fraction(112633011329024, 4998398275503360)


def opening(folder):
    return markdown(folder).partition("\n## ")[0]


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """Dragon 7 at 50 to 1, which favours the bettor, but held to 25 to 1 by the cap."""
    bet = exact.bets()["dragon-7"].with_pays(0, 50)
    out = tmp_path_factory.mktemp("capped")
    return exact.publish(bet=bet, decks=[6, 8], stake=100, max_win=2500, out=out).out


def test_a_cap_is_stated_with_the_edge_under_it_and_without_it(capped):
    [row] = rows_of(capped, "The cap of 2500 on each win (8 decks)")
    assert Fraction(row["Edge with the cap"]) == 1 - 26 * DRAGON
    assert Fraction(row["Edge without it"]) == 1 - 51 * DRAGON
    assert row["Largest stake never capped"] == "50"
    assert "capped at 2500" in opening(capped)
    fair_stake = 2500 / (1 / DRAGON - 1)  # the cap then makes the pay the true odds
    assert f"favours the bettor at any stake below about {float(fair_stake):.2f}" in opening(capped)


def test_every_figure_is_that_of_the_capped_bet(capped, tmp_path):
    plain = exact.bets()["dragon-7"].with_pays(0, 25)
    exact.publish(bet=plain, decks=[6, 8], out=tmp_path)
    assert rows_of(capped, "House edge by") == rows_of(tmp_path, "House edge by")
    for title in ("Top awards", "Return against a floor of 75%", "Openness to counting"):
        assert rows_of(capped, f"{title} (6 decks)") == rows_of(tmp_path, f"{title} (6 decks)")
    assert rows_of(capped, "Example")[0]["The felt pays"] == "25 to 1, after the cap"


def test_a_sheet_of_one_bet_has_no_other_and_gives_the_rules_once(capped):
    titles = re.findall("^## (.*)", markdown(capped), re.M)
    returns = [title for title in titles if title.startswith("Return table")]
    assert returns == ["Return table: Dragon 7 (6 decks)", "Return table: Dragon 7 (8 decks)"]
    assert titles.count("Rules") == 1
    assert "Tie pays" not in markdown(capped)


def test_a_bet_from_python_is_in_the_game_file_that_rebuilds_it(run, capped, monkeypatch):
    monkeypatch.chdir(capped)
    assert run(listing(capped, "sh").removeprefix("exact")).status == 0


def test_a_bet_that_favours_the_bettor_is_said_to_first(tmp_path):
    exact.publish(bet="tie", tie_pays=10, decks="inf", out=tmp_path)
    assert "Tie favours the bettor" in opening(tmp_path)
    page = (tmp_path / "math-sheet.html").read_text("utf-8")
    assert "favours the bettor" in page.partition("<table")[0]


def test_the_banker_example_pays_what_its_return_table_does(tmp_path):
    exact.publish(bet="banker", decks="inf", out=tmp_path)
    assert rows_of(tmp_path, "Example")[0]["The felt pays"] == "19 to 20, after 5% commission"


def test_a_bet_on_pairs_has_one_effect_and_no_best_card(tmp_path):
    exact.publish(bet="perfect-pair", out=tmp_path)
    assert rows_of(tmp_path, "Openness")[0]["Best card out"] == "none"
    assert re.search(r"\| Bet +\| +any rank \|", markdown(tmp_path))


def test_a_return_table_with_long_conditions_is_not_split(tmp_path):
    exact.publish(bet=["super-lucky-7", "dragon-bonus-player"], decks="inf", out=tmp_path)
    assert "part 1 of" not in (tmp_path / "math-sheet.html").read_text("utf-8")


def test_progress_runs_to_its_end(tmp_path):
    calls = []
    exact.publish(bet="tie", decks="inf", out=tmp_path, progress=lambda *it: calls.append(it))
    assert calls == [(0, 3), (1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--max-win 2500", "give --stake 100"),
        ("--stake 100", "give --max-win too"),
        ("--bet dragon-8", "did you mean"),
        ("--bet tie --commission 4%", "not valued here"),
        ("--decks 6 --decks 0", "--decks"),
        ("plan.toml --bet tie", "--bet is for a math sheet"),
    ],
)
def test_options_that_do_not_fit_are_refused(refused, options, message):
    assert message in refused(f"publish {options}")
