"""Each form that answers may take is read, and anything else gets a message and no verdict."""

import gzip
import json
from collections import namedtuple
from dataclasses import make_dataclass
from enum import Enum

import pytest

import exact
from tests.proving.simulators import RIGHT
from tests.simulator import as_csv

SIZE = 60
Winner = Enum("Winner", "BANKER PLAYER TIE")
Card = namedtuple("Card", "rank suit")
Hand = make_dataclass("Hand", ["winner", "player_total", "banker_total"])


@pytest.fixture
def stacks(few_stacks):
    return few_stacks(SIZE)


def winners(stacks):
    return "".join(f"{RIGHT(stack).title()}\n" for stack in stacks)


def cards(stack):
    return tuple(RIGHT.answer(stack)[f"{side}_cards"] for side in ("player", "banker"))


def slots(stack):
    sides = zip(("player", "banker"), cards(stack), strict=True)
    return {f"{side}_{at}": it for side, hand in sides for at, it in enumerate([*hand, ""][:3], 1)}


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def nested(stack):
    answer = RIGHT.answer(stack)
    sides = ("player", "banker")
    return {it: {"cards": answer[f"{it}_cards"], "total": answer[f"{it}_total"]} for it in sides}


FILES = {
    "winners": winners,
    "letters, with no last line end": lambda stacks: "\n".join(RIGHT(it)[0] for it in stacks),
    "Windows": lambda stacks: ("\ufeff" + winners(stacks) + "\n").replace("\n", "\r\n"),
    "UTF-16": lambda stacks: winners(stacks).encode("utf-16"),
    "packed": lambda stacks: gzip.compress(winners(stacks).encode()),
    "headed": lambda stacks: "winner\n" + winners(stacks),
    "CSV": lambda stacks: "\ufeff" + as_csv(list(map(RIGHT.answer, stacks))),
    "slots": lambda stacks: as_csv([slots(it) | {"Stack": " ".join(it)} for it in stacks], ";"),
    "JSON Lines": lambda stacks: json_lines(map(RIGHT.answer, stacks)),
    "nested JSON": lambda stacks: json_lines(map(nested, stacks)),
}


@pytest.mark.parametrize("form", FILES)
def test_each_form_of_file_passes(form, stacks, save):
    proof = exact.prove(save("answers", FILES[form](stacks)))
    assert (proof.verdict, proof.stacks, proof.unread_fields) == ("consistent", SIZE, [])


FUNCTIONS = {
    "an enum": lambda stack: Winner[RIGHT(stack).upper()],
    "a pair": cards,
    "card objects": lambda stack: [[Card(*it) for it in hand] for hand in cards(stack)],
    "sorted cards": lambda stack: [[*sorted(hand[:2]), *hand[2:]] for hand in cards(stack)],
    "values": lambda stack: [["A23456789".find(it[0]) + 1 for it in hand] for hand in cards(stack)],
    "an object": lambda stack: Hand(*map(RIGHT.answer(stack).get, Hand.__annotations__)),
    "one dict, filled again": lambda stack, kept={}: kept.update(RIGHT.answer(stack)) or kept,
}


@pytest.mark.parametrize("form", FUNCTIONS)
def test_each_form_of_returned_hand_passes(form, stacks):
    assert exact.prove(FUNCTIONS[form])


@pytest.mark.parametrize(
    "change",
    [
        lambda it: {"player_total": it["player_total"] + 10},
        lambda it: {"winner": "player" if it["winner"] == "tie" else "tie"},
        lambda it: {"banker_cards": [*it["banker_cards"], "KS", "KS"]},
        lambda it: {"player_cards": it["player_cards"][:1]},
        lambda it: {"player_cards": [card[0] + "C" for card in it["player_cards"]]},
    ],
)
def test_one_wrong_field_of_one_answer_fails(change, stacks, save):
    answers = list(map(RIGHT.answer, stacks))
    answers[-1] |= change(answers[-1])
    proof = exact.prove(save("answers", json_lines(answers)))
    assert (bool(proof), proof.wrong_stacks, proof.simplest.line) == (False, 1, SIZE)


