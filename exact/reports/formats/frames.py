"""Long tables, written a part at a time."""

from collections.abc import Collection, Iterable, Iterator

import polars as pl

from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.reports.cells import Cell, Figure
from exact.reports.formats.documents import csv_lines, format_report, parse_format
from exact.reports.formats.escaping import FORMULA_START, for_csv, for_json
from exact.reports.report import Fact, Report, Table

MAX_TABLE_ROWS = 10_000


def _by_number(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame with numbers for headings, since polars reads * or ^x$ as a pattern."""
    return pl.DataFrame([column.alias(str(at)) for at, column in enumerate(frame)])


def _guarded(column: pl.Series) -> pl.Series:
    """`for_csv` for a whole column, but keeping a cell's own lines."""
    risky = column.filter(column.str.contains(f"{FORMULA_START}|[^ -~]")).unique().to_list()
    safe = ["\n".join(map(for_csv, cell.split("\n"))) for cell in risky]
    return column.replace(risky, safe) if risky else column


def _csv(frames: Iterable[pl.DataFrame], texts: Collection[str]) -> Iterator[str]:
    for at, frame in enumerate(frames):
        heading = "" if at else csv_lines([frame.columns])
        named = zip(frame.columns, _by_number(frame), strict=True)
        columns = [_guarded(column) if name in texts else column for name, column in named]
        yield heading + pl.DataFrame(columns).write_csv(include_header=False)


def _json(frames: Iterable[pl.DataFrame]) -> Iterator[str]:
    joint = "[\n"
    for frame in frames:
        if frame.height:
            rows = frame.write_ndjson().rstrip("\n").replace("\n", ",\n")
            yield joint + for_json(rows)
            joint = ",\n"
    yield "[]\n" if joint == "[\n" else "\n]\n"


def format_frames(
    frames: Iterable[pl.DataFrame],
    format: str,
    title: str,
    facts: list[Fact],
    texts: Collection[str] = (),
) -> Iterator[str]:
    """The frames as one table, in pieces of text. Only CSV and JSON can be of any length.

    `texts` names the columns that hold users' text. The others hold figures.
    """
    if (format := parse_format(format)) in ("csv", "json"):
        yield from _csv(frames, texts) if format == "csv" else _json(frames)
        return
    columns, rows = list[str](), list[list[Cell]]()
    for frame in frames:
        if len(rows) + frame.height > MAX_TABLE_ROWS:
            raise InputError(
                Option("format", format), f" holds at most {MAX_TABLE_ROWS:,} rows; use csv or json"
            )
        columns = frame.columns
        for row in _by_number(frame).cast(pl.String).fill_null("").iter_rows():
            named = zip(columns, row, strict=True)
            rows.append([cell if name in texts else Figure(cell) for name, cell in named])
    yield format_report(Report(title, facts, [Table.of_rows("", columns, rows)]), format)
