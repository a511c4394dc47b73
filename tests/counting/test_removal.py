"""Effects of removal where suits matter: taking out fewer cards, and showing fewer rows."""

import re

import pytest

import exact
from tests import twin
from tests.twin_bets import BETS


def diamond_first(player, _):
    return 1 if player[0].suit == "D" else -1


@pytest.mark.parametrize(
    ("bet", "net", "cards"),
    [
        ("all-red", BETS["all-red"], "4S 4H 4D 4C 9S 9H 9D 9C"),
        ("perfect-pair", BETS["perfect-pair"], "9S 9S 9H 9H 9D 4D 9C 4C"),
        (exact.Bet("it", [("player.first.suit == 'D'", 1)]), diamond_first, "9S 9H 9D 9C 4S 4H 4D"),
        ("perfect-pair", BETS["perfect-pair"], "TS TS JS JS QS KH 9S"),
        (
            exact.Bet("it", [("player.suited and player.first.picture", 1)]),
            lambda player, _: 1 if player[0].suit == player[1].suit and player[0].rank > 10 else -1,
            "TS JS QS 9S 9H 4H 4S",
        ),
    ],
)
@pytest.mark.slow
def test_only_cards_that_can_swap_share_their_effects(bet, net, cards):
    cards = twin.cards(cards)
    before = twin.mean(twin.every_coup(cards), net)
    expected = {
        twin.name(card): twin.mean(twin.every_coup(cards[:at] + cards[at + 1 :]), net) - before
        for at, card in enumerate(cards)
    }
    [found] = exact.removal(bet, exact.Shoe.from_cards(map(twin.name, cards))).bets.values()
    assert found.effects == expected


def test_a_suit_that_is_printed_on_the_felt_has_its_own_effect():
    game = {"printed": {"player_1": "7H"}, "decks": 1}
    [found] = exact.removal(exact.Bet("it", [("player.suited", 1)]), game=game).bets.values()
    chances = {card: (1 + found.ev + found.effects[card]) / 2 for card in ("2H", "2S")}
    assert (chances["2H"] * 51, chances["2S"] * 51) == (12, 13)


def cards_shown(result):
    return re.findall(r"^(\S.*?) +-?[0-9.]+%", result.out.partition("Effect ")[2], re.M)


def test_alike_cards_share_a_row(run):
    assert cards_shown(run("removal --bet perfect-pair")) == ["any rank"]
    nines = ["A-8 T-K", "9, not diamonds", "9, diamonds"]
    assert cards_shown(run("removal --bet lucky-nines")) == nines


def test_colours_have_a_row_each(run):
    assert cards_shown(run("removal --bet all-red"))[-2:] == ["T-K, black", "T-K, red"]


def test_csv_and_json_keep_every_card(run):
    assert len(run("removal --bet perfect-pair --format json").json["bets"]["perfect-pair"]) == 52
    assert run("removal --bet perfect-pair --format csv").out.count("0.0000%,0,0") == 52


def test_the_report_opens_with_the_best_card_if_there_is_one(run):
    assert run("removal --bet dragon-7").out.startswith("Taking out a card of value 8 helps")
    assert run("removal --bet player-pair").out.startswith("No card helps player-pair")
