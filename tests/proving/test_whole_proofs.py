"""Proofs on all 4,826,809 stacks: their exact odds against the twin, and the manual's adapters."""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import perm, prod
from pathlib import Path

import numpy as np
import pytest

import exact
from exact.proving import sources
from tests import simulator, twin
from tests.proving.simulators import ACE_IS_ZERO, FAULTS, RIGHT, Simulator

pytestmark = pytest.mark.slow
EXACT = shlex.join([sys.executable, "-m", "exact"])
DOCS = Path(__file__).parents[2] / "docs"
ONE_OF_EACH_VALUE = [twin.Card(rank, "S") for rank in range(1, 11)]


def hands_of(playing, taken=()):
    """Each way that a hand can go, by value: the cards that it takes, and both hands."""
    try:
        yield taken, playing.hands(iter(taken))
    except StopIteration:
        for card in ONE_OF_EACH_VALUE:
            yield from hands_of(playing, (*taken, card))


def chance_of(taken, decks):
    counts = Counter(card.rank for card in taken).items()
    if decks == "inf":
        return prod(Fraction(4 if rank == 10 else 1, 13) ** count for rank, count in counts)
    ways = prod(perm(decks * (16 if rank == 10 else 4), count) for rank, count in counts)
    return Fraction(ways, perm(52 * decks, len(taken)))


def answered(playing, decks, line_of):
    """A line for every stack, and the exact chance of each different line."""
    lines, by_cards = np.empty((10,) * 6, object), Counter()
    for taken, hands in hands_of(playing):
        lines[tuple(card.rank - 1 for card in taken)] = line = line_of(*hands)
        by_cards[line, tuple(sorted(taken))] += 1
    chances = Counter()
    for (line, taken), orders in by_cards.items():
        chances[line] += orders * chance_of(taken, decks)
    value_of_rank = [*range(10), 9, 9, 9]
    return lines[np.ix_(*[value_of_rank] * 6)].ravel(), chances


def winner_by(playing):
    return lambda *hands: playing.winner(*map(playing.total, hands))


@pytest.mark.parametrize(
    ("words", "decks", "published_edge"),
    [
        ("Banker 3 draws against an 8", 8, "1.059"),
        ("Banker reads Player's total", 8, "1.581"),
        ("aces count as 0, not 1", 1, None),
        ("difference of totals", "inf", None),
    ],
)
def test_the_odds_of_a_faulty_game_are_exact(words, decks, published_edge, save, run):
    lines, chances = answered(FAULTS[words], decks, winner_by(FAULTS[words]))
    result = run(f"prove --decks {decks} --format json", save("answers", "\n".join(lines)))
    found, edge = result.json, chances["player"] - chances["banker"] * Fraction(19, 20)
    assert (result.status, found["verdict"], found["stacks"]) == (3, "inconsistent", 13**6)
    assert words in found["cause"]
    assert {name: Fraction(it["probability"]) for name, it in found["outcomes"].items()} == chances
    assert Fraction(found["bets"]["banker"]["house_edge"]) == edge
    assert published_edge is None or round(100 * edge, 3) == Fraction(published_edge)


def test_a_failure_says_what_the_fault_costs(save):
    faulty = FAULTS["Banker 3 draws against an 8"]
    lines, right = (answered(it, 8, winner_by(it))[0] for it in (faulty, RIGHT))
    proof = exact.prove(save("answers", "\n".join(lines)))
    assert proof.wrong_stacks == (lines != right).sum()
    assert proof.simplest.line == (lines != right).argmax() + 1
    text = " ".join(exact.render(proof).split())
    assert "Banker's edge is 1.0594%, and should be 1.0579%." in text
    counts = twin.value_counts([128, *[32] * 9])
    assert list(proof.right_outcomes.values()) == [Fraction(it, sum(counts)) for it in counts]


def ez_banker(playing, player, banker):
    winner = winner_by(playing)(player, banker)
    is_dragon = winner == "banker" and len(banker) == 3 and playing.total(banker) == 7
    return 0 if winner == "tie" or is_dragon else 1 if winner == "banker" else -1


def test_a_bet_that_needs_the_cards_gets_its_edge_from_payouts_or_the_drawing_rules(save):
    def edges(playing):
        lines, chances = answered(
            playing, 6, lambda *hands: f"{winner_by(playing)(*hands)},{ez_banker(playing, *hands)}"
        )
        paid = "winner,payout_banker\n" + "\n".join(lines)
        proofs = (
            exact.prove(save("answers", text), "ez", decks=6)
            for text in (paid, re.sub(",.*", "", paid))
        )
        edge = -sum(int(line.partition(",")[2]) * chance for line, chance in chances.items())
        return edge, *(proof.bets["banker"].house_edge for proof in proofs)

    edge, from_payouts, from_winners = edges(Simulator(simulator.Flipped(6, [5])))
    assert edge == from_payouts == from_winners
    edge, from_payouts, from_winners = edges(ACE_IS_ZERO)
    assert (from_payouts, from_winners) == (edge, None)


