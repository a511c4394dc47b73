"""Bytes to text: opening files, and telling their encoding."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from exact.core.errors import InputError

PathLike = str | os.PathLike[str]

MAX_FILE_BYTES = 1_000_000
ZIP_MAGIC = b"PK\x03\x04"
OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
PARQUET_MAGIC = b"PAR1"
GZIP_MAGIC = b"\x1f\x8b"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


@contextmanager
def opening() -> Iterator[None]:
    """Turn the system's refusal to read a file into an InputError."""
    try:
        yield
    except FileNotFoundError:
        raise InputError("there is no such file; check its name and folder") from None
    except IsADirectoryError:
        raise InputError("this is a folder; name a file in it") from None
    except OSError as error:
        raise InputError(f"cannot read it ({error.strerror or error}); check the file") from None


def is_file(path: PathLike) -> bool:
    """Like Path.is_file, but true for pipes, and false for text that cannot be a path."""
    return os.path.exists(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112


def read_small(path: PathLike) -> bytes:
    """The whole of a shoe file, game file or plan."""
    if "\0" in str(path):
        raise InputError("a file's name cannot hold a NUL character; check the name")
    with opening(), Path(path).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"the file is past the limit of {MAX_FILE_BYTES:,} bytes; check that it is the right "
            "one, or split it"
        )
    return data


def guess_encoding(head: bytes) -> str:
    """From a file's first bytes: its mark, else UTF-16 by its NULs, UTF-8, or Windows-1252."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """The text of a whole file, with plain line ends."""
    try:
        text = data.decode(guess_encoding(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError("this is not text in a known encoding; save it as UTF-8 text")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
