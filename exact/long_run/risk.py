"""`exact.risk`: what several wagers come to over many coups."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import copysign, sqrt
from typing import Unpack

from exact.basics.approximate import Number, as_chance, error_of, linear, printable, quotient
from exact.basics.labels import Pairs
from exact.basics.numbers import Typed
from exact.basics.progress import Progress, check_progress, no_progress
from exact.basics.results import Result
from exact.long_run.barriers import Barriers, Ending
from exact.long_run.reported import Judgement, judged, parse_claims
from exact.long_run.session import Played, Session
from exact.long_run.spreads import Spread, sides_of
from exact.long_run.steps import Steps, TooMuchWork
from exact.long_run.systems.staking import Staking, parse_staking
from exact.long_run.systems.system import SystemSource
from exact.long_run.terms_of_play import CHARTED_TAIL, USUAL_CONFIDENCE, TermsOfPlay
from exact.long_run.wagers import JointResult, Wager, parse_wagers
from exact.reading.games import GameSource
from exact.reading.setting import Prices, Setting, takes_prices
from exact.reading.shoes.one_shoe import ShoeSource
from exact.rules.cards import Cards
from exact.rules.game import Game
from exact.rules.shoe import Shoe

QUANTILES = tuple(Fraction(percent, 100) for percent in (1, 5, 10, 25, 50, 75, 90, 95, 99))
_MOST_BARS = 48


@dataclass(frozen=True)
class OneCoup:
    """What the wagers come to together on one coup, in money. Every figure is exact.

    Attributes:
        distribution: The chance of each net result, the least first.
        ev, variance: Of the net result.
        outlay: The stakes and their fees.
        action: The mean outlay, which is less where a bet is not always offered.
        means: Each wager's own expected value, by its bet's name.
        covariances: By two bets' names, in the wagers' order. A name twice gives its variance.

    >>> coup = exact.risk({"banker": 100, "player": 100}).coup
    >>> list(coup.distribution), round(coup.correlations["banker", "player"], 3)
    ([Fraction(-5, 1), Fraction(0, 1)], -1.0)
    """

    distribution: Mapping[Fraction, Fraction]
    ev: Fraction
    variance: Fraction
    outlay: Fraction
    action: Fraction
    means: Mapping[str, Fraction]
    covariances: Mapping[tuple[str, str], Fraction]

    def signed_squares(self) -> dict[tuple[str, str], Fraction | None]:
        """Each correlation's square, which is a fraction, with the correlation's sign."""
        squares = {}
        for (one, other), covariance in self.covariances.items():
            if one != other:
                both = self.covariances[one, one] * self.covariances[other, other]
                squares[one, other] = covariance * abs(covariance) / both if both else None
        return squares

    @property
    def correlations(self) -> dict[tuple[str, str], float | None]:
        """Of each two wagers, as floats. None where one of them always nets the same."""
        return {
            pair: None if it is None else copysign(sqrt(abs(it)), it)
            for pair, it in self.signed_squares().items()
        }


@dataclass(frozen=True, repr=False)
class Risk(Result):
    """What `risk` gives. A figure is a `Fraction` if it is exact, and otherwise an `Approximate`.

    Attributes:
        game, shoe, hands, bankroll, goal_amount, loss_rebate, confidence: What was asked.
        coup: The `OneCoup`.
        ahead, level, behind: The chances that the net result ends above, at and below zero.
        mean: The mean net result. None where play may go on for ever.
        quantiles: For each of nine chances, the least result that play ends at or below so often.
        band: The two results between which play ends with at least the chance `confidence`.
        return_band: The same as shares of the money wagered that comes back. None where that
            money is not fixed: with a bankroll, or a bet that is not always offered.
        ruin, goal: The chances of stopping for those reasons. None where they were not asked for.
        mean_coups: The mean number of coups played. None where it is infinite.
        mean_wagered: The mean of all the stakes and fees together. None where it is infinite.
        system: The betting system's name.
        verdict, cause: On the `reported` figures, as `verify` gives them. Otherwise None.
        mean_with_rebate: The mean once the loss rebate is paid.
        edge_with_rebate: What the house then keeps of the money wagered.

    >>> result = exact.risk({"player": 1}, bankroll=10, goal=20)
    >>> round(float(result.goal), 7), result.error_bound
    (0.4321683, 0.0)
    """

    game: Game
    shoe: Shoe
    hands: int | None
    bankroll: Fraction | None
    goal_amount: Fraction | None
    loss_rebate: Fraction | None
    confidence: Fraction
    coup: OneCoup
    ahead: Number
    level: Number
    behind: Number
    mean: Number | None
    quantiles: Mapping[Fraction, Number]
    band: tuple[Number, Number] | None
    return_band: tuple[Number, Number] | None
    ruin: Number | None
    goal: Number | None
    mean_coups: Number | None
    mean_wagered: Number | None
    mean_with_rebate: Number | None
    edge_with_rebate: Number | None
    wagers: tuple[Wager, ...]
    bars: Mapping[Fraction, float]  # the chance of each stretch of results, by its middle
    staking: Staking
    edges: Mapping[str, Fraction]  # of each side that a system may back, at the base stake
    judgement: Judgement | None = None

    @property
    def system(self) -> str:
        return self.staking.system.name

    @property
    def verdict(self) -> str | None:
        return self.judgement.verdict if self.judgement else None

    @property
    def cause(self) -> str | None:
        return self.judgement.cause if self.judgement else None

    @property
    def stakes(self) -> dict[str, Fraction]:
        """By the bet's name."""
        return {wager.bet.name: wager.stake for wager in self.wagers}

    @property
    def error_bound(self) -> float:
        """No chance is further than this from the truth. It is 0 if all are exact."""
        chances = (self.ahead, self.level, self.behind, self.ruin, self.goal)
        return max(error_of(chance) for chance in chances if chance is not None)


