"""A Parquet file, a part at a time."""

import io
import json
import os
from collections.abc import Iterator
from itertools import count

import numpy as np
import polars as pl

from exact.basics.errors import InputError
from exact.reading.files.rows import ROWS_A_PART, Grid, Rows
from exact.reading.files.streams import Stream

KIND = "Parquet; lines are row numbers"
_ROWS_A_READ = 5 * ROWS_A_PART


def _simplified(column: pl.Series) -> pl.Series:
    """The column without a type that polars cannot write: a period, an offset like +05:30."""
    if isinstance(column.dtype, pl.Extension):
        return column.ext.storage()
    if isinstance(column.dtype, pl.Datetime) and (column.dtype.time_zone or "A")[0] in "+-":
        return column.to_physical().cast(pl.Datetime(column.dtype.time_unit, "UTC"))
    return column


def parquet_frames(stream: Stream) -> Iterator[pl.DataFrame]:
    """The rows with their own types; one frame at least."""
    # Or one such offset, in any column, makes polars give up the whole file.
    os.environ.setdefault("POLARS_IGNORE_TIMEZONE_PARSE_ERROR", "1")
    try:
        scan = pl.scan_parquet(stream.path or io.BytesIO(stream.whole()), glob=False)
        for done in count(0, _ROWS_A_READ):
            frame = pl.DataFrame(
                [
                    _simplified(it.alias("own")).alias(it.name)
                    for it in scan.slice(done, _ROWS_A_READ).collect()
                ]
            )
            yield from frame.iter_slices(ROWS_A_PART) if frame.height or done else [frame]
            if frame.height < _ROWS_A_READ:
                return
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        raise InputError(
            "this is not a Parquet file that opens; write it again, or as CSV"
        ) from None


def as_text(column: pl.Series) -> pl.Series:
    """A column of any type as text. A list is its items with spaces between, and a record JSON."""
    try:
        return _written(column)
    except (pl.exceptions.PanicException, OverflowError, RuntimeError):
        # Times outside the calendar, or in an unknown zone, are given as the numbers stored.
        return _written(column.to_physical())


def _written(column: pl.Series) -> pl.Series:
    dtype = column.dtype
    if isinstance(dtype, pl.List | pl.Array) and not holds_records(dtype):
        lists = column.arr.to_list() if isinstance(dtype, pl.Array) else column
        items = pl.element().map_batches(
            lambda items: _written(_simplified(items)), pl.String, is_elementwise=True
        )
        return lists.list.eval(items).list.join(" ")
    if dtype.is_nested():
        records = [
            None if record is None else json.dumps(record, ensure_ascii=False, default=str)
            for record in column.to_list()
        ]
        return pl.Series(column.name, records, pl.String)
    if isinstance(dtype, pl.Duration):
        return column.dt.to_string()
    return column.bin.encode("hex") if isinstance(dtype, pl.Binary) else column.cast(pl.String)


def holds_records(dtype: pl.DataType) -> bool:
    inner = dtype.inner if isinstance(dtype, pl.List | pl.Array) else None
    return dtype.is_nested() and (inner is None or inner.is_nested())


def frames_grid(kind: str, frames: Iterator[pl.DataFrame]) -> Grid:
    """Frames as one grid of text. All but the last must have ROWS_A_PART rows."""
    first = next(frames)

    def rows(frame: pl.DataFrame, done: int) -> Rows:
        cells = [as_text(column.alias(str(at))) for at, column in enumerate(frame)]
        return Rows(done + np.arange(1, frame.height + 1), pl.DataFrame(cells))

    later = map(rows, frames, count(ROWS_A_PART, ROWS_A_PART))
    return Grid(kind, rows(first, 0), later, first.columns)
