"""Each kind of layout that a log may have, and what the reader must not pass over in it."""

import json
import multiprocessing
import os
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import datetime, timedelta, timezone

import numpy as np
import openpyxl
import polars as pl
import pytest

import exact
from exact.reading import streams
from tests import layouts, simulator, twin
from tests.simulator import as_csv, only, simulate
from tests.twin_bets import BETS

FAIR = [row | {"hand": at} for at, row in enumerate(simulate(330, seed=5), 1)]
FAULTY = [
    row | {"hand": at} for at, row in enumerate(simulate(330, 5, simulator.StandsOnFive()), 1)
]
FAULTS = layouts.misdrawn(FAULTY, twin.STANDARD)
SIDES, OUTCOMES = ("player", "banker"), ("banker", "player", "tie")
B, P, T = 45_860, 44_625, 9_515


def counts(log):
    return Counter(row["winner"] for row in log)


def cards(row, side):
    return row[f"{side}_cards"].split()


def lines(write):
    return lambda log: "".join(write(row) + "\n" for row in log)


def rows(write):
    return lambda log: as_csv(list(map(write, log)))


def slots(row, spell, none):
    return {
        f"{side[0]}{at + 1}": [*map(spell, twin.cards(row[f"{side}_cards"])), none][at]
        for side in SIDES
        for at in range(3)
    }


def dealt(row):
    player, banker = (cards(row, side) for side in SIDES)
    thirds = [(side, card) for side in SIDES for card in cards(row, side)[2:]]
    return [*zip(SIDES * 2, [player[0], banker[0], player[1], banker[1]], strict=True), *thirds]


def opening_then_final(row):
    opening = [f"{side}: {' '.join(cards(row, side)[:2])}" for side in SIDES]
    final = [f"{side}: {row[f'{side}_cards']}" for side in SIDES if len(cards(row, side)) > 2]
    return "\n".join([*opening, *final, f"Result: {row['winner']}"])


def events(row):
    deals = [{"round": row["hand"], "to": side, "card": card} for side, card in dealt(row)]
    return "\n".join(map(json.dumps, [*deals, {"round": row["hand"], "winner": row["winner"]}]))


def by_shoe(log):
    return {
        shoe: [row for row in log if row["shoe"] == shoe] for shoe in range(1, log[-1]["shoe"] + 1)
    }


WITH_CARDS = {
    "opening, then final": lines(opening_then_final),
    "card by card": lines(
        lambda row: (
            "".join(f"{side} draws {card}\n" for side, card in dealt(row))
            + f"Winner: {row['winner']}"
        )
    ),
    "under each side": lines(
        "Player:\n  cards: {player_cards}\n  total: {player_total}\n"
        "Banker:\n  cards: {banker_cards}\n  total: {banker_total}".format_map
    ),
    "tuples": lines(lambda row: str((cards(row, "player"), cards(row, "banker"), row["winner"]))),
    "lists with no quotes": lambda log: (
        "player,banker,winner\n"
        + "".join(
            f"[{', '.join(cards(r, 'player'))}],[{', '.join(cards(r, 'banker'))}],{r['winner']}\n"
            for r in log
        )
    ),
    "glued": rows(lambda row: {s: row[f"{s}_cards"][::3] for s in SIDES} | {"w": row["winner"]}),
    "0 to 51": rows(
        lambda row: (
            slots(row, lambda c: 13 * "SHDC".index(c.suit) + c.rank - 1, "") | {"w": row["winner"]}
        )
    ),
    "1 to 52, by rank": rows(
        lambda row: (
            slots(row, lambda c: 4 * c.rank - "SHDC".index(c.suit), "") | {"w": row["winner"]}
        )
    ),
    "flags for third cards": rows(
        lambda row: slots(row, twin.value, 0) | {f"{s}_drew": len(cards(row, s)) - 2 for s in SIDES}
    ),
    "two rows of headings": lambda log: (
        "Player,,,Banker,,\n"
        + "Card 1,Card 2,Card 3,Card 1,Card 2,Card 3\n"
        + as_csv([slots(row, twin.name, "") for row in log], headed=False)
    ),
    "joined files": lambda log: (
        as_csv(log[:100]) + as_csv([dict(reversed(r.items())) for r in log[100:]])
    ),
    "a row a card": lambda log: as_csv(
        [
            {"game": row["hand"], "side": side, "card": card}
            for row in log
            for side, card in dealt(row)
        ]
    ),
    "events": lines(events),
    "a list for each shoe": lambda log: json.dumps(
        {f"shoe_{n}": it for n, it in by_shoe(log).items()}
    ),
    "a shoe a line": lambda log: "\n".join(
        json.dumps({"hands": it}) for it in by_shoe(log).values()
    ),
    "two lists": lambda log: json.dumps({"morning": log[:300], "evening": log[300:]}),
    "hands, and their winners again": lambda log: json.dumps(
        {"winners": [row["winner"] for row in log], "hands": log}
    ),
    "a field that is renamed": lambda log: "\n".join(
        json.dumps(row).replace("winner", "result" if row["hand"] > 200 else "winner")
        for row in log
    ),
}


