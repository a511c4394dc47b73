"""The layout of a table with no headings, from what its cells hold."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise, permutations

from exact.core.coups import SLOTS
from exact.core.errors import InputError
from exact.core.tableau import ABSENT, Tableau
from exact.reading.cells import NumberedRow
from exact.reading.grids import MAX_TITLE_ROWS
from exact.verification.logs.headings import HAND_ROLES, TOTAL_ROLES
from exact.verification.logs.layout import (
    Layout,
    cells_of,
    given_columns,
    mostly,
    unnamed_winner,
)
from exact.verification.logs.spellings import Codes, read_cards, read_total, read_winner

# The slots of six neighbouring columns: hand by hand, in turn, or with the third cards last.
_ORDERS: list[tuple[int, ...]] = [(0, 1, 2, 3, 4, 5), (0, 3, 1, 4, 2, 5), (0, 1, 3, 4, 2, 5)]
_ORDERS += [tuple((slot + 3) % 6 for slot in order) for order in _ORDERS]
_SURE = 0.75
_MAX_WIDTH = 40

Rows = list[list[str]]
Columns = dict[str, int]


def _hands(row: Sequence[str], columns: Columns) -> list[list[int]]:
    """Player's and Banker's card values."""
    hands: list[list[int]] = [[], []]
    for role in sorted(columns):
        ranks = [code // 5 for code in read_cards(row[columns[role]]) or ()]
        hands[role.startswith("banker")] += [rank if rank < 10 else 0 for rank in ranks]
    return hands


def _follows(tableau: Tableau, player: list[int], banker: list[int]) -> bool:
    if {len(player), len(banker)} - {2, 3}:
        return False
    openings = sum(player[:2]) % 10, sum(banker[:2]) % 10
    draws = tableau.player_hits(*openings), tableau.banker_hits(*openings, [*player, ABSENT][2])
    return draws == (len(player) == 3, len(banker) == 3)


def _clear_best(options: Sequence[Columns], fits: Sequence[float]) -> Columns:
    ranked = sorted(fits, reverse=True)
    clear = ranked and ranked[0] >= _SURE and (len(ranked) == 1 or ranked[0] > ranked[1])
    return options[fits.index(ranked[0])] if clear else {}


def _card_columns(rows: Rows, free: Sequence[int], tableau: Tableau) -> Columns:
    """The arrangement under which the draws make sense: the tableau tells Player from Banker."""
    cards = {at: [read_cards(row[at]) for row in rows] for at in free}
    wide = [at for at in free if sum(len(cell or ()) > 1 for cell in cards[at]) > len(rows) / 2]
    single = [at for at in free if at not in wide and cards[at].count(None) < len(rows) / 5]
    options = [dict(zip(HAND_ROLES, pair, strict=True)) for pair in permutations(wide[:4], 2)]
    runs = [single[start : start + 6] for start in range(len(single) - 5)]
    # Each hand's total may stand between the two sets of three.
    runs += [
        single[start : start + 3] + single[start + 4 : start + 7]
        for start in range(len(single) - 6)
    ]
    options += [
        {SLOTS[slot]: at for slot, at in zip(order, run, strict=True)}
        for run in runs[:12]
        for order in _ORDERS
    ]
    fits = [
        sum(_follows(tableau, *_hands(row, option)) for row in rows) / len(rows)
        for option in options
    ]
    best = _clear_best(options, fits)
    lettered = [
        at
        for at in single
        if any(not row[at].isdigit() and cards[at][n] for n, row in enumerate(rows))
    ]
    if not best and (len(wide) > 1 or len(lettered) > 3):
        raise InputError(
            "the rows hold cards but no headings say whose; name the columns by number, as in "
            "--column player_cards=2 --column banker_cards=3, or player_1 to banker_3"
        )
    return best


def _total_columns(rows: Rows, free: Sequence[int], known: Columns, codes: Codes) -> Columns:
    """The two columns that agree with the cards, or else with the winners."""
    numbers = {at: [read_total(row[at]) for row in rows] for at in free}
    digits = [at for at in free if sum(total in range(10) for total in numbers[at]) > len(rows) / 2]
    cards = {role: at for role, at in known.items() if role in (*HAND_ROLES, *SLOTS)}
    hands = [_hands(row, cards) for row in rows]

    def agrees(at: int, player: int | None, banker: int | None) -> bool:
        if player is None or banker is None:
            return False
        if cards:
            return [player, banker] == [sum(hand) % 10 for hand in hands[at]]
        winner = read_winner(rows[at][known["winner"]], codes) if "winner" in known else None
        return winner == (2 if player == banker else int(player > banker))

    pairs = list(permutations(digits[:8], 2))
    fits = [
        sum(map(agrees, range(len(rows)), numbers[one], numbers[two])) / len(rows)
        for one, two in pairs
    ]
    return _clear_best([dict(zip(TOTAL_ROLES, pair, strict=True)) for pair in pairs], fits)


def _shoe_column(sample: Sequence[NumberedRow], free: Sequence[int]) -> Columns:
    """A column that counts up by one at even intervals."""
    for at in free:
        cells = cells_of(sample, at)
        if mostly(cells, str.isdecimal, 1) and all(
            cell.isdecimal() and len(cell) < 19 for cell in cells
        ):
            steps = [int(later) - int(earlier) for earlier, later in pairwise(cells)]
            shoes = [len(list(run)) for _, run in groupby(cells)][:-1]
            # A tally of ties also counts up now and then, but not at even intervals.
            if set(steps) == {0, 1} and 3 < min(shoes) > max(shoes) / 2:
                return {"shoe": at}
    return {}


def layout_by_cells(
    sample: Sequence[NumberedRow], given: Mapping[str, str], codes: Codes, tableau: Tableau
) -> Layout | None:
    def is_data(row: Sequence[str]) -> bool:
        readers = (read_total, read_cards, lambda cell: read_winner(cell, codes))
        return any(
            cell and read(cell) not in (None, []) for cell in row[:_MAX_WIDTH] for read in readers
        )

    # The first row with nothing that reads as data is a title, or headings we do not know.
    start = next((at for at, (_, row) in enumerate(sample[:MAX_TITLE_ROWS]) if is_data(row)), None)
    if start is None:
        return None
    headings = sample[start - 1][1] if start else []
    data = sample[start:]
    width = max(len(row) for _, row in data)
    rows = [[*row, *[""] * (width - len(row))] for _, row in data[:200]]
    columns = given_columns(given, headings, width)

    def free() -> list[int]:
        return [at for at in range(min(width, _MAX_WIDTH)) if at not in columns.values()]

    if "winner" not in columns:
        columns |= unnamed_winner(headings, data, list(columns.values()), codes)
    if not columns.keys() & {*HAND_ROLES, *SLOTS}:
        columns |= _card_columns(rows, free(), tableau)
    if not columns.keys() & set(TOTAL_ROLES):
        columns |= _total_columns(rows, free(), columns, codes)
    if "shoe" not in columns:
        columns |= _shoe_column(data, free())
    note = "no headings were recognised, so columns were told by their cells; --column overrides"
    layout = Layout(columns, headings, data[0][0], [note] * (len(columns) > len(given)))
    return layout if layout.has_hands else None
