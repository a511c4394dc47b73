"""A batch that holds a single shoe is counted as exactly as a large one."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import exact
from tests import twin
from tests.engine.test_published import COUNTS

EIGHT_DECKS = list(COUNTS[8][1:])  # Banker, Player and Tie deals, as published


def of_batch(source):
    return exact.outcome_counts(source).tolist()[0]


@pytest.mark.parametrize("size", [5, 6, 27 * 52, 27 * 52 + 1, 2000])
@pytest.mark.parametrize("batch", [list, lambda it: [it], lambda it: np.array([it])])
def test_a_batch_of_one_shoe(size, batch):
    counts = [size - 4, 0, 1, 0, 0, 1, 1, 1, 0, 0]
    assert of_batch(batch(counts)) == twin.value_counts(counts)[:3]


@pytest.mark.filterwarnings("ignore:.*can never be reached")
def test_one_shoe_where_an_outcome_is_impossible():
    naturals = {"printed": {"player_1": "9", "player_2": "K", "banker_1": "8", "banker_2": "K"}}
    assert exact.outcome_counts([[16] + [4] * 9], naturals).tolist() == [[0, 52 * 51, 0]]


def test_threads_that_each_count_one_shoe_do_not_mix_their_work():
    shoes = [[128] + [32] * 9, [16] + [4] * 9] * 500
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(of_batch, shoes))
    assert found == [EIGHT_DECKS, list(COUNTS[1][1:])] * 500
