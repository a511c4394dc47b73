"""A session with a system: which method plays it, and each figure with the bound on its error."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile

import numpy as np

from exact.basics.approximate import EPSILON, Approximate, Number, as_chance
from exact.basics.errors import InputError, located
from exact.basics.messages import Message, Option, joined
from exact.basics.numbers import exact_text
from exact.basics.progress import Progress
from exact.long_run.spreads import Listed
from exact.long_run.steps import TooMuchWork
from exact.long_run.systems.cases import CoupCases, Side, sides_backed
from exact.long_run.systems.chain import FAR, Chain
from exact.long_run.systems.solving import play_to_the_end, work_of_solving
from exact.long_run.systems.staking import Staking
from exact.long_run.systems.stepping import MAX_WORK, Play, play_by_coups, work_of_stepping
from exact.long_run.terms_of_play import TermsOfPlay
from exact.rules.game import Game
from exact.rules.position import Position


@dataclass(frozen=True)
class Session:
    """All that says how a bettor plays. `sides` are what `wagers` become if the side changes."""

    game: Game
    position: Position
    wagers: Side
    sides: tuple[Side, ...]
    staking: Staking
    terms: TermsOfPlay

    @classmethod
    def of(
        cls, game: Game, position: Position, wagers: Side, staking: Staking, terms: TermsOfPlay
    ) -> "Session":
        if staking.table_max is not None and staking.table_max < wagers[0].stake:
            raise InputError(
                Option("table_max", is_place=True),
                f": it is below the base stake; give {exact_text(wagers[0].stake)} or more",
            )
        return cls(game, position, wagers, sides_backed(game, wagers, staking), staking, terms)

    def table(self) -> CoupCases:
        return CoupCases.of(self.game, self.position, self.sides, self.staking.counts_ties)

    def _chain_and_method(self) -> tuple[Chain, bool]:
        """The chain, and whether solving it is less work than stepping through it.

        Raises TooMuchWork if neither can play it within the limits.
        """
        chain = Chain(self.table(), self.wagers, self.staking, self.terms)
        if (least := chain.states[0].least) > 0:
            with located(Option("bankroll")):
                needed = exact_text((self.terms.bankroll or 0) + least * chain.unit)
                raise InputError(f"it does not cover the first stake; give {needed} or more")
        is_to_the_end = self.terms.hands is None
        if is_to_the_end and _longest_wait(chain, 0) == np.inf:
            raise TooMuchWork
        stepping = work_of_stepping(chain, self.terms.hands)
        solving = work_of_solving(chain) if is_to_the_end else np.inf
        if min(stepping, solving) > MAX_WORK:
            raise TooMuchWork
        return chain, solving < stepping

    def is_within_limits(self) -> bool:
        try:
            self._chain_and_method()
        except TooMuchWork:
            return False
        return True

    def _remedies(self) -> Iterator[Message]:
        """Changes that bring the work within its limits. Each has been tried."""
        terms, base = self.terms, self.wagers[0].stake
        for most in (base * times for times in (1000, 100, 10, 2)):
            is_lower = most < (self.staking.table_max or 2 * most) and not self.staking.is_flat
            lower = replace(self, staking=replace(self.staking, table_max=most))
            if is_lower and lower.is_within_limits():
                yield Option("table_max", exact_text(most))
                break
        if terms.bankroll and not terms.goal:
            nearer = replace(self, terms=replace(terms, goal=2 * terms.bankroll))
            if nearer.is_within_limits():
                yield Option("goal", exact_text(2 * terms.bankroll))
        sizes = (times * 10**power for power in range(7) for times in (1, 2, 5))
        fewer = takewhile(
            lambda hands: replace(self, terms=replace(terms, hands=hands)).is_within_limits(), sizes
        )
        if hands := max(fewer, default=0):
            yield Option("hands", hands)

    def play(self, progress: Progress) -> "Played":
        """Raises TooMuchWork at once if it is past the limits."""
        chain, is_solved = self._chain_and_method()
        hands = self.terms.hands
        if is_solved:
            return Played(play_to_the_end(chain, progress), hands)
        return Played(play_by_coups(chain, hands, progress), hands)

    def refusal(self) -> InputError:
        """For play that is past the limits."""
        remedies = list(self._remedies()) or ["rounder stakes and prices"]
        return InputError(
            "with these stakes the play may last too long, or range over too many results, for the "
            "limit of work; give ",
            joined(", or ", remedies),
        )


def _longest_wait(chain: Chain, furthest: int) -> float:
    """The most coups that play to the end can take on average, from any place up to `furthest`.

    Play that drifts one way ends by the time that it has drifted across all the places. Fair play
    ends by the time that its variance is their number squared. Otherwise no bound is known.
    """
    top = min(chain.highest, max(furthest, 0)) if max(chain.drifts) < 0 else chain.highest
    width = top - chain.lowest + 2 * chain.longest_step
    if top >= FAR:
        return np.inf
    least_square = min(sum(it.chance for it in state.moves if it.step) for state in chain.states)
    if 4 * width * max(map(abs, chain.drifts)) < least_square:  # fair, or nearly
        return 2 * width**2 / least_square
    if max(chain.drifts) < 0 or min(chain.drifts) > 0:
        return width / min(map(abs, chain.drifts))
    return np.inf


@dataclass(frozen=True)
class Played:
    """The figures of a session that has been played."""

    play: Play
    hands: int | None

    def _with_error(self, figure: float, reach: float) -> Approximate:
        """`reach` is the most that the chance which is unaccounted for could add to the figure."""
        return Approximate(figure, self.play.rounding * abs(figure) + self.play.unknown * reach)

    @property
    def _wait(self) -> float:
        return self.hands or _longest_wait(self.play.chain, self.play.furthest)

    @property
    def _furthest_end(self) -> float:
        """In units: no result lies further from zero."""
        chain = self.play.chain
        if self.hands:
            return self.hands * chain.longest_step
        return max(-chain.lowest, self.play.furthest) + chain.longest_step

    @property
    def spread(self) -> Listed:
        ended, error = self.play.ended, self.play.rounding + self.play.unknown
        return Listed(range(ended.start, ended.stop), ended.each, error, -int(self._furthest_end))

    @property
    def ruin(self) -> Number:
        is_certain = self.hands is None and self.play.chain.highest >= FAR
        return Fraction(1) if is_certain else as_chance(self._with_error(self.play.ruin, 1))

    @property
    def goal(self) -> Number:
        return as_chance(self._with_error(self.play.goal, 1))

    @property
    def coups(self) -> Number:
        if self.hands and self.play.chain.lowest <= -FAR:
            return Fraction(self.hands)
        return self._with_error(self.play.coups, self._wait)

    @property
    def wagered(self) -> Number:
        largest = max(move.wagered for move in self.play.chain.moves)
        return self._with_error(self.play.wagered, self._wait * largest)

    @property
    def mean(self) -> Number:
        """In money, from where play ends and not from what was wagered: each checks the other."""
        ended, unit = self.play.ended, float(self.play.chain.unit)
        terms = np.arange(ended.start, ended.stop) * ended.each
        error = self._with_error(float(abs(terms).sum()), self._furthest_end).error
        return Approximate(float(terms.sum()) * unit, error * unit * (1 + 4 * EPSILON))
