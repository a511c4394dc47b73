"""One coup as a system meets it: who won, and how each side's wagers then end."""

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

Side = tuple[Wager, ...]  # what is wagered on one coup, at the base stake


class Case(NamedTuple):
    """One way in which a coup can end."""

    chance: Fraction
    winner: int  # a coup that runs out of cards counts as a tie
    lines: tuple[tuple[Line, ...], ...]  # for each side, the line that each of its wagers meets


def sides_backed(game: Game, wagers: Side, staking: Staking) -> tuple[Side, ...]:
    """The wagers themselves; or, if the side changes, one on Banker and one on Player."""
    if len(wagers) > 1 and not staking.is_flat:
        raise InputError("a system stakes on one bet at a time; give one ", Option("wager"))
    if not staking.system.changes_side:
        return (wagers,)
    bets = [game.find_bet(name) for name in OUTCOMES[:TIE]]
    if None in bets or wagers[0].bet not in bets:
        raise InputError(
            Option("side") if staking.system.side else "the system's key sides",
            f" moves between the game's banker and player bets, so {quoted(wagers[0].bet.name)} "
            "cannot have it; wager on one of those, or leave it out",
        )
    return tuple((replace(wagers[0], bet=bet),) for bet in bets if bet)


@dataclass(frozen=True)
class CoupCases:
    """The sides that the bettor may back, and each way in which a coup can end for them."""

    sides: tuple[Side, ...]
    each: tuple[Case, ...]

    @classmethod
    def of(
        cls, game: Game, position: Position, sides: tuple[Side, ...], counts_ties: bool
    ) -> "CoupCases":
        bets = [wager.bet for side in sides for wager in side]
        for bet in bets:
            check_countable(game, bet, position)
        counts, _ = joint_counts(game, position, (*bets, WINNER))
        found, size = [], len(sides[0])
        for (*lines, (row, _)), count in counts.items():
            winner = row if row in (BANKER, PLAYER) else TIE
            by_side = tuple(tuple(lines[at : at + size]) for at in range(0, len(lines), size))
            if count and (counts_ties or winner != TIE):
                found.append(Case(Fraction(count), winner, by_side))
        deals = sum(case.chance for case in found)
        return cls(sides, tuple(case._replace(chance=case.chance / deals) for case in found))

    def outlay(self, side: int) -> Fraction:
        """What it takes to cover one base stake, with any fee."""
        return sum((wager.outlay for wager in self.sides[side]), Fraction(0))

    def money(self, side: int, case: Case, stakes: Fraction | int) -> tuple[Fraction, Fraction]:
        """The money that so many base stakes net, and the money that they put at risk."""
        net = wagered = Fraction(0)
        for wager, line in zip(self.sides[side], case.lines[side], strict=True):
            placed = replace(wager, stake=wager.stake * stakes)
            if (each := placed.net_at(line)) is not None:
                net, wagered = net + each * placed.outlay, wagered + placed.outlay
        return net, wagered

    def settled(self, side: int, case: Case) -> Settled:
        """How the wager ended, by the felt's own pays. One that was not offered has pushed."""
        bet, (row, multiplier) = self.sides[side][0].bet, case.lines[side][0]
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

    def first(self, cases: CoupCases, wagers: Side) -> int:
        return 0 if self._pattern else cases.sides.index(wagers)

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