def changed(text, line, to):
    lines = text.splitlines()
    lines[line - 1] = to
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    ("form", "line", "to", "words"),
    [
        ("winners", 40, "Bnaker", "'Bnaker' is not a winner"),
        ("winners", 40, "Player Banker", "is not a winner"),
        ("winners", 40, "Player wins 0-0", "says more than the winner"),
        ("winners", 40, "", "blank"),
        ("JSON Lines", 1, "[8, 2]", "is not .player_cards, banker_cards"),
        ("winners", 1, "Starting up", "neither a winner nor a header row"),
        ("JSON Lines", 40, '{"winner": "tie"', "is not JSON"),
        ("JSON Lines", 40, '{"winner": "tie"}', "player_cards: '' is not a hand"),
        ("JSON Lines", 40, '{"payout_tie": 8}', "which the first answer does not"),
        ("JSON Lines", 1, '{"result": "tie"}', "no field gives the hand's result"),
        ("JSON Lines", 1, '{"winner": "tie", "player_total": 1}', "without banker_total"),
        ("CSV", 41, "tie", "5 cells"),
        ("CSV", 41, "AS AH,AS AH,2,two,tie", "banker_total: 'two' is not a total"),
        ("slots", 41, "AS;AD;;AH;AC;;AS AH AD AC AS AH", "in order"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_with_its_stack(form, line, to, words, stacks, save):
    with pytest.raises(exact.InputError, match=words) as raised:
        exact.prove(save("answers", changed(FILES[form](stacks), line, to)))
    stack = " ".join(stacks[0 if line == 1 else 39])
    assert f"line {line}, the answer to the stack {stack}:" in str(raised.value)


@pytest.mark.parametrize("given", [0, 1, SIZE // 2 - 1, SIZE - 1])
def test_too_few_answers_get_no_verdict(given, stacks, save, refused):
    message = refused("prove", save("answers", winners(stacks[:given])))
    assert f"line {given + 1} should answer the stack {' '.join(stacks[given])}" in message


def test_a_last_line_that_is_cut_short_is_a_simulator_that_stopped(stacks, save, refused):
    assert "ran to the end" in refused("prove", save("answers", winners(stacks[:40]) + "Ba"))


def test_only_the_detailed_report_has_fractions(stacks, save, run):
    path = save("answers", winners(stacks))
    right = str(exact.prove(path).outcomes["banker"])
    assert (right in run("prove", path).out, right in run("prove --detail", path).out) == (0, 1)


def test_too_many_answers_get_no_verdict(stacks, save, refused):
    message = refused("prove", save("answers", winners(stacks) + "\nDone.\n"))
    assert f"line {SIZE + 2}: 'Done.' comes after" in message


def test_a_field_with_no_role_is_named(stacks):
    with pytest.warns(exact.InputWarning, match="'profit'"):
        proof = exact.prove(lambda stack: {"winner": RIGHT(stack), "profit": 3})
    assert "Not read:   'profit'" in exact.render(proof)


def test_a_function_that_fails_is_told_its_stack(stacks):
    with pytest.raises(IndexError) as raised:
        exact.prove(lambda stack: stack[6])
    assert " ".join(stacks[0]) in raised.value.__notes__[0]
    with pytest.raises(exact.InputError, match=f"the stack {' '.join(stacks[0])}: '' is not"):
        exact.prove(lambda stack: None)


def test_a_pass_says_what_is_proved_and_what_is_not(stacks, save, run):
    result = run("prove", save("answers", winners(stacks)))
    proved, _, not_proved = " ".join(result.out.split()).partition("Not proved:")
    assert (result.status, "Proved: the winner" in proved) == (0, True)
    assert all(it in not_proved for it in ("totals", "payouts", "shuffle", "suits", "state kept"))


def test_progress_is_reported(stacks):
    done = []
    exact.prove(RIGHT, progress=lambda count, _: done.append(count))
    assert (done == sorted(done), len(done) > 1, done[-1]) == (True, True, SIZE)
