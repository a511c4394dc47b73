"""Cells that hold many winners, such as "BPPT" or "[0, 1, 1]"."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from exact.core.tableau import Array
from exact.verification.logs.lookup import BAD, Lookup
from exact.verification.logs.spellings import Codes, read_winner

_LETTER = r"""[^\s,;|\[\]()"']"""
_WORD = _LETTER + "+"
# A shoe's label, and the empty entry that some lists begin with.
_NOT_WINNERS = r"(?i)^\s*(?:shoe\s*#?\s*\d+\s*[:,;]?|\d+\s*:)|\b(?:none|null)\b"
_MOST_WORDS_TRIED = 200


def words_in(cell: str) -> list[str]:
    return re.findall(_WORD, re.sub(_NOT_WINNERS, "", cell[:5000]))[:_MOST_WORDS_TRIED]


def _each(tokens: Sequence[str], codes: Codes) -> list[int] | None:
    winners = [read_winner(token, codes) for token in tokens]
    return (
        [each for each in winners if each is not None] if winners and None not in winners else None
    )


def winners_in(cell: str, codes: Codes) -> list[int] | None:
    """The first of the winners in a cell, whether it holds one, words or letters."""
    words = words_in(cell)
    return _each([cell], codes) or _each(words, codes) or _each("".join(words), codes)


def token_pattern(cells: Sequence[str], codes: Codes) -> str | None:
    """What one winner looks like in such cells; None where a cell holds just one."""
    if 2 * sum(len(winners_in(cell, codes) or ()) for cell in cells) <= 3 * len(cells):
        return None
    in_words = sum(_each(words_in(cell), codes) is not None for cell in cells)
    return _WORD if 2 * in_words >= len(cells) else _LETTER


def split_winners(cells: pl.Series, pattern: str, lookup: Lookup) -> tuple[Array, Array, Array]:
    """Every winner, the row that it is from, and the rows that hold anything else."""
    tokens = cells.fill_null("").str.replace_all(_NOT_WINNERS, "").str.extract_all(pattern)
    sizes = tokens.list.len().to_numpy()
    bad = sizes == 0
    winners = np.zeros(0) if bad.all() else lookup(tokens.filter(~bad).list.explode())[0]
    rows = np.repeat(np.arange(len(cells), dtype=np.int32), sizes)
    bad[rows[winners == BAD]] = True
    return winners.astype(np.int8), rows, bad