def share_kept(mean: Number, wagered: Number) -> Number:
    """What the house keeps of the money wagered, from the bettor's mean net result."""
    return linear(0, (-1, quotient(mean, wagered)))


def _one_coup(joint: JointResult, steps: Steps) -> OneCoup:
    names = [wager.bet.name for wager in joint.wagers]
    means, covariances = joint.moments()
    return OneCoup(
        joint.distribution(),
        steps.mean * steps.unit,
        steps.variance * steps.unit**2,
        joint.outlay,
        joint.action,
        dict(zip(names, means, strict=True)),
        {(names[one], names[other]): it for (one, other), it in covariances.items()},
    )


def _sides(ending: Ending, steps: Steps) -> tuple[Number, Number, Number]:
    """The chances of ending ahead, level and behind, also where play may never end."""
    if ending.ruin is None:
        assert ending.spread
        return sides_of(ending.spread)
    if not steps.mean_square:
        return Fraction(0), Fraction(1), Fraction(0)
    # Whoever is never ruined wins without end.
    return as_chance(linear(1, (-1, ending.ruin))), Fraction(0), as_chance(ending.ruin)


def _stops(ending: Ending, barriers: Barriers | None) -> tuple[Number | None, Number | None]:
    """The chances of stopping at ruin and at the goal. None for one that cannot apply."""
    if barriers is None:
        return None, None
    if ending.spread is None or ending.ruin is not None:
        assert ending.ruin is not None
        return as_chance(ending.ruin), None if barriers.high is None else Fraction(0)
    ruin = as_chance(ending.spread.at_most(barriers.low - 1))
    if barriers.high is None:
        return ruin, None
    return ruin, as_chance(linear(1, (-1, ending.spread.at_most(barriers.high))))


