"""Several rows or lines into one record a hand. A field given twice keeps its last value."""

from dataclasses import replace

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs import roles
from exact.logs.cells.lookup import lookup_of
from exact.logs.cells.results import read_winner
from exact.logs.layout import Layout
from exact.logs.layout_values import Form, RowKind
from exact.logs.read.order import Runs
from exact.logs.sources.printed import ENDS, STARTS
from exact.logs.sources.records import Records
from exact.logs.words import BANKER, PLAYER
from exact.rules.coups import SIDES

_HAND, _ROW = "\0hand", "\0row"
_MARKS = ("run", "shoe")
_LINES_TRIED = 50  # for the length of the first hand; any number gives the same result


def is_folded(layout: Layout) -> bool:
    return layout.row is RowKind.PART or (layout.form is Form.PRINTED and layout.pattern is None)


def folded_roles(layout: Layout) -> list[str]:
    """The roles that folding works out. Their fields are named after them."""
    has_cards = layout.has_any(*roles.ADDED_CARD_ROLES, "card", "cards")
    return [*roles.HAND_ROLES * has_cards, *roles.TOTAL_ROLES * layout.has("total")]


def _numbered_by_repeats(masks: list[int], added: int, winner: int) -> list[int]:
    """Each line's hand. A mask has a bit for each role that its line gives."""
    hands, hand, held = [], 0, 0
    for mask in masks:
        repeats_a_role = mask & held & ~added
        adds_a_card, has_added_cards, has_winner = mask & added, held & added, held & winner
        if repeats_a_role or (adds_a_card and has_added_cards and has_winner):
            hand, held = hand + 1, 0
        held |= mask
        hands.append(hand)
    return hands


def _hands_by_repeats(given: dict[str, Array], size: int) -> Array:
    """A hand ends when a line gives a role that it has, or deals a card after its winner."""
    bits = {role: 1 << place for place, role in enumerate(given)}
    masks = sum((is_given * bits[role] for role, is_given in given.items()), np.zeros(size, int))
    added, winner = sum(bits.get(role, 0) for role in roles.ADDED_CARD_ROLES), bits.get("winner", 0)
    first_hands = _numbered_by_repeats(masks[:_LINES_TRIED].tolist(), added, winner)
    lines_a_hand = first_hands.count(0)
    if first_hands[-1] and (masks[lines_a_hand:] == masks[:-lines_a_hand]).all():
        return np.arange(size) // lines_a_hand  # every hand is like the first
    return np.array(_numbered_by_repeats(masks.tolist(), added, winner))


