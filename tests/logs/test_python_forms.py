"""Each form in which Python may give hands is believed, however badly the hands fit the game."""

from collections import namedtuple
from dataclasses import make_dataclass
from types import SimpleNamespace

import pandas as pd
import polars as pl
import pytest

import exact
from tests import layouts, twin
from tests.logs.runs import FAIR, FAULTY, cards, counts

KEYS = ("player_cards", "banker_cards")
Named, Data = namedtuple("Named", KEYS), make_dataclass("Data", KEYS)
FORMS = {
    "tuples of lists": list,
    "tuples of text": lambda pairs: [tuple(map(" ".join, pair)) for pair in pairs],
    "lists of values": lambda pairs: [
        [[twin.value(it) for it in twin.cards(" ".join(hand))] for hand in pair] for pair in pairs
    ],
    "a generator": iter,
    "named tuples": lambda pairs: [Named(*pair) for pair in pairs],
    "dataclasses": lambda pairs: [Data(*pair) for pair in pairs],
    "objects": lambda pairs: [SimpleNamespace(player=p, banker=b) for p, b in pairs],
    "dicts": lambda pairs: [dict(zip(KEYS, pair, strict=True)) for pair in pairs],
    "polars": lambda pairs: pl.DataFrame(pairs, KEYS, orient="row"),
    "pandas": lambda pairs: pd.DataFrame(pairs, columns=KEYS),
}


def pairs_of(log):
    return [(cards(row, "player"), cards(row, "banker")) for row in log]


RUNS = {
    "fair": pairs_of(FAIR),
    "stands on five": pairs_of(FAULTY),
    "sides swapped": [pair[::-1] for pair in pairs_of(FAIR)],
    "no third cards": [(player[:2], banker[:2]) for player, banker in pairs_of(FAIR)],
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", RUNS)
def test_the_faults_are_those_of_the_hands_as_given(form, name):
    rows = [dict(zip(KEYS, map(" ".join, pair), strict=True)) for pair in RUNS[name]]
    result = exact.verify(FORMS[form](RUNS[name]))
    assert result.faulty_hands == layouts.misdrawn(rows, twin.STANDARD)
    assert result.verdict == ("consistent" if name == "fair" else "inconsistent")


def test_a_list_of_one_winner_is_believed():
    assert exact.verify(["banker"] * 200).verdict == "inconsistent"


def test_winners_in_turn_are_believed():
    assert exact.verify(["banker", "player", "tie"] * 100).verdict == "inconsistent"


def test_a_generator_may_yield_one_dict_again_and_again():
    def hands():
        hand = {"player_cards": [], "banker_cards": []}
        for row in FAIR:
            for key, held in hand.items():
                held[:] = row[key].split()
            yield hand

    result = exact.verify(hands())
    assert (result.verdict, result.counts) == ("consistent", counts(FAIR))
