"""Python objects as the JSON data nearest to them, and that data as the text of a cell."""

import dataclasses
import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import chain, islice
from typing import Any

MAX_DEPTH = 12
_ITEMS_WATCHED = 20  # so many hands are never all alike


def plain(value: Any) -> Any:
    """One level deep: a dict, a list, or a scalar."""
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, str | int | float | dict):
        return value
    if hasattr(value, "_asdict"):
        return value._asdict()
    if isinstance(value, list | tuple):
        return list(value)
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Fraction | Decimal):
        return str(value)
    return value.tolist() if hasattr(value, "tolist") else getattr(value, "__dict__", str(value))


def wholly_plain(value: Any, depth: int = 0) -> Any:
    value = plain(value)
    if depth > MAX_DEPTH and isinstance(value, list | dict):
        return "?"
    if isinstance(value, dict):
        return {str(key): wholly_plain(entry, depth + 1) for key, entry in value.items()}
    return [wholly_plain(item, depth + 1) for item in value] if isinstance(value, list) else value


def cell_text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        return json.dumps(wholly_plain(value), ensure_ascii=False, default=str)
    return "?" if isinstance(value, int) and value.bit_length() > 1000 else str(value)


def _as_yielded(items: Iterator[Any]) -> Iterator[Any]:
    """A generator may change one dict or list, and yield it again. Then each item is copied.

    Copying is slow, so the first items show whether it is needed.
    """
    firsts = [(item, wholly_plain(item)) for item in islice(items, _ITEMS_WATCHED)]
    if all(wholly_plain(item) == copy for item, copy in firsts):
        return chain((item for item, _ in firsts), items)
    return chain((copy for _, copy in firsts), map(wholly_plain, items))


def records_of(hands: Any) -> Any:
    """The rows of a polars or pandas frame as dicts; any other hands as they were yielded."""
    if hasattr(hands, "iter_rows"):
        return hands.iter_rows(named=True)
    if hasattr(hands, "itertuples"):
        if any(hands.index.names):  # as after set_index("hand") or a groupby
            hands = hands.reset_index(allow_duplicates=True)
        rows = hands.itertuples(index=False, name=None)
        return (dict(zip(hands.columns, row, strict=True)) for row in rows)
    return _as_yielded(iter(hands))
