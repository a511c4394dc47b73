"""One fair run, written down in many ways."""

import gzip
import hashlib
import json
from collections import Counter, namedtuple

import openpyxl
import polars as pl
import pytest

import exact
from exact.reading.files import streams
from tests import twin
from tests.simulator import as_csv, only, simulate

LOG = simulate(900, seed=3)
TEXT = as_csv(LOG)
COUNTS = dict(Counter(hand["winner"] for hand in LOG))
B, P, T = (COUNTS[name] for name in ("banker", "player", "tie"))
SIDES = ("player", "banker")
SUITS = dict(zip("SHDC", ("spades", "hearts", "diamonds", "clubs"), strict=True))


def respelt(spell, joint=" ".join):
    def cards(text):
        return joint([spell(card) for card in twin.cards(text)])

    return [hand | {f"{s}_cards": cards(hand[f"{s}_cards"]) for s in SIDES} for hand in LOG]


def by_card(spell, none, heading="{} card {}"):
    def columns(hand, side):
        cards = [*map(spell, twin.cards(hand[f"{side}_cards"])), none]
        return {heading.format(side, at + 1): cards[at] for at in range(3)}

    return [columns(h, "banker") | columns(h, "player") | {"Result": h["winner"]} for h in LOG]


def renamed(*headings):
    return [dict(zip(headings, hand.values(), strict=True)) for hand in LOG]


def winners(*words):
    return [dict(zip(("banker", "player", "tie"), words, strict=True))[h["winner"]] for h in LOG]


def with_winners(*words):
    return as_csv([hand | {"winner": it} for hand, it in zip(LOG, winners(*words), strict=True)])


def rank(card):
    return twin.name(card)[0].replace("T", "10")