def test_totals_settle_the_bets_of_a_game_with_a_printed_card(save):
    playing = replace(ACE_IS_ZERO, printed="7S")
    lines, chances = answered(playing, 6, lambda *hands: "{},{}".format(*map(playing.total, hands)))
    proof = exact.prove(save("answers", "player_total,banker_total\n" + "\n".join(lines)), "7-up")
    # 7 Up pays 9 to 1 for a tie on 7, and 7 to 1 for any other.
    returned = sum(chances[f"{total},{total}"] * (10 if total == 7 else 8) for total in range(10))
    assert proof.bets["tie"].house_edge == 1 - returned


def test_a_card_that_is_shown_but_not_drawn_is_not_called_left_over(monkeypatch):
    """Stacks in a row share their fifth card. The first 26,000 are enough to show that."""
    size = 26_000
    monkeypatch.setattr(sources, "STACKS", size)

    def showing_the_fifth(stack):
        answer = RIGHT.answer(stack)
        return [*answer["player_cards"][:2], stack[4]], answer["banker_cards"]

    def leaving_the_last(stack, kept=[]):  # noqa: B006
        answer = RIGHT.answer(stack)
        kept[:] = answer["player_cards"][2:] or kept
        return answer["player_cards"][:2] + kept, answer["banker_cards"]

    assert "left over" not in exact.prove(showing_the_fifth).cause
    assert "left over" in exact.prove(leaving_the_last).cause


def test_the_docstrings_examples_run():
    for public in (exact.prove, exact.Proof):
        text = public.__doc__.replace("# doctest: +SKIP", "")
        test = doctest.DocTestParser().get_doctest(text, {"exact": exact}, "prove", None, 0)
        assert not doctest.DocTestRunner().run(test).failed


def test_the_guides_simulator_gets_the_report_that_it_shows(save):
    page = (DOCS / "checking-a-simulator.md").read_text(encoding="utf-8")
    program = save("simulator.py", re.search(r"(?s)```python\n(.*?)```", page)[1])
    line = f"{EXACT} deal --every-stack | {shlex.join([sys.executable, str(program)])}"
    done = subprocess.run(f"{line} | {EXACT} prove -", shell=True, capture_output=True, text=True)
    shown = re.search(r"(?s)```text\n(.*?)```", page)[1]
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, done.stdout, flags), done.stdout
    assert done.returncode == 3


def test_a_closed_pipe_ends_quietly():
    line = f"({EXACT} deal --every-stack; echo $? >&2) | head -n 2"
    done = subprocess.run(line, shell=True, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("AS AH AD AC AS AH\nAS AH AD AC AS 2H\n", "0\n")


# Each stands in for a user's simulator, and looks its winners up in a table that the twin made.
SIMULATORS = {
    "adapter.py": (
        "simulator.py",
        """VALUES = {r + s: "123456789"[at:at + 1] or "0" for at, r in enumerate("A23456789TJQK") for s in "SHDC"}
WINNERS = open("winners").read()
def play(cards): return WINNERS[int("".join(map(VALUES.get, cards)))]""",  # noqa: E501
        shlex.join([sys.executable, "adapter.py"]),
    ),
    "adapter.mjs": (
        "simulator.mjs",
        """import { readFileSync } from "node:fs";
const winners = readFileSync("winners", "utf8"), value = (card) => "A23456789".indexOf(card[0]) + 1;
export const play = (cards) => winners[cards.reduce((at, card) => 10 * at + value(card), 0)];""",
        "node adapter.mjs",
    ),
    "adapter.c": (
        "simulator.c",
        """#include <stdio.h>
#include <string.h>
const char *play(char cards[6][3]) {
    static char winners[1000001], winner[2], ranks[] = "A23456789";
    if (!*winners && !fgets(winners, sizeof winners, fopen("winners", "r"))) return "";
    int at = 0;
    for (int place = 0; place < 6; place++) {
        char *found = strchr(ranks, *cards[place]);
        at = 10 * at + (found ? found - ranks + 1 : 0);
    }
    *winner = winners[at];
    return winner;
}""",
        "cc -O1 adapter.c simulator.c -o simulator && ./simulator",
    ),
}


@pytest.fixture(scope="module")
def twins_winners():
    """A letter for each six values, in the order of the number that they spell."""
    by_value = [ONE_OF_EACH_VALUE[-1], *ONE_OF_EACH_VALUE[:-1]]
    letters = np.empty((10,) * 6, "U1")
    for taken, hands in hands_of(RIGHT):
        letters[tuple(map(by_value.index, taken))] = twin.winner(*hands)[0]
    return "".join(letters.ravel())


@pytest.mark.parametrize("adapter", SIMULATORS)
def test_the_manuals_adapters_prove_a_right_simulator(adapter, twins_winners, save):
    name, source, command = SIMULATORS[adapter]
    if not shutil.which(shlex.split(command)[0]):
        pytest.skip(f"{command} is not installed")
    page = (DOCS / "proving.md").read_text(encoding="utf-8")
    save(adapter, re.search(rf"(?s)\n((?:#|//) {adapter}\n.*?)```", page)[1])
    save(name, source)
    line = f"{EXACT} deal --every-stack | ({command}) | {EXACT} prove - --format json"
    folder = save("winners", twins_winners).parent
    found = json.loads(subprocess.check_output(line, shell=True, cwd=folder))
    assert (found["verdict"], found["stacks"], found["wrong_stacks"]) == ("consistent", 13**6, 0)
    assert found["outcomes"]["banker"]["probability"] == str(
        Fraction(2292252566437888, 4998398275503360)
    )
