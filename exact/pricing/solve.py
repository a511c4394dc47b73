"""`exact.solve`: the price that gives a chosen house edge."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from typing import Unpack

from exact.basics.errors import InputError, check_switch, located, quoted
from exact.basics.labels import Pairs
from exact.basics.messages import Option
from exact.basics.numbers import (
    Typed,
    parse_number,
    parse_rate,
    parse_whole,
    percent_text,
    rate_text,
)
from exact.basics.results import Result
from exact.engine.distributions import bet_values, check_countable
from exact.engine.payouts import BetValue, table_lines
from exact.pricing.design import Cap, Target, TypedEdge, parse_cap, parse_fixed, parse_target
from exact.pricing.pay_levels import NO_TOP, OpenPay, TableSpace, costs_of, open_pays, with_pays
from exact.pricing.pay_tables import (
    IN_RANGE_LISTED,
    MAX_TABLES_LISTED,
    NEAREST_LISTED,
    Found,
    PayTables,
    near_edge,
    within_edges,
)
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
from exact.reading.shoes.one_shoe import ShoeSource
from exact.rules.bet import MAX_FEE, Bet, win_of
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
        house_edge: The edge that was asked for, or the middle of the range.
        nearest: Prices near it that a table could post, each with its `price` and `house_edge`. For
            a range they are those within it, or if there are none, the nearest on each side.
        edge_range: The range of edges that was asked for, if any.
        cap: The `stake` and the `max_win`, if wins are capped.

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
    edge_range: tuple[Fraction, Fraction] | None
    cap: Cap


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


def _split_at_the_cap(
    value: BetValue, price: Price, low: Fraction, high: Fraction
) -> list[tuple[Fraction, Fraction]]:
    """A range of the price, cut at each price at which some win just reaches the cap."""
    if not (cap := value.limits.max_win):
        return [(low, high)]
    one, other = low + (high - low) / 3, high - (high - low) / 3
    bets, ends = [price.set_to(value.bet, at) for at in (one, other)], {low, high}
    for row, multiplier, _ in table_lines(value):
        # Before the cap, what a line wins is linear in any one price.
        first, second = (win_of(bet, row, multiplier) * (1 - bet.commission) for bet in bets)
        if first != second:
            ends.add(one + (cap - first) * (other - one) / (second - first))
    return list(pairwise(sorted(end for end in ends if low <= end <= high)))


def _solved(value: BetValue, price: Price, edge: Fraction) -> Fraction:
    """Find the price that gives the edge.

    Within a stretch the edge is linear in the price; for a fee, in 1 / (1 + fee). So the edges at
    two prices inside it give the edge at every other.
    """

    def straightened(at: Fraction) -> Fraction:
        return 1 / (1 + at) if price.name == FEE else at

    whole = _stretches(value.bet, price)
    stretches = [part for low, high in whole for part in _split_at_the_cap(value, price, low, high)]
    reached: list[Fraction] = []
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
    elif value.limits and edge < reached[-1]:
        why = f"under the cap the edge cannot fall below {last}; choose a higher edge or cap"
    else:
        why = f"the edge cannot rise above {first}; choose a lower edge"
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


def _offers(
    value: BetValue, price: Price, solved: Fraction, step: Fraction, count: int = 1
) -> Iterator[Offer]:
    """`count` multiples of `step` on each side of the solved price, with their edges."""
    for times in range(ceil(solved / step) - count, floor(solved / step) + count + 1):
        with suppress(InputError):  # no bet can have that price
            yield Offer(step * times, price.edge(value, step * times))


def _parse_step(typed: Typed | None, name: str) -> Fraction | None:
    if typed is None:
        return None
    with located(Option("step")):
        if (step := parse_rate(typed) if name in _RATE_STEPS else parse_number(typed)) <= 0:
            raise InputError(f"{quoted(typed)} is not above 0; give a step like 1, 1/2 or 0.5%")
    return step


def _offers_for(
    value: BetValue, price: Price, solved: Fraction, step: Fraction, target: Target
) -> tuple[Offer, ...]:
    """The prices within the range of edges, if there is one and it holds any; else the nearest."""
    if target.range:
        low, high = target.range
        offers = _offers(value, price, solved, step, IN_RANGE_LISTED // 2)
        if within := tuple(offer for offer in offers if low <= offer.house_edge <= high):
            return within
    return tuple(_offers(value, price, solved, step))


def _solution(
    value: BetValue,
    price: Price,
    target: Target,
    step: Fraction | None,
    game: Game,
    position: Position,
    cap: Cap,
) -> Solution:
    solved = _solved(value, price, target.edge)
    return Solution(
        value=solved,
        house_edge=target.edge,
        nearest=_offers_for(value, price, solved, step or _usual_step(price, solved), target),
        bet=value.bet,
        row=None if price.row is None else price.row + 1,
        game=game,
        shoe=position.shoe,
        price=price.name,
        position=position,
        edge_range=target.range,
        cap=cap,
    )


def _refuse_options_of_tables(tables: int | str | None, detail: bool) -> None:
    if tables is not None or detail:
        option = Option("detail" if tables is None else "tables")
        raise InputError(option, " is for whole pay tables, not for one price; leave it out")


def _only_open_pay(value: BetValue, row: int) -> OpenPay:
    """One row's pay, with every other held. It need keep no order with them."""
    own = value.bet.rows[row]
    if own.pays <= 0 or not (costs := costs_of(value, [row])):
        raise InputError(
            f"row {row + 1} never wins on this shoe, so it has no range of pays; give one ",
            Option("edge"),
            ", or choose another row",
        )
    return OpenPay((row,), own.pays, costs, own.less, NO_TOP)


