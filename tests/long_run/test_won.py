"""The chance of a win, against plain convolutions, the binomial and reference figures."""

import random
import re
import shlex
from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import floor

import numpy as np
import pytest
from scipy import stats

import exact
from exact.long_run import fourier, tails
from exact.long_run.steps import Sum
from tests import twin
from tests.long_run.test_risk import DEALS, TIE, check_spread, is_within, random_coup

MIX = "--played banker=100x300 --played player=200x100"


def convolved(parts):
    final = {Fraction(0): Fraction(1)}
    for coup, hands in parts:
        for _ in range(hands):
            before, final = final, Counter()
            for net, chance in before.items():
                for step, its_chance in coup.items():
                    final[net + step] += chance * its_chance
    return dict(sorted(final.items()))


def random_parts(seed):
    rng = random.Random(seed)
    return [(random_coup(10 * seed + at), rng.randint(1, 9)) for at in range(1 + seed % 3)]


@pytest.mark.parametrize(
    ("options", "z", "chance", "normal"),
    [
        (f"{MIX} --won 8000", "3.4399", "2.8431e-04", "2.9e-04"),
        (f"{MIX} --won 20000", "8.2596", "1.6353e-17", "7.3e-17"),
        ("--played tie=100x80 --won 10000", "4.7199", "4.5954e-05", "1.2e-06"),
        ("--wager tie=100 --hands 80 --won 10000", "4.7199", "4.5954e-05", "1.2e-06"),
    ],
)
def test_reference_figures(run, options, z, chance, normal):
    won = run(f"risk {options} --format json").json["won"]
    assert f"{float(won['z']):.4f}" == z
    assert f"{float(won['chance']):.4e}" == chance
    assert f"{float(won['normal_chance']):.1e}" == normal


@pytest.mark.parametrize("seed", range(3))
def test_against_every_deal_of_a_small_shoe(seed):
    rng = random.Random(seed)
    cards = twin.cards(" ".join(f"{rank}S" for rank in rng.sample("A23456789K", 6)))
    winners = Counter(twin.winner(*twin.play(iter(it).__next__)) for it in permutations(cards))
    pays = {"banker": (Fraction(19, 20), -1, 0), "player": (-1, 1, 0), "tie": (-1, -1, 8)}
    stints, parts = [(bet, rng.randint(1, 30), rng.randint(1, 4)) for bet in pays], []
    for bet, stake, hands in stints:
        coup = Counter()
        for winner, net in zip(pays, pays[bet], strict=True):
            coup[stake * net] += Fraction(winners[winner], winners.total())
        parts.append((coup, hands))
    final = convolved(parts)
    amount = rng.choice(list(final))
    result = exact.risk(
        played=[f"{bet}={stake}x{hands}" for bet, stake, hands in stints],
        won=amount,
        shoe=exact.Shoe.from_cards(map(twin.name, cards)),
    )
    mean = sum(net * chance for net, chance in final.items())
    assert result.won.chance == sum(it for net, it in final.items() if net >= amount)
    assert result.won.chance_or_worse == sum(it for net, it in final.items() if net <= amount)
    assert result.won.variance == sum((net - mean) ** 2 * it for net, it in final.items())
    assert result.mean == result.won.mean == mean
    assert result.ahead == sum(it for net, it in final.items() if net > 0)


