"""Which of a summary's labels count the winners and the hands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from exact.basics.arrays import Array
from exact.basics.messages import Option, joined
from exact.logs.cells.results import read_count
from exact.logs.guess.refusals import question
from exact.logs.layout import Layout
from exact.logs.layout_values import Tallies
from exact.logs.ledger import MAX_EXAMPLES, Bearing, Doubt, Example
from exact.logs.summaries.counts import (
    Counts,
    Tally,
    as_counts,
    as_shares,
    counts_in,
    hands_in,
    tallies_in,
    total_of,
)
from exact.logs.summaries.figures import HANDS_WORDS, Figure, named
from exact.logs.words import WIN_WORDS, has_any, listed, named_win, outcome_named, words_of
from exact.rules.coups import OUTCOMES

RESTARTS = 0.25  # of the rows, at most, for counts to be running totals; others fall half the time
GROWTH = 1.9  # running totals about double by their second row; runs of one size do not
_NOT_WINS = listed("summaries.theory", "summaries.not_wins")
_SAY_NOTHING = WIN_WORDS | listed("summaries.beside_wins")
_SHARE_WORDS, _BESIDE_HANDS = listed("summaries.share"), listed("summaries.beside_hands")
_MENU = ["1", "2", "3"]


def guess_tallies(rows: Array) -> Tallies | None:
    """What several rows of counts are."""
    if len(rows) < 2:
        return None
    if total_of(rows[:-1], None) == rows[-1].tolist() or (rows == rows[0]).all():
        return Tallies.LAST
    falls, sizes = (rows[1:] < rows[:-1]).any(axis=1).sum(), rows.sum(axis=1, dtype=float)
    has_grown = sizes[1] == 2 * sizes[0] if len(rows) == 2 else sizes.max() >= GROWTH * sizes[0]
    return Tallies.RUNNING if has_grown and falls < RESTARTS * len(rows) else Tallies.ADDED


def _with_hands(figures: Sequence[Figure], layout: Layout) -> Layout:
    """With the label of the largest number of hands."""
    sizes = {}
    for figure in figures:
        words = set(words_of(figure.label))
        is_named = bool(words & HANDS_WORDS) or words in ({"n"}, {"total"}, {"total", "count"})
        says_no_more = words <= HANDS_WORDS | _BESIDE_HANDS
        if is_named and says_no_more and (size := read_count(figure.number)):
            sizes[size] = figure.name
    return layout.over(Layout(summary={"hands": (sizes[max(sizes)],)})) if sizes else layout


def _label_sets(figures: Sequence[Figure], is_loose: bool) -> list[dict[str, tuple[str, ...]]]:
    """Labels that differ only in their outcome, or, loosely, in any other words too."""
    sets: dict[frozenset[str], dict[str, tuple[str, ...]]] = defaultdict(dict)
    names = dict.fromkeys(it.name for it in figures if not it.number.startswith("-"))
    # Beside ties, pushes are a bettor's, who may have sat some hands out.
    for name in sorted(names, key=lambda it: "push" in it.lower()):
        found = outcome_named(words_of(name))
        counts_bets = has_any(name, {"bet"}) and not has_any(name, WIN_WORDS)
        if found and _NOT_WINS.isdisjoint(found[1]) and not counts_bets and named_win(name) is None:
            words = {it for it in found[1] if it.isdigit() or it in _SHARE_WORDS or not is_loose}
            percent = {"%"} if name.endswith("%") else set()
            key = frozenset((words - _SAY_NOTHING) | percent)
            sets[key].setdefault(OUTCOMES[found[0]], (name,))
    return [labels for labels in sets.values() if labels.keys() >= {*OUTCOMES[:2]}]


def _with_tallies(figures: Sequence[Figure], layout: Layout) -> Layout:
    rows = [row for tally in tallies_in(figures, layout) if (row := as_counts(tally))]
    return replace(layout, tallies=layout.tallies or guess_tallies(np.array(rows)))


def _proposals(figures: Sequence[Figure], layout: Layout, stands_alone: bool) -> list[Layout]:
    """A layout for each set of labels that could count the winners."""
    strict, loose = _label_sets(figures, False), _label_sets(figures, True)
    whole = [[it for it in sets if "tie" in it or layout.no_ties] for sets in (strict, loose)]
    if loose and not any(whole) and stands_alone:
        raise question(
            "the summary has no figure for ties", ("add one, or give ", Option("no_ties", True))
        )
    layouts = (layout.over(Layout(summary=labels)) for labels in whole[0] or whole[1])
    return [
        _with_tallies(figures, it)
        for it in layouts
        if _MENU not in map(sorted, tallies_in(figures, it))
    ]


def _two_sets(one: Sequence[object], other: Sequence[object], *more: Option) -> Exception:
    first, second = (",".join(map("{}={}".format, OUTCOMES, it)) for it in (one, other))
    options = joined(" ", [Option("counts", first), *more])
    return question(
        f"both {first} and {second} look like the winners",
        ("give the right ones in place of the file, as in ", options),
    )


def _final_shares(tallies: Sequence[Tally], layout: Layout) -> Sequence[Tally]:
    """Shares that settle down are a report of progress, of which the last is the result."""
    bankers = [shares[0][0] for tally in tallies if (shares := as_shares(tally))]
    steps = [abs(later - earlier) for earlier, later in pairwise(bankers)]
    third = len(steps) // 3
    settle_down = third > 0 and 2 * sum(steps[-third:]) <= sum(steps[:third])
    return tallies[-1:] if settle_down or layout.tallies is Tallies.LAST else tallies


def _best_shares(figures: Sequence[Figure], proposals: Sequence[Layout]) -> Layout | None:
    """The one with the most digits, if all agree."""
    found = [
        (shares[1], shares[0], tally, layout)
        for layout in proposals
        for tally in _final_shares(tallies_in(figures, layout), layout)
        if (shares := as_shares(tally))
    ]
    if not found:
        return None
    _, finest, best, layout = min(found, key=lambda each: each[0])
    for unit, own, tally, _ in found:
        if any(abs(one - other) > unit for one, other in zip(finest, own, strict=True)):
            raise _two_sets(best, tally, Option("hands", "N"))
    return layout


def _with_named_wins(figures: Sequence[Figure], layout: Layout) -> Layout:
    """Wins like Dragon 7 may be kept apart from their side's. The number of hands tells."""
    summary = dict(layout.summary)
    for name in dict.fromkeys(figure.name for figure in figures if read_count(figure.number)):
        if (side := named_win(name)) is not None and not has_any(name, _NOT_WINS | {"bet"}):
            summary[OUTCOMES[side]] += (name,)
    apart, hands = replace(layout, summary=summary), layout.hands or hands_in(figures, layout)
    plain, more = counts_in(figures, layout), counts_in(figures, apart)
    if plain and more and plain != more and hands is None:
        raise question(
            "wins like Dragon 7 are listed, and nothing says whether their side's count holds them",
            (
                "give ",
                Option("hands", plain.hands),
                " if it does, or else ",
                Option("hands", more.hands),
            ),
        )
    return apart if more and more.hands == hands else layout


