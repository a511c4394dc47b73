"""The layout of a table, from its headings and the cells below them."""

import re
from collections.abc import Mapping, Sequence

from exact.core.coups import SIDES, SLOTS
from exact.core.errors import InputError, quoted
from exact.reading.cells import NumberedRow
from exact.reading.grids import MAX_TITLE_ROWS
from exact.verification.logs import spellings
from exact.verification.logs.headings import (
    COUNT_ROLES,
    HAND_ROLES,
    OPENING_RANK,
    RESULT_ROLES,
    TOTAL_ROLES,
    roles_of,
)
from exact.verification.logs.layout import (
    Layout,
    cells_of,
    given_columns,
    looks_coded,
    mostly,
    needs_codes,
    unnamed_winner,
)
from exact.verification.logs.spellings import Codes
from exact.verification.logs.winner_strings import winners_in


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

    # A row that begins as the next one does, like "Game 1" before "Game 2", is data.
    rows = [row for _, row in sample[: MAX_TITLE_ROWS + 1]]
    scores = [
        0 if row[0] and row[0] == after[0] and row != after else score(row)
        for row, after in zip(rows[:MAX_TITLE_ROWS], [*rows[1:], [""]], strict=False)
    ]
    return scores.index(max(scores)) if any(scores) else None


def _counted_from_one(headings: Sequence[str]) -> Sequence[str]:
    """Headings with cards 0, 1 and 2 renumbered as 1, 2 and 3."""
    moved = [re.sub("[0-2]", lambda place: str(int(place[0]) + 1), each) for each in headings]
    firsts = (roles_of(new) for old, new in zip(headings, moved, strict=True) if "0" in old)
    return moved if any("player_1" in roles for roles in firsts) else headings


def layout_by_headings(
    sample: Sequence[NumberedRow], given: Mapping[str, str], codes: Codes
) -> Layout | None:
    at = 0 if sample and sample[0][0] == 0 else _heading_row(sample, given, codes)
    if at is None:
        return None
    (line, headings), rows = sample[at], sample[at + 1 :]
    rows = [row for row in rows if row[1] != headings]
    chosen = given_columns(given, headings, max(len(row) for _, row in sample))
    columns = _by_heading(_counted_from_one(headings), rows, chosen, codes)
    for side in SIDES:
        role = f"{side}_cards"
        # Opening cards alone would make every draw look missed.
        opening = (
            role in columns
            and role not in chosen
            and roles_of(headings[columns[role]]).get(role) == OPENING_RANK
        )
        if opening and f"{side}_3" not in columns:
            del columns[role]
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
            and (not hands.has_hands or len(set(cells)) == 3 or heading.lower() == "winner")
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
