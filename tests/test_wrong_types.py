"""A Python value of the wrong type gets an InputError that says what to give."""

import inspect
from contextlib import suppress

import numpy as np
import pytest

import exact

ONE_DECK = [16, 4, 4, 4, 4, 4, 4, 4, 4, 4]
STANDARD = exact.load_game()
# Each call, with arguments that it accepts.
CALLS = {
    exact.odds: {},
    exact.solve: {},
    exact.compare: {"games": ["ez", "tiger"]},
    exact.formula: {"bet": "player-pair"},
    exact.peek: {"see": 1, "bet": "tie"},
    exact.risk: {"wager": "tie=1"},
    exact.streaks: {"hands": 3, "decks": "inf"},
    exact.system_file: {"name": "flat"},
    exact.removal: {"bet": "tie", "tags": "8=1,9=-1"},
    exact.count: {"bet": "tie", "tags": "8=1,9=-1", "trigger": 1, "shoes": 2},
    exact.scan: {"source": [ONE_DECK]},
    exact.outcome_counts: {"shoes": [ONE_DECK]},
    exact.deal: {"hands": 2},
    exact.stacks: {},
    exact.load_game: {"source": "ez"},
    exact.load_shoe: {"source": ONE_DECK},
    exact.game_file: {},
    exact.render: {"result": STANDARD},
    exact.Game: {"name": "mine", "tableau": STANDARD.tableau},
    exact.Bet: {"name": "mine", "rows": [("tie", 8)]},
    exact.Row: {"when": "tie", "pays": 8},
    exact.Rebate: {"rate": "1%"},
    exact.Multipliers: {"cards": [1], "values": [2]},
    exact.Shoe: {"counts": ONE_DECK},
}
KEYWORDS = [
    (call, keyword)
    for call in CALLS
    for keyword, parameter in inspect.signature(call).parameters.items()
    if parameter.kind is not parameter.VAR_POSITIONAL
]


def finished(call, **arguments):
    result = call(**CALLS[call] | arguments)
    return list(result) if call is exact.scan else result


@pytest.mark.parametrize(("call", "keyword"), KEYWORDS, ids=lambda it: getattr(it, "__name__", it))
def test_each_keyword_refuses_an_object_and_survives_other_types(call, keyword):
    for value in (3.5, ["ez", "tiger"], {"x": 1}, np.arange(3) / 7):
        with suppress(exact.InputError):
            finished(call, **{keyword: value})
    with pytest.raises(exact.InputError, match="; "):
        finished(call, **{keyword: object()})


def test_several_games():
    with pytest.raises(exact.InputError, match="of type list; give one game"):
        exact.odds(game=["ez", "tiger"])


def test_text_is_no_switch():
    with pytest.raises(exact.InputError, match="give stacks=True or stacks=False"):
        exact.deal(stacks="no")


def test_a_name_is_no_bet():
    with pytest.raises(exact.InputError, match="give each bet as a Bet"):
        STANDARD.with_bets("dragon-7")


def test_only_odds_are_rendered_with_a_stake():
    with pytest.raises(exact.InputError, match="stake= changes nothing"):
        exact.render(exact.solve(), stake=100)


def test_a_scan_takes_its_bets_from_an_iterator():
    assert list(next(exact.scan([ONE_DECK], iter(["tie"]))).ev) == ["tie"]


@pytest.mark.parametrize("keyword", ["plan", "out", "check", "force", "progress"])
def test_publishing(keyword, tmp_path):
    arguments = {"plan": {"tables": [{"name": "edges"}]}, "out": tmp_path, keyword: 3.5}
    with pytest.raises(exact.InputError, match=r"3\.5"):
        exact.publish(**arguments)
