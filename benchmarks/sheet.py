"""The math sheet of a game with multipliers, beside the same sheet from version 0.2.0.

Usage: python benchmarks/sheet.py [REVISION]
"""

import os
import sys
import tempfile
from pathlib import Path

from releases import ROOT, output, unpacked
from tools import EXACT, row

VERSION_0_2 = "16bb8b5"
ROUNDS = 2


def processor_seconds(command, tree):
    """Not the time on the clock, so that a busy machine matters less."""
    before = os.times()
    output(command, tree)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def compare(revision, folder):
    trees = [ROOT.resolve(), unpacked(revision, folder)]
    game = folder / "lightning.toml"
    game.write_bytes(output([*EXACT, "games", "lightning"], trees[0]).replace(b'= "?"', b"= 1"))
    command = [*EXACT, "publish", "--game", game, "--out", folder / "sheet"]
    rounds = [[processor_seconds(command, tree) for tree in trees] for _ in range(ROUNDS)]
    now, then = map(min, zip(*rounds, strict=True))
    row("Job", "Now", revision, "Time, as a share of that")
    row("a sheet of five multiplied bets", f"{now:.1f} s", f"{then:.1f} s", f"{now / then:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare(sys.argv[1] if sys.argv[1:] else VERSION_0_2, Path(scratch))
