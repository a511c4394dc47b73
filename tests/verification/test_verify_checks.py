import random
import re
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import exact
from exact.basics.bounds import mean_band
from exact.verification import statistics
from tests import simulator, twin
from tests.simulator import as_csv, only, simulate
from tests.twin_bets import BETS

LOG = simulate(1500, seed=1)
TOTALS = ("shoe", "player_total", "banker_total")
# The rules, the hands that show the fault by cards and by totals, and Banker's edge in percent.
FAULTS = [
    (simulator.NoThirdCards(), 3, 200, "2.245"),
    (simulator.NoNaturals(), 9, 1100, "1.013"),
    (simulator.ReadsTotal(), 32, 5100, "1.581"),
    (simulator.AlwaysDraws(), 26, 2900, "2.266"),
    (simulator.StandsOnFive(), 29, 1200, "0.787"),
    (simulator.Flipped(4, range(10)), 39, 12_000, "1.807"),
    (simulator.Flipped(4, [0]), 127, 16_000, "1.197"),
    (simulator.Flipped(3, [8]), 506, None, "1.059"),
]


def rules_broken(result):
    return {finding.rule: (finding.count, finding.first_line) for finding in result.findings}


def changed(line, **cells):
    return [hand | cells if at == line else hand for at, hand in enumerate(LOG, 1)]


@pytest.mark.parametrize(("rules", "by_cards", "by_totals", "edge"), FAULTS)
@pytest.mark.slow
def test_known_faults_are_caught_and_diagnosed(rules, by_cards, by_totals, edge):
    caught = [exact.verify(simulate(2 * by_cards, seed, rules)).faulty_hands for seed in range(5)]
    assert all(caught)
    diagnosis = exact.verify(simulate(3000, 0, rules)).diagnosis
    assert round(100 * diagnosis.house_edges["banker"], 3) == Fraction(edge)
    assert "known fault" in diagnosis.summary
    if by_totals:
        result = exact.verify(only(simulate(2 * by_totals, 0, rules), *TOTALS))
        assert "frequency-totals" in rules_broken(result)
        assert result.diagnosis.is_guess


def test_a_new_fault_is_read_off_the_cards():
    log = simulate(4000, 0, simulator.Flipped(6, [0, 7]))
    result = exact.verify(log)
    assert result.diagnosis.tableau == exact.load_game().tableau.vary(banker_draws={6: [0, 6]})
    wrong = [
        line
        for line, hand in enumerate(log, 1)
        for player, banker in [map(twin.cards, (hand["player_cards"], hand["banker_cards"]))]
        if twin.total(banker[:2]) == 6 and [*map(twin.value, player[2:])] in ([0], [7])
    ]
    assert rules_broken(result)["banker-6"] == (len(wrong), wrong[0])
    assert result.faulty_hands == len(wrong)


@pytest.mark.parametrize("decks", [1, 8])
@pytest.mark.parametrize("keys", [tuple(LOG[0]), TOTALS, ("shoe", "winner")], ids=len)
@pytest.mark.slow
def test_fair_logs_seldom_raise_an_alarm(decks, keys):
    logs = (only(simulate(600, seed, decks=decks, cut=6 + seed), *keys) for seed in range(15))
    assert sum(exact.verify(log, decks=decks).verdict == "inconsistent" for log in logs) <= 1


def test_one_wrong_cell_is_found_on_its_line():
    right = LOG[76]
    other = "tie" if right["winner"] != "tie" else "banker"
    assert rules_broken(exact.verify(changed(77, winner=other))) == {"winner": (1, 77)}
    assert rules_broken(exact.verify(changed(77, player_total=right["player_total"] + 10))) == {
        "player-total": (1, 77)
    }
    for cards in ("KS", "KS KH KD KC"):
        result = exact.verify(changed(77, banker_cards=cards))
        assert (rules_broken(result), result.hands) == ({"card-count": (1, 77)}, 1500)


def test_shoes():
    assert "shoe-overfull" in rules_broken(exact.verify(LOG, decks=6))
    assert "frequency-shoe-evenness" in rules_broken(exact.verify(simulate(1500, decks=6)))
    assert "frequency-ranks" in rules_broken(
        exact.verify(simulate(4000, pack=twin.DECK[1:], cut=20))
    )
    again = LOG + [hand | {"shoe": 99} for hand in LOG if hand["shoe"] == 2]
    for keys in (LOG[0], TOTALS, ("shoe", "winner")):
        assert rules_broken(exact.verify(only(again, *keys))) == {"shoe-repeated": (1, 1501)}
    unmarked = exact.verify(only(again, "player_cards", "banker_cards"))
    assert unmarked.verdict == "consistent"
    assert any("not numbered" in what for what in unmarked.not_checked)


