"""Files of any size, as blocks of whole lines.

Polars parses the blocks. It is not handed the file itself, since it would map all of it into
memory, and could give no physical line numbers for packed files, UTF-16 or standard input.
"""

import hashlib
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option
from exact.reading.files.packing import unpacked
from exact.reading.files.text import (
    SQLITE_MAGIC,
    PathLike,
    as_text,
    encoding_of,
    open_unless_database,
    opening,
)

STDIN = "-"
MAX_LINE_LENGTH = 10_000_000
MAX_WHOLE_BYTES = 100_000_000
MAX_QUOTED_LINES = 20  # the most lines that one quoted cell may span
_HEAD_BYTES = 2**18
_BLOCK_BYTES = 2**22
# Control codes that no text needs. A run of NULs, as a crash can leave in a log, counts once.
_BINARY_CODES = re.compile(r"\x00+|[\x01-\x06\x0e-\x19]")
# For each character. Packed bytes have 0.07, and UTF-16 that is read as bytes has 0.5.
_MOST_BINARY_CODES = 0.02


@dataclass(frozen=True, eq=False)
class Block:
    """Whole lines as UTF-8, each ending in a line feed."""

    numbers: range
    data: bytes
    is_unended: bool = False  # the file stops in the last of them, with no line end

    @classmethod
    def of(cls, text: str, first_line: int = 1) -> "Block":
        is_unended = not text.endswith("\n")
        data = (text + "\n" if is_unended else text).encode(errors="replace")
        return cls(range(first_line, first_line + _count(data, "\n")), data, is_unended)

    @cached_property
    def lines(self) -> list[str]:
        return self.data.decode().split("\n")[:-1]

    def line(self, number: int) -> str:
        at = number - self.numbers.start
        # Splitting a whole block to show its first line would take longer than parsing it.
        return self.data.split(b"\n", at + 1)[at].decode() if at < 100 else self.lines[at]

    def start(self, lines: int) -> "Block":
        """Its first lines, within the size of a file's head unless the very first is longer."""
        end = self.data.find(b"\n", _HEAD_BYTES) + 1 or len(self.data)
        kept = self.data[:end].split(b"\n", lines)[:-1]
        return Block(self.numbers[: len(kept)], b"\n".join([*kept, b""]))


def _count(data: bytes, char: str) -> int:
    # Several times faster than bytes.count.
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(char)))


class _Hashed(io.RawIOBase):
    def __init__(self, file: BinaryIO) -> None:
        self._file, self.digest, self.position = file, hashlib.sha256(), 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self.digest.update(data)
        self.position += len(data)
        return len(data)


