"""Known cards, against reference figures and against cards dealt one by one."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, permutations, product
from math import prod

import pytest

import exact
from tests import twin
from tests.twin_bets import BETS

MAIN = ["banker", "player", "tie"]
# The best play, with a bet on every hand, and on Dragon 7 alone. Jacobson published the first
# column to three places of a percent. The rest is from a separate enumeration.
REFERENCE = {
    "--see 1": "0.0676475 0.0676475 0.0113611",
    "--see 3": "0.0676475 0.0676475 0.0113611",
    "--see 2": "0.0640566 0.0638890 0.0471166",
    "--see 5": "0.0897317 0.0888752 0.0553018",
    "--see 6": "0.0909759 0.0906139 0.3920219",
    "--see 1 --group 6-9": "0.0676475 0.0676475 0",
    "--see 1,2,3,4 --group 6-9": "0.2092807 0.2092320 0.1140410",
    "--see 1,2,3,4 --group best": "0.3029115 0.3020053 0.2234561",
}


@pytest.mark.parametrize("known", REFERENCE)
def test_reference_values(run, known):
    ways = ["", "--must-bet", "--bet dragon-7"]
    for way, expected in zip(ways, REFERENCE[known].split(), strict=True):
        found = run(f"peek {known} {way} --format json").json
        assert round(Fraction(found["ev_per_coup"]), 7) == Fraction(expected)


def test_the_figures_filed_in_borgata_v_ivey():
    rows = {row.seen: row for row in exact.peek(see=1).rows}
    assert (rows["9"].best, round(rows["9"].ev["player"], 3)) == ("player", Fraction("0.215"))
    assert (rows["T"].best, round(rows["T"].ev["banker"], 3)) == ("banker", Fraction("0.055"))


def test_edge_sorting_on_four_cards(run):
    found = run("peek --see 1,2,3,4 --group 6-9 --format json").json
    assert round(Fraction(found["share_bet"]), 7) == Fraction("0.7717591")
    assert len(found["rows"]) == 3 * 3  # each hand has none, one or two high cards
    assert sum(Fraction(row["chance"]) for row in found["rows"]) == 1
    assert [row["best"] for row in found["rows"]].count(None) == 1
    assert exact.peek(see="1-4", group="best").groups[0] == (4, 5, 6, 7, 8, 9)


def brute_force(deals, places, group_of, nets, player=()):
    """Each sight's chance and each bet's part of the mean win, from each deal and its ways."""
    ways_by_sight, wins = Counter(), defaultdict(Counter)
    for deal, ways in deals:
        sight = tuple(group_of(twin.value(deal[place - 1])) for place in places)
        ways_by_sight[sight] += ways
        try:
            coup = twin.play(iter(deal).__next__, player=player)
        except StopIteration:
            continue
        for name, net in nets.items():
            wins[sight][name] += ways * net(*coup)
    total = ways_by_sight.total()
    return {
        sight: (Fraction(ways, total), {name: Fraction(wins[sight][name]) / total for name in nets})
        for sight, ways in ways_by_sight.items()
    }


def every_deal(cards):
    return Counter(permutations(cards, min(6, len(cards)))).items()


def best_play(sights, must_bet=False):
    best = [(max(wins.values()), chance) for chance, wins in sights.values()]
    placed = [(win, chance) for win, chance in best if must_bet or win > 0]
    return sum(win for win, _ in placed), sum(chance for _, chance in placed)


def assert_same_rows(found, sights):
    """Rows may be merged, so add up the chance of each set of expected values."""
    ours, theirs = Counter(), Counter()
    for row in found.rows:
        ours[tuple(row.ev.values())] += row.chance
    for chance, wins in sights.values():
        theirs[tuple(win / chance for win in wins.values())] += chance
    assert ours == theirs


def shoe_of(cards):
    return exact.Shoe.from_cards([twin.name(card) for card in cards])


@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(it, marks=pytest.mark.slow) for it in range(3, 16))]
)
def test_random_small_shoes(seed):
    rng = random.Random(seed)
    cards = rng.choices([card for card in twin.DECK if card.suit == "S"], k=rng.randint(4, 7))
    places = sorted(rng.sample(range(1, min(6, len(cards)) + 1), rng.randint(1, 3)))
    names = [*MAIN, *rng.sample(["dragon-7", "player-pair", "tiger-pair", "big", "lucky-6"], 2)]
    group, must_bet = rng.choice([None, rng.sample(range(10), 4)]), rng.random() < 0.5
    group_of = group.__contains__ if group else int
    sights = brute_force(every_deal(cards), places, group_of, {it: BETS[it] for it in names})

    found = exact.peek(shoe_of(cards), see=places, group=group, bet=names, must_bet=must_bet)
    assert (found.ev_per_coup, found.share_bet) == best_play(sights, must_bet)
    assert_same_rows(found, sights)


@pytest.mark.slow
def test_a_bet_on_the_ranks_of_all_six_cards():
    cards = twin.cards("KS KS QS TS 2S 2S 3S")
    sights = brute_force(every_deal(cards), [2, 6], int, {"it": BETS["lucky-match"]})
    assert_same_rows(exact.peek(shoe_of(cards), see="2,6", bet="lucky-match"), sights)


def test_counts_too_long_for_machine_integers_and_their_best_split():
    held = dict(zip(twin.cards("KS 3S 8S"), (40_000_001, 30_000_007, 9_999_991), strict=True))
    deals = [
        (deal, prod(held[card] - deal[:at].count(card) for at, card in enumerate(deal)))
        for deal in product(held, repeat=6)
    ]
    nets = {name: BETS[name] for name in MAIN}
    by_split = [
        best_play(brute_force(deals, [1, 5], group.__contains__, nets))[0]
        for group in combinations([0, 3, 8], 1)
    ]
    shoe = {twin.name(card)[0]: count for card, count in held.items()}
    assert by_split.count(max(by_split)) == 1
    assert exact.peek(shoe, see="1,5", group="best").ev_per_coup == max(by_split)


@pytest.mark.parametrize("decks", [8, 25, 27, 30])  # the counts pass 2**63 about here
def test_figures_stay_exact_in_further_arithmetic(decks):
    found = exact.peek(decks=decks, see=1, group="6-9")
    assert [row.chance for row in found.rows] == [Fraction(4, 13), Fraction(9, 13)]
    assert found.ev_per_coup**3 / found.ev_per_coup**2 == found.ev_per_coup


def test_the_infinite_shoe_forgets_a_card_that_is_not_used():
    rows = exact.peek(game="7-up", decks="inf", see=6, bet="tie").rows
    assert {row.ev["tie"] for row in rows} == {exact.odds(game="7-up", decks="inf").bets["tie"].ev}
    assert [row.chance for row in rows] == [Fraction(1, 13)] * 9 + [Fraction(4, 13)]


def test_a_printed_card_takes_no_place():
    cards = twin.cards("KS 9S 5S 5S 2S AS 8S")
    nets = {"it": BETS["dragon-bonus-player"]}
    sights = brute_force(every_deal(cards), [1, 3, 6], int, nets, player=twin.cards("7S"))
    found = exact.peek(shoe_of(cards), "7-up", see="1,3,6", bet="dragon-bonus-player")
    assert_same_rows(found, sights)
    assert found.merges_orders  # cards 1 and 3 are both Banker's


def test_orders_stay_apart_for_a_bet_that_tells_them_apart():
    first_is_nine = exact.Bet("first", [("player.first.value == 9", 10)])
    rows = {row.seen: row.ev["first"] for row in exact.peek(see="1,3", bet=first_is_nine).rows}
    assert (len(rows), rows["9 2"], rows["2 9"]) == (100, 10, -1)


def test_a_die_is_rolled_after_the_bet():
    game = {"dice": {"red": [1, 2, 3, 4]}, "bets": {"it": {"rows": [
        {"when": "dice.red == 1 and player.first.value == 9", "pays": 5}]}}}  # fmt: skip
    found = exact.peek(game=game, see=1, bet=["player", "it"], group=9)
    assert [row.ev["it"] for row in found.rows] == [Fraction(5 - 3, 4), -1]


def test_a_bet_counts_as_placed_only_where_it_is_offered():
    bet = exact.Bet("it", [("player.first.value == 9", 1)], offered="banker.first.value == 0")
    found = exact.peek(see=1, bet=bet)
    assert found.share_bet == found.ev_per_coup == Fraction(32 * 128, 416 * 415)
    assert found.ev_per_wager == 1
    assert exact.peek(see=2, bet=bet, group="T").rows[1].ev == {"it": None}


@pytest.mark.parametrize(
    ("typed", "groups"),
    [
        ("6 to 9", "6-9 A-5,T"),
        ([6, 7, 8, 9], "6-9 A-5,T"),
        ("0-3", "A-3,T 4-9"),
        ("8-K", "8-T A-7"),
        ("8-0", "8-T A-7"),
        ("a, 10", "A,T 2-9"),
        (["A-3", [6, 7]], "A-3 6,7 4,5,8-T"),
        (["A-5", "6-T"], "A-5 6-T"),
    ],
)
def test_ways_to_write_groups(typed, groups):
    assert [row.seen for row in exact.peek(see=1, group=typed).rows] == groups.split()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--see 1"),
        ("--see 7", "from 1 to 6"),
        ("--see 0,1", "from 1 to 6"),
        ("--see 1-3 --see 2", "place 2 is given twice"),
        ("--see 1 --group 6-9 --group 9-T", "6-9 and 9,T both hold 9"),
        ("--see 1 --group J-K", "write T for all four"),
        ("--see 1 --group 9-6", "backwards"),
        ("--see 1 --group high", "'high' is not a card value"),
        ("--see 1 --group best --group 9", "give no other"),
        ("--see 1 --bet all-red", "depends on suits"),
        ("--see 6 --shoe A=3,K=2", "there is no card 6"),
        ("--see 1-6 --bet all", "the limit is 10 bets"),
        ("--see 1 --bet tie --commission 4%", "leave out --commission"),
    ],
)
def test_refusals(refused, options, message):
    assert message in refused(f"peek {options}")


def test_a_long_table_waits_for_detail(run):
    brief, whole = run("peek --see 1,2").out, run("peek --see 1,2 --detail").out
    assert brief.startswith("Knowing the values of cards 1 and 2 gives the bettor an edge of")
    assert "--detail lists the 100 things" in brief
    assert len(whole.splitlines()) > 100 > 30 > len(brief.splitlines())


def test_a_card_that_is_worth_nothing(run):
    line = "peek --see 1 --group 6-9 --bet dragon-7"
    assert "gives the bettor no edge" in run(line).out
    assert run(f"{line} --format json").json["ev_per_wager"] is None
    assert "still leaves the house an edge of 7.6113%" in " ".join(
        run(f"{line} --must-bet").out.split()
    )


@pytest.mark.parametrize("format", ["csv", "markdown", "latex", "html"])
def test_each_format_has_the_answer_and_the_rows(run, format):
    text = run(f"peek --see 1 --format {format}").out
    assert "6.7647" in text
    assert "0.2152813" in text
