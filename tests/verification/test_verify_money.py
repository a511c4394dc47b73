"""Wagers, ledgers and reported results, on logs settled by the twin."""

import random
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import exact
from exact.verification.money.bands import Sums, band
from tests import twin
from tests.simulator import as_csv, only, simulate
from tests.twin_bets import BETS

LOG = simulate(4000, seed=1)
SHORT = LOG[:600]
B, P, T = 458_597, 446_247, 95_156  # a million hands at the published rates


def net_of(bet, row):
    return BETS[bet](*(twin.cards(row[f"{side}_cards"]) for side in ("player", "banker")))


def ledger(log, stake=lambda row: 20, bet=lambda row: "banker", pay=net_of):
    rows = [row | {"bet": bet(row), "stake": stake(row)} for row in log]
    return [row | {"payout": float(row["stake"] * pay(row["bet"], row))} for row in rows]


def without_commission(bet, row):
    return round(net_of(bet, row))


def rules(result):
    return {finding.rule: finding.count for finding in result.findings}


def test_large_bets_that_never_win_fail_and_the_sums_are_exact():
    rng = random.Random(0)
    log = ledger(LOG, lambda row: 500 if row["winner"] != "banker" and rng.random() < 0.1 else 10.1)
    result = exact.verify(only(log, "winner", "bet", "stake", "payout"))
    assert ("stakes of 500" in result.cause, result.verdict) == (True, "inconsistent")
    assert result.wagers[0].staked == sum(Fraction(str(row["stake"])) for row in log)
    assert result.wagers[0].won == sum(
        Fraction(str(it["stake"])) * net_of("banker", it) for it in log
    )


def test_a_bettor_who_sees_some_results_fails():
    rng = random.Random(0)
    log = ledger(LOG, bet=lambda row: row["winner"] if rng.random() < 0.2 else "player")
    assert "frequency-wagers-all-wagers" in rules(exact.verify(log))


def test_a_martingale_passes_even_if_it_stops_at_its_worst():
    stake, log = 1, []
    for row in LOG:
        log += ledger([row], lambda _, stake=stake: stake)
        stake = {"player": 2 * stake, "tie": stake, "banker": 1}[row["winner"]]
    worst = max(range(len(log)), key=lambda at: log[at]["stake"])
    assert log[worst]["stake"] >= 512
    assert not any(exact.verify(log[:end]).findings for end in (worst, worst + 1, len(log)))


def test_the_band_holds_for_one_who_stops_when_ahead():
    """A walk of fair coins leaves a fixed normal band sooner or later, but seldom this one."""
    walks = np.random.default_rng(0).choice([-1, 1], (2000, 2000)).cumsum(axis=1)
    steps, highs = np.arange(19, 2000, 20), []
    for size in steps + 1:
        sums = Sums(np.array([-1.0, 1]), size, 1, chances=np.array([0.5, 0.5]) * size)
        highs.append(band([sums], 1, 0.1)[1])
    assert (walks[:, steps] > stats.norm.isf(0.05) * np.sqrt(steps + 1)).any(axis=1).mean() > 0.15
    assert (walks[:, steps] > highs).any(axis=1).mean() < 0.05
    assert highs[-1] < 4.5 * 2000**0.5


def test_many_bettors_on_one_hand_are_not_independent_wagers():
    log = [row | {"coup": at} for at, row in enumerate(ledger(SHORT)) for _ in range(30)]
    result = exact.verify(log)
    assert (result.verdict, result.hands, result.wagers[0].wagers) == ("consistent", 600, 600)


def test_a_wager_is_valued_by_the_cards_seen():
    """A pair's chance, from the ranks that five hands leave of one deck."""
    log = simulate(6, seed=2, decks=1)
    seen = [card.rank for row in log[:5] for key in list(row)[1:3] for card in twin.cards(row[key])]
    left = [4 - seen.count(rank) for rank in range(1, 14)]
    pair = sum(n * (n - 1) for n in left) / (sum(left) * (sum(left) - 1))
    log = [*log[:5], *ledger(log[5:], bet=lambda _: "player-pair")]
    log = [dict.fromkeys(log[-1]) | row for row in log]
    result = exact.verify(log, decks=1, column={"bet": "bet", "stake": "stake", "payout": "payout"})
    assert result.wagers[0].expected == pytest.approx(20 * (12 * pair - 1))


