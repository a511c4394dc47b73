"""`exact.risk`: what several wagers come to over many coups."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Unpack

from exact.basics.approximate import Number, error_of, linear, printable, quotient
from exact.basics.errors import InputError, check_switch
from exact.basics.labels import Pairs
from exact.basics.messages import Option
from exact.basics.numbers import Typed
from exact.basics.progress import Progress, check_progress, no_progress
from exact.basics.results import Result
from exact.long_run.by_system import system_refusal
from exact.long_run.claims import parse_claims
from exact.long_run.figures import GOAL, RUIN, STOP_LOSS, Ending, Figures
from exact.long_run.flat import fixed_sum, flat_refusal
from exact.long_run.methods import figures_of
from exact.long_run.one_coup import OneCoup
from exact.long_run.reported import Judgement, judged
from exact.long_run.session import Session
from exact.long_run.spreads import Spread
from exact.long_run.steps import TooMuchWork
from exact.long_run.stints import Stint, parse_played
from exact.long_run.systems.staking import Staking, parse_staking
from exact.long_run.systems.system import Settled, SystemSource
from exact.long_run.terms_of_play import CHARTED_TAIL, USUAL_CONFIDENCE, TermsOfPlay
from exact.long_run.wagers import Wager, parse_wagers
from exact.long_run.won import Won, parse_won, weighed
from exact.reading.games import GameSource
from exact.reading.setting import Prices, Setting, takes_prices
from exact.reading.shoes.one_shoe import ShoeSource
from exact.rules.cards import Cards
from exact.rules.game import Game
from exact.rules.shoe import Shoe

QUANTILES = tuple(Fraction(percent, 100) for percent in (1, 5, 10, 25, 50, 75, 90, 95, 99))
_MOST_BARS = 48


@dataclass(frozen=True, repr=False)
class Risk(Result):
    """What `risk` gives. A figure is a `Fraction` if it is exact, and otherwise an `Approximate`.

    Attributes:
        game, shoe, hands, bankroll, goal_amount, stop_loss_amount, loss_rebate, confidence: What
            was asked.
        coup: The `OneCoup`. With several stints in `played`, `coups` has one for each.
        ahead, level, behind: The chances that the net result ends above, at and below zero.
        mean: The mean net result. None where play may go on for ever.
        quantiles: For each of nine chances, the least result that play ends at or below so often.
        band: The two results between which play ends with at least the chance `confidence`.
        return_band: The same as shares of the money wagered that comes back. None where that
            money is not fixed: with a bankroll, or a bet that is not always offered.
        ruin, stop_loss, goal: The chances of stopping for those reasons. None where not asked for.
        endings: An `Ending` for each of "ruin", "stop_loss", "goal" and "played_on" that can apply.
        won: The `Won`, if a result was given to weigh. Otherwise None.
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
    stop_loss_amount: Fraction | None
    loss_rebate: Fraction | None
    confidence: Fraction
    stints: tuple[Stint, ...]
    coups: tuple[OneCoup, ...]
    ahead: Number
    level: Number
    behind: Number
    mean: Number | None
    quantiles: Mapping[Fraction, Number]
    band: tuple[Number, Number] | None
    return_band: tuple[Number, Number] | None
    endings: Mapping[str, Ending]
    mean_coups: Number | None
    mean_wagered: Number | None
    mean_with_rebate: Number | None
    edge_with_rebate: Number | None
    bars: Mapping[Fraction, float]  # the chance of each stretch of results, by its middle
    staking: Staking
    edges: Mapping[str, Fraction]  # of each side that a system may back, at the base stake
    judgement: Judgement | None = None
    won: Won | None = None
    detail: bool = False

    @property
    def coup(self) -> OneCoup:
        if len(self.coups) > 1:
            raise AttributeError("the stints that were played differ; coups has one for each")
        return self.coups[0]

    @property
    def wagers(self) -> tuple[Wager, ...]:
        return tuple(wager for stint in self.stints for wager in stint.wagers)

    def _chance_of(self, way: str) -> Number | None:
        return self.endings[way].chance if way in self.endings else None

    @property
    def ruin(self) -> Number | None:
        return self._chance_of(RUIN)

    @property
    def stop_loss(self) -> Number | None:
        return self._chance_of(STOP_LOSS)

    @property
    def goal(self) -> Number | None:
        return self._chance_of(GOAL)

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
        """Those of the first stint, by the bet's name."""
        return {wager.bet.name: wager.stake for wager in self.stints[0].wagers}

    @property
    def error_bound(self) -> float:
        """No chance is further than this from the truth. It is 0 if all are exact."""
        endings = (ending.chance for ending in self.endings.values())
        return max(map(error_of, (self.ahead, self.level, self.behind, *endings)))


