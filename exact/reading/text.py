"""Bytes to text: opening files, and the one place that names their encoding."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from exact.basics.errors import InputError

PathLike = str | os.PathLike[str]

NumberedRow = tuple[int, list[str]]

MAX_FILE_BYTES = 1_000_000
ZIP_MAGIC = b"PK\x03\x04"
OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
PARQUET_MAGIC = b"PAR1"
SQLITE_MAGIC = b"SQLite format 3\0"
GZIP_MAGIC = b"\x1f\x8b"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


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


def encoding_of(head: bytes) -> str:
    """From a file's first bytes."""
    if head.isascii():
        # chardet is slow to import, and misreads unmarked UTF-16 with few letters, like a shoe's.
        return json.detect_encoding(head)
    import chardet

    found = chardet.detect(head, max_bytes=len(head), include_encodings=_ENCODINGS)["encoding"]
    return (found or "utf-8").lower()  # console output dense with colour codes gets no name


def as_text(file: BinaryIO, encoding: str, errors: str = "strict") -> io.TextIOWrapper:
    """Every kind of line end is read as a line feed."""
    return io.TextIOWrapper(file, encoding, errors, newline=None)


def decode(data: bytes) -> str:
    """The text of a whole file."""
    try:
        text = as_text(io.BytesIO(data), encoding_of(data)).read()
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise InputError("this is not text in a known encoding; save it as UTF-8 text")
    return text.lstrip("\ufeff").rstrip("\x1a")
