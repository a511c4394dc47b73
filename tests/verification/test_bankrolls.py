"""Top-ups, withdrawals and resets pass, and steps that follow the hands do not."""

from fractions import Fraction

import numpy as np
import pytest

from tests.simulator import MONEY_FAULTS, simulate, wagered
from tests.verification.built_hands import played, verified

LOG = simulate(600, seed=1)
TIMINGS = ["bankroll before", "bankroll after"]


def ledger(way="bankroll after", stakes=(10,), **more):
    return wagered(LOG, way, stakes=stakes, **more)


def paid_in(sums):
    """A sum before each of those hands, counted from 0."""
    return lambda at, bankroll: Fraction(sums.get(at, 0))


def transfers(result):
    return int(result.money[-1].removeprefix("top-ups, withdrawals or resets: "))


def shown_as(log, shown):
    return [row | {"bankroll": shown(row["bankroll"])} for row in log]


def flat_on_banker(step, opening=1000):
    """`step(bankroll, won)` gives the next bankroll."""
    bankroll, log = opening, []
    for hand in LOG:
        bankroll = step(bankroll, {"banker": 9.5, "player": -10, "tie": 0}[hand["winner"]])
        log.append(hand | {"bet": "banker", "stake": 10, "bankroll": bankroll})
    return log


@pytest.mark.parametrize("way", TIMINGS)
@pytest.mark.parametrize("fault", [None, "no commission", "a win paid 95 times over"])
def test_arithmetic_tells_before_from_after(way, fault):
    result = verified(ledger(way, fault=MONEY_FAULTS.get(fault)))
    assert f"the bankroll is shown {way.split()[1]} each wager" in result.money


def test_a_bankroll_may_be_shown_with_the_stake_off():
    log = ledger("bankroll before", (5, 10, 25))
    assert verified([row | {"bankroll": row["bankroll"] - row["stake"]} for row in log])


@pytest.mark.parametrize("way", TIMINGS)
def test_top_ups_and_withdrawals_pass_and_are_counted(way):
    result = verified(ledger(way, transfer=paid_in({90: 500, 250: "-123.45", 480: 10**6})))
    assert result.verdict == "consistent"
    assert transfers(result) == 3


@pytest.mark.parametrize("way", TIMINGS)
@pytest.mark.parametrize(
    "transfer",
    [
        pytest.param(lambda at, held: 30 - held if held < 10 else 0, id="refilled to the opening"),
        pytest.param(lambda at, held: 20 if held < 10 else 0, id="refilled by one sum"),
        pytest.param(lambda at, held: max(10 - held, 0), id="refilled to the stake"),
        pytest.param(lambda at, held: 30 - held if at % 5 == 0 else 0, id="short sessions"),
        pytest.param(lambda at, held: 500 - held if at % 40 == 20 else 0, id="begun mid-session"),
        pytest.param(lambda at, held: 100 * (held < 10) - 100 * (held > 150), id="skimmed"),
    ],
)
def test_frequent_transfers_that_follow_the_bankroll_pass(way, transfer):
    result = verified(ledger(way, opening=30, transfer=transfer))
    assert result.verdict == "consistent"
    assert transfers(result) > 10


@pytest.mark.parametrize(
    ("every", "verdict"),
    [(26, "consistent"), (24, "inconclusive"), (11, "inconclusive"), (9, "inconsistent")],
)
def test_top_ups_are_rare(every, verdict):
    log = ledger(transfer=lambda at, held: 100 * (at % every == every - 1))
    assert verified(log).verdict == verdict


@pytest.mark.parametrize(
    ("count", "verdict"), [(2, "consistent"), (5, "inconclusive"), (8, "inconsistent")]
)
def test_top_ups_do_not_follow_ties(count, verdict):
    ties = [at for at, hand in enumerate(LOG) if hand["winner"] == "tie"][::5][:count]
    log = ledger(transfer=paid_in({at: 500 + 100 * place for place, at in enumerate(ties)}))
    assert verified(log).verdict == verdict


@pytest.mark.parametrize(
    ("stake", "out_by", "verdict"),
    [
        (10, "0.5", "inconsistent"),
        (10, 20, "inconsistent"),
        (10, 21, "consistent"),
        (40, 40, "inconsistent"),
        (40, 50, "inconclusive"),
        (40, 100, "consistent"),
    ],
)
def test_one_step_that_is_out_by_about_its_wager_is_a_slip(stake, out_by, verdict):
    assert verified(ledger(stakes=[stake], transfer=paid_in({300: out_by}))).verdict == verdict


def test_a_round_sum_that_is_also_paid_in_on_small_stakes_is_a_top_up():
    log = ledger(stakes=[5, 100], transfer=paid_in(dict.fromkeys(range(50, 600, 50), 100)))
    assert verified(log).verdict == "consistent"


def test_one_small_sum_on_wins_and_losses_alike_is_a_doubt():
    assert verified(ledger(transfer=paid_in(dict.fromkeys(range(50, 600, 50), 20)))).doubts


def test_a_small_step_among_transfers_of_any_size_is_a_doubt():
    log = ledger(transfer=paid_in({100: 137, 200: -412, 300: 13}))
    assert verified(log).verdict == "inconclusive"


def test_a_jump_that_is_taken_back_is_a_doubt_with_its_lines():
    [doubt] = verified(ledger(transfer=paid_in({300: 9000, 301: -9000}))).other_doubts
    assert [example.line for example in doubt.examples] == [301, 302]