class Stream:
    """One pass over a file, unpacked and hashed on the way.

    With `errors="replace"`, a byte that the encoding lacks spoils only its own cell.
    """

    def __init__(
        self, file: BinaryIO, path: Path | None, encoding: str | None, errors: str
    ) -> None:
        self._raw, self._encoding, self._errors = _Hashed(file), encoding, errors
        self.resources = ExitStack()  # what a reader holds open, until the stream is closed
        self.database_sha256: str | None = None  # a database on disk is hashed by its reader
        with self._reading():
            stored: io.BufferedReader = io.BufferedReader(self._raw, _HEAD_BYTES)
            self._file = unpacked(stored)
            self.packed = self._file is not stored
            self.head: bytes = self._file.peek()
        # A plain file on disk, which a library may open again for itself.
        self.path = path if path and path.is_file() and not self.packed else None

    @property
    def position(self) -> int:
        return self._raw.position

    @cached_property
    def encoding(self) -> str:
        if encoding := self._encoding or encoding_of(self.head):
            return encoding
        raise _not_text()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with opening():
            try:
                yield
            except UnicodeError:
                raise InputError(
                    f"this is not all {self.encoding} text; name its encoding, as in ",
                    Option("encoding", "cp1252"),
                ) from None

    def sha256(self) -> str:
        """The hash of the file as it is stored. It reads to the end."""
        with self._reading():
            while self._file.read(_BLOCK_BYTES):
                pass
        return self.database_sha256 or self._raw.digest.hexdigest()

    def whole(self) -> bytes:
        """All of a file that cannot be read in parts."""
        with self._reading():
            data: bytes = self._file.read(MAX_WHOLE_BYTES + 1)
        _check_whole(len(data))
        return data

    @cached_property
    def _text(self) -> io.TextIOWrapper:
        return as_text(self._file, self.encoding, self._errors)

    @cached_property
    def opening_text(self) -> str:
        """The start of the text, which may stop inside a line."""
        with self._reading():
            text = self._text.read(_HEAD_BYTES + _BLOCK_BYTES).lstrip("\ufeff")
        start = text[:_HEAD_BYTES]
        if len(_BINARY_CODES.findall(start)) > _MOST_BINARY_CODES * len(start):
            raise _not_text()
        return text

    def whole_text(self) -> str:
        """In place of `blocks`, for text that cannot be read in parts."""
        with self._reading():
            text = self.opening_text + self._text.read(MAX_WHOLE_BYTES)
        _check_whole(len(text))
        return text.rstrip("\x1a")

    def _block(self, text: str, first_line: int) -> Block:
        """The text, read on to the end of its line, or of a quoted cell that spans lines."""
        with self._reading():
            rest = self._text.readline(MAX_LINE_LENGTH + 1)
            if len(text) - text.rfind("\n") - 1 + len(rest.rstrip("\n")) > MAX_LINE_LENGTH:
                raise InputError(
                    f"line {first_line + text.count(chr(10))} is past the limit of "
                    f"{MAX_LINE_LENGTH:,} characters; break it up"
                )
            quotes = text.count('"') + rest.count('"') if '"' in text or '"' in rest else 0
            for _ in range(MAX_QUOTED_LINES):
                if quotes % 2 == 0:
                    break
                line = self._text.readline(MAX_LINE_LENGTH)
                rest, quotes = rest + line, quotes + line.count('"')
        return Block.of((text + rest).rstrip("\x1a"), first_line)

    @cached_property
    def first_block(self) -> Block:
        return self._block(self.opening_text, 1)

    def blocks(self) -> Iterator[Block]:
        block = self.first_block
        while True:
            yield block
            with self._reading():
                text = self._text.read(_BLOCK_BYTES)
            if not text.rstrip("\x1a"):
                return
            block = self._block(text, block.numbers.stop)


def _not_text() -> InputError:
    return InputError(
        "this is not text, a workbook, Parquet or SQLite; unpack it or save it as one of those, "
        "or if it is text, perhaps damaged by a crash, name its encoding, as in ",
        Option("encoding", "utf-8"),
    )


def _check_whole(size: int) -> None:
    if size > MAX_WHOLE_BYTES:
        raise InputError(
            f"a file of this kind is read whole, and this is past the limit of "
            f"{MAX_WHOLE_BYTES:,} bytes; save it as CSV or JSON Lines"
        )


def stream_name(path: PathLike) -> str:
    return "standard input" if path == STDIN else str(path)[:300]


def size_of(path: PathLike) -> int | None:
    return Path(path).stat().st_size if os.path.isfile(path) else None  # noqa: PTH113


@contextmanager
def open_stream(
    path: PathLike, encoding: str | None = None, errors: str = "strict"
) -> Iterator[Stream]:
    """Open a file, or standard input for "-"."""
    try:
        b"a".decode(encoding or "utf-8", "replace")
    except (LookupError, ValueError):
        raise InputError(
            f"unknown encoding {quoted(encoding)}; give ",
            Option("encoding"),
            " a name like utf-16 or gbk",
        ) from None
    on_disk = None if path == STDIN else Path(path)
    if on_disk is None and sys.stdin is None:
        raise InputError("it is closed; name a file instead")
    opened = open_unless_database(on_disk) if on_disk else nullcontext(sys.stdin.buffer)
    # The stream of a database holds only the bytes that say what it is. SQLite reads the rest.
    with opened or io.BytesIO(SQLITE_MAGIC) as file:
        stream = Stream(file, on_disk, encoding, errors)
        with stream.resources:
            yield stream
