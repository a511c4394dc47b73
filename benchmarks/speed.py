"""Speed as ratios to yardsticks measured in the same run, and peak memory.

Usage: python benchmarks/speed.py [PART ...]

The parts are one_shoe, kernel, commands, calculator, counting, logs, layouts, stakes and workbook.
"""

import compileall
import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from tools import EXACT, compiled, cost, costs, row, seconds

import exact
from exact.engine.compiled import chooser

ROUNDS = 7
FRESH = np.random.default_rng()
BATCH = """
import exact, numpy
shoes = numpy.random.default_rng().binomial([128] + [32] * 9, 0.6, (200_000, 10))
exact.outcome_counts(shoes, workers=1)
"""
START = """
import time, numpy, exact.engine.compiled.program
start = time.perf_counter()
from exact.engine.compiled.machine import Machine
Machine(numpy.float64)
print(time.perf_counter() - start)
"""
WITHOUT_THE_EXTRA = [
    sys.executable,
    "-c",
    "import runpy, sys; sys.modules['llvmlite'] = None; runpy.run_module('exact', {}, '__main__')",
]
# Asking for a height makes the browser lay the page out again.
TAP = """(rank) => {
    const start = performance.now();
    document.getElementById(`take-${rank}`).click();
    document.body.offsetHeight;
    return performance.now() - start;
}"""
LOAD_SHEET = "import sys, fastexcel; fastexcel.read_excel(sys.argv[1]).load_sheet(0).to_polars()"
LOAD = "import json, sys; json.load(open(sys.argv[1]))"
LOADS = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"
WINNERS = {"B": "Banker", "P": "Player", "T": "Tie"}
READ = "import csv, sys\nfor row in csv.DictReader(open(sys.argv[1], newline='')): pass"


def depleted(count):
    """Shoes that no run has seen, dealt to all depths."""
    left = FRESH.uniform(0.2, 1, (count, 1))
    return FRESH.binomial([128] + [32] * 9, left)


def one_shoe(folder):
    loop = compiled("loop", folder)
    value_bets = [name for name, bet in exact.bets().items() if not bet.detail]
    game = exact.load_game({"include": value_bets})

    def each(work):
        def timed():
            shoes = depleted(500)
            return seconds(lambda: [work(shoe) for shoe in shoes]) / len(shoes)

        return timed

    def odds(shoe, game=None):
        return exact.odds(exact.Shoe.from_values(shoe.tolist()), game)

    _against_the_loop(
        loop,
        {
            "`odds(shoe).banker`": each(lambda shoe: odds(shoe).banker),
            f"house edges of all {len(value_bets)} value bets": each(
                lambda shoe: [bet.house_edge for bet in odds(shoe, game).bets.values()]
            ),
            "`outcome_counts`, one shoe": each(lambda shoe: exact.outcome_counts(shoe[None])),
        },
    )


def _against_the_loop(loop, jobs):
    jobs = {"the C loop": lambda: float(subprocess.check_output(loop).split()[0]), **jobs}
    times = np.array([[job() for job in jobs.values()] for _ in range(ROUNDS)])
    best, middling = times.min(axis=0), np.median(times, axis=0)
    for at, name in enumerate(jobs):
        ratios = (
            f"{best[0] / best[at]:.1f} times the loop",
            f"median {middling[0] / middling[at]:.1f}",
        )
        row(name, f"{best[at] * 1e6:.2f} µs a shoe", *ratios)


def kernel(folder):
    def batch(workers, is_compiled):
        shoes = depleted(2_000_000 if is_compiled else 200_000)
        with patch.multiple(chooser, CHOOSER=chooser.Chooser(), is_installed=lambda: is_compiled):
            exact.outcome_counts(shoes[:150_000])
            return seconds(lambda: exact.outcome_counts(shoes, workers=workers)) / len(shoes)

    jobs = {
        f"{kind}, workers={workers}": partial(batch, workers, kind == "compiled")
        for kind in ("NumPy", "compiled")
        for workers in (1, 2)
    }
    _against_the_loop(compiled("loop", folder), jobs)
    start_up = min(float(subprocess.check_output([sys.executable, "-c", START])) for _ in range(3))
    row("loading llvmlite and compiling", f"{start_up:.2f} s")
    row("a process with 200,000 shoes", f"{cost([sys.executable, '-c', BATCH]).megabytes:.0f} MB")


def compare(name, taken, yardstick, what):
    ratio = taken.seconds / yardstick
    row(name, f"{taken.seconds:.2f} s", f"{ratio:.2f} times {what}", f"{taken.megabytes:.0f} MB")


