"""Fees, rebates, offers, dice, multipliers and meters, against the twin on tiny shoes."""

import random
import tomllib
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

import exact
from tests import twin
from tests.twin import total, winner
from tests.twin_bets import dragon_dragon, identical, pair
from tests.twin_felts import Wager, joint, times

DICE = {"red": {1: 3, 2: 0, 5: 1, 7: 2}, "blue": {0: 1, 3: 4}}
MULTIPLIERS = {"cards": {0: 1, 3: 2, 30: 3, 52: 1}, "values": {2: 3, Fraction(7, 2): 1}}
PUSH = {"when": "tie", "pays": "push"}
KINDS = [
    Wager(
        {"rows": [{"when": "banker.wins", "pays": 1, "multiplier": "banker", "less": 0.05}, PUSH]},
        lambda p, b, _, struck: {"banker": times(b, struck) - Fraction(1, 20), "tie": 0}.get(
            winner(p, b), -1
        ),
    ),
    Wager(
        {"rows": [{"when": "margin < 3", "pays": 5, "multiplier": "all"}]},
        lambda p, b, _, struck: 5 * times(p + b, struck) if abs(total(p) - total(b)) < 3 else -1,
    ),
    Wager(
        {
            "rows": [
                {
                    "when": "player.pair",
                    "pays": 9,
                    "multiplier": ["player_1", "banker_3", "player_3"],
                }
            ]
        },
        lambda p, b, _, struck: 9 * times([p[0], *p[2:], *b[2:]], struck) if pair(p) else -1,
    ),
    Wager(
        {"rows": [{"when": "banker.pair", "pays": 3, "multiplier": ["player_3"]}]},
        lambda p, b, _, struck: 3 * times(p[2:], struck) if pair(b) else -1,
    ),
    Wager(
        {
            "rows": [
                {
                    "when": "banker.pair and banker.suited and dice.red > 1",
                    "pays": 20,
                    "multiplier": "player",
                },
                {"when": "player.total == dice.red + dice.blue", "pays": 4},
                {"when": "dice.blue == 0", "pays": "-1/2"},
            ]
        },
        lambda p, b, dice, struck: (
            20 * times(p, struck)
            if identical(b) and dice["red"] > 1
            else 4
            if total(p) == dice["red"] + dice["blue"]
            else Fraction(-1, 2)
            if dice["blue"] == 0
            else -1
        ),
    ),
    Wager(
        {"rows": [{"when": "player.wins or dice.red == 7", "pays": 3}, PUSH]},
        lambda p, b, dice, _: (
            3 if dice["red"] == 7 else {"player": 3, "tie": 0, "banker": -1}[winner(p, b)]
        ),
    ),
    Wager(
        tomllib.loads(exact.game_file("dragon-dragon"))["bets"]["dragon-dragon"] | {"meter": 7},
        lambda p, b, *_: dragon_dragon(p, b, 7),
    ),
]
OFFERS = [
    ("player.opening <= banker.opening", lambda p, b, _: total(p[:2]) <= total(b[:2])),
    ("not player.pair or dice.blue == 3", lambda p, _, dice: not pair(p) or dice["blue"] == 3),
]


def random_wager(rng, kind):
    terms, keys, offered = {}, dict(KINDS[kind].keys), None
    if rng.random() < 0.5:
        terms["fee"] = Fraction(rng.randrange(1, 5), 10)
    if rng.random() < 0.5:
        terms["commission"] = Fraction(1, 10)
    if rng.random() < 0.5:
        basis = rng.choice(["stakes", "resolved", "losses", "wins-and-losses"])
        terms["rebate"] = {"rate": Fraction(3, 100), "on": basis}
    if rng.random() < 0.4:
        keys["offered"], offered = rng.choice(OFFERS)
    return Wager(keys | terms, KINDS[kind].wins, offered, terms)


def game_of(wagers):
    bets = [
        exact.Bet(f"b{at}", **it.keys | {"rows": [exact.Row(**row) for row in it.keys["rows"]]})
        for at, it in enumerate(wagers)
    ]
    return exact.load_game().vary(bets=bets, dice=DICE, multipliers=MULTIPLIERS)


def coups_of(cards, player=(), banker=()):
    """An unfinished coup is its opening cards, and a third entry."""
    coups = Counter()
    for deal in permutations(cards, min(len(cards), 6 - len(player) - len(banker))):
        try:
            coups[twin.play(iter(deal).__next__, player=player, banker=banker)] += 1
        except StopIteration:
            coups[deal[0:4:2], deal[1:4:2], "unfinished"] += 1
    return coups


