"""Many coups, against published figures, plain convolutions and the classical formulas."""

import pickle
import random
import re
import shlex
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from math import comb, exp

import pytest
from scipy import stats
from scipy.optimize import brentq

import exact
from exact.long_run import endless, fourier, limited_play
from exact.long_run.barriers import Barriers
from exact.long_run.steps import Steps, Sum
from tests import twin
from tests.engine.test_felts import DICE, MULTIPLIERS, coups_of, game_of, lopsided, random_wager
from tests.twin_felts import joint

# Ordered deals from eight decks, as published.
BANKER, PLAYER, TIE = 2292252566437888, 2230518282592256, 475627426473216
DEALS = BANKER + PLAYER + TIE
THREE = "--wager banker=100 --wager tie=10 --wager dragon-7=5"


def played(coup, hands, goes_on=lambda net: True):
    """The chance of each final result, and the mean number of coups."""
    playing, stopped, coups = {0: Fraction(1)}, Counter(), 0
    for _ in range(hands):
        coups += sum(playing.values())
        moved = Counter()
        for before, chance in playing.items():
            for net, its_chance in coup.items():
                (moved if goes_on(before + net) else stopped)[before + net] += chance * its_chance
        playing = moved
    return dict(sorted((stopped + Counter(playing)).items())), coups


def chance_of(final, holds):
    return sum(chance for net, chance in final.items() if holds(net))


def quantile(final, level):
    below = 0
    for net, chance in final.items():
        if (below := below + chance) >= level:
            return net
    raise AssertionError


def random_coup(seed):
    rng = random.Random(seed)
    nets = {-rng.randint(1, 9), rng.randint(1, 12), *rng.sample(range(-9, 30), rng.randint(0, 3))}
    weights = {Fraction(net, 4): rng.choice([1, 7, 40, 300]) for net in nets}
    return {net: Fraction(weight, sum(weights.values())) for net, weight in weights.items()}


def is_within(found, truth):
    return abs(Fraction(found) - truth) <= getattr(found, "error", 0)


@pytest.mark.parametrize(
    ("options", "key", "published"),
    [
        ("--wager banker=1 --hands 80", "ahead", "0.4751668"),
        ("--wager player=25 --hands 80", "ahead", "0.4305605"),
        ("--wager banco=100 --hands 100", "ahead", "0.4473619"),
        ("--wager player=1 --hands 100", "ahead", "0.4276062"),
        ("--wager player=1 --bankroll 10 --goal 20", "goal", "0.4321683"),
        ("--wager player=5 --bankroll 250 --goal 500", "goal", "0.2034206"),
        (f"{THREE} --digits 6", "mean", "-2.874435"),
    ],
)
def test_reference_figures(run, options, key, published):
    found = run(f"risk {options} --format json").json
    assert found[key] == published
    assert found["error_bound"] == "0"


def test_the_variance_of_three_wagers(run):
    variance = Fraction(run(f"risk {THREE} --format json").json["coup"]["variance"])
    assert round(variance, 3) == Fraction("11049.718")


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 6, 9, 11, 12])
def test_joint_results_against_the_twin(seed):
    rng = random.Random(seed)
    wagers = [random_wager(rng, kind) for kind in (seed % 7, rng.randrange(7), rng.randrange(7))]
    cards, stakes = lopsided(seed, 6 if seed in (1, 2) else 5), [100, 7, Fraction(5, 2)]
    chances = joint(coups_of(cards), wagers, DICE, MULTIPLIERS)
    shoe, game = exact.Shoe.from_cards(map(twin.name, cards)), game_of(wagers)
    money = [
        ([stake * (net or 0) for stake, net in zip(stakes, nets, strict=True)], chance)
        for nets, chance in chances.items()
    ]
    expected = Counter()
    for nets, chance in money:
        expected[sum(nets)] += chance
    coup = exact.risk(dict(zip(game.bets, stakes, strict=True)), shoe=shoe, game=game).coup
    assert coup.distribution == dict(expected)
    first, last = (sum(nets[at] * chance for nets, chance in money) for at in (0, 2))
    covariance = sum((nets[0] - first) * (nets[2] - last) * chance for nets, chance in money)
    assert coup.covariances["b0", "b2"] == covariance


