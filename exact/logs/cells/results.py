"""How logs write winners, totals, counts and flags. Each reader gives None where it cannot read."""

import re
from collections.abc import Mapping
from functools import lru_cache

import polars as pl

from exact.basics.errors import InputError
from exact.basics.numbers import parse_whole
from exact.logs.words import (
    NAMED_WINS,
    OUTCOME_OF_WORD,
    TERMINAL_CODE,
    WIN_WORDS,
    folded,
    listed,
    one_of,
    split_words,
)

Codes = Mapping[str, int]  # outcomes, by the text that the user says stands for them

MAX_CELL_LENGTH = 2000
BLANKS = listed("cells.blank") | {""}
BESIDE_A_WINNER = WIN_WORDS | listed("cells.beside_a_winner")
WON, PUSHED, LOST = 1, 0, -1

_SCORE = r"\b\d ?(?:-|–|:|to|over|vs?\.?) ?\d\b|(?<=natural)[ _]?[89]\b|(?<=with) \d\b|\(\d\)"
_FLAGS = {"": False} | {
    word: it == "true" for it in ("true", "false") for word in listed(f"cells.{it}")
}
_RESULTS = {
    word: result
    for name, result in {"won": WON, "pushed": PUSHED, "lost": LOST}.items()
    for word in listed(f"cells.wager_{name}")
}

# The same grammars as regular expressions, for templates. They are matched in any case.
TOTAL = r"-?[0-9]{1,3}"
FLAG = one_of(_FLAGS.keys() - {""})
RESULT = one_of(_RESULTS)
BETWEEN_WINNERS = r"""[\s,;|/>\[\]()"'-]"""


def winner_pattern(codes: Codes) -> str:
    spelt = one_of({*OUTCOME_OF_WORD, *codes} - {"egalite", "draws"})
    return f"(?:{'|'.join(NAMED_WINS)}|[eé]galit[eé]|{spelt}家?)"


def is_blank(cell: str) -> bool:
    return folded(cell[:100]) in BLANKS


def code_key(cell: str) -> str:
    return re.sub(r"\.0+$", "", folded(cell))


def read_winner(cell: str, codes: Codes) -> int | None:
    """An index into OUTCOMES."""
    if len(cell) > MAX_CELL_LENGTH:
        return None
    if codes and code_key(cell) in codes:
        return codes[code_key(cell)]
    return _winner_named(cell)


@lru_cache(maxsize=4096)
def _winner_named(cell: str) -> int | None:
    text = re.sub("(?<=[a-z])(wins?|won|natural)", r" \1", folded(cell))
    for name, outcome in NAMED_WINS.items():
        text = re.sub(name, f" {'bp'[outcome]} ", text)
    words = set(split_words(re.sub(_SCORE, " ", text))) - BESIDE_A_WINNER
    named = {OUTCOME_OF_WORD.get(word) for word in words}
    return named.pop() if len(named) == 1 else None


def split_winners(cells: pl.Series, codes: Codes) -> pl.Series:
    """Cells like "BPPT" or "[0, 1, 1]" as lists. What is no winner is split into characters."""
    bare = cells.fill_null("").str.replace_all(rf"(?i){TERMINAL_CODE}|\b(?:none|null|wins?)\b", " ")
    return bare.str.extract_all(f"(?i){winner_pattern(codes)}|[^{BETWEEN_WINNERS[1:]}")


def are_winners(text: str, codes: Codes) -> bool:
    """Whether text is one winner or many, and nothing else."""
    pattern = f"(?i){BETWEEN_WINNERS}*+(?:{winner_pattern(codes)}{BETWEEN_WINNERS}*+)++"
    return read_winner(text, codes) is not None or bool(re.fullmatch(pattern, text))


def read_total(cell: str) -> int | None:
    """Any whole number, since a total of 14 is a fault to report and not a misreading."""
    found = re.fullmatch(
        rf"[\[(]?(?:natural )?({TOTAL})(?:[.,]0{{1,2}})?(?: ?(?:n|\*|\(?natural\)?))?[\])]?",
        folded(cell[:100]),
    )
    return int(found[1]) if found else None


def read_count(cell: str) -> int | None:
    """A whole number from 0 up. Thousands may be grouped, by points too."""
    text = folded(cell)
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text):
        text = text.replace(".", ",")
    try:
        return parse_whole(text, 0, 10**18)
    except InputError:
        return None


def read_flag(cell: str) -> bool | None:
    return _FLAGS.get(folded(cell[:100]))


def read_result(cell: str) -> int | None:
    """How a wager went: WON, PUSHED or LOST."""
    return _RESULTS.get(folded(cell[:100]).strip("!. ").removeprefix("you ").removeprefix("bet "))
