"""`exact risk --reported` on a long session, against the same command without it.

A wrong figure is the slow case, since each usual cause is then played too. Flat stakes have three
causes, and must stay within MOST_TIMES. A system has six, and is shown for comparison.

python benchmarks/reported.py
"""

import shlex
import sys

from tools import EXACT, costs, row

MOST_TIMES = 6
INCONSISTENT = 3  # the exit status
FLAT = "risk --wager banker=10 --bankroll 10000 --hands 100000"
SYSTEM = "risk --wager banker=1 --system martingale --bankroll 1000 --table-max 500 --hands 1000"


def judging(session, figure, status):
    """A command that fails unless the figure gets the verdict with that exit status."""
    line = f"{shlex.join(EXACT)} {session} --trials 1000 --reported {figure}"
    return ["sh", "-c", f"{line}; test $? = {status}"]


def main():
    row("Session", "Plain, seconds", "A right figure, in plain runs", "A wrong one")
    row("---", "--:", "--:", "--:")
    ratios = {}
    for session, right in {FLAT: "ruin=63%", SYSTEM: "ruin=33%"}.items():
        judged = judging(session, right, 0), judging(session, "ruin=5%", INCONSISTENT)
        best = costs([*EXACT, *session.split()], *judged, rounds=3)
        plain, fits, fails = (each.seconds for each in best)
        row(f"`{session}`", f"{plain:.1f}", f"{fits / plain:.1f}", f"{fails / plain:.1f}")
        ratios[session] = fails / plain
    sys.exit(0 if ratios[FLAT] < MOST_TIMES else f"past {MOST_TIMES} times the plain run")


if __name__ == "__main__":
    main()
