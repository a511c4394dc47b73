"""Each page opens with its answer, and explains its terms where they first come."""

import re

import pytest

import exact
from exact.publishing.pages import page_of
from exact.publishing.plan import TABLE_KINDS, load_plan
from exact.publishing.site.front_page import front_page
from exact.publishing.site.game_pages import game_pages


def page(tmp_path, **table):
    exact.publish({"formats": "markdown", "tables": [{"name": "a", **table}]}, tmp_path)
    return (tmp_path / "a.md").read_text("utf-8")


def opening(tmp_path, **table):
    return page(tmp_path, **table).split("\n\n")[1]


@pytest.mark.parametrize(
    ("table", "says"),
    [
        ({}, "the house keeps 1.06% of the money bet on Banker."),
        ({}, "from 1.06% on Banker to 14.36% on Tie"),
        ({"decks": [1, 8]}, "1.06% of the money bet on Banker with 8 decks"),
        ({"decks": [1, 8]}, "from 1.01% with 1 deck to 1.06% with 8 decks"),
        (
            {"bets": "tie", "pays": [9, 8]},
            "from 4.84% when it pays 9 to 1 to 14.36% when it pays 8",
        ),
        ({"bets": ["tie", "banker"], "commissions": 0}, "the bettor gains 1.24% of the money"),
        ({"games": ["no-commission", "ez"]}, "from 1.02% in EZ to 1.46% in No commission"),
        ({"games": "ez"}, "2 side bets here, the house edge runs from 7.61% on Dragon 7 to 10.19%"),
        ({"decks": [6, 8], "bets": "banker"}, "from 1.0558% with 6 decks to 1.0579% with 8"),
        ({"bets": "tie", "pays": "9.509"}, "the house keeps 0.001% of the money"),
        ({"kind": "returns", "bets": "tie"}, "A bet on Tie wins 9.52% of the time"),
        ({"kind": "totals"}, "in 45.86% of hands, Player does in 44.62%, and 9.52% are ties"),
        ({"kind": "openings"}, "About 34 hands in 100 end there and then"),
        ({"kind": "rebates"}, "up to 2.37% of each loss"),
        ({"kind": "rebates", "decks": [8, 6]}, "That is for Punto banco with 8 decks"),
        (
            {"kind": "risk", "hands": 80},
            "After 80 hands of equal bets, the chance of being ahead is about 48%",
        ),
        ({"kind": "chips"}, "A free bet of 100 on Banker is worth about 48 in cash"),
        ({"kind": "chips"}, "worth most on Tie: about 76"),
    ],
)
def test_an_opening_gives_the_published_figures(tmp_path, table, says):
    assert says in opening(tmp_path, **table)


@pytest.mark.slow
def test_the_systems_page_says_no_and_what_becomes_of_the_players(tmp_path):
    text = opening(tmp_path, kind="systems", bets="player", systems=["flat", "martingale"])
    assert text.startswith("No betting system can beat the house")
    assert "200 hands of the Martingale system, about 63 players in 100" in text
    left, won = (int(it) for it in re.findall(r"(?:with|win) about (\d+)", text))
    assert (round(left, -2), round(won, -2)) == (400, 900)


def test_no_page_says_that_a_game_with_no_edge_cannot_be_beaten(tmp_path):
    game = exact.load_game().vary(commission=0)
    text = opening(tmp_path, kind="systems", games=game, bets="banker", systems="flat", hands=3)
    assert "beat" not in text
    assert "the bettor gains 1.24%" in text


@pytest.mark.parametrize("prices", [{"commission": 0}, {"tie_pays": 10}])
def test_nor_that_a_game_cannot_be_beaten_because_its_first_bet_cannot(tmp_path, prices):
    game = exact.load_game().vary(**prices)
    text = opening(tmp_path, kind="systems", games=game, bets="player", systems="flat", hands=3)
    assert text.startswith("A betting system does not change the odds")


def test_the_front_page_says_no_only_if_that_holds_for_each_game(tmp_path):
    free = exact.load_game().vary(name="free", commission=0)
    table = {"name": "a", "kind": "systems", "systems": "flat", "hands": 1}
    for games, calculator in ((["ez", free], "ez"), ("ez", free)):
        plan = load_plan({"calculator": calculator, "tables": [table | {"games": games}]})
        text = front_page(plan, [page_of(plan.entries[0])], list(game_pages(plan)))
        assert "beat the house?</small>" in text


