"""Why no hands were found: what was seen, and the options that could serve for it."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from exact.basics.errors import quoted
from exact.basics.messages import Message, Option
from exact.logs.cells.results import BETWEEN_WINNERS, Codes, read_count
from exact.logs.guess.codes import FEWEST_WINNERS, code_options
from exact.logs.guess.sample import Sample
from exact.logs.ledger import Question

_IF_WINNERS = "if these are the winners, say which is which, swapping as needed"


def _column_remedies(sample: Sample) -> Iterator[Message]:
    numbers = {name: at for at, name in enumerate(sample.records.fields.columns, 1)}
    for name in sample.names:
        if options := code_options(list(sample.cells(name).elements()), sample.options.codes):
            yield f"{_IF_WINNERS}: ", Option("column", f"winner={numbers[name]}"), " ", options
            return
    digits = [
        numbers[it]
        for it in sample.names
        if {*"0456789"} <= sample.cells(it).keys() <= {*"0123456789"}
    ]
    for player, banker in list(combinations(digits, 2))[:1]:
        yield (
            f"if columns {player} and {banker} are the totals, say whose, swapping as needed: ",
            Option("column", [f"player_total={player}", f"banker_total={banker}"]),
        )


def _text_remedies(lines: Sequence[str], codes: Codes) -> Iterator[Message]:
    words = [
        word for line in lines for word in re.split(f"{BETWEEN_WINNERS}+", line[:2000]) if word
    ]
    for tokens in (lines, words, list("".join(words))):
        if options := code_options(tokens, codes):
            yield f"{_IF_WINNERS}: ", options
            return
    numbers = [it for line in lines for it in re.findall(r"\d[\d,.]*\d|\d", line) if read_count(it)]
    if len(numbers) > 1 and len(lines) < FEWEST_WINNERS and max(map(len, lines)) < 200:
        yield (
            "if a summary gives how often each side won, give that in place of the file, as in ",
            Option("counts", "banker=N,player=N,tie=N"),
        )


def no_hands(lines: Sequence[str], samples: Sequence[Sample], codes: Codes) -> Question:
    """`lines` open a text, and `samples` are of the tables in it or in any other kind of log."""
    lines = [line.strip() for line in lines if line.strip()]
    names = [name for sample in samples for name in sample.records.fields.columns]
    if lines:
        seen = f"it begins {quoted(' ⏎ '.join(lines[:3]), 90)}"
    else:
        seen = f"its fields are {quoted(', '.join(names), 120)}" if names else "it holds no rows"
    remedies = [it for sample in samples for it in _column_remedies(sample)]
    remedies = remedies or list(_text_remedies(lines, codes))
    if lines and samples:
        remedies.append('if it is printed text and no table, give a layout with form = "printed"')
    return Question(f"no hands were found: {seen}", *(("; ", it) for it in remedies[:1]))
