"""The math sheet of a game with multipliers, beside the same sheet from another version.

Usage: python benchmarks/sheet.py OTHER

OTHER is the path of that version's `exact` command, installed in an environment of its own.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import EXACT, row

ROUNDS = 2


def processor_seconds(command):
    """Not the time on the clock, so that a busy machine matters less."""
    before = os.times()
    subprocess.check_output(command)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def compare(other, folder):
    game, blank = folder / "game.toml", subprocess.check_output([*EXACT, "games", "lightning"])
    game.write_bytes(blank.replace(b'= "?"', b"= 1"))
    arguments = ["publish", "--game", game, "--out", folder / "sheet"]
    commands = [[*EXACT, *arguments], [other, *arguments]]
    rounds = [[processor_seconds(command) for command in commands] for _ in range(ROUNDS)]
    now, then = map(min, zip(*rounds, strict=True))
    row("Job", "Now", "The other version", "Time, as a share of that")
    row("a sheet of five multiplied bets", f"{now:.1f} s", f"{then:.1f} s", f"{now / then:.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        compare(sys.argv[1], Path(scratch))
