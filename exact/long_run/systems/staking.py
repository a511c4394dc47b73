"""How a bettor stakes: a system, the side that is backed, and what happens at the limits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exact.basics.errors import InputError, check_type, located, unknown
from exact.basics.messages import Option, joined
from exact.basics.numbers import Typed, exact_text
from exact.long_run.systems.system import (
    RESTART,
    STAY,
    System,
    SystemSource,
    load_system,
    parse_side,
    parse_stakes,
)
from exact.long_run.wagers import parse_money

STOP, ALL_IN = "stop", "all-in"


@dataclass(frozen=True)
class Staking:
    """A system with its conventions.

    Attributes:
        table_max: In money. A larger stake is cut to it.
        when_short: STOP or ALL_IN.
        counts_ties: Whether a tie is one of the coups. Only the search for a cause says no.
    """

    system: System
    table_max: Fraction | None = None
    when_short: str = STOP
    counts_ties: bool = True

    @property
    def is_flat(self) -> bool:
        """Whether the wagers are the same on every coup."""
        system = self.system
        return set(system.stakes) == {1} and not system.continues and not system.changes_side


def _chosen_system(system: SystemSource | None, on_win: object, on_loss: object) -> System:
    options = {"system": system, "on_win": on_win, "on_loss": on_loss}
    given = [name for name, value in options.items() if value is not None]
    if len(given) > 1:
        raise InputError(
            joined(" and ", map(Option, given)),
            " each give a whole system; keep one, or write a system file",
        )
    if not given:
        return load_system("flat")
    with located(Option(given[0])):
        if system is not None:
            return load_system(system)
        stakes = parse_stakes(options[given[0]])
    name, result = "-".join(map(exact_text, stakes)), given[0].removeprefix("on_")
    other = "loss" if on_loss is None else "win"
    description = (
        f"The next stake after a {result}, and the first after a {other} or after the last stake."
    )
    ladder = System(f"{name} on a {result}", stakes, description=description)
    return replace(ladder, on_win=1) if on_loss is None else replace(ladder, on_loss=1)


def _choice(keyword: str, typed: str, choices: Sequence[str]) -> str:
    with located(Option(keyword)):
        check_type(typed, str, "give " + " or ".join(f'"{each}"' for each in choices))
        if (word := typed.strip().lower().replace("_", "-")) not in choices:
            raise unknown("choice", typed, choices)
    return word


def parse_staking(
    system: SystemSource | None,
    on_win: object,
    on_loss: object,
    on_tie: str | None,
    side: str | None,
    table_max: Typed | None,
    when_short: str | None,
) -> Staking:
    """From the options of those names."""
    chosen = _chosen_system(system, on_win, on_loss)
    if side is not None:
        with located(Option("side")):
            chosen = replace(chosen, side=parse_side(side), sides=None)
    if on_tie is not None:
        restarts = _choice("on_tie", on_tie, [STAY, RESTART]) == RESTART
        chosen = replace(chosen, on_tie=RESTART if restarts else 0)
    most = None if table_max is None else parse_money(table_max, Option("table_max"))
    short = STOP if when_short is None else _choice("when_short", when_short, [STOP, ALL_IN])
    has_no_system = all(each is None for each in (system, on_win, on_loss, side))
    for name, value in {"on_tie": on_tie, "table_max": table_max, "when_short": when_short}.items():
        if value is not None and has_no_system:
            raise InputError(
                Option(name),
                " has no effect on flat stakes; leave it out, or give ",
                Option("system"),
            )
    return Staking(chosen, most, short)
