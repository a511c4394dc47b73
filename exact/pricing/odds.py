"""`exact.odds`: from what a user names to exact odds."""

from functools import lru_cache
from typing import Unpack

from exact.basics.errors import InputError, check_switch
from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_amount
from exact.engine.distributions import check_countable, why_not
from exact.engine.payouts import BetValue
from exact.engine.valuation import BetValues, Odds, outcome_deals
from exact.reading.games import BetNames, GameSource, choose_bets, listed_bets
from exact.reading.setting import Prices, Setting, takes_prices
from exact.reading.shoes.one_shoe import ShoeSource
from exact.rules.bet import Bet
from exact.rules.cards import Cards
from exact.rules.chips import DEAD, FREE_BET, ROLLING_BASIS, Chip
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe


@takes_prices
def odds(
    shoe: ShoeSource | None = None,
    game: GameSource | None = None,
    *,
    bet: BetNames = None,
    decks: int | str | None = None,
    remove: Cards = (),
    player: Cards = (),
    banker: Cards = (),
    stake: Typed | None = None,
    max_win: Typed | None = None,
    round_to: Typed | None = None,
    chip: str | None = None,
    lost_on_push: bool = False,
    detail: bool = False,
    **prices: Unpack[Prices],
) -> Odds:
    """The exact odds of one hand, and the value of each bet on it.

    Args:
        shoe: Anything that `load_shoe` reads. By default, the game's own full shoe.
        game: Anything that `load_game` reads. By default, punto banco.
        bet: A name, a `Bet`, or a list of them. By default, the game's own. "all" is the
            whole catalogue, less any bet that needs more than is known about the cards.
        decks: A number of full decks, or "inf", in place of a `shoe`.
        remove: Cards that have left the shoe, as in "K K 5 9h".
        player, banker: Cards already dealt to that side.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        stake: An amount for which `render` shows wins and losses in money.
        max_win: The table's cap. No win on `stake` is larger, in any figure.
        round_to: The least chip. Each win on `stake` is rounded down to it, in every figure.
        chip: "free-bet", "match-play" or "dead". Each bet then has the `chip_value` of such a chip.
            With dead chips, `rebate` is a rolling commission: it is paid on each chip that is
            lost, unless `rebate_on` says otherwise.
        lost_on_push: Whether a push takes the chip. By default the chip is staked again.
        detail: Whether `render` shows every figure, and each bet's return table.

    >>> exact.odds(decks=6, commission="4%", remove="K K 5").bets["banco"]
    <BetValue: banker, house edge 0.6...%, hit rate 45.8...%>
    >>> exact.odds(player="9 K", banker="4 4").player
    Fraction(1, 1)
    """
    promotional = Chip.of(chip, lost_on_push)
    if promotional and prices.get("rebate") is not None:
        if promotional.kind == FREE_BET:
            raise InputError("a free bet earns no rebate; leave out ", Option("rebate"))
        if promotional.kind == DEAD:
            prices["rebate_on"] = prices.get("rebate_on") or ROLLING_BASIS
    setting = Setting.of(game, prices, shoe, decks, remove, max_win, round_to)
    rules, position = setting.game, setting.position(player, banker)
    named = listed_bets(bet)
    chosen, skipped = _chosen(rules, position, named) if named else (rules.bets, {})
    setting.check_prices_used(chosen.values())
    check_switch("detail", detail)
    if stake is None and setting.limits:
        raise InputError(
            "what ",
            Option("round_to" if max_win is None else "max_win"),
            " costs depends on the stake; give ",
            Option("stake", 100),
            ", say",
        )
    amount = None if stake is None else parse_amount(stake, Option("stake"))
    limits = setting.limits.in_stakes(amount) if amount else setting.limits
    return Odds(
        rules,
        position,
        *outcome_deals(position),
        BetValues(rules, position, chosen, limits, promotional),
        skipped,
        stake=amount,
        detail=bool(detail),
        limits=setting.limits,
        chip=promotional,
        names_bets=bool(named),
    )


def _chosen(
    rules: Game, position: Position, bets: BetNames
) -> tuple[dict[str, Bet], dict[str, str]]:
    """The bets that can be valued, and why "all" leaves out each of the others."""
    chosen, optional = choose_bets(rules, bets)
    skipped = {}
    for name, bet in list(chosen.items()):
        if name not in optional:
            check_countable(rules, bet, position)
        elif reason := why_not(rules, bet, position):
            skipped[name] = reason
            del chosen[name]
    return chosen, skipped


@lru_cache(maxsize=1024)
def value_of(game: Game, shoe: Shoe, bet: Bet) -> BetValue:
    """One bet's value, kept for reports that ask for it again and again."""
    return odds(shoe, game, bet=bet).bets[bet.name]
