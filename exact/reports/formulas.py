"""Closed forms as tables."""

from fractions import Fraction
from typing import Any

import sympy

from exact.pricing.formula import DECKS, ClosedForm
from exact.reports.cells import Formula, Rounding, figure
from exact.reports.report import Dicts, Report, Table
from exact.reports.settings import setting_facts
from exact.reports.view import View
from exact.reports.wording import terms_notes


def _typeset(form: Any) -> Formula:
    mathml = sympy.mathml(form, printer="presentation").replace("<mo>-</mo>", "<mo>&minus;</mo>")
    return Formula(str(form), sympy.latex(form), mathml.replace("<mo>", '<mo stretchy="false">'))


def formula_row(name: str, form: Any, limit: Any, rounding: Rounding) -> list[str]:
    """A line under FORMULA_COLUMNS."""
    shown = _typeset(form)
    if isinstance(limit, Fraction):
        return [name, shown, figure(limit), rounding.percent(limit)]
    return [name, shown, _typeset(limit), ""]


FORMULA_COLUMNS = ("Figure", "Closed form", "Infinite shoe", "Rounded")


def outcome_rows(form: ClosedForm, rounding: Rounding) -> list[list[str]]:
    return [
        formula_row(f"P({name})", each, form.outcome_limits[name], rounding)
        for name, each in form.outcomes.items()
    ]


def formula_report(form: ClosedForm, rounding: Rounding) -> Report:
    edge = formula_row(f"{form.bet.name} edge", form.house_edge, form.limit, rounding)
    symbols = "; ".join(f"{symbol} is {meaning}" for symbol, meaning in form.symbols.items())
    facts = [*setting_facts(form.game, "d full decks"), ("Symbols", symbols)]
    data = {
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
    table = Table("", FORMULA_COLUMNS, [edge, *outcome_rows(form, rounding)])
    return Report(
        f"Closed forms for {form.bet.name}", facts, [table], data, terms_notes([form.bet])
    )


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


VIEWS = {"ClosedForm": View(_summary, _rows, formula_report)}
