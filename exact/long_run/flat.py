"""Playing flat stakes, which have far quicker methods than a system has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor, log10

from exact.basics.approximate import Number, as_chance, linear
from exact.basics.errors import InputError, located
from exact.basics.messages import Message, Option, joined
from exact.basics.numbers import exact_text
from exact.long_run.barriers import Barriers, Finish
from exact.long_run.endless import can_play_on, play_on
from exact.long_run.figures import GOAL, PLAYED_ON, Ending, Figures, ways_of_ending
from exact.long_run.limited_play import can_play, play
from exact.long_run.session import Session
from exact.long_run.spreads import ahead_level_behind, somewhere_between
from exact.long_run.steps import Steps, Sum
from exact.long_run.sums import can_sum, spread_of
from exact.long_run.terms_of_play import MAX_HANDS, TermsOfPlay
from exact.long_run.wagers import JointResult
from exact.long_run.won import can_weigh

_Stints = Sequence[tuple[JointResult, int]]  # one coup of each, and the number of such coups


def _stints_of(session: Session) -> _Stints:
    return [
        (joint, it.hands or 1) for joint, it in zip(session.joints, session.stints, strict=True)
    ]


def _sum_of(stints: _Stints) -> Sum:
    return Sum.of([(joint.distribution(), hands) for joint, hands in stints])


def fixed_sum(session: Session) -> Sum:
    """The net result of a session that `is_fixed`."""
    return _sum_of(_stints_of(session))


def _with_no_stops(session: Session) -> Figures:
    total, stints = fixed_sum(session), _stints_of(session)
    spread = spread_of(total, session.terms.least_tail)
    return Figures(
        spread=spread,
        unit=total.unit,
        spacing=total.spacing,
        ahead_level_behind=ahead_level_behind(spread),
        coups=Fraction(sum(hands for _, hands in stints)),
        wagered=sum((hands * joint.action for joint, hands in stints), Fraction(0)),
        mean=total.mean * total.unit,
    )


def _ahead_level_behind_in_the_end(finish: Finish, steps: Steps) -> tuple[Number, Number, Number]:
    """The chances of ending ahead, level and behind, also where play may never end."""
    if finish.ever_stops is None:
        assert finish.spread
        return ahead_level_behind(finish.spread)
    if not steps.mean_square:
        return Fraction(0), Fraction(1), Fraction(0)
    # Whoever never stops wins without end.
    return as_chance(linear(1, (-1, finish.ever_stops))), Fraction(0), finish.ever_stops


def _landings(steps: Steps, barriers: Barriers, hands: int | None) -> dict[str, range]:
    """The places at which play can end in each way."""
    rise = max(steps.sizes[-1], 0)
    top = (hands or 0) * rise if barriers.high is None else barriers.high
    above = {PLAYED_ON: range(barriers.low, top + 1), GOAL: range(top + 1, top + 1 + rise)}
    return barriers.stops_below(steps.sizes[0]) | above


def _chance_and_mean(
    finish: Finish, places: range, is_the_only_way: bool
) -> tuple[Number, Number | None]:
    """The chance of ending at one of those places, and the mean place of those who do."""
    spread, least, most = finish.spread, places.start, places.stop - 1
    if not places or (spread is None and not finish.ever_stops):
        return Fraction(0), None
    if spread is None:
        return Fraction(1), somewhere_between(least, most)
    chance = as_chance(linear(0, (1, spread.at_most(most)), (-1, spread.at_most(least - 1))))
    if is_the_only_way and finish.ever_stops is not None:
        chance = finish.ever_stops
    return chance, spread.mean_between(least, most)


def _with_stops(session: Session) -> Figures:
    terms, [joint] = session.terms, session.joints
    steps = Steps.of(joint.distribution())
    barriers = Barriers.of(steps.unit, joint.outlay, terms)
    with located(Option("bankroll")):
        if not barriers.allow(0):
            outlay = exact_text(joint.outlay)
            raise InputError(f"it does not cover the wagers; give {outlay} or more")
    finish = play(steps, barriers, terms.hands) if terms.hands else play_on(steps, barriers)
    # Wald's identity: stopping changes the mean only through the number of coups.
    wagered, mean = (
        None if finish.coups is None else linear(0, (each, finish.coups))
        for each in (joint.action, steps.mean * steps.unit)
    )
    landings, endings = _landings(steps, barriers, terms.hands), {}
    possible = [way for way in ways_of_ending(terms) if landings[way]]
    for way in ways_of_ending(terms):
        chance, mean_place = _chance_and_mean(finish, landings[way], possible == [way])
        endings[way] = Ending.of(chance, mean_place, steps.unit, terms.bankroll)
    always_ends = finish.ever_stops is None or steps.mean <= 0
    return Figures(
        spread=finish.spread if always_ends else None,
        unit=steps.unit,
        spacing=steps.spacing,
        ahead_level_behind=_ahead_level_behind_in_the_end(finish, steps),
        coups=finish.coups,
        wagered=wagered,
        mean=mean,
        endings=endings,
        lengths=finish.lengths,
    )


def play_flat(session: Session) -> Figures:
    """Raises TooMuchWork if it is past the limits."""
    return _with_stops(session) if session.terms.can_stop else _with_no_stops(session)


def _is_within_limits(stints: _Stints, terms: TermsOfPlay, won: Fraction | None) -> bool:
    total = _sum_of(stints)
    if not terms.can_stop:
        return can_sum(total, terms.least_tail) and (won is None or can_weigh(total, won))
    [(joint, _)], [(steps, _)] = stints, total.parts
    if not (barriers := Barriers.of(steps.unit, joint.outlay, terms)).allow(0):
        return False
    return can_play(steps, barriers, terms.hands) if terms.hands else can_play_on(steps, barriers)


def _with_rounded_stakes(joint: JointResult, figures: int) -> JointResult:
    wagers = (
        replace(it, stake=round(it.stake, figures - 1 - floor(log10(it.stake))))
        for it in joint.wagers
    )
    return replace(joint, wagers=tuple(wagers))


def _rounder_stakes(session: Session, won: Fraction | None, as_played: bool) -> Iterator[Message]:
    for figures in (3, 2, 1):
        stints = [(_with_rounded_stakes(it, figures), hands) for it, hands in _stints_of(session)]
        if _is_within_limits(stints, session.terms, won):
            stakes = [
                f"{it.bet.name}={exact_text(it.stake)}" + (f"x{hands}" if as_played else "")
                for joint, hands in stints
                for it in joint.wagers
            ]
            yield "rounder stakes, such as ", Option("played" if as_played else "wager", stakes)
            return


def _sooner_ends(session: Session, won: Fraction | None) -> Iterator[Message]:
    terms, [joint] = session.terms, session.joints

    def would_serve(changed: TermsOfPlay) -> bool:
        return _is_within_limits([(joint, changed.hands or 1)], changed, won)

    if terms.bankroll and not terms.hands and not terms.goal:
        for goal in (terms.bankroll * times for times in (100, 10, 2)):
            if would_serve(replace(terms, goal=goal)):
                yield Option("goal", exact_text(goal))
                break
    for hands in (times * 10**power for power in range(8, -1, -1) for times in (5, 2, 1)):
        if hands < (terms.hands or MAX_HANDS) and would_serve(replace(terms, hands=hands)):
            yield Option("hands", hands)
            break


def flat_refusal(session: Session, won: Fraction | None, as_played: bool) -> InputError:
    """For play that is past the limit of work. Each change that it spells out has been tried."""
    remedies = [*_rounder_stakes(session, won, as_played)]
    remedies += [] if as_played else _sooner_ends(session, won)
    unit = exact_text(_sum_of(_stints_of(session)).unit)
    return InputError(
        f"with these stakes and prices a result can be any multiple of {unit}, and there are too "
        "many such results for the limit of work; give ",
        joined(", or ", remedies or ["stakes that are nearer in size, or fewer hands"]),
    )
