"""Text that is no table, as a grid: a hand for each line that fits a pattern, or bare winners."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from exact.core.errors import InputError, quoted, unknown
from exact.reading import cells
from exact.reading.grids import LINE, MAX_TITLE_ROWS, SAMPLE_ROWS, Grid
from exact.reading.streams import Stream
from exact.verification.logs.headings import ROLES
from exact.verification.logs.layout import (
    Layout,
    looks_coded,
    mostly,
    needs_codes,
)
from exact.verification.logs.spellings import COLOUR_CODE, Codes
from exact.verification.logs.winner_strings import winners_in, words_in


def _lines(text: str) -> pl.Series:
    return pl.Series(
        "0", re.sub(COLOUR_CODE, "", text).replace("\r", "").removesuffix("\n").split("\n")
    )


def _line_frames(stream: Stream) -> Iterator[pl.DataFrame]:
    for numbers, block in stream.blocks():
        lines = _lines(block.decode(errors="replace"))
        yield pl.DataFrame([lines, pl.Series(LINE, np.arange(numbers.start, numbers.stop))])


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        compiled = re.compile(re.sub(r"\(\?<(?![=!])", "(?P<", pattern))
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"--pattern {quoted(pattern)}: {error}; mend the expression") from None
    for name in compiled.groupindex:
        if name not in ROLES:
            raise unknown("role in --pattern", name, ROLES)
    if not compiled.groupindex:
        raise InputError("--pattern names no group; name each by its role, as in (?P<winner>[BPT])")
    return compiled


def pattern_grid(stream: Stream, pattern: re.Pattern[str]) -> tuple[Grid, Layout]:
    roles = list(pattern.groupindex)

    def groups(lines: pl.Series) -> pl.DataFrame:
        try:
            # Polars takes linear time over any expression, but knows no look-around.
            found = lines.str.extract_groups(pattern.pattern).struct.unnest().select(roles)
        except pl.exceptions.PolarsError:
            matches = [
                match.groupdict() if (match := pattern.search(line)) else {} for line in lines
            ]
            found = pl.DataFrame(
                [
                    pl.Series(role, [match.get(role) for match in matches], pl.String)
                    for role in roles
                ]
            )
        return found.rename({role: str(at) for at, role in enumerate(roles)})

    def frames(_: Sequence[int]) -> Iterator[pl.DataFrame]:
        return (groups(frame["0"]).with_columns(frame[LINE]) for frame in _line_frames(stream))

    sample = list(cells.sheet_rows(groups(_lines(stream.sample))))[:SAMPLE_ROWS]
    layout = Layout({role: at for at, role in enumerate(roles)}, roles)
    return Grid(f"{stream.encoding} text, by --pattern", sample, frames), layout


def winners_grid(stream: Stream, codes: Codes) -> tuple[Grid, Layout] | None:
    """None unless the lines hold winners and nothing else."""
    numbered = enumerate(stream.sample.split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS], 1)
    sample = [(number, [line.strip()]) for number, line in numbered if line.strip()]
    texts = [row[0] for _, row in sample[:200]]
    titles = next(
        (at for at, text in enumerate(texts[:MAX_TITLE_ROWS]) if winners_in(text, codes)), 0
    )
    if not mostly(texts[titles:], lambda text: winners_in(text, codes), 0.6):
        numbers = [word for text in texts[1:] or texts for word in words_in(text)]
        for tokens in (numbers, list("".join(numbers))):
            if len(tokens) > 9 and looks_coded(tokens):
                raise needs_codes(tokens)
        return None
    # Two on every line are more likely a bet and a winner than the shortest of shoes.
    if len(texts) > 2 and all(len(winners_in(text, codes) or ()) == 2 for text in texts[titles:]):
        return None
    grid = Grid(f"{stream.encoding} text of winners", sample, lambda _: _line_frames(stream))
    return grid, Layout({"winner": 0}, ["winner"], sample[titles][0])
