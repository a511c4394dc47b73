"""One row of a bet: a condition, and what it pays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.numbers import Typed, exact_text, parse_number, parse_share
from exact.rules.conditions.parser import parse_condition
from exact.rules.coups import SLOTS
from exact.rules.names import checked_names, checked_text

MAX_PAYS = 10**30
_PAY_WORDS = {"push": Fraction(0), "lose": Fraction(-1)}
_MULTIPLIED = {"player": SLOTS[:3], "banker": SLOTS[3:], "all": SLOTS}


def parse_pays(typed: Typed) -> Fraction:
    """The net win on a stake of 1: positive wins, 0 pushes, -1 loses the stake."""
    word = typed.strip().lower() if isinstance(typed, str) else ""
    if word in _PAY_WORDS:
        return _PAY_WORDS[word]
    if word.isalpha():
        raise unknown("pay", typed, _PAY_WORDS, 'write it like 8, "19:20", "push" or "-1/2"')
    pays = parse_number(typed)
    if pays < -1:
        raise InputError(f"{quoted(typed)} loses more than the stake; give -1 or more")
    if pays > MAX_PAYS:
        raise InputError(f"{quoted(typed)} is past the limit; give a pay of at most 1e30")
    return pays


def reads_as_a_ratio(pays: Fraction) -> bool:
    """Felts write small pays as ratios of small numbers, like 3 to 2, and larger ones "to 1"."""
    return 0 < pays < 2 and 1 < pays.denominator <= 20


def pays_text(pays: Fraction) -> str:
    """A pay as a felt shows it: 8 to 1, 9.5 to 1, 3 to 2, 19 to 20, push, lose, lose 1/2."""
    if pays == 0:
        return "push"
    if pays < 0:
        return "lose" if pays == -1 else f"lose {-pays}"
    if reads_as_a_ratio(pays) or "/" in exact_text(pays):
        return f"{pays.numerator} to {pays.denominator}"
    return f"{exact_text(pays)} to 1"


def _parse_multiplier(typed: object) -> str | tuple[str, ...]:
    names = [re.sub("[ -]", "_", name.strip().lower()) for name in checked_names("it", typed)]
    if len(names) == 1 and names[0] in _MULTIPLIED:
        return names[0]
    for name in names:
        if name not in SLOTS:
            raise unknown("place", name, [*SLOTS, *(_MULTIPLIED if len(names) == 1 else ())])
    if not names or len(set(names)) < len(names):
        raise InputError('name each card that counts once; write it like ["player_1", "player_2"]')
    return tuple(names)


@dataclass(frozen=True, init=False)
class Row:
    """One line of a bet's pay table.

    Args:
        when: A condition, in the language of game files, such as "banker.wins and margin > 3".
        pays: The net win on a stake of 1: 8, "3:2", "9 for 1", "push", "lose" or "-1/2".
        label: What the return table calls this line. By default it shows the condition.
        multiplier: The cards whose struck faces multiply the pay: "player", "banker", "all", or a
            list of places such as ["player_1", "player_2"]. The game needs `Multipliers`.
        less: Stakes that come off the win, after any multiplier.
        meter_share: In place of `pays`, the share of the bet's meter that comes back. The stake
            does not.

    >>> exact.Row("tie", "9 for 1").pays
    Fraction(8, 1)
    """

    when: str
    pays: Fraction
    label: str
    multiplier: str | tuple[str, ...] | None
    less: Fraction
    meter_share: Fraction | None

    def __init__(
        self,
        when: str,
        pays: Typed | None = None,
        label: str = "",
        multiplier: str | Sequence[str] | None = None,
        less: Typed = 0,
        meter_share: Typed | None = None,
    ) -> None:
        if not isinstance(when, str) or not when.strip():
            raise InputError(f'when is {quoted(when)}; write a condition, like "banker.wins"')
        parse_condition(when)
        if pays is None and meter_share is None:
            raise InputError('pays is missing; write a row like { when = "tie", pays = 8 }')
        vars(self).update(when=when, label=checked_text("label", label))
        with located("pays"):
            vars(self).update(pays=parse_pays("lose" if pays is None else pays))
        with located("multiplier"):
            vars(self).update(
                multiplier=None if multiplier is None else _parse_multiplier(multiplier)
            )
        with located("less"):
            vars(self).update(less=parse_number(less))
        with located("meter_share"):
            share = None if meter_share is None else parse_share(meter_share, "share")
            vars(self).update(meter_share=share)
        self._check()

    def _check(self) -> None:
        if self.meter_share is not None and self.pays != -1:
            raise InputError("meter_share takes the place of pays; keep one of them")
        if self.multiplier and self.pays <= 0:
            raise InputError("a multiplier multiplies a win; give pays above 0, or leave it out")
        if self.less and not 0 < self.less <= self.pays:
            raise InputError(
                f"the key less is {exact_text(self.less)}; give from 0 up to what the row pays"
            )


def multiplied_slots(row: Row) -> frozenset[int]:
    """The slots whose struck faces multiply the row's pay."""
    names = _MULTIPLIED[row.multiplier] if isinstance(row.multiplier, str) else row.multiplier
    return frozenset(map(SLOTS.index, names or ()))
