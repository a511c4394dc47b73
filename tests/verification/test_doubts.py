"""A doubt withholds a pass, and excuses no fault."""

import json

import pytest

import exact
from exact.logs.ledger import Doubt, Example
from tests.simulator import MONEY_FAULTS, simulate, wagered
from tests.verification.built_hands import FILE, verified

LOG = simulate(600, seed=1)
TEXT = "column 'amount' moves with the wagers, but was not read"
DOUBT = Doubt(TEXT, examples=(Example(FILE, 7, "amount=9.5"),))


def test_no_log_passes_with_a_doubt():
    result = verified(LOG, [DOUBT])
    assert (result.verdict, result.doubts) == ("inconclusive", [TEXT])


def test_a_doubt_excuses_no_fault():
    log = wagered(LOG, "payout", MONEY_FAULTS["no commission"])
    assert verified(log, [DOUBT]).verdict == "inconsistent"


@pytest.mark.parametrize(("doubts", "listed"), [([], []), ([DOUBT], [TEXT])])
def test_json_lists_the_doubts(doubts, listed):
    assert json.loads(exact.render(verified(LOG, doubts), "json"))["doubts"] == listed


@pytest.mark.parametrize("detail", [False, True])
@pytest.mark.parametrize("words", [TEXT, "line 7: amount=9.5"])
def test_the_report_shows_the_doubt_and_its_line(detail, words):
    assert words in exact.render(verified(LOG, [DOUBT]), detail=detail)