def lopsided(seed, size):
    """So few faces that identical cards are the rule."""
    rng = random.Random(seed)
    faces = twin.tiny_shoe(seed, 4)
    return [rng.choice(faces) for _ in range(size)]


@pytest.mark.parametrize("seed", range(21))
@pytest.mark.slow
def test_each_key_alone_and_combined(seed):
    wager, kind = KINDS[seed % 7], seed % 7
    wager = wager if seed < 7 else random_wager(random.Random(seed), kind)
    cards, game = lopsided(seed, (6, 5, 4)[seed // 7]), game_of([wager])
    nets = {net: it for (net,), it in joint(coups_of(cards), [wager], DICE, MULTIPLIERS).items()}
    offer_rate, outlay = 1 - nets.pop(None, 0), 1 + wager.terms.get("fee", 0)
    shoe = exact.Shoe.from_cards(map(twin.name, cards))
    value = exact.odds(shoe, game).bets["b0"]
    expected = {net / outlay: chance / offer_rate for net, chance in nets.items()}
    mean = sum(net * chance for net, chance in expected.items())
    assert value.distribution == expected
    assert value.offer_rate == offer_rate
    assert value.ev == mean
    assert value.variance == sum((net - mean) ** 2 * chance for net, chance in expected.items())
    assert {each.ev["b0"] for each in exact.scan([shoe.counts] * 24, game=game)} == {mean}
    assert exact.load_game(tomllib.loads(exact.game_file(game))) == game


@pytest.mark.parametrize("kind", range(len(KINDS)))
def test_from_a_partly_dealt_coup(kind):
    cards, game = twin.cards("4H 4H 2S 4H KD 2S 4S KD"), game_of([KINDS[kind]])
    coups = coups_of(cards[3:], cards[:2], cards[2:3])
    expected = {net: it for (net,), it in joint(coups, [KINDS[kind]], DICE, MULTIPLIERS).items()}
    shoe = exact.Shoe.from_cards(map(twin.name, cards))
    assert exact.odds(shoe, game, player="4H 4H", banker="2S").bets["b0"].distribution == expected


def red(cards):
    return sum(card.suit in "HD" for card in cards)


def is_flush(cards):
    return len({card.suit for card in cards}) == 1


WORDS = {
    "flush": lambda p, b: is_flush(p + b),
    "flush and cards == 6": lambda p, b: is_flush(p + b) and len(p + b) == 6,
    "opening.flush or banker.flush": lambda p, b: is_flush(p[:2] + b[:2]) or is_flush(b),
    "count(color == 'red') >= 3": lambda p, b: red(p + b) >= 3,
    "player.count(picture) > banker.count(not picture)": lambda p, b: (
        sum(it.rank > 10 for it in p) > sum(it.rank <= 10 for it in b)
    ),
    "opening.count(value > 3 and suit != 'S') == 2": lambda p, b: (
        sum(twin.value(it) > 3 and it.suit != "S" for it in p[:2] + b[:2]) == 2
    ),
    "count(rank == player.first.rank) == 3": lambda p, b: (
        [it.rank for it in p + b].count(p[0].rank) == 3
    ),
    "abs(player.total - 2 - banker.cards) <= 1": lambda p, b: abs(total(p) - 2 - len(b)) <= 1,
    "min(player.total, banker.total, 6) == max(cards - 2, margin)": lambda p, b: (
        min(total(p), total(b), 6) == max(len(p + b) - 2, abs(total(p) - total(b)))
    ),
    "not player.third.picture": lambda p, b: all(it.rank <= 10 for it in p[2:]),
}


@pytest.mark.parametrize("seed", range(8))
def test_words_that_count_cards(seed):
    cards = twin.tiny_shoe(seed + 40, 7)
    bets = [exact.Bet(f"b{at}", [(when, 1)]) for at, when in enumerate(WORDS)]
    values = exact.odds(exact.Shoe.from_cards(map(twin.name, cards)), bet=bets).bets.values()
    coups = twin.every_coup(cards)
    assert [it.hit_rate for it in values] == [twin.mean(coups, holds) for holds in WORDS.values()]


@pytest.mark.parametrize("decks", [1, 8, 5000, "inf"])
def test_suits_on_whole_shoes_by_a_sum_over_values(decks):
    """A six-card flush in spades is a six-card coup from the spades alone."""
    bet = exact.Bet("flush", [("flush and cards == 6", 1)])
    six = exact.odds(decks=decks, bet=[bet, "six-cards"]).bets
    if decks == "inf":
        assert six["flush"].hit_rate == six["six-cards"].hit_rate / 4**5
    else:
        spades = exact.odds([4 * decks] + [decks] * 9, bet="six-cards").bets["six-cards"]
        assert six["flush"].counts[0] == 4 * spades.counts[0]
