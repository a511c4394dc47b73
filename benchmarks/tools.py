"""What the benchmarks share."""

import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

EXACT = [sys.executable, "-m", "exact"]
# A child's peak memory counts its parent's, so a small parent starts each command.
_TIMER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1000, os.waitstatus_to_exitcode(status))
"""


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float


def compiled(name, folder):
    program = Path(folder) / name
    subprocess.run(["gcc", "-O3", Path(__file__).with_name(f"{name}.c"), "-o", program], check=True)
    return program


def cost(command):
    timer = [sys.executable, "-c", _TIMER, *map(str, command)]
    seconds, megabytes, status = subprocess.check_output(timer).split()
    if int(status):
        sys.exit(f"{command} ended with status {int(status)}")
    return Cost(float(seconds), float(megabytes))


def costs(*commands, rounds=5):
    """The best of each, taken in turn, so that a busy spell falls on all alike."""
    return map(min, zip(*([cost(each) for each in commands] for _ in range(rounds)), strict=True))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
