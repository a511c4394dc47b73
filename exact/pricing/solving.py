"""`exact.solve`: the price that gives a chosen house edge."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.numbers import (
    Typed,
    parse_number,
    parse_rate,
    parse_whole,
    percent_text,
    rate_text,
)
from exact.basics.results import Result
from exact.engine.payouts import BetValue
from exact.pricing.next_coup import odds
from exact.reading.games import GameSource, find_bet, load_game
from exact.reading.shoes import ShoeSource
from exact.rules.bet import Bet
from exact.rules.cards import Cards
from exact.rules.game import Game
from exact.rules.shoe import Shoe

COMMISSION, PAYS = "commission", "pays"
_COMMISSION_STEP = Fraction(1, 400)


@dataclass(frozen=True)
class Offer:
    """A price that a table could post."""

    price: Fraction
    house_edge: Fraction


@dataclass(frozen=True, repr=False)
class Solution(Result):
    """What `solve` gives.

    Attributes:
        value: The exact price.
        house_edge: The edge that was asked for.
        nearest: Prices near it that a table could post, each with its `price` and `house_edge`.

    >>> [offer.price for offer in exact.solve("tie", edge="5%").nearest]
    [Fraction(8, 1), Fraction(9, 1)]
    """

    value: Fraction
    house_edge: Fraction
    nearest: tuple[Offer, ...]
    bet: Bet
    row: int | None  # from 1; None where the commission was solved for
    game: Game
    shoe: Shoe


def chosen_row(bet: Bet, row: int | str | None) -> int:
    """An index into the bet's rows, from a number from 1. By default, its only paying row."""
    if row is not None:
        with located(f"the row of {quoted(bet.name)}"):
            return parse_whole(row, 1, len(bet.rows)) - 1
    if len(bet.paying_rows) == 1:
        return bet.paying_rows[0]
    rows = "; ".join(f"{at} is {row.label or row.when}" for at, row in enumerate(bet.rows[:9], 1))
    raise InputError(
        f"{quoted(bet.name)} has {len(bet.paying_rows)} paying rows ({rows}); choose one with --row"
    )


def chosen_price(bet: Bet, price: str, row: int | str | None) -> int | None:
    """The index of the row whose pay is meant, or None for the commission."""
    name = price.strip().lower()
    if name not in (COMMISSION, PAYS, "pay"):
        raise unknown("price", price, (COMMISSION, PAYS))
    if name == COMMISSION and row is not None:
        raise InputError("a commission is taken from every winning row; leave out --row")
    return None if name == COMMISSION else chosen_row(bet, row)


def _edge_at(value: BetValue, row: int | None, price: Fraction) -> Fraction:
    bet = value.bet.with_commission(price) if row is None else value.bet.with_pays(row, price)
    return replace(value, bet=bet).house_edge


def _solved(value: BetValue, row: int | None, edge: Fraction) -> Fraction:
    """The edge is linear in the commission, and in a pay on each side of a push."""
    at_zero = _edge_at(value, row, Fraction(0))
    # A win is not turned into a loss to meet an edge, though a push may be.
    side = -1 if row is not None and edge > at_zero and value.bet.rows[row].pays <= 0 else 1
    at_one = _edge_at(value, row, Fraction(side))
    share = (edge - at_zero) / (at_one - at_zero) if at_one != at_zero else None
    if share is not None and share >= 0 and (share <= 1 or (row is not None and side > 0)):
        return side * share
    zero, one = percent_text(at_zero, 4), percent_text(at_one, 4)
    if share is None:
        why = f"it does not move the edge from {zero} on this shoe; solve for another price"
    elif row is None:
        why = f"from 0% to 100% the edge runs from {zero} to {one}; choose an edge between"
    else:
        why = f"the most that this row can give is {one if side < 0 else zero}; choose a lower edge"
    price = COMMISSION if row is None else f"pay of row {row + 1}"
    raise InputError(
        f"no {price} gives {quoted(value.bet.name)} an edge of {rate_text(edge)}: {why}"
    )


def _posted_prices(price: Fraction, row: int | None, step: Fraction | None) -> list[Fraction]:
    if step is None and row is None:
        step = _COMMISSION_STEP
    step = step or Fraction(1, 1 if price > 5 else 2 if price > 2 else 20)
    prices = [step * times for times in range(ceil(price / step) - 1, floor(price / step) + 2)]
    return [each for each in prices if (0 <= each <= 1 if row is None else each >= -1)]


def solve(
    bet: str | Bet = "banker",
    price: str | None = None,
    edge: Typed = 0,
    *,
    row: int | str | None = None,
    shoe: ShoeSource | None = None,
    game: GameSource | None = None,
    step: Typed | None = None,
    decks: int | str | None = None,
    remove: Cards = (),
    commission: Typed | None = None,
    tie_pays: Typed | None = None,
) -> Solution:
    """Find the price that gives a bet a chosen house edge.

    Args:
        bet: A bet's name, or a `Bet`.
        price: What to solve for: "commission" or "pays". By default, the commission if it has one.
        edge: The house edge wanted, such as "5%".
        row: The row whose pay is sought, from 1. By default, the bet's only paying row.
        step: The spacing of the prices that a table could post.
        shoe, game, decks, remove: The shoe and the game, as `odds` takes them.
        commission, tie_pays: Other prices, as `load_game` takes them.

    >>> exact.solve("player-pair", "pays", edge=0).value
    Fraction(384, 31)
    """
    rules = load_game(game, commission=commission, tie_pays=tie_pays)
    chosen = find_bet(rules, bet)
    index = chosen_price(
        chosen, price or (COMMISSION if chosen.commission and row is None else PAYS), row
    )
    with located("--edge"):
        target = parse_rate(edge)
    with located("--step"):
        spacing = None if step is None else (parse_rate if index is None else parse_number)(step)
        if spacing is not None and spacing <= 0:
            raise InputError(f"{quoted(step)} is no step; give one like 1, 1/2 or 0.5%")
    result = odds(shoe, rules, bets=chosen, decks=decks, remove=remove)
    value = result.bets[chosen.name]
    solved = _solved(value, index, target)
    nearest = tuple(
        Offer(each, _edge_at(value, index, each)) for each in _posted_prices(solved, index, spacing)
    )
    return Solution(
        solved, target, nearest, chosen, None if index is None else index + 1, rules, result.shoe
    )
