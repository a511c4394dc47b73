"""Nested data as flat records: JSON and Python objects.

A field's name is its dotted path. A list of records inside a record gives a row for each, with
the outer fields repeated. The field "#" numbers the outer records. A list of cards is one cell.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from math import ceil
from typing import Any

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.logs.sources.plain_data import MAX_DEPTH, cell_text, plain
from exact.logs.sources.records import Records
from exact.reading.files.rows import MAX_COLUMNS

LINE = "\0"  # the key under which an object may hold its line
NUMBER = "#"
MAX_TUPLE_LENGTH = 20  # a longer list of plain values is one cell, such as a shoe's winners
_ROWS_A_PART = 50_000
_OWNER = "\0owner"
_CARD_KEYS = {"rank", "face", "value", "points", "r", "v", "s", "code", "card", LINE}
_PLAIN_TYPES = {type(None), str, int, float, bool, list, dict}


def numbers_records(name: str) -> bool:
    """Whether a field is one that is added here, to number the records that hold a list."""
    return name.rpartition(".")[2] == NUMBER


def is_card(keys: Iterable[Any]) -> bool:
    names = {str(key).lower() for key in keys}
    return "suit" in names or (bool(names - {LINE}) and names <= _CARD_KEYS)


def keys_are_numbered(value: dict[Any, Any]) -> bool:
    """As in {"shoe_1": ..., "shoe_2": ...}, which is a list in all but name."""
    keys = [str(key) for key in value if key != LINE]
    stems = {re.sub(r"\d+$", "#", key) for key in keys}
    is_numbered = len(keys) > 1 and len(stems) == 1
    return is_numbered and not re.search("(?i)card|^[cpb]#", stems.pop())


def holds_records(value: Any) -> bool:
    """Whether a list's items, or the items of the lists in it, are records and not cards."""
    first = next((it for it in map(plain, value) if it not in (None, [])), None)
    if isinstance(first, list):
        return len(first) > 0 and isinstance(plain(first[0]), dict) and holds_records(first)
    return isinstance(first, dict) and not is_card(first)


def _made_plain(values: list[Any]) -> tuple[list[Any], set[type]]:
    """The values as JSON would hold them, and their types."""
    if not (types := set(map(type, values))) <= _PLAIN_TYPES:
        values = [dict(it) if isinstance(it, dict) else it for it in map(plain, values)]
        types = set(map(type, values))
    return values, types - {type(None)}


def _owners(lists: Sequence[Any]) -> Array:
    return np.repeat(np.arange(len(lists)), np.fromiter(map(len, lists), np.int64, len(lists)))


def _cells(values: list[Any], depth: int) -> pl.Series:
    """Values as text. A list has commas between its items, and an object is in braces."""
    values, types = _made_plain(values)
    if types == {list} and depth < MAX_DEPTH:
        lists = [value or () for value in values]
        items = pl.DataFrame({"at": _owners(lists), "text": _cells(list(chain(*lists)), depth + 1)})
        joined = items.group_by(pl.col("at").set_sorted()).agg(pl.col("text").str.join(", "))
        return pl.repeat(None, len(lists), dtype=pl.String, eager=True).scatter(*joined)
    if types == {dict} and depth < MAX_DEPTH:
        objects = [value or {} for value in values]
        keys = [key for key in _keys_of(objects) if key != LINE]
        entries = [f"{key}: " + _cells([it.get(key) for it in objects], depth + 1) for key in keys]
        inner = pl.concat_str(entries, separator=", ", ignore_nulls=True) if entries else None
        cells = pl.select(inner).to_series() if entries else pl.Series([""] * len(values))
        return "{" + cells.replace("", None) + "}"
    texts = values if types <= {str} else list(map(cell_text, values))
    try:
        return pl.Series(texts, dtype=pl.String).replace("", None)
    except UnicodeError:  # JSON can spell half a surrogate pair
        return _cells([it and it.encode(errors="replace").decode() for it in texts], depth)


def _keys_of(objects: Sequence[dict[Any, Any]]) -> list[Any]:
    keys = list(dict.fromkeys(chain.from_iterable(objects)))
    if len(keys) > MAX_COLUMNS:
        raise InputError(
            f"the records are past the limit of {MAX_COLUMNS:,} fields; put the hands in a list"
        )
    return keys


