"""`exact.render`: any result as its command prints it."""

from importlib import import_module
from typing import Any

from exact.basics.errors import InputError
from exact.reports.formats.documents import format_report
from exact.reports.report import Rounding

# By the result's class. Looked up by name, so that rendering odds imports no sympy or polars.
_REPORTS = {
    "Odds": ("reports.coups", "odds_report"),
    "Solution": ("reports.prices", "solution_report"),
    "ClosedForm": ("reports.formulas", "formula_report"),
    "Removal": ("reports.effects", "removal_report"),
    "Count": ("reports.counting", "count_report"),
    "Verification": ("reports.verdicts", "verification_report"),
}


def render(
    result: object, format: str = "table", *, digits: int | None = None, **options: Any
) -> str:
    """The result of odds, solve, formula, removal, count or verify, in any of the six formats.

    Odds also take the options `stake` and `detail`.
    """
    if (kind := type(result).__name__) not in _REPORTS:
        raise InputError(f"cannot render a {kind}; give the whole result of a call such as odds")
    module, name = _REPORTS[kind]
    report = getattr(import_module(f"exact.{module}"), name)
    return format_report(report(result, Rounding.of(digits), **options), format)
