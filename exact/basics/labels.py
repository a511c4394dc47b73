"""Labelled values, as users give them: "A=4,K=4", a dict, a Counter, a Series or a frame."""

import re
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

from exact.basics.errors import InputError, quoted

Pairs = str | Mapping[Any, Any] | Iterable[Any]

# A pair ends only where the next one's label begins, so that 45,860 stays whole.
_BEFORE_A_LABEL = re.compile(r"[\s,;]+(?=[^\s,;=:]+\s*[=:])")
# A heading may hold spaces and colons of its own.
_BEFORE_A_LABEL_OF_TEXT = re.compile(r"[,;](?=\s*\w+=)")
_PAIR = re.compile(r"([^=:]+)[=:](.*\S.*)", re.DOTALL)


def has_own_index(data: Any) -> bool:
    """Whether a pandas object's index says more than the number of each row."""
    index: Any = getattr(data, "index", None)
    if not hasattr(index, "names"):
        return False
    return any(index.names) or list(index) != list(range(len(index)))


def columns_of(data: Any) -> dict[Any, Any] | None:
    """The columns of a pandas or polars frame, or of a structured array. None for other data."""
    if hasattr(data, "get_columns"):
        return {column.name: column for column in data.get_columns()}
    if names := getattr(getattr(data, "dtype", None), "names", None):
        return {name: data[name] for name in names}
    if not hasattr(data, "itertuples"):
        return None
    if len(set(data.columns)) < len(data.columns):
        raise InputError("two columns of the frame have the same label; rename or drop one")
    return dict(data.items())


def is_unlabelled(columns: Iterable[Any]) -> bool:
    """Whether these are just the numbers that pandas or polars gives to unnamed columns."""
    return all(label in (at, f"column_{at}") for at, label in enumerate(columns))


def labelled(data: Any) -> list[tuple[Any, Any]] | None:
    """Each label with its value, or None where the data has no labels.

    A frame is one labelled row, or else a column of labels and a column of values.
    """
    if isinstance(data, Mapping):
        return list(data.items())
    if (columns := columns_of(data)) is None:
        return list(data.items()) if has_own_index(data) else None
    cells = [list(column) for column in columns.values()]
    are_numbers = [all(isinstance(cell, Number) for cell in column) for column in cells]
    if len(cells) == 2 and (len(data) > 1 or not all(are_numbers)):
        values_first = are_numbers == [True, False] or next(iter(columns)) == "count"
        return list(zip(*(cells[::-1] if values_first else cells), strict=True))
    if len(cells) == 1 and has_own_index(data):
        return list(zip(data.index, cells[0], strict=True))
    if len(data) == 1:
        return [(label, column[0]) for label, column in zip(columns, cells, strict=True)]
    return None


def parse_pairs(typed: Pairs, example: str, *, of_text: bool = False) -> list[tuple[Any, Any]]:
    """Read "8=2,9=2", "8:2; 9:2", a list of such texts or of pairs, or any labelled data."""
    if (pairs := labelled(typed)) is not None:
        return pairs
    pairs = []
    items = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    for item in items:
        if isinstance(item, tuple | list) and len(item) == 2:
            pairs.append((item[0], item[1]))
            continue
        text = str(item) if of_text else str(item).strip("[]{}(),; \n")
        for entry in (_BEFORE_A_LABEL_OF_TEXT if of_text else _BEFORE_A_LABEL).split(text):
            if not (pair := _PAIR.fullmatch(entry)):
                raise InputError(f"{quoted(entry)} is not a pair; write it like {example}")
            pairs.append((pair[1].strip().strip("\"'"), pair[2].strip()))
    return pairs
