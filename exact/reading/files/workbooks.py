"""A workbook's sheets, with each cell in its own place and with all its digits."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import ParseError

import numpy as np
import polars as pl

from exact.basics.errors import InputError, quoted
from exact.reading.files.formulas import check_formulas_have_values
from exact.reading.files.rows import MAX_COLUMNS, ROWS_A_PART, Grid, Rows

MAX_WORKBOOK_BYTES = 1_000_000_000  # unpacked; a workbook cannot be streamed
MAX_EMPTY_CELLS = 5_000_000  # in the rectangle from A1 to a sheet's last row and column

# The address of a cell that holds something; one with only a style closes at once.
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')
_ERROR_CELL = re.compile(rb'(<(?:\w+:)?c [^>]*?t=)"e"')
_FORMULA = re.compile(rb"[<:]f[ />]")
# Read as text, a number keeps only nine decimals. These find any that may have more, several times
# faster than one pattern would.
_LONG_DECIMALS = (rb"\.[0-9]{10}", rb"e-[0-9]", rb"E-[0-9]")
_PIECE_BYTES = 2**22
# What a damaged archive raises. A KeyError is a missing member.
_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, KeyError, ParseError)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _pieces(archive: zipfile.ZipFile, names: Iterable[str]) -> Iterator[bytes]:
    """These members of the archive, a piece at a time, and cut only where a tag opens."""
    for name in names:
        with archive.open(name) as member:
            rest = b""
            while more := member.read(_PIECE_BYTES):
                piece = rest + more
                cut = at if (at := piece.rfind(b"<")) > 0 else len(piece)
                yield piece[:cut]
                rest = piece[cut:]
            yield rest


def _check_extent(xml: Iterable[bytes]) -> None:
    """Refuse a sheet with too many empty cells.

    fastexcel sets memory aside for every cell up to the furthest, filled or not.
    """
    last_rows: dict[bytes, bytes] = {}
    filled, last = 0, (b"A", b"1")
    for cells in filter(None, map(_FILLED_CELL.findall, xml)):
        last, filled = cells[-1], filled + len(cells)
        last_rows.update(cells)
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


def _prepared(data: bytes) -> tuple[bytes, bool]:
    """The workbook, checked for size and formulas, and whether any number may have many decimals.

    Errors like #REF! become text, since fastexcel reads them as blanks.
    """
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data, True  # an old .xls cannot be searched
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise InputError(
                f"the workbook unpacks past the limit of {MAX_WORKBOOK_BYTES:,} bytes; "
                "save it as CSV"
            )
        if archive.testzip():  # fastexcel reads a member without checking its CRC
            raise zipfile.BadZipFile
        names = dict.fromkeys(archive.namelist())
        sheets = [name for name in names if "worksheets/" in name and name.endswith(".xml")]
        has_long_decimals, has_errors = not sheets, False  # nor can .xlsb or .ods
        for name in sheets:
            _check_extent(_pieces(archive, [name]))
            has_formulas = False
            for piece in _pieces(archive, [name]):
                has_long_decimals |= any(re.search(it, piece) for it in _LONG_DECIMALS)
                has_errors |= b't="e"' in piece
                has_formulas |= bool(_FORMULA.search(piece))
            if has_formulas:
                check_formulas_have_values(archive, name)
        if not has_errors:
            return data, has_long_decimals
        with zipfile.ZipFile(
            copy := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as new:
            for name in names:
                with new.open(name, "w") as member:
                    for piece in _pieces(archive, [name]):
                        member.write(
                            _ERROR_CELL.sub(rb'\1"str"', piece) if name in sheets else piece
                        )
        return copy.getvalue(), has_long_decimals


def _with_every_digit(text: pl.Series, number: pl.Series) -> pl.Series:
    lost_digits = (text.cast(pl.Float64, strict=False) != number).fill_null(False)
    return number.cast(pl.String).zip_with(lost_digits, text) if lost_digits.any() else text


def _cells(workbook: Any, name: str, has_long_decimals: bool) -> tuple[pl.DataFrame, bool]:
    """A sheet's cells as text, from A1 on, and whether the sheet is hidden."""
    sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
    if not (sheet.width and sheet.height):
        return pl.DataFrame(), False
    is_hidden, margin = sheet.visible != "visible", sheet.available_columns()[0].absolute_index
    if margin + sheet.width > MAX_COLUMNS:
        raise InputError(
            f"sheet {quoted(name)} is past the limit of {MAX_COLUMNS:,} columns; give each record "
            "a row of its own, or clear what lies outside the table"
        )
    texts = sheet.to_polars()
    del sheet  # it holds every cell, and so would a second one
    columns = texts.get_columns()
    if has_long_decimals:
        numbers = workbook.load_sheet(
            name, header_row=None, skip_rows=0, dtypes="float"
        ).to_polars()
        columns = [*map(_with_every_digit, texts, numbers)]
    columns = [pl.repeat(None, texts.height, dtype=pl.String, eager=True)] * margin + columns
    named = [column.alias(str(at)) for at, column in enumerate(columns)]
    return pl.DataFrame(named), is_hidden


def workbook_grids(data: bytes) -> list[Grid]:
    """Each sheet that is not empty."""
    import fastexcel

    grids = []
    try:
        data, has_long_decimals = _prepared(data)
        workbook = fastexcel.read_excel(data)
        for name in workbook.sheet_names:
            cells, is_hidden = _cells(workbook, name, has_long_decimals)
            rows = Rows(np.arange(1, cells.height + 1), cells)
            parts = [rows[at : at + ROWS_A_PART] for at in range(0, len(rows), ROWS_A_PART)]
            if parts:
                kind = f"workbook, sheet {quoted(name)}"
                grids.append(Grid(kind, parts[0], iter(parts[1:]), None, name, is_hidden))
    except (fastexcel.FastExcelError, *_DAMAGE):
        raise InputError(
            "this is not a workbook that opens; save it again, or as CSV, or if it is a zip "
            "archive, unpack it"
        ) from None
    return grids
