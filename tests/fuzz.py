"""Mutated input for each parser that we wrote. Any exception but InputError is a failure.

The tests run a few seeded cases. For more: python -m tests.fuzz TARGET SECONDS
"""

import random
import re
import sys
import tempfile
import time
import tomllib
import traceback
import warnings
from fractions import Fraction
from pathlib import Path

import exact
from exact.basics.numbers import parse_number, parse_rate, parse_whole
from exact.reports.formats.documents import FORMATS
from exact.rules.cards import parse_cards
from tests import layouts
from tests.counting.test_counting import BY_VALUE
from tests.logs.forms import FORMS
from tests.logs.runs import FAIR
from tests.logs.test_layout_files import EVERY_KIND_OF_KEY
from tests.logs.test_summaries import SUMMARIES
from tests.logs.test_verify_reading import WITH_CARDS, WITHOUT_CARDS
from tests.publishing.test_folder import SMALL
from tests.reading.test_game_files import HOUSE
from tests.simulator import as_csv
from tests.verification.test_verify_checks import ledger

SCRAPS = [
    *"\"'()[]{},;:=|/\\%#.-+ \t\n\r\0“♠²٣½é莊\ufeff",
    *(
        "1e99",
        "-1",
        "0",
        "10",
        "1,000",
        "9" * 30,
        "9" * 5000,
        "nan",
        "inf",
        "None",
        "true",
        "[]",
        "{}",
    ),
    *(
        " and ",
        " wins ",
        "Shoe 2",
        "Total",
        "$",
        "K♠",
        "bet ",
        " not ",
        " in ",
        "tie",
        "player",
        "banker.",
        "winner",
        "shoe",
        "rank",
        "1979-05-27",
    ),
]


def mutated(rng, text):
    for _ in range(rng.choice([1, 1, 2, 5])):
        # The start of a file decides how the rest is read, so it gets most of the changes.
        start = rng.randrange(min(len(text), rng.choice([80, 400, 9999])) + 1)
        end = start + rng.choice([0, 0, 1, 1, 3, 12, 60])
        other = rng.randrange(len(text) + 1)
        new = rng.choice([rng.choice(SCRAPS), rng.choice(SCRAPS), "", text[other : other + 9]])
        text = text[:start] + new + (text[end:] if rng.random() < 0.95 else "")
    return text


def numbers(text, _):
    number = (parse_number, parse_rate, parse_whole)[len(text) % 3](text)
    assert abs(Fraction(number).numerator) > 10**90 or parse_number(str(number)) == number


def shoes(text, path):
    suffix = ".toml" if text.startswith("format") else ".csv"
    odds = exact.odds(
        text
        if len(text) % 3 == 0 and "\n" not in text and '"' not in text
        else path.rename(path.with_suffix(suffix))
    )
    assert sum(odds.counts.values()) == odds.deals == odds.shoe.ways(min(odds.shoe.size, 6))


def conditions(text, _):
    bet = exact.Bet("x", [(text, 1), (f"not ({text})", 1)])
    value = exact.odds(exact.Shoe.from_cards("AS KH 5D 5D 3C 2S"), bet=bet).bets["x"]
    assert value.hit_rate == 1


def games(_, path):
    game = exact.load_game(path)
    assert exact.load_game(tomllib.loads(exact.game_file(game))) == game


def plans(_, path):
    exact.publish(path, path.with_name("out"), check=True)


def logs(text, path):
    exact.render(exact.verify(path), FORMATS[len(text) % len(FORMATS)])


def layout_files(text, _):
    layout = exact.Layout.from_toml(text)
    assert exact.Layout.from_toml(layout.to_toml()) == layout


def layouts_in_use(_, path):
    exact.verify(FAIR[:9], layout=path)


def scans(_, path):
    for shoe in exact.scan(path):
        assert 0 <= sum(shoe.counts.values()) <= shoe.deals


