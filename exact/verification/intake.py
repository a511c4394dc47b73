"""From the user's sources to evidence."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from exact.basics.errors import InputError, located
from exact.basics.progress import Progress
from exact.logs.cells.results import are_winners
from exact.logs.hands import Hands
from exact.logs.ledger import Entries
from exact.logs.log_file import LogFile, Read
from exact.logs.options import ReadingOptions
from exact.logs.read.joins import Disagreement
from exact.logs.saving import save_layout
from exact.logs.summaries.claims import NET, Claims
from exact.logs.summaries.counts import Counts
from exact.reading.streams import Stream, open_stream, size_of, stream_name
from exact.reading.text import PathLike, is_file
from exact.verification.evidence import Evidence
from exact.verification.money.claims import LogTotals

Source = PathLike | Iterable[Any]


def paths_in(source: Any, options: ReadingOptions) -> list[PathLike] | None:
    """None where the source is hands, and not their files."""

    def is_path(item: object) -> bool:
        if isinstance(item, str):
            return is_file(item) or not are_winners(item, options.codes)
        return isinstance(item, os.PathLike)

    if isinstance(source, str | os.PathLike):
        return [source]
    if isinstance(source, list | tuple) and source and all(map(is_path, source)):
        return list(source)
    if isinstance(source, Iterable) and not isinstance(source, dict | bytes):
        return None
    raise InputError("give a log's path, a list of paths, an iterable of hands, or counts=")


@dataclass
class Intake:
    evidence: Evidence
    options: ReadingOptions
    progress: Progress
    logs: list[LogFile] = field(default_factory=list)

    def read(self, source: Any, layout_path: PathLike | None) -> None:
        """The layout is saved even where a log is refused."""
        try:
            if (paths := paths_in(source, self.options)) is not None:
                self._files(paths)
            else:
                log = self._log("hands")
                self._take(log, log.read_objects(source), lambda: None)
        except InputError as error:
            if layout_path is not None and self.logs and self.logs[-1].layout.stated():
                save_layout(layout_path, self.logs, refusal=error)
            raise
        if layout_path is not None:
            save_layout(layout_path, self.logs)

    def _log(self, name: str) -> LogFile:
        self.logs.append(LogFile(name, self.evidence.ledger, self.options))
        return self.logs[-1]

    def typed(self, counts: Counts) -> None:
        self.evidence.ledger.open("--counts", counts.kind).enter(Entries(hands=counts.hands))
        self.evidence.add_counts(counts)

    def typed_claim(self, claims: Claims) -> None:
        """About all that has been read, if anything has."""
        if not self.evidence.ledger.accounts:
            claims.check_stands_alone()
            option = "--net" if claims.figures[0].kind == NET else "--edge"
            self.evidence.ledger.open(option, "a reported result").enter(
                Entries(hands=claims.hands or 0)
            )
        self.evidence.add_claims(claims, LogTotals())

    def _advance(self, stream: Stream, done: int, total: int | None) -> None:
        self.progress(done + stream.position, total)

    def _files(self, paths: list[PathLike]) -> None:
        sizes = [size_of(path) for path in paths]
        total, done = None if None in sizes else sum(filter(None, sizes)), 0
        for path in paths:
            name = stream_name(path)
            log = self._log(name)
            with located(name), open_stream(path, log.stated.encoding, "replace") as stream:
                self._take(
                    log,
                    log.read_stream(stream),
                    partial(self._advance, stream, done, total),
                )
                for account in log.accounts:
                    account.input.sha256 = stream.sha256()
                    account.input.kind += ", packed" if stream.packed else ""
                done += stream.position

    def _take(self, log: LogFile, read: Iterator[Read], advance: Callable[[], None]) -> None:
        start = self.evidence.state()
        for each in read:
            if isinstance(each, Hands):
                self.evidence.add(each)
            elif isinstance(each, Counts):
                self.evidence.add_counts(each)
            elif isinstance(each, Claims):
                self.evidence.add_claims(each, start)
            elif isinstance(each, Disagreement):
                self.evidence.add_disagreement(each)
            else:
                self.evidence.add_miscount(log.file, each)
            advance()
        self.evidence.end_file()
