"""Why no hands were found: what was seen, and the options that could serve for it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from exact.basics.errors import quoted
from exact.basics.messages import Message, Option
from exact.logs.cells.results import BETWEEN_WINNERS, Codes, is_blank, read_count, read_winner
from exact.logs.guess.sample import Sample
from exact.logs.ledger import Question
from exact.logs.words import has_any, listed
from exact.rules.coups import OUTCOMES

FEWEST_WINNERS = 10  # before two or three repeated words look like a run of results
_NEARLY_ALL = 0.9  # of the cells are one of three words; the rest may be damage
_A_SIDE = 0.2  # of the cells, at least, are the second word: each side wins 0.45 of hands
_IF_WINNERS = "if these are the winners, say which is which, swapping as needed"
_TROUBLE = listed("lines.trouble")


def code_options(cells: Sequence[str], codes: Codes, are_all: bool = True) -> Option | None:
    """--code options for the words that are no known winners, the commonest as Banker.

    If the cells `are_all` of a field's, they must be about as common as the outcomes are.
    """
    seen = Counter(cell for cell in cells if not is_blank(cell) and not has_any(cell, _TROUBLE))
    common = [word for word, _ in seen.most_common(len(OUTCOMES))]
    are_nearly_all = sum(seen[word] for word in common) > _NEARLY_ALL * seen.total()
    is_likely = are_nearly_all and len(common) > 1 and seen[common[1]] > _A_SIDE * seen.total()
    if are_all and (seen.total() < FEWEST_WINNERS or not is_likely):
        return None
    known = {read_winner(word, codes) for word in common}
    lacking = [name for at, name in enumerate(OUTCOMES) if at not in known]
    unknown = [word for word in common if read_winner(word, codes) is None]
    pairs = [f"{name}={word[:60]}" for name, word in zip(lacking, unknown, strict=False)]
    return Option("code", pairs) if pairs else None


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
    return Question(f"no hands were found: {seen}", *(("; ", it) for it in remedies[:1]))
