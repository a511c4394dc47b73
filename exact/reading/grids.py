"""Tables of any length and file type, as frames of text cells with their line numbers."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np
import polars as pl

from exact.core.errors import InputError, quoted
from exact.core.threads import ahead
from exact.reading import cells
from exact.reading.cells import NumberedRow
from exact.reading.streams import MAX_QUOTED_LINES, Stream
from exact.reading.text import OLD_EXCEL_MAGIC, PARQUET_MAGIC, ZIP_MAGIC

SAMPLE_ROWS = 1000
MAX_TITLE_ROWS = 50
FRAME_ROWS = 100_000
MAX_COLUMNS = 2000
LINE = "line"

_SEPARATOR_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}


@dataclass(frozen=True)
class Grid:
    """`frames(columns)` gives every line once: LINE, and the columns named by their index.

    Where the headings are not a line of the file, as in Parquet, `sample` has them at line 0.
    """

    kind: str
    sample: Sequence[NumberedRow]
    frames: Callable[[Sequence[int]], Iterator[pl.DataFrame]]

    @property
    def has_named_fields(self) -> bool:
        return bool(self.sample) and self.sample[0][0] == 0


def frame_of(rows: Sequence[NumberedRow], columns: Sequence[int]) -> pl.DataFrame:
    data = {str(at): [row[at] if at < len(row) else None for _, row in rows] for at in columns}
    lines = pl.Series(LINE, [line for line, _ in rows], pl.Int64)
    return pl.DataFrame(data, schema=dict.fromkeys(data, pl.String)).with_columns(lines)


def _numbered(frame: pl.DataFrame, first_line: int) -> pl.DataFrame:
    return frame.with_columns(pl.Series(LINE, np.arange(first_line, first_line + frame.height)))


def _split(line: str, separator: str) -> list[str]:
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split() if separator == " " else line.split(separator)


def _careful_rows(text: str, first_line: int, separator: str) -> Iterator[NumberedRow]:
    """Line by line, so that a stray quote spoils its own row and swallows no others."""
    lines, at = text.replace("\r", "").removesuffix("\n").split("\n"), 0
    while at < len(lines):
        row, span = _split(lines[at], separator), 1
        if lines[at].count('"') % 2:
            later = enumerate(lines[at + 1 : at + MAX_QUOTED_LINES], 2)
            closing = next((count for count, line in later if line.count('"') % 2), 0)
            with suppress(csv.Error, ValueError):
                joined = io.StringIO("\n".join(lines[at : at + closing]))
                (row,), span = csv.reader(joined, delimiter=separator, strict=True), closing
        yield first_line + at, [cell.strip() for cell in row]
        at += span


def _parse_block(
    lines: range, block: bytes, separator: str, columns: Sequence[int]
) -> pl.DataFrame:
    # Polars knows nothing of runs of spaces, or of a space before an opening quote.
    if (
        separator != " "
        and separator.isascii()
        and not (b'"' in block and f'{separator} "'.encode() in block)
    ):
        names = separator.join(map(str, range(max(columns) + 2))).encode()
        with suppress(pl.exceptions.PolarsError):
            frame = pl.read_csv(
                names + b"\n" + block,
                separator=separator,
                columns=list(columns),
                infer_schema=False,
                truncate_ragged_lines=True,
                encoding="utf8-lossy",
            )
            if frame.height == len(lines):
                return _numbered(frame, lines.start)
    rows = _careful_rows(block.decode(errors="replace"), lines.start, separator)
    return frame_of(list(rows), columns)


def text_grid(stream: Stream) -> Grid:
    separator = cells.guess_separator(stream.sample) or ","
    rows = (row for row in _careful_rows(stream.sample, 1, separator) if any(row[1]))

    def frames(columns: Sequence[int]) -> Iterator[pl.DataFrame]:
        return ahead(lambda block: _parse_block(*block, separator, columns), stream.blocks())

    kind = f"{stream.encoding} text separated by {_SEPARATOR_NAMES.get(separator, repr(separator))}"
    return Grid(
        kind, [(line, row[:MAX_COLUMNS]) for line, row in islice(rows, SAMPLE_ROWS)], frames
    )


def _chosen(every: Sequence[pl.Expr], columns: Sequence[int]) -> list[pl.Expr]:
    blank = pl.lit(None, pl.String)
    return [(every[at] if at < len(every) else blank).alias(str(at)) for at in columns]


def _sheet_grid(name: str, sheet: pl.DataFrame) -> Grid:
    def frames(columns: Sequence[int]) -> Iterator[pl.DataFrame]:
        chosen = sheet.select(_chosen([pl.nth(at) for at in range(sheet.width)], columns))
        return _numbered(chosen, 1).iter_slices(FRAME_ROWS)

    sample = list(islice(cells.sheet_rows(sheet), SAMPLE_ROWS))
    return Grid(f"workbook, sheet {quoted(name)}", sample, frames)


def _as_text(column: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    if isinstance(dtype, pl.List) and not dtype.inner.is_nested():
        return column.cast(pl.List(pl.String)).list.join(" ")
    if dtype.is_nested():
        return pl.struct(column).struct.json_encode()
    if isinstance(dtype, pl.Duration):
        return column.dt.to_string()
    return column.bin.encode("hex") if isinstance(dtype, pl.Binary) else column.cast(pl.String)


def _parquet_grid(stream: Stream) -> Grid:
    damaged = InputError("this is not a Parquet file that opens; write it again")
    failures = (pl.exceptions.PolarsError, pl.exceptions.PanicException)
    try:
        scan = pl.scan_parquet(stream.path or io.BytesIO(stream.whole()), glob=False)
        schema = scan.collect_schema()
        texts = [
            _as_text(pl.nth(at), dtype).alias(str(at)) for at, dtype in enumerate(schema.dtypes())
        ]
        sample = list(cells.sheet_rows(scan.head(SAMPLE_ROWS).select(texts).collect()))
    except failures:
        raise damaged from None

    def frames(columns: Sequence[int]) -> Iterator[pl.DataFrame]:
        chosen, done = scan.select(_chosen(texts, columns)), 0
        try:
            while (part := chosen.slice(done, 5 * FRAME_ROWS).collect()).height:
                yield from _numbered(part, done + 1).iter_slices(FRAME_ROWS)
                done += part.height
        except failures:
            raise damaged from None

    return Grid("Parquet; lines are row numbers", [(0, schema.names()), *sample], frames)


def binary_grids(stream: Stream) -> list[Grid] | None:
    """A workbook's sheets or a Parquet file's table; None for text."""
    if stream.head.startswith(PARQUET_MAGIC):
        return [_parquet_grid(stream)]
    if stream.head.startswith((ZIP_MAGIC, OLD_EXCEL_MAGIC)):
        return [_sheet_grid(*sheet) for sheet in cells.workbook_sheets(stream.whole())]
    return None
