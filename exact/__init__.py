"""Exact odds for baccarat (punto banco). Import from here: the modules behind it may move."""

import lazy_loader

from exact.basics import forks as _forks  # noqa: F401 (it must be listening before any fork)

# Each name in __init__.pyi is imported on first use, so nobody waits for polars or sympy in vain.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