def _as_objects(items: list[Any]) -> list[dict[Any, Any]]:
    """A tuple's fields are its columns, and a lone value is column 1."""
    items, types = _made_plain(items)
    if types <= {dict} and None not in items:
        return items
    lists = [item for item in items if isinstance(item, list)]
    are_tuples = max(map(len, lists), default=0) <= MAX_TUPLE_LENGTH

    def as_object(item: Any) -> dict[Any, Any]:
        if isinstance(item, dict):
            return item
        if isinstance(item, list) and holds_records(item):
            return {"items": item}
        values = item if isinstance(item, list) and are_tuples else [item]
        return {f"column {at}": value for at, value in enumerate(values, 1)}

    return list(map(as_object, items))


def _fields(
    objects: list[dict[Any, Any]], path: str, depth: int
) -> Iterator[tuple[str, pl.Series | list[Any]]]:
    """Each field's name, with its cells or else with each object's list of records."""
    for key in _keys_of(objects):
        values, types = _made_plain([each.get(key) for each in objects])
        containers = (it for it in values if it and isinstance(it, list | dict))
        first = next(containers, None) if types & {list, dict} else None
        if isinstance(first, dict) and keys_are_numbered(first) and holds_records(first.values()):
            values = [numbered_values(it) if isinstance(it, dict) else it for it in values]
            first = numbered_values(first)
        if key == LINE:
            yield path + LINE, pl.Series(values, dtype=pl.Int64, strict=False)
        elif depth < MAX_DEPTH and isinstance(first, dict) and not is_card(first):
            inner = [it if isinstance(it, dict) else {} for it in values]
            yield from _fields(inner, f"{path}{key}.", depth + 1)
        elif depth < MAX_DEPTH and isinstance(first, list) and holds_records(first):
            yield f"{path}{key}", [it if isinstance(it, list) else () for it in values]
        else:
            yield f"{path}{key}", _cells(values, depth)


def numbered_values(numbered: dict[Any, Any]) -> list[Any]:
    return [value for key, value in numbered.items() if key != LINE]


def _rows(items: list[Any], path: str, depth: int, first_number: int = 1) -> pl.DataFrame:
    """A row for each item, or for each record inside it. `_OWNER` gives each row's item."""
    columns = {_OWNER: pl.Series(np.arange(len(items)))}
    inner = []
    for name, found in _fields(_as_objects(items), path, depth):
        if isinstance(found, pl.Series):
            columns[name] = found
        else:
            rows = _rows(list(chain.from_iterable(found)), f"{name}.", depth + 1)
            inner.append(rows.with_columns(pl.Series(_OWNER, _owners(found)[rows[_OWNER]])))
    if not inner:
        return pl.DataFrame(columns)
    columns[path + NUMBER] = (columns[_OWNER] + first_number).cast(pl.String)
    together = pl.concat(inner, how="diagonal")
    return pl.DataFrame(columns).join(together, _OWNER, "left", maintain_order="left_right")


def flat_records(fields: pl.DataFrame, lines: Array) -> Records:
    """Their text is "name: value, name: value"."""

    def texts(places: Array) -> pl.Series:
        entries = [
            f"{it.name}: " + it.gather(places) for it in fields if not numbers_records(it.name)
        ]
        if not entries:
            return pl.Series([""] * len(places))
        return pl.select(pl.concat_str(entries, separator=", ", ignore_nulls=True)).to_series()

    return Records(lines, fields, texts)


def records_of_items(items: list[Any], lines: Array, first_number: int = 1) -> Records:
    """A row's line is that of the innermost object that holds one, or else its item's."""
    rows = _rows(items, "", 0, first_number)
    own = [column for column in rows if column.name.endswith(LINE)]
    known = [
        *sorted(own, key=lambda it: it.name.count("."), reverse=True),
        pl.Series(lines[rows[_OWNER]]),
    ]
    fields = pl.DataFrame([it for it in rows if "\0" not in it.name])
    return flat_records(fields, pl.select(pl.coalesce(known)).to_series().to_numpy())


def item_parts(items: Iterable[Any], line: int | None = None) -> Iterator[Records]:
    """The items' lines are `line`, or else their numbers."""
    items, done = iter(items), 0
    first = list(islice(items, 20))
    rows_an_item = len(records_of_items(first, np.ones(len(first), int))) / max(len(first), 1)
    items, size = chain(first, items), ceil(_ROWS_A_PART / max(rows_an_item, 1))
    while (part := list(islice(items, size))) or not done:
        numbers = np.arange(done + 1, done + len(part) + 1)
        yield records_of_items(part, np.full(len(part), line) if line else numbers, done + 1)
        done += size
