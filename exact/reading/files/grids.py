"""A file's tables, whatever its type."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain

import numpy as np
import polars as pl

from exact.basics.threads import ahead
from exact.reading.files.delimited import (
    GAPS,
    OUTER_COMMAS,
    SEPARATORS,
    SPACES,
    WHOLE_LINE,
    split_rows,
)
from exact.reading.files.parquet import KIND, frames_grid, parquet_frames
from exact.reading.files.rows import MAX_COLUMNS, Grid, Rows, width_of
from exact.reading.files.streams import Block, Stream
from exact.reading.files.text import OLD_EXCEL_MAGIC, PARQUET_MAGIC, SQLITE_MAGIC, ZIP_MAGIC
from exact.reading.files.workbooks import workbook_grids

_MOST_CELLS_A_PART = 20_000_000
_SHORT_BLOCK = 50  # lines, which take less time to split than polars takes to start


def lines_of(block: Block) -> pl.Series:
    return pl.Series("0", [block.data[:-1].decode()]).str.split("\n").explode()


def _csv_cells(block: Block, separator: str) -> pl.DataFrame | None:
    """Every cell of the block, or None if its longest row makes too many for one part."""

    def read(width: int) -> pl.DataFrame:
        headings = separator.join(map(str, range(width))).encode() + b"\n"
        return pl.read_csv(headings + block.data, separator=separator, infer_schema=False)

    widest = min(MAX_COLUMNS, _MOST_CELLS_A_PART // len(block.numbers))
    last_lines = block.data[-2000:].split(b"\n")
    with suppress(pl.exceptions.ComputeError):
        usual = max(line.count(separator.encode()) for line in last_lines)
        return read(min(usual + 1, widest))
    most = lines_of(block).str.count_matches(separator, literal=True).to_numpy().max()
    return read(int(most) + 1) if most < widest else None


def _bulk_cells(block: Block, separator: str) -> pl.DataFrame | None:
    """What `split_rows` gives, but for spaces around cells, wherever polars can be trusted to."""
    if separator == WHOLE_LINE:
        return lines_of(block).to_frame()
    if separator == OUTER_COMMAS:
        return None
    has_quotes = b'"' in block.data
    if separator in (SPACES, GAPS) or not separator.isascii():
        if has_quotes:
            return None
        between = {SPACES: r"\s+", GAPS: " {2,}"}.get(separator, separator)
        lines = lines_of(block).str.strip_chars().str.replace_all(between, "\x1f")
        block, separator = Block.of(lines.str.join("\n").item() + "\n"), "\x1f"
    elif has_quotes and f'{separator} "'.encode() in block.data:
        return None
    with suppress(pl.exceptions.PolarsError):
        return _csv_cells(block, separator)
    return None


def _parts_of(block: Block, separator: str) -> list[Rows]:
    """The block's rows: in one part, unless a long row among many short ones would fill memory."""
    cells = _bulk_cells(block, separator) if len(block.numbers) > _SHORT_BLOCK else None
    if cells is not None and cells.height == len(block.numbers):
        return [Rows(np.arange(block.numbers.start, block.numbers.stop), cells, block)]
    rows = list(split_rows(block.lines, block.numbers.start, separator))
    step = _MOST_CELLS_A_PART // width_of(rows)
    *earlier, last = [rows[at : at + step] for at in range(0, len(rows), step)]
    ended = replace(block, is_unended=False)
    return [*(Rows.of(part, ended) for part in earlier), Rows.of(last, block)]


def text_kind(encoding: str, separator: str) -> str:
    if separator == WHOLE_LINE:
        return f"{encoding} text"
    return f"{encoding} text separated by {SEPARATORS.get(separator, repr(separator))}"


def text_grid(kind: str, blocks: Iterable[Block], separator: str) -> Grid:
    parts = chain.from_iterable(ahead(lambda block: _parts_of(block, separator), blocks))
    return Grid(kind, next(parts), parts, separator=separator)


def is_text(stream: Stream) -> bool:
    return not stream.head.startswith((PARQUET_MAGIC, SQLITE_MAGIC, ZIP_MAGIC, OLD_EXCEL_MAGIC))


def binary_grids(stream: Stream) -> list[Grid]:
    """The tables of a workbook, a database or a Parquet file."""
    if stream.head.startswith(PARQUET_MAGIC):
        return [frames_grid(KIND, parquet_frames(stream))]
    if stream.head.startswith(SQLITE_MAGIC):
        from exact.reading.files.databases import database_grids

        return database_grids(stream)
    return workbook_grids(stream.whole())
