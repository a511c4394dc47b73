"""What a counter risks: against every order of a small shoe, and against the published counts."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import exact
from exact.counting.estimates import Earnings
from exact.counting.plays import Tallier
from exact.counting.sampling import SampledShoes
from exact.counting.settling import dealt_coups, mean_product
from exact.counting.strategies import Strategy
from exact.counting.tags import Tags
from exact.counting.unseen_cards import UnseenCards
from exact.engine.kernel import Workbench
from exact.long_run.wagers import Wager
from exact.rules.cards import Detail
from exact.rules.dealer import Dealer
from tests import twin
from tests.twin_bets import BETS

CUT, DIE = 5, (1, 2, 3)
TAGS = {4: -1, 9: 2}
GAME = exact.load_game(
    {
        "dice": {"die": list(DIE)},
        "bets": {
            "lucky-player": {"rows": [{"when": "player.wins and dice.die == 1", "pays": 6}]},
            "lucky-pair": {"rows": [{"when": "player.pair and dice.die <= 2", "pays": 3}]},
        },
    }
)


def net(name, player, banker, die):
    if name == "lucky-player":
        return 6 if twin.winner(player, banker) == "player" and die == 1 else -1
    if name == "lucky-pair":
        return 3 if player[0].rank == player[1].rank and die <= 2 else -1
    return BETS[name](player, banker)


def orders(cards):
    """Each distinct order of the cards, once. All are equally likely."""
    if not cards:
        yield ()
    for card in Counter(cards):
        rest = list(cards)
        rest.remove(card)
        yield from ((card, *order) for order in orders(rest))


def by_brute_force(cards, names, main, trigger):
    """The mean and variance of what is really won, over every order and every roll of the die."""

    @cache
    def one_coup(player, banker, is_bet):
        stakes = [*main.items(), *((name, 1) for name in names if is_bet)]
        wins = [sum(it * net(name, player, banker, die) for name, it in stakes) for die in DIE]
        mean = Fraction(sum(wins)) / len(DIE)
        return float(mean), float(sum((win - mean) ** 2 for win in wins) / len(DIE))

    means, from_dice = [], []
    for order in orders(cards):
        left, running, coups = list(order), 0, []
        while len(left) > CUT:
            player, banker = twin.play(lambda: left.pop(0))  # noqa: B023
            coups.append(one_coup(player, banker, running >= trigger))
            running += sum(TAGS.get(card.rank, 0) for card in player + banker)
        means.append(sum(mean for mean, _ in coups))
        from_dice.append(sum(variance for _, variance in coups))
    return np.mean(means), np.var(means) + np.mean(from_dice)


def by_counting(cards, names, main, trigger):
    """Our estimates, from a sample that holds every order once. They then have no error."""
    dealer = Dealer(GAME, exact.Shoe.from_cards(map(twin.name, cards)), CUT, 0, 0)
    dealt = dealer.play(np.array([list(map(twin.DECK.index, it)) for it in orders(cards)], np.int8))
    bets = {name: GAME.bets.get(name) or exact.bets()[name] for name in (*names, *main)}
    unseen = UnseenCards.of(dealer, dealt, Detail.CARD)
    batch = SampledShoes.of(dealer, unseen, list(bets.values()), Workbench())
    strategies = [Strategy(bets[it], Tags.parse(TAGS), Fraction(trigger), True) for it in names]
    wagers = [Wager(bets[name], Fraction(stake)) for name, stake in main.items()]
    totals = Tallier(batch, [CUT], wagers).per_shoe(
        {it.bet: it.is_placed(unseen) for it in strategies}
    )
    won = Earnings.of(totals.moments()[0], None)
    return won.units_per_shoe, won.sd_per_shoe**2


TWO_COUPS = "4S 4S 4S 4S 4S 9H 9H 9H 9H 3D 3D"
THREE_COUPS = "4S 4S 4S 4S 4S 4S 4S 4S 4S 9H 9H 9H 9H KD"


@pytest.mark.parametrize(
    ("cards", "names", "main", "trigger"),
    [
        (TWO_COUPS, ["dragon-7"], {}, 0),
        (TWO_COUPS, ["tie"], {}, 1),
        (TWO_COUPS, ["banker"], {"banker": 2, "player": 0.5}, 1),
        (TWO_COUPS, ["lucky-player", "lucky-pair"], {"banker": 1}, -1),
        pytest.param(THREE_COUPS, ["tie", "either-pair"], {"banker": 3}, 0, marks=pytest.mark.slow),
        pytest.param(
            "4S 4S 4S 4S 4S 4S 4H 4H 9H 9H", ["rabbit-player"], {}, -2, marks=pytest.mark.slow
        ),
    ],
)
def test_mean_and_variance_over_every_order_of_a_small_shoe(cards, names, main, trigger):
    case = twin.cards(cards), names, main, trigger
    expected = by_brute_force(*case)
    assert expected[1] > 0
    assert by_counting(*case) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(("game", "printed"), [("punto-banco", ""), ("7-up", "7S")])
def test_dealt_coups_are_settled_as_the_twin_settles_them(game, printed):
    dealer = Dealer.of(exact.load_game(game), 1, None, None, 3)
    dealt = dealer.deal(0, shoes=100)
    hands = [
        twin.play(
            (twin.DECK[it] for it in dealt.cards[shoe, start:]).__next__, player=twin.cards(printed)
        )
        for shoe, start in zip(dealt.shoe, dealt.start, strict=True)
    ]
    coups = dealt_coups(dealer, dealt, np.arange(len(hands)))
    for name in ("dragon-bonus-player", "lucky-match", "rabbit-banker"):
        nets = mean_product(dealer.game, coups, exact.bets()[name])
        assert nets.tolist() == [BETS[name](*hand) for hand in hands]


def test_a_jackpot_that_is_never_hit_is_still_a_risk():
    """One hand a shoe, so the variance is that of one hand off the top."""
    bet = exact.Bet("sevens", [("opening.count(value == 7) == 4", 100_000)])
    won = exact.count(bet, decks=1, cut=51, trigger=0, shoes=5).bets["sevens"].tags
    chance = 1 / math.comb(52, 4)
    assert won.sd_per_shoe == pytest.approx(100_001 * math.sqrt(chance * (1 - chance)))


CASINO = "--burn turned --extra-coup --shoes 4000 --format json"
DRAGON = "--tags dragon-7:0,0,0,-1,-1,-1,-1,2,2,0 --trigger dragon-7:4"
PANDA = "--tags panda-8:1,1,-2,-2,-2,-1,-1,-2,4,1 --trigger panda-8:11"


def assert_near(play, units, deviation):
    """The references are from 30,000,000 shoes, played out by another program."""
    assert abs(play["units_per_shoe"] - units) < 3 * play["standard_error"] < 0.15 * units
    assert abs(play["sd_per_shoe"] - deviation) < 3 * play["sd_per_shoe_error"] < 0.06 * deviation


def test_a_team_on_jacobsons_counts(run):
    found = run(f"count {DRAGON} {PANDA} {CASINO} --bankroll 500").json
    assert_near(found["bets"]["dragon-7"]["tags"], 0.594, 17.90)
    assert_near(found["bets"]["panda-8"]["tags"], 0.239, 9.96)
    assert_near(team := found["team"], 0.833, 20.37)
    assert team["desirability"] == pytest.approx(4.53, rel=0.06)
    assert team["n0"] == pytest.approx(49_000, rel=0.12)
    assert team["ruin"] == pytest.approx(math.exp(-2 * 0.833 * 500 / 20.37**2), rel=0.1)


def test_hows_running_count(run):
    line = "count --bet dragon-7 --tags A=1,4=-1,5=-1,6=-1,7=-1,8=2,9=2 --trigger 33 --running"
    assert_near(run(f"{line} {CASINO}").json["bets"]["dragon-7"]["tags"], 0.560, 17.41)


def test_a_main_bet_on_ez_banker(run):
    found = run(f"count --game ez {DRAGON} --main-bet banker=0.1 {CASINO}").json
    assert_near(found["bets"]["dragon-7"]["tags"], 0.511, 17.92)


def test_a_team_pays_for_the_main_bet_once():
    def counted(**more):
        return exact.count(trigger={"dragon-7": 8, "ox-6": 11}, shoes=200, **more)

    free, paying = counted(), counted(main_bet={"player": 2})
    cost = free.team.units_per_shoe - paying.team.units_per_shoe
    assert cost == pytest.approx(2 * 0.012351 * free.coups_per_shoe, rel=0.02)
    own = [it.bets["ox-6"].tags for it in (free, paying)]
    assert own[0].units_per_shoe - own[1].units_per_shoe == pytest.approx(cost)
    assert (own[0].mean_edge, own[0].bet_frequency) == (own[1].mean_edge, own[1].bet_frequency)


def test_a_losing_play_is_ruined_and_one_that_never_bets_is_not(run):
    line = "count --bet tie --shoes 20 --bankroll 50 --trigger"
    losing, idle = (run(f"{line} {it} --format json").json["bets"]["tie"] for it in (0, 2000))
    assert (losing["tags"]["ruin"], losing["tags"]["n0"]) == (1, None)
    assert (idle["tags"]["ruin"], idle["tags"]["desirability"]) == (0, None)
    assert "loses about" in run(f"{line} 0").out


def test_a_win_within_the_noise_is_not_called_a_win(run):
    def says(line):
        return "too near zero" in " ".join(run(f"count --shoes 100 {line}").out.split())

    assert says("--bet banker --trigger 40")
    assert not says("--bet dragon-7 --trigger 8")


def test_the_report_opens_with_the_answer_and_leaves_the_rest_to_detail(run):
    line = "count --bet dragon-7 --trigger 8 --shoes 100 --bankroll 1000000"
    brief = " ".join(run(line).out.split())
    assert brief.startswith("A counter who stakes one unit on dragon-7 at a true count of 8 or")
    assert "is under 0.1%" in brief
    assert "It is approximate" in brief
    assert "by cut card" not in brief
    assert "by cut card" in run(f"{line} --detail").out
