"""A table's cap on wins, in odds, risk and verify."""

import random
from fractions import Fraction

import pytest

import exact
from tests import twin
from tests.engine.test_published import COUNTS
from tests.simulator import as_csv, simulate

DEALS, BANKER, PLAYER, TIE = COUNTS[8]
LOG = simulate(1500, seed=3)
# Twenty faces are struck, and one on Player's first card makes Tie pay 80 to 1.
STRUCK = (
    exact.load_game()
    .vary(multipliers={"cards": {20: 1}, "values": {10: 1}})
    .with_bets(exact.Bet("tie", [exact.Row("tie", 8, multiplier=["player_1"])]))
)


def edge(bet, **options):
    return exact.odds(bet=bet, **options).bets[bet].house_edge


def test_a_capped_tie_pays_the_cap():
    assert edge("tie", stake=100, max_win=500) == 1 - Fraction(6 * TIE, DEALS)


def test_a_cap_that_no_win_reaches_changes_nothing():
    assert edge("tie", stake=100, max_win=800) == 1 - Fraction(9 * TIE, DEALS)


def test_the_cap_is_on_what_is_left_after_commission():
    assert edge("banker", stake=100, max_win=90) == (PLAYER - Fraction(9, 10) * BANKER) / DEALS


def test_a_capped_win_is_rounded_down_to_a_chip_too():
    assert edge("tie", stake=100, max_win=520, round_to=50) == 1 - Fraction(6 * TIE, DEALS)


def test_only_the_rows_past_the_cap_are_cut():
    shoe = twin.cards("6S KS KH 3D 3H 4C QD")

    def lucky_six(player, banker):
        if twin.winner(player, banker) == "banker" and twin.total(banker) == 6:
            return 12 if len(banker) == 2 else 15
        return -1

    counts = {twin.name(card): 1 for card in shoe}
    capped = edge("lucky-6", shoe=counts, stake=10, max_win=150)
    assert capped == -twin.mean(twin.every_coup(shoe), lucky_six)


def test_a_meter_is_capped():
    value = exact.odds(bet="dragon-dragon", stake=10, max_win=60).bets["dragon-dragon"]
    assert max(value.distribution) == 6


def test_a_multiplied_win_is_capped():
    value = exact.odds(game=STRUCK, stake=10, max_win=200).bets["tie"]
    assert list(value.distribution) == [-1, 8, 20]


def test_the_report_says_what_the_cap_costs(run):
    out = run("odds --stake 100 --max-win 500").out
    assert "The cap raises the edge of tie from 14.3596% to 42.9064%." in out


def test_the_report_says_when_the_cap_costs_nothing(run):
    assert "No win reaches past the cap." in run("odds --stake 100 --max-win 2500").out


def test_a_win_brings_back_the_cap_and_the_stake(run):
    tie = run("odds --stake 100 --max-win 500 --format json").json["bets"]["tie"]
    assert tie["win_brings_back"] == ["600"]


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("odds --max-win 500", "--stake 100"),
        ("odds --stake 5 --max-win 0", "above 0"),
        ("risk --wager tie=1 --max-win lots", "--max-win"),
        ("verify --counts banker=45,player=44,tie=9 --max-win 5", "leave it out"),
    ],
)
def test_refusals(refused, line, remedy):
    assert remedy in refused(line)


def test_risk_caps_each_wager_by_its_own_stake():
    coup = exact.risk({"tie": 100, "player": 600}, max_win=500).coup
    assert coup.distribution == {
        -700: Fraction(BANKER, DEALS),
        400: Fraction(PLAYER, DEALS),
        500: Fraction(TIE, DEALS),
    }


def test_risk_rounds_wins_down():
    assert list(exact.risk({"banker": 10}, round_to=1).coup.distribution) == [-10, 0, 9]


def on_tie(cap, pays=8, fee=0):
    """Stakes of 10 to 100 on Tie, with each win cut to the cap."""
    rng, rows = random.Random(1), []
    for hand in LOG:
        stake = rng.randrange(10, 101, 10)
        won = min(pays * stake, cap) if hand["winner"] == "tie" else -stake
        rows.append(hand | {"bet": "tie", "stake": stake, "payout": won - fee * stake})
    return rows


def test_verify_accepts_capped_payouts(run, save):
    log = save("log.csv", as_csv(on_tie(cap=300)))
    assert run("verify --max-win 300", log).status == 0


def test_verify_accepts_a_capped_bankroll():
    rows, held = on_tie(cap=300), 100_000
    for row in rows:
        held += row.pop("payout")
        row["bankroll"] = held
    assert exact.verify(rows, max_win=300).verdict == "consistent"


def test_verify_accepts_a_capped_bet_with_a_fee():
    tie = exact.Bet("tie", [("tie", 8)], fee="50%")
    game = exact.load_game().with_bets(tie)
    assert exact.verify(on_tie(cap=300, fee=0.5), game, max_win=300).verdict == "consistent"


def test_verify_accepts_capped_multipliers():
    rng, rows = random.Random(2), []
    for hand in LOG:
        pays = 80 if rng.randrange(52) < 20 else 8
        won = min(10 * pays, 200) if hand["winner"] == "tie" else -10
        rows.append(hand | {"bet": "tie", "stake": 10, "payout": won})
    assert exact.verify(rows, STRUCK, max_win=200).verdict == "consistent"


def test_verify_sums_the_capped_wins():
    rows = on_tie(cap=300)
    assert exact.verify(rows, max_win=300).wagers[0].won == sum(row["payout"] for row in rows)


def test_verify_expects_the_capped_wins():
    rows = [{key: row[key] for key in ("winner", "bet", "stake", "payout")} for row in on_tie(300)]
    tie = TIE / DEALS
    due = sum(tie * min(8 * row["stake"], 300) - (1 - tie) * row["stake"] for row in rows)
    assert exact.verify(rows, max_win=300).wagers[0].expected == pytest.approx(due)


def test_verify_names_a_cap_that_was_not_applied():
    result = exact.verify(on_tie(cap=800), max_win=300)
    assert "past the table's cap were paid in full" in result.cause


def test_verify_names_a_cap_that_was_not_stated():
    assert "--max-win 300" in exact.verify(on_tie(cap=300)).cause


def test_a_cap_hides_no_other_fault():
    assert '"for 1"' in exact.verify(on_tie(cap=300, pays=7), max_win=300).cause


@pytest.mark.parametrize(
    ("reported", "verdict"), [("42.91%", "consistent"), ("14.36%", "inconsistent")]
)
def test_a_reported_edge_is_held_against_the_capped_one(reported, verdict):
    result = exact.verify(edge=reported, bet="tie", hands=10**7, stake=100, max_win=500)
    assert result.verdict == verdict


def test_a_reported_edge_under_a_cap_needs_its_stake():
    result = exact.verify(edge="42.91%", bet="tie", hands=10**7, max_win=500)
    assert "give --stake" in result.doubts[0]
