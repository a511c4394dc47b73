import random

import numpy as np
import pytest

from exact.proving import answers, prove, sources
from tests import twin


def _sample(size):
    rng = random.Random(0)
    ranks = [[rng.randint(1, 13) for _ in range(6)] for _ in range(size)]
    return ranks, [tuple(map(twin.name, map(twin.Card, row, "SHDCSH"))) for row in ranks]


@pytest.fixture
def few_stacks(monkeypatch):
    """Put a seeded sample in place of every stack. Causes come out as usual, but odds do not."""

    def use(size):
        ranks, stacks = _sample(size)
        monkeypatch.setattr(prove, "every_stack_ranks", lambda: np.array(ranks, np.int8).T)
        monkeypatch.setattr(sources, "STACKS", size)
        monkeypatch.setattr(sources, "_STACKS_A_BATCH", size // 2 - 1)
        monkeypatch.setattr(sources, "stack_text", lambda number: " ".join(stacks[number]))
        for module in (sources, answers):
            monkeypatch.setattr(module, "every_stack", lambda: iter(stacks))
        return [list(stack) for stack in stacks]

    return use
