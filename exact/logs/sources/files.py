"""Any file, frame or sequence of objects as its tables. A grid still needs its headings."""

from typing import Any

import polars as pl

from exact.logs.layout import Layout
from exact.logs.layout_values import Form
from exact.logs.sources import frames, nested
from exact.logs.sources.json_text import json_lines_table, json_tables
from exact.logs.sources.patterns import pattern_table
from exact.logs.sources.plain_data import records_of
from exact.logs.sources.printed import printed_table
from exact.logs.sources.records import LogTable
from exact.reading.files import grids, parquet
from exact.reading.files.delimited import WHOLE_LINE
from exact.reading.files.rows import ROWS_A_PART, Grid
from exact.reading.files.streams import Stream
from exact.reading.files.text import PARQUET_MAGIC


def tables_of_stream(stream: Stream, layout: Layout) -> list[LogTable | Grid]:
    """For text, the layout must give the form."""
    if stream.head.startswith(PARQUET_MAGIC):
        parts = frames.frame_parts(parquet.parquet_frames(stream))
        return [LogTable(parquet.KIND, parts, has_events=True)]
    if not grids.is_text(stream):
        return list(grids.binary_grids(stream))
    if layout.pattern is not None:
        return [pattern_table(stream, layout.pattern)]
    if layout.form is Form.JSON:
        named = [name for each in (layout, *(layout.parts or ())) for name in each.table or ()]
        return list(json_tables(stream, named))
    if layout.form is Form.JSON_LINES:
        return [json_lines_table(stream)]
    if layout.form is Form.PRINTED:
        return [printed_table(stream.encoding, stream.blocks(), layout)]
    separator = layout.separator or WHOLE_LINE
    return [
        grids.text_grid(grids.text_kind(stream.encoding, separator), stream.blocks(), separator)
    ]


def table_of_objects(hands: Any) -> LogTable:
    if isinstance(hands, pl.DataFrame) and pl.Object not in hands.dtypes and hands.height:
        parts = frames.frame_parts(hands.iter_slices(ROWS_A_PART))
        return LogTable("a frame; lines are row numbers", parts, has_events=True)
    parts = nested.item_parts(records_of(hands))
    return LogTable(
        "Python objects; lines are item numbers", parts, has_events=True, may_be_pairs=True
    )
