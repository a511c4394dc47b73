"""A session: all that says how a bettor plays."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.basics.numbers import exact_text
from exact.long_run.stints import Stint
from exact.long_run.systems.cases import CoupCases, sides_backed
from exact.long_run.systems.staking import Staking
from exact.long_run.terms_of_play import TermsOfPlay
from exact.long_run.wagers import JointResult, Wager
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.position import Position


@dataclass(frozen=True)
class Session:
    """The wagers, how they are staked, and what ends the play.

    Attributes:
        stints: Just one, unless the stakes are flat and nothing stops the play early.
        sides: What a system may back, at the base stake. There are none for flat stakes.
    """

    game: Game
    position: Position
    stints: tuple[Stint, ...]
    sides: tuple[Wager, ...]
    staking: Staking
    terms: TermsOfPlay

    @classmethod
    def of(
        cls,
        game: Game,
        position: Position,
        stints: tuple[Stint, ...],
        staking: Staking,
        terms: TermsOfPlay,
    ) -> "Session":
        wagers = stints[0].wagers
        if staking.table_max is not None and staking.table_max < wagers[0].stake:
            raise InputError(
                Option("table_max", is_place=True),
                f": it is below the base stake; give {exact_text(wagers[0].stake)} or more",
            )
        return cls(game, position, stints, sides_backed(game, wagers, staking), staking, terms)

    @property
    def wagers(self) -> tuple[Wager, ...]:
        """Those of the first stint."""
        return self.stints[0].wagers

    @property
    def is_fixed(self) -> bool:
        """Whether every stake, and the number of coups, is settled before play begins."""
        return self.staking.is_flat and not self.terms.can_stop

    @property
    def bets(self) -> list[Bet]:
        """Every bet that may be backed."""
        groups = (self.sides, *(stint.wagers for stint in self.stints))
        return list(dict.fromkeys(wager.bet for wagers in groups for wager in wagers))

    @cached_property
    def joints(self) -> list[JointResult]:
        """How one coup of each stint can end."""
        return [
            JointResult.of(self.game, self.position, stint.wagers, self.staking.counts_ties)
            for stint in self.stints
        ]

    @cached_property
    def cases(self) -> CoupCases:
        """How one coup can end for a system."""
        return CoupCases.of(self.game, self.position, self.sides, self.staking.counts_ties)

    def with_bets(self, changed: Callable[[Bet], Bet]) -> "Session":
        """The same session, with each bet changed so."""

        def with_changed_bets(wagers: tuple[Wager, ...]) -> tuple[Wager, ...]:
            return tuple(replace(wager, bet=changed(wager.bet)) for wager in wagers)

        stints = tuple(Stint(with_changed_bets(wagers), hands) for wagers, hands in self.stints)
        return replace(self, stints=stints, sides=with_changed_bets(self.sides))
