"""The calculator's figures in headless Chromium, against the library."""

import random
import re
from fractions import Fraction

import pytest

import exact
from tests import twin
from tests.publishing.browser.reading import CALCULATOR_MARKS, ROWS, check_figures, follow, keys_of

pytestmark = CALCULATOR_MARKS

SIDES = ("player", "banker")
RANKS = "A23456789TJQK"
WITHOUT_SUITS = [name for name, bet in exact.bets().items() if bet.detail.name != "CARD"]
ODD_GAME = """name = "odd"
printed = { banker_2 = "K" }
tableau = { naturals = [9], player_draws = [0, 2, 4, 6, 8], banker_draws = { 8 = [1, 8], 2 = [] } }
multipliers = { cards = { 2 = 1, 5 = 1 }, values = { 2 = 3, 8 = 1 } }
dice = { luck = { 0 = 1, 5 = 2 } }
[bets.first-card]
rows = [{ when = "player.first.rank > player.second.rank", pays = 1 }]
[bets.last-card]
offered = "cards == 6 or dice.luck == 0"
rows = [{ when = "banker.third.picture", pays = 3 }, { when = "tie", pays = "push" }]
[bets.struck]
rows = [{ when = "player.wins", pays = 1, multiplier = ["player_1"] }]
"""


def test_every_game_and_bet_agrees_with_the_library(calculator):
    follow(calculator, {"decks": 2, "remove": "K,K,5,9h,10,A", "bets": "all"})
    unpriced = check_figures(calculator, exact.bets(), decks=2, remove="K K 5 9h 10 A")
    assert unpriced == {name for name, bet in exact.bets().items() if bet.detail.name == "CARD"}
    assert "needs suits" in calculator.inner_text("#values")
    for at, game in enumerate(exact.games()):
        decks, extra = ["inf", 1, 10_000_000][at % 3], ["player-pair", "lucky-match", "lucky-7"]
        follow(calculator, {"game": game, "decks": decks, "remove": "7 J", "bets": ",".join(extra)})
        remove = {} if decks == "inf" else {"remove": "7 J"}  # the library refuses what is idle
        assert not check_figures(calculator, extra, game=game, decks=decks, **remove)


@pytest.mark.parametrize("counts", ["A=1,7=1,K=2", "A=1,2=1,3=1,6=1,J=1"])
def test_a_shoe_that_can_run_out(calculator, counts):
    follow(calculator, {"shoe": counts, "bets": "player-pair,tiger-pair"})
    assert not check_figures(calculator, ["player-pair", "tiger-pair"], shoe=counts)
    assert "runs out of cards" in calculator.inner_text("#notes")
    named = dict(pair.split("=") for pair in counts.split(","))
    ranks = [int(named.get(rank, 0)) for rank in "A23456789TJQK"]
    banker_wins = twin.value_counts([sum(ranks[9:]), *ranks[:9]])[0]
    deals = 24 if sum(ranks) == 4 else 120
    assert Fraction(calculator.evaluate(ROWS, "outcomes")[0][2]) == Fraction(banker_wins, deals)


def test_a_game_of_ones_own_with_a_fee_an_offer_and_a_die(page, own):
    page.goto((own / "site/calculator.html").as_uri())
    game = own.parent / "game.toml"
    assert not check_figures(page, game=game)
    assert "fee of 10%" in page.inner_text("#notes")
    follow(page, {"shoe": "2=1,3=1,6=1,T=1,K=1", "commission": "1/3"})
    assert not check_figures(page, game=game, shoe="2=1,3=1,6=1,T=1,K=1", commission="1/3")


def test_the_calculator_opens_on_the_first_tables_decks(page, tmp_path):
    exact.publish({"tables": [{"name": "edges", "games": "ez", "decks": 6}]}, tmp_path)
    page.goto((tmp_path / "site/calculator.html").as_uri())
    check_figures(page, game="ez", decks=6)


def test_the_published_odds_of_five_against_six(calculator):
    follow(calculator, {"player": "5,K", "banker": "6,T"})
    shown = [calculator.inner_text(f"#{name}-chance") for name in ("banker", "player", "tie")]
    assert shown == ["66.0023%", "25.0774%", "8.9203%"]
    assert calculator.inner_text("#turn") == "Player draws next, on 5."
    check_figures(calculator, player="5 K", banker="6 T")


