"""From the user's sources to evidence, with a record of how each was read."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from exact.core.errors import InputError, located
from exact.core.tableau import Array
from exact.output.progress import Progress
from exact.reading.streams import Stream, open_stream, size_of, stream_name
from exact.reading.text import PathLike, is_file
from exact.verification.evidence import Evidence
from exact.verification.logs.decoder import Decoder, Input
from exact.verification.logs.headings import WAGER_ROLES
from exact.verification.logs.recognition import Log, Recogniser, Table
from exact.verification.logs.summaries import Summary
from exact.verification.logs.winner_strings import winners_in

Source = PathLike | Iterable[Any]
_LEAST_ROWS_OF_A_RUNNING_TALLY = 5


@dataclass
class Intake:
    evidence: Evidence
    recogniser: Recogniser
    progress: Progress
    inputs: list[Input] = field(default_factory=list)

    def read(self, source: Any) -> None:
        if isinstance(source, str | os.PathLike):
            self._files([source])
        elif isinstance(source, list | tuple) and source and all(map(self._is_path, source)):
            self._files(list(source))
        elif hasattr(source, "iter_rows"):
            self._log("hands", self.recogniser.objects(source.iter_rows(named=True)))
        elif hasattr(source, "itertuples"):
            rows = source.itertuples(index=False, name=None)
            hands = (dict(zip(source.columns, row, strict=True)) for row in rows)
            self._log("hands", self.recogniser.objects(hands))
        elif isinstance(source, Iterable) and not isinstance(source, dict | bytes):
            self._log("hands", self.recogniser.objects(source))
        else:
            raise InputError("give a log's path, a list of paths, an iterable of hands, or counts=")

    def _is_path(self, item: object) -> bool:
        if isinstance(item, str):
            return is_file(item) or not winners_in(item, self.recogniser.options.codes)
        return isinstance(item, os.PathLike)

    def _files(self, paths: list[PathLike]) -> None:
        sizes = [size_of(path) for path in paths]
        total, done = None if None in sizes else sum(filter(None, sizes)), 0
        for path in paths:
            name, start = stream_name(path), len(self.inputs)
            with located(name), open_stream(path, self.recogniser.options.encoding) as stream:
                for log in self.recogniser.file(stream):
                    self._log(name, log, partial(self._advance, stream, done, total))
                for record in self.inputs[start:]:
                    record.sha256 = stream.sha256()
                    record.kind += ", packed with gzip" * stream.packed
                done += stream.position

    def _advance(self, stream: Stream, done: int, total: int | None) -> None:
        self.progress(done + stream.position, total)

    def summary(self, name: str, summary: Summary) -> None:
        kind = "shares of the winners, rounded" if summary.rounding else "counts of the winners"
        self.inputs.append(Input(name, kind, hands=sum(summary.counts)))
        self.evidence.add_counts(np.array(summary.counts, dtype=object), summary.rounding)

    def _log(self, name: str, log: Log, advance: Callable[[], None] | None = None) -> None:
        if isinstance(log, Summary):
            self.summary(name, log)
            return
        evidence, before = self.evidence, self.evidence.hands
        record = Input(name, log.grid.kind, str(log.layout), list(log.layout.notes))
        self.inputs.append(record)
        codes, game = self.recogniser.options.codes, evidence.model.game
        decoder = Decoder(log.grid, log.layout, codes, game, record, evidence.findings)
        if log.layout.has_hands:
            for hands in decoder.hands():
                evidence.add(hands)
                if advance:
                    advance()
            evidence.end_file()
        else:
            evidence.add_counts(self._row_counts(log, decoder, record))
        record.hands = evidence.hands - before
        record.notes += evidence.payouts.how_read(name)
        missing = [role for role in WAGER_ROLES if not log.layout.has(role)]
        if len(missing) == 1:
            record.notes.append(f"to check payouts, name a column with --column {missing[0]}=NAME")

    def _row_counts(self, log: Table, decoder: Decoder, record: Input) -> Array:
        if not log.layout.has("tie_count") and not self.evidence.model.no_ties:
            raise InputError(
                "no column counts ties; name it with --column tie_count=NAME, or give --no-ties"
            )
        total, last = np.zeros(3, dtype=object), np.zeros((3, 1), dtype=object)
        rows, rising = 0, True
        for counts in decoder.counts():
            steps = np.diff(np.hstack([last, counts]))
            rising &= bool((steps >= 0).all() and (steps.sum(axis=0) > 0).all())
            total, rows = total + counts.sum(axis=1), rows + counts.shape[1]
            last = np.hstack([last, counts])[:, -1:]
        if rising and rows >= _LEAST_ROWS_OF_A_RUNNING_TALLY:
            record.notes.append("the counts only ever rise, so the last row is taken as their sum")
            return last[:, 0]
        record.notes.append(f"{rows:,} rows of counts were added up")
        return total
