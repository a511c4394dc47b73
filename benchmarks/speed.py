"""Speed as ratios to yardsticks measured in the same run, and peak memory.

Usage: python benchmarks/speed.py [kernel] [commands] [counting] [logs] [layouts] [stakes]
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from tools import EXACT, compiled, cost, costs, row, seconds

import exact

ROUNDS = 7
FRESH = np.random.default_rng()
BATCH = """
import exact, numpy
shoes = numpy.random.default_rng().binomial([128] + [32] * 9, 0.6, (200_000, 10))
exact.outcome_counts(shoes, workers=1)
"""
LOADS = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"
WINNERS = {"B": "Banker", "P": "Player", "T": "Tie"}
READ = "import csv, sys\nfor row in csv.DictReader(open(sys.argv[1], newline='')): pass"


def depleted(count):
    """Shoes that no run has seen, dealt to all depths."""
    left = FRESH.uniform(0.2, 1, (count, 1))
    return FRESH.binomial([128] + [32] * 9, left)


def kernel(folder):
    loop = compiled("loop", folder)
    value_bets = [name for name, bet in exact.bets().items() if not bet.detail]
    game = exact.load_game({"include": value_bets})

    def each(work):
        def timed():
            shoes = depleted(500)
            return seconds(lambda: [work(shoe) for shoe in shoes]) / len(shoes)

        return timed

    def batch(workers):
        shoes = depleted(200_000)
        return seconds(lambda: exact.outcome_counts(shoes, workers=workers)) / len(shoes)

    def odds(shoe, game=None):
        return exact.odds(exact.Shoe.from_values(shoe.tolist()), game)

    jobs = {
        "the C loop": lambda: float(subprocess.check_output(loop).split()[0]),
        "`odds(shoe).banker`": each(lambda shoe: odds(shoe).banker),
        f"house edges of all {len(value_bets)} value bets": each(
            lambda shoe: [bet.house_edge for bet in odds(shoe, game).bets.values()]
        ),
        "`outcome_counts`, one shoe": each(lambda shoe: exact.outcome_counts(shoe[None])),
        "`outcome_counts`, 200,000 shoes, one thread": lambda: batch(1),
        "`outcome_counts`, 200,000 shoes, two threads": lambda: batch(2),
    }
    best = np.min([[job() for job in jobs.values()] for _ in range(ROUNDS)], axis=0)
    for name, taken in zip(jobs, best, strict=True):
        row(name, f"{taken * 1e6:.1f} µs a shoe", f"{best[0] / taken:.1f} times the loop's speed")
    row("a process with that batch", f"{cost([sys.executable, '-c', BATCH]).megabytes:.0f} MB")


def compare(name, taken, yardstick, what):
    ratio = taken.seconds / yardstick
    row(name, f"{taken.seconds:.2f} s", f"{ratio:.2f} times {what}", f"{taken.megabytes:.0f} MB")


def commands(folder):
    imports = [sys.executable, "-c", "import typer, tabulate, numpy"]
    bare, cold, every = costs(
        imports, [*EXACT, "odds"], [*EXACT, "odds", "--bet", "all"], rounds=15
    )
    compare("`exact odds`", cold, bare.seconds, "the imports")
    compare("`exact odds --bet all`", every, cold.seconds, "`exact odds`")
    plan = Path(exact.__file__).parent / "catalogue/plan.toml"
    [published] = costs([*EXACT, "publish", plan, "--out", folder / "tables"], rounds=2)
    compare("`exact publish`", published, cold.seconds, "`exact odds`")


def counting(_):
    shoes = depleted(8_000_000)
    yardstick = min(seconds(lambda: exact.outcome_counts(shoes)) for _ in range(2))
    for bet in ("dragon-7", "dragon-bonus-player", "either-pair"):
        taken = cost([*EXACT, "count", "--bet", bet, "--shoes", 100_000])
        compare(f"`exact count`, {bet}", taken, yardstick, "`outcome_counts`")
    taken = cost([*EXACT, "count", "--bet", "dragon-7", "--shoes", 1_000_000])
    compare("`exact count`, dragon-7, ten times the shoes", taken, yardstick, "the same")


def logs(folder):
    for hands in (10**6, 10**7, 10**8):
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


def stakes(folder):
    commands = [[*EXACT, "verify", _dealt(folder, 10**6, kind)] for kind in ("flat", "varied")]
    flat, varied = costs(*commands, rounds=3)
    compare("a million hands, each with its own stake", varied, flat.seconds, "a flat stake")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (kernel, commands, counting, logs, layouts, stakes):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
