"""A rebate: a share of the play that the house gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exact.basics.errors import InputError, unknown
from exact.basics.numbers import Typed, parse_share
from exact.rules.names import name_key

# What each basis counts, in stakes, from a wager's win and whether it pushed.
BASES: dict[str, Callable[[Fraction, bool], Fraction | int]] = {
    "stakes": lambda win, pushed: 1,
    "resolved": lambda win, pushed: 0 if pushed else 1,
    "losses": lambda win, pushed: -win if win < 0 else 0,
    "wins-and-losses": lambda win, pushed: abs(win),
}


def parse_basis(typed: object) -> str:
    if (basis := name_key(str(typed))) not in BASES:
        raise unknown("basis for a rebate", typed, BASES)
    return basis


@dataclass(frozen=True, init=False)
class Rebate:
    """A share of the play that the house gives back.

    Args:
        rate: The share, such as "1%".
        on: "stakes"; "resolved", the stakes that do not push; "losses"; or "wins-and-losses", the
            amount that changes hands either way.

    >>> tie = exact.Bet("tie", [("tie", 8)], rebate=exact.Rebate("1%", on="stakes"))
    >>> exact.odds(bet=tie).bets["tie"].ev - exact.odds().bets["tie"].ev
    Fraction(1, 100)
    """

    rate: Fraction
    on: str

    def __init__(self, rate: Typed, on: str = "stakes") -> None:
        vars(self).update(rate=parse_share(rate, "rebate"), on=parse_basis(on))


def parse_rebate(typed: Any) -> Rebate | None:
    """From a `Rebate`, a table of its keys, or a bare rate."""
    if typed is None or isinstance(typed, Rebate):
        return typed
    if not isinstance(typed, Mapping):
        return Rebate(typed)
    fields = {str(key).lower(): value for key, value in typed.items()}
    if "rate" not in fields or not fields.keys() <= {"rate", "on"}:
        raise InputError(
            'it takes a rate and a basis; write it like { rate = "1%", on = "losses" }'
        )
    return Rebate(**fields)
