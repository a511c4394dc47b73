"""Betting systems against a plain recursion, a simulation and reference figures."""

import random
import re
import tomllib

import numpy as np
import pytest

import exact
from exact.long_run.systems import playing
from tests.long_run.twin_systems import CHANCES, NAMED, Bettor

FIGURES = ("ruin", "ahead", "mean", "mean_coups", "mean_wagered")
MARTINGALE = "risk --wager player=10 --system martingale --bankroll 1000 --hands 200"
SMALL = {"wager": "player=1", "hands": 30, "bankroll": 20, "system": "martingale"}


def random_terms(rng):
    terms = {
        "bankroll": rng.randint(6, 14),
        "goal": rng.choice([None, 17]),
        "table_max": rng.choice([None, 3, 5]),
        "when_short": rng.choice(["stop", "all-in"]),
        "side": rng.choice([None, "follow", "against", "PBB"]),
    }
    return rng.choice(["banker", "player"]), terms


def assert_within_their_errors(result, expected):
    for name in (*FIGURES, "goal") if result.goal is not None else FIGURES:
        figure = getattr(result, name)
        assert abs(figure - expected[name]) <= figure.error < 1e-9, name


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", NAMED)
def test_each_named_system(name, seed):
    bet, terms = random_terms(random.Random(f"{name}{seed}"))
    result = exact.risk({bet: 1}, 8, system=name, **terms)
    assert_within_their_errors(result, Bettor(NAMED[name], bet, **terms).figures(8))


@pytest.mark.parametrize("seed", range(15))
def test_a_random_system(seed):
    rng = random.Random(seed)
    size, (bet, terms) = rng.randint(2, 5), random_terms(rng)
    stakes = [rng.randint(1, 6) for _ in range(size)]
    wins, losses = ([rng.randrange(size) for _ in stakes] for _ in "wl")
    keys = {
        "stakes": stakes,
        "on_win": [it + 1 for it in wins],
        "on_loss": [it + 1 for it in losses],
    }
    twin = Bettor((stakes.__getitem__, wins.__getitem__, losses.__getitem__), bet, **terms)
    assert_within_their_errors(exact.risk({bet: 1}, 8, system=keys, **terms), twin.figures(8))


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ("player=10 --system martingale", "0.6334144 0.3665856 -49.5891281 118.3201419"),
        (
            "player=10 --system martingale --when-short all-in",
            "0.4462679 0.4923567 -65.2318090 148.1785271",
        ),
        (
            "player=10 --system dalembert --table-max 200",
            "0.4660951 0.4765509 -110.7470292 155.2331841",
        ),
        ("banker=10 --on-win 1,3,2,6 --side follow", "0.0007887 0.4311607 -45.6348586 199.9868802"),
    ],
)
def test_reference_figures(run, options, figures):
    found = run(f"risk --wager {options} --bankroll 1000 --hands 200 --format json --digits 6").json
    for name, figure in zip(FIGURES, figures.split(), strict=False):
        assert float(found[name]) == pytest.approx(float(figure), abs=6e-7)


def test_the_mean_loss_is_the_edge_times_the_money_wagered(run):
    assert "is wagered, and the house keeps 1.2351% of that" in run(MARTINGALE).out


def test_the_report_states_its_conventions(run):
    out = run(MARTINGALE).out
    assert all(name in out for name in ("Ties:", "Table limit:", "When short:", "independent"))


def test_one_state_is_flat_betting():
    terms = {"hands": 40, "bankroll": 50, "goal": 100, "loss_rebate": "10%"}
    flat, machine = exact.risk("banker=10", **terms), exact.risk("banker=5", on_win=[2], **terms)
    assert machine.quantiles == flat.quantiles
    assert abs(machine.edge_with_rebate - flat.edge_with_rebate) < 1e-9


@pytest.mark.parametrize("short", ["stop", "all-in"])
def test_solving_for_the_end_agrees_with_stepping(monkeypatch, short):
    terms = {"system": "fibonacci", "bankroll": 15, "goal": 25, "when_short": short}
    monkeypatch.setattr(playing, "work_of_solving", lambda chain: 0)
    solved, stepped = exact.risk("player=1", **terms), exact.risk("player=1", 3000, **terms)
    for name in FIGURES:
        assert getattr(solved, name) == pytest.approx(getattr(stepped, name), abs=1e-8)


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


@pytest.mark.parametrize("name", NAMED)
def test_a_printed_system_is_the_built_in_one(run, save, name):
    path, terms = save("mine.toml", run(f"systems {name}").out), SMALL | {"hands": 6}
    assert (
        exact.risk(**terms | {"system": path}).mean == exact.risk(**terms | {"system": name}).mean
    )


@pytest.mark.parametrize(
    "options", ["--hands 200", "--bankroll 1000", "--table-max 500 --hands 1000000000"]
)
def test_too_much_work_is_refused_with_remedies_that_are_within_the_limit(
    refused, monkeypatch, run, options
):
    monkeypatch.setattr(playing, "MAX_WORK", 10**7)
    line = "risk --wager player=10 --system martingale"
    for flag, value in re.findall(r"(--[\w-]+) (\d+)", refused(f"{line} {options}")):
        others = re.sub(rf"{flag} \d+", "", options)
        assert run(f"{line} {others} {flag} {value}").status == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("stakes = [1, 0]", "stakes: '0' is no stake"),
        ("on_win = 'again'", "on_win: 'again' is no move"),
        ("on_loss = [1, 2]", "on_loss: it has 2 rungs"),
        ("on_loss = [1, 2, 4]", "on_loss: .*at most 3"),
        ("continues = 'dubling'", "did you mean 'doubling'"),
        ("side = 'BX'", "side: 'BX'"),
        ("stake = 1", "did you mean 'stakes'"),
        ("format = 2", "format '2'"),
    ],
)
def test_a_bad_system_file_gets_a_message_with_its_key(change, message):
    keys = tomllib.loads(exact.system_file("paroli")) | tomllib.loads(change)
    with pytest.raises(exact.InputError, match=message):
        exact.risk("player=1", system=keys)


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("--system martingal", "did you mean 'martingale'"),
        ("--system paroli --on-win 1,2", "keep one"),
        ("--system paroli --wager tie=1", "give one --wager"),
        ("--system paroli --table-max 5", "give 10 or more"),
        ("--system paroli --when-short all-in", "give --bankroll"),
        ("--on-win 3,1 --bankroll 20", "give 30 or more"),
        ("--table-max 500", "give --system"),
        ("--reported ruin=3%", "give both"),
        ("--trials 9 --reported ruin=3%", "give --bankroll"),
        ("--trials 9 --reported bust=3%", "use ruin, goal"),
    ],
)
def test_refusals(refused, options, remedy):
    assert remedy in refused(f"risk --wager player=10 {options}")
