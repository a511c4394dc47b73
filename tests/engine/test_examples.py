"""Each row's example coup, dealt again and settled by the twin."""

from collections import Counter

import pytest

import exact
from exact.engine.examples import example_coups
from exact.rules.bet import win_of
from tests import twin
from tests.twin_bets import BETS

GAME = exact.load_game()
A_BET_OF_EACH_KIND = ["banker", "dragon-bonus-player", "lucky-nines", "tiger-pair", "perfect-pair"]


def hands_of(coup):
    """As the twin's cards. A card that is given with no suit may have any."""
    return [
        [twin.Card(card.rank, "SHDC"[card.suit or 0]) for card in hand]
        for hand in (coup.player, coup.banker)
    ]


def examples(rows, decks=8, game=GAME):
    return example_coups(game, exact.Bet("mine", rows), exact.Shoe.from_decks(decks))


@pytest.mark.parametrize("name", A_BET_OF_EACH_KIND)
def test_each_example_pays_what_its_row_does(name):
    bet = exact.bets()[name]
    found = example_coups(GAME, bet, GAME.shoe)
    assert sorted(found) == list(range(len(bet.rows) + 1))
    for row, coup in found.items():
        pay = win_of(bet, row)
        assert BETS[name](*hands_of(coup)) == (pay * (1 - bet.commission) if pay > 0 else pay)


@pytest.mark.parametrize("name", A_BET_OF_EACH_KIND[:3])
def test_each_example_follows_the_tableau(name):
    for coup in example_coups(GAME, exact.bets()[name], GAME.shoe).values():
        player, banker = hands_of(coup)
        cards = iter([player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]])
        assert list(map(list, twin.play(cards.__next__))) == [player, banker]


def test_the_rarest_of_rows_gets_its_example():
    coup = examples([("count(rank == 7 and suit == 'H') == 6", 1000)])[0]
    assert list(map(str, coup.player + coup.banker)) == ["7H"] * 6


def test_an_example_uses_no_more_of_a_card_than_the_shoe_holds():
    coup = examples([("count(rank == 7) >= 4 and player.suited", 1000)], decks=1)[0]
    assert max(Counter(coup.player + coup.banker).values()) == 1


def test_a_row_that_the_shoe_cannot_give_has_none():
    assert sorted(examples([("count(rank == 7) == 5", 1000), ("tie", 8)], decks=1)) == [1, 2]


def test_an_infinite_shoe_has_examples():
    assert sorted(examples([("count(rank == 7) == 6", 1000)], decks="inf")) == [0, 1]


def test_a_printed_card_is_in_every_example():
    found = examples([("tie", 8)], game=exact.load_game("7-up"))
    assert {str(coup.player[0])[0] for coup in found.values()} == {"7"}


def test_an_example_gives_the_roll_that_it_needs():
    game = exact.load_game({"dice": {"luck": {"1": 1, "5": 1}}})
    coup = examples([("banker.total == dice.luck + 4 and banker.natural", 5)], game=game)[0]
    assert coup.dice == {"luck": 5}
    assert twin.total(hands_of(coup)[1]) == 9
