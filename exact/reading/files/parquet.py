"""A Parquet file, a part at a time."""

import io
import json
import os
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import BinaryIO
from zoneinfo import available_timezones

import numpy as np
import polars as pl

from exact.basics.errors import InputError
from exact.reading.files.rows import ROWS_A_PART, Grid, Rows
from exact.reading.files.streams import Stream
from exact.reading.files.text import opening

KIND = "Parquet; lines are row numbers"
_ROWS_A_READ = 5 * ROWS_A_PART
_CALENDAR_DAYS = (-719_162, 2_932_896)  # the years 1 to 9999, counted from 1970
_TICKS_A_DAY = {"ms": 86_400 * 10**3, "us": 86_400 * 10**6, "ns": 86_400 * 10**9}
_known_zones = cache(available_timezones)


def _moment_as_text(cells: pl.Expr, dtype: pl.Date | pl.Datetime) -> pl.Expr:
    """A moment outside the calendar is the number stored, and one in an unknown zone is in UTC."""
    stored = days = cells.to_physical()
    if isinstance(dtype, pl.Datetime):
        days = stored // _TICKS_A_DAY[dtype.time_unit]
        if dtype.time_zone and dtype.time_zone not in _known_zones():
            dtype = pl.Datetime(dtype.time_unit, "UTC")
    in_calendar = pl.when(days.is_between(*_CALENDAR_DAYS)).then(stored).cast(dtype)
    return in_calendar.cast(pl.String).fill_null(stored.cast(pl.String))


def _times_as_text(cells: pl.Expr, dtype: object) -> pl.Expr:
    if isinstance(dtype, pl.Extension):  # such as a period from pandas
        return _times_as_text(cells.ext.storage(), dtype.ext_storage())
    if isinstance(dtype, pl.List | pl.Array):
        lists = cells.arr.to_list() if isinstance(dtype, pl.Array) else cells
        return lists.list.eval(_times_as_text(pl.element(), dtype.inner))
    if isinstance(dtype, pl.Struct) and dtype.fields:
        fields = [
            _times_as_text(cells.struct[at], field.dtype).alias(field.name)
            for at, field in enumerate(dtype.fields)
        ]
        return pl.when(cells.is_not_null()).then(pl.struct(fields))
    if isinstance(dtype, pl.Date | pl.Datetime):
        return _moment_as_text(cells, dtype)
    return cells.dt.to_string() if isinstance(dtype, pl.Duration) else cells


def _holds_times(dtype: object) -> bool:
    if isinstance(dtype, pl.List | pl.Array):
        return _holds_times(dtype.inner)
    if isinstance(dtype, pl.Struct):
        return any(_holds_times(field.dtype) for field in dtype.fields)
    return isinstance(dtype, pl.Date | pl.Datetime | pl.Duration | pl.Extension)


def with_times_as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame with its times as text, however deep they lie. Polars panics at an odd one."""
    return frame.with_columns(
        _times_as_text(pl.nth(at), column.dtype).alias(column.name)
        for at, column in enumerate(frame)
        if _holds_times(column.dtype)
    )


def parquet_frames(stream: Stream) -> Iterator[pl.DataFrame]:
    """The rows with their own types, but for times, which are text; one frame at least."""
    # Or one such offset, in any column, makes polars give up the whole file.
    os.environ.setdefault("POLARS_IGNORE_TIMEZONE_PARSE_ERROR", "1")
    # Polars is handed the open file, since it cannot take a name that is not UTF-8.
    with opening():
        file: BinaryIO = stream.path.open("rb") if stream.path else io.BytesIO(stream.whole())
    try:
        scan = pl.scan_parquet(stream.resources.enter_context(file))
        for done in count(0, _ROWS_A_READ):
            frame = with_times_as_text(scan.slice(done, _ROWS_A_READ).collect())
            yield from frame.iter_slices(ROWS_A_PART) if frame.height or done else [frame]
            if frame.height < _ROWS_A_READ:
                return
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        raise InputError(
            "this is not a Parquet file that opens; write it again, or as CSV"
        ) from None


def as_text(column: pl.Series) -> pl.Series:
    """A column of any type as text. A list is its items with spaces between, and a record JSON."""
    return _written(with_times_as_text(column.to_frame()).to_series())


def _written(column: pl.Series) -> pl.Series:
    dtype = column.dtype
    if isinstance(dtype, pl.List | pl.Array) and not holds_records(dtype):
        lists = column.arr.to_list() if isinstance(dtype, pl.Array) else column
        items = pl.element().map_batches(_written, pl.String, is_elementwise=True)
        return lists.list.eval(items).list.join(" ")
    if dtype.is_nested():
        records = [
            None if record is None else json.dumps(record, ensure_ascii=False, default=str)
            for record in column.to_list()
        ]
        return pl.Series(column.name, records, pl.String)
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
