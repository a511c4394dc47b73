"""A bet: ordered rows of condition and pay."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any

import numpy as np

from exact.basics.errors import InputError, check_type, located, quoted
from exact.basics.numbers import Typed, parse_number, parse_rate, parse_share
from exact.basics.results import Result
from exact.rules.cards import Detail
from exact.rules.conditions.parser import parse_condition, parse_conditions
from exact.rules.conditions.terms import Combine, Conditions, Constant, Questions, Term, dice_in
from exact.rules.names import checked_names, checked_text, name_key
from exact.rules.pay_limits import NO_LIMITS, PayLimits
from exact.rules.rebate import BASES, Rebate, parse_rebate
from exact.rules.row import MAX_PAYS, Row, multiplied_slots, parse_pays

MAX_ROWS = 200
MAX_FEE = 9


def parse_commission(typed: Typed) -> Fraction:
    return parse_share(typed, "commission")


def parse_fee(typed: Typed) -> Fraction:
    if not 0 <= (fee := parse_rate(typed)) <= MAX_FEE:
        raise InputError(f"{quoted(typed)} is not a fee; give one from 0% to {MAX_FEE:,}00%")
    return fee


def parse_meter(typed: Typed) -> Fraction:
    if not 0 <= (meter := parse_number(typed)) <= MAX_PAYS:
        raise InputError(f"{quoted(typed)} is not a meter; give from 0 to 1e30 stakes")
    return meter


def _parse_rows(rows: Iterable[Row | tuple[str, Typed]]) -> tuple[Row, ...]:
    remedy = 'give a list of rows, each a Row or a pair like ("tie", 8)'
    check_type(rows, Iterable, remedy)
    listed = list(rows)
    for row in listed:
        check_type(row, Row | tuple | list, remedy)
    return tuple(row if isinstance(row, Row) else Row(*row) for row in listed)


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
        fee: A share of the stake that is paid on top of it and never returned, such as "20%".
            Every figure is then per unit of stake plus fee.
        rebate: A `Rebate`, or a dict of its arguments.
        offered: A condition for the bet to be on offer at all. Every figure is then given that.
        meter: The progressive jackpot, in stakes, for rows with a `meter_share`.

    >>> pair = exact.Bet("my-pair", [("player.pair", 12)])
    >>> exact.odds(bet=pair).bets["my-pair"].house_edge
    Fraction(12, 415)
    """

    name: str
    rows: tuple[Row, ...]
    commission: Fraction  # taken from each win
    label: str
    description: str
    aliases: tuple[str, ...]
    fee: Fraction
    rebate: Rebate | None
    offered: str | None
    meter: Fraction | None

    def __init__(
        self,
        name: str,
        rows: Iterable[Row | tuple[str, Typed]],
        commission: Typed = 0,
        label: str = "",
        description: str = "",
        aliases: Sequence[str] = (),
        fee: Typed = 0,
        rebate: Rebate | Mapping[str, Any] | Typed | None = None,
        offered: str | None = None,
        meter: Typed | None = None,
    ) -> None:
        listed = _parse_rows(rows)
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
        with located("fee"):
            vars(self).update(fee=parse_fee(fee))
        with located("rebate"):
            vars(self).update(rebate=parse_rebate(rebate))
        with located("meter"):
            vars(self).update(meter=None if meter is None else parse_meter(meter))
        with located("offered"):
            if offered is not None:
                parse_condition(checked_text("it", offered, required=True))
            vars(self).update(offered=offered)
        self._check_meter()

    def _check_meter(self) -> None:
        sharing = [at for at, row in enumerate(self.rows, 1) if row.meter_share is not None]
        if sharing and self.meter is None:
            raise InputError(
                f"row {sharing[0]}: meter_share needs a meter; give the bet one, like meter = 50000"
            )
        if self.meter is not None and not sharing:
            raise InputError(
                "no row pays the meter; give one a meter_share, or leave the meter out"
            )

    def __reduce__(self) -> tuple[Any, ...]:
        # Parsed conditions cannot be pickled, and results come back from worker processes.
        return Bet, tuple(getattr(self, each.name) for each in fields(self))

    @cached_property
    def keys(self) -> frozenset[str]:
        """Every `name_key` that it answers to."""
        return frozenset(map(name_key, (self.name, *self.aliases)))

    @cached_property
    def conditions(self) -> Conditions:
        """The rows' conditions, parsed."""
        return parse_conditions(tuple(row.when for row in self.rows))

    @cached_property
    def row_met(self) -> Term:
        """The row that decides a coup. One past the last is "no row", and two is "not offered"."""
        if self.offered is None:
            return self.conditions.row_met
        not_offered = Constant(len(self.rows) + 1)
        return Combine(
            np.where, (parse_condition(self.offered), self.conditions.row_met, not_offered)
        )

    @cached_property
    def which_row(self) -> Questions:
        """The question that the engine asks of each coup to settle this bet."""
        return self.conditions.which_row if self.offered is None else Questions.of([self.row_met])

    @cached_property
    def is_left_to_chance(self) -> bool:
        """Whether dice or multipliers have a say in what it pays."""
        return any(row.multiplier for row in self.rows) or bool(dice_in(self.row_met))

    @cached_property
    def detail(self) -> Detail:
        """How much must be known about the cards to settle it."""
        # Identical cards share one multiplier.
        if any(len(multiplied_slots(row)) > 1 for row in self.rows):
            return Detail.CARD
        return self.which_row.detail

    @cached_property
    def nets(self) -> tuple[Fraction, ...]:
        """The net win for each row, with no multiplier, and then for where none holds."""
        return tuple(net_of(self, win_of(self, row)) for row in range(len(self.rows) + 1))

    @cached_property
    def whole_nets(self) -> tuple[int, tuple[int, ...]]:
        """The common denominator of `nets`, and their numerators over it."""
        scale = lcm(*(net.denominator for net in self.nets))
        return scale, tuple(int(net * scale) for net in self.nets)

    @property
    def paying_rows(self) -> list[int]:
        """The indexes of the rows that win."""
        return [index for index in range(len(self.rows)) if win_of(self, index) > 0]

    def vary(self, **changes: Any) -> "Bet":
        """A copy with any of the constructor's arguments changed.

        The description and the label may tell of the old pays, so they go unless they are given
        anew. A label that only spells out the name stays.

        Args:
            changes: The new arguments, by keyword.

        >>> exact.bets()["lucky-6-23"].vary(commission="5%").label
        ''
        """
        bet = replace(self, **changes)
        texts: dict[str, Any] = {"label": self.label, "description": self.description}
        has_only_new_texts = replace(bet, aliases=self.aliases, **texts) == self
        if has_only_new_texts:
            return bet
        about: dict[str, Any] = {"description": ""}
        if name_key(self.label.replace(",", "")) != name_key(bet.name):
            about["label"] = ""
        if bet.name != self.name:
            about["aliases"] = ()
        return replace(bet, **{key: it for key, it in about.items() if key not in changes})

    def with_commission(self, commission: Typed) -> "Bet":
        """A copy that takes that share of each win."""
        return self.vary(commission=parse_commission(commission))

    def with_pays(self, index: int, pays: Typed) -> "Bet":
        """A copy in which `rows[index]` pays otherwise."""
        rows = list(self.rows)
        rows[index] = replace(rows[index], pays=parse_pays(pays))
        return self.vary(rows=rows)