def test_pair_and_suit_bets_share_their_cards():
    coup = exact.risk({"player-pair": 1, "perfect-pair": 1}).coup
    assert coup.distribution[-2] > Fraction(384, 415) * (1 - Fraction(14, 415))
    assert coup.correlations["player-pair", "perfect-pair"] > 0.2


COUP = {
    Fraction(95 - 7): Fraction(BANKER, DEALS),
    Fraction(-107): Fraction(PLAYER, DEALS),
    Fraction(56): Fraction(TIE, DEALS),
}


@pytest.mark.parametrize(
    ("hands", "bankroll", "goal"),
    [(1, None, None), (23, None, None), (19, 400, None), (21, 321, 600)],
)
def test_against_a_plain_convolution(hands, bankroll, goal):
    def goes_on(net):
        return not bankroll or 107 <= bankroll + net < (goal or 10**9)

    final, coups = played(COUP, hands, goes_on)
    found = exact.risk(
        "banker=100,tie=7", hands, bankroll=bankroll, goal=goal, loss_rebate="20%", confidence="80%"
    )
    assert found.ahead == chance_of(final, lambda net: net > 0)
    assert found.behind == chance_of(final, lambda net: net < 0)
    assert found.quantiles == {level: quantile(final, level) for level in found.quantiles}
    assert found.band == (quantile(final, Fraction(1, 10)), quantile(final, Fraction(9, 10)))
    assert found.mean == sum(n * p for n, p in final.items())
    assert found.mean_coups == coups
    rebated = sum((net * Fraction(4, 5) if net < 0 else net) * p for net, p in final.items())
    assert found.mean_with_rebate == rebated
    assert found.edge_with_rebate == -rebated / (107 * coups)
    assert found.ruin == (bankroll and chance_of(final, lambda net: bankroll + net < 107))
    assert found.goal == (goal and chance_of(final, lambda net: bankroll + net >= goal))
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("in_floats", [False, True])
@pytest.mark.parametrize("stop_loss", [107, 250, 330, 1000])
def test_each_way_of_ending_against_a_plain_convolution(monkeypatch, stop_loss, in_floats):
    def way(net):
        if net <= -stop_loss:
            return "stop_loss"
        return "ruin" if 400 + net < 107 else "goal" if 400 + net >= 600 else "played_on"

    if in_floats:
        monkeypatch.setattr(limited_play, "_EXACT_WORK", 0)
    final, _ = played(COUP, 12, lambda net: way(net) == "played_on")
    found = exact.risk("banker=100,tie=7", 12, bankroll=400, goal=600, stop_loss=stop_loss)
    assert list(found.endings) == ["ruin", "stop_loss", "goal", "played_on"]
    for name, ending in found.endings.items():
        own = {net: chance for net, chance in final.items() if way(net) == name}
        assert is_within(ending.chance, sum(own.values()))
        if own:
            mean = sum(net * chance for net, chance in own.items()) / sum(own.values())
            assert is_within(ending.mean_bankroll, 400 + mean)
            assert getattr(ending.mean_bankroll, "error", 0) < 1e-6
        else:
            assert ending.mean_bankroll is None


def test_a_stop_loss_to_the_end():
    losing = exact.risk({"player": 1}, stop_loss=30)
    assert (losing.stop_loss, losing.ruin, losing.mean) == (1, None, -30)
    winning = exact.risk({"banker": 1}, stop_loss=30, bankroll=50, commission=0)
    assert is_within(winning.stop_loss, Fraction(PLAYER, BANKER) ** 30)
    assert (winning.ruin, winning.endings["stop_loss"].mean_bankroll) == (0, 20)
    either = exact.risk({"banker": 100}, bankroll=300, stop_loss=250)
    assert 0.1 < either.ruin < 0.9
    assert either.ruin + either.stop_loss == pytest.approx(1)


