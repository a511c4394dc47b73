"""Nested data as tables: every list of records is one, and each field is named by its path."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.logs.cards import RANK_KEYS
from exact.logs.fields import Fields, FieldTable, Source
from exact.logs.headings import CARD_ROLES, COUNT_ROLES, HAND_ROLES, roles_of, side_of
from exact.logs.ledger import Ledger
from exact.logs.options import ReadingOptions
from exact.logs.sources.plain_data import MAX_DEPTH, cell_text, plain
from exact.logs.spellings import read_winner
from exact.reading.rows import MAX_COLUMNS

Row = dict[str, str | None]

RECORDS_A_PART = 20_000
MAX_TABLES = 200
_MOST_CARDS = 6
_MOST_NUMBERED_TABLES = 20  # more, and table_1, table_2 … are parts of one
_MOST_ROWS_OF_A_SUMMARY = 300
_SIDE_KEYS = ("side", "to", "hand", "name", "role", "owner", "position", "seat", "who", "type")
_TUPLE_FIELDS = (*HAND_ROLES, "winner")


def _is_a_card(value: Any) -> bool:
    if not isinstance(value, dict):
        return isinstance(value, list) and len(value) == 2 and _are_scalars(value)
    keys = {str(key).lower() for key in value}
    return bool(keys & {"suit", "rank", "face"}) or (len(keys) < 3 and keys <= {*RANK_KEYS, "s"})


def _are_scalars(values: Iterable[Any]) -> bool:
    return not any(isinstance(plain(value), dict | list) for value in values)


def _by_side(items: Sequence[Any]) -> dict[str, Any] | None:
    """A hand's two halves, or its cards, where each says whose it is."""
    if not (1 < len(items) <= _MOST_CARDS and all(isinstance(item, dict) for item in items)):
        return None
    for key in _SIDE_KEYS:
        sides = [side_of(str(item.get(key, ""))[:30]) for item in items]
        if set(sides) != {"player", "banker"}:
            continue
        if all(_is_a_card(item) or "card" in item for item in items):
            pairs = list(zip(sides, items, strict=True))
            return {f"{side} cards": [it for own, it in pairs if own == side] for side in {*sides}}
        if len(items) == 2 and any("cards" in item or "total" in item for item in items):
            return {
                str(side): {k: v for k, v in item.items() if k != key}
                for side, item in zip(sides, items, strict=True)
            }
    return None


def _from_columns(record: dict[str, Any]) -> list[dict[str, Any]] | None:
    """Records from a table saved column by column: as lists, by row number, or as pandas splits."""
    if isinstance(record.get("columns"), list) and isinstance(
        rows := record.get("data", record.get("rows")), list
    ):
        headings = list(map(str, record["columns"]))
        return [
            dict(zip(headings, it, strict=False)) if isinstance(it, list) else it for it in rows
        ]
    columns = {
        key: list(cells.values()) if isinstance(cells, dict) else cells
        for key, cells in record.items()
        if isinstance(cells, list) or (isinstance(cells, dict) and "0" in cells and "1" in cells)
    }
    lengths = set(map(len, columns.values()))
    if (
        len(columns) < 2
        or len(lengths) > 1
        or lengths.pop() <= 3
        or len({*map(_stem, columns)}) < 2
    ):
        return None
    if any(isinstance(cells[0], dict) and not _is_a_card(cells[0]) for cells in columns.values()):
        return None
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


@lru_cache(maxsize=10_000)
def _stem(key: object) -> str:
    """ "shoe" of "shoe_12"."""
    return re.sub(r"[\W_]*\d+$", "", str(key))


@lru_cache(maxsize=10_000)
def _is_lent(name: str) -> bool:
    """A shoe's tallies are not those of each hand in it."""
    roles = roles_of(name).keys()
    return not roles & {*COUNT_ROLES, "count"} or bool(roles & {*CARD_ROLES})


@dataclass
class _Gathered:
    table: FieldTable
    rows: list[Row] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    lists: list[int] = field(default_factory=list)
    names: dict[str, None] = field(default_factory=dict)


