"""Exact odds for baccarat (punto banco). `__all__` is the library; the rest may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from exact.basics import forks as _forks  # noqa: F401 (it must be listening before any fork)
from exact.version import __version__

if TYPE_CHECKING:
    from exact.analysis.counting import count
    from exact.analysis.effects import removal
    from exact.analysis.scanning import scan
    from exact.basics.errors import InputError, InputWarning
    from exact.pricing.batch import outcome_counts
    from exact.pricing.closed_forms import formula
    from exact.pricing.next_coup import odds
    from exact.pricing.solving import solve
    from exact.publishing.publication import publish
    from exact.reading.games import bets, games, load_game
    from exact.reading.shoes import load_shoe
    from exact.reports.catalogue import game_file
    from exact.reports.rendering import render
    from exact.rules.bet import Bet, Row
    from exact.rules.game import Game
    from exact.rules.shoe import Shoe
    from exact.rules.tableau import Tableau
    from exact.verification.correct_logs import deal
    from exact.verification.stacked_hands import stacks
    from exact.verification.verdict import verify

__all__ = [
    "Bet",
    "Game",
    "InputError",
    "InputWarning",
    "Row",
    "Shoe",
    "Tableau",
    "__version__",
    "bets",
    "count",
    "deal",
    "formula",
    "game_file",
    "games",
    "load_game",
    "load_shoe",
    "odds",
    "outcome_counts",
    "publish",
    "removal",
    "render",
    "scan",
    "solve",
    "stacks",
    "verify",
]

# Each name is imported on first use, so that nobody waits for polars or sympy without need.
_HOMES = {
    "reports.rendering": ("render",),
    "analysis.scanning": ("scan",),
    "analysis.counting": ("count",),
    "analysis.effects": ("removal",),
    "publishing.publication": ("publish",),
    "pricing.closed_forms": ("formula",),
    "pricing.solving": ("solve",),
    "verification.correct_logs": ("deal",),
    "verification.stacked_hands": ("stacks",),
    "verification.verdict": ("verify",),
    "pricing.batch": ("outcome_counts",),
    "rules.bet": ("Bet", "Row"),
    "basics.errors": ("InputError", "InputWarning"),
    "rules.game": ("Game",),
    "rules.shoe": ("Shoe",),
    "rules.tableau": ("Tableau",),
    "pricing.next_coup": ("odds",),
    "reports.catalogue": ("game_file",),
    "reading.games": ("bets", "games", "load_game"),
    "reading.shoes": ("load_shoe",),
}


def __dir__() -> list[str]:
    return __all__


def _load(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"exact.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'exact' has no attribute {name!r}")


if not TYPE_CHECKING:  # or type checkers would accept any misspelt name
    __getattr__ = _load
