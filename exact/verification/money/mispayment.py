"""Why a bet's payouts differ from its rules: a known fault, or rounding."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

import numpy as np

from exact.basics.arrays import Array
from exact.basics.numbers import exact_text
from exact.rules.bet import Bet, net_of
from exact.verification.money.placed import Placed
from exact.verification.money.schedules import Schedule

# Simulators compute in floats, and write 95.00000000000001 for 95.
FLOAT_NOISE = 1e-9
# A float32 is this far from the number that it stands for, after a step or two of arithmetic.
_SINGLE_NOISE = 2.0**-22
_UNITS = [Fraction(cents, 100) for cents in (1, 5, 10, 25, 50, 100, 500)]
NO_COMMISSION = "the commission is not taken"


@lru_cache(maxsize=64)
def known_mispayments(schedule: Schedule) -> list[tuple[str, list[Fraction]]]:
    return list(_mispayments(schedule))


def _mispayments(schedule: Schedule) -> Iterator[tuple[str, list[Fraction]]]:
    """Each way that simulators have paid a bet wrongly, with the net win of each line then."""
    bet = schedule.shown

    def paying(changed: Callable[[Fraction], Fraction], by: Bet = bet) -> list[Fraction]:
        return [schedule.outlay * net_of(by, changed(win)) for win in schedule.wins]

    if bet.commission:
        yield NO_COMMISSION, paying(lambda win: win, bet.with_commission(0))
    elif bet.name == "player":
        yield (
            "Banker's commission is taken from it too",
            paying(lambda win: win, bet.with_commission("5%")),
        )
    if max(schedule.wins) > 1:
        yield 'it is paid "for 1", not "to 1"', paying(lambda win: win - 1 if win > 1 else win)
    if 0 in schedule.wins:
        yield "a push loses the stake", paying(lambda win: win or Fraction(-1))
    twice = [
        net + 1 if win > 0 else net for net, win in zip(schedule.nets, schedule.wins, strict=True)
    ]
    yield "a win is credited its stake twice", twice


def _are_singles(amounts: Array) -> Array:
    """Whether each is a float32, written in full or in its fewest digits."""
    with np.errstate(over="ignore"):
        singles = amounts.astype(np.float32)
    found: Array = (singles == amounts) | (singles.astype(str).astype(float) == amounts)
    return found


def _is_rounded(paid: Array, gaps: Array, noise: Array, unit: float) -> Array:
    found: Array = (abs(paid - np.round(paid / unit) * unit) <= noise) & (gaps < unit - noise)
    return found


def is_paid(paid: Array, due: Array, stakes: Array, unit: Fraction | None) -> Array:
    gaps, noise = abs(paid - due), FLOAT_NOISE * stakes
    right: Array = gaps <= noise
    if len(near := np.flatnonzero(~right & (gaps <= _SINGLE_NOISE * np.maximum(stakes, abs(due))))):
        right[near] = _are_singles(paid[near])
    return right if unit is None else right | _is_rounded(paid, gaps, noise, float(unit))


@dataclass
class Mispayment:
    """Gathered over one bet's wagers. `unit` is what the user said that payouts are rounded to."""

    unit: Fraction | None
    wrong: int = 0
    staked: float = 0
    shortfall: float = 0  # of accepted payouts, against the unrounded ones
    commissions: int = 0  # wins that owe one
    commissions_seen: int = 0  # and that paid less than they would without it
    _wagers: int = 0
    _fits: Counter[str | Fraction] = field(default_factory=Counter)  # wagers, by fault or unit

    def add(self, placed: Placed, won: Array, wrong: Array) -> None:
        stakes, due = placed.stakes, placed.stakes * placed.nets
        self.wrong, self._wagers = self.wrong + int(wrong.sum()), self._wagers + len(won)
        self.staked += float(stakes.sum())
        self.shortfall += float((due - won)[~wrong].sum())
        is_exact = is_paid(won, due, stakes, None)
        for fault, nets in known_mispayments(placed.schedule):
            faulty = stakes * np.array(nets, dtype=float)[placed.lines]
            self._fits[fault] += int(is_paid(won, faulty, stakes, self.unit).sum())
            if fault == NO_COMMISSION:
                self.commissions += int((faulty > due).sum())
                self.commissions_seen += int(
                    ((faulty > due) & ~is_paid(won, faulty, stakes, None) & (won < faulty)).sum()
                )
        odd = (placed.paid[~is_exact], abs(won - due)[~is_exact], FLOAT_NOISE * stakes[~is_exact])
        for unit in _UNITS:
            self._fits[unit] += int(is_exact.sum() + _is_rounded(*odd, float(unit)).sum())

    @property
    def _best(self) -> str | Fraction | None:
        """What explains most of the wrong payouts. Rounding must beat every fault, and fit all."""
        faults = [key for key in self._fits if isinstance(key, str)]
        fault = max(faults, key=self._fits.__getitem__)
        if self._fits[fault] < self._wagers:
            for unit in (unit for unit in _UNITS if self._fits[unit] == self._wagers):
                return unit
        return fault if 2 * (self._wagers - self._fits[fault]) < self.wrong else None

    @property
    def fault(self) -> str | None:
        return best if self.wrong and isinstance(best := self._best, str) else None

    @property
    def rounding(self) -> Fraction | None:
        """The unit to which the wrong payouts seem to be rounded."""
        return best if self.wrong and isinstance(best := self._best, Fraction) else None

    def effect(self, name: str) -> str | None:
        """What the rounding that was allowed does to the house edge."""
        if self.unit is None or abs(self.shortfall) <= FLOAT_NOISE * self.staked:
            return None
        way = "raises" if self.shortfall > 0 else "lowers"
        return (
            f"Rounding to {exact_text(self.unit)} {way} the house edge of {name} by about "
            f"{abs(self.shortfall) / self.staked:.3%} of the stakes in this log."
        )