@pytest.mark.parametrize("seed", range(9))
def test_floats_keep_their_figures_to_both_ends(seed):
    parts = random_parts(seed)
    total, final = Sum.of(parts), convolved(parts)
    check_spread(fourier.sum_in_floats(total), final, total.unit)
    for way, its_sum in ((1, total), (-1, total.negated())):
        nets = sorted(way * net for net in final)
        for net in {*nets[:2], *nets[:: 1 + len(nets) // 5], nets[0] + total.unit}:
            truth = sum(chance for other, chance in final.items() if way * other <= net)
            found = tails.tail_in_floats(its_sum, floor(net / total.unit))
            assert is_within(found, truth)
            assert found.error < 1e-5 * truth


@pytest.mark.parametrize("ties", [0, 100, 180, 300, 520, 800])
def test_a_tie_bettor_far_out_in_either_tail(monkeypatch, ties):
    monkeypatch.setattr(tails, "_EXACT_WORK", 0)
    won = exact.risk(played={"tie": (1, 2000)}, won=9 * ties - 2000).won
    chance = TIE / DEALS
    assert won.chance == pytest.approx(stats.binom.sf(ties - 1, 2000, chance), rel=1e-7, abs=0)
    assert won.chance_or_worse == pytest.approx(
        stats.binom.cdf(ties, 2000, chance), rel=1e-7, abs=0
    )


def test_two_long_stints_against_two_binomials():
    hands, chance, units = 10**6, TIE / DEALS, 291_000  # a tie nets 9 stakes more than a loss does
    at_two = np.arange(90_000, 102_000)
    at_one_suffice = stats.binom.sf(units - 2 * at_two - 1, hands, chance)
    won = exact.risk(played=["tie=1x1e6", "tie=2x1e6"], won=9 * units - 3 * hands).won
    expected = stats.binom.pmf(at_two, hands, chance) @ at_one_suffice
    assert won.chance == pytest.approx(expected, rel=1e-6, abs=0)
    assert won.chance < 1e-16


def test_a_billion_hands():
    ties = 95_156_000 + 90_000
    won = exact.risk(played="tie=1x1e9", won=9 * ties - 10**9).won
    assert won.chance == pytest.approx(
        stats.binom.sf(ties - 1, 10**9, TIE / DEALS), rel=1e-5, abs=0
    )
    assert won.chance < 1e-17


def test_a_chance_too_small_for_a_float_is_shown_from_its_fraction(run):
    found = run("risk --played tie=1x400 --won 3191 --format json").json["won"]
    truth = Fraction(TIE**400 + 400 * TIE**399 * (DEALS - TIE), DEALS**400)
    assert abs(Fraction(found["chance"]) / truth - 1) < 1e-6


@pytest.mark.parametrize(
    ("won", "opening"),
    [
        ("10000", "Winning 10000 or more in 80 hands comes by luck about 1 time in 21,800."),
        ("64001", "Winning 64001 or more in 80 hands is impossible."),
        ("-8000", "Losing 8000 or more in 80 hands comes by luck about 1 time in 2,980."),
        ("-100", "Losing 100, or doing better, in 80 hands comes by luck about"),
    ],
)
def test_the_report_opens_with_the_answer(run, won, opening):
    out = run(f"risk --played tie=100x80 --won {won}").out
    assert out.startswith(opening)
    assert "fixed beforehand" in out


@pytest.mark.parametrize("format", ["csv", "markdown", "latex", "html"])
def test_every_format_has_the_chance(run, format):
    assert "1.6353e-17" in run(f"risk {MIX} --won 20000 --format {format}").out


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--played banker=100", "banker=100x300"),
        ("--played banker=100x0", "the hands on banker"),
        ("--played banker=100x3 --hands 3", "leave out --hands"),
        ("--played banker=100x3 --wager tie=1", "leave out --wager"),
        ("--played banker=1x1e9 --played tie=1x1", "the hands in all"),
        (f"{MIX} --bankroll 1000", "in what order"),
        ("--wager banker=1 --system paroli --won 5", "fixed beforehand"),
        ("--wager banker=1 --won lots", "--won"),
    ],
)
def test_refusals(refused, options, says):
    assert says in refused(f"risk {options}")


@pytest.mark.slow
def test_stakes_with_no_small_unit_get_a_remedy_that_works(run, refused):
    message = refused("risk --played banker=100.0001x300 --played tie=3.33333x200 --won 5000")
    stakes = re.search("such as (.*)", message)[1]
    assert run("risk --won 5000", *shlex.split(stakes)).status == 0
