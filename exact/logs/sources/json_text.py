"""JSON documents, and JSON Lines: an object on each line, perhaps after a logger's prefix."""

import ast
import gc
import json
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from exact.basics.errors import InputError
from exact.basics.threads import ahead
from exact.logs.sources import nested
from exact.logs.sources.documents import document_tables
from exact.logs.sources.frames import records_of_frame
from exact.logs.sources.records import Lines, LogTable, Records
from exact.logs.templates import tidied
from exact.reading.files.grids import lines_of
from exact.reading.files.streams import Block, Stream

_LONGEST_PYTHON_LINE = 1_000_000
_LINES_FOR_KEYS = 100  # any number gives the same result
_NOT_SPACE = re.compile(r"\S")
_NOT_PARSED = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Parsing makes millions of objects and no garbage. Collecting would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def object_in(line: str) -> Any:
    """The object or list that ends a line, as JSON or as Python prints it; else None."""
    is_list = line.startswith(("[{", "[[", '["')) and line.endswith("]")
    text = line if is_list else line[max(line.find("{"), 0) :].removesuffix(",")
    if is_list or (text.startswith("{") and text.endswith("}")):
        with suppress(*_NOT_PARSED):
            return json.loads(text)
        with suppress(*_NOT_PARSED), warnings.catch_warnings(action="ignore"):
            found = ast.literal_eval(text[:_LONGEST_PYTHON_LINE])
            return found if isinstance(found, dict | list) else None
    return None


def _holding_text(dtype: Any) -> Any:
    """The same structs and lists, with text in place of every other type."""
    if isinstance(dtype, pl.Struct):
        return pl.Struct({field.name: _holding_text(field.dtype) for field in dtype.fields})
    return pl.List(_holding_text(dtype.inner)) if isinstance(dtype, pl.List) else pl.String


def _keys_with_values(column: pl.Series) -> int:
    if isinstance(column.dtype, pl.Struct):
        return sum(field.count() + _keys_with_values(field) for field in column.struct.unnest())
    is_list = isinstance(column.dtype, pl.List)
    return _keys_with_values(column.explode()) if is_list else 0


def _parsed(data: bytes) -> pl.DataFrame:
    """Finding the keys takes longer than parsing, so those of the first lines are tried first.

    Polars drops any other key in silence, which a count of the keys shows.
    """
    schema = pl.scan_ndjson(data, infer_schema_length=_LINES_FOR_KEYS).collect_schema()
    frame = pl.read_ndjson(data, schema={name: _holding_text(it) for name, it in schema.items()})
    written = data.count(b'":') - data.count(b'": null') - data.count(b'":null')
    if written == _keys_with_values(frame.to_struct()):
        return frame
    return pl.read_ndjson(data, infer_schema_length=None)


def _as_frame(block: Block) -> pl.DataFrame | None:
    """Polars parses a block many times as fast, if every line is an object."""
    if block.data.startswith(b"{"):
        with suppress(pl.exceptions.PolarsError, pl.exceptions.PanicException):
            frame = _parsed(block.data)
            return frame if frame.height == len(block.numbers) else None
    return None


def _line_records(block: Block, frame: pl.DataFrame | None) -> Records:
    numbers = np.arange(block.numbers.start, block.numbers.stop)
    if frame is not None:
        return records_of_frame(frame, numbers, block.numbers.start)
    lines = Lines(numbers, tidied(lines_of(block)))
    with _collector_paused():
        objects = list(map(object_in, lines.texts.to_list()))
        is_object = np.array([each is not None for each in objects])
        items = [each for each in objects if each is not None]
        records = nested.records_of_items(items, numbers[is_object], block.numbers.start)
    return replace(records, strays=lines.where(~is_object))


def json_lines_table(stream: Stream) -> LogTable:
    parsed = ahead(lambda block: (block, _as_frame(block)), stream.blocks())
    parts = (_line_records(*each) for each in parsed)
    return LogTable(f"{stream.encoding} JSON Lines", parts, has_events=True)


def _with_line_numbers(text: str) -> str:
    """With a key for its line in each object that opens at a line's start or end.

    A JSON string cannot span lines, so such a brace is never inside one.
    """
    lines = pl.Series("line", [text]).str.split("\n").explode().str.strip_chars().to_frame()
    line = pl.col("line")
    entry = pl.format('"\\u0000":{},', pl.int_range(1, pl.len() + 1))
    marked = (
        pl.when(line.str.ends_with("{") & line.shift(-1).str.starts_with('"'))
        .then(line + entry)
        .when(line.str.starts_with('{"'))
        .then("{" + entry + line.str.slice(1))
        .otherwise(line)
    )
    joined: str = lines.select(marked.str.join("\n")).item()
    return joined


def _documents(text: str) -> Iterator[Any]:
    """One, or several that were printed one after another."""
    decoder, end = json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(text, end):
        document, end = decoder.raw_decode(text, start.start())
        yield document


def json_tables(stream: Stream, named: Collection[str]) -> list[LogTable]:
    text = stream.whole_text().rstrip()
    try:
        with _collector_paused():
            documents = list(_documents(_with_line_numbers(text) if "\n" in text else text))
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}: this is not valid JSON ({error.msg}); mend it, or write one "
            "hand on each line"
        ) from None
    except (RecursionError, ValueError):
        raise InputError("nesting or a number is past the limit of JSON; simplify it") from None
    return document_tables(
        documents if len(documents) > 1 else documents[0], f"{stream.encoding} JSON", named
    )