def share_kept(mean: Number, wagered: Number) -> Number:
    """What the house keeps of the money wagered, from the bettor's mean net result."""
    return linear(0, (-1, quotient(mean, wagered)))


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


def _risk_of(session: Session, shoe: Shoe, found: Figures) -> Risk:
    terms, spread, mean, wagered = session.terms, found.spread, found.mean, found.wagered
    coups = tuple(map(OneCoup.of, session.joints))
    quantiles, band, return_band, with_rebate, edge = {}, None, None, None, None
    if spread:
        ends = (terms.tail, 1 - terms.tail)
        at = {it: linear(0, (found.unit, spread.quantile(it))) for it in (*QUANTILES, *ends)}
        quantiles, band = {it: at[it] for it in QUANTILES}, (at[ends[0]], at[ends[1]])
    if band and wagered and session.is_fixed and all(it.action == it.outlay for it in coups):
        low, high = (linear(1, (1 / Fraction(wagered), end)) for end in band)
        return_band = low, high
    if terms.loss_rebate is not None and mean is not None and wagered is not None:
        # With no spread, play is sure to stop behind, and the whole result is a loss.
        loss = linear(0, (found.unit, spread.mean_loss()) if spread else (-1, mean))
        with_rebate = linear(0, (1, mean), (terms.loss_rebate, loss))
        edge = share_kept(with_rebate, wagered)
    ahead, level, behind = found.ahead_level_behind
    result = Risk(
        game=session.game,
        shoe=shoe,
        hands=terms.hands,
        bankroll=terms.bankroll,
        goal_amount=terms.goal,
        stop_loss_amount=terms.stop_loss,
        loss_rebate=terms.loss_rebate,
        confidence=terms.confidence,
        stints=session.stints,
        coups=coups,
        ahead=ahead,
        level=level,
        behind=behind,
        mean=mean,
        quantiles=quantiles,
        band=band,
        return_band=return_band,
        endings=found.endings,
        mean_coups=found.coups,
        mean_wagered=wagered,
        mean_with_rebate=with_rebate,
        edge_with_rebate=edge,
        bars=_bars(spread, found.unit, found.spacing) if spread else {},
        staking=session.staking,
        edges={it.bet.name: session.cases.house_edge(at) for at, it in enumerate(session.sides)},
    )
    return replace(result, **{name: printable(it) for name, it in vars(result).items()})


def _played_stints(setting: Setting, played: Pairs, **replaced: object) -> tuple[Stint, ...]:
    for keyword, value in replaced.items():
        if value is not None:
            raise InputError(
                Option("played"), " gives the bets, stakes and hands; leave out ", Option(keyword)
            )
    return parse_played(setting.game, played, setting.limits)


def _check_fixed(session: Session, keyword: str, why: str) -> None:
    if not session.is_fixed:
        raise InputError(
            Option(keyword),
            f" {why}, so it cannot go with a system, a bankroll or a stop-loss; leave those out",
        )


def _check_conventions_used(session: Session, on_tie: str | None, when_short: str | None) -> None:
    if when_short is not None and session.terms.bankroll is None:
        raise InputError(
            Option("when_short"), " has no effect without a bankroll; give ", Option("bankroll")
        )
    if on_tie is not None and not session.staking.is_flat:
        cases = session.cases
        if all(cases.settled(0, case) != Settled.TIED for case in cases.each):
            raise InputError(
                Option("on_tie"), " has no effect, since no tie returns this stake; leave it out"
            )


