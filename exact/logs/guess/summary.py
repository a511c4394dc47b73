"""A summary's labels, where it has one figure for each outcome. Anything else is a question."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.basics.messages import Option
from exact.logs.cells.results import read_count
from exact.logs.guess.headings import BANKROLL_WORDS, OPENING_WORDS
from exact.logs.layout import Layout
from exact.logs.layout_values import Tallies
from exact.logs.ledger import Doubt, Example, Question, ignore_option
from exact.logs.summaries.claims import RESULT_KINDS, SEVERAL_VALUES, has_several_values
from exact.logs.summaries.counts import as_counts, counts_in, hands_in, tallies_in, total_of
from exact.logs.summaries.figures import HANDS_WORDS, MANY_FIGURES, LabelledFigure, named, written
from exact.logs.summaries.self_report import OR_TYPE_THEM, SEVERAL_SETS
from exact.logs.words import WIN_WORDS, has_any, listed, named_win, outcome_named, words_of
from exact.rules.coups import OUTCOMES

RESTARTS = 0.25  # of the rows, at most, fall in running totals; other counts fall half the time
_CHECK = "; check the labels in the draft"
_NOT_WINS = listed("summaries.theory", "summaries.not_wins")
_BESIDE_HANDS = HANDS_WORDS | listed("summaries.beside_hands")
_NOT_RESULTS = listed("summaries.theory", "summaries.not_result")
_KEYS_OF_MONEY = {key: listed(f"summaries.{key}") for key in ("fate", "edge", "return", "net")}
_LOSS_WORDS = listed("summaries.loss")
# For money that no key of a layout's summary can name.
_REMEDIES = {
    "fate": "check it with `exact risk --reported`",
    "several": SEVERAL_VALUES,
    "loss": "print the net result in its place",
}

Figures = Sequence[LabelledFigure]


def guess_tallies(rows: Array, stands_alone: bool) -> Tallies | None:
    """What several rows of counts are. Beside hands they are only compared, so none is asked."""
    if len(rows) < 2:
        return None
    if total_of(rows[:-1], None) == rows[-1].tolist():
        return Tallies.LAST
    if (rows[1:] < rows[:-1]).any(axis=1).sum() >= RESTARTS * len(rows):
        return Tallies.ADDED
    if stands_alone:
        raise Question(SEVERAL_SETS, OR_TYPE_THEM)
    return Tallies.RUNNING


def _wins_in(figures: Figures) -> dict[str, list[LabelledFigure]]:
    """The figures that could be each outcome's wins: its counts, or else its shares."""
    found: dict[str, list[LabelledFigure]] = {}
    for figure in figures:
        outcome = outcome_named(words_of(figure.label))
        counts_bets = has_any(figure.label, {"bet"}) and not has_any(figure.label, WIN_WORDS)
        if outcome and _NOT_WINS.isdisjoint(outcome[1]) and not counts_bets:
            found.setdefault(OUTCOMES[outcome[0]], []).append(figure)
    counts = {key: [it for it in each if as_counts([it.number])] for key, each in found.items()}
    return counts if all(counts.values()) else found


def _are_all_read(wins: dict[str, list[LabelledFigure]]) -> bool:
    """Whether each outcome's later labels only repeat the figures under its first."""
    numbers = {key: {figure.number for figure in each} for key, each in wins.items()}
    in_all = set.intersection(*numbers.values())  # such as the 1000 of "458/1000"
    for key, each in wins.items():
        if numbers[key] - in_all - {it.number for it in each if it.name == each[0].name}:
            return False
    return True


def _hands_label(figures: Figures, has_wagers: bool) -> dict[str, tuple[str, ...]]:
    """That of the largest number of hands. Below a list of wagers, "Total" may be money."""
    sizes = {}
    for figure in figures:
        words = set(words_of(figure.label))
        is_bare = words in ({"n"}, {"total", "count"}) or (words == {"total"} and not has_wagers)
        is_named = is_bare or bool(words & HANDS_WORDS)
        if is_named and words <= _BESIDE_HANDS and (size := read_count(figure.number)):
            sizes[size] = figure.name
    return {"hands": (sizes[max(sizes)],)} if sizes else {}


