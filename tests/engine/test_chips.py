"""Promotional chips, against reference figures and against cards dealt one by one."""

from fractions import Fraction

import pytest

import exact
from tests import twin

CASES = [
    ("free-bet", False),
    ("free-bet", True),
    ("match-play", False),
    ("match-play", True),
    ("dead", False),
]
# Match play on Player and on EZ Banker is published. The rest are from a separate enumeration.
REFERENCE = {
    ("punto-banco", "banker"): "0.4814836 0.4356676 0.4697920 0.4250885 0.9762932",
    ("punto-banco", "player"): "0.4931752 0.4462466 0.4795255 0.4338958 0.9730683",
    ("punto-banco", "tie"): "0.7612477 0.7612477 0.6176515 0.6176515 0.8413027",
    ("ez", "banker"): "0.4942293 0.4360636 0.4826880 0.4258806 0.9771808",
}


@pytest.mark.parametrize(("game", "bet"), REFERENCE)
def test_reference_values(run, game, bet):
    for (chip, lost), expected in zip(CASES, REFERENCE[game, bet].split(), strict=True):
        line = f"odds --game {game} --chip {chip} {'--lost-on-push' * lost} --format json"
        assert round(Fraction(run(line).json["bets"][bet]["chip_value"]), 7) == Fraction(expected)


def test_a_dead_chip_on_banker_and_its_rolling_commission():
    value = exact.odds(chip="dead", rebate="1.25%").bets["banker"]
    assert round(value.chip_value, 7) == Fraction("0.9762932")
    assert round(value.chip_coups, 7) == Fraction("2.2409134")
    assert round(value.break_even_commission, 7) == Fraction("0.0237068")
    assert round(value.house_keeps, 7) == Fraction("0.0112068")


def test_a_rebate_on_stakes_is_paid_for_each_hand_that_the_chip_lasts():
    value = exact.odds(chip="dead", rebate="1%", rebate_on="stakes").bets["banker"]
    assert round(value.house_keeps, 6) == round(Fraction("0.0237068") - Fraction("0.022409134"), 6)


@pytest.mark.parametrize("basis", ["losses", "stakes", "resolved", "wins-and-losses"])
def test_the_house_keeps_nothing_at_the_break_even_commission(basis):
    def at(rate):
        return exact.odds(chip="dead", rebate=rate, rebate_on=basis).bets["banker"]

    break_even = at("1%").break_even_commission
    assert at(break_even).house_keeps == 0
    assert (break_even == exact.odds().bets["banker"].house_edge) == (basis == "stakes")


def _wins(player, banker):
    """The bet of the next test, on a stake of 10 with wins capped at 25."""
    margin = twin.total(banker) - twin.total(player)
    if margin >= 4:
        return Fraction(25, 10)
    return {0: 0, -1: Fraction(-1, 2)}.get(margin, Fraction(9, 10) if margin > 0 else -1)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("chip", "lost"), [*CASES, ("dead", True)])
def test_a_chip_is_worth_one_hand_and_whatever_is_left_of_it(seed, chip, lost):
    rows = [
        ("banker.wins and margin >= 4", 5),
        ("banker.wins", 1),
        ("tie", "push"),
        ("player.wins and margin == 1", "-1/2"),
    ]
    bet = exact.Bet("mine", rows, commission="10%", fee="20%")
    cards = twin.tiny_shoe(seed, 5 + seed % 3)
    shoe = exact.Shoe.from_cards([twin.name(card) for card in cards])
    odds = exact.odds(shoe, bet=bet, chip=chip, lost_on_push=lost, stake=10, max_win=25)

    cash = left = Fraction(0)
    coups = twin.every_coup(cards)
    for coup, deals in coups.items():
        chance, win = Fraction(deals, coups.total()), _wins(*coup) if coup else 0
        cash += chance * (max(win, 0) - Fraction(1, 5))
        if chip == "match-play":
            cash += chance * (win - Fraction(1, 5))
        if win == 0:
            left += 0 if lost else chance
        elif chip == "dead":
            left += chance * min(1, 1 + win)
    assert odds.bets["mine"].chip_value == (cash / (1 - left) if left < 1 else None)


def test_the_report_opens_with_the_value_in_money(run):
    out = run("odds --chip match-play --bet player --stake 25").out
    assert out.startswith("A match play coupon on player is worth 11.99 ")


def test_a_chip_that_is_never_taken_has_no_value(run):
    assert "never taken" in run("odds --shoe T=8 --bet banker --chip dead").out
    bets = run("odds --shoe T=8 --bet tie --chip dead --format json").json["bets"]
    assert bets["tie"]["chip_value"] is None


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("odds --chip freebet", "free-bet"),
        ("odds --lost-on-push", "--chip free-bet"),
        ("odds --chip free-bet --rebate 1%", "leave out --rebate"),
    ],
)
def test_refusals(refused, line, remedy):
    assert remedy in refused(line)
