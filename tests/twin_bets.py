"""Every catalogue bet as plain Python, from its published description: hands to net win."""

from collections import Counter
from fractions import Fraction

from tests.twin import total, value, winner


def pair(hand):
    return hand[0].rank == hand[1].rank


def identical(hand):
    return hand[0] == hand[1]


def natural(hand):
    return total(hand[:2]) >= 8


def wins_on(points, hand, other, size=None):
    return total(hand) == points > total(other) and size in (None, len(hand))


def holds(points, hand):
    return len(hand) == 3 and total(hand) == points


def pays(price, condition):
    return lambda p, b: price if condition(p, b) else -1


def swapped(bet):
    return lambda p, b: bet(b, p)


def main(price):
    return lambda own, other: {"player": price, "tie": 0, "banker": -1}[winner(own, other)]


def rabbit(hand, _):
    if len(hand) == 3 and len({card.rank for card in hand}) == 1:
        return 500 if len(set(hand)) == 1 else 50
    return 15 if identical(hand) else 7 if pair(hand) else -1


def lucky_match(p, b):
    groups = sorted(Counter(card.rank for card in p + b).values(), reverse=True)
    shape = tuple(size for size in groups if size > 1)
    table = {(6,): 250, (5,): 250, (3, 3): 100, (4,): 30, (4, 2): 30, (3, 2): 15, (3,): 6}
    return (table | {(2, 2): 4, (2, 2, 2): 4}).get(shape, -1)


def dragon_bonus(prices, tied):
    def net(own, other):
        lead = total(own) - total(other)
        if natural(own):
            return 1 if lead > 0 else tied if lead == 0 else -1
        return prices[9 - lead] if lead >= 4 else -1

    return net


def tiger_pair(p, b):
    if pair(p) and pair(b):
        return 100 if p[0].rank == b[0].rank else 20
    return 4 if pair(p) or pair(b) else -1


def by_size(points, two, three):
    return lambda own, other: (two, three)[len(own) - 2] if wins_on(points, own, other) else -1


def quik(p, b):
    table = {0: 50, 18: 25} | dict.fromkeys((1, 2, 3, 15, 16, 17), 1)
    return table.get(total(p) + total(b), -1)


BETS = {
    "banker": swapped(main(Fraction(19, 20))),
    "player": main(1),
    "tie": pays(8, lambda p, b: total(p) == total(b)),
    "player-pair": pays(11, lambda p, b: pair(p)),
    "banker-pair": pays(11, lambda p, b: pair(b)),
    "either-pair": pays(5, lambda p, b: pair(p) or pair(b)),
    "tiger-pair": tiger_pair,
    "perfect-pair": pays(25, lambda p, b: identical(p) or identical(b)),
    "perfect-pair-double": lambda p, b: (-1, 25, 250)[identical(p) + identical(b)],
    "colour-match": pays(6, lambda p, b: len({card.suit in "HD" for card in p[:2] + b[:2]}) == 1),
    "rabbit-player": rabbit,
    "rabbit-banker": swapped(rabbit),
    "lucky-match": lucky_match,
    "dragon-7": pays(40, lambda p, b: wins_on(7, b, p, 3)),
    "panda-8": pays(25, lambda p, b: wins_on(8, p, b, 3)),
    "ox-6": pays(40, lambda p, b: wins_on(6, p, b, 3)),
    "kill": pays(
        30, lambda p, b: (holds(6, p) and total(b) >= 6) or (holds(7, b) and total(p) >= 7)
    ),
    "lucky-6": swapped(by_size(6, 12, 20)),
    "lucky-6-23": swapped(by_size(6, 12, 23)),
    "super-6": swapped(by_size(6, 12, 12)),
    "small-tiger": swapped(by_size(6, 22, -1)),
    "big-tiger": swapped(by_size(6, -1, 50)),
    "tiger-tie": pays(35, lambda p, b: total(p) == total(b) == 6),
    "lucky-7": by_size(7, 6, 15),
    "super-lucky-7": lambda p, b: (
        (30, 40, 100)[len(p + b) - 4] if (total(p), total(b)) == (7, 6) else -1
    ),
    "heavenly-9": lambda p, b: (-1, 10, 75)[holds(9, p) + holds(9, b)],
    "small": pays(Fraction(3, 2), lambda p, b: len(p + b) == 4),
    "big": pays(Fraction(54, 100), lambda p, b: len(p + b) > 4),
    "quik": quik,
    "any-8-over-6": pays(25, lambda p, b: {total(p), total(b)} == {6, 8}),
    "bad-beat": pays(50, lambda p, b: {total(p[:2]), total(b[:2])} == {8, 9}),
    "3-giving-8": pays(200, lambda p, b: total(b[:2]) == 3 and [*map(value, p[2:])] == [8]),
}
for points, price in enumerate((150, 215, 225, 200, 120, 110, 45, 45, 80, 80)):
    BETS[f"tie-{points}"] = pays(price, lambda p, b, points=points: total(p) == total(b) == points)
