"""Seeded properties of the log reader: spelling changes no verdict, and no row is lost."""

import random
from collections import Counter

import pytest

import exact
from tests import layouts, simulator, twin
from tests.simulator import simulate

FAIR = simulate(330, seed=5)
FAULTY = simulate(330, 5, simulator.StandsOnFive())
JUNK = [
    "",
    "oops",
    "#REF!",
    "Banker: 12",
    "Shuffling...",
    "5C 2S 9H",
    '{"winner": ',
    "1,2,3",
    "Tie",
]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_one_log_has_one_verdict_however_it_is_spelled(save, seed):
    for log, verdict in ((FAIR, "consistent"), (FAULTY, "inconsistent")):
        result = exact.verify(save("log", layouts.any_layout(log, seed)))
        assert (result.verdict, result.counts) == (verdict, Counter(it["winner"] for it in log))
        assert result.faulty_hands == layouts.misdrawn(log, twin.STANDARD)
        assert not any("not marked" in what or "no cards" in what for what in result.not_checked)


@pytest.mark.parametrize("layout", [layouts.printed, layouts.table, layouts.json_lines])
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_every_line_lands_in_the_ledger(save, layout, seed):
    rng = random.Random(seed)
    lines = layout(FAIR, rng).splitlines()
    for _ in range(12):
        at = rng.randrange(10, len(lines))
        lines[at : at + rng.randrange(2)] = [rng.choice([*JUNK, lines[at][: rng.randrange(40)]])]
    result = exact.verify(save("log", "\n".join(lines) + "\n"))
    [read] = result.inputs
    assert read.rows == read.used_rows + read.unreadable_rows + read.skipped_lines == len(lines)
    named = [
        each for each in result.ignored if not each.what.startswith(("column", "field", "value"))
    ]
    headings = layout is layouts.table
    assert sum(each.count for each in named) + headings == read.skipped_lines
    assert result.hands + read.unreadable_rows >= len(FAIR) - 12
