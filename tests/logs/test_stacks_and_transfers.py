"""The roles `stack`, `transfer` and `run`, as the reader hands them to the checks."""

import numpy as np
import pytest

from exact.logs.cells.cards import NO_CARD, card_text
from tests.logs.runs import hands_read


def stacks_in(hands):
    return [" ".join(card_text(it) for it in each if it != NO_CARD) for each in hands.stacks.T]


@pytest.mark.parametrize(
    "cell", ["TS JH QD 8C AS 2H", "10s,Jh,Qd,8c,As,2h,9d", "['TS', 'JH', 'QD', '8C', 'AS', '2H']"]
)
def test_a_stack_is_its_first_six_cards_in_order(tmp_path, cell):
    rows = f'"{cell}",banker\n,tie\nKS 9H 2D 3C,player\nKS 9H,player\nKS 9H 2D 3C 4C ZZ,tie\n'
    hands, ledger = hands_read(tmp_path, "Stack,winner\n" + rows * 2 + f'"{cell}",tie\n' * 3)
    assert stacks_in(hands)[:3] == ["TS JH QD 8C AS 2H", "", "KS 9H 2D 3C"]
    assert [each.line for each in ledger.examples[:2]] == [5, 6]


def test_a_stack_of_chips_is_no_stack_of_cards(tmp_path):
    hands, ledger = hands_read(tmp_path, "winner,stack\nbanker,1000\nbanker,1010\ntie,1010\n")
    assert hands.stacks is None
    assert ledger.unreadable == 0


@pytest.mark.parametrize("heading", ["transfer", "Deposit", "top_up"])
def test_a_blank_transfer_is_zero_and_a_word_is_unreadable(tmp_path, heading):
    text = f"session,winner,{heading}\n1,banker,\n1,player,$500\n2,tie,-1\n2,tie,lots\n"
    hands, ledger = hands_read(tmp_path, text, {"columns": {"run": "session"}})
    assert hands.transfers.tolist() == [0, 500, -1]
    assert np.diff(hands.runs).tolist() == [0, 1]
    assert [each.line for each in ledger.examples] == [5]


def test_totals_that_were_worked_out_are_marked(tmp_path):
    text = "player_cards,banker_cards,player_total,banker_total\nKS 9H,2D 3C,9,5\nKS 8H,2D 3C,,\n"
    hands, _ = hands_read(tmp_path, text)
    assert hands.filled_in.T.tolist() == [[False, False, False], [False, True, True]]
