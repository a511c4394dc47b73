"""Lines of text as cells: the one splitter, for logs, scans and shoe files."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from exact.reading.files.streams import MAX_QUOTED_LINES
from exact.reading.files.text import NumberedRow

SPACES, GAPS, WHOLE_LINE = " ", "  ", "\n"
OUTER_COMMAS = ",[]"
_BRACKETED = r"\[[^\[\]]*\]"
_ENCLOSED_LINE = r"^\s*[(\[](.*)[)\]],?\s*$"
# Commas turn up inside numbers and hands, and spaces anywhere, so others come before them.
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    "│": "bars",
    OUTER_COMMAS: "commas outside brackets",
    ",": "commas",
    GAPS: "gaps",
    SPACES: "spaces",
}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_LINES_TRIED = 1000


def _is_enclosed(line: str) -> bool:
    """As a printed tuple is, and a line that only begins and ends with a list is not."""
    return bool(re.match(r"\s*(\(|\[[^\]]*\[|\[[^\]]*\],?\s*$)", line))


def split(line: str, separator: str) -> list[str]:
    if separator == OUTER_COMMAS:
        inner = re.sub(_ENCLOSED_LINE, r"\1", line) if _is_enclosed(line) else line
        return re.findall(rf"(?:^|,)((?:{_BRACKETED}|'[^']*'|[^,])*)", inner)
    if separator == GAPS:
        return re.split(" {2,}", line.strip())
    if '"' in line and separator != WHOLE_LINE:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split() if separator == SPACES else line.split(separator)


def separators_of(lines: Sequence[str]) -> list[str]:
    """Those that split many lines into one number of cells, the likeliest first."""
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
        return [hint[1]]
    # With quoted cells masked, what they hold cannot pass for a separator.
    masked = [re.sub(r'"[^"]*"', "x", line) for line in lines[:_LINES_TRIED]]

    def agreement(separator: str) -> int:
        widths = Counter(len(split(line, separator)) for line in masked)
        return max((count for width, count in widths.items() if width > 1), default=0)

    agreeing = {separator: agreement(separator) for separator in SEPARATORS}
    if agreeing[OUTER_COMMAS] <= agreeing[","]:
        del agreeing[OUTER_COMMAS]
    most = max(agreeing.values())
    return [separator for separator, count in agreeing.items() if count > 0.6 * most]


def likeliest_separator(lines: Sequence[str]) -> str:
    """For tables of counts, whose cells hold no spaces."""
    return next((each for each in separators_of(lines) if len(each) == 1), SPACES)


def split_rows(lines: Sequence[str], first_line: int, separator: str) -> Iterator[NumberedRow]:
    """Line by line, so that a stray quote spoils its own row and swallows no others."""
    at = 0
    while at < len(lines):
        row, span = split(lines[at], separator), 1
        if lines[at].count('"') % 2 and separator not in (GAPS, OUTER_COMMAS, WHOLE_LINE):
            later = enumerate(lines[at + 1 : at + MAX_QUOTED_LINES], 2)
            closing = next((count for count, line in later if line.count('"') % 2), 0)
            with suppress(csv.Error, ValueError):
                joined = io.StringIO("\n".join(lines[at : at + closing]))
                (row,), span = csv.reader(joined, delimiter=separator, strict=True), closing
        is_hint = first_line + at == 1 and _EXCEL_HINT.fullmatch(lines[at])
        yield first_line + at, [] if is_hint else [cell.strip() for cell in row]
        at += span
