"""From a file's bytes to text or tables: packing, encodings, SQLite, Parquet and workbooks."""

import bz2
import gzip
import hashlib
import io
import lzma
import random
import sqlite3
import sys
import zipfile
from contextlib import closing
from datetime import timedelta
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from exact.basics.errors import InputError
from exact.reading.files import workbooks
from exact.reading.files.databases import database_grids, read_only_uri
from exact.reading.files.parquet import frames_grid, parquet_frames
from exact.reading.files.streams import open_stream
from exact.reading.files.text import MAX_FILE_BYTES, decode, read_small

TEXT = "hand,winner\n" + "".join(f"{hand},Banker\n" for hand in range(1, 500))
PACKERS = {
    "gz": gzip.compress,
    "xz": lzma.compress,
    "bz2": bz2.compress,
    "zstd": lambda data: pa.compress(data, "zstd", asbytes=True),
}
each_packer = pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)


def text_of(path, encoding=None):
    with open_stream(path, encoding) as stream:
        return b"".join(block.data for block in stream.blocks()).decode()


def hash_of(path):
    with open_stream(path) as stream:
        return stream.sha256()


@each_packer
@pytest.mark.parametrize("name", ["log.csv", "log", "log.gz", "log.xz"])
def test_a_packed_file_is_known_by_its_content(save, pack, name):
    assert text_of(save(name, pack(TEXT.encode()))) == TEXT


def test_a_plain_file_with_a_packed_name_is_plain(save):
    assert text_of(save("log.csv.gz", TEXT)) == TEXT


@each_packer
def test_standard_input_may_be_packed(monkeypatch, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(TEXT.encode()))))
    assert text_of("-") == TEXT


@each_packer
def test_joined_packed_files_are_read_to_the_end(save, pack):
    assert text_of(save("log", pack(b"Banker\n") + pack(b"Player\n"))) == "Banker\nPlayer\n"


@each_packer
def test_a_packed_file_that_is_cut_short_is_refused(save, pack):
    with pytest.raises(InputError, match="cut short or damaged"):
        text_of(save("log", pack(TEXT.encode())[:-20]))


@each_packer
def test_damage_after_the_first_of_joined_files_is_refused(save, pack):
    damaged = b"??" + pack(random.Random(1).randbytes(300_000))
    with pytest.raises(InputError, match="cut short or damaged"):
        text_of(save("log", pack(TEXT.encode()) + damaged))


@each_packer
def test_the_hash_is_of_the_file_as_stored(save, pack):
    stored = pack(TEXT.encode())
    assert hash_of(save("log", stored)) == hashlib.sha256(stored).hexdigest()


@each_packer
def test_a_small_file_may_be_packed(save, pack):
    assert read_small(save("game.toml", pack(b"decks = 6"))) == b"decks = 6"


def test_the_limit_on_a_small_file_holds_for_what_it_unpacks_to(save):
    with pytest.raises(InputError, match="past the limit"):
        read_small(save("game.toml", gzip.compress(b" " * (MAX_FILE_BYTES + 1))))


NOT_TEXT = {
    "noise": random.Random(1).randbytes(5000),
    "a little noise": random.Random(2).randbytes(100),
    "picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(3).randbytes(500),
    "small numbers": bytes(random.Random(4).choices([0, 1, 2], k=5000)),
    "lz4": pa.compress(TEXT.encode(), "lz4", asbytes=True),
    "packed twice": gzip.compress(lzma.compress(TEXT.encode())),
}


@pytest.mark.parametrize("data", NOT_TEXT.values(), ids=NOT_TEXT)
def test_bytes_that_are_not_text_are_refused(save, data):
    with pytest.raises(InputError, match="not text"):
        text_of(save("log.csv", data))
    with pytest.raises(InputError, match="not text"):
        decode(data)


@pytest.mark.parametrize("data", NOT_TEXT.values(), ids=NOT_TEXT)
def test_naming_an_encoding_does_not_make_them_text(save, data):
    with pytest.raises(InputError, match="not text"):
        text_of(save("log.csv", data), "latin-1")


def test_a_control_code_in_every_hundred_characters_is_let_through(save):
    text = ("B" * 98 + "\x01\n") * 10
    assert text_of(save("log", text), "utf-8") == text


def test_a_control_code_in_every_forty_characters_is_not_text(save):
    with pytest.raises(InputError, match="not text"):
        text_of(save("log", ("B" * 38 + "\x01\n") * 10), "utf-8")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "text",
    [TEXT, "mise,résultat\n£5,Égalité\n", "128,32,32,32,32,32,32,32,32,32\n", "decks = 6\n"],
    ids=["long", "accents", "digits", "short"],
)
def test_each_encoding_gives_the_same_text(save, text, encoding):
    assert text_of(save("log", text, encoding)) == text
    assert decode(text.encode(encoding)) == text


