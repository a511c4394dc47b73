"""The enumerator against a brute force that permutes tiny shoes."""

import operator
import random
from fractions import Fraction

import pytest

import exact
from tests import twin
from tests.twin_bets import BETS


def named(cards):
    return [twin.name(card) for card in cards]


def shoe_of(cards):
    return exact.Shoe.from_cards(named(cards))


def nonzero(counts):
    return {name: count for name, count in counts.items() if count}


def test_the_twin_knows_every_bet():
    assert set(BETS) == set(exact.bets())


@pytest.mark.parametrize("seed", range(18))
def test_every_bet_on_a_tiny_shoe(seed):
    cards = twin.tiny_shoe(seed, (4, 5, 6, 7, 7, 7)[seed % 6])
    coups, odds = twin.every_coup(cards), exact.odds(shoe_of(cards), bet="all")
    assert nonzero(odds.counts) == twin.outcomes(coups)
    for name, net in BETS.items():
        ev = twin.mean(coups, net)
        assert odds.bets[name].ev == ev, name
    square = twin.mean(coups, lambda *hands: BETS["banker"](*hands) ** 2)
    assert odds.bets["banker"].variance == square - twin.mean(coups, BETS["banker"]) ** 2


@pytest.mark.parametrize("seed", range(12))
def test_every_bet_in_a_partly_dealt_coup(seed):
    rng, cards = random.Random(seed), twin.tiny_shoe(100 + seed, 6 + seed % 3)
    player, banker = twin.play(iter(cards).__next__)
    stops = [(1, 0), (0, 2), (2, 1), (2, 2), (len(player), 2), (len(player), len(banker))]
    player, banker = player[: stops[seed % 6][0]], banker[: stops[seed % 6][1]]
    left = list(cards)
    for card in player + banker:
        left.remove(card)
    rng.shuffle(left)
    coups = twin.every_coup(left, player=player, banker=banker)
    odds = exact.odds(shoe_of(cards), bet="all", player=named(player), banker=named(banker))
    assert odds.deals == coups.total()
    assert nonzero(odds.counts) == twin.outcomes(coups)
    assert {name: value.ev for name, value in odds.bets.items()} == {
        name: twin.mean(coups, net) for name, net in BETS.items()
    }


def test_seven_up_pays():
    cards = twin.cards("7H 7S KD 4C 3H 2S 9D")
    coups = twin.every_coup(cards, player=twin.cards("7S"))
    odds = exact.odds(shoe_of(cards), "7-up", bet="all")

    def tie(player, banker):
        return -1 if twin.winner(player, banker) != "tie" else 9 if twin.total(player) == 7 else 7

    assert odds.bets["tie"].ev == twin.mean(coups, tie)
    assert odds.bets["lucky-match"].ev == twin.mean(coups, BETS["lucky-match"])
    assert "suits" in odds.skipped["perfect-pair"]


def random_tableau(rng):
    def some():
        return [total for total in range(10) if rng.random() < 0.5]

    return {
        "naturals": rng.sample(range(10), rng.randrange(3)),
        "player_draws": some(),
        "banker_draws_if_player_stood": some(),
        "banker_draws": {total: some() for total in range(10)},
    }


def random_word(rng, kind):
    """Its text, and how to read it from two hands: None for a card that was not dealt."""
    side, place = rng.randrange(2), rng.randrange(3)
    hand = ("player", "banker")[side]
    card = f"{hand}.{('first', 'second', 'third')[place]}"

    def of_card(read):
        return lambda *hands: read(hands[side][place]) if place < len(hands[side]) else None

    words = {
        "number": [
            (f"{card}.value", of_card(twin.value)),
            (f"{card}.rank", of_card(lambda card: card.rank)),
            (f"{hand}.total", lambda *hands: twin.total(hands[side])),
            (f"{hand}.opening", lambda *hands: twin.total(hands[side][:2])),
            (f"{hand}.cards", lambda *hands: len(hands[side])),
            ("margin", lambda p, b: abs(twin.total(p) - twin.total(b))),
            ("cards", lambda p, b: len(p + b)),
        ],
        "suit": [(f"{card}.suit", of_card(lambda card: card.suit))],
        "colour": [
            (f"{card}.color", of_card(lambda card: "red" if card.suit in "HD" else "black"))
        ],
        "truth": [
            (f"{hand}.wins", lambda *hands: twin.winner(*hands) == hand),
            (f"{hand}.pair", lambda *hands: hands[side][0].rank == hands[side][1].rank),
            ("tie", lambda *hands: twin.winner(*hands) == "tie"),
        ],
    }
    return rng.choice(words[kind])


def joined(template, function, *parts, absent=None):
    def read(*hands):
        values = [part[1](*hands) for part in parts]
        return absent if None in values else function(*values)

    return template.format(*(part[0] for part in parts)), read


def random_condition(rng, depth):
    if depth:
        parts = [random_condition(rng, rng.randrange(depth)) for _ in range(2)]
        forms = {"({} and {})": operator.and_, "({} or {})": operator.or_}
        forms["(not {} and {})"] = lambda one, two: not one and two
        return joined(*rng.choice(list(forms.items())), *parts)
    kind = rng.choice(["number", "number", "suit", "colour", "truth"])
    left = random_word(rng, kind)
    if kind == "truth":
        return left
    tests = {"{} == {}": operator.eq, "{} != {}": operator.ne}
    constants = {"number": range(1, 10), "suit": "SHDC", "colour": ["red", "black"]}[kind]
    if kind == "number":
        tests |= {"{} < {}": operator.lt, "{} >= {}": operator.ge}
        if rng.random() < 0.3:
            sum_or_gap = rng.choice([("{} + {}", operator.add), ("{} - {}", operator.sub)])
            left = joined(*sum_or_gap, left, random_word(rng, kind))
    members = tuple(rng.sample(list(constants), 2))
    if rng.random() < 0.25:
        tests = {"{} in {}": lambda one, two: one in two}
        tests["{} not in {}"] = lambda one, two: one not in two
        right = repr(members), lambda *_: members
    else:
        right = rng.choice([random_word(rng, kind), (repr(members[0]), lambda *_: members[0])])
    return joined(*rng.choice(list(tests.items())), left, right, absent=False)


@pytest.mark.parametrize("seed", range(40))
def test_random_tableau_and_conditions(seed):
    rng = random.Random(seed)
    listed, cards = random_tableau(rng), twin.tiny_shoe(seed, rng.choice([5, 7, 7]))
    rows = [(random_condition(rng, 2), Fraction(rng.randrange(-2, 30), 2)) for _ in range(2)]
    bet = exact.Bet("random", [(text, pays) for (text, _), pays in rows])
    game = exact.Game("random", exact.load_game().tableau.vary(**listed), [bet])

    def net(*hands):
        return next((pays for (_, holds), pays in rows if holds(*hands)), -1)

    coups, odds = twin.every_coup(cards, twin.ListedRules(listed)), exact.odds(shoe_of(cards), game)
    assert nonzero(odds.counts) == twin.outcomes(coups)
    assert odds.bets["random"].ev == twin.mean(coups, net)
