"""A row that might be a hand, but cannot be read as one, is never passed over."""

import re

import pytest

import exact
from tests.logs.runs import FAIR, SENTENCE, counts, printed, question
from tests.simulator import as_csv

DAMAGED_ROWS = ["1,5C 2S,8C 5H 3S,7,6,#REF!,50", "#REF!,,,,,,", "#a50,5C 2S,8C 5H 3S,7,6,ERROR,50"]
DAMAGED_LINES = [
    "Hand 50: Player has 5C ??, Banker has 8C 5H 3S -> player",
    "Hand 50: Player has 5C 2S, Banker h",
    "Hand 50: failed",
    "ERROR",
]


def with_line_51(text, damaged):
    lines = text.splitlines()
    return "\n".join([*lines[:50], damaged, *lines[50:], "Simulation complete\n"])


def assert_only_line_51_is_unreadable(result):
    assert [(it.kind, it.count, it.first_line) for it in result.findings] == [("unreadable", 1, 51)]
    assert result.verdict == "inconclusive"
    assert result.counts == counts(FAIR)


@pytest.mark.parametrize("damaged", DAMAGED_ROWS)
def test_a_damaged_row_is_unreadable(save, damaged):
    text = with_line_51(as_csv(FAIR), damaged) + "(12, 30, 7)\n"
    assert_only_line_51_is_unreadable(exact.verify(save("log", text)))


@pytest.mark.parametrize("damaged", DAMAGED_LINES)
def test_a_damaged_line_is_a_question_and_then_unreadable(save, damaged):
    path = save("log", with_line_51(printed(SENTENCE, FAIR), damaged))
    assert "line 51" in question(path)
    layout = {"lines": [SENTENCE.replace("{hand}", "{coup}")], "skip": ["Simulation complete"]}
    assert_only_line_51_is_unreadable(exact.verify(path, layout=layout))


@pytest.mark.parametrize(("line_end", "verdict"), [("", "inconclusive"), ("\n", "inconsistent")])
def test_a_faulty_last_row_may_be_cut_short_if_it_has_no_line_end(save, line_end, verdict):
    text = "winner,player_cards,banker_cards\n"
    text += printed("{winner},{player_cards},{banker_cards}", FAIR)
    assert exact.verify(save("log", text + "player,KC 4D 2C,2D KS" + line_end)).verdict == verdict


def test_the_hands_needed_do_not_grow_with_an_unreadable_row(save):
    result = exact.verify(save("log", "winner\n" + "B\nP\nP\nB\nT\n" * 7 + "oops\nB\n"))
    needed = re.search(r"takes ([\d,]+)", result.reasons[1])[1]
    assert 20_000 < int(needed.replace(",", "")) < 30_000


@pytest.mark.parametrize(
    "headings",
    ["winner", "shoe,player_cards,banker_cards,winner", "Banker,Player,Tie", "Player\tBanker"],
)
def test_headings_alone_are_no_hand(refused, save, headings):
    assert "no hands" in refused("verify", save("log", headings + "\n"))
