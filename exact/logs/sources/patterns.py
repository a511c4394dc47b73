"""Text by the user's --pattern: a hand for each match."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl
import regex

from exact.basics.errors import InputError, quoted, unknown
from exact.logs import strays
from exact.logs.fields import Fields, FieldTable
from exact.logs.headings import ROLES
from exact.logs.options import ReadingOptions
from exact.logs.spellings import TERMINAL_CODE
from exact.logs.summaries import Tallies
from exact.reading.streams import Stream

MAX_LINES_A_HAND = 100
MAX_REPEAT = 10_000  # in a{n}, which takes memory to compile
# Time allowed for each block: many times what a pattern that does not backtrack takes.
_SECONDS, _SECONDS_A_CHARACTER = 2, 5e-6

Match = tuple[int, int, Any]  # its first line, its last, and its groups


def compile_pattern(pattern: str) -> Any:
    """Python's dialect, through the `regex` package, whose searches can be timed out."""
    repeats = np.prod([float(it) for it in regex.findall(r"\{(\d+)", pattern) if float(it)])
    try:
        if repeats > MAX_REPEAT:
            raise OverflowError(f"its counts of repeats multiply to over {MAX_REPEAT:,}")
        compiled = regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        raise InputError(f"--pattern {quoted(pattern)}: {error}; mend the expression") from None
    for name in compiled.groupindex:
        if name not in ROLES:
            raise unknown("role in --pattern", name, ROLES)
    if not compiled.groupindex:
        raise InputError("--pattern names no group; name each by its role, as in (?P<winner>[BPT])")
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
            f"line {first_line + at}: --pattern takes too long; avoid a repeat inside a repeat, "
            "as in (a+)+"
        ) from None


class PatternText:
    def __init__(
        self, stream: Stream, table: FieldTable, options: ReadingOptions, tallies: Tallies
    ) -> None:
        self._stream, self._table, self._options, self._tallies = stream, table, options, tallies
        self._pattern, self._marks = compile_pattern(options.pattern or ""), strays.ShoeMarks()
        self.roles = list(self._pattern.groupindex)

    def _enter(self, others: Sequence[tuple[int, str]]) -> list[int]:
        """Account for the lines outside every match. Returns those that mark a shoe."""
        account, kinds = self._table.account, Counter[str]()
        account.receive(len(others))
        for number, line in others:
            name = strays.line_name(line)
            kinds[strays.plain_kind(line) or f"lines like {quoted(name)}"] += 1
            self._tallies.add_line(line)
            is_burnt = "burn" in line.lower()
            if strays.shows_cards(line) and not is_burnt and not self._is_left_out(name):
                account.doubt(
                    "lines that --pattern does not match hold cards (widen the pattern, or give "
                    "--ignore unmatched to leave them out)"
                )
                if len(account.input.notes) < 1:
                    account.input.notes.append(f"line {number} holds cards, but does not match")
        for kind, lines in kinds.items():
            account.skip(kind, lines)
        return [number for number, line in others if self._marks(line)]

    def _is_left_out(self, name: str) -> bool:
        return "unmatched" in self._options.ignoring or name in self._options.ignoring

    def _part(self, lines: list[str], first_line: int, matches: Sequence[Match]) -> Fields:
        matched = np.zeros(len(lines) + 1, dtype=bool)
        spans = np.zeros(len(matches), dtype=np.int64)
        for at, (first, last, _) in enumerate(matches):
            spans[at] = last + 1 - first - matched[first]
            matched[first : last + 1] = True
        others = [(first_line + at, lines[at]) for at in np.flatnonzero(~matched[:-1]).tolist()]
        marks = self._enter(others)
        self._table.account.receive(int(spans.sum()))
        columns = {
            role: pl.Series("cells", [found[role] for _, _, found in matches], pl.String)
            for role in self.roles
        }
        numbers = np.array([first_line + first for first, _, _ in matches], dtype=np.int64)

        def source(row: int) -> str:
            return " ⏎ ".join(lines[matches[row][0] : matches[row][1] + 1])

        return Fields(self._table, numbers, columns, source, spans=spans).with_breaks_at(marks)

    def parts(self) -> Iterator[Fields]:
        lines, first_line, blocks = list[str](), 1, self._stream.blocks()
        block = next(blocks, None)
        while block:
            lines += regex.sub(TERMINAL_CODE, "", block.data.decode()).split("\n")[:-1]
            matches = list(_matches(self._pattern, lines, first_line))
            done = len(lines)
            if block := next(blocks, None):
                # A hand near the end may go on in the next block, so it is matched again there.
                done = max(len(lines) - MAX_LINES_A_HAND, 0)
                matches = [match for match in matches if match[0] < done]
                done = max(done, matches[-1][1] + 1 if matches else 0)
            part = self._part(lines[:done], first_line, matches)
            lines, first_line = lines[done:], first_line + done
            if len(part):
                yield part
