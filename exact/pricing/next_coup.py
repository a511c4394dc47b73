"""`exact.odds`: from what a user names to exact odds."""

from dataclasses import replace
from functools import lru_cache

from exact.basics.errors import either
from exact.basics.numbers import Typed, parse_amount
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
    bet: BetNames = None,
    decks: int | str | None = None,
    remove: Cards = (),
    player: Cards = (),
    banker: Cards = (),
    commission: Typed | None = None,
    tie_pays: Typed | None = None,
    stake: Typed | None = None,
    detail: bool = False,
) -> Odds:
    """The exact odds of one coup, and the value of each bet on it.

    Args:
        shoe: Anything that `load_shoe` reads. By default, the game's own full shoe.
        game: Anything that `load_game` reads. By default, punto banco.
        bets, bet: A name, a `Bet`, or a list of them. By default, the game's own. "all" is the
            whole catalogue, less any bet that needs more than is known about the cards.
        decks: A number of full decks, or "inf", in place of a `shoe`.
        remove: Cards that have left the shoe, as in "K K 5 9h".
        player, banker: Cards already dealt to that hand in this coup.
        commission, tie_pays: Other prices, as `load_game` takes them.
        stake: An amount for which `render` shows wins and losses in money.
        detail: Whether `render` adds each bet's return table.

    >>> exact.odds(decks=6, commission="4%", remove="K K 5").bets["banco"]
    <BetValue: banker, house edge 0.6...%, hit rate 45.8...%>
    >>> exact.odds(player="9 K", banker="4 4").player
    Fraction(1, 1)
    """
    rules = load_game(game, commission=commission, tie_pays=tie_pays)
    position = Position.of(rules, choose_shoe(rules, shoe, decks, remove), player, banker)
    names = either("bet", bet, bets)
    chosen, skipped = _chosen(rules, position, names) if names else (rules.bets, {})
    result = Odds.of(rules, position, chosen, skipped)
    if stake is None and not detail:
        return result
    amount = None if stake is None else parse_amount(stake, "--stake")
    return replace(result, _stake=amount, _detail=detail)


def _chosen(
    rules: Game, position: Position, bets: BetNames
) -> tuple[dict[str, Bet], dict[str, str]]:
    """The bets that can be valued, and why "all" leaves out each of the others."""
    chosen, optional = choose_bets(rules, bets)
    skipped = {}
    for name, bet in list(chosen.items()):
        if name not in optional:
            check_countable(bet, position)
        elif reason := why_not(bet, position):
            skipped[name] = reason
            del chosen[name]
    return chosen, skipped


@lru_cache(maxsize=1024)
def value_of(game: Game, shoe: Shoe, bet: Bet) -> BetValue:
    return odds(shoe, game, bets=bet).bets[bet.name]
