"""Exact odds for baccarat (punto banco). Import from here: the modules behind it may move."""

import lazy_loader

from exact.basics import forks as _forks  # noqa: F401 (it must be listening before any fork)
from exact.basics.results import Result as _Result

# Each name in __init__.pyi is imported on first use, so nobody waits for polars or sympy in vain.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _view_of(result: object) -> object:
    from exact.reports.views import view_of

    return view_of(result)


# Notebooks ask a result to show itself, and results lie below the reports. Here the two are joined.
_Result.view_of = _view_of
