"""Printed text that does not bear out a guess is a question, and its draft then reads it."""

import random
import re
import shlex
import tomllib
from pathlib import Path

import pytest

import exact
from tests import twin
from tests.logs.forms import card_by_card, opening_then_final
from tests.logs.runs import (
    FAIR,
    FAULTS,
    FAULTY,
    SENTENCE,
    by_its_draft,
    counts,
    on_banker,
    payout_faults,
    printed,
    question,
    scores,
)

ROUND = "Round {hand}:\nPlayer gets {player_cards}\nBanker gets {banker_cards}\n{winner} wins!"
MATCH_ENDING = "Score:\nPlayer : 150\nBanker : 151\nTies : 29\nBanker wins!\n"
WAGER = "bet {stake} on {bet}, outcome {winner}, profit {payout}"
BOTH_HANDS = "{player_cards} // {banker_cards}"
# Each with what its draft needs from the user.
FAULTY_LOGS = {
    "shown again": (opening_then_final(FAULTY), []),
    "card by card": (card_by_card(FAULTY), []),
    "the winner of a match": (printed(ROUND, FAULTY) + MATCH_ENDING, []),
    "no labels": (
        printed(f"P B\n{BOTH_HANDS}\n{{winner}} wins", FAULTY),
        [("{?} // {?}", BOTH_HANDS)],
    ),
}


@pytest.mark.parametrize("name", FAULTY_LOGS)
def test_a_draft_shows_the_faults(save, name):
    text, edits = FAULTY_LOGS[name]
    result = by_its_draft(save("log", text), *edits)
    assert (result.counts, result.faulty_hands) == (counts(FAULTY), FAULTS)


def test_scores_are_offered_to_be_labelled(save):
    edits = [
        ("{?} wins {?} to {?}", "{winner} wins {winner_total} to {loser_total}"),
        ("{?} at {?}", "{winner} at {winner_total}"),
    ]
    result = by_its_draft(save("log", scores(FAIR)), *edits)
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))


def test_a_wager_in_a_sentence_is_offered_to_be_labelled(save):
    form = "Round {hand}: bet $20 on Banker, outcome {winner}, profit {payout}"
    path = save("log", printed(form, on_banker(FAIR, commission=False)))
    edits = (("{?}: bet {?} on {?}, outcome {?}, profit {?}", "{coup}: " + WAGER),)
    assert payout_faults(by_its_draft(path, *edits)) == counts(FAIR)["banker"]


def test_a_draft_leaves_every_amount_to_be_labelled(save, tmp_path):
    form = "Round {hand}: I put 20 on Banker\ngoes to {winner}; purse 1{hand}00.50"
    question(save("log", printed(form, FAIR)), save_layout=tmp_path / "draft.toml")
    assert "purse {?}" in (tmp_path / "draft.toml").read_text()


@pytest.mark.parametrize(
    "odd", ["Natural! Player wins 8 to 9", "Player draws 5H", "Banker wins!", "You won 95"]
)
def test_a_draft_never_skips_a_line_that_may_be_a_result(save, tmp_path, odd):
    text = printed(SENTENCE, FAIR[:50]) + odd + "\n" + printed(SENTENCE, FAIR[50:])
    question(save("log", text), save_layout=tmp_path / "draft.toml")
    draft = tomllib.loads((tmp_path / "draft.toml").read_text())
    assert draft.keys().isdisjoint({"skip", "reports"})


def test_a_line_before_the_first_hand_excuses_none_of_its_kind(save):
    assert "Bet 10" in question(save("log", printed(f"Bet 10 on Banker\n{SENTENCE}", FAIR)))


def test_one_side_alone_is_a_question(save):
    form = "Game {hand}\nPlayer has {player_cards}\nWinner: {winner}"
    assert "shows one side" in question(save("log", printed(form, FAIR)))


