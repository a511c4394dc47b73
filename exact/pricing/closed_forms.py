"""`exact.formula`: odds as closed forms in the number of decks.

A count of deals is a sum of products of at most six factors, each linear in the number of decks d.
So it is a polynomial of degree six or less, and zero at d = 0. Its values at d = 1 to 6, which the
enumeration gives exactly, fix it for every d.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import sympy

from exact.basics.errors import InputError
from exact.basics.numbers import Typed
from exact.basics.results import Result
from exact.pricing.next_coup import odds
from exact.pricing.solving import chosen_price
from exact.reading.games import GameSource, find_bet, load_game
from exact.rules.bet import Bet
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.shoe import Shoe

DECKS, COMMISSION, PAY = sympy.symbols("d c p")
_SAMPLES = range(1, 7)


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
    powers = sympy.Matrix([[DECKS**power for power in _SAMPLES]])
    return sympy.Matrix.vstack(*(powers.subs(DECKS, decks) for decks in _SAMPLES)).inv()


def _through(counts: Iterable[Any]) -> Any:
    """The polynomial in d with those values at the samples."""
    coefficients = _interpolation() * sympy.Matrix(list(counts))
    return sympy.Poly(sum(each * DECKS**power for power, each in enumerate(coefficients, 1)), DECKS)


def _ratio(counts: Iterable[Any], deals: Any) -> tuple[Any, Any]:
    """The closed form of a share of the deals, and its limit."""
    top = _through(counts)
    limit = sympy.expand(top.coeff_monomial(DECKS ** deals.degree()) / deals.LC())
    form = sympy.factor(top.as_expr() / deals.as_expr())
    return form, Fraction(limit.p, limit.q) if limit.is_Rational else limit


def formula(
    bet: str | Bet = "banker",
    game: GameSource | None = None,
    *,
    symbol: str | None = None,
    row: int | str | None = None,
    commission: Typed | None = None,
    tie_pays: Typed | None = None,
) -> ClosedForm:
    """A bet's house edge as a closed form in the number of decks, d.

    Args:
        bet: A bet's name, or a `Bet`.
        game: Anything that `load_game` reads.
        symbol: "commission" leaves the commission open as c; "pays" leaves a row's win open as p.
        row: The row whose pay is left open, from 1. By default, the bet's only paying row.
        commission, tie_pays: Other prices, as `load_game` takes them.

    >>> exact.formula("player-pair").house_edge
    (4*d + 11)/(52*d - 1)
    """
    rules = load_game(game, commission=commission, tie_pays=tie_pays)
    chosen = find_bet(rules, bet)
    pays = [sympy.Rational(each.pays) for each in chosen.rows]
    wins, rate = set(chosen.paying_rows), sympy.Rational(chosen.commission)
    symbols = {"d": "the number of decks"}
    if symbol is None and row is not None:
        raise InputError("--row chooses the pay to leave open; give --symbol pays with it")
    if symbol is not None:
        if (index := chosen_price(chosen, symbol, row)) is None:
            rate, symbols["c"] = COMMISSION, "the commission"
        else:
            pays[index], symbols["p"] = PAY, f"what row {index + 1} wins, to 1"
            wins.add(index)
    nets = [*(each * (1 - rate) if at in wins else each for at, each in enumerate(pays)), -1]

    samples = [odds(Shoe.from_decks(decks), rules, bets=chosen) for decks in _SAMPLES]
    deals = _through(sample.deals for sample in samples)
    losses = (
        -sum(net * count for net, count in zip(nets, sample.bets[chosen.name].counts, strict=True))
        for sample in samples
    )
    outcomes = {
        name: _ratio((sample.counts[name] for sample in samples), deals) for name in OUTCOMES
    }
    forms, limits = ({name: pair[at] for name, pair in outcomes.items()} for at in (0, 1))
    return ClosedForm(*_ratio(losses, deals), forms, limits, symbols, chosen, rules)
