"""Holding each answer against the right one, a batch at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.logs.cells.cards import NO_CARD, card_text
from exact.logs.hands import Hands
from exact.logs.roles import PAIR_ROLES
from exact.proving.answers import Answers
from exact.proving.payouts import Payouts, amount_text
from exact.proving.weights import Weights
from exact.rules.cards import Detail
from exact.rules.coups import OUTCOMES, Coups
from exact.rules.game import Game
from exact.rules.shoe import Shoe
from exact.verification.checks.coups import coups_of
from exact.verification.checks.settlement import rows_by_winner
from exact.verification.replay import Method

_ARRAYS_OF_HANDS = ("lines", "stacks", "winners", "totals", "cards", "misdealt")


@dataclass(frozen=True)
class WrongStack:
    """A stack, the simulator's answer and the right one. `line` is None for a function."""

    stack: str
    line: int | None
    answer: str
    right_answer: str


class Marking:
    """What all the answers so far add up to. `payouts` is by role."""

    def __init__(self, game: Game, shoe: Shoe, payouts: Mapping[str, Payouts]) -> None:
        self.game, self.shoe, self.payouts = game, shoe, payouts
        self.wrong_stacks = self.wrong_hands = 0
        self.outcome_ways = np.zeros(len(OUTCOMES), object)
        self.simplest: WrongStack | None = None
        self._simplest_size = np.inf
        self._batches: list[Hands] = []
        self._wrong_flags: dict[str, bool] = {}  # by role: whether all pair tens by value

    def take(self, answers: Answers) -> None:
        hands = answers.hands
        assert hands.stacks is not None
        replay = Method.of(self.game).play(hands.stacks)
        right = Hands(
            hands.account,
            hands.lines,
            replay.winners,
            replay.totals,
            replay.cards,
            None,
            Detail.CARD,
        )
        coups, weights = coups_of(right, self.game), Weights(hands.stacks // 5, self.shoe)
        is_misplayed = replay.differs_from(hands)
        wrong_by_role = {
            role: self.payouts[role].check(given, right, coups, weights, ~is_misplayed)
            if role in self.payouts
            else self._check_flags(role, given, coups, ~is_misplayed)
            for role, given in answers.others.items()
        }
        is_wrong = np.logical_or.reduce([is_misplayed, *wrong_by_role.values()])
        self.wrong_hands += int(is_misplayed.sum())
        self.wrong_stacks += int(is_wrong.sum())
        self.outcome_ways += weights.ways_by(hands.outcomes, len(OUTCOMES))
        self._batches.append(replace(hands))  # without the arrays that it has worked out

        # The simplest takes the fewest cards. A wrong hand comes before any wrong payout.
        sizes = (replay.cards != NO_CARD).sum(axis=0) + len(replay.cards) * ~is_misplayed
        sizes = np.where(is_wrong, sizes, np.inf)
        if sizes[at := int(sizes.argmin())] < self._simplest_size:
            roles = [role for role, wrong in wrong_by_role.items() if wrong[at]]
            self._simplest_size = sizes[at]
            self.simplest = self._described(answers, right.gather(np.array([at])), at, roles)

    def _check_flags(self, role: str, given: Array, coups: Coups, is_played: Array) -> Array:
        first = 3 * PAIR_ROLES.index(role)
        wrong: Array = given != (coups.ranks[first] == coups.ranks[first + 1])
        if (wrong & is_played).any():
            by_value = given == (coups.values[first] == coups.values[first + 1])
            self._wrong_flags[role] = (
                self._wrong_flags.get(role, True) and by_value[is_played].all()
            )
        return wrong

    def _described(self, answers: Answers, right: Hands, at: int, roles: list[str]) -> WrongStack:
        """`right` holds the one hand, and `roles` are its wrong flags and payouts."""
        hands = answers.hands
        assert hands.stacks is not None
        said, due = [hands.described(at)], [right.described(0)]
        for role in roles:
            given = int(answers.others[role][at])
            if payouts := self.payouts.get(role):
                (allowed,) = payouts.due(right, coups_of(right, self.game))[1]
                said.append(f"{role} {amount_text(payouts.amounts[given])}")
                due.append(f"{role} {' or '.join(map(amount_text, allowed))}")
            else:
                said.append(f"{role} {str(bool(given)).lower()}")
                due.append(f"{role} {str(not given).lower()}")
        stack = " ".join(map(card_text, hands.stacks[:, at].tolist()))
        return WrongStack(stack, int(hands.lines[at]), ", ".join(said), ", ".join(due))

    @property
    def batches(self) -> Iterator[Hands]:
        return map(replace, self._batches)

    def all_hands(self) -> Hands:
        first = self._batches[0]
        joined: dict[str, Any] = {
            name: np.concatenate([getattr(it, name) for it in self._batches], axis=-1)
            for name in _ARRAYS_OF_HANDS
            if getattr(first, name) is not None
        }
        return replace(first, **joined)

    def has_own_fault(self, payouts: Payouts) -> bool:
        """Whether a bet is paid wrongly for some other reason than that hands are played wrongly.

        A right winner can hide a wrong draw, so it takes the cards to tell, unless only the winner
        decides the bet.
        """
        can_tell = not self.wrong_hands or self._batches[0].cards is not None
        return payouts.is_mispaid and (
            can_tell or rows_by_winner(self.game, payouts.bet) is not None
        )

    def other_faults(self) -> Iterator[str]:
        """Those of the pair flags and the payouts, in words."""
        for role, is_by_value in self._wrong_flags.items():
            how = "true for cards of equal value, such as a king and a queen"
            yield f"the field {role} is {how if is_by_value else 'wrong'}"
        yield from (it.fault() for it in self.payouts.values() if self.has_own_fault(it))