def test_without_cards_a_rich_side_bet_may_be_counted():
    rng = random.Random(0)
    log = ledger(
        LOG,
        lambda row: 5 * (rng.random() < (0.6 if row["winner"] == "tie" else 0.2)),
        lambda _: "tie",
    )
    assert exact.verify(log).verdict == "inconsistent"
    blind = exact.verify(only(log, "player_total", "banker_total", "bet", "stake", "payout"))
    assert (blind.verdict, "counting" in blind.reasons[0]) == ("inconclusive", True)


def with_bankroll(log, step=lambda row: row["payout"]):
    purses = 5000 + np.cumsum([step(row) for row in log])
    return [row | {"bankroll": float(purse)} for row, purse in zip(log, purses, strict=True)]


def test_a_bankroll_must_move_by_each_payout():
    wins = sum(row["winner"] == "banker" for row in SHORT[1:])
    twice = with_bankroll(ledger(SHORT), lambda row: row["payout"] + 20 * (row["payout"] > 0))
    result = exact.verify(twice)
    assert (list(rules(result)), "stake" in result.cause) == (["payout-bankroll"], True)
    assert result.findings[0].count == wins
    unsaid = with_bankroll(ledger(SHORT, pay=without_commission))
    assert "payout-bankroll" in rules(
        exact.verify(only(unsaid, *LOG[0], "bet", "stake", "bankroll"))
    )


def test_a_pair_of_columns_for_each_bet():
    log = [
        row | {"banker_bet": 20, "banker_profit": float(20 * net_of("banker", row))}
        | {"tie_bet": 5, "tie_profit": 35 if row["winner"] == "tie" else -5}
        for row in SHORT
    ]  # fmt: skip
    result = exact.verify(log)
    assert rules(result) == {"payout-tie": sum(row["winner"] == "tie" for row in SHORT)}
    assert "for 1" in result.cause


def test_win_loss_and_push_stand_for_the_winner():
    rng = random.Random(0)
    log = ledger(SHORT, bet=lambda _: rng.choice(["banker", "player", "tie"]))
    log = [
        row | {"result": ("Loss", "Push", "Win")[1 + int(np.sign(row["payout"]))]} for row in log
    ]
    result = exact.verify(only(log, "bet", "stake", "result", "payout"))
    told = [row["winner"] for row in log if row["bet"] != "tie"]
    assert (result.findings, result.counts) == ([], {it: told.count(it) for it in result.counts})
    assert result.wagers[0].wagers == len(log)
    log[9] |= {"result": "Win" if log[9]["result"] != "Win" else "Loss"}
    assert rules(exact.verify(log)) == {"payout-result": 1}


@pytest.mark.parametrize("key", ["time", "id"])
def test_wagers_that_share_a_key_are_one_hand(save, key):
    log = [
        {key: f"12:{at // 60:02}:{at % 60:02}"}
        | only(ledger([row], bet=lambda _, it=bet: it), "winner", "bet", "stake", "payout")[0]
        for at, row in enumerate(SHORT)
        for bet in ("banker", "tie")
    ]
    assert exact.verify(save("log", as_csv(log))).hands == len(SHORT)


def test_rounding_is_no_excuse_for_a_forgotten_commission():
    forgot = ledger(SHORT, lambda _: 10, pay=without_commission)
    result = exact.verify(forgot)
    assert (result.hints, "no commission" in result.cause) == ([], True)
    hidden = exact.verify(forgot, round_to=1)
    assert (hidden.verdict, "could hide that it was forgotten" in hidden.reasons[0]) == (
        "inconclusive",
        True,
    )
    floored = [row | {"payout": row["payout"] // 1} for row in ledger(SHORT, lambda _: 15)]
    cost = sum(row["winner"] == "banker" for row in SHORT) * 0.25 / (15 * len(SHORT))
    assert (
        f"raises the house edge of banker by about {cost:.3%}"
        in exact.verify(floored, round_to=1).hints[0]
    )


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--edge 1.06% --bet banker --hands 1000000", 0, "fits"),
        ("--edge 1.06% --bet banco --hands 5000", 4, "forgotten commission"),
        ("--edge -1.24% --bet banker --hands 1000000", 3, "no commission"),
        ("--edge 1.169% --bet banker --hands 1e9", 4, "only as an edge per resolved bet"),
        ("--edge -14.36% --bet tie --hands 1e7", 4, "only with its sign reversed"),
        ("--edge 23.9% --bet tie --hands 1e6", 3, "for 1"),
        ("--net -105790 --stake 10 --bet banker --hands 1e6", 0, "fits"),
        ("--net 123510 --stake 10 --bet banker --hands 1e6", 3, "a wrong reported result"),
        (f"--counts banker={B},player={P},tie={T} --bet banker --edge 1.1%", 0, "the logged hands"),
        (
            f"--counts banker={B},player={P},tie={T} --bet banker --edge 1.00%",
            3,
            "the logged hands",
        ),
        ("--edge 1.06% --bet banker", 2, "--hands"),
        ("--net 5 --hands 99 --bet tie", 2, "--stake"),
        ("--edge 1.06 --bet banker --hands 99", 2, "1.06%"),
    ],
)
def test_claims_from_options(run, options, status, words):
    result = run(f"verify {options}")
    assert (result.status, words in " ".join((result.out + result.err).split())) == (status, True)


