"""What can be said about a bet before any shoe is given."""

from exact.engine.distributions import bet_values, why_not
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import INFINITE, Shoe


def unreachable_rows(game: Game, bet: Bet) -> list[int]:
    """Rows that decide no coup even in the infinite shoe, which can deal every coup."""
    position = Position.of(game, Shoe.from_decks(INFINITE))
    if why_not(bet, position):
        return []
    counts = bet_values(position, [bet])[0].counts
    return [row for row in range(len(bet.rows)) if not counts[row]]
