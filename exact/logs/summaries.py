"""What a log says of itself: how often each side won, and in how many hands."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise

from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.numbers import parse_number
from exact.logs import labels
from exact.logs.counts import RUNNING, Counts, CountSeries
from exact.logs.headings import outcome_named, words_of
from exact.logs.labels import Labelled
from exact.logs.spellings import TIE, WIN_WORDS, read_count, read_winner
from exact.reading.delimited import SEPARATORS, split
from exact.rules.coups import OUTCOMES

MAX_TALLY_LINES = 200_000
MOST_HANDS_OF_A_SUMMARY = 6  # rows that read as hands, as "Banker,458" does
_MOST_ROWS_OF_A_TABLE = 300
_COUNTS_REMEDY = "give the right ones in place of the file, as in --counts"

Row = dict[int, str]  # a number, by outcome


@dataclass(frozen=True)
class _Label:
    outcome: int | None
    words: frozenset[str]  # the others
    named_win: int | None


@lru_cache(maxsize=10_000)
def _label(text: str) -> _Label:
    words = words_of(text)
    named = outcome_named(words)
    rest = frozenset(named[1] if named else words)
    return _Label(named[0] if named else None, rest, labels.named_win(text))


@dataclass
class _Figures:
    """Rows of numbers whose labels differ only in the outcome, and what else was stated."""

    series: dict[frozenset[str], list[Row]] = field(default_factory=dict)
    sizes: list[int] = field(default_factory=list)
    apart: list[tuple[int, int]] = field(default_factory=list)  # a side, and wins with a name

    @classmethod
    def of(cls, labelled: Iterable[Labelled], loosely: bool) -> "_Figures":
        """`loosely` groups numbers whatever else their labels say."""
        figures = cls()
        labelled = list(labelled)
        if any(re.search(r"(?i)ties?\b", each.label) for each in labelled):
            # Then pushes are a bettor's, who may have sat some hands out.
            labelled = [each for each in labelled if "push" not in each.label.lower()]
        for each in labelled:
            label, count = (
                _label(each.label),
                None if "%" in each.number else read_count(each.number),
            )
            if (
                label.words & labels.NOT_MEASURED_WORDS - {"bet"}
                or _is_of_a_bet(label)
                or each.number.startswith("-")
            ):
                continue
            if label.named_win is not None:
                figures.apart += [(label.named_win, count)] if count else []
            elif label.outcome is not None:
                key = label.words - labels.SAYS_NOTHING
                if loosely:
                    key = frozenset(it for it in key if it.isdigit() or it in labels.SHARE_WORDS)
                rows = figures.series.setdefault(
                    key | ({"percent"} if "%" in each.number else set()), [{}]
                )
                if label.outcome in rows[-1]:
                    rows.append({})
                rows[-1][label.outcome] = each.number
            elif count and _is_size(label.words):
                figures.sizes.append(count)
        return figures

    def whole_series(self, no_ties: bool) -> dict[frozenset[str], list[Row]]:
        needed = {0, 1} if no_ties else {0, 1, TIE}
        whole = {
            key: [row for row in rows if needed <= row.keys()] for key, rows in self.series.items()
        }
        return {key: rows for key, rows in whole.items() if rows}


def _is_of_a_bet(label: _Label) -> bool:
    """ "Banker bets: 40" counts no winners, but "Banker bet wins: 40" does."""
    return "bet" in label.words and not label.words & WIN_WORDS


def _is_size(words: frozenset[str]) -> bool:
    plain = words - {"info", "config", "summary", "meta", "metadata", "stats", "value", "settings"}
    return plain in ({"n"}, {"total"}) or (
        bool(plain & labels.SIZE_WORDS) and plain <= labels.SIZE_WORDS | labels.SIZE_FILLERS
    )


def _as_counts(row: Row) -> tuple[int, ...] | None:
    counts = [read_count(row.get(outcome, "0")) for outcome in range(3)]
    known = tuple(count for count in counts if count is not None)
    # 45.860, 44.625 and 9.515 are percentages as likely as they are thousands.
    is_doubtful = all(re.search(r"\.\d{3}$", text) for text in row.values())
    return None if len(known) < 3 or (is_doubtful and abs(sum(known) - 100_000) < 3) else known


def _as_shares(row: Row) -> tuple[list[Fraction], Fraction] | None:
    """By outcome, with their last digit's unit; None unless they add up to 1 or to 100."""
    plain = [row.get(outcome, "0").rstrip("% ").replace(",", ".") for outcome in range(3)]
    try:
        numbers = list(map(parse_number, plain))
    except InputError:
        return None
    unit = Fraction(1, 10 ** max(len(text.partition(".")[2]) for text in plain))
    whole = 100 if sum(numbers) > 2 else 1
    if abs(sum(numbers, Fraction(-whole))) > 2 * unit + Fraction(1, 10**9):
        return None
    return [number / whole for number in numbers], unit / whole


