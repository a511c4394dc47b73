"""SQLite databases are read whole, and a program that has one open loses nothing by it."""

import gzip
import hashlib
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

import exact
from exact.reading.files.database_files import read_only_uri
from exact.reading.files.databases import database_grids
from exact.reading.files.streams import open_stream


def database(path, winners, mode):
    """A connection that has written these winners. In WAL mode they stay in the -wal file."""
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute(f"PRAGMA journal_mode = {mode}")
    connection.execute("CREATE TABLE hands (winner)")
    connection.executemany("INSERT INTO hands VALUES (?)", winners)
    return closing(connection)


def read_database(path):
    with open_stream(path) as stream:
        (grid,) = database_grids(stream)
        return "".join(cell for part in grid.parts() for cell in part.column(0)), stream.sha256()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_live_database_is_read_with_its_newest_rows(tmp_path):
    with database(tmp_path / "live.db", "BPT", "wal"):
        assert read_database(tmp_path / "live.db")[0] == "BPT"


def test_two_live_databases_have_different_hashes(tmp_path):
    one, other = tmp_path / "one.db", tmp_path / "other.db"
    with database(one, "BBB", "wal"), database(other, "PPP", "wal"):
        assert one.read_bytes() == other.read_bytes()
        assert read_database(one)[1] != read_database(other)[1]


@pytest.mark.parametrize("mode", ["wal", "delete"])
def test_reading_a_closed_database_changes_nothing_in_its_folder(tmp_path, mode):
    with database(tmp_path / "log.db", "BPT", mode):
        pass
    before = files_in(tmp_path)
    assert read_database(tmp_path / "log.db") == (
        "BPT",
        hashlib.sha256(before["log.db"]).hexdigest(),
    )
    assert files_in(tmp_path) == before


def test_a_database_copied_with_its_wal_file_is_read_whole_and_left_alone(tmp_path, save):
    with database(tmp_path / "live.db", "BPT", "wal"):
        copy = save("copy/log.db", (tmp_path / "live.db").read_bytes())
        save("copy/log.db-wal", (tmp_path / "live.db-wal").read_bytes())
    before = files_in(copy.parent)
    assert read_database(copy)[0] == "BPT"
    assert files_in(copy.parent) == before


@pytest.mark.parametrize("mode", ["wal", "delete"])
def test_a_packed_database_opens(tmp_path, save, mode):
    with database(tmp_path / "log.db", "BPT", mode):
        pass
    packed = save("log.db.gz", gzip.compress((tmp_path / "log.db").read_bytes()))
    assert read_database(packed)[0] == "BPT"


def test_a_database_may_have_any_name(tmp_path):
    with database(tmp_path / "50% é #1.db", "BPT", "delete"):
        assert read_database(tmp_path / "50% é #1.db")[0] == "BPT"


def test_the_server_of_a_windows_share_stays_in_the_path():
    # SQLite rejects a URI with any host but localhost.
    address = urlsplit(read_only_uri(PureWindowsPath(r"\\server\share\log.db")))
    assert address.netloc == ""
    assert unquote(address.path) == r"\\server\share\log.db"


def in_another_process(path, *statements, then="connection.close()"):
    """What a second program prints, or complains of, when it runs these statements."""
    program = f"""
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None, timeout=0)
for statement in sys.argv[2:]:
    print(*connection.execute(statement).fetchone() or [], end="", flush=True)
{then}
"""
    command = [sys.executable, "-IS", "-c", program, path, *statements]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr


slow = pytest.mark.slow
CALLS = [
    pytest.param(exact.verify, id="verify"),
    pytest.param(lambda path: exact.verify([path, path]), id="verify of a list", marks=slow),
    pytest.param(lambda path: list(exact.scan(path)), id="scan", marks=slow),
    pytest.param(exact.load_shoe, id="as a shoe"),
    pytest.param(exact.load_game, id="as a game"),
    pytest.param(lambda path: exact.verify(["B"], layout=path), id="as a layout"),
]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("name", ["live.db", pytest.param("live.csv", marks=slow)])
def test_a_caller_that_is_writing_loses_no_rows(tmp_path, call, name):
    # A second program that finds no locks takes itself for the last, and deletes the -wal file.
    path = tmp_path / name
    with database(path, "BPT", "wal") as connection:
        with suppress(exact.InputError):
            call(path)
        assert in_another_process(path, "SELECT count(*) FROM hands") == "3"
        connection.executemany("INSERT INTO hands VALUES (?)", "BPT")
        assert in_another_process(path, "SELECT count(*) FROM hands") == "6"


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("mode", [pytest.param("wal", marks=slow), "delete"])
def test_a_caller_keeps_its_lock_for_writing(tmp_path, call, mode):
    path = tmp_path / "live.db"
    with database(path, "BPT", mode) as connection:
        connection.execute("BEGIN IMMEDIATE")
        with suppress(exact.InputError):
            call(path)
        assert "database is locked" in in_another_process(path, "DELETE FROM hands")


def test_a_caller_keeps_its_lock_on_a_database_that_is_still_empty(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "new.db", isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        with pytest.raises(exact.InputError):
            exact.verify(path)
        assert "database is locked" in in_another_process(path, "CREATE TABLE other (a)")


@pytest.mark.parametrize("ending", ["-wal", "-shm"])
def test_a_working_file_is_refused_unopened(tmp_path, ending):
    refusal = pytest.raises(exact.InputError, match="working file of the SQLite database 'live")
    with database(path := tmp_path / "live.db", "BPT", "wal") as connection:
        connection.execute("BEGIN IMMEDIATE")
        with refusal:
            exact.verify(f"{path}{ending}")
        assert "database is locked" in in_another_process(path, "DELETE FROM hands")


def test_a_log_may_be_named_like_a_working_file(save):
    save("dealer", "not a database")
    assert exact.verify(save("dealer-journal", "winner\nBanker\nPlayer\nTie\n")).hands == 3


def test_the_remedy_for_a_killed_writer_works(tmp_path):
    with database(path := tmp_path / "log.db", "BPT", "delete"):
        pass
    spill = "INSERT INTO hands VALUES (zeroblob(200000))"
    in_another_process(path, "PRAGMA cache_size = 1", "BEGIN", spill, then="os._exit(1)")
    before = files_in(tmp_path)
    with pytest.raises(exact.InputError, match=r"was stopped while it wrote.*PRAGMA quick_check"):
        read_database(path)
    assert files_in(tmp_path) == before
    assert in_another_process(path, "PRAGMA quick_check") == "ok"
    assert read_database(path)[0] == "BPT"


def test_a_database_that_is_cut_short_is_refused(tmp_path):
    with database(path := tmp_path / "log.db", "BPT", "delete"):
        pass
    os.truncate(path, 4096)
    with pytest.raises(exact.InputError, match="not a database that opens"):
        read_database(path)