@pytest.mark.parametrize("layout", WITH_CARDS)
def test_a_fault_shows_in_each_layout(save, layout):
    fair, faulty = (exact.verify(save("log", WITH_CARDS[layout](log))) for log in (FAIR, FAULTY))
    assert (fair.verdict, fair.counts) == ("consistent", counts(FAIR))
    assert (faulty.faulty_hands, faulty.counts) == (FAULTS, counts(FAULTY))


def scored(row):
    high, low = sorted((row["player_total"], row["banker_total"]), reverse=True)
    return f"Tie at {high}" if high == low else f"{row['winner']} wins {high} to {low}"


@pytest.mark.parametrize(
    "write",
    [
        scored,
        "Your move?\nPlayer: {player_total} Banker: {banker_total} Winner: {winner}".format_map,
        "['{winner}', {banker_total}, {player_total}]".format_map,
        "Player {player_total} - {banker_total} Banker".format_map,
    ],
)
def test_printed_totals(save, write):
    result = exact.verify(save("log", lines(write)(FAIR)))
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))


SUMMARIES = {
    "after a prompt": f"how many? Banker won: {B}\nPlayer won: {P}\nTies: {T}\nhow many? ",
    "after chatter": "Purse: 5\n" * 3000 + f"Banker: {B:,}\nPlayer: {P:,}\nTie: {T:,}\n",
    "prose": f"Out of 100,000 hands, Banker won {B}, Player won {P}, and there were {T} ties.",
    "beside theory": "Theory\nB: 45.9%\nP: 44.6%\nT: 9.5%\n\nMeasured over 100000 hands\n"
    "B: 45.860%\nP: 44.625%\nT: 9.515%",
    "a win apart": f"Hands: 100000\nBanker: {B - 2250}\nPlayer: {P}\nTie: {T}\nDragon 7s: 2250",
    "as R prints": f"Banker Player    Tie\n {B}  {P}   {T}\n",
    "floats": json.dumps({"banker_wins": B + 0.0, "player_wins": P + 0.0, "ties": T + 0.0}),
    "running": "banker,player,tie\n"
    + "".join(f"{B * n // 5},{P * n // 5},{T * n // 5}\n" for n in range(1, 6)),
    "running, printed": "".join(
        f"B={B * n // 5} P={P * n // 5} T={T * n // 5}\n" for n in range(1, 6)
    ),
    "a sum row": f"run,banker,player,tie\n1,{B - 900},{P - 800},{T - 90}\n"
    f"2,900,800,90\n3,{B},{P},{T}",
    "a count a row": "shoe,outcome,count\n"
    + "".join(
        f"{n},{name},{it // 5}\n"
        for n in range(5)
        for name, it in zip(OUTCOMES, (B, P, T), strict=True)
    ),
}


@pytest.mark.parametrize("layout", SUMMARIES)
def test_summaries(save, layout):
    result = exact.verify(save("log", SUMMARIES[layout]))
    assert (result.verdict, [*result.counts.values()]) == ("consistent", [B, P, T])


def test_counts_by_both_totals(save):
    log = simulate(3000, seed=4)
    seen = Counter((row["player_total"], row["banker_total"]) for row in log)
    long = "player,banker,n\n" + "".join(f"{p},{b},{n}\n" for (p, b), n in sorted(seen.items()))
    square = "Banker \\ Player," + ",".join("0123456789")
    square += "".join(f"\n{b}," + ",".join(str(seen[p, b]) for p in range(10)) for b in range(10))
    for text in (long, square):
        result = exact.verify(save("log", text))
        assert (result.verdict, result.counts) == ("consistent", counts(log))


