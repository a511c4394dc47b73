"""Logs that count the winners, with or without a list of hands."""

from collections import Counter
from itertools import chain

import pytest

import exact
from tests.logs.runs import (
    FAIR,
    OUTCOMES,
    SENTENCE,
    by_its_draft,
    counts,
    on_banker,
    printed,
    question,
)
from tests.simulator import as_csv, simulate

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
    "dotted": "Banker wins ...... 45,860\nPlayer wins ...... 44,625\nTies ...... 9,515\n",
    "fractions": "Banker: 45860/100000\nPlayer: 44625/100000\nTie: 9515/100000\n",
    "as R prints": "Banker Player    Tie\n 45860  44625   9515\n",
    "floats": '{"banker_wins": 45860.0, "player_wins": 44625.0, "ties": 9515.0}',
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


RUNNING = ("format = 1", 'tallies = "running"')
ASKED_ABOUT = {
    "Hands: 100000\nBanker: 43610\nPlayer: 44625\nTie: 9515\nDragon 7s: 2250": (
        ('banker = "Banker"', 'banker = ["Banker", "Dragon_7s"]')
    ),
    "banker,player,tie,dragon7\n43610,44625,9515,2250\n0,0,0,0\n": (
        ("headings = 1", 'headings = 1\ntallies = "added"\n[columns]\nbanker_count = [1, 4]')
    ),
    "banker,player,tie\n15286,14875,3171\n30573,29750,6343\n45860,44625,9515\n": RUNNING,
    "B=15286 P=14875 T=3171\nB=30573 P=29750 T=6343\nB=45860 P=44625 T=9515\n": RUNNING,
}


@pytest.mark.parametrize(
    "text", ASKED_ABOUT, ids=["a win apart", "in a table", "running", "printed"]
)
def test_any_other_summary_is_read_by_its_mended_draft(save, text):
    assert by_its_draft(save("log", text), ASKED_ABOUT[text]).counts == WINS


def test_identical_rows_of_counts_are_not_taken_for_one(save):
    path = save("log", "run,banker,player,tie\n" + "1,45860,44625,9515\n" * 5)
    assert "several sets" in question(path)


@pytest.mark.parametrize(("edge", "verdict"), [("1.01%", "consistent"), ("-1.19%", "inconsistent")])
def test_a_reported_edge_is_judged_by_its_draft(save, edge, verdict):
    path = save("log", f"Hands played: 1,000,000\nBanker house edge: {edge}\n")
    assert by_its_draft(path).verdict == verdict


def test_money_beside_the_wins_bars_a_pass_until_it_is_named_or_ignored(save):
    path = save("log", TALLY.format_map(WINS) + "Net profit: 90,000\n")
    assert "net = 'Net profit'" in exact.verify(path).doubts[0]
    assert exact.verify(path, ignore="Net profit").verdict == "consistent"
    layout = {"summary": {"net": "Net profit"}}
    assert exact.verify(path, layout=layout, bet="banker", stake=1).verdict == "inconsistent"


HANDS = printed(SENTENCE, FAIR)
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


def test_the_remedy_for_a_square_with_no_sides_works(run, refused, save):
    path = save("log", a_square_of_totals().replace("Banker \\ Player", ""))
    remedy = refused("verify", path).splitlines()[0].rpartition(" or ")[2]
    assert run(f"verify --format json {remedy}", path).json["counts"] == counts(LOG)


@pytest.mark.parametrize(("edge", "verdict"), [("1,06%", "consistent"), ("1,30%", "inconsistent")])
def test_a_decimal_comma_keeps_the_precision_of_a_typed_figure(edge, verdict):
    assert exact.verify(edge=edge, bet="banker", hands=10**9).verdict == verdict


def test_a_tally_that_matches_the_hands_passes(save):
    text = HANDS + TALLY.format_map(counts(FAIR))
    assert exact.verify(save("log", text)).verdict == "consistent"


def test_a_closing_win_rate_is_no_winner(save):
    result = exact.verify(save("log", HANDS + "Banker win rate: 45.2%\nPlayer win rate: 44.3%\n"))
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))


def test_a_tally_with_its_sides_swapped_is_a_finding(save):
    banker, player, tie = map(counts(FAIR).get, OUTCOMES)
    text = HANDS + TALLY.format(banker=player, player=banker, tie=tie)
    assert [each.rule for each in exact.verify(save("log", text)).findings] == ["winner-tally"]


@pytest.mark.parametrize("ending", ["Hands played: 500", "Total: 500", TALLY.format_map(WINS)])
def test_more_hands_than_the_log_shows_are_a_doubt(save, ending):
    result = exact.verify(save("log", HANDS + ending))
    assert (result.verdict, result.counts) == ("inconclusive", counts(FAIR))
    assert "accounts for only" in result.doubts[0]


def test_wins_that_do_not_add_up_to_the_hands_are_a_question(save):
    assert "do not add up" in question(save("log", "Hands: 103000\n" + TALLY.format_map(WINS)))


@pytest.mark.parametrize("line", ["lost = 201455", "Total lost: $201,455", "total_loss = -201455"])
def test_a_sum_lost_is_a_doubt(save, line):
    result = exact.verify(save("log", f"{TALLY.format_map(WINS)}{line}\n"))
    assert (result.verdict, result.counts) == ("inconclusive", WINS)
    assert "was not checked" in result.doubts[0]


def test_a_count_of_wagers_lost_is_no_money(save):
    path = save("log", f"{TALLY.format_map(WINS)}Lost: {WINS['player']}\n")
    assert exact.verify(path).verdict == "consistent"


def block_of_a_shoe(log, number, separator, title):
    """A title, rows with no headings, and a tally."""
    text = f"--- Shoe #{number} ---\n"
    for row in log:
        hands = ([*row[f"{side}_cards"].split(), "-"][:3] for side in ("player", "banker"))
        cells = [row["winner"], row["player_total"], row["banker_total"], *chain(*hands)]
        text += separator.join(map(str, cells)) + "\n"
    tally = "Player wins: {player}\nBanker wins: {banker}\nTies: {tie}\n"
    return f"{text}{title}\n{tally.format_map(counts(log))}"


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
@pytest.mark.parametrize("title", ["", "*** Summary ***", "--- Shoe summary ---"])
def test_the_titles_and_tallies_of_shoes_are_no_headings_and_no_hands(save, separator, title):
    shoes = [FAIR[start : start + 30] for start in range(0, len(FAIR), 30)]
    blocks = (block_of_a_shoe(it, number, separator, title) for number, it in enumerate(shoes, 1))
    result = exact.verify(save("log", "".join(blocks)))
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))
    assert "player_total" in result.inputs[0].columns


def test_a_total_of_the_stakes_below_the_hands_is_no_number_of_hands(save):
    text = as_csv(log := on_banker(FAIR))
    total = ["20000" if name == "stake" else "" for name in log[0]]
    result = exact.verify(save("log", text + ",".join(["TOTAL", *total[1:]]) + "\n"))
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))


@pytest.mark.parametrize("layout", [None, {"summary": {"net": "Net profit"}}])
def test_money_that_has_several_values_is_a_doubt(save, layout):
    path = save("log", HANDS + "Net profit: 170\nNet profit: -20\n")
    [doubt] = exact.verify(path, layout=layout).doubts
    assert "verify each run by itself" in doubt
    assert exact.verify(path, layout=layout, ignore="Net profit").verdict == "consistent"
