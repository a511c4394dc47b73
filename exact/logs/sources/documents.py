"""The tables in a JSON document: its lists, and the ways in which pandas writes a frame."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from exact.basics.errors import quoted
from exact.logs.sources.nested import (
    LINE,
    MAX_TUPLE_LENGTH,
    holds_records,
    item_parts,
    keys_are_numbered,
    numbered_values,
)
from exact.logs.sources.plain_data import MAX_DEPTH
from exact.logs.sources.records import LogTable


def _as_list(value: Any) -> list[Any] | None:
    """A part of a document as the rows of a table, if it is one."""
    if isinstance(value, list):
        is_long = len(value) > MAX_TUPLE_LENGTH
        return value if is_long or any(isinstance(it, list | dict) for it in value) else None
    if not isinstance(value, dict):
        return None
    if keys_are_numbered(value):
        return numbered_values(value)
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = [row if isinstance(row, list) else [row] for row in value["data"]]
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in rows]
    columns = {key: _as_list(it) for key, it in value.items() if key != LINE}
    lists = [it for it in columns.values() if it and not holds_records(it)]
    are_all_lists, are_equally_long = len(lists) == len(columns), len({*map(len, lists)}) == 1
    if len(lists) > 1 and are_all_lists and are_equally_long:
        return [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)]
    return None


def _with_columns_together(value: dict[Any, Any], apart: Collection[str]) -> dict[Any, Any]:
    """Lists of one length, like "player_cards" and "banker_cards", are the columns of one table."""
    by_length: dict[int, dict[Any, Any]] = defaultdict(dict)
    for key, entry in value.items():
        if isinstance(entry, list) and entry and not holds_records(entry) and key not in apart:
            by_length[len(entry)][key] = entry
    for columns in by_length.values():
        if (
            len(columns) > 1
            and any(map(_as_list, columns.values()))
            and not keys_are_numbered(columns)
        ):
            rows = [
                dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
            ]
            value = {key: it for key, it in value.items() if key not in columns}
            value["+".join(columns)] = rows
    return value


def document_tables(document: Any, kind: str, named: Collection[str]) -> list[LogTable]:
    """A table for each list in a document, and last, one record with all its other values.

    A list that the layout has `named` as a table is one by itself.
    """
    apart = {name.rpartition(".")[2] for name in named}
    tables, others = [], {}

    def walk(value: Any, path: str, line: int, depth: int) -> None:
        line = value.get(LINE, line) if isinstance(value, dict) else line
        is_the_document = isinstance(value, list) and not path
        rows = value if is_the_document else _as_list(value)
        if rows:
            title = f"list {quoted(path)}" if path else ""
            described = f"{kind}, {title}" if title else kind
            tables.append(LogTable(described, item_parts(rows, line), path, title, has_events=True))
        elif isinstance(value, dict) and depth < MAX_DEPTH:
            for key, entry in _with_columns_together(value, apart).items():
                if key != LINE:
                    walk(entry, f"{path}.{key}" if path else key, line, depth + 1)
        else:
            others[path] = value

    walk(document, "", 1, 0)
    if others or not tables:
        tables.append(LogTable(kind, item_parts([others], 1), has_events=True))
    return tables
