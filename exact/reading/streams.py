"""Files of any size, as blocks of whole UTF-8 lines.

Polars parses the blocks. It is not handed the file itself, since it would map all of it into
memory, and could give no physical line numbers for gzip, UTF-16 or standard input.
"""

import codecs
import gzip
import hashlib
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from exact.core.errors import InputError, quoted
from exact.reading.text import GZIP_MAGIC, PathLike, encoding_of, opening

STDIN = "-"
MAX_LINE_BYTES = 10_000_000
MAX_WHOLE_BYTES = 100_000_000
MAX_QUOTED_LINES = 20  # the most lines that one quoted cell may span
_HEAD_BYTES = 2**18
_BLOCK_BYTES = 2**22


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
    """One pass over a file, unpacked and hashed on the way."""

    def __init__(self, file: BinaryIO, path: Path | None, encoding: str | None) -> None:
        self._raw = _Hashed(file)
        buffered = io.BufferedReader(self._raw)
        with opening():
            self.packed = buffered.peek(2).startswith(GZIP_MAGIC)
        self._file = gzip.GzipFile(fileobj=buffered) if self.packed else buffered
        # A plain file on disk, which a library may open again for itself.
        self.path = path if path and path.is_file() and not self.packed else None
        self.head = self._read(_HEAD_BYTES)
        self.is_short = len(self.head) < _HEAD_BYTES
        self.encoding = encoding or encoding_of(self.head)

    @property
    def position(self) -> int:
        return self._raw.position

    def _read(self, size: int) -> bytes:
        with opening():
            try:
                return self._file.read(size)
            except (EOFError, zlib.error, gzip.BadGzipFile):
                raise InputError("the gzip file is cut short or damaged; pack it again") from None

    def sha256(self) -> str:
        while self._read(_BLOCK_BYTES):
            pass
        return self._raw.digest.hexdigest()

    def whole(self) -> bytes:
        """All of a file that cannot be read in parts."""
        data = self.head + self._read(MAX_WHOLE_BYTES + 1 - len(self.head))
        if len(data) > MAX_WHOLE_BYTES:
            raise InputError(
                f"a file of this kind is read whole, and this is past the limit of "
                f"{MAX_WHOLE_BYTES:,} bytes; save it as CSV or JSON Lines"
            )
        return data

    def decoded(self, data: bytes) -> str:
        try:
            return data.decode(self.encoding, "replace").lstrip("\ufeff")
        except UnicodeError:
            raise InputError(f"this is not {self.encoding} text; check --encoding") from None

    @cached_property
    def sample(self) -> str:
        """The first lines, of which only a lone one may be cut off."""
        text = self.decoded(self.head)
        if text.count("\0") > len(text) // 10:
            raise InputError("this is not text in a known encoding; name one with --encoding")
        text = text.replace("\r", "\n") if self._ends_lines_with_cr else text.replace("\r\n", "\n")
        return text if self.is_short else text[: text.rfind("\n") + 1] or text

    @cached_property
    def _ends_lines_with_cr(self) -> bool:
        return b"\r" in self.head and b"\n" not in self.head

    def _utf8_parts(self) -> Iterator[tuple[bytes, bool]]:
        """Each part, and whether it is the last."""
        decoder = codecs.getincrementaldecoder(self.encoding)("replace")
        is_utf8 = codecs.lookup(self.encoding).name.startswith("utf-8")
        part, first = self.head + self._read(_BLOCK_BYTES), True
        while part:
            try:
                part = part if is_utf8 else decoder.decode(part).encode(errors="replace")
            except UnicodeError:
                raise InputError(f"this is not {self.encoding} text; check --encoding") from None
            part = part.removeprefix(codecs.BOM_UTF8) if first else part
            following = self._read(_BLOCK_BYTES)
            yield part.replace(b"\r", b"\n") if self._ends_lines_with_cr else part, not following
            part, first = following, False

    def blocks(self) -> Iterator[tuple[range, bytes]]:
        """The lines' numbers, and those lines, each with its line feed."""
        line, rest = 1, b""
        for part, is_last in self._utf8_parts():
            data = rest + part
            # A part is shorter than the limit, so only a line begun in `rest` can pass it.
            if data.find(b"\n", 0, MAX_LINE_BYTES + 1) < 0 and len(data) > MAX_LINE_BYTES:
                raise InputError(
                    f"line {line} is past the limit of {MAX_LINE_BYTES:,} bytes; break it up"
                )
            if is_last:
                data = data.rstrip(b"\x1a").removesuffix(b"\n") + b"\n"
            end = len(data) if is_last else _last_row_end(data)
            block, rest = data[:end], data[end:]
            if block:
                lines = range(line, line + _count(block, "\n"))
                yield lines, block
                line = lines.stop


def _count(data: bytes, char: str) -> int:
    # Several times faster than bytes.count.
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(char)))


def _last_row_end(data: bytes) -> int:
    """After the last line feed, or a little earlier if that one lies inside quotes."""
    last = end = data.rfind(b"\n") + 1
    quotes = _count(data, '"') - data.count(b'"', end) if b'"' in data else 0
    for _ in range(MAX_QUOTED_LINES):
        if quotes % 2 == 0:
            return end or last
        start = data.rfind(b"\n", 0, end - 1) + 1
        quotes, end = quotes - data.count(b'"', start, end), start
    return last


def stream_name(path: PathLike) -> str:
    return "standard input" if path == STDIN else str(path)[:300]


def size_of(path: PathLike) -> int | None:
    return Path(path).stat().st_size if os.path.isfile(path) else None  # noqa: PTH113


@contextmanager
def open_stream(path: PathLike, encoding: str | None = None) -> Iterator[Stream]:
    """Open a file, or standard input for "-"."""
    try:
        b"a".decode(encoding or "utf-8", "replace")
    except (LookupError, ValueError):
        raise InputError(
            f"unknown encoding {quoted(encoding)}; give --encoding a name like utf-16 or gbk"
        ) from None
    on_disk = None if path == STDIN else Path(path)
    if on_disk is None and sys.stdin is None:
        raise InputError("it is closed; name a file instead")
    with opening():
        opened = on_disk.open("rb") if on_disk else nullcontext(sys.stdin.buffer)
    with opened as file:
        yield Stream(file, on_disk, encoding)