def commands(folder):
    imports = [sys.executable, "-c", "import typer, tabulate, numpy"]
    template = subprocess.check_output([*EXACT, "games", "lightning"], text=True)
    (folder / "lightning.toml").write_text(template.replace('"?"', "1"), encoding="utf-8")
    wagers = "--wager banker=100 --wager tie=10 --wager dragon-7=5"
    lines = [
        "odds --bet all",
        f"odds --game {folder}/lightning.toml",
        f"risk {wagers} --hands 1000000",
        "risk --wager banker=100 --bankroll 100000 --hands 10000",
        "risk --wager tie=100 --bankroll 100000 --hands 10000",
        f"risk {wagers} --bankroll 115000 --hands 10000",
        "risk --wager banker=1 --system martingale --bankroll 1000 --table-max 500 --hands 1000",
        "risk --wager banker=1 --system martingale --bankroll 1000 --table-max 500 --hands 2000",
        "streaks --hands 80",
        "peek --see 1,2,3,4 --group best",
    ]
    bare, cold, *others = costs(
        imports, *([*EXACT, *it.split()] for it in ["odds", *lines]), rounds=7
    )
    compare("`exact odds`", cold, bare.seconds, "the imports")
    for line, taken in zip(lines, others, strict=True):
        compare(f"`exact {line}`", taken, cold.seconds, "`exact odds`")
    plan = Path(exact.__file__).parent / "catalogue/plan.toml"
    cold, published = costs([*EXACT, "odds"], [*EXACT, "publish", plan, "--out", folder / "tables"])
    compare("`exact publish`", published, cold.seconds, "`exact odds`")


def calculator(folder):
    from playwright.sync_api import sync_playwright

    site = exact.publish({"tables": [{"name": "edges"}]}, folder / "tables").out / "site"
    page_file = site / "calculator.html"
    row("the calculator's page", f"{page_file.stat().st_size / 1e6:.2f} MB")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")

        def processor_ms():
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(1000 * it["value"] for it in metrics if it["name"] == "ThreadTime")

        def tap(rank):
            before = processor_ms()
            return page.evaluate(TAP, rank), processor_ms() - before

        # Each tap also works out every side bet, for the list of those that favour the bettor.
        shoe = FRESH.permutation(list("A23456789TJQK" * 32)).tolist()
        for bets, cards in (("", 400), ("all", 50)):
            page.goto(f"{page_file.as_uri()}#bets={bets}")
            clock, processor = np.transpose([tap(rank) for rank in shoe[:cards]])
            for name, times in (("by the clock", clock), ("of the processor", processor)):
                row(
                    f"{cards} taps with bets={bets}, {name}",
                    f"median {np.median(times):.0f} ms",
                    f"99 in 100 within {np.percentile(times, 99):.0f} ms",
                )


def counting(folder):
    for bet in ("dragon-7", "dragon-bonus-player", "either-pair"):
        line = ["count", "--bet", bet, "--shoes", 100_000]
        plain, fast = costs([*WITHOUT_THE_EXTRA, *line], [*EXACT, *line], rounds=1)
        row(
            f"`exact count`, {bet}, by NumPy", f"{plain.seconds:.1f} s", f"{plain.megabytes:.0f} MB"
        )
        compare(f"`exact count`, {bet}", fast, plain.seconds, "that")
    shoes = FRESH.binomial([32] * 13, FRESH.uniform(0.2, 1, (5000, 1)))
    np.savetxt(
        folder / "ranks.csv", shoes, "%d", ",", header=",".join("A23456789TJQK"), comments=""
    )
    line = ["scan", folder / "ranks.csv", "--bet", "all"]
    for name, program in (("by NumPy", WITHOUT_THE_EXTRA), ("with the extra", EXACT)):
        taken = cost([*program, *line])
        each = f"{taken.seconds / len(shoes) * 1000:.2f} ms a shoe"
        row(f"`exact scan --bet all`, {name}", each, f"{taken.megabytes:.0f} MB")


def logs(folder):
    for hands in (10**6, 3 * 10**6, 10**7, 10**8):
        log = _dealt(folder, hands)
        read, verified = costs(
            [sys.executable, "-c", READ, log],
            [*EXACT, "verify", log],
            rounds=1 if hands > 10**7 else 2,
        )
        compare(f"`exact verify`, {hands:,} hands", verified, read.seconds, "`csv.DictReader`")


