"""How hands follow one another: their shoes, rows that repeat a hand, and gaps in their numbers."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.hands import NO_HAND, Hands


class Runs:
    """Numbers the runs of equal cells down a column, across parts. A blank continues its run."""

    def __init__(self) -> None:
        self._last: str | None = None
        self._runs = 0

    def __call__(self, column: pl.Series) -> Array:
        cells = pl.concat([pl.Series("cells", [self._last], pl.String), column.alias("cells")])
        cells = cells.forward_fill() if column.null_count() else cells
        runs: Array = self._runs + np.cumsum(cells[1:].ne_missing(cells[:-1]).to_numpy())
        self._last, self._runs = cells[-1], int(runs[-1]) if len(runs) else self._runs
        return runs


def whole_numbers(cells: pl.Series) -> Array:
    """As floats, with NaN for any other cell."""
    numbers = cells.cast(pl.Int64, strict=False)
    if numbers.null_count() > cells.null_count():
        bare = cells.str.replace_all(r"^\s*#?|,|(\.0)?\s*$", "")
        numbers = bare.cast(pl.Int64, strict=False)
    return numbers.cast(pl.Float64).fill_null(np.nan).to_numpy()


@dataclass(frozen=True, eq=False)
class KeyedHands:
    """Hands, with the cells that name each: its run, shoe and coup, where the log gives them."""

    hands: Hands
    keys: dict[str, pl.Series]

    def gather(self, rows: Array) -> "KeyedHands":
        keys = {role: cells.gather(rows) for role, cells in self.keys.items()}
        return KeyedHands(self.hands.gather(rows), keys)


class Linker:
    """Takes one table's batches in dealing order, and compares each row with the one before."""

    def __init__(self, rows_are_wagers: bool) -> None:
        self.rows_are_wagers, self._coups = rows_are_wagers, Runs()
        self._last_facts: Array | None = None
        self._last_number = np.nan

    def _repeats(self, batch: KeyedHands) -> Array:
        """Rows that only add a wager: on the hand before, or on one whose winner is not told."""
        hands = batch.hands
        is_told = np.ones(len(hands), bool) if hands.depths is None else hands.depths > NO_HAND
        repeats = ~is_told
        if self.rows_are_wagers and is_told.any():
            coups = self._coups(batch.keys["coup"]) if "coup" in batch.keys else None
            given = (hands.shoes, coups, hands.winners, hands.totals, hands.cards)
            facts = np.vstack([it for it in given if it is not None]).compress(is_told, axis=1)
            before = self._last_facts
            if before is None or len(before) != len(facts):
                before = facts[:, :1] - 1
            repeats[is_told] = (facts == np.hstack([before, facts[:, :-1]])).all(axis=0)
            self._last_facts = facts[:, -1:].copy()
        return repeats

    def _gaps(self, coups: pl.Series) -> Array:
        """A hand's number should be the last one's, one more, or the first of a new count."""
        numbers = whole_numbers(coups)
        steps = np.diff(numbers, prepend=self._last_number)
        self._last_number = numbers[-1]
        gaps: Array = (steps > 1) | ((steps < 0) & (numbers > 1))
        return gaps

    def linked(self, batch: KeyedHands) -> KeyedHands:
        repeats = self._repeats(batch)
        gaps = self._gaps(batch.keys["coup"]) if "coup" in batch.keys else None
        numbers = None
        if batch.hands.depths is not None and (batch.hands.depths == NO_HAND).any():
            coups = batch.keys.get("coup")
            numbers = np.arange(len(repeats)) if coups is None else Runs()(coups)
        hands = replace(
            batch.hands,
            numbers=numbers,
            repeats=repeats if repeats.any() else None,
            follows_gap=gaps if gaps is not None and gaps.any() else None,
        )
        return KeyedHands(hands, batch.keys)
