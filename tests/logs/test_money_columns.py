"""Finding and reading a table's wagers."""

import json
from itertools import accumulate

import numpy as np
import pytest

import exact
from exact.reading.files import streams
from tests.logs.runs import FAIR, FAULTY, counts, on_banker, payout_faults, question
from tests.simulator import as_csv, only, simulate

NOTATIONS = {
    "2,5": (2.5, lambda amount: str(amount).replace(".", ",")),
    "1.000": (1000, lambda amount: f"{amount:,.0f}".replace(",", ".")),
    "$1,000.00": (1000, lambda amount: f"${amount:,.2f}"),
    "20 USD": (20, lambda amount: f"{amount:g} USD"),
    "12.300001": (12.3, lambda amount: str(np.float32(amount) * np.float32(3) / np.float32(3))),
}


def in_notation(name, commission):
    stake, spell = NOTATIONS[name]
    log = on_banker(FAIR, stake, commission)
    return as_csv([row | {it: spell(row[it]) for it in ("stake", "payout")} for row in log], ";")


@pytest.mark.parametrize("notation", NOTATIONS)
def test_right_payouts_pass_in_any_notation(save, notation):
    assert exact.verify(save("log", in_notation(notation, commission=True))).findings == []


@pytest.mark.parametrize("notation", NOTATIONS)
def test_wrong_payouts_show_in_any_notation(save, notation):
    [finding] = exact.verify(save("log", in_notation(notation, commission=False))).findings
    assert finding.kind == "payout"
    assert finding.count == counts(FAIR)["banker"]


def test_a_counter_of_bets_is_not_the_stake(save):
    rows = [f"{it['hand']},20,banker,{it['winner']},{it['payout']}\n" for it in on_banker(FAIR)]
    result = exact.verify(save("log", "Bet#,Bet,Choice,Winner,Profit\n" + "".join(rows)))
    assert "stake = 'Bet'" in result.inputs[0].columns
    assert result.findings == []


def with_late_wagers(form):
    early = simulate(1200)
    late = on_banker(only(FAIR, *early[0]), commission=False)
    if form == "table":
        return as_csv([row | {"bet": "", "stake": "", "payout": ""} for row in early] + late)
    return "".join(json.dumps(row) + "\n" for row in early + late)


@pytest.mark.parametrize("form", ["table", "json lines"])
def test_wagers_that_start_late_are_seen(save, form):
    path = save("log", with_late_wagers(form))
    assert payout_faults(exact.verify(path)) == counts(FAIR)["banker"]


@pytest.mark.parametrize("form", ["table", "json lines"])
def test_wagers_that_start_after_the_first_block_bar_a_pass(save, monkeypatch, form):
    monkeypatch.setattr(streams, "_HEAD_BYTES", 4000)
    monkeypatch.setattr(streams, "_BLOCK_BYTES", 12_000)
    path = save("log", with_late_wagers(form))
    assert "'payout' seems to hold money" in exact.verify(path).doubts[0]
    result = exact.verify(path, column={role: role for role in ("bet", "stake", "payout")})
    assert payout_faults(result) == counts(FAIR)["banker"]


@pytest.mark.parametrize(("heading", "options"), [("payout", {}), ("x", {"payout": "x"})])
def test_a_stated_payout_is_believed_however_badly_it_fits(save, heading, options):
    rows = [f"{row['winner']},banker,10,77\n" for row in FAIR]
    path = save("log", f"winner,bet,stake,{heading}\n" + "".join(rows))
    assert payout_faults(exact.verify(path, column=options or None)) == len(FAIR)


UNREAD = {
    "--ignore other": [row | {"other": FAULTY[row["hand"] - 1]["player_cards"]} for row in FAIR],
    "--bet banker": only(on_banker(FAIR), *FAIR[0], "stake", "payout"),
    "--ignore mystery": [row | {"bet": "mystery"} for row in on_banker(FAIR)],
}


@pytest.mark.parametrize("remedy", UNREAD)
def test_unread_cards_or_wagers_bar_a_pass(run, save, remedy):
    result = run("verify", save("log", as_csv(UNREAD[remedy])))
    assert result.status == (2 if "other" in remedy else 4)  # unread cards are a question
    assert remedy.split()[0] in result.out + result.err


@pytest.mark.parametrize("remedy", UNREAD)
def test_the_remedy_for_unread_cards_or_wagers_works(run, save, remedy):
    assert run(f"verify {remedy}", save("log", as_csv(UNREAD[remedy]))).status == 0


def test_ignore_must_name_something(refused, save):
    assert "did you mean 'winner'" in refused("verify --ignore winer", save("log", as_csv(FAIR)))


