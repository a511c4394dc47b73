import csv
import io
import json
from fractions import Fraction

import openpyxl
import pytest

import exact
from exact.basics.numbers import decimal_text, parse_number, root_text
from exact.cli.main import COMMANDS

FORMATS = ["table", "json", "csv", "markdown", "latex", "html"]
COUNTS = dict(zip("A23456789TJQK", range(3, 16), strict=True))
LINES = [f"{card},{count}" for card, count in COUNTS.items()]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_keeps_every_digit(run, format):
    out = run(f"odds --format {format}").out
    assert "2292252566437888" in out
    assert "-114753351728/10847218479825" in out
    assert "8 decks" in out


def test_csv_is_one_rectangle(run):
    rows = csv.reader(io.StringIO(run("odds --detail --stake 5 --format csv").out))
    assert len({len(row) for row in rows}) == 1


@pytest.mark.parametrize(
    "line",
    [
        "odds",
        "games",
        "odds --bet all --detail",
        "odds --decks 10000000 --detail --digits 150 --stake 1",
        "solve",
        "formula",
        "removal",
        "count --shoes 9 --trigger 4",
        "risk --wager banker=100 --wager tie=10 --hands 80",
        *(f"{command} --help" for command in COMMANDS),
    ],
)
def test_tables_fit_a_terminal(run, line):
    assert max(map(len, run(line).out.splitlines())) <= 80


def test_stake_and_prices(run):
    bets = run("odds --stake 100 --tie-pays '10 for 1' --format json").json["bets"]
    assert [bet["win_brings_back"] for bet in bets.values()] == [["195"], ["200"], ["1000"]]
    assert Fraction(bets["banker"]["expected_loss"]) == Fraction(11475335172800, 10847218479825)
    free = run("odds --commission 0 --format json").json["bets"]
    assert Fraction(free["banker"]["ev"]) == -Fraction(free["player"]["ev"])
    assert "banker favours the bettor" in run("odds --commission 0").out


@pytest.mark.parametrize(
    "options",
    [
        "--shoe 16,4,4,4,4,4,4,4,4,4",
        "--shoe '16 4 4 4 4 4 4 4 4 4'",
        "--shoe '10=16, a=4,2=4,3=4,4=4,5=4,6=4,7=4,8=4,9=4'",
        "--shoe 1=4,2=4,3=4,4=4,5=4,6=4,7=4,8=4,9=4,T=4,J=4,Q=4,K=4",
        "--shoe 0=18,A=4,2=4,3=4,4=4,5=5,6=4,7=4,8=4,9=5 --remove 'K k' --remove '5,♥9'",
        "--shoe " + ",".join(f"{suit}{rank}=1" for rank in COUNTS for suit in "♠hDc"),
    ],
)
def test_ways_to_give_one_deck(run, options):
    assert run(f"odds {options} --format json").json["outcomes"]["banker"]["count"] == "6737232640"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.csv", "\n".join(LINES)),
        ("s.csv", "My shoe\r\n\r\nCard;Count\r\n" + "\r\n\r\n".join(LINES).replace(",", ";")),
        ("s.csv", "sep=|\n" + "\n".join(LINES).replace(",", "|") + "\nTotal|117"),
        ("s.tsv", "\t".join(COUNTS) + "\n" + "\t".join(map(str, COUNTS.values()))),
        ("s.csv", "count,note,rank\n" + "\n".join(f"{n}.0,x,{c}" for c, n in COUNTS.items())),
        ("s.txt", " ".join(LINES).replace(",", "=")),
        ("s.json", json.dumps(COUNTS)),
        ("s.json", json.dumps({"shoe": COUNTS})),
        ("s.json", json.dumps([{"card": card, "count": n} for card, n in COUNTS.items()])),
        ("s.toml", "\n".join(LINES).replace(",", " = ")),
        ("s.toml", "format = 1\n[Shoe]\n" + "\n".join(LINES).replace(",", " = ")),
    ],
)
def test_shoe_files(save, name, text, encoding):
    assert exact.load_shoe(save(name, text, encoding)).counts == tuple(COUNTS.values())


