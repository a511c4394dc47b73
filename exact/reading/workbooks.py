"""A workbook's sheets, with each cell in its own place and with all its digits."""

import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np
import polars as pl

from exact.basics.errors import InputError, quoted
from exact.reading.rows import MAX_COLUMNS, ROWS_A_PART, Grid, Rows

MAX_WORKBOOK_BYTES = 1_000_000_000  # unpacked; a workbook cannot be streamed
MAX_EMPTY_CELLS = 5_000_000  # in the rectangle from A1 to a sheet's last row and column

# The address of a cell that holds something; one with only a style closes at once.
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')
_ERROR_CELL = re.compile(rb'(<(?:\w+:)?c [^>]*?t=)"e"')


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _check_extent(xml: bytes) -> None:
    """fastexcel sets memory aside for every cell up to the furthest, filled or not."""
    last_rows: dict[bytes, bytes] = {}
    filled, last = 0, (b"A", b"1")
    for cell in _FILLED_CELL.finditer(xml):
        last, filled = (cell[1], cell[2]), filled + 1
        last_rows[cell[1]] = cell[2]
    rightmost = max(last_rows, key=_column_number, default=b"A")
    width, height = _column_number(rightmost), max(map(int, last_rows.values()), default=1)
    if width * height - filled > MAX_EMPTY_CELLS:
        far = dict.fromkeys(
            b"".join(it).decode() for it in [(rightmost, last_rows[rightmost]), last]
        )
        raise InputError(
            f"a sheet reaches to cell {' and '.join(far)}, past the limit of {MAX_EMPTY_CELLS:,} "
            "empty cells; clear what lies outside the table, or save the sheet as CSV"
        )


def _prepared(data: bytes) -> bytes:
    """Checked for size. Errors like #REF! become text, since fastexcel reads them as blanks."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise InputError(
                f"the workbook unpacks past the limit of {MAX_WORKBOOK_BYTES:,} bytes; "
                "save it as CSV"
            )
        mended = {}
        for name in archive.namelist():
            if "worksheets/" in name:
                _check_extent(xml := archive.read(name))
                if b't="e"' in xml:
                    mended[name] = _ERROR_CELL.sub(rb'\1"str"', xml)
        if not mended:
            return data
        with zipfile.ZipFile(
            copy := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as new:
            for name in dict.fromkeys(archive.namelist()):
                new.writestr(name, mended.get(name) or archive.read(name))
        return copy.getvalue()


def _cells(workbook: Any, name: str) -> tuple[pl.DataFrame, bool]:
    """From cell A1, and whether the sheet is hidden."""
    sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
    if not (sheet.width and sheet.height):
        return pl.DataFrame(), False
    # Read as text, a number keeps only nine decimals.
    numbers = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_polars()
    blank = pl.repeat(None, sheet.height, dtype=pl.String, eager=True)
    columns = [blank] * sheet.available_columns()[0].absolute_index
    for text, number in zip(sheet.to_polars(), numbers, strict=True):
        lost_digits = (text.cast(pl.Float64, strict=False) != number).fill_null(False)
        columns.append(number.cast(pl.String).zip_with(lost_digits, text))
    named = [column.alias(str(at)) for at, column in enumerate(columns[:MAX_COLUMNS])]
    return pl.DataFrame(named), sheet.visible != "visible"


def workbook_grids(data: bytes) -> list[Grid]:
    """Each sheet that is not empty."""
    import fastexcel

    grids = []
    try:
        workbook = fastexcel.read_excel(
            _prepared(data) if zipfile.is_zipfile(io.BytesIO(data)) else data
        )
        for name in workbook.sheet_names:
            cells, is_hidden = _cells(workbook, name)
            rows = Rows(np.arange(1, cells.height + 1), cells)
            parts = [rows[at : at + ROWS_A_PART] for at in range(0, len(rows), ROWS_A_PART)]
            if parts:
                kind = f"workbook, sheet {quoted(name)}"
                grids.append(Grid(kind, parts[0], iter(parts[1:]), None, name, is_hidden))
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise InputError("this is not a workbook that opens; save it again, or as CSV") from None
    return grids
