"""A small simulator on the twin's rules, with the faults that real ones have had."""

import csv
import io
import random
from dataclasses import dataclass
from fractions import Fraction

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


@dataclass(frozen=True)
class Mispaid:
    """A money fault: what one bet wins for a stake of 1 under those winners and `total`."""

    bet: str
    winners: str
    net: Fraction
    total: int | None = None


MONEY_FAULTS = {
    "no commission": Mispaid("banker", "banker", 1),
    "a commission of 10%": Mispaid("banker", "banker", Fraction(9, 10)),
    "commission on Player": Mispaid("player", "player", Fraction(19, 20)),
    "a push loses": Mispaid("banker", "tie", -1),
    "Banker paid 8 to 1 on a tie": Mispaid("banker", "tie", 8),
    "Tie pays 8 for 1": Mispaid("tie", "tie", 7),
    "Tie pays 80": Mispaid("tie", "tie", 80),
    "a lost Tie costs 8 stakes": Mispaid("tie", "banker player", -8),
    "a win paid 95 times over": Mispaid("banker", "banker", 95),
    "a win gets its stake twice": Mispaid("player", "player", 2),
    "a loss costs nothing": Mispaid("player", "banker", 0),
    "Banker's win on 6 pays half": Mispaid("banker", "banker", Fraction(1, 2), total=6),
}
WAYS_OF_LOGGING = ("payout", "gross return", "bankroll before", "bankroll after", "one net")
_MAIN_BETS = ("banker", "player", "tie")


def _won(bet, hand, fault):
    is_hit = fault and bet == fault.bet and hand["winner"] in fault.winners.split()
    if is_hit and fault.total in (None, hand["banker_total"]):
        return fault.net
    if bet == hand["winner"]:
        return {"banker": Fraction(19, 20), "player": 1, "tie": 8}[bet]
    return 0 if hand["winner"] == "tie" else -1


def wagered(log, way, fault=None, seed=0, stakes=(5, 10, 25), opening=10_000, transfer=None):
    """The hands with wagers on them, logged in one of WAYS_OF_LOGGING.

    `transfer(at, bankroll)` gives what is paid in, or taken out, before the hand at that place.
    """
    rng, rows, bankroll = random.Random(seed), [], Fraction(opening)
    for at, hand in enumerate(log):
        bankroll += transfer(at, bankroll) if transfer else 0
        bets = rng.sample(_MAIN_BETS, 2 if way == "one net" else 1)
        staked = {bet: rng.choice(stakes) for bet in bets}
        won = sum(stake * _won(bet, hand, fault) for bet, stake in staked.items())
        wager = {"bet": bets[0], "stake": staked[bets[0]]}
        money = {
            "payout": wager | {"payout": float(won)},
            "gross return": wager | {"payout": float(won + wager["stake"])},
            "bankroll before": wager | {"bankroll": float(bankroll)},
            "bankroll after": wager | {"bankroll": float(bankroll + won)},
            "one net": {f"{it}_stake": staked.get(it, 0) for it in _MAIN_BETS}
            | {"net": float(won)},
        }
        rows.append(hand | money[way])
        bankroll += won
    return rows