def test_what_a_log_reports_is_held_against_its_hands(save):
    text, won = lines(scored)(FAIR), counts(FAIR)
    tally = "Banker: {}\nPlayer: {}\nTie: {}\n".format
    assert exact.verify(save("log", text + tally(*map(won.get, OUTCOMES)))).verdict == "consistent"
    swapped = exact.verify(save("log", text + tally(won["player"], won["banker"], won["tie"])))
    assert [each.rule for each in swapped.findings] == ["winner-tally"]
    for short in (text + "Hands played: 500", f"Hands: 103000\n{tally(B, P, T)}"):
        result = exact.verify(save("log", short))
        assert (result.verdict, "accounts for only" in result.reasons[0]) == ("inconclusive", True)
    assert exact.verify(save("log", lines(scored)(FAIR[:9]) + tally(B, P, T))).hands == 100_000


SENTENCE = "Hand {hand}: Player has {player_cards}, Banker has {banker_cards} -> {winner}"


@pytest.mark.parametrize(
    ("layout", "damaged"),
    [
        (as_csv, "1,5C 2S,8C 5H 3S,7,6,#REF!,50"),
        (as_csv, "#REF!,,,,,,"),
        (as_csv, "#a50,5C 2S,8C 5H 3S,7,6,ERROR,50"),
        (lines(SENTENCE.format_map), "Hand 50: Player has 5C ??, Banker has 8C 5H 3S -> player"),
        (lines(SENTENCE.format_map), "Hand 50: Player has 5C 2S, Banker h"),
        (lines(SENTENCE.format_map), "Hand 50: failed"),
        (lines(scored), "ERROR"),
    ],
)
def test_a_damaged_hand_is_unreadable(save, layout, damaged):
    text = layout(FAIR).splitlines()
    text.insert(50, damaged)
    result = exact.verify(save("log", "\n".join([*text, "Simulation complete", "(12, 30, 7)\n"])))
    assert [(it.kind, it.count, it.first_line) for it in result.findings] == [("unreadable", 1, 51)]
    assert (result.verdict, result.counts) == ("inconclusive", counts(FAIR))


def test_a_faulty_last_row_with_no_line_end_was_cut_short(save):
    text = "winner,player_cards,banker_cards\n"
    text += as_csv(only(FAIR, "winner", "player_cards", "banker_cards"), headed=False)
    text += "player,KC 4D 2C,2D KS"
    assert [exact.verify(save("log", text + end)).verdict for end in ("", "\n")] == [
        "inconclusive",
        "inconsistent",
    ]


def test_each_row_is_checked_as_deep_as_it_goes(save):
    blank = {"player_cards": "", "banker_cards": ""}
    log = [row if row["hand"] % 2 else row | blank for row in FAULTY]
    result = exact.verify(save("log", as_csv(log)))
    assert (result.hands, result.faulty_hands) == (
        330,
        layouts.misdrawn(FAULTY[::2], twin.STANDARD),
    )
    # Cards for ties alone are no fair sample of cards.
    ties = [row if row["winner"] == "tie" else row | blank for row in simulate(3000)]
    assert exact.verify(save("log", as_csv(ties))).verdict == "consistent"


def wagered(log, stake=20, commission=True):
    def net(row):
        hands = [twin.cards(row[f"{side}_cards"]) for side in SIDES]
        return float(BETS["banker"](*hands)) if commission or row["winner"] != "banker" else 1

    return [row | {"bet": "banker", "stake": stake, "payout": stake * net(row)} for row in log]


def payout_faults(result):
    return sum(each.count for each in result.findings if each.kind == "payout")


@pytest.mark.parametrize(
    ("stake", "spell"),
    [
        (2.5, lambda amount: str(amount).replace(".", ",")),
        (1000, lambda amount: f"{amount:,.0f}".replace(",", ".")),
        (1000, lambda amount: f"${amount:,.2f}"),
        (20, lambda amount: f"{amount:g} USD"),
        (12.3, lambda amount: str(np.float32(amount) * np.float32(3) / np.float32(3))),
    ],
)
def test_amounts_in_any_notation(save, stake, spell):
    for commission, faults in ((True, 0), (False, counts(FAIR)["banker"])):
        log = wagered(FAIR, stake, commission)
        log = [row | {key: spell(row[key]) for key in ("stake", "payout")} for row in log]
        result = exact.verify(save("log", as_csv(log, ";")))
        assert (payout_faults(result), len(result.findings)) == (faults, bool(faults))


