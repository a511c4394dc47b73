"""Logs that count the winners, with or without a list of hands."""

from collections import Counter

import pytest

import exact
from tests.logs.runs import FAIR, OUTCOMES, counts, scores
from tests.simulator import simulate

WINS = {"banker": 45_860, "player": 44_625, "tie": 9_515}
TALLY = "Banker: {banker}\nPlayer: {player}\nTie: {tie}\n"
SUMMARIES = {
    "after a prompt": "how many? Banker won: 45860\nPlayer won: 44625\nTies: 9515\nhow many? ",
    "after chatter": "MoneyChecks: 5\n" * 3000 + "Banker: 45,860\nPlayer: 44,625\nTie: 9,515\n",
    "prose": "Out of 100,000 hands, Banker won 45860, Player won 44625, and there were 9515 ties.",
    "beside theory": (
        "Theory\nB: 45.9%\nP: 44.6%\nT: 9.5%\n\n"
        "Measured over 100000 hands\nB: 45.860%\nP: 44.625%\nT: 9.515%"
    ),
    "beside streaks": (
        "Banker: 45860\nPlayer: 44625\nTie: 9515\n\n"
        "Longest streaks\nBanker: 17\nPlayer: 15\nTie: 5\n"
    ),
    "a win apart": "Hands: 100000\nBanker: 43610\nPlayer: 44625\nTie: 9515\nDragon 7s: 2250",
    "as R prints": "Banker Player    Tie\n 45860  44625   9515\n",
    "floats": '{"banker_wins": 45860.0, "player_wins": 44625.0, "ties": 9515.0}',
    "running totals": "banker,player,tie\n15286,14875,3171\n30573,29750,6343\n45860,44625,9515\n",
    "running, printed": "B=15286 P=14875 T=3171\nB=30573 P=29750 T=6343\nB=45860 P=44625 T=9515\n",
    "a last row of sums": (
        "run,banker,player,tie\n1,44960,43825,9425\n2,900,800,90\n3,45860,44625,9515"
    ),
    "a count a row": "shoe,outcome,count\n"
    + "".join(f"{n},banker,9172\n{n},player,8925\n{n},tie,1903\n" for n in range(5)),
}


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_summary(save, name):
    result = exact.verify(save("log", SUMMARIES[name]))
    assert result.counts == WINS
    assert result.verdict == "consistent"


LOG = simulate(3000, seed=4)
BY_TOTALS = Counter((row["player_total"], row["banker_total"]) for row in LOG)


def a_row_for_each_pair_of_totals():
    rows = [f"{player},{banker},{n}\n" for (player, banker), n in sorted(BY_TOTALS.items())]
    return "player,banker,n\n" + "".join(rows)


def a_square_of_totals():
    text = "Banker \\ Player,0,1,2,3,4,5,6,7,8,9\n"
    for banker in range(10):
        text += f"{banker}," + ",".join(str(BY_TOTALS[it, banker]) for it in range(10)) + "\n"
    return text


@pytest.mark.parametrize("write", [a_row_for_each_pair_of_totals, a_square_of_totals])
def test_counts_by_both_totals(save, write):
    result = exact.verify(save("log", write()))
    assert result.counts == counts(LOG)
    assert result.verdict == "consistent"


@pytest.mark.parametrize(("edge", "verdict"), [("1,06%", "consistent"), ("1,30%", "inconsistent")])
def test_a_decimal_comma_keeps_the_precision_of_a_typed_figure(edge, verdict):
    assert exact.verify(edge=edge, bet="banker", hands=10**9).verdict == verdict


def test_a_tally_that_matches_the_hands_passes(save):
    text = scores(FAIR) + TALLY.format_map(counts(FAIR))
    assert exact.verify(save("log", text)).verdict == "consistent"


def test_a_tally_with_its_sides_swapped_is_a_finding(save):
    banker, player, tie = map(counts(FAIR).get, OUTCOMES)
    text = scores(FAIR) + TALLY.format(banker=player, player=banker, tie=tie)
    assert [each.rule for each in exact.verify(save("log", text)).findings] == ["winner-tally"]


@pytest.mark.parametrize(
    "text",
    [scores(FAIR) + "Hands played: 500", "Hands: 103000\n" + TALLY.format_map(WINS)],
    ids=["listed", "counted"],
)
def test_more_hands_than_the_log_shows_are_a_doubt(save, text):
    result = exact.verify(save("log", text))
    assert result.verdict == "inconclusive"
    assert "accounts for only" in result.doubts[0]


def test_a_summary_stands_for_the_hands_that_are_not_listed(save):
    text = scores(FAIR[:9]) + TALLY.format_map(WINS)
    assert exact.verify(save("log", text)).hands == 100_000
