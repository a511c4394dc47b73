"""How far wagers may stray from their expected win, however their stakes follow the past.

Let x be a wager's win less its exact value, and K(t) the log of the mean of exp(t x). Then
exp(sum(t x - K(t))) has mean 1 after any number of wagers, chosen in any way that looks only back,
so it passes 1/a with chance a at most (Ville's inequality). That bounds sum(x) for one t. The best
t depends on stakes not yet seen, so a grid of them shares a out, and the tightest bound serves.

A cap on wins brings no two results further apart, so it can only lower K. The band without the cap
therefore holds with it, once it is moved down by what the cap is expected to cut.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array

_STEPS = np.arange(-400, 21)
_TILTS = 2.0 ** (_STEPS / 2)  # per first stake
_SHARES = 1 / (10 + abs(_STEPS + 10)) ** 2
_SHARES /= _SHARES.sum()


@dataclass
class Sums:
    """Over some wagers on one bet, each with a weight: its stake, or 1."""

    levels: Array  # the bet's different net wins
    weight: float = 0
    heaviest: float = 0
    blind: float = 0  # the weight whose chances are those of a full shoe
    won: float = 0
    cut: float = 0  # what a cap on wins took off `won`
    expected_cut: float = 0
    chances: Array = field(default_factory=lambda: np.zeros(1))  # by level, times the weights

    def add(self, weights: Array, met: Array, chances: Array, is_blind: Array) -> None:
        self.weight += float(weights.sum())
        self.heaviest = max(self.heaviest, float(weights.max()))
        self.blind += float(weights[is_blind].sum())
        self.won += float(weights @ self.levels[met])
        self.chances = self.chances + weights @ chances

    def add_cuts(self, cuts: Array, met: Array, chances: Array) -> None:
        """`cuts` has what the cap would take from each wager at each level, times its weight."""
        self.cut += float(cuts[np.arange(len(met)), met].sum())
        self.expected_cut += float((cuts * chances).sum())

    @property
    def expected(self) -> float:
        return float(self.chances @ self.levels)

    def cumulants(self, tilts: Array) -> Array:
        """At least the sum of K(tilt * weight) over the wagers.

        K is convex and K(0) is 0, so lighter wagers add no more than their share of the heaviest.
        The log is concave, so the wagers' mean chances may stand for each one's own.
        """
        is_possible = self.chances > 0
        gaps = self.levels[is_possible] - self.expected / self.weight
        exponents = np.outer(tilts * self.heaviest, gaps)
        most = exponents.max(axis=1)
        # expm1 and log1p keep the digits that matter where the tilt is tiny.
        means = np.expm1(exponents - most[:, None]) @ (self.chances[is_possible] / self.weight)
        found: Array = (
            self.weight
            / self.heaviest
            * np.maximum(most + np.log1p(np.maximum(means, 1e-16 - 1)), 0)
        )
        return found


def band(several: Sequence[Sums], scale: float, alpha: float) -> tuple[float, float]:
    """What wagers on different hands win in all, but for a chance `alpha`.

    `scale` is a weight fixed in advance, such as the first stake.
    """
    tilts, surprise = _TILTS / scale, np.log(2 / (alpha * _SHARES))
    expected = sum(sums.expected for sums in several)
    with np.errstate(all="ignore"):
        below, above = (
            float(np.nanmin((surprise + sum(it.cumulants(way * tilts) for it in several)) / tilts))
            for way in (-1, 1)
        )
    least, most = (sum(it.weight * it.levels[end] for it in several) for end in (0, -1))
    cut = sum(sums.expected_cut for sums in several)
    return max(expected - below, least) - cut, min(expected + above, most) - cut


@dataclass
class Group:
    """Wagers on one bet with stakes of about one size."""

    by_stake: Sums
    by_wager: Sums
    smallest: float = np.inf
    staked: Fraction = Fraction(0)
    won: Fraction = Fraction(0)
