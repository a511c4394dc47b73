"""What `exact prove` shows."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import count

from exact.basics.errors import quoted
from exact.basics.numbers import percent_text
from exact.proving.edges import ProvedBet
from exact.proving.prove import Proof
from exact.reports.cells import Rounding, figure
from exact.reports.parts.settings import setting_data, setting_facts
from exact.reports.parts.wording import name_of
from exact.reports.report import Column, Fact, Report, Table, few
from exact.reports.view import Data, Dicts, View
from exact.rules.coups import OUTCOMES

_USUAL_PLACES = 4


def _places_to_tell_apart(one: Fraction, other: Fraction) -> int:
    return next(
        it for it in count(_USUAL_PLACES) if percent_text(one, it) != percent_text(other, it)
    )


def _cost(proof: Proof, rounding: Rounding) -> Iterator[str]:
    """A sentence on the first bet whose edge the fault changes."""
    known = [it for it in proof.bets.values() if it.house_edge is not None]
    for it in known:
        if it.house_edge is not None and it.house_edge != it.right_house_edge:
            edges = it.house_edge, it.right_house_edge
            own, right = (rounding.percent(edge, _places_to_tell_apart(*edges)) for edge in edges)
            name = it.bet.name
            edge = f"{name.title()}'s edge" if name in OUTCOMES else f"The edge of {name}"
            yield f"{edge} is {own}, and should be {right}."
            return
    if known and len(known) == len(proof.bets):
        yield "The house edges below are still right."


def _lead(proof: Proof, rounding: Rounding) -> list[str]:
    if proof:
        stacks = f"all {proof.stacks:,} stacks of six cards"
        return [f"The simulator is right on {stacks}, and so on every hand that can be dealt."]
    wrong = f"The simulator is wrong on {proof.wrong_stacks:,} of the {proof.stacks:,} stacks."
    return [" ".join([wrong, *_cost(proof, rounding)])]


def _facts(proof: Proof) -> Iterator[Fact]:
    yield "Verdict", proof.verdict
    if proof.cause:
        yield "Cause", proof.cause
    if wrong := proof.simplest:
        line = f" (answered on line {wrong.line})" if wrong.line else ""
        yield "Example", f"the stack {wrong.stack}{line}"
        yield "It said", wrong.answer
        yield "Should be", wrong.right_answer
    yield "Proved" if proof else "Checked", "; ".join(proof.checked)
    if proof:
        yield "Not proved", "; ".join(proof.not_checked)
    if unread := proof.unread_fields:
        yield "Not read", few(map(quoted, unread), len(unread))
    yield from setting_facts(proof.game, proof.shoe)


def _outcomes_table(proof: Proof, rounding: Rounding) -> Table:
    own, right = proof.outcomes.values(), proof.right_outcomes.values()
    columns = [
        Column("Outcome", [name.title() for name in proof.outcomes]),
        Column("Simulator", [rounding.decimal(it) for it in own]),
        Column("Right", [rounding.decimal(it) for it in right]),
        Column("Simulator, exactly", [figure(it) for it in own], is_spare=True),
    ]
    return Table("Probabilities, with a fair shuffle", columns)


def _edge_notes(bets: Sequence[ProvedBet]) -> Iterator[str]:
    known = [it for it in bets if it.house_edge is not None]
    if assumed := [it.bet.name for it in known if not it.is_from_payouts]:
        names = few(assumed, len(assumed))
        yield f"These edges assume that the simulator pays as the game says: {names}."
    blank = [it.bet for it in bets if it.house_edge is None]
    if unknown := [f"payout_{bet.name}" for bet in blank if not bet.is_left_to_chance]:
        yield f"To fill the blanks, print {few(unknown, len(unknown))} for each stack."
    if any(bet.is_left_to_chance for bet in blank):
        yield "A bet with dice or multipliers has no exact edge until the fault is fixed."


def _edges_table(proof: Proof, rounding: Rounding) -> Table:
    bets = list(proof.bets.values())
    columns = [
        Column("Bet", [name_of(it.bet) for it in bets]),
        Column("Simulator", [rounding.percent(it.house_edge) for it in bets], is_edge=True),
        Column("Right", [rounding.percent(it.right_house_edge) for it in bets], is_edge=True),
        Column("Simulator, exactly", [figure(it.house_edge) for it in bets], is_spare=True),
    ]
    return Table("House edges", columns, list(_edge_notes(bets)))


def _report(proof: Proof, rounding: Rounding) -> Report:
    tables = [_outcomes_table(proof, rounding)]
    tables += [_edges_table(proof, rounding)] if proof.bets else []
    title = f"Proof of a simulator: {proof.game.name}"
    return Report(title, list(_facts(proof)), tables, lead=_lead(proof, rounding))


def _brief(proof: Proof, rounding: Rounding) -> Report:
    """The report without its fractions."""
    report = _report(proof, rounding)
    tables = [
        replace(table, columns=[it for it in table.columns if not it.is_spare])
        for table in report.tables
    ]
    notes = ["To check the shuffle, log a run and give it to 'exact verify'."] if proof else []
    return replace(report, tables=tables, notes=notes)


def _bet_data(bet: ProvedBet) -> Data:
    return {
        "house_edge": bet.house_edge,
        "right_house_edge": bet.right_house_edge,
        "is_from_payouts": bet.is_from_payouts,
    }


def _data(proof: Proof, rounding: Rounding) -> Data:
    return setting_data(proof.game, proof.shoe) | {
        "verdict": proof.verdict,
        "stacks": proof.stacks,
        "wrong_stacks": proof.wrong_stacks,
        "cause": proof.cause,
        "simplest": proof.simplest and asdict(proof.simplest),
        "checked": proof.checked,
        "not_checked": proof.not_checked,
        "unread_fields": proof.unread_fields,
        "outcomes": {
            name: {"probability": chance, "right_probability": proof.right_outcomes[name]}
            for name, chance in proof.outcomes.items()
        },
        "bets": {name: _bet_data(bet) for name, bet in proof.bets.items()},
    }


def _rows(proof: Proof) -> Dicts:
    return ({"bet": name} | _bet_data(bet) for name, bet in proof.bets.items())


def _summary(proof: Proof) -> str:
    counts = f"{proof.verdict}, {proof.wrong_stacks:,} of {proof.stacks:,} stacks wrong"
    return f"{counts}. {proof.cause}" if proof.cause else counts


VIEWS = {"Proof": View(_summary, _rows, _report, _data, brief=_brief)}
