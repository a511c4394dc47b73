"""Closed forms as tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import sympy

from exact.pricing.formula import DECKS, ClosedForm
from exact.reports.cells import Cell, Formula, Rounding, Text, figure
from exact.reports.parts.settings import setting_facts
from exact.reports.parts.wording import name_of, terms_notes
from exact.reports.report import Report, Table
from exact.reports.view import Data, Dicts, View

_HEADINGS = ("Figure", "Closed form", "Infinite shoe", "Rounded")


def _typeset(form: Any) -> Formula:
    mathml = sympy.mathml(form, printer="presentation").replace("<mo>-</mo>", "<mo>&minus;</mo>")
    return Formula(str(form), sympy.latex(form), mathml.replace("<mo>", '<mo stretchy="false">'))


def _row(name: Text, form: Any, limit: Any, rounding: Rounding) -> list[Cell]:
    if isinstance(limit, Fraction):
        return [name, _typeset(form), figure(limit), rounding.percent(limit)]
    return [name, _typeset(form), _typeset(limit), ""]  # the limit still has a price in it


def _outcome_rows(form: ClosedForm, rounding: Rounding) -> list[list[Cell]]:
    return [
        _row(f"P({name})", each, form.outcome_limits[name], rounding)
        for name, each in form.outcomes.items()
    ]


def formula_tables(forms: Sequence[ClosedForm], rounding: Rounding) -> Iterator[Table]:
    """The outcomes of one game, and then the edges of its bets, as tables to publish."""
    if forms:
        yield Table.of_rows("Outcomes", _HEADINGS, _outcome_rows(forms[0], rounding))
    rows = [_row(name_of(form.bet), form.house_edge, form.limit, rounding) for form in forms]
    yield Table.of_rows("House edges", _HEADINGS, rows)


def _report(form: ClosedForm, rounding: Rounding) -> Report:
    edge = _row(f"{form.bet.name} edge", form.house_edge, form.limit, rounding)
    symbols = "; ".join(f"{symbol} is {meaning}" for symbol, meaning in form.symbols.items())
    facts = [*setting_facts(form.game, "d full decks"), ("Symbols", symbols)]
    table = Table.of_rows("", _HEADINGS, [edge, *_outcome_rows(form, rounding)])
    return Report(f"Closed forms for {form.bet.name}", facts, [table], terms_notes([form.bet]))


def _terminal_report(form: ClosedForm, rounding: Rounding) -> Report:
    """The report, led by the edge as plain text. Other formats typeset it, in the first row."""
    answer = f"With d decks, the house edge on {form.bet.name} is {form.house_edge}."
    return replace(_report(form, rounding), lead=[answer])


def _data(form: ClosedForm, _: Rounding) -> Data:
    return {
        "game": form.game.name,
        "bet": form.bet.name,
        "symbols": form.symbols,
        "house_edge": str(form.house_edge),
        "house_edge_latex": sympy.latex(form.house_edge),
        "limit": str(form.limit),
        "outcomes": {
            name: {
                "probability": str(each),
                "latex": sympy.latex(each),
                "limit": form.outcome_limits[name],
            }
            for name, each in form.outcomes.items()
        },
    }


def _rows(form: ClosedForm) -> Dicts:
    """The closed forms at the usual numbers of decks. An open price stays open."""
    forms = {"house_edge": form.house_edge, **form.outcomes}
    for decks in (1, 2, 4, 6, 8):
        values = {name: each.subs(DECKS, decks) for name, each in forms.items()}
        yield {"decks": decks} | {
            name: Fraction(it.p, it.q) if it.is_Rational else it for name, it in values.items()
        }


def _summary(form: ClosedForm) -> str:
    return f"{form.bet.name}, house edge {form.house_edge}"


VIEWS = {"ClosedForm": View(_summary, _rows, _report, _data, brief=_terminal_report)}
