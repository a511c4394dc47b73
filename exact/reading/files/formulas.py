"""Refusing a workbook whose formulas were never worked out.

A spreadsheet program stores each formula's value beside it, and only that value can be read.
Libraries that write workbooks work nothing out. openpyxl stores no value, so the cell would read
as empty. XlsxWriter stores 0, and marks the workbook to be worked out when it is next opened.
"""

import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree

from exact.basics.errors import InputError, quoted


def _formulas(archive: zipfile.ZipFile, sheet: str) -> Iterator[tuple[str, str | None]]:
    """Each formula's address, and its stored value. That is "" for empty text, or else None."""
    with archive.open(sheet) as xml:
        for _, element in ElementTree.iterparse(xml):
            namespace = element.tag.removesuffix("row")
            if namespace == element.tag:
                continue
            for cell in element:
                if cell.find(namespace + "f") is not None:
                    value = cell.findtext(namespace + "v", cell.findtext(namespace + "is"))
                    is_text = cell.get("t") in ("str", "inlineStr")
                    yield cell.get("r", "?"), value if value or is_text else None
            element.clear()


def _first_without_value(archive: zipfile.ZipFile, sheet: str, is_marked: bool) -> str | None:
    """The address of a formula with no value. In a marked workbook, nothing but zeros is none."""
    first, has_real_values = None, not is_marked
    for address, value in _formulas(archive, sheet):
        if value is None:
            return address
        first = first or address
        has_real_values |= value not in ("0", "")
    return None if has_real_values else first


def _title(archive: zipfile.ZipFile, book: ElementTree.Element, sheet: str) -> str:
    """The name on a sheet's tab, from its name in the archive."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): PurePosixPath(link.get("Target", "")).name for link in links}
    for tab in book.iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in tab.items() if key.endswith("}id")), None)
        if files.get(link) == PurePosixPath(sheet).name:
            return tab.get("name", sheet)
    return sheet


def check_formulas_have_values(archive: zipfile.ZipFile, sheet: str) -> None:
    """Refuse this member of an xlsx archive if a formula in it was never worked out."""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    is_marked = any(it.get("fullCalcOnLoad") in ("1", "true") for it in book.iterfind("{*}calcPr"))
    if address := _first_without_value(archive, sheet, is_marked):
        raise InputError(
            f"sheet {quoted(_title(archive, book, sheet))}: cell {address[:10]} holds a formula "
            "whose value was never worked out; write values in place of the formulas, or open "
            "the workbook in Excel or LibreOffice, recalculate it (Ctrl+Alt+F9 in Excel, "
            "Ctrl+Shift+F9 in LibreOffice) and save it"
        )
