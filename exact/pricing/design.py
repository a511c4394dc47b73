"""What a user asks of a design: the edge or range of edges, the pays to hold, and any cap."""

import re
from fractions import Fraction
from typing import NamedTuple

from exact.basics.errors import InputError, located, quoted
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_amount, parse_rate, rate_text
from exact.pricing.pay_levels import alike_rows, with_pays
from exact.pricing.prices import rows_named
from exact.rules.bet import Bet
from exact.rules.pay_limits import NO_LIMITS, PayLimits
from exact.rules.row import parse_pays

TypedEdge = Typed | tuple[Typed, Typed] | list[Typed]


class Target(NamedTuple):
    """The house edge that is wanted. For a range, `edge` is its middle."""

    edge: Fraction
    range: tuple[Fraction, Fraction] | None


def parse_target(typed: TypedEdge) -> Target:
    """Read one edge, or a range written "4%..6%" or given as a pair."""
    with located(Option("edge")):
        ends: list[Typed] = list(typed) if isinstance(typed, tuple | list) else [typed]
        if isinstance(typed, str):
            ends = list(re.split(r"\.{2,3}", typed))
        has_a_dash = isinstance(typed, str) and re.search(r"[\d%]\s*[-–]", typed)
        if len(ends) not in (1, 2) or (len(ends) == 2 and "" in ends) or has_a_dash:
            raise InputError(f"{quoted(typed)} is not a range; give both its ends, like 4%..6%")
        rates = [parse_rate(end) for end in ends]
        if len(rates) == 1:
            return Target(rates[0], None)
        low, high = rates
        if low > high:
            raise InputError(f"the range runs backwards; write {rate_text(high)}..{rate_text(low)}")
    return Target((low + high) / 2, (low, high))


class Cap(NamedTuple):
    """A table's cap on wins, in money, and the stake that figures are for. Neither is required."""

    stake: Fraction | None = None
    max_win: Fraction | None = None

    @property
    def in_money(self) -> PayLimits:
        return PayLimits(self.max_win)

    @property
    def in_stakes(self) -> PayLimits:
        return self.in_money.in_stakes(self.stake) if self.stake else NO_LIMITS


NO_CAP = Cap()


def parse_cap(stake: Typed | None, max_win: Typed | None) -> Cap:
    """Read the options of these names, which go together."""
    if stake is None and max_win is None:
        return NO_CAP
    if stake is None:
        raise InputError(
            "the edge under ",
            Option("max_win"),
            " depends on the stake; give ",
            Option("stake", 100),
            ", for example",
        )
    if max_win is None:
        raise InputError(
            Option("stake"),
            " changes no figure unless wins are capped; give ",
            Option("max_win"),
            " too, or leave it out",
        )
    return Cap(parse_amount(stake, Option("stake")), parse_amount(max_win, Option("max_win")))


def parse_fixed(bet: Bet, typed: Pairs | None) -> dict[int, Fraction]:
    """Read pays such as "1=100", by the row's index. Rows that pay alike go with a fixed one."""
    fixed: dict[int, Fraction] = {}
    with located(Option("fix")):
        for name, pay in [] if typed is None else parse_pairs(typed, "1=100", of_text=True):
            for at in rows_named(bet, name):
                if at in fixed:
                    raise InputError(f"row {at + 1} is given twice; keep one")
                fixed[at] = parse_pays(pay)
        for rows in alike_rows(bet).values():
            if given := [fixed[at] for at in rows if at in fixed]:
                fixed = dict.fromkeys(rows, given[0]) | fixed
        with_pays(bet, fixed)  # refuses a pay that its row cannot have
    return fixed
