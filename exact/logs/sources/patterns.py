"""Text by the user's --pattern: a hand for each match."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl
import regex

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted, unknown
from exact.basics.messages import Option
from exact.logs.roles import ROLES
from exact.logs.sources.records import Lines, LogTable, Records
from exact.logs.templates import tidied
from exact.logs.words import TERMINAL_CODE
from exact.reading.files.streams import Block, Stream

MAX_LINES_A_HAND = 100
MAX_WRITTEN_OUT = 100_000  # items; compiling writes a{n} out n times, which takes memory
# Time allowed for each block: many times what a pattern that does not backtrack takes.
_SECONDS, _SECONDS_A_CHARACTER = 2, 5e-6

_PIECE = regex.compile(r"\\.|\[\^?\]?(?:\\.|[^\]])*\]|\{(\d+)[\d,]*\}|\S")

Match = tuple[int, int, Any]  # its first line, its last, and its groups


def _size_written_out(pattern: str) -> int:
    """Repeats in a row add up, and a repeat of a group multiplies it: (a{2}b{3}){4} comes to 20."""
    groups = [[0]]  # the sizes of the items in each group that is open
    for piece in _PIECE.finditer(pattern):
        if piece[0] == "(":
            groups.append([0])
        elif piece[0] == ")" and len(groups) > 1:
            size = sum(groups.pop())
            groups[-1].append(size)
        elif piece[1]:
            groups[-1][-1] *= max(int(piece[1]), 1)
        else:
            groups[-1].append(1)
    return sum(map(sum, groups))


def compile_pattern(pattern: str) -> Any:
    """Python's dialect, through the `regex` package, whose searches can be timed out."""
    try:
        if _size_written_out(pattern) > MAX_WRITTEN_OUT:
            raise OverflowError(f"its repeats come to over {MAX_WRITTEN_OUT:,} characters")
        compiled = regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        raise InputError(
            Option("pattern", is_place=True), f" {quoted(pattern)}: {error}; mend the expression"
        ) from None
    for name in compiled.groupindex:
        if name not in ROLES:
            raise unknown(("role in ", Option("pattern")), name, ROLES)
    if not compiled.groupindex:
        raise InputError(
            Option("pattern"), " names no group; name each by its role, as in (?P<winner>[BPT])"
        )
    return compiled


def _matches(pattern: Any, lines: Sequence[str], first_line: int) -> Iterator[Match]:
    text, at = "\n".join(lines) + "\n", 0
    deadline = time.monotonic() + _SECONDS + _SECONDS_A_CHARACTER * len(text)
    try:
        if "\\n" in pattern.pattern or "\n" in pattern.pattern:
            place = 0
            for found in pattern.finditer(text, timeout=deadline - time.monotonic()):
                at, place = at + text.count("\n", place, found.start()), found.start()
                first = at + found[0].startswith("\n")
                yield first, max(at + found[0].rstrip("\n").count("\n"), first), found
            return
        for at, line in enumerate(lines):
            if found := pattern.search(line, timeout=max(deadline - time.monotonic(), 0.001)):
                yield at, at, found
    except TimeoutError:
        raise InputError(
            f"line {first_line + at}: ",
            Option("pattern"),
            " takes too long; avoid a repeat inside a repeat, as in (a+)+",
        ) from None


def _records(pattern: Any, lines: Lines, matches: Sequence[Match]) -> Records:
    is_matched = np.zeros(len(lines) + 1, dtype=bool)
    spans = np.zeros(len(matches), dtype=np.int64)
    for at, (first, last, _) in enumerate(matches):
        spans[at] = last + 1 - first - is_matched[first]
        is_matched[first : last + 1] = True
    fields = {
        role: pl.Series([found[role] or None for _, _, found in matches], dtype=pl.String)
        for role in pattern.groupindex
    }

    def texts(places: Array) -> pl.Series:
        chosen = (matches[place] for place in places)
        return pl.Series([" ⏎ ".join(lines.texts[first : last + 1]) for first, last, _ in chosen])

    numbers = lines.numbers[[first for first, _, _ in matches]]
    strays = lines.where(~is_matched[:-1])
    strays = Lines(strays.numbers, tidied(strays.texts))
    return Records(numbers, pl.DataFrame(fields), texts, strays, spans=spans)


def _parts(pattern: Any, blocks: Iterator[Block]) -> Iterator[Records]:
    lines, first_line, block = list[str](), 1, next(blocks, None)
    while block:
        lines += regex.sub(TERMINAL_CODE, "", block.data.decode()).split("\n")[:-1]
        matches, done = list(_matches(pattern, lines, first_line)), len(lines)
        if block := next(blocks, None):
            # A hand near the end may go on in the next block, so it is matched again there.
            done = max(len(lines) - MAX_LINES_A_HAND, 0)
            matches = [match for match in matches if match[0] < done]
            done = max(done, matches[-1][1] + 1 if matches else 0)
        yield _records(pattern, Lines.of(list(enumerate(lines[:done], first_line))), matches)
        lines, first_line = lines[done:], first_line + done


def pattern_table(stream: Stream, pattern: str) -> LogTable:
    """The fields are named by role."""
    parts = _parts(compile_pattern(pattern), stream.blocks())
    return LogTable(f"{stream.encoding} text, by --pattern", parts, has_events=True)
