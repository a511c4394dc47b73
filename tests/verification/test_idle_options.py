"""Each option of `verify` takes effect, or is refused."""

import pytest

from tests.simulator import as_csv, simulate, wagered

LOG = simulate(300, seed=1)
COUNTS = "--counts banker=45860,player=44625,tie=9515"
EDGE = "--edge 1.06% --bet banker --hands 1000000"


@pytest.fixture(autouse=True)
def logs(save):
    save("hands.csv", as_csv(LOG))
    save("payouts.csv", as_csv(wagered(LOG, "payout")))
    save("bankroll.csv", as_csv(wagered(LOG, "bankroll after")))
    save("flat.csv", as_csv(wagered(LOG, "payout", stakes=[10])))


@pytest.mark.parametrize("hands", [299, 301, 5000])
def test_hands_must_be_the_number_read(refused, hands):
    assert "but 300 hands were read" in refused(f"verify hands.csv --hands {hands}")


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("hands.csv", "--payout net"),
        ("hands.csv", "--round-to 1"),
        ("hands.csv", "--stake 10"),
        ("hands.csv", "--bet banker"),
        ("hands.csv", "--meter 1000"),
        ("hands.csv", "--rebate-on stakes"),
        ("hands.csv", "--no-ties"),
        ("bankroll.csv", "--payout gross"),
        ("payouts.csv", "--top-ups"),
        ("payouts.csv", "--bet banker"),
        ("payouts.csv", "--stake 10"),
        (COUNTS, "--bet banker"),
        (COUNTS, "--encoding latin-1"),
        (COUNTS, "--hands 5000"),
        (EDGE, "--stake 10"),
        (EDGE, "--no-ties"),
        (EDGE, "--tie-pays 9"),
    ],
)
def test_an_option_with_no_effect_is_refused(refused, line, option):
    assert option.split()[0] in refused(f"verify {line} {option}")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("hands.csv --hands 300", 0),
        ("flat.csv --stake 10", 0),
        ("payouts.csv --payout net", 0),
        ("payouts.csv --payout gross", 3),
        ("payouts.csv --commission 4%", 3),
        ("bankroll.csv --tie-pays 9", 3),
        ("bankroll.csv --round-to 0.01", 0),
        ("hands.csv --decks 1", 3),
        (f"{EDGE} --commission 10%", 3),
    ],
)
def test_an_option_that_applies_takes_effect(run, line, status):
    assert run(f"verify {line}").status == status


def test_a_typed_figure_that_cannot_be_checked_bars_a_pass(run):
    [doubt] = run("verify hands.csv --net 50 --format json").json["doubts"]
    assert doubt.endswith("give --stake, or leave the option out")