def with_a_constant(heading):
    return as_csv([row | {heading: 20_000} for row in on_banker(FAIR)])


@pytest.mark.parametrize("heading", ["balance", "wallet", "funds"])
def test_a_bankroll_that_never_moves_is_a_fault(save, heading):
    assert "never moves" in exact.verify(save("log", with_a_constant(heading))).cause


@pytest.mark.parametrize("heading", ["chips", "starting_bankroll", "wallet_id"])
def test_a_constant_that_may_be_a_setting_is_only_a_doubt(save, heading):
    path = save("log", with_a_constant(heading))
    result = exact.verify(path)
    assert (result.verdict, result.findings) == ("inconclusive", [])
    assert f"--ignore {heading}" in result.doubts[0]
    assert exact.verify(path, ignore=heading).verdict == "consistent"


def with_bankroll(log):
    sums = accumulate(row["payout"] for row in log)
    return [row | {"bankroll": 5000 + won} for row, won in zip(log, sums, strict=True)]


def without_payout(row):
    return {key: value for key, value in row.items() if key != "payout"}


OTHER_THAN_PAYOUTS = {
    "profit": lambda row: row["bankroll"] - 5000,
    "net": lambda row: 1 + row["payout"] / row["stake"],
    "house_profit": lambda row: -row["payout"],
}


@pytest.mark.parametrize("heading", OTHER_THAN_PAYOUTS)
@pytest.mark.parametrize("commission", [True, False])
def test_a_column_that_only_sounds_like_a_payout_is_a_doubt(save, heading, commission):
    log = with_bankroll(on_banker(FAIR, commission=commission))
    rows = [without_payout(row) | {heading: OTHER_THAN_PAYOUTS[heading](row)} for row in log]
    result = exact.verify(save("log", as_csv(rows)))
    assert payout_faults(result) == (0 if commission else counts(FAIR[1:])["banker"])
    assert f"'{heading}' seems to hold money" in result.doubts[0]


@pytest.mark.parametrize("is_taken", [True, False])
def test_a_commission_in_a_column_of_its_own_is_a_question(save, is_taken):
    log = with_bankroll(on_banker(FAIR, commission=is_taken))
    for row, in_full in zip(log, on_banker(FAIR, commission=False), strict=True):
        row |= {"payout": in_full["payout"], "commission": int(row["winner"] == "banker")}
    path = save("log", as_csv(log))
    assert "leaves out the commission" in question(path)
    assert payout_faults(exact.verify(path, ignore="commission")) >= counts(FAIR)["banker"]
    if is_taken:
        assert exact.verify(path, ignore="payout").verdict == "consistent"
    else:
        assert "'bankroll' leaves out" in question(path, ignore="payout")


def with_a_tie_bet(tie_pays):
    rows = []
    for row in on_banker(FAIR):
        stake = 5 * (row["hand"] % 2)
        won = stake * (tie_pays if row["winner"] == "tie" else -1)
        rows.append(row | {"tie_bet": stake, "payout": row["payout"] + won})
    return rows


@pytest.mark.parametrize("tie_pays", [8, 7])
def test_one_payout_may_be_for_a_main_bet_and_a_side_bet(save, tie_pays):
    log = with_a_tie_bet(tie_pays)
    ties_backed = sum(row["winner"] == "tie" and row["tie_bet"] > 0 for row in log)
    result = exact.verify(save("log", as_csv(log)))
    assert (payout_faults(result), result.doubts) == (ties_backed * (tie_pays != 8), [])


def test_a_payout_that_may_be_the_main_bets_alone_is_a_question(save):
    path = save("log", as_csv([row | {"tie_bet": 5} for row in on_banker(FAIR)]))
    assert "may pay one wager" in question(path)
    assert exact.verify(path, column={"payout": "payout"}).findings == []


def test_strategies_that_replay_the_hands_are_a_question(save):
    def played(*runs):
        rows = [{"strategy": f"s{at}"} | row for at, run in enumerate(runs) for row in run]
        return save("log", as_csv(rows))

    log = on_banker(FAIR)
    assert "same hands" in question(played(log, log))
    assert exact.verify(played(log[:150], log[150:])).counts == counts(FAIR)


def test_a_list_of_bankrolls_beside_the_hands_is_not_passed_over(save):
    history = [row["bankroll"] for row in with_bankroll(on_banker(FAIR))]
    path = save("log", json.dumps({"hands": FAIR, "bankroll_history": history}))
    assert "--ignore bankroll_history" in question(path)
    assert exact.verify(path, ignore="bankroll_history").verdict == "consistent"
