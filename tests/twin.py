"""A slow twin that deals real cards one by one. It shares no code with the product."""

import random
from collections import Counter, namedtuple
from fractions import Fraction
from functools import cache
from itertools import permutations

Card = namedtuple("Card", "rank suit")
DECK = [Card(rank, suit) for rank in range(1, 14) for suit in "SHDC"]


def name(card):
    return "A23456789TJQK"[card.rank - 1] + card.suit


def cards(text):
    by_name = {name(card): card for card in DECK}
    return [by_name[word] for word in text.split()]


def value(card):
    return card.rank if card.rank < 10 else 0


def total(hand):
    return sum(map(value, hand)) % 10


class Rules:
    """The rule book. Subclasses break it."""

    def ends(self, player, banker):
        return player >= 8 or banker >= 8

    def player_draws(self, player):
        return player <= 5

    def banker_draws(self, banker, third, player):
        if third is None:
            return banker <= 5
        return (
            banker <= 2
            or (banker == 3 and third != 8)
            or (banker == 4 and 2 <= third <= 7)
            or (banker == 5 and 4 <= third <= 7)
            or (banker == 6 and third in (6, 7))
        )


class ListedRules(Rules):
    """Rules from a game file's [tableau]."""

    def __init__(self, listed):
        self.listed = listed

    def ends(self, player, banker):
        return bool({player, banker} & set(self.listed["naturals"]))

    def player_draws(self, player):
        return player in self.listed["player_draws"]

    def banker_draws(self, banker, third, player):
        if third is None:
            return banker in self.listed["banker_draws_if_player_stood"]
        return third in self.listed["banker_draws"][banker]


STANDARD = Rules()


def play(draw, rules=STANDARD, player=(), banker=()):
    """Both finished hands, taking cards from `draw()`."""
    player, banker = list(player), list(banker)
    for size in (1, 2):
        for hand in (player, banker):
            if len(hand) < size:
                hand.append(draw())
    if not rules.ends(total(player[:2]), total(banker[:2])):
        if len(player) == 2 and rules.player_draws(total(player)):
            player.append(draw())
        third = value(player[2]) if len(player) == 3 else None
        if len(banker) == 2 and rules.banker_draws(total(banker), third, total(player)):
            banker.append(draw())
    return tuple(player), tuple(banker)


def winner(player, banker):
    if total(player) == total(banker):
        return "tie"
    return "player" if total(player) > total(banker) else "banker"


def every_coup(shoe, rules=STANDARD, player=(), banker=()):
    """How many deals give each pair of hands; None stands for running out of cards."""
    coups = Counter()
    for deal in permutations(shoe, min(len(shoe), 6 - len(player) - len(banker))):
        try:
            coups[play(iter(deal).__next__, rules, player, banker)] += 1
        except StopIteration:
            coups[None] += 1
    return coups


def outcomes(coups):
    counts = Counter()
    for coup, deals in coups.items():
        counts[winner(*coup) if coup else "unfinished"] += deals
    return counts


def mean(coups, net):
    """The mean of net(player, banker); an unfinished coup returns the stake."""
    wins = Counter()
    for coup, deals in coups.items():
        wins[net(*coup) if coup else 0] += deals
    return sum(Fraction(win) * deals for win, deals in wins.items()) / coups.total()


def value_counts(counts):
    """Banker, Player and Tie deals for ten counts of any size, by plain recursion."""
    return list(_value_counts(tuple(counts)))


@cache
def _value_counts(counts):
    left, found = list(counts), Counter()

    def deal(taken, ways):
        try:
            coup = play(iter(taken).__next__)
        except StopIteration:
            for points in range(10):
                if held := left[points]:
                    left[points] -= 1
                    deal([*taken, Card(points or 10, "S")], ways * held)
                    left[points] += 1
            return
        for gone in range(len(taken), min(6, sum(counts))):
            ways *= sum(counts) - gone
        found[winner(*coup)] += ways

    deal([], 1)
    return [found["banker"], found["player"], found["tie"]]


def tiny_shoe(seed, size):
    """Few ranks and suits, so that pairs, triples and identical cards are common."""
    rng = random.Random(seed)
    ranks = rng.sample(range(1, 14), rng.choice([2, 3, 5, 7]))
    suits = rng.sample("SHDC", rng.choice([2, 3, 4]))
    return [Card(rng.choice(ranks), rng.choice(suits)) for _ in range(size)]
