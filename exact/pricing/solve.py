"""`exact.solve`: the price that gives a chosen house edge."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from typing import Unpack

from exact.basics.errors import InputError, located, quoted
from exact.basics.messages import Option
from exact.basics.numbers import (
    Typed,
    parse_number,
    parse_rate,
    percent_text,
    rate_text,
)
from exact.basics.results import Result
from exact.engine.distributions import bet_values, check_countable
from exact.engine.payouts import BetValue
from exact.pricing.pay_tables import PayTables, search
from exact.pricing.prices import (
    COMMISSION,
    FEE,
    METER,
    PAYS,
    REBATE,
    Price,
    check_left_open,
    chosen_price,
    price_name,
    priced_rows,
)
from exact.reading.games import GameSource, find_bet
from exact.reading.setting import Prices, Setting, takes_prices
from exact.reading.shoes import ShoeSource
from exact.rules.bet import MAX_FEE, Bet
from exact.rules.cards import Cards
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.rebate import Rebate
from exact.rules.row import MAX_PAYS
from exact.rules.shoe import Shoe

_RATE_STEPS = {COMMISSION: Fraction(1, 400), REBATE: Fraction(1, 2000), FEE: Fraction(1, 100)}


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
    row: int | None  # from 1, where a pay was solved for
    game: Game
    shoe: Shoe
    price: str  # which was solved for
    position: Position


def _stretches(bet: Bet, price: Price) -> list[tuple[Fraction, Fraction]]:
    """The ranges of the price, in each of which no row turns from a loss into a win."""
    if price.row is not None:
        row, most = bet.rows[price.row], Fraction(MAX_PAYS)
        # A win is not turned into a loss to meet an edge, though a push may be.
        if row.pays > 0:
            return [(row.less, most)]
        return [(Fraction(-1), Fraction(0)), (Fraction(0), most)]
    ends = {Fraction(0), Fraction({METER: MAX_PAYS, FEE: MAX_FEE}.get(price.name, 1))}
    if price.name == METER:
        ends |= {1 / row.meter_share for row in bet.rows if row.meter_share}
    return list(pairwise(sorted(ends)))


def _solved(value: BetValue, price: Price, edge: Fraction) -> Fraction:
    """Find the price that gives the edge.

    Within a stretch the edge is linear in the price; for a fee, in 1 / (1 + fee).
    """

    def straightened(at: Fraction) -> Fraction:
        return 1 / (1 + at) if price.name == FEE else at

    stretches, reached = _stretches(value.bet, price), list[Fraction]()
    for low, high in stretches:
        one, other = low + (high - low) / 3, high - (high - low) / 3
        start = price.edge(value, one)
        slope = (price.edge(value, other) - start) / (straightened(other) - straightened(one))
        ends = [start + slope * (straightened(end) - straightened(one)) for end in (low, high)]
        reached += ends
        if slope and min(ends) <= edge <= max(ends):
            found = straightened(one) + (edge - start) / slope
            return 1 / found - 1 if price.name == FEE else found
    first, last = percent_text(reached[0], 4), percent_text(reached[-1], 4)
    if len(set(reached)) == 1:
        why = f"it does not move the edge from {first} on this shoe; solve for another price"
    elif price.name in _RATE_STEPS:
        most = rate_text(stretches[-1][1])
        why = f"from 0% to {most} the edge runs from {first} to {last}; choose an edge between"
    else:
        why = f"the most that it can give is {first}; choose a lower edge"
    raise InputError(
        f"no {price} gives {quoted(value.bet.name)} an edge of {rate_text(edge)}: {why}"
    )


def _usual_step(price: Price, solved: Fraction) -> Fraction:
    if price.name == METER:
        return Fraction(10 ** max(len(str(int(solved))) - 2, 0))  # two digits that count
    if price.name in _RATE_STEPS:
        return _RATE_STEPS[price.name]
    if solved > 2:
        return Fraction(1) if solved > 5 else Fraction(1, 2)
    return Fraction(1, 20)


def _offers(value: BetValue, price: Price, solved: Fraction, step: Fraction) -> Iterator[Offer]:
    """The multiples of `step` on each side of the solved price, with their edges."""
    for times in range(ceil(solved / step) - 1, floor(solved / step) + 2):
        with suppress(InputError):  # no bet can have that price
            yield Offer(step * times, price.edge(value, step * times))


def _parse_step(typed: Typed | None, name: str) -> Fraction | None:
    if typed is None:
        return None
    with located(Option("step")):
        if (step := parse_rate(typed) if name in _RATE_STEPS else parse_number(typed)) <= 0:
            raise InputError(f"{quoted(typed)} is no step; give one like 1, 1/2 or 0.5%")
    return step


@takes_prices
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
    player: Cards = (),
    banker: Cards = (),
    **prices: Unpack[Prices],
) -> Solution | PayTables:
    """Find the price that gives a bet a chosen house edge.

    For the pays of a bet with several paying rows, and no `row`, this searches whole pay tables.

    Args:
        bet: A bet's name, or a `Bet`.
        price: What to solve for: "commission", "pays", "meter", "rebate" or "fee". By default it is
            the bet's meter or commission, if it has one, and else its pays.
        edge: The house edge wanted, such as "5%".
        row: The row whose pay is sought, from 1. By default, the bet's only paying row.
        step: The spacing of the prices that a table could post.
        shoe, game, decks, remove, player, banker: The game and the cards, as `odds` takes them.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.

    >>> exact.solve("player-pair", "pays", edge=0).value
    Fraction(384, 31)
    """
    setting = Setting.of(game, prices, shoe, decks, remove)
    rules = setting.game
    named = chosen = find_bet(rules, bet)
    if price is None and row is None and (chosen.commission or chosen.meter is not None):
        price = COMMISSION if chosen.meter is None else METER
    name = price_name(PAYS if price is None else price)
    if name == REBATE:
        basis = rules.house_terms.rebate_on or (chosen.rebate or Rebate(0)).on
        chosen = replace(chosen, rebate=Rebate(0, basis))
    setting.check_prices_used([named, chosen])
    with located(Option("edge")):
        target = parse_rate(edge)
    spacing = _parse_step(step, name)
    position = setting.position(player, banker)
    check_countable(rules, chosen, position)
    [value] = bet_values(rules, position, [chosen])
    if name == PAYS and row is None and len(priced_rows(chosen)) > 1:
        return search(value, target, spacing, rules, position)
    sought = chosen_price(chosen, name, row)
    check_left_open(chosen, setting, sought)
    solved = _solved(value, sought, target)
    nearest = tuple(_offers(value, sought, solved, spacing or _usual_step(sought, solved)))
    number = None if sought.row is None else sought.row + 1
    return Solution(solved, target, nearest, chosen, number, rules, position.shoe, name, position)
