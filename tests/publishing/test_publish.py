import csv
import json
import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import exact
from exact.reports.parts.measures import MEASURES
from tests.engine.test_published import COUNTS, rounds_to
from tests.publishing.conftest import NASTY, ROOT, contents, program

# In one worker, so that the tables are published once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("published")]


def rows_of(folder, name, table=0):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))["tables"][table][
        "rows"
    ]


def test_the_committed_plan_is_the_built_in_one():
    built_in = (ROOT / "exact/catalogue/plan.toml").read_text(encoding="utf-8")
    assert (ROOT / "tables/plan.toml").read_text(encoding="utf-8").endswith(built_in)


def test_tables_give_the_published_figures(built_in):
    deals, banker, player, tie = COUNTS[8]
    edges = {(row[0], row[1]): row for row in rows_of(built_in, "edges-by-decks")}
    assert [edges["8", bet][3] for bet in ("banker", "player", "tie")] == [
        *map(str, (banker, player, tie))
    ]
    assert Fraction(rows_of(built_in, "commissions")[0][-1]) == Fraction(player - banker, deals)
    assert rounds_to(100 * Fraction(rows_of(built_in, "tie-prices")[2][-1]), "4.84")
    totals = [[Fraction(cell) for cell in row[1:]] for row in rows_of(built_in, "final-totals")]
    assert sum(sum(row[at + 1 :]) for at, row in enumerate(totals)) == Fraction(banker, deals)
    assert "Banker 0 to 4" in (built_in / "final-totals.json").read_text("utf-8")
    openings = rows_of(built_in, "opening-totals")
    assert sum(Fraction(row[2]) * Fraction(row[4]) for row in openings) == Fraction(player, deals)
    assert openings[98][:2] + openings[98][3:] == ["9", "8", "0", "1", "0"]
    changes = {row[0]: Fraction(row[2]) for row in rows_of(built_in, "tableau-changes")}
    for cell, edge in {"Player 5": "0.787", "Banker 4 against 0": "1.197"}.items():
        assert rounds_to(100 * (changes[cell] + Fraction(edges["8", "banker"][5])), edge)
    assert "| 3 | D | D | D | D | D | D | D | D | D | S | D |" in re.sub(
        " +", " ", (built_in / "math-sheet.md").read_text("utf-8")
    )


def test_every_run_gives_the_same_bytes(own, tmp_path):
    command = [
        sys.executable,
        "-m",
        "exact",
        "publish",
        own.parent / "plan.toml",
        "--out",
        tmp_path,
    ]
    subprocess.run(
        command,
        check=True,
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": "7", "TZ": "UTC+9"},
    )
    assert contents(tmp_path) == contents(own)
    assert Path("site/edges.svg") in contents(own)
    assert not any(str(own.parent).encode() in data for data in contents(own).values())


