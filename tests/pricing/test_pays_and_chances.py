"""Pays and chances read as people say them."""

from fractions import Fraction

import pytest

from exact.reports.cells import Rounding
from exact.rules.row import parse_pays, pays_text


@pytest.mark.parametrize(
    "text", ["8 to 1", "9.5 to 1", "2.25 to 1", "3 to 2", "19 to 20", "0.54 to 1", "10 to 3"]
)
def test_a_pay_is_written_as_a_felt_shows_it(text):
    assert pays_text(parse_pays(text)) == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0.0225", "1 in 44.4"),
        ("1/2", "1 in 2.0"),
        ("0.977", "97.7%"),
        ("0.999997", "99.9997%"),
        ("1", "always"),
    ],
)
def test_a_likely_chance_is_a_percentage_short_of_100(chance, text):
    assert Rounding().one_in(Fraction(chance)).text == text
