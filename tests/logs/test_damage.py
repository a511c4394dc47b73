"""A row that might be a hand, but cannot be read as one, is never passed over."""

import re

import pytest

import exact
from tests.logs.runs import FAIR, SENTENCE, counts, printed, scores
from tests.simulator import as_csv

SOUND = {"table": as_csv(FAIR), "sentences": printed(SENTENCE, FAIR), "scores": scores(FAIR)}


@pytest.mark.parametrize(
    ("form", "damaged"),
    [
        ("table", "1,5C 2S,8C 5H 3S,7,6,#REF!,50"),
        ("table", "#REF!,,,,,,"),
        ("table", "#a50,5C 2S,8C 5H 3S,7,6,ERROR,50"),
        ("sentences", "Hand 50: Player has 5C ??, Banker has 8C 5H 3S -> player"),
        ("sentences", "Hand 50: Player has 5C 2S, Banker h"),
        ("sentences", "Hand 50: failed"),
        ("scores", "ERROR"),
    ],
)
def test_a_damaged_hand_is_unreadable(save, form, damaged):
    lines = SOUND[form].splitlines()
    lines.insert(50, damaged)
    result = exact.verify(save("log", "\n".join([*lines, "Simulation complete", "(12, 30, 7)\n"])))
    assert [(it.kind, it.count, it.first_line) for it in result.findings] == [("unreadable", 1, 51)]
    assert result.verdict == "inconclusive"
    assert result.counts == counts(FAIR)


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
