"""Finding the rows of a bet that no coup can reach."""

from exact.basics.errors import InputError, quoted
from exact.engine.distributions import NEVER_OFFERED, bet_values, why_not
from exact.rules.bet import Bet, without_multipliers
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import INFINITE, Shoe


def unreachable_rows(game: Game, bet: Bet) -> list[int]:
    """Rows that decide no coup even in the infinite shoe, which can deal every coup."""
    bet, position = without_multipliers(bet), Position.of(game, Shoe.from_decks(INFINITE))
    if (reason := why_not(game, bet, position)) == NEVER_OFFERED:
        raise InputError(
            f"bet {quoted(bet.name)}: offered: no hand meets {quoted(bet.offered)}, so the bet is "
            "never offered; mend the condition, or leave it out"
        )
    if reason:
        return []
    [value] = bet_values(game, position, [bet])
    return [row for row in range(len(bet.rows)) if not value.counts[row]]
