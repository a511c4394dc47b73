"""What kind of log a file is, by what it holds and never by its name."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from exact.core.errors import InputError
from exact.core.game import Game
from exact.reading.grids import Grid, binary_grids, text_grid
from exact.reading.streams import Stream
from exact.verification.logs import records, summaries
from exact.verification.logs.headed import layout_by_headings
from exact.verification.logs.headings import COUNT_ROLES
from exact.verification.logs.headless import layout_by_cells
from exact.verification.logs.layout import Layout, check_complete
from exact.verification.logs.lines import pattern_grid, winners_grid
from exact.verification.logs.options import ReadingOptions
from exact.verification.logs.summaries import Labelled, Summary

_MOST_SUMMARY_ROWS = 200
_NO_HANDS = (
    "no hands were found; name the columns with --column winner=NAME_OR_NUMBER, describe a hand's "
    "line with --pattern, or give the file's --encoding"
)


@dataclass(frozen=True)
class Table:
    grid: Grid
    layout: Layout

    def __post_init__(self) -> None:
        check_complete(self.layout)
        if not self.layout.has_hands and not self.layout.has(*COUNT_ROLES[:2]):
            raise InputError(
                f"found only {self.layout}; name the winner, both totals or both hands"
            )


Log = Table | Summary


@dataclass(frozen=True)
class Recogniser:
    options: ReadingOptions
    game: Game

    def file(self, stream: Stream) -> list[Log]:
        if (grids := binary_grids(stream)) is not None:
            logs = [log for grid in grids if (log := self._grid(grid))]
            # Beside sheets of hands, a sheet of counts only sums them up.
            logs = [log for log in logs if isinstance(log, Table) and log.layout.has_hands] or logs
        elif not stream.sample.strip():
            raise InputError("the file is empty; check that the simulator wrote it")
        else:
            logs = [log] if (log := self._text(stream)) else []
            if not logs:
                next(stream.blocks(), None)  # a line past the limit is the likelier cause
        if not logs:
            raise InputError(_NO_HANDS)
        return logs

    def objects(self, hands: Iterable[Any]) -> Log:
        grid = records.record_grid("Python objects; lines are item numbers", enumerate(hands, 1))
        if log := self._grid(grid):
            return log
        raise InputError(
            "no hands were found; give winners, (player_cards, banker_cards) tuples, or dicts with "
            "keys such as player_cards, banker_cards and winner"
        )

    def _text(self, stream: Stream) -> Log | None:
        if self.options.pattern:
            return Table(*pattern_grid(stream, self.options.pattern))
        if records.is_json_lines(stream.sample):
            return self._grid(records.record_grid("JSON Lines", records.json_lines(stream)))
        if re.match(r'(?:(?://|```).*\n)?\s*(\{\s*"|\[\s*\{|\[\s*\[|\[\s*\n)', stream.sample):
            return self._json(records.parse_json(stream.decoded(stream.whole())))
        grid = text_grid(stream)
        labelled = summaries.labelled_numbers(stream.sample) if stream.is_short else iter(())
        if log := self._headed(grid, labelled):
            return log
        if not self.options.columns and (found := winners_grid(stream, self.options.codes)):
            return Table(*found)
        return self._headless(grid)

    def _json(self, document: Any) -> Log | None:
        if log := self._grid(records.record_grid("JSON", records.json_records(document))):
            return log
        return self._summary(records.flattened(document).items())

    def _grid(self, grid: Grid) -> Log | None:
        return self._headed(grid, iter(())) or self._headless(grid)

    def _headed(self, grid: Grid, labelled: Iterator[Labelled]) -> Log | None:
        layout = layout_by_headings(grid.sample, self.options.columns, self.options.codes)
        rows = sum(line >= layout.first_line for line, _ in grid.sample) if layout else 0
        # "Outcome,Count" heads a summary of three rows, and "Banker,Player,Tie" one of one row.
        could_be_summary = layout is None or (
            rows <= 5 and set(layout.columns) <= {"winner", *COUNT_ROLES}
        )
        if could_be_summary and not self.options.columns and len(grid.sample) <= _MOST_SUMMARY_ROWS:
            cells = summaries.labelled_cells(grid.sample)
            readings = (labelled, cells) if grid.kind.endswith("spaces") else (cells, labelled)
            if summary := self._summary(readings[0]) or self._summary(readings[1]):
                return summary
            if (
                layout
                and layout.has("winner")
                and any(map(summaries.is_count_heading, layout.headings))
            ):
                raise InputError(
                    "this looks like a summary, but its figures cannot all be read; give a count "
                    "or a share for each of Banker, Player and Tie, here or with --counts"
                )
        return Table(grid, layout) if layout else None

    def _headless(self, grid: Grid) -> Table | None:
        sample = [row for row in grid.sample if row[0]]
        layout = layout_by_cells(
            sample, self.options.columns, self.options.codes, self.game.tableau
        )
        return Table(grid, layout) if layout else None

    def _summary(self, labelled: Iterable[Labelled]) -> Summary | None:
        return summaries.find_summary(labelled, self.options.hands, self.options.no_ties)
