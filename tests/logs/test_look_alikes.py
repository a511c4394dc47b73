"""Lines and tables that look like something else: they are read rightly, or asked about."""

import json
import re

import pytest

import exact
from tests.logs.runs import FAIR, SIDES, by_its_draft, counts, hands_read, printed, question
from tests.simulator import as_csv

SUMMARY = """Games played: 3,000
Banker wins: 1,331
Player wins: 1,383
Ties: 286

"""


@pytest.mark.parametrize(
    "text",
    [
        printed("12:00:01,037 - table - INFO - P {player_cards} B {banker_cards}", FAIR),
        printed("{{\n player: {player_cards},\n banker: {banker_cards},\n}}", FAIR),
        printed("Bet on Player, Banker or Tie?\nP: {player_cards}\nB: {banker_cards}", FAIR),
    ],
    ids=["a logger's prefix", "printed objects", "a prompt"],
)
def test_labels_and_prompts_are_no_hands(save, text):
    result = exact.verify(save("log", text))
    assert result.verdict == "consistent"
    assert result.counts == counts(FAIR)


def test_a_menu_is_a_question_until_a_layout_skips_it(save):
    form = "1. Bet on Player\n3. Bet on Tie\nP: {player_cards}\nB: {banker_cards}"
    path = save("log", printed(form, FAIR))
    assert "Bet on Player" in question(path)
    result = exact.verify(path, layout={"skip": ["{number}. Bet on {}"]})
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))


@pytest.mark.parametrize(
    "table",
    [
        "Length  Banker  Player\n1  364  356\n2  181  165\n3  8  9\n4  2  4\n5  1  0\n",
        "Kind  Player  Banker  Ties\n0  1311  1594  74\n1  965  421  52\n2  753  156  49\n",
        "Total  Player  Banker  Ties\n0  1311  1594  74\n1  965  421  52\n2  753  156  49\n",
    ],
)
def test_a_side_table_beside_a_summary_is_a_question_that_states_no_count(save, table):
    first_line = question(save("log", SUMMARY + table)).splitlines()[0]
    assert "1331" not in first_line


def test_lines_of_counts_are_no_hands(save):
    text = "Shoe 1: 83 hands, 40 banker, 41 player, 2 ties\n"
    text += "Shoe 2: 82 hands, 37 banker, 38 player, 7 ties\n"
    path = save("log", text)
    question(path)
    line = "Shoe {}: {count} hands, {banker_count} banker, {player_count} player, {tie_count} ties"
    result = exact.verify(path, layout={"lines": [line], "tallies": "added"})
    assert result.counts == {"banker": 77, "player": 79, "tie": 9}


def test_numbered_hands_are_not_taken_for_running_counts(save):
    text = printed("coup {hand} finished {winner} today", FAIR)
    assert "tallies" not in question(save("log", text))


def test_a_label_that_a_draft_takes_for_the_winner_convicts_nobody(save):
    text = printed("P {player_total} B {banker_total} [Banker] then {winner}", FAIR)
    lines = ["P {player_total} B {banker_total} [{winner}] then {}"]
    assert "disagree" in question(save("log", text), layout={"lines": lines, "proposal": True})


@pytest.mark.parametrize("heading", ["label", "winner"])
def test_the_codes_that_are_suggested_follow_the_cards(run, save, heading):
    codes = {"player": 0, "tie": 1, "banker": 2}
    rows = [
        {side: row[f"{side}_cards"] for side in SIDES} | {heading: codes[row["winner"]]}
        for row in FAIR
    ]
    result = run("verify --format json", save("log.csv", as_csv(rows)))
    assert "--code banker=2 --code player=0 --code tie=1" in result.out + result.err


def test_no_break_spaces_are_spaces(save):
    text = printed("Player has {player_cards}, Banker has {banker_cards}: {winner} wins", FAIR)
    result = exact.verify(save("log", text.replace(" ", "\xa0", 9)))
    assert result.verdict == "consistent"
    assert result.counts == counts(FAIR)


def test_a_table_of_totals_below_the_hands_is_no_more_hands(save):
    tally = "".join(f"{name},{wins}\n" for name, wins in counts(FAIR).items())
    result = exact.verify(save("log", f"{as_csv(FAIR)}\nOutcome,Count\n{tally}"))
    assert (result.counts, result.faulty_hands) == (counts(FAIR), 0)


def test_other_headings_among_the_hands_are_a_question(save):
    renamed = as_csv(FAIR[100:]).replace("winner", "result")
    path = save("log", as_csv(FAIR[:100]) + renamed)
    result = by_its_draft(path, ('winner = "winner"', 'winner = ["winner", "result"]'))
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))


@pytest.mark.parametrize("form", ["{} ({})", "{} = {}"])
@pytest.mark.parametrize("has_suits", [True, False])
def test_a_total_after_the_cards_is_checked_and_is_no_card(save, form, has_suits):
    def cell(row, side):
        shown = row[f"{side}_cards"] if has_suits else re.sub("[SHDC]", "", row[f"{side}_cards"])
        return form.format(shown, row[f"{side}_total"])

    def verified(log):
        rows = [
            {side: cell(row, side) for side in SIDES} | {"winner": row["winner"]} for row in log
        ]
        return exact.verify(save("log", as_csv(rows)))

    result = verified(FAIR)
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))
    wrong = FAIR[0] | {"player_total": (FAIR[0]["player_total"] + 1) % 10}
    assert "player-total" in [each.rule for each in verified([wrong, *FAIR[1:]]).findings]


def test_a_third_card_in_brackets_is_no_total(save):
    def cell(cards):
        return re.sub(r"^(\S+ \S+) (\S+)$", r"\1 (\2)", re.sub("[SHDC]", "", cards))

    rows = [{f"{side}_cards": cell(row[f"{side}_cards"]) for side in SIDES} for row in FAIR]
    result = exact.verify(save("log", as_csv(rows)))
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))


def test_an_event_may_name_the_shoe_of_the_hands_after_it(save, tmp_path):
    events = []
    for row in FAIR:
        if row["hand"] % 30 == 1:
            events.append({"event": "shuffle", "shoe": row["hand"]})
        hands = {side: row[f"{side}_cards"].split() for side in SIDES}
        events.append({"event": "deal", "hand": row["hand"], **hands})
        events.append({"event": "settle", "hand": row["hand"], "winner": row["winner"]})
    text = "".join(json.dumps(event) + "\n" for event in events)
    assert len(set(hands_read(tmp_path, text)[0].shoes)) == len(FAIR) // 30
    result = exact.verify(save("log", text))
    assert (result.counts, result.doubts, result.faulty_hands) == (counts(FAIR), [], 0)


def test_winners_in_many_unknown_words_are_not_passed_over(save):
    rows = [
        {f"{side}_cards": row[f"{side}_cards"] for side in SIDES}
        | {"Winner": f"{row['winner'][::-1]} by {row['player_total']}"}
        for row in FAIR
    ]
    assert "'Winner' seems to hold winners" in question(save("log", as_csv(rows)))
