"""Plans with tables of betting systems and streaks."""

import json

import pytest

import exact
from tests.long_run.twin_systems import NAMED, Bettor


def published(tmp_path, **table):
    exact.publish({"formats": "json", "tables": [{"name": "a", **table}]}, tmp_path)
    return rows_by_label(tmp_path)


def rows_by_label(folder):
    tables = json.loads((folder / "a.json").read_bytes())["tables"]
    return [
        {row[0]: dict(zip(it["columns"], row, strict=True)) for row in it["rows"]} for it in tables
    ]


def test_systems_give_the_published_martingale(tmp_path):
    on_player, _, rules = published(tmp_path, kind="systems")
    martingale = on_player["martingale"]
    assert (martingale["Ruin"], martingale["Mean wagered"]) == ("0.633414", "4015.05")
    assert {row["House keeps"] for row in on_player.values()} == {"0.012351"}
    assert list(rules) == list(on_player)


def test_a_system_file_is_found_beside_the_plan(tmp_path, save):
    (tmp_path / "plans").mkdir()
    save("plans/mine.toml", exact.system_file("fibonacci").replace('"fibonacci"', '"mine"'))
    keys = 'kind = "systems"\nsystems = "mine.toml"\nbets = "player"\nstake = 1\nbankroll = 9'
    save("plans/plan.toml", f'formats = "json"\ndigits = 6\n[tables.a]\n{keys}\nhands = 6')
    exact.publish(tmp_path / "plans/plan.toml")
    mine = rows_by_label(tmp_path / "plans")[0]["mine"]
    twin = Bettor(NAMED["fibonacci"], "player", 9).figures(6)
    assert float(mine["Mean wagered"]) == pytest.approx(twin["mean_wagered"], abs=1e-6)


def test_a_goal_and_a_table_limit_reach_every_system(tmp_path):
    options = {"bets": "player", "hands": 3, "goal": 1010, "table_max": 10}
    rows = published(tmp_path, kind="systems", **options)[0]
    # Cut to the base stake, every system is flat.
    assert len({(row["Goal"], row["Mean wagered"]) for row in rows.values()}) == 1


def test_a_stop_loss_gives_the_reference_figures(tmp_path):
    options = {"bankroll": 500, "goal": 800, "stop_loss": 300, "hands": 100}
    rows = published(tmp_path, kind="systems", systems="fibonacci", bets="banker", **options)[0]
    assert (rows["fibonacci"]["Stop-loss"], rows["fibonacci"]["Ruin"]) == ("0.269210", "0.033424")


def test_streaks_give_the_published_figures(tmp_path):
    chances, _, second = published(tmp_path, kind="streaks")
    assert chances["6"]["Banker"] == "0.453297"
    assert list(second) == ["off the top", "after Banker", "after Player", "after Tie"]


def test_a_tie_that_breaks_a_run_makes_it_rarer(tmp_path):
    chances = published(tmp_path, kind="streaks", ties="break")[0]
    assert float(chances["6"]["Banker"]) < 0.453297


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ('kind = "systems"\nsystems = ["martingal"]', "'martingale'"),
        ('kind = "systems"\nbankroll = -5', "bankroll"),
        ('kind = "systems"\nbets = "tie"', "table_max"),
        ('kind = "streaks"\nties = "ignore"', "break"),
    ],
)
def test_bad_keys_are_refused_as_the_plan_spells_them(refused, save, keys, says):
    message = refused("publish", save("plan.toml", f'formats = "json"\n[tables.a]\n{keys}'))
    assert says in message
    assert "--" not in message
