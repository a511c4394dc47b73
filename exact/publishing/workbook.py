"""Pages as one workbook, with every digit kept and no cell run as a formula."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from functools import cache
from typing import Any

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.texts import Files
from exact.reports.cells import Cell, Figure
from exact.reports.formats.escaping import plain
from exact.reports.report import Column, Report, Table
from exact.version import MADE_WITH

WORKBOOK = "tables.xlsx"
_SPREADSHEET_DIGITS = 15
_NEAR_A_HALF = Fraction(49, 100)  # of the last digit; spreadsheets round a half up, and we to even
_NARROWEST_COLUMN, _WIDEST_COLUMN = 10, 60
_LONGEST_SHEET_NAME = 31


def _sheet_name(name: str, number: int) -> str:
    """The page's name, unless it is too long for a sheet, or is History, which Excel keeps."""
    is_allowed = len(name) <= _LONGEST_SHEET_NAME and name != "history"
    return name if is_allowed else f"{name[: _LONGEST_SHEET_NAME - 5]} {number}"


def _number_format(figure: Figure) -> str | None:
    """A format that shows what the figure shows. None if a spreadsheet would lose digits of it."""
    parts = re.fullmatch(r"-?([0-9]+)(?:\.([0-9]+))?(%| to 1)?", figure.text)
    if not parts:
        return None
    whole, decimals, ending = parts.groups("")
    if len(whole + decimals) > _SPREADSHEET_DIGITS:
        return None
    places = "." + "0" * len(decimals) if decimals else ""
    return "#,##0" + places + ('" to 1"' if ending == " to 1" else ending)


def _stored(figure: Figure) -> float:
    """Its number, or the one shown where a spreadsheet might round that number another way."""
    digits = figure.text.removesuffix(" to 1").removesuffix("%")
    scale = 100 if figure.text.endswith("%") else 1
    shown, unit = Fraction(digits) / scale, Fraction(1, scale * 10 ** len(digits.partition(".")[2]))
    number = Fraction(figure.number or 0)
    return float(number if abs(number - shown) < _NEAR_A_HALF * unit else shown)


def _column_widths(report: Report) -> dict[int, int]:
    """The width of each column of the sheet, which all its tables share."""
    letters: dict[int, int] = {}
    for table in report.tables:
        for at, column in enumerate(table.columns):
            longest = max(len(str(column.heading)), column.longest_cell)
            letters[at] = max(letters.get(at, _NARROWEST_COLUMN), longest)
    # The extra third is room for the commas between thousands.
    return {at: min(it + it // 3 + 2, _WIDEST_COLUMN) for at, it in letters.items()}


def _is_number(cell: Cell) -> bool:
    return isinstance(cell, Figure) and cell.number is not None and bool(_number_format(cell))


def _of_one_type(report: Report) -> Iterator[Table]:
    """Its tables, with all figures as text under any heading that has one which must be text."""
    columns = [column for table in report.tables for column in table.columns]
    as_text = {it.heading for it in columns if not all(map(_is_number, filter(None, it.cells)))}

    def typed(column: Column) -> Column:
        if column.heading not in as_text:
            return column
        cells = [Figure(it.text) if isinstance(it, Figure) else it for it in column.cells]
        return replace(column, cells=cells)

    return (replace(table, columns=list(map(typed, table.columns))) for table in report.tables)


def _lines(report: Report) -> Iterator[tuple[Sequence[Cell], bool]]:
    """The cells of each line of the sheet, and whether they are headings."""
    yield [report.title], True
    yield from ((fact, False) for fact in report.facts)
    for table in _of_one_type(report):
        yield [], False
        if table.title:
            yield [table.title], True
        yield table.headings, True
        yield from ((row, False) for row in table.rows)
        yield from (([note], False) for note in table.notes)
    yield from (([note], False) for note in report.notes)
    for listing in report.listings:
        yield [], False
        yield [listing.title], True
        yield from (([line], False) for line in listing.lines)


def workbook_files(plan: Plan, pages: Sequence[Page]) -> Files:
    yield WORKBOOK, workbook(plan.title, pages)


def workbook(title: str, pages: Sequence[Page]) -> bytes:
    """A workbook with a sheet for each page."""
    import xlsxwriter

    data = io.BytesIO()
    book = xlsxwriter.Workbook(data, {"in_memory": True})
    # Left alone, the time of writing would make every run differ.
    book.set_properties(
        {
            "title": plain(title),
            "comments": f"Made with {MADE_WITH}",
            "created": datetime(2000, 1, 1),
        }
    )
    style = cache(lambda **keys: book.add_format(keys))

    def write(sheet: Any, line: int, column: int, cell: Cell) -> None:
        if isinstance(cell, Figure) and _is_number(cell):
            sheet.write_number(line, column, _stored(cell), style(num_format=_number_format(cell)))
        elif cell:
            side = "right" if isinstance(cell, Figure) else "left"
            sheet.write_string(line, column, plain(cell), style(align=side))

    for number, page in enumerate(pages, 1):
        sheet, report = book.add_worksheet(_sheet_name(page.name, number)), page.for_readers
        for line, (cells, is_heading) in enumerate(_lines(report)):
            for column, cell in enumerate(cells):
                if is_heading:
                    sheet.write_string(line, column, plain(cell), style(bold=True))
                else:
                    write(sheet, line, column, cell)
        for column, width in _column_widths(report).items():
            sheet.set_column(column, column, width)
    book.close()
    return data.getvalue()
