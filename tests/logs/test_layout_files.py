"""A layout as a value and as a file, and --save-layout."""

import dataclasses
import pickle
import sys
from pathlib import Path

import pytest

import exact
from exact.logs import guess, templates
from tests.logs.forms import FORMS
from tests.logs.runs import FAIR, FAULTS, FAULTY, SENTENCE, counts, on_banker, printed
from tests.simulator import as_csv

EVERY_KIND_OF_KEY = """
table = "hands"
ignore = ["guesses"]
separator = "tab"
headings = [1, 2]
lines = ["Game {coup}: {winner}", 'say "{}"']
no_ties = true
stake = "2.5"

[columns]
winner = ["result", "outcome"]
shoe = 1

[codes]
banker = ["banko", "莊"]

[summary]
hands = "Rounds played"

[[wagers]]
on = "tie"
stake = 4

[[parts]]
table = "bets"
joins = "hands"
"""


def test_a_layout_goes_to_toml_and_back():
    layout = exact.Layout.from_toml(EVERY_KIND_OF_KEY)
    assert exact.Layout.from_toml(layout.to_toml()) == layout


def test_a_layout_can_be_pickled_and_hashed():
    layout = exact.Layout.from_toml(EVERY_KIND_OF_KEY)
    assert {pickle.loads(pickle.dumps(layout))} == {layout}


def test_a_layout_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        exact.Layout().table = "hands"


def test_the_tables_of_a_layout_are_frozen_too():
    with pytest.raises(TypeError):
        exact.Layout.from_toml(EVERY_KIND_OF_KEY).columns["winner"] = ("other",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('skip = []\ntabel = "hands"', "line 2: unknown key 'tabel'; did you mean 'table'"),
        ('[columns]\nshoe = 1\nwiner = "result"', "line 3: unknown role 'winer'"),
        ('# a winner\n\nwinner = "result"', "line 3: winner is a role; move it below"),
        ('lines = [\n  "{winner}",\n  "{winer} wins",\n]', "line 3: unknown role 'winer'"),
        ('lines = [\n  "{winner}",\n  "{winner wins",\n]', "line 3: '{winner wins' has a brace"),
        ('\nstarts = "{coup} of {coup}"', "line 2: '{coup} of {coup}' gives coup twice"),
        ('lines = ["{player_card}", "   {banker_card}"]', "match the same lines"),
        ('[codes]\nbanker = "x"\nplayer = "X"', "line 3: 'X' has two meanings"),
        ('[codes]\nhouse = "x"', "line 2: unknown outcome 'house'"),
        ('\norder = "backwards"', "line 2: unknown order 'backwards'"),
        ('no_ties = "yes"', "line 1: 'yes' is not true or false"),
        ("[[wagers]]\nstake = 2", "line 1: a wager needs its stake and its bet"),
        ('\n\nlines = ["a" "b"]', "line 3"),
        ("format = 2", "format"),
    ],
)
def test_a_bad_layout_is_refused_with_its_line(refused, save, text, message):
    assert message in refused("verify --layout", save("l.toml", text), save("log", as_csv(FAIR)))


@pytest.mark.parametrize(
    ("within", "past"),
    [
        (["x" * templates.MAX_TEMPLATE_LENGTH], ["x" * (templates.MAX_TEMPLATE_LENGTH + 1)]),
        (["{}x" * templates.MAX_FIELDS], ["{}x" * (templates.MAX_FIELDS + 1)]),
        (["x"] * templates.MAX_TEMPLATES, ["x"] * (templates.MAX_TEMPLATES + 1)),
    ],
    ids=["characters", "fields", "templates"],
)
def test_the_limits_of_templates(within, past):
    assert exact.Layout.from_keys({"skip": within}).skip == tuple(within)
    with pytest.raises(exact.InputError, match="past the limit"):
        exact.Layout.from_keys({"skip": past})


def test_a_column_that_the_log_lacks_is_refused_with_those_that_it_has(save):
    with pytest.raises(exact.InputError, match=r"'victor'.*the fields are 'x, y'"):
        exact.verify(save("log", "x,y\n1,B\n"), layout={"columns": {"winner": "victor"}})


def test_options_win_over_the_layout(save):
    path = save("log", "left,right\nB,P\nB,P\n")
    result = exact.verify(path, layout={"columns": {"winner": "left"}}, column={"winner": "right"})
    assert result.counts["player"] == 2


@pytest.mark.parametrize("write", FORMS)
@pytest.mark.slow
def test_a_saved_layout_gives_the_same_report(run, save, write):
    path = save("log", write(FAULTY))
    guessed = run("verify --format json --save-layout saved.toml", path)
    assert run("verify --format json --layout saved.toml", path) == guessed


def test_saving_leaves_another_file_as_it_is(refused, save):
    mine = save("mine.toml", "# my own\n")
    assert "it exists" in refused("verify --save-layout mine.toml", save("log", as_csv(FAIR)))
    assert mine.read_text() == "# my own\n"


