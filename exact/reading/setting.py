"""The setting of a question: the game, its prices and the shoe, as the user names them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypedDict

from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.basics.numbers import Typed
from exact.basics.signatures import showing_keywords
from exact.reading.games import GameSource, load_game
from exact.reading.shoes.one_shoe import ShoeSource, choose_shoe
from exact.rules.bet import Bet
from exact.rules.cards import Cards
from exact.rules.game import Game
from exact.rules.pay_limits import PayLimits
from exact.rules.position import Position
from exact.rules.shoe import Shoe

_BET_PRICED_BY = {"commission": "banker", "tie_pays": "tie"}


class Prices(TypedDict, total=False):
    """The keywords that change a game's prices. `load_game` explains each."""

    commission: Typed | None
    tie_pays: Typed | None
    rebate: Typed | None
    rebate_on: str | None
    meter: Typed | None


# For a function that ends with `**prices: Unpack[Prices]`.
takes_prices = showing_keywords(Prices.__annotations__)


@dataclass(frozen=True)
class Setting:
    """A game at the prices that were asked for, and the shoe that it is dealt from."""

    game: Game
    shoe: Shoe
    prices_given: tuple[str, ...]  # their keywords
    limits: PayLimits  # on each win, in money

    @classmethod
    def of(
        cls,
        game: GameSource | None,
        prices: Prices,
        shoe: ShoeSource | None = None,
        decks: int | str | None = None,
        remove: Cards = (),
        max_win: Typed | None = None,
        round_to: Typed | None = None,
    ) -> "Setting":
        """Read the arguments of these names, which the commands share."""
        for keyword in prices:
            if keyword not in Prices.__annotations__:
                raise TypeError(f"got an unexpected keyword argument {keyword!r}")
        priced = load_game(game, **prices)
        given = tuple(keyword for keyword, price in prices.items() if price is not None)
        limits = PayLimits.of(max_win, round_to)
        return cls(priced, choose_shoe(priced, shoe, decks, remove), given, limits)

    def position(self, player: Cards = (), banker: Cards = ()) -> Position:
        """Where the coup stands once those cards are dealt."""
        return Position.of(self.game, self.shoe, player, banker)

    def check_prices_used(self, bets: Collection[Bet]) -> None:
        """Refuse a price that was given, but changes none of the bets that are valued."""
        if "meter" in self.prices_given and all(bet.meter is None for bet in bets):
            raise InputError(
                "none of these bets has a meter; choose one that has, or leave out ",
                Option("meter"),
            )
        if "rebate_on" in self.prices_given and not any(bet.rebate for bet in bets):
            raise InputError(Option("rebate_on"), " needs a rate; give one with ", Option("rebate"))
        for keyword, name in _BET_PRICED_BY.items():
            if keyword in self.prices_given and self.game.find_bet(name) not in bets:
                raise InputError(
                    Option(keyword),
                    f" sets a price of the game's {name} bet, which is not valued here; "
                    f"name {name} as a bet, or leave out ",
                    Option(keyword),
                )