@pytest.mark.parametrize(
    ("summary", "labels", "bet"),
    [
        (
            "Hands played: 1,000,000\nBanker house edge: {edge:.2%}\nPlayer house edge: 1.24%",
            {"edge": ["Banker house edge", "Player house edge"]},
            None,
        ),
        ("1000000 hands, always betting on Banker\nRTP: {back:.3%}", {"return": "RTP"}, "banker"),
        (
            "Hands: 1000000\nBet: Banker\nBet size: $10\nStarting bankroll: $200,000\n"
            "Final bankroll: ${end:,.2f}",
            {
                "start": "Starting bankroll",
                "end": "Final bankroll",
                "stake": "Bet size",
                "bet": "banker",
            },
            None,
        ),
        (
            '{{"hands": 1000000, "bet": "banker", "stake": 10, "net": {net}}}',
            {"net": "net", "stake": "stake", "bet": "banker"},
            None,
        ),
        (
            f"Bet,Wins,House edge\nBanker,{B},{{edge:.3%}}\nPlayer,{P},1.235%\nTie,{T},14.360%",
            {"edge": ["Banker House edge", "Player House edge", "Tie House edge"]},
            None,
        ),
    ],
)
def test_claims_in_a_summary(save, summary, labels, bet):
    for pays, expected in ((0.95, []), (1, ["claim"])):
        mean = (pays * B - P) / 10**6
        text = summary.format(
            edge=-mean, back=1 + mean, end=200_000 + 10**7 * mean, net=round(10**7 * mean, 2)
        )
        result = exact.verify(save("log", text), layout={"summary": labels}, bet=bet)
        assert [finding.kind for finding in result.findings] == expected
        assert (result.hands, result.verdict == "consistent") == (10**6, not expected)


def test_a_net_result_is_held_against_the_wagers_above_it(save):
    log = ledger(SHORT)
    net, layout = sum(row["payout"] for row in log), {"summary": {"net": "Net profit"}}
    verdicts = [
        exact.verify(save("log", f"{as_csv(log)}\nNet profit: {it}\n"), layout=layout).verdict
        for it in (net, net + 40)
    ]
    assert verdicts == ["consistent", "inconsistent"]


def test_wagers_on_an_unknown_bet_bar_a_pass_until_they_are_left_out():
    def wager(at, hand):
        if at % 10 == 0:
            return {"bet": "moonshot", "stake": 5, "payout": -5}
        return {"bet": "tie", "stake": 5, "payout": 40 if hand["winner"] == "tie" else -5}

    hands = [hand | wager(at, hand) for at, hand in enumerate(exact.deal(3000, seed=1))]
    result = exact.verify(hands)
    assert (result.verdict, result.findings) == ("inconclusive", [])
    assert "--ignore moonshot" in result.reasons[0]
    assert [it.count for it in result.ignored if "moonshot" in it.what] == [300]
    assert exact.verify(hands, ignore="moonshot")


@pytest.mark.parametrize("loss", ["(100)", "100-", "($100.00)"])
def test_a_loss_as_accountants_write_it(loss):
    nets = {"player": "100", "banker": loss, "tie": "0"}
    winners = [hand["winner"] for hand in simulate(300)]
    result = exact.verify(
        [{"winner": it, "bet": "player", "stake": "100", "payout": nets[it]} for it in winners]
    )
    assert not result.findings
    assert not result.ignored
    assert result.wagers[0].won == 100 * (winners.count("player") - winners.count("banker"))
