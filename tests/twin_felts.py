"""The twin's dice, multipliers, fees, rebates and offers: by listing every case."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod


def chances(weights):
    return {key: Fraction(weight) / sum(weights.values()) for key, weight in weights.items()}


def strikes(faces, multipliers):
    """Each way that so many different faces can be multiplied, with its chance."""
    if not multipliers:
        yield (None,) * faces, 1
        return
    values = chances(multipliers["values"])
    for drawn in product([None, *values], repeat=faces):
        hit = [each for each in drawn if each is not None]
        chosen = sum(
            chance * Fraction(comb(52 - faces, size - len(hit)), comb(52, size))
            for size, chance in chances(multipliers["cards"]).items()
            if size >= len(hit)
        )
        yield drawn, chosen * prod(values[each] for each in hit)


def times(cards, struck):
    return prod(struck.get(card) or 1 for card in cards)


@dataclass
class Wager:
    """`wins` takes both hands, the dice and the struck faces. `keys` are for a game file."""

    keys: dict
    wins: object
    offered: object = None
    terms: dict = field(default_factory=dict)

    def win(self, coup, dice, struck):
        """As the felt has it; None where it is not offered."""
        if self.offered and not self.offered(*coup[:2], dice):
            return None
        return 0 if len(coup) > 2 else self.wins(*coup, dice, struck)

    def net(self, win):
        """In stakes, with the fee."""
        if win is None:
            return None
        win = Fraction(win)
        paid = win * (1 - self.terms.get("commission", 0)) if win > 0 else win
        if rebate := self.terms.get("rebate"):
            bases = {
                "stakes": 1,
                "resolved": win != 0,
                "losses": max(-paid, 0),
                "wins-and-losses": abs(paid),
            }
            paid += rebate["rate"] * bases[rebate["on"]]
        return paid - self.terms.get("fee", 0)


def joint(coups, wagers, dice, multipliers):
    """The chance of each tuple of nets. Cases are tallied first, since adding fractions is slow."""
    rolls = [
        (dict(zip(dice, (face for face, _ in roll), strict=True)), prod(it for _, it in roll))
        for roll in product(*(chances(die).items() for die in dice.values()))
    ]
    by_faces, cases = cache(lambda faces: list(strikes(faces, multipliers))), Counter()
    for coup, deals in coups.items():
        faces = list({*coup[0], *coup[1]})
        for strike, (drawn, _) in enumerate(by_faces(len(faces))):
            struck = dict(zip(faces, drawn, strict=True))
            for roll, (shown, _) in enumerate(rolls):
                wins = tuple(wager.win(coup, shown, struck) for wager in wagers)
                cases[wins, len(faces), strike, roll] += deals
    found, every_deal = Counter(), coups.total()
    for (wins, faces, strike, roll), deals in cases.items():
        chance = by_faces(faces)[strike][1] * rolls[roll][1] * Fraction(deals, every_deal)
        found[tuple(map(Wager.net, wagers, wins))] += chance
    return +found
