"""The drawing rules, as data. The enumerator, the dealer and the verifier all ask here."""

from collections.abc import Collection, Iterable, Mapping, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, check_type, located, quoted


def parse_total(typed: object) -> int:
    if str(typed).strip() not in tuple("0123456789"):
        raise InputError(f"{quoted(typed)} is outside 0-9; totals and card values run from 0 to 9")
    return int(str(typed))


def totals_text(totals: Iterable[int]) -> str:
    """Runs of totals, as in "0-5" or "0-7, 9"."""
    runs: list[list[int]] = []
    for total in sorted(totals):
        if runs and runs[-1][-1] == total - 1:
            runs[-1].append(total)
        else:
            runs.append([total])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _totals(typed: object) -> frozenset[int]:
    if isinstance(typed, str | Mapping) or not isinstance(typed, Iterable):
        raise InputError(f"{quoted(typed)} is not a list; write one like [0, 1, 2]")
    return frozenset(map(parse_total, typed))


@dataclass(frozen=True)
class Tableau:
    """The drawing rules. It is usually easier to `vary` the standard game's.

    Args:
        naturals: The two-card totals that end the coup.
        player_draws: The totals on which Player draws.
        banker_draws_if_player_stood: The totals on which Banker then draws.
        banker_draws: For each of Banker's totals, 0 to 9, the values of Player's third card that
            it draws against.

    >>> standard = exact.load_game().tableau
    >>> sorted(standard.vary(banker_draws={6: [7]}).banker_draws[6])
    [7]
    """

    naturals: Collection[int]
    player_draws: Collection[int]
    banker_draws_if_player_stood: Collection[int]
    banker_draws: tuple[Collection[int], ...]

    def __post_init__(self) -> None:
        for name in ("naturals", "player_draws", "banker_draws_if_player_stood"):
            with located(name):
                object.__setattr__(self, name, _totals(getattr(self, name)))
        if not isinstance(self.banker_draws, Sized) or len(self.banker_draws) != 10:
            raise InputError("banker_draws: give ten lists, one for each of Banker's totals")
        rows = []
        for total in range(10):
            with located(f"banker_draws.{total}"):
                rows.append(_totals(self.banker_draws[total]))
        object.__setattr__(self, "banker_draws", tuple(rows))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Worked out once, since every count looks its polynomial up by the tableau."""
        lists = self.naturals, self.player_draws, self.banker_draws_if_player_stood
        return hash((*lists, self.banker_draws))

    def vary(
        self, *, banker_draws: Mapping[Any, Collection[int]] | None = None, **lists: Any
    ) -> "Tableau":
        """A copy with some rules changed. `banker_draws` changes only the totals it names.

        Args:
            banker_draws: By Banker's total, Player's third cards that it draws against.
            lists: Any of the constructor's other arguments.

        >>> sorted(exact.load_game().tableau.vary(naturals=[9]).naturals)
        [9]
        """
        with located("banker_draws"):
            check_type(banker_draws, Mapping | None, "give a dict by total, like {6: [7]}")
            changed = {parse_total(total): row for total, row in (banker_draws or {}).items()}
        rows = tuple(changed.get(total, row) for total, row in enumerate(self.banker_draws))
        return replace(self, banker_draws=rows, **lists)

    @cached_property
    def _natural(self) -> Array:
        return np.array([total in self.naturals for total in range(10)])

    @cached_property
    def _player(self) -> Array:
        return np.array([total in self.player_draws for total in range(10)])

    @cached_property
    def _banker(self) -> Array:
        return np.array(
            [
                [*(third in row for third in range(10)), total in self.banker_draws_if_player_stood]
                for total, row in enumerate(self.banker_draws)
            ]
        )

    # These take two-card totals, as integers or as arrays of them.

    def is_natural(self, opening: int | Array) -> Any:
        return self._natural[opening]

    def player_hits(self, player: int | Array, banker: int | Array) -> Any:
        return self._player[player] & ~(self._natural[player] | self._natural[banker])

    def banker_hits(self, player: int | Array, banker: int | Array, third: int | Array) -> Any:
        """`third` is the value of Player's third card, or ABSENT where Player stood."""
        return self._banker[banker, third] & ~(self._natural[player] | self._natural[banker])
