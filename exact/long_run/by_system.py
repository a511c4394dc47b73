"""Playing a system: by which method, and each figure with the bound on its error."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise, takewhile
from math import inf

import numpy as np

from exact.basics.approximate import EPSILON, Approximate, Number, as_chance
from exact.basics.errors import InputError, located
from exact.basics.messages import Message, Option, joined
from exact.basics.numbers import exact_text
from exact.basics.progress import Progress
from exact.long_run.absorbing import AbsorbingChain
from exact.long_run.chances import PlaceChances, added
from exact.long_run.figures import Ending, Figures, Lengths, ways_of_ending
from exact.long_run.session import Session
from exact.long_run.spreads import Listed, ahead_level_behind
from exact.long_run.steps import TooMuchWork
from exact.long_run.systems.chain import Chain
from exact.long_run.systems.solving import (
    absorbing_chain,
    play_to_the_end,
    top_place,
    work_of_solving,
)
from exact.long_run.systems.stepping import (
    MAX_WORK,
    PlaySoFar,
    estimated_length,
    play_by_coups,
    work_of_stepping,
)
from exact.long_run.terms_of_play import TermsOfPlay

_USEFUL_WAIT = 1e8  # coups; a looser bound would cost the mean length some of its shown digits
_NO_CHANCES = PlaceChances(0, np.zeros(1))


def _chain_and_method(session: Session) -> tuple[Chain, bool]:
    """The chain, and whether solving it is less work than stepping through it.

    Raises TooMuchWork if neither can play it within the limits.
    """
    terms = session.terms
    chain = Chain(session.cases, session.wagers[0], session.staking, terms)
    if (least := chain.states[0].least) > 0:
        with located(Option("bankroll")):
            needed = exact_text((terms.bankroll or 0) + least * chain.unit)
            raise InputError(f"it does not cover the first stake; give {needed} or more")
    if terms.hands is None and terms.goal is None and not chain.always_loses:
        raise TooMuchWork(
            "the house does not have the edge on every stake of this system, so play that has no "
            "goal and no last hand might never end"
        )
    stepping = work_of_stepping(chain, terms.hands)
    solving = inf if terms.hands else work_of_solving(chain)
    if min(stepping, solving) > MAX_WORK:
        raise TooMuchWork
    return chain, solving < stepping


def _is_within_limits(session: Session) -> bool:
    try:
        _chain_and_method(session)
    except TooMuchWork:
        return False
    return True


def _remedies(session: Session) -> Iterator[Message]:
    """Changes that bring the work within its limits. Each has been tried."""
    terms, staking = session.terms, session.staking

    def would_serve(changed: TermsOfPlay) -> bool:
        return _is_within_limits(replace(session, terms=changed))

    for most in (session.wagers[0].stake * times for times in (1000, 100, 10, 2)):
        is_lower = staking.table_max is None or most < staking.table_max
        lower = replace(session, staking=replace(staking, table_max=most))
        if is_lower and _is_within_limits(lower):
            yield Option("table_max", exact_text(most))
            break
    if terms.bankroll and not terms.goal and would_serve(replace(terms, goal=2 * terms.bankroll)):
        yield Option("goal", exact_text(2 * terms.bankroll))
    sizes = (times * 10**power for power in range(7) for times in (1, 2, 5))
    if hands := max(takewhile(lambda it: would_serve(replace(terms, hands=it)), sizes), default=0):
        yield Option("hands", hands)


def system_refusal(session: Session, reason: str) -> InputError:
    """For play that cannot be worked out. With no `reason`, it is past the limit of work."""
    reason = reason or (
        "with these stakes the play may last too long, or range over too many results, for the "
        "limit of work"
    )
    remedies = list(_remedies(session)) or ["rounder stakes and prices"]
    return InputError(f"{reason}; give ", joined(", or ", remedies))


def _wait_by_drift(chain: Chain, furthest: int) -> float:
    """The most coups that play to the end can take on average, from any place up to `furthest`.

    Play that drifts one way ends by the time that it has drifted across all the places. Where the
    stakes drift different ways, or not at all, this gives no bound.
    """
    if not (chain.always_loses or chain.always_wins):
        return inf
    top = min(chain.highest, max(furthest, 0)) if chain.always_loses else chain.highest
    return (top - chain.lowest + 2 * chain.longest_step) / min(map(abs, chain.drifts))


@dataclass(frozen=True)
class _Played:
    """Play that is over. From no state and place could it last over `wait` coups on average."""

    play: PlaySoFar
    terms: TermsOfPlay
    wait: float

    def _with_error(self, figure: float, reach: float) -> Approximate:
        """`reach` is the most that the chance which is unaccounted for could add to the figure."""
        return Approximate(figure, self.play.rounding * abs(figure) + self.play.unknown * reach)

    @property
    def _furthest_end(self) -> int:
        """In units: no result lies further from zero."""
        chain = self.play.chain
        if self.terms.hands:
            return self.terms.hands * chain.longest_step
        return max(-chain.lowest, self.play.furthest) + chain.longest_step

    def _spread(self, ended: PlaceChances) -> Listed:
        error = self._with_error(ended.sum(), 1).error
        return Listed(range(ended.start, ended.stop), ended.each, error, -self._furthest_end)

    def _ending(self, way: str) -> Ending:
        ended, furthest = self.play.ended.get(way, _NO_CHANCES), self._furthest_end
        is_the_only_way = ways_of_ending(self.terms) == [way]
        chance = Fraction(1) if is_the_only_way else as_chance(self._with_error(ended.sum(), 1))
        mean = self._spread(ended).mean_between(-furthest, furthest)
        return Ending.of(chance, mean, self.play.chain.unit, self.terms.bankroll)

    def _mean(self, ended: PlaceChances) -> Number:
        """In money, from where play ends and not from what was wagered: each checks the other."""
        unit, terms = float(self.play.chain.unit), np.arange(ended.start, ended.stop) * ended.each
        error = self._with_error(float(abs(terms).sum()), self._furthest_end).error
        return Approximate(float(terms.sum()) * unit, error * unit * (1 + 4 * EPSILON))

    def figures(self, lengths: Lengths) -> Figures:
        play, ended = self.play, added(_NO_CHANCES, *self.play.ended.values())
        spread, largest_stake = self._spread(ended), max(it.wagered for it in play.chain.moves)
        coups: Number = self._with_error(play.coups, self.wait)
        if self.terms.hands and not self.terms.can_stop:
            coups = Fraction(self.terms.hands)
        return Figures(
            spread=spread,
            unit=play.chain.unit,
            spacing=1,
            ahead_level_behind=ahead_level_behind(spread),
            coups=coups,
            wagered=self._with_error(play.wagered, self.wait * largest_stake),
            mean=self._mean(ended),
            endings={way: self._ending(way) for way in ways_of_ending(self.terms)},
            lengths=lengths,
        )


def _longest_wait(chain: Chain, absorbing: AbsorbingChain | None) -> float:
    """A bound on the mean number of coups that remain to the end, from any state and place."""
    wait = _wait_by_drift(chain, chain.highest)
    if top_place(chain) < chain.highest:
        return wait
    if absorbing:
        return min(wait, absorbing.longest_wait_by_solving())
    if wait < _USEFUL_WAIT:
        return wait
    return absorbing_chain(chain).longest_wait_by_stepping(int(estimated_length(chain, None)))


def play_system(session: Session, progress: Progress) -> Figures:
    """Raises TooMuchWork if it is past the limits."""
    (chain, is_solved), terms = _chain_and_method(session), session.terms
    absorbing = absorbing_chain(chain) if is_solved else None
    wait = terms.hands or _longest_wait(chain, absorbing)
    if wait == inf:
        raise InputError(
            "play could go on almost for ever without stopping; give it an end with ",
            Option("hands"),
        )
    lengths: Lengths = absorbing
    if absorbing:
        play = play_to_the_end(chain, absorbing)
    else:
        play = play_by_coups(chain, terms.hands, progress)
        falls = (max(before - after, 0) for before, after in pairwise([*play.lengths, 0]))
        lengths = dict(enumerate(falls, 1))
    if chain.always_loses and not terms.hands:
        wait = min(wait, _wait_by_drift(chain, play.furthest))
    return _Played(play, terms, wait).figures(lengths)
