"""A summary's labels, where it has one figure for each outcome. Anything else is a question."""

from collections import Counter, defaultdict
from collections.abc import Sequence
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
from exact.logs.options import ReadingOptions
from exact.logs.summaries.counts import as_counts, as_shares, hands_in, tallies_in, total_of
from exact.logs.summaries.figures import HANDS_WORDS, LabelledFigure
from exact.logs.summaries.self_report import OR_TYPE_THEM, SEVERAL_SETS
from exact.logs.words import WIN_WORDS, has_any, listed, named_win, outcome_named, words_of
from exact.rules.coups import OUTCOMES

RESTARTS = 0.25  # of the rows, at most, fall in running totals; other counts fall half the time
MANY_FIGURES = 10  # so many under one label are a run's progress, and not its result
_CHECK = "; check the labels in the draft"
_NOT_WINS = listed("summaries.theory", "summaries.not_wins")
_SHARE_WORDS, _BESIDE_HANDS = listed("summaries.share"), listed("summaries.beside_hands")
_NOT_RESULTS = listed("summaries.theory", "summaries.not_result")
_KEYS_OF_MONEY = {key: listed(f"summaries.{key}") for key in ("fate", "edge", "return", "net")}

Labels = dict[str, tuple[str, ...]]  # by key of a layout's summary


def guess_tallies(rows: Array, stands_alone: bool) -> Tallies | None:
    """What several rows of counts are. Beside hands they are only compared, so none is asked."""
    if len(rows) < 2:
        return None
    if total_of(rows[:-1], None) == rows[-1].tolist() or (rows == rows[0]).all():
        return Tallies.LAST
    if (rows[1:] < rows[:-1]).any(axis=1).sum() >= RESTARTS * len(rows):
        return Tallies.ADDED
    if stands_alone:
        raise Question(SEVERAL_SETS, OR_TYPE_THEM)
    return Tallies.RUNNING


def _with_hands(figures: Sequence[LabelledFigure], layout: Layout) -> Layout:
    """With the label of the largest number of hands."""
    sizes = {}
    for figure in figures:
        words = set(words_of(figure.label))
        is_named = bool(words & HANDS_WORDS) or words in ({"n"}, {"total"}, {"total", "count"})
        says_no_more = words <= HANDS_WORDS | _BESIDE_HANDS
        if is_named and says_no_more and (size := read_count(figure.number)):
            sizes[size] = figure.name
    return layout.over(Layout(summary={"hands": (sizes[max(sizes)],)})) if sizes else layout


def _label_sets(figures: Sequence[LabelledFigure]) -> list[Labels]:
    """Labels by outcome, with counts apart from shares. Labels of like figures count as one."""
    numbers = defaultdict(list)
    for figure in figures:
        numbers[figure.name].append(figure.number)
    sets: dict[frozenset[str], Labels] = defaultdict(dict)
    for name in numbers:
        found = outcome_named(words_of(name))
        counts_bets = has_any(name, {"bet"}) and not has_any(name, WIN_WORDS)
        if found and _NOT_WINS.isdisjoint(found[1]) and not counts_bets and named_win(name) is None:
            kind = {it for it in found[1] if it.isdigit() or it in _SHARE_WORDS}
            labels = sets[frozenset(kind | {"%"} & {*name})]
            known = labels.get(OUTCOMES[found[0]], ())
            if all(numbers[it] != numbers[name] for it in known):
                labels[OUTCOMES[found[0]]] = (*known, name)
    return [labels for labels in sets.values() if labels.keys() >= {*OUTCOMES[:2]}]


def _proposals(figures: Sequence[LabelledFigure], layout: Layout) -> list[tuple[Layout, bool]]:
    """A layout for each set of labels that gives counts, or failing those, shares.

    With each is whether the set has no second label for any outcome.
    """
    counts, shares = {}, {}
    for labels in _label_sets(figures):
        own = layout.over(Layout(summary={key: names[:1] for key, names in labels.items()}))
        tallies = tallies_in(figures, own)
        # The 1000 of "458/1000" is alike for each outcome, and a menu numbers them 1, 2 and 3.
        if not tallies or len({*tallies[0]}) == 1 or sorted(tallies[0]) == ["1", "2", "3"]:
            continue
        is_sole = all(len(names) == 1 for names in labels.values())
        if as_counts(tallies[-1], layout.hands or hands_in(figures, layout)):
            counts[str(tallies)] = own, is_sole
        elif as_shares(tallies[-1]):
            shares[str(tallies)] = own, is_sole
    return list((counts or shares).values())


