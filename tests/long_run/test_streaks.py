"""Runs and second coups, against brute force and published figures."""

from collections import Counter
from fractions import Fraction
from itertools import groupby, permutations, product
from math import prod

import pytest

import exact
from exact.long_run import runs
from tests import twin
from tests.long_run.twin_systems import CHANCES


@pytest.mark.parametrize(
    ("of", "ties"),
    [
        ("banker", "skip"),
        ("player", "break"),
        ("either", "skip"),
        ("either", "break"),
        ("tie", None),
    ],
)
def test_runs_against_every_sequence(of, ties):
    wanted, any_run, all_runs = (
        {"banker", "player"} if of == "either" else {of},
        Counter(),
        Counter(),
    )
    for winners in product(CHANCES, repeat=6):
        chance = prod(CHANCES[it] for it in winners)
        counted = [it for it in winners if it != "tie" or ties != "skip"]
        lengths = [len(list(run)) for winner, run in groupby(counted) if winner in wanted]
        for length in range(1, 7):
            any_run[length] += chance * any(it >= length for it in lengths)
            all_runs[length] += chance * sum(it >= length for it in lengths)
    found = exact.streaks(6, of=of, ties=ties, decks=8).runs
    assert found == tuple((it, any_run[it], all_runs[it]) for it in range(1, len(found) + 1))


def test_a_published_run():
    three = exact.streaks(81, ties="break").runs[2]
    assert f"{float(three.at_least_one):.2%}" == "99.46%"


def test_a_published_streak_bet():
    pays = "4=10,5=15,6=25,7=40,8=60,9=150,10=250"
    assert round(exact.streaks(1, ties="break", pays=pays).ev, 6) == Fraction("-0.094006")


def test_a_pay_holds_until_the_next_length():
    win = CHANCES["banker"] / (1 - CHANCES["tie"])
    assert exact.streaks(1, pays={2: 1, 4: 9}).ev == -(1 - win**2) + (win**2 - win**4) + 9 * win**4


def test_a_condition():
    [run] = exact.streaks(1, of="player.pair").runs
    assert run.at_least_one == Fraction(31, 415)


def test_floats_take_over_within_their_error(monkeypatch):
    coups = runs.RunChances([CHANCES["banker"], CHANCES["player"]], CHANCES["tie"])
    counted = coups.mean_count(7, runs.MOST_COUPS_EXACTLY)
    monkeypatch.setattr(runs, "MOST_COUPS_EXACTLY", runs.MOST_COUPS_EXACTLY - 1)
    in_floats = coups.mean_count(7, runs.MOST_COUPS_EXACTLY + 1)
    assert isinstance(counted, Fraction)
    assert abs(in_floats - counted) <= in_floats.error < 1e-9


def test_the_second_coup_against_every_order_of_a_small_shoe():
    few, found = twin.cards("2S 2S 6H"), Counter()
    for places in permutations(range(13), len(few)):
        cards = twin.cards("KS") * 13
        for place, card in zip(places, few, strict=True):
            cards[place] = card
        draw = iter(cards).__next__
        found[twin.winner(*twin.play(draw)), twin.winner(*twin.play(draw))] += 1
    for first, chances in exact.streaks(1, shoe={"K": 10, "2": 2, "6": 1}).after.items():
        orders = sum(found[first, second] for second in CHANCES)
        assert chances == {it: Fraction(found[first, it], orders) for it in CHANCES}


def test_banker_twice_running():
    both = Fraction(3141985750423935169039576, 14939707742464295551658625)
    assert CHANCES["banker"] * exact.streaks(1).after["banker"]["banker"] == both


def test_an_infinite_shoe_has_no_memory():
    result = exact.streaks(1, decks="inf")
    assert result.after["tie"] == result.first


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("--of bankr", "did you mean"),
        ("--of tie --ties skip", "leave it out"),
        ("--ties ignore", "use skip, break"),
        ("--pays 4=10,4=15", "keep one"),
        ("--shoe A=4,K=7", "at least that many"),
        ("--of false", "never comes up"),
    ],
)
def test_refusals(refused, options, remedy):
    assert remedy in refused(f"streaks {options}")


def test_a_streak_bet_has_the_figures_of_any_other(run):
    win = CHANCES["banker"] ** 3
    found = run("streaks --ties break --pays 3=9 --format json").json
    assert Fraction(found["variance"]) == 100 * win * (1 - win)
    assert Fraction(found["hit_rate"]) == win
    assert [Fraction(line["return"]) for line in found["lines"]] == [win - 1, 9 * win]
    out = " ".join(run("streaks --ties break --pays 3=9").out.split())
    assert f"standard deviation is {float(100 * win * (1 - win)) ** 0.5:.4f}" in out
