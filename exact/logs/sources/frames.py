"""Polars frames as flat records, with the fields that `nested` gives for the same data."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.sources.nested import flat_records, is_card, records_of_items
from exact.logs.sources.records import Records, blanks_as_null
from exact.reading.files.parquet import as_text, with_times_as_text


def _frame_cells(column: pl.Series) -> Iterator[pl.Series | None]:
    """A column as fields. None stands for one that holds lists of records."""
    dtype = column.dtype
    if isinstance(dtype, pl.Struct) and not is_card(dtype.to_schema()):
        for inner in column.struct.unnest():
            yield from _frame_cells(inner.alias(f"{column.name}.{inner.name}"))
    elif isinstance(dtype, pl.List) and isinstance(dtype.inner, pl.Struct):
        objects = pl.element().struct.json_encode()
        yield (
            column.list.eval(objects).list.join(", ") if is_card(dtype.inner.to_schema()) else None
        )
    elif isinstance(dtype, pl.Struct):
        yield column.struct.json_encode().replace("null", None)
    else:
        yield blanks_as_null(as_text(column.alias("cells"))).alias(column.name)


def records_of_frame(frame: pl.DataFrame, lines: Array, first_number: int = 1) -> Records:
    """What `records_of_items` gives for the frame's rows, without making objects of them."""
    columns = [cells for column in frame for cells in _frame_cells(column)]
    fields = {it.name: it for it in columns if it is not None}
    if len(fields) < len(columns):
        return records_of_items(with_times_as_text(frame).to_dicts(), lines, first_number)
    return flat_records(pl.DataFrame(fields), lines)


def frame_parts(frames: Iterable[pl.DataFrame]) -> Iterator[Records]:
    done = 0
    for frame in frames:
        yield records_of_frame(frame, np.arange(done + 1, done + frame.height + 1), done + 1)
        done += frame.height
