"""The tables of an SQLite database. Reading leaves no new file in the database's folder."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import quote

from exact.basics.errors import InputError, quoted
from exact.reading.files.rows import ROWS_A_PART, Grid, Rows
from exact.reading.files.streams import Stream
from exact.reading.files.text import opening

# Views only repeat the tables, and would run the file's own queries.
_TABLES = """SELECT name FROM sqlite_master WHERE type = 'table'
    AND name NOT LIKE 'sqlite!_%' ESCAPE '!' AND sql NOT LIKE 'CREATE VIRTUAL%'"""
_WRITE_VERSION = slice(18, 19)  # in the file's header
_WAL_MODE = b"\x02"


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with opening():
            yield
    except sqlite3.Error as error:
        raise InputError(
            f"this is not a database that opens ({error}); close what writes it, or save it again"
        ) from None


def _file_to_open(stream: Stream) -> Path:
    """The database itself, or a temporary copy where it has no path or would gain files.

    In WAL mode the newest rows are in a -wal file, with an index in a -shm file. SQLite makes
    whichever of those is missing, even to read, and a reader cannot remove them.
    """

    def new_copy() -> Path:
        return Path(stream.resources.enter_context(tempfile.TemporaryDirectory()), "copy")

    if stream.path is None:
        copy = new_copy()
        copy.write_bytes(stream.whole())
        return copy
    path = stream.path.resolve()
    wal, index = Path(f"{path}-wal"), Path(f"{path}-shm")
    stream.companion = wal if wal.exists() else None
    is_live = wal.exists() and index.exists()
    if is_live or stream.head[_WRITE_VERSION] != _WAL_MODE:
        return path
    copy = shutil.copyfile(path, new_copy())
    if wal.exists():
        shutil.copyfile(wal, f"{copy}-wal")
    return copy


def read_only_uri(path: os.PathLike[str]) -> str:
    """Not `as_uri()`, which makes a host of the server in a Windows share. SQLite rejects that."""
    return f"file:{quote(os.fsencode(path))}?mode=ro"


def _parts(cursor: sqlite3.Cursor) -> Iterator[Rows]:
    done = 0
    with _reading():
        while rows := cursor.fetchmany(ROWS_A_PART):
            texts = (["" if cell is None else str(cell) for cell in row] for row in rows)
            yield Rows.of(list(enumerate(texts, done + 1)))
            done += len(rows)


def database_grids(stream: Stream) -> list[Grid]:
    """Each table that is not empty. They can be read until the stream is closed."""
    grids = []
    with _reading():
        uri = read_only_uri(_file_to_open(stream))
        connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
        stream.resources.enter_context(closing(connection))
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        connection.execute("BEGIN")  # so that all tables are read as they stood at one moment
        for (name,) in connection.execute(_TABLES).fetchall():
            cursor = connection.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
            headings = [column[0] for column in cursor.description]
            parts = _parts(cursor)
            if first := next(parts, None):
                kind = f"SQLite, table {quoted(name)}; lines are row numbers"
                grids.append(Grid(kind, first, parts, headings, name))
    return grids
