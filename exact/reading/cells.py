"""Rows of cells from delimited text and workbooks, each with the line it starts on."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from exact.core.errors import InputError

if TYPE_CHECKING:
    import polars

NumberedRow = tuple[int, list[str]]

MAX_WORKBOOK_BYTES = 1_000_000_000  # unpacked; a workbook cannot be streamed
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


def guess_separator(sample: str) -> str | None:
    """The separator that splits most lines into the same number of cells, if any does."""
    if hint := _EXCEL_HINT.fullmatch(sample.partition("\n")[0]):
        return hint[1]

    def agreement(separator: str) -> int:
        # With quoted cells masked, a stray quote cannot hide the lines after it.
        lines = re.sub(r'"[^"\n]*"', "x", sample).split("\n", 200)[:200]
        rows = (line.split() if separator == " " else line.split(separator) for line in lines)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    # Commas turn up inside numbers and hands, and spaces anywhere, so others come before them.
    lines = {separator: agreement(separator) for separator in "\t;|, "}
    most = max(lines.values())
    return next((separator for separator in lines if lines[separator] > 0.6 * most), None)


def delimited_rows(lines: Iterable[str], separator: str) -> Iterator[NumberedRow]:
    """The rows that are not empty, their cells stripped."""
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not (line == 1 and cells[0].lower().startswith("sep=")):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: {error}; look for a quote that is not closed") from None


def workbook_sheets(data: bytes) -> Iterator[tuple[str, "polars.DataFrame"]]:
    """Each sheet that is not empty, by name: all cells as text, row 1 first."""
    import fastexcel

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
            if unpacked > MAX_WORKBOOK_BYTES:
                raise InputError(
                    f"the workbook unpacks past the limit of {MAX_WORKBOOK_BYTES:,} bytes; "
                    "save it as CSV"
                )
        workbook = fastexcel.read_excel(data)
        for name in workbook.sheet_names:
            sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.width and sheet.height:
                yield name, sheet.to_polars()
    except (fastexcel.FastExcelError, zipfile.BadZipFile):
        raise InputError("this is not a workbook that opens; save it again, or as CSV") from None


def sheet_rows(sheet: "polars.DataFrame") -> Iterator[NumberedRow]:
    """The rows that are not empty, their cells stripped."""
    for line, row in enumerate(sheet.iter_rows(), 1):
        cells = [(cell or "").strip() for cell in row]
        if any(cells):
            yield line, cells