@takes_prices
def risk(
    wager: Pairs | None = None,
    hands: int | str | None = None,
    *,
    played: Pairs | None = None,
    won: Typed | None = None,
    bankroll: Typed | None = None,
    goal: Typed | None = None,
    stop_loss: Typed | None = None,
    system: SystemSource | None = None,
    on_win: str | Sequence[Typed] | None = None,
    on_loss: str | Sequence[Typed] | None = None,
    on_tie: str | None = None,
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
    detail: bool = False,
    progress: Progress = no_progress,
    **prices: Unpack[Prices],
) -> Risk:
    """What wagers come to over many hands, flat or by a system. Each hand has the shoe refilled.

    Args:
        wager: Each bet with its stake, as in {"banker": 100} or "banker=100,tie=10". A
            key may be a `Bet`.
        hands: The number of hands. By default 1; or, with a `bankroll` or a `stop_loss`, as many
            as it takes.
        played: In place of those two, each bet with its stake and its own number of hands, as in
            ["banker=100x300", "tie=25x40"] or {"banker": (100, 300)}.
        won: A net result whose chance is wanted. A loss is below zero.
        bankroll: The bettor starts with this, and stops on being unable to cover the wagers.
        goal: The bettor also stops on holding this much or more.
        stop_loss: The bettor stops on having lost this much or more.
        system: A betting system: a name like "martingale", a file's path, or a dict of its keys.
            The wager then gives the bet and the base stake.
        on_win, on_loss: In place of that, stakes like [1, 3, 2, 6] to climb on that result.
        on_tie: After a tie, "stay" at the same stake, or "restart" the system.
        side: "follow" or "against" the last winner, or a pattern like "PBPPBB".
        table_max: A larger stake is cut to this.
        when_short: "stop" on being unable to cover the next stake, or go "all-in".
        trials, reported: A simulator's figures to judge, like {"ruin": "38%"}, and how many
            sessions it played. The figures are ruin, goal, stop-loss, ahead, mean and
            mean-coups.
        loss_rebate: The share of a final loss that the house gives back, such as "20%".
        confidence: The chance that the result lies within the band.
        shoe, game, decks, remove: The cards and the rules, as `odds` takes them.
        max_win, round_to: The table's cap on each wager's win, and its least chip.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        detail: Have the terminal's report show the quantiles and each result of one hand too.
        progress: Is called with the work done and the work in all, for a system.

    >>> result = exact.risk({"banker": 100}, hands=80)
    >>> round(float(result.ahead), 7)
    0.4751668
    >>> round(exact.risk({"player": 10}, 200, bankroll=1000, system="martingale").ruin, 7)
    0.6334144
    """
    terms = TermsOfPlay.of(hands, bankroll, goal, stop_loss, loss_rebate, confidence)
    setting = Setting.of(game, prices, shoe, decks, remove, max_win, round_to)
    if played is None:
        stints: tuple[Stint, ...] = (
            Stint(parse_wagers(setting.game, wager, setting.limits), terms.hands),
        )
    else:
        stints = _played_stints(setting, played, wager=wager, hands=hands)
        terms = replace(terms, hands=sum(stint.hands or 0 for stint in stints))
    staking = parse_staking(system, on_win, on_loss, on_tie, side, table_max, when_short)
    session = Session.of(setting.game, setting.position(), stints, staking, terms)
    if len(stints) > 1:
        _check_fixed(session, "played", "does not say in what order the stakes came")
    if won is not None:
        _check_fixed(session, "won", "takes the stakes and the hands as fixed beforehand")
    _check_conventions_used(session, on_tie, when_short)
    setting.check_prices_used(session.bets)
    claims, amount = parse_claims(trials, reported, terms), None if won is None else parse_won(won)
    check_progress(progress)
    check_switch("detail", detail)
    try:
        weighed_win = None if amount is None else weighed(fixed_sum(session), amount)
        found = figures_of(session, progress)
    except TooMuchWork as reason:
        if staking.is_flat:
            raise flat_refusal(session, amount, as_played=played is not None) from None
        raise system_refusal(session, str(reason)) from None
    judgement = judged(session, found, claims, progress) if claims else None
    result = _risk_of(session, setting.shoe, found)
    return replace(result, judgement=judgement, won=weighed_win, detail=bool(detail))