def _counted(key: frozenset[str], rows: Sequence[Row]) -> Counts | None:
    counts = [each for each in map(_as_counts, rows) if each]
    if len(counts) < len(rows):
        counts = [each for each in counts if sum(each) > 100]  # the others are round shares
    if key & labels.SHARE_WORDS or not counts:
        return None
    total, note = CountSeries.of(counts if len({*counts}) > 1 else counts[:1]).total()
    return Counts(tuple(total), note=note)


def _text(counts: Sequence[object]) -> str:
    return ",".join(f"{name}={count}" for name, count in zip(OUTCOMES, counts, strict=True))


def _final_shares(rows: Sequence[Row]) -> Iterator[Row]:
    """Shares that settle down are a progress report, of which the last is the result."""
    shares = [found[0][0] for found in map(_as_shares, rows) if found]
    steps = [abs(later - earlier) for earlier, later in pairwise(shares)]
    third = len(steps) // 3
    is_progress = third > 0 and 2 * sum(steps[-third:]) <= sum(steps[:third])
    return (row for row in (rows[-1:] if is_progress else rows) if _as_shares(row))


class Summary:
    def __init__(
        self,
        readings: Iterable[Sequence[Labelled]],
        no_ties: bool,
        text: Sequence[str] = (),
        is_partial: bool = False,
    ) -> None:
        """Of several ways to label the same numbers, the first that names every outcome serves.

        `text` is what they were taken from. It `is_partial` if its start had to be forgotten.
        """
        self.readings, self.text, self._is_partial = list(readings), text, is_partial
        self._figures, self.has_sides = _Figures(), False
        sizes: list[int] = []
        for labelled in self.readings:
            for loosely in (False, True):
                figures = _Figures.of(labelled, loosely)
                sizes += figures.sizes
                self.has_sides |= bool(figures.whole_series(no_ties=True))
                if figures.whole_series(no_ties) and not self._figures.series:
                    self._figures = figures
        self.size = max(sizes, default=None)  # the most hands that it says were dealt
        self._series = self._figures.whole_series(no_ties)

    @property
    def rows(self) -> int:
        """The most times that one set of labels gives a figure for each outcome."""
        return max(map(len, self._series.values()), default=0)

    @property
    def are_digits(self) -> bool:
        """As one hand's totals would be."""
        rows = (row for rows in self._series.values() for row in rows)
        return all(TIE not in row and len(text) == 1 for row in rows for text in row.values())

    @cached_property
    def counts(self) -> list[Counts]:
        """Each different set of counts, the largest first. Wins kept apart are put back."""
        found = {it.counts: it for pair in self._series.items() if (it := _counted(*pair))}
        if self._is_partial:  # only a running total says all without its start
            found = {counts: it for counts, it in found.items() if it.note == RUNNING}
        return sorted(map(self._with_apart, found.values()), key=lambda each: -each.hands)

    def _with_apart(self, found: Counts) -> Counts:
        counts = list(found.counts)
        for side, wins in self._figures.apart:
            counts[side] += wins
        if self._figures.apart and sum(counts) == self.size:
            return Counts(tuple(counts), note="wins with a name of their own count for their side")
        return found

    def _check_none_may_be_apart(self, found: Counts) -> None:
        """With no total to tell by, named wins may or may not be among their side's."""
        more = list(found.counts)
        for side, wins in self._figures.apart:
            more[side] += wins
        # Banker's lead is about 1.2 in 100 hands; leaving out such wins moves it by 2 or more.
        gaps = [abs((each[0] - each[1]) / sum(each) - 0.012) for each in (found.counts, more)]
        if self.size is None and gaps[1] < gaps[0]:
            raise InputError(
                "wins like Dragon 7 are listed, and no total says whether their side's count holds "
                f"them; {_COUNTS_REMEDY} {_text(more)} or --counts {_text(found.counts)}"
            )

    def result(self, hands: int | None) -> Counts | None:
        """As the whole of a log. `hands` is the user's figure for the hands behind shares."""
        if self._is_partial and self._series and not self.counts:
            raise InputError("the text holds too many tallies to add up; write them as CSV rows")
        if not self._series and self.has_sides:
            raise InputError("there is no figure for ties; add one, or give --no-ties")
        counts = [each for each in self.counts if each.hands == self.size] or self.counts
        # A progress report stops short of the final counts.
        counts = [it for it in counts if it is counts[0] or it.note != RUNNING]
        if len(counts) > 1:
            raise InputError(
                f"both {_text(counts[0].counts)} and {_text(counts[1].counts)} look like the "
                f"winners; {_COUNTS_REMEDY} {_text(counts[0].counts)}"
            )
        size = hands or self.size
        if counts and counts[0].hands and not (size and size != 100 == counts[0].hands):
            self._check_none_may_be_apart(counts[0])
            if hands not in (None, counts[0].hands):
                raise InputError(
                    f"the counts add to {counts[0].hands:,}, not {hands:,}; leave out --hands"
                )
            return counts[0]
        return self._from_shares(size)

    def _from_shares(self, hands: int | None) -> Counts | None:
        rows = [row for rows in self._series.values() for row in _final_shares(rows)]
        found = sorted((it for it in map(_as_shares, rows) if it), key=lambda each: each[1])
        if not found:
            return None
        shares, unit = found[0]
        for other, other_unit in found:
            if any(abs(one - two) > other_unit for one, two in zip(shares, other, strict=True)):
                last = _text([rows[-1].get(outcome, "0") for outcome in range(3)])
                raise InputError(
                    f"several sets of shares look like the winners; {_COUNTS_REMEDY} {last} "
                    f"--hands {hands or 'N'}"
                )
        if hands is None:
            raise InputError(
                "these are shares with no number of hands; give it, as in --hands 10000"
            )
        counts = [round(share * hands) for share in shares]
        counts[counts.index(max(counts))] += hands - sum(counts)
        return Counts(tuple(counts), float(unit))


