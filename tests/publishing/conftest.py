import os
import shutil
import tomllib
from pathlib import Path

import pytest

import exact

ROOT = Path(__file__).parents[2]
NASTY = r"=1+1|<script>alert(1)</script> 5% \input{x} $a_b$ [c] 莊"
GAME = f"""name = '{NASTY}'
[bets.'{NASTY}']
rows = [{{ when = "tie", pays = 9, label = '{NASTY}' }}]
[bets.insurance]
offered = "player.opening == 5 and banker.opening > dice.luck"
fee = "10%"
rebate = {{ rate = "1%", on = "losses" }}
rows = [{{ when = "player.wins", pays = 3 }}, {{ when = "tie", pays = "push" }}]
[dice]
luck = {{ 0 = 1, 5 = 2 }}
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


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def program(name):
    if not (path := shutil.which(name)) and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert path, f"CI must install {name}"
    return path


@pytest.fixture(scope="session")
def built_in(tmp_path_factory):
    plan = tomllib.loads((ROOT / "exact/catalogue/plan.toml").read_text(encoding="utf-8"))
    return exact.publish(plan, tmp_path_factory.mktemp("tables")).out


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "game.toml").write_text(GAME, encoding="utf-8")
    (folder / "plan.toml").write_text(PLAN, encoding="utf-8")
    return exact.publish(folder / "plan.toml", folder / "out").out
