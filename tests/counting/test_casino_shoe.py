"""A turned burn card and an extra coup, against the twin's dealing of the same cards."""

from collections import Counter

import pytest

import exact
from exact.counting.unseen_cards import UnseenCards
from exact.rules.cards import Detail
from exact.rules.dealer import Dealer
from tests import twin

DEALER = Dealer.of(exact.load_game(), 1, 11, "turned", 4, extra_coup=True)


def coups_of(order):
    """Where each coup starts, and the ranks that have been seen by then."""
    cards = [twin.DECK[it] for it in order]
    left, seen = cards[1 + min(cards[0].rank, 10) :], Counter([cards[0].rank])
    while True:
        is_last = len(left) <= DEALER.cut
        yield len(cards) - len(left), seen.copy()
        if is_last:
            return
        player, banker = twin.play(lambda: left.pop(0))
        seen.update(card.rank for card in (*player, *banker))


def test_coups_start_where_the_twin_starts_them():
    dealt = DEALER.deal(0, shoes=50)
    assert dealt.start.tolist() == [start for order in dealt.cards for start, _ in coups_of(order)]


def test_a_counter_sees_the_turned_card_and_no_burnt_one():
    dealt = DEALER.deal(0, shoes=50)
    unseen = UnseenCards.of(DEALER, dealt, Detail.RANK)
    seen = [seen for order in dealt.cards for _, seen in coups_of(order)]
    assert unseen.counts.tolist() == [[4 - it[rank] for rank in range(1, 14)] for it in seen]
    assert unseen.sizes.tolist() == [52 - it.total() for it in seen]


def test_coups_in_a_casinos_shoe(run):
    line = "count --bet tie --trigger 1 --shoes 1500 --burn turned --extra-coup --cut 16"
    found = run(f"{line} --format json").json
    assert found["coups_per_shoe"] == pytest.approx(80.876, abs=3 * found["coups_per_shoe_error"])


def test_a_shallower_cut_is_read_off_with_its_own_extra_coup():
    options = {"bet": "dragon-7", "trigger": 4, "shoes": 50, "extra_coup": True}
    deep, shallow = (exact.count(cut=cut, **options).bets["dragon-7"] for cut in (14, 26))
    assert deep.by_cut[26][0].bet_frequency == pytest.approx(shallow.perfect.bet_frequency)


@pytest.mark.parametrize("burn", [0, 1, "turned"])
def test_a_coup_that_takes_the_last_card_leaves_the_next_shoe_whole(burn):
    """A bet made on every coup has nearly the edge that it has off the top."""
    found = exact.count("player-pair", decks=1, cut=5, burn=burn, trigger=-2000, shoes=4000)
    won = found.bets["player-pair"].tags
    assert won.bet_frequency == 1
    assert won.mean_edge == pytest.approx(12 * 3 / 51 - 1, abs=0.01)


def test_an_extra_coup_needs_room(refused):
    assert "11" in refused("deal --extra-coup --cut 10")
