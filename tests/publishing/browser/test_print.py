"""Each page of the site as Chromium prints it."""

import re
import subprocess
from collections import Counter
from itertools import pairwise

import pytest

import exact
from tests.publishing.conftest import program

# In one worker, so that the tables are published once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("published")]

# Marks too small to move anything, by which the printed text shows what fell on each sheet.
MARKS = """
h1::before, h2::before, section > .lead::before, section > .terms::before { content: "@T"; }
thead tr:last-child th:first-child::before { content: "@H"; }
tbody td:first-child::before { content: "@r"; }
.note::before, footer p::before { content: "@n"; }
figure::before, pre::before { content: "@F"; position: absolute; }
::before { font-size: 1px; }
"""


def printed_sheets(page, file, **paper):
    page.goto(file.as_uri())
    page.add_style_tag(content=MARKS)
    command = [program("pdftotext"), "-layout", "-", "-"]
    pdf = page.pdf(**paper)
    text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    return text.split("\f")[:-1]


def faults_of(sheets):
    """T is a title or its opening, H headings, r a row, n a note, and F a chart or a listing."""
    marks = ["".join(re.findall("@([THrnF])", sheet)) for sheet in sheets]
    for number, (above, below) in enumerate(pairwise(marks), 1):
        if below.startswith("r"):
            yield f"sheet {number + 1} has no headings"
        if below.startswith("n"):
            yield f"sheet {number + 1} starts with a note"
        if above.endswith(("T", "H")):
            yield f"sheet {number} ends with a heading"
        if below.startswith("H") and (above.endswith("Hr") or not below.startswith("Hrr")):
            yield f"one row is stranded between sheets {number} and {number + 1}"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_headings_repeat_nothing_is_stranded_and_each_sheet_has_the_version(page, built_in, paper):
    faults = []
    for file in sorted((built_in / "site").glob("*.html")):
        sheets = printed_sheets(page, file, format=paper)
        assert all(f"exact-baccarat {exact.__version__}" in sheet for sheet in sheets)
        if file.stem not in ("index", "calculator"):
            faults += [f"{file.name}: {fault}" for fault in faults_of(sheets)]
    assert faults == []


@pytest.mark.parametrize("game", exact.games())
def test_each_games_math_sheet_prints_whole(page, tmp_path, game):
    file = exact.publish(game=game, out=tmp_path).out / "math-sheet.html"
    for paper in ("A4", "Letter"):
        sheets = printed_sheets(page, file, format=paper)
        assert list(faults_of(sheets)) == [], paper
        assert all(f"exact-baccarat {exact.__version__}" in sheet for sheet in sheets)
        # A figure that ran off the paper, or broke across lines, would be missing here.
        figures = " ".join(page.locator("td.figure").all_text_contents()).split()
        assert Counter(figures) - Counter(" ".join(sheets).split()) == Counter(), paper
        assert "".join(sheets).count("@r") == page.locator("tbody tr").count()


def test_a_long_table_takes_several_sheets_and_loses_no_row(page, built_in):
    sheets = printed_sheets(page, built_in / "site/opening-totals.html", format="A4")
    assert len(sheets) > 1
    assert "".join(sheets).count("@r") == 100


def test_headings_that_sort_are_repeated_too(page, built_in):
    sheets = printed_sheets(page, built_in / "site/side-bets-by-decks.html", format="Letter")
    assert len(sheets) > 1
    assert all("infinite" in sheet.lower().partition("@r")[0] for sheet in sheets)


@pytest.mark.parametrize("name", ["streaks", "side-bets"])
def test_nothing_is_stranded_wherever_the_sheets_happen_to_end(page, built_in, name):
    for height in range(200, 300, 5):
        sheets = printed_sheets(
            page, built_in / f"site/{name}.html", width="210mm", height=f"{height}mm"
        )
        assert list(faults_of(sheets)) == [], height
