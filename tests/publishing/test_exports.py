"""The room that the calculator's page has for bets."""

import pytest

import exact
from exact.publishing.site import exports

# In one worker, so that the trees are built once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("published")]


def left_out():
    bets = exports.exported([exact.load_game()])["bets"]
    return [bet["name"] for bet in bets if "keep this page small" in bet.get("reason", "")]


def test_the_whole_catalogue_fits(built_in):
    assert left_out() == []
    assert (built_in / "site/calculator.html").stat().st_size < 2_000_000


def test_a_large_bet_with_no_room_is_left_out_and_later_ones_still_fit(monkeypatch):
    monkeypatch.setattr(exports, "ROOM", 400_000)
    assert left_out() == ["lucky-match"]