@pytest.mark.parametrize(("others", "verdict"), [(22, "inconclusive"), (25, "consistent")])
def test_among_many_transfers_one_may_be_taken_back_by_chance(others, verdict):
    sums = {300: 9000, 301: -9000} | {25 + 50 * at: 500 for at in range(others)}
    log = wagered(simulate(1500, seed=1), "bankroll after", transfer=paid_in(sums))
    assert verified(log).verdict == verdict


def test_the_only_win_of_a_bet_is_no_time_for_a_top_up():
    tie = next(at for at in range(100, 600) if LOG[at]["winner"] == "tie")
    log = flat_on_banker(lambda held, won: held + won)
    log[tie]["bet"] = "tie"
    log[tie:] = shown_as(log[tie:], lambda held: held + 800)
    assert verified(log).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda held, won: held, "the bankroll never moves"),
        (lambda held, won: 1000 + won, "starts from the same sum"),
        (lambda held, won: held if held < 950 else held + won, "stops moving"),
        (lambda held, won: held + won + 10, "the stake on Banker was never taken"),
        (lambda held, won: held + max(won, 0), "losses on Banker were settled as pushes"),
        (lambda held, won: (held + won) // 1, "Banker wins were paid 0.9 to 1"),
    ],
)
def test_a_bankroll_that_does_not_add_up_is_named(step, cause):
    assert cause in verified(flat_on_banker(step)).cause


@pytest.mark.parametrize(("hands", "verdict"), [(15, "consistent"), (30, "inconsistent")])
def test_a_bankroll_does_not_start_again_on_many_hands_running(hands, verdict):
    log = ledger(transfer=lambda at, held: 10_000 - held if 300 <= at < 300 + hands else 0)
    assert verified(log).verdict == verdict


def test_a_bankroll_that_stops_at_zero_is_not_refilled():
    log = flat_on_banker(lambda held, won: max(held + won, 0), opening=25)
    assert verified(log).verdict == "inconsistent"


@pytest.mark.parametrize("way", TIMINGS)
@pytest.mark.parametrize(
    ("stakes", "opening", "shown"),
    [
        pytest.param((15, 25), 1000, round, id="whole, half to even"),
        pytest.param((15, 25), 10_000, int, id="cut off"),
        pytest.param((Fraction("1.37"), 7), 1000, lambda it: round(it, 2), id="cents"),
        pytest.param((Fraction("1.37"), 7), 1000, lambda it: float(np.float32(it)), id="float32"),
        pytest.param((100, 150), 10**6, lambda it: float(f"{it:g}"), id="six digits"),
    ],
)
def test_digits_that_are_left_off_the_page_are_no_fault(way, stakes, opening, shown):
    log = ledger(way, stakes, opening=opening, transfer=paid_in({300: 5000}))
    log = [row | {"stake": float(row["stake"])} for row in shown_as(log, shown)]
    assert verified(log).verdict == "consistent"


def test_digits_as_coarse_as_the_stake_are_a_doubt():
    [doubt] = verified(shown_as(ledger(stakes=[1]), round)).doubts
    assert "log more digits" in doubt


def test_a_top_up_passes_where_every_hand_is_sat_out():
    assert transfers(verified(ledger(stakes=[0], transfer=paid_in({300: 500})))) == 1


@pytest.mark.filterwarnings("error")
def test_a_bankroll_that_runs_away_is_a_fault():
    assert verified(flat_on_banker(lambda held, won: 3.2 * held)).verdict == "inconsistent"


def test_round_to_covers_payouts_that_only_the_bankroll_shows():
    assert verified(flat_on_banker(lambda held, won: held + won // 1), round_to=1)


def test_a_bankroll_adds_up_over_the_hands_that_were_bet_on():
    assert verified(wagered(played(LOG, lambda at: at % 3), "bankroll after")).findings == []


def test_steps_across_missing_wagers_are_a_doubt():
    result = verified(played(ledger(), lambda at: at % 3))
    assert result.verdict == "inconclusive"
    assert "across missing hands" in result.doubts[0]


def test_bettors_who_take_turns_are_a_doubt():
    seats = [ledger(seed=seat, opening=1000 * (seat + 1)) for seat in range(3)]
    log = [seats[seat][at] | {"repeats": seat > 0} for at in range(600) for seat in range(3)]
    result = verified(log)
    assert result.verdict == "inconclusive"
    assert "one bettor to a file" in result.doubts[0]


def test_a_reset_on_every_tie_is_no_new_session():
    result = verified(flat_on_banker(lambda held, won: held + won if won else 1000))
    assert result.verdict == "inconsistent"
    assert "pushes on Banker" in result.cause


@pytest.mark.parametrize("way", TIMINGS)
def test_rare_large_wagers_that_are_settled_five_times_over_are_no_top_ups(way):
    log = ledger(way, stakes=(10,) * 30 + (500,))
    understated = [row | {"stake": min(row["stake"], 100)} for row in log]
    assert verified(understated).verdict == "inconsistent"


@pytest.mark.parametrize("way", TIMINGS)
def test_a_refill_of_just_the_next_stake_passes(way):
    log = ledger(way, opening=20, transfer=lambda at, bankroll: max(10 - bankroll, 0))
    assert verified(log).verdict == "consistent"


@pytest.mark.parametrize("way", TIMINGS)
def test_frequent_top_ups_below_a_threshold_pass(way):
    log = ledger(way, opening=1000, transfer=lambda at, bankroll: 50 * (bankroll < 990))
    assert verified(log).verdict == "consistent"