def random_setting(rng):
    """A shoe that may be about to run out, and any cards at all in each hand."""
    size = rng.choice([6, 7, 8, 9, 12, 40, 400, 10**8])
    ranks = rng.choices(RANKS, k=min(size, 400))
    counts = {rank: ranks.count(rank) * size // len(ranks) for rank in RANKS}
    shoe = ",".join(f"{rank}={count}" for rank, count in counts.items())
    player, banker = rng.choice([(0, 0), (1, 0), (0, 2), (2, 1), (2, 2), (3, 2), (2, 3), (3, 3)])
    hands = {"player": ",".join(ranks[:player]), "banker": ",".join(ranks[3 : 3 + banker])}
    return rng.choice([{"shoe": shoe}] * 4 + [{"decks": "inf"}]) | hands


def is_allowed(**options):
    try:
        exact.odds(**options)
    except exact.InputError:
        return False
    return True


def has_four_cards(game, options):
    hands = {side: options.get(side, "") for side in SIDES}
    felt = exact.odds(game=game, decks="inf", **hands).position.felt
    return all(felt[at] for at in (0, 1, 3, 4))


def next_to_draw(game, options):
    """By the library: the side that may take one more card, from an infinite shoe."""
    hands = {side: options.get(side, "") for side in SIDES}
    drawing = (
        side for side in hands if is_allowed(game=game, **hands | {side: f"{hands[side]},A"})
    )
    return next(drawing, None)


def options_shown(game, keys):
    """The library's options for the odds that the page should show, or None if it has none.

    Hands played are cards removed, and so is a finished hand on the felt.
    """
    options = {key.replace("-", "_"): text for key, text in keys.items()} | {"game": game}
    played = re.findall(r"(?<![(\w])\w+", options.pop("history", ""))

    def removing(cards):
        cards = " ".join([options.pop("remove", ""), *cards]).strip()
        if cards and options.get("decks") != "inf":  # the library refuses what is idle
            options["remove"] = cards
        return is_allowed(**options)

    if not removing(played):
        return None
    is_over = has_four_cards(game, options) and not next_to_draw(game, options)
    if is_over and not removing([options.pop(side, "").replace(",", " ") for side in SIDES]):
        return None
    return options


def check_random_settings(page, rng, games, trials):
    """Return how many had figures. The page must withhold the others, as the library does."""
    priced = 0
    for trial in range(trials):
        name, bets, setting = (
            rng.choice(list(games)),
            rng.sample(WITHOUT_SUITS, 4),
            random_setting(rng),
        )
        # The last key only makes each address a new one.
        follow(page, {"game": name, "bets": ",".join(bets), **setting, "remove": " " * (trial + 1)})
        if not (options := options_shown(games[name], setting)):
            assert page.evaluate("document.getElementById('results').hidden"), setting
            continue
        priced += 1
        unpriced = check_figures(page, bets, **options)
        assert not any(is_allowed(bet=bet, **options) for bet in unpriced)
        if has_four_cards(games[name], setting):
            side = next_to_draw(games[name], setting)
            says = f"{side.title()} draws next" if side else "now for the next hand"
            assert says in page.evaluate("document.getElementById('turn').textContent")
    return priced


def test_random_shoes_and_felts(calculator):
    assert check_random_settings(calculator, random.Random(25), exact.games(), 150) > 75


def test_random_shoes_and_felts_in_a_game_with_rules_of_its_own(page, save, tmp_path):
    game = exact.load_game(save("odd.toml", ODD_GAME))
    exact.publish({"formats": "html", "tables": [{"name": "edges", "games": game}]}, tmp_path)
    page.goto((tmp_path / "site/calculator.html").as_uri())
    assert check_random_settings(page, random.Random(26), {"odd": game}, 130) > 40


def test_a_ten_with_no_rank_leaves_bets_on_ranks_unpriced(calculator):
    follow(calculator, {"remove": "0", "bets": "player-pair"})
    assert check_figures(calculator, ["player-pair"], remove="0") == {"player-pair"}
    follow(calculator, {"decks": "inf", "player": "0", "bets": "player-pair"})
    assert check_figures(calculator, ["player-pair"], decks="inf", player="0") == {"player-pair"}


TEXTS = ["", "1", "6", "3", "31", "40", "inf", "1.5", "4%", "0.2", "x", "5 K", "9,2,2", "T", "9:1"]
FIELDS = ["decks", "commission", "tie-pays", "remove", "player", "banker", "count-5", "count-K"]
BUTTONS = [
    "undo",
    "refill",
    "clear",
    "next-hand",
    "usual-prices",
    "to-felt",
    "to-remove",
    "to-banker",
]


def take_a_random_step(page, rng):
    kind, field = (
        rng.choice(["type", "type", "tap", "tap", "tap", "press", "game"]),
        rng.choice(FIELDS),
    )
    if kind == "type" and page.is_enabled(f"#{field}"):
        page.fill(f"#{field}", rng.choice(TEXTS))
        page.keyboard.press("Enter")
    elif kind == "game":
        page.select_option("#game", rng.choice(["punto-banco", "7-up", "ez"]))
    else:
        control = rng.choice(BUTTONS) if kind == "press" else f"take-{rng.choice('5K9A')}"
        page.eval_on_selector(f"#{control}", "it => it.click()")


def test_after_any_steps_the_figures_are_those_of_the_address(calculator):
    rng, priced = random.Random(27), 0
    for _ in range(300):
        take_a_random_step(calculator, rng)
        keys = keys_of(calculator)
        options = options_shown(keys.get("game", "punto-banco"), keys)
        assert calculator.is_visible("#results") == bool(options), keys
        if options:
            priced += 1
            check_figures(calculator, **options)
    assert priced > 200
