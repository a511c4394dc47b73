"""Programs and files made for the first release keep working."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import exact
from tests.released.interface import interface

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "interface.json").read_text(encoding="utf-8"))
EDGES = json.loads((HERE / "format-1/edges.json").read_text(encoding="utf-8"))


def test_no_name_is_lost(tmp_path):
    now = interface(tmp_path)
    lost = {what: set(RELEASED[what]) - set(now[what]) for what in RELEASED if "flags" not in what}
    assert {what: names for what, names in lost.items() if names} == {}


@pytest.mark.parametrize("what", [what for what in RELEASED if "flags" in what])
def test_every_flag_is_still_taken(run, what):
    for flag in RELEASED[what]:
        assert run(f"{what.split()[-1]} {flag} 1 --help").status == 0, flag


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
    assert exact.publish(folder / "plan.toml").notes == []
    assert tables().items() >= before.items()
    assert exact.publish(folder / "plan.toml", check=True).differences == []
