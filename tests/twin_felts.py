"""The twin's dice, multipliers, fees, rebates and offers: by listing every case."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import comb, prod


def chances(weights):
    return {key: Fraction(weight) / sum(weights.values()) for key, weight in weights.items()}


def strikes(faces, multipliers):
    """Each way that those faces can be multiplied, with its chance."""
    if not multipliers:
        yield {}, 1
        return
    values = chances(multipliers["values"])
    for drawn in product([None, *values], repeat=len(faces)):
        hit = [each for each in drawn if each is not None]
        chosen = sum(
            chance * Fraction(comb(52 - len(faces), size - len(hit)), comb(52, size))
            for size, chance in chances(multipliers["cards"]).items()
            if size >= len(hit)
        )
        yield dict(zip(faces, drawn, strict=True)), chosen * prod(values[each] for each in hit)


def times(cards, struck):
    return prod(struck.get(card) or 1 for card in cards)


@dataclass
class Wager:
    """`wins` takes both hands, the dice and the struck faces. `keys` are for a game file."""

    keys: dict
    wins: object
    offered: object = None
    terms: dict = field(default_factory=dict)

    def net(self, coup, dice, struck):
        """In stakes, with the fee; None where it is not offered."""
        if self.offered and not self.offered(*coup[:2], dice):
            return None
        win = Fraction(0 if len(coup) > 2 else self.wins(*coup, dice, struck))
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
    """The chance of each tuple of nets."""
    found = Counter()
    rolls = list(product(*(chances(die).items() for die in dice.values())))
    for coup, deals in coups.items():
        for struck, chance in strikes(list({*coup[0], *coup[1]}), multipliers):
            for roll in rolls:
                faces = dict(zip(dice, (face for face, _ in roll), strict=True))
                nets = tuple(wager.net(coup, faces, struck) for wager in wagers)
                found[nets] += chance * prod(it for _, it in roll) * Fraction(deals, coups.total())
    return +found
