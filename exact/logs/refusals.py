"""Why no hands were found: what was seen, and only the options that could serve for it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from exact.basics.errors import InputError, quoted
from exact.logs.choosing.sample import Sample
from exact.logs.choosing.winners import code_options
from exact.logs.spellings import read_count, read_total
from exact.logs.winner_strings import words_in
from exact.reading.delimited import likeliest_separator, split

_IF_WINNERS = "if these are the winners, say which is which, swapping as needed"
_LEAST_HANDS = 10
_TIES = (0.02, 0.25)  # the rarest of three words is as rare as this, if it stands for a tie


def _could_be_winners(cells: Sequence[str]) -> str | None:
    """--code options, for cells that are unknown words about as common as the outcomes are."""
    shares = [times / len(cells) for _, times in Counter(cells).most_common(3)]
    if len(cells) < _LEAST_HANDS or len(shares) < 2 or shares[1] < 0.2:
        return None
    return code_options(cells) if len(shares) == 2 or _TIES[0] < shares[2] < _TIES[1] else None


def _column_remedies(columns: Sequence[Sequence[str]]) -> Iterator[str]:
    for number, cells in enumerate(columns, 1):
        if options := _could_be_winners([cell for cell in cells if cell]):
            column = f"--column winner={number} " if len(columns) > 1 else ""
            yield f"{_IF_WINNERS}: {column}{options}"
            return
    totals = [
        number
        for number, cells in enumerate(columns, 1)
        if len(seen := {read_total(cell) for cell in cells[1:]} - {None}) > 6
        and seen <= {*range(10)}
    ]
    for player, banker in list(combinations(totals, 2))[:1]:
        yield (
            f"if columns {player} and {banker} are the totals, say whose, swapping as needed: "
            f"--column player_total={player} --column banker_total={banker}"
        )


def _text_remedies(lines: Sequence[str]) -> Iterator[str]:
    words = [word for line in lines[1:] or lines for word in words_in(line)]
    for tokens in (words, list("".join(words))):
        if len(words) >= len(lines) - 1 and (options := _could_be_winners(tokens)):
            yield f"{_IF_WINNERS}: {options}"
            return
    separator = likeliest_separator(lines)
    rows = [[cell.strip() for cell in split(line, separator)] for line in lines]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    if remedies := list(_column_remedies(columns)):
        yield from remedies
        return
    shapes = Counter(re.sub(r"\w+", "w", line) for line in lines if re.search(r"\d", line))
    numbers = [it for line in lines for it in re.findall(r"\d[\d,.]*\d|\d", line) if read_count(it)]
    if shapes and shapes.most_common(1)[0][1] >= _LEAST_HANDS:
        yield "describe a hand's line with --pattern, naming its groups by role"
    elif len(numbers) > 1:
        yield (
            "if it gives how often each side won, give that in place of the file, as in "
            "--counts banker=458,player=446,tie=96"
        )


def no_hands(lines: Sequence[str], samples: Sequence[Sample]) -> InputError:
    """`lines` open a text; `samples` are of the tables of any other kind of log."""
    lines = [line.strip() for line in lines if line.strip()]
    if lines:
        seen, remedies = (
            f"it begins {quoted(' ⏎ '.join(lines[:3]), 90)}",
            list(_text_remedies(lines)),
        )

    else:
        names = [name for sample in samples for name in sample.cells]
        seen = f"its fields are {quoted(', '.join(names), 120)}" if names else "it holds no rows"
        remedies = [
            it for each in samples[:1] for it in _column_remedies(list(each.cells.values()))
        ]
    remedies = remedies or [
        "log each hand's winner, its two totals or its cards, under those names"
    ]
    return InputError(f"no hands were found: {seen}; {'; '.join(remedies)}")
