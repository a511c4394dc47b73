"""How a bettor stakes: a system, the side that is backed, and what happens at the limits."""

from dataclasses import dataclass, replace
from fractions import Fraction

from exact.basics.errors import InputError, check_type, located, unknown
from exact.basics.messages import Option, joined
from exact.basics.numbers import Typed, exact_text
from exact.long_run.systems.system import (
    System,
    SystemSource,
    load_system,
    parse_side,
    parse_stakes,
)
from exact.long_run.wagers import parse_money

STOP, ALL_IN = "stop", "all-in"
FLAT = System("flat", (Fraction(1),))


@dataclass(frozen=True)
class Staking:
    """A system with its conventions.

    Attributes:
        table_max: In money. A larger stake is cut to it.
        when_short: STOP or ALL_IN.
        counts_ties: Whether a tie is one of the coups. Only the search for a cause says no.
    """

    system: System = FLAT
    table_max: Fraction | None = None
    when_short: str = STOP
    counts_ties: bool = True

    @property
    def is_flat(self) -> bool:
        """Whether the wagers are the same on every coup."""
        system = self.system
        return set(system.stakes) == {1} and not system.continues and not system.side


def _chosen_system(system: SystemSource | None, on_win: object, on_loss: object) -> System:
    options = {"system": system, "on_win": on_win, "on_loss": on_loss}
    given = [name for name, value in options.items() if value is not None]
    if len(given) > 1:
        raise InputError(
            joined(" and ", map(Option, given)),
            " each give a whole system; keep one, or write a system file",
        )
    if not given:
        return FLAT
    with located(Option(given[0])):
        if system is not None:
            return load_system(system)
        stakes = parse_stakes(options[given[0]])
    name, result = "-".join(map(exact_text, stakes)), given[0].removeprefix("on_")
    description = f"Up a rung after a {result}. Start again otherwise, or after the last rung."
    ladder = System(f"{name} on a {result}", stakes, description=description)
    return replace(ladder, on_win=1) if on_loss is None else replace(ladder, on_loss=1)


def parse_staking(
    system: SystemSource | None,
    on_win: object,
    on_loss: object,
    side: str | None,
    table_max: Typed | None,
    when_short: str | None,
    has_bankroll: bool,
) -> Staking:
    """From the options of those names."""
    chosen = _chosen_system(system, on_win, on_loss)
    if side is not None:
        with located(Option("side")):
            chosen = replace(chosen, side=parse_side(side))
    most = None if table_max is None else parse_money(table_max, Option("table_max"))
    with located(Option("when_short")):
        check_type(when_short, str | None, f'give "{STOP}" or "{ALL_IN}"')
        short = STOP if when_short is None else when_short.strip().lower().replace("_", "-")
        if short not in (STOP, ALL_IN):
            raise unknown("choice", when_short, [STOP, ALL_IN])
    for name, value in {"table_max": table_max, "when_short": when_short}.items():
        if value is not None and chosen is FLAT:
            raise InputError(
                Option(name),
                " has no effect on flat stakes; leave it out, or give ",
                Option("system"),
            )
    if when_short is not None and not has_bankroll:
        raise InputError(
            Option("when_short"), " has no effect without a bankroll; give ", Option("bankroll")
        )
    return Staking(chosen, most, short)
