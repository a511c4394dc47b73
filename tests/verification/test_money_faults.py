"""Each money fault, logged in each way, is caught and named."""

import re
from fractions import Fraction

import pytest

import exact
from tests import twin
from tests.simulator import MONEY_FAULTS, WAYS_OF_LOGGING, Mispaid, as_csv, only, simulate, wagered
from tests.verification.built_hands import verified

LOG = simulate(600, seed=1)
CAUSES = {
    "no commission": "Banker wins were paid 1 to 1, with no commission",
    "a commission of 10%": "Banker wins were paid 0.9 to 1, not 0.95 to 1",
    "commission on Player": "Player wins were charged Banker's commission",
    "a push loses": "pushes on Banker were settled as losses",
    "Banker paid 8 to 1 on a tie": "pushes on Banker were paid 8 to 1",
    "Tie pays 8 for 1": 'Tie wins were paid "for 1", not "to 1", which is one stake short',
    "Tie pays 80": "Tie wins were paid 80 to 1, not 8 to 1",
    "a lost Tie costs 8 stakes": "losses on Tie cost 8 stakes",
    "a win paid 95 times over": "Banker wins were paid 95 to 1, not 0.95 to 1",
    "a win gets its stake twice": "Player wins were credited their stake twice",
    "a loss costs nothing": "losses on Player were settled as pushes",
    "Banker's win on 6 pays half": (
        "when Banker wins on 6, Banker wins were paid 0.5 to 1, not 0.95 to 1"
    ),
}


def two_top_ups(at, bankroll):
    return {200: 1000, 400: -500}.get(at, 0)


def fault_named(result):
    return result.cause.removesuffix(".").removesuffix(", going by the bankroll")


@pytest.mark.parametrize("way", WAYS_OF_LOGGING)
def test_fair_money_passes(way):
    assert verified(wagered(LOG, way, transfer=two_top_ups), top_ups=True).verdict == "consistent"


@pytest.mark.parametrize("way", WAYS_OF_LOGGING)
@pytest.mark.parametrize("fault", MONEY_FAULTS)
@pytest.mark.slow
def test_each_fault_is_named(fault, way):
    result = verified(wagered(LOG, way, MONEY_FAULTS[fault], transfer=two_top_ups), top_ups=True)
    assert result.verdict == "inconsistent"
    assert fault_named(result) == CAUSES[fault]


@pytest.mark.parametrize("way", ["payout", "gross return", "bankroll before", "bankroll after"])
def test_a_fault_is_named_from_a_file(save, way):
    log = wagered(LOG, way, MONEY_FAULTS["a push loses"])
    assert fault_named(exact.verify(save("log.csv", as_csv(log)))) == CAUSES["a push loses"]


@pytest.mark.parametrize("way", ["payout", "bankroll before", "bankroll after"])
def test_a_finding_counts_the_wrong_amounts_and_starts_at_the_first(way):
    log = wagered(LOG, way, MONEY_FAULTS["Tie pays 80"])
    lines = [at for at, row in enumerate(log, 1) if row["bet"] == row["winner"] == "tie"]
    [finding] = verified(log).findings
    assert finding.count == len(lines)
    assert finding.first_line == lines[0]


@pytest.mark.parametrize("way", WAYS_OF_LOGGING)
@pytest.mark.slow
def test_batches_change_nothing(way):
    log = wagered(LOG, way, MONEY_FAULTS["no commission"])
    assert verified(log, batch=37).findings == verified(log).findings


@pytest.mark.parametrize("way", ["bankroll before", "bankroll after"])
def test_a_bankroll_is_followed_from_one_stretch_to_the_next(monkeypatch, way):
    monkeypatch.setattr("exact.verification.money.money_checks.STRETCH_ROWS", 200)
    result = verified(wagered(LOG, way, transfer=two_top_ups), batch=100, top_ups=True)
    assert result.verdict == "consistent"
    assert "steps taken as top-ups or withdrawals: 2" in result.money


def test_one_wrong_net_is_found_on_its_line():
    log = wagered(LOG, "one net")
    log[76]["net"] += 0.25
    [finding] = verified(log).findings
    assert (finding.rule, finding.count, finding.first_line) == ("payout-net", 1, 77)


def test_a_net_that_cannot_be_read_bars_a_pass():
    log = wagered(LOG, "one net")
    log[76]["net"] = None
    assert verified(log).verdict == "inconclusive"


@pytest.mark.parametrize("column", ["net", "bankroll"])
def test_money_with_no_wagers_is_a_doubt(column):
    result = verified([hand | {column: 10} for hand in LOG])
    assert result.verdict == "inconclusive"
    assert "give --bet and --stake" in result.doubts[0]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        (lambda net: -net, "wins and losses on Banker were counted with the wrong sign"),
        (lambda net: 2 * net, "wins and losses on Banker were counted twice"),
        (lambda net: net - 0.25, "0.25 too little was paid, whatever the result"),
    ],
)
def test_a_fault_in_every_payout_is_named_as_one(changed, cause):
    log = [row for row in wagered(LOG, "payout") if row["bet"] == "banker"]
    rows = [row | {"payout": changed(row["payout"])} for row in log]
    assert fault_named(verified(only(rows, "winner", "bet", "stake", "payout"))) == cause


def flat(bet, net_of):
    return [hand | {"bet": bet, "stake": 20, "payout": 20 * net_of(hand)} for hand in LOG]


def test_a_higher_pay_is_named_as_one():
    log = flat("tie", lambda hand: 9 if hand["winner"] == "tie" else -1)
    assert fault_named(verified(log)) == "Tie wins were paid 9 to 1, not 8 to 1"


def test_two_pays_for_one_result_are_both_named():
    def half_on_six(hand):
        win = 0.5 if hand["banker_total"] == 6 else 1
        return {"banker": win, "player": -1, "tie": 0}[hand["winner"]]

    cause = verified(flat("banker", half_on_six)).cause
    assert "with no commission; when Banker wins on 6, Banker wins were paid 0.5 to 1" in cause


def test_a_pair_bet_that_pays_on_equal_values_is_named():
    def by_value(hand):
        first, second = map(twin.value, twin.cards(hand["player_cards"])[:2])
        return 11 if first == second else -1

    cause = verified(flat("player-pair", by_value)).cause
    assert cause.startswith("when Player starts with two of one value, losses on player-pair")


def test_one_of_a_bets_two_pushes_is_named_by_its_condition():
    log = flat("banker", lambda hand: {"banker": 1, "player": -1, "tie": 0}[hand["winner"]])
    assert re.match(r"pushes on Banker \(.*7.*\) were paid 1 to 1", exact.verify(log, "ez").cause)


def test_a_pay_that_rounding_could_explain_is_named_with_a_hint():
    result = verified(wagered(LOG, "payout", MONEY_FAULTS["a commission of 10%"], stakes=[10]))
    assert fault_named(result) == CAUSES["a commission of 10%"]
    assert "--round-to 1" in result.hints[0]


def test_rounding_is_not_offered_where_other_payouts_are_finer():
    half_on_six = Mispaid("banker", "banker", Fraction(1, 2), total=6)
    assert verified(wagered(LOG, "payout", half_on_six, stakes=[10])).hints == []


def test_a_wrong_payout_in_a_last_row_that_may_be_cut_is_only_unreadable():
    log = wagered(LOG, "payout", stakes=[125])
    log[-1]["payout"] = 1
    result = verified(log, last_may_be_cut=True)
    assert result.verdict == "inconclusive"
    assert [(it.kind, it.first_line) for it in result.findings] == [("unreadable", 600)]