def test_short_shoes_may_repeat_by_chance():
    log, shoes = only(simulate(30_000, decks=1), "shoe", "winner"), {}
    for hand in log:
        shoes[hand["shoe"]] = (*shoes.get(hand["shoe"], ()), hand["winner"])
    assert len(shoes) - len(set(shoes.values())) > 1000
    assert "shoe-repeated" not in rules_broken(exact.verify(log, decks=1))


def test_streaky_winners():
    rng, winners = random.Random(0), [hand["winner"] for hand in simulate(20_000)]
    sticky = [
        now if rng.random() > 0.05 else before
        for before, now in zip(winners, winners[1:] + winners[:1], strict=True)
    ]
    assert list(rules_broken(exact.verify(sticky))) == ["sequence-lag-1"]


def ledger(pay=lambda stake, net: stake * net, bets=("banker", "tie", "dragon-7", "player-pair")):
    return [
        hand | {"coup": coup, "bet": bet, "stake": 15, "payout": float(pay(15, BETS[bet](*hands)))}
        for coup, hand in enumerate(LOG)
        for hands in [[twin.cards(hand[side]) for side in ("player_cards", "banker_cards")]]
        for bet in bets
    ]


def test_payouts():
    for pay, name in (
        (lambda s, net: s * float(net), "net"),
        (lambda s, net: s * (1 + net), "gross"),
    ):
        result = exact.verify(ledger(pay))
        assert (result.verdict, result.hands) == ("consistent", 1500)
        assert f"payouts are {name}" in result.money[0]
    ties = sum(hand["winner"] == "tie" for hand in LOG)
    eight_for_one = exact.verify(ledger(lambda stake, net: stake * (7 if net == 8 else net)))
    assert [(each.rule, each.count) for each in eight_for_one.findings] == [("payout-tie", ties)]
    assert eight_for_one.faulty_hands == 0
    assert exact.verify(ledger(), payout="gross").verdict == "inconsistent"
    with pytest.raises(exact.InputError, match="payout='winnings'"):
        exact.verify(ledger(lambda stake, net: max(stake * net, 0)))


