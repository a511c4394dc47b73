"""What every report says of its game, its shoe and the bets left out."""

from collections.abc import Iterable
from typing import Any

from exact.reports.wording import main_prices, own_rules
from exact.rules.cards import cards_text
from exact.rules.coups import SIDES
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe


def setting_facts(game: Game, shoe: Shoe | str) -> list[tuple[str, str]]:
    """The game and the shoe as understood, with which every report opens."""
    prices = main_prices(game)
    name = f"{game.name} ({prices})" if prices else game.name
    return [("Game", name), ("Shoe", str(shoe)), *own_rules(game)]


def felt_facts(game: Game, position: Position) -> list[tuple[str, str]]:
    """The hands of a coup that is partly dealt."""
    hands = {name.title(): position.hand(side) for side, name in enumerate(SIDES)}
    is_dealt = position.felt != game.felt
    return [(name, cards_text(cards)) for name, cards in hands.items() if cards and is_dealt]


def setting_data(game: Game, shoe: Shoe) -> dict[str, Any]:
    return {"game": game.name, "shoe": str(shoe)}


def skipped_notes(skipped: Iterable[tuple[str, str]]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name, reason in skipped:
        by_reason.setdefault(reason, []).append(name)
    return [f"Skipped {', '.join(names)}: each {reason}." for reason, names in by_reason.items()]
