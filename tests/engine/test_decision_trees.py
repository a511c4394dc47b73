"""Each path through a decision tree, against the twin's dealing of the same cards."""

import random

import pytest

import exact
from exact.engine.decision_trees import decision_tree
from exact.engine.tallies import OUTCOME
from tests import twin

TABLEAU = exact.load_game().tableau


def event_of(tree, cards):
    """`cards` are Player's two, Banker's two, and up to two more."""
    kinds, node = tree.levels[0].shape[1], 0
    branches = [min(card.rank, kinds) - 1 for card in cards] + [kinds] * (6 - len(cards))
    for level, branch in zip(tree.levels, branches, strict=True):
        node = level[node, branch]
    return tree.events[node]


def played(cards):
    """Both hands, or None if the cards run out."""
    try:
        return twin.play(iter(cards[4:]).__next__, player=cards[:2], banker=cards[2:4])
    except StopIteration:
        return None


@pytest.mark.parametrize("size", [4, 5, 6])
def test_the_winner_or_that_the_cards_ran_out(size):
    tree, rng = decision_tree(TABLEAU, OUTCOME.terms), random.Random(size)
    for _ in range(500):
        cards = rng.choices(twin.DECK, k=size)
        outcome, ran_out = event_of(tree, cards)
        assert ran_out == (played(cards) is None)
        assert ran_out or ["banker", "player", "tie"][outcome] == twin.winner(*played(cards))


def test_a_question_on_ranks_and_on_their_order():
    bet = exact.Bet("rising", [("banker.first.rank < banker.third.rank", 1)])
    tree, rng = decision_tree(TABLEAU, bet.which_row.terms), random.Random(1)
    for _ in range(500):
        cards = rng.choices(twin.DECK, k=6)
        _, banker = played(cards)
        wins = len(banker) == 3 and banker[0].rank < banker[2].rank
        assert event_of(tree, cards) == (0 if wins else 1, 0)
