"""Judging a simulator's figures: fair ones pass, and wrong ones get their cause."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import exact
from exact.long_run import limited_play
from exact.long_run.barriers import Barriers
from exact.long_run.steps import Steps
from tests.long_run.test_systems import MARTINGALE, SMALL
from tests.long_run.twin_systems import CHANCES


def test_a_published_study_settled_ties_as_losses():
    terms = {"system": "1-3-2-6", "bankroll": 1000, "decks": 6}
    result = exact.risk("player=10", trials=10**6, reported="mean-coups=490.8", **terms)
    assert round(result.mean_coups, 2) == 4040.21
    assert result.cause.startswith("Ties are settled as losses")


def martingales(rng, runs, hands, bankroll, on_a_tie=0):
    """On Player: each run's money, whether it was ruined, and its coups."""
    money, stake, coups = np.full(runs, bankroll), np.ones(runs, int), np.zeros(runs)
    for _ in range(hands):
        plays = money >= stake
        won = rng.choice([-1, 1, on_a_tie], runs, p=list(map(float, CHANCES.values()))) * plays
        money, coups = money + won * stake, coups + plays
        stake = np.select([won > 0, won < 0], [1, 2 * stake], stake)
    return money, money < stake, coups


def reported(money, is_ruined, coups, bankroll):
    return {
        "ruin": f"{is_ruined.mean():.2%}",
        "ahead": f"{(money > bankroll).mean():.3f}",
        "mean": f"{money.mean() - bankroll:.2f}",
        "mean-coups": f"{coups.mean():.1f}",
    }


def test_a_long_session_against_a_simulation():
    figures = reported(*martingales(np.random.default_rng(1), 5000, 1000, 500), 500)
    result = exact.risk(
        "player=1", 1000, bankroll=500, system="martingale", trials=5000, reported=figures
    )
    assert result.verdict == "consistent"


@pytest.mark.slow
def test_fair_simulations_pass():
    runs = martingales(np.random.default_rng(2), 100 * 300, 30, 20)
    samples = zip(*(np.split(each, 100) for each in runs), strict=True)
    verdicts = [
        exact.risk(**SMALL, trials=300, reported=reported(*it, 20)).verdict for it in samples
    ]
    assert verdicts.count("consistent") >= 99


def test_a_simulation_that_loses_ties_is_caught():
    figures = reported(*martingales(np.random.default_rng(3), 5000, 30, 20, on_a_tie=-1), 20)
    assert exact.risk(**SMALL, trials=5000, reported=figures).cause.startswith("Ties are settled")


@pytest.mark.parametrize(
    ("asked", "played", "cause"),
    [
        ({}, {"commission": 0}, "No commission"),
        ({}, {"when_short": "all-in"}, "goes all in when short. That is another convention"),
        ({}, {"on_tie": "restart"}, "another convention, and no bug: give --on-tie restart"),
        ({"on_tie": "restart"}, {}, "give --on-tie stay"),
        ({"table_max": 4}, {}, "no table limit. That is another convention"),
    ],
)
def test_the_cause_that_fits_is_named(asked, played, cause):
    terms = SMALL | {"wager": "banker=1"}
    other = exact.risk(**terms, **played)
    figures = {"ruin": f"{other.ruin:.4f}", "mean": f"{other.mean:.3f}"}
    assert cause in exact.risk(**terms, **asked, trials=10**6, reported=figures).cause


def test_ties_that_are_not_counted():
    mean = 1000 * (CHANCES["player"] - CHANCES["banker"]) / (1 - CHANCES["tie"])
    result = exact.risk("player=1", 1000, trials=10**6, reported={"mean": f"{float(mean):.2f}"})
    assert result.cause.startswith("Ties are not counted as hands")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("--trials 100000000 --reported ruin=63%", 0),
        ("--trials 100000000 --reported ruin=63.0%", 3),
        ("--trials 1 --reported ruin=100%", 4),
    ],
)
def test_exit_statuses_allow_for_rounding(run, options, status):
    assert run(f"{MARTINGALE} {options}").status == status


