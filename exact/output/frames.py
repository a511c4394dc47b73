"""Long tables, written a part at a time."""

from collections.abc import Collection, Iterable, Iterator

import polars as pl

from exact.core.errors import InputError
from exact.output.escaping import FORMULA_START, NUMBER
from exact.output.formats import csv_lines, format_report, parse_format
from exact.output.report import Figure, Report, Table

MAX_TABLE_ROWS = 10_000


def _guarded(name: str) -> pl.Expr:
    """`for_csv`, for a whole column."""
    cell = pl.col(name)
    is_formula = cell.str.contains(FORMULA_START) & ~cell.str.contains(f"^{NUMBER}$")
    return pl.when(is_formula).then("'" + cell).otherwise(cell).alias(name)


def _csv(frames: Iterable[pl.DataFrame], texts: Collection[str]) -> Iterator[str]:
    for at, frame in enumerate(frames):
        heading = "" if at else csv_lines([frame.columns])
        yield heading + frame.with_columns(map(_guarded, texts)).write_csv(include_header=False)


def _json(frames: Iterable[pl.DataFrame]) -> Iterator[str]:
    joint = "[\n"
    for frame in frames:
        if frame.height:
            yield joint + frame.write_ndjson().rstrip("\n").replace("\n", ",\n")
            joint = ",\n"
    yield "[]\n" if joint == "[\n" else "\n]\n"


def format_frames(
    frames: Iterable[pl.DataFrame],
    format: str,
    title: str,
    facts: list[tuple[str, str]],
    texts: Collection[str] = (),
) -> Iterator[str]:
    """`texts` names the columns that hold users' text."""
    if (format := parse_format(format)) in ("csv", "json"):
        yield from _csv(frames, texts) if format == "csv" else _json(frames)
        return
    columns, rows = list[str](), list[list[str]]()
    for frame in frames:
        if len(rows) + frame.height > MAX_TABLE_ROWS:
            raise InputError(
                f"--format {format} holds at most {MAX_TABLE_ROWS:,} rows; use csv or json"
            )
        columns = frame.columns
        kinds = [str if name in texts else Figure for name in columns]
        for row in frame.cast(pl.String).fill_null("").iter_rows():
            rows.append([kind(cell) for kind, cell in zip(kinds, row, strict=True)])
    yield format_report(Report(title, facts, [Table("", columns, rows)], {}), format)