def guess_labels(figures: Figures, layout: Layout, stands_alone: bool, has_wagers: bool) -> Layout:
    """With each outcome's first label. Beside listed hands, only plain counts are read."""
    layout, wins = layout.over(Layout(summary=_hands_label(figures, has_wagers))), _wins_in(figures)
    if layout.summary.keys().isdisjoint(OUTCOMES) and wins.keys() >= {*OUTCOMES[:2]}:
        labelled = layout.over(Layout(summary={key: (it[0].name,) for key, it in wins.items()}))
        tallies = tallies_in(figures, labelled)
        is_a_menu = all(sorted(tally) == ["1", "2", "3"] for tally in tallies)
        are_counts = ("tie" in wins or layout.no_ties) and all(map(as_counts, tallies))
        if not is_a_menu and (stands_alone or (are_counts and _are_all_read(wins))):
            layout = labelled
    if stands_alone or layout.tallies:
        return layout
    rows = [row for tally in tallies_in(figures, layout) if (row := as_counts(tally))]
    return replace(layout, tallies=guess_tallies(np.array(rows), stands_alone))


def check_labels(figures: Figures, layout: Layout) -> None:
    """Guessed labels must give one figure for each outcome, and those must be all the hands."""
    tallies, hands = tallies_in(figures, layout), hands_in(figures, layout)
    counts = as_counts(tallies[-1], layout.hands or hands)
    if "tie" not in layout.summary and not layout.no_ties:
        remedy = Option("no_ties", True)
        raise Question("the summary has no figure for ties; add one, or give ", remedy)
    if not _are_all_read(_wins_in(figures)):
        raise Question(f"the summary has two figures for one outcome{_CHECK}", OR_TYPE_THEM)
    if len(named(figures, *layout.summary["banker"])) > 1 and not layout.tallies:
        raise Question(SEVERAL_SETS, OR_TYPE_THEM)
    adds_up = counts and sum(counts) == (layout.hands or hands)
    for figure in () if adds_up else figures:
        if (side := named_win(figure.label)) is not None:
            raise Question(
                f"the wins under {quoted(figure.name)} may be counted apart; if so, add that "
                f"label to a list for {OUTCOMES[side]} in the draft",
                OR_TYPE_THEM,
            )
    if counts and hands not in (None, sum(counts)) and not layout.no_ties:
        raise Question(f"the summary's wins do not add up to its hands{_CHECK}", OR_TYPE_THEM)


def _is_too_large_to_count(figure: LabelledFigure, hands: int) -> bool:
    """A figure like "Lost: 446" may count wagers, but not where only 100 hands were dealt."""
    found = written(figure.number)
    return found is not None and 0 < hands < abs(found[0])


def unread_money(
    figures: Figures, layout: Layout, has_bankroll: bool, listed_hands: int
) -> dict[LabelledFigure, str]:
    """Results in money that the layout does not name, each with its key in a layout's summary.

    The keys of `_REMEDIES` are in no layout: "fate" is for how sessions ended, "loss" for a sum
    won or lost, and "several" for a label that has more than one value.
    """
    counts = counts_in(figures, layout)
    hands = max(listed_hands, counts.hands if counts else 0)
    labels = (label for labels in layout.summary.values() for label in labels)
    read = {figure for label in labels for figure in named(figures, label)}
    times, keys = Counter(it.name for it in figures), {}
    for figure in {it.name: it for it in figures if times[it.name] < MANY_FIGURES}.values():
        words = set(words_of(figure.label))
        if figure in read or words & _NOT_RESULTS or figure.label[-1:].isdecimal():
            continue
        if words & BANKROLL_WORDS:
            keys[figure] = "start" if words & OPENING_WORDS else "end"
        elif key := next((key for key, known in _KEYS_OF_MONEY.items() if words & known), None):
            keys[figure] = key
        elif words & _LOSS_WORDS and _is_too_large_to_count(figure, hands):
            keys[figure] = "loss"
    is_a_result = {"start", "end"} <= {*keys.values()} and not has_bankroll
    if not is_a_result:
        keys = {figure: key for figure, key in keys.items() if key not in ("start", "end")}
    for figure, key in keys.items():
        if key in RESULT_KINDS and has_several_values(named(figures, figure.name)):
            keys[figure] = "several"
    return keys


def money_doubts(keys: dict[LabelledFigure, str], file: str) -> Iterator[Doubt]:
    starts = [f" and start = {quoted(it.name)}" for it, key in keys.items() if key == "start"]
    for figure, key in keys.items():
        stated = f"{key} = {quoted(figure.name)}" + (starts[0] if key == "end" else "")
        remedy = f"to check it, give a --layout with {stated} under [summary]"
        remedy = _REMEDIES.get(key, remedy)
        shown, leave = f"{figure.label} {figure.number}", ignore_option(figure.label)
        if key != "start":
            text = f"{quoted(shown)} was not checked; {remedy}, or give {leave}"
            yield Doubt(text, examples=(Example(file, figure.line, shown),))
