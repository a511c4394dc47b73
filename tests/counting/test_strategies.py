"""Tags and triggers for each bet, running counts, and bets that are slow to count."""

import pytest

import exact

HOW = "--bet dragon-7 --tags A=1,4=-1,5=-1,6=-1,7=-1,8=2,9=2 --shoes 50"


def test_a_trigger_for_unbalanced_tags_must_say_which_count_it_is(run, refused):
    message = refused(f"count {HOW} --trigger 32")
    for remedy in ("--running", "--true-count"):
        assert remedy in message
        result = run(f"count {HOW} --trigger 32 {remedy}")
        assert (result.status, result.err) == (0, "")


def test_the_best_running_count_is_near_the_published_one(run):
    assert "--running" in run(f"count {HOW}").err
    found = run(f"count {HOW} --running --format json").json
    assert 31 <= int(found["bets"]["dragon-7"]["tags"]["trigger"]) <= 35


@pytest.mark.parametrize(
    ("tags", "trigger"),
    [
        ({"dragon-7": "8=1,4=-1", "panda-8": {9: 1, 5: -1}}, {"dragon-7": 3, "panda-8": "7"}),
        (["Fortune 7: 8:1; 4:-1", "panda-8:0,0,0,0,-1,0,0,0,1,0"], ["panda-8:7", "tiger-7:3"]),
        (["8:1,4:-1", "panda-8:9=1,5=-1"], ["7", "dragon-7:3"]),
    ],
)
def test_each_bet_has_its_own_tags_and_trigger(tags, trigger):
    both = exact.count(["dragon-7", "panda-8"], tags=tags, trigger=trigger, shoes=30).bets
    for name, own, at in (("dragon-7", "8=1,4=-1", 3), ("panda-8", "9=1,5=-1", 7)):
        assert both[name] == exact.count(name, tags=own, trigger=at, shoes=30).bets[name]


def test_a_trigger_is_found_only_for_the_bet_that_has_none():
    found = exact.count(["dragon-7", "panda-8"], trigger="dragon-7:0", shoes=30).bets
    assert found["dragon-7"].trigger == 0
    assert 9 <= found["panda-8"].trigger <= 13  # Jacobson's is 11


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bet tie --trigger dragon-7:4", "dragon-7 is not being counted"),
        ("--bet dragon-7 --tags dragon7x:8=1,4=-1", "dragon-7"),
        ("--bet dragon-7 --trigger dragon-7:4 --trigger tiger-7:5", "two are given for dragon-7"),
        ("--bet tie --bet ox-6 --tags 8=1,4=-1 --tags 9=1,5=-1", "with no bet's name"),
        ("--bet tie --trigger tie:4 --trigger 5", "'5' is not used"),
        ("--bet tie --trigger tie:", "--trigger"),
        ("--running --true-count", "leave out"),
        ("--tags tie:8=1,4=-1 --tags ox-6:8=1 --trigger 3", "the tags for ox-6 add up to 4"),
    ],
)
def test_what_is_refused(refused, options, cause):
    assert cause in refused(f"count {options}")


def test_a_bet_on_suits_shows_its_progress_after_each_shoe():
    calls = []
    exact.count("rabbit-player", decks=1, trigger=1, shoes=3, progress=lambda *it: calls.append(it))
    assert calls == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.slow
def test_all_leaves_out_the_slow_bets_and_says_how_to_count_them():
    game = {"include": ["rabbit-player"]}
    assert "rabbit-player" in exact.count(game=game, decks=1, trigger=1, shoes=2).bets
    skipped = exact.count("all", tags="8=1,4=-1", decks=1, trigger=1, shoes=2).skipped
    assert "name it" in skipped["rabbit-player"]
