"""A view: each way in which one kind of result is shown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exact.reports.cells import Cell, Rounding, figure
from exact.reports.formats.documents import format_report, json_text
from exact.reports.report import Report, Table

Data = dict[str, Any]
Dicts = Iterable[Data]


@dataclass(frozen=True)
class View:
    """The functions that show one kind of result. Only the one that is needed is called.

    Attributes:
        summary: The result in one line, for its repr.
        rows: Its rows for `to_dicts`, with nothing rounded.
        report: Its report, from the result, a `Rounding` and any options. By default, its rows.
        data: Its JSON, from the same arguments. By default, its rows.
        preview: The report for a notebook, if that is not the whole report.
        brief: The short report that a terminal shows, from the same arguments as `report`. The
            whole one is shown if `detail` is true, in the options or else in the result.
    """

    summary: Callable[[Any], str]
    rows: Callable[[Any], Dicts]
    report: Callable[..., Report] | None = None
    data: Callable[..., Data] | None = None
    preview: Callable[[Any], Report] | None = None
    brief: Callable[..., Report] | None = None

    def text(self, result: Any, format: str, rounding: Rounding, **options: Any) -> str:
        """The result in one of the `FORMATS`."""
        if self.brief and format == "table" and not _wants_detail(result, options):
            return format_report(self.brief(result, rounding, **options), format)
        if format != "json":
            return format_report(self._report(result, rounding, **options), format)
        if self.data:
            return json_text(self.data(result, rounding, **options))
        return json_text({"rows": list(self.rows(result))})

    def html(self, result: Any) -> str:
        """The result as a notebook shows it."""
        from exact.reports.formats.web_page import html_fragment

        report = self.preview(result) if self.preview else self._report(result, Rounding())
        return html_fragment(report)

    def _report(self, result: Any, rounding: Rounding, **options: Any) -> Report:
        if self.report:
            return self.report(result, rounding, **options)
        return rows_report(self.summary(result), self.rows(result), rounding)


def _wants_detail(result: Any, options: dict[str, Any]) -> bool:
    asked = options.get("detail")
    return bool(getattr(result, "detail", False) if asked is None else asked)


def _cell(value: object, rounding: Rounding) -> Cell:
    if isinstance(value, Fraction | float):
        return rounding.decimal(Fraction(value))
    if value is None or type(value) is int:
        return figure(value)
    return str(value)


def rows_report(title: str, rows: Dicts, rounding: Rounding) -> Report:
    """A report of one table, headed by the rows' keys."""
    listed = list(rows)
    cells = [[_cell(value, rounding) for value in row.values()] for row in listed]
    return Report(title, [], [Table.of_rows("", list(listed[0]), cells)] if listed else [])
