"""The tables of an SQLite database. Reading leaves no new file in the database's folder."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from exact.basics.errors import InputError, quoted
from exact.reading.files.database_files import hash_and_place, read_only_uri
from exact.reading.files.fresh_process import in_a_fresh_process
from exact.reading.files.rows import ROWS_A_PART, Grid, Rows
from exact.reading.files.streams import Stream
from exact.reading.files.text import opening

# Views only repeat the tables, and would run the file's own queries.
_TABLES = """SELECT name FROM sqlite_master WHERE type = 'table'
    AND name NOT LIKE 'sqlite!_%' ESCAPE '!' AND sql NOT LIKE 'CREATE VIRTUAL%'"""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with opening():
            yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY_ROLLBACK:
            raise InputError(
                "a program was stopped while it wrote to this database, and left a -journal file "
                "beside it; keep that file, and have SQLite undo the unfinished write by opening "
                'the database once, as in: sqlite3 FILE "PRAGMA quick_check"'
            ) from None
        raise InputError(
            f"this is not a database that opens ({error}); close what writes it, or save it again"
        ) from None


def _file_to_open(stream: Stream) -> Path:
    """The database itself, or a temporary copy where it has no path or would gain files."""
    spare = Path(stream.resources.enter_context(tempfile.TemporaryDirectory()), "copy")
    if stream.path is None:
        spare.write_bytes(stream.whole())
        return spare
    stream.database_sha256, path = in_a_fresh_process(hash_and_place, stream.path.resolve(), spare)
    return path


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