def check_spread(spread, final, unit):
    final = {net / unit: chance for net, chance in final.items()}
    for place in range(int(min(final)) - 1, int(max(final)) + 2, 1 + len(final) // 9):
        assert is_within(spread.at_most(place), chance_of(final, lambda net: net <= place))  # noqa: B023
    for level in (Fraction(1, 100), Fraction(1, 2), Fraction(9, 10)):
        assert is_within(spread.quantile(level), quantile(final, level))
    assert is_within(spread.mean_loss(), sum(-net * p for net, p in final.items() if net < 0))
    assert spread.error < 1e-10


@pytest.mark.parametrize("seed", range(16))
def test_the_error_bound_of_a_sum_holds(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(fourier, "_MOST_SINES", 100)  # so that few waves are worked precisely
    coup, hands = random_coup(seed), 2 + 2 * seed
    steps = Steps.of(coup)
    check_spread(fourier.sum_in_floats(Sum(((steps, hands),))), played(coup, hands)[0], steps.unit)


@pytest.mark.parametrize("hands", [3_000_000, 10**9])
def test_a_long_run_against_the_binomial(hands):
    bet = exact.Bet("fair-pair", [("player.pair", Fraction(12387, 1000))])
    found, chance = exact.risk({bet: 1000}, hands, loss_rebate="100%"), 31 / 415
    even = hands * 1000 // 13387
    assert found.ahead == pytest.approx(stats.binom.sf(even, hands, chance), abs=1e-10)
    assert found.band[0] == 13387 * stats.binom.ppf(0.025, hands, chance) - 1000 * hands
    wins = 13387 * hands * chance * stats.binom.sf(even - 1, hands - 1, chance)
    gains = wins - 1000 * hands * stats.binom.sf(even, hands, chance)
    assert found.mean_with_rebate == pytest.approx(gains, rel=1e-6)
    assert 0 < found.error_bound < 1e-9


@pytest.mark.parametrize("seed", range(8))
def test_the_error_bound_with_a_bankroll_holds(seed, monkeypatch):
    monkeypatch.setattr(limited_play, "_ONE_BY_ONE", 3)  # so that a short run has leaps in it
    coup, hands = random_coup(seed), 24
    steps, barriers = Steps.of(coup), Barriers(-9 * seed, None if seed % 2 else 70)
    final, coups = played(coup, hands, lambda net: barriers.allow(net / steps.unit))
    ending = limited_play.play_in_floats(steps, barriers, hands)
    check_spread(ending.spread, final, steps.unit)
    assert is_within(ending.coups, coups)


@pytest.mark.parametrize("seed", range(8))
def test_playing_to_the_end_in_floats_and_in_fractions(seed):
    coup, barriers = random_coup(seed), Barriers(-7 - seed, 9 + 3 * seed)
    steps = Steps.of(coup)
    floats = {float(net): float(chance) for net, chance in coup.items()}
    final, coups = played(floats, 700, lambda net: barriers.allow(net / steps.unit))
    counted = endless.play_on(steps, barriers)
    approximate = endless.in_floats(steps, barriers.low, barriers.high - barriers.low + 1)
    ruin = counted.spread.at_most(barriers.low - 1)
    assert ruin == pytest.approx(chance_of(final, lambda net: net < 0), abs=1e-9)
    assert counted.coups == pytest.approx(coups)
    assert is_within(approximate.spread.at_most(barriers.low - 1), ruin)
    assert is_within(approximate.coups, counted.coups)
    assert is_within(approximate.spread.mean_loss(), counted.spread.mean_loss())


@pytest.mark.parametrize(("units", "goal"), [(3, 11), (40, 90), (1000, 1100)])
def test_the_classical_formula_for_ruin(units, goal):
    found, ratio = (
        exact.risk({"player": 5}, bankroll=5 * units, goal=5 * goal),
        Fraction(BANKER, PLAYER),
    )
    reached = (ratio**units - 1) / (ratio**goal - 1)
    assert is_within(found.goal, reached)
    assert is_within(found.mean_coups, (goal * reached - units) / Fraction(PLAYER - BANKER, DEALS))
    assert found.error_bound < 1e-9


def test_ruin_with_no_goal():
    losing = exact.risk({"player": 1}, bankroll=30)
    assert losing.ruin == 1
    assert losing.mean_coups == Fraction(30 * DEALS, BANKER - PLAYER)
    winning = exact.risk({"banker": 1}, bankroll=30, commission=0)
    assert is_within(winning.ruin, Fraction(PLAYER, BANKER) ** 30)
    assert winning.mean_coups is None
    assert winning.error_bound < 1e-9
    uneven = exact.risk({"banker": 100}, bankroll=1000)
    assert uneven.ruin == 1
    assert -1000 < uneven.mean < -900
    assert uneven.mean.error < 1e-3


def test_a_fraction_too_long_to_print_is_still_exact():
    ahead = exact.risk({"tie": 1}, 400).ahead
    wins = range(45, 401)
    ways = sum(comb(400, won) * TIE**won * (DEALS - TIE) ** (400 - won) for won in wins)
    assert ahead == pickle.loads(pickle.dumps(ahead)) == Fraction(ways, DEALS**400)
    assert f"{ahead}".startswith("<Fraction, about 0.1")


def test_a_slight_advantage_with_no_goal():
    found = exact.risk({"banker": 100}, bankroll=1000, commission="2%")
    # Lundberg: exp(-rate * result) has mean 1, and ruin leaves a loss of 902 to 1,000.
    chances = [(98, BANKER / DEALS), (-100, PLAYER / DEALS), (0, TIE / DEALS)]
    rate = brentq(lambda t: sum(p * exp(-t * net) for net, p in chances) - 1, 1e-6, 1e-2)
    assert exp(-rate * 1000) < found.ruin < exp(-rate * 902)


def test_the_report_fits_its_words_to_the_case(run, save):
    assert "a loss of 0.00085" in run("risk --wager banker=0.001 --hands 80").out
    save(
        "own.toml",
        '[bets.cover]\noffered = "player.opening == 5"\nrows = [{when = "tie", pays = 9}]',
    )
    offered = run("risk --game own.toml --wager cover=10 --hands 50").out
    assert "whenever offered" in offered
    assert "a return of" not in offered
    assert (
        "a loss of 4895 to 5000" in run("risk --wager banker=101.37,tie=3.33 --bankroll 5000").out
    )


def test_wagers_that_cancel(run):
    found = run("risk --wager banker=5 --wager player=5 --commission 0 --hands 9999 --format json")
    assert found.json["level"] == "1.0000000"
    assert found.json["coup"]["variance"] == "0"


def test_no_digit_is_shown_that_the_bound_does_not_support(run):
    found = run("risk --wager banker=100 --hands 20000 --digits 30 --format json").json
    places = -Decimal(found["ahead"]).as_tuple().exponent
    assert 7 <= places < 16
    assert 0 < Fraction(found["error_bound"]) < Fraction(1, 10**places)


def test_the_report_says_what_it_takes_for_granted(run):
    assert "independent" in run(f"risk {THREE} --hands 80").out
    assert "<svg" in run(f"risk {THREE} --hands 80 --format html").out


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("", "--wager banker=100"),
        ("--wager banker", "banker=100"),
        ("--wager bankr=5", "did you mean 'banker'"),
        ("--wager all=5", "one bet"),
        ("--wager banker=0", "above 0"),
        ("--wager banker=5 --wager banco=5", "two wagers"),
        ("--wager banker=5 --hands 0", "--hands"),
        ("--wager banker=5 --hands 2e9", "limit"),
        ("--wager banker=5 --goal 50", "--bankroll"),
        ("--wager banker=5 --bankroll 100 --goal 50", "give 150"),
        ("--wager banker=5 --wager tie=1 --bankroll 5", "give 6 or more"),
        ("--wager banker=5 --loss-rebate 120%", "--loss-rebate"),
        ("--wager perfect-pair=5 --shoe 16,4,4,4,4,4,4,4,4,4", "perfect-pair"),
    ],
)
def test_bad_input(refused, options, says):
    assert says in refused(f"risk {options}")


@pytest.mark.parametrize("terms", ["--hands 1000000", "--bankroll 600 --goal 900"])
def test_stakes_with_no_small_unit_get_a_remedy_that_works(run, refused, terms):
    message = refused(f"risk --wager banker=100.0001 --wager tie=3.33333 {terms}")
    stakes = re.search("such as (.*?)(, or|$)", message)[1]
    assert run(f"risk {terms}", *shlex.split(stakes)).status == 0
