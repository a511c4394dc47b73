"""`Log`: all that the user gave to be verified, as the one value that the verifier takes."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from exact.basics.errors import InputError, located
from exact.basics.progress import Progress, no_progress
from exact.basics.threads import ahead
from exact.logs.cells.results import are_winners
from exact.logs.ledger import Entries, Ledger, Question
from exact.logs.log_file import LogFile, Read
from exact.logs.options import ReadingOptions
from exact.logs.saving import save_layout, with_draft
from exact.logs.summaries.claims import NET, MoneyClaims
from exact.logs.summaries.counts import Counts
from exact.reading.files.streams import open_stream, size_of, stream_name
from exact.reading.files.text import PathLike, is_file

Source = PathLike | Iterable[Any]


@dataclass(frozen=True)
class FileStart:
    name: str


class FileEnd:
    """No shoe, and no run of hands, goes on into the next file."""


Batch = Read | FileStart | FileEnd
Take = Callable[[Batch], None]


def paths_in(source: Any, options: ReadingOptions) -> list[PathLike] | None:
    """The files that a source names, or None where it is the hands themselves."""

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
class Log:
    """Files or hands, or else typed counts, and any typed claims about them.

    Attributes:
        layout_path: Where to save the layout, or else the draft that comes with a question.
        ledger: What became of each row. It fills as the log is read.
    """

    options: ReadingOptions
    source: Source | None = None
    counts: Counts | None = None
    claims: MoneyClaims | None = None
    layout_path: PathLike | None = None
    progress: Progress = no_progress
    ledger: Ledger = field(default_factory=Ledger)
    _files: list[LogFile] = field(default_factory=list)

    def read(self, take: Take) -> None:
        """Hand each batch to `take`, in order. An error that it raises gets the file's name."""
        if self.counts is not None:
            self.ledger.open("--counts", self.counts.kind).enter(Entries(hands=self.counts.hands))
            take(self.counts)
        if self.source is not None:
            self._read_source(take)
        if self.claims is not None:
            if not self.ledger.accounts:
                self.claims.check_stands_alone()
                option = "--net" if self.claims.figures[0].kind == NET else "--edge"
                account = self.ledger.open(option, "a reported result")
                account.enter(Entries(hands=self.claims.hands or 0))
            take(self.claims)

    def _read_source(self, take: Take) -> None:
        if (paths := paths_in(self.source, self.options)) is not None:
            self._read_files(paths, take)
        else:
            file = self._next_file("hands")
            for batch in self._marked(file, file.read_objects(self.source), ""):
                take(batch)
        if self.layout_path is not None:
            save_layout(self.layout_path, self._files)

    def _marked(self, file: LogFile, batches: Iterator[Read], path: str) -> Iterator[Batch]:
        yield FileStart(file.file)
        try:
            yield from batches
        except Question as question:
            raise with_draft(question, file, path, self.layout_path) from None
        yield FileEnd()

    def _next_file(self, name: str) -> LogFile:
        self._files.append(LogFile(name, self.ledger, self.options))
        return self._files[-1]

    def _read_files(self, paths: list[PathLike], take: Take) -> None:
        sizes = [size_of(path) for path in paths]
        total, done = None if None in sizes else sum(filter(None, sizes)), 0
        for path in paths:
            file = self._next_file(stream_name(path))
            with located(file.file), open_stream(path, file.stated.encoding, "replace") as stream:
                # One thread takes the batches, in order, while this one reads the next.
                for _ in ahead(take, self._marked(file, file.read_stream(stream), str(path))):
                    self.progress(done + stream.position, total)
                for account in file.accounts:
                    account.input.sha256 = stream.sha256()
                    account.input.kind += ", packed" if stream.packed else ""
                done += stream.position
