"""Printed text by line templates: a record for each line that one of them matches."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from exact.basics.threads import ahead, parse_workers
from exact.logs.layout import Layout
from exact.logs.layout_values import RowKind
from exact.logs.sources.records import Lines, LogTable, Records
from exact.logs.templates import NO_MATCH, Matcher, tidied
from exact.reading.files.grids import lines_of
from exact.reading.files.streams import Block

# Fields that are filled on a hand's first line, and on its last.
STARTS, ENDS = "\0starts", "\0ends"


def matcher_of(layout: Layout) -> Matcher:
    return Matcher(layout.outcome_of_code, layout.cards, layout.row is RowKind.SHOE)


def block_lines(block: Block) -> Lines:
    return Lines(np.arange(block.numbers.start, block.numbers.stop), tidied(lines_of(block)))


def printed_records(lines: Lines, layout: Layout, is_unended: bool = False) -> Records:
    """The fields are named by role."""
    matcher, templates = matcher_of(layout), layout.lines or ()
    places = np.where(lines.texts == "", NO_MATCH, matcher.first_match(lines.texts, templates))
    matches = [(template, places == place) for place, template in enumerate(templates)]
    fields: dict[str, pl.Series] = {}

    def fill(role: str, is_match: np.ndarray, cells: pl.Series | str) -> None:
        if role not in fields:
            fields[role] = pl.repeat(None, len(lines), dtype=pl.String, eager=True)
        fields[role].scatter(np.flatnonzero(is_match), cells)

    is_record = places != NO_MATCH
    bounds = [(ENDS, template) for template in layout.ends or ()]
    for mark, template in bounds + ([] if layout.starts is None else [(STARTS, layout.starts)]):
        is_bound = matcher.first_match(lines.texts, [template]) != NO_MATCH
        fill(mark, is_bound, "yes")
        if template not in templates:
            matches.insert(0, (template, is_bound))
        is_record |= is_bound
    for template, is_match in matches:
        for role, cells in matcher.fields(lines.texts.filter(is_match), template).items():
            fill(role, is_match, cells)
    own = lines.where(is_record)
    return Records(
        own.numbers,
        pl.DataFrame({role: cells.filter(is_record) for role, cells in fields.items()}),
        own.texts.gather,
        lines.where(~is_record),
        is_unended=is_unended and bool(is_record[-1]),
    )


def printed_table(encoding: str, blocks: Iterable[Block], layout: Layout) -> LogTable:
    def records(block: Block) -> Records:
        return printed_records(block_lines(block), layout, block.is_unended)

    parts = ahead(records, blocks, parse_workers(None))
    return LogTable(f"printed {encoding} text", parts, has_events=True)
