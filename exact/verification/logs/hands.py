"""A batch of logged hands, as arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from exact.core.cards import RANKS, SUITS, Detail
from exact.core.coups import OUTCOMES, SIDES
from exact.core.tableau import ABSENT, Array
from exact.verification.findings import Example
from exact.verification.logs.spellings import NO_CARD

# By a card's code (see `spellings`); NO_CARD picks the last entry. Among ranks, "0" is a ten.
_CODES = np.arange(5 * 14)
RANK_OF_CODE = np.append(np.where(_CODES < 5, 10, _CODES // 5), ABSENT).astype(np.int8)
VALUE_OF_CODE = np.where(RANK_OF_CODE < 10, RANK_OF_CODE, 0).astype(np.int8)
SUIT_OF_CODE = np.append(_CODES % 5, ABSENT).astype(np.int8)


def card_text(code: int) -> str:
    rank, suit = divmod(code, 5)
    return f"0{RANKS}"[rank] + SUITS[suit : suit + 1]


@dataclass(frozen=True, eq=False)
class Hands:
    """An entry a row of the log. Whatever the log does not give is None."""

    file: str
    lines: Array
    winners: Array | None = None  # indexes into OUTCOMES
    totals: Array | None = None  # a row a side
    cards: Array | None = None  # codes, a row a slot
    misdealt: Array | None = None  # a hand has too few or too many cards
    detail: Detail = Detail.VALUE
    shoes: Array | None = None  # a number that changes when the shoe does
    repeats: Array | None = None  # the row is another wager on the hand before it
    wagers: Mapping[str, pl.Series] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def values(self) -> Array:
        assert self.cards is not None
        return VALUE_OF_CODE.take(self.cards)

    @cached_property
    def shoe_starts(self) -> Array:
        """The first row of each shoe."""
        assert self.shoes is not None
        return np.append(0, np.flatnonzero(self.shoes[1:] != self.shoes[:-1]) + 1)

    def where(self, keep: Array) -> "Hands":
        if keep.all():
            return self
        arrays = {name: getattr(self, name) for name in self.__dataclass_fields__}
        kept = {
            name: a.compress(keep, axis=-1)
            for name, a in arrays.items()
            if isinstance(a, np.ndarray)
        }
        wagers = {role: column.filter(keep) for role, column in self.wagers.items()}
        return replace(self, **kept, wagers=wagers)  # type: ignore[arg-type]

    def example(self, row: int, remark: str) -> Example:
        """The hand as logged, and what is wrong with it."""
        parts = []
        for side, name in enumerate(SIDES):
            codes = [] if self.cards is None else self.cards[3 * side : 3 * side + 3, row].tolist()
            words = [card_text(code) for code in codes if code != NO_CARD]
            words += [] if self.totals is None else [f"({self.totals[side, row]})"]
            parts += [f"{name.title()} {' '.join(words)}"] if words else []
        parts += [] if self.winners is None else [f"winner {OUTCOMES[self.winners[row]]}"]
        return Example(self.file, int(self.lines[row]), f"{', '.join(parts)}: {remark}")
