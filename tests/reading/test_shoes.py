"""Every route by which a shoe comes in: no column is lost, and no order is taken on trust."""

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

import exact
from tests.engine.test_published import COUNTS

EIGHT_DECKS = list(COUNTS[8][1:])  # Banker, Player and Tie deals, as published
ACE_TO_TEN = "A,2,3,4,5,6,7,8,9,10"
TEN_32S = ",".join(["32"] * 10)
TENS_LAST = [32] * 9 + [128]


def line(cells):
    return ",".join(map(str, cells))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
    book.save(path)
    return path


def of_odds(source):
    return list(exact.odds(source).counts.values())


def of_scan(source):
    return list(next(exact.scan(source)).counts.values())


def of_batch(source):
    return exact.outcome_counts(source).tolist()[0]


@pytest.fixture(
    params=[
        (of_odds, "csv"),
        (of_scan, "csv"),
        (of_odds, "xlsx"),
        (of_scan, "xlsx"),
        (of_scan, "parquet"),
        (of_odds, "pandas"),
        (of_scan, "polars"),
        (of_batch, "pandas"),
    ],
    ids=lambda it: f"{it[0].__name__}-{it[1]}",
)
def deals(request, save, tmp_path):
    """The Banker, Player and Tie deals of a table with one shoe, by each route in turn."""
    call, kind = request.param

    def deals(headings, counts):
        row = dict(zip(headings.split(","), counts.split(","), strict=True))
        row = {key: int(cell) if cell.isdecimal() else cell for key, cell in row.items()}
        if kind == "csv":
            return call(save("s.csv", f"{headings}\n{counts}\n"))
        if kind == "xlsx":
            return call(workbook(tmp_path / "s.xlsx", shoe=[list(row), list(row.values())]))
        if kind == "parquet":
            pl.DataFrame([row]).write_parquet(tmp_path / "s.parquet")
            return call(tmp_path / "s.parquet")
        return call(pd.DataFrame([row]) if kind == "pandas" else pl.DataFrame([row]))

    return deals


@pytest.mark.parametrize(
    "headings",
    [
        "1,2,3,4,5,6,7,8,9,10,11,12,13",
        "13,12,11,10,9,8,7,6,5,4,3,2,1",
        "n1,n2,n3,n4,n5,n6,n7,n8,n9,n10,n11,n12,n13",
        "Aces,2,3,4,5,6,7,8,9,10,Jacks,Queens,Kings",
        "Aces,2s,3s,4s,5s,6s,7s,8s,9s,10s,Jacks,Queens,Kings",
    ],
)
def test_thirteen_ranks_are_read(deals, headings):
    assert deals(headings, TEN_32S + ",32,32,32") == EIGHT_DECKS


@pytest.mark.parametrize(
    ("headings", "counts"),
    [
        ("Faces", "96"),
        ("J/Q/K", "96"),
        ("picture cards", "96"),
        ("Bube,Dame,König", "32,32,32"),
        ("V,D,R", "32,32,32"),
        ("公", "96"),
        ("Figuras count", "96"),
        ("11,12", "32,32"),
    ],
)
def test_a_column_that_may_hold_cards_is_named(deals, headings, counts):
    with pytest.raises(exact.InputError, match=f"under '{headings.split(',')[0]}'"):
        deals(f"{ACE_TO_TEN},{headings}", f"{TEN_32S},{counts}")


def test_pictures_beside_a_column_headed_0_are_refused(deals):
    with pytest.raises(exact.InputError, match="'Faces'"):
        deals("0,1,2,3,4,5,6,7,8,9,Faces", f"{TEN_32S},96")


def test_cards_numbered_to_52_are_not_read_as_13_ranks(deals):
    with pytest.raises(exact.InputError, match="'14'"):
        deals(line(range(1, 53)), line([8] * 52))


@pytest.mark.filterwarnings("ignore:the numbers under")
def test_other_columns_stand_beside_tens_that_hold_the_pictures(deals):
    assert deals(f"Runde,{ACE_TO_TEN},minute", f"7,{line(TENS_LAST)},40") == EIGHT_DECKS


@pytest.mark.parametrize(
    "text",
    [
        f"shoe,Hand No,{ACE_TO_TEN},runningCount\n1,2,{TEN_32S},3",
        f",{ACE_TO_TEN}\n0,{TEN_32S}",
        f"dealer,{ACE_TO_TEN},edge\nnorth,{TEN_32S},-0.01",
        f"A,2,3,4,5,6,7,8,9,0,Runde\n{TEN_32S},7",
    ],
)
def test_columns_that_hold_no_cards_stand_beside_few_tens(save, text):
    assert next(exact.scan(save("s.csv", text))).deals == 320 * 319 * 318 * 317 * 316 * 315


