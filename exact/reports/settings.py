"""What every report says of its game, its shoe and the bets left out."""

from collections.abc import Iterable
from typing import Any

from exact.reports.measures import pays_summary
from exact.rules.game import Game
from exact.rules.shoe import Shoe


def _main_prices(game: Game) -> str:
    """The two prices that options can change without changing the game's name."""
    mains = (bet for name in ("banker", "tie") if (bet := game.find_bet(name)))
    return "; ".join(f"{bet.name.title()} pays {pays_summary(bet)}" for bet in mains)


def setting_facts(game: Game, shoe: Shoe | str) -> list[tuple[str, str]]:
    """The game and the shoe as understood, with which every report opens."""
    prices = _main_prices(game)
    facts = [("Game", f"{game.name} ({prices})" if prices else game.name), ("Shoe", str(shoe))]
    if game.printed:
        cards = (f"{slot} is {card}" for slot, card in game.printed.items())
        facts.append(("Printed", f"{', '.join(cards)}, not taken from the shoe"))
    return facts


def setting_data(game: Game, shoe: Shoe) -> dict[str, Any]:
    return {"game": game.name, "shoe": str(shoe)}


def skipped_notes(skipped: Iterable[tuple[str, str]]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name, reason in skipped:
        by_reason.setdefault(reason, []).append(name)
    return [f"Skipped {', '.join(names)}: each {reason}." for reason, names in by_reason.items()]
