"""Pair flags against the cards, draws past a natural, and logs that skip hands."""

import pytest

import exact
from tests import twin
from tests.simulator import simulate
from tests.verification.built_hands import SIDES, played, verified

LOG = simulate(1500, seed=1)


def flagged(is_pair):
    def flags(hand):
        openings = {side: twin.cards(hand[f"{side}_cards"])[:2] for side in SIDES}
        return {f"{side}_pair": int(is_pair(*cards)) for side, cards in openings.items()}

    return [hand | flags(hand) for hand in LOG]


RIGHT = flagged(lambda one, other: one.rank == other.rank)


def test_right_pair_flags_pass():
    result = verified(RIGHT)
    assert result.verdict == "consistent"
    assert "each pair flag" in result.checked


@pytest.mark.parametrize(
    ("is_pair", "cause"),
    [
        (lambda one, other: twin.value(one) == twin.value(other), "cards of equal value"),
        (lambda one, other: one == other, "a pair was not flagged"),
        (lambda one, other: one.rank == other.rank or one.rank == 1, "cards that differ"),
    ],
)
def test_wrong_pair_flags_are_named_and_counted(is_pair, cause):
    log = flagged(is_pair)
    result = verified(log)
    assert cause in result.cause
    assert result.faulty_hands == sum(row != it for row, it in zip(log, RIGHT, strict=True))


def test_a_blank_pair_flag_is_no_fault():
    assert verified([row | {"banker_pair": -1} for row in RIGHT])


def test_pair_flags_with_no_cards_are_listed_as_not_checked():
    log = [{key: row[key] for key in ("winner", "player_pair", "banker_pair")} for row in RIGHT]
    assert "the pair flags: no cards are given" in verified(log).not_checked


def test_a_draw_past_a_natural_is_named():
    def drawing_on(hand):
        player, banker = (twin.cards(hand[f"{side}_cards"]) for side in SIDES)
        draws = twin.total(player[:2]) >= 8 and twin.total(banker) <= 5
        return hand["player_cards"], hand["banker_cards"] + " 4C" * draws

    cause = exact.verify(map(drawing_on, LOG)).cause
    assert cause.startswith("Banker draws a third card though Player has a natural")


def by_a_counter(log):
    """The hands that start with more than two 4s to 7s a deck gone, beyond their share."""
    shoe, is_played = None, []
    for hand in log:
        if hand["shoe"] != shoe:
            shoe, left = hand["shoe"], [twin.value(card) for card in twin.DECK] * 8
        is_played.append(sum(4 <= it <= 7 for it in left) / len(left) < 14 / 52)
        for card in twin.cards(f"{hand['player_cards']} {hand['banker_cards']}"):
            left.remove(twin.value(card))
    return played(log, is_played.__getitem__)


def test_a_counter_who_logs_only_the_hands_played_raises_no_finding():
    assert verified(by_a_counter(simulate(20_000, seed=2))).findings == []


def test_the_same_hands_fail_if_they_are_said_to_be_all():
    log = [row | {"follows_gap": False} for row in by_a_counter(simulate(20_000, seed=2))]
    assert verified(log).verdict == "inconsistent"


@pytest.mark.parametrize("follows_gap", [False, True])
def test_winners_across_a_gap_are_not_neighbours(follows_gap):
    in_runs = sorted(hand["winner"] for hand in LOG)
    result = verified([{"winner": it, "follows_gap": follows_gap} for it in in_runs])
    assert any(finding.kind == "sequence" for finding in result.findings) != follows_gap


def test_a_log_with_gaps_still_fails_on_gross_rates():
    log = played(LOG, lambda at: LOG[at]["winner"] != "player")
    assert "frequency-winners" in [finding.rule for finding in verified(log).findings]
