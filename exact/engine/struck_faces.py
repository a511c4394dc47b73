"""The chances of each total multiplier.

Which faces are struck has nothing to do with the cards. So all that matters about the cards that
count is which of them are identical: 9H 9H 4S shows one face twice and another once.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import combinations, islice
from math import factorial, perm
from typing import Any

import numpy as np

from exact.rules.bet import Bet
from exact.rules.chance import FACES, Multipliers
from exact.rules.conditions.terms import Apply, Combine, Term, WasDealt
from exact.rules.conditions.vocabulary import CARDS, WORDS, Word, one_of_many
from exact.rules.row import multiplied_slots

Multiplier = Fraction | int
# For each face that shows, how often it does among each bet's cards.
Showings = tuple[tuple[int, ...], ...]

# A pattern has a digit for each slot: 0 where its card does not count, or else 1 + the first slot
# that counts and shows the same face.
_PLACES = [factorial(slot + 1) for slot in range(6)]


def _are_identical(one: int, other: int, is_symmetric: bool) -> Term:
    def word(slot: int, fact: str) -> Word:
        return one_of_many(slot, fact) if is_symmetric else WORDS[f"{CARDS[slot]}.{fact}"]

    alike = (Apply(np.equal, (word(one, fact), word(other, fact))) for fact in ("rank", "suit"))
    return Apply(np.logical_and, tuple(alike))


def pattern_term(bets: Sequence[Bet], rows_met: Sequence[Term]) -> Term:
    """The pattern of identical cards among those that count, given the row that each bet meets."""
    sets = [[*map(multiplied_slots, bet.rows), frozenset(), frozenset()] for bet in bets]
    every = [slots for own in sets for slots in own]
    slots = sorted(frozenset().union(*every))
    is_symmetric = all((first in own) == (first + 1 in own) for own in every for first in (0, 3))
    pairs = list(combinations(slots, 2))
    tables = [{slot: np.array([slot in each for each in own]) for slot in slots} for own in sets]

    def pattern(*answers: Any) -> Any:
        given = iter(answers)
        rows = list(islice(given, len(bets)))
        counts = {
            slot: next(given)
            & reduce(np.logical_or, map(np.take, (it[slot] for it in tables), rows))
            for slot in slots
        }
        identical = dict(zip(pairs, given, strict=True))
        code = np.int16(0)
        for slot in slots:
            digit: Any = np.int16(slot + 1)
            for earlier in reversed(slots[: slots.index(slot)]):
                digit = np.where(counts[earlier] & identical[earlier, slot], earlier + 1, digit)
            code = code + _PLACES[slot] * digit * counts[slot]
        return code

    twins = (_are_identical(*pair, is_symmetric) for pair in pairs)
    return Combine(pattern, (*rows_met, *map(WasDealt, slots), *twins))


def showings_of(pattern: int, counted: Sequence[frozenset[int]]) -> Showings:
    """From a pattern, and the slots that count for each bet."""
    faces: dict[int, set[int]] = defaultdict(set)
    for slot in range(6):
        if digit := pattern // _PLACES[slot] % (slot + 2):
            faces[digit].add(slot)
    return tuple(sorted(tuple(len(face & own) for own in counted) for face in faces.values()))


def ways_in_all(multipliers: Multipliers, cards: int) -> int:
    """The equally likely ways that `ways_by_multiplier` shares out."""
    sizes, values = (sum(it.whole().values()) for it in (multipliers.cards, multipliers.values))
    return int(sizes * perm(FACES, cards) * values**cards)


@lru_cache(maxsize=1024)
def ways_by_multiplier(
    multipliers: Multipliers, showings: Showings, bets: int, cards: int
) -> dict[tuple[Multiplier, ...], int]:
    """For each bet's total multiplier, its ways. `cards` is the most faces that could ever show."""
    values = multipliers.values.whole()
    # By how many of the faces so far were struck, and the totals that they came to.
    states: dict[tuple[int, tuple[Multiplier, ...]], int] = {(0, (1,) * bets): 1}
    for times in showings:
        later = Counter(states)  # this face is not struck
        for (struck, totals), ways in states.items():
            for value, weight in values.items():
                raised = tuple(it * value**count for it, count in zip(totals, times, strict=True))
                later[struck + 1, raised] += ways * weight
        states = later

    def ways_to_strike(struck: int) -> int:
        """So that `struck` given faces of those that show are struck, and the others are not."""
        shown, sizes = len(showings), multipliers.cards.whole().items()
        chosen = sum(w * perm(n, struck) * perm(FACES - n, shown - struck) for n, w in sizes)
        unseen = perm(FACES - shown, cards - shown) * sum(values.values()) ** (cards - struck)
        return int(chosen * unseen)

    factors, found = list(map(ways_to_strike, range(len(showings) + 1))), Counter[Any]()
    for (struck, totals), ways in states.items():
        found[totals] += ways * factors[struck]
    return dict(+found)
