"""Betting systems and streaks side by side, as tables to publish."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from exact.basics.numbers import exact_text
from exact.basics.words import counted
from exact.long_run.risk import Risk, share_kept
from exact.long_run.streaks import SKIP, Streaks
from exact.long_run.systems.system import System
from exact.reports.cells import BLANK, Figure, Phrase, Rounding, with_decimal_in_json, worded
from exact.reports.long_run.risks import INDEPENDENT
from exact.reports.long_run.systems import conventions
from exact.reports.parts.wording import name_of
from exact.reports.report import Column, Table

_FLOATS = (
    "Figures may be worked out in floats. No digit is shown that the error could change, but a "
    "chance may be rounded to 0% or 100%."
)
_TOO_RARE = "A blank is a run whose chance is below one in a million."
RUNS_OF = {"banker": "Banker", "player": "Player", "either": "Either side"}


def _system_name(system: System) -> Phrase:
    return Phrase(system.name, system.label or system.name)


def _system_figures(risk: Risk, rounding: Rounding) -> dict[str, Figure]:
    """By heading. Play has a fixed length, so each mean exists."""
    assert risk.mean is not None and risk.mean_wagered is not None
    figures = {
        "Ruin": rounding.percent(risk.ruin),
        "Goal": rounding.percent(risk.goal),
        "Ends ahead": rounding.percent(risk.ahead),
        "Mean result": rounding.decimal(risk.mean, 2),
        "Mean wagered": rounding.decimal(risk.mean_wagered, 2),
        "House keeps": rounding.percent(share_kept(risk.mean, risk.mean_wagered)),
        "Mean coups": rounding.decimal(risk.mean_coups, 1),
    }
    return {heading: with_decimal_in_json(it) for heading, it in figures.items() if it}


def systems_table(risks: Sequence[Risk], rounding: Rounding) -> Table:
    """A row for each system, all with the same bet, base stake, bankroll and coups."""
    first, rows = risks[0], [_system_figures(risk, rounding) for risk in risks]
    assert first.hands and first.bankroll
    [wager] = first.wagers
    columns = [
        Column("System", [_system_name(risk.staking.system) for risk in risks]),
        *(Column(heading, [row[heading] for row in rows]) for heading in rows[0]),
    ]
    title = worded(
        "{} on {}, with a bankroll of {}, for up to {}",
        exact_text(wager.stake),
        name_of(wager.bet),
        exact_text(first.bankroll),
        counted(first.hands, "coup"),
    )
    notes = [
        "A system changes how often the bettor ends ahead, and by how much. It does not change the "
        "share of the money wagered that the house keeps."
    ]
    if first.goal_amount:
        notes.append(f"Play also stops at the goal of {exact_text(first.goal_amount)}.")
    return Table(title, columns, notes)


def system_rules_table(risks: Sequence[Risk]) -> Table:
    """How each system stakes, and the conventions that they are played by."""
    systems = [risk.staking.system for risk in risks]
    columns = [
        Column("System", [_system_name(system) for system in systems]),
        Column("How it stakes", [system.description for system in systems]),
    ]
    terms = dict.fromkeys(f"{name}: {text}." for it in risks for name, text in conventions(it))
    notes = [*terms, f"{INDEPENDENT} {_FLOATS}"]
    return Table("The systems", columns, notes)


def streak_tables(found: Mapping[str, Streaks], rounding: Rounding) -> Iterator[Table]:
    """The chance of a run of each length, and then their mean number, by what the runs are of."""
    first = next(iter(found.values()))
    rows = list(zip_longest(*(result.runs for result in found.values())))
    lengths = Column("Length, or more", [str(length) for length in range(1, len(rows) + 1)])
    chances, means = [lengths], [lengths]
    for of, runs in zip(found, zip(*rows, strict=True), strict=True):
        shown = [rounding.percent(run.at_least_one) if run else BLANK for run in runs]
        chances.append(Column(RUNS_OF[of], list(map(with_decimal_in_json, shown))))
        shown = [rounding.decimal(run.mean_count, 4) if run else BLANK for run in runs]
        means.append(Column(RUNS_OF[of], list(map(with_decimal_in_json, shown))))
    ties = "is skipped, as on a scoreboard" if first.ties == SKIP else "breaks a run"
    method = f"A tie {ties}. {INDEPENDENT} {_FLOATS}"
    blanks = [] if all(map(all, rows)) else [_TOO_RARE]
    coups = counted(first.hands, "coup")
    yield Table(f"The chance of at least one run in {coups}", chances, [method, *blanks])
    yield Table(f"The mean number of runs in {coups}", means, blanks)