class Records:
    """Gathers records into their tables, until they are taken as parts."""

    def __init__(self, file: str, kind: str, ledger: Ledger, options: ReadingOptions) -> None:
        self._file, self._kind, self._ledger, self._options = file, kind, ledger, options
        self._tables: dict[str, _Gathered] = {}
        self._lists = 0
        self.root = self._gathered("", None).table

    def _gathered(self, path: str, parent: FieldTable | None) -> _Gathered:
        if path not in self._tables and len(self._tables) >= MAX_TABLES:
            path = "yet other lists"
        if path not in self._tables:
            title = f"list {quoted(path)}" if path else ""
            kind = f"{self._kind}, {title}" if title else self._kind
            account = self._ledger.open(self._file, kind, path, title)
            self._tables[path] = _Gathered(
                FieldTable(account, "field", has_events=True, parent=parent)
            )
        return self._tables[path]

    def scratch(self) -> "Records":
        """Another that enters nothing in the ledger."""
        return Records(self._file, self._kind, Ledger(), self._options)

    def add(self, record: Any, line: int, is_document: bool = False) -> None:
        """A document's own fields describe the run, and are not lent to the records in it."""
        if is_document and isinstance(record, list):
            self._add_list(record, "", None, {}, line)
        else:
            self._add(record, "", None, {}, line, 0, lends=not is_document)

    def _add_list(
        self,
        items: list[Any],
        path: str,
        parent: FieldTable | None,
        lent: Row,
        line: int,
        depth: int = 0,
    ) -> None:
        self._lists += 1
        number, first = self._lists, plain(items[0]) if items else None
        if isinstance(first, list) and len(items) > 1 and self._are_headings(first):
            items = [
                dict(zip(first, it, strict=False)) if isinstance(it, list) else it
                for it in items[1:]
            ]
        for item in items:
            self._add(item, path, parent, lent, line, depth, number)

    def _are_headings(self, cells: list[Any]) -> bool:
        texts = [cell for cell in cells if isinstance(cell, str)]
        named = [
            it for it in texts if roles_of(it) and read_winner(it, self._options.codes) is None
        ]
        return len(texts) == len(cells) and len(named) > 1

    def _add(
        self,
        record: Any,
        path: str,
        parent: FieldTable | None,
        lent: Row,
        line: int,
        depth: int,
        number: int = 0,
        lends: bool = True,
    ) -> None:
        record = plain(record)
        line = getattr(record, "line", line)
        if isinstance(record, list) and depth < MAX_DEPTH and _is_a_list_of_records(record):
            self._add_list(record, path, parent, lent, line, depth + 1)
            return
        gathered = self._gathered(path, parent)
        if not isinstance(record, dict):
            record = self._named(record, gathered.table)
        row, lists = dict(lent), list[tuple[str, list[Any], Row]]()
        self._flatten(record, "", row, lists, depth)
        gathered.rows.append(row)
        gathered.lines.append(line)
        gathered.lists.append(number)
        if lists:
            own = {name: cell for name, cell in row.items() if _is_lent(name)} if lends else {}
        for name, items, more in lists:
            inner = f"{path}.{name}".strip(".") or "rows"
            self._add_list(
                items, inner, gathered.table if lends else None, own | more, line, depth + 1
            )

    def _named(self, value: Any, table: FieldTable) -> dict[str, Any]:
        """A bare value is a winner, or several; two hands are Player's and Banker's."""
        if not isinstance(value, list) or all(
            item is None
            or read_winner(cell_text(plain(item)) or "", self._options.codes) is not None
            for item in value[:10]
        ):
            return {"winner": value}
        first = plain(value[0])
        is_a_hand = isinstance(first, list) or (
            isinstance(first, str) and re.search(r"\w[ ,]+\w", first)
        )
        if is_a_hand and len(value) in (2, 3):
            return dict(zip(_TUPLE_FIELDS, value, strict=False))
        if len(value) > 40:
            return {"winner": value}
        named = {f"item {at}": item for at, item in enumerate(value, 1)}
        table.unheaded.update(named)
        return named

    def _flatten(
        self,
        record: dict[str, Any],
        prefix: str,
        row: Row,
        lists: list[tuple[str, list[Any], Row]],
        depth: int,
    ) -> None:
        nested = {}
        for key, value in record.items():
            if type(value) is str:
                row[f"{prefix}{key}"] = value
            elif isinstance(value := plain(value), dict | list):
                nested[key] = value
            else:
                row[f"{prefix}{key}"] = cell_text(value)
        if not nested:
            return
        if rows := _from_columns(nested):
            lists.append((prefix.rstrip("."), rows, {}))
            return
        for stem, numbered in _numbered(nested).items():
            for key in numbered:
                value = nested.pop(key)
                items = value if isinstance(value, list) and not _are_scalars(value) else [value]
                if str(key) not in self._options.ignoring:
                    lists.append((f"{prefix}{stem}".rstrip("."), items, {stem or "key": str(key)}))
        for key, value in nested.items():
            name = f"{prefix}{key}"
            if isinstance(value, list):
                value = [plain(item) for item in value]
                if halves := _by_side(value):
                    self._flatten(halves, prefix, row, lists, depth + 1)
                    continue
            if depth >= MAX_DEPTH or _is_a_cell(value):
                row[name] = cell_text(value) if value else None
            elif isinstance(value, dict):
                self._flatten(value, f"{name}.", row, lists, depth + 1)
            else:
                lists.append((name, value, {}))

    def take(self, source: Callable[[int], str] | None = None) -> list[Fields]:
        """What has been gathered since last time. `source` gives the text of a line."""
        parts = []
        for gathered in self._tables.values():
            rows, lines, table = gathered.rows, np.array(gathered.lines, np.int64), gathered.table
            if not rows:
                continue
            gathered.names |= dict.fromkeys(chain.from_iterable(rows))
            names = list(gathered.names)[:MAX_COLUMNS]
            if len(gathered.names) > MAX_COLUMNS:
                table.account.doubt(f"only the first {MAX_COLUMNS:,} fields were looked at")
            columns = {name: _column([row.get(name) for row in rows]) for name in names}
            if not table.account.input.rows and len(rows) <= _MOST_ROWS_OF_A_SUMMARY:
                table.as_summary = [names, *([row.get(it) or "" for it in names] for row in rows)]
            table.account.receive(len(rows))
            text = partial(_text_at, source, lines) if source and table is self.root else None
            parts.append(Fields(table, lines, columns, text, lists=np.array(gathered.lists)))
            gathered.rows, gathered.lines, gathered.lists = [], [], []
        return parts


