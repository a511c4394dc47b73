"""A step that does not add up passes only at a new run, with a transfer, or with --top-ups."""

from fractions import Fraction
from itertools import cycle

import numpy as np
import pytest

from tests.simulator import MONEY_FAULTS, as_csv, simulate, wagered
from tests.verification.built_hands import played, verified

LOG = simulate(600, seed=1)
TIMINGS = ["bankroll before", "bankroll after"]


def ledger(way="bankroll after", stakes=(10,), **more):
    return wagered(LOG, way, stakes=stakes, **more)


def paid_in(sums):
    """A sum before each of those hands, counted from 0."""
    return lambda at, bankroll: Fraction(sums.get(at, 0))


def top_ups_in(result):
    return int(result.money[-1].removeprefix("steps taken as top-ups or withdrawals: "))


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


TRANSFERS = {
    "a few": paid_in({90: 500, 250: "-123.45", 480: 10**6}),
    "siphoned": lambda at, held: -500 * (at % 37 == 36),
    "one stake at a time": lambda at, held: 10 * (at % 30 == 29),
    "refilled to the opening": lambda at, held: 30 - held if held < 10 else 0,
    "refilled by one stake": lambda at, held: 10 * (held < 10),
    "short sessions": lambda at, held: 30 - held if at % 5 == 0 else 0,
    "winnings taken out": lambda at, held: min(40 - held, 0),
    "skimmed": lambda at, held: 100 * (held < 10) - 100 * (held > 150),
}


def with_transfers(way, name):
    """The log, and each sum that was paid in, by its hand's place."""
    sums = {}
    log = ledger(way, opening=30, transfer=lambda *it: sums.setdefault(it[0], TRANSFERS[name](*it)))
    return log, {at: float(sum_) for at, sum_ in sums.items() if sum_}


@pytest.mark.parametrize("way", TIMINGS)
@pytest.mark.parametrize("name", TRANSFERS)
def test_top_ups_are_a_doubt_until_the_user_allows_them(way, name):
    log, sums = with_transfers(way, name)
    result = verified(log)
    assert result.verdict == "inconclusive"
    assert result.doubts[0].startswith(f"on {len(sums)} hands, the bankroll does not move by")
    allowed = verified(log, top_ups=True)
    assert (allowed.verdict, top_ups_in(allowed)) == ("consistent", len(sums))
    assert f"{599 - len(sums)} of 599 steps of the bankroll" in allowed.checked


@pytest.mark.parametrize("way", TIMINGS)
@pytest.mark.parametrize("rows_early", [0, 1], ids=["in its row's bankroll", "in the next row's"])
def test_a_transfer_column_explains_its_steps_and_no_others(way, rows_early):
    log, sums = with_transfers(way, "siphoned")
    log = [row | {"transfer": sums.get(at + rows_early, 0)} for at, row in enumerate(log)]
    result = verified(log)
    assert (result.verdict, "each step of the bankroll" in result.checked) == ("consistent", True)
    log[36 - rows_early]["transfer"] = 500
    result = verified(log)
    assert (result.verdict, "withdrawal as negative" in result.doubts[0]) == ("inconclusive", True)


def in_runs(way, size, fault=None):
    starts = range(0, len(LOG), size)
    runs = (wagered(LOG[at : at + size], way, fault, seed=at) for at in starts)
    return [row | {"run": number} for number, run in enumerate(runs) for row in run]


@pytest.mark.parametrize("way", TIMINGS)
@pytest.mark.parametrize("size", [3, 50])
def test_a_new_run_may_start_with_any_bankroll(way, size):
    assert verified(in_runs(way, size)).verdict == "consistent"
    result = verified(in_runs(way, size, MONEY_FAULTS["Tie pays 80"]))
    assert "Tie wins were paid 80 to 1" in result.cause


def test_a_new_run_excuses_no_other_step():
    log = in_runs("bankroll after", 50)
    log[70:100] = shown_as(log[70:100], lambda held: held - 500)
    [doubt] = verified(log).doubts_with_lines
    assert [example.line for example in doubt.examples] == [71]


