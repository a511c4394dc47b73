"""JSON, JSON Lines and Python objects as grids: a column for each field, however nested."""

import dataclasses
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import chain, islice
from typing import Any

import polars as pl

from exact.core.errors import InputError
from exact.reading.grids import MAX_COLUMNS, SAMPLE_ROWS, Grid, frame_of
from exact.reading.streams import Stream
from exact.verification.logs.headings import HAND_ROLES, roles_of

NumberedRecord = tuple[int, Any]

_RECORDS_A_FRAME = 20_000
_MAX_DEPTH = 6
_TUPLE_FIELDS = (*HAND_ROLES, "winner")


class Broken(str):
    """A line that is not JSON."""

    __slots__ = ()


class _Located(dict[str, Any]):
    line = 1


def _plain(value: Any) -> Any:
    """An object as the JSON data nearest to it."""
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, str | int | float | dict):
        return value
    if hasattr(value, "_asdict"):
        return value._asdict()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, list | tuple):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else getattr(value, "__dict__", str(value))


def _text(value: Any, depth: int) -> str:
    value = _plain(value)
    if not isinstance(value, list | dict):
        return "" if value is None else str(value)
    if depth > _MAX_DEPTH:
        return "?"
    if isinstance(value, dict):
        return json.dumps({str(key): _text(entry, depth + 1) for key, entry in value.items()})
    texts = [_text(item, depth + 1) for item in value]
    return f"[{', '.join(texts)}]"


def flattened(record: Any, prefix: str = "", depth: int = 0) -> dict[str, str]:
    """Each field's text by its path, as in "player.total"."""
    record = _plain(record)
    if isinstance(record, dict) and depth < _MAX_DEPTH and not (depth and "rank" in record):
        fields: dict[str, str] = {}
        for key, value in record.items():
            if type(value) in (str, int):
                fields[f"{prefix}{key}"] = str(value)
            else:
                fields |= flattened(value, f"{prefix}{key}.", depth + 1)
        return fields
    return {prefix[:-1]: _text(record, 0)}


def _fields(record: Any) -> dict[str, str]:
    """A bare value is a winner, or several; a tuple of hands is Player, Banker, winner."""
    record = _plain(record)
    if isinstance(record, list) and len(record) in (2, 3):
        first = _plain(record[0])
        if isinstance(first, list) or (isinstance(first, str) and re.search(r"\w[ ,]+\w", first)):
            record = dict(zip(_TUPLE_FIELDS, record, strict=False))
    return flattened(record if isinstance(record, dict) else {"winner": record})


def _headings(paths: Sequence[str]) -> list[str]:
    """Paths without the outer names that mean nothing to us, as in "data.winner"."""

    def shortened(path: str) -> str:
        parts = path.split(".")
        endings = (".".join(parts[start:]) for start in range(len(parts)))
        return next((ending for ending in endings if roles_of(ending)), path)

    return [shortened(path) if "." in path else path for path in paths]


def record_grid(kind: str, records: Iterable[NumberedRecord]) -> Grid:
    flat = (
        (line, record if isinstance(record, Broken) else _fields(record))
        for line, record in records
    )
    head = list(islice(flat, SAMPLE_ROWS))
    paths = dict.fromkeys(path for _, fields in head if isinstance(fields, dict) for path in fields)
    names = list(paths)[:MAX_COLUMNS]

    def cells(fields: Broken | dict[str, str]) -> list[str]:
        if isinstance(fields, Broken):
            # Marked, so that no column can read it; a blank line or a comment is no record.
            is_remark = re.match(r"\s*($|#|//|```)", fields)
            return ["" if is_remark else f"?{fields[:60]}"] * len(names)
        return [fields.get(name, "") for name in names]

    def frames(columns: Sequence[int]) -> Iterator[pl.DataFrame]:
        rows = ((line, cells(fields)) for line, fields in chain(head, flat))
        while part := list(islice(rows, _RECORDS_A_FRAME)):
            yield frame_of(part, columns)

    sample = [(line, cells(fields)) for line, fields in head if isinstance(fields, dict)]
    return Grid(kind, [(0, _headings(names)), *sample], frames)


