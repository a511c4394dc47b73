"""Which fields hold the winner, the totals and the cards.

A sure heading is believed. For the rest, every combination of proposals gets one score: how far
its cards, totals and winners agree with each other, beyond GOOD_FIT.
"""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from exact.basics.errors import quoted
from exact.basics.messages import Option, joined
from exact.logs.guess.proposals import (
    RESPELLINGS,
    Proposal,
    card_proposals,
    total_proposals,
    winner_proposals,
)
from exact.logs.guess.sample import GOOD_FIT, Sample
from exact.logs.layout import Layout
from exact.logs.ledger import Question
from exact.logs.roles import TOTAL_ROLES

MARGIN = 0.1  # a score this near the best could be behind by chance, so the choice is the user's
FEWEST_BARE_TOTALS = 50  # rows; a table of streaks, totals or sessions seldom has so many
_TIE_BREAK = 0.01  # for each part that is read, and again if its heading suggests it
_MOST_KEPT = 6  # proposals for each part, so that the combinations stay few

Combination = tuple[Proposal | None, ...]  # for the winners, the totals and the cards


def _score(combination: Combination) -> float:
    chosen = [each for each in combination if each]
    names = [name for each in chosen for names in each.keys.columns.values() for name in names]
    agreements = [one.agreement(other) for one, other in combinations(chosen, 2)]
    totals = combination[1]
    are_nobodys = totals and totals.surety is None and all(it is None for it in agreements)
    if len(set(names)) < len(names) or are_nobodys:
        return -np.inf
    fits = [fit for fit in (*agreements, *(it.follows_rules for it in chosen)) if fit is not None]
    suggested = sum(each.surety is not None and not each.keys.cards for each in chosen)
    return sum(fit - GOOD_FIT for fit in fits) + _TIE_BREAK * (len(chosen) + suggested)


def _choices(proposals: Sequence[Proposal], others: Sequence[Proposal]) -> list[Proposal | None]:
    """Those that fit something best. Leaving the part unread is a choice too, unless it is sure."""

    def fit(proposal: Proposal) -> float:
        return max(it or 0 for it in (proposal.follows_rules, *map(proposal.agreement, others)))

    kept = sorted(proposals, key=fit, reverse=True)[:_MOST_KEPT]
    return [*kept] if any(each.is_sure for each in kept) else [*kept, None]


class ResultsGuess:
    """`layout` has the best combination."""

    def __init__(self, sample: Sample, stated: Layout) -> None:
        self._sample = sample
        winners = list(winner_proposals(sample, stated))
        totals, cards = list(total_proposals(sample, stated)), list(card_proposals(sample, stated))
        choices = (
            _choices(winners, cards + totals),
            _choices(totals, winners + cards),
            _choices(cards, winners + totals),
        )
        scores = {combination: _score(combination) for combination in product(*choices)}
        best = max(scores, key=scores.__getitem__)
        self._chosen, self.layout = [each for each in best if each], stated
        for each in self._chosen:
            self.layout = each.keys.over(self.layout)
        near = (it for it, score in scores.items() if score > scores[best] - MARGIN)
        pairs = (pair for combination in near for pair in zip(best, combination, strict=True))
        self._rivals = [
            (one, other) for one, other in pairs if one and other and _differ(one, other)
        ]

    def _question(self, one: Proposal, other: Proposal) -> Question:
        if one.keys.columns == other.keys.columns:
            notations = " or ".join(quoted(it.keys.cards or "usual") for it in (one, other))
            return Question(
                f"the cards could be written as {notations}; say which under `cards` in a layout"
            )
        role = next(
            it for it in one.keys.columns if one.keys.columns[it] != other.keys.columns.get(it)
        )
        names = [str(it.keys.columns[role][0]) for it in (one, other) if it.keys.has(role)]
        numbers = [self._sample.records.fields.columns.index(name) + 1 for name in names]
        return Question(
            f"{' or '.join(map(quoted, names))} could be the {role}, and nothing says which; ",
            ("give ", joined(" or ", (Option("column", f"{role}={it}") for it in numbers))),
        )

    def _may_be_figures(self, proposal: Proposal) -> bool:
        """Whether supposed totals could be some other table, such as streaks by their length."""
        if proposal.totals is None or not proposal.keys.has_any(*TOTAL_ROLES) or proposal.is_sure:
            return False
        return len(self._sample) < FEWEST_BARE_TOTALS or bool(np.any(proposal.totals > 9))

    def check(self, are_labels_guessed: bool) -> None:
        """A poor fit is a finding where the reading is sure, and otherwise a question."""
        if self._rivals:
            raise self._question(*self._rivals[0])
        unsure = [
            it
            for it in self._chosen
            if are_labels_guessed or it.keys.cards in RESPELLINGS or not it.is_sure
        ]
        confirmed = []
        for one, other in combinations(self._chosen, 2):
            if (fit := one.agreement(other)) is not None and fit >= GOOD_FIT:
                # Text may show only the first two cards, which mostly agree with the winner.
                confirmed += [one, other] if fit == 1 or not are_labels_guessed else []
            elif fit is not None and (one in unsure or other in unsure):
                differ = (one.outcomes != other.outcomes) & (one.outcomes >= 0)
                problem = "the cards, totals and winners often disagree, so they may be misread"
                raise self._sample.question(problem, differ)
        for each in self._chosen:
            if each in unsure and each not in confirmed and self._may_be_figures(each):
                raise Question(
                    "two columns of numbers may be the hands' totals, but nothing confirms it"
                )
            is_unread = bool(each.keys.columns) and not (each.outcomes >= 0).any()
            fits_badly = each.follows_rules is not None and each.follows_rules < GOOD_FIT
            if fits_badly and each not in confirmed and (each in unsure or is_unread):
                raise Question("the cards seldom follow the drawing rules, so they may be misread")


def _differ(one: Proposal, other: Proposal) -> bool:
    return one is not other and one.agreement(other) not in (None, 1)
