"""What every report says of its game, its shoe and the bets left out."""

from collections.abc import Iterable
from typing import Any

from exact.reports.cells import worded
from exact.reports.report import Table
from exact.reports.wording import main_prices, name_of, own_rules
from exact.rules.cards import cards_text
from exact.rules.coups import SIDES
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe


def setting_facts(game: Game, shoe: Shoe | str) -> list[tuple[str, str]]:
    """The game and the shoe as understood, with which every report opens."""
    prices = main_prices(game)
    name = worded("{} ({})", name_of(game), prices) if prices else name_of(game)
    return [("Game", name), ("Shoe", str(shoe)), *own_rules(game)]


def _all_that_is_its_own(game: Game) -> str:
    own = [main_prices(game), *(f"{name.lower()}: {text}" for name, text in own_rules(game))]
    return "; ".join(filter(None, own))


def compared_fact(game: Game) -> tuple[str, str]:
    """One game among several, with its own rules kept beside its name."""
    return "Game", f"{game.name} ({_all_that_is_its_own(game)})"


def differences_table(games: Iterable[Game]) -> Table:
    rows = [[name_of(it), it.description, _all_that_is_its_own(it)] for it in games]
    table = Table("How the games differ", ["Game"], [row[:1] for row in rows])
    table = table.with_column("In short", (row[1] for row in rows))
    return table.with_column("Pays and rules", (row[2] for row in rows))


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
