"""How a text is cut into fields: each way is tried on its first lines, and the best fit serves."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from exact.basics.errors import InputError
from exact.logs.fields import Fields, FieldTable, Source
from exact.logs.ledger import Account, Ledger
from exact.logs.options import ReadingOptions
from exact.logs.sources import json_text
from exact.logs.sources.records import Records
from exact.logs.sources.tables import HeadedGrid
from exact.logs.summaries import MOST_HANDS_OF_A_SUMMARY, Tallies
from exact.logs.table_reader import TableReader
from exact.reading.delimited import GAPS, OUTER_COMMAS, SPACES, WHOLE_LINE, separators_of
from exact.reading.grids import text_grid, text_kind
from exact.reading.streams import Block, Stream

_LINES_GLANCED_AT, _LINES_TRIED = 40, 600
_LEAST_ROWS_OF_A_TABLE = 20
_MOST_LINES_A_HAND = 12
_WITH_CARDS = 3.6  # the least depth
_PRINTED = "printed"  # in place of a separator


@dataclass(frozen=True)
class _Trial:
    way: str
    hands: int = 0
    depth: float = 0  # greater where more is checked
    unreadable: int = 0
    is_sure: bool = False  # a table under headings that name its results
    error: InputError | None = None


def _parts(
    way: str, blocks: Iterable[Block], account: Account, options: ReadingOptions, tallies: Tallies
) -> tuple[Iterator[Fields], int]:
    """And how many headings name a role."""
    if way == _PRINTED:
        from exact.logs.printed.text import PrintedText

        table = FieldTable(account, "value", has_events=True)
        return PrintedText(table, options, tallies).parts(blocks), 0
    grid = HeadedGrid(
        text_grid(text_kind("", way), blocks, way), FieldTable(account), options, tallies
    )
    return grid.parts(), grid.roles_headed


def _splits_lists(way: str, start: Block) -> bool:
    return way == "," and OUTER_COMMAS in separators_of(start.lines)


def _is_filled(reader: TableReader) -> bool:
    """Whether the rows below the headings are mostly as wide as they are."""
    sample = reader.sample
    return sum(2 * len(sample.filled(name)) > sample.size for name in sample.cells) > 1


def _trial(way: str, start: Block, options: ReadingOptions) -> _Trial:
    account, tallies = Account("", ""), Tallies()
    parts, headed = _parts(way, [start], account, options, tallies)
    is_sure = headed > 0 and way not in (SPACES, GAPS, WHOLE_LINE) and not _splits_lists(way, start)
    try:
        if (first := next(parts, None)) is None:
            return _Trial(way)
        reader = TableReader(first, options, tallies)
        hands = sum(map(len, reader.read(first)))
    except InputError as error:
        return _Trial(way, is_sure=is_sure, error=error)
    reading, used = reader.reading, account.input.used_rows
    if reading.winner_token and hands == 2 * used:
        return _Trial(way)  # likelier a bet and a winner than the shortest of shoes
    if reading.has_counts:
        return _Trial(way, used, 1, account.unreadable, is_sure)
    is_a_table = headed > 1 and len(first) > _LEAST_ROWS_OF_A_TABLE and _is_filled(reader)
    is_sure = is_sure and (hands > account.unreadable or (is_a_table and not reading.has_hands))
    cells = [cell for name in reading.result_fields for cell in reader.sample.filled(name)[:20]]
    is_prose = any(re.search("[:=]", cell) for cell in cells) and not reading.winner_token
    if way == _PRINTED:
        # Of two ways that read alike, a table is the stricter about damaged rows.
        doubt = 0.2
    else:
        doubt = (
            0.4
            if is_prose or (way == SPACES and (account.unreadable or reading.winner_token))
            else 0
        )
    depth = reading.depth + bool(reading.wagers) / 2 - doubt
    return _Trial(way, hands, depth, account.unreadable, is_sure)


def _is_a_summary(lines: Iterable[str]) -> bool:
    tallies = Tallies()
    for line in lines:
        tallies.add_line(line)
    return tallies.summary(no_ties=True).has_sides


def _way(stream: Stream, options: ReadingOptions) -> str:
    start = stream.first_block.start(_LINES_GLANCED_AT)
    for way in separators_of(start.lines)[:1]:
        if (glance := _trial(way, start, options)).is_sure and glance.hands:
            return way
    start = stream.first_block.start(_LINES_TRIED)
    ways, trials = [*separators_of(start.lines), WHOLE_LINE, _PRINTED], []
    for way in ways:
        trials.append(trial := _trial(way, start, options))
        if trial.is_sure and trial.error:
            raise trial.error
        if trial.is_sure:
            return way
    # The deepest reading wins, not the longest: a misreading finds hands in every line.
    most = max(trial.hands for trial in trials)
    read = [it for it in trials if it.hands > max(it.unreadable, most / _MOST_LINES_A_HAND)]
    best = max(read, key=lambda trial: (trial.depth, trial.hands), default=None)
    if (
        most <= MOST_HANDS_OF_A_SUMMARY
        and _is_a_summary(start.lines)
        and not (best and best.depth > _WITH_CARDS)
    ):
        return _PRINTED
    for error in (trial.error for trial in trials if trial.error and best is None):
        raise error
    best = best or max(trials, key=lambda trial: trial.hands)
    return best.way if best.hands else _PRINTED


def text_source(
    stream: Stream, file: str, ledger: Ledger, options: ReadingOptions, tallies: Tallies
) -> Source:
    if not stream.opening_text.strip():
        raise InputError("the file is empty; check that the simulator wrote it")
    if options.pattern is not None:
        from exact.logs.sources.patterns import PatternText

        table = FieldTable(
            ledger.open(file, f"{stream.encoding} text, by --pattern"), "group", True
        )
        text = PatternText(stream, table, options, tallies)
        table.roles_given = text.roles
        return Source.of(text.parts())
    lines = stream.opening_text[:300_000].split("\n", _LINES_TRIED)[:_LINES_TRIED]
    if json_text.is_json_lines(lines):
        records = Records(file, "JSON Lines", ledger, options)
        return json_text.JsonLines(stream, records, tallies).source()
    if json_text.is_document(lines):
        return json_text.document_source(stream, Records(file, "JSON", ledger, options), tallies)
    way = _way(stream, options)
    kind = f"printed {stream.encoding} text" if way == _PRINTED else text_kind(stream.encoding, way)
    account = ledger.open(file, kind)
    account.is_printed = way == _PRINTED
    return Source.of(_parts(way, stream.blocks(), account, options, tallies)[0])