def _log_samples():
    texts = [text for text in (WITH_CARDS | WITHOUT_CARDS).values() if isinstance(text, str)]
    texts += [*SUMMARIES.values(), *(write(FAIR[:120]) for write in FORMS)]
    texts += [layouts.printed(FAIR[:12], random.Random(seed)) for seed in range(30)]
    texts += [
        "Hands: 1,000,000\nBet: Banker\nBet size: $10\nHouse edge: 1.01%\nNet: -5\n",
        as_csv([row | {"result": "Win", "bankroll": 50} for row in ledger()[:30]]),
    ] * 4
    short = ["".join(text.splitlines(True)[:25])[:4000] for text in [*texts, as_csv(ledger())]]
    return [*short, '[{"winner": "B", "player": {"cards": ["K", 9]}, "banker": {"cards": [1, 2]}}]']


_LAYOUT_SAMPLES = [
    'row = "hand"\norder = "newest first"\ncards = "usual"\n[columns]\nwinner = "winner"\ncoup = 7',
    'stake = 5\nbet = "tie"\nskip = ["x{number}"]\n[columns]\npayout = "hand"\nshoe = ["shoe", 1]',
]


def systems(text, path):
    exact.risk("player=1", 5, bankroll=20, system=path)


TARGETS = {
    "systems": (systems, [exact.system_file(name) for name in ("fibonacci", "1-3-2-6")]),
    "cards": (lambda text, _: parse_cards(text), ["K K 5 9h", "♥10,nine of clubs;0"]),
    "numbers": (numbers, ["19 to 20", "9 for 1", "-0.95e1", "5%", "1,000", "19/20"]),
    "shoes": (
        shoes,
        [
            "A=4,K=4,5=9",
            "16,4,4,4,4,4,4,4,4,4",
            "Title\ncard,suit,count\nA,S,4\nK,H,4\ntotal,,8",
            "rank;S;H\nA;1;2\nK;3;4",
            "A,2,3\n4,4,4",
            '{"shoe": {"A": 4, "K": 4}, "remove": ["K"]}',
            '[{"card": "A", "count": 9}]',
            'format = 1\ndecks = 2\nremove = "K"',
        ],
    ),
    "conditions": (conditions, [row.when for bet in exact.bets().values() for row in bet.rows]),
    "games": (games, [HOUSE, exact.game_file("7-up")]),
    "plans": (plans, [SMALL + 'bets = ["tie"]\npays = [9]\nrow = 1\nacross = "decks"\ndigits = 3']),
    "logs": (logs, _log_samples()),
    "layout-files": (layout_files, [EVERY_KIND_OF_KEY]),
    "layouts": (layouts_in_use, _LAYOUT_SAMPLES),
    "scans": (scans, [BY_VALUE + "b,1,2,3,4,5,6,7,8,9,0\n", "A;K;5\n4;4;4\n"]),
}


def attempt(target, seed, folder):
    """Whether the mutated input was accepted."""
    rng, (parse, samples) = random.Random(seed), TARGETS[target]
    text, path = mutated(rng, rng.choice(samples)), Path(folder, "input")
    path.write_bytes(text.encode(rng.choice(["utf-8"] * 9 + ["utf-16"])))
    try:
        with warnings.catch_warnings(action="ignore", category=exact.InputWarning):
            parse(text, path)
    except exact.InputError as error:
        assert re.search(";|like|give", str(error)), f"no remedy in {error}"
        return False
    return True


if __name__ == "__main__":
    name, deadline = sys.argv[1], time.monotonic() + float(sys.argv[2])
    crashes, cases, slowest = set(), 0, 0.0
    with tempfile.TemporaryDirectory() as scratch:
        while (began := time.monotonic()) < deadline:
            try:
                attempt(name, cases := cases + 1, scratch)
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)
                ours = [
                    f"{Path(it.filename).name}:{it.lineno}"
                    for it in place
                    if "exact" in Path(it.filename).parts
                ]
                if (where := tuple(ours[-2:])) not in crashes:
                    crashes.add(where)
                    print(f"seed {cases}: {error!r:.150} at {where}", flush=True)
            slowest = max(slowest, time.monotonic() - began)
    print(f"{name}: {cases} cases, {len(crashes)} crashes, slowest {slowest:.1f} s")
    sys.exit(bool(crashes))