def test_saving_the_same_layout_again_is_no_fault(run, save):
    path = save("log", as_csv(FAIR))
    run("verify --save-layout saved.toml", path)
    assert run("verify --save-layout saved.toml", path).status == 0


def test_a_refused_log_still_gets_a_draft(refused, save, tmp_path):
    path = save("log", printed("<<{player_total}>> and <<{banker_total}>>", FAIR))
    assert "--layout" in refused("verify --save-layout saved.toml", path)
    assert "<<{?}>> and <<{?}>>" in (tmp_path / "saved.toml").read_text()


def test_a_saved_layout_has_a_comment_on_each_doubt(run, save, tmp_path):
    rows = [{key: it for key, it in row.items() if key != "bet"} for row in on_banker(FAIR)]
    path = save("log", as_csv(rows))
    run("verify --save-layout saved.toml", path)
    assert "# Doubt: 'stake' and 'payout'" in (tmp_path / "saved.toml").read_text()
    assert run("verify --layout saved.toml", path).status == 4


def test_a_draft_passes_no_log_until_it_is_confirmed(run, save, tmp_path):
    path = save("log", printed(SENTENCE, FAIR[:49] + FAIR[50:]))
    run("verify --save-layout saved.toml", path)
    assert run("verify --layout saved.toml", path).status == 4
    save("saved.toml", (tmp_path / "saved.toml").read_text().replace("proposal = true", ""))
    assert run("verify --layout saved.toml", path).status == 0


SAVED = {
    "printed": "Welcome\n" + printed(SENTENCE, FAIR),
    "table": "My run\n" + as_csv(on_banker(FAIR)),
    "summary": "Banker: 45860\nPlayer: 44625\nTie: 9515\n",
}


@pytest.mark.parametrize("kind", SAVED)
def test_no_guesser_runs_with_a_saved_layout(save, tmp_path, kind):
    path, files = save("log", SAVED[kind]), set()
    guessed = exact.verify(path, save_layout=tmp_path / "saved.toml")
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        result = exact.verify(path, layout=tmp_path / "saved.toml")
    finally:
        sys.setprofile(None)
    folders = {Path(file).parent for file in files}
    assert Path(templates.__file__).parent in folders
    assert Path(guess.__file__).parent not in folders
    assert (result.verdict, result.counts) == ("consistent", guessed.counts)


@pytest.mark.parametrize("kind", SAVED)
def test_a_saved_layout_lists_a_line_that_is_new(save, tmp_path, kind):
    exact.verify(save("log", SAVED[kind]), save_layout=tmp_path / "saved.toml")
    path = save("log", SAVED[kind] + "dropped 3 hands\n")
    result = exact.verify(path, layout=tmp_path / "saved.toml")
    assert "'dropped " in exact.render(result, "json")


def test_files_of_different_forms_share_one_saved_layout(run, save):
    paths = save("a.csv", as_csv(FAULTY[:100])), save("b.txt", printed(SENTENCE, FAULTY[100:]))
    run("verify --save-layout saved.toml", *paths)
    report = run("verify --format json --layout saved.toml", *paths).json
    assert report["counts"] == counts(FAULTY)
    assert report["faulty_hands"] == FAULTS


def test_files_of_one_name_keep_their_own_parts(run, save, tmp_path, monkeypatch):
    paths = save("a/log.csv", as_csv(FAULTY[:100])), save("b/log.csv", as_csv(FAULTY[100:], ";"))
    run("verify --save-layout saved.toml", *paths)
    assert 'file = "a/log.csv"' in (tmp_path / "saved.toml").read_text()
    monkeypatch.chdir("b")
    report = run("verify --format json --layout ../saved.toml log.csv ../a/log.csv").json
    assert (report["counts"], report["faulty_hands"]) == (counts(FAULTY), FAULTS)


def test_a_file_that_two_parts_fit_equally_is_refused(save):
    parts = [{"file": "a/log.csv", "separator": ","}, {"file": "b/log.csv", "separator": ";"}]
    with pytest.raises(exact.InputError, match="both fit"):
        exact.verify(save("c/log.csv", as_csv(FAIR)), layout={"parts": parts})


@pytest.mark.parametrize(
    ("keys", "lack"),
    [
        ({"columns": {"winner": 3}}, "has no `form`"),
        ({"form": "table", "separator": ",", "headings": [1]}, "names no winner"),
        (
            {"form": "table", "separator": ",", "headings": [1], "columns": {"player_total": 1}},
            "names no winner",
        ),
    ],
)
def test_a_complete_layout_that_is_not_is_refused_with_a_working_remedy(save, keys, lack):
    log = save("log.csv", "player_total,banker_total,winner\n3,7,banker\n9,1,player\n")
    with pytest.raises(exact.InputError, match=f"{lack}.*delete `complete = true`"):
        exact.verify(log, layout=keys | {"complete": True})
    assert exact.verify(log, layout=keys).hands == 2