def test_rounded_payouts():
    rounded = ledger(lambda stake, net: stake * net // 1, ["banker"])
    assert "--round-to" in exact.verify(rounded).hints[0]
    assert exact.verify(rounded, round_to=1).verdict == "consistent"
    assert exact.verify(rounded, round_to="0.25").verdict == "inconsistent"


def counts_of(hands, shares=(0.458597, 0.446247, 0.095156)):
    return dict(zip(("banker", "player", "tie"), (round(hands * s) for s in shares), strict=True))


def test_too_little_data_is_inconclusive():
    assert [exact.verify(counts=counts_of(n)).verdict for n in (22_000, 27_000)] == [
        "inconclusive",
        "consistent",
    ]
    untied = [counts_of(n, (0.506825, 0.493175, 0)) for n in (75_000, 85_000)]
    assert [exact.verify(counts=c, no_ties=True).verdict for c in untied] == [
        "inconclusive",
        "consistent",
    ]
    assert "--no-ties" in exact.verify(counts=untied[0]).hints[0]
    assert [exact.verify(only(LOG[:n], *TOTALS)).verdict for n in (170, 250)] == [
        "inconclusive",
        "consistent",
    ]
    assert "Banker stands on 3 against a third card" in exact.verify(LOG[:5]).rules_never_met


def test_the_confidence_is_the_one_stated():
    counts = {"banker": 46_260, "player": 44_225, "tie": 9_515}
    assert (
        0.02
        < stats.chisquare(
            list(counts.values()), list(counts_of(10**5, (0.45860, 0.44625, 0.09515)).values())
        ).pvalue
        < 0.04
    )
    assert [exact.verify(counts=counts, confidence=c).verdict for c in ("99%", "95%")] == [
        "consistent",
        "inconsistent",
    ]


def test_all_tests_together_hold_the_confidence():
    assert 0.008 < sum(test.alpha for test in exact.verify(LOG).tests) < 0.01


def test_sparse_cells_are_pooled():
    assert (
        statistics.goodness_of_fit(np.array([500, 498, 2]), np.array([0.5, 0.4999, 0.0001]), 0)
        > 0.5
    )


def test_a_shift_within_the_allowance_passes_at_any_size():
    counts, chances = np.array([5001, 4999]) * 10**8, np.array([0.5, 0.5])
    assert statistics.goodness_of_fit(counts, chances, 2.1e-4) == 1
    assert statistics.goodness_of_fit(counts, chances, 1.9e-4) < 1e-9


def test_a_guess_from_counts():
    one_deck = counts_of(
        10**7, [count / 14658134400 for count in (6737232640, 6548674432, 1372227328)]
    )
    assert "1 deck" in exact.verify(counts=one_deck).diagnosis.summary
    swapped = counts_of(10**6, (0.446247, 0.458597, 0.095156))
    assert "swapped" in exact.verify(counts=swapped).diagnosis.summary


def test_rounded_shares_are_allowed_their_rounding():
    assert (
        exact.verify(counts="banker=45.9%,player=44.6%,tie=9.5%", hands=10**9).verdict
        == "consistent"
    )
    assert (
        exact.verify(counts="banker=45.900%,player=44.600%,tie=9.500%", hands=10**9).verdict
        == "inconsistent"
    )


def test_the_cut_card_allowance_covers_the_measured_bias():
    """On one deck, four-card coups run at 0.37959 for 0.38003 off the top."""
    rates = {test.name: test.rates for test in exact.verify(simulate(50, decks=1), decks=1).tests}
    bias = (0.38003 - 0.37959) / (0.38 * 0.62) ** 0.5
    assert 2 * bias < rates["cards-dealt"].expected.drift < 3 * bias


def test_statistics_against_scipy():
    counts, chances = np.array([480, 420, 100]), np.array([0.46, 0.44, 0.1])
    assert statistics.goodness_of_fit(counts, chances, 0) == pytest.approx(
        stats.chisquare(counts, 1000 * chances).pvalue
    )
    table = np.array([[90, 70, 30], [80, 95, 20], [25, 30, 15]])
    assert statistics.independence(table, 0) == pytest.approx(stats.chi2_contingency(table).pvalue)
    for freedom in (1, 2, 99):
        power = stats.ncx2.sf(
            stats.chi2.isf(0.01, freedom), freedom, statistics.detectable(freedom, 0.01)
        )
        assert power == pytest.approx(0.9, abs=0.005)
    low, high = mean_band(np.array([1.0, 0]), np.array([0.02, 0.98]), 1000, 0.01)
    assert 0.0002 < stats.binom.sf(1000 * high, 1000, 0.02) < 0.005
    assert 0.0002 < stats.binom.cdf(1000 * low, 1000, 0.02) < 0.005
    assert stats.chi2.cdf(80, 120) < statistics.low_chi_square_tail(80, 120) < 0.02


@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown", "latex", "html"])
def test_the_report(run, save, format):
    result = run(
        f"verify --detail --format {format}",
        save("<b>.csv", as_csv(simulate(300, 0, simulator.ReadsTotal()))),
    )
    assert result.status == 3
    assert re.search("[0-9a-f]{64}", result.out)
    assert exact.__version__ in result.out
    assert ("<svg" in result.out) == (format == "html")
    assert format != "html" or "<b>" not in result.out


@pytest.mark.parametrize("options", ["", "--game 7-up", "--decks 1 --game tiger", "--decks inf"])
def test_a_dealt_log_verifies(run, save, options):
    log = run(f"deal --hands 50000 --seed 2 --cut 9 --burn 3 {options}").out
    assert log.startswith(run(f"deal --hands 10 --seed 2 --cut 9 --burn 3 {options}").out)
    assert run(f"verify {options}", save("log", log)).status == 0


def hands_of(row):
    sides = ([row[f"{side}_{at}"] for at in (1, 2, 3)] for side in ("player", "banker"))
    return tuple(tuple(twin.cards(" ".join(filter(None, cards)))) for cards in sides)


def test_the_dealer_follows_the_twin_to_the_cut_card():
    used = {}
    for row in exact.deal(2000, decks=1, seed=5, cut=10, burn=2):
        player, banker = hands_of(row)
        stack = [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
        assert twin.play(iter(stack).__next__) == (player, banker)
        assert (row["winner"], row["banker_total"]) == (
            twin.winner(player, banker),
            twin.total(banker),
        )
        assert len(used.setdefault(row["shoe"], [])) < 40
        used[row["shoe"]] += stack
    assert all(len(set(cards)) == len(cards) >= 40 for cards in list(used.values())[:-1])


def test_stacks_expose_a_change_to_any_cell():
    def passes(rules):
        stacks = ((iter(twin.cards(row["stack"])), hands_of(row)) for row in rows)
        return all(twin.play(cards.__next__, rules) == hands for cards, hands in stacks)

    rows = exact.stacks()
    assert len(rows) < 150
    assert passes(twin.STANDARD)
    assert not any(
        passes(simulator.Flipped(t, [third])) for t in range(8) for third in (None, *range(10))
    )
    assert not any(passes(rules) for rules, *_ in FAULTS)