def test_utf_8_may_first_show_itself_late_in_a_file(save):
    assert text_of(save("log", "Banker\n" * 100_000 + "Égalité\n")).endswith("Égalité\n")


def test_console_output_dense_with_colour_is_text(save):
    text = "\x1b[31mB\x1b[0m\a\n" * 500
    assert text_of(save("log", text)) == text


def test_a_named_encoding_is_believed(save):
    assert text_of(save("log", "庄\n闲\n", "gbk"), "gbk") == "庄\n闲\n"


def test_a_short_run_of_nuls_left_by_a_crash_is_let_through(save):
    assert text_of(save("log", TEXT + "\0" * 40 + "\n")).startswith(TEXT)


def test_utf_16_under_another_name_is_refused(save):
    with pytest.raises(InputError, match="not text"):
        text_of(save("log", TEXT, "utf-16-le"), "utf-8")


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


ODD_COLUMNS = {
    "durations": pa.array([timedelta(seconds=1), None]),
    "bytes": pa.array([b"\xff\xfe", b""]),
    "periods": pa.Table.from_pandas(
        pd.DataFrame({"it": pd.period_range("2024-01", periods=2, freq="M")})
    )["it"],
    "lists of durations": pa.array([[timedelta(seconds=1)], []]),
    "lists of bytes": pa.array([[b"\xff"], None]),
    "records of bytes": pa.array([{"key": b"\xff", "took": timedelta(seconds=1)}, None]),
    "times with an offset": pa.array([0, 1], pa.timestamp("s", "+05:30")),
    "times past the calendar": pa.array([2**62, 0], pa.timestamp("ms")),
    "nothing": pa.nulls(2),
}


@pytest.mark.parametrize("column", ODD_COLUMNS.values(), ids=ODD_COLUMNS)
def test_an_odd_parquet_column_does_no_harm_to_the_rest(tmp_path, column):
    pq.write_table(pa.table({"odd": column, "winner": ["B", "P"]}), tmp_path / "log.parquet")
    with open_stream(tmp_path / "log.parquet") as stream:
        grid = frames_grid("Parquet", parquet_frames(stream))
    assert grid.first.column(1).to_list() == ["B", "P"]


def test_a_parquet_list_is_its_items_with_spaces_between(tmp_path):
    pq.write_table(pa.table({"*": [[1, 13], [10, 2, 3]]}), tmp_path / "log.parquet")
    with open_stream(tmp_path / "log.parquet") as stream:
        grid = frames_grid("Parquet", parquet_frames(stream))
    assert grid.first.column(0).to_list() == ["1 13", "10 2 3"]


@pytest.fixture(params=[100, 2**22], ids=["in pieces", "whole"])
def through_a_workbook(request, monkeypatch):
    """Write cells down column B, and read them again."""
    monkeypatch.setattr(workbooks, "_PIECE_BYTES", request.param)

    def through(cells, errors=()):
        with xlsxwriter.Workbook(data := io.BytesIO()) as book:
            sheet = book.add_worksheet()
            sheet.write_column(0, 1, cells)
            for row, error in enumerate(errors, len(cells)):
                sheet.write_formula(row, 1, "=A1", None, error)
        (grid,) = workbooks.workbook_grids(data.getvalue())
        return grid.first.column(1).to_list()

    return through


@pytest.mark.parametrize("number", [0.123456789, 0.1234567891, 3.0000000001, 1e-12, -1.5e-9, 1e20])
def test_a_number_in_a_workbook_keeps_every_digit(through_a_workbook, number):
    assert float(through_a_workbook([*range(50), number])[-1]) == number


def test_an_error_in_a_workbook_is_no_blank(through_a_workbook):
    assert through_a_workbook(["B", 1], ["#REF!"] * 50) == ["B", "1", *["#REF!"] * 50]


def test_a_zip_archive_is_refused_with_the_remedy():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("log.csv", TEXT)
    with pytest.raises(InputError, match="zip archive, unpack it"):
        workbooks.workbook_grids(data.getvalue())


def workbook_of_one_row(cells):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        book.add_worksheet().write_row(0, 0, cells)
    return data.getvalue()


def test_the_widest_sheet_is_read_to_its_last_column():
    (grid,) = workbooks.workbook_grids(workbook_of_one_row(range(2000)))
    assert grid.first.column(1999).to_list() == ["1999"]


def test_a_wider_sheet_is_refused():
    with pytest.raises(InputError, match="past the limit of 2,000 columns"):
        workbooks.workbook_grids(workbook_of_one_row(range(2001)))
