"""Pages as one workbook, with every digit kept and no cell run as a formula."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from functools import cache
from math import inf
from typing import Any

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.site.game_pages import game_pages
from exact.publishing.texts import WORKBOOK, Files, by_group
from exact.reports.cells import Cell, Figure, Name, Quantity
from exact.reports.formats.escaping import plain
from exact.reports.report import Column, Report, Table
from exact.version import MADE_WITH

_CONTENTS = "Table of contents"  # no page's name has a space
_SPREADSHEET_DIGITS = 15
_NEAR_A_HALF = Fraction(49, 100)  # of the last digit; spreadsheets round a half up, and we to even
_NARROWEST_COLUMN, _WIDEST_COLUMN = 10, 60
_LONGEST_SHEET_NAME = 31
_COUNT = "(0|[1-9][0-9]{0,2}(,[0-9]{3}){0,3})?"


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


def _with_numbered_labels(column: Column) -> Column:
    """Labels that are all whole numbers, such as decks, as figures, so that they can be sorted.

    The name of a game or a bet stays text, and so does the label of the infinite shoe.
    """
    finite = [it for it in column.cells if not (isinstance(it, Quantity) and it.number == inf)]
    if any(isinstance(it, Name) or not re.fullmatch(_COUNT, str(it)) for it in finite):
        return column
    numbers = {it: str(it).replace(",", "") for it in finite if it}
    cells = [Figure(numbers[it], int(numbers[it])) if it in numbers else it for it in column.cells]
    return replace(column, cells=cells)


def _of_one_type(report: Report) -> Iterator[Table]:
    """Its tables, with all figures as text under any heading that has one which must be text."""
    columns = [column for table in report.tables for column in table.columns]
    as_text = {it.heading for it in columns if not all(map(_is_number, filter(None, it.cells)))}

    def typed(column: Column) -> Column:
        if not any(isinstance(cell, Figure) for cell in column.cells):
            return _with_numbered_labels(column)
        if column.heading not in as_text:
            return column
        cells = [Figure(it.text) if isinstance(it, Figure) else it for it in column.cells]
        return replace(column, cells=cells)

    return (replace(table, columns=list(map(typed, table.columns))) for table in report.tables)


def _lines(report: Report) -> Iterator[tuple[Sequence[Cell], bool]]:
    """The cells of each line of the sheet, and whether they are headings."""
    yield [report.title], True
    yield from (([sentence], False) for sentence in (*report.lead, *report.terms))
    yield from ((fact, False) for fact in report.facts)
    for table in _of_one_type(report):
        yield [], False
        if table.title:
            yield [table.title], True
        yield from (([sentence], False) for sentence in (*table.lead, *table.terms))
        yield table.headings_with_groups, True
        yield from ((row, False) for row in table.rows)
        yield from (([note], False) for note in table.notes)
    yield from (([note], False) for note in report.notes)
    for listing in report.listings:
        yield [], False
        yield [listing.title], True
        yield from (([line], False) for line in (*listing.lead, *listing.lines))


def _write_contents(
    sheet: Any, title: str, names: Mapping[str, list[tuple[str, str]]], bold: Any
) -> None:
    """List each sheet, as a link, under its group. `names` has each sheet's name and title."""
    sheet.write_string(0, 0, plain(title), bold)
    sheet.write_row(1, 0, ["Made with", MADE_WITH])
    sheet.set_column(0, 0, _WIDEST_COLUMN)
    line = 1
    for group, own in names.items():
        line += 2
        sheet.write_string(line, 0, plain(group), bold)
        for name, page_title in own:
            line += 1
            sheet.write_url(line, 0, f"internal:'{name}'!A1", string=plain(page_title or name))


def workbook_files(plan: Plan, pages: Sequence[Page]) -> Files:
    yield WORKBOOK, workbook_of_plan(plan, pages)


def workbook_of_plan(plan: Plan, pages: Sequence[Page]) -> bytes:
    """A workbook of the plan's tables, and of the page on each of its games."""
    return workbook(plan.title, [*pages, *game_pages(plan)])


def workbook(title: str, pages: Sequence[Page]) -> bytes:
    """A workbook with a sheet for each page, after a list of contents if there are several."""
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

    names = {page.name: _sheet_name(page.name, number) for number, page in enumerate(pages, 1)}
    if len(pages) > 1:
        listed = {
            group: [(names[it.name], it.report.title) for it in own]
            for group, own in by_group(pages).items()
        }
        _write_contents(book.add_worksheet(_CONTENTS), title, listed, style(bold=True))
    for page in pages:
        sheet, report = book.add_worksheet(names[page.name]), page.for_readers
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
