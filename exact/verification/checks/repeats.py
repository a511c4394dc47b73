"""Shoes that repeat more than chance can explain."""

from math import comb, log
from pathlib import PurePath

import numpy as np

from exact.basics.arrays import Array
from exact.logs.hands import Hands
from exact.logs.ledger import Example
from exact.verification.findings import Finding, Findings

MAX_SHOES_COMPARED = 2_000_000


def _mixed(keys: Array) -> Array:
    """SplitMix64's finisher: each bit of a key stirs every bit of the result."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys ^= keys >> np.uint64(shift)
        keys *= np.uint64(factor)
    keys ^= keys >> np.uint64(31)
    return keys


class RepeatedShoes:
    """Two of n shoes share a sequence of chance t or less with chance n(n-1)/2 * t at most."""

    def __init__(self) -> None:
        self._parts: list[tuple[str, Array, Array, Array]] = []  # file, lines, hashes, surprises
        self._open: tuple[int, int] | None = None  # the last shoe's number and its hands so far
        self.shoes = 0

    @property
    def is_full(self) -> bool:
        return self.shoes > MAX_SHOES_COMPARED

    def add(self, hands: Hands, contents: Array, surprises: Array) -> None:
        """`surprises` are safely below minus the log of each hand's chance."""
        assert hands.shoes is not None
        starts = hands.shoe_starts
        sizes = np.diff(starts, append=len(hands))
        earlier = self._open[1] if self._open and self._open[0] == hands.shoes[0] else 0
        places = np.arange(len(hands)) - np.repeat(starts, sizes)
        places[: sizes[0]] += earlier
        keys = contents.astype(np.uint64) + places.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        hashes, totals = np.add.reduceat(_mixed(keys), starts), np.add.reduceat(surprises, starts)
        new = slice(1 if earlier else 0, None)
        if earlier:
            _, _, last_hashes, last_totals = self._parts[-1]
            last_hashes[-1:] += hashes[:1]
            last_totals[-1:] += totals[:1]
        if len(starts[new]):
            self._parts.append((hands.file, hands.lines[starts[new]], hashes[new], totals[new]))
        self.shoes += len(starts[new])
        self._open = int(hands.shoes[-1]), int(places[-1]) + 1

    def end_shoe(self) -> None:
        self._open = None

    def findings(self, alpha: float) -> list[Finding]:
        files, *columns = zip(*self._parts, strict=True)
        part = np.repeat(np.arange(len(files)), [len(lines) for lines in columns[0]])
        lines, hashes, surprises = map(np.concatenate, columns)
        _, firsts, alike = np.unique(hashes, return_index=True, return_inverse=True)
        beyond_chance = surprises >= log(comb(self.shoes, 2) / alpha)
        repeats = np.flatnonzero((firsts[alike] != np.arange(self.shoes)) & beyond_chance)

        def example(shoe: int) -> Example:
            first = firsts[alike[shoe]]
            own, other = files[part[shoe]], files[part[first]]
            where = "" if own == other else f" of {PurePath(other).name}"
            return Example(
                own, int(lines[shoe]), f"the same as the shoe at line {lines[first]}{where}"
            )

        message = "some shoes are exact copies of an earlier shoe; check how the shuffle is seeded"
        findings = Findings()
        findings.add("shoe", "shoe-repeated", message, repeats, example)
        return findings.listed()
