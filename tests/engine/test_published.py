"""Figures from Wizard of Odds, Eliot Jacobson and 58 Pa. Code 631b.9.

The one-deck counts and the lettered Dragon Bonus tables come from an independent enumeration.
"""

from fractions import Fraction

import pytest

import exact
from tests import twin

COUNTS = {
    8: (4998398275503360, 2292252566437888, 2230518282592256, 475627426473216),
    6: (878869206895680, 403095751234560, 392220492728832, 83552962932288),
    1: (14658134400, 6737232640, 6548674432, 1372227328),
    "inf": (13**6, 2212744, 2153464, 460601),
}
EDGES = {
    8: ("1.0579", "1.2351", "14.3596"),
    6: ("1.06", "1.24", "14.44"),
    1: ("1.01", "1.29", "15.75"),
    "inf": ("1.064", "1.228", "14.117"),
}
_SIDE_BETS = """
    either-pair -0.1371 tiger-pair -0.1612 perfect-pair -0.1303 perfect-pair-double -0.066235
    colour-match -0.137635 rabbit-player -0.080730 rabbit-banker -0.093064 lucky-match -0.0888699
    dragon-bonus-player -0.0265167 dragon-bonus-banker -0.0937307
    dragon-bonus-player-b -0.045529 dragon-bonus-banker-b -0.104688
    dragon-bonus-player-c -0.025809 dragon-bonus-banker-c -0.090696
    dragon-bonus-player-d -0.025823 dragon-bonus-banker-d -0.088473
    dragon-bonus-player-e -0.024996 dragon-bonus-banker-e -0.085305
    dragon-7 -0.0761133 panda-8 -0.1018763 ox-6 -0.1033756 kill -0.1375590 lucky-6 -0.1668357
    lucky-6-23 -0.1169847 super-6 -0.2997717 small-tiger -0.1433255 big-tiger -0.1525332
    tiger-tie -0.3073541 lucky-7 -0.1829609 super-lucky-7 -0.1483427 heavenly-9 -0.0931054
    tie-0 -0.1245265 tie-7 -0.0638988 small -0.0528288 big -0.0434575
    banker-natural-8 -0.0546803 banker-natural-9 -0.0509731
    player-natural-8 -0.0546803 player-natural-9 -0.0509731
    quik -0.0815504 any-8-over-6 -0.2178874 bad-beat -0.0845847 3-giving-8 -0.0868227
"""
SIDE_BETS = dict(zip(*[iter(_SIDE_BETS.split())] * 2, strict=True))


def rounds_to(number, printed):
    return round(number, len(printed.partition(".")[2])) == Fraction(printed)


def value_of(bet, decks=8, game=None):
    return next(iter(exact.odds(exact.Shoe.from_decks(decks), game, bet=bet).bets.values()))


def test_each_cell_of_the_tableau_follows_the_rule_book():
    tableau, book = exact.load_game().tableau, twin.STANDARD
    assert tableau.naturals == {total for total in range(10) if book.ends(total, 0)}
    assert tableau.player_draws == {total for total in range(10) if book.player_draws(total)}
    for total in range(10):
        assert (total in tableau.banker_draws_if_player_stood) == book.banker_draws(total, None, 6)
        against = {third for third in range(10) if book.banker_draws(total, third, 0)}
        assert tableau.banker_draws[total] == against


@pytest.mark.parametrize("decks", COUNTS)
def test_counts_and_edges(decks):
    odds = exact.odds(exact.Shoe.from_decks(decks))
    assert (odds.deals, *odds.counts.values()) == COUNTS[decks]
    for bet, printed in zip(odds.bets.values(), EDGES[decks], strict=True):
        assert rounds_to(100 * bet.house_edge, printed)


def test_other_measures_on_eight_decks():
    banker, player, tie = exact.odds().bets.values()
    assert banker.ev == Fraction(-114753351728, 10847218479825)
    assert [round(bet.standard_deviation, 2) for bet in (banker, player, tie)] == [0.93, 0.95, 2.64]
    assert rounds_to(100 * banker.house_edge_resolved, "1.17")
    assert rounds_to(100 * player.house_edge_resolved, "1.36")
    deals, banker_wins, player_wins, ties = COUNTS[8]
    assert banker.true_odds == Fraction(player_wins, banker_wins)
    assert tie.hit_rate == Fraction(ties, deals)
    assert tie.return_to_player == Fraction(9 * ties, deals)
    assert rounds_to(100 * value_of("tie", game=exact.load_game(tie_pays=9)).house_edge, "4.84")


@pytest.mark.parametrize("bet", SIDE_BETS)
def test_side_bet(bet):
    assert rounds_to(value_of(bet).ev, SIDE_BETS[bet])


def test_pairs():
    assert value_of("player-pair").ev == value_of("banker-pair").ev == Fraction(-43, 415)


@pytest.mark.parametrize(
    ("game", "decks", "bet", "ev"),
    [
        ("no-commission", 8, "banker", "-0.0145810"),
        ("punto-2000", 6, "banco", "-0.014548"),
        ("ez", 8, "banker", "-0.0101830"),
        ("dai-bacc", 8, "banker", "-0.0101830"),
        ("7-up", 6, "punto", "-0.026049"),
        ("7-up", 8, "player", "-0.02593"),
        ("7-up", 8, "banker", "-0.02579"),
        ("baccarat", 6, "small", "-0.0527"),
        ("baccarat", 6, "big", "-0.0435"),
    ],
)
def test_variant(game, decks, bet, ev):
    assert rounds_to(value_of(bet, decks, game).ev, ev)


def test_seven_up_counts():
    odds = exact.odds(game="7-up")
    assert odds.deals == 2862766146240
    assert odds.counts["banker"] == 1174211488512
    assert odds.counts["tie"] == 308245281984


def test_each_game_has_its_side_bets():
    assert {name: list(game.bets)[3:] for name, game in exact.games().items()} == {
        "punto-banco": [],
        "no-commission": [],
        "7-up": [],
        "fabulous-4": [],
        "two-to-one": [],
        "power-98": ["player-pair", "banker-pair"],
        "ez": ["dragon-7", "panda-8"],
        "dai-bacc": ["dragon-7", "ox-6", "kill"],
        "tiger": ["lucky-6", "small-tiger", "big-tiger", "tiger-tie", "tiger-pair"],
    }


def test_aliases():
    aliases = {"Fortune 7": "dragon-7", "tiger-7": "dragon-7", "golden-8": "panda-8"}
    for alias, name in (aliases | {"tiger-6": "lucky-6", "ÉGALITÉ": "tie"}).items():
        assert value_of(alias).bet.name == name
