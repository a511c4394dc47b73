"""What is drawn before each coup, apart from the cards: dice, and multipliers on card faces."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from keyword import iskeyword
from math import gcd, lcm
from typing import Any

from exact.basics.errors import InputError, located, quoted
from exact.basics.numbers import Typed, exact_text, parse_number, parse_whole

FACES = 52
MAX_DICE = 6
MAX_DIE_FACES = 52
MAX_FACE = 1000
MAX_MULTIPLIERS = 10
MAX_MULTIPLIER = 10_000
_MAX_WEIGHT_DIGITS = 30
_PLACEHOLDER = "?"  # as the templates have it


class Weights(Mapping[Any, Fraction]):
    """Each thing that can be drawn, with a weight in proportion to its chance. It cannot change."""

    def __init__(self, typed: object, read: Callable[[Any], Any], most: int) -> None:
        """Read a mapping of weights, or a list of equally likely things, or a lone one."""
        listed = typed if isinstance(typed, list | tuple | range) else [typed]
        pairs = list(typed.items()) if isinstance(typed, Mapping) else [(it, 1) for it in listed]
        if len(pairs) > most:
            raise InputError(f"{len(pairs):,} entries are past the limit; give at most {most}")
        self._weights: dict[Any, Fraction] = {}
        for key, weight in pairs:
            if isinstance(weight, Mapping):
                raise InputError(f'a key with a point needs quotes; write it like "{key}.5" = 1')
            if (drawn := read(key)) in self._weights and isinstance(typed, Mapping):
                raise InputError(f"{quoted(key)} is given twice; give it one weight")
            with located(f"the weight of {drawn}"):
                if weight == _PLACEHOLDER:
                    raise InputError(
                        f'it is still the placeholder "{_PLACEHOLDER}"; fill in each weight with '
                        "a number, in proportion to how often that entry comes"
                    )
                if parse_number(weight) < 0:
                    raise InputError(f"{quoted(weight)} is negative; give 0 or more")
            self._weights[drawn] = self._weights.get(drawn, 0) + parse_number(weight)
        if not any(self._weights.values()):
            raise InputError(
                "no weight is above zero; write entries like 2 = 4, for a 2 of weight 4"
            )
        if sum(self.whole().values()) >= 10**_MAX_WEIGHT_DIGITS:
            raise InputError(
                f"the weights are past the limit of {_MAX_WEIGHT_DIGITS} digits; round them"
            )

    def whole(self) -> dict[Any, int]:
        """The least whole numbers in the same proportions, without those that never come."""
        scale = lcm(*(weight.denominator for weight in self.values()))
        common = gcd(*(int(weight * scale) for weight in self.values()))
        return {drawn: int(weight * scale) // common for drawn, weight in self.items() if weight}

    def __getitem__(self, drawn: Any) -> Fraction:
        return self._weights[drawn]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"{{{', '.join(f'{key}: {exact_text(it)}' for key, it in self.items())}}}"


def parse_dice(typed: Mapping[str, object]) -> dict[str, Weights]:
    """Read each die's name, and the weights of its faces."""
    if len(typed) > MAX_DICE:
        raise InputError(f"{len(typed):,} dice are past the limit; give at most {MAX_DICE}")
    dice = {}
    for name, faces in typed.items():
        if not re.fullmatch("[a-z][a-z0-9_]{0,39}", key := str(name).lower()) or iskeyword(key):
            raise InputError(f"{quoted(name)} cannot name a die; use letters, digits and _")
        with located(key):
            if not isinstance(faces, Mapping | list | tuple | range):
                raise InputError(
                    "a die needs its faces; write face = weight, like { 1 = 1, 2 = 1 }"
                )
            dice[key] = Weights(faces, partial(parse_whole, most=MAX_FACE), MAX_DIE_FACES)
    return dice


def _parse_multiplier(typed: Typed) -> Fraction | int:
    if not 1 <= (number := parse_number(typed)) <= MAX_MULTIPLIER or number.denominator > 100:
        raise InputError(
            f"{quoted(typed)} cannot be a multiplier; give a number from 1 to {MAX_MULTIPLIER:,}, "
            "with at most two decimal places"
        )
    return number.numerator if number.denominator == 1 else number


@dataclass(frozen=True, init=False)
class Multipliers:
    """Multipliers that are put on card faces at random, as in Lightning Baccarat.

    Before each coup some of the 52 card faces are struck, every choice being equally likely.

    Args:
        cards: For each number of faces that may be struck, its weight.
        values: For each multiplier, its weight. Each struck face draws its own.

    >>> struck = exact.Multipliers(cards={8: 1}, values={2: 4, 3: 1})
    >>> row = exact.Row("player.pair", 10, multiplier=["player_1", "player_2"])
    >>> game = exact.load_game().vary(multipliers=struck, bets=[exact.Bet("pair", [row])])
    >>> [str(line.pays) for line in exact.odds(game=game).bets["pair"].return_table]
    ['10', '20', '30', '40', '60', '90', '-1']
    """

    cards: Weights
    values: Weights

    def __init__(self, cards: object, values: object) -> None:
        with located("cards"):
            vars(self).update(cards=Weights(cards, partial(parse_whole, most=FACES), FACES + 1))
        with located("values"):
            vars(self).update(values=Weights(values, _parse_multiplier, MAX_MULTIPLIERS))
