"""NumPy arrays, and two things that NumPy does slowly unless it is asked with care."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_WIDEST_KEY = 2**62
_WIDEST_TABLE = 2**16


def row_sums(rows: Array) -> Array:
    """Add up each row. For short rows this is several times faster than `sum(axis=1)`."""
    sums: Array = np.einsum("rc->r", rows)
    return sums


def _numbered(keys: Array, span: int) -> tuple[int, Array]:
    """How many keys differ, and each one's place among those."""
    if span <= _WIDEST_TABLE:
        places = np.cumsum(np.bincount(keys, minlength=span) > 0)
        return int(places[-1]), (places - 1).take(keys)
    in_order = np.sort(keys)
    different = in_order[np.append(True, in_order[1:] != in_order[:-1])]
    return len(different), np.searchsorted(different, keys)


def grouped(columns: Sequence[Array], length: int) -> tuple[Array, Array]:
    """Group the rows of whole numbers that agree in every column, the least row first.

    Gives the index of one row of each group, and each row's group.
    """
    keys, span = np.zeros(length, dtype=np.int64), 1
    for column in columns:
        least = int(column.min())
        if (width := int(column.max()) - least + 1) > 1:
            if span * width >= _WIDEST_KEY:
                span, keys = _numbered(keys, span)
            if span > 1:
                keys *= width
            keys += column
            if least:
                keys -= least
            span *= width
    count, group = _numbered(keys, span)
    examples = np.empty(count, dtype=np.intp)
    examples[group] = np.arange(length)
    return examples, group
