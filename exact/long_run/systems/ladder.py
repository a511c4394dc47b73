"""A system's ladder as it is played: cut to the table's limit, and with an end."""

from fractions import Fraction
from itertools import islice
from math import inf

from exact.engine.distributions import net_at
from exact.long_run.steps import TooMuchWork
from exact.long_run.systems.cases import CoupCases
from exact.long_run.systems.staking import ALL_IN, Staking
from exact.long_run.systems.system import MAX_RUNGS
from exact.long_run.terms_of_play import TermsOfPlay

_LARGEST_STAKE = 10**7  # in base stakes: results that range further fit in no chain
_MOST_UPDATES = 1_000_000  # about a second's search for the highest rung
_SLACK = 1 + 1e-9  # for floats, so that the search errs on the high side


def _best_nets(table: CoupCases) -> dict[bool | None, float]:
    """For a win, a loss and a push, the most that one base stake nets, in base stakes."""
    best: dict[bool | None, float] = {}
    for side, (wager,) in enumerate(table.sides):
        for case in table.cases:
            net = float((net_at(wager.bet, case.lines[side][0]) or 0) * (1 + wager.bet.fee))
            result = table.has_won(side, case)
            best[result] = max(net, best.get(result, -inf))
    return best


def _stake_with(money: float, called_for: float, staking: Staking) -> float | None:
    """What a bettor who holds so many base stakes puts down. None if play stops."""
    is_short = called_for > money * _SLACK
    if is_short and (staking.when_short != ALL_IN or money * _SLACK < 1):
        return None
    return min(called_for, money)


def _highest_rung(
    staking: Staking, table: CoupCases, terms: TermsOfPlay, stakes: list[float]
) -> int:
    """The highest rung that play could reach, by following the most money at each rung."""
    if terms.hands is None and terms.goal is None:
        raise TooMuchWork  # a lucky bettor can afford any rung
    base, nets = table.sides[0][0].stake, _best_nets(table)
    start, goal = (inf if it is None else float(it / base) for it in (terms.bankroll, terms.goal))
    most = {0: start}  # the most money that has been held at each rung
    richer = {0: start}  # where the last coup raised it: only those can lead further
    top, updates = len(stakes) - 1, 0
    for _ in range(terms.hands or _MOST_UPDATES):
        playing, richer = richer, {}
        for rung, money in playing.items():
            stake = _stake_with(money, stakes[rung], staking)
            if stake is None:
                continue
            if stake > _LARGEST_STAKE or rung == top:
                raise TooMuchWork
            for has_won, net in nets.items():
                after = rung if has_won is None else staking.system.after(rung, has_won, top)
                held = min(money + stake * net, goal)
                if held > most.get(after, -inf):
                    most[after] = richer[after] = held
        updates += len(playing)
        if updates >= _MOST_UPDATES:
            raise TooMuchWork
        if not richer:
            break
    return max(most)


def ladder_of(staking: Staking, table: CoupCases, terms: TermsOfPlay) -> list[Fraction]:
    """The stake of each rung that can be reached, in base stakes."""
    system, stakes = staking.system, list(islice(staking.system.rungs(), MAX_RUNGS + 1))
    if staking.table_max is not None:
        most = staking.table_max / table.sides[0][0].stake
        top = next((rung for rung, stake in enumerate(stakes) if stake >= most), None)
        stakes = [min(stake, most) for stake in stakes]
        if system.continues and top is not None:
            return stakes[: top + 1]
    if not system.continues:
        return stakes
    in_floats = [float(min(stake, Fraction(10**100))) for stake in stakes]
    return stakes[: _highest_rung(staking, table, terms, in_floats) + 1]
