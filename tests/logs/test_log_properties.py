"""Seeded properties of the log reader: spelling changes no verdict, and no row is lost."""

import json
import random
import re
from collections import Counter

import pytest

import exact
from tests import layouts, simulator, twin
from tests.logs.runs import hands_read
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
def test_every_line_lands_in_the_ledger(save, tmp_path, layout, seed):
    rng = random.Random(seed)
    sound = layout(FAIR, rng)
    lines = sound.splitlines()
    for _ in range(12):
        at = rng.randrange(10, len(lines))
        lines[at : at + rng.randrange(2)] = [rng.choice([*JUNK, lines[at][: rng.randrange(40)]])]
    exact.verify(save("log", sound), save_layout=tmp_path / "saved.toml")
    keys = exact.Layout.from_toml((tmp_path / "saved.toml").read_text()).to_keys()
    if "lines" in keys:  # or else a hand that has lost a line is a question
        keys["ends"] = [it for it in keys["lines"] if "{winner}" in it]
    result = exact.verify(save("log", "\n".join(lines) + "\n"), layout=keys)
    [read] = result.inputs
    assert read.rows == read.used_rows + read.unreadable_rows + read.skipped_lines == len(lines)
    named = [
        each for each in result.ignored if not each.what.startswith(("column", "field", "value"))
    ]
    headings = layout is layouts.table
    assert sum(each.count for each in named) + headings == read.skipped_lines
    assert result.hands + read.unreadable_rows >= len(FAIR) - 12


# Found here with no help from the code under test: a suited card's rank, or an outcome's name.
CARD_OR_RESULT = re.compile(r"\b[2-8](?=[SHDC]\b)|\b(?:[Bb]anker|[Pp]layer)\b")
EXTRAS = [
    "",
    " ({winner})",
    "\nLast winner: {winner}",
    "\nNext card: {first}",
    "\nShown again: Player {player_cards}",
    "\nYou backed {winner}",
    " | {first}",
]


def changed(found):
    other = {"banker": "player", "player": "banker"}
    return other.get(found[0].lower()) or str(int(found[0]) + 1)


def what_is_read(folder, text):
    """None where the log is asked about."""
    try:
        hands, ledger = hands_read(folder, text)
    except exact.InputError:
        return None
    arrays = [it.tolist() for it in (hands.winners, hands.totals, hands.cards) if it is not None]
    return arrays, ledger.unreadable, ledger.doubts, ledger.ignored


def logs_with_extras():
    log = [row | {"n": n, "first": row["player_cards"][:2]} for n, row in enumerate(FAIR[:40], 1)]
    forms = [
        "Hand {n}: Player has {player_cards}, Banker has {banker_cards} -> {winner}",
        "P: {player_cards} = {player_total}\nB: {banker_cards} = {banker_total}\n{winner} wins",
        "Game {n}\nWinner: {winner}",
    ]
    for form in forms:
        for extra in EXTRAS:
            yield "".join((form + extra).format_map(row) + "\n" for row in log)
    for more in ({}, {"again": "winner"}, {"shown": "player_cards"}, {"up": "first"}):
        rows = [
            only | {key: row[it] for key, it in more.items()}
            for only, row in zip(FAIR, log, strict=False)
        ]
        yield simulator.as_csv(rows)
        yield "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.slow
def test_changing_one_card_or_result_changes_what_was_read(tmp_path):
    rng, logs_read = random.Random(1), 0
    for text in logs_with_extras():
        if (before := what_is_read(tmp_path, text)) is None:
            continue
        logs_read += 1
        places = list(CARD_OR_RESULT.finditer(text, text.index("\n")))
        for found in rng.sample(places, 12):
            other = text[: found.start()] + changed(found) + text[found.end() :]
            assert what_is_read(tmp_path, other) != before, text[: found.end()][-200:]
    assert logs_read >= 5