OBJECTS = respelt(lambda card: {"suit": SUITS[card.suit], "rank": rank(card)}, list)
NESTED = [
    {side: {"cards": h[f"{side}_cards"].split(), "score": h[f"{side}_total"]} for side in SIDES}
    for h in LOG
]
WITH_CARDS = {
    "plain": TEXT,
    "semicolons": as_csv(LOG, ";"),
    "tabs, titles, empty rows": "Run 7, by me\n\n"
    + as_csv(LOG, "\t").replace("tie\n", "tie\n\t\n\n"),
    "bars, CR": as_csv(LOG, "|").replace("\n", "\r"),
    "utf-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "bom, no last line end": TEXT.strip().encode("utf-8-sig"),
    "gzip": gzip.compress(TEXT.encode()),
    "coloured": with_winners("\x1b[31mB\x1b[0m", "\x1b[1;34mP\x1b[0m", "T"),
    "fenced": f"```csv\n{TEXT}```\n",
    "uneven spaces": TEXT.replace("S 5", "S  5").replace("H 7", "H7"),
    "upper": TEXT.upper(),
    "padded": TEXT.replace(",", ", "),
    "scratch cells": TEXT.replace("tie\n", "tie,,=SUM(A1),7\n") + ",,,,,,,45%\n",
    "headings again": TEXT.replace("tie\n", "tie\n" + TEXT.splitlines(True)[0]),
    "broken headings": as_csv(
        renamed("Shoe\nNo", "Player\nhand", "Dealer\nhand", "P", "B", "Who won")
    ),
    "camel": as_csv(renamed("shoeId", "puntoCards", "bancoCards", "pScore", "bScore", "x")),
    "chinese": as_csv(renamed("靴", "闲家牌", "庄家牌", "闲点数", "庄点数", "结果")),
    "莊閒和": with_winners("莊", "閒", "和"),
    "french": with_winners("Banco", "Punto", "Égalité").encode("cp1252"),
    "phrases": with_winners("BANKER_WIN", "Player wins!", "It's a tie"),
    "symbols first": as_csv(respelt(lambda c: "♠♥♦♣"["SHDC".index(c.suit)] + rank(c))),
    "glued": as_csv(respelt(lambda c: rank(c) + c.suit.lower(), "".join)),
    "in words": as_csv(respelt(lambda c: f"{rank(c)} of {SUITS[c.suit]}", ", ".join)),
    "ace as 1": as_csv(respelt(lambda c: rank(c).replace("A", "1"), ",".join)),
    "ten as 0": as_csv(respelt(lambda c: twin.name(c).replace("T", "0"), "-".join)),
    "python lists": as_csv(respelt(twin.value, str)),
    "json in cells": as_csv(respelt(rank, json.dumps)),
    "a column a card": as_csv(by_card(rank, "NA")),
    "values as floats": as_csv(by_card(lambda c: float(twin.value(c)), "")),
    "tens as 10": as_csv(by_card(lambda c: min(c.rank, 10), "x")),
    "0 for no card": as_csv(by_card(lambda c: c.rank, 0, "{0[0]}{1}")),
    "no headings": as_csv(LOG, headed=False),
    "no headings, Banker first": as_csv(by_card(rank, "-"), headed=False),
    "cards from 0": as_csv(by_card(rank, ""))
    .translate(
        str.maketrans("123", "012"),
    )
    .split("\n")[0]
    + "\n"
    + as_csv(by_card(rank, ""), headed=False),
    "padded ranks": as_csv(respelt(lambda c: f"{c.suit}{c.rank:02}")),
    "third cards apart": as_csv(
        [
            {f"{s} initial hand": h[f"{s}_cards"][:5] for s in SIDES}
            | {f"{s} third card": h[f"{s}_cards"][6:] for s in SIDES}
            for h in LOG
        ]
    ),
    "markdown": as_csv(LOG, "|").replace("\n", "\n" + "---|" * 6 + "\n", 1),
    "json columns": json.dumps({key: dict(enumerate(h[key] for h in LOG)) for key in LOG[0]}),
    "json events": "\n".join(map(json.dumps, [{"event": "start"}, *LOG])),
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
    "json": json.dumps({"seed": 1, "hands": NESTED}, indent=1),
    "brackets": "".join("P[{player_cards}]/B[{banker_cards}]\nnext\n".format(**h) for h in LOG),
    "json shoes": json.dumps(
        [{"rounds": [h for h in LOG if h["shoe"] == n]} for n in range(1, 13)]
    ),
}
WITHOUT_CARDS = {
    "totals": as_csv(only(LOG, "banker_total", "player_total")),
    "totals, no headings": as_csv(only(LOG, "player_total", "banker_total", "winner"), " ", False),
    "a word a line": "\n".join(winners("Banker", "Player", "Tie")),
    "one heading": "Outcome\n" + "\n".join(winners("Banker wins", "Player wins", "Tie")),
    "numbered": "\n".join(f"{n},{word}" for n, word in enumerate(winners(*"BPT"))),
    "sentences": "\n".join(
        f"Game {n}: {word} wins" for n, word in enumerate(winners("Banker", "Player", "Tie"))
    ),
    "one string": "".join(winners(*"BPT")),
    "labelled shoes": "".join(f"Shoe {n}: {' '.join(winners(*'bpt')[n::9])}\n" for n in range(9)),
    "strings in cells": "shoe,results\n"
    + "".join(f"{n},{''.join(winners(*'BPT')[n::9])}\n" for n in range(9)),
    "json list": json.dumps(winners("banker", "player", "tie")),
    "json list on lines": json.dumps(winners(*"BPT"), indent=1),
    "json results": json.dumps({"decks": 8, "results": winners(*"BPT")}),
    "counts": f"Done.\nPlayer wins: {P} ({P / 9:.2f}%)\n"
    f"Banker wins: {B} ({B / 9:.2f}%)\nTies: {T} ({T / 9:.2f}%)",
    "counts on a line": f"Banker={B}, Player={P}, Tie={T}",
    "counts first": f"{B} banker wins\n{P} player wins\n{T} ties",
    "count table": f"Outcome,Expected,Count\nBanker,413,{B}\n"
    f"Player,402,{P}\nTie,85,{T}\nTotal,900,900",
    "bare count table": f"Banker,{B}\nPlayer,{P}\nTie,{T}",
    "counts as floats": f"Outcome,Count\nBanker,{B}.00\nPlayer,{P / 100}E+02\nTie,{T}",
    "numbered shoes": f"Shoe,Banker,Player,Tie\n#1,{B - 40},{P - 30},{T - 9}\n#2,40,30,9",
    "count row": f"Banker,Player,Tie\n{B},{P},{T}",
    "counts a shoe": f"Shoe;Banker wins;Player wins;Ties\n1;40;30;9\n"
    f"2;{B - 40};{P - 30};{T - 9}\nTotal;{B};{P};{T}",
    "flags": as_csv([{f"{n}_win": int(h["winner"] == n) for n in COUNTS} for h in LOG]),
    "json counts": json.dumps(
        {"wins": 5, "stats": COUNTS, "bets": {"banker": 1, "player": 2, "tie": 3}}
    ),
    "shares": f"Hands: 900\nBanker {B / 9:.2f}%\nPlayer {P / 9:.2f}%\nTie {T / 9:.2f}%",
}


