"""Betting systems against a plain recursion, a simulation and reference figures."""

import random
import re
import tomllib
from math import inf

import pytest

import exact
from exact.long_run import by_system
from tests.long_run.twin_systems import NAMED, Bettor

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
        "stop_loss": rng.choice([None, 3, 5.5, 20]),
        "on_tie": rng.choice(["stay", "restart"]),
    }
    return rng.choice(["banker", "player"]), terms


def assert_within_their_errors(result, expected):
    for name in FIGURES:
        figure = getattr(result, name)
        assert abs(figure - expected[name]) <= figure.error < 1e-9, name
    assert sum(expected[way] for way in result.endings) == 1
    for way, ending in result.endings.items():
        assert abs(ending.chance - expected[way]) <= ending.chance.error < 1e-9, way
        if expected[way]:
            held = expected[way, "money"] / expected[way]
            assert abs(ending.mean_bankroll - held) <= ending.mean_bankroll.error < 1e-4, way
        else:
            assert ending.mean_bankroll is None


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
    wins, losses, ties = ([rng.randrange(size) for _ in stakes] for _ in "wlt")
    del terms["on_tie"]
    sides = None if terms["side"] else "".join(rng.choices("BP", k=rng.randint(1, size)))
    keys = {
        "stakes": stakes,
        "on_win": [it + 1 for it in wins],
        "on_loss": [it + 1 for it in losses],
        "on_tie": [it + 1 for it in ties],
    } | ({"sides": sides} if sides else {})
    system = (stakes.__getitem__, wins.__getitem__, losses.__getitem__)
    twin = Bettor(system, bet, on_tie=ties.__getitem__, sides=sides, **terms)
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
            "player=10 --system martingale --on-tie restart",
            "0.5209250 0.4620003 -46.7723098 135.8684880",
        ),
        ("player=10 --system turns.toml", "0.6136422 0.3863496 -46.1447185 121.2341651"),
        (
            "player=10 --system dalembert --table-max 200",
            "0.4660951 0.4765509 -110.7470292 155.2331841",
        ),
        ("banker=10 --on-win 1,3,2,6 --side follow", "0.0007887 0.4311607 -45.6348586 199.9868802"),
    ],
)
def test_reference_figures(run, save, options, figures):
    save("turns.toml", exact.system_file("martingale") + 'sides = "PB"')
    found = run(f"risk --wager {options} --bankroll 1000 --hands 200 --format json --digits 6").json
    for name, figure in zip(FIGURES, figures.split(), strict=False):
        assert float(found[name]) == pytest.approx(float(figure), abs=6e-7)


def test_a_reference_stop_loss(run):
    terms = "--bankroll 500 --goal 800 --stop-loss 300 --hands 100"
    found = run(f"risk --wager banker=10 --system fibonacci {terms} --format json").json
    figures = [found[name] for name in ("stop_loss", "ruin", "goal", "mean")]
    assert figures == ["0.2692102", "0.0334242", "0.0109250", "-16.8953321"]


def test_a_stop_loss_needs_no_bankroll():
    result = exact.risk("player=1", 9, system="martingale", stop_loss=12)
    expected = Bettor(NAMED["martingale"], "player", 10**6, stop_loss=12).figures(9)
    assert result.ruin is None
    assert result.stop_loss == pytest.approx(expected["stop_loss"])
    assert result.mean == pytest.approx(expected["mean"])


def test_the_report_says_what_the_ruined_are_left_with(run):
    twin = Bettor(NAMED["martingale"], "player", 10).figures(8)
    left = float(100 * twin["ruin", "money"] / twin["ruin"])
    out = run("risk --wager player=100 --system martingale --bankroll 1000 --hands 8").out
    assert out.startswith(f"About {round(100 * twin['ruin'])} bettors in 100 will be ruined")
    assert f"leave with about {left:.0f} of their 1000" in " ".join(out.split())


@pytest.mark.parametrize("work_of_solving", [0, inf])
def test_stakes_of_mixed_edges_are_played_to_the_end(monkeypatch, work_of_solving):
    monkeypatch.setattr(by_system, "work_of_solving", lambda chain: work_of_solving)
    terms = {"bankroll": 4, "goal": 7, "side": "follow"}
    twin = Bettor(NAMED["martingale"], "banker", pays={"banker": 1, "player": 1}, **terms)
    expected = twin.figures(70)
    result = exact.risk("banker=1", system="martingale", commission=0, **terms)
    for name in (*FIGURES, "goal"):
        assert getattr(result, name) == pytest.approx(expected[name], abs=1e-8)
        assert getattr(result, name).error < 1e-9


def test_play_that_might_never_end_is_refused_for_that_reason(run, refused):
    line = "risk --wager banker=10 --side follow --commission 0 --bankroll 100"
    message = refused(line)
    assert "might never end" in message
    assert run(line, *re.search(r"--goal \d+", message)[0].split()).status == 0


def test_a_shoe_of_ties_alone_needs_a_last_hand(run, refused):
    line = "risk --wager banker=10 --system paroli --bankroll 50 --goal 80 --shoe 0=20"
    assert refused(line).strip().endswith("give it an end with --hands")
    assert run(f"{line} --hands 5 --format json").json["level"] == "1.0000000"


def test_the_mean_loss_is_the_edge_times_the_money_wagered(run):
    assert "is wagered, and the house keeps 1.2351% of that" in run(MARTINGALE).out


def test_a_bettor_with_the_edge_is_said_to_win(run):
    out = run("risk --wager banker=10 --system paroli --commission 0 --hands 9").out
    assert "is wagered, and the bettor wins 1.2351% of that" in out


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
    monkeypatch.setattr(by_system, "work_of_solving", lambda chain: 0)
    solved, stepped = exact.risk("player=1", **terms), exact.risk("player=1", 3000, **terms)
    for name in FIGURES:
        assert getattr(solved, name) == pytest.approx(getattr(stepped, name), abs=1e-8)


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
    monkeypatch.setattr(by_system, "MAX_WORK", 10**7)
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
        ("sides = 'PX'", "sides: 'PX'"),
        ("sides = 'PBPB'", "sides: it has 4 letters"),
        ("sides = 'PB'\nside = 'follow'", "take one key out"),
        ("on_tie = 'lose'", "on_tie: 'lose' is no move"),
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
        ("--on-tie restart", "give --system"),
        ("--system paroli --on-tie lose", "use stay, restart"),
        ("--system Labouchère", "Labouchère is not offered, because"),
        ("--stop-loss -300", "above 0"),
        ("--reported ruin=3%", "give both"),
        ("--trials 9 --reported ruin=3%", "give --bankroll"),
        ("--trials 9 --reported bust=3%", "use ruin, goal"),
    ],
)
def test_refusals(refused, options, remedy):
    assert remedy in refused(f"risk --wager player=10 {options}")


def test_on_tie_is_refused_where_no_tie_pushes(refused):
    assert "no effect" in refused("risk --wager tie=1 --system paroli --on-tie restart")