def test_a_column_with_no_heading_may_hold_cards(refused, save):
    path = save("s.csv", f"{ACE_TO_TEN},,hand\n{TEN_32S},96,1")
    assert "under column 11" in refused("scan", path)


@pytest.mark.filterwarnings("ignore:the numbers under")
def test_how_many_tens_show_that_the_pictures_are_among_them(save):
    assert exact.load_shoe(save("s.csv", f"{ACE_TO_TEN},x\n4,4,4,4,4,4,4,4,4,14,1")).size == 50
    with pytest.raises(exact.InputError, match="under 'x'"):
        exact.load_shoe(save("s.csv", f"{ACE_TO_TEN},x\n4,4,4,4,4,4,4,4,4,13,1"))


@pytest.mark.parametrize("command", ["odds --shoe", "scan"])
def test_ten_headings_that_name_no_card_are_no_title(refused, save, command):
    text = f"Ass,Zwei,Drei,Vier,Fünf,Sechs,Sieben,Acht,Neun,Zehn\n{TEN_32S}"
    assert "line 1: no card is named by 'Ass, Zwei" in refused(command, save("s.csv", text))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.csv", "1,4\n2,4\n11,2\n13,3"),
        ("s.txt", "Aces=4, 2=4, Jacks=2, Kings=3"),
        ("s.json", '{"1": 4, "2": 4, "11": 2, "13": 3}'),
        ("s.toml", "format = 1\nAces = 4\nTwos = 4\nJacks = 2\nKings = 3"),
    ],
)
def test_listings_take_the_same_names(save, name, text):
    assert exact.load_shoe(save(name, text)).counts == (4, 4, *[0] * 8, 2, 0, 3)


def test_typed_text_takes_the_same_names():
    assert exact.load_shoe("1=4,2=4,11=2,13=3").counts == (4, 4, *[0] * 8, 2, 0, 3)


def test_kings_are_not_the_king_of_spades():
    assert exact.Shoe.from_counts({"Kings": 4}) == exact.Shoe.from_counts({"K": 4})
    assert exact.load_shoe("KingS=4,KingH=2") == exact.load_shoe("KS=4,KH=2")


def test_an_eleven_with_no_thirteen_may_be_an_ace(refused):
    assert "unknown card '11'" in refused("odds --shoe 2=4,10=16,11=4")


def test_a_grid_loses_no_suit(refused, save):
    assert "under 'Clubz'" in refused("odds --shoe", save("s.csv", "rank,S,H,D,Clubz\nA,2,2,2,2"))


def test_numbered_headings_in_any_order_are_no_shoe(save):
    assert of_scan(save("s.csv", f"9,8,7,6,5,4,3,2,1,0\n{line(TENS_LAST)}")) == EIGHT_DECKS


def test_a_count_of_13_is_no_heading(save):
    assert next(exact.scan(save("s.csv", "13,4,4,3,4,4,2,4,4,4\n16,4,4,4,4,4,4,4,4,4"))).line == 1


def test_the_headings_of_a_joined_file_are_no_shoe(save):
    text = "0,1,2,3,4,5,6,7,8,9\n16,4,4,4,4,4,4,4,4,4\n" * 2
    assert [shoe.line for shoe in exact.scan(save("s.csv", text))] == [2, 4]


def test_a_short_first_row_is_no_title(refused, save):
    path = save("s.csv", "16,4,4\n16,4,4,4,4,4,4,4,4,4\n")
    assert "line 1: the count of 3" in refused("scan", path)


@pytest.mark.parametrize("call", [of_odds, of_scan])
def test_counts_as_numpy_saves_them(call, tmp_path):
    np.savetxt(tmp_path / "s.txt", [[128] + [32] * 9])
    assert call(tmp_path / "s.txt") == EIGHT_DECKS


def test_several_shoes_are_sent_to_scan(refused, save):
    path = save("s.csv", f"{ACE_TO_TEN}\n{TEN_32S}\n{TEN_32S}\n")
    assert "line 3: a shoe has one row of counts" in refused("odds --shoe", path)


FAULTY_SHEET = [[*ACE_TO_TEN.split(","), "Faces"], [32] * 10 + [96]]
SOUND_SHEET = [[*range(10)], [16] + [4] * 9]


def test_a_faulty_sheet_is_not_passed_over_for_a_later_one(refused, tmp_path):
    path = workbook(tmp_path / "s.xlsx", now=FAULTY_SHEET, full=SOUND_SHEET)
    assert "'Faces'" in refused("odds --shoe", path)


