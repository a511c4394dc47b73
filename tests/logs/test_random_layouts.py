"""Hands that are written out under a random layout are read back with it.

The words mean nothing, or mislead, so that no guess could be what reads them.
"""

import csv
import io
import json
import random
from collections import Counter

import pytest

import exact
from tests import layouts, twin
from tests.logs.runs import FAULTY, OUTCOMES, SIDES, cards

LOG = FAULTY[:120]
WORDS = ["alpha", "zig", "quux", "Player", "Banker", "winner", "total", "Ünï", "a.b", "x*y"]
CODES = [("0", "1", "2"), ("P", "T", "B"), ("rot", "blau", "grün"), ("莊", "閒", "和")]
GLUE = [" | ", " :: ", " => ", " #1# ", " (*) ", " {so} "]


def fields_and_codes(rng):
    """Each hand's text for each role, and the layout's codes."""
    codes = dict(zip(OUTCOMES, rng.choice(CODES), strict=True))
    spell, joint = rng.choice(layouts.CARDS[:5]), rng.choice([" ", ", "])
    roles = ["winner", "player_cards", "banker_cards", *rng.sample(["coup", "shoe"], 1)]
    roles += rng.choice([[], ["player_total", "banker_total"]])
    rng.shuffle(roles)
    hands = []
    for row in LOG:
        hand = row | {"coup": row["hand"], "winner": codes[row["winner"]]}
        for side in SIDES:
            hand[f"{side}_cards"] = joint.join(spell(*card) for card in cards(row, side))
        hands.append({role: str(hand[role]) for role in roles})
    return hands, codes


def table(hands, rng):
    names = dict(zip(hands[0], rng.sample(WORDS, len(hands[0])), strict=True))
    separator, has_headings = rng.choice(",;|\t~"), rng.choice([True, False])
    text = io.StringIO()
    rows = [names.values()] * has_headings + [hand.values() for hand in hands]
    csv.writer(text, delimiter=separator).writerows(rows)
    numbers = {role: number for number, role in enumerate(names, 1)}
    layout = {"separator": separator, "headings": [1] * has_headings}
    return text.getvalue(), layout | {"columns": names if has_headings else numbers}


def document(hands, rng):
    names = dict(zip(hands[0], rng.sample(WORDS[:8], len(hands[0])), strict=True))
    records = [{"in": {names[role]: cell for role, cell in hand.items()}} for hand in hands]
    text = json.dumps({"run": {"kept": records}}, indent=rng.choice([None, 1]))
    return text, {"table": "kept", "columns": {role: f"in.{it}" for role, it in names.items()}}


def printed(hands, rng):
    """Each role goes on a new line, or after the last."""
    lines = [""]
    for place, role in enumerate(hands[0]):
        if place and rng.random() < 0.5:
            lines.append("")
        glue = rng.choice(GLUE).replace("{", "{{").replace("}", "}}")
        lines[-1] += f"{WORDS[place]}{glue}{{{role}}} ; "
    chatter = "Banker wins 9 to 2, I hope"
    text = "".join(f"{chatter}\n" + "\n".join(lines).format_map(hand) + "\n" for hand in hands)
    return text, {"lines": lines, "skip": ["{}, I hope"]} | rng.choice([{}, {"starts": lines[0]}])


@pytest.mark.parametrize("write", [table, document, printed])
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_hands_are_read_back(save, write, seed):
    rng = random.Random(seed)
    hands, codes = fields_and_codes(rng)
    text, keys = write(hands, rng)
    layout = exact.Layout.from_keys(keys | {"codes": codes})
    result = exact.verify(save("log", text), layout=save("layout.toml", layout.to_toml()))
    assert result.counts == Counter(row["winner"] for row in LOG)
    assert result.faulty_hands == layouts.misdrawn(LOG, twin.STANDARD)
    assert result.doubts == []
    assert result.inputs[0].unreadable_rows == 0
