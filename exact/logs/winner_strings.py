"""Cells that hold many winners, such as "BPPT" or "[0, 1, 1]"."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.lookup import Lookup
from exact.logs.spellings import TERMINAL_CODE, Codes, read_winner

_LETTER = r"""[^\s,;|/>\[\]()"'-]"""
_WORD = r"""-?[^\s,;|/>\[\]()"'-]+"""
# Colours; a label before the winners or a remark after them; an empty entry; a row's number in R.
_NOT_WINNERS = (
    rf"(?i){TERMINAL_CODE}|^.{{0,80}}[:=]|^\s*shoe\s*#?\s*\d+|^\s*\[\d+\]|\(\d+ \w+\)\s*$"
    r"|\b(?:none|null|wins?)\b|\B-\B"
)
_TALLY = r"(?i)\b(?:[bpt]|bankers?|players?|ties?) ?[:=] ?\d+|\(\d+\W+\d+\W+\d+\)"
_MOST_WORDS_TRIED = 200
_MOSTLY = 0.98


def words_in(cell: str) -> list[str]:
    words = re.findall(_WORD, re.sub(_NOT_WINNERS, " ", re.sub(_TALLY, "", cell[:5000])))[
        :_MOST_WORDS_TRIED
    ]
    return [word if word[-1].isdigit() else word.lstrip("-") for word in words]


def _each(tokens: Sequence[str], codes: Codes) -> list[int] | None:
    winners = [winner for token in tokens if (winner := read_winner(token, codes)) is not None]
    return winners if winners and len(winners) > _MOSTLY * len(tokens) else None


def winners_in(cell: str, codes: Codes) -> list[int] | None:
    """The first of the winners in a cell, whether it holds one, words or letters."""
    if one := _each([cell], codes):
        return one
    words = words_in(cell)
    many = _each(words, codes) or _each("".join(words)[:_MOST_WORDS_TRIED], codes)
    # What stands before a lone winner may be another hand's facts, and is no mere label.
    return None if many and len(many) == 1 and re.search("[:=]", cell) else many


def token_pattern(cells: Sequence[str], codes: Codes) -> str | None:
    """What one winner looks like in such cells; None where a cell holds just one."""
    held = {cell: len(winners) for cell in cells if (winners := winners_in(cell, codes))}
    if 2 * sum(held.get(cell, 0) for cell in cells) <= 3 * sum(cell in held for cell in cells):
        return None
    in_words = sum(_each(words_in(cell), codes) is not None for cell in held)
    return _WORD if 2 * in_words >= len(held) else _LETTER


def split_winners(cells: pl.Series, pattern: str, lookup: Lookup) -> tuple[Array, Array, Array]:
    """Every winner, the row that it is from, and the rows that hold anything else.

    A row that is mostly winners keeps them, though it is one of those.
    """
    bare = cells.fill_null("").str.replace_all(_TALLY, "")
    tokens = bare.str.replace_all(_NOT_WINNERS, " ").str.extract_all(pattern)
    sizes = tokens.list.len().to_numpy()
    winners = lookup(tokens.filter(sizes > 0).list.explode())[0] if sizes.any() else np.zeros(0)
    rows = np.repeat(np.arange(len(cells), dtype=np.int32), sizes)
    unread = winners < 0
    misses = np.bincount(rows[unread], minlength=len(cells))
    keep = ~unread & (misses < (1 - _MOSTLY) * sizes)[rows]
    return winners[keep].astype(np.int8), rows[keep], (sizes == 0) | (misses > 0)
