"""Logs that give only how often each side won: as counts, or as shares of a known number."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exact.core.coups import OUTCOMES
from exact.core.errors import InputError, located, quoted, unknown
from exact.core.numbers import parse_number
from exact.reading.cells import NumberedRow
from exact.verification.logs.headings import outcome_named, words_of
from exact.verification.logs.spellings import read_count, read_winner

Labelled = tuple[str, str]

_NUMBER = (
    r"[0-9]{1,3}(?:[ '][0-9]{3})+(?![0-9.,])|[0-9](?:[0-9.,]*[0-9])?(?:[eE][+-]?[0-9]+)?(?: ?%)?"
)
_SAYS_NOTHING = {
    "win",
    "wins",
    "won",
    "total",
    "hands",
    "hand",
    "count",
    "number",
    "n",
    "num",
    "times",
}
_NOT_OUTCOMES = {
    *("expected", "theoretical", "theory", "exact", "edge", "ev", "rtp", "bet", "bets", "profit"),
    *("payout", "pays", "streak", "streaks", "pair", "pairs", "natural", "naturals", "bankroll"),
    *(
        "balance",
        "commission",
        "loss",
        "losses",
        "lost",
        "max",
        "longest",
        "average",
        "avg",
        "money",
    ),
}
_SHARES = {"pct", "percent", "percentage", "rate", "share", "probability", "proportion", "prob"}
_SIZES = {"hands", "rounds", "games", "coups", "trials", "simulations", "iterations"}
_SIZE_FILLERS = {"total", "number", "num", "n", "played", "simulated", "dealt", "params", "count"}


@dataclass(frozen=True)
class Summary:
    """`rounding` bounds how far each share may be from the truth for having been rounded."""

    counts: tuple[int, ...]  # by outcome
    rounding: float = 0.0


def labelled_numbers(text: str) -> Iterator[Labelled]:
    """Each number with the words before it, as in "Banker wins: 458 (45.8%)", or else after it."""
    for line in text.split("\n"):
        parts = re.split(f"({_NUMBER})", unicodedata.normalize("NFKC", line[:1000]))
        labels, numbers = parts[::2], parts[1::2]
        if not words_of(labels[0]):
            labels = labels[1:]
        label, later = "", 0
        for words, number in zip(labels, numbers, strict=False):
            if outcome_named(words_of(words)) or not label:
                label, later = words, 0
            yield f"{label} {words} {later}" if later else label, number
            later += 1


def labelled_cells(rows: Sequence[NumberedRow]) -> Iterator[Labelled]:
    """Each number with its row's label and its column's heading."""
    headings: Sequence[str] = ()
    for _, cells in rows:
        row = [unicodedata.normalize("NFKC", cell) for cell in cells]
        numbers = [at for at, cell in enumerate(row) if re.fullmatch(_NUMBER, cell)]
        if not numbers:
            headings = row if sum(map(bool, row)) > 1 else ()
        label = " ".join(cell for cell in row if not re.search("[0-9]", cell))
        for at in numbers:
            heading = headings[at] if at < len(headings) else f"column {at}"
            if heading and row[at] and (at or outcome_named(words_of(heading))):
                yield f"{label} {heading}", row[at]


def _shares(texts: Mapping[int, str], hands: int | None) -> Summary | None:
    """None where the numbers do not add up to 1 or to 100."""
    plain = [text.rstrip("% ").replace(",", ".") for text in texts.values()]
    try:
        numbers = dict(zip(texts, map(parse_number, plain), strict=True))
    except InputError:
        return None
    unit = Fraction(1, 10 ** max(len(text.partition(".")[2]) for text in plain))
    whole = 100 if sum(numbers.values()) > 2 else 1
    if abs(sum(numbers.values(), Fraction(-whole))) > 2 * unit + Fraction(1, 10**9):
        return None
    if hands is None:
        raise InputError("these are shares with no number of hands; give it, as in --hands 10000")
    exact = [numbers.get(outcome, Fraction(0)) * hands / whole for outcome in range(3)]
    counts = [round(count) for count in exact]
    counts[counts.index(max(counts))] += hands - sum(counts)
    return Summary(tuple(counts), float(unit / whole))


def _groups(labelled: Iterable[Labelled]) -> tuple[dict[frozenset[str], dict[int, str]], set[int]]:
    """Numbers whose labels differ only in the outcome; and any stated numbers of hands."""
    groups: dict[frozenset[str], dict[int, str]] = {}
    repeated, sizes = set(), set()
    for label, number in labelled:
        words = words_of(label)
        if (named := outcome_named(words)) and not _NOT_OUTCOMES & set(words):
            key = frozenset(named[1]) - _SAYS_NOTHING | ({"percent"} if "%" in number else set())
            if named[0] in groups.setdefault(key, {}):
                repeated.add(key)
            groups[key][named[0]] = number
        elif (
            _SIZES & set(words)
            and set(words) <= _SIZES | _SIZE_FILLERS
            and (size := read_count(number))
        ):
            sizes.add(size)
    return {
        key: group for key, group in groups.items() if key not in repeated and {0, 1} <= set(group)
    }, sizes


def _count(text: str) -> int | None:
    return read_count(
        text.replace(".", ",") if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text) else text
    )


def find_summary(labelled: Iterable[Labelled], hands: int | None, no_ties: bool) -> Summary | None:
    groups, sizes = _groups(labelled)
    if groups and not no_ties:
        groups = {key: group for key, group in groups.items() if len(group) == 3}
        if not groups:
            raise InputError("there is no figure for ties; add one, or give --no-ties")
    counted = set()
    for key, group in groups.items():
        counts = [_count(group.get(outcome, "0")) for outcome in range(3)]
        # 45.860, 44.625 and 9.515 are percentages as likely as they are thousands.
        doubtful = all("." in text for text in group.values()) and sum(
            filter(None, counts)
        ) in range(99_998, 100_003)
        if None not in counts and not key & _SHARES and not doubtful:
            counted.add(tuple(count or 0 for count in counts))
    if len(counted) > 1:
        one, other, *_ = ("/".join(map(str, counts)) for counts in sorted(counted))
        raise InputError(
            f"both {one} and {other} look like the winners; give the right ones with --counts"
        )
    if counted and not (hands and hands != 100 == sum(next(iter(counted)))):
        return checked_counts(counted.pop(), hands)
    size = hands or (sizes.pop() if len(sizes) == 1 else None)
    shares = [found for group in groups.values() if (found := _shares(group, size))]
    if len({found.counts for found in shares}) > 1:
        raise InputError("several sets of shares look like the winners; give one with --counts")
    return shares[0] if shares else None


def is_count_heading(heading: str) -> bool:
    return bool(
        set(words_of(heading)) & {"count", "counts", "wins", "frequency", "times", *_SHARES}
    )


def checked_counts(counts: tuple[int, ...], hands: int | None) -> Summary:
    if hands not in (None, sum(counts)):
        raise InputError(f"the counts add to {sum(counts):,}, not {hands:,}; leave out --hands")
    return Summary(counts)


def typed_summary(typed: str | Mapping[str, object], hands: int | None, no_ties: bool) -> Summary:
    """From --counts banker=45860,player=44625,tie=9515."""
    if isinstance(typed, str):
        entries = re.split(r"[,;\s]+(?=[^\W\d])", re.sub(r"\s*[=:]\s*", "=", typed.strip(" ,")))
        pairs = [entry.partition("=")[::2] for entry in entries]
    else:
        pairs = [(str(name), str(number)) for name, number in typed.items()]
    named: dict[str, str] = {}
    with located("--counts"):
        for name, number in pairs:
            if (outcome := read_winner(name, {})) is None:
                raise unknown("outcome", name, OUTCOMES)
            if OUTCOMES[outcome] in named:
                raise InputError(f"{quoted(name)} is given twice; keep one")
            named[OUTCOMES[outcome]] = number
        if summary := find_summary(named.items(), hands, no_ties):
            return summary
        raise InputError(
            f"cannot read {quoted(typed)}; give whole counts, as in banker=458,player=446,tie=96, "
            "or shares that add to 100% with --hands"
        )