def test_a_later_sheet_that_gives_no_shoe_is_named(tmp_path):
    path = workbook(tmp_path / "s.xlsx", full=SOUND_SHEET, workings=FAULTY_SHEET)
    with pytest.warns(exact.InputWarning, match="sheet 'full'; 'workings' gave none"):
        assert exact.load_shoe(path).size == 52


def test_a_scan_names_a_hidden_sheet(run, tmp_path):
    path = workbook(tmp_path / "s.xlsx", shown=SOUND_SHEET, hidden=SOUND_SHEET)
    assert "sheet 'hidden' is hidden" in run("scan", path).err


@pytest.mark.parametrize("prefix", ["", "V"])
def test_columns_numbered_from_one_may_start_with_the_tens(deals, prefix):
    headings = line(f"{prefix}{number}" for number in range(1, 11))
    assert deals(headings, line(TENS_LAST)) == EIGHT_DECKS
    with pytest.raises(exact.InputError, match="counts the tens, head the columns 0,A,2"):
        deals(headings, line(TENS_LAST[::-1]))


def test_a_share_of_pictures_counts_no_cards(deals):
    assert deals(f"{ACE_TO_TEN},picture share", f"{line(TENS_LAST)},0.23") == EIGHT_DECKS


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("2,4\nA,3\ncard,count\nK,2", 9),
        ("Decks,8\ncard,count\nA,3\nK,2", 5),
        ("2,1,1,1,1\nrank,S,H,D,C\nK,2,2,2,2", 12),
    ],
)
def test_cards_that_were_sorted_above_the_headings_are_counted(save, text, size):
    assert exact.load_shoe(save("s.csv", text)).size == size


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Faces,96\ncard,count\nA,32", "unknown card 'Faces'"),
        ("card,count,card 2,count 2\nA,32,K,32", "more cards under 'card 2'"),
        (f"As,2,3,4,5,6,7,8,9,10\n{TEN_32S}", "'As' has one"),
    ],
)
def test_a_listing_loses_no_cards(refused, save, text, cause):
    assert cause in refused("odds --shoe", save("s.csv", text))


@pytest.mark.parametrize(
    "text",
    [
        f"hand,{ACE_TO_TEN},jokers\n1,{line(TENS_LAST)},16",
        "card,value,count,jokers\nA,1,4,0\nK,0,4,2",
        "rank,S,H,D,C,jokers\nA,2,2,2,2,1",
    ],
)
def test_numbers_that_a_single_shoe_leaves_aside_are_named(save, text):
    with pytest.warns(exact.InputWarning, match="under 'jokers' were not counted"):
        exact.load_shoe(save("s.csv", text))


def test_a_key_that_only_later_records_have_is_read():
    with pytest.raises(exact.InputError, match="'K S' has one"):
        exact.load_shoe([{"card": "A", "count": 4}, {"card": "K", "count": 4, "suit": "S"}])


@pytest.mark.parametrize("call", [of_odds, of_batch])
def test_a_frame_of_another_shape_is_no_shoe(call):
    with pytest.raises(exact.InputError, match=r"one row of counts|10, 13 or 52 counts a row"):
        call(pd.DataFrame([[128, 32, 32, 32, 32], [32, 32, 32, 32, 32]]))


def test_kings_that_are_taken_out_are_not_spades(refused):
    assert exact.odds(remove={"Kings": 2}).shoe.counts == (32,) * 12 + (30,)
    assert "does not say how many" in refused("odds --remove 'two Kings'")


@pytest.mark.parametrize(("call", "delimiter"), [(of_odds, ","), (of_odds, " "), (of_scan, ",")])
def test_headings_as_numpy_saves_them(call, delimiter, tmp_path):
    header = ACE_TO_TEN.replace(",", delimiter)
    np.savetxt(tmp_path / "s.txt", [TENS_LAST], "%d", delimiter, header=header)
    assert call(tmp_path / "s.txt") == EIGHT_DECKS


def test_comments_and_fences_are_no_counts(save):
    text = f"```csv\n# {TEN_32S}\n{ACE_TO_TEN}\n{line(TENS_LAST)}\n```"
    assert of_odds(save("s.csv", text)) == EIGHT_DECKS


@pytest.mark.parametrize("text", ["S,H,rank\n8,7,A\n3,4,9", "rank,value,S,H\nA,1,8,7\n9,9,3,4"])
def test_a_grid_may_have_its_ranks_in_any_column(save, text):
    shoe = exact.load_shoe(save("s.csv", text))
    assert shoe == exact.Shoe.from_counts({"AS": 8, "AH": 7, "9S": 3, "9H": 4})


def test_counts_in_a_grid_are_not_taken_for_ranks(refused, save):
    assert "no column names the ranks" in refused("odds --shoe", save("s.csv", "S,H\n8,7\n3,4"))
