"""What the report of `exact risk` says of a betting system, and of a simulator's figures."""

from fractions import Fraction

from exact.basics.numbers import exact_text
from exact.basics.verdicts import CONSISTENT, INCONCLUSIVE, INCONSISTENT
from exact.long_run.reported import CHANCES, FALSE_ALARMS, Checked, Judgement
from exact.long_run.risk import Risk
from exact.long_run.systems.staking import ALL_IN
from exact.long_run.systems.system import AGAINST, FOLLOW
from exact.reports.cells import Figure, Rounding
from exact.reports.report import Column, Fact, Table
from exact.reports.view import Data

_SIDES = {
    FOLLOW: "the last winner, once there is one",
    AGAINST: "the side that did not win last, once one has",
}
_VERDICTS = {
    CONSISTENT: "chance can account for each reported figure",
    INCONSISTENT: "chance cannot account for a reported figure",
    INCONCLUSIVE: "with so few trials or digits, any figure would fit; give more",
}


def conventions(risk: Risk) -> list[Fact]:
    """The things on which sources differ."""
    staking, limit = risk.staking, "none"
    if staking.table_max is not None:
        limit = f"a larger stake is cut to {exact_text(staking.table_max)}"
        limit += ", and the ladder ends there" if staking.system.continues else ""
    facts: list[Fact] = [
        ("Ties", "a push counts as a coup, returns the stake, and leaves the next stake as it was"),
        ("Table limit", limit),
    ]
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
        ("Base stake", f"{exact_text(stake)} on {bet}"),
    ]
    if system.side:
        pattern = f"{system.side} in turn, moving on after each coup but a tie"
        facts.append(("Side", _SIDES.get(system.side, pattern)))
    return facts + conventions(risk)


def edge_sentence(risk: Risk, rounding: Rounding) -> str:
    edges = " and ".join(f"{rounding.percent(it)} on {bet}" for bet, it in risk.edges.items())
    if risk.wagers[0].limits:
        return (
            f"At the base stake its edge is {edges}. Caps and rounding change that with the stake."
        )
    return f"Its edge is {edges}, and no system changes that."


def staking_data(risk: Risk) -> Data:
    staking = risk.staking
    return {
        "system": risk.system,
        "side": staking.system.side,
        "table_max": staking.table_max,
        "when_short": staking.when_short,
        "conventions": [f"{name}: {text}" for name, text in conventions(risk)],
    }


def verdict_facts(judgement: Judgement | None) -> list[Fact]:
    if judgement is None:
        return []
    verdict: Fact = ("Verdict", f"{judgement.verdict}: {_VERDICTS[judgement.verdict]}")
    return [verdict, ("Cause", judgement.cause)] if judgement.cause else [verdict]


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
        Column("Fits", ["yes" if each.fits else "no" for each in checked]),
    ]
    note = (
        f"A correct simulator stays within these ranges at least {1 - FALSE_ALARMS:.0%} of the "
        "time. They are worked out in floats, and a figure may be half of its last digit outside."
    )
    return Table(f"Reported over {judgement.trials:,} runs of play", columns, [note])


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
