"""What the wagers won, what they should have won, and z."""

from math import sqrt

import pytest

import exact
from tests.simulator import as_csv, only, simulate, wagered

LOG = simulate(600, seed=1)
# The published counts of deals from eight decks.
DEALS = {"banker": 2292252566437888, "player": 2230518282592256, "tie": 475627426473216}
NETS = {
    "banker": {"banker": 0.95, "player": -1, "tie": 0},
    "player": {"banker": -1, "player": 1, "tie": 0},
    "tie": {"banker": -1, "player": -1, "tie": 8},
}


def by_hand(log, stakes_of, winners=tuple(DEALS), cap=1e9):
    """The won, the expected and z, from the three ways that each hand can end."""
    won = expected = variance = 0
    chances = {it: DEALS[it] / sum(DEALS[each] for each in winners) for it in winners}
    for at, hand in enumerate(log):
        wins = {
            winner: sum(min(stake * NETS[bet][winner], cap) for bet, stake in stakes_of(at).items())
            for winner in winners
        }
        mean = sum(chances[it] * wins[it] for it in winners)
        won, expected = won + wins[hand["winner"]], expected + mean
        variance += sum(chances[it] * (wins[it] - mean) ** 2 for it in winners)
    return pytest.approx((won, expected, (won - expected) / sqrt(variance)))


def rows(log, stakes_of):
    return [
        hand | {"coup": at, "bet": bet, "stake": stake}
        for at, hand in enumerate(log)
        for bet, stake in stakes_of(at).items()
    ]


def figures(result):
    return result.winnings.won, result.winnings.expected, result.winnings.z


STAKES = {
    "flat": lambda at: {"banker": 100},
    "changing": lambda at: {("banker", "player", "tie")[at % 3]: 5 + at % 7},
    "hedged": lambda at: {"banker": 100, "player": 90 + at % 5},
    "with a side bet": lambda at: {"banker": 20} | ({"tie": 5} if at % 2 else {}),
}


@pytest.mark.parametrize("name", STAKES)
def test_z_allows_for_wagers_on_one_hand(name):
    assert figures(exact.verify(rows(LOG, STAKES[name]))) == by_hand(LOG, STAKES[name])


def test_z_allows_for_a_cap():
    stakes = STAKES["with a side bet"]
    assert figures(exact.verify(rows(LOG, stakes), max_win=25)) == by_hand(LOG, stakes, cap=25)


def test_z_allows_for_ties_that_are_left_out():
    log, stakes = [hand for hand in LOG if hand["winner"] != "tie"], STAKES["flat"]
    result = exact.verify(rows(log, stakes), no_ties=True)
    assert figures(result) == by_hand(log, stakes, ("banker", "player"))


def test_a_lucky_bettor_who_passes_is_shown_as_lucky(run, save):
    def stakes(at):
        return {"player" if at % 15 == 0 and LOG[at]["winner"] == "player" else "banker": 100}

    won, expected, z = by_hand(LOG, stakes).expected
    result = run("verify", save("log.csv", as_csv(rows(LOG, stakes))))
    report = " ".join(result.out.split())
    assert (result.status, len(result.out.splitlines()) <= 24, z > 3) == (0, True, True)
    assert f"won {won:+.2f} on stakes of 60000.00" in report.replace(",", "")
    assert f"should have won {expected:+.2f} on average; z = {z:+.2f}" in report
    assert "exact risk --played" in report


def test_json_has_the_figures_only_where_there_are_wagers(run, save):
    logs = wagered(LOG, "bankroll after"), only(LOG, "winner")
    found = [run("verify --format json", save("log.csv", as_csv(it))).json for it in logs]
    assert found[0]["winnings"]["won"] == pytest.approx(logs[0][-1]["bankroll"] - 10_000)
    assert found[1]["winnings"] is None
