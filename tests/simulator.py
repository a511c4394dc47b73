"""A small simulator on the twin's rules, with the faults that real ones have had."""

import csv
import io
import random

from tests import twin


class NoThirdCards(twin.Rules):
    def ends(self, player, banker):
        return True


class NoNaturals(twin.Rules):
    def ends(self, player, banker):
        return False


class ReadsTotal(twin.Rules):
    def banker_draws(self, banker, third, player):
        return super().banker_draws(banker, None if third is None else player, player)


class AlwaysDraws(twin.Rules):
    def banker_draws(self, banker, third, player):
        return banker <= 5


class StandsOnFive(twin.Rules):
    def player_draws(self, player):
        return player <= 4


class Flipped(twin.Rules):
    def __init__(self, total, thirds):
        self.cells = {(total, third) for third in thirds}

    def banker_draws(self, banker, third, player):
        return super().banker_draws(banker, third, player) ^ ((banker, third) in self.cells)


def simulate(hands, seed=0, rules=twin.STANDARD, decks=8, pack=twin.DECK, cut=14):
    rng, log, cards, shoe = random.Random(seed), [], [], 0
    while len(log) < hands:
        if len(cards) <= cut:
            cards, shoe = rng.sample(pack * decks, len(pack) * decks), shoe + 1
        player, banker = twin.play(cards.pop, rules)
        log.append(
            {
                "shoe": shoe,
                "player_cards": " ".join(map(twin.name, player)),
                "banker_cards": " ".join(map(twin.name, banker)),
                "player_total": twin.total(player),
                "banker_total": twin.total(banker),
                "winner": twin.winner(player, banker),
            }
        )
    return log


def only(log, *keys):
    return [{key: hand[key] for key in keys} for hand in log]


def as_csv(log, separator=",", headed=True):
    text = io.StringIO()
    rows = [list(log[0])] * headed + [hand.values() for hand in log]
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()