for points in (8, 9):
    BETS[f"player-natural-{points}"] = pays(9, lambda p, b, points=points: total(p[:2]) == points)
    BETS[f"banker-natural-{points}"] = swapped(BETS[f"player-natural-{points}"])
for suffix, prices in {
    "": (30, 10, 6, 4, 2, 1),
    "-b": (20, 10, 5, 4, 2, 1),
    "-c": (30, 12, 5, 3, 3, 1),
    "-d": (20, 8, 7, 4, 3, 1),
    "-e": (30, 10, 4, 4, 2, 2),
}.items():
    BETS[f"dragon-bonus-player{suffix}"] = dragon_bonus(prices, 2 if suffix == "-b" else 0)
    BETS[f"dragon-bonus-banker{suffix}"] = swapped(BETS[f"dragon-bonus-player{suffix}"])


def lucky_nines(p, b):
    suits = [card.suit for card in p[:2] + b[:2] if card.rank == 9]
    if len(suits) == 1:
        return 2 if suits == ["D"] else 1
    most = max(Counter(suits).values(), default=0)
    if len(suits) == 3:
        return 500 if most == 3 else 35
    return {0: -1, 2: 16 if most == 2 else 5, 4: 1000}[len(suits)]


def lucky_8(own, other):
    def suited_8(hand):
        return holds(8, hand) and len({card.suit for card in hand}) == 1

    if suited_8(own):
        return 200 if suited_8(other) else 50
    return -1 if total(own) != 8 else {8: 25, 9: 8}.get(total(other), 3)


def dragon_dragon(p, b, meter=50_000):
    groups = sorted(Counter(card.rank for card in p + b).values(), reverse=True)
    back = {6: meter, 5: Fraction(meter, 10), 4: 50}.get(groups[0], 0)
    if groups[0] == 3:
        back = 250 if groups[1] == 3 else 25 * (len(p + b) == 4)
    return back - 1


BETS |= {
    "five-cards": pays(2, lambda p, b: len(p + b) == 5),
    "six-cards": pays(2, lambda p, b: len(p + b) == 6),
    "player-even": pays(Fraction(86, 100), lambda p, b: total(p) % 2 == 0),
    "player-odd": pays(Fraction(9, 10), lambda p, b: total(p) % 2),
    "banker-even": pays(Fraction(86, 100), lambda p, b: total(b) % 2 == 0),
    "blazing-7s": lambda p, b: (50, -1, 200)[len(p + b) - 4] if total(p) == total(b) == 7 else -1,
    "cover-all": pays(
        6,
        lambda p, b: any(
            BETS[name](p, b) > 0 for name in ("dragon-7", "panda-8", "heavenly-9", "blazing-7s")
        ),
    ),
    "all-red": pays(22, lambda p, b: all(card.suit in "HD" for card in p + b)),
    "all-black": pays(24, lambda p, b: all(card.suit in "SC" for card in p + b)),
    "lucky-nines": lucky_nines,
    "lucky-8-player": lucky_8,
    "lucky-8-banker": swapped(lucky_8),
    "dragon-dragon": dragon_dragon,
}
