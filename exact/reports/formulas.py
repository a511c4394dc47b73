"""Closed forms as tables."""

from fractions import Fraction
from typing import Any

import sympy

from exact.pricing.closed_forms import ClosedForm
from exact.reports.report import Formula, Report, Rounding, Table, figure
from exact.reports.settings import setting_facts


def formula_row(name: str, form: Any, limit: Any, rounding: Rounding) -> list[str]:
    """A line under FORMULA_COLUMNS."""
    shown = Formula(str(form), sympy.latex(form))
    if isinstance(limit, Fraction):
        return [name, shown, figure(limit), rounding.percent(limit)]
    return [name, shown, Formula(str(limit), sympy.latex(limit)), ""]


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
    return Report(f"Closed forms for {form.bet.name}", facts, [table], data)
