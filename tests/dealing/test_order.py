"""`deal --order` and `deal --every-stack`."""

import random
from itertools import islice

import pytest

import exact
from tests import twin
from tests.dealing.test_dealer import one_card_at_a_time


@pytest.mark.parametrize(
    ("decks", "cut", "burn", "extra_coup"),
    [(8, 14, 0, False), (1, 5, 1, False), (2, 16, "turned", True)],
)
def test_a_given_order_is_dealt_as_the_twin_deals_it(decks, cut, burn, extra_coup, save):
    order = random.Random(decks).sample(list(range(52)) * decks, 52 * decks)
    path = save("shoe.txt", "\ufeff" + "\r\n".join(twin.name(twin.DECK[it]) for it in order))
    hands = exact.deal(order=path, decks=decks, cut=cut, burn=burn, extra_coup=extra_coup)

    def names(cards):
        return [*map(twin.name, cards), None][:3]

    assert [list(hand.values())[2:] for hand in hands] == [
        [
            *names(player),
            *names(banker),
            *map(twin.total, (player, banker)),
            twin.winner(player, banker),
        ]
        for _, player, banker in one_card_at_a_time(order, cut, burn, extra_coup)
    ]


def test_cards_are_written_as_far_as_they_were_given(run, save):
    result = run("deal --cut 5 --order", save("few.txt", "# 2 rows\n10, 0; king of hearts\n5 9♣ 2"))
    assert result.out.splitlines()[1:] == ["1,1,T,KH,9C,0,5,,9,5,player"]


@pytest.mark.parametrize(
    ("cards", "options", "words"),
    [
        ("AS 2 3 4 5 6 AS", "--decks 1 --cut 5", "AS comes 2 times"),
        ("K K KS KH KD 2 3", "--decks 1 --cut 5", "--decks 2"),
        ("0 " * 16 + "K", "--decks 1", "ten-valued card comes 17 times"),
        ("A 2 3\n4 Z 6", "", "line 2: unknown card 'Z'"),
        ("A 2 3", "", "at least 6"),
        ("", "", "at least 6"),
        ("A 2 3 4 5 6 7", "", "--cut 5"),
        ("A 2 3 4 5 6 7", "--cut 5 --hands 2", "--hands"),
        ("A 2 3 4 5 6 7", "--cut 5 --seed 2", "leave out --seed"),
        ("A 2 3 4 5 6 7", "--stacks", "leave out --order"),
    ],
)
def test_a_bad_order_is_refused(cards, options, words, refused, save):
    assert words in refused(f"deal {options} --order", save("shoe.txt", cards))


def test_every_stack_counts_up_from_its_last_card():
    stacks = [it["stack"] for it in islice(exact.deal(every_stack=True), 13**4 + 1)]
    assert stacks[:2] == ["AS AH AD AC AS AH", "AS AH AD AC AS 2H"]
    assert stacks[-2:] == ["AS AH KD KC KS KH", "AS 2H AD AC AS AH"]


def test_every_stack_takes_no_other_option(refused):
    assert "leave out --hands" in refused("deal --every-stack --hands 5")
    with pytest.warns(exact.InputWarning, match="the same for every game"):
        exact.deal(game="7-up", every_stack=True)