class SummaryGuess:
    """`layout` has the labels so far, so that a question can show them as a draft."""

    def __init__(self, figures: Sequence[LabelledFigure], layout: Layout) -> None:
        self._figures, self.layout = figures, _with_hands(figures, layout)

    def guess_winners(self, stands_alone: bool) -> None:
        """Beside listed hands, a tally that is not plain is left as a remark."""
        if self.layout.summary.keys().isdisjoint(OUTCOMES):
            found = _proposals(self._figures, self.layout)
            if stands_alone and found:
                self.layout = found[0][0]
                self._check_is_plain(len(found) == 1 and found[0][1])
            for layout, is_sole in () if stands_alone else found[:1]:
                is_whole = "tie" in layout.summary or layout.no_ties
                are_counts = all(map(as_counts, tallies_in(self._figures, layout)))
                self.layout = layout if is_sole and is_whole and are_counts else self.layout
        rows = [row for it in tallies_in(self._figures, self.layout) if (row := as_counts(it))]
        tallies = self.layout.tallies or guess_tallies(np.array(rows), stands_alone)
        self.layout = replace(self.layout, tallies=tallies)

    def _check_is_plain(self, is_sole: bool) -> None:
        figures, layout = self._figures, self.layout
        tallies, hands = tallies_in(figures, layout), hands_in(figures, layout)
        counts = as_counts(tallies[-1], layout.hands or hands)
        if "tie" not in layout.summary and not layout.no_ties:
            raise Question(
                "the summary has no figure for ties; add one, or give ", Option("no_ties", True)
            )
        if not is_sole:
            raise Question(f"the summary has two figures for one outcome{_CHECK}", OR_TYPE_THEM)
        times = Counter(figure.name for figure in figures)
        if times[layout.summary["banker"][0]] > 1 and not layout.tallies:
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


def _key_of_money(label: str) -> str | None:
    """The key of a layout's summary for a sum of money, or "fate" for how sessions ended."""
    words = set(words_of(label))
    if words & _NOT_RESULTS or label[-1:].isdecimal():
        return None
    if words & BANKROLL_WORDS:
        return "start" if words & OPENING_WORDS else "end"
    return next((key for key, known in _KEYS_OF_MONEY.items() if words & known), None)


class UnreadMoney:
    """A summary's results in money. They are checked only where the user's layout names them."""

    def __init__(
        self,
        figures: Sequence[LabelledFigure],
        layout: Layout,
        options: ReadingOptions,
        has_bankroll: bool,
    ) -> None:
        named = {label for labels in layout.summary.values() for label in labels}
        times = Counter(figure.name for figure in figures)
        lasts = {it.name: it for it in figures if times[it.name] < MANY_FIGURES}.values()
        keyed = [(key, it) for it in lasts if (key := _key_of_money(it.label))]
        self._starts = tuple(figure.name for key, figure in keyed if key == "start")[:1]
        needless = ("start", "end") if has_bankroll or not self._starts else ("start",)
        self._results = [
            (key, figure)
            for key, figure in keyed
            if key not in needless
            and named.isdisjoint((figure.name, figure.label))
            and figure.label not in options.ignoring
        ]

    @property
    def labels(self) -> Labels:
        """As a layout's summary would name them."""
        labels: Labels = {}
        for key, figure in (it for it in self._results if it[0] != "fate"):
            labels[key] = (*labels.get(key, ()), figure.name)
        return labels | ({"start": self._starts} if "end" in labels else {})

    def doubts(self, file: str) -> list[Doubt]:
        doubts = []
        for key, figure in self._results:
            keys = f"{key} = {quoted(figure.name)}"
            keys += f" and start = {quoted(self._starts[0])}" if key == "end" else ""
            remedy = f"to check it, give a --layout with {keys} under [summary]"
            remedy = "check it with `exact risk --reported`" if key == "fate" else remedy
            shown, leave = f"{figure.label} {figure.number}", ignore_option(figure.label)
            text = f"{quoted(shown)} was not checked; {remedy}, or give {leave}"
            doubts.append(Doubt(text, examples=(Example(file, figure.line, shown),)))
        return doubts
