"""How one kind of result is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from exact.reports.cells import Rounding
from exact.reports.formats.documents import format_report
from exact.reports.report import Dicts, Report, rows_report


@dataclass(frozen=True)
class View:
    summary: Callable[[Any], str]  # for its repr
    rows: Callable[[Any], Dicts]  # for `to_dicts`, with nothing rounded
    report: Callable[..., Report] | None = None  # from the result and a Rounding; else its rows
    preview: Callable[[Any], Report] | None = None  # for a notebook, if not the whole report

    def laid_out(self, result: Any, rounding: Rounding, **options: Any) -> Report:
        if self.report:
            return self.report(result, rounding, **options)
        return rows_report(self.summary(result), self.rows(result), rounding, **options)

    def text(self, result: Any, format: str, rounding: Rounding, **options: Any) -> str:
        return format_report(self.laid_out(result, rounding, **options), format)

    def html(self, result: Any) -> str:
        from exact.reports.formats.web_page import html_fragment

        report = self.preview(result) if self.preview else self.laid_out(result, Rounding())
        return html_fragment(report)