def test_users_text_stays_text_and_counts_keep_every_digit(own):
    sheet = openpyxl.load_workbook(own / "tables.xlsx")["edges"]
    cells = {cell.value: cell.data_type for row in sheet.iter_rows() for cell in row}
    assert (cells[NASTY], cells["2292252566437888"], cells["6737232640"]) == ("s", "s", "s")
    with (own / "sheet.tidy.csv").open(encoding="utf-8") as file:
        assert not any(cell.startswith("=") for row in csv.reader(file) for cell in row)
    for name, data in contents(own).items():
        if name.suffix in (".html", ".svg", ".md"):
            assert b"<script>alert" not in data
    for name in ("edges.md", "sheet.md"):
        assert "=1+1|" not in (own / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("which", ["built_in", "own"])
def test_the_latex_compiles(which, request, tmp_path):
    command = [
        program("pdflatex"),
        "-halt-on-error",
        "-interaction=batchmode",
        f"-output-directory={tmp_path}",
        "tables.tex",
    ]
    done = subprocess.run(
        command, cwd=request.getfixturevalue(which), capture_output=True, check=False
    )
    log = (tmp_path / "tables.log").read_text(errors="replace")
    assert done.returncode == 0, log[-1000:]
    assert which == "own" or "Overfull" not in log


def test_the_site_needs_nothing_else(built_in):
    for page in (built_in / "site").glob("*.html"):
        for link in re.findall(r'(?:href|src)="([^"]*)"', page.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            data = (page.parent / name if name else page).read_bytes()
            assert "/" not in name
            assert not anchor or name == "calculator.html" or f'id="{anchor}"'.encode() in data


def test_readers_see_names_and_programs_see_keys(built_in):
    for name in ("return-tables.md", "return-tables.tex", "site/return-tables.html"):
        text = (built_in / name).read_text("utf-8")
        assert "Return table: Dragon 7" in text
        assert "table: dragon-7" not in text
    for name in ("return-tables.tidy.csv", "return-tables.json"):
        assert "Return table: dragon-7" in (built_in / name).read_text("utf-8")
    index = (built_in / "site/index.html").read_text("utf-8")
    assert '"return-tables.html#return-table-dragon-7">Dragon 7<' in index
    assert "2,292,252,566,437,888" in (built_in / "site/game.punto-banco.html").read_text("utf-8")
    assert "<mfrac>" in (built_in / "site/closed-forms.html").read_text("utf-8")


def test_a_comparison_says_how_each_game_differs(built_in):
    lines = (built_in / "games.md").read_text("utf-8").splitlines()
    assert any(line.startswith("| EZ") and "three-card 7" in line for line in lines)
    assert [line[:6] for line in lines if "printed" in line.lower()] == ["| 7 Up"]


def test_fees_offers_and_dice_are_never_dropped_in_silence(own):
    for name in ("edges.md", "sheet.md", "edges.json", "sheet.json", "site/edges.html"):
        text = (own / name).read_text("utf-8")
        assert all(
            words in text for words in ("fee of 10%", "offered only", "rebate", "luck shows")
        )


def test_tidy_files_hold_one_header_and_plain_numbers(built_in):
    frame = pd.read_csv(built_in / "edges-by-decks.tidy.csv").set_index(["decks", "bet"])
    deals, banker, player, _ = COUNTS[8]
    assert frame.loc[8, "banker"]["combinations"] == banker
    edge = frame.loc[8, "player"]["house_edge"]
    assert edge == pytest.approx((banker - player) / deals, abs=1e-15)
    assert frame.drop(columns=["game", "made_with"]).map(np.isfinite).all(axis=None)
    returns = pd.read_csv(built_in / "return-tables.tidy.csv")
    assert returns.groupby("table")["probability"].sum().to_numpy() == pytest.approx(1)
    assert returns["pays"].dtype == float


def test_the_workbook_keeps_more_than_it_shows(built_in):
    deals, banker, player, _ = COUNTS[8]
    sheet = openpyxl.load_workbook(built_in / "tables.xlsx")["commissions"]
    [cell] = [row[4] for row in sheet.iter_rows() if row[0].value == "0%"]
    assert cell.value == pytest.approx((player - banker) / deals, abs=1e-16)
    assert cell.number_format.endswith("0.0000%")


def test_risk_insurance_and_rebates_give_the_reference_figures(built_in):
    ahead = {tuple(row[:2]): Fraction(row[4]) for row in rows_of(built_in, "risk")}
    assert ahead["banker", "80"] == round(Fraction("0.4751668"), 6)
    assert ahead["player", "100"] == round(Fraction("0.4276062"), 6)
    rates = [100 * Fraction(cell) for cell in rows_of(built_in, "rebates")[0][1:]]
    assert all(map(rounds_to, rates, ["1.057906", "1.169158", "2.370675", "1.199556"]))
    at_three = rows_of(built_in, "insurance", 3)[6]
    assert rounds_to(Fraction(at_three[1]), "0.024389")
    assert rounds_to(Fraction(at_three[6]), "0.084397")
    sheet = (built_in / "math-sheet.md").read_text("utf-8")
    assert all(words in sheet for words in ("10,000,000", "Top award", "1 in 10.5"))


def test_no_table_is_too_wide_to_print(tmp_path):
    columns = [*MEASURES]
    plan = {"formats": "latex", "tables": [{"name": "wide", "columns": columns, "decks": [1, 8]}]}
    exact.publish(plan, tmp_path)
    command = [program("pdflatex"), "-halt-on-error", "-interaction=batchmode", "tables.tex"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert "Overfull" not in (tmp_path / "tables.log").read_text(errors="replace")
    text = (tmp_path / "wide.tex").read_text("utf-8")
    assert all(heading in text for heading, _ in MEASURES.values())
    assert "1 in 2.2" in text


def test_games_with_their_own_decks_stand_side_by_side(tmp_path):
    table = {"name": "both", "games": ["punto-banco", "7-up"], "across": "games"}
    exact.publish({"formats": "markdown", "tables": [table]}, tmp_path)
    text = (tmp_path / "both.md").read_text("utf-8")
    assert "7 Up, 6 decks" in text
    assert re.search(r"Banker +\| +1.0579% \| +2.5592%", text)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('name = "../up"', "cannot name"),
        ('name = "/tmp/x"', "cannot name"),
        ('name = "README"', "cannot name"),
        ('name = "a"\n[[tables]]\nname = "A"', "twice"),
        ('name = "a"\ncolums = []', "'columns'"),
        ('name = "a"\ncolumns = ["hose_edge"]', "'house_edge'"),
        ('name = "a"\ncommissions = [5]', "two readings"),
        ('name = "a"\nbets = ["lucky-6"]\npays = [5]', "choose one with row"),
        (f'name = "a"\nbets = "all"\ndecks = {list(range(1, 400))}', "25,000"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_plans(refused, save, tmp_path, line, cause):
    assert cause in refused("publish --out out", save("plan.toml", f"[[tables]]\n{line}"))
    assert len(contents(tmp_path)) == 1


@pytest.mark.parametrize(
    ("plan", "complaint"),
    [
        ('formats = "json"\ntables.a.row = 1', "row does nothing"),
        ('formats = "json"\ntables.a.across = "pays"', "none are given"),
        ('formats = "json"\ntables.a.across = ["decks", "bets"]', "only the first"),
        ('formats = "json"\ncalculator = "ez"\ntables.a = {}', "add html"),
        ('formats = "json"\nunchecked = "xlsx"\ntables.a = {}', "xlsx is unchecked"),
        ('formats = "json"\ntables.a.columns = ["pays", "ev"]', "columns names pays"),
        ('formats = "json"\ntables.a.group = "Mine"', "group does nothing"),
        ('formats = "csv"\ntables.a.note = "A draft"', "a: A draft"),
        ('formats = "csv"\ndigits = 2\ntables.a = {}', "unrounded"),
    ],
)
def test_a_key_that_does_nothing_is_named(run, save, plan, complaint):
    assert complaint in run("publish", save("plan.toml", plan)).err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--check --force", "keep one"),
        ("--out ''", "empty"),
        ("plan.toml --decks 6", "give one or the other"),
        ("--meter 5", "meter"),
        ("--rebate-on losses", "rebate"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(refused, options, cause):
    assert cause in refused(f"publish {options}")


@pytest.mark.parametrize("options", ["plain.toml --digits 2", "rounded.toml"])
def test_digits_reach_the_page_of_each_game(run, save, tmp_path, options):
    save("plain.toml", 'formats = "html"\ntables.a = {}')
    save("rounded.toml", 'formats = "html"\ndigits = 2\ntables.a = {}')
    run(f"publish --out out {options}")
    assert ">14.36%<" in (tmp_path / "out/site/game.punto-banco.html").read_text("utf-8")


def test_a_plan_of_csv_alone_prints_the_notes_that_csv_cannot_hold(own, tmp_path):
    plan = {"formats": "csv", "tables": [{"name": "a", "games": str(own.parent / "game.toml")}]}
    assert "fee of 10%" in " ".join(exact.publish(plan, tmp_path).notes)


def test_a_game_file_given_as_a_plan_is_sent_to_the_math_sheet(refused, save):
    assert "--game" in refused("publish", save("nine.toml", 'extends = "punto-banco"'))


def test_the_citation_is_of_this_version():
    assert f"\nversion: {exact.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")


def test_with_no_plan_the_built_in_one_is_followed(run, built_in):
    result = run("publish --check --format json --out", built_in)
    assert (result.status, result.json["differences"]) == (0, [])
    assert "edges-by-decks.md" in result.json["files"]


def test_latex_needs_no_package_for_any_character(tmp_path):
    label = "".join(map(chr, range(0x20, 0x180)))
    odds = exact.odds(bet=exact.Bet("all-of-latin", [exact.Row("tie", 8, label)]), detail=True)
    document = f"\\documentclass{{article}}\\begin{{document}}{exact.render(odds, 'latex')}"
    (tmp_path / "a.tex").write_text(document + "\\end{document}", encoding="utf-8")
    command = [program("pdflatex"), "-halt-on-error", "-interaction=batchmode", "a.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode == 0
