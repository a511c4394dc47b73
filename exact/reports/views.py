"""Each result's view, and `exact.render`."""

import warnings
from importlib import import_module  # noqa: TID251 (no view imports this module)
from inspect import signature
from typing import Any

from exact.basics.errors import InputError, InputWarning, check_type
from exact.basics.forks import has_lost_polars
from exact.basics.lazy_rows import LazyRows
from exact.basics.results import Result
from exact.reports.cells import Rounding
from exact.reports.formats.documents import parse_format
from exact.reports.view import View

# Each module's VIEWS, by the result's class. By name, so that odds wait for no sympy or polars.
_HOMES = {
    "pricing.odds": ("Odds", "BetValues", "BetValue"),
    "pricing.catalogue": ("Game", "Bet", "Shoe", "Catalogue"),
    "pricing.prices": ("Solution",),
    "pricing.pay_tables": ("PayTables",),
    "pricing.comparisons": ("Comparison",),
    "long_run.risks": ("Risk",),
    "long_run.streaks": ("Streaks",),
    "pricing.formulas": ("ClosedForm",),
    "counting.effects": ("Removal", "Effects"),
    "counting.counts": ("Count", "BetCount"),
    "counting.scans": ("Scan", "ScannedShoe"),
    "dealing": ("DealtHands", "Stacks"),
    "peeking": ("Peek",),
    "proving": ("Proof",),
    "verification.verdicts": ("Verification",),
    "publishing.publications": ("Publication",),
}


def view_of(result: object) -> View:
    """The view for the result's class, or for the nearest class that it extends."""
    for kind in type(result).__mro__ if isinstance(result, Result) else ():
        for module, names in _HOMES.items():
            if kind.__name__ in names:
                view: View = import_module(f"exact.reports.{module}").VIEWS[kind.__name__]
                return view
    raise InputError(
        f"cannot render a {type(result).__name__}; give the result of a call such as odds"
    )


def render(
    result: object, format: str = "table", *, digits: int | str | None = None, **options: Any
) -> str:
    """Any result, game or catalogue as text, laid out as its command prints it.

    Args:
        result: What a call of this library gave, or one bet's part of that.
        format: "table", "json", "csv", "markdown", "latex" or "html".
        digits: Decimal places, rounded half to even. By default each figure has its usual number.
        options: For odds, `stake` and `detail`, in place of those given to `odds`. For a
            verification, `detail`.

    >>> print(exact.render(exact.odds(), "markdown", digits=2))
    # Exact odds: punto-banco
    ...
    | banker | 1 to 1 less 5% | 1.06% | ...
    """
    check_type(format, str, 'give a format\'s name, like "table" or "json"')
    view, rounding = view_of(result), Rounding.of(digits)
    is_written_by_polars = isinstance(result, LazyRows | list)
    if is_written_by_polars and has_lost_polars():
        from exact.reading.files.fresh_process import in_a_fresh_process

        return in_a_fresh_process(render, result, format, digits=digits, **options)
    for keyword in options:
        if not view.report or keyword not in signature(view.report).parameters:
            raise InputError(f"{keyword}= changes nothing in this result; leave it out")
    text = view.text(result, parse_format(format), rounding, **options)
    if digits is not None and not rounding.was_used:
        warn_of_no_rounding()
    return text


def warn_of_no_rounding() -> None:
    message = "the digits that were asked for change nothing, since this output rounds no figure"
    warnings.warn(message, InputWarning, stacklevel=3)
