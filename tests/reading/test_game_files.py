import pickle
import tomllib
import warnings
from fractions import Fraction

import pytest

import exact
from exact.engine.dead_rows import unreachable_rows
from tests.engine.test_published import COUNTS

HOUSE = """name = "house"
extends = "ez"
decks = 6
exclude = ["golden-8"]
include = ["kill"]
[tableau.banker_draws]
6 = [7]
[bets.red]
commission = 0.05
rows = [{ when = "player.first.colour == 'red'", pays = 0.95 }]
"""


def bet_file(when, pays="1"):
    return (
        f'[bets.mine]\nrows = [{{ when = "tie", pays = 2 }}, {{ when = "{when}", pays = {pays} }}]'
    )


def test_a_game_inherits_what_it_leaves_out(save):
    game = exact.load_game(save("house.toml", HOUSE))
    assert list(game.bets) == ["banker", "player", "tie", "dragon-7", "kill", "red"]
    assert game.tableau.banker_draws[5:7] == ({4, 5, 6, 7}, {7})
    assert exact.odds(game=game).bets["red"].ev == (Fraction(19, 20) ** 2 - 1) / 2
    child = exact.load_game(save("child.toml", 'extends = "house.toml"\ndecks = "inf"'))
    assert child.name == "child"
    assert child.decks == "inf"
    assert child.bets == game.bets


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HOUSE.replace("\n", "\r\n"), "utf-8-sig"),
        (HOUSE.replace("\n", "\r"), "utf-16"),
        (HOUSE.upper().replace("HOUSE", "house"), "utf-8"),
        (HOUSE.replace("colour", "Color") + "# égalité", "cp1252"),
    ],
)
def test_files_load_alike(save, text, encoding):
    clean, saved = (save("a.toml", HOUSE), save("b.toml", text, encoding))
    assert [bet.ev for bet in exact.odds(game=clean).bets.values()] == [
        bet.ev for bet in exact.odds(game=saved).bets.values()
    ]


@pytest.mark.parametrize("name", [*exact.games(), "big", "lucky-match", "tie"])
def test_a_printed_game_loads_again_unchanged(run, save, name):
    text = run(f"games {name}").out
    path = save("again.toml", text)
    assert run("games", path).out == text
    if name in exact.games():
        assert exact.load_game(path) == exact.load_game(name)
    else:
        assert exact.load_game(path).bets[name] == exact.bets()[name]


def test_a_game_built_in_python_is_saved_and_pickled_whole():
    bet = exact.Bet('a "b".c', [exact.Row("tie", "-1/3", "\x7f\\\n")], "1/3", aliases=["é"])
    game = exact.Game(
        "mine", exact.load_game().tableau.vary(naturals=[9]), [bet], "inf", {"banker_2": "KH"}
    )
    assert exact.load_game(tomllib.loads(exact.game_file(game))) == game
    assert pickle.loads(pickle.dumps(game)) == game


def test_the_catalogue_is_sound():
    assert not set(exact.games()) & {key for bet in exact.bets().values() for key in bet.keys}
    for game in (exact.load_game({"include": ["all"]}), *exact.games().values()):
        assert all(bet.description for bet in game.bets.values())
        assert not any(unreachable_rows(game, bet) for bet in game.bets.values())


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("banker.totl == 6", "did you mean 'banker.total'"),
        ("player.first.suit == 3", "cannot compare"),
        ("player.first.suit == 'red'", "cannot compare"),
        ("player.first.suit < 'S'", "=="),
        ("player.first.rank == 'K'", "write 13"),
        ("player.pair + 1 == 2", "not a number"),
        ("player.total", "not true or false"),
        ("player.total == 10", "outside 0-9"),
        ("player.total in (1, -1)", "outside 0-9"),
        ("player.total = 1", "not ="),
        ("player.first.suit == “S”", "curly"),
        ("tie # or not", "'#'"),
        ("__import__('os').getcwd()", "not part of"),
        ("(" * 31 + "tie" + ")" * 31, "nesting"),
        ("not " * 200 + "tie", "nesting"),
        ("tie or " * 143 + "tie", "1,000"),
    ],
    ids=lambda value: value[:25],
)
def test_a_mistake_is_named_with_file_bet_and_row(refused, save, when, cause):
    message = refused("odds --game", save("g.toml", bet_file(when)))
    assert "g.toml: bet 'mine': row 2: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deks = 6", "did you mean 'decks'"),
        ("decks = 6\nDecks = 8", "twice"),
        ("name = “x”", "line 1: “ is a curly quote"),
        ("extends = 'g.toml'", "cycle"),
        ("extends = 'gone.toml'", "no such file"),
        ("include = ['dragon7']", "'dragon-7'"),
        ("exclude = ['kill']", "not inherited"),
        ("format = 2\nnew = 1", "format '2'"),
        ("printed = { player_3 = '7' }", "not always dealt"),
        ("[tableau]\nplayer_draws = [10]", "player_draws: '10' is outside 0-9"),
        ("[tableau.banker_draws]\n10 = []", "outside 0-9"),
        (bet_file("tie", "1:2"), 'quotes, as in "1:2"'),
        (bet_file("tie", "-2"), "more than the stake"),
        (bet_file("tie", "nan"), "row 2: pays"),
        (bet_file("tie", "1e999999999"), "row 2: pays"),
        ("[bets.x]\nrows = []", "0 rows"),
        ("#" * 1_000_001, "limit"),
    ],
    ids=lambda value: value[:25],
)
def test_other_mistakes(refused, save, text, cause):
    assert cause in refused("odds --game", save("g.toml", text))


