"""What the ledger says of a table's rows, and of how they were read."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs.hands import Hands
from exact.logs.layout import Layout
from exact.logs.layout_values import Order, RowKind
from exact.logs.ledger import MAX_EXAMPLES, Entries, FirstHand
from exact.logs.read.decoding import Decoded
from exact.logs.read.naming import columns_read, fields_read
from exact.logs.sources.nested import numbers_records
from exact.logs.sources.records import Records


def cannot_read(cell: str, role: str) -> str:
    problem = f"cannot read {quoted(cell)} as {role}"
    if role in ("winner", "side"):
        return f"{problem}; if it names an outcome, give --code, or list it under `codes`"
    remedy = "write cards like 5H or King of Hearts, or name their notation under `cards`"
    return f"{problem}; {remedy}" if "card" in role else problem


def _trouble(records: Records, decoded: Decoded, place: int, layout: Layout) -> str:
    role = next((role for role, bad in decoded.bad.items() if bad[place]), "result")
    if cell := records.cells(layout.columns.get(role, ()))[place]:
        return cannot_read(cell, role)
    return f"{quoted(records.texts(np.array([place]))[0], 100)} has no {role}"


def of_damaged(records: Records, is_damaged: Array, decoded: Decoded, layout: Layout) -> Entries:
    """Records that give part of a hand, but cannot be read as one."""
    firsts = np.flatnonzero(is_damaged)[:MAX_EXAMPLES].tolist()
    return Entries(
        unreadable=int(is_damaged.sum()),
        unreadable_rows=records.rows_in(is_damaged),
        troubles=[
            (int(records.lines[it]), _trouble(records, decoded, it, layout)) for it in firsts
        ],
    )


def of_used(records: Records, layout: Layout, first_understood: str) -> Entries:
    """Records that were read, and the cells in them that were not."""
    read = fields_read(layout)
    unread = (it for it in records.fields if it.name not in read and not numbers_records(it.name))
    first_text = records.texts(np.array([0]))[0][:300]
    return Entries(
        used=records.rows_in(np.ones(len(records), bool)),
        unused_cells=Counter({f"column {quoted(cells.name)}": cells.count() for cells in unread}),
        first_hand=FirstHand(int(records.lines[0]), first_text, first_understood),
    )


def first_described(hands: Hands) -> str:
    wagers = "".join(each.described(0) for each in hands.wagers)
    times = "" if hands.counts is None else f", {hands.counts[0]:,} times"
    return hands.described(0) + wagers + times


def columns_described(layout: Layout, fields: Sequence[str]) -> str:
    """Each role with its field, in the table's order."""
    places = {name: place for place, name in enumerate(fields)}
    read = sorted(columns_read(layout), key=lambda pair: places.get(pair[1], len(places)))
    return ", ".join(role if name == role else f"{role} = {quoted(name)}" for role, name in read)


def notes_on(layout: Layout) -> list[str]:
    """What else a user should check in the layout."""
    notes = {
        f"cards are written {layout.cards!r}": layout.cards,
        f"0 as a third card is {layout.zero}": layout.zero,
        "the newest hand comes first": layout.order is Order.NEWEST_FIRST,
        "rows with one coup are parts of a hand": layout.row is RowKind.PART,
        "amounts have a decimal comma": layout.decimal == ",",
        f"the stake is {layout.stake}": layout.stake and not layout.has("stake"),
        f"hands that are also in {quoted(layout.joins)} count once": layout.joins is not None,
    }
    return [note for note, applies in notes.items() if applies]
