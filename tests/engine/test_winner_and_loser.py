"""`winner.` and `loser.` in conditions, against a brute force that deals real cards."""

import random
from collections import Counter
from functools import partial

import pytest

import exact
from exact.engine.decision_trees import decision_tree
from exact.engine.examples import example_coups
from tests import twin
from tests.engine.test_decision_trees import event_of, played
from tests.twin import total


def ranks(hand):
    return [card.rank for card in hand]


# Each condition, and the same test of the winning and the losing hand.
TESTS = {
    "winner.total == 9": lambda won, lost: total(won) == 9,
    "winner.total != 9": lambda won, lost: total(won) != 9,
    "loser.total not in (0, 4)": lambda won, lost: total(lost) not in (0, 4),
    "winner.total - loser.opening > 2": lambda won, lost: total(won) - total(lost[:2]) > 2,
    "1 < loser.total < winner.total - 1": lambda won, lost: 1 < total(lost) < total(won) - 1,
    "winner.natural": lambda won, lost: total(won[:2]) >= 8,
    "loser.pair == false": lambda won, lost: lost[0].rank != lost[1].rank,
    "winner.cards == 3 and loser.suited": lambda won, lost: (
        len(won) == 3 and lost[0].suit == lost[1].suit
    ),
    "winner.flush": lambda won, lost: len({card.suit for card in won}) == 1,
    "loser.most_alike >= 2": lambda won, lost: max(Counter(ranks(lost)).values()) >= 2,
    "winner.third.value != 4": lambda won, lost: len(won) == 3 and twin.value(won[2]) != 4,
    "winner.first.rank > loser.second.rank": lambda won, lost: won[0].rank > lost[1].rank,
    "loser.count(picture) == 0": lambda won, lost: max(ranks(lost)) <= 10,
    "count(rank == winner.first.rank) < 2": lambda won, lost: (
        ranks(won + lost).count(won[0].rank) < 2
    ),
}
CARDS = twin.cards("4S 4H KS 5S 9H 2S KH")


def holds(condition, player, banker):
    lost, won = sorted((player, banker), key=total)
    return total(won) != total(lost) and TESTS[condition](won, lost)


@pytest.fixture(scope="module")
def coups():
    return twin.every_coup(CARDS)


@pytest.mark.parametrize("condition", TESTS)
def test_its_chance_is_that_of_a_brute_force(coups, condition):
    bets = [exact.Bet("it", [(condition, 1)]), exact.Bet("not", [(f"not ({condition})", 1)])]
    values = exact.odds(exact.Shoe.from_cards(map(twin.name, CARDS)), bet=bets).bets
    chance = twin.mean(coups, lambda *hands: holds(condition, *hands))
    assert 0 < chance < 1
    assert (values["it"].hit_rate, values["not"].hit_rate) == (chance, 1 - chance)


def test_it_gives_the_published_value_of_a_natural_9_over_a_natural_8():
    bet = exact.Bet("mine", [("winner.opening == 9 and loser.opening == 8", 50)])
    assert round(float(exact.odds(bet=bet).bets["mine"].ev), 7) == -0.0845847


@pytest.mark.parametrize("condition", ["winner.total == 9", "winner.third.value != 4"])
def test_the_examples_on_a_sheet_are_settled_by_it(condition):
    bet, game = exact.Bet("it", [(condition, 1)]), exact.load_game()
    found = example_coups(game, bet, game.shoe)
    assert [holds(condition, found[row].player, found[row].banker) for row in (0, 1)] == [
        True,
        False,
    ]


@pytest.mark.parametrize("is_right", [True, False])
def test_verify_checks_payouts_by_it(run, save, is_right):
    condition = "winner.first.rank > loser.second.rank"
    save("game.toml", f'[bets.high]\nrows = [{{ when = "{condition}", pays = 1 }}]\n')
    lines, rng = ["player_cards,banker_cards,bet,stake,payout"], random.Random(1)
    for _ in range(3000):
        player, banker = hands = twin.play(partial(rng.choice, twin.DECK))
        wins = holds(condition, *hands) if is_right else banker[0].rank > player[1].rank
        cards = ",".join(" ".join(map(twin.name, hand)) for hand in hands)
        lines.append(f"{cards},high,1,{1 if wins else -1}")
    result = run("verify --game game.toml --decks inf", save("log.csv", "\n".join(lines)))
    assert result.status == (0 if is_right else 3), result.out + result.err


@pytest.mark.parametrize("condition", ["winner.total == 9", "winner.third.value != 4"])
def test_the_calculators_trees_are_settled_by_it(condition):
    bet, rng = exact.Bet("it", [(condition, 1)]), random.Random(2)
    tree = decision_tree(exact.load_game().tableau, bet.which_row.terms)
    for _ in range(500):
        cards = rng.choices(twin.DECK, k=6)
        assert event_of(tree, cards) == (0 if holds(condition, *played(cards)) else 1, 0)


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("winner.totl == 9", "did you mean 'winner.total'"),
        ("looser.total == 9", "did you mean 'loser.total'"),
        ("winner == banker", "like winner.total .* write banker.wins or player.wins"),
        ("total == 9", "one of player.total, banker.total, winner.total, loser.total"),
        ("natural", "one of player.natural, banker.natural, winner.natural, loser.natural"),
        ("winner.margin > 3", "write it without 'winner.'"),
        ("banker.loses", "after 'banker.' use wins, total"),
        ("winer.frist.rank == 1", "did you mean 'winner.first.rank'"),
        ("count(rnak == 9) > 0", "did you mean 'rank'"),
        ("winner.total == 8 or 9", r"margin in \(8, 9\)"),
        ("winner.total", "'winner.total' is a number"),
        ("loser.total == 10", "loser.total is always within 0-9"),
        ("winner.count == 1", r"winner.count\(rank == 9\)"),
    ],
)
def test_a_slip_is_named_in_the_users_own_words(condition, message):
    with pytest.raises(exact.InputError, match=message):
        exact.Row(condition, 1)
