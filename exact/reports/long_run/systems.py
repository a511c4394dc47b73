"""What the report of `exact risk` says of a betting system, and of a simulator's figures."""

from fractions import Fraction

from exact.basics.numbers import exact_text
from exact.basics.verdicts import CONSISTENT, INCONCLUSIVE, INCONSISTENT
from exact.basics.words import counted
from exact.long_run.claims import CHANCES, FALSE_ALARMS, Checked
from exact.long_run.reported import Judgement
from exact.long_run.risk import Risk
from exact.long_run.systems.staking import ALL_IN
from exact.long_run.systems.system import AGAINST, FOLLOW, RESTART, STAY, NextRung
from exact.reports.cells import Figure, Rounding
from exact.reports.report import Column, Fact, Table
from exact.reports.view import Data

_SIDES = {
    FOLLOW: "the last winner",
    AGAINST: "the side that lost last",
}
_VERDICTS = {
    CONSISTENT: "The reported figures are consistent: chance can account for each of them.",
    INCONSISTENT: "The reported figures are inconsistent: chance cannot account for one or more.",
    INCONCLUSIVE: "The check is inconclusive: with so few trials or digits, a wrong figure would "
    "fit too. Run more trials, or report more digits.",
}


def _after_a_tie(move: NextRung) -> str:
    if move == 0:
        return "leaves the next stake as it was"
    if move == RESTART:
        return "starts the system again"
    if isinstance(move, int):
        return f"moves {counted(abs(move), 'stake')} {'up' if move > 0 else 'down'} the ladder"
    return "moves along the ladder as the system's on_tie lists"


def conventions(risk: Risk) -> list[Fact]:
    """The things on which sources differ."""
    staking, limit = risk.staking, "none"
    if staking.table_max is not None:
        limit = f"a larger stake is cut to {exact_text(staking.table_max)}"
        limit += ", and the stakes rise no further" if staking.system.continues else ""
    tie = f"a push on a tie counts as a hand, and {_after_a_tie(staking.system.on_tie)}"
    facts: list[Fact] = [("Ties", tie), ("Table limit", limit)]
    if risk.bankroll is not None:
        short = "ruin is being unable to cover the next stake, even with money left"
        if staking.when_short == ALL_IN:
            short = "stake as many whole base stakes as remain; ruin is having none"
        facts.append(("When short", short))
    return facts


def staking_facts(risk: Risk) -> list[Fact]:
    system, [(bet, stake)] = risk.staking.system, risk.stakes.items()
    facts: list[Fact] = [
        ("System", ". ".join(filter(None, [system.name, system.description]))),
        ("Base stake", exact_text(stake) + ("" if system.changes_side else f" on {bet}")),
    ]
    if system.side in _SIDES:
        facts.append(("Side", f"{bet} at first, and then {_SIDES[system.side]}"))
    elif system.side:
        facts.append(("Side", f"{system.side} in turn, moving on after each hand but a tie"))
    elif system.sides:
        facts.append(("Side", f"{system.sides}, a letter for each stake, repeated up the ladder"))
    return facts + conventions(risk)


def edge_sentence(risk: Risk, rounding: Rounding) -> str:
    edges = " and ".join(f"{rounding.percent(it)} on {bet}" for bet, it in risk.edges.items())
    if risk.wagers[0].limits:
        return (
            f"At the base stake the house edge is {edges}. Caps and rounding make it vary with the "
            "stake."
        )
    return f"The house edge is {edges}, and no system changes that."


def _as_in_a_file(move: NextRung) -> object:
    return [rung + 1 for rung in move] if isinstance(move, tuple) else move or STAY


def staking_data(risk: Risk) -> Data:
    staking = risk.staking
    return {
        "system": risk.system,
        "side": staking.system.side,
        "sides": staking.system.sides,
        "on_tie": _as_in_a_file(staking.system.on_tie),
        "table_max": staking.table_max,
        "when_short": staking.when_short,
        "conventions": [f"{name}: {text}" for name, text in conventions(risk)],
    }


def verdict_sentences(judgement: Judgement) -> list[str]:
    cause = [f"Cause: {judgement.cause}"] if judgement.cause else []
    return [_VERDICTS[judgement.verdict], *cause]


def _fit(each: Checked) -> str:
    if not each.fits:
        return "no"
    return "yes" if each.telling else "cannot tell"


def reported_table(judgement: Judgement, rounding: Rounding) -> Table:
    def shown(each: Checked, figure: float) -> Figure:
        if each.claim.name in CHANCES:
            return rounding.percent(Fraction(figure), 2)
        return rounding.decimal(Fraction(figure), 2)

    checked = judgement.checked
    columns = [
        Column("Figure", [each.claim.name for each in checked]),
        Column("Reported", [Figure(each.claim.text) for each in checked]),
        Column("Computed", [shown(each, each.computed) for each in checked]),
        Column("From", [shown(each, each.low) for each in checked]),
        Column("To", [shown(each, each.high) for each in checked]),
        Column("Fits", [_fit(each) for each in checked]),
    ]
    note = (
        f"A correct simulator stays within these ranges at least {1 - FALSE_ALARMS:.0%} of the "
        "time. A rounded figure also fits if it is within half of its last digit of the range."
    )
    return Table(f"Reported over {counted(judgement.trials, 'trial')}", columns, [note])


def judgement_data(judgement: Judgement | None) -> Data:
    if judgement is None:
        return {}
    reported = [
        {
            "figure": each.claim.name,
            "reported": each.claim.value,
            "computed": each.computed,
            "low": each.low,
            "high": each.high,
            "fits": each.fits,
        }
        for each in judgement.checked
    ]
    return {
        "verdict": judgement.verdict,
        "cause": judgement.cause,
        "trials": judgement.trials,
        "reported": reported,
    }