def test_a_counter_of_bets_is_not_the_stake(save):
    log = [
        {
            "Bet#": it["hand"],
            "Bet": 20,
            "Choice": "banker",
            "Winner": it["winner"],
            "Profit": it["payout"],
        }
        for it in wagered(FAIR)
    ]
    result = exact.verify(save("log", as_csv(log)))
    assert (result.findings, "stake = 'Bet'" in result.inputs[0].columns) == ([], True)


@pytest.mark.parametrize("write", [as_csv, lines(json.dumps)])
def test_wagers_that_start_late_are_seen(save, monkeypatch, write):
    monkeypatch.setattr(streams, "_HEAD_BYTES", 4000)
    monkeypatch.setattr(streams, "_BLOCK_BYTES", 12_000)
    none = dict.fromkeys(["bet", "stake", "payout"] if write is as_csv else [])
    log = [row | none for row in simulate(1200)] + wagered(
        only(FAIR, *list(FAIR[0])[:6]), 20, False
    )
    assert payout_faults(exact.verify(save("log", write(log)))) == counts(FAIR)["banker"]


@pytest.mark.parametrize(
    ("log", "remedy"),
    [
        (
            [row | {"other": FAULTY[row["hand"] - 1]["player_cards"]} for row in FAIR],
            "--ignore other",
        ),
        (only(wagered(FAIR), *FAIR[0], "stake", "payout"), "--bet banker"),
        ([row | {"bet": "mystery"} for row in wagered(FAIR)], "--ignore mystery"),
    ],
)
def test_what_is_ignored_and_holds_hands_or_wagers_bars_a_pass(run, save, log, remedy):
    path = save("log", as_csv(log))
    doubted = run("verify --format json", path)
    assert (doubted.status, remedy.split()[0] in doubted.json["doubts"][0]) == (4, True)
    assert run(f"verify {remedy}", path).status == 0


def test_ignore_must_name_something(refused, save):
    assert "did you mean 'winner'" in refused("verify --ignore winer", save("log", as_csv(FAIR)))


def test_numbers_that_fit_no_winner_are_not_totals(save):
    log = [
        {"player": 1 + it["hand"] % 6, "dealer": it["hand"] % 5, "winner": it["winner"]}
        for it in FAIR
    ]
    result = exact.verify(save("log", as_csv(log)))
    assert (result.findings, [each.count for each in result.ignored]) == ([], [330, 330])


def test_the_report_shows_the_first_hand_beside_its_line(run, save):
    out = run("verify", save("log", "Hello\n" + lines(SENTENCE.format_map)(FAIR))).out
    assert (
        f"Line 2:   {SENTENCE.format_map(FAIR[0])}\nTaken as: Player {FAIR[0]['player_cards']},"
        in out
    )
    assert "titles and remarks (1)" in out


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, log in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Backup" else "visible"
        for row in [list(log[0]), *(list(row.values()) for row in log)]:
            sheet.append([None, None, *row])
    book.save(path)
    return book


def test_workbooks(tmp_path):
    path, log = tmp_path / "log.xlsx", wagered(FAIR, 1.23456789e-4)
    book = workbook(path, Monday=log[:200], Tuesday=log[200:], Copy=log[:200], Backup=FAULTY)
    result = exact.verify(path)
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))
    assert ("hidden sheet 'Backup'", 331) in [(each.what, each.count) for each in result.ignored]
    assert "winner" in exact.verify(path, column={"winner": 8}).inputs[0].columns
    book["Tuesday"]["D9"] = book["Tuesday"]["E9"] = "#REF!"
    book.save(path)
    assert "#REF!" in exact.verify(path).findings[0].examples[0].text
    book["Monday"]["XFD1048576"] = "x"
    book.save(path)
    with pytest.raises(exact.InputError, match="XFD1048576"):
        exact.verify(path)


def database(path, **tables):
    with closing(sqlite3.connect(path)) as connection, connection:
        for name, log in tables.items():
            connection.execute(f"create table {name} ({', '.join(log[0])})")
            marks = ", ".join("?" * len(log[0]))
            connection.executemany(
                f"insert into {name} values ({marks})", [[*it.values()] for it in log]
            )
    return path