@pytest.mark.parametrize(
    ("form", "words"),
    [
        (SENTENCE + "\nWager on banker\nChips: {hand}00", "has 'banker'"),
        ("P: {player_cards} B: {banker_cards}\nResult: x{winner}", "no winner was found"),
        ("P: {player_cards} B: {banker_cards}\n" * 2, "shown twice"),
        ("P={player_total} B={banker_total}\n" * 2, "no hand that has a winner"),
    ],
)
def test_a_question_names_what_it_stumbled_on(save, form, words):
    assert words in question(save("log", printed(form, FAIR)))


@pytest.mark.slow
def test_a_log_with_many_shapes_of_line_gets_a_short_draft(save, tmp_path):
    text, rng = "", random.Random(1)
    for row in FAULTY:
        board = " ".join(rng.choices(["B", "P", "BB", "PP", "s"], k=5))
        text += "{hand} P[{player_cards}] B[{banker_cards}] ".format_map(row) + f"{board}\n"
        text += f"{board} 7\nburn {'XX ' * rng.randrange(1, 9)}\n" * (row["hand"] % 10 == 0)
    path, draft = save("log", text), tmp_path / "draft.toml"
    question(path, save_layout=draft)
    lines = draft.read_text().splitlines()
    assert len(lines) < 30
    keys = tomllib.loads(draft.read_text().replace('"{?}', '"{coup}')) | {
        "proposal": False,
        "skip": ["{}"],
    }
    result = exact.verify(path, layout=keys)
    assert (result.counts, result.faulty_hands) == (counts(FAULTY), FAULTS)


def test_a_draft_cannot_be_used_until_it_is_labelled(save):
    with pytest.raises(exact.InputError, match="not yet labelled"):
        by_its_draft(save("log", FAULTY_LOGS["no labels"][0]))


@pytest.mark.parametrize(
    ("form", "never"),
    [
        ("Bet: 20 on Banker\n" + SENTENCE, "on {winner}"),
        ("Game {hand}: {winner} wins\nSo far - Player: {hand}, Banker: 0, Ties: 0", "_total}, "),
        ("PLAYER\n{player_cards}\nBANKER\n{banker_cards}\n{winner} wins", '"{winner}"'),
    ],
    ids=["a bet", "a running tally", "headings"],
)
def test_a_draft_gives_no_role_that_is_not_plain(save, form, never):
    assert never not in question(save("log", printed(form, FAIR)))


@pytest.mark.parametrize("between", [" ", "\n"])
def test_winners_in_unknown_words_are_not_passed_over(save, between):
    words = {"banker": "Haus", "player": "Gast", "tie": "Remis"}
    log = [row | {"winner": words[row["winner"]]} for row in FAIR]
    form = "P: {player_cards} B: {banker_cards}" + between + "Sieg: {winner}"
    assert "no winner was found" in question(save("log", printed(form, log)))


@pytest.mark.parametrize(
    "line",
    [
        "Dealt {first} to {winner}",
        "P: 9-K (9) B: 10-A (1) {winner}",
        "{winner} wins 7-0",
        "2) Banker",
    ],
)
def test_a_draft_gives_no_role_in_a_line_that_is_not_plain(save, tmp_path, line):
    log = [row | {"first": row["player_cards"][:2]} for row in FAIR]
    question(save("log", printed(f"{SENTENCE}\n{line}", log)), save_layout=tmp_path / "draft.toml")
    _, *others = tomllib.loads((tmp_path / "draft.toml").read_text())["lines"]
    assert {field for it in others for field in re.findall("{.*?}", it)} == {"{?}"}


def test_winners_alone_among_prose_are_a_question(save):
    question(save("log", printed("Dealing...\n{winner} wins", FAIR)))


def test_stops_says_where_the_hands_end(save):
    lines = ["Player gets {player_cards}", "Banker gets {banker_cards}", "{winner} wins!"]
    layout = {"starts": "Round {coup}:", "lines": lines, "stops": "Score:"}
    text = printed(ROUND, FAIR[:100]) + MATCH_ENDING + printed(ROUND, FAIR[100:]) + MATCH_ENDING
    result = exact.verify(save("log", text), layout=layout)
    assert (result.counts, result.faulty_hands) == (counts(FAIR), 0)