def _rewritten(log, path, line_of):
    with log.open() as rows, path.open("w", encoding="utf-8") as file:
        file.writelines(line_of(row) + "\n" for row in csv.DictReader(rows))
    return path


def _hands(row):
    return (" ".join(filter(None, (row[f"{side}{at}"] for at in "123"))) for side in "pb")


def _json_line(row):
    player, banker = _hands(row)
    record = {"shoe": int(row["shoe"]), "player_cards": player, "banker_cards": banker}
    totals = {"player_total": int(row["p_total"]), "banker_total": int(row["b_total"])}
    return json.dumps(record | totals | {"winner": row["winner"]})


def _sentence(row):
    player, banker = _hands(row)
    return (
        f"Shoe {row['shoe']}: Player has {player} ({row['p_total']}), "
        f"Banker has {banker} ({row['b_total']}) -> {WINNERS[row['winner']]}"
    )


def _three_lines(row):
    player, banker = _hands(row)
    return (
        f"Player: {player} = {row['p_total']}\nBanker: {banker} = {row['b_total']}\n"
        f"Winner: {WINNERS[row['winner']]}"
    )


def _dealt(folder, hands, kind="cards"):
    log = folder / f"{kind}.csv"
    with log.open("wb") as file:
        command = [compiled("dealer", folder), kind, "0", "8", str(hands), "1", "14", "0"]
        subprocess.run(command, stdout=file, check=True)
    return log


def layouts(folder):
    log, counts = _dealt(folder, 10**6), folder / "counts.csv"
    rows = np.random.default_rng(1).multinomial(80, [0.458597, 0.446247, 0.095156], 10**6)
    np.savetxt(counts, rows, "%d", ",", header="banker,player,tie", comments="")
    lines, sentences, three = (
        _rewritten(log, folder / write.__name__, write)
        for write in (_json_line, _sentence, _three_lines)
    )
    commands = [[*EXACT, "verify", path] for path in (log, lines, sentences, three, counts)]
    loads, table, *others = costs([sys.executable, "-c", LOADS, lines], *commands, rounds=3)
    compare("a million hands as JSON Lines", others[0], loads.seconds, "a `json.loads` loop")
    names = ("hands, a sentence each", "hands, three lines each", "rows of counts")
    for name, taken in zip(names, others[1:], strict=True):
        compare(f"a million {name}", taken, table.seconds, "a million hands as CSV")


def _card_objects(hand):
    return [{"rank": card[0], "suit": card[1]} for card in hand.split()]


def nested(folder):
    """Shoes holding hands holding cards. Each file nearly reaches the size limit of JSON."""
    for kind, hands, cards in (("text", 10**6, str.split), ("objects", 450_000, _card_objects)):
        shoes = defaultdict(list)
        with _dealt(folder, hands).open() as rows:
            for hand in csv.DictReader(rows):
                player, banker = map(cards, _hands(hand))
                record = {"player": player, "banker": banker, "winner": hand["winner"]}
                shoes[hand["shoe"]].append(record)
        path = folder / "nested.json"
        path.write_text(json.dumps([{"shoe": shoe, "hands": it} for shoe, it in shoes.items()]))
        commands = [sys.executable, "-c", LOAD, path], [*EXACT, "verify", path]
        load, verified = costs(*commands, rounds=3)
        name = f"{hands:,} hands as nested JSON, cards as {kind}"
        compare(name, verified, load.seconds, "`json.load`")


def stakes(folder):
    commands = [[*EXACT, "verify", _dealt(folder, 10**6, kind)] for kind in ("flat", "varied")]
    flat, varied = costs(*commands, rounds=3)
    compare("a million hands, each with its own stake", varied, flat.seconds, "a flat stake")


def workbook(folder):
    import xlsxwriter

    path = folder / "hands.xlsx"
    with _dealt(folder, 10**6).open() as log, xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for at, cells in enumerate(csv.reader(log)):
            sheet.write_row(at, 0, [int(cell) if cell.isdigit() else cell for cell in cells])
    loaded, verified = costs(
        [sys.executable, "-c", LOAD_SHEET, path], [*EXACT, "verify", path], rounds=1
    )
    yardstick = f"loading it with fastexcel, in {loaded.megabytes:.0f} MB"
    compare("a million hands in a workbook", verified, loaded.seconds, yardstick)


if __name__ == "__main__":
    compileall.compile_dir(Path(exact.__file__).parent, quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as scratch:
        reading = (logs, layouts, nested, stakes, workbook)
        for part in (one_shoe, kernel, commands, calculator, counting, *reading):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