def test_a_bet_that_no_rebate_can_make_fair_is_not_said_to_favour_the_bettor(tmp_path):
    dear = exact.Bet("dear", [exact.Row("banker.wins", 1)], fee="200%")
    game = exact.load_game().vary(bets=[dear])
    # It costs 3, and 2 come back in the 45.86% of hands that Banker wins.
    assert "the house keeps 69.43%" in opening(tmp_path, kind="rebates", games=game, bets="dear")


@pytest.mark.slow
def test_an_opening_gives_no_credit_to_a_rule_or_a_count_that_does_nothing(tmp_path):
    assert "no one change" in opening(tmp_path / "a", kind="tableau", bets="player-pair")
    free = exact.load_game().vary(commission=0)
    text = opening(tmp_path / "b", kind="counting", games=free, bets="banker", shoes=2)
    assert text.startswith("No counting is needed to beat the bet on Banker")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "says"),
    [
        (
            {},
            "A shoe lasts about 80 hands, and by chance alone Banker wins 8 in a row in about 1 "
            "shoe in 7.",
        ),
        ({"decks": 6}, "sittings of 80 hands. For comparison, one shoe lasts about 60 hands."),
        ({"decks": "inf"}, "Banker wins 45.8428% of first hands, and 45.8428% of second hands"),
    ],
)
def test_the_streaks_page_says_how_long_a_shoe_lasts(tmp_path, keys, says):
    assert says in opening(tmp_path, kind="streaks", **keys)


def test_a_term_is_explained_once_and_before_the_table_that_first_uses_it(tmp_path):
    text = page(tmp_path, kind="returns", bets=["tie", "player-natural-9", "banker-natural-8"])
    meaning = "A natural is a total of 8 or 9"
    assert text.count(meaning) == 1
    assert text.count("\n|:-", 0, text.index(meaning)) <= 1


def test_a_natural_is_explained_by_the_games_own_rules(tmp_path):
    standard = exact.load_game()
    game = standard.vary(name="nines", tableau=standard.tableau.vary(naturals=[9]))
    assert "A natural is a total of 9 " in page(tmp_path, games=game, bets="player-natural-9")


def test_a_negative_edge_is_explained_above_it(tmp_path):
    text = page(tmp_path, bets="tie", pays=10)
    assert text.index("A negative edge means") < text.index("-4.6716%")


NO_BETS = exact.Game("bare", exact.load_game().tableau)
ALL_NATURALS = exact.load_game().vary(
    name="quick", tableau=exact.load_game().tableau.vary(naturals=range(10))
)
QUICKLY = {
    "risk": {"hands": 1},
    "streaks": {"hands": 1},
    "systems": {"hands": 1},
    "counting": {"shoes": 2},
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", TABLE_KINDS)
def test_an_odd_game_still_gets_its_page(tmp_path, kind):
    games = (
        [ALL_NATURALS]
        if kind in ("systems", "counting", "known_cards", "removal")
        else [ALL_NATURALS, NO_BETS]
    )
    for game in games:
        assert "Made with" in page(tmp_path, kind=kind, games=game, **QUICKLY.get(kind, {}))


@pytest.mark.slow
@pytest.mark.xdist_group("published")
def test_each_page_of_the_site_opens_plainly_and_keeps_its_small_print_for_the_foot(built_in):
    pages = [it for it in (built_in / "site").glob("*.html") if it.stem != "calculator"]
    assert len(pages) > 25
    for file in pages:
        main = re.search("<main>(.*?)(<script>|</main>)", file.read_text("utf-8"), re.DOTALL)[1]
        lead = re.search(r'</h1>\n((<p class="lead">.*\n)+)', main)[1]
        assert re.search(r"\d", lead), file.name
        assert not re.search(
            "coup|ruin|mean wagered", re.sub("<[^>]*>", "", main), re.IGNORECASE
        ), file.name
        above_the_foot = main[: max(main.rfind("</section>"), main.rfind("</ul>"))]
        assert not re.search("float|--check|half to even", above_the_foot), file.name


@pytest.mark.slow
@pytest.mark.xdist_group("published")
def test_the_front_page_answers_its_two_questions(built_in):
    text = (built_in / "site/index.html").read_text("utf-8")
    assert "beat the house? No, because" in text
    assert "Does Banker follow Banker? No, because" in text
