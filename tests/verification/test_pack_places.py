"""A shuffle that is off by one is caught, however the new shoe was built."""

from itertools import product

import numpy as np
import pytest

import exact
from exact.verification.checks import pack_places
from tests import twin

ALPHA = 1e-4  # about this test's share of the 1%
DECKS, RANKS, SUITS = range(8), range(13), (2, 0, 3, 1)
ACE_HIGH = (*range(1, 13), 0)
NEW_SHOES = {
    "by rank": [4 * rank + suit for _, rank, suit in product(DECKS, RANKS, range(4))],
    "by rank, ace high": [4 * rank + suit for _, rank, suit in product(DECKS, ACE_HIGH, SUITS)],
    "by suit": [4 * rank + suit for _, suit, rank in product(DECKS, SUITS, RANKS)],
    "by suit, ace high": [4 * rank + suit for _, suit, rank in product(DECKS, SUITS, ACE_HIGH)],
    "copies together": [4 * rank + suit for suit, rank, _ in product(SUITS, RANKS, DECKS)],
    "ranks together": [4 * rank + suit for rank, _, suit in product(ACE_HIGH, DECKS, SUITS)],
}


def shuffled(new_shoe, shoes, is_off_by_one, seed=0):
    """Fisher and Yates's shuffle of many shoes at once, a row a shoe."""
    rng, rows = np.random.default_rng(seed), np.arange(shoes)
    cards = np.tile(new_shoe, (shoes, 1))
    for at in range(len(new_shoe) - 1, 0, -1):
        other = rng.integers(at if is_off_by_one else at + 1, size=shoes)
        cards[rows, at], cards[rows, other] = cards[rows, other], cards[rows, at]
    return cards


def p_value(cards, burn=0, width=52):
    dealt = cards[:, burn:-14] // (52 // width)
    places = np.tile(np.arange(dealt.shape[1]), len(dealt))
    return pack_places.p_value(dealt.ravel(), places, cards.shape[1] // 52, width, 0.001)


@pytest.mark.parametrize("name", NEW_SHOES)
@pytest.mark.parametrize(("way", "burn"), [(1, 0), (-1, 5)], ids=["from the top", "from the end"])
def test_an_index_off_by_one_is_caught_in_any_usual_shoe(name, way, burn):
    assert p_value(shuffled(NEW_SHOES[name], 1000, True)[:, ::way], burn) < ALPHA


@pytest.mark.parametrize("name", ["by rank, ace high", "by suit"])
@pytest.mark.parametrize(("way", "burn"), [(1, 0), (-1, 5)], ids=["from the top", "from the end"])
def test_swapping_with_any_card_is_caught(name, way, burn):
    rng, rows, cards = (
        np.random.default_rng(0),
        np.arange(1500),
        np.tile(NEW_SHOES[name], (1500, 1)),
    )
    for at in range(416):
        other = rng.integers(416, size=len(rows))
        cards[rows, at], cards[rows, other] = cards[rows, other], cards[rows, at]
    assert p_value(cards[:, ::way], burn) < ALPHA


def test_ranks_alone_show_it_in_a_longer_log():
    assert p_value(shuffled(NEW_SHOES["by rank"], 6000, True), width=13) < ALPHA


def test_one_deck_shows_it_in_any_order_at_all():
    odd_order = np.random.default_rng(1).permutation(52)
    assert p_value(shuffled(odd_order, 1500, True)) < ALPHA


@pytest.mark.parametrize(("decks", "width"), [(1, 52), (1, 13), (8, 52), (8, 13)])
def test_a_fair_shuffle_is_seldom_odd(decks, width):
    new_shoe = NEW_SHOES["by rank"][: 52 * decks]
    found = [p_value(shuffled(new_shoe, 300, False, seed), width=width) for seed in range(10)]
    assert min(found) > 0.01


@pytest.mark.parametrize("player_first", [False, True])
def test_verify_names_the_cause(player_first):
    by_rank = sorted(twin.DECK, key=lambda card: card.rank)
    log = []
    for shoe, order in enumerate(shuffled(range(52), 400, True).tolist()):
        cards = [by_rank[at] for at in order]
        while len(cards) > 10:
            if player_first:
                cards[-2], cards[-3] = cards[-3], cards[-2]
            player, banker = (" ".join(map(twin.name, it)) for it in twin.play(cards.pop))
            log.append({"shoe": shoe, "player_cards": player, "banker_cards": banker})
    assert "random index" in exact.verify(log, decks=1).cause
