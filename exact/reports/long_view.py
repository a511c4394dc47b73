"""The view of a long result, such as a scan or a dealt log: one table of its rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import polars as pl

from exact.basics.lazy_rows import LazyRows
from exact.reports.cells import Rounding
from exact.reports.formats.frames import format_frames
from exact.reports.report import Report
from exact.reports.view import Data, View, rows_report

_ROWS_PREVIEWED = 20


@dataclass(frozen=True)
class LongView(View):
    """Shows the rows as their command prints them. `cells` rounds one row."""

    cells: Callable[[Any, Rounding], Data] = lambda item, _: item

    def text(self, result: Any, format: str, rounding: Rounding, **options: Any) -> str:
        items = result if isinstance(result, list) else result.upcoming()
        frame = pl.DataFrame([self.cells(it, rounding) for it in items], infer_schema_length=None)
        title = self.summary(result).capitalize()
        texts = [name for name, kind in frame.schema.items() if kind == pl.String]
        return "".join(format_frames([frame], format, title, [], texts, **options))


def long_view(what: str, row_of: Callable[[Any], Data], **more: Any) -> View:
    """A view of rows that are made on demand, so that a notebook shows only the first few."""

    def preview(result: LazyRows[Any]) -> Report:
        first = result.upcoming(_ROWS_PREVIEWED + 1)
        has_more = len(first) > _ROWS_PREVIEWED
        title = f"The first {_ROWS_PREVIEWED} {what}" if has_more else what.title()
        return rows_report(title, map(row_of, first[:_ROWS_PREVIEWED]), Rounding())

    return LongView(
        lambda result: f"{what} of {result.game.name}",
        lambda result: map(row_of, result.upcoming()),
        preview=preview,
        **more,
    )
