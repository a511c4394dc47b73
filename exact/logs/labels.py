"""Numbers in a summary, each with the words that say what it is."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from exact.logs.headings import BANKROLL_WORDS, outcome_named, words_of
from exact.logs.spellings import (
    NAMED_WINS,
    OUTCOME_OF_WORD,
    TERMINAL_CODE,
    WIN_WORDS,
    folded,
    vocabulary,
)
from exact.rules.coups import OUTCOMES

THEORY_WORDS = vocabulary(
    "expected expect expectation theoretical theory theoretically exact reference published target "
    "known book true"
)
MEASURED_WORDS = vocabulary("observed measured actual simulated simulation results result got")
NOT_MEASURED_WORDS = THEORY_WORDS | vocabulary(
    "edge advantage ev rtp roi bet bets wagered staked profit net payout pays odds streak streaks "
    "pair pairs natural naturals bankroll balance commission loss losses lost max longest average "
    "avg mean money diff difference delta deviation error stderr ci z drew third cards score points"
)
SHARE_WORDS = vocabulary(
    "pct percent percentage rate share probability probabilities proportion prob ratio"
)
SIZE_WORDS = vocabulary(
    "hands rounds games coups trials simulations iterations deals sims runden spiele manos parties "
    "partidas mains 局"
)
SIZE_FILLERS = vocabulary(
    "total number num no n played simulated simulating dealt params count after over in out "
    "completed playing ran running baccarat"
)
SAYS_NOTHING = WIN_WORDS | vocabulary("total hands hand count number n num times games rounds")

MONEY_WORDS = BANKROLL_WORDS | vocabulary(
    "edge advantage ev rtp roi return payback net profit loss pnl winnings wagered staked "
    "stake size"
)

NUMBER = (
    r"(?<![\w.])[+-]?(?:[0-9]{1,3}(?:[ '_][0-9]{3})+(?![0-9.,])"
    r"|[0-9](?:[0-9.,]*[0-9])?(?:[eE][+-]?[0-9]+)?(?: ?%)?)(?![a-zA-Z0-9])"
)
_STAMP = re.compile(r"\d{4}[-/]\d\d[-/]\d\d(?:[T ]|\b)|\d\d:\d\d:\d\d(?:[.,]\d+)?Z?|^\s*\[1\]")
_CLAUSE_END = re.compile(r"[?!|;,]|\. | and ")


@dataclass(frozen=True)
class Labelled:
    label: str
    number: str


def named_win(label: str) -> int | None:
    """The side whose wins a label like "Dragon 7s" counts."""
    return next((side for name, side in NAMED_WINS.items() if re.search(name, folded(label))), None)


def _cleaned(line: str) -> str:
    line = unicodedata.normalize("NFKC", re.sub(TERMINAL_CODE, "", line[:1000]))
    line = line.replace("−", "-").replace("**", "")
    for name in NAMED_WINS:  # so that the 7 of Dragon 7 is no figure
        line = re.sub(f"(?i){name}", lambda found: found[0].replace(" ", "_"), line)
    return re.sub(r"(?<![\w.])([+-]?)[$€£¥](-?)", r"\1\2", _STAMP.sub(" ", line))


def _is_telling(text: str) -> bool:
    words = words_of(text)
    return bool(outcome_named(words) or SIZE_WORDS.intersection(words))


def _in_line(line: str) -> Iterator[Labelled]:
    """A label comes before its number, as in "Banker: 458", or else after, as in "458 ties"."""
    parts = re.split(f"({NUMBER})", line)
    texts, numbers = parts[::2], parts[1::2]
    are_all_after = not words_of(texts[0]) and _is_telling(texts[-1])
    label, later = "", 0
    for at, number in enumerate(numbers):
        before = _CLAUSE_END.split(texts[at].rstrip(" ,;|"))[-1]
        after, *rest = _CLAUSE_END.split(texts[at + 1].split("(")[0])
        is_free = are_all_after or bool(rest) or at == len(numbers) - 1 or "(" in texts[at + 1]
        spoilers = " ".join(NOT_MEASURED_WORDS.intersection(words_of(before)))
        words = words_of(after)
        if (
            _is_telling(before) or MONEY_WORDS.intersection(words_of(before)[-3:])
        ) and not _is_size_of(before, after):
            # In "Banker: net -120, edge 1.2%", the edge is still Banker's.
            named = outcome_named(words_of(label)) if not _is_telling(before) else None
            label, later = f"{OUTCOMES[named[0]]} {before}" if named else before, 0
        elif is_free and outcome_named(words):
            label, later, texts[at + 1] = f"{spoilers} {after}", 0, texts[at + 1][len(after) :]
        elif SIZE_WORDS.intersection(words[:2]) and "per" not in words and "%" not in number:
            label, later = "hands", 0
            if _is_size_of(before, after):  # the next number has the same heading
                texts[at + 1] = before + texts[at + 1].replace(after.split()[0], "", 1)
        elif not label or (re.search("[:=]", before) and not _is_more(before)):
            label, later = before, 0
        yield Labelled(f"{label} {before} ~{later}" if later else label, number)
        later += 1


def _is_size_of(before: str, after: str) -> bool:
    """As in "Banker bet, after 1,000 hands", where the number is not Banker's."""
    is_hands = bool(SIZE_WORDS.intersection(words_of(after)[:1]))
    return is_hands and words_of(before)[-1:] in (["after"], ["over"], ["in"], ["for"])


def _is_more(text: str) -> bool:
    """Whether such a label only says more of the one before it, as "count=" does of "Banker"."""
    return (
        "(" in text
        or set(words_of(text)) <= SAYS_NOTHING | SHARE_WORDS | NOT_MEASURED_WORDS | MEASURED_WORDS
    )


def in_lines(lines: Iterable[str]) -> Iterator[Labelled]:
    """Under a title like "Theory says", every label is marked as expected."""
    title = side = ""
    for line in map(_cleaned, lines):
        found, words = list(_in_line(line)), set(words_of(line))
        if not found and words:
            is_theory = words & THEORY_WORDS and not words & MEASURED_WORDS
            if outcome_named(words_of(line)[:1]) and words <= {
                *OUTCOME_OF_WORD,
                *SAYS_NOTHING,
                "bet",
            }:
                side = line  # the lines below it are about this outcome
            else:
                title, side = "expected " if is_theory else "", ""
        for each in found:
            own = "" if outcome_named(words_of(each.label)) else side
            is_measured = words & MEASURED_WORDS
            yield Labelled(f"{'' if is_measured else title}{own} {each.label}", each.number)


def in_cells(rows: Iterable[Sequence[str]]) -> Iterator[Labelled]:
    """Each number with its row's label and its column's heading."""
    headings: Sequence[str] = ()
    for cells in rows:
        row = [_cleaned(cell).strip() for cell in cells]
        numbers = [at for at, cell in enumerate(row) if re.fullmatch(NUMBER, cell)]
        if not numbers and sum(bool(words_of(cell)) for cell in row) > 1:
            headings = row
        label = " ".join(cell for cell in row if not re.search(NUMBER, cell) or "_" in cell)
        # Where the labels have no heading, as R and pandas print them, the rest are one along.
        shift = len(row) == len(headings) + 1 and 0 not in numbers
        for at in numbers:
            heading = headings[at - shift] if at - shift < len(headings) else f"~{at}"
            if heading and (at or _is_telling(heading)):
                yield Labelled(f"{label} {heading}", row[at])
