"""A system and a bankroll as a Markov chain.

A state is a rung of the ladder with a side to back. A place is the net result so far, in whole
units of money. Each coup moves the bettor from one state and place to another, or ends the play.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from exact.basics.arrays import Array
from exact.long_run.steps import TooMuchWork, unit_of
from exact.long_run.systems.cases import CoupCase, CoupCases, SideChooser
from exact.long_run.systems.ladder import ladder_of
from exact.long_run.systems.staking import ALL_IN, Staking
from exact.long_run.terms_of_play import TermsOfPlay
from exact.long_run.wagers import Wager

MAX_STATES = 2000
MAX_SHORT_STAKES = 20_000  # different stakes that going all in may need
FAR = 2**60  # a place that is never reached
_LEAST_EDGE = 1e-14  # a smaller one may be the rounding of a fair bet
_COUPS_TO_SETTLE = 500  # after which the shares of the states hardly change


class Transition(NamedTuple):
    """One way in which a coup takes the bettor on from a state.

    Attributes:
        step, wagered: The units won, and the money at risk, with the state's own stake.
        short_steps, short_wagered: The same for 1, 2, 3 ... base stakes, when going all in.
    """

    chance: float
    target: int
    step: int
    wagered: float
    short_steps: Array
    short_wagered: Array


@dataclass(frozen=True)
class State:
    """A rung of the ladder, with a side to back.

    Attributes:
        least: The least place at which play goes on.
        covered: The least place at which the state's own stake is covered.
        affords: The least places at which 1, 2, 3 ... base stakes are, when going all in.
    """

    moves: list[Transition]
    least: int
    covered: int
    affords: Array

    def steps_from(self, places: Array, move: Transition) -> tuple[Array, Array]:
        """The units won and the money at risk from each of those places, by that move."""
        steps, wagered = np.full(len(places), move.step), np.full(len(places), move.wagered)
        is_short = places < self.covered
        stakes = np.searchsorted(self.affords, places[is_short], "right") - 1
        steps[is_short], wagered[is_short] = move.short_steps[stakes], move.short_wagered[stakes]
        return steps, wagered


class Chain:
    """Play starts in `states[0]` at place 0.

    The goal is reached above the place `highest`, and the stop-loss at `stop_loss` or below.
    """

    def __init__(
        self, cases: CoupCases, wager: Wager, staking: Staking, terms: TermsOfPlay
    ) -> None:
        self._cases, self._system, self._bankroll = cases, staking.system, terms.bankroll
        self._ladder = ladder_of(staking, cases, terms)
        self._chooser = SideChooser(staking.system)
        self._numbers = self._reachable((0, self._chooser.first(cases, wager)))
        short = ceil(max(self._ladder)) - 1 if staking.when_short == ALL_IN else 0
        if short > MAX_SHORT_STAKES:
            raise TooMuchWork
        self._short_stakes = range(1, short + 1)
        self._money = {
            (side, case, stakes): cases.money(side, case, stakes)
            for side in range(len(cases.sides))
            for case in cases.each
            for stakes in {*self._ladder, *self._short_stakes}
        }
        self.unit = unit_of([net for net, _ in self._money.values()])
        if max(abs(net) for net, _ in self._money.values()) / self.unit >= FAR:
            raise TooMuchWork
        self.highest = FAR if terms.goal is None else self._place_of(terms.goal) - 1
        stop_loss_place = terms.stop_loss_place(self.unit)
        self.stop_loss = -2 * FAR if stop_loss_place is None else max(stop_loss_place, -2 * FAR)
        self._short_tables: dict[tuple[int, CoupCase], tuple[Array, Array]] = {}
        self._affords = [
            np.array([self._place_of(it * side.outlay) for it in self._short_stakes], int)
            for side in cases.sides
        ]
        self.states = [self._state(*key) for key in self._numbers]

    def _after(self, rung: int, choice: int, case: CoupCase) -> tuple[int, int]:
        settled = self._cases.settled(self._chooser.side(choice, rung), case)
        following = self._system.after(rung, settled, len(self._ladder) - 1)
        return following, self._chooser.after(choice, case.winner)

    def _reachable(self, first: tuple[int, int]) -> dict[tuple[int, int], int]:
        """A number for each rung and state of the side's chooser that can come up together."""
        found, numbers = [first], {first: 0}
        for key in found:  # which grows as it is read
            for following in (self._after(*key, case) for case in self._cases.each):
                if following not in numbers:
                    numbers[following] = len(found)
                    found.append(following)
            if len(found) > MAX_STATES:
                raise TooMuchWork
        return numbers

    def _place_of(self, money: Fraction) -> int:
        """The least place at which the bettor holds that much."""
        if self._bankroll is None:
            return -FAR
        return max(min(ceil((money - self._bankroll) / self.unit), FAR), -FAR)

    def _short_table(self, side: int, case: CoupCase) -> tuple[Array, Array]:
        if (side, case) not in self._short_tables:
            money = [self._money[side, case, stakes] for stakes in self._short_stakes]
            steps = np.array([int(net / self.unit) for net, _ in money], int)
            self._short_tables[side, case] = steps, np.array([float(it) for _, it in money])
        return self._short_tables[side, case]

    def _state(self, rung: int, choice: int) -> State:
        side, stakes = self._chooser.side(choice, rung), self._ladder[rung]
        alike: dict[object, list[CoupCase]] = defaultdict(list)
        for case in self._cases.each:
            alike[case.lines[side], self._after(rung, choice, case)].append(case)
        moves = []
        for cases in alike.values():
            net, wagered = self._money[side, cases[0], stakes]
            chance = float(sum(case.chance for case in cases))
            target = self._numbers[self._after(rung, choice, cases[0])]
            short = self._short_table(side, cases[0])
            moves.append(Transition(chance, target, int(net / self.unit), float(wagered), *short))
        covered = self._place_of(stakes * self._cases.sides[side].outlay)
        affords = self._affords[side]
        least = max(int(min([covered, *affords[:1]])), self.stop_loss + 1)
        return State(moves, least, covered, affords)

    @cached_property
    def moves(self) -> list[Transition]:
        return [move for state in self.states for move in state.moves]

    @property
    def lowest(self) -> int:
        """The least place at which play goes on in any state."""
        return min(state.least for state in self.states)

    @cached_property
    def longest_step(self) -> int:
        return max(abs(move.step) for move in self.moves) or 1

    @cached_property
    def drifts(self) -> list[float]:
        """The mean step of each stake that can be placed."""
        drifts = []
        for state in self.states:
            drifts.append(sum(move.chance * move.step for move in state.moves))
            short = np.sum([move.chance * move.short_steps for move in state.moves], axis=0)
            drifts += [short.min(), short.max()] if len(short) else []
        return drifts

    @property
    def always_loses(self) -> bool:
        """Whether the house has an edge on every stake that can be placed."""
        return max(self.drifts) < -_LEAST_EDGE * self.longest_step

    @property
    def always_wins(self) -> bool:
        """Whether the bettor has an edge on every stake that can be placed."""
        return min(self.drifts) > _LEAST_EDGE * self.longest_step

    def usual_step(self, coups: int | None) -> tuple[float, float]:
        """About the mean of a step and of its square, over so many coups with ample money."""
        sources = [at for at, state in enumerate(self.states) for _ in state.moves]
        chances, targets, steps = np.array([move[:3] for move in self.moves], float).T
        shares, taken = np.eye(1, len(self.states))[0], np.zeros(len(sources))
        for _ in range(min(coups or _COUPS_TO_SETTLE, _COUPS_TO_SETTLE)):
            flow = shares[sources] * chances
            shares, taken = np.bincount(targets.astype(int), flow, len(shares)), taken + flow
        taken /= taken.sum()
        return float(taken @ steps), float(taken @ steps**2)
