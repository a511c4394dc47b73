"""Any file, frame or sequence of objects as its tables. The kind is told from the content."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import polars as pl

from exact.basics.errors import quoted
from exact.logs.fields import FieldTable, Source
from exact.logs.ledger import Ledger
from exact.logs.options import ReadingOptions
from exact.logs.sources.plain_data import records_of
from exact.logs.sources.records import Records, object_source
from exact.logs.sources.tables import HeadedGrid
from exact.logs.sources.texts import text_source
from exact.logs.summaries import Tallies
from exact.reading import parquet
from exact.reading.grids import binary_grids, is_text
from exact.reading.rows import ROWS_A_PART, Grid
from exact.reading.streams import Stream
from exact.reading.text import PARQUET_MAGIC


class Sources:
    def __init__(
        self, file: str, ledger: Ledger, options: ReadingOptions, tallies: Tallies
    ) -> None:
        self._file, self._ledger, self._options, self._tallies = file, ledger, options, tallies

    def of_stream(self, stream: Stream) -> Source:
        if stream.head.startswith(PARQUET_MAGIC):
            return self._of_frames(parquet.KIND, parquet.parquet_frames(stream))
        if not is_text(stream):
            return self._of_grids(binary_grids(stream))
        return text_source(stream, self._file, self._ledger, self._options, self._tallies)

    def of_objects(self, hands: Any) -> Source:
        if isinstance(hands, pl.DataFrame) and pl.Object not in hands.dtypes and hands.height:
            return self._of_frames("a frame; lines are row numbers", hands.iter_slices(ROWS_A_PART))
        records = self._records("Python objects; lines are item numbers")
        return object_source(records, records_of(hands))

    def _records(self, kind: str) -> Records:
        return Records(self._file, kind, self._ledger, self._options)

    def _of_frames(self, kind: str, frames: Iterator[pl.DataFrame]) -> Source:
        """Nested columns read as the same records in JSON do."""
        first = next(frames)
        frames = chain([first], frames)
        if any(map(parquet.holds_records, first.dtypes)):
            rows = (row for frame in frames for row in frame.iter_rows(named=True))
            return object_source(self._records(kind), rows)
        return self._of_grids([parquet.frames_grid(kind, frames)])

    def _of_grids(self, grids: Iterable[Grid]) -> Source:
        sources = []
        for grid in grids:
            noun = "table" if grid.headings else "hidden sheet" if grid.is_hidden else "sheet"
            title = f"{noun} {quoted(grid.title)}" if grid.title else ""
            account = self._ledger.open(self._file, grid.kind, grid.title, title)
            if grid.is_hidden or (grid.title and grid.title in self._options.ignoring):
                rows = sum(map(len, grid.parts()))
                account.receive(rows)
                account.skip(title, rows)
            else:
                headed = HeadedGrid(grid, FieldTable(account), self._options, self._tallies)
                sources.append(Source.of(headed.parts()))
        firsts = [first for source in sources for first in source.firsts]
        return Source(firsts, chain.from_iterable(source.later for source in sources))
