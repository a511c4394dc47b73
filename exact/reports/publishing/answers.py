"""The plain sentences with which a published page opens. Their figures come from the engine."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from exact.basics.approximate import Number
from exact.basics.words import counted, listed
from exact.engine.payouts import BetValue
from exact.reports.cells import Rounding
from exact.reports.parts.wording import name_of
from exact.reports.report import Table
from exact.rules.bet import Bet
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.shoe import Shoe, decks_in

INDEPENDENT = "Each hand is taken to be dealt from a freshly shuffled shoe."


class PageContent(NamedTuple):
    """What a page says of one game and shoe.

    Attributes:
        answer: The two or three sentences that open it.
        tables: The figures behind them.
        notes: Small print on the method, for the foot of the page.
        in_short: The front page's reply to this page's question, if that is a yes or a no.
        terms: What the answer's own words mean, beyond those that every page may use.
    """

    answer: Sequence[str]
    tables: Sequence[Table]
    notes: Sequence[str] = ()
    in_short: str = ""
    terms: Sequence[str] = ()


def label(named: Game | Bet) -> str:
    return name_of(named).for_readers


def decks_text(shoe: Shoe) -> str:
    decks = decks_in(shoe)
    return counted(decks, "deck") if isinstance(decks, int) else "infinite decks"


def rough_percent(share: Number) -> str:
    """A share to two places, for a sentence; or to as many as show that it is not zero."""
    exact = Fraction(share)
    places = next(it for it in count(2) if not exact or round(100 * exact, it))
    return Rounding(places).percent(share).text


def rough_amount(amount: Number | float) -> str:
    """An amount of money to two significant figures, like "1,200"."""
    return f"{float(f'{float(amount):.2g}'):,.12g}"


def in_100(chance: Number, thing: str) -> str:
    """A chance as a count of things, like "about 63 players in 100"."""
    number = round(100 * Fraction(chance))
    if isinstance(chance, Fraction) and chance in (0, 1):
        return f"{'all' if chance else 'no'} {thing}s"
    if number in (0, 100):
        return f"more than 99 {thing}s in 100" if number else f"fewer than 1 {thing} in 100"
    return f"about {counted(number, thing)} in 100"


def who_gains(edge: Fraction) -> str:
    """Words to go before "of the money bet", like "the house keeps 1.06%"."""
    return f"{'the house keeps' if edge >= 0 else 'the bettor gains'} {rough_percent(abs(edge))}"


def range_of_edges(values: Sequence[BetValue], of_what: str = "bets here") -> list[str]:
    """A sentence on the best and the worst of these bets, if they differ."""
    if len({value.house_edge for value in values}) < 2:
        return []
    best, worst = (pick(values, key=lambda value: value.house_edge) for pick in (min, max))
    return [
        f"Of the {len(values)} {of_what}, {label(best.bet)} is the best for the bettor, with a "
        f"house edge of {rough_percent(best.house_edge)}, and {label(worst.bet)} is the worst, "
        f"at {rough_percent(worst.house_edge)}."
    ]


def game_answer(values: Sequence[BetValue]) -> list[str]:
    """What a game's main bets cost, and the range of its side bets."""
    main = [value for value in values if value.bet.name in OUTCOMES] or values[:1]
    sides = [value for value in values if value not in main]
    if not main:
        return []
    first, *others = main
    sentence = f"On average {who_gains(first.house_edge)} of the money bet on {label(first.bet)}"
    if others:
        edges = [f"{rough_percent(it.house_edge)} on {label(it.bet)}" for it in others]
        return [f"{sentence}. The house edge is {listed(edges)}.", *_side_bets(sides)]
    return [f"{sentence}.", *_side_bets(sides)]


def _side_bets(values: Sequence[BetValue]) -> list[str]:
    if not values:
        return []
    names = label(values[0].bet) if len(values) == 1 else f"each of the {len(values)} side bets"
    return range_of_edges(values, "side bets") or [
        f"The house edge on {names} is {rough_percent(values[0].house_edge)}."
    ]


def returns_answer(values: Sequence[BetValue]) -> list[str]:
    if not values:
        return []
    first = values[0]
    return [
        f"A bet on {label(first.bet)} wins {rough_percent(first.hit_rate)} of the time, and on "
        f"average {who_gains(first.house_edge)} of the money bet on it.",
        *range_of_edges(values),
        "Each return table below lists the ways that a bet can end, with the pay and the chance "
        "of each.",
    ]