def test_six_suits_are_counted_unless_half_of_all_choices_differ(refused, save):
    places = [f"{h}.{p}" for h in ("player", "banker") for p in ("first", "second", "third")]
    suits = " == ".join(f"{place}.suit" for place in places)
    parity = "true"
    for place in places:
        parity = f"({parity}) == ({place}.suit in ('S', 'H'))"
    assert "too much work" in refused("odds --game", save("g.toml", bet_file(parity)))
    bets = [
        exact.Bet("six", [("cards == 6", 1)]),
        exact.Bet("same", [(suits.replace("suit", "colour"), 1)]),
        exact.Bet("flush", [(suits, 1)]),
    ]
    six, same, flush = exact.odds(exact.Shoe.from_decks("inf"), bet=bets).bets.values()
    assert same.hit_rate == six.hit_rate / 32 == 32 * flush.hit_rate


def test_a_row_that_cannot_be_reached_gets_a_warning(run, save):
    result = run("odds --game", save("g.toml", bet_file("tie and cards == 4")))
    assert result.status == 0
    assert "bet 'mine': row 2 can never be reached" in result.err
    with warnings.catch_warnings(action="error"):
        exact.load_game(save("g.toml", bet_file("most_alike == 6 or margin == 9")))


def test_users_text_stays_text(run, save):
    name = r"=1|<script>%\\input{x}\u001b"
    path = save(
        "g.toml", f'name = "{name}"\n[bets."{name}"]\nrows = [{{ when = "tie", pays = 1 }}]'
    )
    out = {
        kind: run(f"odds --format {kind} --game", path).out
        for kind in ("table", "csv", "markdown", "latex", "html")
    }
    assert not any("\x1b" in text for text in out.values())
    assert ",=1" not in out["csv"]
    assert r"=1\|&lt;script&gt;" in out["markdown"]
    assert r"\%\textbackslash{}input\{x\}" in out["latex"]
    assert "<script>" not in out["html"]


def test_a_bet_with_no_rows_changes_the_inherited_one(save):
    game = exact.load_game(save("g.toml", '[bets.banco]\ncommission = "4%"'))
    banker, player = COUNTS[8][1:3]
    won = Fraction(96, 100) * banker - player
    assert exact.odds(game=game).bets["banco"].ev == won / COUNTS[8][0]


def test_a_bet_with_no_rows_keeps_the_rows_of_the_game_that_is_extended():
    game = exact.load_game({"extends": "ez", "bets": {"banker": {"commission": "1%"}}})
    assert game.bets["banker"].rows == exact.load_game("ez").bets["banker"].rows


def test_a_catalogue_bet_is_changed_once_it_is_included():
    document = {"bets": {"dragon-7": {"fee": "10%"}}}
    with pytest.raises(exact.InputError, match=r'add include = \["dragon-7"\]'):
        exact.load_game(document)
    game = exact.load_game(document | {"include": ["dragon-7"]})
    assert game.bets["dragon-7"].fee == Fraction(1, 10)


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "mine"},
        {"commission": "4%"},
        {"tie_pays": 9},
        {"printed": {"player_1": "7"}},
        {"bets": []},
        {"tableau": exact.load_game().tableau.vary(naturals=[9])},
    ],
    ids=lambda it: next(iter(it)),
)
def test_a_variant_is_not_called_the_standard_game(changes):
    game = exact.load_game().vary(**changes)
    assert game.label == ""
    assert game.description == ""


def test_a_renamed_game_has_no_old_aliases():
    assert exact.load_game().vary(name="mine").aliases == ()


def test_a_variant_keeps_what_is_still_true():
    standard = exact.load_game()
    assert standard.vary(commission="5%") == standard
    assert standard.vary(decks=6).label == "Punto banco"
    assert standard.with_bets(exact.bets()["dragon-7"]).description == standard.description


def test_a_variant_keeps_the_texts_that_it_is_given():
    game = exact.load_game().vary(label="Cheap", description="Takes 4%.", commission="4%")
    assert game.label == "Cheap"
    assert game.description == "Takes 4%."


def test_a_repriced_bet_does_not_tell_of_its_old_pays():
    bet = exact.solve("lucky-6-23", edge="20%").tables[0].bet
    assert bet.label == ""
    assert bet.description == ""
    assert exact.load_game(tie_pays=9).bets["tie"].label == "Tie"
