"""`exact.formula`: odds as closed forms in the number of decks.

A count of deals is a sum of products of at most six factors, each linear in the number of decks d.
So it is a polynomial of degree six or less, and zero at d = 0. Its values at six other numbers of
decks, which the enumeration gives exactly, fix it for every d.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, Unpack

import sympy

from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.basics.results import Result
from exact.engine.payouts import BetValue
from exact.pricing.odds import odds
from exact.pricing.prices import COMMISSION, PAYS, Price, check_left_open, chosen_price
from exact.reading.games import GameSource, find_bet
from exact.reading.setting import Prices, Setting, takes_prices
from exact.rules.bet import Bet
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.shoe import Shoe

DECKS, _COMMISSION, _PAY = sympy.symbols("d c p")
_POWERS = range(1, 7)
_SAMPLES = range(6, 12)  # from six decks on, every coup can be dealt and every bet offered


@dataclass(frozen=True, repr=False)
class ClosedForm(Result):
    """What `formula` gives: sympy expressions in d, and in c or p if a price was left open.

    Attributes:
        house_edge: The bet's house edge.
        limit: That for the infinite shoe: a fraction, or an expression in the open price.
        outcomes, outcome_limits: The same for the chances of "banker", "player" and "tie".
        symbols: What each symbol stands for.

    >>> exact.formula("player-pair").limit
    Fraction(1, 13)
    """

    house_edge: Any
    limit: Any
    outcomes: Mapping[str, Any]
    outcome_limits: Mapping[str, Fraction]
    symbols: Mapping[str, str]  # what each stands for
    bet: Bet
    game: Game


@cache
def _interpolation() -> Any:
    """The matrix that turns a count's values at the samples into its coefficients."""
    powers = sympy.Matrix([[DECKS**power for power in _POWERS]])
    return sympy.Matrix.vstack(*(powers.subs(DECKS, decks) for decks in _SAMPLES)).inv()


def _through(counts: Iterable[Any]) -> Any:
    """The polynomial in d with those values at the samples."""
    coefficients = _interpolation() * sympy.Matrix(list(counts))
    return sympy.Poly(sum(each * DECKS**power for power, each in enumerate(coefficients, 1)), DECKS)


@lru_cache(maxsize=16)  # every bet of a game has the same outcomes
def _ratio(counts: tuple[Any, ...], deals: Any) -> tuple[Any, Any]:
    """The closed form of a share of the deals, and its limit."""
    top = _through(counts)
    limit = sympy.expand(top.coeff_monomial(DECKS ** deals.degree()) / deals.LC())
    form = sympy.factor(top.as_expr() / deals.as_expr())
    return form, Fraction(limit.p, limit.q) if limit.is_Rational else limit


def _edge(value: BetValue, price: Price | None) -> Any:
    """The house edge at one sample.

    With a price left open, the edge is the line through its values at two prices.
    """
    if price is None:
        return sympy.Rational(value.house_edge)
    start = Fraction(0) if price.row is None else value.bet.rows[price.row].less + 1
    low, high = (sympy.Rational(price.edge(value, start + step)) for step in (0, 1))
    return low + (high - low) * ((_COMMISSION if price.row is None else _PAY) - start)


@takes_prices
def formula(
    bet: str | Bet = "banker",
    game: GameSource | None = None,
    *,
    symbol: str | None = None,
    row: int | str | None = None,
    **prices: Unpack[Prices],
) -> ClosedForm:
    """A bet's house edge as a closed form in the number of decks, d.

    Args:
        bet: A bet's name, or a `Bet`.
        game: Anything that `load_game` reads.
        symbol: "commission" leaves the commission open as c; "pays" leaves a row's win open as p.
        row: The row whose pay is left open, from 1. By default, the bet's only paying row.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.

    >>> exact.formula("player-pair").house_edge
    (4*d + 11)/(52*d - 1)
    """
    setting = Setting.of(game, prices)
    chosen = find_bet(setting.game, bet)
    setting.check_prices_used([chosen])
    if symbol is None and row is not None:
        raise InputError(
            Option("row"),
            " chooses the pay to leave open; give ",
            Option("symbol", "pays"),
            " with it",
        )
    symbols, open_price = {"d": "the number of decks"}, None
    if symbol is not None:
        open_price = chosen_price(chosen, symbol, row, (COMMISSION, PAYS))
        check_left_open(chosen, setting, open_price)
        if open_price.row is None:
            symbols["c"] = "the commission"
        else:
            symbols["p"] = f"what row {open_price.row + 1} wins, to 1"

    samples = [odds(Shoe.from_decks(decks), setting.game, bet=chosen) for decks in _SAMPLES]
    values = [sample.bets[chosen.name] for sample in samples]
    losses = (_edge(value, open_price) * value.deals for value in values)
    edge = _ratio(tuple(losses), _through(value.deals for value in values))
    deals = _through(sample.deals for sample in samples)
    outcomes = {
        name: _ratio(tuple(sample.counts[name] for sample in samples), deals) for name in OUTCOMES
    }
    forms, limits = ({name: pair[at] for name, pair in outcomes.items()} for at in (0, 1))
    return ClosedForm(*edge, forms, limits, symbols, chosen, setting.game)
