"""Printed text that is read by stated templates. The hands are worked out by eye."""

import pytest

import exact
from tests.logs.runs import FAULTS, FAULTY, printed


@pytest.mark.parametrize(
    "form", ["{player_cards}  {banker_cards}", "[{player_cards}] [{banker_cards}]"]
)
def test_hands_side_by_side_part_at_a_gap_or_a_bracket(save, form):
    layout = {"lines": ["{player_cards} {banker_cards}"]}
    assert exact.verify(save("log", printed(form, FAULTY)), layout=layout).faulty_hands == FAULTS


@pytest.fixture
def read(save):
    def read(text, **layout):
        return exact.verify(save("log", text), layout=layout)

    return read


def wins(banker=0, player=0, tie=0):
    return {"banker": banker, "player": player, "tie": tie}


def unreadable_lines(result):
    findings = [each for each in result.findings if each.kind == "unreadable"]
    return [example.line for each in findings for example in each.examples]


def test_a_space_matches_any_run_of_spaces(read):
    assert read("   Banker \t  wins  \n", lines=["{winner} wins"]).counts == wins(banker=1)


def test_a_template_matches_a_whole_line(read):
    result = read("Banker wins\nPlayer wins again\n", lines=["{winner} wins"])
    assert unreadable_lines(result) == [2]


def test_a_role_matches_only_what_can_be_read_as_it(read):
    result = read("Banker wins\nNobody wins\n", lines=["{winner} wins"])
    assert unreadable_lines(result) == [2]


def test_blank_and_skipped_lines_are_left_out(read):
    text = "Your bet? Player\n\nBanker wins\n"
    result = read(text, lines=["{winner} wins"], skip=["Your bet?{}"])
    assert result.counts == wins(banker=1)
    assert unreadable_lines(result) == []


def test_the_first_template_that_matches_is_used(read):
    lines = ["{} beats {winner}", "{winner} beats {}"]
    assert read("Banker beats Player\n", lines=lines).counts == wins(player=1)


def test_text_in_a_template_is_no_pattern(read):
    assert read("{a} (.*) [Tie]\n", lines=["{{a}} (.*) [{winner}]"]).counts == wins(tie=1)


def test_codes_are_winners_in_templates(read):
    result = read("won by Haus\n", lines=["won by {winner}"], codes={"banker": "haus"})
    assert result.counts == wins(banker=1)


def test_a_hand_ends_when_a_role_comes_again(read):
    text = "P 8\nB 3\nB 9\nP 2\n"
    result = read(text, lines=["P {player_total}", "B {banker_total}"])
    assert result.counts == wins(banker=1, player=1)


def test_with_starts_a_role_keeps_its_last_value(read):
    text = "Deal\nP 5\nB 7\nP 9\nDeal\nP 6\nB 6\n"
    result = read(text, starts="Deal", lines=["P {player_total}", "B {banker_total}"])
    assert result.counts == wins(player=1, tie=1)


def test_a_card_is_added_to_its_hand(read):
    text = "2S 3H v KD 7C\nPlayer takes 4D\n"
    result = read(text, lines=["{player_cards} v {banker_cards}", "Player takes {player_card}"])
    assert result.inputs[0].first_hand.understood == "Player 2S 3H 4D, Banker KD 7C"


def test_cards_side_by_side(read):
    text = """\
   Player  Banker
1st card  2S   KD
2nd card  4H   3C
3rd card  -    5H
>>> banker
"""
    lines = [
        "{} card {player_card} {banker_card}",
        "{} card {player_card} -",
        "{} card - {banker_card}",
        ">>> {winner}",
    ]
    result = read(text, starts="Player Banker", lines=lines)
    assert result.inputs[0].first_hand.understood == "Player 2S 4H, Banker KD 3C 5H, winner banker"


def test_stated_templates_are_believed_where_the_cards_fit_badly(read):
    text = "9S KD v 2H 3C: Banker\n" * 30
    result = read(text, lines=["{player_cards} v {banker_cards}: {winner}"])
    assert result.verdict == "inconsistent"
    assert result.doubts == []


def test_a_template_that_would_backtrack_for_ever_is_matched(read):
    text = "Banker wins\n" + "a" * 5000 + "\n"
    result = read(text, lines=["{winner} wins"], skip=["{}a" * 29 + "{}b"])
    assert unreadable_lines(result) == [2]


def test_a_hand_may_be_padded_inside_its_brackets(read):
    lines = ["P[{player_cards}] B[{banker_cards}]"]
    result = read("P[A6 ] B[2K5]\n", lines=lines, cards="a character a card")
    assert result.inputs[0].first_hand.understood == "Player A 6, Banker 2 K 5"