def test_shoe_workbook_with_a_title_and_a_grid(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Table 4"], [], [None, "Rank", "♠", "♥"], [None, "A", 2, 1], [None, 10, 0, 3]]:
        book.active.append(row)
    book.save(tmp_path / "s.xlsx")
    assert exact.load_shoe(tmp_path / "s.xlsx") == exact.Shoe.from_cards("AS AS AH TH TH TH")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("s.csv", "X,4\nA,4\n2,4", "line 1: unknown card 'X'"),
        ("s.csv", "A,4\n2,4\n\n1,4", "line 4: '1' is given twice"),
        ("s.csv", "A,4\n2,four\n3,4", "line 2: the count of 2: 'four'"),
        ("s.csv", "A;4\n2;1.024\n3;4", "two readings"),
        ("s.csv", "card,count\nA,1,024\n2,4", "line 2"),
        ("s.csv", "A,4\n2,4\ntotal,9", "add to 8"),
        ("s.json", '{"A": 4, "A": 5}', "twice"),
        ("s.json", '{"A": NaN}', "nan"),
        ("s.json", "[" * 900_000, "nesting"),
        ("s.toml", "A = 4\nA = 5\n", "twice"),
        ("s.toml", "format = 2\nA = 4", "format '2'"),
        ("s.xlsx", b"PK\x03\x04 broken", "workbook"),
        ("s.csv", "", "empty"),
        ("s.csv", "card,count", "no counts"),
        ("s.csv", " " * 1_000_001, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_shoe_files(refused, save, name, text, cause):
    message = refused("odds --shoe", save(name, text))
    assert name in message
    assert cause in message


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--shoe A=-1,2=9", "'-1'"),
        ("--shoe A=1.5,2=9", "'1.5'"),
        ("--shoe Z=4", "'Z'"),
        ("--shoe T=4,10=4", "twice"),
        ("--shoe 0=4,K=4", "twice"),
        ("--shoe AS=4,K=4", "suit"),
        ("--shoe 1,2,3", "ten counts"),
        ("--shoe A=3", "3 cards"),
        ("--shoe A=520000000,2=1", "limit"),
        ("--shoe missing.csv", "missing.csv"),
        ("--shoe A=9 --decks 2", "both"),
        ("--shoe A=9,T=9 --bet player-pair", "ranks"),
        ("--remove 5 --bet perfect-pair", "suits"),
        ("--decks 1 --remove '9h 5 9H'", "9H"),
        ("--decks 0", "'0'"),
        ("--decks 10000001", "10,000,000"),
        ("--decks 1e99", "limit"),
        ("--commission 5", "5% (that is 0.05) or 500%"),
        ("--commission 101%", "100%"),
        ("--commission 1/0", "'1/0'"),
        ("--tie-pays nan", "'nan'"),
        ("--tie-pays 9 --game 7-up", "2 paying rows"),
        ("--stake 0", "--stake"),
        ("--stake 1,000", "1000 or 1.000"),
        ("--digits 1001", "1,000"),
        ("--format yaml", "markdown"),
        ("--bet dragn-7", "'dragon-7'"),
        ("--game tigre", "'tiger'"),
        ("--player '4 4 2' --banker '2 2'", "natural"),
        ("--player '3 3 2' --banker '2 2'", "Player stands on 6"),
        ("--player '2 2 8' --banker 'A 2 5'", "Banker stands on 3"),
        ("--player '2 2' --banker 'A 2 5'", "Player draws"),
        ("--player '2 2 2'", "both hands"),
        ("--player '2 2 2 2'", "at most 3"),
    ],
)
def test_bad_input(refused, options, cause):
    assert cause in refused(f"odds {options}")


def test_all_skips_what_the_shoe_cannot_tell(run):
    result = run("odds --remove 5 --bet all --format json")
    assert result.status == 0
    assert "player-pair" in result.json["bets"]
    assert "suits" in result.json["skipped"]["colour-match"]


@pytest.mark.parametrize(
    "typed", ["0.95", "0,95", ".95", "19/20", "19:20", "19 to 20", "39 FOR 20", "95%", 0.95]
)
def test_numbers_are_exact(typed):
    assert parse_number(typed) == Fraction(19, 20)


def test_rounding_is_half_to_even_and_never_through_a_float():
    eighths = [decimal_text(Fraction(n, 8), 2) for n in (1, 3, -1, 0)]
    assert eighths == ["0.12", "0.38", "-0.12", "0.00"]
    assert decimal_text(Fraction(1, 3), 30) == "0." + "3" * 30
    assert [root_text(Fraction(n, 4), 0) for n in (25, 49, 26)] == ["2", "4", "3"]
    assert root_text(Fraction(2), 20) == "1.41421356237309504880"


def test_version_and_help(run):
    assert run("--version").out == f"exact {exact.__version__}\n"
    assert "exact odds --decks 6" in run("odds --help").out


@pytest.mark.parametrize(
    "text",
    [
        "Tens,Aces,Twos,Threes,Fours,Fives,Sixes,Sevens,Eights,Nines\n16" + ",4" * 9,
        "id,n0,n1,n2,n3,n4,n5,n6,n7,n8,n9\n7,16" + ",4" * 9,
    ],
)
def test_a_table_that_scans_also_loads(save, text):
    path = save("s.csv", text)
    assert exact.odds(path).counts == next(exact.scan(path)).counts
    assert exact.odds(path).counts["banker"] == 6737232640


def test_decks_in_a_shoe_file(refused, save):
    assert exact.load_shoe(save("s.toml", "decks = 2")).counts == (2,) * 52
    assert exact.load_shoe(save("s.json", '{"decks": 1, "remove": "K"}')).counts[-2:] == (4, 3)
    assert exact.load_shoe(save("s.toml", 'decks = "inf"')).infinite
    assert "twice" in refused("odds --shoe", save("s.toml", "decks = 2\nA = 4"))
