"""A page's tables for programs: tidy CSV with plain numbers, and JSON with exact fractions."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from exact.reports.cells import Cell, Figure, Quantity
from exact.reports.formats.documents import csv_lines
from exact.reports.report import Report, Table


def _as_number(cell: Cell) -> Cell:
    """The cell's unrounded number, if it stands for one."""
    if not isinstance(cell, Figure | Quantity) or cell.number is None:
        return cell
    is_whole = isinstance(cell.number, int | Fraction) and cell.number.denominator == 1
    return Figure(str(cell.number) if is_whole else repr(float(cell.number)))


def _snake_case(heading: Cell) -> str:
    return re.sub(r"\W+", "_", str(heading).lower()).strip("_")


def _csv(tables: Sequence[Table]) -> str:
    """Tables with the same headings, under one header. If several, a first column says which."""
    lines: list[list[Cell]] = [["table", *map(_snake_case, tables[0].headings)]]
    for table in tables:
        for row in table.rows[:-1] if table.has_total else table.rows:
            lines.append([table.title, *map(_as_number, row)])
    return csv_lines(lines if len(tables) > 1 else [line[1:] for line in lines])


def tidy_files(name: str, tables: Sequence[Table]) -> dict[str, str]:
    """A CSV file for each set of headings. Tables of words alone are left out, unless all are."""
    measured = [table for table in tables if any(it.holds_figures for it in table.columns)]
    alike: dict[tuple[str, ...], list[Table]] = {}
    for table in measured or tables:
        tidy = replace(table, columns=[it for it in table.columns if not it.is_restatement])
        alike.setdefault(tuple(map(str, tidy.headings)), []).append(tidy)
    # No table's name has a full stop, so these names are free.
    return {
        f"{name}.tidy.csv" if number == 1 else f"{name}.tidy-{number}.csv": _csv(own)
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


def json_file(report: Report, has_long_runs: bool) -> str:
    """The report's tables as JSON. `has_long_runs` if some figures are over many coups."""
    figures = "exact fractions, not percentages; only roots and true odds are rounded"
    if has_long_runs:
        figures += ", and figures over many coups, which are decimals"
    data = {
        "title": report.title,
        "about": [*(f"{name}: {text}" for name, text in report.facts), *map(str, report.notes)],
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
    listings = [{"title": it.title, "text": it.text} for it in report.listings]
    return _json_lines(data | ({"listings": listings} if listings else {})) + "\n"
