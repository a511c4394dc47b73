"""What every report says of its game, its shoe and the bets left out."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from exact.basics.numbers import exact_text
from exact.reports.cells import worded
from exact.reports.parts.wording import main_prices, name_of, own_rules
from exact.reports.report import Column, Fact, Table, unless_blank
from exact.rules.cards import cards_text
from exact.rules.coups import SIDES
from exact.rules.game import Game
from exact.rules.pay_limits import PayLimits
from exact.rules.position import Position
from exact.rules.shoe import Shoe


def setting_facts(game: Game, shoe: Shoe | str) -> list[Fact]:
    """The game and the shoe as understood, with which every report opens."""
    prices = main_prices(game)
    name = worded("{} ({})", name_of(game), prices) if prices else name_of(game)
    return [("Game", name), ("Shoe", str(shoe)), *own_rules(game)]


def _prices_and_rules(game: Game) -> str:
    own = [main_prices(game), *(f"{name.lower()}: {text}" for name, text in own_rules(game))]
    return "; ".join(filter(None, own))


def compared_fact(game: Game) -> Fact:
    """One game among several, with its own rules kept beside its name."""
    return "Game", f"{game.name} ({_prices_and_rules(game)})"


def differences_table(games: Sequence[Game]) -> Table:
    """The games that a page compares, with the prices and rules of each."""
    columns = [
        Column("Game", [name_of(game) for game in games]),
        *unless_blank(Column("In short", [game.description for game in games])),
        *unless_blank(Column("Pays and rules", [_prices_and_rules(game) for game in games])),
    ]
    return Table("How the games differ", columns)


def felt_facts(game: Game, position: Position) -> list[Fact]:
    """The cards that Player and Banker hold already, if the hand is partly dealt."""
    hands = {name.title(): position.hand(side) for side, name in enumerate(SIDES)}
    is_dealt = position.felt != game.felt
    return [(name, cards_text(cards)) for name, cards in hands.items() if cards and is_dealt]


def limits_facts(limits: PayLimits, stake: Fraction | None = None) -> list[Fact]:
    """What the table does to each win, if anything."""
    steps = []
    if limits.max_win:
        steps.append(f"capped at {exact_text(limits.max_win)}")
    if limits.round_to:
        steps.append(f"rounded down to a multiple of {exact_text(limits.round_to)}")
    staked = f"on a stake of {exact_text(stake)}, " if stake else ""
    return [("Wins", f"{staked}each is {' and '.join(steps)}")] if steps else []


def setting_data(game: Game, shoe: Shoe) -> dict[str, Any]:
    """The keys with which every result's JSON opens."""
    return {"game": game.name, "shoe": str(shoe)}


def skipped_notes(skipped: Iterable[tuple[str, str]]) -> list[str]:
    """A sentence for each reason, from the name of each bet left out and its reason."""
    by_reason: dict[str, list[str]] = {}
    for name, reason in skipped:
        by_reason.setdefault(reason, []).append(name)
    return [f"Skipped {', '.join(names)}: each {reason}." for reason, names in by_reason.items()]
