"""What can be said about a bet before any shoe is given."""

from exact.core.bet import Bet
from exact.core.game import Game
from exact.core.position import Position
from exact.core.shoe import INFINITE, Shoe
from exact.core.valuation import Odds, why_not


def unreachable_rows(game: Game, bet: Bet) -> list[int]:
    """Rows that decide no coup even in the infinite shoe, which can deal every coup."""
    position = Position.of(game, Shoe.from_decks(INFINITE))
    if why_not(bet, position):
        return []
    counts = Odds.of(game, position, {bet.name: bet}, {}).bets[bet.name].counts
    return [row for row in range(len(bet.rows)) if not counts[row]]
