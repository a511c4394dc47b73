"""A shoe from rows of cells, in the layouts that people use."""

import re
from collections.abc import Sequence

from exact.basics.errors import InputError, located, quoted
from exact.basics.numbers import parse_whole
from exact.basics.words import counted
from exact.reading.files.text import NumberedRow
from exact.reading.shoes.card_headings import (
    CardColumns,
    cards_among,
    is_count,
    names_cards,
    warn_of_unread,
)
from exact.reading.shoes.order import typed_shoe
from exact.rules.cards import SUIT_SPELLINGS, SUITS
from exact.rules.game import Game
from exact.rules.shoe import Shoe, kinds_named

_CARD_HEADS = {"card", "cards", "rank", "value", "key", "name", "face", "card value", "card rank"}
_COUNT_HEADS = {"count", "counts", "number", "n", "quantity", "qty", "left", "remaining", "copies"}
_LAYOUTS = "write a card and its count on each line, or the cards on one line and counts below"

_Entry = tuple[int, str, str]  # line, card, count


def _is_total(cell: str) -> bool:
    return cell.lower().rstrip(":") in ("total", "sum")


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?[\d.,' ]*\d([eE]\+\d+)?", cell))


def check_is_title(above: NumberedRow, counts: Sequence[str], unit: str = "line") -> None:
    """Refuse a row that has a heading for each count below it, none of which can be read."""
    line, headings = above[0], [cell for cell in above[1] if cell]
    if len(headings) == len([cell for cell in counts if cell]) and not headings[0].startswith("#"):
        raise InputError(
            f"{unit} {line}: no card is named by {quoted(', '.join(headings))}; "
            "head the columns 0 to 9, or A to K"
        )


def shoe_from_rows(rows: Sequence[NumberedRow], game: Game, unit: str = "line") -> Shoe:
    """Read one shoe from a table. An error names its row as `unit` and a number."""
    entries = _entries(_without_empty_columns(rows), game, unit)
    cards = cards_among([heading for _, heading, _ in entries])
    names, counts = list[str](), list[int]()
    for at, (line, heading, typed) in enumerate(entries):
        card = cards.get(at, heading)
        with located(f"{unit} {line}"):
            is_total = _is_total(card)
            if not is_total:
                kinds_named([*names, card])
            with located(f"the count of {card}"):
                count = parse_whole(typed)
            if not is_total:
                names.append(card)
                counts.append(count)
            elif count != sum(counts):
                raise InputError(
                    f"the total is {count}, but the counts add to {sum(counts)}; mend one of them"
                )
    if not names:
        raise InputError(f"no counts were found; {_LAYOUTS}")
    return Shoe.from_counts(zip(names, counts, strict=True))


def _uncommented(row: list[str]) -> list[str]:
    """No cells for a comment or a Markdown fence, unless it heads the counts, as NumPy's does."""
    if not row or not row[0].startswith(("#", "```")):
        return row
    cells = row[1:] if row[0] == "#" else [row[0].lstrip("# "), *row[1:]]
    return cells if len(set(cards_among(cells).values())) >= 10 else []


def _without_empty_columns(rows: Sequence[NumberedRow]) -> list[NumberedRow]:
    rows = [(line, cells) for line, row in rows if (cells := _uncommented(row))]
    used = sorted({column for _, row in rows for column, cell in enumerate(row) if cell})
    if len(used) > 200:
        raise InputError(f"{len(used)} columns are too many for a shoe; {_LAYOUTS}")
    return [(line, [row[at] if at < len(row) else "" for at in used]) for line, row in rows]


def _entries(rows: list[NumberedRow], game: Game, unit: str) -> list[_Entry]:
    """Recognise the table's layout, and list each card with its count."""
    for at, (_, row) in enumerate(rows):
        heads = [cell.lower() for cell in row]
        if sum(head in SUIT_SPELLINGS for head in heads) > 1:
            return _grid(row, [*_with_counts(rows[:at]), *rows[at + 1 :]])
        if _CARD_HEADS & set(heads) and _COUNT_HEADS & set(heads):
            return _under_heads(heads, [*_with_counts(rows[:at]), *rows[at + 1 :]])

    # Titles and headings hold neither cards nor numbers.
    title = None
    while rows and not (cards_among(rows[0][1]) or any(map(_is_number, rows[0][1]))):
        title, *rows = rows
    rows = _without_empty_columns(rows)
    if not rows:
        raise InputError(f"no counts were found; {_LAYOUTS}")
    width = len(rows[0][1])
    if width == 1 or (len(rows) == 1 and width > 2):
        if title and width > 1:
            check_is_title(title, rows[0][1], unit)
        return _unlabelled(rows, game)
    if len(rows) == 2 and (width > 2 or not _is_number(rows[0][1][1])):
        return _side_by_side(rows[0], rows[1], unit)
    if width > 2 and len(cards_among(rows[0][1])) > 2:
        raise InputError(
            f"{unit} {rows[2][0]}: a shoe has one row of counts; keep one, or give the file to "
            "'exact scan', which values a shoe on each row"
        )
    if width > 2:
        line, row = next((line, row) for line, row in rows if row[-1])
        raise InputError(f"{unit} {line}: cannot tell what {quoted(row[-1])} is for; {_LAYOUTS}")
    return [(line, card, count) for line, (card, count) in rows]


def _with_counts(above_headings: list[NumberedRow]) -> list[NumberedRow]:
    """The rows that count a card, and are no title. Sorting a sheet moves its headings down."""
    return [
        (line, row)
        for line, row in above_headings
        if names_cards(row[0]) and any(map(is_count, row[1:]))
    ]


def _unlabelled(rows: list[NumberedRow], game: Game) -> list[_Entry]:
    """Ten counts, in one row or one column."""
    cells = [(line, cell) for line, row in rows for cell in row]
    if len(cells) != 10:
        raise InputError(f"found {counted(len(cells), 'cell')}, not ten counts; {_LAYOUTS}")
    if all(_is_number(cell) for _, cell in cells):  # if not, the cell is refused with its line
        typed_shoe([cell for _, cell in cells], game)
    return [(line, str(value), cell) for value, (line, cell) in enumerate(cells)]


def _side_by_side(above: NumberedRow, below: NumberedRow, unit: str) -> list[_Entry]:
    """Cards on one line and counts on the next, as a file for `scan` has them."""
    (line, headings), (count_line, counts) = above, below
    cards = cards_among(headings)
    is_labelled = 0 not in cards and not _is_number(counts[0])
    kept = [at for at in range(1 if is_labelled else 0, len(headings)) if headings[at]]
    totals = [at for at in kept if _is_total(headings[at])]
    columns = [at for at in kept if at not in totals]
    with located(f"{unit} {line}"):
        CardColumns.of([headings[at] for at in columns], [[counts[at]] for at in columns])
    for at in range(len(headings)):
        if not headings[at] and _is_number(counts[at]):
            raise InputError(
                f"{unit} {count_line}: the count {quoted(counts[at])} has no heading; "
                "head it with its card"
            )
    warn_of_unread({headings[at]: [counts[at]] for at in columns if at not in cards})
    return [(count_line, headings[at], counts[at]) for at in (*cards, *totals)]


def _under_heads(heads: list[str], rows: list[NumberedRow]) -> list[_Entry]:
    """Read a column of cards and a column of counts, under headings that say so."""

    def column(names: set[str]) -> int:
        found = [at for at, head in enumerate(heads) if head in names]
        if len(found) > 1:
            raise InputError(
                f"the columns {' and '.join(heads[at] for at in found)} mean the same; keep one"
            )
        return found[0]

    # Beside a card's name, its value is only a remark.
    card = column((_CARD_HEADS - {"value", "card value", "name"}) & set(heads) or _CARD_HEADS)
    count = column(_COUNT_HEADS)
    rows = [(line, row) for line, row in rows if [cell.lower() for cell in row] != heads]
    for line, row in rows:
        # A comma inside a count, as in 1,024, spills into a column with no heading.
        if count + 1 < len(heads) and not heads[count + 1] and row[count + 1].isdigit():
            raise InputError(
                f"line {line}: a comma seems to split the count in two; write 1024, not 1,024"
            )
    # As "card 2" and pandas' "card.1" do, where a long list is folded into two.
    for head in heads:
        if head != heads[card] and head.rstrip("0123456789._ ") == heads[card]:
            raise InputError(
                f"there may be more cards under {quoted(head)}; list all in one column"
            )
    unread = [at for at, head in enumerate(heads) if at != count and head not in _CARD_HEADS]
    warn_of_unread({heads[at]: [row[at] for _, row in rows] for at in unread})
    if "suit" in heads:
        suit = heads.index("suit")
        return [(line, f"{row[card]} {row[suit]}".strip(), row[count]) for line, row in rows]
    return [(line, row[card], row[count]) for line, row in rows]


def _grid(heads: list[str], rows: list[NumberedRow]) -> list[_Entry]:
    """A row for each rank and a column for each suit."""
    suits = [at for at, head in enumerate(heads) if head.lower() in SUIT_SPELLINGS]
    headed = [at for at, head in enumerate(heads) if head.lower() in ("rank", "card")]
    rank = headed[0] if headed else suits[0] - 1
    if rank < 0:
        raise InputError("no column names the ranks; put them first, or head their column rank")
    unread = {
        head: [row[at] for _, row in rows]
        for at, head in enumerate(heads)
        if at != rank
        and at not in suits
        and not _is_total(head)
        and head.lower() not in _CARD_HEADS
    }
    for head, cells in unread.items():
        if len(suits) < len(SUITS) and any(map(is_count, cells)):
            raise InputError(
                f"there may be cards under {quoted(head)}, which names no suit; "
                "head the columns S, H, D and C"
            )
    warn_of_unread(unread)
    ranks = cards_among([row[rank] for _, row in rows])
    return [
        (line, f"{ranks.get(number, row[rank])} {heads[at]}", row[at])
        for number, (line, row) in enumerate(rows)
        for at in suits
    ]
