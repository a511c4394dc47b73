"""A doubt withholds any verdict that it could change."""

import json

import pytest

import exact
from exact.logs.ledger import Bearing, Doubt, Example
from tests.simulator import MONEY_FAULTS, ReadsTotal, only, simulate, wagered
from tests.verification.built_hands import FILE, verified

LOG = simulate(600, seed=1)
FAULTY = {
    "draws": simulate(600, 1, ReadsTotal()),
    "money": wagered(LOG, "payout", MONEY_FAULTS["no commission"]),
    "rates": only([hand for hand in LOG if hand["winner"] != "player"], "winner"),
}
TEXT = "column 'amount' moves with the wagers, but was not read"
DOUBT = Doubt(TEXT, Bearing.MONEY, (Example(FILE, 7, "amount=9.5"),))


@pytest.mark.parametrize("bearing", Bearing)
def test_no_log_passes_with_a_doubt(bearing):
    result = verified(LOG, [Doubt(TEXT, bearing)])
    assert result.verdict == "inconclusive"
    assert result.doubts == [TEXT]


@pytest.mark.parametrize(
    ("bearing", "withheld"),
    [
        (Bearing.NOTHING, []),
        (Bearing.MONEY, ["money"]),
        (Bearing.RATES, ["rates"]),
        (Bearing.EVERYTHING, ["draws", "money", "rates"]),
    ],
)
@pytest.mark.parametrize("fault", FAULTY)
def test_a_finding_stands_unless_the_doubt_could_explain_it(fault, bearing, withheld):
    verdict = verified(FAULTY[fault], [Doubt(TEXT, bearing)]).verdict
    assert verdict == ("inconclusive" if fault in withheld else "inconsistent")


def test_a_finding_in_doubt_is_kept_but_is_no_cause():
    report = json.loads(exact.render(verified(FAULTY["money"], [DOUBT]), "json"))
    assert [finding["unproven"] for finding in report["findings"]] == [True]
    assert report["cause"] is None


def test_the_report_names_a_finding_in_doubt():
    report = " ".join(exact.render(verified(FAULTY["money"], [DOUBT])).split())
    assert "Unproven: if the log was read rightly, Banker wins were paid 1 to 1" in report


@pytest.mark.parametrize(("doubts", "listed"), [([], []), ([DOUBT], [TEXT])])
def test_json_lists_the_doubts(doubts, listed):
    assert json.loads(exact.render(verified(LOG, doubts), "json"))["doubts"] == listed


@pytest.mark.parametrize("detail", [False, True])
@pytest.mark.parametrize(
    "words",
    [
        TEXT,
        "line 7: amount=9.5",
        "exact verify log.csv --save-layout log.layout.toml",
        "--layout log.layout.toml",
    ],
)
def test_the_report_shows_the_doubt_and_what_to_run(detail, words):
    assert words in exact.render(verified(LOG, [DOUBT]), detail=detail)


def test_a_doubt_that_no_layout_would_settle_offers_none():
    log = wagered(LOG, "bankroll after", transfer=lambda at, held: 100 * (at % 20 == 9))
    report = exact.render(verified(log))
    assert "Doubt:" in report
    assert "layout" not in report
