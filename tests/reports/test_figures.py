"""How a figure is written."""

from fractions import Fraction

import numpy as np
import pytest

from exact.basics.numbers import decimal_text, percent_text
from exact.reports.cells import Rounding


@pytest.mark.parametrize("tiny", [Fraction(-1, 10**9), -1e-9, -0.0, np.float64(-1e-9)])
def test_what_rounds_to_zero_has_no_sign(tiny):
    assert percent_text(tiny, 3) == "0.000%"
    assert decimal_text(tiny, 0) == "0"


def test_what_does_not_round_to_zero_keeps_its_sign():
    assert percent_text(-0.000006, 3) == "-0.001%"


def test_a_root_that_rounds_to_zero_has_no_sign():
    assert Rounding(2).root(Fraction(-1, 10**6)).text == "0.00"
