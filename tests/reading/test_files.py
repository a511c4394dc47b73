"""From a file's bytes to text or tables: packing, encodings, Parquet and workbooks."""

import bz2
import gzip
import hashlib
import io
import lzma
import os
import random
import subprocess
import sys
import zipfile
from datetime import timedelta

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

import exact
from exact.basics.errors import InputError
from exact.reading.files import grids, packing, workbooks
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
@pytest.mark.parametrize("nuls", [4, 512, 300_000])
def test_padding_between_and_after_members_is_passed_over(save, pack, nuls):
    stored = (pack(TEXT.encode()) + bytes(nuls)) * 3
    assert text_of(save("log", stored)) == TEXT * 3
    assert read_small(save("log", stored)) == TEXT.encode() * 3


DAMAGE = {
    "its first byte": lambda member: b"?" + member[1:],
    "its start made NULs": lambda member: bytes(8) + member[8:],
    "its middle": lambda member: member[:20] + b"\xff" * 30 + member[50:],
    "cut to one byte": lambda member: member[:1],
    "cut by one byte": lambda member: member[:-1],
    "plain text in its place": lambda member: b"500,Player\n",
}


@each_packer
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
@pytest.mark.parametrize("read", [text_of, read_small])
def test_a_damaged_later_member_is_refused(save, pack, damage, read):
    member = pack(TEXT.encode())
    with pytest.raises(InputError, match="cut short or damaged"):
        read(save("log", member + damage(member)))


@each_packer
def test_members_are_read_wherever_a_piece_ends(save, pack, monkeypatch):
    stored = pack(b"") + pack(b"h") + pack(TEXT[1:].encode()) + bytes(4) + pack(TEXT.encode())
    for size in (1, 7, len(pack(b""))):
        monkeypatch.setattr(packing, "_PIECE_BYTES", size)
        assert read_small(save("log", stored)) == TEXT.encode() * 2


@pytest.mark.slow
def test_a_python_with_no_packers_or_sqlite_reads_plain_files_and_names_what_it_lacks(save):
    program = """
import sys
for name in "bz2 _bz2 lzma _lzma compression.zstd backports.zstd sqlite3 _sqlite3".split():
    sys.modules[name] = None
import exact
print(exact.load_game(sys.argv[1]).decks, exact.verify(sys.argv[2]).hands)
exact.load_game(sys.argv[3])
"""
    files = [save("g.toml", "decks = 6"), save("log", TEXT), save("x.toml", lzma.compress(b""))]
    done = subprocess.run([sys.executable, "-c", program, *files], capture_output=True, text=True)
    assert done.stdout == "6 499\n"
    assert "lacks the module lzma that unpacks it; unpack the file first" in done.stderr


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


def test_the_encoding_that_is_offered_for_a_long_run_of_nuls_works(save):
    path = save("log", TEXT + "\0" * 4096)
    with pytest.raises(InputError, match="encoding='utf-8'"):
        text_of(path)
    assert text_of(path, "utf-8").startswith(TEXT)


def test_a_scan_with_a_torn_character_names_the_option(refused, save):
    path = save("s.csv", "A♠,K♠,Q♥,J♥\n4,4,4,4\n".encode() + b"4,4,4,4\xe2\n")
    assert "if it is UTF-8, give --encoding utf-8" in refused("scan", path)


def last_cells(path):
    """By line, the last cell of each row of a CSV file that has more than two."""
    with open_stream(path) as stream:
        parts = list(grids.text_grid("text", stream.blocks(), ",").parts())
    assert [line for part in parts for line in part.lines] == list(
        range(1, path.read_text().count("\n") + 1)
    )
    return {line: row[-1] for part in parts for line, row in part.listed() if len(row) > 2}


@pytest.mark.parametrize("short_rows", [1, 600], ids=["short file", "long file"])
def test_a_text_row_is_read_to_the_limit_and_refused_beyond(save, short_rows):
    def file(row):
        return save("log.csv", "1,B\n" * short_rows + row + "\n" + "1,B\n" * short_rows)

    assert last_cells(file("0," * 1999 + "paid")) == {short_rows + 1: "paid"}
    with pytest.raises(InputError, match=f"line {short_rows + 1} has 2,001 cells, past the limit"):
        last_cells(file("0," * 2000 + "paid"))


def test_empty_cells_past_the_limit_do_no_harm(save):
    assert last_cells(save("log.csv", "1,B,paid" + "," * 3000 + "\n")) == {1: "paid"}


def test_a_long_row_among_many_short_ones_is_read_whole(save, monkeypatch):
    monkeypatch.setattr(grids, "_MOST_CELLS_A_PART", 2000)
    path = save("log.csv", "1,B\n" * 600 + "0," * 99 + "paid\n" + "1,B\n" * 600)
    assert last_cells(path) == {601: "paid"}


@pytest.mark.parametrize("command", ["verify", "scan"])
def test_commands_refuse_a_payout_in_column_2006(refused, save, command):
    headings = ["winner", "bet", "stake", *(f"x{at}" for at in range(2002)), "payout"]
    rows = [headings, *[["Player", "player", "10", *[""] * 2002, "99"]] * 3]
    path = save("log.csv", "".join(",".join(row) + "\n" for row in rows))
    assert "past the limit of 2,000 columns" in refused(command, path)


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


@pytest.mark.parametrize(
    ("kind", "stored", "text"),
    [
        (pa.timestamp("ms"), 86_400_000, "1970-01-02 00:00:00.000"),
        (pa.timestamp("ms", "Asia/Macau"), 0, "1970-01-01 08:00:00.000+08:00"),
        (pa.timestamp("ms", "+05:30"), 0, "1970-01-01 00:00:00.000+00:00"),
        (pa.timestamp("ms"), 2**62, str(2**62)),
        (pa.date32(), 2**31 - 1, str(2**31 - 1)),
        (pa.duration("ms"), 1000, "PT1S"),
    ],
)
def test_a_time_in_a_list_of_records_is_text(tmp_path, capfd, kind, stored, text):
    column = pa.array([[{"at": stored}, None], None], pa.list_(pa.struct([("at", kind)])))
    pq.write_table(pa.table({"bets": column}), tmp_path / "log.parquet")
    with open_stream(tmp_path / "log.parquet") as stream:
        (frame,) = parquet_frames(stream)
    assert frame["bets"].to_list() == [[{"at": text}, None], None]
    assert "panicked" not in capfd.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_parquet_file_may_have_a_name_that_is_not_utf_8(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.parquet")
    with path.open("wb") as file:
        pl.DataFrame({"winner": ["Banker", "Player", "Tie"]}).write_parquet(file)
    assert exact.verify(path).hands == 3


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


def test_a_workbook_with_a_damaged_member_is_refused():
    with (
        zipfile.ZipFile(io.BytesIO(workbook_of_one_row(["Banker"]))) as packed,
        zipfile.ZipFile(data := io.BytesIO(), "w") as stored,
    ):
        for name in packed.namelist():
            stored.writestr(name, packed.read(name))
    with pytest.raises(InputError, match="not a workbook that opens"):
        workbooks.workbook_grids(data.getvalue().replace(b"Banker", b"Player"))


def test_the_widest_sheet_is_read_to_its_last_column():
    (grid,) = workbooks.workbook_grids(workbook_of_one_row(range(2000)))
    assert grid.first.column(1999).to_list() == ["1999"]


def test_a_wider_sheet_is_refused():
    with pytest.raises(InputError, match="past the limit of 2,000 columns"):
        workbooks.workbook_grids(workbook_of_one_row(range(2001)))