@pytest.mark.parametrize("bound", [{}, {"starts": "Round {coup}:"}, {"ends": "{winner} wins!"}])
def test_a_closing_winner_is_a_question_until_stops_is_given(save, bound):
    lines = ["Round {coup}:", "Player gets {player_cards}", "Banker gets {banker_cards}"]
    layout = {"lines": [*lines, "{winner} wins!"], "skip": ["{}:{}"]} | bound
    path = save("log", printed(ROUND, FAIR) + MATCH_ENDING)
    assert "`stops`" in question(path, layout=layout)
    result = exact.verify(path, layout=layout | {"stops": "Score:"})
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))


def test_the_commands_in_a_question_work(run, refused, save):
    save("my log.txt", opening_then_final(FAIR))
    message = refused("verify 'my log.txt'")
    saving, verifying = re.findall(r"^  exact (verify .*)", message, re.MULTILINE)
    refused(saving)
    draft = Path(shlex.split(verifying)[-1])
    draft.write_text(re.sub(r"(?m)^proposal.*", "", draft.read_text()))
    assert run(verifying).status == 0


def test_the_csv_that_a_question_shows_needs_no_layout(save):
    shown = question(save("log", card_by_card(FAIR))).splitlines()[-2:]
    result = exact.verify(save("log.csv", "\n".join(map(str.strip, shown))))
    assert (result.hands, result.findings) == (1, [])


def test_a_draft_never_ends_a_hand_before_its_payout(save):
    form = "P: {player_cards}\n" * 2 + "B: {banker_cards}\n{winner} wins\nbet 20, won {payout}"
    assert "ends =" not in question(save("log", printed(form, on_banker(FAIR))))


def test_a_draft_leaves_a_balance_to_be_labelled(save):
    form = f"You bet 20 on Banker\n{SENTENCE}\nBalance: {{hand}}00"
    assert '"Balance: {?}"' in question(save("log", printed(form, FAIR)))


def test_a_draft_says_when_it_leaves_kinds_of_line_out(save):
    text = "".join(f"{'x' * (row['hand'] % 30)} {row['player_cards']}\n" for row in FAIR)
    assert "more kinds of line" in question(save("log", text))


TOTALS = "Hand {hand}: Player {player_total} Banker {banker_total} -> {winner}"


def opening_totals(row):
    hands = {side: twin.cards(row[f"{side}_cards"])[:2] for side in ("player", "banker")}
    return {f"{side}_total": twin.total(cards) for side, cards in hands.items()}


def test_totals_from_before_the_draw_are_a_question_and_no_fault(save):
    path = save("log", printed(TOTALS, [row | opening_totals(row) for row in FAIR]))
    assert "before the third cards" in question(path)
    result = by_its_draft(path, ("{player_total}", "{number}"), ("{banker_total}", "{number}"))
    assert (result.findings, result.counts) == ([], counts(FAIR))


def test_a_winner_that_is_decided_before_the_draw_is_a_fault(save):
    def early_winner(row):
        player, banker = opening_totals(row).values()
        return "tie" if player == banker else "player" if player > banker else "banker"

    log = [row | {"winner": early_winner(row)} for row in FAIR]
    wrong = sum(row != right for row, right in zip(log, FAIR, strict=True))
    assert exact.verify(save("log", printed(TOTALS, log))).faulty_hands == wrong


def test_a_repeated_heading_is_not_offered_as_a_code_for_ties(save):
    text = printed("Pl | Bk | Result\n{player_total}/x | {banker_total}/x | {winner}\n", FAIR)
    assert "tie=Result" not in question(save("log", text))


def test_a_draft_gives_no_cards_to_the_side_that_was_bet_on(save):
    form = "20 on Banker: {player_cards} vs {banker_cards} -> {winner}"
    assert '{?} vs {?} -> {?}"' in question(save("log", printed(form, FAIR)))