def _bars(spread: Spread, unit: Fraction, spacing: int) -> dict[Fraction, float]:
    """A chart's bars: the chance of each stretch of results, by its middle.

    Each bar is a whole number of spacings wide, or some would hold more results than others.
    """
    low, high = (round(spread.quantile(it)) for it in (CHARTED_TAIL, 1 - CHARTED_TAIL))
    width = ((high - low) // spacing // _MOST_BARS + 1) * spacing
    edges = range(low - 1, high + width, width)
    shares = [spread.share(bisect_right(spread.places, edge)) for edge in edges]
    return {
        (edge + 1 + Fraction(width - spacing, 2)) * unit: max(above - below, 0.0)
        for edge, (below, above) in zip(edges, pairwise(shares), strict=False)
    }


@dataclass(frozen=True)
class _Figures:
    """What a method finds. The spread is in `unit`s of money, `spacing` apart."""

    spread: Spread | None
    unit: Fraction
    spacing: int
    sides: tuple[Number, Number, Number]
    stops: tuple[Number | None, Number | None]
    coups: Number | None
    wagered: Number | None
    mean: Number | None


def _of_flat_stakes(joint: JointResult, steps: Steps, terms: TermsOfPlay) -> _Figures:
    """Flat stakes are the system with one state, which has far quicker methods of its own."""
    ending = terms.ending(joint, steps)
    # Wald's identity: stopping changes the mean only through the number of coups.
    wagered, mean = (
        None if ending.coups is None else linear(0, (each, ending.coups))
        for each in (joint.action, steps.mean * steps.unit)
    )
    stops, sides = _stops(ending, terms.barriers(steps, joint.outlay)), _sides(ending, steps)
    return _Figures(
        ending.spread, steps.unit, steps.spacing, sides, stops, ending.coups, wagered, mean
    )


def _of_a_system(played: Played, terms: TermsOfPlay) -> _Figures:
    spread, unit = played.spread, played.play.chain.unit
    stops = (played.ruin if terms.bankroll else None, played.goal if terms.goal else None)
    return _Figures(
        spread, unit, 1, sides_of(spread), stops, played.coups, played.wagered, played.mean
    )


def _risk_of(session: Session, shoe: Shoe, coup: OneCoup, found: _Figures) -> Risk:
    terms, spread, mean, wagered = session.terms, found.spread, found.mean, found.wagered
    quantiles, band, return_band, with_rebate, edge = {}, None, None, None, None
    if spread:
        ends = (terms.tail, 1 - terms.tail)
        at = {it: linear(0, (found.unit, spread.quantile(it))) for it in (*QUANTILES, *ends)}
        quantiles, band = {it: at[it] for it in QUANTILES}, (at[ends[0]], at[ends[1]])
    is_fixed = session.staking.is_flat and terms.bankroll is None and coup.action == coup.outlay
    if band and terms.hands and is_fixed:
        low, high = (linear(1, (1 / (terms.hands * coup.action), end)) for end in band)
        return_band = low, high
    if terms.loss_rebate is not None and mean is not None and wagered is not None:
        # With no spread, ruin is certain and the whole result is a loss.
        loss = linear(0, (found.unit, spread.mean_loss()) if spread else (-1, mean))
        with_rebate = linear(0, (1, mean), (terms.loss_rebate, loss))
        edge = share_kept(with_rebate, wagered)
    sides = () if session.staking.is_flat else session.sides
    result = Risk(
        session.game,
        shoe,
        terms.hands,
        terms.bankroll,
        terms.goal,
        terms.loss_rebate,
        terms.confidence,
        coup,
        *found.sides,
        mean,
        quantiles,
        band,
        return_band,
        *found.stops,
        found.coups,
        wagered,
        with_rebate,
        edge,
        session.wagers,
        _bars(spread, found.unit, found.spacing) if spread else {},
        session.staking,
        {side[0].bet.name: _edge_of(session, side) for side in sides},
    )
    return replace(result, **{name: printable(it) for name, it in vars(result).items()})


def _edge_of(session: Session, wagers: tuple[Wager, ...]) -> Fraction:
    joint = JointResult.of(session.game, session.position, wagers)
    [mean], _ = joint.moments()
    return -mean / joint.action


@takes_prices
def risk(
    wager: Pairs | None = None,
    hands: int | str | None = None,
    *,
    bankroll: Typed | None = None,
    goal: Typed | None = None,
    system: SystemSource | None = None,
    on_win: str | Sequence[Typed] | None = None,
    on_loss: str | Sequence[Typed] | None = None,
    side: str | None = None,
    table_max: Typed | None = None,
    when_short: str | None = None,
    trials: int | str | None = None,
    reported: Pairs | None = None,
    loss_rebate: Typed | None = None,
    confidence: Typed = USUAL_CONFIDENCE,
    shoe: ShoeSource | None = None,
    game: GameSource | None = None,
    decks: int | str | None = None,
    remove: Cards = (),
    max_win: Typed | None = None,
    round_to: Typed | None = None,
    progress: Progress = no_progress,
    **prices: Unpack[Prices],
) -> Risk:
    """What wagers come to over many coups, flat or by a system. Each coup has the shoe refilled.

    Args:
        wager: Each bet with its stake, as in {"banker": 100} or "banker=100,tie=10". A
            key may be a `Bet`.
        hands: The number of coups. By default 1, or with a `bankroll` as many as it takes.
        bankroll: The bettor starts with this, and stops on being unable to cover the wagers.
        goal: The bettor also stops on holding this much or more.
        system: A betting system: a name like "martingale", a file's path, or a dict of its keys.
            The wager then gives the bet and the base stake.
        on_win, on_loss: In place of that, stakes like [1, 3, 2, 6] to climb on that result.
        side: "follow" or "against" the last winner, or a pattern like "PBPPBB".
        table_max: A larger stake is cut to this.
        when_short: "stop" on being unable to cover the next stake, or go "all-in".
        trials, reported: A simulator's figures to judge, like {"ruin": "38%"}, and the runs of play
            behind them. The figures are ruin, goal, ahead, mean and mean-coups.
        loss_rebate: The share of a final loss that the house gives back, such as "20%".
        confidence: The chance that the band holds.
        shoe, game, decks, remove: The cards and the rules, as `odds` takes them.
        max_win, round_to: The table's cap on each wager's win, and its least chip.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        progress: Is called with the work done and the work in all, for a system.

    >>> result = exact.risk({"banker": 100}, hands=80)
    >>> round(float(result.ahead), 7)
    0.4751668
    >>> round(exact.risk({"player": 10}, 200, bankroll=1000, system="martingale").ruin, 7)
    0.6334144
    """
    terms = TermsOfPlay.of(hands, bankroll, goal, loss_rebate, confidence)
    setting = Setting.of(game, prices, shoe, decks, remove, max_win, round_to)
    placed = parse_wagers(setting.game, wager, setting.limits)
    staking = parse_staking(
        system, on_win, on_loss, side, table_max, when_short, bool(terms.bankroll)
    )
    claims = parse_claims(trials, reported, terms)
    check_progress(progress)
    session = Session.of(setting.game, setting.position(), placed, staking, terms)
    setting.check_prices_used([each.bet for own in session.sides for each in own])
    joint = JointResult.of(setting.game, session.position, placed)
    steps = Steps.of(joint.distribution())
    try:
        played = None if staking.is_flat else session.play(progress)
        found = _of_a_system(played, terms) if played else _of_flat_stakes(joint, steps, terms)
        judgement = judged(session, played, *claims, progress) if claims else None
    except TooMuchWork:
        raise session.refusal() from None
    result = _risk_of(session, setting.shoe, _one_coup(joint, steps), found)
    return replace(result, judgement=judgement)
