"""A workbook's formula is read as its stored value, and refused if it has none."""

import openpyxl
import pytest
import xlsxwriter

import exact

SHOE = [["card", "count"], ["A", 4], ["K", "=2*2"]]
SHOES = [["A", "2", "K"], [4, 4, "=2*2"]]
LOG = [["player", "banker", "winner"], *[["9h Ks", "5d 2c", '=IF(1,"Player")']] * 3]


def by_openpyxl(path, rows):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Run & 1")
    for row in rows:
        sheet.append(row)
    book.save(path)


def by_xlsxwriter(path, rows):
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet()
        sheet = book.add_worksheet("Run & 1")
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
@pytest.mark.parametrize(
    ("command", "rows", "cell"),
    [("verify", LOG, "C2"), ("scan", SHOES, "C2"), ("odds --shoe", SHOE, "B3")],
)
def test_a_formula_that_was_never_worked_out_is_refused(
    refused, tmp_path, write, command, rows, cell
):
    write(path := tmp_path / "book.xlsx", rows)
    assert f"sheet 'Run & 1': cell {cell} holds a formula" in refused(command, path)


def test_stored_values_are_read_and_some_may_be_zero(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "shoe.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, "AKQ")
        for row, value in enumerate([0, 4, 6]):
            sheet.write_formula(row, 1, f"={value}", None, value)
    assert exact.load_shoe(path) == exact.load_shoe("A=0,K=4,Q=6")