def test_tables_of_a_database_are_held_against_each_other(tmp_path):
    bets = only(wagered(FAIR, 20, False), "hand", "bet", "stake", "payout")[::2]
    results = only(FAIR, "hand", "winner")
    results[7] = results[7] | {"winner": "tie" if results[7]["winner"] != "tie" else "banker"}
    path = database(tmp_path / "a b#.db", results=results, hands=FAIR, bets=bets)
    before, result = path.read_bytes(), exact.verify(path)
    assert (result.counts, payout_faults(result)) == (counts(FAIR), counts(FAIR[::2])["banker"])
    assert (result.findings[0].rule, result.findings[0].first_line) == ("winner-tables", 8)
    assert exact.verify(path, ignore=["bets", "results"]).verdict == "consistent"
    assert path.read_bytes() == before


def test_parquet_with_structs_and_odd_types(tmp_path):
    import pyarrow
    import pyarrow.parquet

    nested = [{side: {"cards": cards(row, side)} for side in SIDES} for row in FAULTY]
    pl.DataFrame(nested).write_parquet(tmp_path / "nested")
    assert exact.verify(tmp_path / "nested").faulty_hands == FAULTS
    moment = datetime(2026, 1, 1, tzinfo=timezone(timedelta(hours=5.5)))
    table = pyarrow.Table.from_pylist([row | {"at": moment, "*": 1} for row in FAULTY])
    period = {"ARROW:extension:name": "pandas.period", "ARROW:extension:metadata": '{"freq":"M"}'}
    table = table.append_column(pyarrow.field("month", "int64", metadata=period), [[600] * 330])
    pyarrow.parquet.write_table(table, tmp_path / "odd")
    assert exact.verify(tmp_path / "odd").faulty_hands == FAULTS


def test_patterns(run, refused, save):
    path = save("log", lines("<{player_cards}>\n<{banker_cards}>\n.".format_map)(FAULTY))
    spanning = r"\<(?<player_cards>.*)\>\n<(?P<banker_cards>.*)>"
    assert run("verify --format json --pattern", spanning, path).json["faulty_hands"] == FAULTS
    assert "no line matches" in refused("verify --pattern '(?P<winner>zz)'", path)
    slow = "(?P<winner>(a|aa)+)+$"
    assert "too long" in refused("verify --pattern", slow, save("log", "a" * 80 + "b\n"))


def test_the_hands_needed_do_not_grow_with_an_unreadable_row(save):
    result = exact.verify(save("log", "winner\n" + "B\nP\nP\nB\nT\n" * 7 + "oops\nB\n"))
    assert 20_000 < int(result.reasons[1].split("takes ")[1].split()[0].replace(",", "")) < 30_000


@pytest.mark.parametrize(
    "content",
    ["\n".join({"banker": "甲", "player": "乙", "tie": "丙"}[row["winner"]] for row in FAIR),
     as_csv([{"a": row["player_total"], "z": row["banker_total"]} for row in FAIR])],
    ids=["words", "totals"],
)  # fmt: skip
def test_a_refusal_suggests_options_that_work(run, refused, save, content):
    path = save("log", content)
    options = refused("verify", path).partition("as needed: ")[2]
    assert sorted(run(f"verify --format json {options}", path).json["counts"].values()) == sorted(
        counts(FAIR).values()
    )


def faults_of(source):
    return exact.verify(source or iter(FAULTY))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker(save):
    path = save("log", as_csv(FAULTY))
    assert faults_of(path).faulty_hands == FAULTS
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(faults_of, [path, None]).get(60)
    assert [result.faulty_hands for result in results] == [FAULTS] * 2


def test_a_running_tally_is_no_cards_and_a_closing_sentence_no_hand(save):
    seen, lines = dict.fromkeys(("banker", "player", "tie"), 0), []
    for number, hand in enumerate(exact.deal(400), 1):
        seen[hand["winner"]] += 1
        tally = " ".join(f"{name[0].upper()}:{count}" for name, count in seen.items())
        lines.append(f"Hand {number} result: {hand['winner'].title()}   (so far {tally})")
    result = exact.verify(save("log", "\n".join(lines) + "\nPress any key to continue . . .\n"))
    assert (result.counts, result.findings) == (seen, [])
    assert [reason[:13] for reason in result.reasons] == ["too few hands"]