class Tallies:
    """Gathers, from all over one file, what is not a hand and might be a summary."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=MAX_TALLY_LINES)
        self._words: deque[str] = deque(maxlen=_MOST_ROWS_OF_A_TABLE)  # fields, as lines of text
        self._labelled: deque[Labelled] = deque(maxlen=MAX_TALLY_LINES)

    def add_line(self, line: str) -> None:
        self._lines.append(line[:1000])

    def add_rows(self, rows: Sequence[Sequence[str]]) -> None:
        if len(rows) == 2 and len(rows[0]) > 2:
            # One record's words, like "always-banker", say nothing of its other fields.
            self._words += map(": ".join, zip(*rows, strict=False))
            rows = [rows[0], [cell if re.search(r"\d", cell) else "" for cell in rows[1]]]
        self._words += (": ".join(row) for row in rows if len(row) == 2)
        self._labelled += labels.in_cells(rows)

    def add_record(self, named: Mapping[str, str]) -> None:
        self._labelled += labels.in_cells([list(named), list(named.values())])

    def _readings(self) -> Iterator[list[Labelled]]:
        """The lines as a table, where they may be one, and then as text."""
        for separator in SEPARATORS if len(self._lines) <= _MOST_ROWS_OF_A_TABLE else ():
            if separator != " " and any(separator in line.strip() for line in self._lines):
                rows = [[it.strip() for it in split(line, separator)] for line in self._lines]
                if separator != "," or not any(
                    re.search(r"[:= ]\d+,\d{3}\b", it) for it in self._lines
                ):
                    yield [*self._labelled, *labels.in_cells(rows)]
        yield [*self._labelled, *labels.in_lines(self._lines)]
        if len(self._lines) <= _MOST_ROWS_OF_A_TABLE:
            yield list(labels.in_cells(split(line, " ") for line in self._lines))

    def summary(self, no_ties: bool) -> Summary:
        is_partial = MAX_TALLY_LINES in (len(self._lines), len(self._labelled))
        return Summary(self._readings(), no_ties, [*self._words, *self._lines], is_partial)


def typed_summary(typed: Pairs, hands: int | None, no_ties: bool) -> Counts:
    """From --counts banker=45860,player=44625,tie=9515."""
    named: dict[str, str] = {}
    with located("--counts"):
        for name, number in parse_pairs(typed, "banker=458,player=446,tie=96"):
            if (outcome := read_winner(str(name), {})) is None:
                raise unknown("outcome", name, OUTCOMES)
            if OUTCOMES[outcome] in named:
                raise InputError(f"{quoted(name)} is given twice; keep one")
            named[OUTCOMES[outcome]] = str(number)
        labelled = [Labelled(*pair) for pair in named.items()]
        if counts := Summary([labelled], no_ties).result(hands):
            return replace(counts, note="")
        raise InputError(
            f"cannot read {quoted(typed)}; give whole counts, as in banker=458,player=446,tie=96, "
            "or shares that add to 100% with --hands"
        )
