"""A page's tables for programs: CSV with plain numbers, and JSON with exact fractions."""

import json
import re
from collections.abc import Sequence
from typing import Any

from exact.reports.cells import Cell, Compound, Figure, Quantity
from exact.reports.formats.documents import csv_lines
from exact.reports.report import Column, Report, Table
from exact.version import MADE_WITH


def _as_number(cell: Cell) -> Cell:
    """The cell's unrounded number, if it stands for one. An exact fraction stays a fraction."""
    if not isinstance(cell, Figure | Quantity) or cell.number is None:
        return cell
    if isinstance(cell, Figure) and "/" in cell.text:
        return cell
    return Figure(str(int(cell.number)) if cell.number % 1 == 0 else repr(float(cell.number)))


def _snake_case(heading: Cell) -> str:
    return re.sub(r"\W+", "_", str(heading).lower()).strip("_")


def _single_values(column: Column) -> list[Column]:
    """The column as it is; or a column for each part, if its cells hold several numbers."""
    parts = [cell.parts if isinstance(cell, Compound) else {} for cell in column.cells]
    if not any(parts):
        return [column]
    # Where a sweep goes across, the heading ends with what tells the columns apart.
    _, colon, which = str(column.heading).partition(":")
    headings = next(filter(None, parts))
    return [Column(f"{it}{colon}{which}", [own.get(it, "") for own in parts]) for it in headings]


def _csv_columns(table: Table) -> list[Column]:
    return [it for own in table.columns if not own.is_restatement for it in _single_values(own)]


def _csv_headings(table: Table) -> tuple[str, ...]:
    return tuple(_snake_case(column.heading) for column in _csv_columns(table))


def _csv_rows(table: Table) -> list[tuple[Cell, ...]]:
    """Its rows as numbers, but for any total."""
    rows = list(zip(*(map(_as_number, it.cells) for it in _csv_columns(table)), strict=True))
    return rows[:-1] if table.has_total else rows


def csv_file(tables: Sequence[Table]) -> str:
    """Tables with the same headings, under one header. If several, a first column says which.

    Their setting and the version are last columns, since CSV has no other place for them.
    """
    headings = _csv_headings(tables[0])
    setting = {_snake_case(name): _as_number(cell) for name, cell in tables[0].setting.items()}
    about = {name: cell for name, cell in setting.items() if name not in headings}
    about["made_with"] = MADE_WITH
    lines: list[list[Cell]] = [["table", *headings, *about]]
    for table in tables:
        lines += [[table.title, *row, *about.values()] for row in _csv_rows(table)]
    return csv_lines(lines if len(tables) > 1 else [line[1:] for line in lines])


def tidy_files(name: str, tables: Sequence[Table]) -> dict[str, list[Table]]:
    """A file for each set of headings. Tables of words alone are left out, unless all are."""
    alike: dict[tuple[str, ...], list[Table]] = {}
    for table in [table for table in tables if table.has_figures] or tables:
        alike.setdefault(_csv_headings(table), []).append(table)
    # No table's name has a full stop, so these names are free.
    return {
        f"{name}.tidy.csv" if number == 1 else f"{name}.tidy-{number}.csv": own
        for number, own in enumerate(alike.values(), 1)
    }


def _unrounded(cell: Cell) -> str:
    return str(cell.in_json if isinstance(cell, Figure) and cell.in_json is not None else cell)


def _json_lines(value: Any, indent: str = "") -> str:
    """Indented JSON, but with a table's row on one line, so that a change can be reviewed."""
    inner = indent + "  "
    if isinstance(value, dict):
        lines = (f"{inner}{json.dumps(key)}: {_json_lines(it, inner)}" for key, it in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and any(isinstance(it, list | dict) for it in value):
        return "[\n" + ",\n".join(inner + _json_lines(it, inner) for it in value) + f"\n{indent}]"
    return json.dumps(value)


def json_file(report: Report, figures: str) -> str:
    """The report's tables as JSON. `figures` says which of them are exact."""
    data = {
        "title": report.title,
        "answer": " ".join(report.lead),
        "about": [*(f"{name}: {text}" for name, text in report.facts), *map(str, report.notes)],
        "made_with": MADE_WITH,
        "figures": figures,
        "tables": [
            {
                "title": str(table.title),
                "columns": [str(heading) for heading in table.headings],
                "rows": [[_unrounded(cell) for cell in row] for row in table.rows],
            }
            for table in report.tables
        ],
    }
    listings = [
        {"title": it.title, "about": list(it.lead), "text": it.text} for it in report.listings
    ]
    return _json_lines(data | ({"listings": listings} if listings else {})) + "\n"
