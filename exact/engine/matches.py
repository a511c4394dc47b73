"""Questions that ask only which opening cards match, counted for many shoes at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import combinations
from math import factorial, prod
from typing import TypeVar

import numpy as np

from exact.basics.arrays import Array
from exact.engine.events import Event
from exact.rules.cards import ABSENT, CARD_KINDS
from exact.rules.conditions.terms import Questions, is_about_openings
from exact.rules.coups import OPENING_SLOTS, Coups
from exact.rules.position import Felt
from exact.rules.tableau import Tableau

Item = TypeVar("Item")
# Opening cards of one kind: how many come from the shoe, and the kind if one of them is printed.
Block = tuple[int, int]
_ANY_KIND = -1
_LINKS = list(combinations(OPENING_SLOTS, 2))


def _partitions(items: Sequence[Item]) -> Iterator[list[list[Item]]]:
    """Every way to split the items into groups."""
    if not items:
        yield []
        return
    for groups in _partitions(items[1:]):
        yield [[items[0]], *groups]
        for at, group in enumerate(groups):
            yield [*groups[:at], [items[0], *group], *groups[at + 1 :]]


@dataclass(frozen=True)
class Matches:
    """Each pattern of matches, as its blocks, with the event that it is in."""

    patterns: tuple[tuple[tuple[Block, ...], Event], ...]
    draws: int

    def counts(self, shoes: Array, deals: Array) -> dict[Event, Array]:
        """Each event's share of `deals`, the ordered opening deals.

        Should a term on the way wrap round in int64, the sum, which fits, is still right.
        """
        counts = np.ascontiguousarray(shoes.T, deals.dtype)
        falling = [np.ones_like(counts)]
        for taken in range(self.draws):
            falling.append(falling[-1] * (counts - taken))

        @cache
        def on_one_kind(blocks: tuple[Block, ...]) -> Array:
            ways = reduce(np.multiply, (falling[size] for size, _ in blocks))
            printed = {kind for _, kind in blocks} - {_ANY_KIND}
            if len(printed) > 1:
                return np.zeros_like(deals)
            total: Array = ways[min(printed)] if printed else ways.sum(axis=0)
            return total

        # The pattern with the most blocks has the most terms, so its event takes what is left.
        _, spare = max(self.patterns, key=lambda pattern: len(pattern[0]))
        found = {event: np.zeros_like(deals) for _, event in self.patterns if event != spare}
        for blocks, event in self.patterns:
            if event == spare:
                continue
            # Blocks are of distinct kinds: include and exclude the ways that they could coincide.
            for groups in _partitions(blocks):
                sign = prod(
                    (-1) ** (len(group) - 1) * factorial(len(group) - 1) for group in groups
                )
                found[event] += sign * prod(on_one_kind(tuple(group)) for group in groups)
        return found | {spare: deals - sum(found.values())}


@lru_cache(maxsize=64)
def as_matches(tableau: Tableau, felt: Felt, questions: Questions) -> Matches | None:
    """Restate the questions in terms of which opening cards match.

    None unless every opening with the same pattern of matches gives the same answers.
    """
    if not all(map(is_about_openings, questions.terms)):
        return None
    if any(card.detail < questions.detail for card in felt if card):
        return None
    kinds = CARD_KINDS[questions.detail]
    printed = {slot: card.index(questions.detail) for slot, card in enumerate(felt) if card}
    choices = ([printed[slot]] if slot in printed else range(len(kinds)) for slot in OPENING_SLOTS)
    grids = dict(zip(OPENING_SLOTS, np.ix_(*map(np.array, choices)), strict=True))

    def field(name: str) -> dict[int, Array]:
        table = np.array([getattr(card, name) or 0 for card in kinds], dtype=np.int8)
        return {slot: table[grid] for slot, grid in grids.items()}

    values = [field("value").get(slot, np.array(ABSENT)) for slot in range(6)]
    coups = Coups(tableau, values, field("rank"), field("suit"))
    codes = sum((grids[a] == grids[b]) * np.uint8(1 << bit) for bit, (a, b) in enumerate(_LINKS))
    answers = np.full((len(questions.terms), 1 << len(_LINKS)), -1, dtype=np.int32)
    for by_code, term in zip(answers, questions.terms, strict=True):
        by_code[codes] = answer = term.read(coups)
        if (by_code[codes] != answer).any():
            return None

    patterns = []
    for groups in _partitions(OPENING_SLOTS):
        linked = (
            bit for bit, link in enumerate(_LINKS) if any(set(link) <= set(g) for g in groups)
        )
        event = tuple(answers[:, sum(1 << bit for bit in linked)].tolist())
        if event[0] >= 0:
            blocks = (
                (
                    len(set(group) - set(printed)),
                    max(printed.get(slot, _ANY_KIND) for slot in group),
                )
                for group in groups
            )
            patterns.append((tuple(sorted(blocks)), event))
    return Matches(tuple(patterns), len(OPENING_SLOTS) - len(printed))
