"""The whole pipe of `exact prove`, with a simulator in C, against a cold `exact odds`.

python benchmarks/proof.py
"""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import EXACT, compiled, cost, costs, row

MOST_TIMES, MOST_MEGABYTES = 40, 500


def main():
    exact, is_within = shlex.join(EXACT), True
    row("Answers", "Pipe, in cold `exact odds`", "`deal`, MB", "`prove`, MB")
    row("---", "--:", "--:", "--:")
    with tempfile.TemporaryDirectory() as folder:
        program, answers = compiled("prover", folder), Path(folder, "answers")
        dealing = cost([*EXACT, "deal", "--every-stack"])
        for name, arguments in {"winners": [], "cards, totals and three payouts": ["all"]}.items():
            answering = f"{exact} deal --every-stack | {shlex.join([str(program), *arguments])}"
            pipe = ["sh", "-c", f"{answering} | {exact} prove -"]
            odds, whole = costs([*EXACT, "odds"], pipe, rounds=3)
            with answers.open("wb") as file:
                subprocess.run(answering, shell=True, stdout=file, check=True)
            times, proving = whole.seconds / odds.seconds, cost([*EXACT, "prove", answers])
            row(name, f"{times:.1f}", f"{dealing.megabytes:.0f}", f"{proving.megabytes:.0f}")
            is_within &= times < MOST_TIMES and whole.megabytes < MOST_MEGABYTES
    sys.exit(0 if is_within else f"past {MOST_TIMES} times, or {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
