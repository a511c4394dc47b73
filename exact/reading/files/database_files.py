"""Handling a database's files without harm to a program that has the database open.

When a process closes any handle on a file, it loses all its POSIX locks on that file. If it is
writing to that database, its later commits can then be lost ("How To Corrupt An SQLite Database
File", 2.2). SQLite guards against this for its own handles. So only SQLite opens these files in
the caller's process, even to see what kind of file they are, and a fresh process does the rest.
"""

import hashlib
import os
import re
import shutil
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from exact.basics.errors import InputError, quoted

_WAL_MODE_AT, _WAL_MODE = 18, b"\x02"  # in the file's header


def read_only_uri(path: os.PathLike[str]) -> str:
    """Not `as_uri()`, which makes a host of the server in a Windows share. SQLite rejects that."""
    return f"file:{quote(os.fsencode(path))}?mode=ro"


def is_database(path: Path) -> bool:
    """Whether SQLite takes this file for a database, sound or damaged. An empty file is none."""
    if not path.is_file() or path.stat().st_size <= 1:  # to SQLite, one byte is empty too
        return False
    try:
        import sqlite3
    except ImportError:  # a Python built without it has no database open
        return False
    # With `immutable`, SQLite takes no lock, waits for none, and makes no file.
    uri = read_only_uri(path.resolve()) + "&immutable=1"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
    return True


def check_is_no_part_of_a_database(path: Path) -> None:
    """Refuse the -wal, -shm or -journal file that SQLite keeps beside a database."""
    part = re.fullmatch(r"(?s)(.+)-(wal|shm|journal)", os.path.realpath(path))
    if part and is_database(database := Path(part[1])):
        raise InputError(
            f"this is a working file of the SQLite database {quoted(database.name)}; "
            "name only the database itself"
        )


def hash_and_place(path: Path, spare: Path) -> tuple[str, Path]:
    """The database's SHA-256, and where SQLite should open it. Call this in a fresh process.

    In WAL mode the newest rows are in a -wal file, so that is hashed after the main file. Its
    index is in a -shm file. SQLite makes whichever of those is missing, even to read, and a reader
    cannot remove them. So a database that lacks one is copied to `spare`, and opened there.
    """
    wal, index = Path(f"{path}-wal"), Path(f"{path}-shm")
    with path.open("rb") as file:
        is_in_wal_mode = file.read(_WAL_MODE_AT + 1)[_WAL_MODE_AT:] == _WAL_MODE
    if is_in_wal_mode and not (wal.exists() and index.exists()):
        path = shutil.copyfile(path, spare)
        if wal.exists():
            wal = shutil.copyfile(wal, Path(f"{spare}-wal"))
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    if wal.exists():
        with wal.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest(), path
