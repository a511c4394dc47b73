"""Properties, and both sides of each integer-width boundary."""

import random
from fractions import Fraction
from math import perm

import numpy as np
import pytest

import exact
from exact.engine.polynomial import exact_type
from exact.engine.stacking import Recipe, shortest_rows
from tests import twin

# The largest shoes whose six-card deals are below 2**53 and 2**63.
LAST_FLOAT, LAST_INT64 = 458, 1450


def lopsided(size):
    """Nearly all deals tie, so that one count comes close to the bound."""
    return [size - 3, 0, 0, 1, 0, 0, 1, 1, 0, 0]


def test_the_boundaries_are_where_we_think():
    assert perm(LAST_FLOAT, 6) < 2**53 < perm(LAST_FLOAT + 1, 6)
    assert perm(LAST_INT64, 6) < 2**63 < perm(LAST_INT64 + 1, 6)


SIZES = [
    4,
    5,
    6,
    7,
    LAST_FLOAT,
    LAST_FLOAT + 1,
    470,
    700,
    LAST_INT64,
    LAST_INT64 + 1,
    1470,
    52 * 10**7,
]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("copies", [1, 2, 30])
def test_counts_are_exact_at_every_size(size, copies):
    expected = twin.value_counts(lopsided(size))
    counts = exact.outcome_counts(np.array([lopsided(size)] * copies))
    assert counts.tolist() == [expected] * copies
    assert counts.dtype == (np.int64 if size <= LAST_INT64 else object)
    assert all(type(count) is int for count in counts.tolist()[0])
    assert list(exact.odds(lopsided(size)).counts.values())[:3] == expected


@pytest.mark.parametrize("copies", [1, 30])
def test_one_batch_may_mix_sizes(copies):
    counts = exact.outcome_counts([lopsided(size) for size in SIZES] * copies).tolist()
    assert counts == [twin.value_counts(lopsided(size)) for size in SIZES] * copies
    assert {type(count) for row in counts for count in row} == {int}


@pytest.mark.parametrize("count", [255, 256])
def test_both_sides_of_the_table_of_powers(count):
    assert exact.outcome_counts([lopsided(count + 3)]).tolist() == [
        twin.value_counts(lopsided(count + 3))
    ]


@pytest.mark.parametrize("size", [LAST_INT64, LAST_INT64 + 1, 1550, 52 * 10**7])
def test_both_sides_of_int64_for_a_bet_on_ranks(size):
    """Tens alone always make a six-card coup, so one row takes every deal."""
    shoe = exact.Shoe.from_counts({"K": size})
    assert exact.odds(shoe, bet="lucky-match").bets["lucky-match"].counts[0] == perm(size, 6)


def test_the_type_steps_up_just_where_the_proof_says():
    types = [exact_type(deals) for deals in (2**53 - 1, 2**53, 2**63 - 1, 2**63)]
    assert types == [np.float64, np.int64, np.int64, object]


def test_counts_that_float64_cannot_hold():
    counts = [131, 0, 127, 0, 123, 119, 0, 115, 111, 0]
    expected = twin.value_counts(counts)
    assert any(int(float(count)) != count for count in expected)
    assert exact.outcome_counts([counts] * 25).tolist() == [expected] * 25


@pytest.mark.slow
def test_a_huge_shoe_of_every_value():
    counts = [random.Random(value).randrange(10**7) for value in range(10)]
    assert exact.outcome_counts([counts] * 25).tolist()[-1] == twin.value_counts(counts)


@pytest.mark.parametrize("decks", [8, 9, 27, 28, 5000, 10**7])
def test_ranks_and_suits_are_exact_at_every_size(decks):
    """Three cards' chances by hand, which the product finds among six."""
    bet = exact.Bet("six", [("cards == 6 and most_alike == 6", 1), ("player.pair", 1)])
    odds = exact.odds(exact.Shoe.from_decks(decks), bet=[bet, "colour-match"])
    size = 52 * decks
    assert odds.bets["six"].hit_rate == Fraction(4 * decks - 1, size - 1)
    assert odds.bets["colour-match"].hit_rate == Fraction(2 * perm(size // 2, 4), perm(size, 4))
    one_rank = [[twin.Card(rank, "S")] * 6 for rank in range(1, 14)]
    long = sum(sum(map(len, twin.play(iter(cards).__next__))) == 6 for cards in one_rank)
    assert odds.bets["six"].counts[0] == long * perm(4 * decks, 6)


def test_the_infinite_shoe_puts_cards_back():
    odds = exact.odds(exact.Shoe.from_decks("inf"), bet=["player-pair", "perfect-pair"])
    assert odds.bets["player-pair"].hit_rate == Fraction(1, 13)
    assert odds.bets["perfect-pair"].hit_rate == 1 - Fraction(51, 52) ** 2


@pytest.mark.parametrize("seed", range(5))
def test_one_unseen_card_changes_nothing_on_average(seed):
    rng = random.Random(seed)
    shoe = exact.Shoe(tuple(rng.randrange(1, 10 ** rng.randint(1, 4)) for _ in range(13)))
    bets = ["banker", "dragon-7", "either-pair"]
    before = exact.odds(shoe, bet=bets)
    after = [exact.odds(shoe.remove(rank), bet=bets) for rank in "A23456789TJQK"]
    assert before.banker + before.player + before.tie == 1
    for bet in bets:
        weighted = zip(shoe.counts, after, strict=True)
        assert sum(n * odds.bets[bet].ev for n, odds in weighted) == shoe.size * before.bets[bet].ev


@pytest.mark.parametrize("game", ["punto-banco", "7-up"])
def test_batch_equals_single_on_any_number_of_threads(game):
    shoes = np.random.default_rng(1).integers(1, 40, (20_000, 10), dtype=np.uint8)
    counts = exact.outcome_counts(shoes, game, workers=1)
    assert (counts == exact.outcome_counts(shoes, game, workers=3)).all()
    for row in [*range(0, 20_000, 499), 19_999]:
        single = exact.odds(exact.Shoe.from_values(shoes[row]), game)
        assert counts[row].tolist() == list(single.counts.values())


def test_no_shoes_have_no_counts():
    assert exact.outcome_counts(np.empty((0, 10), int)).shape == (0, 3)


@pytest.mark.parametrize("count", [-1, 1.5, float("nan"), float("inf"), 2**62, 10**30, "x", None])
def test_a_bad_count_is_refused_by_its_row(count):
    with pytest.raises(exact.InputError, match=r"shoes\[1\]"):
        exact.outcome_counts([[4] * 10, [count] + [4] * 9])


@pytest.mark.parametrize(
    "shoes", [[[1] * 9], [[1] * 10, [1]], 5, [[3] + [0] * 9], [[-1] + [4] * 9]]
)
def test_what_is_no_batch_of_shoes_is_refused(shoes):
    with pytest.raises(exact.InputError):
        exact.outcome_counts(shoes)


@pytest.mark.parametrize("terms", [(1, 2, 4, 7), (2, 3, 1, 6), (2**61, 2**61 - 3, 9, 1)])
def test_three_events_are_recovered_from_one_and_a_difference(terms):
    events = np.array([[1, 1, 1, 0], [1, 1, 0, 0], [0, 0, 0, 1]])
    (rows, apart), values = shortest_rows(events), np.array(terms, dtype=object)
    assert np.count_nonzero(rows) == 2
    expected = list(events @ values)
    assert Recipe((0, 1), apart).counts(list(rows @ values), sum(expected)) == expected