def lengths_of_flat_play(start, goal, hands):
    """On Player, the chance that play lasts for each number of hands, from 1."""
    playing, lengths = np.eye(goal + 1)[start], []
    for _ in range(hands):
        down, up, stay = (float(chance) * playing for chance in CHANCES.values())
        playing = np.roll(down, -1) + np.roll(up, 1) + stay
        lengths.append(playing[0] + playing[goal])
        playing[[0, goal]] = 0
    lengths[-1] += playing.sum()
    return np.array(lengths)


def test_few_trials_of_a_skewed_length_are_inconclusive(run):
    line = "risk --wager player=10 --bankroll 10 --goal 300 --trials 5 --reported mean-coups="
    assert run(f"{line}1.00").status == 4
    assert run(f"{line}2000").status == 3


@pytest.mark.parametrize("trials", [1, 2, 5, 40])
@pytest.mark.parametrize(("start", "goal"), [(1, 12), (6, 12)])
@pytest.mark.parametrize(
    "terms", [{}, {"hands": 50}, {"on_win": [2]}, {"on_win": [2], "hands": 50}]
)
def test_a_fair_mean_length_leaves_its_range_at_most_once_in_100(trials, start, goal, terms):
    one = np.append(0, lengths_of_flat_play(start, goal, terms.get("hands", 1000)))
    size = trials * len(one)
    of_the_sum, means = (
        np.fft.irfft(np.fft.rfft(one, size) ** trials, size),
        np.arange(size) / trials,
    )
    stake = 1 if "on_win" in terms else 2
    result = exact.risk(
        {"player": stake},
        bankroll=2 * start,
        goal=2 * goal,
        trials=trials,
        reported="mean-coups=9",
        **terms,
    )
    [checked] = result.judgement.checked
    outside = (means < checked.low - 1e-9) | (means > checked.high + 1e-9)
    assert of_the_sum[outside].sum() <= 0.01
    assert trials < 40 or of_the_sum[outside].sum() > 1e-6  # or the range is needlessly wide


@pytest.mark.parametrize("play", [limited_play.play, limited_play.play_in_floats])
def test_flat_play_knows_when_each_bettor_stops(monkeypatch, play):
    monkeypatch.setattr(limited_play, "_ONE_BY_ONE", 3)  # so that a short run has leaps in it
    steps = Steps.of(dict(zip(map(Fraction, (-1, 1, 0)), CHANCES.values(), strict=True)))
    found = Counter(play(steps, Barriers(-7, 5), 40).lengths)
    assert [found[it] for it in range(1, 41)] == pytest.approx(lengths_of_flat_play(8, 14, 40))


@pytest.mark.slow
def test_a_long_flat_session_is_judged_with_its_cause():
    terms = {"wager": "banker=10", "bankroll": 1000, "hands": 10_000}
    figures = {"ruin": f"{exact.risk(**terms, commission=0).ruin:.4f}"}
    assert exact.risk(**terms, trials=10**4, reported=figures).cause.startswith("No commission")


def test_the_published_study_of_flat_stakes():
    terms = {"wager": "player=10", "bankroll": 1000, "decks": 6, "trials": 10**6}
    assert exact.risk(**terms, reported="mean-coups=930.8").cause.startswith("Ties are settled")
    assert exact.risk(**terms, reported="mean-coups=8090").verdict == "consistent"


def test_a_stop_loss_can_be_reported():
    chance = float(CHANCES["banker"])
    terms = {"wager": "player=10", "stop_loss": 10, "hands": 1, "trials": 10**5}
    assert exact.risk(**terms, reported={"stop-loss": f"{chance:.3f}"}).verdict == "consistent"
    assert exact.risk(**terms, reported={"stop-loss": "0.470"}).verdict == "inconsistent"


def test_play_with_no_mean_has_none_to_judge(refused):
    line = "risk --wager banker=1 --commission 0 --bankroll 5 --trials 9 --reported mean=3"
    assert "--hands or --goal" in refused(line)