def test_a_new_run_on_every_hand_hides_no_mistake():
    log = ledger(fault=MONEY_FAULTS["no commission"])
    assert "no commission" in verified([row | {"run": at} for at, row in enumerate(log)]).cause


def test_a_bankroll_with_no_step_inside_a_run_does_not_pass():
    log = [row | {"run": at, "bankroll": 1000 * (at**2 % 97)} for at, row in enumerate(ledger())]
    assert not verified(log)


@pytest.mark.parametrize(
    ("column", "options", "status"),
    [(None, "", 4), (None, "--top-ups", 0), ("transfer", "", 0), ("run", "", 0)],
)
def test_each_remedy_for_a_step_works_on_a_file(run, save, column, options, status):
    log, sums = with_transfers("bankroll after", "siphoned")
    for at, row in enumerate(log):
        row |= {"transfer": {"transfer": sums.get(at, "")}, "run": {"run": (at + 1) // 37}}.get(
            column, {}
        )
    assert run(f"verify {options}", save("log.csv", as_csv(log))).status == status


@pytest.mark.parametrize("top_ups", [False, True])
def test_a_known_mistake_on_some_hands_is_a_fault(top_ups):
    log = ledger()
    wins = [at for at, row in enumerate(log) if row["bet"] == row["winner"] == "banker"][1::4]
    log = ledger(transfer=paid_in(dict.fromkeys(wins, "0.5")))
    result = verified(log, top_ups=top_ups)
    assert result.cause.startswith("on some hands, Banker wins were paid 1 to 1, with no comm")
    assert result.findings[0].count == len(wins)


@pytest.mark.parametrize("top_ups", [False, True])
@pytest.mark.parametrize(("factor", "cause"), [(0, "not counted"), (-1, "with the wrong sign")])
def test_a_payout_that_is_lost_now_and_then_is_no_top_up(factor, cause, top_ups):
    factors = cycle([1] * 28 + [factor])
    log = flat_on_banker(lambda held, won: held + won * next(factors))
    assert cause in verified(log, top_ups=top_ups).cause


@pytest.mark.parametrize(("times", "verdict"), [(6, "consistent"), (20, "inconsistent")])
def test_a_few_top_ups_of_one_stake_may_all_fall_on_wins(times, verdict):
    wins = [at for at, row in enumerate(ledger()) if row["bet"] == row["winner"] == "player"]
    log = ledger(transfer=paid_in(dict.fromkeys(wins[1::3][:times], 10)))
    assert verified(log, top_ups=True).verdict == verdict


@pytest.mark.parametrize("way", [*TIMINGS, "payout"])
@pytest.mark.parametrize(("shift", "which"), [(1, "previous"), (-1, "next")])
def test_a_stake_that_is_logged_on_the_wrong_row_is_named(way, shift, which):
    log = ledger(way, (5, 10, 25))
    log = [row | {"stake": log[(at + shift) % 600]["stake"]} for at, row in enumerate(log)]
    assert f"paid on the {which} wager's stake" in verified(log).cause


def test_one_step_is_a_fault_only_if_a_known_mistake_explains_it():
    at = next(at for at in range(9, 600) if LOG[at]["winner"] == "banker")
    log = flat_on_banker(lambda held, won: held + won)
    verdicts = [
        verified(log[:at] + shown_as(log[at:], lambda held, more=more: held + more)).verdict
        for more in (0.5, 0.25)
    ]
    assert verdicts == ["inconsistent", "inconclusive"]


def test_a_top_up_that_looks_like_a_mistake_is_given_its_remedy():
    at = next(at for at, row in enumerate(ledger()) if at and row["bet"] == row["winner"])
    log = ledger(transfer=paid_in({at: 10}))
    assert verified(log).cause.endswith("give --top-ups.")
    assert verified(log, top_ups=True)


def test_a_mistake_is_found_among_many_more_top_ups():
    fault = MONEY_FAULTS["Tie pays 8 for 1"]
    log = ledger(fault=fault, transfer=lambda at, held: 100 * (at % 15 == 14))
    assert '"for 1"' in verified(log, top_ups=True).cause


def test_a_bankroll_rounded_down_by_the_house_is_no_withdrawal():
    log = ledger(stakes=(7, 13, 25, 40), way="payout")
    held = np.cumsum([row.pop("payout") // 1 for row in log])
    log = [row | {"bankroll": 5000 + it} for row, it in zip(log, held, strict=True)]
    result = verified(log, top_ups=True)
    assert (result.verdict, "--round-to 1" in result.hints[0]) == ("inconsistent", True)


@pytest.mark.parametrize("top_ups", [False, True])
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
def test_a_bankroll_that_does_not_add_up_is_named(step, cause, top_ups):
    assert cause in verified(flat_on_banker(step), top_ups=top_ups).cause


def test_a_bankroll_that_stops_at_zero_does_not_pass():
    assert not verified(flat_on_banker(lambda held, won: max(held + won, 0), opening=25))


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
    result = verified(log, top_ups=True)
    assert (result.verdict, top_ups_in(result)) == ("consistent", 1)


def test_digits_as_coarse_as_the_stake_are_a_doubt():
    [doubt] = verified(shown_as(ledger(stakes=[1]), round)).doubts
    assert "log more digits" in doubt


def test_a_top_up_passes_where_every_hand_is_sat_out():
    assert top_ups_in(verified(ledger(stakes=[0], transfer=paid_in({300: 500})), top_ups=True)) == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("top_ups", [False, True])
def test_a_bankroll_that_runs_away_does_not_pass(top_ups):
    assert not verified(flat_on_banker(lambda held, won: 3.2 * held), top_ups=top_ups)


@pytest.mark.parametrize("text", ["NaN", "inf", "undefined"])
def test_a_bankroll_that_stops_being_a_number_does_not_pass(run, save, text):
    log = ledger()
    path = save("log.csv", as_csv(log[:400] + shown_as(log[400:], lambda _: text)))
    assert "on the last 200 hands" in run("verify --format json", path).json["doubts"][0]
    assert run("verify --ignore bankroll", path).status == 0


def test_a_bankroll_may_be_shown_only_now_and_then():
    log = [row | {"bankroll": np.nan} if at % 80 else row for at, row in enumerate(ledger())]
    assert verified(log, batch=100)


def test_round_to_covers_payouts_that_only_the_bankroll_shows():
    assert verified(flat_on_banker(lambda held, won: held + won // 1), round_to=1)


def test_a_bankroll_adds_up_over_the_hands_that_were_bet_on():
    assert verified(wagered(played(LOG, lambda at: at % 3), "bankroll after")).findings == []


def test_steps_across_missing_wagers_are_a_doubt():
    result = verified(played(ledger(), lambda at: at % 3))
    assert result.verdict == "inconclusive"
    assert "across missing hands" in result.doubts[0]


@pytest.mark.parametrize("way", TIMINGS)
@pytest.mark.parametrize("top_ups", [False, True])
def test_bettors_who_take_turns_are_a_doubt(way, top_ups):
    seats = [ledger(way, seed=seat, opening=1000 * (seat + 1)) for seat in range(3)]
    log = [seats[seat][at] | {"repeats": seat > 0} for at in range(600) for seat in range(3)]
    result = verified(log, top_ups=top_ups)
    assert (result.verdict, "several bettors" in result.doubts[0]) == ("inconclusive", True)


def test_two_bettors_on_opposite_sides_are_not_mispaid():
    held, log = {"banker": 1000, "player": 1000}, []
    for hand in LOG:
        for bet, win in (("banker", 9.5), ("player", 10)):
            held[bet] += {bet: win, "tie": 0}.get(hand["winner"], -10)
            wager = {"bet": bet, "stake": 10, "bankroll": held[bet], "repeats": bet == "player"}
            log.append(hand | wager)
    assert verified(log).verdict == "inconclusive"


def test_a_reset_on_every_tie_is_no_top_up():
    log = flat_on_banker(lambda held, won: held + won if won else 1000)
    assert "does not add up after most pushes on Banker" in verified(log, top_ups=True).doubts[0]
