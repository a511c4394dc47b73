from xml.etree import ElementTree

import pytest

from exact.reports.formats.charts import chart_svg
from exact.reports.report import Chart, Series


def drawn(*heights, drawn_as="line"):
    series = [
        Series(f"<s{at}>", dict(zip("abc", own, strict=True)), drawn_as)
        for at, own in enumerate(heights)
    ]
    return ElementTree.fromstring(chart_svg(Chart("Edge & more", "Decks", series)))


def levels(svg):
    return [
        [float(point.split(",")[1]) for point in line.get("points").split()]
        for line in svg.iter("polyline")
    ]


@pytest.mark.parametrize("other", [(1, 2, 3), (1.001, 2.001, 3.001), (1.5, 2.5, 3.5), (90, 95, 99)])
def test_no_line_hides_or_flattens_another(other):
    first, second = levels(drawn((1, 2, 3), other))
    assert all(abs(one - two) > 6 for one, two in zip(first, second, strict=True))
    assert min(first[0] - first[2], second[0] - second[2]) > 40


def test_heights_are_in_proportion_and_text_stays_text():
    svg = drawn((1, 2, 5))
    [[low, middle, high]] = levels(svg)
    assert (low - high) / (low - middle) == pytest.approx(4, abs=0.01)
    assert {"Edge & more", "<s0>", "Decks", "a", "c"} <= {text.text for text in svg.iter("text")}


@pytest.mark.parametrize("heights", [(0, 0, 0), (7, 7, 7), (-1e30, 0, 1e30), (1e-12, 0, 2e-12)])
@pytest.mark.parametrize("drawn_as", ["line", "bars"])
def test_any_heights_get_a_scale(heights, drawn_as):
    texts = [text.text for text in drawn(heights, drawn_as=drawn_as).iter("text")]
    assert len(set(texts)) == len(texts) > 7
