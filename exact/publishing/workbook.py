"""Pages as one workbook, with every digit kept and no cell run as a formula."""

import io
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.texts import Files
from exact.reports.cells import Figure
from exact.reports.formats.escaping import plain
from exact.reports.report import Report

_SPREADSHEET_DIGITS = 15
_WIDEST_COLUMN = 60


def _sheet_names(pages: Sequence[Page]) -> list[str]:
    """A sheet's name has at most 31 characters, and History is taken."""
    return [
        page.name if len(page.name) <= 31 and page.name != "history" else f"{page.name[:26]} {at}"
        for at, page in enumerate(pages, 1)
    ]


def _number_format(cell: str) -> str | None:
    """One that shows what the cell shows, unless that has more digits than a spreadsheet keeps."""
    if not isinstance(cell, Figure) or cell.number is None:
        return None
    parts = re.fullmatch(r"-?([0-9]+)(\.[0-9]+)?(%| to 1)?", cell)
    if not parts or len(parts[1] + (parts[2] or ".")[1:]) > _SPREADSHEET_DIGITS:
        return None
    ending = {"%": "%", " to 1": '" to 1"'}.get(parts[3], "")
    return "#,##0" + re.sub("[0-9]", "0", parts[2] or "") + ending


def _lines(report: Report) -> Iterator[tuple[Sequence[str], bool]]:
    """The cells of each, and whether they are headings."""
    yield [report.title], True
    yield from ((fact, False) for fact in report.facts)
    for table in report.tables:
        yield [], False
        if table.title:
            yield [table.title], True
        yield table.columns, True
        yield from ((row, False) for row in table.rows)
        yield from (([note], False) for note in table.notes)
    yield from (([note], False) for note in report.notes)


def workbook_files(plan: Plan, pages: Sequence[Page]) -> Files:
    import xlsxwriter

    data = io.BytesIO()
    book = xlsxwriter.Workbook(data, {"in_memory": True})
    # Left alone, the time of writing would make every run differ.
    book.set_properties({"title": plain(plan.title), "created": datetime(2000, 1, 1)})
    style = cache(lambda **keys: book.add_format(keys))

    def write(sheet: Any, line: int, column: int, cell: str) -> None:
        if shown := _number_format(cell):
            assert isinstance(cell, Figure) and cell.number is not None
            sheet.write_number(line, column, float(cell.number), style(num_format=shown))
        elif cell:
            sheet.write_string(
                line,
                column,
                plain(cell),
                style(align="right" if isinstance(cell, Figure) else "left"),
            )

    for page, name in zip(pages, _sheet_names(pages), strict=True):
        sheet, report = book.add_worksheet(name), page.for_readers
        widths: dict[int, int] = {}
        for table in report.tables:
            for at, texts in enumerate(zip(table.columns, *table.rows, strict=True)):
                widths[at] = max(widths.get(at, 10), *map(len, texts))
        for line, (cells, is_heading) in enumerate(_lines(report)):
            for column, cell in enumerate(cells):
                if is_heading:
                    sheet.write_string(line, column, plain(cell), style(bold=True))
                else:
                    write(sheet, line, column, cell)
        for column, width in widths.items():
            sheet.set_column(column, column, min(width + width // 3 + 2, _WIDEST_COLUMN))
    book.close()
    yield "tables.xlsx", data.getvalue()
