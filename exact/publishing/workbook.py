"""Pages as one workbook, with every digit kept and no cell run as a formula."""

import io
import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.texts import Files
from exact.reports.cells import Figure
from exact.reports.formats.escaping import plain

_SPREADSHEET_DIGITS = 15
_WIDEST_COLUMN = 60


def _sheet_names(pages: Sequence[Page]) -> list[str]:
    """A sheet's name has at most 31 characters, and History is taken."""
    return [
        page.name if len(page.name) <= 31 and page.name != "history" else f"{page.name[:26]} {at}"
        for at, page in enumerate(pages, 1)
    ]


def workbook_files(plan: Plan, pages: Sequence[Page]) -> Files:
    import xlsxwriter

    data = io.BytesIO()
    book = xlsxwriter.Workbook(data, {"in_memory": True})
    # Left alone, the time of writing would make every run differ.
    book.set_properties({"title": plain(plan.title), "created": datetime(2000, 1, 1)})
    style = cache(lambda **keys: book.add_format(keys))

    def write(sheet: Any, line: int, column: int, cell: str) -> None:
        number = isinstance(cell, Figure) and re.fullmatch(r"(-?[0-9]+(\.[0-9]+)?)(%?)", cell)
        if number and len(re.sub("[^0-9]", "", cell)) <= _SPREADSHEET_DIGITS:
            shown = "0" + re.sub("[0-9]", "0", number[2] or "") + number[3]
            sheet.write_number(
                line, column, float(number[1] + "e-2" * bool(number[3])), style(num_format=shown)
            )
        elif cell:
            sheet.write_string(
                line,
                column,
                plain(cell),
                style(align="right" if isinstance(cell, Figure) else "left"),
            )

    for page, name in zip(pages, _sheet_names(pages), strict=True):
        sheet, report = book.add_worksheet(name), page.report
        lines: list[tuple[Sequence[str], bool]] = [([report.title], True)]
        lines += [(fact, False) for fact in report.facts]
        widths: dict[int, int] = {}
        for table in report.tables:
            lines += [
                ([], False),
                *[([table.title], True)] * bool(table.title),
                (table.columns, True),
            ]
            lines += [(row, False) for row in (*table.rows, *([note] for note in table.notes))]
            for at, texts in enumerate(zip(table.columns, *table.rows, strict=True)):
                widths[at] = max(widths.get(at, 10), *map(len, texts))
        for line, (cells, is_heading) in enumerate(lines):
            for column, cell in enumerate(cells):
                if is_heading:
                    sheet.write_string(line, column, plain(cell), style(bold=True))
                else:
                    write(sheet, line, column, cell)
        for column, width in widths.items():
            sheet.set_column(column, column, min(width + 2, _WIDEST_COLUMN))
    book.close()
    yield "tables.xlsx", data.getvalue()