class Folder:
    """Takes a table's parts in order. The last hand of each waits for the next."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._held: Records | None = None
        self._carried: dict[str, str | None] = {}  # the last side, shoe and run that were named
        self._side = lookup_of(lambda cell: read_winner(cell, layout.outcome_of_code))

    def _cells(self, records: Records, role: str) -> pl.Series:
        return records.cells(self.layout.columns.get(role, ()))

    def _filled_down(self, records: Records, role: str) -> pl.Series:
        before = pl.Series("cells", [self._carried.get(role)], pl.String)
        cells = pl.concat([before, self._cells(records, role)]).forward_fill()
        self._carried[role] = cells[-1]
        return cells[1:]

    def _prepared(self, records: Records) -> Records:
        """With each row's shoe, and with its cards and total under the name of their side."""
        fields = {
            str(self.layout.columns[role][0]): self._filled_down(records, role)
            for role in _MARKS
            if self.layout.has(role)
        }
        sides = self._side(self._filled_down(records, "side"))[0]
        for name, side in zip(SIDES, (PLAYER, BANKER), strict=True):
            for role in roles.SIDED_ROLES:
                own = f"{name}_{role}"
                if self.layout.has_any(own, role):
                    stated, sided = self._cells(records, own), self._cells(records, role)
                    fields[own] = sided.zip_with(
                        sided.is_not_null() & pl.Series(sides == side), stated
                    )
        return replace(records, fields=records.fields.with_columns(**fields))

    def _after_held(self, records: Records) -> Records:
        if (held := self._held) is None:
            return records
        earlier = held.texts(np.arange(len(held)))

        def texts(places: Array) -> pl.Series:
            later = records.texts(places[places >= len(held)] - len(held))
            return pl.concat(
                [earlier.gather(places[places < len(held)]).alias(""), later.alias("")]
            )

        fields = pl.concat([held.fields, records.fields], how="diagonal")
        return replace(
            records, lines=np.append(held.lines, records.lines), fields=fields, texts=texts
        )

    def given(self, records: Records) -> dict[str, Array]:
        """The rows of prepared records that give each role of a hand."""
        sided = [f"{side}_{role}" for side in SIDES for role in roles.SIDED_ROLES]
        names = {role: self.layout.columns[role] for role in self.layout.columns}
        names |= {role: (role,) for role in sided if role in records.fields}
        return {
            role: records.cells(columns).is_not_null().to_numpy()
            for role, columns in names.items()
            if role not in (*_MARKS, "side", *roles.SIDED_ROLES)
        }

    def _hand_numbers(self, records: Records, given: dict[str, Array]) -> Array:
        if self.layout.row is RowKind.PART:
            keys = [self._cells(records, role) for role in (*_MARKS, "coup")]
            hands: Array = np.sum([Runs()(cells) for cells in keys], axis=0)
            return hands
        if self.layout.starts is not None or self.layout.ends:
            is_first = (
                records.column(STARTS).is_not_null() | records.column(ENDS).shift().is_not_null()
            )
            return np.cumsum(is_first.to_numpy())
        return _hands_by_repeats(given, len(records))

    def fold(self, records: Records) -> Records:
        """A record for each hand that is complete."""
        if len(records):
            records = self._prepared(records)
        records = self._after_held(records)
        if not len(records):
            return records
        given = self.given(records)
        hands = self._hand_numbers(records, given)
        whole = len(records) if records.is_last else int(np.searchsorted(hands, hands[-1]))
        self._held = records.take(np.arange(whole, len(records)))
        has_result = np.zeros(len(records), bool)
        for role in given.keys() & roles.RESULT_ROLES:
            has_result |= given[role]
        return _folded(
            records.take(np.arange(whole)), hands[:whole], has_result[:whole], self.layout
        )


def _cards_of(side: str, fields: pl.DataFrame) -> pl.Expr:
    """The hand as it was last given whole, and each card added since."""
    whole, added = (
        pl.col(name) if name in fields else pl.when(pl.col(_ROW) < 0).then(pl.lit(""))
        for name in (f"{side}_cards", f"{side}_card")
    )
    since = pl.col(_ROW).filter(whole.is_not_null()).max().fill_null(0)
    later = added.filter(pl.col(_ROW) >= since).str.join(", ")
    hand = pl.concat_str(whole.drop_nulls().last(), later, separator=" ", ignore_nulls=True)
    return hand.str.strip_chars().replace("", None).alias(f"{side}_cards")


def _folded(records: Records, hands: Array, has_result: Array, layout: Layout) -> Records:
    if not len(records):
        return records
    rows = np.arange(len(records))
    starts = np.flatnonzero(np.diff(hands, prepend=hands[0] - 1))
    ends = np.append(starts[1:], len(records))

    def last(is_wanted: Array) -> Array:
        """Each hand's last such row, or else its first row."""
        return np.maximum(np.maximum.reduceat(np.where(is_wanted, rows, 0), starts), starts)

    # A shoe that is named after a hand's result is the next hand's.
    dealt, marks = last(has_result), [layout.columns[it][0] for it in _MARKS if layout.has(it)]
    fields = {
        cells.name: cells.gather(
            dealt if cells.name in marks else last(cells.is_not_null().to_numpy())
        )
        for cells in records.fields
        if cells.name not in (STARTS, ENDS, *roles.ADDED_CARD_ROLES)
    }
    if layout.has_any(*roles.ADDED_CARD_ROLES, "card"):
        frame = records.fields.with_columns(pl.Series(_HAND, hands), pl.Series(_ROW, rows))
        cards = frame.group_by(_HAND, maintain_order=True).agg(_cards_of(it, frame) for it in SIDES)
        fields |= {role: cards[role] for role in roles.HAND_ROLES}

    def texts(places: Array) -> pl.Series:
        spans = (np.arange(starts[place], ends[place])[:20] for place in places)
        return pl.Series([" ⏎ ".join(records.texts(span)) for span in spans], dtype=pl.String)

    return replace(
        records,
        lines=records.lines[starts],
        fields=pl.DataFrame(fields),
        texts=texts,
        spans=ends - starts,
        dealt_at=records.lines[dealt],
    )