def assert_whole(result, verdict="consistent"):
    assert (result.verdict, result.counts, result.findings) == (verdict, COUNTS, [])


@pytest.mark.parametrize("layout", WITH_CARDS)
@pytest.mark.slow
def test_cards_in_any_layout(save, layout):
    result = exact.verify(save("log", WITH_CARDS[layout]))
    assert_whole(result)
    assert "cards-dealt" in [test.name for test in result.tests]


@pytest.mark.parametrize("layout", WITHOUT_CARDS)
def test_results_in_any_layout(save, layout):
    verdict = "consistent" if layout.startswith("totals") else "inconclusive"
    assert_whole(exact.verify(save("log", WITHOUT_CARDS[layout])), verdict)


def test_workbooks_and_parquet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [[], ["A title"], list(LOG[0]), *(list(hand.values()) for hand in LOG)]:
        sheet.append(row)
    book.save(tmp_path / "log.xlsx")
    assert_whole(exact.verify(tmp_path / "log.xlsx"))
    sheet["D9"] = 77
    book.save(tmp_path / "log.xlsx")
    assert exact.verify(tmp_path / "log.xlsx").findings[0].first_line == 9
    for log in (LOG, OBJECTS, respelt(rank, list)):
        pl.DataFrame(log).write_parquet(tmp_path / "log[1].parquet")
        assert_whole(exact.verify(tmp_path / "log[1].parquet"))


def test_python_objects():
    Hand = namedtuple("Hand", LOG[0])
    tuples = [(hand["player_cards"].split(), hand["banker_cards"].split()) for hand in LOG]
    for hands in (LOG, iter(OBJECTS), [Hand(**hand) for hand in LOG], tuples, pl.DataFrame(LOG)):
        assert_whole(exact.verify(hands))
    assert_whole(exact.verify(winners(*"BPT")), "inconclusive")
    assert_whole(exact.verify(counts=COUNTS), "inconclusive")


def test_several_files_are_one_run(run, save):
    paths = save("a.csv", as_csv(LOG[:400])), save("b.csv", as_csv(LOG[400:], ";"))
    report = run("verify --format json", *paths).json
    assert (report["verdict"], report["counts"]) == ("consistent", COUNTS)
    assert report["inputs"][1]["sha256"] == hashlib.sha256(paths[1].read_bytes()).hexdigest()


