import csv
import html
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import exact
from tests import twin
from tests.engine.test_published import COUNTS, rounds_to

ROOT = Path(__file__).parents[2]
NASTY = r"=1+1|<script>alert(1)</script> 5% \input{x} $a_b$ [c] 莊"
GAME = f"""name = '{NASTY}'
[bets.'{NASTY}']
rows = [{{ when = "tie", pays = 9, label = '{NASTY}' }}]
"""
PLAN = f"""title = '{NASTY}'
[[tables]]
name = "edges"
title = '{NASTY}'
games = ["game.toml"]
decks = [1, 8]
columns = ["house_edge", "combinations"]
digits = 20
[[tables]]
name = "sheet"
kind = "sheet"
games = "game.toml"
"""
SMALL = 'formats = ["markdown", "csv"]\n[[tables]]\nname = "edges"\ndecks = [1, 8]\n'


def program(name):
    if not (path := shutil.which(name)) and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert path, f"CI must install {name}"
    return path


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="module")
def built_in(tmp_path_factory):
    plan = tomllib.loads((ROOT / "exact/catalogue/plan.toml").read_text(encoding="utf-8"))
    return exact.publish(plan, tmp_path_factory.mktemp("tables")).out


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "game.toml").write_text(GAME, encoding="utf-8")
    (folder / "plan.toml").write_text(PLAN, encoding="utf-8")
    return exact.publish(folder / "plan.toml", folder / "out").out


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
    assert (cells[NASTY], cells["2292252566437888"], cells[6737232640]) == ("s", "s", "n")
    with (own / "sheet.csv").open(encoding="utf-8") as file:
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
            assert (page.parent / link).is_file()


DRIVER = """<script>
const seen = [];
const look = () => seen.push(byId("problem").textContent ||
  [...document.querySelectorAll("tbody tr")].map((row) =>
    [...row.cells].map((cell) => cell.textContent)));
look();
for (const value of [0, 0, 5, 9]) byId("take-" + value).click();
byId("undo").click();
look();
for (const shoe of SHOES) {
  shoe.forEach((count, value) => {
    byId("count-" + value).value = count;
    byId("count-" + value).dispatchEvent(new Event("input"));
  });
  look();
}
document.title = JSON.stringify(seen);
</script>"""


def test_the_calculator_agrees_with_the_library(own, tmp_path):
    shoes = [
        [2, 1, 0, 0, 0, 0, 0, 0, 1, 0],
        [1, 1, 1, 1, 0, 0, 1, 0, 0, 0],
        [10**7 + n for n in range(10)],
    ]
    driver = DRIVER.replace("SHOES", json.dumps([*shoes, [1, 1, 1] + [0] * 7, ["1.5"] + [9] * 9]))
    page = tmp_path / "calculator.html"
    page.write_text(
        (own / "site/calculator.html").read_text("utf-8").replace("</body>", driver), "utf-8"
    )
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        program("chromium"),
        *flags.split(),
        f"--user-data-dir={tmp_path}/profile",
        page.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=90).stdout.decode()
    *seen, too_few, not_whole = json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1]))

    full = exact.Shoe.from_decks(8)
    for shoe, rows in zip([full, full.remove("K K 5"), *shoes], seen, strict=True):
        odds = exact.odds(shoe, own.parent / "game.toml")
        expected = {
            name.title(): odds.probability(name)
            for name, count in odds.counts.items()
            if count or name != "unfinished"
        }
        expected |= {name: value.house_edge for name, value in odds.bets.items()}
        assert {name: Fraction(exactly) for name, _, exactly in rows} == expected
        assert all(rounds_to(100 * expected[name], shown[:-1]) for name, shown, _ in rows)
    assert Fraction(seen[3][0][2]) * 120 == twin.value_counts(shoes[1])[0]
    assert "4 to" in too_few
    assert "whole number" in not_whole


def test_check_writes_nothing_and_shows_what_differs(run, save, tmp_path):
    save("tables/plan.toml", SMALL)
    assert run("publish --check").status == 3
    assert len(contents(tmp_path)) == 1
    assert run("publish").status == run("publish --check").status == 0
    table = tmp_path / "tables/edges.md"
    table.write_text(table.read_text().replace("1.0579", "1.0597"))
    before, result = contents(tmp_path), run("publish --check")
    assert (result.status, contents(tmp_path)) == (3, before)
    assert all(text in result.out for text in ("edges.md", "1.0579", "1.0597"))


def test_other_files_are_left_alone(run, refused, save, tmp_path):
    save("out/README.md", "mine")
    assert "not written by" in refused("publish --out out", save("plan.toml", SMALL))
    (tmp_path / "out/README.md").rename(tmp_path / "out/mine.md")
    run("publish plan.toml --out out")
    assert (
        "edges.md" in run("publish --out out", save("plan.toml", SMALL.replace("edges", "new"))).err
    )
    assert {"mine.md", "edges.md", "new.md"} <= set(map(str, contents(tmp_path / "out")))


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_run_leaves_earlier_tables_whole(run, save, tmp_path, monkeypatch, failure):
    run("publish --out out", save("plan.toml", SMALL))
    save("plan.toml", SMALL.replace("[1, 8]", "[2]"))
    before, write = contents(tmp_path), Path.write_bytes

    def failing(path, data):
        write(path, data[:5])
        if b"section" in data:
            raise failure

    monkeypatch.setattr(Path, "write_bytes", failing)
    assert run("publish plan.toml --out out").status in (2, 130)
    assert contents(tmp_path) == before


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
        ('name = "a"\nbets = ["lucky-6"]\npays = [5]', "row"),
        (f'name = "a"\nbets = "all"\ndecks = {list(range(1, 400))}', "20,000"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_plans(refused, save, tmp_path, line, cause):
    assert cause in refused("publish --out out", save("plan.toml", f"[[tables]]\n{line}"))
    assert len(contents(tmp_path)) == 1


def test_a_link_cannot_lead_outside(refused, save, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/site").symlink_to(save("elsewhere/x", "").parent)
    assert "outside" in refused(
        "publish --out out", save("plan.toml", SMALL.replace("csv", "html"))
    )


def test_what_a_killed_run_wrote_aside_is_cleared(run, save, tmp_path):
    save("plan.toml", SMALL)
    save(".publishing-x1/0", "half a file")
    save(".publishing-notes/mine.txt", "not ours")
    assert run("publish plan.toml").status == 0
    assert [path.name for path in tmp_path.glob(".publishing-*")] == [".publishing-notes"]


def test_with_no_plan_the_built_in_one_is_followed(run, built_in):
    result = run("publish --check --format json --out", built_in)
    assert (result.status, result.json["differences"]) == (0, [])
    assert "edges-by-decks.md" in result.json["files"]


def test_latex_needs_no_package_for_any_character(tmp_path):
    label = "".join(map(chr, range(0x20, 0x180)))
    odds = exact.odds(bets=exact.Bet("all-of-latin", [exact.Row("tie", 8, label)]), detail=True)
    document = f"\\documentclass{{article}}\\begin{{document}}{exact.render(odds, 'latex')}"
    (tmp_path / "a.tex").write_text(document + "\\end{document}", encoding="utf-8")
    command = [program("pdflatex"), "-halt-on-error", "-interaction=batchmode", "a.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode == 0