def guess_winners(figures: Sequence[Figure], layout: Layout, listed_hands: Counts) -> Layout:
    """With labels for the hands and the winners. `listed_hands` is what the log's rows come to."""
    layout = _with_hands(figures, layout)
    if layout.summary.keys() & {*OUTCOMES}:
        return _with_tallies(figures, layout)
    hands, stands_alone = layout.hands or hands_in(figures, layout), not listed_hands.hands
    proposals, counted = _proposals(figures, layout, stands_alone), dict[Counts, Layout]()
    for each in proposals:
        tallies = tallies_in(figures, each)
        are_counts = all(
            as_counts(tally, hands if len(tallies) == 1 else None) for tally in tallies
        )
        if are_counts and (counts := counts_in(figures, each)):
            counted.setdefault(counts, each)
    if not counted:
        return (_best_shares(figures, proposals) if stands_alone or hands else None) or layout
    agreeing = [it for it in counted if it.counts == listed_hands.counts]
    adding_up = [it for it in counted if it.hands in (hands, listed_hands.hands)]
    largest, *others = sorted(agreeing or adding_up or counted, key=lambda it: -it.hands)
    if not stands_alone:
        return counted[largest]
    for other in others:
        if counted[other].tallies is not Tallies.RUNNING:  # progress stops short of the result
            raise _two_sets(largest.counts, other.counts)
    return _with_named_wins(figures, counted[largest])


def tally_doubts(figures: Sequence[Figure], layout: Layout, file: str) -> Iterator[Doubt]:
    """For a summary that stands alone: its counts should be of one kind, and add to its hands."""
    counts, hands = counts_in(figures, layout), hands_in(figures, layout)
    if counts is None or counts.hands in (hands, layout.hands):
        return
    times = [len(named(figures, layout.summary[it][0])) for it in OUTCOMES if it in layout.summary]
    sizes = [sum(row) for tally in tallies_in(figures, layout) if (row := as_counts(tally))]
    bankers = named(figures, *layout.summary["banker"])[:MAX_EXAMPLES]
    examples = tuple(Example(file, it.line, f"{it.label} {it.number}") for it in bankers)
    whole = sizes[:-1] if len(sizes) > 3 else sizes  # the last of many may be cut short
    are_unlike = len(sizes) > 1 and max(sizes) > GROWTH * min(whole)
    if max(times) - min(times) > 1:  # the last set may be cut short
        text = "the outcomes' counts do not come in whole sets, so these lines may be single hands"
        yield Doubt(text, Bearing.RATES, examples)
    elif layout.tallies is Tallies.ADDED and (are_unlike or (hands in sizes and len({*sizes}) > 1)):
        text = "sets of counts of unlike sizes were added up, and may not all count winners"
        yield Doubt(text, Bearing.RATES, examples)
    elif hands and len(sizes) == 1 and counts.hands > hands and counts.hands % hands:
        text = f"the log reports {hands:,} hands, but its counts add to {counts.hands:,}"
        yield Doubt(text, Bearing.RATES, examples)
