"""Which column holds what, and what both ways of finding that out share."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from exact.core.coups import SIDES
from exact.core.errors import InputError, quoted, unknown
from exact.reading.cells import NumberedRow
from exact.verification.logs import spellings
from exact.verification.logs.headings import (
    TOTAL_ROLES,
    words_of,
)
from exact.verification.logs.spellings import Codes
from exact.verification.logs.winner_strings import winners_in

_ABOUT_WAGERS = {
    "bet",
    "bets",
    "wager",
    "choice",
    "pick",
    "guess",
    "prediction",
    "predicted",
    "side",
}
_ABOUT_WAGERS |= {"strategy", "previous", "prev", "last", "next", "pair", "natural", "streak"}


@dataclass(frozen=True)
class Layout:
    columns: Mapping[str, int]  # by role, from 0
    headings: Sequence[str] = ()
    first_line: int = 1  # of the data
    notes: Sequence[str] = field(default=())

    def has(self, *roles: str) -> bool:
        return all(role in self.columns for role in roles)

    def has_cards(self, side: str) -> bool:
        return self.has(f"{side}_cards") or self.has(f"{side}_1", f"{side}_2")

    @property
    def has_hands(self) -> bool:
        return self.has("winner") or self.has(*TOTAL_ROLES) or all(map(self.has_cards, SIDES))

    def cells(self, role: str, sample: Sequence[NumberedRow]) -> list[str]:
        rows = [row for row in sample if row[0] >= self.first_line]
        return cells_of(rows, self.columns[role]) if self.has(role) else []

    def __str__(self) -> str:
        def named(at: int) -> str:
            return quoted(self.headings[at]) if at < len(self.headings) else f"column {at + 1}"

        in_order = sorted(self.columns.items(), key=lambda column: column[1])
        return ", ".join(
            role if named(at) == repr(role) else f"{role} = {named(at)}" for role, at in in_order
        )


def cells_of(rows: Sequence[NumberedRow], column: int) -> list[str]:
    """The cells that are not blank."""
    cells = (row[column] for _, row in rows if column < len(row))
    return [cell for cell in cells if cell.lower() not in spellings.BLANKS - {"-1"}]


def mostly(cells: Sequence[str], reads: Callable[[str], object], share: float = 0.5) -> bool:
    """Whether `reads` gives something, other than None or False, for that share of the cells."""
    read = [reads(cell) for cell in cells[:200]]
    return bool(read) and sum(it is not None and it is not False for it in read) >= share * len(
        read
    )


def looks_coded(cells: Sequence[str]) -> bool:
    """Whether cells hold two or three small numbers, which could stand for winners."""
    return 0 < len(set(cells)) <= 3 and mostly(
        cells, lambda cell: re.fullmatch(r"-?\d(\.0)?", cell), 1
    )


def needs_codes(cells: Sequence[str]) -> InputError:
    return InputError(
        f"the winners are written as {', '.join(sorted(set(cells)))}; say which is which, as in "
        "--code banker=0 --code player=1 --code tie=2"
    )


def unnamed_winner(
    headings: Sequence[str], rows: Sequence[NumberedRow], taken: Sequence[int], codes: Codes
) -> dict[str, int]:
    """The one column of winners whose heading, if it has one, says nothing against it."""
    found = [
        at
        for at in range(max((len(row) for _, row in rows), default=0))
        if at not in taken
        and not (at < len(headings) and _ABOUT_WAGERS & set(words_of(headings[at])))
        and mostly(
            cells_of(rows, at),
            lambda cell: winners_in(cell, codes),
            0.8,
        )
        and 2 * len(cells_of(rows, at)) > len(rows)
    ]
    if len(found) > 1:
        numbers = " and ".join(str(at + 1) for at in found[:5])
        raise InputError(
            f"columns {numbers} all look like winners; choose one, as in "
            f"--column winner={found[0] + 1}"
        )
    return {"winner": found[0]} if found else {}


def given_columns(given: Mapping[str, str], headings: Sequence[str], width: int) -> dict[str, int]:
    """The user's choices, each a heading or a number from 1, as indexes."""
    keys = [spellings.folded(heading) for heading in headings]
    columns = {}
    for role, name in given.items():
        if re.fullmatch("[0-9]{1,9}", name):
            if not 1 <= int(name) <= width:
                raise InputError(f"--column {role}={name}: give a number from 1 to {width}")
            columns[role] = int(name) - 1
        elif spellings.folded(name) in keys:
            columns[role] = keys.index(spellings.folded(name))
        else:
            raise unknown("column", name, keys, f"give --column {role} a heading or a number")
    return columns


def check_complete(layout: Layout) -> None:
    for side, other in (SIDES, SIDES[::-1]):
        if layout.has_cards(side) and not layout.has_cards(other):
            missing = f"{other}_cards" if layout.has(f"{side}_cards") else f"{other}_1"
        elif layout.has(f"{side}_total") and not layout.has(f"{other}_total"):
            missing = f"{other}_total"
        elif layout.has(f"{side}_1", f"{other}_3") and not layout.has(f"{side}_3"):
            missing = f"{side}_3"
        else:
            continue
        raise InputError(
            f"found {layout}, but no {missing}; name it with --column {missing}=NAME_OR_NUMBER"
        )
