"""How often the verifier raises a false alarm, and how often it catches each known fault.

Usage: python benchmarks/verifier.py [PART]...
The parts are shuffles, alarms, bettors, cheats, faults, money and long. By default all are run.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tools import compiled, row

import exact

CARD_KINDS = ("cards", "totals", "winners")
# Hands for a single test at 1% to notice each nine times in ten: by cards, totals and winners.
FAULTS = {
    "no third cards": (3, 200, 24_000),
    "naturals do not end the coup": (9, 1_100, 4_600),
    "Banker reads Player's total": (32, 5_100, 18_000),
    "Banker always draws on 0-5": (26, 2_900, 91_000),
    "Player stands on 5": (29, 1_200, 134_000),
    "Banker's row for 4 inverted": (39, 12_000, 231_000),
    "Banker 4 draws against a ten": (127, 16_000, 2_100_000),
    "Banker 3 draws against an 8": (506, 225_000, 44_000_000),
    "one deck for eight": (None, 117_000, 626_000),
    "drawing with replacement": (None, 5_800_000, 21_000_000),
}
TOPPED_UP = ("topped", "refilled", "sessions")
BETTORS = (*TOPPED_UP, "flat", "martingale", "counter")
# Each with the number of hands that it is tried at.
SHUFFLES = {
    "swap with any card, from rank order": 10_000,
    "three riffles of the last shoe": 10_000,
    "swap with any card, from new-pack order": 50_000,
    "off by one, from new-pack order": 50_000,
    "off by one, from packs built rank by rank": 50_000,
    "off by one, from a usual order picked at random": 50_000,
}
FAIR_LOGS, SHUFFLED_LOGS, MONEY_LOGS = 1000, 50, 20
LENGTHS = (30, 300, 3_000, 30_000)
CUTS_AND_BURNS = ((14, 0), (6, 0), (10, 3), (26, 1), (16, 8))


def verified(dealer, kind, fault, decks, hands, seed, cut=14, burn=0):
    log = dealer.with_name("log")
    with log.open("wb") as file:
        arguments = map(str, (fault, decks, hands, seed, cut, burn))
        subprocess.run([dealer, kind, *arguments], stdout=file, check=True)
    result = exact.verify(log, decks=decks, top_ups=kind in TOPPED_UP)
    assert result.hands == hands
    return result


def is_condemned(*arguments):
    return verified(*arguments).verdict == "inconsistent"


def fair_logs(dealer, kind, decks):
    """One row: the false alarms, those that the shuffle's tests raised, and the doubts."""
    raised = by_shuffle = doubted = 0
    for n in range(FAIR_LOGS):
        result = verified(dealer, kind, 0, decks, LENGTHS[n % 4], n, *CUTS_AND_BURNS[n % 5])
        raised += result.verdict == "inconsistent"
        by_shuffle += any(finding.kind == "shoe" for finding in result.findings)
        doubted += bool(result.doubts)
    row(kind, decks, f"{raised} of {FAIR_LOGS}", f"{by_shuffle} of shoes", f"{doubted} doubted")


def caught(dealer, kind, fault, hands, logs):
    found = sum(is_condemned(dealer, kind, fault, 8, hands, seed) for seed in range(logs))
    return f"{found}/{logs} at {hands:,}"


def shuffles(dealer):
    for fault, (name, hands) in enumerate(SHUFFLES.items(), len(FAULTS) + 1):
        row(name, caught(dealer, "cards", fault, hands, SHUFFLED_LOGS))


def alarms(dealer):
    for kind in CARD_KINDS:
        for decks in (1, 8):
            fair_logs(dealer, kind, decks)


def bettors(dealer):
    for bettor in BETTORS:
        fair_logs(dealer, bettor, 8)


def cheats(dealer):
    for bettor in ("peeker", "cheated"):
        row(bettor, caught(dealer, bettor, 0, 30_000, 100))


def faults(dealer):
    for fault, (name, sizes) in enumerate(FAULTS.items(), 1):
        cells = []
        for kind, size in zip(CARD_KINDS, sizes, strict=True):
            if size is None:
                cells.append("")
                continue
            logs = 100 if size < 1_000_000 else 20
            kind = "counts" if size > 10_000_000 else kind
            cells.append(caught(dealer, kind, fault, 2 * size, logs))
        row(name, *cells)


def money(_):
    """In how many logs each money fault is caught, for each way of logging."""
    sys.path.insert(0, str(Path(__file__).parent.parent))
    from tests import simulator
    from tests.verification import built_hands

    def is_caught(way, fault, seed):
        log = simulator.wagered(
            logs[seed], way, fault, seed, transfer=lambda at, _: 500 * (at % 200 == 199)
        )
        return any(it.kind == "payout" for it in built_hands.verified(log, top_ups=True).findings)

    logs = [simulator.simulate(500, seed) for seed in range(MONEY_LOGS)]
    row("Fault", *simulator.WAYS_OF_LOGGING)
    for name, fault in {"none": None, **simulator.MONEY_FAULTS}.items():
        counts = (
            sum(is_caught(way, fault, seed) for seed in range(MONEY_LOGS))
            for way in simulator.WAYS_OF_LOGGING
        )
        row(name, *counts)


def long(dealer):
    for kind, cut in (("cards", 10), ("totals", 6), ("winners", 26)):
        condemned = is_condemned(dealer, kind, 0, 1, 100_000_000, 1, cut)
        row(
            f"100 million fair one-deck hands, {kind}, cut {cut}",
            "fails" if condemned else "passes",
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        program = compiled("dealer", Path(folder))
        for part in (shuffles, alarms, bettors, cheats, faults, money, long):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(program)