def _text_at(source: Callable[[int], str], lines: Array, row: int) -> str:
    return source(lines[row])


def _column(cells: list[str | None]) -> pl.Series:
    try:
        return pl.Series("cells", cells, pl.String)
    except (TypeError, UnicodeError):  # JSON may hold half of a surrogate pair
        return _column([cell and cell.encode(errors="replace").decode() for cell in cells])


def _is_a_cell(value: dict[str, Any] | list[Any]) -> bool:
    """A card, a hand of cards, or a list of plain values such as a shoe's winners."""
    if isinstance(value, dict):
        return _is_a_card(value)
    return _are_scalars(value) or (len(value) <= _MOST_CARDS and all(map(_is_a_card, value)))


def _is_a_list_of_records(items: list[Any]) -> bool:
    """As a shoe is, in a list of shoes; unlike a hand written as a tuple."""
    inner = [plain(item) for item in items[:5]]
    if all(isinstance(item, dict) and not _is_a_card(item) for item in inner):
        return bool(inner)
    return len(inner) > 3 and all(isinstance(item, list) for item in inner)


def _numbered(nested: dict[str, Any]) -> dict[str, list[str]]:
    """Keys like shoe_1 and shoe_2, whose values are the parts of one list; by their stem."""
    by_stem: dict[str, list[str]] = defaultdict(list)
    for key, value in nested.items():
        if _stem(key) != str(key) and not roles_of(str(key)).keys() & {*CARD_ROLES}:
            by_stem[_stem(key)] += [] if _is_a_card(value) else [key]
    return {
        stem: keys
        for stem, keys in by_stem.items()
        if not stem
        or roles_of(stem).keys() & {"shoe", "coup"}
        or len(keys) > _MOST_NUMBERED_TABLES
        or all(isinstance(nested[key], list) and _are_scalars(nested[key]) for key in keys)
    }


def in_rounds(rounds: Iterator[Sequence[Fields]]) -> Source:
    return Source(next(rounds, ()), chain.from_iterable(rounds))


def object_source(records: Records, items: Iterable[Any]) -> Source:
    """For Python objects and nested frames, whose lines are their places in the sequence."""

    def rounds() -> Iterator[list[Fields]]:
        numbered = enumerate(items, 1)
        while part := list(islice(numbered, RECORDS_A_PART)):
            for number, item in part:
                records.add(item, number)
            yield records.take()

    return in_rounds(rounds())
