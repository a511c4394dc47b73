"""The tables of an SQLite database, which is opened read-only."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from exact.basics.errors import InputError, quoted
from exact.reading.rows import ROWS_A_PART, Grid, Rows
from exact.reading.streams import Stream

# Views only repeat the tables, and would run the file's own queries.
_TABLES = """SELECT name FROM sqlite_master WHERE type = 'table'
    AND name NOT LIKE 'sqlite!_%' ESCAPE '!' AND sql NOT LIKE 'CREATE VIRTUAL%'"""


@contextmanager
def _connected(source: str | bytes) -> Iterator[sqlite3.Connection]:
    try:
        address = source if isinstance(source, str) else ":memory:"
        with closing(sqlite3.connect(address, uri=True, check_same_thread=False)) as connection:
            if isinstance(source, bytes):
                connection.deserialize(source)
            connection.text_factory = partial(str, encoding="utf-8", errors="replace")
            yield connection
    except sqlite3.Error as error:
        raise InputError(
            f"this is not a database that opens ({error}); close what writes it, or save it again"
        ) from None


def _select(table: str) -> str:
    return 'SELECT * FROM "{}"'.format(table.replace('"', '""'))


def _parts(source: str | bytes, table: str) -> Iterator[Rows]:
    with _connected(source) as connection:
        cursor, done = connection.execute(_select(table)), 0
        while rows := cursor.fetchmany(ROWS_A_PART):
            texts = (["" if cell is None else str(cell) for cell in row] for row in rows)
            yield Rows.of(list(enumerate(texts, done + 1)))
            done += len(rows)


def database_grids(stream: Stream) -> list[Grid]:
    """Each table that is not empty."""
    source = f"{stream.path.resolve().as_uri()}?mode=ro" if stream.path else stream.whole()
    grids = []
    with _connected(source) as connection:
        for (name,) in connection.execute(_TABLES).fetchall():
            headings = [column[0] for column in connection.execute(_select(name)).description]
            parts = _parts(source, name)
            if first := next(parts, None):
                kind = f"SQLite, table {quoted(name)}; lines are row numbers"
                grids.append(Grid(kind, first, parts, headings, name))
    return grids
