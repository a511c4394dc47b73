"""Figures for the felts that casinos offer.

From Wizard of Odds and Eliot Jacobson where they publish them, and else from an enumeration that
was made apart from this product.
"""

import tomllib
from fractions import Fraction

import pytest

import exact
from tests.engine.test_published import rounds_to

GAMES = {
    "power-98": {
        "player": "-0.010996",
        "banker": "-0.0092241",
        "tie": "-0.1118776",
        "player-pair": "-0.0538153",
    },
    "fabulous-4": {"player": "-0.016041", "banker": "-0.015472"},
    "two-to-one": {"player": "-0.0362415", "banker": "-0.0219697"},
    "nepal": {"banker": "-0.0145810"},
    "punto-banco": {
        "five-cards": "-0.0896675",
        "six-cards": "-0.0469380",
        "player-even": "-0.053109",
        "player-odd": "-0.067254",
        "banker-even": "-0.069317",
        "blazing-7s": "-0.0777970",
        "cover-all": "-0.0296643",
        "all-red": "-0.1400216",
        "all-black": "-0.065241",
        "lucky-nines": "-0.082730",
        "lucky-8-player": "-0.061493",
        "lucky-8-banker": "-0.097224",
    },
}
INSURANCE = {
    (5, 2): "0.001185 -0.107027 -0.154193 -0.085786 -0.014426",
    (6, 3): "0.024389 -0.107975 -0.060646 -0.014235 0.033478 0.084397",
    (7, 4): "-0.152035 -0.156852 -0.156814 -0.152294 -0.156882 -0.152312",
}
FIFTHS = dict.fromkeys((1, 2, 3, 4, 5), 1), dict.fromkeys((2, 3, 4, 5, 8), 1)


def multiplier_game(cards, values, pair_pays):
    text = exact.game_file("lightning").replace("pays = 9", f"pays = {pair_pays}")
    return exact.load_game(
        tomllib.loads(text) | {"multipliers": {"cards": cards, "values": values}}
    )


@pytest.mark.parametrize("game", GAMES)
def test_games_and_bets(game):
    values = exact.odds(game=game, bet=list(GAMES[game])).bets
    assert [name for name, ev in GAMES[game].items() if not rounds_to(values[name].ev, ev)] == []


def test_dragon_dragon():
    value = exact.odds(bet="dragon-dragon", meter=0).bets["dragon-dragon"]
    assert value.counts[:5] == (
        5872124160,
        351070863360,
        616417689600,
        12273961559040,
        32896683048960,
    )
    assert rounds_to(value.return_to_player, "0.318146")
    assert exact.solve("dragon-dragon").value == Fraction(4437732680895, 53358347)


@pytest.mark.parametrize(("banker", "pays"), INSURANCE)
def test_insurance(banker, pays):
    for player, ev in enumerate(INSURANCE[banker, pays].split()):
        offered = f"player.opening == {player} and banker.opening == {banker}"
        bet = exact.Bet("insurance", [("player.wins", pays), ("tie", "push")], offered=offered)
        assert rounds_to(exact.odds(bet=bet).bets["insurance"].ev, ev)


@pytest.mark.parametrize(
    ("cards", "values", "pair_pays", "returns"),
    [
        ({8: 1}, {2: 0.9379, 3: 0.0621}, 10, "98.89 98.7 92.8 92.53"),
        ({8: 1}, {2: 4, 3: 1}, 10, "101.3419669 101.1326456 101.1457039 96.3835432"),
        (*FIFTHS, 9, "103.4853389 103.1675835 115.6228923 97.2717022"),
    ],
)
def test_multiplier_games(cards, values, pair_pays, returns):
    found = exact.odds(game=multiplier_game(cards, values, pair_pays)).bets
    for name, percent in zip(
        ("player", "banker", "tie", "player-pair"), returns.split(), strict=True
    ):
        assert rounds_to(100 * found[name].return_to_player, percent)


def test_rebates():
    evens = {
        "stakes": "1.057906",
        "resolved": "1.169158",
        "wins-and-losses": "1.199556",
        "losses": "2.370675",
    }
    for basis, percent in evens.items():
        assert rounds_to(100 * exact.solve("banker", "rebate", rebate_on=basis).value, percent)
    values = exact.odds(rebate="1.25%", rebate_on="losses").bets
    assert rounds_to(100 * values["banker"].house_edge, "0.500098")
    assert rounds_to(100 * values["player"].house_edge, "0.661835")


@pytest.mark.parametrize(("stake", "percent"), [(3, "2.5866"), (7, "2.0406"), (12, "1.6312")])
def test_rounding_to_the_chip(run, stake, percent):
    assert f"{percent}%" in run(f"odds --stake {stake} --round-to 0.25").out
