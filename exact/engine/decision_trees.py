"""Questions about a coup as a decision tree over its cards, for a reader that knows no rules.

A tree has a level for each of six cards: Player's two, Banker's two, and the next two off the shoe,
whoever gets them. To settle a coup, start at node 0 of the first level, and at each level follow
the branch for that card. The last level's branches lead to events. Nodes that would lead to the
same events, whatever cards follow, are kept once, so most trees have a few hundred.

A card that is already on the felt is just a branch that is sure to be taken. So one tree serves
every shoe, and every partly dealt coup.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from exact.basics.arrays import Array, grouped
from exact.engine.events import Event, events_of
from exact.rules.cards import ABSENT, CARD_KINDS, value_of_rank
from exact.rules.conditions.terms import Questions, Term
from exact.rules.coups import OPENING_SLOTS, Coups, openings_of
from exact.rules.tableau import Tableau


@dataclass(frozen=True, eq=False)
class DecisionTree:
    """The nodes of each level, and the events that they end in.

    Attributes:
        levels: For each card, a row for each node and a column for each branch. The branches are
            the ace to the ten, or to the king where ranks matter. The last two levels have one
            more, for a shoe that has no card left.
        events: The answers to the questions, and then whether the cards ran out.
    """

    levels: list[Array]
    events: list[Event]


def _hands(kinds: int, is_ordered: bool) -> tuple[Array, Array]:
    """A column of two ranks for each opening hand; and for each two cards, their hand.

    Unless their order matters, two cards make one hand either way round.
    """
    pairs = np.indices((kinds, kinds), np.int8).reshape(2, -1) + 1
    if not is_ordered:
        pairs.sort(axis=0)
    hands, which = np.unique(pairs, return_inverse=True, axis=1)
    return hands, which.ravel()


@lru_cache(maxsize=4)
def _every_coup(tableau: Tableau, kinds: int, is_ordered: bool) -> Coups:
    """The coups in arrays of four axes: Player's hand, Banker's, the fifth card and the sixth."""
    hands, _ = _hands(kinds, is_ordered)
    draws = np.array([*range(1, kinds + 1), ABSENT], np.int8)
    player_hand, banker_hand = hands.reshape(2, -1, 1, 1, 1), hands.reshape(2, 1, -1, 1, 1)
    fifth, sixth = draws.reshape(-1, 1), draws
    totals = openings_of(
        [*map(value_of_rank, player_hand), ABSENT, *map(value_of_rank, banker_hand)]
    )

    player_hits = tableau.player_hits(*totals)
    players_third = np.where(player_hits, fifth, ABSENT)
    banker_hits = tableau.banker_hits(*totals, value_of_rank(players_third))
    bankers_third = np.where(banker_hits, np.where(player_hits, sixth, fifth), ABSENT)
    by_slot = [*player_hand, players_third, *banker_hand, bankers_third]
    return Coups(tableau, [value_of_rank(rank) for rank in by_slot], dict(enumerate(by_slot)))


def _merged(branches: Array, width: int) -> tuple[Array, Array]:
    """Take each `width` branches as a node. Gives the different nodes, and which each one is."""
    nodes = branches.reshape(-1, width)
    # Short integers in contiguous columns are several times quicker to compare.
    columns = nodes.T.astype(np.int16 if nodes.max() < 2**15 else np.int64, order="C")
    examples, which = grouped(list(columns), len(nodes))
    return nodes[examples], which


@lru_cache(maxsize=256)
def decision_tree(tableau: Tableau, terms: tuple[Term, ...]) -> DecisionTree:
    """The tree for questions on values or ranks. It is built from the last card to the first."""
    questions = Questions.of(terms).and_whether_unfinished
    kinds = len(CARD_KINDS[questions.detail])
    _, hand_of = _hands(kinds, questions.ordered)
    coups = _every_coup(tableau, kinds, questions.ordered)
    shape = coups.values[-1].shape
    events, branches = events_of(questions, coups, shape)

    sixth, branches = _merged(branches, kinds + 1)
    fifth, branches = _merged(branches, kinds + 1)
    levels, branches = [fifth, sixth], branches.reshape(shape[:2])[np.ix_(hand_of, hand_of)]
    for _ in OPENING_SLOTS:
        level, branches = _merged(branches, kinds)
        levels.insert(0, level)
    return DecisionTree(levels, events)
