"""Which column holds what, from a table's headings, its first rows and the user's options."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from exact.core.coups import SIDES, SLOTS
from exact.core.errors import InputError, quoted, unknown
from exact.reading.cells import NumberedRow
from exact.reading.grids import MAX_TITLE_ROWS
from exact.verification.logs import spellings
from exact.verification.logs.headings import (
    COUNT_ROLES,
    HAND_ROLES,
    RESULT_ROLES,
    TOTAL_ROLES,
    roles_of,
    words_of,
)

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

Codes = Mapping[str, int]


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


def winners_in(cell: str, codes: Codes) -> list[int] | None:
    """The winners in a cell like "Banker", "BPPT" or "[0, 1, 1]"."""
    if (winner := spellings.read_winner(cell, codes)) is not None:
        return [winner]
    words = re.findall(WINNER_TOKEN, re.sub(SHOE_LABEL, "", cell[:2000]))
    words = [word for word in words if word.lower() not in ("none", "null")][:200]
    for tokens in (words, "".join(words)):
        winners = [spellings.read_winner(token, codes) for token in tokens]
        if winners and None not in winners:
            return [winner for winner in winners if winner is not None]
    return None


WINNER_TOKEN = r"""[^\s,;|\[\]()"']+"""
SHOE_LABEL = r"(?i)^\s*(?:shoe\s*#?\s*\d+\s*[:,;]?|\d+\s*:)"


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


def _holds(role: str, cells: Sequence[str], codes: Codes) -> bool:
    if role == "winner":
        return mostly(cells, lambda cell: winners_in(cell, codes))
    if role in HAND_ROLES:
        return mostly(cells, lambda cell: len(spellings.read_cards(cell) or ()) > 1)
    if role in SLOTS:
        return not cells or mostly(cells, spellings.read_cards)
    if role in TOTAL_ROLES:
        return mostly(cells, spellings.read_total)
    if role in ("stake", "payout", *COUNT_ROLES):
        return mostly(cells, spellings.read_amount)
    return bool(cells) and (
        role != "bet"
        or not mostly(cells, spellings.read_amount)
        or (looks_coded(cells) and bool(codes))
    )


def _by_heading(
    headings: Sequence[str], rows: Sequence[NumberedRow], given: Mapping[str, int], codes: Codes
) -> dict[str, int]:
    candidates: dict[str, list[tuple[int, int]]] = {}
    for at, heading in enumerate(headings):
        for role, rank in roles_of(heading).items():
            if (
                role not in given
                and at not in given.values()
                and _holds(role, cells_of(rows, at), codes)
            ):
                candidates.setdefault(role, []).append((rank, at))
    columns = dict(given)
    for role, ranked in candidates.items():
        (rank, at), *others = sorted(ranked)
        # Two winner columns that differ are a doubt whatever they are called.
        rivals = [other for other_rank, other in others if other_rank == rank or role == "winner"]
        for other in rivals:
            if (
                role in RESULT_ROLES
                and role not in COUNT_ROLES
                and _differ(role, rows, at, other, codes)
            ):
                raise InputError(
                    f"both {quoted(headings[at])} and {quoted(headings[other])} could be the "
                    f"{role}; choose with --column {role}={at + 1} or --column {role}={other + 1}"
                )
        columns[role] = at
    return columns


def _differ(role: str, rows: Sequence[NumberedRow], one: int, other: int, codes: Codes) -> bool:
    def read(column: int) -> list[object]:
        cells = cells_of(rows, column)
        return [spellings.read_winner(cell, codes) if role == "winner" else cell for cell in cells]

    return bool(read(other)) and read(one) != read(other)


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
            lambda cell: winners_in(cell, {} if looks_coded([cell]) else codes),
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


def _heading_row(
    sample: Sequence[NumberedRow], given: Mapping[str, str], codes: Codes
) -> int | None:
    """Of the first rows, the one with the most cells that name a role or a chosen column."""
    wanted = {spellings.folded(name) for name in given.values() if not name.isdigit()}

    def score(row: Sequence[str]) -> int:
        # "Player" may be a heading or a winner. Alone, or beside numbers, it is a winner.
        words = [cell for cell in row if roles_of(cell) or spellings.folded(cell) in wanted]
        plain = [cell for cell in words if spellings.read_winner(cell, codes) is None]
        once_each = len(words) > 1 and len(set(words)) == len(words)
        if len(words) > 3 and winners_in(" ".join(row), codes):
            return 0
        numbers = sum(cell[:1].isdigit() for cell in row)
        if (not plain and (not once_each or numbers)) or (
            numbers and len(words) < 3 and row[0] not in words
        ):
            return 0
        return len(set(words))

    scores = [score(row) for _, row in sample[:MAX_TITLE_ROWS]]
    return scores.index(max(scores)) if any(scores) else None


def layout_by_headings(
    sample: Sequence[NumberedRow], given: Mapping[str, str], codes: Codes
) -> Layout | None:
    at = 0 if sample and sample[0][0] == 0 else _heading_row(sample, given, codes)
    if at is None:
        return None
    (line, headings), rows = sample[at], sample[at + 1 :]
    rows = [row for row in rows if row[1] != headings]
    chosen = given_columns(given, headings, max(len(row) for _, row in sample))
    columns = _by_heading(headings, rows, chosen, codes)
    if "winner" not in columns:
        columns |= unnamed_winner(headings, rows, list(columns.values()), codes)
    return _settled(Layout(columns, headings, line + 1), rows, codes)


def _settled(layout: Layout, rows: Sequence[NumberedRow], codes: Codes) -> Layout | None:
    """Keep either the roles of hands or those of counts, and refuse what is half understood."""
    columns, headings = dict(layout.columns), layout.headings
    counted = {role: columns.pop(role) for role in COUNT_ROLES if role in columns}
    totals_are_counts = any(columns.get(role) in counted.values() for role in TOTAL_ROLES) and (
        len(counted) == 3
        or not mostly(
            layout.cells("player_total", rows), lambda cell: len(cell.partition(".")[0]) == 1
        )
    )
    if totals_are_counts and not layout.has("winner"):
        columns = {role: at for role, at in columns.items() if role not in TOTAL_ROLES}
    hands = Layout(columns, headings, layout.first_line)
    if not hands.has_hands and set(counted) >= set(COUNT_ROLES[:2]):
        return Layout(counted, headings, layout.first_line)

    for at, heading in enumerate(headings):
        roles, cells = roles_of(heading), cells_of(rows, at)
        if at in columns.values() or not cells or roles.keys() & columns.keys():
            continue
        if (
            "winner" in roles
            and looks_coded(cells)
            and (not hands.has_hands or "payout" not in roles)
        ):
            raise needs_codes(cells)
        # A column that is named as cards or winners must not be passed over in silence.
        named = [
            role for role in roles if role in SLOTS or (role in HAND_ROLES and roles[role] == 0)
        ]
        if heading.lower() == "winner" or (named and not mostly(cells, spellings.read_total)):
            raise InputError(
                f"cannot read {quoted(cells[0])} under {quoted(heading)}; write cards like KH or "
                "10, name winners with --code, or give the file's --encoding or a --pattern"
            )
    return hands if hands.has_hands else None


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
