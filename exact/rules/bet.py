"""A bet: ordered rows of condition and pay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any

from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.numbers import Typed, exact_text, parse_number, parse_rate
from exact.basics.results import Result
from exact.rules.cards import Detail
from exact.rules.conditions.parser import parse_condition, parse_conditions
from exact.rules.conditions.terms import Conditions
from exact.rules.names import checked_names, checked_text, name_key

MAX_ROWS = 200
MAX_PAYS = 10**30
_PAY_WORDS = {"push": Fraction(0), "lose": Fraction(-1)}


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


def parse_commission(typed: Typed) -> Fraction:
    commission = parse_rate(typed)
    if not 0 <= commission <= 1:
        raise InputError(f"{quoted(typed)} is not a commission; give one from 0% to 100%")
    return commission


def pays_text(pays: Fraction) -> str:
    """A pay as a felt shows it: 8 to 1, 19 to 20, push, lose, lose 1/2."""
    if pays <= 0:
        return "push" if pays == 0 else "lose" if pays == -1 else f"lose {-pays}"
    decimal = exact_text(pays)
    if pays.denominator > 20 and "/" not in decimal:
        return f"{decimal} to 1"
    return f"{pays.numerator} to {pays.denominator}"


@dataclass(frozen=True, init=False)
class Row:
    """One line of a bet's pay table.

    Args:
        when: A condition, in the language of game files, such as "banker.wins and margin > 3".
        pays: The net win on a stake of 1: 8, "3:2", "9 for 1", "push", "lose" or "-1/2".
        label: What the return table calls this line. By default it shows the condition.

    >>> exact.Row("tie", "9 for 1").pays
    Fraction(8, 1)
    """

    when: str
    pays: Fraction
    label: str

    def __init__(self, when: str, pays: Typed, label: str = "") -> None:
        if not isinstance(when, str) or not when.strip():
            raise InputError(f'when is {quoted(when)}; write a condition, like "banker.wins"')
        parse_condition(when)
        with located("pays"):
            vars(self).update(when=when, pays=parse_pays(pays))
        vars(self).update(label=checked_text("label", label))


@dataclass(frozen=True, init=False, repr=False)
class Bet(Result):
    """A bet: rows of condition and pay. The first that holds decides; if none does, it loses.

    Args:
        name: How options and results name it. Letter case does not matter.
        rows: Each a `Row`, or a pair of condition and pay.
        commission: The share of each win that the house keeps, such as "5%".
        label: Its name as a felt shows it.
        description: A sentence on when it wins.
        aliases: Other names that find it.

    >>> pair = exact.Bet("my-pair", [("player.pair", 12)])
    >>> exact.odds(bets=pair).bets["my-pair"].house_edge
    Fraction(12, 415)
    """

    name: str
    rows: tuple[Row, ...]
    commission: Fraction  # taken from each win
    label: str
    description: str
    aliases: tuple[str, ...]

    def __init__(
        self,
        name: str,
        rows: Iterable[Row | tuple[str, Typed]],
        commission: Typed = 0,
        label: str = "",
        description: str = "",
        aliases: Sequence[str] = (),
    ) -> None:
        listed = tuple(row if isinstance(row, Row) else Row(*row) for row in rows)
        if not 1 <= len(listed) <= MAX_ROWS:
            raise InputError(f"the bet has {len(listed)} rows; give from 1 to {MAX_ROWS}")
        if name_key(checked_text("a bet's name", name, required=True)) == "all":
            raise InputError("the name 'all' stands for every bet; choose another")
        with located("commission"):
            vars(self).update(commission=parse_commission(commission))
        vars(self).update(
            name=name.strip().lower(),
            rows=listed,
            label=checked_text("label", label),
            description=checked_text("description", description),
            aliases=checked_names("an alias", aliases),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # Parsed conditions cannot be pickled, and results come back from worker processes.
        texts = (self.label, self.description, self.aliases)
        return Bet, (self.name, self.rows, self.commission, *texts)

    @cached_property
    def keys(self) -> frozenset[str]:
        """Every `name_key` that it answers to."""
        return frozenset(map(name_key, (self.name, *self.aliases)))

    @cached_property
    def conditions(self) -> Conditions:
        return parse_conditions(tuple(row.when for row in self.rows))

    @cached_property
    def detail(self) -> Detail:
        """How much must be known about the cards to settle it."""
        return self.conditions.detail

    @cached_property
    def nets(self) -> tuple[Fraction, ...]:
        """The net win after commission for each row, then -1 for where none holds."""
        kept = 1 - self.commission
        return (*(row.pays * kept if row.pays > 0 else row.pays for row in self.rows), Fraction(-1))

    @cached_property
    def whole_nets(self) -> tuple[int, tuple[int, ...]]:
        """The common denominator of `nets`, and their numerators over it."""
        scale = lcm(*(net.denominator for net in self.nets))
        return scale, tuple(int(net * scale) for net in self.nets)

    @property
    def paying_rows(self) -> list[int]:
        return [index for index, row in enumerate(self.rows) if row.pays > 0]

    def with_commission(self, commission: Typed) -> "Bet":
        """A copy that takes that share of each win."""
        return replace(self, commission=parse_commission(commission))

    def with_pays(self, index: int, pays: Typed) -> "Bet":
        """A copy in which `rows[index]` pays otherwise."""
        rows = list(self.rows)
        rows[index] = replace(rows[index], pays=parse_pays(pays))
        return replace(self, rows=tuple(rows))