def _found(space: TableSpace, target: Target, tables: int | str | None) -> Found:
    count = IN_RANGE_LISTED if target.range else NEAREST_LISTED
    if tables is not None:
        with located(Option("tables")):
            count = parse_whole(tables, 1, MAX_TABLES_LISTED)
    if target.range:
        return within_edges(space, *target.range, count)
    return near_edge(space, target.edge, count)


def _usual_price(bet: Bet) -> str:
    if bet.meter is not None:
        return METER
    return COMMISSION if bet.commission else PAYS


@takes_prices
def solve(
    bet: str | Bet = "banker",
    price: str | None = None,
    edge: TypedEdge = 0,
    *,
    row: int | str | None = None,
    fix: Pairs | None = None,
    tables: int | str | None = None,
    detail: bool = False,
    shoe: ShoeSource | None = None,
    game: GameSource | None = None,
    step: Typed | None = None,
    decks: int | str | None = None,
    remove: Cards = (),
    player: Cards = (),
    banker: Cards = (),
    stake: Typed | None = None,
    max_win: Typed | None = None,
    **prices: Unpack[Prices],
) -> Solution | PayTables:
    """Find the price that gives a bet a chosen house edge.

    It gives one price, as a `Solution`. It searches whole pay tables instead, and gives
    `PayTables`, if you solve for pays and either `edge` is a range, or the bet has several paying
    rows and you name no `row`.

    Args:
        bet: A bet's name, or a `Bet`.
        price: What to solve for: "commission", "pays", "meter", "rebate" or "fee". By default it is
            the bet's meter or commission, if it has one, and else its pays. With `row` or
            `fix` it is the pays.
        edge: The house edge wanted, such as "5%"; or a range, as "4%..6%" or ("4%", "6%").
        row: The row whose pay is sought, from 1. By default, the bet's only paying row.
        fix: Pays to hold, by the row's number or label, as in {1: 100} or "1=100".
        tables: The most pay tables to list. By default 8, or 20 for a range.
        detail: Whether `render` gives every pay table as a game file's lines, or only the first.
        step: The spacing of the prices that a table could post.
        shoe, game, decks, remove, player, banker: The game and the cards, as `odds` takes them.
        stake, max_win: A cap on wins, and the stake that every edge is then for.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.

    >>> exact.solve("player-pair", "pays", edge=0).value
    Fraction(384, 31)
    >>> exact.solve("lucky-6", row=1, edge="20%", stake=100, max_win=1500).nearest[0].price
    Fraction(13, 1)
    """
    setting = Setting.of(game, prices, shoe, decks, remove)
    rules = setting.game
    named = find_bet(rules, bet)
    fixed = parse_fixed(named, fix)
    chosen = with_pays(named, fixed) if fixed else named
    if price is None:
        price = _usual_price(chosen) if row is None and not fixed else PAYS
    name = price_name(price)
    if name == REBATE:
        basis = rules.house_terms.rebate_on or (chosen.rebate or Rebate(0)).on
        chosen = replace(chosen, rebate=Rebate(0, basis))
    setting.check_prices_used([named, chosen])
    check_switch("detail", detail)
    target, spacing, cap = parse_target(edge), _parse_step(step, name), parse_cap(stake, max_win)
    position = setting.position(player, banker)
    check_countable(rules, chosen, position)
    [value] = bet_values(rules, position, [chosen])
    value = replace(value, limits=cap.in_stakes)

    if name == PAYS and row is None and len(priced_rows(named)) > 1:
        pays = open_pays(value, named, fixed)
        moving = {at for pay in pays for at in pay.rows}
        kept = [at for at in priced_rows(named) if at not in moving and at not in fixed]
    else:
        sought = chosen_price(named, name, row)
        check_left_open(named, setting, sought)
        if sought.row in fixed:
            raise InputError(
                Option("fix"), f" holds the {sought}, which you are solving for; leave it out"
            )
        if sought.row is None or not target.range:
            _refuse_options_of_tables(tables, detail)
            return _solution(value, sought, target, spacing, rules, position, cap)
        pays, kept = [_only_open_pay(value, sought.row)], []
    space = TableSpace(value, pays, spacing)
    return PayTables(
        **vars(_found(space, target, tables)),
        house_edge=target.edge,
        edge_range=target.range,
        fixed=tuple(at + 1 for at in sorted(fixed)),
        kept=tuple(at + 1 for at in kept),
        lowest_edge=space.lowest_edge if cap.max_win else None,
        cap=cap,
        bet=named,
        game=rules,
        shoe=position.shoe,
        position=position,
        detail=bool(detail),
    )