def _parse_line(line: str) -> Any:
    try:
        return json.loads(line, parse_float=str)
    except (ValueError, RecursionError):
        return Broken(line)


def is_json_lines(sample: str) -> bool:
    lines = [line for line in sample.split("\n", 20)[:20] if line.strip()]
    objects = [line[0] == "{" and isinstance(_parse_line(line), dict) for line in lines]
    return len(lines) > 1 and 2 * sum(objects) >= len(lines) and not lines[0].startswith("[")


def json_lines(stream: Stream) -> Iterator[NumberedRecord]:
    for lines, block in stream.blocks():
        yield from zip(
            lines, map(_parse_line, block.decode(errors="replace").split("\n")), strict=False
        )


def _object_lines(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order that they close."""
    opened, line = [], 1
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"|[{}\n]', text):
        if token[0] == "\n":
            line += 1
        elif token[0] == "{":
            opened.append(line)
        elif token[0] == "}":
            yield opened.pop()


def parse_json(text: str) -> Any:
    lines = _object_lines(text)

    def located(pairs: list[tuple[str, Any]]) -> _Located:
        record = _Located(pairs)
        record.line = next(lines)
        return record

    try:
        return json.loads(text, object_pairs_hook=located, parse_float=str)
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}: this is not whole JSON ({error.msg}); write the file again"
        ) from None
    except (ValueError, RecursionError):
        raise InputError("the JSON's nesting or a number is past the limit; simplify it") from None


def _nested_list(record: Any, depth: int = 0) -> list[Any]:
    """The longest list inside an object that is not a hand of cards."""
    lists = [
        value if isinstance(value, list) else _nested_list(value, depth + 1)
        for key, value in (
            record.items() if isinstance(record, dict) and depth < _MAX_DEPTH else ()
        )
        if not roles_of(key).keys() & set(HAND_ROLES)
    ]
    return max(lists, key=len, default=[])


def _holds_records(item: Any) -> bool:
    inner = _nested_list(item)
    results = {"winner", "player_total", "player_cards", "player_1"}
    return (
        bool(inner)
        and isinstance(inner[0], dict)
        and any(
            roles_of(heading).keys() & results for heading in _headings(list(flattened(inner[0])))
        )
    )


def _from_columns(document: Mapping[str, Any]) -> list[Any]:
    """Records from a table saved column by column, as lists or by row number."""
    columns = {
        key: list(cells.values() if isinstance(cells, dict) else cells)
        for key, cells in document.items()
        if isinstance(cells, list) or (isinstance(cells, dict) and "0" in cells)
    }
    if len(columns) < max(len(document), 2) or len(set(map(len, columns.values()))) > 1:
        return []
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def json_records(document: Any) -> Iterator[NumberedRecord]:
    """The hands in a document: a list of them, or a list of shoes that each hold a list."""
    if isinstance(document, list):
        items = document
    elif not _holds_records(document) and _is_hand(document):
        items = [document]
    else:
        items = _from_columns(document) or _nested_list(document)
    in_shoes = any(
        _holds_records(item) or (isinstance(item, list) and item and isinstance(item[0], dict))
        for item in items[:3]
    )
    for number, item in enumerate(items, 1):
        if in_shoes and isinstance(item, list | dict):
            for hand in item if isinstance(item, list) else _nested_list(item):
                fields = {"shoe": number} | hand if isinstance(hand, dict) else hand
                yield getattr(hand, "line", 1), fields
        else:
            yield getattr(item, "line", number), item


def _is_hand(record: Mapping[str, Any]) -> bool:
    return any(
        roles_of(key).keys() & {"winner", "player_total"} and isinstance(value, str | int)
        for key, value in record.items()
    )
