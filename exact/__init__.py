"""Exact odds for baccarat (punto banco). `__all__` is the library; the rest may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from exact.basics import forks as _forks  # noqa: F401 (it must be listening before any fork)
from exact.version import __version__

if TYPE_CHECKING:
    from exact.analysis.counting import BetCount, Count, count
    from exact.analysis.effects import Effects, Removal, removal
    from exact.analysis.scanning import Scan, ScannedShoe, scan
    from exact.basics.approximate import Approximate
    from exact.basics.errors import InputError, InputWarning
    from exact.engine.payouts import BetValue, ReturnLine
    from exact.engine.valuation import Odds
    from exact.long_run.outlook import OneCoup, Risk, risk
    from exact.pricing.batch import outcome_counts
    from exact.pricing.closed_forms import ClosedForm, formula
    from exact.pricing.next_coup import odds
    from exact.pricing.pay_tables import PayTables
    from exact.pricing.solving import Solution, solve
    from exact.publishing.publication import Publication, publish
    from exact.reading.games import bets, games, load_game
    from exact.reading.shoes import load_shoe
    from exact.reports.catalogue import game_file
    from exact.reports.views import render
    from exact.rules.bet import Bet
    from exact.rules.chance import Multipliers
    from exact.rules.game import Game
    from exact.rules.names import Catalogue
    from exact.rules.rebate import Rebate
    from exact.rules.shoe import Shoe
    from exact.rules.tableau import Tableau
    from exact.verification.correct_logs import DealtHands, deal
    from exact.verification.judgement import Verification
    from exact.verification.stacked_hands import Stacks, stacks
    from exact.verification.verdict import verify

__all__ = [
    "Approximate",
    "Bet",
    "BetCount",
    "BetValue",
    "Catalogue",
    "ClosedForm",
    "Count",
    "DealtHands",
    "Effects",
    "Game",
    "InputError",
    "InputWarning",
    "Multipliers",
    "Odds",
    "OneCoup",
    "PayTables",
    "Publication",
    "Rebate",
    "Removal",
    "ReturnLine",
    "Risk",
    "Row",
    "Scan",
    "ScannedShoe",
    "Shoe",
    "Solution",
    "Stacks",
    "Tableau",
    "Verification",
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
    "risk",
    "scan",
    "solve",
    "stacks",
    "verify",
]

# Each name is imported on first use, so that nobody waits for polars or sympy without need.
_HOMES = {
    "analysis.counting": ("BetCount", "Count", "count"),
    "analysis.effects": ("Effects", "Removal", "removal"),
    "analysis.scanning": ("Scan", "ScannedShoe", "scan"),
    "basics.approximate": ("Approximate",),
    "basics.errors": ("InputError", "InputWarning"),
    "engine.payouts": ("BetValue", "ReturnLine"),
    "engine.valuation": ("Odds",),
    "long_run.outlook": ("OneCoup", "Risk", "risk"),
    "pricing.batch": ("outcome_counts",),
    "pricing.closed_forms": ("ClosedForm", "formula"),
    "pricing.next_coup": ("odds",),
    "pricing.pay_tables": ("PayTables",),
    "pricing.solving": ("Solution", "solve"),
    "publishing.publication": ("Publication", "publish"),
    "reading.games": ("bets", "games", "load_game"),
    "reading.shoes": ("load_shoe",),
    "reports.catalogue": ("game_file",),
    "reports.views": ("render",),
    "rules.bet": ("Bet",),
    "rules.chance": ("Multipliers",),
    "rules.rebate": ("Rebate",),
    "rules.row": ("Row",),
    "rules.game": ("Game",),
    "rules.names": ("Catalogue",),
    "rules.shoe": ("Shoe",),
    "rules.tableau": ("Tableau",),
    "verification.correct_logs": ("DealtHands", "deal"),
    "verification.judgement": ("Verification",),
    "verification.stacked_hands": ("Stacks", "stacks"),
    "verification.verdict": ("verify",),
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
