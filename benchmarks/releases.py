"""This tree's speed beside the last release's, measured in turn, so that a fall is seen.

Usage: python benchmarks/releases.py [REVISION]
"""

import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import EXACT, compiled, row, seconds

LAST_RELEASE = "a2e181a"
ROOT = Path(__file__).parent.parent
ROUNDS = 5
# Each program prints its seconds a shoe. They use only calls that every release has.
SHOES = """
import sys, time, numpy, exact
rng = numpy.random.default_rng()
def depleted(count):
    return rng.binomial([128] + [32] * 9, rng.uniform(0.2, 1, (count, 1)))
def timed(work, shoes):
    work(shoes[: len(shoes) // 2])
    shoes = depleted(len(shoes))
    start = time.perf_counter()
    work(shoes)
    print((time.perf_counter() - start) / len(shoes))
def each(call):
    return lambda shoes: [call(shoe) for shoe in shoes]
def batch(shoes):
    return exact.outcome_counts(shoes, workers=1)
"""
PROGRAMS = {
    "`outcome_counts`, one shoe": (
        "timed(each(lambda shoe: exact.outcome_counts(shoe[None])), depleted(2000))"
    ),
    "`odds(shoe).banker`": (
        "timed(each(lambda shoe: exact.odds(exact.Shoe.from_values(shoe.tolist())).banker), "
        "depleted(2000))"
    ),
    "a batch by NumPy, one thread": (
        "sys.modules['llvmlite'] = None; timed(batch, depleted(200_000))"
    ),
    "a batch with `fast`, one thread": "timed(batch, depleted(1_000_000))",
}


def unpacked(revision, folder):
    archive = subprocess.check_output(["git", "archive", revision, "exact"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def output(command, tree):
    """What a command prints when it imports `exact` from that tree."""
    environment = os.environ | {"PYTHONPATH": str(tree)}
    return subprocess.check_output(command, cwd=tree, env=environment)


def best_in_each(trees, measure):
    """The trees take turns, so that a busy spell falls on both alike."""
    rounds = [[measure(tree) for tree in trees] for _ in range(ROUNDS)]
    return map(min, zip(*rounds, strict=True))


def compare(revision, folder):
    trees = [ROOT.resolve(), unpacked(revision, folder)]
    for tree in trees:
        compileall.compile_dir(tree / "exact", quiet=1)  # as installing does
    program = compiled("loop", folder)
    loop = min(float(subprocess.check_output(program).split()[0]) for _ in range(ROUNDS))
    row("Call", "Now", revision, "Speed, as a share of that")
    for name, code in PROGRAMS.items():
        command = [sys.executable, "-c", SHOES + code]
        now, then = best_in_each(trees, lambda tree, command=command: float(output(command, tree)))
        speeds = (f"{loop / taken:,.0f} times the C loop" for taken in (now, then))
        row(name, *speeds, f"{then / now:.2f}")
    now, then = best_in_each(trees, lambda tree: seconds(lambda: output([*EXACT, "odds"], tree)))
    row("a cold `exact odds`", f"{now:.2f} s", f"{then:.2f} s", f"{then / now:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare(sys.argv[1] if sys.argv[1:] else LAST_RELEASE, Path(scratch))