@pytest.mark.parametrize(
    ("content", "cause", "options"),
    [
        (with_winners(2, 1, 0), "--code", "--code banker=2 --code player=1,tie=0"),
        (str([None, *winners(0, 1, 2)]), "--code", "--code banker=0 --code player=1 --code tie=2"),
        ("".join(winners(*"012")), "--code", "--code banker=0 --code player=1 --code tie=2"),
        (with_winners(*"庄闲和").encode("gbk"), "--encoding", "--encoding gbk"),
        (
            f"Player,{P / 900:.4f}\nBanker,{B / 900:.4f}\nTie,{T / 900:.4f}",
            "--hands",
            "--hands 900",
        ),
        (
            "".join("first={player_total}/second={banker_total}.\nnext\n".format(**h) for h in LOG),
            "--layout",
            r"--pattern '=(?P<player_total>.*?)/second=(?P<banker_total>.*)(?=\.)'",
        ),
    ],
    ids=lambda value: str(value)[:12],
)
@pytest.mark.slow
def test_a_doubtful_file_is_refused_with_the_option_that_settles_it(
    run, refused, save, content, cause, options
):
    path = save("log", content)
    assert cause in refused("verify", path)
    report = run(f"verify {options} --format json", path).json
    assert (report["counts"], report["findings"]) == (COUNTS, [])


@pytest.mark.parametrize(
    "junk", ["oops", "1,ZZ 4H,2S 3S,4,5,banker", '1,"KS 4H,2S', "1,KS 9H,2S 3S,9,5,"]
)
def test_an_unreadable_row_is_a_finding_with_its_line(run, save, junk):
    lines = TEXT.splitlines()
    lines[300:300] = ["", "# reshuffle", junk]
    result = run("verify --format json", save("log", "\n".join(lines)))
    [finding] = result.json["findings"]
    assert (result.status, result.json["counts"]) == (4, COUNTS)
    assert (finding["kind"], finding["count"], finding["first_line"]) == ("unreadable", 1, 303)
    assert result.json["inputs"][0]["skipped_lines"] == 3


def test_unreadable_rows_do_not_make_the_rest_look_unfair(save):
    result = exact.verify(save("log", with_winners("B", "P", "#N/A error")))
    assert (result.verdict, [each.count for each in result.findings]) == ("inconclusive", [T])


def test_lines_in_json_are_physical(save):
    log = [*LOG[:5], LOG[5] | {"player_total": 14}]
    assert exact.verify(save("log", json.dumps(log, indent=1))).findings[0].first_line == 2 + 8 * 5
    lines = "\n\n".join(map(json.dumps, LOG[:5])) + '\n{"shoe": 1, "pl'
    assert exact.verify(save("log", lines)).findings[0].first_line == 10


def test_the_size_of_blocks_changes_nothing(run, save, monkeypatch):
    faulty = [
        hand | {"note": "two\nlines", "shoe": n // 100} for n, hand in enumerate(LOG[:500] * 2)
    ]
    paths = save("fair", TEXT), save("faulty", as_csv(faulty))
    whole = [run("verify", path).out for path in paths]
    monkeypatch.setattr(streams, "_HEAD_BYTES", 4000)
    monkeypatch.setattr(streams, "_BLOCK_BYTES", 1111)
    assert [run("verify", path).out for path in paths] == whole


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("winner\n", "no hands"),
        (gzip.compress(TEXT.encode())[:-99], "cut short"),
        (b"PAR1 nothing", "Parquet"),
        (json.dumps(LOG)[:-9], "JSON"),
        (TEXT + "x" * 10_000_001 + "\n", "line 902 is past the limit"),
        ("Outcome,Count\nBanker,n/a\nPlayer,446\nTie,96", "summary"),
        ("B,P\nP,P\nB,T\nP,B", "--column winner"),
        ("x" * 10_000_001, "line 1 is past the limit"),
        ("Banker: 5\nPlayer: 6", "--no-ties"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_logs(refused, save, content, cause):
    assert cause in refused("verify", save("log", content))


@pytest.mark.parametrize("between", [" ", ",", "\n"])
def test_winners_in_stated_digits_are_believed(save, between):
    log = save("results.txt", between.join("01210") + "\n")
    result = exact.verify(log, code={"banker": 0, "player": 1, "tie": 2})
    assert result.counts == {"banker": 2, "player": 2, "tie": 1}
