"""A printed hand is judged only if the layout has read all of it."""

import pytest

import exact
from tests.logs.runs import FAIR, FAULTS, FAULTY, SIDES, cards, counts, on_banker, printed, question

LINES = ["Player has {player_cards}", "Banker has {banker_cards}", "Result: {winner}"]
HAND = "\n".join(LINES)


def with_third_cards_apart(row):
    opening = [f"{side.title()} has {' '.join(cards(row, side)[:2])}" for side in SIDES]
    thirds = [f"{side} takes {card}" for side in SIDES for card in cards(row, side)[2:]]
    return "\n".join([*opening, *thirds, f"Result: {row['winner']}", ""])


@pytest.mark.parametrize("lines", [LINES, LINES[:2]], ids=["with winners", "cards alone"])
def test_a_hand_with_an_unreadable_line_is_not_faulty(save, lines):
    path = save("log", "".join(map(with_third_cards_apart, FAIR)))
    result = exact.verify(path, layout={"lines": lines, "skip": ["Result: {}"]})
    undrawn = [row for row in FAIR if all(len(cards(row, side)) == 2 for side in SIDES)]
    assert (result.verdict, result.faulty_hands) == ("inconclusive", 0)
    assert result.counts == counts(undrawn)


def test_an_unreadable_line_between_hands_hides_no_fault(save):
    result = exact.verify(save("log", printed(HAND + "\nnext", FAULTY)), layout={"lines": LINES})
    assert (result.counts, result.faulty_hands) == (counts(FAULTY), FAULTS)


def test_a_result_that_is_said_twice_needs_starts(save):
    path = save("log", printed(HAND + "\n{winner} wins\n{winner} wins", FAIR))
    layout = {"lines": [*LINES, "{winner} wins"]}
    assert "`starts`" in question(path, layout=layout)
    assert exact.verify(path, layout=layout | {"starts": LINES[0]}).counts == counts(FAIR)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Result: maison", "cannot read 'maison' as winner; if it names an outcome"),
        ("Player has Roi de Pique", "cannot read 'Roi de Pique' as player_cards"),
        ("Good luck", "no template matches 'Good luck'"),
    ],
)
def test_an_unreadable_line_names_the_field_that_failed(save, line, words):
    result = exact.verify(save("log", f"{line}\n" + printed(HAND, FAIR)), layout={"lines": LINES})
    assert words in result.findings[0].examples[0].text


def test_ties_that_a_catch_all_leaves_out_are_a_question(save):
    path = save("log", printed("{winner} won", FAIR).replace("tie won", "draw"))
    layout = {"lines": ["{winner} won"], "skip": ["{}"]}
    assert "no tie was read" in question(path, layout=layout)
    layout["lines"] += ["{winner}"]
    assert exact.verify(path, layout=layout).counts == counts(FAIR)


def test_a_summary_does_not_hide_that_no_hand_could_be_read(save):
    text = "Player has Roi\nBanker has Dame\n" * 20 + "Banker: 12\nPlayer: 8\n"
    layout = {"lines": LINES[:2], "reports": ["{}: {number}"]}
    assert "cannot read 'Roi'" in question(save("log", text), layout=layout)


def test_a_printed_payout_with_no_stake_gets_a_remedy_for_templates(save):
    path = save("log", printed(HAND + "\non {bet}, won {payout}", on_banker(FAIR)))
    layout = {"lines": [*LINES, "on {bet}, won {payout}"]}
    assert "or write {number} in its place" in exact.verify(path, layout=layout).doubts[0]
    assert exact.verify(path, layout=layout, stake=20).verdict == "consistent"
    assert exact.verify(path, layout={"lines": [*LINES, "on {bet}, won {number}"]})
