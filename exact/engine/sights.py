"""Counting the deals apart for each sight: each set of values that some places can show.

Places count the cards as they leave the shoe, from 0. With places 0 and 2 in sight there are 100
sights, and sight 95 is a nine first and a five third. A place is in sight even where the hand
ends before it, so each of the walk's paths goes on here with every card that could follow it.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from exact.basics.arrays import Array
from exact.engine.events import as_asked, events_of
from exact.engine.polynomial import INT64_BOUND
from exact.engine.tallies import Tally, tally_of
from exact.engine.walk import ranked_coups, walk, with_tens_split
from exact.rules.cards import ABSENT, Detail, value_of_rank
from exact.rules.conditions.terms import Questions
from exact.rules.coups import DEALING_ORDER, Coups
from exact.rules.position import Position
from exact.rules.shoe import Shoe

VALUES = 10


@dataclass(frozen=True, eq=False)
class _Orders:
    """Every order of the next few cards. The arrays have an entry for each."""

    coups: Coups  # one for each of the walk's paths
    paths: Array  # the path that the order follows
    values: Array  # a row for each place
    deals: Array


def slots_in_dealing_order(position: Position) -> list[int]:
    """The slots that the shoe fills. A card that is printed on the felt takes no place."""
    return [slot for slot in DEALING_ORDER if position.felt[slot] is None]


def _as_drawn(position: Position, by_slot: Array, depth: int) -> Array:
    """The cards with a row for each of `depth` places, in place of a row for each slot."""
    *opening, player_third, banker_third = by_slot[slots_in_dealing_order(position)]
    player_stood = player_third == ABSENT
    thirds = (
        np.where(player_stood, banker_third, player_third),
        np.where(player_stood, ABSENT, banker_third),
    )
    unused = [np.full_like(player_third, ABSENT)] * depth
    return np.array([*opening, *thirds, *unused][:depth], np.int8)


def _continued(cards: Array) -> tuple[Array, Array]:
    """Fill each empty place with every value in turn. Gives the cards, and each one's column."""
    columns = np.arange(cards.shape[1])
    for place in range(len(cards)):
        copies = np.where(cards[place] == ABSENT, VALUES, 1)
        cards, columns = np.repeat(cards, copies, axis=1), np.repeat(columns, copies)
        empty = np.flatnonzero(cards[place] == ABSENT)
        cards[place, empty] = np.arange(len(empty)) % VALUES
    return cards, columns


def _deals_of(cards: Array, shoe: Shoe) -> Array:
    """The ways to draw each column. 0 is any ten-valued card, and 10 to 13 are T, J, Q and K.

    Each card is one of those that the shoe holds, less the like ones that were taken before it.
    A ten-valued card of a named rank counts as taken before any whose rank is left open.
    """
    named_tens = (cards >= VALUES).sum(axis=0, dtype=np.int8)
    held = shoe.counts_by(Detail.VALUE)
    if named_tens.any():
        held += shoe.counts_by(Detail.RANK)[9:]
    deals = np.ones(cards.shape[1], np.int64 if shoe.ways(len(cards)) < INT64_BOUND else object)
    for place, card in enumerate(cards):
        taken = (cards[:place] == card).sum(axis=0, dtype=np.int8) + named_tens * (card == 0)
        deals *= np.array(held)[card] - (0 if shoe.infinite else taken)
    return deals


@lru_cache(maxsize=1)  # most bets need no ranks, and so share one
def _orders(position: Position, depth: int, ranked: tuple[int, ...]) -> _Orders:
    short = position.known.count(None) - position.depth
    values = np.array(walk(position.tableau, position.known, True, short).coups.values)
    by_slot, _ = with_tens_split(values, ranked)
    cards, paths = _continued(_as_drawn(position, by_slot, depth))
    coups = ranked_coups(position.tableau, position.felt, by_slot)
    return _Orders(coups, paths, value_of_rank(cards), _deals_of(cards, position.shoe))


def tally_by_sight(position: Position, places: tuple[int, ...], questions: Questions) -> Tally:
    """Count the events of questions that need no suits. Each count has an entry for each sight."""
    ranked = tuple(slot for slot in slots_in_dealing_order(position) if questions.needs[slot])
    orders = _orders(position, max(position.depth, max(places) + 1), ranked)
    asked = as_asked(questions, position.is_short)
    events, event_of_path = events_of(asked, orders.coups, orders.coups.values[0].shape)
    counts = np.zeros((len(events), VALUES ** len(places)), orders.deals.dtype)
    cells = event_of_path.take(orders.paths)
    for place in places:  # each card in sight adds a digit
        cells *= VALUES
        cells += orders.values[place]
    np.add.at(counts.reshape(-1), cells, orders.deals)
    return tally_of(events, list(counts), counts.sum(axis=0), position.is_short)
