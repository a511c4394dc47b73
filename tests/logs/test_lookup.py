"""Cells whose hashes share a slot are still told apart."""

import random

import polars as pl

from exact.logs.cells.lookup import BLANK, lookup_of


def test_more_distinct_cells_than_slots_are_each_read_rightly():
    rng, lookup = random.Random(1), lookup_of(lambda cell: int(cell) % 9973 if cell else None)
    for _ in range(3):
        cells = [*map(str, rng.choices(range(150_000), k=100_000)), None, ""]
        right = [int(cell) % 9973 if cell else BLANK for cell in cells]
        assert lookup(pl.Series(cells))[0].tolist() == right
