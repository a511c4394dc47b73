"""Files stored with an earlier release open whole."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import exact
from tests.long_run.twin_systems import NAMED, Bettor
from tests.publishing.conftest import contents

HERE = Path(__file__).parent
EDGES = json.loads((HERE / "format-1/edges.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("file", EDGES)
def test_stored_games_and_shoes_give_the_same_edges(file):
    kind = "game" if file.startswith("game") else "shoe"
    values = exact.odds(**{kind: HERE / "format-1" / file}).bets
    assert {name: value.house_edge for name, value in values.items()} == {
        name: Fraction(edge) for name, edge in EDGES[file].items()
    }


def test_a_published_folder_is_published_again_with_the_same_figures(tmp_path):
    folder = shutil.copytree(HERE / "format-1", tmp_path / "stored") / "published"

    def tables():
        pages = {path.name: json.loads(path.read_bytes()) for path in folder.glob("*.json")}
        return {
            (name, number, at, column): cell
            for name, page in pages.items()
            for number, table in enumerate(page["tables"])
            for at, row in enumerate(table["rows"])
            for column, cell in zip(table["columns"], row, strict=True)
        }

    before = tables()
    assert before
    exact.publish(folder / "plan.toml", force=True)
    assert tables().items() >= before.items()
    assert exact.publish(folder / "plan.toml", check=True).differences == []


@pytest.fixture(params=["format-1/published", "published-0.1"])
def edited(request, tmp_path):
    """A folder with no hashes, in which somebody has changed a file."""
    folder = shutil.copytree(HERE, tmp_path / "stored") / request.param
    with (folder / "edges.json").open("a", encoding="utf-8") as file:
        file.write("my own note")
    return folder


def test_a_folder_with_no_hashes_is_left_as_it_is(edited):
    before = contents(edited)
    with pytest.raises(exact.InputError, match=r"edges\.json.*version 0\.1.*force=True"):
        exact.publish(edited / "plan.toml")
    assert contents(edited) == before


def test_a_folder_with_no_hashes_loses_nothing_by_force(edited):
    before = contents(edited)
    del before[Path(".published")]
    exact.publish(edited / "plan.toml", force=True)
    assert set(before.values()) <= set(contents(edited).values())


def test_force_is_needed_only_once(edited):
    exact.publish(edited / "plan.toml", force=True)
    exact.publish(edited / "plan.toml", digits=2)
    assert "to 2 places" in (edited / "edges.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("printed", {"banker": 0, "player": 1, "tie": 1}),
        ("table", {"banker": 1, "player": 1, "tie": 0}),
    ],
)
def test_stored_layouts_read_their_logs(name, counts):
    folder = HERE / "format-1/layouts"
    result = exact.verify(folder / f"{name}.txt", layout=folder / f"{name}.toml")
    assert result.counts == counts
    assert result.findings == []
    assert result.doubts == []


def test_a_stored_system_plays_as_it_did():
    result = exact.risk("player=1", 6, bankroll=9, system=HERE / "format-1/system.toml")
    twin = Bettor(NAMED["fibonacci"], "player", 9, side="follow")
    assert result.mean_wagered == pytest.approx(twin.figures(6)["mean_wagered"])


THIRTY_HANDS = {"banker": 13, "player": 14, "tie": 3}  # as tests/twin.py dealt them


@pytest.mark.parametrize(
    ("log", "counts", "verdict"),
    [
        ("table.csv", THIRTY_HANDS, "inconclusive"),
        ("printed.txt", THIRTY_HANDS, "inconclusive"),
        ("nested.jsonl", THIRTY_HANDS, "inconclusive"),
        ("summary.txt", {"banker": 45860, "player": 44625, "tie": 9515}, "consistent"),
    ],
)
def test_layouts_saved_by_0_2_give_the_same_verdicts(log, counts, verdict):
    path = HERE / "0.2.0/layouts" / log
    result = exact.verify(path, layout=path.with_suffix(".toml"))
    assert (result.counts, result.verdict) == (counts, verdict)
    assert result.findings == []
    assert result.doubts == []


@pytest.mark.parametrize(
    ("log", "right", "wrong"),
    [
        ("table.csv", ";banker;10;9,5", ";banker;10;10"),
        ("printed.txt", "Banker wins", "Player wins"),
        ("nested.jsonl", '"winner": "banker"', '"winner": "tie"'),
        ("summary.txt", "45860\nPlayer wins: 44625", "43860\nPlayer wins: 46625"),
    ],
)
def test_layouts_saved_by_0_2_still_show_a_fault(save, log, right, wrong):
    path = HERE / "0.2.0/layouts" / log
    faulty = save(log, path.read_text(encoding="utf-8").replace(right, wrong, 1))
    assert exact.verify(faulty, layout=path.with_suffix(".toml")).verdict == "inconsistent"


def test_a_system_printed_by_0_2_plays_as_it_did():
    result = exact.risk("player=10", 200, bankroll=1000, system=HERE / "0.2.0/system.toml")
    assert result.ruin == pytest.approx(0.3584264, abs=5e-8)  # a separate Markov chain's figure


def test_a_folder_published_by_0_2_is_published_again_with_no_force(tmp_path):
    folder = shutil.copytree(HERE / "0.2.0", tmp_path / "stored") / "published"

    def rows(name):
        page = json.loads((folder / f"{name}.json").read_bytes())
        return [set(row) for row in page["tables"][0]["rows"]]

    before = {name: rows(name) for name in ("edges", "systems")}
    exact.publish(folder / "plan.toml")
    for name, old_rows in before.items():
        assert all(old <= new for old, new in zip(old_rows, rows(name), strict=True))
    assert exact.publish(folder / "plan.toml", check=True).differences == []
