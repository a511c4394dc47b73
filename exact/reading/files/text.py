"""Bytes to text: opening files, and the one place that names their encoding."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from exact.basics.errors import InputError
from exact.reading.files.database_files import check_is_no_part_of_a_database, is_database
from exact.reading.files.packing import unpacked

PathLike = str | os.PathLike[str]

NumberedRow = tuple[int, list[str]]

MAX_FILE_BYTES = 1_000_000
ZIP_MAGIC = b"PK\x03\x04"
OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
PARQUET_MAGIC = b"PAR1"
SQLITE_MAGIC = b"SQLite format 3\0"

# Given more to choose from, chardet reads a lone £ or é as Cyrillic, and still misses most Chinese.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Bell, backspace, Ctrl-Z and escape are text in a console's output, but binary to chardet.
_CONSOLE_CODES_AS_SPACES = bytes.maketrans(b"\a\b\x1a\x1b", b"    ")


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


def open_unless_database(path: Path) -> BinaryIO | None:
    """Open a user's file to read. For a database this gives None: only SQLite may open that."""
    if "\0" in str(path):
        raise InputError("a file's name cannot hold a NUL character; check the name")
    with opening():
        check_is_no_part_of_a_database(path)
        if path.is_file() and path.stat().st_size == 0:
            return io.BytesIO()  # a new database is empty, and may already be locked
        return None if is_database(path) else path.open("rb")


def read_small(path: PathLike) -> bytes:
    """The whole of a shoe file, game file or plan, unpacked."""
    file = open_unless_database(Path(path))
    if file is None:
        raise InputError(
            "this is an SQLite database, which only verify and scan read; name a text file"
        )
    with opening(), file:
        stored = _within_limit(file)
    return _within_limit(unpacked(io.BufferedReader(io.BytesIO(stored))))


def _within_limit(file: BinaryIO) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"the file is past the limit of {MAX_FILE_BYTES:,} bytes; check that it is the right "
            "one, or split it"
        )
    return data


def encoding_of(head: bytes) -> str | None:
    """The encoding of a file, from its first bytes; None if they are not text."""
    import chardet

    found = chardet.detect(
        head.translate(_CONSOLE_CODES_AS_SPACES),
        max_bytes=len(head) + 1,
        include_encodings=("ascii", *_ENCODINGS),
    )["encoding"]
    # What follows a head in plain ASCII is most often UTF-8.
    return "utf-8" if found == "ascii" else found and found.lower()


def as_text(file: BinaryIO, encoding: str, errors: str = "strict") -> io.TextIOWrapper:
    """Every kind of line end is read as a line feed."""
    return io.TextIOWrapper(file, encoding, errors, newline=None)


def decode(data: bytes) -> str:
    """The text of a whole file."""
    not_text = InputError("this is not text in a known encoding; save it as UTF-8 text")
    if not (encoding := encoding_of(data)):
        raise not_text
    try:
        text = as_text(io.BytesIO(data), encoding).read()
    except UnicodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    return text.lstrip("\ufeff").rstrip("\x1a")
