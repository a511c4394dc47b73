"""One coup as a system meets it: who won, and how each side's wager then ends."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option
from exact.engine.distributions import UNFINISHED_ROW, check_countable, joint_counts
from exact.engine.schemes import Line, not_offered
from exact.long_run.systems.staking import Staking
from exact.long_run.systems.system import AGAINST, FOLLOW, Settled, System
from exact.long_run.wagers import BANKER, PLAYER, TIE, WINNER, Wager
from exact.rules.bet import win_of
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.position import Position


class CoupCase(NamedTuple):
    """One way in which a coup can end."""

    chance: Fraction
    winner: int  # a coup that runs out of cards counts as a tie
    lines: tuple[Line, ...]  # for each side, the line of its bet that is met


def sides_backed(game: Game, wagers: tuple[Wager, ...], staking: Staking) -> tuple[Wager, ...]:
    """What a system may back, at the base stake: its one wager, or both Banker and Player."""
    if staking.is_flat:
        return ()
    if len(wagers) > 1:
        raise InputError("a system stakes on one bet at a time; give one ", Option("wager"))
    if not staking.system.changes_side:
        return wagers
    bets = [game.find_bet(name) for name in OUTCOMES[:TIE]]
    if None in bets or wagers[0].bet not in bets:
        raise InputError(
            Option("side") if staking.system.side else "the system's key sides",
            f" moves between the game's banker and player bets, so {quoted(wagers[0].bet.name)} "
            "cannot have it; wager on one of those, or leave it out",
        )
    return tuple(replace(wagers[0], bet=bet) for bet in bets if bet)


@dataclass(frozen=True)
class CoupCases:
    """The sides that the bettor may back, and each way in which a coup can end for them."""

    sides: tuple[Wager, ...]
    each: tuple[CoupCase, ...]

    @classmethod
    def of(
        cls, game: Game, position: Position, sides: tuple[Wager, ...], counts_ties: bool
    ) -> "CoupCases":
        bets = [wager.bet for wager in sides]
        for bet in bets:
            check_countable(game, bet, position)
        counts, _ = joint_counts(game, position, (*bets, WINNER))
        found = []
        for (*lines, (row, _)), count in counts.items():
            winner = row if row in (BANKER, PLAYER) else TIE
            if count and (counts_ties or winner != TIE):
                found.append(CoupCase(Fraction(count), winner, tuple(lines)))
        deals = sum(case.chance for case in found)
        return cls(sides, tuple(case._replace(chance=case.chance / deals) for case in found))

    @property
    def base_stake(self) -> Fraction:
        return self.sides[0].stake

    def money(self, side: int, case: CoupCase, stakes: Fraction | int) -> tuple[Fraction, Fraction]:
        """The money that so many base stakes net, and the money that they put at risk."""
        placed = replace(self.sides[side], stake=self.base_stake * stakes)
        net = placed.net_at(case.lines[side])
        return (Fraction(0), Fraction(0)) if net is None else (net * placed.outlay, placed.outlay)

    def house_edge(self, side: int) -> Fraction:
        """At the base stake."""
        results = [(case.chance, *self.money(side, case, 1)) for case in self.each]
        mean = sum((chance * net for chance, net, _ in results), Fraction(0))
        return -mean / sum(chance * wagered for chance, _, wagered in results)

    def settled(self, side: int, case: CoupCase) -> Settled:
        """How the wager ended, by the felt's own pays. One that was not offered has pushed."""
        bet, (row, multiplier) = self.sides[side].bet, case.lines[side]
        if row in (UNFINISHED_ROW, not_offered(bet)):
            return Settled.PUSHED
        if win := win_of(bet, row, multiplier):
            return Settled.WON if win > 0 else Settled.LOST
        return Settled.TIED if case.winner == TIE else Settled.PUSHED


@dataclass(frozen=True)
class SideChooser:
    """Which side is backed. Its state is that side itself, or else a place in the pattern."""

    system: System

    @property
    def _pattern(self) -> str | None:
        return None if self.system.side in (FOLLOW, AGAINST) else self.system.side

    def first(self, cases: CoupCases, wager: Wager) -> int:
        return 0 if self._pattern else cases.sides.index(wager)

    def side(self, state: int, rung: int) -> int:
        if by_rung := self.system.sides:
            return "BP".index(by_rung[rung % len(by_rung)])
        return "BP".index(self._pattern[state]) if self._pattern else state

    def after(self, state: int, winner: int) -> int:
        if self.system.side is None or winner == TIE:
            return state
        if self._pattern:
            return (state + 1) % len(self._pattern)
        return winner if self.system.side == FOLLOW else PLAYER - winner
