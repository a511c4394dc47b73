"""JSON in a text: whole documents, or a record on each line, perhaps after a logger's prefix."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.basics.threads import ahead
from exact.logs import strays
from exact.logs.fields import Fields, Source
from exact.logs.headings import outcome_named, words_of
from exact.logs.sources.plain_data import Located
from exact.logs.sources.records import Records, in_rounds
from exact.logs.summaries import Tallies
from exact.reading.grids import lines_of
from exact.reading.streams import Block, Stream

_OPENS = re.compile(r"""\[?\s*\{\s*["']""")
_RECORD = r"""(\[?\s*\{\s*["'].*[}\]])"""
_DOCUMENT = re.compile(r"""^(?:\{\s*["']|\[\s*[{\[]|\[[ \t]*\n)""", re.MULTILINE)
_LINES_TRIED = 100
_LONGEST_IN_BULK = (
    4000  # characters; polars has no limit on nesting, and a deep line would crash it
)
_LONGEST_LITERAL = 5_000_000
_BROKEN = object()


def _literal(text: str) -> Any:
    """As Python prints its data."""
    if len(text) > _LONGEST_LITERAL:
        return _BROKEN
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return _BROKEN


def _record_in(line: str) -> Any:
    """None where the line holds no record, and _BROKEN where it holds part of one."""
    if not (start := _OPENS.search(line)):
        return None
    text = line[start.start() : max(line.rfind("}"), line.rfind("]") if "[" in start[0] else 0) + 1]
    try:
        return json.loads(text, parse_float=str)
    except (ValueError, RecursionError):
        return _literal(text)


def is_json_lines(lines: Sequence[str]) -> bool:
    """Not where the words before a record matter, as in "Player: {'rank': 5}"."""
    filled = [line for line in lines if line.strip()][:_LINES_TRIED]
    records = [line for line in filled if isinstance(_record_in(line), dict | list)]
    prefixes = [words_of(re.split(r"[{\[]\s*[{\"']", line)[0])[-2:] for line in records]
    labelled = sum(outcome_named(words) is not None for words in prefixes)
    is_one_document = len(filled) < 2 or filled[0].rstrip().endswith(("[", "{", ","))
    return 3 * len(records) >= len(filled) and 2 * labelled < len(records) and not is_one_document


def _enter_text(records: Records, tallies: Tallies, number: int, line: str) -> bool:
    """Account for a line with no record. Returns whether it may mark a shoe."""
    account = records.root.account
    account.receive(1)
    kind = strays.plain_kind(line) or (strays.is_comment(line) and "comments")
    if not kind and (
        _OPENS.search(line) or strays.shows_cards(line) or re.search(r'"\s*:.*\}', line)
    ):
        account.cannot_read(np.array([0]), lambda _: (number, f"cannot read {quoted(line)}"))
        return False
    account.skip(kind or f"lines like {quoted(strays.line_name(line))}", 1)
    if kind != strays.BLANK:
        tallies.add_line(line)
    return kind != strays.BLANK


def _schema(record: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    """A tree of keys, whose leaves are None: cells, as `Records` would make them."""
    for key, value in record.items():
        if isinstance(value, dict) and value and "rank" not in value and "suit" not in value:
            schema[key] = _schema(value, schema.get(key) or {})
        else:
            schema.setdefault(key, None)
    return schema


def _types(schema: dict[str, Any]) -> dict[str, Any]:
    return {key: pl.Struct(_types(inner)) if inner else pl.String for key, inner in schema.items()}


def _leaves(frame: pl.DataFrame, prefix: str = "") -> Iterator[tuple[str, pl.Series]]:
    """Each column by its path, those of structs after the struct itself."""
    for column in frame:
        name, column = prefix + column.name, column.alias("cells")
        yield name, column
        if isinstance(column.dtype, pl.Struct):
            yield from _leaves(column.struct.unnest(), f"{name}.")


def _keys_with_values(data: bytes) -> int:
    codes = np.frombuffer(data, np.uint8)
    keys = np.count_nonzero((codes[1:] == ord(":")) & (codes[:-1] == ord('"')))
    return int(keys) - (data.count(b'":null') + data.count(b'": null') if b"null" in data else 0)


@dataclass(frozen=True)
class _Bulk:
    """A block's records as polars read them. `others` are the lines that hold none."""

    lines: Array
    columns: dict[str, pl.Series]
    others: list[int]


class JsonLines:
    """Each block goes through polars, if it proves to hold no field but those already met."""

    def __init__(self, stream: Stream, records: Records, tallies: Tallies) -> None:
        self._stream, self._records, self._tallies = stream, records, tallies
        self._marks = strays.ShoeMarks()
        self._schema: dict[str, Any] = {}
        self._card_objects: set[str] = set()  # cells that may hold keys of their own
        self._is_flat = True

    def _record_text(self, block: Block) -> tuple[bytes, Array] | None:
        """Only the records, as JSON; and which lines hold one."""
        codes = np.frombuffer(block.data, np.uint8)
        starts = np.append(0, np.flatnonzero(codes == ord("\n")) + 1)
        if np.diff(starts).max() > _LONGEST_IN_BULK:
            return None
        data, holds = block.data, codes[starts[:-1]] == ord("{")
        if not holds.all():
            texts = lines_of(block).str.extract(_RECORD)
            data, holds = texts.str.join("\n").item().encode(), texts.is_not_null().to_numpy()
        if b'"' not in data:
            data = data.replace(b"'", b'"').replace(b": None", b": null")
            data = data.replace(b": True", b": true").replace(b": False", b": false")
        return data, holds

    def _bulk(self, block: Block) -> _Bulk | None:
        if not self._is_flat or not (text := self._record_text(block)):
            return None
        data, holds = text
        try:
            frame = pl.read_ndjson(data, schema=_types(self._schema))
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
            return None
        columns, keys = {}, 0
        for name, column in _leaves(frame):
            keys += column.count()
            if name in self._card_objects:
                keys += int(column.str.count_matches(r'": [^n]').sum())
            if column.dtype == pl.String:
                columns[name] = column
        if frame.height != holds.sum() or keys != _keys_with_values(data):
            return None
        numbers = np.arange(block.numbers.start, block.numbers.stop)
        return _Bulk(numbers[holds], columns, numbers[~holds].tolist())

    def _learn(self, lines: Sequence[str]) -> None:
        """Polars serves only where every record is one row, as it would be for `Records`."""
        trial, schema = self._records.scratch(), json.loads(json.dumps(self._schema))
        for record in map(_record_in, lines):
            if isinstance(record, dict) and all(isinstance(key, str) for key in record):
                trial.add(record, 1)
                with suppress(RecursionError):
                    _schema(record, schema)
        parts = trial.take()
        paths = (
            {name for name, _ in _leaves(pl.DataFrame(schema=_types(schema)))}
            if len(parts) == 1
            else set()
        )
        self._is_flat = len(parts) == 1 and parts[0].columns.keys() <= paths
        if self._is_flat:
            columns = parts[0].columns.items()
            self._card_objects |= {
                name for name, cells in columns if cells.str.contains('": ').any()
            }
            self._schema = schema

    def _one_by_one(self, block: Block) -> tuple[list[Fields], list[int]]:
        others, layouts = [], {}
        for number, line in zip(block.numbers, block.lines, strict=True):
            if isinstance(record := _record_in(line), dict | list):
                self._records.add(record, number)
                layouts[tuple(record) if isinstance(record, dict) else ()] = line
            else:
                others.append(number)
        if self._is_flat:
            self._learn([*block.lines[:_LINES_TRIED], *list(layouts.values())[:_LINES_TRIED]])
        return self._records.take(block.line), others

    def _round(self, block: Block, bulk: _Bulk | None) -> list[Fields]:
        root = self._records.root
        if bulk is None:
            parts, others = self._one_by_one(block)
        else:
            root.account.receive(len(bulk.lines))
            lines, others = bulk.lines, bulk.others
            parts = [Fields(root, lines, bulk.columns, lambda row: block.line(lines[row]))]
        marks = [
            number
            for number in others
            if _enter_text(self._records, self._tallies, number, block.line(number))
            and self._marks(block.line(number))
        ]
        return [part.with_breaks_at(marks) for part in parts if len(part)]

    def source(self) -> Source:
        self._learn(self._stream.first_block.start(_LINES_TRIED).lines)
        is_short = len(self._stream.first_block.numbers) <= _LINES_TRIED
        read = ahead(lambda it: (it, None if is_short else self._bulk(it)), self._stream.blocks())
        return in_rounds(self._round(*each) for each in read)


def _object_lines(text: str, start: int, line: int) -> Iterator[int]:
    """The line on which each object opens, in the order that they close."""
    opened = []
    for token in re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\n]').finditer(text, start):
        if token[0] == "\n":
            line += 1
        elif token[0] == "{":
            opened.append(line)
        elif token[0] == "}":
            yield opened.pop()


def _document_at(text: str, start: int, line: int) -> tuple[Any, int]:
    """The value that begins there, and where it ends."""
    lines = _object_lines(text, start, line)

    def located(pairs: list[tuple[str, Any]]) -> Located:
        record = Located()
        for key, value in pairs:
            # A key given twice would otherwise hide its first list.
            record[f"{key}_" if key in record else key] = value
        record.line = next(lines)
        return record

    try:
        return json.JSONDecoder(object_pairs_hook=located, parse_float=str).raw_decode(text, start)
    except json.JSONDecodeError as error:
        end = max(text.rfind("}"), text.rfind("]")) + 1
        if (literal := _literal(text[start:end])) is not _BROKEN:
            return literal, end
        raise InputError(
            f"line {error.lineno}: this is not whole JSON ({error.msg}); write the file again"
        ) from None
    except (ValueError, RecursionError):
        raise InputError("the JSON's nesting or a number is past the limit; simplify it") from None


def is_document(lines: Sequence[str]) -> bool:
    """Whether a document opens within the first few lines, and is more than a printed list."""
    head = "\n".join(lines[:20])
    found = _DOCUMENT.search(head)
    if not found:
        return False
    rest = head[found.start() :].split("\n")
    is_one_of_many = (
        len(rest) > 3 and rest[0].count("[") == rest[0].count("]") and "{" not in rest[0]
    )
    return not is_one_of_many


def document_source(stream: Stream, records: Records, tallies: Tallies) -> Source:
    """One document or several, with any lines of text between them."""
    text, at, line, documents = stream.whole_text(), 0, 1, []
    while at < len(text):
        found = _DOCUMENT.search(text, at)
        start = found.start() if found else len(text)
        for number, other in enumerate(text[at:start].split("\n"), line):
            if other.strip(" \t,;"):
                _enter_text(records, tallies, number, other)
        line += text.count("\n", at, start)
        if not found:
            break
        document, at = _document_at(text, start, line)
        documents.append((document, line))
        line += text.count("\n", start, at)
    for document, line in documents:
        records.add(document, line, is_document=len(documents) == 1)
    return Source(records.take(), iter(()))
