"""Numbers and lists of them, as people type them."""

from fractions import Fraction

import pytest

import exact
from exact.basics.numbers import parse_rounded, split_numbers


@pytest.mark.parametrize(
    ("typed", "value", "last_digit"),
    [
        ("0.38", "0.38", "0.01"),
        ("0,38", "0.38", "0.01"),
        ("38,0 %", "0.38", "0.001"),
        ("０．３８０", "0.38", "0.001"),
        ("− 49,6", "-49.6", "0.1"),
        ("3,8E-1", "0.38", "0.01"),
        ("4e3", "4000", "1000"),
        (".5", "0.5", "0.1"),
        ("120.", "120", "1"),
        (0.38, "0.38", "0.01"),
        ("380/1000", "0.38", "0"),
        (Fraction(2), "2", "0"),
    ],
)
def test_a_number_comes_with_its_precision(typed, value, last_digit):
    assert parse_rounded(typed) == (Fraction(value), Fraction(last_digit))


@pytest.mark.parametrize("figure", ["0.38", "0,38", "38,0%"])
def test_a_wrong_figure_fails_however_it_is_written(run, figure):
    line = "risk --wager player=10 --system martingale --bankroll 1000 --hands 200 --trials 10000"
    assert run(f"{line} --reported ruin={figure}").status == 3


@pytest.mark.parametrize("typed", ["1 1,5 2", "1;1,5;2", "1; 1,5; 2", "1,1.5,2", "1, 1.5, 2,"])
def test_a_decimal_comma_does_not_split_a_stake(typed):
    assert exact.risk("player=2", on_loss=typed).system == "1-1.5-2 on a loss"


@pytest.mark.parametrize(
    "options",
    [
        "--bankroll 1000 --stop-loss 30%",
        "--max-win 500%",
        "--won 5%",
        "--trials 100 --reported mean=-1.2%",
    ],
)
def test_a_percentage_is_no_amount_of_money(refused, options):
    assert "is a percentage; give" in refused(f"risk --wager player=10 --hands 9 {options}")


def test_commas_that_may_be_either_are_refused():
    with pytest.raises(exact.InputError, match="two readings"):
        split_numbers("1, 1,5, 2")