def without_multipliers(bet: Bet) -> Bet:
    """The same rows hold on the same hands, and they are far quicker to count."""
    if not any(row.multiplier for row in bet.rows):
        return bet
    return replace(bet, rows=tuple(replace(row, multiplier=None) for row in bet.rows))


def win_of(bet: Bet, row: int, multiplier: Fraction | int = 1) -> Fraction:
    """What the felt says that a row wins: above 0 is a win, 0 a push, and -1 loses the stake."""
    if row == len(bet.rows):
        return Fraction(-1)
    own = bet.rows[row]
    if own.meter_share is not None:
        return own.meter_share * (bet.meter or 0) - 1
    return own.pays * multiplier - own.less


def paid_for(bet: Bet, win: Fraction, limits: PayLimits = NO_LIMITS) -> Fraction:
    """What the dealer pays, in stakes: a win less its commission, within the table's limits."""
    if win <= 0:
        return win
    return limits.applied(win * (1 - bet.commission))


def net_of(bet: Bet, win: Fraction, limits: PayLimits = NO_LIMITS) -> Fraction:
    """What is left after commission, rebate and fee, per unit of stake plus fee."""
    net = paid_for(bet, win, limits)
    if bet.rebate:
        net += bet.rebate.rate * BASES[bet.rebate.on](net, win == 0)
    return (net - bet.fee) / (1 + bet.fee) if bet.fee else net
