"""The dealer's batches, against a dealer that takes one card at a time."""

import random

import pytest

import exact
from exact.rules.dealer import Dealer
from tests import twin


def one_card_at_a_time(order, cut, burn, extra_coup, printed=()):
    """Each coup of one shoe: where it starts, and both hands."""
    left = [twin.DECK[card] for card in reversed(order)]
    for _ in range(min(left.pop().rank, 10) if burn == "turned" else burn):
        left.pop()
    extra_coups = int(extra_coup)
    while len(left) > cut or extra_coups:
        extra_coups -= len(left) <= cut
        yield len(order) - len(left), *twin.play(left.pop, player=printed)


def batch_as_coups(dealer, dealt, printed=()):
    cards = {slot: column.tolist() for slot, column in dealer.slot_cards(dealt).items()}

    def hand(slots, at):
        held = (cards[slot][at] for slot in slots if slot in cards)
        return tuple(twin.DECK[card] for card in held if card >= 0)

    return [
        (shoe, start, (*printed, *hand((0, 1, 2), at)), hand((3, 4, 5), at))
        for at, (shoe, start) in enumerate(zip(dealt.shoe, dealt.start, strict=True))
    ]


@pytest.mark.parametrize("seed", range(40))
def test_a_batch_is_dealt_as_one_card_at_a_time_would_deal_it(seed):
    rng = random.Random(seed)
    decks, extra_coup = rng.choice([1, 1, 1, 2, 3, 8, "inf"]), rng.random() < 0.4
    least = 11 if extra_coup else 5
    cut = rng.choice([least, least, least + 1, rng.randint(least, 40)])
    burn = rng.choice([0, 1, "turned", rng.randint(0, 51 - cut), 51 - cut])
    game, printed = rng.choice(
        [("punto-banco", ()), ("punto-banco", ()), ("7-up", twin.cards("7S"))]
    )
    dealer = Dealer.of(exact.load_game(game), decks, cut, burn, seed, extra_coup)
    dealt = dealer.deal(rng.randrange(3), shoes=6 if decks in (8, "inf") else 30)
    assert batch_as_coups(dealer, dealt, printed) == [
        (shoe, *coup)
        for shoe, order in enumerate(dealt.cards.tolist())
        for coup in one_card_at_a_time(order, cut, burn, extra_coup, printed)
    ]


def test_a_coup_that_takes_the_last_card_ends_its_shoe():
    dealer = Dealer.of(exact.load_game(), 1, 5, 1, 1)
    dealt = dealer.deal(0)
    ends = dealt.start + 4 + dealt.player_drew + dealt.banker_drew
    assert (ends == 52).any()
    assert set(dealt.start[dealt.firsts]) == {1}


def test_the_deepest_cut_deals_a_log_that_verifies(run):
    assert len(run("deal --cut 5 --seed 1 --hands 3").out.splitlines()) == 4
    assert exact.verify(exact.deal(3000, cut=5, burn=1)).findings == []


def test_a_game_that_takes_no_card_is_refused():
    printed = {"player_1": "7", "player_2": "K", "banker_1": "6", "banker_2": "K"}
    with pytest.raises(exact.InputError, match="nothing to deal"):
        exact.deal(1, exact.load_game().vary(printed=printed))
