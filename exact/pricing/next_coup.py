"""`exact.odds`: from what a user names to exact odds."""

from functools import lru_cache

from exact.engine.distributions import check_countable, why_not
from exact.engine.payouts import BetValue
from exact.engine.valuation import Odds
from exact.reading.games import BetNames, GameSource, choose_bets, load_game
from exact.reading.shoes import ShoeSource, choose_shoe
from exact.rules.bet import Bet
from exact.rules.cards import Cards
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe


def odds(
    shoe: ShoeSource | None = None,
    game: GameSource | None = None,
    *,
    bets: BetNames = None,
    player: Cards = (),
    banker: Cards = (),
) -> Odds:
    """Exact odds of the next coup, or of one with `player` and `banker` cards already dealt.

    The game defaults to punto banco, the shoe and the bets to the game's own. `bets="all"` is the
    whole catalogue, less any bet that needs more than is known about the cards.
    """
    rules = load_game(game)
    position = Position.of(rules, choose_shoe(rules, shoe), player, banker)
    if not bets:
        return Odds.of(rules, position, rules.bets, {})
    chosen, optional = choose_bets(rules, bets)
    skipped = {}
    for name, bet in list(chosen.items()):
        if name not in optional:
            check_countable(bet, position)
        elif reason := why_not(bet, position):
            skipped[name] = reason
            del chosen[name]
    return Odds.of(rules, position, chosen, skipped)


@lru_cache(maxsize=1024)
def value_of(game: Game, shoe: Shoe, bet: Bet) -> BetValue:
    return odds(shoe, game, bets=bet).bets[bet.name]
