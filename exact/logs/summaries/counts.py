"""How often each side won, from rows of counts or from a summary's figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.messages import Option
from exact.logs.cells.results import read_count, read_winner
from exact.logs.layout import Layout
from exact.logs.layout_values import Tallies
from exact.logs.summaries.figures import LabelledFigure, named, written
from exact.logs.words import folded
from exact.rules.coups import OUTCOMES

Tally = Sequence[str]  # a number for each outcome, as it was written


@dataclass(frozen=True)
class Counts:
    """How often each side won. `rounding` bounds how far each share may be from the truth."""

    counts: tuple[int, ...]  # by outcome
    rounding: float = 0.0

    @property
    def hands(self) -> int:
        return sum(self.counts)

    @property
    def kind(self) -> str:
        return "shares of the winners, rounded" if self.rounding else "counts of the winners"

    def __str__(self) -> str:
        return "/".join(map(str, self.counts))


@dataclass(frozen=True)
class Miscount:
    """A tally that a file reports of itself, where it is not what the file's hands come to."""

    reported: Counts
    found: Counts


def total_of(rows: Array, tallies: Tallies | None) -> list[int]:
    """What rows of counts come to, in Python integers."""
    if tallies is Tallies.LAST:
        rows = rows[-1:]
    elif tallies is Tallies.RUNNING:
        rows = rows[np.append((rows[1:] < rows[:-1]).any(axis=1), True)]
    return [sum(column.tolist()) for column in rows.T]


def total_of_tables(tables: Sequence[Array], tallies: Tallies | None) -> list[int]:
    """What tables come to, whose rows hold a count for each outcome and then the hands in all.

    Tables that agree count once. So do the others, where one is their sum.
    """
    totals = [total_of(rows, tallies) for rows in tables]
    distinct = list({tuple(total[:-1]): total for total in totals}.values())
    whole = [sum(column) for column in zip(*distinct, strict=True)]
    halves = (total for total in distinct if [2 * it for it in total[:-1]] == whole[:-1])
    return next(halves, whole)


def tallies_in(figures: Sequence[LabelledFigure], layout: Layout) -> list[Tally]:
    """Each whole set of figures under the summary's first label for each outcome."""
    outcomes = {
        folded(figure.name): outcome
        for outcome in OUTCOMES
        for figure in named(figures, *layout.summary.get(outcome, ())[:1])
    }
    sets: list[dict[str, str]] = [{}]
    for figure in figures:
        if outcome := outcomes.get(folded(figure.name)):
            if outcome in sets[-1]:
                sets.append({})
            sets[-1][outcome] = figure.number
    needed = {*OUTCOMES[:2], *outcomes.values()}
    return [[each.get(it, "0") for it in OUTCOMES] for each in sets if needed <= each.keys()]


def as_shares(tally: Tally) -> tuple[list[Fraction], Fraction] | None:
    """The shares, and the unit of their last digit; None unless they add up to 1 or to 100."""
    found = [written(text.replace(",", ".").rstrip("% ")) for text in tally]
    numbers = [each for each in found if each]
    if len(numbers) < len(found):
        return None
    total = sum((value for value, _ in numbers), Fraction(0))
    unit = min(unit for _, unit in numbers)
    whole = 100 if total > 2 else 1
    if abs(total - whole) > 2 * unit + Fraction(1, 10**9):
        return None
    return [value / whole for value, _ in numbers], unit / whole


def as_counts(tally: Tally, hands: int | None = None) -> list[int] | None:
    """None for shares: 45.860, 44.625 and 9.515 are not thousands, nor 46, 45 and 9 of 1,000."""
    counts = [read_count(text) for text in tally if "%" not in text]
    known = [count for count in counts if count is not None]
    has_points = any("." in text for text in tally)
    could_be_shares = has_points or (sum(known) <= 101 and hands not in (None, sum(known)))
    return None if len(known) < len(tally) or (could_be_shares and as_shares(tally)) else known


def _from_shares(tally: Tally, hands: int | None) -> Counts | None:
    if (found := as_shares(tally)) is None:
        return None
    if hands is None:
        raise InputError(
            "these are shares with no number of hands; give it, as in ", Option("hands", 10000)
        )
    shares, unit = found
    counts = [round(share * hands) for share in shares]
    counts[counts.index(max(counts))] += hands - sum(counts)
    return Counts(tuple(counts), float(unit))


def hands_in(figures: Sequence[LabelledFigure], layout: Layout) -> int | None:
    """The most hands that the summary says were dealt."""
    sizes = (read_count(it.number) for it in named(figures, *layout.summary.get("hands", ())))
    return max(filter(None, sizes), default=None)


def counts_in(figures: Sequence[LabelledFigure], layout: Layout) -> Counts | None:
    """Shares are taken from their last set. An outcome's further labels are added to its first."""
    if not (tallies := tallies_in(figures, layout)):
        return None
    hands = layout.hands or hands_in(figures, layout)
    rows = [
        row for tally in tallies if (row := as_counts(tally, hands if len(tallies) == 1 else None))
    ]
    if len(rows) < len(tallies):
        return _from_shares(tallies[-1], hands)
    counts = total_of(np.array(rows), layout.tallies)
    for place, outcome in enumerate(OUTCOMES):
        for label in layout.summary.get(outcome, ())[1:]:
            more = [[read_count(it.number) or 0] for it in named(figures, label)] or [[0]]
            counts[place] += total_of(np.array(more), layout.tallies)[0]
    return Counts(tuple(counts)) if any(counts) else None


def typed_counts(typed: Pairs, hands: int | None, no_ties: bool) -> Counts:
    """From --counts banker=45860,player=44625,tie=9515."""
    figures: dict[str, LabelledFigure] = {}
    with located(Option("counts")):
        for name, number in parse_pairs(typed, "banker=458,player=446,tie=96"):
            if (outcome := read_winner(str(name), {})) is None:
                raise unknown("outcome", name, OUTCOMES)
            if OUTCOMES[outcome] in figures:
                raise InputError(f"{quoted(name)} is given twice; keep one")
            figures[OUTCOMES[outcome]] = LabelledFigure(OUTCOMES[outcome], str(number))
        if figures.keys() == {*OUTCOMES[:2]} and not no_ties:
            raise InputError(
                "there is no figure for ties; add one, or give ", Option("no_ties", True)
            )
        layout = Layout(hands=hands, summary={name: (name,) for name in figures})
        if counts := counts_in(list(figures.values()), layout):
            return counts
        raise InputError(
            f"cannot read {quoted(typed)}; give whole counts, as in banker=458,player=446,tie=96, "
            "or shares that add to 100% with ",
            Option("hands"),
        )
