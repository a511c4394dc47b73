"""An option takes effect, or is named in a warning, or is refused."""

import re
from fractions import Fraction

import polars as pl
import pytest

import exact

ONE_DECK = [16, 4, 4, 4, 4, 4, 4, 4, 4, 4]
ON_PLAYER = [
    "odds --bet player",
    "solve --bet player",
    "formula --bet player",
    "removal --bet player",
    "count --bet player",
    "scan shoes.csv --bet player",
    "risk --wager player=10",
]


@pytest.fixture(autouse=True)
def shoes_file(save):
    save("shoes.csv", ",".join(map(str, ONE_DECK)))


@pytest.mark.parametrize("line", ON_PLAYER)
@pytest.mark.parametrize("price", ["--commission 4%", "--tie-pays 9", "--meter 1000"])
def test_a_price_for_a_bet_that_is_not_valued(refused, line, price):
    assert f"leave out {price.split()[0]}" in refused(f"{line} {price}")


def test_a_scan_refuses_an_idle_price_before_it_is_read():
    with pytest.raises(exact.InputError, match="leave out commission="):
        exact.scan([ONE_DECK], "tie", commission="4%")


def test_a_commission_does_not_reach_a_bet_that_is_given_whole():
    with pytest.raises(exact.InputError, match="commission="):
        exact.odds(bet=exact.bets()["banker"], commission="4%")


def test_a_game_keeps_its_prices_whichever_bet_is_valued():
    game = exact.load_game(commission="4%")
    assert exact.odds(game=game, bet="tie").bets["tie"].ev == exact.odds().bets["tie"].ev


@pytest.mark.parametrize(
    "line",
    [
        "solve --commission 4%",
        "solve --bet tie --tie-pays 9",
        "solve --for rebate --rebate 1%",
        "solve --bet dragon-dragon --meter 1000",
        "formula --symbol commission --commission 4%",
        "formula --bet tie --symbol pays --tie-pays 9",
    ],
)
def test_a_value_for_the_price_that_is_sought(refused, line):
    assert f"{line.split()[-2]} sets the price that is left open" in refused(line)


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("solve --for pays", "--commission 4%"),
        ("solve --for commission", "--rebate 1%"),
        ("solve --bet tie --for rebate", "--tie-pays 8.2"),
        ("solve --for rebate", "--rebate-on losses"),
        ("odds --bet banco --rebate 1%", "--commission 4%"),
        ("odds --bet all", "--tie-pays 9"),
        ("removal --bet tie", "--tie-pays 9"),
        ("scan shoes.csv", "--commission 4%"),
        ("deal --hands 5", "--seed 3"),
        ("deal --hands 5", "--burn 1"),
        ("deal --hands 90", "--cut 100"),
        ("odds --format json", "--digits 0"),
        ("solve", "--digits 9"),
    ],
)
def test_options_that_take_effect(run, line, option):
    result = run(f"{line} {option}")
    assert result.status == 0
    assert "warning" not in result.err
    assert result.out != run(line).out


@pytest.mark.parametrize("option", ["hands", "decks", "cut", "burn", "seed"])
def test_stacks_come_from_no_shoe(refused, option):
    assert f"leave out --{option}" in refused(f"deal --stacks --{option} 8")
    with pytest.raises(exact.InputError, match=f"leave out {option}="):
        exact.deal(stacks=True, **{option: 8})


@pytest.mark.parametrize("option", ["--commission 4%", "--tie-pays 9"])
def test_deal_takes_no_prices(run, option):
    assert run(f"deal {option}").status == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds --decks 6 --decks=8", "--decks takes one value and was given 2 times"),
        ("solve --bet tie --bet player", "--bet takes one value"),
        ("odds --decks inf --remove K", "--remove: taking cards out does not change"),
        ("removal --centre", "leave out --centre"),
        ("count --centre", "leave out --centre"),
        ("games ez --format csv", "toml or json"),
    ],
)
def test_idle_options(refused, line, cause):
    assert cause in refused(line)


def test_only_text_has_an_encoding(refused, tmp_path):
    pl.DataFrame([dict(zip("0123456789", ONE_DECK, strict=True))]).write_parquet(tmp_path / "s")
    assert "leave out --encoding" in refused("scan s --encoding cp1252")
    with pytest.raises(exact.InputError, match="leave out encoding="):
        next(exact.scan([ONE_DECK], encoding="cp1252"))


@pytest.mark.parametrize(
    "line",
    ["solve --format json", "formula --format json", "games --format json", "games ez", "deal"],
)
def test_digits_where_nothing_is_rounded(run, line):
    result = run(f"{line} --digits 3")
    assert result.status == 0
    assert "rounds no figure" in result.err


def test_two_bets_of_one_name():
    bets = [exact.Bet("mine", [("tie", pays)]) for pays in (8, 9)]
    with pytest.raises(exact.InputError, match="two different bets are named 'mine'"):
        exact.odds(bet=bets)


def test_tags_that_balance_only_with_the_tens_first(refused):
    message = refused("removal --bet dragon-7 --tags 1,0,-1,-1,-2,-2,-3,-3,4,4")
    tens_first, tens_last = re.findall('"(.*?)"', message)
    assert tens_first == "0=1,A=0,2=-1,3=-1,4=-2,5=-2,6=-3,7=-3,8=4,9=4"
    assert tens_last == "A=1,2=0,3=-1,4=-1,5=-2,6=-2,7=-3,8=-3,9=4,0=4"


def test_the_lightning_file_is_refused_until_its_weights_are_filled_in(run, refused, save):
    printed = run("games lightning").out
    assert "cards: the weight of 1: it is still the placeholder" in refused(
        "odds --game", save("g.toml", printed)
    )
    all_but_one = printed.replace('= "?"', "= 1", 9)
    assert "values: the weight of 8" in refused("odds --game", save("g.toml", all_but_one))
    assert run("odds --bet banker --game", save("g.toml", printed.replace('"?"', "1"))).status == 0


def test_a_rebate_on_stakes_moves_the_value_and_no_effect_of_removal(run):
    plain, rebated = (
        run(f"removal --bet tie --format json {it}").json for it in ("", "--rebate 1%")
    )
    assert rebated["bets"] == plain["bets"]
    assert Fraction(rebated["ev"]["tie"]) - Fraction(plain["ev"]["tie"]) == Fraction(1, 100)
