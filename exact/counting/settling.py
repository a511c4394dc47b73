"""What bets win on the cards that were really dealt."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import prod

import numpy as np

from exact.basics.arrays import Array
from exact.engine.distributions import net_at
from exact.engine.events import Event, events_of
from exact.engine.schemes import Scheme, scheme_of
from exact.rules.bet import Bet
from exact.rules.cards import ABSENT, CARD_KINDS, Detail
from exact.rules.conditions.terms import dice_in
from exact.rules.coups import Coups
from exact.rules.dealer import Dealer, DealtShoes
from exact.rules.game import Game

# By a card's index in CARD_KINDS[Detail.CARD]. The index ABSENT picks the entry that is added last.
_VALUES, _RANKS, _SUITS = (
    np.array([*(getattr(card, fact) for card in CARD_KINDS[Detail.CARD]), absent], np.int8)
    for fact, absent in (("value", ABSENT), ("rank", ABSENT), ("suit", 0))
)


def dealt_coups(dealer: Dealer, dealt: DealtShoes, rows: Array) -> Coups:
    """Those of the dealt coups, in the form that a bet's conditions read."""
    chosen = replace(
        dealt,
        shoe=dealt.shoe[rows],
        start=dealt.start[rows],
        player_drew=dealt.player_drew[rows],
        banker_drew=dealt.banker_drew[rows],
    )
    values, ranks, suits = {}, {}, {}
    for slot, cards in dealer.slot_cards(chosen).items():
        values[slot], ranks[slot], suits[slot] = _VALUES[cards], _RANKS[cards], _SUITS[cards]
    for slot, card in enumerate(dealer.game.felt):
        if card:
            facts = np.array([card.value, card.rank or 0, card.suit or 0], np.int8)
            values[slot], ranks[slot], suits[slot] = (np.full(len(rows), it) for it in facts)
    return Coups(dealer.game.tableau, [values[slot] for slot in sorted(values)], ranks, suits)


@lru_cache(maxsize=2**14)
def _mean_for_one_roll(scheme: Scheme, event: Event) -> float:
    """The product of the bets' net wins in this event, averaged over any multipliers."""
    [(rows, showings)] = scheme.merged({event: 1})
    total, all_ways = Fraction(0), 0
    for lines, ways in scheme.lines(rows, showings):
        total += ways * prod(net or 0 for net in map(net_at, scheme.bets, lines))
        all_ways += ways
    return float(total / all_ways)


def mean_product(game: Game, coups: Coups, *bets: Bet) -> Array:
    """For each coup, one bet's net win, or the product of two bets' net wins.

    No dice are rolled and no multipliers are drawn: this is the mean over every way they can fall.
    """
    scheme, shape = scheme_of(game, bets), coups.values[0].shape
    by_roll = []
    for questions in scheme.asked:
        events, places = events_of(questions, coups, shape)
        by_roll.append(np.array([_mean_for_one_roll(scheme, it) for it in events])[places])
    chances = [weight / sum(scheme.weights) for weight in scheme.weights]
    return sum((chance * it for chance, it in zip(chances, by_roll, strict=True)), np.zeros(shape))


def share_luck(one: Bet, other: Bet) -> bool:
    """Whether the same die, or the same multipliers, have a say in both bets."""
    if not (one.is_left_to_chance and other.is_left_to_chance):
        return False
    are_multiplied = all(any(row.multiplier for row in bet.rows) for bet in (one, other))
    return are_multiplied or not set(dice_in(one.row_met)).isdisjoint(dice_in(other.row_met))
