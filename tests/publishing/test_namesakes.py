"""No two rows of a published table have one name."""

import json
import re

import pytest

import exact
from tests.long_run.twin_systems import NAMED, Bettor


def published(save, keys, formats='["json", "markdown"]'):
    return exact.publish(save("plan.toml", f"formats = {formats}\n[tables.a]\n{keys}")).out


def rows_of(folder):
    return json.loads((folder / "a.json").read_bytes())["tables"][0]["rows"]


def labels_for_readers(folder):
    table = re.search(r"^\|:-.*\n((?:\|.*\n)+)", (folder / "a.md").read_text("utf-8"), re.MULTILINE)
    return [line.split("|")[1].strip() for line in table[1].splitlines()]


PLAY = 'kind = "systems"\nbets = "player"\nstake = 1\nbankroll = 9\nhands = 6\ndigits = 6\n'


def test_two_system_files_of_one_name_are_told_apart_by_their_paths(save):
    save("a/mine.toml", "stakes = [1]")
    save("b/mine.toml", 'stakes = [1, 2]\ncontinues = "doubling"\non_win = "restart"\non_loss = 1')
    folder = published(save, PLAY + 'systems = ["a/mine.toml", "b/mine.toml"]')
    names = ["mine (a/mine.toml)", "mine (b/mine.toml)"]
    assert [row[0] for row in rows_of(folder)] == labels_for_readers(folder) == names
    ruin = Bettor(NAMED["martingale"], "player", 9).figures(6)["ruin"]
    assert [float(row[1]) for row in rows_of(folder)] == [0, pytest.approx(ruin, abs=1e-8)]


def test_an_edited_copy_of_a_built_in_system_is_told_from_it(save):
    text = exact.system_file("paroli").replace("[1, 2, 4]", "[1, 2]")
    save("short.toml", text.replace('"paroli"', '"short"'))
    folder = published(save, PLAY + 'systems = ["paroli", "short.toml"]')
    assert [row[0] for row in rows_of(folder)] == ["paroli", "short"]
    assert labels_for_readers(folder) == ["Paroli", "Paroli (short.toml)"]


def test_a_full_path_is_not_published(save):
    files = [str(save(f"{at}/mine.toml", f"stakes = [{at}]")) for at in (1, 2)]
    folder = published(save, PLAY + f"systems = {json.dumps(files)}")
    assert labels_for_readers(folder) == ["mine (1)", "mine (2)"]


def test_two_games_of_one_label_are_told_apart(save):
    save("mine.toml", 'name = "mine"\nlabel = "EZ"')
    folder = published(save, 'games = ["ez", "mine.toml"]\nbets = "banker"')
    assert labels_for_readers(folder) == ["EZ", "EZ (mine.toml)"]


def test_games_of_one_name_in_two_tables_have_pages_with_different_titles(save):
    save("a/house.toml", "decks = 6")
    save("b/house.toml", "decks = 4")
    folder = published(save, 'games = "a/house.toml"\n[tables.b]\ngames = "b/house.toml"', '"html"')
    front = (folder / "site/index.html").read_text("utf-8")
    assert ">house (a/house.toml)<" in front
    assert ">house (b/house.toml)<" in front


@pytest.mark.parametrize(
    "keys",
    [
        'decks = [8, "8"]',
        'games = ["ez", "EZ"]',
        'commissions = [0.05, "5%"]',
        'kind = "risk"\nhands = [10, "10"]',
        'kind = "returns"\ndecks = [6, 6]',
        'kind = "systems"\nhands = 2\nsystems = ["flat", "Flat"]',
    ],
)
def test_a_value_given_twice_is_published_once(save, keys):
    folder = published(save, f'bets = "banker"\n{keys}', '["json", "csv"]')
    tables = json.loads((folder / "a.json").read_bytes())["tables"]
    names = [(table["title"], row[0]) for table in tables for row in table["rows"]]
    assert len(names) == len(set(names))
    lines = (folder / "a.tidy.csv").read_text("utf-8").splitlines()
    assert len(lines) == len(set(lines))
